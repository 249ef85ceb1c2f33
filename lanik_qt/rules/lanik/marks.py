"""Lanik's measurements, as marks for the map."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain, filterfalse, islice, zip_longest

from lanik_qt.model.facts import Body, Line, Link
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import (
    Point,
    Segment,
    across,
    ahead,
    angle_between,
    bearing,
    between,
    metres,
    toward,
)
from lanik_qt.model.reports import signed
from lanik_qt.model.state import Game, House
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import Charge
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.hand import at_his_back
from lanik_qt.rules.lanik.kept import Kept
from lanik_qt.rules.lanik.missile import Shot, longest_shot
from lanik_qt.rules.lanik.moves import way_back
from lanik_qt.rules.lanik.ring import limit_for
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.siege import Siege
from lanik_qt.rules.lanik.structure import structure
from lanik_qt.rules.lanik.turns import roles

_CHARGES = 40
_SHELTERS = {
    "open": "in the open",
    "wall": "back to a wall",
    "niche": "in a niche",
    "corridor": "in a corridor",
    "narrow": "in a narrow hideout",
}


def _edges(a: Body, b: Body, inset: float = 1.0) -> Segment:
    return toward(a.at, b.at, a.radius * inset), toward(b.at, a.at, b.radius * inset)


def _above(body: Body) -> Point:
    return body.at[0], body.at[1] - body.radius - 0.3


def overview(battle: Battle, kept: Kept[Mark], lined: Kept[Mark]) -> list[Mark]:
    """The marks of every line and fight. Those of a line are kept man by man."""
    stale = set(filterfalse(lined.__contains__, battle.line_of))
    for line in (line for line in battle.survey.lines if not stale.isdisjoint(line.members)):
        for man, link in zip_longest(line.members, line.links):
            if link and (man in stale or link.right in stale):
                lined[man] = [*_link(battle, line, link), *_flanks(battle, line, man)]
            elif man not in lined:
                lined[man] = list(_flanks(battle, line, man))
    marks = list(chain.from_iterable(map(lined.__getitem__, battle.line_of)))
    for fight in battle.division.fights:
        if fight.loner not in kept:
            kept[fight.loner] = list(_fight(battle, fight))
        marks += kept[fight.loner]
    return marks + list(dents(battle.game, battle.house))


def dents(game: Game, house: House) -> Iterator[Mark]:
    walls = {wall.id: wall for wall in game.board.walls} if game.dents else {}
    for dent in game.dents:
        full = structure(walls[dent.wall], house)
        yield Mark("ring", (dent.at,), "bad", radius=0.3)
        yield Mark("tag", (dent.at,), "warn", f"{full - dent.damage} of {full}", row=0.4)


def _fight(battle: Battle, fight: Fight) -> Iterator[Mark]:
    bodies, loner, active = battle.bodies, battle.bodies[fight.loner], battle.active(fight)
    if step := battle.standing(fight.loner).step:
        yield Mark("sector", (loner.at,), "good", radius=step, spread=360)
    attackers = roles(battle, fight) if fight.takes_turns else None
    if fight.style == "close":
        a, b = (bodies[id] for id in fight.pair)
        around = math.dist(a.at, b.at) / 2 + max(a.radius, b.radius) + 0.08
        yield Mark("ring", (between(a.at, b.at),), "warn", radius=around)
    for id in fight.opponents:
        link = _edges(bodies[id], loner, 0.85)
        outside = (toward(bodies[id].at, loner.at, -bodies[id].radius - 0.15),)
        if id not in active:
            yield Mark("dashes", link, "faint")
            yield Mark("tag", outside, "faint", "waits", row=-0.5)
        elif fight.around(id):
            yield Mark("dashes", link, "warn")
        elif attackers and len(attackers) == 1:
            yield Mark("arrow", link if id in attackers else link[::-1], "warn")
        elif (len(active) > 1 or loner.forms_line) and at_his_back(battle, id, fight.loner):
            yield Mark("arrow", link, "bad")
            yield Mark("tag", outside, "bad", "+2", row=-0.5)
        else:
            yield Mark("arrow" if len(fight.opponents) > 1 else "line", link, "warn")


def _link(battle: Battle, line: Line, link: Link) -> Iterator[Mark]:
    men = battle.bodies[link.left], battle.bodies[link.right]
    ends = tuple(ahead(man.at, man.facing, man.radius + 0.1) for man in men)
    if link.gap:
        tone: Tone = "bad" if link.wedged else "warn"
        yield Mark("dashes", ends, tone)
        yield Mark("tag", (between(ends[0], ends[1]),), tone, "breach" if link.wedged else "gap")
    elif link.left in line.rear and link.right in line.rear:
        yield Mark("line", ends, "guard")
    else:
        held = all(battle.division.holds_phalanx(man.id) for man in men)
        yield Mark("bar", ends, "guard" if held else "bad")


def _flanks(battle: Battle, line: Line, id: int) -> Iterator[Mark]:
    man = battle.bodies[id]
    for end in (end for end in line.exposed if line.members[end] == id):
        flank = man.facing + (-100 if end == 0 else 100)
        yield Mark("sector", (man.at,), "warn", "", man.width * 1.3, flank, 80)


def reach(battle: Battle, id: int) -> Mark:
    body = battle.bodies[id]
    return Mark("ring", (body.at,), "plain", radius=body.radius + body.reach)


def shelter(battle: Battle, id: int, attacker: int | None = None) -> Iterator[Mark]:
    """The walls that cover him, and his ring with a notch for each place in it."""
    body, ring, measured = battle.bodies[id], battle.ring(id), battle.survey.shelter(id)
    if ring.shelter == "open" and len(battle.opponents(id)) < 2:
        return
    yield from (Mark("bar", wall, "good") for wall in measured.walls)
    yield from (Mark("dashes", span, "good") for span in measured.spans)
    others = battle.opponents(id)
    limit = limit_for(battle, id, attacker or next(iter(others), id), ring.shelter)
    ways = [270 + 360 * (place + 0.5) / limit for place in range(limit)]
    free = ways[:]
    for other in islice(ring.active, limit):
        toward_him = partial(angle_between, bearing(body.at, battle.bodies[other].at))
        free.remove(min(free, key=toward_him))
    for way in ways:
        tone: Tone = "good" if way in free else "bad"
        yield Mark("arc", (body.at,), tone, "", body.radius + 0.2, way, 360 / limit - 14)
    text = f"{_SHELTERS[ring.shelter]} · room for {limit}"
    yield Mark("tag", (_above(body),), "good", text)


def retreat(battle: Battle, id: int) -> Iterator[Mark]:
    if back := way_back(battle, id):
        body, (way, far) = battle.bodies[id], back
        tip = ahead(body.at, way, body.radius + far)
        yield Mark("arrow", (ahead(body.at, way, body.radius), tip), "good")
        yield Mark("tag", (tip,), "good", "may retreat")


def crew(battle: Battle, id: int) -> Iterator[Mark]:
    """A machine's crew, for the machine or any of them."""
    machine = id if battle.sheet(id).machine else battle.serves(id)
    if machine is not None:
        body, men = battle.bodies[machine], battle.crews[machine]
        yield Mark("ring", (body.at,), "guard", radius=body.radius + battle.house["crew_reach"])
        yield from (Mark("line", _edges(body, battle.bodies[man]), "guard") for man in men)
        needed = battle.sheet(machine).weapon.crew
        tone: Tone = "good" if len(men) == needed else "warn"
        yield Mark("tag", (_above(body),), tone, f"crew {len(men)} of {needed}")


