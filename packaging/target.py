"""What is being built, and where."""

import os
import platform
import re
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
PINS = tomllib.loads((HERE / "pins.toml").read_text("utf-8"))
VERSION = re.findall(
    r'__version__ = "(.+)"', (ROOT / "lanik_qt" / "__init__.py").read_text("utf-8")
)[0]
ABOUT = "A tactical table for game masters"
# Each kind of file that a double click opens: what it is called, and its MIME type.
FILE_TYPES = {
    "lanik": ("Lanik game", "application/x-lanik-game"),
    "character": ("Lanik character", "application/x-lanik-character"),
}


@dataclass(frozen=True)
class Target:
    name: str
    conda: str
    zig: str
    tags: list[str]
    wheels: list[str]
    runtime: list[str]

    @property
    def system(self) -> str:
        return self.name.split("-")[0]

    @property
    def processor(self) -> str:
        return self.name.split("-")[1]

    @property
    def python(self) -> str:
        """Its first two numbers."""
        return self.runtime[0].split("=")[1].rpartition(".")[0]

    @property
    def work(self) -> Path:
        return BUILD / self.name

    @property
    def app(self) -> Path:
        return self.work / ("Lanik.app" if self.system == "macos" else "Lanik")

    @property
    def home(self) -> Path:
        """Python's."""
        return self.app / "Contents" / "Resources" if self.system == "macos" else self.app

    @property
    def libraries(self) -> Path:
        return self.home if self.system == "windows" else self.home / "lib"

    @property
    def stdlib(self) -> Path:
        return self.libraries / ("Lib" if self.system == "windows" else f"python{self.python}")

    @property
    def site(self) -> Path:
        return self.stdlib / "site-packages"

    @property
    def debian_processor(self) -> str:
        return {"x86_64": "amd64", "aarch64": "arm64"}[self.processor]

    @property
    def deb(self) -> Path:
        return DIST / f"lanik_{VERSION}_{self.debian_processor}.deb"

    def download(self, suffix: str) -> Path:
        return DIST / f"Lanik-{VERSION}-{self.name}{suffix}"


TARGETS = {name: Target(name, **keys) for name, keys in PINS["targets"].items()}


def this_system() -> str:
    return {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def target_named(name: str) -> Target:
    """A system alone means this machine's processor, if there is a build for it."""
    name = name or this_system()
    arm = platform.machine().lower() in ("aarch64", "arm64")
    fitting = [t for t in TARGETS.values() if name in (t.name, t.system)]
    if not fitting:
        sys.exit(f"There is no target “{name}”. There are: {', '.join(TARGETS)}.")
    return next((t for t in fitting if (t.processor != "x86_64") == arm), fitting[0])


def run(*words: object, secret: bool = False, cwd: Path | None = None, **variables: str) -> None:
    command = list(map(str, words))
    try:
        status = subprocess.call(command, cwd=cwd, env=os.environ | variables)
    except FileNotFoundError:
        sys.exit(f"Building needs “{command[0]}”; see docs/releasing.md.")
    if status:
        sys.exit(f"This failed: {' '.join(command[: 2 if secret else 12])} …")
