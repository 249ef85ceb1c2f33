"""Opening, saving and exporting, with the questions that go with them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.files import recents, saves
from lanik_qt.files.autosave import Journal
from lanik_qt.files.opening import open_file
from lanik_qt.files.reading import Opened, naming
from lanik_qt.files.writing import earlier_copies
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.ui import dialogs
from lanik_qt.ui.desk import Desk, prepare
from lanik_qt.ui.waiting import step_by_step, waited_for

_OVERTAKEN = (
    "{} has been saved from somewhere else since this window had it. "
    "If you replace it, that version stays under File > Earlier versions."
)


def opened(path: Path) -> tuple[Opened, Journal, Session]:
    try:
        found = open_file(path)
    except BadInput as error:
        if path.suffix.lower() == saves.SUFFIX and earlier_copies(path):
            raise BadInput(f"{error}. File > Earlier versions has copies of it.") from None
        raise
    session = measured(found.history, found.surveyor)
    return found, journal_for(found, path), session


def journal_for(found: Opened, path: Path) -> Journal:
    file = path.resolve() if path.suffix.lower() == saves.SUFFIX else None
    (journal := Journal(found.history, file)).rest()
    return journal


def resumed(path: Path) -> tuple[Journal, Session]:
    journal = Journal.resume(path)
    try:
        return journal, measured(journal.history)
    except progress.Cancelled:
        journal.release()
        raise


def measured(history: History, surveyor: Surveyor | None = None) -> Session:
    """It takes as long as reading."""
    progress.step("Measuring the map", 0.95)
    session = Session(history, surveyor)
    prepare(session.game, session.survey, session.judge)
    progress.step("Drawing the map", 0.99)
    return session


def begun(history: History, *, saved: bool) -> tuple[Journal, Session]:
    """A game that has no file. A long one is written ahead."""
    session, journal = measured(history), Journal(history)
    if not saved:
        journal.rest()
    return journal, session


def save(parent: QWidget, desk: Desk, *, ask: bool) -> Path | None:
    path = None if ask else desk.journal.file
    if path and desk.journal.overtaken:
        answers = "Save under another name", "Replace it", "Cancel"
        if (
            answer := dialogs.ask(parent, "Save", _OVERTAKEN.format(path.name), *answers)
        ) == "Cancel":
            return None
        path = path if answer == "Replace it" else None
    if path := path or dialogs.file_to_write(parent, desk.title, "Saved game", saves.SUFFIX):
        try:
            if not desk.save(path):
                return None
        except BadInput as error:
            advice = "Nothing was lost. Try again, or use Save as."
            raise BadInput(f"The game could not be saved. {error}. {advice}") from None
        recents.remember(path)
    return path


def export(parent: QWidget, history: History, kind: str, suffix: str, paper: str) -> str:
    """Returns what was done, in words."""
    if not (path := dialogs.file_to_write(parent, history.game.title, kind, suffix)):
        return ""
    work = partial(_export, history, path, suffix, paper)
    try:
        if suffix == ".toml":
            return waited_for(parent, path.name, work, "Writing", writes=True) or ""
        return step_by_step(parent, path.name, work, "Drawing") or ""
    except BadInput as error:
        raise BadInput(f"It could not be exported. {error}") from None


def _export(history: History, path: Path, suffix: str, paper: str) -> str:
    from lanik_qt.files.export import export_scenario
    from lanik_qt.ui import exports

    with naming(path):
        if suffix == ".dd2vtt":
            exports.export_uvtt(history, path)
        elif suffix == ".png":
            exports.export_picture(history, path, table=True)
        elif suffix == ".pdf":
            sheets = exports.export_pdf(history, path, paper)
            return f"Exported as {path.name}, on {sheets} sheets. Print it at 100%."
    if suffix == ".toml":
        export_scenario(history, path)
    return f"Exported as {path.name}."
