"""Finds the picture that a map names. Only its base name is used, never its folder or host."""

import os
import unicodedata
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lanik_qt.files.importers.draft import Draft
from lanik_qt.files.importers.map_file import PICTURE_SUFFIXES
from lanik_qt.files.pictures import open_picture
from lanik_qt.files.reading import naming, read_bytes
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput


def read_picture(path: Path) -> bytes:
    with naming(path):
        data = read_bytes(path)
        open_picture(data)
    return data


def attach_picture(draft: Draft, path: Path, named: str | None, chosen: Path | None) -> None:
    """Takes the chosen picture, or else the one that lies beside the map at `path`."""
    progress.step("Looking for the picture", 0.2)
    if chosen:
        draft.picture = read_picture(chosen)
        return
    name = PurePosixPath(unquote((named or "").partition("?")[0]).replace("\\", "/")).name[:255]
    cause = f"its picture “{name}” was not found beside it" if name else "it has no picture"
    if found := _find(path, name):
        try:
            draft.picture = read_picture(found)
            return
        except BadInput as error:
            cause = str(error)
    draft.wants_picture = bool(name)
    draft.remarks.append(f"The map is drawn plain: {cause}.")


def _find(path: Path, name: str) -> Path | None:
    @cache
    def listed(folder: str) -> tuple[dict[str, str], list[str]]:
        _, folders, files = next(os.walk(folder), (folder, [], []))
        return {_folded(file): file for file in sorted(files)}, sorted(folders)

    # The named picture may have been converted, or be a film with a still beside it.
    stems = filter(None, (PurePosixPath(name).stem, path.stem))
    wanted = [[stem + suffix for suffix in PICTURE_SUFFIXES] for stem in stems]
    if name.lower().endswith(PICTURE_SUFFIXES):
        wanted.insert(0, [name])
    for names in wanted:
        for below in ("", *listed(str(path.parent))[1]):
            files = listed(str(path.parent / below))[0]
            for each in map(_folded, names):
                if each in files:
                    return path.parent / below / files[each]
    return None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
