"""Large battles, rule by rule. Expected values come from the guide and the house numbers."""

import math

import pytest

from arena import SPACE, area, parts, wall
from armies import NO_MORALE, battle, single, unit
from lanik_qt.engine.session import outcome
from lanik_qt.engine.views import Onlooker
from lanik_qt.engine.wishes import Walk, weigh
from lanik_qt.model import commands as c
from lanik_qt.model.board import Board
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import ahead
from lanik_qt.model.state import Patch, Site
from lanik_qt.rules.lanik import tables

TURN = 5 * tables.SEGMENT_SECONDS
FORT = wall((300, 200), (300, 400), (500, 400), (500, 200), (300, 200), height=6, structure=30)


def block(arena, name):
    return arena.survey.bodies[arena.id(name)].as_block


def morale(arena, name):
    return parts(arena.judge.standing(arena.id(name))[0])


def turns(arena, count):
    said = []
    for _ in range(count):
        arena.submit(SPACE)
        said += arena.said()
    return said


def lines(a=(), b=(), *others, **keys):
    """40 files and 5 ranks each, a metre apart."""
    pair = unit("A", 100, 100, **dict(a)), unit("b", 106, 100, **dict(b))
    return battle(*pair, *others, **keys)


@pytest.mark.parametrize(
    ("creature", "keys", "size"),
    [
        ("Swordsman", {}, (40, 5)),
        ("Swordsman", {"formation": "open"}, (80, 10)),
        ("Goblin", {}, (30, 3.75)),
        ("Swordsman", {"size": "large"}, (60, 7.5)),
        ("Knight", {}, (60, 15)),  # a large horse, twice as deep as wide
    ],
)
def test_a_unit_takes_the_books_space_for_each_man(creature, keys, size):
    assert block(battle(unit("A", 100, 100, creature, **keys)), "A")[2:] == size


def test_a_unit_of_selected_fighters_is_their_average_rounded_down():
    band = [
        single(f"Guard {n}", 2 * n, 5, strength=strength, skills={"melee": level})
        for n, (strength, level) in enumerate([(10, 3), (11, 9), (14, 8)], 1)
    ]
    arena = battle(*band, single("foe", 50, 50))
    arena.submit(c.FormUnit((1, 2, 3)))
    made = arena["Guards"]
    assert (made.unit.men, made.sheet.strength, made.sheet.skills.melee) == (3, 11, 6)
    assert made.at == (4, 5)
    assert len(arena.game.fighters) == 2
    with pytest.raises(BadInput, match="already"):
        arena.submit(c.FormUnit((made.id,)))


def test_an_order_stands_until_the_march_is_done():
    arena = battle(unit("A", 100, 100, "Bandit", discipline=30), unit("b", 900, 500))
    arena.move("A", (200, 100))
    assert arena["A"].at == (100, 100)
    assert arena.doing("A") == "marches 100 m"
    arena.submit(SPACE)
    far = arena["A"].at[0] - 100
    assert 0.7 * tables.WALK_SPEED * TURN < far <= tables.WALK_SPEED * TURN + 0.01
    turns(arena, 3)
    assert (arena["A"].at, arena["A"].order) == ((200, 100), None)


def test_a_wheel_takes_the_way_of_the_outer_file_and_old_hands_half_as_long():
    def turned(discipline):
        wide = unit("A", 300, 300, men=800, files=200, discipline=discipline)
        arena = battle(wide, unit("b", 900, 500))
        arena.submit(c.Turn({1: 90}))
        arena.submit(SPACE)
        return arena["A"].facing

    marcher = battle(unit("A", 100, 100), unit("b", 900, 500))
    marcher.move("A", (500, 100))
    marcher.submit(SPACE)
    arc = math.degrees((marcher["A"].at[0] - 100) / 100)
    assert (turned(10), turned(30)) == pytest.approx((arc, 2 * arc), abs=0.02)


def test_changing_formation_takes_a_turn():
    arena = battle(unit("A", 100, 100, discipline=10), unit("b", 900, 500))
    arena.do("A", "deepen")
    assert block(arena, "A")[2:] == (25, 8)
    arena.move("A", (200, 100))
    arena.submit(SPACE)
    assert arena["A"].at == (100, 100)
    arena.submit(SPACE)
    assert arena["A"].at[0] > 100


