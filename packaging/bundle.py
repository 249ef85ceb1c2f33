"""Puts Python, the libraries and Lanik into one folder that runs from anywhere."""

import compileall
import py_compile
import shutil
import sys
from pathlib import Path

from linking import keep_what_is_needed
from notices import write_notices
from target import BUILD, HERE, PINS, ROOT, Target, run

_JUNK = (
    "__pycache__",
    "test",
    "tests",
    "*.pyi",
    "*.a",
    "*.lib",
    "*.pdb",
    "*.c",
    "*.h",
    "*.pxd",
    "*.pyx",
    "*.exe",
)
_UNUSED_STDLIB = (
    "site-packages", "config-*", "ensurepip", "idlelib", "lib2to3", "tkinter", "turtle*", "venv",
    "pydoc_data", "curses", "dbm", "_tkinter*", "_curses*", "readline*", "_test*", "*_test.*",
    "xx*", "_xx*", "_crypt.*", "nis.*", "_uuid.*", "_dbm.*", "_gdbm.*", "_msi.*", "ossaudiodev*",
    "*.ico",
)  # fmt: skip
_UNUSED_WHEELS = (
    "bin", "numpy/f2py", "numpy/distutils", "numpy/*core/include", "numpy/random/_examples",
    "PIL/_avif.*", "PIL/_imagingft.*", "PIL/_imagingcms.*", "PIL/_imagingtk.*",
)  # fmt: skip
_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg")
_QT_PLUGINS = (
    "qxcb",
    "qwindows",
    "qcocoa",
    "qoffscreen",
    "qjpeg",
    "composeplatforminputcontextplugin",
    "ibusplatforminputcontextplugin",
)


def assemble(target: Target) -> set[str]:
    """Returns the libraries that the system must have."""
    shutil.rmtree(target.work, ignore_errors=True)
    runtime, packages = _fetch_runtime(target)
    ignored = shutil.ignore_patterns(*_JUNK, *_UNUSED_STDLIB)
    for folder in (target.stdlib.relative_to(target.home), Path("DLLs")):
        if (runtime / folder).exists():
            shutil.copytree(runtime / folder, target.home / folder, ignore=ignored)
    _install_wheels(target)
    for name, place in (("lanik_qt", ""), ("resources", "resources"), ("maps", "maps")):
        shutil.copytree(
            ROOT / name,
            target.site / "lanik_qt" / place,
            ignore=shutil.ignore_patterns("__pycache__"),
        )
    write_notices(target, packages)
    programs = _compile_launcher(target, runtime)
    plugins = _trim_qt(target.site / "PySide6")
    needs = keep_what_is_needed(target, [*programs, *plugins], runtime)
    # Unchecked, since an installer does not keep the times of files.
    compileall.compile_dir(
        target.stdlib,
        quiet=2,
        stripdir=str(target.stdlib),
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        workers=0,
    )
    return needs


def _fetch_runtime(target: Target) -> tuple[Path, list[Path]]:
    """Unpacked, not installed: that would write this machine's paths into signed binaries."""
    cache, runtime = BUILD / "conda" / target.conda, target.work / "runtime"
    run(
        *(
            "micromamba",
            "create",
            "-qy",
            "--download-only",
            "--no-deps",
            "-p",
            target.work / "unused",
        ),
        *("-c", "conda-forge", "--override-channels", "--platform", target.conda, *target.runtime),
        CONDA_PKGS_DIRS=str(cache),
        CONDA_OVERRIDE_GLIBC="2.28",
        CONDA_OVERRIDE_OSX="12",
    )
    packages = [next(cache.rglob(f"{pin.replace('=', '-')}/info")).parent for pin in target.runtime]
    skipped = shutil.ignore_patterns("info", "share", "__pycache__")
    for package in packages:
        shutil.copytree(package, runtime, ignore=skipped, symlinks=True, dirs_exist_ok=True)
    return runtime, packages


def _install_wheels(target: Target) -> None:
    run(
        *(
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-compile",
            "--only-binary=:all:",
        ),
        *("--root-user-action=ignore", "--target", target.site, "--python-version", target.python),
        *(f"--platform={tag}" for tag in target.tags),
        *PINS["wheels"],
        *target.wheels,
    )
    for pattern in (*_UNUSED_WHEELS, *(f"**/{name}" for name in _JUNK)):
        for path in list(target.site.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def _trim_qt(qt: Path) -> list[Path]:
    """Leaves our modules and plugins, which it returns, and the libraries that they might need."""
    kept = []
    for path in [path for path in qt.rglob("*") if path.is_file()]:
        name, parts = path.name.split(".")[0], path.relative_to(qt).parts
        python = path.suffix == ".py" and parts[0] in (path.name, "support")
        if name.removeprefix("lib") in _QT_PLUGINS and "plugins" in parts:
            kept.append(path)
        elif len(parts) == 1 and name.startswith("Qt") and not name.startswith("Qt6"):
            if name not in _QT_MODULES:
                path.unlink()
        elif not (
            python
            or path.suffix in (".dll", ".dylib", ".plist")
            or ".so." in path.name
            or path.parent.name == "A"
        ):
            path.unlink()
    return kept


def _compile_launcher(target: Target, runtime: Path) -> list[Path]:
    def compiled(program: Path, *flags: object) -> Path:
        program.parent.mkdir(exist_ok=True)
        cc = (sys.executable, "-m", "ziglang", "cc", "-target", target.zig, "-Os", "-s")
        run(*cc, HERE / "launcher.c", *flags, "-o", target.work / program.name, cwd=target.work)
        return (target.work / program.name).replace(program)

    if target.system == "windows":
        from for_windows import resources

        library = runtime / "libs" / f"python{target.python.replace('.', '')}.lib"
        flags = ("-municode", f"-I{runtime / 'include'}", library, resources(target))
        # Typing “lanik” in a console finds the .com first.
        return [
            compiled(target.app / "Lanik.exe", *flags, "-Wl,--subsystem,windows"),
            compiled(target.app / "console.exe", *flags, "-DCONSOLE").replace(
                target.app / "lanik.com"
            ),
        ]
    headers, lib = f"-I{runtime / 'include' / f'python{target.python}'}", runtime / "lib"
    if target.system == "macos":
        path = "-Wl,-rpath,@executable_path/../Resources/lib"
        linked = (lib / f"libpython{target.python}.dylib", path, "-headerpad_max_install_names")
        return [compiled(target.app / "Contents" / "MacOS" / "Lanik", headers, *linked)]
    return [
        compiled(
            target.app / "lanik",
            headers,
            lib / f"libpython{target.python}.so",
            "-Wl,-rpath,$ORIGIN/lib",
        )
    ]
