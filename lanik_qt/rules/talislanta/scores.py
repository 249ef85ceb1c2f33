"""The modifier of an attack or an escape, and its Damage and Protection Ratings."""

from lanik_qt.model.plane import SLACK
from lanik_qt.model.reports import Origin, Part
from lanik_qt.rules.rounds.arms import used
from lanik_qt.rules.rounds.blows import Aim, Blow, Setting
from lanik_qt.rules.rounds.position import Parts
from lanik_qt.rules.talislanta.sheet import Armor, At, TalislantaSheet, Weapon
from lanik_qt.rules.talislanta.table import EXTRA_ACTION

AIMED, HOLDS = ("seam", "disarm", "stun"), ("choke", "throw")
CHOKE, SLAM, BESIDE = 4, 3, 5  # two Damage Ratings, and feet
_DERIVED = {"longsword": 8, "chain mail": 5}
_QUOTED = ("Kang battle armor", 7)


def holder(at: At, id: int) -> int | None:
    """A hold ends when either falls or surrenders, or they are parted."""
    other = at.turn(id).held_by
    holds = other and at.up(other) and at.up(id) and at.turn(other).holds == id
    return other if holds and other in at.survey.contacts.get(id, ()) else None


def captive(at: At, id: int) -> int | None:
    other = at.turn(id).holds
    return other if other and other in at.fighters and holder(at, other) == id else None


def grapples(aim: Aim) -> bool:
    return aim.action in HOLDS or (aim.kind, aim.action) == ("grapple", "attack")


def longest(sheet: TalislantaSheet) -> float:
    return max(10, 50 + 10 * sheet.strength) if sheet.weapon.thrown else sheet.weapon.range


def impairment(at: At, id: int) -> Part:
    """On whatever he rolls."""
    impaired = int(at.house["impaired"]) * (at.sheet(id).critical == "impaired")
    return Part("critical wound", -impaired, "house")


def hindrances(at: At, id: int, *, free: bool = False) -> Parts:
    """On whatever he does."""
    busy = Part("multiple actions", EXTRA_ACTION * at.turn(id).actions * (not free), "book")
    return busy, impairment(at, id)


def skill_of(sheet: TalislantaSheet, aim: Aim) -> Part:
    weapon = used(sheet, aim.action)
    if grapples(aim) or weapon.emblem == "fist":
        return Part("Brawling", sheet.rating(sheet.brawling), "book")
    return Part(f"{weapon.name} skill", sheet.rating_with(weapon), "book")


def protection(armor: Armor) -> Parts:
    origin: Origin = "derived" if _DERIVED.get(armor.name) == armor.pr else "house"
    origin = "book" if (armor.name, armor.pr) == _QUOTED else origin
    plus = Part("enchantment", armor.enchantment * (not armor.impervious), "book")
    return Part(armor.name, armor.pr, origin), plus


def proof(weapon: Weapon, armor: Armor) -> bool:
    return bool(weapon.power) and weapon.power.casefold() == armor.impervious.casefold()


def blow(at: At, aim: Aim, setting: Setting, reason: str | None) -> Blow:
    if aim.action == "escape":
        return _escape(at, aim, setting)
    own, other, turn = at.sheet(aim.actor), at.sheet(aim.target), at.turn(aim.actor)
    held = captive(at, aim.actor)
    shot, armor = aim.action == "shoot", protection(other.armor)
    aimed = aim.kind if aim.kind in AIMED and not grapples(aim) else None
    attack = [
        skill_of(own, aim),
        *hindrances(at, aim.actor),
        Part("charging", (-5 if shot else -3) * turn.charging, "book"),
        Part("he is grappling", 5 * bool(captive(at, aim.target)), "book"),
        Part("grab as well", EXTRA_ACTION * (aim.action in HOLDS and not held), "book"),
    ]
    if aimed == "seam":
        rating = sum(part.value for part in armor if part)
        attack.append(Part("aimed at a seam", -rating, "book", secret=True))
    elif aimed:
        attack.append(Part(f"aimed to {aimed}", -int(at.house[f"aimed_{aimed}"]), "house"))
    shield = Part("shield", 2 * (other.shield.kind == "shield"), "book")
    defense = _evasion(at, aim, setting) if shot else _opposition(at, aim, setting)
    friends = (n for n in at.within(aim.target, BESIDE) if n != aim.actor) if shot else ()
    bodies = at.survey.bodies
    return at.scored(
        aim,
        setting,
        tuple(attack),
        (*defense, shield),
        _rating(own, aim, charging=turn.charging),
        () if aimed == "seam" or aim.action == "choke" else armor,
        _forbidden(at, aim) or reason,
        risky=any(not bodies[aim.actor].opposes(bodies[id]) for id in friends),
    )


