"""A game being played: preview, submit, undo and redo."""

import copy
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.engine.commands import carry_out
from lanik_qt.engine.fog import Memory
from lanik_qt.engine.history import History
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.survey import MapSurvey, Terrain
from lanik_qt.model.commands import Attack, Command, Feat, Revise, Roll, Visit
from lanik_qt.model.events import Act, apply, changes
from lanik_qt.model.facts import Survey
from lanik_qt.model.keeping import kept_for_the_game
from lanik_qt.model.reports import Report, StrikeId
from lanik_qt.model.state import Fighter, Game
from lanik_qt.rules.cards import Assessment
from lanik_qt.rules.dice import RollNeeded, Rolls, SeededDice, TypedDice
from lanik_qt.rules.protocol import Condition, Judge


class _Attempt(Struct, frozen=True):
    """How an act came about, so that it can be played again with one thing changed."""

    command: Command
    cursor: int
    fallen: Rolls = {}
    rerolls: Mapping[StrikeId, int] = {}
    rulings: Mapping[StrikeId, int] = {}
    victims: Mapping[StrikeId, int | None] = {}  # of the other strikes, before the latest change


class Draft(NamedTuple):
    base: Game
    attempt: _Attempt
    surveyor: Surveyor
    memory: Memory
    act: Act | None = None  # None if nothing came of it
    game: Game | None = None  # after it
    judge: Judge | None = None  # of that


class Moment(NamedTuple):
    cursor: int
    game: Game
    surveyor: Surveyor
    judge: Judge


class Session:
    no_way = "no way leads there"

    def __init__(self, history: History, surveyor: Surveyor | None = None) -> None:
        self.history = history
        self.surveyor = surveyor.fork() if surveyor else Surveyor(history.start)
        self.ruleset = self.surveyor.ruleset
        self._memory = Memory()
        self._attempts: dict[int, _Attempt] = {}
        self._set_aside: tuple[Game, list[Act]] | None = None  # what could be redone from there
        self.survey, self.judge = self.surveyor.read(history.game)

    @property
    def game(self) -> Game:
        return self.history.game

    def condition(self, fighter: Fighter) -> Condition:
        return self.ruleset.condition(fighter, self.survey.terrain.house)

    @property
    def wayfinding(self) -> Terrain:
        """What routes are found on."""
        return self.survey.terrain

    def speed_shares(self, id: int) -> tuple[float, ...]:
        return tuple(self.judge.speed_share(id, going) for going in self.survey.terrain.land.zones)

    def go_to(self, cursor: int) -> None:
        self.arrive(self.recall(cursor)())

    def recall(self, cursor: int) -> Callable[[], Moment]:
        """The work of an undo or a redo, which any thread may do."""
        cursor = self.history.nearest(cursor)
        game, surveyor, judge = self.history.game_at(cursor), self.surveyor.fork(), self.judge
        return lambda: Moment(cursor, game, surveyor, surveyor.read(game, judge)[1])

    def arrive(self, moment: Moment) -> None:
        self.history.go_to(moment.cursor, moment.game)
        self.surveyor, self.judge = moment.surveyor, moment.judge
        self.survey = self.surveyor.measure(self.game)

    @property
    def revisable(self) -> bool:
        """Whether the attacks of the latest act can be rolled again or ruled on."""
        return self.history.cursor in self._attempts

    def submit(self, command: Command, typed: Rolls | None = None, *, ask: bool = False) -> bool:
        """Returns whether anything changed.

        With `ask`, raises `RollNeeded` for the first die that is not in `typed`, changing nothing.
        """
        return self.adopt(self.draft(command, typed, ask=ask)())

    def draft(
        self, command: Command, typed: Rolls | None = None, *, ask: bool = False
    ) -> Callable[[], Draft]:
        """The work of an act, which any thread may do. It changes nothing until it is adopted."""
        history, told = self.history, []
        attempt = _Attempt(command, history.cursor)
        if isinstance(command, Revise) and self.revisable:
            attempt = _revised(
                self._attempts[history.cursor], command, history.acts[history.cursor - 1]
            )
            name = self.game.fighters[command.strike[0]].name
            verb = "rerolls" if command.damage is None else "rules on"
            what = "roll" if isinstance(attempt.command, Feat) else "attack"
            told = [Report("gm", f"The GM {verb} {name}’s {what}", "The act is played again.")]
        draft = Draft(
            self.game, attempt, self.surveyor.fork(), copy.copy(self._memory), judge=self.judge
        )
        before, ask = history.game_at(attempt.cursor), ask and not isinstance(command, Roll)
        return partial(_worked_out, draft, before, told, dict(typed or {}), ask=ask)

    def adopt(self, draft: Draft) -> bool:
        """Of the game as it is now."""
        assert draft.base is self.game
        if not (act := draft.act):
            return False
        history, self.surveyor, self._memory = self.history, draft.surveyor, draft.memory
        self._push(act, draft)
        self._attempts = {
            n: kept for n, kept in self._attempts.items() if 0 < history.cursor - n < 50
        }
        if any(report.strike for report in act.reports):
            self._attempts[history.cursor] = draft.attempt
        assert draft.judge
        self.survey, self.judge = self.surveyor.measure(self.game), draft.judge
        return True

    def _push(self, act: Act, draft: Draft) -> None:
        """A look at another map leaves what was undone to be redone when he is back."""
        history, command = self.history, draft.attempt.command
        if not (isinstance(command, Visit) and not command.ids):
            self._set_aside = None
        elif history.undone and not self._set_aside:
            self._set_aside = history.game, history.acts[history.cursor :]
        history.push(act, draft.game)
        if self._set_aside and self._set_aside[0] == history.game:
            history.extend(self._set_aside[1])
            history.go_to(history.cursor - len(self._set_aside[1]), draft.game)
            self._set_aside = None