def test_hurrying_tires_and_rest_restores():
    arena = battle(unit("A", 20, 100, discipline=30), unit("b", 900, 550))
    arena.move("A", (990, 100))
    arena.do("A", "advance")
    turns(arena, 5)
    assert "tired" in arena.states("A")
    assert parts(arena.explain("A", "b").scores["attack"])["tired"] < 0
    arena.do("A", "hold")
    turns(arena, 5)
    assert "tired" not in arena.states("A")


def test_the_map_measures_the_frontage_and_the_face():
    arena = battle(unit("A", 100, 110), unit("b", 106, 100), unit("C", 112, 100, facing=180))
    front, rear = arena.explain("A", "b"), arena.explain("C", "b")
    assert (front.facts["face"], front.facts["frontage"]) == ("front", pytest.approx(30))
    assert (rear.facts["face"], rear.facts["frontage"]) == ("rear", pytest.approx(40))
    assert "round shield" in parts(front.scores["defense"])
    assert "round shield" not in parts(rear.scores["defense"])
    assert morale(arena, "b")["attacked in the rear"] == -6


def test_a_units_scores_are_those_of_one_of_its_men():
    duel = battle(single("A", 100, 100), single("b", 101.3, 100, "Orc")).explain("A", "b")
    clash = lines(b={"creature": "Orc"}).explain("A", "b")
    assert (clash.needed, clash.damage_roll) == (duel.needed, duel.damage_roll)
    assert list(map(parts, clash.scores.values())) == list(map(parts, duel.scores.values()))


def test_reserves_keep_the_front_whole():
    full, thinned, spent = (
        lines({"men": men, "muster": 200, "files": 40}).explain("A", "b").notes[0]
        for men in (200, 60, 25)
    )
    assert full == thinned == "40 against 40 on 40 m of its front."
    assert spent.startswith("25 against 40")


def test_high_ground_and_lost_cohesion_are_itemised():
    hill = area(104, 0, 300, 300, height=2, stairs=True)
    found = lines({"cohesion": "ragged"}, floors=[hill]).explain("A", "b")
    assert parts(found.scores["attack"]).items() >= {"from below": -1, "ragged": -2}.items()
    assert parts(found.scores["defense"])["high ground"] == 2


def test_a_charge_has_its_run_up_and_shakes_all_but_longer_spears():
    def charged(foe):
        arena = battle(unit("A", 100, 100, "Knight", 100, files=20), unit("b", 170, 100, foe))
        assert arena.explain("A", "b").facts["run_up"] == pytest.approx(70 - 7.5 - 2.5 - 1)
        arena.submit(arena.attack("A", "b"))
        arena.submit(SPACE)
        return arena["b"].unit.spirit

    assert charged("Swordsman") < 0 <= charged("Pikeman") + 1


def test_the_eager_charge_without_orders_and_frighten_the_timid():
    arena = battle(unit("A", 100, 100, discipline=0, command=0), unit("b", 150, 100, morale=12))
    assert "A: charges b without orders" in turns(arena, 1)
    assert arena.opponent("A") == "b"
    assert arena["b"].unit.spirit <= -2
    steady = battle(unit("A", 100, 100), unit("b", 150, 100))
    turns(steady, 3)
    assert steady["A"].at == (100, 100)


def test_a_second_takes_over_and_then_no_one():
    arena = lines({"creature": "Orc", "men": 2000}, house=NO_MORALE | {"leader_risk": 10})
    said = " ".join(turns(arena, 25))
    assert said.index("A: its leader falls, and his second") < said.index("no one takes his place")
    assert morale(arena, "A")["no leader"] == -3


def test_the_commander_heartens_until_he_falls_and_a_lieutenant_halves_the_loss():
    general = single("General", 60, 100, rank="commander", command=12)
    aide = single("Aide", 60, 500, rank="lieutenant")
    arena = battle(unit("A", 100, 100), unit("b", 900, 100), general, aide)
    assert morale(arena, "A")["commander"] == 12 // 6 + 1
    arena.submit(c.Edit((arena.id("General"),), "wounds", 99))
    assert morale(arena, "A")["commander lost"] == -3
    arena.submit(c.Edit((arena.id("Aide"),), "wounds", 99))
    assert morale(arena, "A")["commander lost"] == -6


