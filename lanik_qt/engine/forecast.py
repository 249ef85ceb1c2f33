"""An encounter played many times from where it stands, and what comes of it."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from lanik_qt.engine.runs import Run, handed_over
from lanik_qt.engine.session import standing_sides
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.workers import played
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Game, among

MOST_RUNS = 1_000_000
_ODD = 0.1  # of the runs


class Share(NamedTuple):
    share: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.share - self.low, self.high - self.share)

    def __str__(self) -> str:
        if self.margin > min(self.share, 1 - self.share):
            return f"{100 * self.low:.0f}–{max(0.01, self.high):.0%}".replace("100–", "99–")
        return f"{self.share:.0%} ± {max(0.01, self.margin):.0%}"


def share_of(count: float, runs: int) -> Share:
    """With Wilson's 95% interval, which is never empty."""
    if not runs:
        return Share(0.0, 0.0, 1.0)
    share, pull = count / runs, 1.96**2 / runs
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Share(share, max(0.0, middle - half), min(1.0, middle + half))


class Summary(NamedTuple):
    runs: int
    wins: dict[str, Share]  # allies win as one
    undecided: Share
    falls: dict[int, Share]  # of each who is in the fight
    flights: dict[int, Share]
    lengths: Counter[int]
    mean_length: float


class Forecast:
    def __init__(self, game: Game, surveyor: Surveyor, seed: int | None = None) -> None:
        self.start, self.seed = handed_over(game, surveyor), game.seed if seed is None else seed
        survey = surveyor.fork().measure(game)
        standing = standing_sides(survey)
        if len(standing) < 2:
            raise BadInput("a forecast needs two sides that can still fight")
        bodies = [
            body
            for body in survey.bodies.values()
            if not body.neutral and (body.awaited or not body.fallen)
        ]
        self.heroes = [b.id for b in bodies if among(game.fighters[b.id].side, game.player_sides)]
        sides = (body.side for body in sorted(bodies, key=lambda body: body.id not in self.heroes))
        self.sides = [side for side in dict.fromkeys(sides) if side in standing]
        # The colour of each is that of its first fighter.
        self.leaders = {body.side: game.fighters[body.id].side for body in reversed(bodies)}
        self._fighters = [body.id for body in bodies]
        self.lent = tuple(id for id, one in game.fighters.items() if not one.automatic)
        self.runs: list[Run] = []

    def play(
        self,
        count: int,
        workers: int | None = None,
        stopped: Callable[[], bool] = bool,
        *,
        gently: bool = False,
    ) -> None:
        """Another thread may read `runs` meanwhile."""
        for run in played(self.start, self.seed, count, workers, stopped, gently=gently):
            self.runs.append(run)

    def deadlock(self) -> str:
        """In words, if so many runs end with both sides standing that the chances mislead."""
        runs = self.runs[:]
        stalled = [run for run in runs if len(run.standing) > 1]
        if len(stalled) <= _ODD * len(runs):
            return ""
        gone = Counter(id for run in stalled for id in (*run.fallen, *run.routed))
        left = [id for id in self._fighters if 2 * gone[id] < len(stalled)]
        party = set(self.heroes)
        sides = filter(None, ([n for n in left if (n in party) == own] for own in (False, True)))
        who = " against ".join(map(self._named, sides))
        words = f"{len(stalled) / len(runs):.0%} of the runs come to a standstill"
        why = "Someone may be shut in, out of reach or unable to do harm."
        return words + f", with {who} left standing" * bool(who) + f". {why}"

    def _named(self, ids: Sequence[int]) -> str:
        names = ", ".join(self.start.fighters[id].name for id in ids[:3])
        return names + f" and {len(ids) - 3} more" * (len(ids) > 3)

    def summary(self) -> Summary:
        runs: Sequence[Run] = self.runs[:]
        winners = Counter(run.winner for run in runs)
        falls = Counter(id for run in runs for id in run.fallen)
        flights = Counter(id for run in runs for id in run.routed)
        wins = {side: share_of(winners[side], len(runs)) for side in self.sides}
        return Summary(
            len(runs),
            wins,
            share_of(len(runs) - sum(winners[side] for side in wins), len(runs)),
            {id: share_of(falls[id], len(runs)) for id in self._fighters},
            {id: share_of(flights[id], len(runs)) for id in self._fighters},
            Counter(run.segments for run in runs),
            fmean([run.segments for run in runs] or [0]),
        )
