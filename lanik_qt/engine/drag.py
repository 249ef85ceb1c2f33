"""A move that is being previewed. Nothing is submitted until it is let go."""

from collections.abc import Collection

from msgspec.structs import replace

from lanik_qt.engine.session import Session
from lanik_qt.model.commands import Move
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import SLACK, Path, Point, length
from lanik_qt.model.state import Fighter, Game
from lanik_qt.rules.protocol import Movement


class Drag:
    """Moves the leader toward a goal, and the others by the same amount."""

    def __init__(self, session: Session, leader: int, ids: Collection[int]) -> None:
        self._session, self.leader = session, leader
        self.paths: dict[int, Path] = {id: (session.game.fighters[id].at,) for id in ids}
        self.lifted = False
        self.game = session.game
        self.survey, self.judge = session.survey, session.judge
        self.movement: Movement | None = None
        self._pushing = False

    def to(self, goal: Point, *, lifted: bool = False) -> None:
        """Lifted fighters pass over walls and bodies, and land where there is room."""
        session, start = self._session, self.paths[self.leader][0]
        dx, dy = goal[0] - start[0], goal[1] - start[1]
        alone = len(self.paths) == 1 and not lifted
        pushed = session.judge.pushes(self.leader, (start, goal)) if alone else ()
        if (lifted, bool(pushed)) != (self.lifted, self._pushing):
            self.paths = {id: path[:1] for id, path in self.paths.items()}
        self.lifted, self._pushing = lifted, bool(pushed)
        bodies = session.survey.bodies
        moved: dict[int, Body] = {}
        # Those in front go first, so that a group keeps its shape.
        order = sorted(self.paths, key=lambda id: -(bodies[id].at[0] * dx + bodies[id].at[1] * dy))
        waiting = {*order, *pushed}
        for id in order:
            body, path = bodies[id], self.paths[id]
            ground = session.survey.ground(body, waiting, moved)
            wish = (body.at[0] + dx, body.at[1] + dy)
            if lifted:
                path = (body.at, ground.free_spot(wish, wish) or path[-1])
            else:
                walked = ground.walk(path, wish)
                if not pushed or session.judge.pushes(id, walked):
                    path = walked
            self.paths[id] = path
            waiting.remove(id)
            moved[id] = replace(body, at=path[-1])
        self._preview({id: body.at for id, body in moved.items()}, pushed)

    def _preview(self, places: dict[int, Point], pushed: Collection[int]) -> None:
        session, leader = self._session, self.leader
        if pushed:
            places |= session.survey.follow(leader, places[leader], pushed)
        fighters, height = session.game.fighters, session.survey.terrain.land.height
        game = _with(
            session.game, {id: fighters[id].moved_to(at, height(at)) for id, at in places.items()}
        )
        self.movement = None
        if not self.lifted:
            after = session.surveyor.measure(game)
            self.movement = session.judge.movement(leader, self.paths[leader], after)
            game = _with(
                game, {leader: replace(game.fighters[leader], facing=self.movement.facing)}
            )
        self.game = game
        self.survey, self.judge = session.surveyor.read(game)

    def command(self) -> Move | None:
        paths = {id: path for id, path in self.paths.items() if length(path) > SLACK}
        return Move(paths, self.lifted) if paths else None


def _with(game: Game, fighters: dict[int, Fighter]) -> Game:
    overrides = game.overrides_without(fighters)
    return replace(game, fighters=game.fighters | fighters, overrides=overrides)
