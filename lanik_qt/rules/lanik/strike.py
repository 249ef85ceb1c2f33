"""Rolling one attack, and what it does to its victim."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from lanik_qt.model.plane import bearing
from lanik_qt.model.reports import Part, Report, ReportKind, Score, StrikeId
from lanik_qt.model.state import MOST_WOUNDS
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.rolls import breaks_defense
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import is_out, sheet_of, standing_of
from lanik_qt.rules.play import Play


def note(play: Play, id: int, **fields: Any) -> None:
    """Changes a fighter's standing."""
    play.change(id, status=replace(standing_of(play.fighters[id]), **fields))


def face(play: Play, id: int, other: int) -> None:
    """A man who means to hold a line keeps his front."""
    fighter = play.fighters[id]
    if sheet_of(fighter).style != "phalanx":
        play.change(id, facing=round(bearing(fighter.at, play.fighters[other].at), 2))


def next_strike(play: Play, actor: int) -> StrikeId:
    return actor, len(standing_of(play.fighters[actor]).struck)


def initiative(play: Play, blows: Sequence[Blow]) -> dict[int, int]:
    """Rolls for the one who makes each blow. Body size counts again, except for a shot."""
    totals, scores = {}, []
    for blow in blows:
        fighter = play.fighters[blow.actor]
        prompt = f"Initiative for {fighter.name}"
        roll = play.dice.roll(Throw((blow.actor, -1), f"initiative {blow.target}", 6, prompt))
        parts = [Part("d6", roll, "book"), Part("attack score", blow.attack.total, "book")]
        if blow.style != "missile":
            parts.insert(1, Part("body size", tables.BODY_SIZE[fighter.size], "book"))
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
    play.tell(Report("order", text, detail, tuple(scores)))
    return totals


def break_roll(play: Play, blow: Blow) -> int | None:
    """None when the GM has set the result."""
    strike = next_strike(play, blow.actor)
    if strike in play.rulings:
        return None
    actor, target = (play.fighters[id].name for id in (blow.actor, blow.target))
    prompt = f"{actor} against {target}, needs {blow.needed} or less"
    return play.dice.roll(Throw(strike, "break", 20, prompt))


def strike(play: Play, blow: Blow, *, pending: bool = False) -> int:
    """Rolls the attack and returns its damage. `pending` damage waits for the segment's end."""
    return land(play, blow, break_roll(play, blow), pending=pending)


def land(
    play: Play, blow: Blow, roll: int | None, *, pending: bool, stray: Blow | None = None
) -> int:
    """Carries out an attack whose d20 is known. A `stray` is the same shot on someone else."""
    strike_id, felt = next_strike(play, blow.actor), stray or blow
    actor, victim = play.fighters[blow.actor].name, play.fighters[felt.target].name
    hit = roll is not None and (stray is not None or breaks_defense(roll, blow.needed))
    damage = play.rulings.get(strike_id, 0)
    detail = "The GM set the result." if roll is None else _told(roll, blow.needed)
    if hit:
        die = felt.damage_roll
        shown = play.dice.roll(Throw(strike_id, "damage", die.sides, f"Damage to {victim}"))
        damage = die.damage(shown)
        detail += f" Damage {die}: rolled {shown}."
    if stray:
        aimed = play.fighters[blow.target].name
        text = f"{actor} misses {aimed} and hits {victim} for {damage}"
    elif damage:
        text = f"{actor} {'shoots' if blow.style == 'missile' else 'wounds'} {victim} for {damage}"
    else:
        text = f"{actor} hits {victim}, but does no damage" if hit else f"{actor} misses {victim}"
    scores = (*blow.scores[:2], *felt.scores[2:]) if hit else blow.scores[:2]
    kind: ReportKind = "hit" if damage else "miss"
    play.tell(Report(kind, text, detail, scores, blow.actor, felt.target, damage, strike_id))
    standing = standing_of(play.fighters[blow.actor])
    wounded = (*standing.wounded, felt.target) if damage else standing.wounded
    note(play, blow.actor, struck=(*standing.struck, blow.target), wounded=wounded)
    if damage:
        _wound(play, felt.target, damage, pending=pending)
    return damage


def _told(roll: int, needed: int) -> str:
    natural = " A 1 always breaks defense." if roll == 1 > needed else ""
    natural = " A 20 always fails." if roll == 20 <= needed else natural
    return f"Needed {needed}, rolled {roll}.{natural}"


def _wound(play: Play, id: int, damage: int, *, pending: bool) -> None:
    before = play.fighters[id]
    play.change(id, wounds=min(MOST_WOUNDS, before.wounds + damage))
    if pending:
        note(play, id, hurt=True, pending=standing_of(before).pending + damage)
    else:
        note(play, id, hurt=True, staggered=True)
    if is_out(play.fighters[id]) and not is_out(before):
        tell_fall(play, id)
    elif before.wounds < sheet_of(before).health <= before.wounds + damage:
        text = f"{before.name} will fall"
        play.tell(Report("order", text, "The damage takes effect when the segment ends."))


def tell_fall(play: Play, id: int) -> None:
    play.tell(Report("fall", f"{play.fighters[id].name} is out of the fight", target=id))


def in_order(totals: Mapping[int, int]) -> list[list[int]]:
    """Fighters by initiative, highest first. Those who tie act together."""
    return [
        [id for id, total in totals.items() if total == best]
        for best in sorted(set(totals.values()), reverse=True)
    ]
