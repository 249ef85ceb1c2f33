"""What the party sees now, and the ground that it remembers."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.refuge import rings_of
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.geometry.vision import Area, lit_parts, united
from lanik_qt.model.commands import Command, Edit, Move, Redraw, SwingDoor, Visit
from lanik_qt.model.facts import Body
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Path, between
from lanik_qt.model.reports import ways_taken
from lanik_qt.model.state import Game, Patch, among
from lanik_qt.rules.play import Play

NOWHERE = Area(shapely.Polygon())
# The fog stands back this far, in metres, so that the face of a wall shows.
WALL_FACE = 0.14
HAIRLINE = 0.005  # half the width of a chink that is not remembered
# A walker looks round this often, in metres, but no more than so many times in one act.
_PACE, _MOST_LOOKS = 1.0, 60


def party(game: Game) -> list[int]:
    theirs = {side for side in game.sides if among(side, game.player_sides)}
    return [id for id, one in game.fighters.items() if one.side in theirs and not one.concealed]


def seen_by(viewers: Iterable[Body], game: Game, survey: MapSurvey) -> list[Area]:
    """In parts that overlap. In the dark he sees what is lit, and knows what is in his reach."""
    vision, parts = survey.terrain.vision, list[Area]()
    by_light: list[Area] = []
    for body in sorted(viewers, key=lambda body: not body.torch):  # he sees all of his own
        if not body.blind and (game.light != "dark" or body.dark_sight):
            parts.append(vision.field(body))
        else:
            parts += vision.felt(body)
            by_light += [] if body.blind else [vision.field(body)]
    for pool in (*vision.lamplight, *survey.torchlight.values()) if by_light else ():
        parts += lit_parts(by_light, pool)
    return parts


def lamplight(game: Game, survey: MapSurvey) -> tuple[Area, ...]:
    """One pool for each lamp, or none by day."""
    return survey.terrain.vision.lamplight if game.light != "day" else ()


def glows(game: Game, survey: MapSurvey, within: list[Area] | None = None) -> Iterator[Mark]:
    """The light of each torch, or as much of it as falls within these."""
    for body, pool in survey.torchlight.items() if game.light != "day" else ():
        parts = [pool] if within is None else lit_parts(within, pool)
        lit, board = united(parts), shapely.box(0, 0, *game.board.size)
        if rings := rings_of(lit if board.covers(lit.envelope) else lit & board):
            yield Mark("glow", (body.at,), radius=body.torch, rings=rings)


def _polygons(area: BaseGeometry) -> Iterator[shapely.Polygon]:
    return (part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon))


def patches_of(
    area: BaseGeometry, *, shown: bool = True, explored: bool = False
) -> tuple[Patch, ...]:
    def rings(part: shapely.Polygon) -> tuple[Path, ...]:
        return tuple(
            tuple((round(x, 3), round(y, 3)) for x, y in ring.coords)
            for ring in (part.exterior, *part.interiors)
        )

    return tuple(
        Patch(rings(part), shown, explored) for part in _polygons(area) if part.area > 0.01
    )


class Memory:
    """The explored ground as one shape. Most acts only add to it."""

    def __init__(self) -> None:
        self._patches: tuple[Patch, ...] = ()
        self._area = NOWHERE

    def area(self, patches: tuple[Patch, ...]) -> Area:
        if patches[: len(self._patches)] != self._patches:
            self._patches, self._area = (), NOWHERE
        for shown, run in groupby(patches[len(self._patches) :], lambda patch: patch.shown):
            shapes = [shapely.Polygon(patch.rings[0], patch.rings[1:]).buffer(0) for patch in run]
            known, change = self._area.shape, shapely.union_all(shapes)
            self._area = Area(known | change if shown else known - change)
        self._patches = patches
        return self._area

    def added(self, command: Command, before: Game, play: Play, surveyor: Surveyor) -> Game:
        """Keeps what an act takes out of sight. The GM's own changes explore nothing."""
        after = play.game
        if isinstance(command, Visit) and command.origin:
            before = before.turned_to(command.origin)
        by_hand = isinstance(command, Redraw | Edit) or (
            isinstance(command, Move) and command.lifted
        )
        if before.fog != "sight" or by_hand or before.site not in after.sites:
            return after
        there = after if after.site == before.site else after.turned_to(before.site)
        if there.patches is not before.patches:
            return after
        survey = surveyor.measure(before)
        looks = list(_looks(ways_taken(play.reports), before, there, survey, surveyor))
        if not looks:
            return after
        lost, known = seen_by(looks, before, survey), self.area(before.patches).shape
        if isinstance(command, SwingDoor):
            still = set(seen_by(looks, there, surveyor.measure(there)))
            lost = [part for part in lost if part not in still]
        lost = [part for part in lost if not known.covers(part.shape)]
        if not (new := united(lost) & shapely.box(0, 0, *before.board.size)).area:
            return after
        new -= known
        # The margin closes the hairlines between one patch and the next.
        solid = new.buffer(-HAIRLINE).buffer(0.03, join_style="mitre", mitre_limit=1.5)
        patches = patches_of(solid.simplify(0.01), explored=True)
        there = replace(there, patches=before.patches + patches)
        return there if after.site == before.site else there.turned_to(after.site)


def _outlook(body: Body) -> tuple[object, ...]:
    return body.at, body.fallen, body.blind, body.posture_height


def _looks(
    paths: Mapping[int, Path], before: Game, after: Game, survey: MapSurvey, surveyor: Surveyor
) -> Iterable[Body]:
    changed = before.light != after.light or not before.open_doors <= after.open_doors
    # Until they have explored anything, the GM may only be setting up.
    changed |= before.fog != after.fog and any(patch.explored for patch in before.patches)
    for id in party(before):
        body, now = survey.bodies[id], after.fighters.get(id)
        if body.fallen or (
            now and not changed and _outlook(surveyor.body(after, now)) == _outlook(body)
        ):
            continue
        yield body
        legs = list(pairwise(paths.get(id, (body.at, now.at) if now else ())))
        pace = max(
            _PACE * before.board.grain,
            sum(math.dist(*leg) for leg in legs) * len(paths) / _MOST_LOOKS,
        )
        for a, b in legs:
            steps = math.ceil(math.dist(a, b) / pace)
            for at in (between(a, b, n / steps) for n in range(1, steps + 1)):
                ground = survey.terrain.land.height(at)
                yield replace(
                    body, at=at, elevation=before.fighters[id].moved_to(at, ground).elevation
                )
