"""What an overlay, a label or a card says is what the rules then do."""

from itertools import islice

import pytest
import shapely
from msgspec.structs import replace

from arena import SPACE, Arena, area, duel, field, hero, orc, wall
from lanik_qt.engine.drag import Drag
from lanik_qt.engine.tactics import overlays
from lanik_qt.files.opening import open_file
from lanik_qt.model import commands as c
from lanik_qt.model.board import Template
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import ahead


def marks(session, id, wanted, archer=None):
    return [mark for job in overlays(session, id, [wanted], archer) for mark in job()]


def tags(*question):
    return [mark.text for mark in marks(*question) if mark.text]


def encounter(name):
    session = open_file(MAPS / f"{name}.toml").session()
    return session, {one.name: id for id, one in session.game.fighters.items()}


def test_the_reach_of_a_machine_is_the_hexes_of_its_move():
    arena = field("lorica-sketch", ("A", 10, 10, {"move": 2}), ("b", 20, 10, {}))
    (ring,), hexes = marks(arena, 1, "reach")[0].rings, arena.game.board.lattice
    # A hexagon through the middles of the farthest, with sides of two hexes.
    assert shapely.Polygon(ring).area == pytest.approx(
        1.5 * 3**0.5 * (2 * hexes.across) ** 2, rel=0.02
    )


@pytest.mark.parametrize("weapon", ["spear", "pike"])
@pytest.mark.parametrize("far", [46.5, 48, 50])
def test_a_long_charge_lands_though_its_first_segment_nearly_gets_there(weapon, far):
    arena = Arena(hero("A", 1, 10, weapon=weapon), orc("B", 1 + far, 10), size=[150, 30])
    arena.submit(arena.attack("A", "B", "charge"))
    arena.submit(SPACE)
    assert arena.doing("A") == "charges into B"


def test_a_long_charge_pays_for_bad_ground_where_it_lies():
    bog = area(35, 0, 45, 20, terrain="heavy")
    arena = Arena(hero("A", 1, 10), orc("B", 90, 10), floors=[bog], size=[150, 30])
    arena.submit(arena.attack("A", "B", "charge"))
    share = arena.judge.speed_share(1, arena.survey.footing((40, 10)))
    assert arena["A"].at[0] == pytest.approx(35 + (45 - 34) * share)  # a sprint is 45 m


def test_no_charge_is_offered_to_one_who_has_acted():
    arena = Arena(hero("A", 0, 0, sidearm="club"), orc("B", 15, 0))
    arena.do("A", "change")
    assert tags(arena, 1, "charges") == ["no charge: he has acted"]


def test_no_cover_is_promised_from_a_machine_that_lobs():
    session, ids = encounter("10_siege")
    told = tags(session, ids["Longbow"], "cover", ids["Onager"])
    assert told == ["the shots of Onager pass over cover"]


def test_shooters_who_are_dragged_onto_a_unit_say_what_comes_of_it():
    session, ids = encounter("22_stronghold")

    def dragged(name, onto):
        (drag := Drag(session, ids[name], [ids[name]])).to(session.game.fighters[ids[onto]].at)
        return drag

    assert dragged("Trebuchets", "Gate guard").movement.text == "shoot at Gate guard"
    with pytest.raises(BadInput) as refusal:
        session.submit((drag := dragged("Castle bows", "Rams")).command())
    assert (drag.movement.text, drag.movement.fault) == (str(refusal.value), "forbidden")


@pytest.mark.parametrize(("far", "shoots"), [(1, True), (4, False)])
def test_an_archers_label_says_when_the_move_costs_his_shot(far, shoots):
    arena = Arena(hero("A", 0, 0, weapon="shortbow"), orc("B", 20, 0))
    arena.submit((drag := arena.drag("A", (far, 0))).command())
    assert ("no shot" not in drag.movement.text, arena.doing("A") == "shoots at B") == (shoots,) * 2


def test_no_run_is_shown_after_an_attack():
    arena = field("andras", ("A", 0, 0, {}), ("b", 4, 0, {}), ("c", 200, 0, {}))
    arena.submit(arena.attack("A", "b", forced=True))
    arena.submit(c.Remove((2,)))
    assert tags(arena, 1, "reach") == ["move 40 ft"]


def test_the_card_says_when_initiative_comes_first():
    archers = Arena(hero("A", 0, 0, weapon="shortbow"), orc("B", 12, 0, weapon="shortbow"))
    (holder := duel()).do("A", "hold")
    for arena, action in ((archers, "shoot"), (holder, "attack")):
        found = arena.explain("A", "B", action)
        arena.submit(found.attack)
        assert "initiative" in arena.said()[0]
        assert any("nitiative is rolled first" in note for note in found.notes)


