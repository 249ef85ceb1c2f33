"""A changed message is dealt with, or ends that one connection."""

import json

import msgspec
import pytest

import fuzz
from arena import SPACE, Arena, area, hero, orc, wall
from lanik_qt.engine import wishes as w
from lanik_qt.engine.atlas import GuestSession
from lanik_qt.engine.session import Session
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Event
from lanik_qt.model.state import Game
from lanik_qt.net import messages as m
from lanik_qt.net.replica import Replica


def skirmish():
    fighters = hero("H", 5.5, 1, torch=5), orc("O", 4.4, 1), orc("P", 3, 4)
    walls = wall((0, 6), (6, 6), (6, 2)), wall((6, 0), (6, 2), kind="door")
    lights, notes = [{"at": [2, 2], "radius": 4}], [{"at": [3, 3], "text": "Hall", "secret": False}]
    return Arena(*fighters, walls=walls, floors=[area(1, 1, 3, 3)], lights=lights, notes=notes)


@pytest.fixture(params=["skirmish", "11_death_pit", "15_scouts", "22_stronghold"])
def seated(request, hosted):
    if (name := request.param) == "skirmish":
        session = skirmish()
    else:
        session = Session(open_file(MAPS / f"{name}.toml").history)
    table, game = hosted(session), session.game
    him = next(one for one in game.fighters.values() if one.side in game.player_sides)
    return name, table, table.seat("Ann", him.name), him.id


def packed(value):
    """MessagePack has no room for a larger whole number."""

    def within(value):
        if isinstance(value, dict):
            return {key: within(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(within, value))
        return max(-(2**63), min(value, 2**64 - 1)) if type(value) is int else value

    return msgspec.msgpack.encode(within(value))


def decoded(data, kind):
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:  # the other end hangs up
        raise BadInput(error) from None


def unpacked(message):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(message))


def test_requests(seated):
    name, table, _, id = seated
    session, kinds, seat = table.session, fuzz.records(m.FromGuest), table.seat_of("Ann")

    def case(rng):
        (x, y), ruleset = session.game.fighters[id].at, session.ruleset
        other, damage = rng.choice(list(session.game.fighters)), [None, *ruleset.damage_kinds]
        requests = [
            w.Walk(id, ((x, y), (x + 0.5, y), (x, y + 1))),
            w.Face(id, 90),
            w.Pose(id, "lying"),
            w.Strike(id, other, rng.choice(list(ruleset.actions)), rng.choice(damage)),
            w.Smash(id, (6, 3)),
            w.Prefer(id, rng.choice(damage) or "wound"),
            w.Do(id, rng.choice(list(ruleset.deeds)), 1),
            w.Swing(id, (6, 1), True),
            m.Say("Hello"),
            m.Throw("".join(rng.choices(["d", "6", "0", "+", "-", "999", " ", "²", "٣"], k=4))),
            m.Ready(True),
            m.Bring(b"{}"),
        ]
        ask = unpacked(m.Ask(1, session.game.segment, rng.choice(requests)))
        if rng.random() < 0.8:
            ask["request"] = fuzz.mutated(ask["request"], rng, kinds)
        table.host.clerk.deal_with(seat, decoded(fuzz.scrambled(packed(ask), rng), m.Ask))
        for waiting in list(table.host.clerk.waiting(())):
            table.host.clerk.allow(seat, waiting.ask)
        if session.history.cursor > 3:
            session.go_to(0)
        table.host.publish()

    fuzz.run(f"requests {name}", case)


def test_news(seated):
    name, table, wire, _ = seated
    table.act(SPACE)
    sent = [unpacked(each) for each in wire.messages if isinstance(each, m.News | m.Ground)]
    kinds = fuzz.records(m.FromHost, Game, Event, *fuzz.own_kinds(table.session.game.ruleset))

    def case(rng):
        messages, replica = list(sent), Replica()
        n = rng.randrange(len(sent))
        if "game" in sent[n] and rng.random() < 0.5:
            game = fuzz.mutated(json.loads(sent[n]["game"]), rng, kinds)
            messages[n] = sent[n] | {"game": json.dumps(game).encode()}
        else:
            messages[n] = fuzz.mutated(sent[n], rng, kinds)
        for number, message in enumerate(messages):
            data = fuzz.scrambled(packed(message), rng) if number == n else packed(message)
            if isinstance(news := decoded(data, m.FromHost), m.News | m.Ground):
                told = replica.take(news)
                if number >= n and told.glimpse:
                    fuzz.look_over(session := GuestSession(told.glimpse, told.atlas))
                    assert session.wayfinding

    fuzz.run(f"news {name}", case, 0.4)


def test_a_tile_is_a_jpeg_and_nothing_else():
    tile = {"type": "tile", "size": [16, 16], "at": [0, 0]}
    with pytest.raises(BadInput, match="not PNG, JPEG or WebP"):
        decoded(packed(tile | {"jpeg": b"<svg><image href='a.png'/></svg>"}), m.FromHost)


def test_a_torch_lights_no_place_that_is_not_a_number():
    glow = {"shape": "glow", "points": [[1, 1]], "rings": [[[float("nan"), 0]]]}
    with pytest.raises(BadInput, match="out of bounds"):
        decoded(packed({"type": "news", "eyeful": {"glows": [glow]}}), m.FromHost)
