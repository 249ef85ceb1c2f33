"""Puts the leaves that a player has been sent together again, and plays on them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.fog import NOWHERE, patches_of
from lanik_qt.engine.glimpse import Glimpse, middle
from lanik_qt.engine.history import History
from lanik_qt.engine.leaves import Leaf
from lanik_qt.engine.session import Session
from lanik_qt.engine.views import fenced
from lanik_qt.geometry.survey import Terrain
from lanik_qt.geometry.vision import Area
from lanik_qt.model.board import Board, Floor
from lanik_qt.model.events import Act
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Game, Patch


class Atlas(NamedTuple):
    board: Board
    known: Area = NOWHERE
    charted: bool = False  # until the first ground has come, even if that is none


def shape_of_all(patches: Iterable[Patch]) -> BaseGeometry:
    return shapely.union_all([_shape(patch) for patch in patches] or [shapely.Polygon()])


@lru_cache(maxsize=4096)
def _shape(patch: Patch) -> BaseGeometry:
    return shapely.Polygon(patch.rings[0], patch.rings[1:]).buffer(0)


@lru_cache(maxsize=4096)
def _rejoined(pieces: tuple[Floor, ...]) -> list[Floor]:
    whole = shape_of_all(Patch((piece.points,)) for piece in pieces).simplify(0.002)
    return [replace(pieces[0], points=patch.rings[0][:-1]) for patch in patches_of(whole)]


def atlas_of(bare: Board, leaves: Collection[Leaf], earlier: Atlas | None) -> Atlas:
    layers = defaultdict(list)
    for layer, floor in chain.from_iterable(leaf.floors for leaf in leaves):
        layers[layer].append(floor)
    walls = dict.fromkeys(wall for leaf in leaves for wall in leaf.walls)
    board = replace(
        bare,
        walls=tuple(replace(wall, id=id) for id, wall in enumerate(walls, 1)),
        floors=tuple(floor for n in sorted(layers) for floor in _rejoined(tuple(layers[n]))),
        lamps=tuple(dict.fromkeys(lamp for leaf in leaves for lamp in leaf.lamps)),
        rubble=tuple(dict.fromkeys(line for leaf in leaves for line in leaf.rubble)),
        notes=tuple(dict.fromkeys(note for leaf in leaves for note in leaf.labels)),
    )
    known = Area(shape_of_all(patch for leaf in leaves for patch in leaf.ground))
    return Atlas(earlier.board if earlier and earlier.board == board else board, known, True)


class GuestSession(Session):
    """A game that is only told, and never played here."""

    no_way = "no known way leads there"

    def __init__(self, glimpse: Glimpse, atlas: Atlas) -> None:
        self.atlas = atlas
        super().__init__(History(self._game(glimpse)))
        self._scout, self._fence = self.surveyor.fork(), (NOWHERE, atlas.board)

    def _game(self, glimpse: Glimpse) -> Game:
        board, middles = self.atlas.board, glimpse.eyeful.open_doors
        doors = (
            frozenset(door.id for door in board.doors if middle(door) in middles)
            if middles
            else frozenset()
        )
        return replace(glimpse.game, board=board, open_doors=doors)

    def take(self, glimpse: Glimpse, atlas: Atlas, reports: Sequence[Report]) -> None:
        self.atlas = atlas
        self.history = History(
            game := self._game(glimpse), [Act("", game.segment, (), tuple(reports))]
        )
        self.go_to(1)

    @property
    def wayfinding(self) -> Terrain:
        """A way through the fog might be none."""
        if self._fence[0] is not self.atlas.known:
            self._fence = self.atlas.known, fenced(self.game, self.atlas.known.shape).board
        return self._scout.measure(replace(self.game, board=self._fence[1], fighters={})).terrain
