"""The four scores of an attack, part by part."""

from typing import Literal

from msgspec import Struct

from lanik_qt.model.plane import SLACK
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.model.state import Value
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.physique import encumbrance
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.rolls import DamageRoll
from lanik_qt.rules.lanik.sheet import Style, Weapon, wounds_in_effect

DamageKind = Literal["wound", "impact", "grapple", "disarm", "switch"]

FROM_BEHIND = Part("from behind", 2, "derived")
PHALANX = Part("phalanx", 2, "book")


class Blow(Struct, frozen=True):
    """One attack, ready to be rolled or explained."""

    actor: int
    target: int
    style: Style
    reason: str | None
    facts: dict[str, Value]
    attack: Score
    defense: Score
    damage_attack: Score
    damage_defense: Score

    @property
    def base(self) -> int:
        return tables.MISSILE_BASE if self.style == "missile" else tables.HAND_BASE

    @property
    def needed(self) -> int:
        return self.base + self.attack.total - self.defense.total

    @property
    def damage_roll(self) -> DamageRoll:
        return DamageRoll(self.damage_attack.total - self.damage_defense.total)

    @property
    def scores(self) -> tuple[Score, Score, Score, Score]:
        return self.attack, self.defense, self.damage_attack, self.damage_defense


class Scorer:
    """The parts that one fighter brings to a fight in one style."""

    def __init__(self, position: Position, id: int, style: Style) -> None:
        self.position, self.id, self.style = position, id, style
        self.fighter, self.sheet = position.fighters[id], position.sheet(id)
        self.weapon: Weapon = self.sheet.weapon if style == "missile" else self.sheet.hand_weapon
        self.wounds = Part("wounds", -(wounds_in_effect(self.fighter) // 3), "book")
        self.strength = Part("strength", self.sheet.strength // 3, "book")

    def size(self, times: int = 1) -> Part:
        return Part(_times("body size", times), times * tables.BODY_SIZE[self.fighter.size], "book")

    def skill(self, times: int = 1) -> Part:
        level: int = getattr(self.sheet.skills, self.style)
        return Part(_times(f"{self.style} skill", times), times * (level // 3), "derived")

    def gear(self, factor: str) -> Part:
        return Part(self.weapon.name, getattr(self.weapon, factor), "house")

    def _hand_parts(self) -> tuple[Part | None, ...]:
        house, light = self.position.house, self.position.game.light
        burden = int(min(3, encumbrance(self.sheet, house)) * house["encumbrance_step"])
        return (
            self.size(),
            self.skill(),
            self.gear("combat_factor"),
            Part("encumbrance", -burden, "house"),
            self.wounds,
            Part("lying", -4, "book") if self.fighter.posture == "lying" else None,
            Part(light, tables.DARKNESS[light][0], "book"),
        )

    def height(self, target: int) -> Part | None:
        """In hand combat the modifier for riders replaces the one for height."""
        own, other = self.position.bodies[self.id], self.position.bodies[target]
        if own.mounted != other.mounted and self.style != "missile":
            return (
                Part("mounted", 1, "book") if own.mounted else Part("against a rider", -1, "book")
            )
        above = own.elevation - other.elevation
        if abs(above) < self.position.house["higher_ground"] - SLACK:
            return None
        return Part("from above", 1, "derived") if above > 0 else Part("from below", -1, "book")

    def gm_modifier(self, actor: int, target: int, fact: str) -> Part:
        return Part("GM’s modifier", self.position.ruled(actor, target, fact, 0), "house")

    def hand_attack(self, target: int, *, from_behind: bool) -> Score:
        return score(
            "attack",
            *self._hand_parts(),
            self.height(target),
            FROM_BEHIND if from_behind else None,
            self.gm_modifier(self.id, target, "attack_modifier"),
        )

    def hand_defense(self, actor: int, *, phalanx: bool) -> Score:
        shield = self.sheet.shield
        return score(
            "defense",
            *self._hand_parts(),
            None if self.style == "close" else Part(shield.name, shield.bonus, "house"),
            PHALANX if phalanx else None,
            self.gm_modifier(actor, self.id, "defense_modifier"),
        )

    def damage_attack(self, kind: DamageKind, extra: Part | None = None) -> Score:
        """`extra` is a charge's speed or a shot's range, which bear on wounds and impact only."""
        parts: tuple[Part | None, ...]
        if kind == "disarm":
            parts = self.skill(2), self.gear("disarm")
        elif kind == "grapple":
            parts = self.strength, self.skill(), self.gear("grapple")
        else:
            force = self.size() if self.style == "missile" else self.strength
            parts = force, self.skill(), self.gear("impact" if kind == "impact" else "wound"), extra
        return score("damage attack", *parts, self.wounds)

    def damage_defense(self, kind: DamageKind) -> Score:
        parts: tuple[Part, ...]
        if kind == "disarm":
            parts = (self.skill(3),)
        elif kind == "grapple":
            parts = self.size(), self.strength, self.skill()
        elif kind == "impact":
            parts = self.size(2), self.skill()
        else:
            armor = self.sheet.armor
            parts = self.size(), self.skill(), Part(armor.name, armor.absorption, "house")
        return score("damage defense", *parts, self.wounds)


def _times(name: str, times: int) -> str:
    return name if times == 1 else f"{name} × {times}"


def never(position: Position, actor: int, target: int) -> str | None:
    """Why there can be no attack of any kind between these two."""
    for id in (actor, target):
        if position.bodies[id].fallen:
            return f"{position.name(id)} is out of the fight."
    if position.bodies[actor].side == position.bodies[target].side:
        return f"{position.name(target)} is on the same side."
    return None


def unsuitable(attacker: Scorer, defender: Scorer, kind: DamageKind) -> str | None:
    """Why this kind of damage cannot be done."""
    shot = attacker.style == "missile"
    if kind == "grapple" and shot and attacker.weapon.grapple <= 0:
        return "Only an entangling missile can grapple."
    if kind == "grapple" and not shot and attacker.style != "close":
        return "Grappling needs close combat."
    if kind == "grapple" and not shot and attacker.sheet.shield.bonus:
        return "Grappling needs a free hand, and he carries a shield."
    if kind == "disarm" and defender.sheet.weapon.emblem in ("fist", "claw"):
        return f"{defender.fighter.name} holds no weapon."
    if kind == "switch" and attacker.style in ("missile", "charge"):
        return "A switching attack is made in hand combat."
    return None