def test_one_who_is_walled_off_from_a_gap_is_not_said_to_step_up():
    line = [hero(f"P{n}", 10, 10 + n * 1.1, style="phalanx", facing=0) for n in range(5)]
    men = *line, hero("R", 8.2, 12.2, style="phalanx", facing=0), orc("o", 11.3, 11.1)
    said = []
    for walls in ([], [wall((9.1, 11.6), (9.1, 12.8), height=1)]):
        (arena := Arena(*men, walls=walls)).submit(c.Edit((3,), "wounds", 95))
        said.append(arena.doing("R").startswith("steps up"))
    assert said == [True, False]


def test_a_move_that_is_too_far_or_finds_no_way_still_tells_of_free_blows():
    far = field("talislanta", ("A", 0, 0, {}), ("b", 4, 0, {})).drag("A", (-19, 0))
    assert far.movement.text.endswith("too far · flight draws 1 attack")
    room = wall((2, 8), (4, 8), (4, 12), (2, 12), (2, 8))
    pair = hero("A", 10, 10, health=60), orc("B", 11.2, 10, health=60)
    (arena := Arena(*pair, walls=[room], size=[30, 30])).submit(SPACE)
    assert arena.drag("A", (3, 10)).movement.text.endswith("draws 1 attack from behind")


def test_a_drag_that_is_cut_down_to_a_retreat_shows_the_foe_following():
    walls = [wall((0, 4.2), (30, 4.2)), wall((0, 5.8), (30, 5.8))]
    men = hero("A", 10, 5, health=60), orc("B", 11.4, 5, health=60), hero("F", 8, 5)
    (arena := Arena(*men, walls=walls, size=[30, 30])).submit(SPACE)
    arena.submit((drag := arena.drag("A", (7, 5))).command())
    assert drag.game.fighters[2].at == arena["B"].at == pytest.approx((10.4, 5), abs=0.01)


def test_a_charger_who_is_too_slow_to_cross_a_pike_in_one_segment_does_not_stand_for_ever():
    pair = hero("A", 1, 10, top_speed=0.8), orc("B", 13, 10, weapon="pike")
    arena = Arena(*pair)
    arena.submit(arena.attack("A", "B", "charge", forced=True))
    for _ in range(8):
        arena.submit(SPACE)
    assert any(report.attack for act in arena.history.acts for report in act.reports)


@pytest.mark.parametrize("steps", [1, 6, 10])
def test_on_hexes_the_ruler_and_a_circle_count_steps_as_the_ranges_do(steps):
    arena = field("lorica", ("A", 15, 15, {}))
    board, start = arena.game.board, arena["A"].at
    spots = list(islice(board.lattice.outward(start), 1, 1 + 3 * (steps + 1) * (steps + 2)))
    arena.submit(c.Add(tuple(replace(arena["A"], at=at) for at in spots)))
    circle = Template("circle", start, ahead(start, 17, steps * board.square))
    assert len(arena.survey.inside(circle).caught) == 1 + 3 * steps * (steps + 1)
    assert {round(board.span(start, at) / board.square) for at in spots[-6 * steps :]} == {
        steps + 1
    }


@pytest.mark.parametrize(
    ("terms", "chance"),
    [({"save": False, "shields": False}, "0%"), ({"save": False}, "30%"), ({}, "51%")],
)
def test_the_card_of_a_blast_counts_the_saves_that_he_gets(terms, chance):
    arena = field("andras", ("A", 10, 10, {"save": 6, "shield": "small shield"}))
    assert arena.judge.foresee(arena.feat("blast", "A", **terms)).figure == chance


def test_a_throw_at_a_wall_is_not_said_to_carry_and_a_slip_does_not_cross_it():
    lower = area(0, 0, 5, 10, height=-0.2)
    walls = [wall((5, 0), (5, 10), height=4)]
    arena = Arena(hero("A", 6, 5, health=60), walls=walls, floors=[lower])
    throw = arena.judge.foresee(arena.feat("throw", "A", (1, 5)))
    assert throw.lines[0] == "A wall or a cliff stops it"
    arena.submit(replace(arena.feat("climb", "A", (4, 5), holds="smooth"), forced=True))
    assert ("A slips" in arena.said(), arena["A"].at[0] > 5) == (True, True)
