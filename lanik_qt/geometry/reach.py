"""Who can strike whom."""

import math
from collections.abc import Collection, Mapping

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.model.facts import Body, Contact
from lanik_qt.model.plane import SLACK
from lanik_qt.model.state import House

Contacts = Mapping[int, Mapping[int, Contact]]


def gap(a: Body, b: Body) -> float:
    level = max(0.0, math.dist(a.at, b.at) - (a.width + b.width) / 2)
    if a.elevation == b.elevation:
        return level
    low, high = (a, b) if a.elevation < b.elevation else (b, a)
    return math.hypot(level, max(0.0, high.elevation - low.elevation - low.height))


def contact(a: Body, b: Body, barriers: Barriers, house: House) -> tuple[Contact, Contact]:
    """How `a` stands to `b`, and `b` to `a`."""
    apart = gap(a, b)
    walls = barriers.walls_between(a.at, b.at, max(a.elevation, b.elevation))
    top = max(piece.top for piece in walls) if walls else -math.inf
    a_walled = top > a.elevation + a.height * house["fight_over"] + SLACK
    b_walled = top > b.elevation + b.height * house["fight_over"] + SLACK
    a_reaches = not a_walled and apart <= a.reach + SLACK
    b_reaches = not b_walled and apart <= b.reach + SLACK
    level = (
        top <= min(a.elevation, b.elevation)
        and abs(a.elevation - b.elevation) < house["higher_ground"] - SLACK
    )
    if level and not (a.aloft and b.aloft) and not barriers.index.land.level:  # or a chasm
        stride = min(a.stride, b.stride) + SLACK
        level = not any(piece.drop > stride for piece in barriers.near(a.at, b.at))
    darts_in = level and a.mounted == b.mounted
    return (
        Contact(apart, a_reaches, b_reaches, darts_in, a_walled, level),
        Contact(apart, b_reaches, a_reaches, darts_in, b_walled, level),
    )


def contacts(
    crowd: Crowd,
    barriers: Barriers,
    house: House,
    earlier: Contacts,
    changed: Collection[int],
    bodies: Mapping[int, Body],
) -> Contacts:
    """All engagements. Those among unchanged bodies are taken over from `earlier`."""
    if not changed:
        return earlier
    new: dict[int, dict[int, Contact]] = {id: {} for id in changed}

    def of(id: int) -> dict[int, Contact]:
        if id not in new:
            new[id] = {foe: how for foe, how in earlier.get(id, {}).items() if foe not in changed}
        return new[id]

    for id in changed:
        for foe in earlier.get(id, ()):
            of(foe)
        if not (a := bodies.get(id)) or a.fallen or a.aloof:
            continue
        for b in crowd.near(a.at, a.at, a.radius + crowd.longest_reach + SLACK):
            if (b.id in changed and b.id < a.id) or b.aloof or not a.opposes(b):
                continue
            if gap(a, b) <= max(a.reach, b.reach) + SLACK:
                forth, back = contact(a, b, barriers, house)
                if forth.engaged:
                    new[id][b.id], of(b.id)[id] = forth, back
    # In one order, whatever was measured before.
    found = dict(earlier)
    for id, foes in new.items():
        if foes:
            found[id] = dict(sorted(foes.items()))
        else:
            found.pop(id, None)
    in_order = all(id in earlier or not foes for id, foes in new.items())
    return found if in_order else {id: found[id] for id in sorted(found)}
