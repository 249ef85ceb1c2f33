"""What the party sees now, and the ground that it remembers."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.geometry.vision import lit_part
from lanik_qt.model.commands import Command, Edit, Move, Redraw
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Path, between
from lanik_qt.model.state import Game, Patch, among

NOWHERE: BaseGeometry = shapely.Polygon()
# A walker looks round this often, in metres, but no more than so many times in one act.
_PACE, _MOST_LOOKS = 1.0, 60


def party(game: Game) -> list[int]:
    return [
        id
        for id, one in game.fighters.items()
        if among(one.side, game.player_sides) and not one.concealed
    ]


def seen_by(viewers: Sequence[Body], game: Game, survey: MapSurvey) -> BaseGeometry:
    """In the dark he sees what is lit, and knows what is within his reach."""
    vision, dark = survey.terrain.vision, game.light == "dark"
    areas = []
    for body in viewers:
        if body.blind or (dark and not body.dark_sight):
            torches = () if body.blind else survey.torchlight
            areas += [vision.lamplit(body), *lit_part(vision.field(body), torches)]
        else:
            areas.append(vision.field(body))
    return shapely.union_all([part for area in areas for part in _polygons(area)])


def _polygons(area: BaseGeometry) -> Iterator[shapely.Polygon]:
    return (part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon))


def patches_of(area: BaseGeometry, *, shown: bool = True) -> tuple[Patch, ...]:
    def rings(part: shapely.Polygon) -> tuple[Path, ...]:
        return tuple(
            tuple((round(x, 3), round(y, 3)) for x, y in ring.coords)
            for ring in (part.exterior, *part.interiors)
        )

    return tuple(Patch(rings(part), shown) for part in _polygons(area) if part.area > 0.01)


class Memory:
    """The explored ground as one shape. Most acts only add to it."""

    def __init__(self) -> None:
        self._patches: tuple[Patch, ...] = ()
        self._area = NOWHERE

    def area(self, patches: tuple[Patch, ...]) -> BaseGeometry:
        if patches[: len(self._patches)] != self._patches:
            self._patches, self._area = (), NOWHERE
        for shown, run in groupby(patches[len(self._patches) :], lambda patch: patch.shown):
            shapes = [shapely.Polygon(patch.rings[0], patch.rings[1:]).buffer(0) for patch in run]
            change = shapely.union_all(shapes)
            self._area = self._area | change if shown else self._area - change
        self._patches = patches
        return self._area

    def added(self, command: Command, before: Game, after: Game, surveyor: Surveyor) -> Game:
        """Keeps what an act takes out of sight. The GM's own changes explore nothing."""
        by_hand = isinstance(command, Redraw | Edit) or (
            isinstance(command, Move) and command.lifted
        )
        if before.fog != "sight" or by_hand or before.site not in after.sites:
            return after
        there = after if after.site == before.site else after.turned_to(before.site)
        if there.patches is not before.patches:
            return after
        survey = surveyor.measure(before)
        looks = list(_looks(command, before, there, survey, surveyor))
        if not looks:
            return after
        whole = shapely.box(0, 0, *before.board.size)
        new = (seen_by(looks, before, survey) & whole) - self.area(before.patches)
        # The margin closes the hairlines between one patch and the next.
        slight = new.buffer(-0.005).buffer(0.03, join_style="mitre", mitre_limit=1.5).simplify(0.01)
        there = replace(there, patches=before.patches + patches_of(slight))
        return there if after.site == before.site else there.turned_to(after.site)


def _outlook(body: Body) -> tuple[object, ...]:
    return body.at, body.fallen, body.blind, body.posture_height


def _looks(
    command: Command, before: Game, after: Game, survey: MapSurvey, surveyor: Surveyor
) -> Iterable[Body]:
    changed = (before.open_doors, before.light) != (after.open_doors, after.light)
    paths = command.paths if isinstance(command, Move) else {}
    for id in party(before):
        body, now = survey.bodies[id], after.fighters.get(id)
        if body.fallen or (
            now and not changed and _outlook(surveyor.body(after, now)) == _outlook(body)
        ):
            continue
        yield body
        legs = list(pairwise(paths.get(id, (body.at, now.at) if now else ())))
        pace = max(_PACE, sum(math.dist(*leg) for leg in legs) * len(paths) / _MOST_LOOKS)
        for a, b in legs:
            steps = math.ceil(math.dist(a, b) / pace)
            for at in (between(a, b, n / steps) for n in range(1, steps + 1)):
                ground = survey.terrain.land.height(at)
                yield replace(
                    body, at=at, elevation=before.fighters[id].moved_to(at, ground).elevation
                )