def test_a_unit_breaks_on_the_die_and_is_cut_down_as_it_runs():
    arena = lines({"creature": "Bandit", "morale": 5}, {"morale": 30})
    assert arena.roll(SPACE, 10) == [10]
    assert arena["A"].routed
    assert arena["A"].unit.cohesion == "dispersed"
    assert arena["A"].unit.cut_down > 0
    assert arena.doing("b") == "fights A" or arena["b"].order.target == arena.id("A")
    with pytest.raises(BadInput, match="routing"):
        arena.submit(c.Move({arena.id("A"): ((100, 100), (0, 0))}))


def test_one_that_has_outrun_the_enemy_rallies_or_leaves_the_field():
    arena = battle(unit("A", 300, 100, routed=True), unit("B", 300, 400), unit("c", 900, 100))
    arena.roll(SPACE, 1)
    assert not arena["A"].routed
    lost = battle(unit("A", 30, 100, routed=True, led=False), unit("c", 900, 100))
    lost.submit(SPACE)
    assert lost.states("A") == ("fled",)
    assert outcome(lost.survey) == "Victory for the foes"


def test_volleys_follow_range_cover_and_ammunition():
    def archers(x, **keys):
        return battle(unit("A", x, 300, "Longbowman"), unit("b", 304, 300, "Orc", 2000), **keys)

    near, far, walled = archers(250), archers(110), archers(250, walls=[FORT])
    assert near.explain("A", "b", "shoot").needed > far.explain("A", "b", "shoot").needed
    assert walled.explain("A", "b", "shoot").facts["solid_cover"] == 0.75
    near.submit(c.SetHouse({"breaking_morale": 0}))
    volleys = sum(line.endswith(" to A") for line in turns(near, 14))
    assert volleys == pytest.approx(24 * near["A"].sheet.weapon.rate_of_fire / 5, abs=1.5)


def test_stormers_come_by_ladders_and_the_garrison_has_the_wall():
    arena = battle(unit("A", 250, 300), unit("b", 303.5, 300), walls=[FORT])
    arena.submit(arena.attack("A", "b"))
    turns(arena, 1)
    storm = arena.explain("A", "b")
    assert storm.notes[0] == "10 against 20 on 40 m of wall."
    assert parts(storm.scores["attack"])["on a ladder"] == -2
    assert parts(storm.scores["defense"])["behind a wall"] == 3
    assert ("its walls" in morale(arena, "b"), "its walls" in morale(arena, "A")) == (True, False)
    assert arena["A"].at[0] < 300


def test_an_empty_wall_is_climbed_but_not_by_horses():
    arena = battle(
        unit("A", 250, 250), unit("B", 250, 350, "Knight"), unit("c", 480, 300), walls=[FORT]
    )
    for name in "AB":
        arena.submit(arena.attack(name, "c"))
    assert "A: is over the wall" in turns(arena, 6)
    assert arena["B"].at[0] < 300 < arena["A"].at[0]


def test_machines_make_a_breach_that_a_unit_marches_through():
    machines = unit("M", 180, 300, "Onager", 12, files=12)
    arena = battle(machines, unit("A", 250, 300), unit("c", 480, 380), walls=[FORT])
    assert arena.drag("A", (400, 300)).cut_off
    arena.submit(c.Batter(arena.id("M"), (300, 300)))
    assert "The wall is breached" in turns(arena, 40)
    assert arena["M"].order is None
    arena.move("A", (400, 300))
    turns(arena, 6)
    assert arena["A"].at == (400, 300)


def test_a_garrison_is_starved_out():
    arena = battle(unit("A", 100, 300), unit("b", 400, 300, supplies=10), walls=[FORT])
    arena.submit(c.Feat((), "starve", {"days": 10}))
    assert (arena["b"].unit.men, arena.states("b")) == (200, ("starving",))
    arena.submit(c.Feat((), "starve", {"days": 30}))
    # Morale 14 and 2 for its leader, less 1 a day and 1 for each 2.5% lost, comes to 4 on day 9.
    assert "b: is starved out on day 9 of 30, and surrenders" in arena.said()
    assert outcome(arena.survey) == "Victory for the heroes"