def siege(attack: Siege, blow: Blow) -> Iterator[Mark]:
    body, at = attack.battle.bodies[attack.actor], attack.spot.at
    tone: Tone = "bad" if blow.reason else "plain"
    yield Mark("dashes" if blow.reason else "arrow", (toward(body.at, at, body.radius), at), tone)
    if attack.spot.wall.kind != "door":
        yield Mark("ring", (at,), tone, radius=attack.battle.house["breach_width"] / 2)
    if blow.shot:
        text = f"{metres(attack.distance)} · {attack.band or 'out of range'}"
        yield Mark("tag", (between(body.at, at),), tone, text)


def stare(battle: Battle, blow: Blow) -> Iterator[Mark]:
    ends = _edges(battle.bodies[blow.actor], battle.bodies[blow.target])
    yield Mark("dashes", ends, "bad" if blow.reason else "guard")


def ranges(battle: Battle, id: int) -> Iterator[Mark]:
    body, longest = battle.bodies[id], longest_shot(battle.sheet(id))
    if longest and battle.sheet(id).weapon.ammunition != 0 and id not in battle.contacts:
        if least := battle.sheet(id).weapon.min_range:
            yield Mark("ring", (body.at,), "bad", radius=least)
            yield Mark("tag", (ahead(body.at, body.facing + 20, least),), "faint", "too near")
        improvised = battle.sheet(id).weapon.improvised
        for band, far in tables.band_ends(longest, improvised=improvised).items():
            penalty = tables.RANGE_BANDS[band]
            text = f"{band} ({signed(penalty) if penalty else 0}) to {metres(far)}"
            yield Mark("ring", (body.at,), "faint", radius=far)
            yield Mark("tag", (ahead(body.at, body.facing - 20, far),), "faint", text)


