"""A .deb, and a folder that runs from anywhere."""

import shutil
import sys
import tarfile
from pathlib import Path

from PIL import Image

from target import ABOUT, FILE_TYPES, HERE, VERSION, Target, run

# Debian's package for each library that is left to the system.
_PACKAGES = {
    "libc6": "ld-linux-aarch64 ld-linux-x86-64 libc libdl libm libpthread librt libutil libresolv",
    "libgcc-s1": "libgcc_s",
    "libstdc++6": "libstdc++",
    "zlib1g": "libz",
    "libzstd1": "libzstd",
    "libsqlite3-0": "libsqlite3",
    "libglib2.0-0": "libglib-2.0 libgthread-2.0",
    "libdbus-1-3": "libdbus-1",
    "libegl1": "libEGL",
    "libgl1": "libGL",
    "libfontconfig1": "libfontconfig",
    "libfreetype6": "libfreetype",
    "libice6": "libICE",
    "libsm6": "libSM",
    "libx11-6": "libX11",
    "libx11-xcb1": "libX11-xcb",
    "libxkbcommon0": "libxkbcommon",
    "libxkbcommon-x11-0": "libxkbcommon-x11",
}
_LONGER = "A metric battle map that measures and explains."
_DESKTOP = f"""[Desktop Entry]
Type=Application
Name=Lanik
Comment={ABOUT}
Exec=lanik open %F
Icon=lanik
Terminal=false
Categories=Game;RolePlaying;
Keywords=battle;map;tabletop;
StartupWMClass=Lanik
MimeType={"".join(f"{mime};" for _, mime in FILE_TYPES.values())}
"""


def package(target: Target, needs: set[str]) -> list[Path]:
    depends = depends_on(needs, target.zig.partition(".")[2])
    for path in (target.app, *target.app.rglob("*")):
        path.chmod(0o755 if path.is_dir() or path == target.app / "lanik" else 0o644)
    with tarfile.open(portable := target.download(".tar.xz"), "w:xz") as archive:
        archive.add(
            target.app,
            "Lanik",
            filter=lambda entry: entry.replace(
                uid=0, gid=0, uname="root", gname="root", deep=False
            ),
        )
    return [portable, _deb(target, depends)]


def depends_on(needs: set[str], glibc: str) -> list[str]:
    known = {
        library: name for name, libraries in _PACKAGES.items() for library in libraries.split()
    }
    names = set()
    for need in needs:
        library, _, version = need.partition(".so.")
        if not (library in known or library.startswith("libxcb")):
            sys.exit(f"{need} is needed, and it is not known which package has it.")
        names.add(known.get(library, library + version))
    return [
        f"libc6 (>= {glibc})",
        *sorted(names - {"libc6"}),
        "fonts-dejavu-core | fonts-liberation",
    ]


def _deb(target: Target, depends: list[str]) -> Path:
    root = target.work / "deb"
    shutil.copytree(target.app, root / "opt" / "lanik")
    size = sum(path.stat().st_size for path in target.app.rglob("*"))
    types = "".join(
        f'  <mime-type type="{mime}"><comment>{name}</comment><icon name="lanik"/>'
        f'<glob pattern="*.{suffix}"/></mime-type>\n'
        for suffix, (name, mime) in FILE_TYPES.items()
    )
    control = {
        "Package": "lanik",
        "Version": VERSION,
        "Architecture": target.debian_processor,
        "Maintainer": "The Lanik project <lanik@example.invalid>",
        "Installed-Size": size // 1024,
        "Depends": ", ".join(depends),
        "Section": "games",
        "Priority": "optional",
        "Description": f"{ABOUT.removeprefix('A ')}\n {_LONGER}",
    }
    namespace = "http://www.freedesktop.org/standards/shared-mime-info"
    mime_info = f'<?xml version="1.0"?>\n<mime-info xmlns="{namespace}">\n{types}</mime-info>\n'
    texts = {
        "DEBIAN/control": "".join(f"{key}: {value}\n" for key, value in control.items()),
        "usr/share/applications/lanik.desktop": _DESKTOP,
        "usr/share/mime/packages/lanik.xml": mime_info,
        "usr/share/doc/lanik/copyright": (target.app / "licences" / "Lanik.txt").read_text()
        + "\nThe licences of all that comes with it are in /opt/lanik/licences.\n",
    }
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    for side in (48, 256):
        (folder := root / f"usr/share/icons/hicolor/{side}x{side}/apps").mkdir(parents=True)
        Image.open(HERE / "icon.png").resize((side, side)).save(folder / "lanik.png")
    (root / "usr" / "bin").mkdir()
    (root / "usr" / "bin" / "lanik").symlink_to("/opt/lanik/lanik")
    run("chmod", "-R", "u=rwX,go=rX", root)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, target.deb)
    return target.deb
