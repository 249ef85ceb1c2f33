"""Installs the packages in `dist`, lets each check itself, upgrades it and uninstalls it.

It replaces any Lanik that is installed, so it is for a build machine: python packaging/check.py
"""

import hashlib
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from target import BUILD, Target, run, target_named

_WINDOWS = {"linux": "xcb", "windows": "windows", "macos": "cocoa"}


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"Failed: {otherwise}")


def verified(download: Path) -> Path:
    stated = download.with_name(f"{download.name}.sha256").read_text().split()[0]
    expect(
        stated == hashlib.sha256(download.read_bytes()).hexdigest(),
        f"the checksum of {download.name}",
    )
    return download


def answer(program: Path, *words: object) -> str:
    """With no Python on the path, and with settings that would mislead one."""
    bare = os.environ | dict.fromkeys(("PATH", "PYTHONHOME", "PYTHONPATH"), "nowhere")
    done = subprocess.run(
        [program, *map(str, words)], env=bare, capture_output=True, encoding="utf-8", timeout=900
    )
    expect(
        done.returncode == 0, f"{program} ended with {done.returncode}\n{done.stdout}{done.stderr}"
    )
    return done.stdout


def self_check(target: Target, program: Path, name: str) -> None:
    (picture := BUILD / "checks" / f"{target.name}-{name}.png").parent.mkdir(
        parents=True, exist_ok=True
    )
    found = json.loads(answer(program, "self-check", "--json", "-o", picture))
    expect(found["window"] == _WINDOWS[target.system], f"no real window, but {found['window']}")
    print(f"{name}: {', '.join(found['steps'])} passed; see {picture}", flush=True)


def own_row(program: Path, folder: Path) -> Path:
    """Gives the user a weapon of his own, and returns the file that he would hate to lose."""
    (sheet := folder / "own.csv").write_text("name,wound\nheirloom,7\n")
    answer(program, "catalogue", "weapons", "--import", sheet)
    home = {"win32": "AppData/Local", "darwin": "Library/Application Support"}.get(
        sys.platform, ".local/share"
    )
    return Path.home() / home / "Lanik" / "catalogues" / "lanik.toml"


def linux(target: Target, folder: Path) -> None:
    sudo, deb = ["sudo"] * bool(os.geteuid()), verified(target.deb)
    run(*sudo, "apt-get", "install", "-qy", "--no-install-recommends", deb)
    self_check(target, program := Path("/usr/bin/lanik"), "deb")
    kept = own_row(program, folder)
    run(*sudo, "dpkg", "-i", deb)
    expect("heirloom" in answer(program, "catalogue", "weapons"), "the upgrade lost his data")
    run(*sudo, "dpkg", "--purge", "lanik")
    expect(kept.exists() and not Path("/opt/lanik").exists(), "uninstalling")
    with tarfile.open(verified(target.download(".tar.xz"))) as archive:
        archive.extractall(folder, filter="data")
    self_check(target, folder / "Lanik" / "lanik", "portable")


def windows(target: Target, folder: Path) -> None:
    installer, home = (
        verified(target.download("-setup.exe")),
        Path(os.environ["LOCALAPPDATA"], "Programs", "Lanik"),
    )
    entry = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Lanik.lnk")
    run(installer, "/S")
    expect(entry.exists(), "there is no entry in the Start menu")
    self_check(target, program := home / "lanik.com", "installed")
    kept, stale = own_row(program, folder), home / "Lib" / "stale.py"
    for path in (stale, stray := home / "saved here.lanik"):
        path.touch()
    run(installer, "/S")
    expect(
        "heirloom" in answer(program, "catalogue", "weapons") and not stale.exists(), "upgrading"
    )
    # So it runs in place and can be waited for. That argument takes no quotes.
    subprocess.run(f'"{home / "Uninstall.exe"}" /S _?={home}', check=True)
    expect(
        kept.exists() and stray.exists() and not (program.exists() or entry.exists()),
        "uninstalling",
    )


def macos(target: Target, folder: Path) -> None:
    image, app = folder / "image", folder / "Lanik.app"
    run("hdiutil", "attach", verified(target.download(".dmg")), "-nobrowse", "-mountpoint", image)
    run("ditto", image / app.name, app)
    run("hdiutil", "detach", image)
    self_check(target, app / "Contents" / "MacOS" / "Lanik", "app")
    run("codesign", "--verify", "--strict", app)  # running has changed nothing in it


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(__doc__)
    own = target_named("")
    with tempfile.TemporaryDirectory(prefix="Ordner für ") as scratch:
        {"linux": linux, "windows": windows, "macos": macos}[own.system](own, Path(scratch))
    print("All is well.")
