"""Rolling one attack."""

from collections.abc import Mapping, Sequence

from lanik_qt.model.plane import Point, bearing
from lanik_qt.model.reports import Part, Report, Score, StrikeId
from lanik_qt.model.state import Fighter
from lanik_qt.rules.dice import Throw, or_less
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.harm import Harm, Timing
from lanik_qt.rules.lanik.health import is_out
from lanik_qt.rules.lanik.rolls import breaks_defense
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import DamageKind, sheet_of
from lanik_qt.rules.lanik.standing import note, standing_of
from lanik_qt.rules.lanik.structure import damage_wall
from lanik_qt.rules.lanik.wear import check_wear
from lanik_qt.rules.play import Play

INITIATIVE_DIE = 6
# What the log and the map say of a blow that does damage.
_DONE: dict[DamageKind, tuple[str, str]] = {
    "impact": ("batters {victim} for {damage}", ""),
    "grapple": ("grapples {victim} for {damage}", "grip {damage}"),
    "disarm": ("strikes at {victim}’s weapon for {damage}", "disarm {damage}"),
    "switch": ("outmanoeuvres {victim}", "switch"),
    "assassinate": ("takes {victim} unawares for {damage}", ""),
}


def face(play: Play, id: int, at: Point) -> None:
    """A man who means to hold a line keeps his front, and a sleeper does not stir."""
    fighter = play.fighters[id]
    sheet = sheet_of(fighter)
    if sheet.style != "phalanx" and not sheet.asleep:
        play.change(id, facing=round(bearing(fighter.at, at), 2))


def next_strike(play: Play, actor: int) -> StrikeId:
    return actor, len(standing_of(play.fighters[actor]).struck)


def initiative_parts(fighter: Fighter, blow: Blow) -> list[Part]:
    """Besides the die. Body size counts again, except for a shot."""
    size = [] if blow.shot else [Part("body size", tables.BODY_SIZE[fighter.size], "book")]
    return [*size, Part("attack score", blow.attack.total, "book")]


def initiative(play: Play, blows: Sequence[Blow]) -> dict[int, int]:
    """Rolls for the one who makes each blow."""
    totals, scores = {}, []
    for blow in blows:
        fighter = play.fighters[blow.actor]
        prompt, purpose = f"Initiative for {fighter.name}", f"initiative {blow.target}"
        roll = play.dice.roll(Throw((blow.actor, -1), purpose, INITIATIVE_DIE, prompt))
        parts = [Part(f"d{INITIATIVE_DIE}", roll, "book"), *initiative_parts(fighter, blow)]
        scores.append(Score(fighter.name, tuple(parts)))
        totals[blow.actor] = scores[-1].total
    first = [play.fighters[id].name for id in in_order(totals)[0]]
    text = (
        f"{first[0]} wins initiative"
        if len(first) == 1
        else f"{' and '.join(first)} tie for initiative"
    )
    detail = " · ".join(
        f"{score.total} for {score.name}" for score in sorted(scores, key=lambda s: -s.total)
    )
    play.tell(Report("order", text, detail, tuple(scores), actor=in_order(totals)[0][0]))
    return totals


def in_order(totals: Mapping[int, int]) -> list[list[int]]:
    """Fighters by initiative, highest first. Those who tie act together."""
    return [
        [id for id, total in totals.items() if total == best]
        for best in sorted(set(totals.values()), reverse=True)
    ]


def break_roll(play: Play, blow: Blow) -> int | None:
    """None when the GM has set the result."""
    return None if next_strike(play, blow.actor) in play.rulings else as_rolled(play, blow)


def as_rolled(play: Play, blow: Blow) -> int:
    """The d20, which still says whom a stray blow hits when the GM has set its damage."""
    prompt = f"{play.fighters[blow.actor].name} against {blow.victim}, needs {blow.needed} or less"
    return play.dice.roll(Throw(next_strike(play, blow.actor), "break", 20, prompt))


