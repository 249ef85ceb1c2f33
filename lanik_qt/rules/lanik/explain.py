"""An attack as the card and the command line explain it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import cast

from msgspec.structs import replace

from lanik_qt.model.commands import Attack, Batter
from lanik_qt.model.errors import BadInput
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import metres
from lanik_qt.model.state import Value
from lanik_qt.rules.cards import Assessment, Insight, Measurement
from lanik_qt.rules.lanik import marks, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import Charge
from lanik_qt.rules.lanik.choices import choices
from lanik_qt.rules.lanik.fields import OF_THE_TARGET, OVERRIDABLE
from lanik_qt.rules.lanik.hand import hand_blow, hand_kind, victims
from lanik_qt.rules.lanik.kinds import told_kind
from lanik_qt.rules.lanik.loading import shot_out_of_turn
from lanik_qt.rules.lanik.missile import Shot, planned_shot
from lanik_qt.rules.lanik.psychic import stare_blow
from lanik_qt.rules.lanik.ring import limit_for
from lanik_qt.rules.lanik.rolls import break_chance, break_test
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import DamageKind
from lanik_qt.rules.lanik.siege import Siege
from lanik_qt.rules.lanik.standing import Switch
from lanik_qt.rules.lanik.structure import ASIDE, structure, structure_left
from lanik_qt.rules.lanik.switch import WORDS
from lanik_qt.rules.lanik.turns import needs_initiative, out_of_turn, stands_by

_FACTS = (
    "distance", "shelter", "surround_limit", "from_behind", "phalanx",
    "run_up", "gait", "range_band", "solid_cover", "soft_cover",
)  # fmt: skip
_VERBS = {
    "attack": "attacks",
    "charge": "charges",
    "shoot": "shoots at",
    "rise": "rises and shoots at",
    "group": "shoots at the group of",
    "psychic": "stares down",
}
_PURPOSES = {"grapple": "to grip", "disarm": "to tell", "switch": "to switch"}


def siege_at(battle: Battle, batter: Batter) -> Siege:
    spot = battle.survey.wall_at(batter.at, ASIDE)
    if spot is None:
        raise BadInput("There is no wall or shut door there.")
    return Siege(battle, batter.actor, spot)


def explain(battle: Battle, attack: Attack | Batter) -> Assessment:
    if isinstance(attack, Batter):
        return _siege(battle, attack)
    by_action = {"attack": _hand, "charge": _charge, "psychic": _stare}
    return by_action.get(attack.action, _shot)(battle, attack)


def _hand(before: Battle, attack: Attack) -> Assessment:
    actor, target = attack.actor, attack.target
    battle = before.choosing(actor, target)
    kind = told_kind(attack) or hand_kind(battle, actor, target)
    blow, fight = hand_blow(battle, actor, target, kind), battle.division.together(actor, target)
    # Measured only here: a roll needs no shelter unless there is a ring.
    shelter, distance = battle.ring(target).shelter, battle.survey.distance(actor, target)
    room: dict[str, Value] = {
        "shelter": shelter,
        "surround_limit": limit_for(battle, target, actor, shelter),
    }
    blow, notes = replace(blow, facts={"distance": distance, **room, **blow.facts}), []
    if fight and not fight.around(actor) and needs_initiative(battle, fight, resuming=actor):
        notes.append("Initiative is rolled first, and the winner strikes.")
    if fight and (others := victims(battle, actor, target, kind)[1:]):
        notes.append(f"The blow also sweeps at {', '.join(map(battle.name, others))}.")
    if battle is not before:
        notes.append("This changes who fights whom.")
    if fight and not battle.contacts[actor][target].reaches:
        notes.append("His weapon is the shorter, so he darts in.")
    if fight and fight.around(actor) and kind in ("wound", "impact"):
        margin, friend = int(battle.house["clinch_stray"]), battle.name(fight.pair[1])
        notes.append(f"A miss by {margin} or less hits {friend}.")
    measured = {"in_reach": target in battle.contacts.get(actor, ()), "style": blow.style}
    advice = out_of_turn(battle, actor, battle.division.fight_of.get(actor))
    struck_as = partial(hand_blow, battle, actor, target)
    found = _explained(
        battle, attack, blow, struck_as, advice, notes, measured, marks.hand(battle, blow)
    )
    free = (found.reason or "").startswith("Out of reach") and actor not in battle.contacts
    if blocker := free and battle.survey.lane(actor, target).blocker:
        found = replace(found, reason=f"{found.reason} {battle.name(blocker)} blocks a charge.")
    at_once = fight and not (fight.takes_turns or stands_by(battle, fight, actor, target))
    return replace(found, at_once=True) if at_once else found


def _charge(battle: Battle, attack: Attack) -> Assessment:
    charge = Charge(battle, attack.actor, attack.target)
    blow, reply, longer = charge.blow(told_kind(attack)), charge.reply(), charge.longer_weapon()
    notes = []
    if charge.segments > 1:
        notes.append(f"The lane takes {charge.segments} segments.")
    if reply is None:
        notes.append(f"{battle.name(attack.target)} cannot reply.")
    else:
        notes.append(
            "The weapons are equally long, so initiative is rolled."
            if longer is None
            else f"{battle.name(longer)} has the longer weapon and strikes first."
        )
        odds = f"needs {reply.needed} and rolls {reply.damage_roll}"
        at_mount = f" against {reply.victim}" * (reply.kind == "mount")
        notes.append(Insight(f"{battle.name(attack.target)} {odds}{at_mount}."))
    advice = out_of_turn(battle, attack.actor, None)
    return _explained(battle, attack, blow, charge.blow, advice, notes, {}, marks.charge(charge))


def _shot(battle: Battle, attack: Attack) -> Assessment:
    actor = attack.actor
    shot = Shot(battle, actor, attack.target, attack.action, told_kind(attack))
    blow, size = shot.blow(), len(shot.group.members)
    friends = ", and that may be a friend" if size > 2 else ", who is a friend"
    friends *= shot.endangers_a_friend
    notes, measured = [], dict[str, Value](distance=shot.distance)
    if attack.action == "group":
        notes.append(f"Any of the {size} may be the target{', a friend too' * bool(friends)}.")
        measured["density"] = shot.density
    elif shot.stray_margin and shot.may_stray and not shot.sheet.weapon.lobbed:
        others = "the other" if size == 2 else f"one of {size - 1} others"
        notes.append(f"A miss by {shot.stray_margin} or less hits {others} nearby{friends}.")
    if planned_shot(battle, attack.target) and not battle.surprises(actor, attack.target):
        notes.append(Insight("His target shoots too, so initiative is rolled first."))
    if attack.action == "rise":
        notes.append("He stays up until the next segment ends.")
    if shot.upward:
        notes.append(f"At a flyer it carries {tables.AT_FLYERS} as far: {metres(shot.longest)}.")
    if battle.carried(actor):
        measured["shooter_pace"] = battle.riding_pace(actor)
    notes += _of_the_missile(battle, actor, shot.distance)
    advice = shot_out_of_turn(battle, actor)
    found = _explained(battle, attack, blow, shot.blow, advice, notes, measured, marks.shot(shot))
    return replace(found, cover=shot.cover)


def _of_the_missile(battle: Battle, actor: int, distance: float) -> Iterator[str]:
    weapon, house = battle.sheet(actor).weapon, battle.house
    if weapon.lobbed:
        pip = max(house["least_scatter"], house["scatter"] * distance)
        yield f"It passes over cover. A miss scatters by d6 × {metres(pip)}."
    if weapon.ammunition:
        yield f"Ammunition: {weapon.ammunition}."


def _siege(battle: Battle, batter: Batter) -> Assessment:
    siege = siege_at(battle, batter)
    blow, spot = siege.blow(), siege.spot
    left, full = structure_left(battle.game, spot, battle.house), structure(spot.wall, battle.house)
    notes = [
        Insight(f"It has {left} of {full} structure points (house)."),
        "Space repeats the attack until it falls.",
    ]
    if rise := siege.backing:
        notes.insert(0, f"A breach opens no way: the ground behind is {metres(rise)} higher.")
    notes += _of_the_missile(battle, siege.actor, siege.distance) if blow.shot else ()
    return _assessed(battle, batter, blow, "batters", siege.advice, notes, marks.siege(siege, blow))


def _stare(battle: Battle, attack: Attack) -> Assessment:
    blow = stare_blow(battle, attack.actor, attack.target)
    reply, house = stare_blow(battle, attack.target, attack.actor), battle.house
    notes = [
        Insight(f"{blow.victim} answers, and needs {reply.needed}."),
        f"A lead of {house['psychic_lead']:g} wins, and the loser fights at −1.",
    ]
    advice = out_of_turn(battle, attack.actor, None)
    found = _assessed(
        battle, attack, blow, _VERBS["psychic"], advice, notes, marks.stare(battle, blow)
    )
    return replace(
        found,
        style="psychic duel",
        scores={key: found.scores[key] for key in ("attack", "defense")},
        damage_roll="1",
        purpose="to shake him",
        damage={0: round(1 - found.chance, 12), 1: found.chance},
        deliberate=True,
    )


def _of_the_kind(battle: Battle, blow: Blow) -> Iterator[str]:
    house, sheet, grips = battle.house, battle.sheet(blow.target), battle.standing(blow.actor).grips
    if blow.switch:
        aim = WORDS[cast(Switch, blow.switch.kind)][0].format(blow.victim)
        yield f"It does no harm. On any damage he manages to {aim}."
    elif blow.kind == "impact":
        yield Insight(
            f"Half is concussion. Each point of that is 1 in {sheet.health} to knock him out."
        )
    elif blow.kind == "grapple":
        to_go = tables.IMMOBILISING_GRIP - battle.standing(blow.target).grip
        yield "Two points are −1 on his scores." + f" {to_go} more immobilise him." * (to_go > 0)
    elif blow.kind == "disarm":
        drops, flies = house["disarm_drop"], house["disarm_fling"]
        yield f"His weapon drops at {drops:g} points and flies at {flies:g}. Less costs him −1."
    elif blow.kind == "mount":
        left = sheet.mount.health - sheet.mount_wounds
        yield Insight(f"The {sheet.mount.name} has {left} of {sheet.mount.health} health.")
    if blow.target in dict(grips) and blow.kind in ("wound", "impact", "grapple"):
        absorbs = sheet.absorbs and blow.kind != "grapple"
        yield Insight(
            f"{blow.victim} will absorb it."
            if absorbs
            else "Damage comes off the grip on him first."
        )
    if sheet.asleep:
        yield "A sleeper has no defense, and any wound takes all his health first."


def _explained(
    battle: Battle,
    attack: Attack,
    blow: Blow,
    struck_as: Callable[[DamageKind], Blow],
    advice: str | None,
    notes: Iterable[str],
    measured: Mapping[str, Value],
    drawn: Iterable[Mark],
) -> Assessment:
    actor, target = blow.actor, blow.target
    notes = [*_of_the_kind(battle, blow), *notes]
    facts = {fact: value for fact, value in blow.facts.items() if fact != "distance"}
    facts |= {"surprised": battle.surprises(actor, target), **measured}
    facts["light"] = battle.light_on(target)
    return replace(
        _assessed(battle, attack, blow, _VERBS[attack.action], advice, notes, drawn),
        choices=tuple(choices(battle, blow, struck_as)),
        measurements=tuple(_measurements(battle, blow, facts)),
    )


def _assessed(
    battle: Battle,
    attack: Attack | Batter,
    blow: Blow,
    verb: str,
    advice: str | None,
    notes: Iterable[str],
    drawn: Iterable[Mark],
) -> Assessment:
    chance = break_chance(blow.needed)
    return Assessment(
        attack=attack,
        title=f"{battle.name(blow.actor)} {verb} {blow.victim}",
        style=blow.style,
        kind=blow.kind,
        choices=(),
        reason=blow.reason,
        advice=advice,
        facts={fact: blow.facts.get(fact) for fact in _FACTS},
        scores={score.name.replace(" ", "_"): score for score in blow.scores},
        needed=blow.needed,
        test=break_test(blow.base, blow.attack.total, blow.defense.total),
        chance=chance,
        damage_roll=str(blow.damage_roll),
        purpose=_PURPOSES.get(blow.kind, "to hurt"),
        damage=blow.damage_roll.distribution(chance),
        notes=() if blow.reason else tuple(notes),
        measurements=(),
        marks=tuple(drawn),
    )


def _measurements(battle: Battle, blow: Blow, measured: dict[str, Value]) -> Iterator[Measurement]:
    measured = measured | {"attack_modifier": 0, "defense_modifier": 0}
    for field in OVERRIDABLE:
        if field.key in measured:
            of_target = field.key in OF_THE_TARGET
            key = (None if of_target else blow.actor, blow.target, field.key)
            value = battle.overrides.get(key, measured[field.key])
            yield Measurement(field, value, key in battle.overrides, of_target)
