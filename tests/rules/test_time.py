import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from arena import SPACE, A, Arena, B, area, hero, orc
from armies import battle, single, unit
from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.model.commands import Edit, Found, Visit, Wait
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Site
from lanik_qt.rules.lanik.health import damage_taken
from lanik_qt.rules.lanik.lore import Disease, Poison
from lanik_qt.rules.lanik.standing import Effect, Standing

VENOM = Poison("venom", damage=2)
FLU = Disease("flu", damage=10, incubation=2, rise=2, decline=5)


def alone(*others, **keys):
    return Arena(hero("H", 5, 5, **{"health": 12} | keys), *others)


def spend(arena, long, unit, *dice, **terms):
    """Returns his damage afterwards."""
    arena.roll(arena.feat("time", "H", long=long, unit=unit, **terms), *dice)
    return damage_taken(arena["H"])


def test_the_adventurer_who_outruns_the_orcs():
    arena = alone()
    assert spend(arena, 5, "hours", 8, 9, 12, 11, 9, doing="forced march") == 3
    needed = [report.scores[0].total for report in arena.history.last.reports if report.scores]
    assert needed == [12, 8, 11, 10, 9]
    assert spend(arena, 30, "minutes") == 3
    assert spend(arena, 10, "minutes", *[1, 20] * 3, 1, 1, 20, 1, doing="fighting") == 7
    arena.submit(Edit((arena.id("H"),), "wounds", 3))
    assert arena.condition(arena["H"]).health == 2
    assert spend(arena, 4, "minutes") == 6
    assert spend(arena, 149, "minutes") == 4
    assert spend(arena, 1, "minutes") == 3  # after 2 hours and 34 minutes
    assert (arena["H"].wounds, spend(arena, 3, "weeks")) == (3, 0)


def test_one_who_collapses_stops():
    arena = alone(health=3)
    arena.submit(arena.feat("time", "H", long=8, unit="hours", doing="fighting"))
    assert "dead" not in arena.states("H")
    assert sum("out of the fight" in line for line in arena.said()) == 1


@pytest.mark.parametrize(
    ("warmth", "clad", "points"),
    [
        (1, "none", 0),
        (0, "none", 2),
        (-7, "none", 4),
        (-21, "none", 6),
        (-21, "too little", 3),
        (-40, "enough", 0),
    ],
)
def test_half_an_hour_of_frost(warmth, clad, points):
    assert spend(alone(), 30, "minutes", warmth=warmth, clad=clad) == points


def test_thirst():
    arena = alone()
    assert [spend(arena, hours, "hours", water="none") for hours in (25, 1, 10)] == [0, 1, 6]
    assert [spend(arena, minutes, "minutes") for minutes in (59, 1)] == [6, 0]
    assert spend(arena, 24, "hours", water="none") == 0


def test_starvation():
    arena = alone()
    assert [spend(arena, days, "days", food="none") for days in (4, 1, 11, 3, 1)] == [
        0,
        1,
        12,
        12,
        13,
    ]
    assert spend(arena, 2, "days") == 11
    assert spend(arena, 2, "days", food="plenty") == 7


@pytest.mark.parametrize(("food", "days"), [("none", 5), ("half", 10), ("three quarters", 20)])
def test_short_rations_add_up_to_days_without(food, days):
    def hunger(days):
        arena = alone()
        arena.submit(
            arena.feat("time", "H", long=days, unit="days", doing="labour", daily=1, food=food)
        )
        return arena["H"].sheet.ills.hunger

    assert (hunger(days - 0.1), hunger(days)) == (0, 1)


def test_a_week_heals_a_point_and_a_body_point_takes_two_and_a_healer():
    assert [spend(alone(wounds=5), days, "days") for days in (6.9, 7, 35)] == [5, 4, 0]
    hurt = {"wounds": 14, "tended": True}
    assert spend(alone(**hurt), 10, "weeks") == 14
    healer = hero("Leech", 8, 5, skills={"healing": 6})
    assert [spend(alone(healer, **hurt), weeks, "weeks") for weeks in (1, 2, 4, 5)] == [
        14,
        13,
        12,
        11,
    ]


def test_he_bleeds_to_death_unless_an_expert_tends_him_and_the_card_says_so():
    arena = alone(wounds=12)
    assert any("H would be dead" in note for note in arena.foresee("time", "H", long=4).notes)
    assert spend(arena, 5, "minutes") == 17
    spend(arena, 31, "minutes", 10, 20)
    assert arena.states("H") == ("dead",)
    assert spend(alone(wounds=12), 4, "hours", healer="expert") == 12


