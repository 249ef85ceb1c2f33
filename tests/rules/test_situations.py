import pytest

from arena import A_FIRST, SPACE, Arena, duel, hero, orc, parts, totals, wall
from lanik_qt.model.commands import Edit, Pair

POOL = [[-5, -5], [5, -5], [5, 5], [-5, 5]]
RIDER = {
    "mount": "horse",
    "at": [3, 0],
    "weapon": {"length": 2},
    "skills": {"duel": 6},
    "shield": "buckler",
}


def test_a_weapon_too_short_for_the_rider_attacks_his_mount():
    arena = duel({}, RIDER)
    assert "Out of reach" in arena.explain("A", "B", damage="wound").reason
    found = arena.explain("A", "B")
    assert (found.title, found.reason) == ("A attacks B’s horse", None)
    assert totals(found) == (3, 4 + 2, 3 + 10, 4 + 2)


def test_a_mount_that_goes_down_throws_its_rider():
    arena = duel({}, RIDER | {"mount": {"health": 5}, "skills": {}})
    arena.roll(SPACE, *A_FIRST, 1, 4)
    assert (arena["B"].sheet.mount_wounds, arena["B"].wounds) == (4, 0)
    assert arena.roll(SPACE, 1, 1, 3)[-1] == 4
    thrown = arena["B"]
    assert (thrown.sheet.mounted, thrown.posture, thrown.wounds) == (False, "lying", 3)
    assert arena.survey.bodies[2].width == 1


def test_two_riders_fight_without_modifiers_and_the_shorter_weapon_darts_in():
    arena = duel({"mount": "horse", "weapon": {"length": 0.3}}, RIDER)
    found = arena.explain("A", "B")
    assert (found.reason, found.kind, totals(found)[0]) == (None, "wound", 3)


@pytest.mark.parametrize(("motion", "penalty"), [("swing", -3), ("thrust", -1), ("mixed", -2)])
def test_water_slows_weapons(motion, penalty):
    arena = duel({"weapon": {"motion": motion}}, floors=[{"points": POOL, "ground": "water"}])
    assert totals(arena.explain("A", "B"))[:2] == (3 + penalty, 3)


def test_the_map_knows_who_is_under_water():
    def wet(floors, **keys):
        found = duel(keys, floors=[{"points": POOL} | floor for floor in floors]).explain("A", "B")
        return "under water" in parts(found.scores["attack"])

    water = {"ground": "water", "depth": 1.2}
    assert not wet([water])
    assert wet([water], size="small")
    assert wet([water], posture="lying")
    assert not wet([water, {"ground": "wood"}], size="small")
    assert not wet([water], size="small", elevation=0.2)
    assert wet([], under_water=True)


def test_a_man_swims_too_slowly_to_charge_and_a_crocodile_does_not():
    arena = duel({"at": [-14, 0]}, {"swim_speed": 6}, ground="water")
    assert arena.drag("A", (-13, 0)).movement.text == "1 m of 1.5 m · swim"
    assert "swims too slowly" in arena.explain("A", "B", "charge").reason
    assert arena.explain("B", "A", "charge").reason is None


def test_a_swooping_flyer_attacks_in_a_series_of_charges():
    arena = duel({"wings": "swooping", "elevation": 4, "at": [-15, 0]})
    arena.roll(arena.attack("A", "B", "charge"), *A_FIRST, 20, 20)
    arena.roll(SPACE)
    assert arena.due() == {}
    assert "cannot hover" in arena.explain("B", "A").reason
    arena.move("A", (-15, 0))
    assert arena.explain("A", "B", "charge").allowed


def test_a_nimble_flyer_fights_as_on_the_ground_and_an_unstable_one_not_at_all():
    assert totals(duel({"wings": "nimble", "elevation": 2}).explain("A", "B"))[0] == 3 + 1
    arena = duel({"wings": "unstable", "elevation": 2})
    assert (arena.due(), totals(arena.explain("B", "A"))[1]) == ({"B": "A"}, 3 - 4)
    arena.do("A", "fly")
    assert arena.explain("A", "B").reason is None


def test_the_deaf_lose_two_more_against_back_attacks_only():
    assert totals(duel({}, {"deaf": True}).explain("A", "B"))[:2] == (3, 3)
    arena = duel({}, {"deaf": True, "surprised": True, "facing": 0})
    assert totals(arena.explain("A", "B"))[:2] == (3 + 2, 3 - 4 - 2)


@pytest.mark.parametrize(
    ("light", "hand", "missile"), [("moonlight", -2, -3), ("starlight", -4, -6), ("dark", -6, -9)]
)
def test_light_is_judged_where_the_one_who_is_looked_at_stands(light, hand, missile):
    lamp = [{"at": [3, 0], "radius": 2}]
    arena = duel({}, {}, hero("S", 1.2, 20, weapon={"range": 200}), light=light, lights=lamp)
    assert totals(arena.explain("A", "B"))[:2] == (3, 3 + hand)
    assert totals(arena.explain("B", "A"))[:2] == (3 + hand, 3)
    assert totals(arena.explain("S", "B", "shoot"))[0] == 0
    shaded = Arena(
        hero("S", 1.2, 20, weapon={"range": 200}),
        orc("B", 1.2, 0),
        light=light,
        lights=lamp,
        walls=[wall((2, -1), (2, 1))],
    )
    assert totals(shaded.explain("S", "B", "shoot"))[:2] == (missile, 0)


