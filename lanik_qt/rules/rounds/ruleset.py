"""The ruleset protocol, as it follows from a game’s `Rules`."""

import math
from collections.abc import Collection, Container, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from lanik_qt.model.commands import Attack, Batter, Feat, Perform
from lanik_qt.model.differences import replaced
from lanik_qt.model.errors import BadInput
from lanik_qt.model.facts import Body, Survey
from lanik_qt.model.plane import Path
from lanik_qt.model.state import SIZES, Fighter, Game, House
from lanik_qt.rules import protocol as p
from lanik_qt.rules.counsel import Counsel
from lanik_qt.rules.forms import FeatForm, Field, HouseNumber
from lanik_qt.rules.house import read_house
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Warfare
from lanik_qt.rules.rounds import deeds, moves, plans
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.counsel import RoundCounsel
from lanik_qt.rules.rounds.fields import overridable
from lanik_qt.rules.rounds.judge import RoundJudge
from lanik_qt.rules.rounds.position import Position, S, T
from lanik_qt.rules.rounds.rules import Rules

_WIDTHS = dict(zip(SIZES, (0.5, 0.75, 1.0, 1.5, 2.0, 4.0, 8.0), strict=True))


class Rounds(Rules[S, T]):
    picking_up = "pick_up"
    tables: Mapping[str, type] = MappingProxyType({})

    @cached_property
    def house(self) -> Mapping[str, HouseNumber]:
        return read_house(self.name, "rounds")

    @property
    def feats(self) -> Mapping[str, FeatForm]:
        return {name: trial.form for name, trial in self.trials.items()}

    def sheet(self, fighter: Fighter) -> S:
        return fighter.sheet  # type: ignore[return-value]

    def turn(self, fighter: Fighter) -> T:
        return fighter.status  # type: ignore[return-value]

    def range(self, fighter: Fighter) -> float:
        return max(self.bands(fighter).values(), default=0)

    @property
    def overridable(self) -> Sequence[Field]:
        return overridable(self.terms)

    @property
    def warfare(self) -> Warfare:
        raise BadInput("Only Lanik has rules for large battles.")

    def distance(self, far: float) -> str:
        return self.terms.far(far)

    def body(self, fighter: Fighter, house: House) -> Body:
        sheet, posture, height = (
            self.sheet(fighter),
            fighter.posture,
            house[f"height_{fighter.size}"],
        )
        return Body(
            fighter.id, fighter.side, fighter.at, fighter.facing, _WIDTHS[fighter.size], height,
            height if posture == "standing" else height * house[f"{posture}_height"],
            fighter.elevation, self.weapon_length(sheet) * self.terms.unit_metres,
            mounted=False, forms_line=False, fallen=self.is_out(fighter, house),
            neutral=sheet.surrendered, beaten=sheet.surrendered, aloft=fighter.aloft,
            stride=height * house["stride"], dark_sight=sheet.dark_sight,
        )  # fmt: skip

    def condition(self, fighter: Fighter, house: House) -> p.Condition:
        sheet, (left, full) = self.sheet(fighter), self.health(fighter)
        states = (
            *self.states(fighter, house),
            *["surrendered"] * sheet.surrendered,
            *["waiting"] * self.turn(fighter).holding,
        )
        emblem = sheet.emblem or self.emblem(sheet)
        gone = states[:1] in (("dead",), ("wrecked",))
        return p.Condition(max(0, left), full, emblem, states, gone, measure=self.terms.health)

    def healed(self, fighter: Fighter) -> Fighter:
        usual, sheet = self.sheet_type(), self.sheet(fighter)
        fresh = {key: getattr(usual, key) for key in self.passing if hasattr(usual, key)}
        return replace(fighter, wounds=0, sheet=replace(sheet, **fresh), status=self.status_type())

    def off_the_field(self, fighter: Fighter) -> Fighter:
        return replace(fighter, status=self.status_type(holding=self.turn(fighter).holding))

    def leave(self, play: Play, ids: Collection[int]) -> None:
        """All that belongs to a map is in the status."""

    def set_right(self, play: Play, before: Game) -> None:
        for id in replaced(before.fighters, play.fighters) or ():
            was, one = before.fighters[id], play.fighters[id]
            if one.lurks and not was.lurks:  # his next attack is a first one again
                play.change(id, status=replace(self.turn(one), foe=None))
            self.follow_a_change(play, was)

    def follow_a_change(self, play: Play, was: Fighter) -> None:
        """What goes with the GM's having changed him."""

    def unbidden(self, fighter: Fighter) -> Fighter:
        return replace(fighter, status=replace(self.turn(fighter), holding=False))

    def outward(self, fighter: Fighter, house: House) -> Fighter:
        sheet, turn, (left, full) = self.sheet(fighter), self.turn(fighter), self.health(fighter)
        thirds = 0 if self.is_out(fighter, house) else math.ceil(3 * left / full)
        seen = replace(self.looks(sheet), emblem=sheet.emblem, surrendered=sheet.surrendered)
        doing: dict[str, Any] = {key: getattr(turn, key) for key in self.in_view}
        status = self.status_type(moved=min(1.0, math.ceil(turn.moved)), **doing)
        return replace(fighter, sheet=seen, status=status, wounds=3 - thirds)

    def among(self, fighter: Fighter, known: Container[int]) -> Fighter:
        turn = self.turn(fighter)
        unseen = {
            key: None for key in self.naming if (id := getattr(turn, key)) and id not in known
        }
        return replace(fighter, status=replace(turn, **unseen)) if unseen else fighter

    def judge(
        self, game: Game, survey: Survey, house: House, before: p.Judge | None = None
    ) -> p.Judge:
        return RoundJudge(Position(self, game, survey, house))

    def counsel(self, play: Play) -> Counsel:
        return RoundCounsel(self, play)

    def attack(self, play: Play, attack: Attack) -> None:
        bout = Bout(self, play)
        bout.attack(bout.blow(bout.aim(attack.actor, attack.target, attack.action, attack.damage)))

    def declare(self, play: Play, attack: Attack) -> None:
        self._intend(play, attack.actor, attack.target, attack.action)
        if attack.damage:
            self.call_for(play, attack.actor, attack.damage)

    def aim(self, play: Play, id: int, target: int | None) -> None:
        self._intend(play, id, target, "shoot" if target else "")

    def _intend(self, play: Play, id: int, target: int | None, action: str) -> None:
        turn = self.turn(play.fighters[id])
        play.change(id, status=replace(turn, target=target, action=action, holding=False))

    def call_for(self, play: Play, id: int, damage: str) -> None:
        play.change(id, sheet=replace(self.sheet(play.fighters[id]), tactic=damage))

    def batter(self, play: Play, batter: Batter) -> None:
        raise BadInput("This game has no rule for attacking a wall.")

    def perform(self, play: Play, order: Perform) -> None:
        deeds.perform(Bout(self, play), order)

    def attempt(self, play: Play, feat: Feat) -> None:
        trial = self.trials[feat.name]
        trial.attempt(Bout(self, play), trial.whole(feat))

    def move(self, play: Play, paths: Mapping[int, Path]) -> None:
        moves.move(Bout(self, play), paths)

    def resolve_segment(self, play: Play) -> None:
        bout = Bout(self, play)
        standing = bout.in_order()
        if not self.rolls_ahead or any(plans.planned(bout, id) for id in standing):
            self.open_round(bout)
            self.take_turns(bout)
        fought = any(bout.turn(id).attacks for id in standing)
        for id in [id for id, one in bout.fighters.items() if not one.enters]:
            self.close_turn(bout, id)
        play.set(segment=play.scene.segment + 1)
        bodies = (bout.survey.bodies[id] for id in standing if bout.up(id))
        if fought and self.rolls_ahead and len({b.side for b in bodies if not b.neutral}) > 1:
            self.open_round(bout)

    def take_turns(self, bout: Bout[S, T]) -> None:
        for id in bout.in_order():
            if bout.up(id) and (blow := plans.planned(bout, id)):
                self.take_turn(bout, blow)
