"""An act in the making. The rules change it freely; the engine records the difference."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report, StrikeId
from lanik_qt.model.state import Dropped, Emblem, Game, House, Item, any_units
from lanik_qt.rules.dice import Dice


class Play:
    def __init__(
        self,
        game: Game,
        house: House,
        measure: Callable[[Game], Survey],
        height: Callable[[Point], float],
        dice: Dice,
        rulings: Mapping[StrikeId, int],
    ) -> None:
        self._game = game
        self.fighters = dict(game.fighters)
        self.house, self.measure, self.dice = house, measure, dice
        self.height = height  # of the land
        self.rulings = rulings  # damage that the GM has set, in place of the dice
        self.reports: list[Report] = []
        self.elapsed = 0  # segments that a feat has let pass
        self.reading: object = None  # the ruleset's own, of a snapshot

    @property
    def game(self) -> Game:
        """A snapshot, which later changes leave alone."""
        if self._game.fighters != self.fighters:
            self._game = replace(self._game, fighters=dict(self.fighters))
        return self._game

    @property
    def scene(self) -> Game:
        """All but the fighters, without the cost of a snapshot."""
        return self._game

    @property
    def embattled(self) -> bool:
        return any_units(self.fighters)

    def set(self, **fields: Any) -> None:
        self._game = replace(self._game, **fields)

    def restart(self, game: Game) -> None:
        self._game, self.fighters = game, dict(game.fighters)

    def change(self, id: int, **fields: Any) -> None:
        self.fighters[id] = replace(self.fighters[id], **fields)

    def place(self, id: int, at: Point) -> None:
        self.fighters[id] = self.fighters[id].moved_to(at, self.height(at))
        self.forget_overrides(id)

    def drop(self, item: Item, name: str, emblem: Emblem, at: Point, by: int | None) -> None:
        """`by` is None for what is thrown, as that lands where he is not."""
        things, lurker = self._game.dropped, by if by and self.fighters[by].lurks else None
        id = max((thing.id for thing in things), default=0) + 1
        self.set(dropped=(*things, Dropped(id, at, name, emblem, item, lurker)))

    def forget_overrides(self, id: int) -> None:
        if self._game.overrides:
            self.set(overrides=self._game.overrides_without({id}))

    def tell(self, report: Report) -> None:
        self.reports.append(report)