def test_the_blind_are_in_darkness_and_dark_sight_is_not():
    assert totals(duel({"blind": True}).explain("A", "B"))[:2] == (3 - 6, 3)
    assert totals(duel({"dark_sight": True}, light="dark").explain("A", "B"))[:2] == (3, 3 - 6)


@pytest.mark.parametrize(("a", "b"), [({}, {"surprised": True}), ({"hidden": True}, {})])
def test_surprise_wins_initiative_and_takes_four_off_the_first_defense(a, b):
    arena = duel(a, b | {"facing": 180})
    assert arena.explain("A", "B").needed == 10 + 4
    assert arena.roll(SPACE, 15) == [20]
    assert (arena.explain("A", "B").needed, arena.due()) == (10, {"B": "A"})


def test_an_attack_on_one_alarms_his_whole_side():
    arena = duel({}, {"surprised": True}, orc("C", 9, 0, surprised=True, weapon="sling"))
    assert arena.due() == {"A": "B"}
    arena.roll(SPACE, 20)
    assert arena.states("C") == ()


def test_an_assassination_doubles_the_damage():
    assert "surprised or asleep" in duel().explain("A", "B", damage="assassinate").reason
    arena = duel({}, {"surprised": True, "facing": 180})
    found = arena.explain("A", "B", damage="assassinate")
    assert found.damage == pytest.approx({0: 0.3} | dict.fromkeys(range(2, 21, 2), 0.07))
    arena.roll(found.attack, 14, 4)
    assert arena["B"].wounds == 8


SLEEPER = {"asleep": True, "shield": "round shield", "skills": {"duel": 9}, "facing": 180}


def test_a_sleeper_has_no_defense_and_a_wound_takes_his_health_to_zero_first():
    arena = duel({}, SLEEPER)
    assert (arena.explain("A", "B").needed, arena.explain("B", "A").reason) == (13, "B is asleep.")
    arena.roll(SPACE, 13, 2)
    assert (arena["B"].wounds, arena.states("B")) == (11 + 2, ("crippled", "bleeding"))


def test_a_sleeper_who_is_missed_wakes_and_is_stunned_for_d3_segments():
    arena = duel({}, SLEEPER)
    assert arena.roll(SPACE, 20, 2) == [20, 3]
    for _ in range(2):
        assert (arena.due(), totals(arena.explain("A", "B"))[1]) == ({"A": "B"}, 3 + 3 + 2 - 4)
        arena.roll(SPACE, 20)
    assert arena.due() == {"B": "A"}


def test_a_swoop_takes_him_down_to_his_target():
    arena = duel({"wings": "swooping", "elevation": 41.8, "at": [-29.8, 0]})
    assert arena.explain("A", "B", "charge").facts["run_up"] == pytest.approx(50)
    arena.roll(arena.attack("A", "B", "charge"), *A_FIRST, 20, 20)
    assert arena["A"].elevation == 1.8


def test_a_flyer_who_is_out_falls_for_d4_a_metre():
    arena = Arena(hero("H", 0, 0, wings="nimble", elevation=3, health=20, wounds=20))
    assert arena.roll(SPACE, 1, 2, 3) == [4, 4, 4]
    assert (arena["H"].elevation, arena["H"].wounds) == (0, 26)


def test_a_hidden_archer_shoots_before_the_one_he_surprises():
    arena = Arena(orc("O", 9, 0, weapon="sling"), hero("H", 0, 0, weapon="longbow", hidden=True))
    arena.submit(Pair(1, 2))
    assert arena.roll(arena.attack("H", "O", "shoot"), 1, 1) == [20, 5]


def test_in_a_melee_damage_to_a_mount_waits_for_the_end_of_the_segment():
    arena = duel({"damage": "mount"}, RIDER, hero("C", 5.5, 0, damage="mount"))
    before = arena.explain("C", "B").needed
    arena.roll(arena.attack("A", "B"), 1, 6)
    assert arena.explain("C", "B").needed == before


@pytest.mark.parametrize(("dice", "state"), [((20, 2), "stunned"), ((1, 10), "asleep")])
def test_a_sleeper_is_woken_by_a_comrade_who_outlives_an_attack(dice, state):
    arena = duel({}, {"health": 10, "surprised": True}, orc("C", 9, 0, asleep=True))
    arena.roll(SPACE, *dice)
    assert arena.states("C") == (state,)


@pytest.mark.parametrize("harm", [("wounds", 20), ("wounds", 60), ("sheet.knocked_out", 1)])
@pytest.mark.parametrize("waits", [False, True])
def test_a_flyer_falls_however_he_is_put_out(harm, waits):
    arena = Arena(hero("H", 5, 5, health=20, bloodless=True, wings="nimble", elevation=3))
    arena.submit(Edit((1,), *harm))
    wounds = arena["H"].wounds
    command = arena.feat("time", "H", long=1, unit="minutes") if waits else SPACE
    assert arena.roll(command, 1, 1, 1) == [4, 4, 4]
    assert (arena["H"].elevation, arena["H"].wounds) == (0, wounds + 3)


def test_a_flyer_who_passes_out_as_time_passes_falls():
    keys = {"health": 20, "wounds": 18, "ills": {"venom": 2}}
    arena = Arena(hero("H", 5, 5, wings="nimble", elevation=3, **keys))
    arena.submit(arena.feat("time", "H", long=3, unit="minutes"))
    assert arena["H"].elevation == 0


def test_one_who_is_felled_on_a_rampart_lies_there():
    arena = Arena(hero("H", 5, 5, elevation=4, health=10, wounds=10))
    arena.roll(SPACE)
    assert (arena["H"].elevation, arena["H"].wounds) == (4, 10)
