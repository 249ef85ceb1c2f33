"""`lanik host` and `lanik join`."""

import json
import queue
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import shapely

from lanik_qt.engine.atlas import Atlas
from lanik_qt.engine.glimpse import Glimpse, middle
from lanik_qt.engine.session import Session
from lanik_qt.files.folders import key_of
from lanik_qt.files.opening import open_file
from lanik_qt.model.commands import Command
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import among
from lanik_qt.net.addresses import read_address
from lanik_qt.net.guest import Guest, State, Tidings
from lanik_qt.net.host import Host
from lanik_qt.net.messages import VERSION, Hello, Line
from lanik_qt.net.register import Register, new_code, read
from lanik_qt.net.replica import Told
from lanik_qt.rules.registry import ruleset_named

_SILENCE, _ADMISSION = 30, 300  # seconds


class _Showcase(NamedTuple):
    session: Session
    busy: bool = False

    def perform(self, command: Command, receipt: str) -> None:
        raise BadInput("This table is only to be looked at.")


def host(arguments: Namespace) -> int:
    stage, kept_as = _Showcase(open_file(arguments.file).session()), key_of(arguments.file)
    register = read(kept_as, Register)
    bind = read_address(arguments.bind, -1)
    register.name, register.code = "A Lanik table", new_code()
    register.bind, register.port = bind.host, register.port if bind.port < 0 else bind.port
    calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
    table = Host(register, kept_as, stage, calls.put, unattended=True)
    table.open(or_any_port=bind.port < 0)
    address = table.addresses[0]
    words = f"Spectators can join at {address} with the code {register.code}. Ctrl+C ends it."
    data = {"address": str(address), "code": register.code}
    print(json.dumps(data) if arguments.json else words, flush=True)
    try:
        while True:
            with suppress(queue.Empty):  # on Windows, Ctrl+C does not end a wait
                calls.get(timeout=0.5)()
    except KeyboardInterrupt:
        return 0
    finally:
        table.close()


def join(arguments: Namespace) -> int:
    address, code = read_address(arguments.address), arguments.code[:100]
    if not arguments.json:
        from lanik_qt.ui.app import run

        return run(
            [],
            None,
            lambda window: window.join(str(address), code, arguments.name, arguments.spectator),
        )
    tidings: queue.SimpleQueue[Tidings] = queue.SimpleQueue()
    hello = Hello(
        VERSION, (arguments.name or "Spectator")[:100], "", code, spectator=True, passing=True
    )
    guest = Guest([address], hello, tidings.put)
    try:
        print(json.dumps(_first_sight(tidings), indent=2))
    finally:
        guest.close()
    return 0


def _first_sight(tidings: "queue.SimpleQueue[Tidings]") -> dict[str, Any]:
    patience = _SILENCE
    while True:
        try:
            match tidings.get(timeout=patience):
                case State("refused", reason):
                    raise BadInput(reason)
                case State("knocking"):
                    print("Waiting for the GM to let you in.", file=sys.stderr)
                    patience = _ADMISSION
                case Told(status, None) if status and status.held:
                    raise BadInput(status.held)
                case Told(_, Glimpse() as glimpse, Atlas(charted=True) as atlas, lines):
                    return _described(glimpse, atlas, lines)
        except queue.Empty:
            raise BadInput("the table did not answer in time") from None


def _described(glimpse: Glimpse, atlas: Atlas, lines: tuple[Line, ...]) -> dict[str, Any]:
    game, board, ruleset = glimpse.game, atlas.board, ruleset_named(glimpse.game.ruleset)
    house = {name: number.value for name, number in ruleset.house.items()} | game.house
    fighters = []
    for one in game.fighters.values():
        own, condition = among(one.side, game.player_sides), ruleset.condition(one, house)
        seen = {
            key: getattr(one, key) for key in ("name", "side", "at", "facing", "size", "posture")
        }
        fighters.append(
            seen | ({"health": condition.health, "states": condition.states} if own else {})
        )
    return {
        "ruleset": game.ruleset,
        "segment": game.segment,
        "light": game.light,
        "size": board.size,
        "known_area": round(atlas.known.shape.intersection(shapely.box(0, 0, *board.size)).area, 1),
        "fighters": fighters,
        "walls": [{"kind": w.kind, "points": w.points} for w in board.walls if w.kind != "door"],
        "doors": [
            {"points": door.points, "open": middle(door) in glimpse.eyeful.open_doors}
            for door in board.doors
        ],
        "labels": [{"text": note.text, "at": note.at} for note in board.notes],
        "log": [line.report.text for line in lines],
    }