def test_the_card_warns_of_one_who_is_dying():
    """He has 2d100 minutes: 100 with middling dice, but an hour may be too long."""
    arena = alone(wounds=18)
    assert arena.states("H") == ("dying",)
    assert arena.foresee("time", "H", long=1).lines[0] == "H may die"
    assert arena.foresee("time", "H", long=2).lines[0] == "H would die"


def test_the_card_foretells_the_death_of_one_who_is_not_chosen():
    scratched = [hero(f"h{n}", 8 + 2 * n, 5, wounds=1) for n in range(6)]
    arena = alone(*scratched, hero("B", 5, 9, ills={"venom": 25}))
    assert any(
        note.startswith("B would be dead")
        for note in arena.foresee("time", "H", long=30, unit="days", doing="labour").notes
    )


def test_a_healer_serves_while_he_is_on_his_feet():
    def patient(**healer):
        arena = alone(hero("Leech", 8, 5, skills={"healing": 9}, **healer), wounds=13)
        arena.submit(arena.feat("time", "H", long=29, unit="days"))
        return arena["H"].wounds

    assert patient(knocked_out=2) == 13 - 1 - 2
    assert patient(ills={"venom": 30}) == 13


def test_one_whom_poison_fells_in_deep_water_drowns():
    arena = Arena(
        hero("H", 5, 5, wounds=8, ills={"venom": 3}), floors=[area(0, 0, 10, 10, "water")]
    )
    spend(arena, 1, "hours")
    assert arena.states("H") == ("dead",)


def test_the_starving_die_with_their_last_body_point():
    arena = alone()
    assert spend(arena, 4 + 12 + 12 * 4 - 1, "days", food="none") == 23
    spend(arena, 1, "days", food="none")
    assert arena.states("H") == ("dead",)


def test_drowning_and_being_saved():
    arena = Arena(hero("H", 5, 5, health=12, under_water=True))
    arena.submit(Wait(12))
    assert (damage_taken(arena["H"]), arena.states("H")[0]) == (0, "holding his breath")
    arena.submit(Wait(3))
    assert (damage_taken(arena["H"]), arena.states("H")[0]) == (6, "knocked out")
    arena.submit(Edit((arena.id("H"),), "sheet.under_water", False))
    arena.submit(Wait(4))
    assert damage_taken(arena["H"]) == 2


@pytest.mark.parametrize(
    ("keys", "drowns"),
    [
        ({}, False),
        ({"swim_speed": 0}, False),
        ({"pack": 24}, False),
        ({"pack": 25}, True),
        ({"knocked_out": 99}, True),
        ({"pack": 25, "gills": True}, False),
        ({"under_water": True, "swim_speed": 6}, False),
    ],
)
def test_who_goes_under_in_deep_water(keys, drowns):
    arena = Arena(hero("H", 5, 5, **keys), floors=[area(0, 0, 10, 10, "water")])
    arena.submit(Wait(30))
    assert ("dead" in arena.states("H")) == drowns


@pytest.mark.parametrize(
    ("size", "strength", "dose", "dice", "category"),
    [
        ("medium", "moderate", 2, (13,), 4),
        ("medium", "very strong", 1.5, (13,), 5),
        ("medium", "very strong", 1.5, (12, 13), 5),  # 6 takes one check more
        ("medium", "very strong", 1.5, (12, 12, 13), 4),
        ("medium", "moderate", 1, (1, 12), 0),
        ("tiny", "mild", 1, (13,), 3),
        ("large", "strong", 1, (13,), 2),
        ("gargantuan", "very strong", 1, (), 0),
    ],
)
def test_poison_by_strength_dose_and_size(size, strength, dose, dice, category):
    arena = alone(size=size)
    arena.roll(arena.feat("poison", "H", poison=VENOM, strength=strength, dose=dose), *dice)
    assert spend(arena, 1, "hours") == 2 * category


def test_poison_tells_during_a_fight_and_its_card_has_the_odds():
    arena = alone()
    seen = arena.foresee("poison", "H", poison=VENOM)
    assert (seen.figure, [note[:3] for note in seen.notes[:2]]) == ("36%", ["40%", "24%"])
    arena.roll(arena.feat("poison", "H", poison=VENOM), 20)
    arena.submit(Wait(10))
    assert (damage_taken(arena["H"]), arena.states("H")) == (2, ("poisoned",))


