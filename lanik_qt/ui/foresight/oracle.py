"""The odds of a duel between the two on the card."""

import time
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from typing import Any

from PySide6.QtCore import QObject, Signal

from lanik_qt.engine.duel import Duel, estimate
from lanik_qt.engine.forecast import share_of
from lanik_qt.engine.runs import Run
from lanik_qt.model.commands import Attack
from lanik_qt.rules.cards import Odds
from lanik_qt.rules.terms import Terms
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.errand import Errand, Job

# Exact odds of up to so many states come at once, and larger ones from another thread.
_AT_ONCE, _MOST_STATES = 500, 40_000
_MOST_RUNS, _MOST_SECONDS = 400, 1.5


class Oracle(QObject):
    answered = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._known: dict[tuple[int, int], Odds] = {}
        self._asked: tuple[tuple[int, int], Duel] | None = None
        self.errand = Errand(self._jobs, self)
        self.errand.done.connect(self._take)
        self._game = desk.game

    def words(self, attack: Attack | None) -> tuple[str, ...]:
        if attack is None or self._desk.game.embattled:
            self._forget()
            return ()
        name = self._desk.game.fighters[attack.actor].name
        return _in_words(name, self._odds(attack.actor, attack.target), self._desk.terms)

    def _odds(self, a: int, b: int) -> Odds | None:
        """None until the other thread has answered."""
        session, pair = self._desk.session, (a, b)
        if session.game is not self._game:
            self._game, self._known = session.game, {}
            self._forget()
        if pair not in self._known and not (self._asked and self._asked[0] == pair):
            duel = Duel(session.game, session.surveyor, a, b)
            if isinstance(found := duel.exact(_AT_ONCE), Odds):
                self._known[pair] = found
            else:
                self._asked = pair, duel
                self.errand.ask()
        return self._known.get(pair)

    def _forget(self) -> None:
        self._asked = None
        self.errand.call_off()

    def _jobs(self) -> Iterator[Job]:
        assert self._asked
        duel, end = self._asked[1], time.monotonic() + _MOST_SECONDS
        exact = cache(partial(duel.exact, _MOST_STATES))

        def run(number: int) -> list[Run]:
            in_time = not number or time.monotonic() < end
            return [duel.run(number)] if in_time and isinstance(exact(), str) else []

        return chain([lambda: [exact()]], (partial(run, number) for number in range(_MOST_RUNS)))

    def _take(self, found: list[Any]) -> None:
        if self._asked:
            exact, *runs = found
            self._known[self._asked[0]] = estimate(runs, exact) if runs else exact
            self.answered.emit()


def _in_words(name: str, odds: Odds | None, terms: Terms) -> tuple[str, str]:
    """The chance, and how it was found."""
    if odds is None:
        return "In a duel to the end…", "Working it out"
    lasts = f"about {terms.lasting(max(1, round(odds.segments)))}"
    if not odds.runs:
        chance = f"{odds.a_wins:.1%}"
        if 1e-9 < odds.a_wins < 1 - 1e-9:  # so that rounding does not make it certain
            chance = {"0.0%": "Under 0.1%", "100.0%": "Over 99.9%"}.get(chance, chance)
        return f"{chance} that {name} wins a duel", f"Exact, if left to themselves · {lasts}"
    share = share_of(odds.a_wins * odds.runs, odds.runs)
    return f"{share} that {name} wins a duel", f"Simulated in {odds.runs} runs · {lasts}"