def missed_by(blow: Blow, roll: int) -> int:
    """0 unless the roll was a miss."""
    return 0 if breaks_defense(roll, blow.needed) else max(0, roll - blow.needed)


def strike(play: Play, battle: Battle, blow: Blow, timing: Timing = "now") -> int:
    """Rolls the attack and returns its damage."""
    return land(play, battle, blow, break_roll(play, blow), timing)


def land(
    play: Play,
    battle: Battle,
    blow: Blow,
    roll: int | None,
    timing: Timing,
    stray: Blow | None = None,
) -> int:
    """Carries out an attack whose d20 is known. A `stray` is the same one on someone else."""
    strike_id, needed = next_strike(play, blow.actor), blow.needed
    hit = roll is not None and (stray is not None or breaks_defense(roll, needed))
    damage = play.rulings.get(strike_id, 0)
    felt = stray if stray and (hit or damage) else blow
    # A hit keeps the wear of its natural 1, and a miss that of its 20.
    worn = roll or (die20 if (die20 := as_rolled(play, blow)) == (1 if damage else 20) else None)
    detail = "The GM set the result." if roll is None else told(roll, needed)
    if hit:
        die = felt.damage_roll
        shown = play.dice.roll(Throw(strike_id, "damage", die.sides, f"Damage to {felt.victim}"))
        damage = die.damage(shown)
        detail += f" Damage {die}: rolled {shown}."
    falls = not battle.bodies[blow.actor].fallen and is_out(play.fighters[blow.actor], play.house)
    text, effect = _words(blow, stray, damage, hit=hit)
    play.tell(
        Report(
            "hit" if damage else "miss",
            f"{battle.name(blow.actor)}{', as he falls,' * falls} {text}",
            detail,
            (*blow.scores[:2], *felt.scores[2:]) if hit else blow.scores[:2],
            blow.actor,
            None if felt.wall else felt.target,
            damage,
            strike_id,
            effect,
            felt.wall.at if felt.wall else None,
            roll,
        )
    )
    standing = standing_of(play.fighters[blow.actor])
    hurt = (felt.target,) if damage and felt.kind != "switch" else ()
    struck, wounded = (*standing.struck, blow.target), (*standing.wounded, *hurt)
    note(
        play, blow.actor, struck=struck, wounded=wounded, unsteady=False, fleeing=False, tries=None
    )
    if play.fighters[blow.actor].unnoticed:
        play.change(blow.actor, unnoticed=False)
        note(play, blow.actor, sprung=True)
    if damage and felt.wall:
        damage_wall(play, battle.survey, felt.wall, damage, blow.actor)
    elif damage:
        Harm(play, battle, felt, strike_id, timing).do(damage)
    check_wear(play, blow, worn, strike_id)
    return damage


def _words(blow: Blow, stray: Blow | None, damage: int, *, hit: bool) -> tuple[str, str]:
    if stray and (hit or damage):
        harm = f" for {damage}" if damage else ", but does no damage"
        if (stray.victim, stray.target) == (blow.victim, blow.target):
            return f"goes wide and hits {stray.victim}{harm}", ""
        return f"hits {stray.victim}{harm} ({blow.victim} was meant)", ""
    if not damage:
        effect = "gains nothing" if blow.kind == "switch" else "does no damage"
        return f"hits {blow.victim}, but {effect}" if hit else f"misses {blow.victim}", ""
    plain = (
        f"{'hits' if blow.wall else 'shoots' if blow.shot else 'wounds'} {{victim}} for {{damage}}"
    )
    text, effect = _DONE.get(blow.kind, (plain, ""))
    return text.format(victim=blow.victim, damage=damage), effect.format(damage=damage)


def told(roll: int, needed: int) -> str:
    natural = " A 1 always breaks defense." if roll == 1 > needed else ""
    natural = " A 20 always fails." if roll == 20 <= needed else natural
    return f"Needed {or_less(needed)}, rolled {roll}.{natural}"