def test_the_flu_builds_up_and_subsides():
    arena = alone()
    arena.roll(arena.feat("disease", "H", disease=FLU))
    assert [spend(arena, days, "days") for days in (2, 1, 1, 2.5, 2.5)] == [0, 5, 10, 5, 0]
    assert arena["H"].sheet.ills.disease is None
    weak = alone(health=6)
    weak.roll(weak.feat("disease", "H", disease=FLU))
    weak.submit(weak.feat("time", "H", long=9, unit="days"))
    assert weak.states("H") == ("dead",)


def test_hardship_is_for_the_chosen_and_time_for_all():
    blessing = [{"name": "luck", "attack": 1, "segments": 600}]
    arena = alone(orc("O", 25, 5, concussion=3, modifiers=blessing), orc("Late", 25, 9, enters=50))
    spend(arena, 30, "hours", water="none")
    assert (damage_taken(arena["O"]), arena["O"].modifiers, arena["Late"].enters) == (0, (), 0)
    assert [r.detail for r in arena.history.last.reports if r.target == 1] == ["Thirst 0 → 3."]
    arena.undo()
    assert damage_taken(arena["H"]) == 0


def test_time_does_not_pass_in_a_fight_or_past_its_limits():
    arena = Arena(A, B)
    with pytest.raises(BadInput, match="An attack is due"):
        arena.submit(arena.feat("time", "A"))
    assert "100 years" in arena.foresee("time", "A", long=101, unit="years").reason
    assert "man-days" in arena.foresee("time", "A", long=3, unit="years", doing="labour").reason


@given(
    st.integers(1, 3000),
    st.integers(1, 3000),
    st.sampled_from(["enough", "a quarter", "none"]),
    st.sampled_from(["enough", "a quarter"]),
)
def test_a_span_split_in_two_comes_to_the_same(first, second, food, water):
    def after(*spans):
        ills = {"venom": 3, "footsore": 2, "hunger": 1}
        arena = alone(health=900, wounds=4, concussion=5, ills=ills)
        arena.roll(arena.feat("disease", "H", disease=FLU))
        for span in spans:
            spend(arena, 7 * span, "minutes", food=food, water=water)
        return arena["H"].wounds, arena["H"].sheet

    assert after(first, second) == after(first + second)


def test_segments_one_by_one_come_to_the_same_as_a_span():
    one, other = (alone(wounds=12, concussion=1, stunned=3, ills={"venom": 1}) for _ in range(2))
    for _ in range(25):
        one.submit(SPACE)
    spend(other, 2.5, "minutes")
    assert replace(one["H"], status=None) == replace(other["H"], status=None)
    assert one["H"].status.clocks.bleeding == other["H"].status.clocks.bleeding == 5


def leech(name="Leech", y=5, **keys):
    return hero(name, 8, y, skills={"healing": 6}, **keys)


def with_status(arena, name, **fields):
    one = arena[name]
    one = replace(one, status=replace(one.status, **fields))
    game = replace(arena.game, fighters=arena.game.fighters | {one.id: one})
    Session.__init__(arena, History(game))
    return arena


GRAVE = {"wounds": 14, "tended": True}


def test_a_healer_who_is_asleep_or_bound_heals_no_one():
    netted = with_status(alone(leech(), **GRAVE), "Leech", grips=((0, 30),))
    for arena in alone(leech(asleep=True), **GRAVE), netted:
        assert any("only a skilled healer" in note for note in arena.foresee("time", "H").notes)
        assert spend(arena, 2, "weeks") == 14


def test_a_stunned_healer_starts_when_his_head_clears():
    assert spend(alone(leech(stunned=600), **GRAVE), 14 * 24, "hours") == 14
    assert spend(alone(leech(stunned=600), **GRAVE), 14 * 24 + 1, "hours") == 13


def test_a_sleeper_does_not_nurse_himself():
    keys = {"skills": {"healing": 6}, "ills": {"disease": {"name": "flu", "damage": 10}}}
    awake, asleep = alone(**keys), alone(asleep=True, **keys)
    worst = [max(spend(arena, 1, "days") for _ in range(20)) for arena in (awake, asleep)]
    assert worst == [5, 10]


def test_helpless_healers_do_not_crowd_out_an_able_one():
    sleepers = [leech(f"S{n}", 7 + 2 * n, asleep=True) for n in range(5)]
    assert spend(alone(*sleepers, leech(), **GRAVE), 2, "weeks") == 13


