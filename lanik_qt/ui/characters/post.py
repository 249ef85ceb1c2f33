"""Characters coming in and going out as files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from lanik_qt.files.characters import read_character, write_character
from lanik_qt.files.opening import CHARACTER
from lanik_qt.files.writing import keep_earlier
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.rules.handbook.rolling import new_id
from lanik_qt.ui import dialogs
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.waiting import step_by_step

ACCEPT = "Accept"


def irregular(profile: Profile) -> str:
    faults = profile.unaccepted
    listed = "\n".join([*(f"• {fault}" for fault in faults[:10]), *["…"] * (len(faults) > 10)])
    return f"{profile.character.name} breaks the rules of creation:\n\n{listed}"


class Post:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def take_in(self, paths: Sequence[Path], parent: QWidget) -> list[str]:
        """Returns who is in the roster for it. One bad file keeps no other out."""
        shelf, taken, errors = self._shelf, dict[str, Character | None](), []
        shelf.leaving.emit()
        shelf.refresh()
        for path in paths:
            try:
                new = read_character(path, shelf.book.skills)
                if new.id in taken:  # so that he is asked which version to keep
                    self._enrol({new.id: taken[new.id]})
                    taken[new.id] = None
                taken |= self._admitted(new, parent)
            except BadInput as error:
                errors.append(str(error))
        if taken:
            self._enrol(taken)
            shelf.select(taken)
        if errors and not taken:
            raise BadInput("\n".join(errors[:5]))
        if errors:
            dialogs.ask(parent, "Not imported", "\n".join(errors[:10]), "OK")
        return list(taken)

    def _enrol(self, taken: Mapping[str, Character | None]) -> None:
        shelf, new = self._shelf, {id: him for id, him in taken.items() if him}
        shelf.catch_up(new)  # or the map's wounds would come on top of the file's
        for id in new:
            shelf.roster.keep_copy(id)
        shelf.change("import", new)

    def _admitted(self, new: Character, parent: QWidget) -> dict[str, Character | None]:
        """By his id, or nothing if he is turned away. None stands for the roster's own."""
        shelf = self._shelf
        if old := shelf.roster.characters.get(new.id):
            versions = old, *shelf.returning([old.id]).values()  # an export has the map's wounds
            if any(replace(him.untied, accepted=()) == new for him in versions):
                return {old.id: None}
            question = (
                f"The roster has another version of {old.name}."
                " Replacing it replaces his wounds, gear and skill points too."
            )
            answer = dialogs.ask(
                parent, "Import", question, "Keep the roster’s", "Replace it", "Keep both", "Cancel"
            )
            if answer in ("Keep the roster’s", "Cancel"):
                return {} if answer == "Cancel" else {old.id: None}
            new = (
                replace(new, id=new_id(shelf.rng))
                if answer == "Keep both"
                else replace(new, accepted=old.accepted)
            )
        profile, gear = Profile(new, shelf.book), shelf.campaign.armoury.gear
        known = list(shelf.profile(old).remarks(gear)) if old else []
        remarks = "\n".join(remark for remark in profile.remarks(gear) if remark not in known)
        if profile.unaccepted:
            question = f"{irregular(profile)}\n\n{remarks}".strip()
            answer = dialogs.ask(
                parent, "Irregular", question, "Keep, to mend later", ACCEPT, "Cancel"
            )
        else:
            answer = remarks and dialogs.ask(parent, new.name, remarks, ACCEPT, "Cancel")
        return {} if answer == "Cancel" else {new.id: profile.accepted if answer == ACCEPT else new}

    def export(self, parent: QWidget) -> None:
        him = self._shelf.chosen_as_in_play[0]
        if path := dialogs.file_to_write(parent, him.name, "Character", CHARACTER):
            keep_earlier(path)
            write_character(him.untied, path)
            self._shelf.told.emit(f"Wrote {path.name}. A GM can drop it on his map.", False)

    def print(self, parent: QWidget, paper: str) -> None:
        from lanik_qt.ui.characters.printed import export_sheets

        shelf, chosen = self._shelf, self._shelf.chosen_as_in_play
        title = chosen[0].name if len(chosen) == 1 else chosen[0].party or "Characters"
        if path := dialogs.file_to_write(parent, title, "PDF", ".pdf"):

            def write() -> None:
                export_sheets(list(map(shelf.profile, chosen)), path, paper)
                shelf.told.emit(f"Wrote {path.name}.", False)

            step_by_step(parent, path.name, write, "Drawing the sheets")
