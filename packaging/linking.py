"""Follows what each binary links to: that is kept or fetched, and every other library goes."""

import re
import shutil
import struct
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import lief

from target import Target

_LIBRARY = re.compile(r".+\.(dll|dylib|so\.[\d.]+)|Qt\w+")
_MACH_CPU = {"x86_64": 0x01000007, "arm64": 0x0100000C}


def keep_what_is_needed(target: Target, programs: Iterable[Path], runtime: Path) -> set[str]:
    """Returns the names of those that are left to the system."""
    files = [path for path in target.app.rglob("*") if path.is_file()]
    ours, spare = _by_name(files), _by_name(runtime.rglob("*"))
    waiting = [*programs, *(path for path in files if path.suffix in (".so", ".pyd"))]
    needed, left = set(), set()
    while waiting:
        if (binary := waiting.pop()) in needed:
            continue
        needed.add(binary)
        if target.system == "macos":
            _thin(binary, target.processor)
        for link in _links(binary):
            name = link.rpartition("/")[2].casefold()
            if link.startswith("/") or not (name in ours or name in spare):
                left.add(link)
                continue
            # Even if a wheel has one of that name, for no one else can find that.
            if name in spare:
                qt = target.site / "PySide6" / "Qt" / "lib"  # which looks only beside itself
                folder = qt if name.startswith("libxcb") else target.libraries
                ours.setdefault(name, []).append(Path(shutil.copy(spare.pop(name)[0], folder)))
            waiting += ours[name]
    for path in files:
        if _LIBRARY.fullmatch(path.name) and path not in needed:
            path.unlink()
    for folder in sorted((path for path in target.app.rglob("*") if path.is_dir()), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()
    return left


def _by_name(paths: Iterable[Path]) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for path in paths:
        if path.is_file() and (_LIBRARY.fullmatch(path.name) or path.suffix == ".so"):
            found[path.name.casefold()].append(path)
    return dict(found)


def _links(binary: Path) -> list[str]:
    lief.logging.disable()
    parsed = lief.parse(binary)
    if isinstance(parsed, lief.MachO.Binary):
        return [each.name for each in parsed.libraries if each.command != each.TYPE.ID_DYLIB]
    return list(map(str, parsed.libraries))


def unresolved(binary: Path, program: Path) -> list[str]:
    """The links of a Mach-O binary that the loader would not find where it looks."""
    parsed = {owner: lief.parse(owner) for owner in (binary, program)}  # must outlive their parts
    searched = [
        path.path.replace("@loader_path", str(owner.parent))
        for owner in parsed
        for path in parsed[owner].rpaths
    ]

    def found(link: str, folder: str) -> bool:
        link = link.replace("@rpath", folder).replace("@loader_path", str(binary.parent))
        return Path(link.replace("@executable_path", str(program.parent))).exists()

    system = ("/usr/lib/", "/System/")
    links = (link for link in _links(binary) if not link.startswith(system))
    return [link for link in links if not any(found(link, folder) for folder in searched)]


def _thin(binary: Path, processor: str) -> None:
    """Keeps one processor's part of a universal binary, byte for byte, so its signature holds."""
    data = binary.read_bytes()
    magic, count = struct.unpack_from(">II", data)
    for n in range(count if magic == 0xCAFEBABE else 0):
        cpu, _, start, size = struct.unpack_from(">4I", data, 8 + 20 * n)
        if cpu == _MACH_CPU[processor]:
            binary.write_bytes(data[start : start + size])
