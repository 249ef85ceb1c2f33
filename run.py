"""Sets up what Lanik needs in `.venv`, then runs it. This script needs only Python itself.

python run.py [ARGUMENTS]          the app, or any `lanik` command
python run.py --test [ARGUMENTS]   the tests
python run.py --lint               ruff, mypy and import-linter
python run.py --benchmark          the speed ratios
"""

import compileall
import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

INSTALLERS = (
    ("apt-get", "install", "-y", "--no-install-recommends"),
    ("dnf", "install", "-y"),
    ("pacman", "-S", "--needed", "--noconfirm"),
)
# What a Qt window needs on Linux that pip does not bring, with its package for each installer.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libSM.so.6": ("libsm6", "libSM", "libsm"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
}
FONT = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")
XVFB = ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb")
PIP = ("python3-venv", "python3-pip", "python-pip")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(*, developing: bool) -> list[tuple[str, str, str]]:
    missing = [packages for library, packages in LIBRARIES.items() if not loads(library)]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing.append(FONT)
    if developing and not shutil.which("Xvfb"):
        missing.append(XVFB)
    if not importlib.util.find_spec("ensurepip"):
        missing.append(PIP)
    return missing


def install_system_packages(*, developing: bool) -> None:
    missing = missing_packages(developing=developing)
    if not missing:
        return
    column = next((n for n, (tool, *_) in enumerate(INSTALLERS) if shutil.which(tool)), None)
    names = sorted({packages[column or 0] for packages in missing})
    if column is None:
        print(f"Lanik may need what Debian calls: {' '.join(names)}", file=sys.stderr)
        return
    sudo = ["sudo"] if os.geteuid() else []
    steps = [[*sudo, "apt-get", "update"]] if column == 0 else []
    steps.append([*sudo, *INSTALLERS[column], *names])
    line = " && ".join(map(shlex.join, steps))
    print(f"Lanik needs some system packages:\n  {line}", file=sys.stderr)
    if sudo and not (sys.stdin.isatty() and input("Run that now? [y/N] ").lower().startswith("y")):
        sys.exit("Run that line, then this command again.")
    # One unreachable source fails an update that has fetched all we need, so only the last counts.
    if [subprocess.call(step, stdout=sys.stderr) for step in steps][-1]:
        sys.exit("Those packages could not be installed.")


def install_python_packages(*, developing: bool) -> None:
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"".join([*recipe, os.fsencode(ROOT)])).hexdigest()[:16]
    plain, full = VENV / f"{digest}.app", VENV / f"{digest}.dev"
    if full.exists() or (plain.exists() and not developing):
        return
    print(f"Installing Lanik's libraries in {VENV}. This happens once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = ".[dev]" if developing else "."
    pip = [
        str(BIN / "python"),
        "-m",
        "pip",
        "install",
        "-q",
        "-c",
        "constraints.txt",
        "-e",
        project,
    ]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed.")
    compileall.compile_dir(ROOT / "lanik_qt", quiet=1)
    (full if developing else plain).touch()


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before anything is checked
        sys.exit("Lanik needs Python 3.11 or newer.")
    tasks = {
        "--test": [["python", "-m", "pytest", *(words[1:] or ["-q", "-n", "auto"])]],
        "--lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
        "--benchmark": [["python", "-m", "benchmarks", *words[1:]]],
    }
    task = tasks.get(words[0]) if words else None
    if sys.platform == "linux":
        install_system_packages(developing=bool(task))
    install_python_packages(developing=bool(task))
    for tool, *arguments in task or [["lanik", *words]]:
        if status := subprocess.call([str(BIN / tool), *arguments], cwd=ROOT if task else None):
            return status
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
