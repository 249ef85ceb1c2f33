"""A character as one portable file."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from lanik_qt.files import tables
from lanik_qt.files.pictures import open_portrait
from lanik_qt.files.reading import MEGABYTE, by_line, naming, read_text
from lanik_qt.files.writing import write_safely
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.character import Character

FORMAT, _KEY = 2, "lanik_character"
_DECODER = msgspec.json.Decoder(Character)
_LARGEST = 5 * MEGABYTE


class _Heading(msgspec.Struct):
    name: str


def name_in(file: bytes) -> str:
    """At a glance. Whether it is a character at all shows when it is read."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        return msgspec.json.decode(file, type=_Heading).name
    return ""


def encode(character: Character) -> bytes:
    # Read back first, so that a number is written the same whether it was 1 or 1.0.
    return _encoded(_DECODER.decode(msgspec.json.encode(character)))


def _encoded(character: Character) -> bytes:
    head = f'{{"{_KEY}":{FORMAT},'.encode()
    return msgspec.json.format(head + msgspec.json.encode(character)[1:])


def write_character(character: Character, path: Path) -> None:
    with naming(path):
        try:
            write_safely(path, encode(character))
        except msgspec.ValidationError as error:
            raise BadInput(f"{character.name} cannot be kept so: {error}") from None


def read_kept(path: Path) -> Character:
    """One of the roster's own."""
    with naming(path):
        data = read_text(path, _LARGEST).encode()
        with suppress(msgspec.DecodeError):
            if _encoded(character := _DECODER.decode(data)) == data:
                return character  # just as we wrote it, so no key needs a second look
        try:
            table: Any = msgspec.json.decode(data)
        except msgspec.DecodeError as error:
            cause = by_line(error, data)
            raise BadInput(f"it is damaged, or is not a character: {cause}") from None
        version = isinstance(table, dict) and table.pop(tables.spelled(_KEY, table), None)
        if type(version) is not int:
            raise BadInput(f"it is not a character, for it has no number “{_KEY}”")
        if version > FORMAT:
            raise BadInput("it was saved by a newer version of Lanik; update to open it")
        return tables.record(table, Character, "the character")


def read_character(path: Path, skills: Iterable[str] = ()) -> Character:
    """From someone else: what his GM accepted does not bind this one."""
    character = read_kept(path)
    with naming(path):
        if character.portrait:
            open_portrait(character.portrait)
    id = character.id or hashlib.sha256(character.name.encode()).hexdigest()[:24]
    spelled = {tables.plain(name): name for name in skills}
    studies = (
        replace(s, skill=spelled.get(tables.plain(s.skill), s.skill)) for s in character.skills
    )
    return replace(character.untied, id=id, skills=tuple(studies), accepted=())
