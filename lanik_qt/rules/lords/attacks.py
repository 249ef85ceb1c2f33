"""The attack roll: natural 1 and 20, Luck, divided damage, and switching targets."""

from collections.abc import Callable
from functools import lru_cache

from lanik_qt.model.reports import Part, Report, score
from lanik_qt.rules.cards import Insight
from lanik_qt.rules.lords.sheet import STOPS, LordsSheet, Weapon, attacks_of
from lanik_qt.rules.rounds import spread
from lanik_qt.rules.rounds.arms import used
from lanik_qt.rules.rounds.blows import Aim, Blow, Chances, Setting
from lanik_qt.rules.rounds.bout import Bout, Strike
from lanik_qt.rules.rounds.plans import noticed
from lanik_qt.rules.rounds.position import Position
from lanik_qt.rules.rounds.records import Turn

NEAR = 10  # feet from the first target
_BOOK_ARMOR = {"leather": 2, "bronze cuirass": 2, "plastic plate": 7, "energy shield": 7}
At = Position[LordsSheet, Turn]
Playing = Bout[LordsSheet, Turn]


def scored(at: At, aim: Aim, setting: Setting, reason: str | None) -> Blow:
    own, other, trades = at.sheet(aim.actor), at.sheet(aim.target), "trading" in at.game.options
    weapon, (_, base, origin) = used(own, aim.action), attacks_of(own, at.house)
    skill, armor = Part("skill", own.level_with(weapon), "book"), other.armor
    stops, booked = weapon.force in STOPS[armor.make], _BOOK_ARMOR.get(armor.name) == armor.rating
    helpless = int(at.house["unaware"]) * bool(setting.unaware or other.held)
    return at.scored(
        aim,
        setting,
        attack=(
            Part("base chance", base, origin),
            skill,
            Part("traded damage", own.for_attack * trades, "book"),
            Part("he is held" if other.held else "unaware", helpless, "house"),
        ),
        defense=(
            Part(armor.name, armor.rating * stops, "book" if booked else "house"),
            Part("traded damage", other.for_defense * trades, "book"),
        ),
        damage=(
            Part("damage bonus", own.damage_bonus * (aim.action != "shoot"), "book"),
            skill,
            Part("traded", -(own.for_attack + own.for_defense) * trades, "book"),
        ),
        reason=f"{at.name(aim.actor)} is held." if own.held else reason,
    )


def near_the_target(at: At, aim: Aim) -> list[Blow]:
    """The same attack on each other enemy within 10 feet of him whom it can reach."""
    others = (id for id in at.within(aim.target, NEAR) if id != aim.actor)
    blows = (at.blow(aim._replace(target=id)) for id in others if noticed(at, aim.actor, id))
    return [blow for blow in blows if not blow.reason]


def sharing(at: At, blow: Blow) -> list[Blow]:
    return near_the_target(at, blow.aim) if blow.aim.kind == "divided" else []


def hits(roll: int, needed: int) -> bool:
    return roll == 1 or roll <= min(19, needed)


