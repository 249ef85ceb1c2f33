"""What one seat at a hosted table is told of the fighters. The ground is in `chart`."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import shapely
from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.engine.fog import NOWHERE, glows, party, patches_of
from lanik_qt.engine.session import Session
from lanik_qt.engine.views import Onlooker, Sighting, lying_in, sighting
from lanik_qt.geometry.vision import Area, united
from lanik_qt.model.board import Board, Place, Wall
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point, between
from lanik_qt.model.state import Fighter, Game, Patch, among


class Eyeful(Struct, frozen=True):
    seen: tuple[Patch, ...] | None = None  # None where all known ground is in sight
    glows: tuple[Mark, ...] = ()
    open_doors: tuple[Place, ...] = ()  # by their middles, as a wall's id would tell of others
    unsighted: tuple[int, ...] = ()  # his own who will attack one whom he does not see yet


class Glimpse(Struct, frozen=True):
    game: Game  # on a bare board
    eyeful: Eyeful


def middle(door: Wall) -> Point:
    x, y = between(door.points[0], door.points[-1])
    return round(x, 3), round(y, 3)


class Lookout:
    """Reads a game once for the whole party, and then narrows that to each seat's eyes."""

    def __init__(self) -> None:
        self._onlooker = Onlooker()
        self._dressed: dict[int, tuple[object, Fighter]] = {}
        self._outline = lru_cache(maxsize=64)(_outline)

    def read(self, session: Session, *, exact: bool) -> None:
        """With `exact` the enemies' numbers are open."""
        self._game, self._survey, self._ruleset = session.game, session.survey, session.ruleset
        self._judge = session.judge
        self.view, self._exact = self._onlooker.view(self._game, self._survey), exact
        self.party = party(self._game)
        self._glimpses: dict[tuple[int, ...], Glimpse] = {}
        board, walls = self._game.board, self._survey.walls.walls
        self._doors = tuple(sorted(middle(walls[id]) for id in self.view.game.open_doors))
        self._board = Board(
            board.size,
            ground=board.ground,
            grid_at=board.grid_at,
            square=board.square,
            picture=board.picture and "tiles",
            hexes=board.hexes,
        )
        self._dressed = {id: self._dress(id) for id in self.view.game.fighters}

    def _dress(self, id: int) -> tuple[object, Fighter]:
        one, whole = self._game.fighters[id], self._exact or id in self.party
        key = one, whole, id in self.party, self._game.house
        if (known := self._dressed.get(id)) and known[0] == key:
            return known
        one = one if whole else self._ruleset.outward(one, self._survey.terrain.house)
        routed, order = bool(one.unit and one.routed), one.order if id in self.party else None
        shown = {name: getattr(one, name) for name in _SHOWN}
        return key, Fighter(id, **shown, routed=routed, order=order)

    def glimpse(self, eyes: Collection[int]) -> Glimpse:
        """With no one of his own on his feet, a seat has the eyes of the whole party."""
        eyes = [id for id in eyes if not self._survey.bodies[id].fallen]
        key = tuple(sorted(eyes or self.party)) if self._game.fog == "sight" else ()
        if key not in self._glimpses:
            public = self.view.game
            sight = sighting(self._game, self._survey, self.party, key, list(public.fighters))
            lit = glows(self._game, self._survey, sight.fields) if key else self.view.glows
            game = self._as_known(sight)
            # Under fog by hand, what is revealed stands out from what was explored.
            areas = sight.seen if key or self.view.remembered is NOWHERE else self.view.seen
            seen = None if areas is None else self._outline(tuple(areas))
            eyeful = Eyeful(
                seen, tuple(_unplaced(list(lit), game)), self._doors, self._unsighted(key, game)
            )
            self._glimpses[key] = Glimpse(game, eyeful)
        return self._glimpses[key]

    def _unsighted(self, eyes: Collection[int], known: Game) -> tuple[int, ...]:
        """Archers who will rise from cover. It tells of no one whom they would not see then."""
        fighters = self._game.fighters
        return tuple(
            intent.actor
            for intent in (self._judge.agenda(set(eyes)) if eyes and known.light != "dark" else ())
            if intent.actor in eyes
            and intent.action == "rise"
            and intent.target not in known.fighters
            and (target := fighters.get(intent.target or 0))
            and not self._game.keeps_secret(target)
        )

    def _as_known(self, sight: Sighting) -> Game:
        game, ruleset, known = self._game, self._ruleset, set(sight.shown)
        fighters = {id: ruleset.among(self._dressed[id][1], known) for id in sorted(known)}
        sides = {*game.player_sides, *(one.side for one in fighters.values())}
        allies = (tuple(side for side in each if among(side, sides)) for each in game.alliances)
        things = lying_in(sight.seen, self.view.game.dropped)
        return Game(
            title="",
            ruleset=game.ruleset,
            board=self._board,
            fighters=fighters,
            seed=0,
            segment=game.segment,
            wind=game.wind,
            light=game.light,
            player_sides=game.player_sides,
            pairings=tuple(pair for pair in game.pairings if known.issuperset(pair)),
            house=game.house,
            options=game.options,
            alliances=tuple(each for each in allies if len(each) > 1),
            neutral=tuple(side for side in game.neutral if among(side, sides)),
            dropped=tuple(replace(thing, item=ruleset.item_type()) for thing in things),
        )


_SHOWN = (
    "name", "side", "at", "sheet", "status", "facing", "size",
    "posture", "elevation", "wounds", "ground", "torch", "portrait", "unit", "post",
)  # fmt: skip


def _outline(seen: Sequence[Area]) -> tuple[Patch, ...]:
    """Simplified, since a corner in a straight wall would be the jamb of a secret door."""
    return patches_of(united(seen).simplify(0.01).normalize())


def _unplaced(lit: Sequence[Mark], game: Game) -> Iterator[Mark]:
    """The light of a torch that is out of sight does not say where its bearer stands."""
    bearers = {one.at for one in game.fighters.values() if one.torch} if lit else ()
    for glow in lit:
        parts = shapely.MultiLineString(glow.rings).simplify(0.01).normalize()
        rings = tuple(
            tuple((round(x, 3), round(y, 3)) for x, y in r.coords) for r in shapely.get_parts(parts)
        )
        if glow.points[0] in bearers:
            yield replace(glow, rings=rings)
        elif not parts.is_empty:
            west, south, east, north = parts.bounds
            at, radius = between((west, south), (east, north)), east - west + north - south
            yield Mark("glow", (at,), radius=radius, rings=rings)