def open_to_attack(at: At, id: int) -> bool:
    """He makes no attempt at defense."""
    turn = at.turn(id)
    return turn.fleeing or turn.charging or at.sheet(id).surrendered or not at.up(id)


def _opposition(at: At, aim: Aim, setting: Setting) -> Parts:
    if setting.unaware or open_to_attack(at, aim.target) or holder(at, aim.target):
        return ()
    return (
        skill_of(
            at.sheet(aim.target), aim._replace(action="attack", kind="grapple" * grapples(aim))
        ),
    )


def _evasion(at: At, aim: Aim, setting: Setting) -> Parts:
    other, turn = at.sheet(aim.target), at.turn(aim.target)
    still = setting.unaware or turn.fleeing or holder(at, aim.target) or not at.up(aim.target)
    far = setting.distance > longest(at.sheet(aim.actor)) / 2 + SLACK / at.terms.unit_metres
    return (
        Part("his CR", other.combat * (not still), "book"),
        Part("beyond half range", 5 * far, "derived"),
        Part("he is moving", max(0, 5 + other.speed) * (turn.moved > SLACK), "derived"),
    )


def _rating(own: TalislantaSheet, aim: Aim, *, charging: bool) -> Parts:
    weapon, strength = used(own, aim.action), Part("STR", own.strength, "book")
    if aim.action in HOLDS:
        return (
            (Part("choke", CHOKE, "book"),)
            if aim.action == "choke"
            else (Part("slam", SLAM, "book"), strength)
        )
    if aim.kind in ("grapple", "disarm", "stun"):
        return ()
    return (
        Part(
            weapon.name, weapon.dr, "derived" if _DERIVED.get(weapon.name) == weapon.dr else "house"
        ),
        Part("enchantment", weapon.enchantment * (not weapon.power), "book"),
        strength if aim.action != "shoot" or weapon.thrown else None,
        Part("SPD, charging", own.speed, "book") if charging and aim.action != "shoot" else None,
    )


def _forbidden(at: At, aim: Aim) -> str | None:
    own, other, name = at.sheet(aim.actor), at.sheet(aim.target), at.name(aim.actor)
    if holder(at, aim.actor):
        return f"{name} is held, and must first escape."
    if (held := captive(at, aim.actor)) and grapples(aim):
        if held != aim.target or aim.action == "attack":
            return f"{name} is holding {at.name(held)} already."
        return None
    if grapples(aim):
        if at.survey.contact(aim.actor, aim.target).gap > at.survey.bodies[aim.actor].width:
            return f"{at.name(aim.target)} is too far off to grab."
        return f"{at.name(aim.target)} is held already." if holder(at, aim.target) else None
    if aim.kind == "grapple":
        return "A shot cannot grapple."
    if aim.kind in ("subdue", "stun") and not used(own, aim.action).blunt:
        return "That takes a blunt weapon."
    if aim.kind == "seam" and not other.armor.pr:
        return "He wears no armor."
    if aim.kind == "disarm" and other.weapon.natural and used(other).natural:
        return "He holds no weapon."
    return None


def _escape(at: At, aim: Aim, setting: Setting) -> Blow:
    own, other = at.sheet(aim.actor), at.sheet(aim.target)
    ways = (
        Part("STR, doubled", 2 * own.strength, "book"),
        Part("Brawling", own.rating(own.brawling), "book"),
    )
    attack = max(ways, key=lambda part: part.value), *hindrances(at, aim.actor)
    grip = Part("Brawling", other.rating(other.brawling), "house")
    held = holder(at, aim.actor) == aim.target
    reason = None if held else f"{at.name(aim.target)} is not holding him."
    return at.scored(
        aim, Setting(setting.distance, facts=setting.facts), attack, (grip,), reason=reason
    )
