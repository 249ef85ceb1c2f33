"""A move that is being previewed. Nothing is submitted until it is let go."""

import math
from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace

from lanik_qt.engine.editing import free_place
from lanik_qt.engine.session import Session
from lanik_qt.geometry.detour import round_friends
from lanik_qt.geometry.movement import Ground, blocks
from lanik_qt.model.commands import Batter, Move
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import SLACK, Path, Point, Segment, length
from lanik_qt.model.state import Fighter, Game
from lanik_qt.rules.protocol import Movement

_FAR, _AT_HAND, _STUCK, _ON_A_WALL = 15, 1.5, 0.1, 2  # metres


class Drag:
    """Moves the leader toward a goal, and the others by the same amount."""

    def __init__(
        self, session: Session, leader: int, ids: Collection[int], *, direct: bool = False
    ) -> None:
        """A `direct` one seeks no way round what stops it."""
        self._session, self.leader, self._direct = session, leader, direct
        self.paths: dict[int, Path] = {id: (session.game.fighters[id].at,) for id in ids}
        self.lifted = False
        self.ordering = (
            False  # on a battlefield they stay where they are until the turn is resolved
        )
        self.game = session.game
        self.survey, self.judge = session.survey, session.judge
        self.movement: Movement | None = None
        self.wall: Batter | None = None  # the order, if a machine is dragged onto one
        self._pushing = False
        self._trails = dict(self.paths)  # as far as they were led, which may be past their rest
        self._pinned = dict(self.paths)  # the ways up to the latest waypoint
        self._legs: dict[Segment, Path] = {}  # most of a long way is as it was a step before
        self._manned = False  # the way ends on an enemy
        self.cut_off = False  # no way leads to the goal
        self.unready: Callable[[], object] | None = None  # the work that a hurried step left out

    def pin(self) -> None:
        """Sets a waypoint where they are now."""
        if not (self.lifted or self._pushing):
            self._pinned = dict(self._trails)

    @property
    def has_waypoints(self) -> bool:
        return len(self._pinned[self.leader]) > 1

    def to(self, goal: Point, *, lifted: bool = False, hurried: bool = False) -> None:
        """Lifted fighters pass over walls and bodies, and land where there is room.

        A hurried step goes straight, sooner than wait for the ways of a large map.
        """
        self.unready = None
        session, start = self._session, self.paths[self.leader][0]
        goal = hexes.centre(goal) if (hexes := session.game.board.lattice) else goal
        dx, dy = goal[0] - start[0], goal[1] - start[1]
        self.ordering = session.game.embattled and not lifted
        alone = len(self.paths) == 1 and not lifted
        pushed = session.judge.pushes(self.leader, (start, goal)) if alone else ()
        pushed = () if self.has_waypoints else pushed
        if (lifted, bool(pushed)) != (self.lifted, self._pushing):
            self._trails = dict(self._pinned)
        self.lifted, self._pushing = lifted, bool(pushed)
        bodies = session.survey.bodies
        moved: dict[int, Body] = {}
        straight = start, goal
        foe = self.ordering and session.judge.movement(self.leader, straight, session.survey).target
        self.wall = self._wall_to_batter(goal, foe) if self.ordering and alone else None
        storms, self._manned = foe or self.wall, bool(foe)
        unrouted = lifted or pushed or storms or self._direct
        bends = () if unrouted else self._route(goal, hurried=hurried)
        self.cut_off = bends is None
        # Those in front go first, so that a group keeps its shape.
        order = sorted(self.paths, key=lambda id: -(bodies[id].at[0] * dx + bodies[id].at[1] * dy))
        waiting = {*order, *pushed}
        for id in order:
            body, path = bodies[id], self._trails[id]
            ground = session.survey.ground(body, bodies if self.ordering else waiting, moved)
            wish = (body.at[0] + dx, body.at[1] + dy)
            if storms:
                path = (*self._pinned[id], wish)
            elif lifted:
                path = (body.at, free_place(ground, session.game.board, wish, None) or path[-1])
            elif pushed:
                walked = ground.walk(path, wish)
                path = walked if session.judge.pushes(id, walked) else path
            elif self._direct:
                path = ground.walk(path, wish)
            else:
                pinned = self._pinned[id]
                way = bends if id == self.leader or not bends else (*bends[:-1], wish)
                path = pinned[:-1] + self._way(ground, path[len(pinned) - 1 :], way or (), wish)
                if self.cut_off and math.dist(path[-1], wish) > _AT_HAND:
                    # Wherever the pointer wandered on its way here is not where he was sent.
                    path = pinned[:-1] + ground.walk(pinned[-1:], wish)
            self._trails[id] = path
            self.paths[id] = path = session.judge.landing(id, path) if alone else path
            waiting.remove(id)
            moved[id] = replace(body, at=path[-1])
        stuck = not self.cut_off and self._held_up(goal, routed=bool(bends))
        hindrance = session.no_way if self.cut_off else "blocked: steer him round" * stuck
        hindrance = "finding the way…" if self.unready else hindrance
        if alone and not pushed and length(gone := self.paths[self.leader]) > SLACK:
            pushed = session.judge.pushes(self.leader, gone)  # it was cut down to a step
        self._preview({id: body.at for id, body in moved.items()}, pushed, hindrance)

    def _wall_to_batter(self, goal: Point, foe: object) -> Batter | None:
        """A ram goes for the wall, and what shoots for those who man it."""
        judge, leader = self._session.judge, self.leader
        if self.has_waypoints or not judge.besieges(leader) or (foe and judge.ranges(leader)):
            return None
        spot = self._session.survey.wall_at(goal, _ON_A_WALL)
        return Batter(leader, spot.at) if spot and not spot.wall.prop else None

    def _route(self, goal: Point, *, hurried: bool) -> Path | None:
        """The leader's best way if no one were in it, less its start. Empty if it is straight."""
        session, start = self._session, self._pinned[self.leader][-1]
        terrain, body = session.wayfinding, session.survey.bodies[self.leader]
        shares = session.speed_shares(self.leader)
        # Asking along a far line of sight costs more than the route itself.
        far = math.dist(start, goal) > _FAR * session.game.board.grain
        walled = far or self._walled(start, goal, body.radius - SLACK)
        on_the_map = all(map(session.game.board.holds, (start, goal)))
        if not (on_the_map and (walled or min(shares, default=1) < 1)):
            return ()
        if hurried and not terrain.routes.ready(body, shares):
            self.unready = partial(terrain.routes.ways, body, shares)
            return ()
        route = terrain.routes.ways(body, shares).route(start, goal)
        return route and route[1:]

    def _way(self, ground: Ground, trail: Path, bends: Path, wish: Point) -> Path:
        """Along the route and past the bodies on it. If they bar it, on from where he had got to
        or, where that leaves him behind a wall, up to them.
        """
        if not bends:
            return _walk(ground, trail, wish)
        routed, legs, barred = trail[:1], self._legs if len(self.paths) == 1 else {}, None
        for bend in bends:
            if (leg := (routed[-1], bend)) not in legs:
                legs[leg] = _walk(ground, leg[:1], bend)[1:]
            routed += legs[leg]
            barred = None if math.dist(routed[-1], bend) <= SLACK else barred or routed
        if not barred:
            return routed
        tried = ground.walk(routed, wish), ground.walk(trail, wish)
        ways = (way for way in (routed, *tried) if not self._walled(way[-1], wish))
        return min(ways, key=lambda way: round(math.dist(way[-1], wish), 2), default=barred)

    def _held_up(self, goal: Point, *, routed: bool) -> bool:
        """Well short of the goal, and not just at the one whom he was led to."""
        trail, survey = self._trails[self.leader], self._session.survey
        body, end = survey.bodies[self.leader], trail[-1]
        if (short := math.dist(self.paths[self.leader][-1], goal)) <= _AT_HAND:
            return False
        if length(trail) < _STUCK or (routed and self._walled(end, goal)):
            return math.dist(end, goal) > _AT_HAND
        if self.ordering or self.lifted or self._pushing or short <= body.width + _AT_HAND:
            return False
        other = survey.bodies.get(survey.ground(body, self.paths).blocker(end, goal) or 0)
        led_to = other and (body.opposes(other) or math.dist(other.at, goal) <= other.radius)
        return not led_to and math.dist(end, goal) > SLACK and self._session.game.board.holds(goal)

    def _walled(self, start: Point, goal: Point, within: float = SLACK) -> bool:
        body, barriers = self._session.survey.bodies[self.leader], self._session.wayfinding.barriers
        return any(blocks(piece, body) for piece in barriers.near(start, goal, within))

    def _preview(self, places: dict[int, Point], pushed: Collection[int], hindrance: str) -> None:
        session, leader = self._session, self.leader
        if pushed:
            places |= session.survey.follow(leader, places[leader], pushed)
        fighters, height = session.game.fighters, session.survey.terrain.land.height
        game = _with(
            session.game, {id: fighters[id].moved_to(at, height(at)) for id, at in places.items()}
        )
        self.movement = None
        if self.wall:
            found = session.judge.assess(self.wall)
            self.movement = Movement(found.reason or found.title, "bad", fighters[leader].facing)
        elif not self.lifted:
            after = session.survey if self.ordering else session.surveyor.measure(game)
            company = tuple((id, way) for id, way in self.paths.items() if id != leader)
            self.movement = session.judge.movement(leader, self.paths[leader], after, company)
            if hindrance:
                # What the move would cost him still counts, as he goes as far as he can.
                costly = self.movement.tone in ("warn", "bad") and not self.ordering
                cost = self.movement.text.rpartition(" · ")[2] * costly
                text = " · ".join(filter(None, (hindrance, cost)))
                self.movement = replace(self.movement, text=text, tone="bad")
            game = (
                session.game
                if self.ordering
                else _with(
                    game, {leader: replace(game.fighters[leader], facing=self.movement.facing)}
                )
            )
        self.game = game
        if self.ordering:  # nothing has moved, so the card finds the label's rehearsal
            self.survey, self.judge = session.survey, session.judge
        else:
            self.survey, self.judge = session.surveyor.read(game, session.judge)

    def command(self) -> Move | Batter | None:
        return self.wall or self._move()

    def step(self) -> Move | Batter | None:
        """By key a machine may pass along a wall, so it batters only one that is manned."""
        return self.command() if self._manned else self._move()

    def _move(self) -> Move | None:
        paths = {id: path for id, path in self.paths.items() if length(path) > SLACK}
        return Move(paths, self.lifted) if paths else None


def _walk(ground: Ground, trail: Path, goal: Point) -> Path:
    """In a group he keeps his place."""
    path = ground.walk(trail, goal)
    return path if ground.moved or len(ground.passable) > 1 else round_friends(ground, path, goal)


def _with(game: Game, fighters: dict[int, Fighter]) -> Game:
    overrides = game.overrides_without(fighters)
    return replace(game, fighters=game.fighters | fighters, overrides=overrides)
