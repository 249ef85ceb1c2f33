"""The menu of large battles, and its part of a right-click."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lanik_qt.model import commands as c
from lanik_qt.model.board import Board
from lanik_qt.model.state import Site
from lanik_qt.model.units import Rank
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.widgets import action, entry, literal
from lanik_qt.ui.table import Table

_FIELD = Board((900, 600), ground="grass", square=25.0, name="The battlefield")
_POSTS: dict[Rank, str] = {
    "leader": "As its leader",
    "second": "As its second in command",
    "champion": "In its front rank",
    "lieutenant": "As a lieutenant of the army",
    "commander": "As the field commander",
}


class BattleMenu(QMenu):
    def __init__(self, table: Table) -> None:
        super().__init__("&Battle", table)
        self._table, desk = table, table.desk
        action(self, "New battlefield", "", self._new_field)
        action(self, "Form a unit of the selected", "Ctrl+U", self._form)
        self.addSeparator()
        ranks: dict[Rank | None, str] = {
            "commander": "Make him field commander",
            "lieutenant": "Make him a lieutenant",
            None: "Relieve him of his post",
        }
        for rank, label in ranks.items():
            action(
                self, label, "", partial(lambda r: desk.submit(c.Enlist(desk.selection, r)), rank)
            )
        self.addSeparator()
        action(self, "Open the contact man by man", "Ctrl+M", self._open)
        action(self, "Fold it back", "Ctrl+Shift+M", lambda: desk.submit(c.FoldBack()))
        self.addSeparator()
        action(self, "Starve them out…", "", lambda: table.world.take_up("starve"))

    def _new_field(self) -> None:
        self._table.desk.submit(c.Found(Site(_FIELD, fog="off")))
        self._table.tabs.turn_to("Add")
        self._table.ready.as_unit.setChecked(True)
        self._table.ready.search.setFocus()

    def _form(self) -> None:
        desk, id = self._table.desk, self._table.desk.game.next_id
        desk.submit(c.FormUnit(desk.selection))
        desk.select([id] if id in desk.game.fighters else desk.selection)

    def _open(self) -> None:
        """Of the selected, or of his unit."""
        desk, id = self._table.desk, self._table.desk.actor or 0
        post = desk.game.fighters[id].post if id else None
        id = (post and not post.site and post.unit) or id
        if desk.game.embattled and id and (foe := desk.session.judge.opponent(id)):
            desk.submit(c.OpenContact(id, foe))
        else:
            desk.warned.emit("Select a unit that is in contact with the enemy.")


def offer_posts(menu: QMenu, desk: Desk, id: int) -> None:
    """To those who are selected, in the unit that was clicked."""
    fighters, bodies = desk.game.fighters, desk.session.survey.bodies
    singles = tuple(n for n in desk.selection if not fighters[n].unit)
    if fighters[id].unit and singles and all(bodies[n].side == bodies[id].side for n in singles):
        who = fighters[singles[0]].name if len(singles) == 1 else "the selected"
        posts = menu.addMenu(literal(f"Let {who} join it"))
        for rank, label in _POSTS.items():
            entry(posts, label, partial(desk.submit, c.Enlist(singles, rank, id)))
    if foe := desk.session.judge.opponent(id):
        entry(menu, "Open its contact man by man", partial(desk.submit, c.OpenContact(id, foe)))