def test_heroes_go_with_their_unit_and_fight_in_its_front_rank():
    arena = battle(unit("A", 60, 100), unit("b", 150, 100, "Orc"), single("Hero", 5, 5, "Champion"))
    arena.submit(c.Enlist((arena.id("Hero"),), "champion", arena.id("A")))
    arena.submit(arena.attack("A", "b"))
    said = turns(arena, 2)
    assert block(arena, "A").holds(arena["Hero"].at)
    assert any(line.startswith("Hero: fells") for line in said)
    arena.submit(c.Remove((arena.id("A"), arena.id("b"))))
    assert arena["Hero"].post is None
    assert not arena.survey.bodies[arena.id("Hero")].beaten


def test_a_contact_is_opened_played_and_folded_back():
    hero = single("Hero", 0, 0, "Champion", rank="leader", unit="A")
    arena = lines({}, {}, hero, floors=[area(0, 0, 103, 300, "sand")])
    before, id = arena.game, arena.id("Hero")
    arena.submit(c.OpenContact(arena.id("A"), arena.id("b")))
    assert not arena.game.embattled
    assert len(arena.game.fighters) == 1 + 16 + 16
    assert arena.survey.surface(arena["A 1"].at).ground == "sand"
    assert arena.opponent("Hero").startswith("b ")
    arena.submit(c.Edit(tuple(arena.id(f"b {n}") for n in range(1, 6)), "wounds", 99))
    arena.submit(c.Edit((id, arena.id("A 1")), "wounds", 4))
    arena.submit(c.Add((arena["A 2"],)))
    arena.submit(c.FoldBack())
    assert not arena.game.other_sites
    a, b = arena["A"].unit, arena["b"].unit
    assert (a.men, a.spirit, a.hurt, b.men, b.spirit) == (200, 2, (4,), 195, -2)
    assert (arena["Hero"].id, arena["Hero"].wounds, arena["Hero"].post.rank) == (id, 4, "leader")
    assert len(arena.game.fighters) == 4  # with the one whom the GM added
    after = arena.game
    arena.go_to(0)
    assert arena.game == before
    arena.go_to(5)
    assert arena.game == after


@pytest.mark.parametrize("to_the_battle", [False, True])
def test_men_who_are_sent_out_of_a_contact_leave_their_unit(to_the_battle):
    arena = lines({}, {})
    field = arena.game.site
    arena.submit(c.Found(Site(Board((30, 30)))))
    camp = arena.game.site
    arena.submit(c.Visit(field))
    arena.submit(c.OpenContact(arena.id("A"), arena.id("b")))
    contact, before, cursor = arena.game.site, arena.game, arena.history.cursor
    sent = tuple(map(arena.id, ("b 1", "b 2", "A 3")))
    arena.submit(c.Visit(field if to_the_battle else camp, sent))
    arena.submit(c.Visit(contact))
    arena.submit(c.FoldBack())
    assert (arena["A"].unit.men, arena["b"].unit.men) == (200 - 1, 200 - 2)
    assert set(sent) <= arena.game.on_all_maps.keys()
    arena.go_to(cursor)
    assert arena.game == before


def test_only_a_contact_can_be_opened_and_folded_back():
    arena = battle(unit("A", 60, 100), unit("b", 150, 100))
    with pytest.raises(BadInput, match="in contact"):
        arena.submit(c.OpenContact(1, 2))
    with pytest.raises(BadInput, match="not opened from a battle"):
        arena.submit(c.FoldBack())


