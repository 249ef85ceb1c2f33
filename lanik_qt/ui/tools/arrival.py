"""Sets down fighters who are sent to another map, where the GM chooses."""

from collections.abc import Callable

from lanik_qt.model.commands import Visit
from lanik_qt.model.marks import Mark
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.placer import SettingDown
from lanik_qt.ui.tools.tool import Pointer


class Arrival(SettingDown):
    """Until then they are still on the other map, and so show the players nothing of this one."""

    hint = "Click where they arrive, or use the arrows and Enter · Esc: they stay where they are"

    def __init__(
        self, presenter: Presenter, origin: int, ids: tuple[int, ...], done: Callable[[], object]
    ) -> None:
        super().__init__(presenter)
        self._origin, self._ids, self._done = origin, ids, done

    def _coming(self) -> tuple[int, ...]:
        """An undo may have taken them away."""
        there = self._desk.game.other_sites.get(self._origin)
        return tuple(id for id in self._ids if there and id in there.fighters)

    def hover(self, pointer: Pointer | None) -> None:
        marks = []
        if pointer and (ids := self._coming()):
            game, (x, y) = self._desk.game, pointer.at
            first = game.other_sites[self._origin].fighters[ids[0]]
            radius = self._desk.session.surveyor.body(game, first).radius
            words = first.name + (f" and {len(ids) - 1} more arrive" if ids[1:] else " arrives")
            marks = [
                Mark("sector", (pointer.at,), radius=radius, spread=360),
                Mark("tag", ((x, y - radius - 0.1),), text=f"{words} here"),
            ]
        self._scene.tool.show(marks)

    def release(self, pointer: Pointer) -> None:
        desk, ids = self._desk, self._coming()
        if ids:
            desk.submit(Visit(desk.game.site, ids, self._origin, pointer.at))
        if not self._coming():  # or there was no room, and he may choose again
            self._done()
            desk.select(ids)
