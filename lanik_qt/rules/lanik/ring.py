"""The ring around a loner: who has room, who waits, who is behind, and whom he can sweep."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from msgspec import Struct

from lanik_qt.model.facts import ShelterKind
from lanik_qt.model.plane import angle_between, bearing
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.physique import size_on_map
from lanik_qt.rules.lanik.position import Position


class Ring(Struct, frozen=True, gc=False):
    shelter: ShelterKind
    active: tuple[int, ...]
    behind: frozenset[int]  # the rearmost of a full ring in the open


def limit_for(position: Position, loner: int, opponent: int, shelter: ShelterKind) -> int:
    own, other = size_on_map(position.fighters[loner]), size_on_map(position.fighters[opponent])
    measured = tables.surround_limit(own, other, shelter)
    return position.ruled(None, loner, "surround_limit", measured)


def ring_around(position: Position, loner: int, opponents: Sequence[int]) -> Ring:
    able = [id for id in opponents if not helpless(position.fighters[id])]
    shelter = position.ruled(None, loner, "shelter", _shelter(position, loner, able))
    screened = position.survey.screened if len(opponents) > 1 else lambda *_: False
    # One who is helpless, or whose weapon is too short to strike, takes no one's place.
    idle = [id for id in opponents if id not in able or not position.can_strike(id, loner)]
    queue = sorted(
        set(opponents).difference(idle),
        key=lambda id: (
            -position.bodies[id].width,
            screened(id, loner),
            position.standing(id).arrived,
            id,
        ),
    )
    claims = [
        (id, position.bodies[id].width, limit_for(position, loner, id, shelter)) for id in queue
    ]
    active, full = _share_out(claims, position.house["ring_share"])
    behind = []
    if shelter == "open" and full and len(active) >= position.house["ring_behind"]:
        body = position.bodies[loner]
        behind = sorted(
            active,
            key=lambda id: (
                round(body.off_front(position.bodies[id].at) + 0.01),
                position.standing(id).arrived,
                id,
            ),
        )[-2:]
    return Ring(shelter, (*active, *idle), frozenset(behind))


def swept(position: Position, loner: int, chosen: int, others: Iterable[int]) -> list[int]:
    """The victims of one attack: the one he chose, and as many more as his size allows."""
    size = position.fighters[loner].size
    rest = sorted(set(others) - {chosen}, key=lambda id: (-position.bodies[id].width, id))
    limits = {
        id: tables.sweep_limit(size, size_on_map(position.fighters[id])) for id in (chosen, *rest)
    }
    # Counted by limit and not by size, or a man would sweep both a dwarf and an ogre.
    claims = [(id, limit, limit) for id, limit in limits.items()]
    return _share_out(claims, position.house["ring_share"])[0]


def _share_out(claims: Sequence[tuple[int, Hashable, int]], most: float) -> tuple[list[int], bool]:
    """Who gets in, and whether that leaves no room. A claim is an id, a kind and its limit."""
    admitted: list[int] = []
    counts: Counter[Hashable] = Counter()
    used = 0.0

    def room_for(kind: Hashable, limit: int) -> bool:
        return counts[kind] < limit and used + min(1 / limit, most) <= 1 + 1e-9

    for id, kind, limit in claims:
        if room_for(kind, limit):
            admitted.append(id)
            counts[kind] += 1
            used += min(1 / limit, most)
    return admitted, not any(room_for(kind, limit) for _, kind, limit in claims)


def _shelter(position: Position, loner: int, opponents: Sequence[int]) -> ShelterKind:
    shelter = position.survey.shelter(loner)
    if shelter.kind == "narrow" and shelter.axis is not None:
        at = position.bodies[loner].at
        ways = (bearing(at, position.bodies[id].at) for id in opponents)
        if len({angle_between(way, shelter.axis) < 90 for way in ways}) == 2:
            return "corridor"
    return shelter.kind
