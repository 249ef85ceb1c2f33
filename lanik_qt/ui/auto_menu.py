"""The menu that hands fighters to the app, and opens the forecast and the replay."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from lanik_qt.model.commands import Edit, FollowPlan, HandOver
from lanik_qt.model.state import TEMPERAMENTS, among
from lanik_qt.ui.panels.widgets import action, entry, literal
from lanik_qt.ui.table import Table


class AutoMenu(QMenu):
    def __init__(self, table: Table) -> None:
        super().__init__("A&uto", table)
        self._table, desk = table, table.desk
        self._desk = desk
        self.enemies = action(self, "The app plays the enemy", "J", lambda: self.flip(self._foes()))
        self.chosen = action(
            self, "The app plays the selected", "X", lambda: self.flip(desk.selection)
        )
        self._lending = action(self, self._lending_words(), "Z", self._lend)
        self.sides, self.tempers = (
            self.addMenu("It plays a side"),
            self.addMenu("Temperament of the selected"),
        )
        for temper in TEMPERAMENTS:
            action(
                self.tempers, temper.capitalize(), "", partial(self._set_temper, temper)
            ).setCheckable(True)
        self.addSeparator()
        follow = partial(desk.submit, FollowPlan())
        action(self, "Make the planned moves now", "Shift+Return Shift+Enter", follow)
        self.on = action(self, "Play everyone to the end", "K", table.planner.play_on)
        self.addSeparator()
        action(self, "Forecast…", "F6", lambda: table.foresight.forecast())
        action(self, "Balance…", "F7", lambda: table.foresight.balance())
        action(self, "Replay and report…", "Ctrl+T", lambda: table.foresight.replay())
        for each in (self.enemies, self.chosen, self.on):
            each.setCheckable(True)
        for each in self.actions():
            each.setAutoRepeat(False)
        self.aboutToShow.connect(self._refresh)

    def _foes(self) -> list[int]:
        game = self._desk.game
        friends = [ally for side in game.player_sides for ally in game.allies(side)]
        return [id for id, one in game.fighters.items() if not among(one.side, friends)]

    def _all_played(self, ids: Sequence[int]) -> bool:
        fighters = self._desk.game.fighters
        return bool(ids) and all(
            fighters[id].automatic and not fighters[id].mind.lent for id in ids
        )

    def flip(self, ids: Sequence[int]) -> None:
        self._desk.submit(HandOver(tuple(ids), None if self._all_played(ids) else "fight"))

    def _lending_words(self) -> str:
        return f"It plays the selected for this {self._desk.terms.segment}"

    def _lend(self) -> None:
        self._desk.submit(HandOver(self._desk.selection, "segment"))

    def _set_temper(self, temper: str) -> None:
        self._desk.submit(Edit(self._desk.selection, "temperament", temper))

    def _refresh(self) -> None:
        game, selection = self._desk.game, self._desk.selection
        self.enemies.setChecked(self._all_played(self._foes()))
        self.chosen.setChecked(self._all_played(selection))
        self._lending.setText(self._lending_words())
        self.on.setChecked(self._table.planner.playing)
        self.tempers.setEnabled(bool(selection))
        tempers = {game.fighters[id].temperament for id in selection}
        for temper, each in zip(TEMPERAMENTS, self.tempers.actions(), strict=True):
            each.setChecked(tempers == {temper})
        self.sides.clear()
        for side in game.sides[:50]:
            ids = tuple(id for id, one in game.fighters.items() if one.side == side)
            whole = entry(self.sides, literal(f"The {side}"), partial(self.flip, ids))
            whole.setCheckable(True)
            whole.setChecked(self._all_played(ids))
            lend = partial(self._desk.submit, HandOver(ids, "segment"))
            entry(self.sides, literal(f"The {side}, for this {self._desk.terms.segment}"), lend)