def _dealt(shown: int, extra: int, shares: int, *, doubled: bool) -> int:
    return max(1, (shown + extra) // shares) * (2 if doubled else 1)


def _harmless(weapon: Weapon) -> bool:
    return bool(weapon.holds and not weapon.dice)


@lru_cache(maxsize=2048)
def _damage(
    needed: int, weapon: Weapon, extra: int, shares: int, unlucky: float, *, doubles: bool
) -> spread.Spread:
    def dealt(*, doubled: bool) -> spread.Spread:
        shown = spread.sum_of(weapon.dice, weapon.sides)
        return spread.mapped(shown, lambda n: _dealt(n, extra, shares, doubled=doubled))

    plain = sum(hits(roll, needed) for roll in range(2, 21)) / 20
    cases = (unlucky * plain, dealt(doubled=False)), (unlucky / 20, dealt(doubled=doubles))
    return spread.NOTHING if _harmless(weapon) else spread.mixed(*cases)


def chances(at: At, blow: Blow, *, armed: bool) -> Chances:
    own, other = at.sheet(blow.aim.actor), at.sheet(blow.aim.target)
    weapon, count, shares = (
        used(own, blow.aim.action),
        attacks_of(own, at.house)[0],
        1 + len(sharing(at, blow)),
    )
    unlucky = 1 - spread.at_most(other.luck_roll) if weapon.luck_roll else 1.0
    notes = [f"{count} attacks in a turn. These figures are for one."] * (count > 1)
    if other.armor.rating and weapon.force not in STOPS[other.armor.make]:
        notes.append(Insight(f"His {other.armor.make} armor does not stop it."))
    if weapon.luck_roll:
        notes.append(Insight(f"A Luck roll of {other.luck_roll} or less lets him off."))
    notes.append("A 1 also disarms him." if armed else "A 1 does double damage.")
    roll = "none" if _harmless(weapon) else spread.written(weapon.dice, weapon.sides, blow.extra)
    natural = ", or a 1" if blow.edge < 1 else ", but no 20" * (blow.edge >= 20)
    return Chances(
        blow.edge,
        f"d20 ≤ {blow.attack.total} − {blow.defense.total}{natural}".replace("-", "−"),
        unlucky * sum(hits(roll, blow.edge) for roll in range(1, 21)) / 20,
        roll + f" ÷ {shares}" * (shares > 1),
        _damage(blow.edge, weapon, blow.extra, shares, unlucky, doubles=not armed),
        f"shared among {shares}" * (shares > 1),
        tuple(notes),
        count,
    )


def attack_once(
    bout: Playing, blow: Blow, held: Callable[[int], object], disarm: Callable[[int], None]
) -> None:
    """One roll, for all who share its damage."""
    actor, first = blow.aim[:2]
    weapon, blows = used(bout.sheet(actor), blow.aim.action), [blow, *sharing(bout, blow)]
    strikes, shown = [Strike(bout, actor) for _ in blows], None
    dice, roll = strikes[0], 0
    dice.shared = tuple(strike.id for strike in strikes[1:])
    if any(strike.ruled != 0 for strike in strikes):
        prompt = f"{bout.name(actor)} against {bout.name(first)}, needs {blow.edge} or less"
        roll = dice.die("hit", 20, prompt)
    natural = {1: " A 1 always hits.", 20: " A 20 always misses."}.get(roll, "")
    for each, strike in zip(blows, strikes, strict=True):
        target, detail = each.aim.target, f"Needed {each.edge} or less, rolled {roll}.{natural}"
        hit = strike.ruled != 0 and hits(roll, each.edge)
        hit = hit and not (weapon.luck_roll and is_lucky(bout, strike, target))
        if not (hit or strike.ruled):
            strike.land(each, roll if strike.ruled is None else None, strike.ruled, detail)
            continue
        disarms = hit and roll == 1 and held(target)
        if strike.ruled:  # all else stays as it was rolled
            strike.land(each, None, strike.ruled, "")
            bout.write(target, tended=False)
            bout.hurt(target, strike.ruled)
        elif _harmless(weapon):
            strike.report(
                target, f"hits {bout.name(target)}", detail, each.scores[:2], roll, 0, "held"
            )
        else:
            if shown is None:
                shown = dice.dice(weapon.dice, weapon.sides, f"Damage to {bout.name(target)}")
            damage = _dealt(shown, each.extra, len(blows), doubled=roll == 1 and not disarms)
            written = spread.written(weapon.dice, weapon.sides, each.extra)
            detail += f" Damage {written}" + f": rolled {shown}" * bool(weapon.dice)
            strike.land(
                each, roll, damage, detail + f", among {len(blows)}" * bool(blows[1:]) + "."
            )
            bout.write(target, tended=False)
            bout.hurt(target, damage)
        if weapon.holds and bout.up(target):
            bout.write(target, held=max(weapon.holds + 1, bout.sheet(target).held))
            bout.say(target, f"is held for {bout.terms.lasting(weapon.holds)}")
        if disarms:
            disarm(target)


def is_lucky(bout: Playing, strike: Strike, id: int) -> bool:
    needed, name = bout.sheet(id).luck_roll, bout.name(id)
    roll = strike.die(f"luck {id}", 20, f"{name}’s Luck roll, needs {needed} or less")
    luck = score("Luck roll", Part("base", 5, "derived"), Part("Luck", needed - 5, "derived"))
    words, detail = (
        "is lucky" if roll <= needed else "has no luck",
        f"Needed {needed} or less, rolled {roll}.",
    )
    attacker = strike.id[0] if strike.id[0] != id else None  # who may be hidden
    bout.play.tell(Report("order", f"{name} {words}", detail, (luck,), id, attacker, roll=roll))
    return roll <= needed
