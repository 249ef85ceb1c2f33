import pytest
from msgspec.structs import replace

from arena import SPACE, Arena, area, hero, orc, parts, wall
from lanik_qt.engine.bulletin import bulletin, latest_rolls
from lanik_qt.engine.views import Onlooker
from lanik_qt.files.armoury import Armoury
from lanik_qt.model.commands import Edit, Revise, Wait
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.lanik import scales
from lanik_qt.rules.lanik.tables import DAY, HOUR, MINUTE
from lanik_qt.rules.registry import ruleset_named


def row(table, name):
    return Armoury(ruleset_named("lanik")).gear(table)[name]


def field(*floors, at=(2, 10), others=(), walls=(), light="day", **keys):
    return Arena(
        hero("H", *at, **keys),
        *others,
        floors=list(floors),
        walls=walls,
        size=[100, 20],
        light=light,
    )


def strip(x0, x1, ground="stone", **keys):
    return area(x0, 0, x1, 20, ground, **keys)


@pytest.mark.parametrize(
    ("start", "gap", "pack", "verdict"),
    [
        (2, 4, 0, "clears it"),  # running: level 10 × 0.4
        (2, 4.1, 0, "catches it with his hands"),
        (2, 5.8, 0, "catches it with his hands"),  # and his own 1.8 m
        (2, 5.9, 0, "falls short"),
        (9, 2, 0, "clears it"),  # standing: × 0.2
        (9, 2.1, 0, "catches it with his hands"),
        (2, 3, 13, "clears it"),  # ¾ when lightly encumbered
        (2, 3.1, 13, "catches it with his hands"),
        (2, 3.9, 25, "falls short"),
    ],
)
def test_jumping_a_gap(start, gap, pack, verdict):
    arena = field(strip(10, 10 + gap, height=-3), at=(start, 10), pack=pack, skills={"jumping": 10})
    assert arena.foresee("jump", "H", (18, 10)).lines[0] == f"He {verdict}"
    arena.roll(arena.feat("jump", "H", (18, 10)), *[2, 3, 4] * (verdict == "falls short"))
    him = arena["H"]
    assert (him.elevation, him.wounds) == ((-3, 9) if verdict == "falls short" else (0, 0))
    assert (him.posture == "standing") == (verdict == "clears it")


@pytest.mark.parametrize(
    ("high", "verdict"),
    [(1.5, "He clears it"), (3.3, "He catches it with his hands"), (3.4, None), (None, None)],
)
def test_a_high_jump(high, verdict):
    barrier = wall((5, 0), (5, 20), **({"height": high} if high else {}))
    seen = field(walls=[barrier], skills={"jumping": 10}).foresee("jump", "H", (6, 10))
    assert (seen.lines[:1], bool(seen.reason)) == (((verdict,), False) if verdict else ((), True))


def test_wounds_shorten_a_jump_and_a_full_load_forbids_it():
    assert field(skills={"jumping": 10}, wounds=6).foresee("jump", "H", (9, 10)).figure == "1.6 m"
    assert "stand still" in field(pack=97).foresee("jump", "H", (4, 10)).reason


@pytest.mark.parametrize(
    ("ground", "terms", "dice", "sides", "damage"),
    [
        ("stone", {}, (4, 4, 1), 4, 9),
        ("grass", {}, (4, 4, 1), 4, 8),
        ("water", {}, (4, 4, 1), 4, 7),
        ("stone", {"landing": "a mattress"}, (1, 1, 1), 4, 0),
        ("stone", {"landing": "trees"}, (4, 4, 1), 4, 6),
        ("stone", {"slope": True}, (2, 2, 1), 2, 5),
    ],
)
def test_falling(ground, terms, dice, sides, damage):
    arena = field(strip(0, 4, height=3.5), strip(4, 9, ground))
    assert arena.roll(arena.feat("fall", "H", (6, 10), **terms), *dice) == [sides] * 3
    assert (arena["H"].wounds, arena["H"].elevation, arena["H"].posture) == (damage, 0, "lying")


def test_the_gm_can_set_the_damage_of_a_fall_and_undo_it():
    arena = field(strip(0, 4, height=3))
    start = arena.game
    arena.submit(arena.feat("fall", "H", (6, 10)))
    arena.submit(Revise(arena.history.last.reports[0].strike, 1))
    assert arena["H"].wounds == 1
    arena.go_to(0)
    assert arena.game == start
    assert "no lower" in arena.foresee("fall", "H", (1, 10)).reason