def test_a_storm_is_played_man_by_man_over_the_parapet():
    hero = single("Hero", 0, 0, "Champion", unit="A")
    arena = battle(unit("A", 250, 300), unit("b", 303.5, 300), hero, walls=[FORT])
    arena.submit(arena.attack("A", "b"))
    turns(arena, 1)
    arena.submit(c.OpenContact(arena.id("A"), arena.id("b")))
    blow = arena.explain("Hero", arena.opponent("Hero"))
    assert blow.reason is None
    assert parts(blow.scores["attack"])["on a ladder"] == -2
    assert parts(blow.scores["defense"])["behind a wall"] == 3
    arena.submit(c.Visit(1))
    with pytest.raises(BadInput, match="already"):
        arena.submit(c.OpenContact(arena.id("A"), arena.id("b")))
    arena.submit(c.Visit(2))
    arena.submit(c.FoldBack())
    assert arena["Hero"].modifiers == ()


def test_a_lone_hero_returns_to_where_he_stood():
    arena = battle(unit("a", 100, 200), single("Hero", 104, 200))
    arena.submit(c.OpenContact(1, 2))
    arena.submit(c.FoldBack())
    assert (arena["Hero"].at, arena["Hero"].post) == ((104, 200), None)


@pytest.mark.parametrize("gap", [256, 1000])
def test_a_march_files_through_a_gap_or_round_the_end_of_a_wall(gap):
    walls = [wall((0, 200), (244, 200)), wall((gap, 200), (1000.5, 200))]
    arena = battle(unit("A", 100, 300), unit("b", 900, 580), walls=walls)
    arena.move("A", (100, 100))
    turns(arena, 14)
    assert (arena["A"].at, arena["A"].order) == ((100, 100), None)


def test_each_wall_is_climbed_by_itself():
    walls = [wall((0, y), (1000, y), height=height) for y, height in ((200, 6), (190, 30))]
    arena = battle(unit("A", 200, 230, files=10, facing=270), unit("b", 200, 100), walls=walls)
    arena.submit(arena.attack("A", "b"))
    turns(arena, 8)
    assert 190 < arena["A"].at[1] < 200


def test_one_man_neither_turns_nor_stops_a_regiment():
    arena = battle(unit("A", 100, 200, men=800, files=80), single("b", 130, 238), unit("c", 900, 9))
    arena.move("A", (300, 200))
    turns(arena, 6)
    assert (arena["A"].at, arena["A"].facing) == ((300, 200), 0)


def test_friends_go_round_each_other():
    arena = battle(unit("A", 100, 200), unit("B", 200, 200, facing=180), unit("c", 900, 550))
    arena.move("A", (300, 200))
    arena.move("B", (20, 200))
    for _ in range(14):
        arena.submit(SPACE)
        assert not block(arena, "A").holds(arena["B"].at)
    assert (arena["A"].at, arena["B"].at) == ((300, 200), (20, 200))


def test_a_line_that_is_moved_as_one_keeps_its_facing():
    arena = battle(unit("A", 100, 200), unit("B", 100, 250), unit("c", 900, 550))
    arena.submit(c.Move({1: ((100, 200), (120, 260)), 2: ((100, 250), (120, 310))}))
    turns(arena, 6)
    assert [(arena[n].at, arena[n].facing) for n in "AB"] == [((120, 260), 0), ((120, 310), 0)]


def test_an_attack_goes_by_its_waypoints():
    arena = battle(unit("A", 100, 200, "Knight", 60, files=20), unit("b", 300, 200))
    drag = arena.drag("A", (300, 80))
    drag.pin()
    drag.to((300, 200))
    arena.submit(drag.command())
    while not arena.opponent("A"):
        assert arena.game.segment < 9
        arena.submit(SPACE)
    assert arena["A"].at[1] < 180


def test_archers_with_empty_quivers_halt():
    arena = battle(unit("A", 100, 200, "Longbowman", shots=24), unit("b", 230, 200))
    arena.submit(c.Attack(1, 2, "shoot", forced=True))
    assert "A: has nothing left to shoot, and halts" in turns(arena, 1)
    assert arena["A"].at == (100, 200)


def test_a_hero_lies_in_wait_with_his_unit_and_flees_with_it():
    chief = single("chief", 0, 0, rank="commander", unit="b")
    arena = battle(unit("A", 800, 100), unit("b", 970, 100), unit("c", 500, 500), chief)
    arena.submit(c.Edit((arena.id("b"),), "hidden", True))
    assert arena["chief"].hidden
    arena.submit(c.Edit((arena.id("b"),), "routed", True))
    arena.submit(c.Edit((arena.id("b"),), "unit.morale", 0))
    arena.submit(c.Edit((arena.id("b"),), "unit.spirit", -20))
    arena.submit(SPACE)
    assert (arena.states("b"), arena["chief"].routed) == (("fled",), True)
    assert morale(arena, "c")["commander lost"] == -6


