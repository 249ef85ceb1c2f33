"""The user's characters and his campaign's rules, kept in his Lanik folder."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from lanik_qt.files.armoury import Armoury, checked_numbers
from lanik_qt.files.characters import read_kept, write_character
from lanik_qt.files.folders import user_folder
from lanik_qt.files.opening import CHARACTER
from lanik_qt.files.reading import naming, read_toml
from lanik_qt.files.writing import keep_earlier, write_safely
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook.book import Handbook, campaign_rules
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.registry import ruleset_named


class Campaign:
    def __init__(self) -> None:
        self.armoury = Armoury(ruleset_named("lanik"))
        self._path = user_folder("characters") / "campaign.toml"
        self.refresh()

    def refresh(self) -> None:
        """Takes in what another window has changed."""
        self.armoury.refresh()
        self.fault, self._own = "", dict[str, float]()
        try:
            with naming(self._path):
                if self._path.exists():
                    self._own = checked_numbers(
                        read_toml(self._path), campaign_rules(), "the campaign"
                    )
        except BadInput as error:
            self.fault = f"Your campaign’s rules are not in use until this is mended: {error}"

    @property
    def book(self) -> Handbook:
        armoury = self.armoury
        return Handbook(
            armoury.gear("skills"),
            armoury.gear("ages"),
            {name: rule.value for name, rule in campaign_rules().items()} | self._own,
            {name: number.value for name, number in armoury.ruleset.house.items()} | armoury.house,
        )

    def rule(self, changed: Mapping[str, float]) -> None:
        import tomli_w

        self.refresh()
        if self.fault:
            raise BadInput(self.fault)
        now = (self._own | dict(changed)).items()
        own = {name: int(n) for name, n in now if n != campaign_rules()[name].value}
        with naming(self._path):
            write_safely(self._path, tomli_w.dumps(own).encode())
        self._own = dict(own)


class Roster:
    """One file for each, so that a damaged one costs no other."""

    def __init__(self) -> None:
        self.folder = user_folder("characters")
        self.characters: dict[str, Character] = {}
        self.faults: list[str] = []
        self._paths: dict[str, Path] = {}
        self._read: dict[Path, tuple[tuple[int, int], Character | str]] = {}
        self.refresh()

    def refresh(self) -> bool:
        """Takes in what another window has changed, and says whether there was anything."""
        paths, read = sorted(self.folder.glob(f"*{CHARACTER}")), {}
        for n, path in enumerate(paths):
            try:
                stamp = _stamp(path)
            except OSError:
                continue
            if not (known := self._read.get(path)) or known[0] != stamp:
                progress.step("Reading the roster", n / len(paths))
                known = stamp, _tried(path)
            read[path] = known
        before, self._read = self._read, read
        found = [(path, each) for path, (_, each) in self._read.items()]
        self.faults = [each for _, each in found if isinstance(each, str)]
        self._paths, self.characters = {}, {}
        # A copy has the longer name.
        for path, each in sorted(found, key=lambda pair: len(pair[0].name)):
            if isinstance(each, Character):
                if (first := self._paths.setdefault(each.id, path)) == path:
                    self.characters[each.id] = each
                else:
                    self.faults.append(f"{path}: it has the “id” of {first.name}; use Duplicate")
        return before != self._read

    def put(self, character: Character) -> None:
        stem = re.sub(r"\W", "", character.name, flags=re.ASCII)[:30]
        name = f"{stem}-{hashlib.sha256(character.id.encode()).hexdigest()[:16]}"
        path = self._paths.get(character.id) or self.folder / f"{name}{CHARACTER}"
        if character.id not in self._paths:
            keep_earlier(path)  # a damaged one
        try:
            write_character(character, path)
        except BadInput as error:
            raise BadInput(f"{character.name} could not be saved to the roster. {error}") from None
        self.characters[character.id], self._paths[character.id] = character, path
        with naming(path):
            self._read[path] = _stamp(path), character

    def keep_copy(self, id: str) -> None:
        if id in self._paths:
            keep_earlier(self._paths[id])

    def remove(self, id: str) -> None:
        self.keep_copy(id)
        with naming(path := self._paths[id]):
            path.unlink(missing_ok=True)
        del self.characters[id], self._paths[id], self._read[path]


def _stamp(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_mtime_ns, found.st_size


def _tried(path: Path) -> Character | str:
    try:
        character = read_kept(path)
    except BadInput as error:
        return str(error)
    return character if character.id else f"{path}: it has no “id”; import it instead"


def rename_skill(old: str, new: str) -> None:
    """In all who have studied it, whose points would otherwise count for nothing."""
    roster = Roster()
    for him in [him for him in roster.characters.values() if him.study(old) in him.skills]:
        skills = (replace(each, skill=new) if each.skill == old else each for each in him.skills)
        roster.put(replace(him, skills=tuple(skills)))