@pytest.mark.parametrize(
    ("terms", "skills", "can"),
    [
        ({}, {}, True),  # rank 3
        ({"holds": "few"}, {}, False),
        ({"holds": "few", "tools": True}, {}, True),
        ({"slope": "overhanging", "tools": True}, {}, False),
        ({"slope": "overhanging", "tools": True}, {"ropes": 9}, True),  # the book's party
        ({"slope": "overhanging", "tools": True}, {"ropes": 8}, False),
        ({"slope": "overhanging", "tools": True}, {"climbing": 18}, False),
    ],
)
def test_who_can_climb_which_rank(terms, skills, can):
    arena = field(strip(4, 9, height=4), others=[hero("Guide", 2, 12, skills=skills)])
    assert (arena.foresee("climb", "H", (6, 10), **terms).advice is None) == can


def test_the_heaviest_load_on_the_rope_counts():
    arena = field(
        strip(4, 9, height=4), others=[hero("Guide", 2, 12, skills={"ropes": 9}, pack=20)]
    )
    assert (
        arena.foresee("climb", "H", (6, 10), slope="overhanging", tools=True).scores[0].total == 6
    )


@pytest.mark.parametrize(
    ("slope", "time"), [("gentle", "8 seconds"), ("steep", "12 seconds"), ("sheer", "24 seconds")]
)
def test_a_climb_of_9_m_at_a_share_of_a_walk(slope, time):
    assert (
        field(strip(4, 9, height=9)).foresee("climb", "H", (6, 10), slope=slope).lines[1]
        == f"Takes {time}"
    )


def test_a_long_climb_keeps_him_from_fighting_until_he_is_up():
    arena = field(strip(4, 30, height=9), others=[orc("O", 7, 10)])
    arena.roll(arena.feat("climb", "H", (6, 10)))
    assert arena["H"].elevation == 9
    arena.submit(Edit((arena.id("O"),), "sheet.stunned", 50))
    for _ in range(4):
        assert "under way" in arena.explain("H", "O").reason
        arena.submit(SPACE)
    assert arena.explain("H", "O").reason is None


def test_a_climb_that_is_beyond_him_takes_the_gms_leave_and_a_check():
    arena = field(strip(4, 9, height=4))
    with pytest.raises(BadInput, match="Rank 4 is beyond him"):
        arena.submit(arena.feat("climb", "H", (6, 10), holds="few"))
    arena.roll(arena.feat("climb", "H", (6, 10), True, holds="few"), 7, 3, 3)
    assert (arena["H"].wounds, arena["H"].elevation) == (6, 0)


def test_swimming():
    river = strip(4, 34, "water")
    assert field(river).foresee("swim", "H", (36, 10)).lines[0] == "Takes 2 minutes"
    assert (
        field(river, swim_speed=0.4).foresee("swim", "H", (36, 10)).lines[0]
        == "Takes 1 minute 15 seconds"
    )
    assert "He goes 4 m on foot besides." in field(river).foresee("swim", "H", (36, 10)).notes
    assert "tread water" in field(river, swim_speed=0).foresee("swim", "H", (36, 10)).reason
    assert "sink" in field(river, pack=30).foresee("swim", "H", (36, 10)).advice
    assert "breath" in field(river).foresee("swim", "H", (36, 10), dives=True).advice
    arena = field(river)
    arena.roll(arena.feat("swim", "H", (36, 10)))
    assert arena["H"].at == (36, 10)


def test_menaion_sneaks_up_on_the_minotaur():
    """Stone, near silence and soft boots are −1 on his 6. He rolls 11."""
    arena = field(skills={"stealth": 6}, light="dark", others=[orc("M", 8, 10)])
    assert arena.foresee("sneak", "H", (5, 10), noise="silent").lines[0] == "Needs 5 or less"
    arena.roll(arena.feat("sneak", "H", (5, 10), noise="silent"), 11)
    assert (arena.said()[-1], arena["H"].unnoticed) == ("H is heard by M", False)
    arena.undo()
    arena.submit(Edit((arena.id("H"),), "torch", 5))
    assert arena.foresee("sneak", "H", (5, 10)).lines[2] == "M may see him"