def test_torches_light_a_fight_between_units():
    def dark(**keys):
        arena = battle(unit("A", 100, 100, **keys), unit("b", 105, 100), light="dark")
        return parts(arena.explain("A", "b").scores["attack"]).get("dark")

    assert (dark(), dark(torch=50)) == (-6, None)


def test_a_unit_beset_in_front_and_rear_fights_with_no_more_men_than_it_has():
    foes = unit("b", 103, 100, men=200), unit("c", 97, 100, men=200, facing=0)
    arena = battle(unit("A", 100, 100, men=40), *foes, house=NO_MORALE)
    arena.submit(SPACE)
    told = [report.detail for report in arena.history.last.reports if " against " in report.detail]
    assert [int(detail.split()[0]) for detail in told] == [20, 20]


def test_archers_who_have_orders_still_spare_an_enemy_whom_friends_are_fighting():
    units = unit("A", 100, 100), unit("b", 135, 100), unit("Bows", 70, 100, "Archer")
    arena = battle(*units, house=NO_MORALE)
    arena.submit(arena.attack("Bows", "b", "shoot"))
    arena.submit(arena.attack("b", "A"))
    arena.submit(SPACE)
    assert arena.explain("Bows", "b", "shoot").reason == "Their friends are fighting it."
    assert not any(line.endswith(" to Bows") for line in arena.said())


def test_the_card_of_a_beset_unit_counts_the_men_whom_it_can_spare():
    foes = unit("b", 103, 100, men=200), unit("c", 97, 100, men=200, facing=0)
    arena = battle(unit("A", 100, 100, men=40), *foes)
    assert arena.explain("A", "b").notes[0].startswith("20 against 40")


def test_archers_do_not_shoot_at_those_whom_they_fight():
    arena = battle(unit("Bows", 100, 100, "Archer"), unit("b", 105, 100))
    assert arena.explain("Bows", "b", "shoot").reason == "They are fighting it hand to hand."


def test_a_flyer_who_is_shot_down_in_a_battle_falls():
    flyer = single("e", 140, 100, "Eagle")
    arena = battle(unit("A", 100, 100, weapon="longbow"), flyer, unit("b", 900, 500))
    arena.submit(arena.attack("A", "e", "shoot"))
    arena.submit(SPACE)
    assert (arena.survey.bodies[arena.id("e")].fallen, arena["e"].elevation) == (True, 0)


def test_the_app_wheels_no_unit_into_an_enemy_rear_first():
    """The enemy stands behind its right wing, which a wheel to the right swings back."""
    x, y = ahead((300, 300), 134, 70)
    wide = unit("A", 300, 300, men=800, files=200, discipline=10, automatic=True)
    arena = battle(wide, unit("b", x, y, files=10, men=100, discipline=20), house=NO_MORALE)
    assert not arena.survey.battlefield([1, 2]).touches()
    arena.submit(SPACE)
    assert arena.survey.battlefield([1, 2]).touches()[1][2].face == "front"


GATE = [
    wall((300, 0), (300, 298), height=6),
    wall((300, 298), (300, 302), kind="door", height=6),
    wall((300, 302), (300, 600), height=6),
]


def test_an_archer_hero_can_be_dragged_out_of_his_unit_onto_the_enemy():
    robin = single("Robin", 0, 0, "Longbowman", unit="A")
    arena = battle(unit("A", 100, 100), unit("b", 200, 100), robin)
    arena.submit(arena.drag("Robin", (200, 100)).command())
    assert arena.said() == ["Robin: leaves A, and is to shoot at b"]


