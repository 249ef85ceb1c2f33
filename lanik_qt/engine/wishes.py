"""What a player can ask of a game, and what the GM's app makes of it."""

import math
from collections.abc import Collection
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from lanik_qt.engine.glimpse import middle
from lanik_qt.engine.session import Session
from lanik_qt.model import commands as c
from lanik_qt.model.board import Place
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import SLACK, Path, between, distance_to, length
from lanik_qt.model.state import Facing, Game, Posture

Word = Annotated[str, Meta(max_length=200)]
Id = Annotated[int, Meta(ge=0, le=2**53)]
_AT_HAND = 1.0  # how far he reaches for a door, in metres
_SQUEEZE = 0.02  # his way was found on walls that had been rounded
_LONGEST = 2000  # metres of one move
_BLOCKED = "Something is in his way."


class _Wish(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Walk(_Wish, frozen=True):
    id: Id
    path: Annotated[tuple[Place, ...], Meta(min_length=2, max_length=400)]


class Face(_Wish, frozen=True):
    id: Id
    facing: Facing


class Pose(_Wish, frozen=True):
    id: Id
    posture: Posture


class Strike(_Wish, frozen=True):
    id: Id
    target: Id
    action: Word
    damage: Word | None = None


class Smash(_Wish, frozen=True):
    id: Id
    at: Place


class Prefer(_Wish, frozen=True):
    id: Id
    damage: Word


class Do(_Wish, frozen=True):
    id: Id
    deed: Word
    item: Id | None = None


class Swing(_Wish, frozen=True):
    id: Id
    door: Place  # its middle
    opens: bool


Wish = Walk | Face | Pose | Strike | Smash | Prefer | Do | Swing


class Petition(NamedTuple):
    """Its words are for the GM alone, since they rest on the whole truth."""

    command: c.Command
    words: str
    objection: str = ""  # why it takes his leave
    weight: Literal["slight", "plain", "too far"] = "plain"
    way: Path = ()
    remark: str = ""  # for the player, once it is done


def wish_for(command: c.Command, game: Game, actor: int | None) -> Wish | None:
    """A player's side of `weigh`. None is for what only a GM can do."""
    match command:
        case c.Move(paths, lifted=False) if len(paths) == 1:
            return Walk(*next(iter(paths.items())))
        case c.Turn(facings) if len(facings) == 1:
            return Face(*next(iter(facings.items())))
        case c.Edit((id,), "posture", "standing" | "crouching" | "lying" as posture):
            return Pose(id, posture)
        case c.Attack(id, target, action, _, damage):
            return Strike(id, target, action, damage)
        case c.Batter(id, at):
            return Smash(id, at)
        case c.CallFor((id,), damage):
            return Prefer(id, damage)
        case c.Perform((id,), deed, item):
            return Do(id, deed, item)
        case c.SwingDoor(id) if actor is not None:
            door = next(door for door in game.board.doors if door.id == id)
            return Swing(actor, middle(door), id not in game.open_doors)
    return None


def weigh(wish: Wish, session: Session, own: Collection[int], seen: Game, public: Game) -> Petition:
    """`seen` has the fighters that he sees, and `public` the doors that the party knows of.

    An error goes back to the player, so it may rest on nothing else.
    """
    if wish.id not in own:
        raise BadInput("That fighter is not yours to play.")
    id, ruleset, name = wish.id, session.ruleset, session.game.fighters[wish.id].name
    down = f"{name} is out of the fight." * session.survey.bodies[id].fallen
    if isinstance(wish, Strike | Prefer) and wish.damage not in (None, *ruleset.damage_kinds):
        raise BadInput("There is no such kind of damage.")
    match wish:
        case Walk():
            return _walk(wish, session)
        case Face(_, facing):
            return Petition(c.Turn({id: facing}), f"{name} turns", down, "slight")
        case Pose(_, posture):
            words = f"{name} is {posture}"
            return Petition(
                c.Edit((id,), "posture", posture), words, down or _hindrance(id, session)
            )
        case Prefer(_, damage):
            return Petition(c.CallFor((id,), damage), f"{name} goes for {damage}", weight="slight")
        case Strike(_, target, action, damage):
            if target == id or target not in seen.fighters:
                raise BadInput("He sees no such enemy.")
            if action not in ruleset.actions:
                raise BadInput("There is no such attack.")
            return _attack(c.Attack(id, target, action, damage=damage), session)
        case Smash(_, at):
            if not session.judge.besieges(id):
                raise BadInput("Only a siege engine can be told to attack a wall.")
            return _attack(c.Batter(id, at), session)
        case Do():
            return _deed(wish, session, seen)
        case Swing():
            return _swing(wish, session, public, down or _hindrance(id, session))


def _hindrance(id: int, session: Session) -> str:
    """What would keep him from stirring even with no enemy near, such as sleep."""
    judge, at = session.judge, session.game.fighters[id].at
    still = judge.movement(id, (at, at), session.survey)
    hindered = still.fault == "forbidden" and judge.opponent(id) is None
    return still.text.rpartition(" · ")[2] * hindered


def _walk(walk: Walk, session: Session) -> Petition:
    """He gets as far as the first thing in his way, whether or not he knew of it."""
    id, survey, judge = walk.id, session.survey, session.judge
    body, game = survey.bodies[id], session.game
    if math.dist(walk.path[0], body.at) > 0.01:
        raise BadInput("He has been moved in the meantime.")
    if length(walk.path) > (most := _LONGEST * game.board.grain):
        raise BadInput(f"One move is at most {session.ruleset.terms.far(most)}.")
    asked = (body.at, *walk.path[1:])
    path = _as_far_as_clear(
        asked, session, id, game.fighters if game.embattled else judge.pushes(id, asked)
    )
    if (
        path != asked and not game.embattled
    ):  # it may no longer be a step that his opponents give way to
        path = _as_far_as_clear(asked, session, id, ())
    if length(path) <= _SQUEEZE:
        raise BadInput(_BLOCKED)
    moved = game.fighters[id].moved_to(path[-1], survey.height(path[-1]))
    after = session.surveyor.measure(replace(game, fighters=game.fighters | {id: moved}))
    move = judge.movement(id, path, after)
    objection = move.text if move.fault else ""
    if moved.post and not moved.post.site and (unit := game.fighters.get(moved.post.unit or 0)):
        objection = objection or f"He would leave {unit.name}"
    far = session.ruleset.terms.of(game).far(length(path))
    in_all = move.text if move.text.startswith(far) or game.embattled else f"{far} · {move.text}"
    words = f"{moved.name} moves" + f" {in_all}" * (not objection)
    return Petition(
        c.Move({id: path}),
        words,
        objection,
        "too far" if move.fault == "too far" else "plain",
        path,
        _BLOCKED * (length(asked) - length(path) > body.radius),
    )


def _as_far_as_clear(path: Path, session: Session, id: int, passable: Collection[int]) -> Path:
    body = session.survey.bodies[id]
    ground = session.survey.ground(replace(body, width=body.width - _SQUEEZE), passable)
    for n, (a, b) in enumerate(pairwise(path), 1):
        if (free := ground.free_share(a, b)) < 1:
            back = _SQUEEZE / max(SLACK, math.dist(a, b))
            return (*path[:n], between(a, b, max(0, free - back)))
    return path


def _attack(attack: c.Attack | c.Batter, session: Session) -> Petition:
    found = session.judge.assess(attack)
    if objection := found.reason or found.advice:
        return Petition(replace(attack, forced=True), found.title, objection)
    if (found.at_once or found.declares) and isinstance(attack, c.Attack):
        return Petition(c.Declare(attack), found.title, weight="slight")
    return Petition(attack, f"{found.title} ({found.chance:.0%})")


def _deed(wish: Do, session: Session, seen: Game) -> Petition:
    deed = next((deed for deed in session.judge.deeds(wish.id) if deed.name == wish.deed), None)
    him, item = session.game.fighters[wish.id], None
    if wish.deed == session.ruleset.picking_up:
        things = [thing for thing in seen.dropped if wish.item in (None, thing.id)]
        item = min(things, key=lambda thing: math.dist(thing.at, him.at)).id if things else None
        deed = deed if item else None
    if deed is None:
        raise BadInput(f"{him.name} cannot do that now.")
    objection = "That is for the GM to allow." * deed.leave
    words = f"“{deed.label}” for {him.name}"
    return Petition(c.Perform((him.id,), deed.name, item), words, objection)


def _swing(wish: Swing, session: Session, public: Game, down: str) -> Petition:
    body, name = session.survey.bodies[wish.id], session.game.fighters[wish.id].name
    doors = (door for door in public.board.doors if middle(door) == wish.door)
    at_hand = (
        door
        for door in doors
        if any(
            distance_to(body.at, *leg) <= body.radius + _AT_HAND for leg in pairwise(door.points)
        )
    )
    if (door := next(at_hand, None)) is None:
        raise BadInput(f"{name} must stand by the door.")
    if wish.opens == (door.id in session.game.open_doors):
        raise BadInput(f"It is {'open' if wish.opens else 'shut'} already.")
    if wish.opens and session.survey.walls.walls[door.id].locked:
        raise BadInput("The door is locked.")
    words = f"{name} {'opens' if wish.opens else 'closes'} a door"
    return Petition(c.SwingDoor(door.id, wish.id), words, down)
