"""What a GM can tell a unit."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from lanik_qt.model.commands import Attack, Batter, Perform
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Path, Point, length
from lanik_qt.model.units import Order
from lanik_qt.rules.lanik.structure import ASIDE
from lanik_qt.rules.lanik.war import volleys
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Deed

Doing = Callable[[Fray, int], None]


def deaf(war: War, id: int) -> str | None:
    """Why it takes no order."""
    if not war.up(id):
        return f"{war.name(id)} is out of the battle."
    return f"{war.name(id)} is routing." if war.fighters[id].routed else None


def enemy_at(war: War, id: int, at: Point) -> int | None:
    body = war.bodies[id]
    under = (
        n for n, block in war.blocks.items() if body.opposes(war.bodies[n]) and block.holds(at, 2)
    )
    return next((n for n in under if not war.fighters[n].lurks), None)


def _command(fray: Fray, id: int, order: Order, words: str) -> None:
    """A hero who is sent anywhere leaves his unit. The app leaves the order alone for a turn."""
    one = fray.fighters[id]
    mind = replace(one.mind, played=one.automatic)
    fray.play.change(id, post=one.post and one.post.apart(), mind=mind)
    fray.give(id, order)
    if unit := one.post and fray.fighters.get(one.post.unit or 0):
        words = f"leaves {unit.name}, and {words}"
    fray.say(id, words, kind="gm")


def send(play: Play, paths: Mapping[int, Path]) -> None:
    fray = Fray(play)
    for id, path in paths.items():
        if (post := fray.fighters[id].post) and post.unit in paths:
            continue
        if reason := deaf(fray, id):
            if len(paths) == 1:
                raise BadInput(f"{reason} Shift-drag sets it down elsewhere.")
            continue
        order = dragged(fray, id, path, alone=len(paths) == 1)
        if not order.target:
            _command(fray, id, order, f"is to march {length(path):.0f} m")
        elif len(paths) == 1 and (reason := no_volley(fray, id, order)):
            raise BadInput(reason)
        else:
            _set_on(fray, id, order)


def dragged(war: War, id: int, path: Path, *, alone: bool) -> Order:
    if foe := enemy_at(war, id, path[-1]):
        return against(war, id, foe, shoots=volleys.can_shoot(war, id), by=path[1:-1])
    facing = None if alone else war.fighters[id].facing % 360  # a line stays one
    return Order(path[1:], hurry=war.order(id).hurry, facing=facing)


def against(war: War, id: int, foe: int, *, shoots: bool, by: Path = ()) -> Order:
    return Order(by, target=foe, shoots=shoots, hurry=war.order(id).hurry)


def no_volley(war: War, id: int, order: Order) -> str | None:
    """Why it cannot shoot as it is told. Out of range it would go nearer."""
    volley = volleys.ordered(war, id, order) if id in war.blocks and not order.way else None
    return volley.hindrance if volley and not volley.out_of_reach else None


def _set_on(fray: Fray, id: int, order: Order) -> None:
    assert order.target
    verb = "shoot at" if order.shoots else "attack"
    _command(fray, id, order, f"is to {verb} {fray.name(order.target)}")


def attack(play: Play, order: Attack) -> None:
    fray, id, shoots = Fray(play), order.actor, order.action in volleys.ACTIONS
    _set_on(fray, id, against(fray, id, order.target, shoots=shoots))


def battering(war: War, at: Point) -> str:
    spot = war.survey.wall_at(at, ASIDE)
    return f"is to batter the {spot.name if spot else 'wall'}"


def batter(play: Play, order: Batter) -> None:
    fray = Fray(play)
    hurry = fray.order(order.actor).hurry
    _command(fray, order.actor, Order(wall=order.at, hurry=hurry), battering(fray, order.at))


def wheel(play: Play, facings: Mapping[int, float]) -> None:
    """One who stands alone just turns."""
    fray = Fray(play)
    for id, facing in facings.items():
        if not fray.fighters[id].unit:
            play.change(id, facing=facing)
        elif reason := deaf(fray, id) or _tied(fray, id):
            if len(facings) == 1:
                raise BadInput(f"{reason} Shift-drag its handle to turn it by hand.")
        else:
            was = fray.order(id)
            words = "gives up its attack, and " * bool(was.target or was.wall)
            order = Order(was.way, hurry=was.hurry, facing=facing)
            _command(fray, id, order, f"{words}is to wheel to {facing:.0f}°")


def _tied(war: War, id: int) -> str | None:
    return "It is in contact with the enemy." if war.touching(id) else None


def deeds(war: War, id: int) -> Iterator[tuple[Deed, Doing]]:
    unit, order, reason = war.fighters[id].unit, war.order(id), deaf(war, id)
    if id not in war.blocks:
        return
    idle = "It has no orders." if order == HOLD else None
    yield Deed("hold", "Halt", reason or idle), _halt
    yield (
        Deed("advance", "Ease the pace" if order.hurry else "At the double", reason or idle),
        _hurry,
    )
    if not unit:
        return
    reason = reason or _tied(war, id)
    other = "open" if unit.formation == "closed" else "closed"
    yield (
        Deed("change", f"{'Open' if other == 'open' else 'Close'} the ranks", reason),
        partial(_reform, {"formation": other}),
    )
    for name, label, ranks in (
        ("widen", "Widen", unit.ranks * 2 // 3),
        ("deepen", "Deepen", unit.ranks * 3 // 2 + 1),
    ):
        files = min(2000, -(-unit.muster // max(1, ranks)))
        same = "It cannot be, any further." if files == unit.files else None
        yield (
            Deed(name, f"{label} to {files} file{'s' * (files > 1)}", reason or same),
            partial(_reform, {"files": files}),
        )


def _halt(fray: Fray, id: int) -> None:
    _command(fray, id, HOLD, "is to halt")


def _hurry(fray: Fray, id: int) -> None:
    order = fray.order(id)
    words = "is to ease its pace" if order.hurry else "is to go at the double"
    _command(fray, id, replace(order, hurry=not order.hurry), words)


def _reform(change: dict[str, object], fray: Fray, id: int) -> None:
    """It takes the turn, unless they are old hands."""
    slow, was = fray.drill(id) < fray.house["old_hands"], fray.unit(id)
    fray.mark(id, reforming=slow, **change)
    if fray.unit(id).formation != was.formation:  # it is as far out of the new order as of the old
        fray.mark(id, cohesion=fray.unit(id).formation)
        fray.shake(id, was.disorder)
    fray.dice.seed(f"{fray.dice.random()} {id}")  # or all that are told in one turn share a roll
    if not fray.passes(fray.drill(id)):
        fray.shake(id)
    unit = fray.unit(id)
    fray.say(id, f"forms {unit.files} by {unit.ranks}, {unit.formation}", private=True)


def perform(play: Play, order: Perform) -> None:
    fray, refusal, done = Fray(play), "Select a unit first.", False
    for id in order.ids:
        found = next((each for each in deeds(fray, id) if each[0].name == order.deed), None)
        if found and not found[0].reason:
            found[1](fray, id)
            done = True
        else:
            refusal = (found and found[0].reason) or "That is not done in a large battle."
    if not done:
        raise BadInput(refusal)
