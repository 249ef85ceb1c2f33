"""Builds what a player downloads, into `dist`. It needs Python and micromamba.

python packaging/build.py [TARGET ...]    linux, windows or macos, or such as linux-x86_64
"""

import hashlib
import importlib
import os
import subprocess
import sys
from pathlib import Path

from target import BUILD, DIST, PINS, Target, run, target_named

LARGEST = 70_000_000


def toolchain(version: str) -> Path:
    """A Python of the version that is shipped, since only that can compile for it."""
    folder = (
        BUILD / f"tools-{hashlib.sha256(repr((version, PINS['tools'])).encode()).hexdigest()[:8]}"
    )
    python = folder / ("python.exe" if os.name == "nt" else "bin/python")
    if not (ready := folder / "ready").exists():
        run(
            "micromamba",
            "create",
            "-qy",
            "-p",
            folder,
            "-c",
            "conda-forge",
            "--override-channels",
            f"python={version}",
            "pip",
        )
        run(python, "-m", "pip", "install", "-q", "--root-user-action=ignore", *PINS["tools"])
        ready.touch()
    return python


def build(target: Target) -> list[Path]:
    from bundle import assemble

    print(f"Assembling {target.name}", flush=True)
    needs = assemble(target)
    DIST.mkdir(exist_ok=True)
    made: list[Path] = importlib.import_module(f"for_{target.system}").package(target, needs)
    return made


def write_checksums(downloads: list[Path]) -> None:
    """Each has its own, so that those from several machines can lie together."""
    for path in downloads:
        digest, size = hashlib.sha256(path.read_bytes()).hexdigest(), path.stat().st_size
        path.with_name(f"{path.name}.sha256").write_bytes(f"{digest}  {path.name}\n".encode())
        print(f"{path.name}: {size / 1e6:.1f} MB")
        if size > LARGEST:
            sys.exit(f"That is more than the limit of {LARGEST // 10**6} MB.")


def main(names: list[str]) -> None:
    if {"-h", "--help"} & set(names):
        print(__doc__)
        return
    for target in [target_named(name) for name in names or [""]]:
        if (python := toolchain(target.python)).samefile(sys.executable):
            write_checksums(build(target))
        elif status := subprocess.call([python, __file__, target.name]):
            sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
