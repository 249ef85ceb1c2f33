"""A SQLite journal for each game with unsaved play. Every act is committed as it happens."""

import hashlib
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from lanik_qt.engine.history import History, shared_acts
from lanik_qt.files import codec, folders
from lanik_qt.files.reading import naming
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Act
from lanik_qt.rules.registry import moment_of

_SCHEMA = """
CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value);
CREATE TABLE IF NOT EXISTS acts (n INTEGER PRIMARY KEY, act BLOB);
CREATE TABLE IF NOT EXISTS pictures (key TEXT PRIMARY KEY, data BLOB);
"""
_LONG = 2000  # acts, which are written ahead so that the next need not wait for them
_ABANDONED, _EVENING = 3600, 6 * 3600  # seconds


class Unfinished(NamedTuple):
    journal: Path
    title: str
    segment: int
    moment: str  # in its game’s words
    changed: float
    file: Path | None  # where it was last saved
    interrupted: bool  # the app stopped while it was open


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    with naming(path):
        try:
            yield
        except sqlite3.Error as error:
            raise BadInput(str(error)) from None


def _connect(path: Path) -> sqlite3.Connection:
    """The lock is held until closing, which keeps a second window out of this journal."""
    connection = sqlite3.connect(path, timeout=0, check_same_thread=False)
    try:
        connection.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            f"BEGIN EXCLUSIVE; {_SCHEMA} COMMIT;"
        )
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _meta(connection: sqlite3.Connection) -> dict[str, Any]:
    return dict(connection.execute("SELECT key, value FROM meta WHERE key != 'start'"))


def _file_of(meta: dict[str, Any]) -> Path | None:
    return Path(os.fsdecode(meta["file"])) if meta["file"] else None


def stamp_of(path: Path) -> str | None:
    """By its content, since a sync client changes the date of a file that is the same."""
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").hexdigest()
    return None


class Journal:
    def __init__(self, history: History, file: Path | None = None) -> None:
        self.history, self.file = history, file
        self.stamp = file and stamp_of(file)  # when this game was last the same as its file
        self.path: Path | None = None
        self.holds_play = False  # only then does the gallery offer it
        # While it is hosted: which request of a player was the last to become an act.
        self.receipt: str | None = None
        self._connection: sqlite3.Connection | None = None
        self._written: list[Act] = []

    @classmethod
    def resume(cls, path: Path) -> "Journal":
        with _reporting(path):
            connection = _connect(path)
            try:
                meta = _meta(connection)
                if "cursor" not in meta:
                    raise BadInput("it holds no game")
                codec.check_format(meta["format"])
                (start,) = connection.execute(
                    "SELECT value FROM meta WHERE key = 'start'"
                ).fetchone()
                acts = [act for (act,) in connection.execute("SELECT act FROM acts ORDER BY n")]
                pictures = dict(connection.execute("SELECT key, data FROM pictures"))
                history = codec.decode(start, acts, meta["cursor"], pictures)
            except BaseException:
                connection.close()
                raise
        journal = cls(history, _file_of(meta))
        journal.path, journal._connection, journal._written = path, connection, list(history.acts)
        journal.receipt, journal.stamp = meta.get("receipt"), meta.get("stamp")
        journal.holds_play = True
        return journal

    def record(self, *, playing: bool = True) -> None:
        """Brings the journal up to the history. After a failure, the next call catches up."""
        self._write(playing=playing, holds_play=True)

    def rest(self) -> None:
        """There is nothing to lose."""
        if len(self.history.acts) > _LONG:
            with suppress(BadInput):
                self._write(playing=False, holds_play=False)
                return
        self.close(keep=False)

    def _write(self, *, playing: bool, holds_play: bool) -> None:
        history, game = self.history, self.history.game
        same, file = shared_acts(self._written, history.acts), str(self.file or "")
        meta = {
            "format": codec.FORMAT,
            "cursor": history.cursor,
            "title": game.title,
            "segment": game.segment,
            "moment": moment_of(game),
            "file": file if file.isprintable() else os.fsencode(file),  # SQLite takes only Unicode
            "stamp": self.stamp,
            "playing": playing,
            "receipt": self.receipt,
        }
        with _reporting(self.path or Path("autosave")):
            if self._connection is None:
                path = folders.user_folder("autosave") / f"{secrets.token_hex(12)}.sqlite"
                self._connection, self.path = _connect(path), path
            connection = self._connection
            with connection:
                if not self._written:
                    meta |= {"start": codec.encode(history.start)}
                kept = {key for (key,) in connection.execute("SELECT key FROM pictures")}
                pictures = (item for item in history.pictures.items() if item[0] not in kept)
                connection.executemany("INSERT INTO pictures VALUES (?, ?)", pictures)
                connection.executemany("REPLACE INTO meta VALUES (?, ?)", meta.items())
                connection.execute("REPLACE INTO meta VALUES ('changed', strftime('%s', 'now'))")
                if not holds_play:
                    connection.execute("DELETE FROM meta WHERE key = 'cursor'")
                connection.execute("DELETE FROM acts WHERE n >= ?", (same,))
                new = enumerate(map(codec.encode, history.acts[same:]), same)
                connection.executemany("INSERT INTO acts VALUES (?, ?)", new)
        self._written[same:], self.holds_play = history.acts[same:], holds_play

    @property
    def overtaken(self) -> bool:
        """Whether another window or computer has saved over its file."""
        return bool(self.file and self.stamp and stamp_of(self.file) not in (None, self.stamp))

    def release(self) -> None:
        if self._connection:
            self._connection.close()

    def close(self, *, keep: bool) -> None:
        """A journal that is not kept starts afresh at the next act."""
        if keep:
            self.record(playing=False)
        self.release()
        if self.path and not keep:
            discard(self.path)
        self.path, self._connection, self._written, self.holds_play = None, None, [], False


def unfinished() -> list[Unfinished]:
    """Games with unsaved play that no window has open, the latest first."""
    found = []
    for path in folders.user_folder("autosave").glob("*.sqlite"):
        try:
            with closing(_connect(path)) as connection:
                meta = _meta(connection)
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)  # bad text has none
            if code & 255 in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                when = 0, "it cannot be opened", path.stat().st_mtime
                found.append(Unfinished(path, "A damaged autosave", *when, None, False))
            continue
        if "cursor" in meta:
            file = _file_of(meta)
            changed, playing = float(meta["changed"]), bool(meta["playing"])
            moment = meta["segment"], meta.get("moment", f"segment {meta['segment']}")
            found.append(Unfinished(path, meta["title"], *moment, changed, file, playing))
        elif time.time() - float(meta.get("changed", "inf")) > _ABANDONED:
            with suppress(OSError):
                discard(path)
    return sorted(found, key=lambda game: -game.changed)


def same_evening(moment: float) -> bool:
    """After longer than that, no one is waiting for the table to come back."""
    return time.time() - moment < _EVENING


def acknowledge(journal: Path) -> None:
    """The GM has been told of the interruption, and need not be again."""
    with suppress(sqlite3.Error), closing(_connect(journal)) as connection, connection:
        connection.execute("REPLACE INTO meta VALUES ('playing', 0)")


def discard(journal: Path) -> None:
    for part in journal.parent.glob(f"{journal.stem}.*"):
        part.unlink(missing_ok=True)
