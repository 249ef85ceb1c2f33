"""Sending characters onto the map, and bringing them back."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from lanik_qt.geometry.land import indoors
from lanik_qt.model import progress
from lanik_qt.model.commands import Add
from lanik_qt.model.errors import BadInput
from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import Point, ahead
from lanik_qt.model.state import Fighter, among
from lanik_qt.rules.handbook import fielding
from lanik_qt.rules.handbook.character import Character
from lanik_qt.ui import dialogs
from lanik_qt.ui.characters.post import ACCEPT, irregular
from lanik_qt.ui.characters.shelf import Landmarks, Shelf
from lanik_qt.ui.table import Table

_CARRY, _TAKE, _LEAVE = "Bring them back", "Take this game’s", "Leave the roster as it is"
_KEEP = "Keep the roster’s"
_AROUND, _NEAREST, _SAFE = (180, 135, 225, 90, 270, 45, 315, 0), 24, 3.0  # degrees, enemies, metres


def _beside(comrade: Fighter, survey: Survey) -> Point:
    """Behind him, unless that is within an enemy's reach."""
    enemies = [survey.bodies[id].at for id in survey.enemies(comrade.id)[:_NEAREST]]
    spots = (ahead(comrade.at, comrade.facing + turn, 1.5) for turn in _AROUND)
    return max(spots, key=lambda at: min([_SAFE, *(math.dist(at, foe) for foe in enemies)]))


