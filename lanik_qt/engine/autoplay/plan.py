"""A dry run of what those whom the app plays will do, and the turn order that follows from it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.engine.autoplay.march import Order
from lanik_qt.engine.autoplay.turn import give_orders
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.reports import StrikeId
from lanik_qt.model.state import Game
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Intent

_IDLE = "stands to shoot", "waits for room", "lets the enemy come"


class Plan(NamedTuple):
    orders: list[Order]
    agenda: list[Intent]


class _Harmless(dict[StrikeId, int]):
    """Rules that every blow does nothing."""

    def __contains__(self, strike: object) -> bool:
        return True


class _Even:
    def roll(self, throw: Throw) -> int:
        return 1


def plan(game: Game, surveyor: Surveyor) -> Plan:
    """What they will do if no charge tells. It is a dry run, so it gives no roll away."""
    play = surveyor.begin(game, _Even(), _Harmless())
    orders, judge = give_orders(play, surveyor), surveyor.read(game)[1]
    rows = judge.agenda()
    if game.embattled:
        plans = surveyor.ruleset.warfare.plans(play)
        orders += (Order(id, words, way, manner=manner) for id, words, way, manner in plans)
        words = {id: _words(own) for id, own in _by_actor(orders).items()}
        return Plan(orders, [replace(row, text=words.get(row.actor, row.text)) for row in rows])
    after = surveyor.read(play.game, judge)[1].agenda()
    return Plan(orders, _in_place_of(rows, _lines(play, [*orders, *_replies(play, orders)], after)))


def _by_actor(orders: Iterable[Order]) -> dict[int, list[Order]]:
    found: dict[int, list[Order]] = {}
    for order in orders:
        found.setdefault(order.actor, []).append(order)
    return found


def _words(orders: Sequence[Order]) -> str:
    aims = any(order.manner == "shot" for order in orders)
    return ", then ".join(o.text for o in orders if not (aims and o.text in _IDLE))


def _replies(play: Play, orders: Sequence[Order]) -> Iterator[Order]:
    """The blows that the charges and flights draw."""
    chargers = {order.actor for order in orders if order.manner == "charge"}
    movers = {order.actor for order in orders if order.path}
    blows = {r.actor: r.target for r in play.reports if r.strike and r.actor not in chargers}
    for id, other in blows.items():
        if id and other and id not in movers:
            words = "meets {}’s charge" if other in chargers else "strikes at {} in passing"
            yield Order(id, words.format(play.fighters[other].name), (), other, "charge")


def _lines(play: Play, orders: Iterable[Order], after: Iterable[Intent]) -> dict[int, Intent]:
    """Each one's orders, and then what he has to do once all have moved."""
    lines = {row.actor: row for row in after}
    paired = {row.target: row for row in lines.values() if row.shared}
    struck = {report.actor for report in play.reports if report.strike}
    for id, own in _by_actor(orders).items():
        row, words = lines.get(id, Intent(id, "")), _words(own)
        blow = next((order for order in own if order.manner in ("shot", "charge")), None)
        if blow or (id in struck and not row.action):
            row = replace(row, target=blow and blow.target, action=row.action or "attack")
        elif row.action:
            first = _words([order for order in own if order.text not in _IDLE])
            link = "; he " if row.shared else ", then "
            words = first + link + row.text if first else row.text
        elif id in paired:
            row = replace(row, target=paired[id].actor, action=paired[id].action)
        lines[id] = replace(row, text=words)
    return lines


def _in_place_of(rows: Sequence[Intent], lines: dict[int, Intent]) -> list[Intent]:
    """The order stays as it was, so that no line jumps from under the pointer."""
    last, found = {row.actor: row for row in rows}, list[Intent]()
    for row in rows:
        if row is not last[row.actor]:  # a step that he may take first
            found.append(row)
            continue
        ids = row.actor, *[row.target] * (row.shared and row.target not in last)
        found += (lines.pop(id) for id in ids if id in lines)
    return found + list(lines.values())