def hand(battle: Battle, blow: Blow) -> Iterator[Mark]:
    actor, target = battle.bodies[blow.actor], battle.bodies[blow.target]
    gap, edges = battle.survey.contact(blow.actor, blow.target).gap, _edges(actor, target)
    tone: Tone = "bad" if blow.reason else "plain"
    yield reach(battle, blow.actor)
    yield Mark("dashes" if blow.reason else "arrow", _edges(actor, target, 0.85), tone)
    if gap > 0.6 and (blow.reason or len(battle.opponents(blow.target)) < 2):  # no room in a ring
        yield Mark("tag", (between(*edges),), tone, metres(gap))
    yield from shelter(battle, blow.target, blow.actor)
    if blow.switch and blow.switch.at:
        yield Mark("sector", (blow.switch.at,), "good", radius=actor.radius, spread=360)
    if blow.facts["from_behind"]:
        rear = battle.house["rear_arc"]
        yield Mark("sector", (target.at,), "bad", "", target.width * 1.4, target.facing + 180, rear)


def charge(run: Charge) -> Iterator[Mark]:
    body, lane = run.battle.bodies[run.actor], run.lane
    way = bearing(body.at, run.battle.bodies[run.target].at)
    edges = partial(across, degrees=way, half=body.radius)
    end = lane.stop or lane.end
    tone: Tone = "good" if run.gait else "bad"
    yield Mark("area", (*edges(lane.start), *edges(end)[::-1]), tone)
    yield Mark("ring", (end,), tone, radius=body.radius)
    if lane.stop:
        yield Mark("dashes", (lane.stop, lane.end), "bad")
        yield Mark("tag", (edges(lane.stop)[0],), "bad", "lane blocked")
        return
    for gait, far in run.gaits.items():
        if 0 < far - run.carried <= lane.run_up and not run.slowed:
            tick = edges(ahead(lane.start, way, far - run.carried))
            yield Mark("line", tick, "plain")
            yield Mark("tag", (min(tick, key=lambda point: point[1]),), "faint", gait)
    text = f"run-up {metres(run.run_up or 0)} · {run.gait or 'no charge'}"
    yield Mark("tag", (between(lane.start, lane.end, 0.72),), tone, text)


def charges(battle: Battle, id: int) -> Iterator[Mark]:
    """Whom he can charge, among the nearest."""
    if battle.standing(id).acted:
        yield Mark("tag", (_above(battle.bodies[id]),), "faint", "no charge: he has acted")
        return
    for target in battle.survey.enemies(id)[:_CHARGES]:
        run, other = Charge(battle, id, target), battle.bodies[target]
        if not run.blow().reason:
            yield Mark("arrow", _edges(battle.bodies[id], other), "good" if run.arrives else "warn")
            later = "" if run.arrives else f" in {run.segments} segments"
            yield Mark(
                "tag", (_above(other),), "good" if run.arrives else "warn", f"{run.gait}{later}"
            )


def shot(aimed: Shot) -> Iterator[Mark]:
    battle, cover = aimed.battle, aimed.cover
    shooter, target = battle.bodies[aimed.actor], battle.bodies[aimed.target]
    tone: Tone = "bad" if aimed.hidden or not aimed.band else "plain"
    yield Mark("area", cover.cone, tone)
    yield from (Mark("bar", barrier, "bad") for barrier in cover.barriers)
    text = f"{metres(aimed.distance)} · {aimed.band or 'out of range'}"
    yield Mark("tag", (between(shooter.at, target.at),), tone, text)
    if aimed.solid or aimed.soft:
        hidden = math.floor((aimed.solid + aimed.soft) * 100 + 0.5)
        yield Mark("tag", (_above(target),), "warn", f"{hidden}% covered")
    if len(aimed.group.members) > 1:
        for member in (battle.bodies[id] for id in aimed.group.members if id != aimed.target):
            friend = not member.opposes(shooter)
            yield Mark(
                "ring", (member.at,), "bad" if friend else "faint", radius=member.radius + 0.12
            )