def test_a_healer_whose_death_blow_has_yet_to_tell_heals_no_one():
    arena = with_status(alone(leech(wounds=50), **GRAVE), "Leech", pending=50)
    assert spend(arena, 2, "weeks") == 14


def test_the_card_says_who_will_tread_water():
    arena = Arena(hero("H", 5, 5), hero("G", 15, 5), floors=[area(0, 0, 10, 10, "water")])
    assert [note[:14] for note in arena.foresee("time", "G").notes if "tread" in note] == [
        "H treads water"
    ]


def test_the_card_gives_the_rate_of_short_rations_and_says_why_frostbite_stays():
    notes = alone().foresee("time", "H", long=3, unit="days", water="a quarter").notes
    assert "50% short of water: after 2 days, a point every 4 hours." in notes
    notes = alone(ills={"frostbite": 14}).foresee("time", "H", long=10, unit="weeks").notes
    assert "H has lost body points, which only a skilled healer mends." in notes


@pytest.mark.parametrize(("minutes", "ready"), [(0.3, False), (1, True)])
def test_a_bow_is_loaded_while_time_passes(minutes, ready):
    slow = {"range": 100, "rate_of_fire": 8}
    arena = Arena(hero("H", 5, 5, weapon=slow, loading=7), orc("O", 25, 5, health=1000))
    arena.roll(arena.feat("time", "H", long=minutes, unit="minutes", forced=True))
    assert (arena.explain("H", "O", "shoot").reason is None) == ready


def sent(arena, *names):
    ids, first = tuple(map(arena.id, names)), arena.game.site
    arena.submit(Found(Site(arena.game.board)))
    arena.submit(Visit(arena.game.site, ids, first))


def test_a_crew_loads_its_machine_while_time_passes():
    places = (8.3, 10), (10, 11.7), (10, 8.3), (8.6, 11.3)
    crew = (single(f"C{n}", *at, "Artillerist") for n, at in enumerate(places))
    arena = Arena(
        single("M", 10, 10, "Ballista"), *crew, orc("O", 60, 10, health=900), size=[99, 40]
    )
    arena.submit(arena.attack("M", "O", "shoot"))
    arena.submit(arena.feat("time", "C0", long=1, unit="hours", forced=True))
    assert arena.explain("M", "O", "shoot").allowed


def test_another_map_ends_what_was_of_this_one_but_loads_no_bow():
    state = {"weapon": {"range": 100, "rate_of_fire": 8}, "daunted": True}
    arena = Arena(hero("H", 5, 5, batters=[9, 9], **state), orc("O", 25, 5, health=900))
    arena.submit(arena.attack("H", "O", "shoot"))
    arena.submit(Edit((1,), "sheet.under_water", True))
    sent(arena, "H")
    him = arena["H"]
    assert (him.status.loading, him.sheet.daunted, him.sheet.under_water) == (7, False, False)
    assert him.sheet.batters is None


def test_a_knock_out_that_was_rolled_goes_along_to_another_map():
    start = Arena(hero("H", 5, 5), orc("O", 6.2, 5)).game
    due = replace(start.fighters[2], status=Standing(later=(Effect("knock out", 1, 9),)))
    session = Session(History(replace(start, fighters=start.fighters | {2: due})))
    session.submit(Found(Site(start.board)))
    session.submit(Visit(2, (2,), 1))
    assert session.game.fighters[2].sheet.knocked_out == 9


@pytest.mark.parametrize("game", ["lanik", "andras"])
def test_he_holds_his_action_through_a_rest(game):
    arena = Arena(hero("H", 5, 5), orc("O", 25, 5), top={"ruleset": game})
    arena.do("H", "hold")
    arena.submit(arena.feat("time", "H"))
    assert arena["H"].status.holding


def test_old_bandages_stop_no_new_bleeding():
    arena = alone(tended=True)
    arena.submit(Edit((1,), "wounds", 13))
    assert any("bleeding" in state for state in arena.states("H"))


def test_a_leader_who_is_sent_with_his_unit_keeps_his_post():
    leader = single("Cap", 100, 100, rank="leader", unit="A", command=15)
    arena = battle(unit("A", 100, 100), unit("b", 800, 300), leader)
    post = arena["Cap"].post
    sent(arena, "A", "Cap")
    assert arena["Cap"].post == post


def test_one_who_is_knocked_out_comes_round_in_a_battle():
    arena = battle(unit("A", 100, 100), unit("b", 800, 300), single("Z", 200, 200, knocked_out=3))
    arena.submit(SPACE)
    assert "Z comes round" in arena.said()
