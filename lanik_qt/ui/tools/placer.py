"""Sets down fighters from the palette, one or a band at a time."""

import math
from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt

from lanik_qt.model.commands import Add
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import ahead, bearing
from lanik_qt.model.state import Fighter
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.tool import Pointer, Tool, snapped

_SPACING = 1.25  # widths


class SettingDown(Tool):
    cursor, aimed = Qt.CursorShape.CrossCursor, True

    def __init__(self, presenter: Presenter) -> None:
        self._desk, self._scene = presenter.desk, presenter.scene

    def leave(self) -> bool:
        self._scene.tool.show()
        return False


class Placer(SettingDown):
    once = True
    hint = (
        "Click the map to add the chosen fighter, or use the arrows and Enter · Esc: back to play"
    )

    def __init__(self, presenter: Presenter, chosen: Callable[[], Sequence[Fighter]]) -> None:
        super().__init__(presenter)
        self._chosen = chosen

    def _band(self, pointer: Pointer) -> tuple[list[Fighter], float]:
        """In ranks that face the nearest enemy, and the radius of each."""
        desk, session, band = self._desk, self._desk.session, self._chosen()
        if not band:
            return [], 0.0
        at = snapped(pointer.at, desk.game.board) if desk.snap else pointer.at
        body = session.surveyor.body(desk.game, band[0])
        enemies = session.survey.crowd.enemies(body.side, at)
        facing = round(bearing(at, desk.game.fighters[enemies[0]].at), 2) if enemies else 0.0
        ranks = math.ceil(len(band) / math.ceil(math.sqrt(3 * len(band))))
        files, step, placed = math.ceil(len(band) / ranks), _SPACING * body.width, []
        for n, fighter in enumerate(band):
            rank, file = divmod(n, files)
            x, y = ahead(
                ahead(at, facing, -rank * step), facing + 90, (file - (files - 1) / 2) * step
            )
            placed.append(replace(fighter, at=(round(x, 3), round(y, 3)), facing=facing))
        return placed, body.radius

    def hover(self, pointer: Pointer | None) -> None:
        band, radius = self._band(pointer) if pointer else ([], 0.0)
        marks = [Mark("sector", (fighter.at,), radius=radius, spread=360) for fighter in band]
        if band and (unit := band[0].unit):
            block = self._desk.session.surveyor.body(self._desk.game, band[0]).as_block
            words = f"{unit.men} {band[0].name} ({band[0].side})"
            marks = [*block.ghost("plain"), Mark("tag", (block.at,), text=words, row=1)]
        elif band:
            x, y = min((fighter.at for fighter in band), key=lambda at: at[1])
            count = f"{len(band)} × " * (len(band) > 1)
            marks.append(
                Mark(
                    "tag", ((x, y - radius - 0.1),), text=f"{count}{band[0].name} ({band[0].side})"
                )
            )
        self._scene.tool.show(marks)

    def release(self, pointer: Pointer) -> None:
        desk, band, first = self._desk, self._band(pointer)[0], self._desk.game.next_id
        if len(band) > 1:  # those after the first are numbered on arrival
            band = [replace(fighter, name=f"{fighter.name[:190]} 1") for fighter in band]
        desk.submit(Add(tuple(band), pointer.at if len(band) > 1 else None))
        desk.select(range(first, desk.game.next_id))