def test_a_hero_leads_with_his_own_command_and_is_succeeded_however_he_falls():
    def hero(name, rank, command):
        return single(name, 0, 0, "Champion", unit="A", rank=rank, command=command)

    def leading():
        found = morale(arena, "A")
        return found["leader"] + found["a hero’s command"]

    heroes = hero("First", "leader", 18), hero("Next", "second", 12)
    arena = battle(unit("A", 100, 100), unit("b", 900, 100), *heroes)
    assert leading() == 6
    arena.submit(c.Edit((arena.id("First"),), "wounds", 99))
    assert (arena.said() + turns(arena, 2)).count("A: Next takes over from its fallen leader") == 1
    assert leading() == 4


@pytest.mark.parametrize(("kind", "height"), [("Knight", 6), ("Swordsman", 13)])
def test_no_one_storms_a_wall_that_he_cannot_climb(kind, height):
    walls = [FORT | {"height": height}]
    arena = battle(unit("A", 250, 300, kind), unit("b", 303.5, 300), walls=walls)
    assert "a gate or a breach" in arena.explain("A", "b").reason
    arena.submit(arena.attack("A", "b", forced=True))
    assert "A: cannot get up the wall, and halts" in turns(arena, 3)
    assert (arena.opponent("A"), arena["A"].unit.men, arena["b"].unit.men) == (None, 200, 200)


def test_archers_walk_up_to_a_gate_and_stop_once_it_is_down():
    arena = battle(unit("A", 200, 300, "Longbowman"), unit("b", 900, 100), walls=GATE)
    arena.submit(c.Batter(arena.id("A"), (300, 300)))
    assert turns(arena, 1) == ["A: marches 45 m"]
    assert "The door gives way" in turns(arena, 4)
    assert arena["A"].order is None


def volley(arena):
    return next(parts(r.scores[0]) for r in arena.history.last.reports if " shoot: " in r.detail)


@pytest.mark.parametrize(("far", "part"), [(30, "moving at a walk"), (100, "moving at a trot")])
def test_a_volley_from_moving_horses_is_the_worse(far, part):
    riders = unit("A", 100, 300, "Knight", weapon="longbow", discipline=30)
    arena = battle(riders, unit("b", 290, 300, "Orc"))
    arena.move("A", (100 + far, 300))
    arena.do("A", "advance")
    arena.submit(SPACE)
    assert volley(arena)[part] == tables.MOVING_SHOT[part.split()[-1]]


def test_a_volley_from_below_is_the_worse():
    hill = area(150, 0, 300, 600, height=2, stairs=True)
    arena = battle(unit("A", 100, 300, "Longbowman"), unit("b", 200, 300), floors=[hill])
    arena.submit(SPACE)
    assert volley(arena)["from below"] == -1


def test_arrows_are_counted_for_one_alone_and_man_by_man():
    crowd = unit("b", 200, 100, men=5000, files=100)
    arena = battle(single("A", 100, 100, "Longbowman"), crowd, house=NO_MORALE)
    turns(arena, 12)  # 24 arrows, at one in two segments
    assert arena["A"].sheet.weapon.ammunition == 0
    arena = lines({"creature": "Longbowman", "shots": 20})
    arena.submit(c.OpenContact(arena.id("A"), arena.id("b")))
    assert arena["A 9"].sheet.weapon.ammunition == 4


def test_each_unit_has_a_roll_of_its_own_for_a_change_of_formation():
    names = [f"A{n}" for n in range(20)]
    units = (unit(name, 45 * n, 100, discipline=6) for n, name in enumerate(names, 1))
    arena = battle(*units, unit("b", 900, 500))
    for name in names:
        arena.do(name, "deepen")
    assert {arena[name].unit.disorder for name in names} == {0, 1}


def test_open_ranks_that_have_mended_close_in_good_order():
    arena = battle(unit("A", 100, 100, formation="open", cohesion="open", discipline=30))
    arena.do("A", "change")
    assert arena["A"].unit.degree == "closed"


def test_a_champion_fights_those_in_front():
    foes = unit("rear", 92.8, 100, "Ogre", facing=0), unit("front", 105.4, 100, "Goblin")
    hero = single("Hero", 0, 0, "Champion", unit="A")
    arena = battle(unit("A", 100, 100), *foes, hero, house=NO_MORALE)
    said = turns(arena, 1)
    fought = said[said.index(next(s for s in said if s.startswith("Hero"))) + 1]
    assert {fought.partition(":")[0], fought.split()[-1]} == {"A", "front"}


