"""Rules that must not go by the plan alone, nor count those who can do nothing."""

import pytest

from arena import SPACE, Arena, area, hero, orc, parts, ring, wall
from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.model import commands as c
from lanik_qt.model.state import Override, Site
from lanik_qt.rules.lanik.gear import Weapon

BOW = {"name": "bow", "range": 100, "rate_of_fire": 2, "wound": 4}
NET = {"name": "net", "range": 20, "grapple": 30, "rate_of_fire": 50}
ASLEEP = {"asleep": True, "posture": "lying"}


def field(*fighters, **keys):
    return Arena(*fighters, **{"size": [100, 40]} | keys)


def flyer(name, x, y, high, **keys):
    return orc(name, x, y, wings="nimble", elevation=high, **keys)


def line(make, name, y, facing, **keys):
    return [make(f"{name}{x}", x, y, facing=facing, style="phalanx", **keys) for x in (11, 12, 13)]


def edit(arena, name, key, value):
    arena.submit(c.Edit((arena.id(name),), key, value))


def hit(arena, actor, target, damage, kind, action="attack"):
    arena.submit(arena.attack(actor, target, action, forced=True, damage=kind))
    arena.submit(c.Revise((arena.id(actor), 0), damage))


def score(arena, actor, target, name, action="attack"):
    return parts(arena.explain(actor, target, action).scores[name])


@pytest.mark.parametrize(
    "between",
    [{"walls": [wall((0, 11), (30, 11), height=1.2)]}, {"floors": [area(0, 11, 30, 20, height=2)]}],
)
def test_no_one_follows_a_step_over_a_wall_or_off_a_ledge(between):
    spearman = orc("w", 10, 11.7, weapon={"length": 2})
    arena = field(hero("A", 10, 10.2), orc("o", 11.2, 10, health=50), spearman, **between)
    arena.submit(c.Perform((arena.id("o"), arena.id("w")), "hold"))
    hit(arena, "A", "o", 2, "wound")
    arena.submit(SPACE)
    arena.move("A", (10, 8.6))
    assert (arena.said(), arena["w"].at) == (["A steps 1.6 m"], (10, 11.7))


@pytest.mark.parametrize("state", [ASLEEP, {"stunned": 5}, {"surprised": True}])
def test_the_helpless_take_no_place_in_the_ring(state):
    idle = orc("s", 11.7, 10.5, **state), orc("t", 10.5, 11.7, **state)
    corner = [wall((20, 10), (10, 10), (10, 20))]
    arena = field(hero("A", 10.5, 10.5), *idle, orc("o", 11.6, 11.6), walls=corner)
    assert arena.explain("o", "A").reason is None


def test_sleepers_put_no_one_at_his_back_and_break_no_line():
    around = ring(6)
    for one in (*around[:2], *around[4:]):
        one.update(ASLEEP)
    arena = Arena(hero("A", 0, 0, facing=0), *around)
    assert [score(arena, name, "A", "attack") for name in ("o3", "o4")] == [{"body size": 3}] * 2
    lines = *line(hero, "h", 10, 90), *line(orc, "o", 11.5, 270)
    arena = field(*lines, orc("s", 14.1, 10, **ASLEEP))
    assert score(arena, "o13", "h13", "defense")["phalanx"] == 2


def test_pursuit_goes_by_the_ground():
    quarry = orc("o", 11.2, 10, top_speed=30, health=50)
    thicket = area(12, 0, 100, 30, terrain="ultra-heavy")
    arena = field(hero("A", 10, 10), quarry, floors=[thicket])
    arena.submit(SPACE)
    arena.submit(c.Move({arena.id("o"): (arena["o"].at, (50, 10))}))
    arena.do("A", "pursue")
    assert arena["A"].at[0] == pytest.approx(12 + (45 - 2) / 4)


def test_an_archer_passes_over_the_netted_and_a_flyer_who_is_too_high():
    netter, archer = hero("N", 10, 20, weapon=NET), hero("A", 10, 10, weapon=BOW)
    arena = field(netter, archer, orc("o", 20, 20), flyer("f", 15, 20, 90), orc("p", 50, 10))
    hit(arena, "N", "o", 16, "grapple", "shoot")
    assert arena.due() == {"A": "p"}


