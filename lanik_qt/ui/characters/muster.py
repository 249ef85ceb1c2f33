"""Sending characters onto the map, and bringing them back."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from lanik_qt.model.commands import Add
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point, ahead
from lanik_qt.model.state import Fighter, among
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.fielding import brought_back, fighter_for, refreshed
from lanik_qt.ui import dialogs
from lanik_qt.ui.characters.post import ACCEPT, irregular
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.table import Table

_CARRY = "Bring them back"


class Muster:
    def __init__(self, shelf: Shelf, table: Callable[[], Table | None]) -> None:
        self._shelf, self._table = shelf, table

    def fielded(self) -> dict[str, tuple[int, Fighter]]:
        """The roster's characters in the open game, each with the map that he is on."""
        sites = table.desk.game.sites if (table := self._table()) else {}
        return {
            one.tie.character: (number, one)
            for number, site in sites.items()
            for one in site.fighters.values()
            if one.tie and one.tie.character in self._shelf.roster.characters
        }

    def _returning(
        self, *, map_wins: bool, only: Iterable[str] | None = None
    ) -> dict[str, Character]:
        """Those for whom the map has news."""
        shelf, fielded = self._shelf, self.fielded()
        known = shelf.roster.characters
        ids = fielded if only is None else [id for id in only if id in fielded]
        back = {
            id: brought_back(known[id], fielded[id][1], shelf.book, map_wins=map_wins) for id in ids
        }
        return {id: him for id, him in back.items() if him != known[id]}

    def put_on_map(self, ids: Sequence[str], parent: QWidget, at: Point | None = None) -> bool:
        shelf, fielded, table = self._shelf, self.fielded(), self._table()
        if table is None:
            raise BadInput("Open a game or a map first.")
        game, known = table.desk.game, shelf.roster.characters
        for id in ids:
            if id in fielded and fielded[id][0] != game.site:
                where = game.site_name(fielded[id][0])
                raise BadInput(
                    f"{known[id].name} is on “{where}”. Right-click him there to send him over."
                )
            if (profile := shelf.profile(known[id])).unaccepted:
                if dialogs.ask(parent, "Irregular", irregular(profile), ACCEPT, "Cancel") != ACCEPT:
                    return False
                shelf.change("acceptance", {id: profile.accepted})
        shelf.change("return", self._returning(map_wins=False, only=ids))
        party = (one for one in game.fighters.values() if among(one.side, game.player_sides))
        if at is None and (first := next(party, None)):
            self._field(table, ids, ahead(first.at, first.facing + 180, 1.5), first.at)
        else:
            at = at or table.view.place(QPointF(table.view.viewport().rect().center()))
            self._field(table, ids, at, at)
        table.desk.select(one.id for id, (_, one) in self.fielded().items() if id in ids)
        return True

    def _field(
        self, table: Table, ids: Iterable[str], at: Point = (0, 0), seen_from: Point | None = None
    ) -> None:
        shelf, fielded, game = self._shelf, self.fielded(), table.desk.game
        known, side = shelf.roster.characters, next(iter(game.player_sides), "heroes")
        fighters = (
            refreshed(fielded[id][1], known[id], shelf.book)
            if id in fielded
            else replace(fighter_for(known[id], shelf.book, side), at=at)
            for id in ids
        )
        table.desk.submit(Add(tuple(fighters), seen_from))

    def bring_back(self) -> str:
        """All of them, and says with what."""
        back, table = self._returning(map_wins=True), self._table()
        news = self._news(back)
        self._shelf.change("return", back)
        if table and back:
            here = [
                id
                for id, (site, _) in self.fielded().items()
                if id in back and site == table.desk.game.site
            ]
            self._field(table, here)
        return news or "The map has nothing new for the roster."

    def _news(self, back: dict[str, Character]) -> str:
        shelf, lines = self._shelf, []
        for id, him in list(back.items())[:10]:
            old = shelf.roster.characters[id]
            was = {name for _, name, _ in shelf.profile(old).arms()}
            now = shelf.profile(him)
            has = {name for _, name, _ in now.arms()}
            gear = [
                *(f"without his {name}" for name in sorted(was - has)),
                *(f"with {name}" for name in sorted(has - was)),
            ]
            gear += ["with used gear"] * (not gear and him.kit != old.kit)
            lines.append(", ".join((f"{him.name}: {now.condition.summary.lower()}", *gear)))
        return "\n".join([*lines, *["…"] * (len(back) > 10)])

    def before_leaving(self, parent: QWidget) -> None:
        """A game that was only looked at does not overrule what the roster has learned since."""
        table = self._table()
        self._shelf.leaving.emit()
        self._shelf.refresh()
        if back := self._returning(map_wins=bool(table and table.desk.played)):
            question = (
                f"Carry their wounds and gear from this game to the roster?\n\n{self._news(back)}"
            )
            if (
                dialogs.ask(parent, "The party", question, _CARRY, "Leave the roster as it is")
                == _CARRY
            ):
                self._shelf.put("return", *back.values())
