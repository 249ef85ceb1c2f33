"""How many of one kind of enemy leave the party a given chance."""

import re
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from statistics import fmean

from msgspec.structs import replace

from lanik_qt.engine.forecast import Forecast, Share
from lanik_qt.engine.history import History
from lanik_qt.engine.runs import Run
from lanik_qt.engine.session import Session
from lanik_qt.model.commands import Add, Command, Remove
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Game, among

MOST = 64
_FIRST = 10  # runs. If most of them stall, so will most others, and each takes long


def kinds(session: Session) -> dict[str, list[int]]:
    """The party's enemies, by name without its number."""
    game, bodies, found = session.game, session.survey.bodies, dict[tuple[str, str], list[int]]()
    for id, one in game.fighters.items():
        friendly = any(among(side, game.player_sides) for side in game.allies(one.side))
        body = bodies[id]
        if not (friendly or body.neutral or body.beaten or (body.fallen and not body.awaited)):
            found.setdefault((re.sub(r" \d+$", "", one.name), one.side), []).append(id)
    return {f"{name} ({side})": ids for (name, side), ids in found.items()}


def making_it(count: int, ids: Sequence[int], session: Session) -> Command:
    """The last are taken off, or unhurt copies are set down beside those who are there."""
    if count < len(ids):
        return Remove(tuple(ids[count:]))
    models = (session.ruleset.healed(session.game.fighters[id]) for id in ids)
    return Add(tuple(islice(cycle(models), count - len(ids))))


class Balance:
    """Another thread may read `chances` while it searches."""

    def __init__(self, game: Game, ids: Sequence[int], wanted: float, runs: int) -> None:
        self._game, self._ids, self._wanted, self._runs = (
            replace(game, fog="off"),
            ids,
            wanted,
            runs,
        )
        self.chances: dict[int, Share] = {}
        self.trying: tuple[int, Forecast] | None = None
        self.answer: int | None = None  # the most; 0 if even one is too many
        self.deadlock = ""  # why there is no answer, or why it may be too low
        self.crowded = False  # there may be no more, for lack of room or past the limit

    def search(self, stopped: Callable[[], bool] = bool) -> None:
        """By doubling and then halving, as more of them never help the party."""
        enough, too_many, count = 0, MOST + 1, min(MOST, len(self._ids))
        while too_many - enough > 1:
            chance = self._try(count, stopped)
            if stopped() or (self._stalls() and not enough):
                return
            if chance is not None and chance >= self._wanted:
                enough = count
            else:
                too_many = count
            count = min(2 * enough, MOST) if too_many > MOST else (enough + too_many) // 2
        self.answer, self.crowded = enough, too_many not in self.chances and not self.deadlock

    def _try(self, count: int, stopped: Callable[[], bool]) -> float | None:
        session = Session(History(self._game))
        try:
            session.submit(making_it(count, self._ids, session))
        except BadInput:
            return None
        forecast = Forecast(session.game, session.surveyor)
        if not forecast.heroes:
            raise BadInput("none of the players’ sides is on this map")
        self.trying = count, forecast
        forecast.play(self._runs, stopped=lambda: stopped() or self._stalls(), gently=True)
        if self._stalls():
            self.deadlock = forecast.deadlock()
        elif not stopped():
            chance = self.chances[count] = forecast.summary().wins[forecast.sides[0]]
            doubt = fmean(map(self._in_doubt, forecast.runs))
            if chance.share < self._wanted <= chance.share + doubt:
                self.deadlock = forecast.deadlock() or self.deadlock
            return chance.share
        return None

    def _stalls(self) -> bool:
        runs = self.trying[1].runs if self.trying else ()
        return sum(run.number < _FIRST and self._in_doubt(run) for run in runs) > _FIRST / 2

    def _in_doubt(self, run: Run) -> bool:
        """It stalled, and not because the enemy beat all the heroes whom he could reach."""
        assert self.trying
        return len(run.standing) > 1 and run.last_out not in self.trying[1].heroes
