"""Overlays that show a fighter's choices: where he can get, shelter, hide and charge."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice

import shapely

from lanik_qt.engine.session import Session
from lanik_qt.geometry import refuge
from lanik_qt.geometry.routes import Shares, frontier
from lanik_qt.geometry.survey import Terrain
from lanik_qt.model.facts import Body, ShelterKind
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import toward
from lanik_qt.rules.terms import Terms

_PACES: tuple[Tone, ...] = ("good", "warn", "bad")
_SHOOTERS = 8  # among the nearest so many, one from whom he can hide comes first
_SHELTERS: dict[ShelterKind, tuple[Tone, float]] = {
    "wall": ("faint", 0.13),
    "niche": ("good", 0.26),
    "corridor": ("guard", 0.2),
    "narrow": ("warn", 0.3),
}


def overlays(
    session: Session, id: int, wanted: Collection[str], archer: int | None
) -> list[Callable[[], Iterable[Mark]]]:
    """The rules are asked now. What is left to do is geometry, which any thread may do."""
    survey, judge = session.survey, session.judge
    body, terrain, paces = survey.bodies[id], survey.terrain, judge.paces(id)
    ways, terms = session.wayfinding, session.ruleset.terms
    near = max(6 * body.width, sorted(paces.values())[len(paces) // 2] if paces else 0)
    jobs: list[Callable[[], Iterable[Mark]]] = []
    if body.fallen:
        return jobs
    if session.game.embattled:
        asked = set(wanted) - {"reach"}
        return [lambda: [_above(body, "no overlay in a large battle: drag it, or point")]] * bool(
            asked
        )
    if "reach" in wanted and paces:
        free = judge.opponent(id) is None
        jobs.append(partial(_reach, ways, body, session.speed_shares(id), paces, terms, free=free))
    if "shelter" in wanted and not terms.shelter:
        jobs.append(lambda: [_above(body, "this game has no rule for shelter")])
    elif "shelter" in wanted:
        jobs.append(partial(_shelter, terrain, ways, body, session.speed_shares(id), near, terms))
    if "cover" in wanted:
        shooters = (other for other in survey.enemies(id) if judge.ranges(other))
        if archer not in survey.bodies or archer == id:
            archer = min(islice(shooters, _SHOOTERS), key=judge.lobs, default=None)
        if archer is None:
            jobs.append(lambda: [_above(body, "no archer: point at one and press the key again")])
        elif judge.lobs(archer):
            words = f"the shots of {session.game.fighters[archer].name} pass over cover"
            jobs.append(lambda: [_above(body, words)])
        else:
            jobs.append(partial(_cover, terrain, body, survey.bodies[archer], near))
    if "charges" in wanted:
        charges = judge.charges(id) or [_above(body, "no charge to show")]
        jobs.append(lambda: charges)
    return jobs


def _above(body: Body, words: str) -> Mark:
    return Mark("tag", ((body.at[0], body.at[1] - body.radius),), "faint", words)


def _reach(
    terrain: Terrain,
    body: Body,
    shares: Shares,
    paces: Mapping[str, float],
    terms: Terms,
    *,
    free: bool,
) -> Iterator[Mark]:
    """For one who is in a fight, and so seldom moves, only the edge of his first pace is drawn."""
    paces = paces if free else dict(islice(paces.items(), 1))
    regions = terrain.routes.ways(body, shares).within(body.at, list(paces.values()))
    for (pace, far), rings, tone in zip(paces.items(), regions, _PACES, strict=False):
        if hexes := terrain.barriers.index.board.lattice:
            rim = shapely.Polygon(hexes.rim(body.at, far / hexes.across))
            edge = shapely.MultiLineString([(*ring, ring[0]) for ring in rings])
            rings = refuge.rings_of(shapely.build_area(edge) & rim)
        if free and tone == _PACES[0]:
            yield Mark("region", (), tone, rings=rings)
        edges = frontier(rings, body, terrain.barriers)
        yield Mark("contour", (), tone, rings=tuple(edges))
        if edges:
            longest = max(edges, key=len)
            yield Mark(
                "tag", (longest[len(longest) // 2],), tone, f"{pace} {terms.far(far)}", row=-0.5
            )


def _shelter(
    terrain: Terrain, ways: Terrain, body: Body, shares: Shares, within: float, terms: Terms
) -> Iterator[Mark]:
    (reach,) = ways.routes.ways(body, shares).within(body.at, [within])
    spots = refuge.shelter_spots(body, within, reach, terrain.barriers, terrain.shelter)
    for at, kind in spots.items():
        tone, size = _SHELTERS[kind]
        yield Mark("dot", (at,), tone, radius=size * body.width)
    for kind in dict.fromkeys(spots.values()):
        nearest = next(at for at in spots if spots[at] == kind)
        yield Mark("tag", (nearest,), _SHELTERS[kind][0], kind)
    if not spots:
        yield _above(body, f"no shelter within {terms.far(within)}")


def _cover(terrain: Terrain, body: Body, archer: Body, within: float) -> Iterator[Mark]:
    eye = archer.posture_height * terrain.house["eye_height"]
    yield Mark("ring", (archer.at,), "bad", radius=archer.radius * 1.5)
    yield Mark("dashes", (toward(archer.at, body.at, archer.radius * 1.5), body.at), "bad")
    areas = refuge.cover_from(archer, eye, body, within, terrain.barriers)
    kinds: tuple[tuple[Tone, str], ...] = (("guard", "full cover"), ("warn", "half or soft cover"))
    for area, (tone, words) in zip(areas, kinds, strict=True):
        if spot := refuge.nearest_in(area, body.at):
            yield Mark("shade", (), tone, rings=refuge.rings_of(area))
            yield Mark("tag", (spot,), tone, words, row=-0.5)