def test_the_helpless_do_not_load():
    archer = orc("o", 20, 20, weapon=BOW, loaded=False, surprised=True)
    arena = field(hero("A", 10, 20), archer)
    arena.submit(SPACE)
    assert arena["o"].status.loading == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda arena: edit(arena, "A", "sheet.asleep", True),
        lambda arena: edit(arena, "A", "wounds", 30),
        lambda arena: edit(arena, "A", "side", "orcs"),
        lambda arena: arena.submit(c.Move({1: ((10, 10), (25, 25))}, lifted=True)),
        lambda arena: [
            arena.submit(each)
            for each in (c.Found(Site(arena.game.board)), c.Visit(2, (1,), 1), c.Visit(1))
        ],
    ],
)
def test_a_grip_ends_with_what_the_gm_does_to_its_holder(change):
    claw = {"name": "claw", "length": 1, "grapple": 20}
    arena = field(hero("A", 10, 10, style="close", weapon=claw), orc("B", 11, 10, style="close"))
    arena.do("B", "hold")
    hit(arena, "A", "B", 16, "grapple")
    arena.do("A", "hold")
    arena.submit(SPACE)
    assert arena["B"].status.grips
    change(arena)
    assert not arena["B"].status.grips


def test_close_combat_needs_a_level_and_no_chasm():
    pair = hero("A", 10, 10, weapon={"length": 1}), orc("B", 11.2, 10, shield={"bonus": 2})
    arena = field(*pair, floors=[area(0, 0, 9.9, 20, height=0.8)])
    arena.do("B", "hold")
    hit(arena, "A", "B", 2, "switch")
    arena.submit(SPACE)
    assert "shield" not in score(arena, "A", "B", "defense")
    arena.move("A", (9.7, 10))
    assert score(arena, "A", "B", "defense")["shield"] == 2
    pair = hero("A", 9.4, 10, weapon={"length": 0}), orc("B", 12.6, 10, weapon={"length": 2.5})
    arena = field(*pair, floors=[area(10, 0, 12, 30, height=-10)])
    assert [bool(arena.explain(*each).reason) for each in ("AB", "BA")] == [True, False]


def test_a_line_minds_neither_a_flyer_overhead_nor_a_line_on_the_rampart_behind_it():
    lines = *line(hero, "h", 10, 90), *line(orc, "o", 11.5, 270)
    assert field(*lines, flyer("f", 12, 10.75, 50, size="huge")).due()["h12"] == "o12"
    lines = *line(hero, "h", 10, 90), *line(hero, "w", 8, 90, elevation=6)
    arena = field(*lines, orc("o", 35, 35))
    arena.do("h11", "advance")
    assert [arena[name].at[1] for name in ("h11", "w11")] == pytest.approx([19, 8])


def test_a_netted_man_does_not_advance_with_his_line():
    arena = field(*line(hero, "h", 10, 90), orc("N", 25, 10, weapon=NET))
    hit(arena, "N", "h13", 10, "grapple", "shoot")
    arena.do("h11", "advance")
    assert arena["h13"].at == (13, 10)


def test_a_new_bow_a_dead_horse_and_a_healed_cripple():
    arena = field(hero("A", 5, 10, weapon=BOW | {"rate_of_fire": 10}), orc("o", 30, 10, health=99))
    arena.submit(SPACE)
    edit(arena, "A", "sheet.weapon", Weapon("bow", range=100, rate_of_fire=2))
    assert arena.explain("A", "o", "shoot").reason is None
    arena = field(hero("A", 5, 10, mount={"name": "horse", "health": 16}))
    edit(arena, "A", "sheet.mount_wounds", 16)
    assert (arena["A"].sheet.mounted, arena["A"].posture) == (False, "lying")
    arena = field(hero("A", 5, 10, wounds=11))
    arena.do("A", "fight_on")
    edit(arena, "A", "wounds", 0)
    assert not arena["A"].sheet.fights_on


def test_the_range_to_a_wall_on_a_cliff_includes_the_height():
    engine = {"name": "engine", "range": 100, "crew": 1, "wound": 20, "lobbed": True}
    men = hero("A", 10, 10, weapon=engine), hero("c", 10, 11.5, style="artillery")
    cliff, top = area(49, 0, 60, 20, height=50), wall((50, 5), (50, 15), height=1)
    found = field(*men, floors=[cliff], walls=[top]).judge.assess(c.Batter(1, (50, 10)))
    assert parts(found.scores["attack"])["long range"] == -6  # 40 m along and 48 m up