def test_a_players_hero_leaves_his_unit_only_with_the_gms_leave():
    arena = lines((), (), single("Hero", 0, 0, "Champion", unit="A"))
    id, (x, y) = arena.id("Hero"), arena["Hero"].at
    asked = weigh(Walk(id, ((x, y), (x - 9, y))), arena, [id], arena.game, arena.game)
    assert asked.objection == "He would leave A"


def test_a_hidden_man_does_not_join_a_unit_that_is_seen():
    arena = lines((), (), single("Hero", 0, 0, "Champion", hidden=True))
    with pytest.raises(BadInput, match="would be seen"):
        arena.submit(c.Enlist((arena.id("Hero"),), "champion", arena.id("A")))


def test_a_contact_on_revealed_ground_opens_revealed():
    arena = lines(fog="by hand")
    arena.submit(c.Reveal((Patch((((0, 0), (200, 0), (200, 200), (0, 200)),)),)))
    arena.submit(c.OpenContact(arena.id("A"), arena.id("b")))
    assert (
        Onlooker().view(arena.game, arena.survey).game.fighters.keys() == arena.game.fighters.keys()
    )


def test_horses_that_the_app_plays_hack_at_the_gate_and_foot_storms_a_wall_of_no_given_height():
    arena = battle(unit("A", 250, 300, "Knight", automatic=True), unit("b", 400, 300), walls=GATE)
    assert "The door gives way" in turns(arena, 30)
    plain = {"points": FORT["points"]}
    arena = battle(unit("A", 250, 300), unit("b", 303.5, 300), walls=[plain])
    arena.submit(arena.attack("A", "b"))
    assert any(line.startswith("b: ") and line.endswith(" to A") for line in turns(arena, 2))


def test_machines_are_not_counted_as_men():
    arena = battle(unit("T", 100, 100, "Trebuchet", 4), unit("b", 300, 100))
    counts = [arena.condition(arena[name]).summary.split(" · ")[0] for name in "Tb"]
    assert counts == ["4 of 4 machines", "200 of 200 men"]


def test_players_learn_no_more_of_a_units_numbers_than_its_block_shows():
    def told(men):
        arena = battle(unit("A", 100, 300, "Longbowman"), unit("b", 200, 300, men=men, files=40))
        outward = arena.ruleset.outward(arena["b"], arena.survey.terrain.house)
        return outward, [
            part.name for part in arena.explain("A", "b", "shoot").outlook.scores[0].parts
        ]

    assert told(781) == told(800)


@pytest.mark.parametrize(("light", "shoots"), [("starlight", True), ("dark", False)])
def test_a_unit_with_no_order_does_not_shoot_into_the_dark(light, shoots):
    arena = battle(unit("A", 100, 300, "Longbowman"), unit("b", 160, 300), light=light)
    assert any(line.endswith(" to A") for line in turns(arena, 1)) == shoots


def test_a_commander_between_two_enemies_does_not_pace():
    foes = unit("west", 150, 100), unit("east", 350, 100)
    chief = single("Chief", 240, 330, rank="commander", automatic=True)
    arena, places = battle(unit("A", 250, 300), *foes, chief), []
    for _ in range(8):
        arena.submit(SPACE)
        places.append(arena["Chief"].at)
    assert len(set(places[3:])) == 1


def test_a_battered_wall_shows_what_is_left_of_it():
    arena = battle(unit("A", 150, 300, "Trebuchet", men=1), unit("b", 400, 300), walls=[FORT])
    arena.submit(c.Batter(arena.id("A"), (300, 300)))
    for _ in range(30):
        if not arena.game.dents:
            arena.submit(SPACE)
    tags = [mark.text for mark in arena.judge.overview() if mark.shape == "tag"]
    assert tags == [f"{30 - arena.game.dents[0].damage} of 30"]


def test_a_tired_units_men_are_as_tired_man_by_man():
    arena = lines({"weariness": 10})  # a degree for every five turns
    arena.submit(c.OpenContact(arena.id("A"), arena.id("b")))
    assert parts(arena.explain("A 1", arena.opponent("A 1")).scores["attack"])["tired"] == -2