def test_light_facing_and_cover_set_the_rank():
    def rank(facing=180, light="day", walls=()):
        arena = field(light=light, walls=walls, others=[orc("O", 15, 10, facing=facing, deaf=True)])
        scores = arena.foresee("sneak", "H", (2, 11)).scores
        return scores[0].total if len(scores) > 1 else None

    assert [rank(light=light) for light in ("day", "moonlight", "starlight", "dark")] == [
        12,
        6,
        3,
        0,
    ]
    assert rank(facing=0) == 12 - 9
    assert rank(walls=[wall((3, 0), (3, 20), kind="hedge", height=3)]) == 0
    assert rank(walls=[wall((3, 0), (3, 20))]) is None


def test_the_unskilled_manage_rank_0_and_no_more():
    arena = field(light="dark", skills={"stealth": 2}, others=[orc("O", 8, 10)])
    assert [arena.foresee("sneak", "H", (5, 10), noise=n).figure for n in ("quiet", "silent")] == [
        "100%",
        "0%",
    ]


def test_one_who_is_unnoticed_surprises_once():
    arena = field(light="dark", dark_sight=True, others=[orc("O", 8, 10, facing=0)])
    arena.roll(arena.feat("sneak", "H", (6.5, 10)))
    assert not arena["H"].concealed
    assert parts(arena.explain("H", "O").scores["defense"])["surprised"] == -4
    arena.submit(arena.attack("H", "O"))
    assert not arena["H"].unnoticed
    arena = field(light="dark", others=[orc("O", 8, 10)])
    arena.roll(arena.feat("sneak", "O", (6, 10)))
    assert (
        arena.id("O")
        not in Onlooker().view(replace(arena.game, fog="off"), arena.survey).game.fighters
    )
    arena.move("O", (6, 12))
    assert not arena["O"].lurks


def test_the_table_cannot_tell_from_a_feat_that_someone_is_hiding():
    def shown(*others):
        arena = field(strip(6, 9, height=9), skills={"stealth": 9}, others=others)
        arena.submit(arena.feat("sneak", "H", (4, 10)))
        yield told(arena)
        arena.submit(arena.feat("climb", "H", (7, 10)))
        yield told(arena)

    def told(arena):
        public = Onlooker().view(arena.game, arena.survey).game
        return public.fighters, bulletin(
            latest_rolls(arena.history, public), public, arena.surveyor.fork().read(public)[1]
        )

    assert list(shown()) == list(shown(orc("O", 2, 16, hidden=True)))


def test_every_listener_counts_and_a_long_creep_takes_its_time():
    behind = [orc(f"o{n}", n, 7.5) for n in range(1, 5)]
    arena = field(light="dark", walls=[wall((0, 9), (50, 9))], others=[*behind, orc("O", 2, 15)])
    assert arena.foresee("sneak", "H", (3, 10), feet="hard").figure == "0%"
    arena = field()
    arena.roll(arena.feat("sneak", "H", (47, 10)))
    assert arena["H"].sheet.busy == 5


def test_a_swimmer_gets_as_far_as_his_breath_or_his_strength():
    arena = field(strip(4, 90, "water"))
    arena.roll(arena.feat("swim", "H", (95, 10), True, dives=True))
    assert arena["H"].at == (4 + 11 * 1.5, 10)
    arena.submit(Wait(30))
    assert arena.states("H") == ("dead",)
    arena = field(strip(4, 90, "water"), wounds=10, swim_speed=0.1)
    arena.roll(arena.feat("swim", "H", (95, 10)), 20)
    assert arena["H"].at == (4 + 60, 10)


def test_he_jumps_the_first_of_two_pits():
    arena = field(strip(6, 8, height=-3), strip(12, 14, height=-3))
    arena.roll(arena.feat("jump", "H", (20, 10)))
    assert arena["H"].at == (8.5, 10)


def test_the_badly_hurt():
    crippled, down, dying = (field(health=12, wounds=n, fights_on=True) for n in (12, 15, 18))
    assert [arena.foresee("travel", "H").figure for arena in (crippled, down, dying)] == [
        "14.4 km",
        "14.4 km",
        "",
    ]
    assert "dying" in dying.foresee("check", "H").reason
    runner = field(health=12, wounds=8, knacks=[["running", 9]])  # 0.75 × health, which is now 4
    assert runner.foresee("check", "H", skill=row("skills", "running")).scores[0].total == 3 - 2


@pytest.mark.parametrize(
    ("weight", "far"), [(86, "1 m"), (10, "8.6 m"), (1, "86 m"), (0.2, "86 m")]
)
def test_strength_13_throws_a_chair_and_a_rock(weight, far):
    assert field(strength=13).foresee("throw", "H", (90, 10), weight=weight).figure == far