@pytest.mark.parametrize(("high", "dark"), [(4, False), (60, True)])
def test_a_torch_lights_only_so_far_up_or_down(high, dark):
    archer = hero("A", 10, 10, weapon=BOW)
    below = field(archer, orc("o", 25, 10), flyer("f", 25, 11, high, torch=6), light="dark")
    above = field(archer | {"torch": 6}, flyer("o", 12, 10, high), light="dark")
    for arena in (below, above):
        assert ("dark" in score(arena, "A", "o", "attack", "shoot")) == dark


@pytest.mark.parametrize(
    ("keys", "light"), [({"blind": True}, "day"), ({"hidden": True}, "day"), ({}, "dark")]
)
def test_a_psychic_duel_takes_sight(keys, light):
    arena = field(hero("A", 10, 10), orc("o", 30, 10, **keys), light=light)
    assert arena.explain("A", "o", "psychic").reason == "They cannot see each other."


def test_a_flyer_bars_no_retreat_and_no_door_and_is_stopped_by_no_fence():
    corridor = [wall((0, y), (30, y), height=3) for y in (9, 11)]
    pair = hero("A", 10, 10, health=50), orc("o", 11.2, 10, health=50)
    arena = field(*pair, flyer("f", 7, 10, 80), walls=corridor)
    arena.submit(SPACE)
    assert arena.drag("A", (8.8, 10)).movement.text.endswith("retreat")
    door = wall((10, 9), (10, 11), kind="door", height=2, open=True)
    arena = field(flyer("f", 10, 10, 50), walls=[door])
    arena.submit(c.SwingDoor(arena.game.board.doors[0].id))
    assert not arena.game.open_doors
    pair = hero("A", 5, 10, wings="swooping", elevation=50), flyer("o", 30, 10, 50)
    arena = field(*pair, walls=[wall((29.5, 0), (29.5, 20), height=1)])
    assert arena.explain("A", "o", "charge").reason is None


def test_taking_off_ends_an_override():
    arena = field(hero("A", 10, 10, wings="nimble"), orc("o", 13, 10))
    arena.submit(c.Overrule(Override(1, 2, "in_reach", True)))
    arena.do("A", "fly")
    assert not arena.game.overrides


@pytest.mark.parametrize(
    ("feat", "floors", "walls", "reason"),
    [
        ("swim", [(0, 10, "stone", 20), (10, 30, "water", 0)], [], "There is a ledge"),
        ("fall", [(0, 10, "stone", 6), (10, 13, "stone", 30)], [], "Higher ground"),
        ("jump", [(0, 10, "stone", 3)], [wall((14, 0), (14, 20), height=2.8)], "A wall"),
    ],
)
def test_a_feat_does_not_pass_through_a_cliff_or_a_wall(feat, floors, walls, reason):
    ground = [area(west, 0, east, 20, kind, height=high) for west, east, kind, high in floors]
    arena = field(hero("A", 9, 5), floors=ground, walls=walls)
    assert arena.foresee(feat, "A", (15, 5)).reason.startswith(reason)


def test_one_who_sneaks_on_a_roof_stays_there_and_is_far_from_those_below():
    arena = field(hero("A", 5, 5, elevation=100), orc("o", 6, 5, facing=180))
    assert parts(arena.foresee("sneak", "A", (6, 5)).scores[1])["100 m off"] < 0
    arena.submit(arena.feat("sneak", "A", (6, 5)))
    assert arena["A"].elevation == 100


def test_no_one_far_overhead_leads_a_rope():
    def limit(high):
        men = hero("A", 9, 5), hero("L", 8, 9, skills={"ropes": 18}, elevation=high)
        arena = field(*men, floors=[area(10, 0, 30, 20, height=6)])
        return parts(arena.foresee("climb", "A", (11, 5), tools=True).scores[1])

    assert ["led by L" in limit(high) for high in (0, 80)] == [True, False]


def test_those_who_are_stunned_in_mid_fight_give_up_their_places_at_once():
    arena = Arena(hero("H", 0, 0, health=500), *ring(8, 1.4, health=500))
    arena.submit(SPACE)
    arena.submit(c.Edit((arena.id("o1"), arena.id("o2")), "sheet.stunned", 3))
    assert arena.judge.agenda() == Session(History(arena.game)).judge.agenda()
