"""The four scores of an attack, part by part."""

from collections.abc import Iterator

from msgspec import Struct

from lanik_qt.model.facts import WallSpot
from lanik_qt.model.plane import SLACK
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.model.state import Value
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.health import flight
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.prowess import prowess
from lanik_qt.rules.lanik.rolls import DamageRoll
from lanik_qt.rules.lanik.sheet import DamageKind, Style
from lanik_qt.rules.lanik.standing import Effect

FROM_BEHIND = Part("from behind", 2, "derived")
PHALANX = Part("phalanx", 2, "book")
Parts = Iterator[Part | None]


class Blow(Struct, frozen=True):
    """One attack, ready to be rolled or explained."""

    actor: int
    target: int
    victim: str  # his name, or that of his mount or of a wall
    style: Style
    kind: DamageKind
    shot: bool
    reason: str | None
    facts: dict[str, Value]
    attack: Score
    defense: Score
    damage_attack: Score
    damage_defense: Score
    switch: Effect | None = None
    wall: WallSpot | None = None

    @property
    def base(self) -> int:
        return tables.MISSILE_BASE if self.shot else tables.HAND_BASE

    @property
    def needed(self) -> int:
        return self.base + self.attack.total - self.defense.total

    @property
    def damage_roll(self) -> DamageRoll:
        lead = self.damage_attack.total - self.damage_defense.total
        return DamageRoll(lead, 2 if self.kind == "assassinate" else 1)

    @property
    def scores(self) -> tuple[Score, Score, Score, Score]:
        return self.attack, self.defense, self.damage_attack, self.damage_defense


class Scorer:
    """The parts that one fighter brings to a fight in one style, where he stands."""

    def __init__(self, position: Position, id: int, style: Style) -> None:
        self.position, self.id, self.house = position, id, position.house
        self.fighter, self.sheet = position.fighters[id], position.sheet(id)
        self.standing = position.standing(id)
        self.own = own = prowess(position, id, style)
        self.shot, self.style, self.weapon = own.shot, own.style, own.weapon

    def _hand_parts(self, score: str, other: int) -> tuple[Part | None, ...]:
        return *self.own.hand_parts(score), self._darkness(other, 0)

    def _darkness(self, seen: int, column: int) -> Part | None:
        light = self.position.light(self.id, seen)
        if light == "day":
            return None
        return Part("blind" if self.sheet.blind else light, tables.DARKNESS[light][column], "book")

    def _hampered(self, target: int) -> Parts:
        """What bears on any attack of his, by hand or by missile."""
        if self.standing.unsteady:
            yield Part("unsteady grip", -1, "house")
        if self.position.under_water(self.id):
            yield Part(
                "under water", tables.DRAG[self.weapon.motion], "house" if self.shot else "book"
            )
        if target in self.position.bodies:
            yield self.gm_modifier(self.id, target, "attack")

    def _height(self, target: int, *, at_mount: bool = False) -> Part | None:
        """In hand combat the modifier for riders replaces the one for height."""
        own, other = self.position.bodies[self.id], self.position.bodies.get(target)
        if other is None:
            return None
        if own.mounted != other.mounted and not self.shot and not at_mount:
            return (
                Part("mounted", 1, "book") if own.mounted else Part("against a rider", -1, "book")
            )
        above = own.elevation - other.elevation
        if abs(above) < self.house["higher_ground"] - SLACK:
            return None
        return Part("from above", 1, "derived") if above > 0 else Part("from below", -1, "book")

    def gm_modifier(self, actor: int, target: int, score: str) -> Part | None:
        value = self.position.ruled(actor, target, f"{score}_modifier", 0)
        return Part("GM’s modifier", value, "house", secret=True) if value else None

    def hand_attack(self, target: int, kind: DamageKind, *, from_behind: bool) -> Score:
        return score(
            "attack",
            *self._hand_parts("attack", target),
            self.own.two_weapons(self.house),
            self._height(target, at_mount=kind == "mount"),
            FROM_BEHIND if from_behind else None,
            *self._hampered(target),
        )

    def missile_attack(self, target: int, band: str, *aim: Part | None) -> Score:
        position, wind = self.position, self.position.game.wind
        pace = position.ruled(self.id, target, "shooter_pace", position.riding_pace(self.id))
        return score(
            "attack",
            self.own.skill(),
            self.own.gear("combat_factor"),
            Part(f"{band} range", tables.RANGE_BANDS[band], "book"),
            Part(f"wind force {wind}", tables.wind_modifier(wind), "book"),
            Part(f"moving at a {pace}", tables.MOVING_SHOT[pace], "book"),
            *self.own.ailments("attack"),
            Part("daunted", -1, "book") if self.sheet.daunted else None,
            self._darkness(target, 1),
            self._height(target),
            *aim,
            *self._hampered(target),
        )

    def off_guard(self, actor: int, *, from_behind: bool) -> Parts:
        """What lowers his defense against blows and shots alike."""
        sheet, stunned = self.sheet, -int(self.house["stunned_defense"])
        if from_behind and sheet.deaf:
            yield Part("deaf", -2, "book")
        if self.position.surprises(actor, self.id):
            yield Part("surprised", -4, "book")
        if sheet.stunned:
            yield Part("stunned", stunned, "house")
        elif flight(self.fighter) == "unstable":
            yield Part("tumbling", stunned, "house")
        yield self.gm_modifier(actor, self.id, "defense")

    def hand_defense(
        self, actor: int, kind: DamageKind, *, phalanx: bool, from_behind: bool
    ) -> Score:
        sheet = self.sheet
        if sheet.asleep or sheet.machine:
            return score("defense", self.gm_modifier(actor, self.id, "defense"))
        if kind == "mount":
            own: tuple[Part | None, ...] = (*self.own.mount_parts(), self._darkness(actor, 0))
        else:
            own = (*self._hand_parts("defense", actor), self.own.shield())
        guard = PHALANX if phalanx else None
        return score("defense", *own, guard, *self.off_guard(actor, from_behind=from_behind))