@pytest.mark.parametrize(
    ("far", "band"),
    [(2.15, "short"), (4.3, "medium"), (6.45, "long"), (8.6, "extreme"), (8.7, None)],
)
def test_an_objects_range_goes_in_quarters(far, band):
    arena = field(
        strength=13, weapon={"length": 0}, others=[orc("O", 2 + far, 10, weapon={"length": 0})]
    )
    seen = arena.foresee("throw", "H", "O", weight=10)
    assert f"{band} range" in parts(seen.scores[0]) if band else "Out of range" in seen.reason


def test_a_thrown_chair_batters_and_stays_where_it_lands():
    arena = field(strength=13, others=[orc("O", 6, 10)])
    before = arena["H"].sheet
    arena.roll(
        arena.feat("throw", "H", "O", thing="chair", weight=10, sharp=True), 1
    )  # 3 + 3 − 2 against 3
    assert (arena["O"].wounds, arena["H"].sheet, arena.game.dropped[0].name) == (1, before, "chair")


def test_a_wall_stops_what_is_thrown():
    arena = field(walls=[wall((10, 0), (10, 20))])
    arena.roll(arena.feat("throw", "H", (30, 10)))
    assert 9 < arena.game.dropped[0].at[0] < 10


@pytest.mark.parametrize(
    ("how", "most"),
    [("overhead", 60), ("two-handed", 192), ("one-handed", 72), ("on his back", 96)],
)
def test_lifting(how, most):
    arena = field(others=[hero("I", 4, 10)])
    assert arena.foresee("lift", "H", how=how).figure == f"{most} kg"
    assert arena.foresee("lift", "H I", how=how).figure == f"{2 * most} kg"


@pytest.mark.parametrize(
    ("how", "weight", "road"),
    [("on his back", 24, False), ("in a cart", 480, True), ("in a wagon", 480, False)],
)
def test_strength_11_moves_these_at_three_quarters(how, weight, road):
    arena = field(strip(0, 30, "cobbles", road=road))
    speeds = [
        arena.foresee("drag", "H", (9, 10), how=how, weight=kg).lines[1]
        for kg in (weight, weight + 1)
    ]
    assert speeds == ["Light encumbrance: 0.75 of a walk", "Medium encumbrance: 0.5 of a walk"]


def test_dragging_a_fallen_friend():
    arena = field(others=[hero("F", 1, 10, wounds=12)])
    arena.roll(arena.feat("drag", "H", (9, 10)))
    assert (arena["H"].at, arena["F"].at) == ((9, 10), (8, 10))
    assert "too much" in field().foresee("drag", "H", (12, 10), how="in a cart", weight=601).reason


def test_menaion_hears_footsteps():
    arena = field(knacks=[["perception", 13]])
    arena.roll(arena.feat("check", "H", modifier=-4), 7)
    assert arena.history.last.reports[0].detail == "Needed 9 or less, rolled 7: a margin of +2."


def test_eight_points_of_damage_take_2_off_dancing_and_1_off_etiquette():
    arena = field(health=12, wounds=8, knacks=[["dancing", 6], ["etiquette", 6]])
    skills = [row("skills", name) for name in ("dancing", "etiquette")]
    assert [arena.foresee("check", "H", skill=s).scores[0].total for s in (*skills, "health")] == [
        4,
        5,
        4,
    ]


def test_two_checks_in_one_segment_have_dice_of_their_own():
    arena, rolls = field(), set()
    for _ in range(8):
        arena.submit(arena.feat("check", "H"))
        rolls.add(arena.history.last.reports[0].roll)
    assert len(rolls) > 1


@pytest.mark.parametrize(
    ("level", "dice", "made"),
    [
        (15, (), "of superb quality (+2, price × 5)"),
        (12, (), "of good quality (+1, price × 2)"),  # the master's boiled leather
        (9, (), "of normal quality"),
        (6, (6,), "of poor quality (−1, price × 0.5)"),
        (6, (7,), "a failure"),
        (3, (1,), "of shaky quality (−2, price × 0.2)"),
        (2, (), "a failure"),
    ],
)
def test_product_quality(level, dice, made):
    arena = field(knacks=[["leather working", level]])
    arena.roll(
        arena.feat("check", "H", skill=row("skills", "leather working"), takes="expert"), *dice
    )
    assert arena.said()[-1] == f"H’s work is {made}"


