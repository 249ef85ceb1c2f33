import pytest

from arena import SPACE, Arena, hero, orc, parts, wall

SPEAR = {"length": 2, "motion": "thrust", "wound": 6}
AXE = {"length": 1, "motion": "swing", "wound": 6}


def run_up(metres, *others, walls=(), target=None, **keys):
    radius = 0.75 if "mount" in keys else 0.5
    charger = hero("H", -metres - radius - 0.5, 0, **{"weapon": SPEAR, **keys})
    return Arena(charger, orc("O", 0, 0, **{"weapon": AXE, **(target or {})}), *others, walls=walls)


@pytest.mark.parametrize(
    ("metres", "keys", "gait", "wound", "impact"),
    [
        (2.9, {}, None, 0, 0),
        (3, {}, "lumbering run", 0, 1),
        (11.9, {}, "lumbering run", 0, 1),
        (12, {}, "fast run", 1, 2),
        (40, {}, "fast run", 1, 2),
        (5.9, {"mount": "horse"}, None, 0, 0),
        (6, {"mount": "horse"}, "trot", 1, 3),
        (24, {"mount": "horse"}, "canter", 2, 4),
        (53.9, {"mount": "horse"}, "canter", 2, 4),
        (54, {"mount": "horse"}, "gallop", 3, 5),
        (20, {"armor": {"weight": 24}}, "fast run", 1, 2),
        (20, {"armor": {"weight": 48}}, "lumbering run", 0, 1),
        (20, {"armor": {"weight": 96}}, None, 0, 0),
    ],
)
def test_the_run_up_sets_the_gait_and_its_damage(metres, keys, gait, wound, impact):
    arena = run_up(metres, **keys)
    found = arena.explain("H", "O", "charge")
    assert found.facts["run_up"] == pytest.approx(metres)
    assert (found.facts["gait"], found.reason is None) == (gait, gait is not None)
    assert found.scores["damage_attack"].total == 3 + 6 + wound
    assert arena.explain("H", "O", "charge", "impact").scores["damage_attack"].total == 3 + impact


def test_only_a_thrust_gains_by_speed():
    assert run_up(12, weapon=AXE).explain("H", "O", "charge").scores["damage_attack"].total == 9


def test_the_lane_is_as_wide_as_the_charger():
    def reason(*others, walls=()):
        return run_up(12, *others, walls=walls).explain("H", "O", "charge").reason

    assert reason(walls=[wall((-5, 0.5), (-5, 5))]) is None
    assert reason(walls=[wall((-5, 0.45), (-5, 5))]) == "A wall blocks the lane."
    assert reason(hero("X", -5, 1)) is None
    assert reason(hero("X", -5, 0.9)) == "X blocks the lane."


def test_the_longer_weapon_strikes_first_and_damage_stops_the_reply():
    arena = run_up(12)
    assert arena.roll(arena.attack("H", "O", "charge"), 1, 7) == [20, 7]
    assert (arena["H"].at, arena["O"].wounds) == (pytest.approx((-1, 0)), 7)
    arena.roll(SPACE)
    assert (arena.due(), arena.explain("H", "O").style) == ({"H": "O"}, "duel")


def test_the_defender_replies_in_the_same_segment_and_gains_by_the_speed_too():
    arena = run_up(12, weapon=AXE, target={"weapon": SPEAR})
    assert arena.roll(arena.attack("H", "O", "charge"), 20, 1, 6) == [20, 20, 6]
    arena.undo()
    assert arena.roll(arena.attack("H", "O", "charge"), 1, 7) == [20, 7]
    assert (arena["H"].wounds, arena["O"].wounds) == (7, 0)


def test_equal_weapons_roll_initiative():
    arena = run_up(12, target={"weapon": SPEAR})
    arena.roll(arena.attack("H", "O", "charge"), 1, 6, 1, 2)
    assert (arena["H"].wounds, arena["O"].wounds) == (2, 0)


def test_a_phalanx_keeps_its_bonus_and_both_use_charge_skill():
    keys = {"style": "phalanx", "facing": 180, "skills": {"charge": 3, "phalanx": 12}}
    arena = run_up(12, orc("L", 0, -1, **keys), orc("R", 0, 1, **keys), target=keys)
    defense = arena.explain("H", "O", "charge").scores["defense"]
    assert parts(defense) == {"body size": 3, "charge skill": 1, "phalanx": 2}


def test_a_long_lane_takes_several_segments():
    arena = run_up(50)
    arena.roll(arena.attack("H", "O", "charge"))
    assert arena["H"].at == pytest.approx((-6, 0))
    arena.roll(SPACE)
    assert arena.explain("H", "O", "charge").facts["gait"] == "fast run"
    assert arena.roll(SPACE, 1, 7) == [20, 7]


def test_no_one_charges_out_of_a_fight():
    assert "in a fight" in run_up(12, orc("X", -13, 1.2)).explain("H", "O", "charge").reason


def test_speed_is_lost_when_he_has_to_turn_about():
    arena = Arena(hero("H", 0, 0, weapon=SPEAR, mount="horse"), orc("O", 90, 0))
    arena.roll(arena.attack("H", "O", "charge"))
    arena.submit(arena.drag("O", (70, 0), lifted=True).command())
    arena.roll(SPACE)
    assert (arena.explain("H", "O", "charge").facts["gait"], arena.due()) == ("trot", {})


def test_the_card_of_one_who_is_out_of_reach_names_him_who_blocks_the_charge():
    def reason(*others):
        return run_up(12, *others).explain("H", "O", "attack").reason

    assert reason(hero("X", -5, 0)) == f"{reason()} X blocks a charge."