class Muster:
    def __init__(self, shelf: Shelf, table: Callable[[], Table | None]) -> None:
        self._shelf, self._table = shelf, table
        shelf.mirror, shelf.returning = self._mirror, self._returning

    def fielded(self) -> dict[str, Fighter]:
        """The roster's characters in the open game, or as they were when they left it."""
        found = table.desk.session.history.characters() if (table := self._table()) else {}
        return {id: one for id, one in found.items() if id in self._shelf.roster.characters}

    def _here(self) -> dict[str, Fighter]:
        fighters = table.desk.game.fighters.values() if (table := self._table()) else ()
        return {one.tie.character: one for one in fighters if one.tie}

    def _in_step(self, him: Character) -> bool:
        """Not if he has since come back changed from later in this game, or another branch."""
        if not (table := self._table()) or table.desk.session.history.has_passed(him.returned):
            return True
        at_first = table.desk.characters_at_first.get(him.id)
        return bool(at_first and fielding.carried(at_first) == (him.kit, him.harm))

    def _mirror(self, changes: Sequence[tuple[Character, Character]]) -> Landmarks:
        """Makes on the map what the roster changes of arms and harm."""
        if (table := self._table()) is None:
            return {}
        here, history = {} if table.desk.throw else self._here(), table.desk.session.history

        def undone(him: Character) -> bool:
            return bool(him.returned and him.returned[0] > history.cursor)

        fighters = {
            new.id: fielding.mirrored(here[new.id], old, new, undone=undone(old))
            for old, new in changes
            if new.id in here and here[new.id].tie == old.tie and self._in_step(old)
        }
        if fighters:
            table.desk.submit(Add(tuple(fighters.values())))
        self.say_if_behind([new for _, new in changes if new.id not in fighters])
        return dict.fromkeys(fighters, history.landmark(history.cursor))

    def say_if_behind(self, changed: Sequence[Character]) -> None:
        fielded = self.fielded() if changed else {}
        if behind := [
            him.name
            for him in changed
            if him.id in fielded and fielding.differs(fielded[him.id], him)
        ]:
            who = behind[0] if len(behind) == 1 else f"these {len(behind)} characters"
            words = f"Changed in the roster only. “Put on the map” updates {who} in the open game."
            self._shelf.told.emit(words, False)

    def _returning(
        self, only: Iterable[str] | None = None, *, outdated: bool = False
    ) -> dict[str, Character]:
        """Those for whom the map has news.

        When all are asked for, the GM hears what it is. Then a return that he has undone in this
        sitting is no reason to hold it back.
        """
        if not (table := self._table()):
            return {}
        history, returns = table.desk.session.history, table.desk.returns
        known, fielded, book = self._shelf.roster.characters, self.fielded(), self._shelf.book

        def heeded(him: Character) -> bool:
            return outdated or self._in_step(him) or (only is None and him.returned in returns)

        back = {
            id: fielding.brought_back(known[id], fielded[id], book, outdated=outdated)
            for id in (fielded if only is None else only)
            if id in fielded and heeded(known[id])
        }
        mark = history.landmark(history.cursor)
        news = [id for id, him in back.items() if him.untied != known[id].untied]
        returns.update([mark] * bool(news))
        return {id: replace(back[id], returned=mark) for id in news}

    def put_on_map(self, ids: Sequence[str], parent: QWidget, at: Point | None = None) -> bool:
        shelf, table, here = self._shelf, self._table(), self._here()
        if table is None or table.desk.throw:
            nowhere = "Open a game or a map first. At another’s table, use Bring a character."
            raise BadInput("A roll is awaited on the map." if table else nowhere)
        if not table.desk.terms.characters:
            raise BadInput("Characters play by Lanik’s rules, and the open game does not.")
        game, known = table.desk.game, shelf.roster.characters
        for number, site in game.other_sites.items():
            for one in site.fighters.values():
                if one.tie and one.tie.character in ids:
                    where = game.site_name(number)
                    raise BadInput(
                        f"{one.name} is on “{where}”. Right-click him there to send him over."
                    )
        for id in ids:
            if (profile := shelf.profile(known[id])).unaccepted:
                if dialogs.ask(parent, "Irregular", irregular(profile), ACCEPT, "Cancel") != ACCEPT:
                    return False
                shelf.change("acceptance", {id: profile.accepted})
        shelf.catch_up(ids)
        at_stake = {*here, *self._played(table)}
        if self._offer_outdated(parent, [n for n in ids if n in at_stake], onto_map=True) is None:
            return False
        party = (one for one in game.fighters.values() if among(one.side, game.player_sides))
        first = None if at else next(party, None)
        at = _beside(first, table.desk.session.survey) if first else at
        at = at or indoors(game.board, table.view.middle)
        side, fighters = next(iter(game.player_sides), "heroes"), []
        fielded = self.fielded()
        for id in ids:
            holds = id in fielded and fielded[id].tie == known[id].tie
            if not (holds and self._in_step(known[id])):
                shelf.roster.put(fielding.setting_out(known[id], shelf.rng))
            fighters.append(
                fielding.refreshed(here[id], known[id], shelf.book)
                if id in here
                else replace(fielding.fighter_for(known[id], shelf.book, side), at=at)
            )
        table.desk.submit(Add(tuple(fighters), first.at if first else at))
        table.desk.select(one.id for id, one in self._here().items() if id in ids)
        shelf.changed.emit()
        return True

    def bring_back(self, parent: QWidget) -> str:
        """All of them, and says with what."""
        news = self._news(back := self._returning())
        self._shelf.change("return", back, from_map=True)
        news = "\n".join(filter(None, (news, self._offer_outdated(parent))))
        return news or "The map has nothing new for the roster."

    def _offer_outdated(
        self, parent: QWidget, only: Iterable[str] | None = None, *, onto_map: bool = False
    ) -> str | None:
        """Returns what was taken, or None if the GM cancels."""
        if not (news := self._news(back := self._returning(only, outdated=True))):
            return ""
        question = (
            "The roster has moved on since this game began. Which wounds and arms should count?"
            f"\n\nIf you take this game’s, the roster will have:\n{news}"
        )
        answers, escape = [_KEEP, _TAKE], 0
        if onto_map:  # either answer replaces something, so Esc must give neither
            question += "\n\nIf you keep the roster’s, they replace those on the map."
            answers, escape = [*answers, "Cancel"], -1
        answer = dialogs.ask(parent, "The roster is newer", question, *answers, escape=escape)
        if answer == _TAKE:
            self._shelf.change("return", back, from_map=True)
        return {_TAKE: news, _KEEP: ""}.get(answer)

    def _news(self, back: Mapping[str, Character]) -> str:
        shelf, lines = self._shelf, []
        for id, him in list(back.items())[:10]:
            old = shelf.profile(shelf.roster.characters[id])
            news = ", ".join(shelf.profile(him).since(old))
            lines.append(f"{him.name}: {news or 'only the time that has passed'}")
        return "\n".join([*lines, *["…"] * (len(back) > 10)])

    def before_leaving(self, parent: QWidget) -> None:
        table, shelf = self._table(), self._shelf
        shelf.leaving.emit()
        shelf.refresh()
        if news := self._news(back := self._returning()):
            question = f"Carry their wounds and gear from this game to the roster?\n\n{news}"
            answer = dialogs.ask(parent, "The party", question, _CARRY, _LEAVE, "Cancel")
            if answer == "Cancel":
                raise progress.Cancelled
            if answer != _CARRY:
                return
            shelf.change("return", back, from_map=True)
        if table:
            self._offer_outdated(parent, self._played(table))
            self._note_the_end(table)

    def _note_the_end(self, table: Table) -> None:
        """Or a save from the middle of a fight that left no mark would pass for news."""
        roster, history = self._shelf.roster, table.desk.session.history
        mark = history.landmark(history.cursor)
        for id, one in self.fielded().items():
            him = roster.characters[id]
            if him.tie == one.tie and him.returned != mark and not fielding.differs(one, him):
                with suppress(BadInput):  # nothing of his is lost by that
                    roster.put(replace(him, returned=mark))

    def _played(self, table: Table) -> list[str]:
        """Of an old game, only what has been played in this sitting is worth a question."""
        then = {} if table.desk.interrupted else table.desk.characters_at_first
        return [
            id
            for id, one in self.fielded().items()
            if id not in then or fielding.carried(one) != fielding.carried(then[id])
        ]