def _worked_out(
    draft: Draft, before: Game, told: list[Report], typed: Rolls, *, ask: bool
) -> Draft:
    attempt, surveyor = draft.attempt, draft.surveyor
    dice = TypedDice(typed, attempt.fallen, SeededDice(before, attempt.rerolls), ask=ask)
    survey, play = surveyor.measure(before), surveyor.begin(before, dice, attempt.rulings)
    try:
        label = carry_out(play, before, attempt.command, surveyor)
    except RollNeeded as needed:
        needed.told = play.reports
        raise
    strikes = ((r.strike, r.target) for r in play.reports if r.strike in attempt.rulings)
    if moved := {n for n, target in strikes if n and attempt.victims.get(n, target) != target}:
        # The GM set that damage for another man.
        rulings = {n: damage for n, damage in attempt.rulings.items() if n not in moved}
        draft = draft._replace(attempt=replace(attempt, rulings=rulings))
        return _worked_out(draft, before, told, typed, ask=ask)
    events = changes(draft.base, draft.memory.added(attempt.command, before, play, surveyor))
    if not events and not told:
        return draft
    after = apply(draft.base, events)
    now = surveyor.measure(after)
    # A battle can end with no one falling, when the last pursuit is given up.
    played = after.embattled and after.segment > before.segment and after.site == before.site
    if played or any(report.kind == "fall" for report in play.reports):
        ending = outcome(now)
        if ending and ending != outcome(survey):
            play.tell(Report("end", ending))
    act = Act(
        "ruling" if told else label, before.segment, events, (*told, *play.reports), bool(told)
    )
    attempt, judge = replace(attempt, fallen=dice.thrown), surveyor.read(after, draft.judge)[1]
    return draft._replace(attempt=attempt, act=act, game=after, judge=judge)


def _revised(attempt: _Attempt, revise: Revise, last: Act) -> _Attempt:
    strike = revise.strike
    victims = {r.strike: r.target for r in last.reports if r.strike and r.strike != strike}
    attempt = replace(attempt, victims=victims)
    if revise.damage is not None:
        return replace(attempt, rulings={**attempt.rulings, strike: revise.damage})
    again = {strike, *(throw.strike for throw in attempt.fallen if strike in throw.shared)}
    return replace(
        attempt,
        fallen={throw: roll for throw, roll in attempt.fallen.items() if throw.strike not in again},
        rerolls={**attempt.rerolls, **{n: attempt.rerolls.get(n, 0) + 1 for n in again}},
        rulings={other: damage for other, damage in attempt.rulings.items() if other != strike},
    )


def standing_sides(survey: Survey) -> set[str]:
    return {
        body.side
        for body in survey.bodies.values()
        if not body.neutral and (body.awaited or not (body.fallen or body.beaten))
    }


def goes_on(game: Game, survey: MapSurvey) -> bool:
    """Those who are yet to come keep a lull from being a stalemate."""
    stale = game.lull >= survey.terrain.house["stalemate"]
    awaited = stale and any(body.awaited for body in survey.bodies.values())
    return len(standing_sides(survey)) > 1 and (awaited or not stale)


@kept_for_the_game(2)
def outcome(survey: Survey) -> str | None:
    """How the fight ended, if it has."""
    sides = (body.side for body in survey.bodies.values() if body.beaten or not body.neutral)
    if len(standing := standing_sides(survey)) > 1 or len(set(sides)) < 2:
        return None
    return f"Victory for the {standing.pop()}" if standing else "No one is left standing"


def best_attack(judge: Judge, actor: int, target: int, damage: str | None = None) -> Assessment:
    """What a click would do: the first action that the rules allow, or else the most natural."""
    tried = []
    for action in judge.actions(actor, target):
        tried.append(judge.assess(Attack(actor, target, action, damage=damage)))
        if tried[-1].reason is None and not tried[-1].deliberate:
            return tried[-1]
    return tried[0]
