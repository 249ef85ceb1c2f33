"""The parts of a fighter's scores that do not depend on where he stands or whom he fights."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from lanik_qt.model.reports import Origin, Part, Score, score
from lanik_qt.model.state import Fighter, House, Modifier, Size
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.gear import Armor, Weapon, grade, quality
from lanik_qt.rules.lanik.health import damage_in_effect
from lanik_qt.rules.lanik.physique import encumbrance
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.sheet import DamageKind, LanikSheet, Style, sheet_of
from lanik_qt.rules.lanik.standing import standing_of


class _Form(Struct, frozen=True):
    """All that they depend on."""

    sheet: LanikSheet
    style: Style
    level: int
    size: Size
    lying: bool
    damage: int
    only_wounds: bool
    exact_wounds: bool
    grip: int
    burden: int
    modifiers: tuple[Modifier, ...]


def prowess(position: Position, id: int, style: Style) -> "Prowess":
    if (id, style) not in position.kept:
        crew = position.crew_level(id) if position.sheet(id).machine else None
        exact = "exact_wounds" in position.game.options
        form = _form(position.fighters[id], style, position.house, crew, exact=exact)
        position.kept[id, style] = _prowess(form)
    found: Prowess = position.kept[id, style]
    return found


def prowess_alone(fighter: Fighter, style: Style, house: House) -> "Prowess":
    return Prowess(_form(fighter, style, house, None, exact=False))


def fresh_prowess(fighter: Fighter, style: Style, house: House) -> "Prowess":
    """With no regard to his wounds."""
    sheet = sheet_of(fighter)
    level = getattr(sheet.skills, "artillery" if sheet.machine else style)
    burden = _burden(sheet, house)
    return _prowess(
        _Form(
            sheet, style, level, fighter.size, False, 0, True, False, 0, burden, fighter.modifiers
        )
    )


def _burden(sheet: LanikSheet, house: House) -> int:
    return (
        0 if sheet.machine else int(min(3, encumbrance(sheet, house)) * house["encumbrance_step"])
    )


def _form(fighter: Fighter, style: Style, house: House, crew: int | None, *, exact: bool) -> _Form:
    sheet, damage = sheet_of(fighter), damage_in_effect(fighter)
    return _Form(
        sheet,
        style,
        getattr(sheet.skills, style) if crew is None else crew,
        fighter.size,
        fighter.posture == "lying",
        damage,
        damage <= fighter.wounds,
        exact,
        standing_of(fighter).grip,
        _burden(sheet, house),
        fighter.modifiers,
    )


class Prowess:
    """Each list is made once, as a fighter stays the same for many blows."""

    def __init__(self, form: _Form) -> None:
        self._form, self.sheet, sheet = form, form.sheet, form.sheet
        self.left = sheet.health - form.damage
        self.shot = form.style in ("missile", "artillery") and sheet.shoots
        self.style: Style = "artillery" if sheet.machine else form.style
        self.weapon = sheet.weapon if self.shot else sheet.hand_weapon
        self.hand_parts = cache(self._hand_parts)
        self.damage_attack = cache(self._damage_attack)
        self.damage_defense = cache(self._damage_defense)

    def strength(self) -> Part:
        return Part("strength", self.sheet.strength // 3, "book")

    def size(self, times: int = 1) -> Part:
        return Part(_times("body size", times), times * tables.BODY_SIZE[self._form.size], "book")

    def skill(self, times: int = 1) -> Part:
        name = "crew’s skill" if self.sheet.machine else f"{self.style} skill"
        return Part(_times(name, times), times * (self._form.level // 3), "derived")

    def gear(self, factor: str) -> Part:
        return Part(self.weapon.name, getattr(self.weapon, factor), "house")

    def two_weapons(self, house: House) -> Part | None:
        two = not (self.sheet.second.natural or self.sheet.shield.bonus)
        return Part("two weapons", int(house["second_weapon"]), "house") if two else None

    def shield(self) -> Part | None:
        shield = self.sheet.shield
        return None if self.style == "close" else Part(shield.name, shield.bonus, "house")

    def shield_against_shots(self) -> Part:
        return Part(f"{self.sheet.shield.name} × 3", 3 * self.sheet.shield.bonus, "house")

    def named(self, score: str) -> Iterator[Part]:
        for modifier in self._form.modifiers:
            yield Part(modifier.name, getattr(modifier, score), "house", secret=True)

    def ailments(self, score: str, skill_times: int = 1) -> Iterator[Part]:
        """What wounds, a grip and the GM's named modifiers do to any score that takes skill."""
        form = self._form
        if form.damage:
            name = "wounds" if form.only_wounds else "damage taken"
            if form.exact_wounds:
                lost = form.level // 3 - max(0, form.level - form.damage) // 3
                yield Part(f"{name}, exact", -skill_times * lost, "book")
            else:
                yield Part(name, -(form.damage // 3), "book")
            if form.damage >= form.sheet.health and form.sheet.fights_on:
                yield Part("crippled", tables.CRIPPLED_LEVELS // 3, "derived")
        if form.grip:
            yield Part(f"held by {form.grip}", -(form.grip // 2), "book")
        yield from self.named(score)

    def _hand_parts(self, name: str) -> tuple[Part, ...]:
        return score(
            name,
            self.size(),
            self.skill(),
            self.gear("combat_factor"),
            Part("encumbrance", -self._form.burden, "house"),
            *self.ailments(name),
            Part("lying", -4, "book") if self._form.lying else None,
            Part("daunted", -1, "book") if self.sheet.daunted else None,
        ).parts

    def mount_parts(self) -> tuple[Part, ...]:
        mount = self.sheet.mount
        return (
            Part(f"{mount.name}’s size", tables.BODY_SIZE[mount.size], "book"),
            Part("rider’s skill", self._form.level // 3, "house"),
            Part(f"{mount.name}’s wounds", -(self.sheet.mount_wounds // 3), "book"),
        )

    def _damage_attack(self, kind: DamageKind, extra: Part | None = None) -> Score:
        """`extra` is a charge's speed or a shot's range, which bear on wounds and impact only."""
        parts: tuple[Part | None, ...]
        if kind == "disarm":
            parts = self.skill(2), self.gear("disarm")
        elif kind == "grapple":
            parts = self.strength(), self.skill(), self.gear("grapple")
        else:
            force = self.size() if self.shot or self.sheet.machine else self.strength()
            edge = self.gear("impact" if kind == "impact" else "wound")
            parts = force, self.skill(), edge, _make(self.weapon, "house"), extra
        ailments = self.ailments("damage_attack", 2 if kind == "disarm" else 1)
        return score("damage attack", *parts, *ailments)

    def _damage_defense(self, kind: DamageKind) -> Score:
        sheet = self.sheet
        parts: tuple[Part | None, ...]
        if kind == "mount":
            barding = Part("barding or hide", sheet.mount.absorption, "house")
            return score("damage defense", *self.mount_parts(), barding)
        if kind == "disarm":
            parts = (self.skill(3),)
        elif kind == "grapple":
            parts = self.size(), self.strength(), self.skill()
        elif kind == "impact":
            parts = self.size(2), None if sheet.machine else self.skill()
        else:
            armor = Part(sheet.armor.name, sheet.armor.absorption, "house")
            parts = self.size(), None if sheet.machine else self.skill(), armor
            parts += (_make(sheet.armor, "book"),) if sheet.armor.absorption else ()
        ailments = self.ailments("damage_defense", 3 if kind == "disarm" else 1)
        return score("damage defense", *parts, *ailments)


_prowess = lru_cache(maxsize=2048)(Prowess)


def _times(name: str, times: int) -> str:
    return name if times == 1 else f"{name} × {times}"


def _make(gear: Weapon | Armor, origin: Origin) -> Part | None:
    return Part(f"{quality(gear)} quality", grade(gear), origin) if grade(gear) else None
