import pytest

from arena import SPACE, Arena, hero, orc, parts, totals, wall

BOW = {"combat_factor": 1, "wound": 4, "range": 100, "rate_of_fire": 2}


def archer(name="S", x=0, y=0, side=hero, **keys):
    return side(name, x, y, **{"weapon": BOW, "skills": {"missile": 6}, **keys})


def shot(x=20, wind=0, shooter=None, **target):
    arena = Arena(archer(**(shooter or {})), orc("T", x, 0, **target), wind=wind)
    return arena.explain("S", "T", "shoot")


@pytest.mark.parametrize(
    ("x", "band", "penalty"),
    [
        (20, "point blank", 0),
        (20.02, "short", 2),
        (40, "short", 2),
        (60, "medium", 4),
        (80, "long", 6),
        (100, "extreme", 8),
    ],
)
def test_range_lowers_the_attack_and_half_as_much_the_damage(x, band, penalty):
    found = shot(x, skills={"missile": 3, "duel": 18}, armor={"absorption": 2})
    assert found.facts["range_band"] == band
    assert totals(found) == (2 + 1 - penalty, 0, 3 + 2 + 4 - penalty // 2, 3 + 1 + 2)
    assert found.needed == 12 + 3 - penalty


def test_past_the_longest_range_there_is_no_shot():
    assert "Out of range" in shot(100.02).reason


def test_range_includes_height():
    assert shot(16, elevation=12.1).facts["range_band"] == "short"


def test_a_throw_carries_by_strength():
    thrower = {"weapon": {"range": 20, "thrown": True}, "strength": 18}
    assert shot(30, shooter=thrower).facts["range_band"] == "extreme"


@pytest.mark.parametrize(("wind", "penalty"), [(4, 0), (5, 1), (6, 2), (7, 4), (8, 8)])
def test_wind(wind, penalty):
    assert shot(wind=wind).scores["attack"].total == 3 - penalty


def test_a_gale_stops_all_shooting():
    assert "impossible" in shot(wind=9).reason


@pytest.mark.parametrize(
    ("target", "defense"),
    [
        ({"posture": "crouching"}, 2),
        ({"posture": "lying"}, 2),
        ({"posture": "lying", "elevation": 2}, 5),
        ({"shield": {"bonus": 2}}, 6),
        ({"shield": {"bonus": 2}, "facing": 120}, 6),
        ({"shield": {"bonus": 2}, "facing": 119}, 0),
        ({"shield": {"bonus": 2}, "posture": "crouching"}, 10),
        ({"shield": {"bonus": 2}, "posture": "crouching", "facing": 0}, 2),
        ({"shield": {"bonus": 2}, "wounds": 9}, 6),
    ],
)
def test_posture_and_shields(target, defense):
    assert shot(**target).scores["defense"].total == defense


@pytest.mark.parametrize(("loaded", "segments"), [(True, [1, 4, 7]), (False, [3, 6])])
def test_rate_of_fire(loaded, segments):
    bow = {**BOW, "rate_of_fire": 3}
    arena = Arena(archer(weapon=bow, loaded=loaded), orc("T", 20, 0, health=99))
    for _ in range(8):
        arena.submit(SPACE)
    assert [act.segment for act in arena.history.acts if act.reports[0].strike] == segments


def duel():
    return Arena(archer(), archer("T", 20, side=orc))


def test_the_loser_of_initiative_shoots_back_in_the_same_segment():
    arena = duel()
    assert arena.roll(SPACE, 2, 5, 20, 1, 3) == [6, 6, 20, 20, 4]
    assert [score.total for score in arena.history.last.reports[0].scores] == [2 + 3, 5 + 3]
    assert arena["T"].wounds == 3


def test_being_hurt_delays_his_shot_by_a_segment():
    arena = duel()
    arena.roll(SPACE, 5, 2, 1, 1)
    assert arena.due() == {"T": "S"}
    arena.roll(SPACE, 1, 1)  # S is hurt while he loads
    assert arena.due() == {}
    arena.roll(SPACE)
    assert set(arena.due()) == {"S", "T"}


def test_shooting_lasts_until_he_is_engaged():
    arena = Arena(archer(sidearm="dagger"), orc("T", 1.5, 0))
    assert "engaged" in arena.explain("S", "T", "shoot").reason
    assert parts(arena.explain("S", "T").scores["attack"]) == {"body size": 3, "dagger": 1}


def test_whoever_rises_to_shoot_stays_up_until_the_next_segment_ends():
    parapet = wall((0.7, -5), (0.7, 5), height=1.1)
    arena = Arena(archer(posture="crouching"), orc("T", 20, 0), walls=[parapet])
    assert "wholly" in arena.explain("S", "T", "shoot").reason
    arena.roll(SPACE, 20)
    assert arena["S"].posture == "standing"
    arena.roll(SPACE)
    assert arena["S"].posture == "crouching"


def three_friends_and_eleven_orcs():
    friends = [hero(f"f{n}", 20, 3 * n) for n in range(3)]
    orcs = [orc(f"o{n}", 21.2 + n // 6 * 1.1, n % 6 * 1.2) for n in range(11)]
    return Arena(archer(), *friends, *orcs)


def test_the_guides_stray_shot_hits_ten_orcs_or_three_friends_in_thirteen():
    arena, struck = three_friends_and_eleven_orcs(), []
    found = arena.explain("S", "o0", "shoot")
    assert parts(found.scores["defense"]) == {"in hand combat": 2}
    for who in range(1, 14):
        assert arena.roll(arena.attack("S", "o0", "shoot"), found.needed + 1, who, 1)[1] == 13
        struck.append(arena.name(arena.history.last.reports[0].target))
        arena.undo()
    assert (len(set(struck)), "o0" in struck) == (13, False)
    assert sum(name.startswith("f") for name in struck) == 3
    assert arena.roll(arena.attack("S", "o0", "shoot"), found.needed + 2) == [20]


def test_the_guides_shot_at_the_group_gains_two_and_may_hit_any_of_fourteen():
    arena = three_friends_and_eleven_orcs()
    aimed, blind = (arena.explain("S", "o0", how).scores["attack"] for how in ("shoot", "group"))
    assert blind.total - aimed.total == 2
    assert arena.roll(arena.attack("S", "o0", "group"), 1, 1, 1)[0] == 14
    assert arena["f0"].wounds == 1


@pytest.mark.parametrize(
    ("count", "spacing", "style", "bonus"),
    [
        (12, 3, "duel", 0),
        (13, 3, "duel", 1),
        (25, 4, "duel", 2),
        (37, 3, "duel", 3),
        (37, 4.1, "duel", 0),
        (5, 2, "duel", 1),
        (5, 1, "phalanx", 2),
    ],
)
def test_group_size_and_density(count, spacing, style, bonus):
    orcs = [orc(f"o{n}", 20, n * spacing, style=style, facing=180) for n in range(count)]
    assert Arena(archer(), *orcs).explain("S", "o0", "group").scores["attack"].total == 3 + bonus


def test_left_to_himself_he_does_not_shoot_toward_friends_or_from_hiding():
    assert "S" not in three_friends_and_eleven_orcs().due()
    assert Arena(archer(hidden=True), orc("T", 20, 0)).due() == {}
    assert Arena(archer(), orc("T", 20, 0, hidden=True)).due() == {}


def archery(weapon="shortbow", far=20, h=(), o=(), **keys):
    return Arena(
        hero("H", 0, 0, weapon=weapon) | dict(h), orc("O", far, 0, health=99) | dict(o), **keys
    )


def test_ammunition_runs_out():
    arena = archery({"range": 100, "rate_of_fire": 1, "ammunition": 2})
    for _ in range(2):
        arena.roll(SPACE, 20)
    assert (arena.due(), arena.doing("H")) == ({}, "has no ammunition")
    assert "no ammunition" in arena.explain("H", "O", "shoot").reason


def test_thrown_weapons_lie_by_the_target_and_can_be_gathered():
    arena = archery("throwing axe", 5, {"sidearm": "knife"}, {"facing": 180})
    for dice in ((20,), (), (20,)):
        arena.roll(SPACE, *dice)
    assert (arena["H"].sheet.weapon.name, len(arena.game.dropped)) == ("knife", 2)
    for _ in range(2):
        arena.do("O", "pick_up")
        arena.do("O", "hold")
        arena.roll(SPACE)
    assert arena["O"].sheet.weapon.ammunition == 2


@pytest.mark.parametrize(("strong", "band"), [(True, "medium"), (False, "extreme")])
def test_only_a_strength_bow_carries_farther_for_a_strong_man(strong, band):
    arena = archery({"range": 100, "strength_bow": strong}, 90, {"strength": 18})
    assert arena.explain("H", "O", "shoot").facts["range_band"] == band


def test_an_entangler_grapples_and_its_victim_struggles_free():
    arena = archery("net", 1.5 + 1.5, {"sidearm": "knife"})
    # Strength 3 + net 9 against size 3 + strength 3.
    assert arena.roll(SPACE, 1, 5) == [20, 6]
    assert (arena.states("O"), arena["O"].wounds) == (("held 5",), 0)
    assert arena.drag("O", (5, 0)).movement.tone == "bad"
    for roll, left in ((3, 2), (2, 0)):
        assert arena.do("O", "struggle", roll) == [3]
        assert arena["O"].status.grip == left
        arena.roll(SPACE)
    assert "entangling" in archery().explain("H", "O", "shoot", "grapple").reason


@pytest.mark.parametrize(("far", "penalty"), [(0, 0), (10, -1), (30, -2), (50, -4)])
def test_a_rider_shoots_on_the_move_at_a_penalty(far, penalty):
    arena = archery(h={"mount": "horse", "at": [0, -far]})
    if far:
        arena.move("H", (0, 0))
    found = arena.explain("H", "O", "shoot")
    assert (found.allowed, found.scores["attack"].total) == (True, 1 + penalty)


def test_a_flyer_shoots_like_a_rider():
    arena = archery(h={"wings": "nimble", "fly_speed": 10, "elevation": 0.2, "at": [0, -50]})
    arena.move("H", (0, 0))
    assert parts(arena.explain("H", "O", "shoot").scores["attack"])["moving at a gallop"] == -4


@pytest.mark.parametrize(("wings", "legal"), [("none", True), ("nimble", False)])
def test_a_shot_at_a_flyer_carries_seven_tenths_as_far(wings, legal):
    arena = archery({"range": 100}, 71, o={"wings": wings, "elevation": 3})
    assert (arena.explain("H", "O", "shoot").reason is None) == legal


def test_the_guides_archer_who_retreats_for_two_segments_shoots_once_in_four():
    arena, shots = archery(), []
    for segment in range(1, 10):
        if segment % 4 in (2, 3):
            arena.move("H", (arena["H"].at[0] - 5, 0))
        shots += [segment] * len(arena.due())
        arena.roll(SPACE, *[20] * len(arena.due()))
    assert shots == [1, 5, 9]


def test_a_bow_that_is_drawn_must_be_loaded():
    arena = archery("club", h={"sidearm": "crossbow"})
    arena.do("H", "change")
    arena.roll(SPACE)
    assert arena.doing("H") == "loads, and shoots in segment 5"


def test_running_after_a_shot_delays_the_next():
    arena = archery({"range": 100, "rate_of_fire": 1})
    arena.roll(arena.attack("H", "O", "shoot"), 20)
    arena.move("H", (-9, 0))
    arena.roll(SPACE)
    assert arena.doing("H") == "loads, and shoots in segment 3"


def test_a_shot_through_a_slit_endangers_no_friend_inside_the_wall():
    walls = [wall((5, 0), (5, 4.8)), wall((5, 4.8), (5, 5.2), kind="slit"), wall((5, 5.2), (5, 10))]
    archer = hero("A", 4.4, 5, weapon="longbow")

    def endangers(friend):
        arena = Arena(archer, orc("O", 7, 5), hero("F", *friend), walls=walls)
        return "friend" in " ".join(arena.explain("A", "O", "shoot").notes)

    assert (endangers((4.4, 6.2)), endangers((7.9, 5.1))) == (False, True)


@pytest.mark.parametrize(
    ("shooter", "target", "shoots"),
    [({}, {}, False), ({}, {"torch": 3}, True), ({"dark_sight": True}, {}, True)],
)
def test_left_to_himself_he_shoots_at_no_one_whom_the_dark_hides(shooter, target, shoots):
    arena = Arena(archer(**shooter), orc("T", 20, 0, **target), light="dark")
    assert any(intent.action for intent in arena.judge.agenda()) == shoots