def test_a_days_trek_through_the_mountains():
    seen = field(pack=20).foresee("travel", "H", much=8, unit="hours", terrain="heavy")
    assert (seen.figure, seen.lines[1]) == ("10.8 km", "0.375 m/s, or 1.35 km/h")
    assert (
        field(pack=20).foresee("travel", "H", much=10.8, unit="km", terrain="heavy").lines[0]
        == "8 hours"
    )


def test_roads_fitness_and_the_slowest():
    arena = field(health=9, others=[hero("I", 4, 10, pack=30)])
    assert arena.foresee("travel", "", terrain="medium", road=True).figure == "28.8 km"
    assert arena.foresee("travel", "H", fitness=True).figure == "21.6 km"
    assert arena.foresee("travel", "H I").figure == "14.4 km"
    assert arena.foresee("travel", "", much=3, unit="days").figure == "86.4 km"


@pytest.mark.parametrize(
    ("soil", "time"),
    [
        ("sand", "1 hour"),
        ("soil", "1 hour 30 minutes"),
        ("clay", "3 hours"),
        ("soft rock", "1 day 14 hours"),
    ],
)
def test_two_men_dig_three_cubic_metres(soil, time):
    assert field().foresee("dig", "", volume=3, diggers=2, soil=soil).lines[0] == time


def test_the_scalar_classes():
    spans = (2, 3, MINUTE, 5 * MINUTE, 30 * MINUTE, 3 * HOUR, 16 * HOUR, 7 * DAY, 8 * DAY)
    assert [scales.time_class(n).removeprefix("time class ") for n in spans] == [
        "minimum", "very short", "very short", "short", "medium", "long", "very long", "maximum",
        "very short (long scale)",
    ]  # fmt: skip
    degrees = (-71, -70, -20, -6, 0, 1, 15, 36, 37, 101, 2001)
    assert [scales.temperature_class(n).removeprefix("temperature class ") for n in degrees] == [
        "minimum", "freezing III", "freezing II", "freezing I", "freezing I", "cold", "moderate",
        "hot I", "hot II", "hot IV", "maximum",
    ]  # fmt: skip
    assert [scales.range_class(n).split()[-1] for n in (3, 40, 200, 25_000)] == [
        "short",
        "medium",
        "long",
        "daytrip",
    ]


def test_a_journey_is_classed_by_its_days_and_no_one_swims_with_a_heavy_pack():
    seen = field().foresee("travel", "H", much=14, unit="days")
    assert "time class very short (long scale)" in seen.notes[-1]
    assert field().foresee("travel", "H", much=2, unit="days").lines[0] == "2 days of 8 hours"
    swim = {"much": 100, "unit": "metres", "terrain": "swimming"}
    assert field(pack=90).foresee("travel", "H", **swim).reason


def test_a_hidden_sneaker_whom_the_party_sees_is_hidden_no_longer():
    arena = field(facing=0, others=[orc("O", 12, 10, hidden=True)])
    arena.roll(arena.feat("sneak", "O", (9, 10)))
    assert (arena.said()[-1], arena["O"].hidden) == ("O is seen by H", False)


def test_a_jump_out_of_a_fight_warns_of_the_blows_from_behind():
    arena = field(
        strip(10, 11, height=-3), at=(9, 10), health=99, others=[orc("O", 7.8, 10, health=99)]
    )

    def warned(feat="jump"):
        return any("from behind" in note for note in arena.foresee(feat, "H", (13, 10)).notes)

    assert not warned()
    arena.submit(arena.attack("O", "H"))
    assert (warned(), warned("throw")) == (True, False)


@pytest.mark.parametrize(("high", "reason"), [(0.3, None), (1.5, "A wall is in the way.")])
def test_one_topples_over_a_low_parapet_only(high, reason):
    arena = field(strip(0, 4, height=4), walls=[wall((4, 0), (4, 20), height=high)])
    assert (arena.foresee("fall", "H", (5, 10)).reason or None) == reason


def test_a_hidden_watcher_is_not_given_away_by_the_sneaker_whom_he_sees():
    arena = field(hidden=True, others=[orc("O", 12, 10, facing=180, hidden=True)])
    arena.roll(arena.feat("sneak", "H", (5, 10)))
    assert (arena.said()[-1], arena["H"].hidden) == ("H is seen by O", True)
