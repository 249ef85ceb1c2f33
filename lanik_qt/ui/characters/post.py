"""Characters coming in and going out as files."""

from collections.abc import Sequence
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
        shelf, taken, errors = self._shelf, {}, []
        shelf.leaving.emit()
        shelf.refresh()
        for path in paths:
            try:
                if character := self._admitted(read_character(path, shelf.book.skills), parent):
                    taken[character.id] = character
            except BadInput as error:
                errors.append(str(error))
        if taken:
            known = shelf.roster.characters
            new = {id: him for id, him in taken.items() if him is not known.get(id)}
            shelf.catch_up(new)  # or the map's wounds would come on top of the file's
            shelf.change("import", new)
            shelf.select(taken)
        if errors and not taken:
            raise BadInput("\n".join(errors[:5]))
        if errors:
            dialogs.ask(parent, "Not imported", "\n".join(errors[:10]), "OK")
        return list(taken)

    def _admitted(self, new: Character, parent: QWidget) -> Character | None:
        shelf = self._shelf
        if old := shelf.roster.characters.get(new.id):
            if replace(old.untied, accepted=()) == new:
                return old
            question = (
                f"The roster has another version of {old.name}."
                " Replacing it replaces his wounds, gear and skill points too."
            )
            answer = dialogs.ask(
                parent, "Import", question, "Keep the roster’s", "Replace it", "Keep both", "Cancel"
            )
            if answer in ("Keep the roster’s", "Cancel"):
                return None if answer == "Cancel" else old
            shelf.roster.keep_copy(old.id)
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
        return None if answer == "Cancel" else profile.accepted if answer == ACCEPT else new

    def export(self, parent: QWidget) -> None:
        him = self._shelf.chosen[0]
        if path := dialogs.file_to_write(parent, him.name, "Character", CHARACTER):
            keep_earlier(path)
            write_character(him.untied, path)
            self._shelf.told.emit(f"Wrote {path.name}. A GM can drop it on his map.", False)

    def print(self, parent: QWidget, paper: str) -> None:
        from lanik_qt.ui.characters.printed import export_sheets

        shelf, chosen = self._shelf, self._shelf.chosen
        title = chosen[0].name if len(chosen) == 1 else chosen[0].party or "Characters"
        if path := dialogs.file_to_write(parent, title, "PDF", ".pdf"):
            export_sheets(list(map(shelf.profile, chosen)), path, paper)
            shelf.told.emit(f"Wrote {path.name}.", False)
