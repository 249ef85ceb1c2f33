"""Sets down fighters from the palette."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt

from lanik_qt.model.commands import Add
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import bearing
from lanik_qt.model.state import Fighter
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.tool import Pointer, Tool, snapped


class Placer(Tool):
    cursor = Qt.CursorShape.CrossCursor
    hint = "Click the map to add the chosen fighter, as often as you like · Esc: back to play"

    def __init__(self, presenter: Presenter, chosen: Callable[[], Fighter]) -> None:
        self._desk, self._scene, self._chosen = presenter.desk, presenter.scene, chosen

    def _fighter(self, pointer: Pointer) -> Fighter:
        at = (round(pointer.at[0], 3), round(pointer.at[1], 3))
        return replace(
            self._chosen(), at=snapped(at, self._desk.game.board.square) if self._desk.snap else at
        )

    def hover(self, pointer: Pointer | None) -> None:
        marks = []
        if pointer:
            session, fighter = self._desk.session, self._fighter(pointer)
            body = session.ruleset.body(fighter, session.survey.terrain.house)
            top = (body.at[0], body.at[1] - body.radius - 0.1)
            marks = [
                Mark("sector", (body.at,), radius=body.radius, spread=360),
                Mark("tag", (top,), text=f"{fighter.name} ({fighter.side})"),
            ]
        self._scene.tool.show(marks)

    def release(self, pointer: Pointer) -> None:
        desk, fighter = self._desk, self._fighter(pointer)
        for enemy in desk.session.survey.crowd.enemies(fighter.side, fighter.at)[:1]:
            facing = bearing(fighter.at, desk.game.fighters[enemy].at)
            fighter = replace(fighter, facing=round(facing, 2))
        id = desk.game.next_id
        desk.submit(Add((fighter,)))
        desk.select([id])

    def leave(self) -> bool:
        self._scene.tool.show()
        return False
