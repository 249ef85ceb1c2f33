"""Two fighters taken out of a game, to see who would win if they were left to it."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from lanik_qt.engine.runs import Run, handed_over, play_out
from lanik_qt.engine.session import standing_sides
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.board import Board
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Fighter, Game, Mind
from lanik_qt.rules.cards import Odds
from lanik_qt.rules.dice import SeededDice

_A, _B = "a", "b"


class Duel:
    """Two who are in reach stay as they stand. Others meet on level ground, in their own light."""

    def __init__(self, game: Game, surveyor: Surveyor, a: int, b: int) -> None:
        if game.fighters[a].unit or game.fighters[b].unit:
            raise BadInput("a unit fights no duel; forecast the battle instead")
        surveyor, self._ids = surveyor.fork(), (a, b)
        survey, judge = surveyor.read(game)
        engaged = b in survey.contacts.get(a, ()) or judge.opponent(a) == b
        alone = engaged and all(len(survey.contacts.get(id, ())) <= 1 for id in (a, b))
        terms = surveyor.ruleset.terms
        apart = max(terms.meeting, survey.bodies[a].radius + survey.bodies[b].radius + 0.05)
        field = terms.fitted(Board((30 * terms.square + terms.meeting, 20 * terms.square)))
        start = 10 * terms.square, 10 * terms.square
        x, y = field.lattice.centre(start) if field.lattice else start

        def duellist(one: Fighter, side: str) -> Fighter:
            one = one if alone else surveyor.ruleset.off_the_field(one)
            lit = game.light != "day" and survey.lit(one.at)
            if not engaged:
                at, facing = (x + apart * (side == _B), y), 180.0 * (side == _B)
                one = replace(one, at=at, facing=facing, elevation=0.0, ground=0.0)
            one = replace(one, posture="standing") if one.posture == "crouching" else one
            # A berserk neither runs nor waits.
            one = replace(one, temperament="berserk", routed=False, mind=Mind(), post=None)
            return replace(one, side=side, enters=0, torch=0.01 * lit)

        game = replace(
            game,
            board=game.board if engaged else field,
            open_doors=game.open_doors if engaged else frozenset(),
            fighters={a: duellist(game.fighters[a], _A), b: duellist(game.fighters[b], _B)},
            overrides=game.overrides_without(game.fighters.keys() - ({a, b} if engaged else set())),
            alliances=(),
            neutral=(),
            pairings=(),
            dropped=game.dropped if engaged else (),
        )
        self.game, self._surveyor = handed_over(game, surveyor), surveyor

    def exact(self, most_states: int) -> Odds | str:
        """Or else why it has to be simulated."""
        survey, judge = self._surveyor.read(self.game)
        if len(standing := standing_sides(survey)) < 2:
            return Odds(float(_A in standing), float(_B in standing), float(not standing), 0.0)
        play = self._surveyor.begin(self.game, SeededDice(self.game, {}), {})
        for id in self._ids:
            if chore := self._surveyor.ruleset.counsel(play).chore(id, restless=False):
                return f"{self.game.fighters[id].name} first {chore.text}"
        return judge.duel(*self._ids, most_states)

    def run(self, number: int) -> Run:
        return play_out(self.game, self._surveyor, 0, number)


def estimate(runs: Sequence[Run], why: str) -> Odds:
    shares = (fmean([run.standing == end for run in runs]) for end in ((_A,), (_B,), ()))
    a_wins, b_wins, both_fall = shares
    return Odds(a_wins, b_wins, both_fall, fmean([run.segments for run in runs]), len(runs), why)
