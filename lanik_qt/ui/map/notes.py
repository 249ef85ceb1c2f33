"""Labels, the GM's notes and, in the editor, lamps."""

from collections.abc import Iterator

from lanik_qt.model.board import Lamp, Note
from lanik_qt.model.marks import Mark


def note_mark(note: Note) -> Mark:
    """A note shows its first words, and the rest when it is pointed at."""
    words = f"✎ {note.text[:16]}{'…' * (len(note.text) > 16)}" if note.secret else note.text
    return Mark("tag", (note.at,), "warn" if note.secret else "plain", words, row=-0.5)


def lamp_marks(lamp: Lamp) -> Iterator[Mark]:
    yield Mark("dot", (lamp.at,), "warn", radius=0.2)
    yield Mark("ring", (lamp.at,), "warn", radius=lamp.radius)
