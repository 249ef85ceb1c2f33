from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import astuple, replace

from arena import Arena, B, totals
from lanik_qt.files.roster import Campaign
from lanik_qt.model.commands import Add, Edit
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.handbook import rolling, training
from lanik_qt.rules.handbook.character import Harm, Kit, Packed, Study, Youth
from lanik_qt.rules.handbook.creation import youth_points
from lanik_qt.rules.handbook.fielding import brought_back, fighter_for, recalled, setting_out
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.rules.handbook.skills import masteries
from lanik_qt.rules.lanik.gear import UNARMED
from people import abilities, champion, handbook, person

BOW = "missile weapons"


def level(him, skill=BOW, book=None):
    return masteries(him, book or handbook())[skill].level


def faults(him, book=None):
    return Profile(him, book or handbook()).faults


class Dice(Random):
    """Gives these rolls in turn."""

    def __init__(self, *rolls):
        super().__init__(0)
        self.rolls, self.sides = list(rolls), []

    def __new__(cls, *rolls):
        return super().__new__(cls)

    def randint(self, low, high):
        self.sides.append(high)
        return self.rolls.pop(0)


def test_abilities_follow_3d4_plus_3():
    rng, him = Random(1), person()
    seen = Counter(n for _ in range(2000) for n in astuple(rolling.roll_abilities(him, rng).rolled))
    exact = Counter(sum(dice) + 3 for dice in product(range(1, 5), repeat=3))
    assert seen.keys() == set(range(6, 16))
    assert all(seen[n] / 16_000 == pytest.approx(exact[n] / 64, abs=0.012) for n in exact)


@pytest.mark.parametrize(
    ("gender", "hand", "pitch", "looks"),
    [
        ("man", 9, 4, (184, 75, "right", "bass")),
        ("man", 10, 5, (184, 75, "left", "baritone")),
        ("man", 1, 9, (184, 75, "right", "tenor")),
        ("woman", 1, 2, (174, 70, "right", "contralto")),
        ("woman", 1, 7, (174, 70, "right", "mezzo-soprano")),
        ("woman", 1, 8, (174, 70, "right", "soprano")),
    ],
)
def test_height_weight_hand_and_voice(gender, hand, pitch, looks):
    dice = Dice(9, 13, 3, 4, hand, pitch)
    him = rolling.roll_looks(person(scores={"strength": 12}, gender=gender), handbook(), dice)
    assert (him.height, him.weight, him.handed, him.voice) == looks
    assert dice.sides == [20, 20, 6, 6, 10, 10]


@pytest.mark.parametrize(
    ("method", "scores", "fault"),
    [
        ("rolled", {}, None),
        ("rolled", {"strength": 11}, "but 10 was rolled"),
        ("adjustable", {"strength": 11, "charisma": 8}, None),
        ("adjustable", {"strength": 11, "charisma": 9}, "1 point too many"),
        ("adjustable", {"strength": 12, "charisma": 5}, "from 6 to 15"),
        ("rotating", {"strength": 14, "health": 10}, None),
        ("rotating", {"strength": 14}, "not the eight that were rolled"),
        ("fixed total", {"strength": 15, "health": 9}, None),
        ("fixed total", {"strength": 15, "health": 10}, "the total is 84"),
        ("fixed total", {"strength": 16, "health": 8}, "from 6 to 15"),
    ],
)
def test_the_four_methods(method, scores, fault):
    found = faults(
        person(scores={"health": 14} | scores, rolled=abilities(health=14), method=method)
    )
    assert [fault in each for each in found] == [True] * bool(fault)


def test_the_gm_can_forbid_a_method_or_raise_the_total():
    demigod = replace(
        person(method="fixed total"),
        abilities=abilities(**dict.fromkeys(Youth.__struct_fields__, 17)),
    )
    assert faults(demigod, handbook(ability_total=140)) == []
    assert "does not allow" in faults(person(method="rotating"), handbook(rotating=0))[0]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"talents": {"martial": 3, "body": 3}}, None),
        ({"talents": {"martial": 4}}, "the most is 3"),
        ({"talents": {"martial": 3, "body": 3, "art": 1}}, "add up to 7"),
        ({"youth": Youth(strength=3, charisma=-3)}, None),
        ({"youth": Youth(strength=4, charisma=-2, health=-2)}, "Youth changes strength by 4"),
        ({"youth": Youth(strength=1)}, "Youth adds 1 point too many"),
        ({"levels": {"duel": 12}}, "starts duel at level 12"),
        ({"levels": {"duel": 11, "melee": 11}}, "24 points too many"),  # 2 × 132 of 240
        ({"skills": (Study("juggling", 5),)}, "no “juggling”"),
    ],
)
def test_other_rules_of_creation(fields, fault):
    assert [fault in each for each in faults(person(**fields))] == [True] * bool(fault)


def test_an_accepted_fault_does_not_cover_a_later_one():
    accepted = Profile(person(talents={"martial": 4}), handbook()).accepted
    assert Profile(accepted, handbook()).unaccepted == []
    assert len(Profile(replace(accepted, youth=Youth(health=1)), handbook()).unaccepted) == 1


@pytest.mark.parametrize(("age", "least"), [(1, 1), (4, 2), (9, 4), (90, 1)])
def test_age_never_takes_a_score_below_the_books_least(age, least):
    him = person(scores={"strength": 6}, youth=Youth(strength=-3), age=age)
    assert Profile(him, handbook()).abilities["strength"].total == least


def test_no_score_passes_18():
    him = person(scores={"willpower": 15}, youth=Youth(willpower=3), age=45)
    assert Profile(him, handbook()).abilities["willpower"].total == 18


def test_the_two_who_learn_to_shoot():
    book, plain, gifted = handbook(), person(), person(talents={"martial": 3})
    assert (level(plain), level(gifted)) == (0, 3)
    assert not masteries(gifted, book)[BOW].needs_teacher
    after = [level(training.learn(plain, book, BOW, days)) for days in (5, 6, 11, 12)]
    assert after == [1, 2, 2, 3]
    after = [level(training.learn(gifted, book, BOW, days)) for days in (1, 2, 5, 6, 11, 12)]
    assert after == [3, 4, 4, 5, 5, 6]
    pupil, friend = (
        masteries(training.learn(him, book, BOW, 12), book)[BOW] for him in (plain, gifted)
    )
    assert pupil.needs_teacher
    assert friend.needs_teacher
    assert training.can_teach(friend, pupil)
    assert not training.can_teach(pupil, friend)


def test_he_stalls_at_each_expertise_until_he_is_taught():
    book = handbook()
    him, climb = training.learn(person(), book, BOW, 1000), []
    for _ in range(6):
        before = level(him)
        him, days = training.instruct(him, book, BOW)
        climb.append((before, days))
    assert climb == [(3, 1), (6, 2), (9, 3), (12, 4), (15, 5), (18, 6)]
    assert level(him) == 20
    with pytest.raises(BadInput, match="not up for instruction"):
        training.instruct(him, book, BOW)


def test_missile_weapons_at_14_lifts_artillery_from_3_to_8():
    him = person(levels={BOW: 14, "artillery": 3})
    assert (level(him, "artillery"), level(him, "duel")) == (8, 0)
    assert [
        level(training.learn(him, handbook(), "artillery", n), "artillery") for n in (17, 18)
    ] == [8, 9]


def test_only_a_container_keeps_neighbours_up():
    assert level(person(levels={"sailing": 14}), "charioteering") == 0


def test_three_hours_a_day_give_a_point_in_two_and_two_thirds():
    book, him = handbook(), person()
    for _ in range(8):
        him = training.learn(him, book, "fishing", 3 / training.HOURS_FOR_A_POINT)
    assert (him.study("fishing").training, level(him, "fishing")) == (3, 2)


def test_three_wilderness_points_are_the_players_to_assign():
    book = handbook("container points")
    him = training.award(person(), book, "wilderness", 3)
    him = training.assign(training.assign(him, book, "fishing", 1), book, "riding", 5)
    assert (level(him, "fishing"), level(him, "riding"), him.pools) == (1, 1, ())
    with pytest.raises(BadInput, match="no points"):
        training.assign(training.award(him, book, "wilderness", 3), book, "duel", 1)


def test_talent_limits_expertise_if_the_gm_says_so():
    him = person(skills=(Study(BOW, training=1000, taught=3),))
    assert (level(him), level(him, book=handbook("talent caps"))) == (12, 11)
    assert not masteries(him, handbook("talent caps"))[BOW].needs_teacher


def test_training_and_experience_count_apart():
    """A level of half size: 55 points buy ten levels of a medium skill, and 110 buy 14."""

    def after(**points):
        return level(person(skills=(Study(BOW, taught=6, **points),)), book=handbook("experience"))

    assert after(training=55, experience=55) == 10 + 10 // 2
    assert after(training=110) == after(experience=110) == 0 + 14 // 2


def test_a_skill_that_is_not_kept_up_fades_by_four_levels_at_most():
    book, him = handbook("maintenance"), person(levels={BOW: 9})

    def after(days, him=him, book=book):
        return training.grown_older(replace(him, harm=Harm(days=days)), book, 0)

    assert level(after(29), book=book) == 9
    assert (after(30).study(BOW).forgotten, level(after(30), book=book)) == (3, 8)
    assert level(after(36_500), book=book) == 5
    assert after(30, training.learn(him, book, BOW, 3)).study(BOW).forgotten == 0
    assert level(after(3650, book=handbook())) == 9
    assert after(3650).age == him.age + 10


@pytest.mark.parametrize(
    ("kg", "words", "walk", "penalty"),
    [
        (12, "none", 9, 0),
        (24, "light", 6.8, 1),
        (48, "medium", 4.5, 2),
        (96, "heavy", 2.2, 3),
        (97, "maximum", 0, 3),
    ],
)
def test_gear_gives_encumbrance_speed_and_penalty(kg, words, walk, penalty):
    profile = Profile(person(scores={"strength": 11}, pack=(Packed("ore", 2, kg / 2),)), handbook())
    assert profile.burden["Encumbrance"].startswith(words)
    assert profile.burden["In a segment"].startswith(f"walk {walk} m")
    assert profile.fighting["duel"][0].total == 3 - penalty


def test_fitness_and_swimming():
    him = person(levels={"sprinting": 12, "swimming": 3})
    plain, fit = (Profile(him, book).fighter.sheet for book in (handbook(), handbook("fitness")))
    assert (plain.top_speed, fit.top_speed) == (None, pytest.approx(7.5 * 12 / 10))
    speeds = [
        Profile(person(levels={"swimming": n}), handbook()).fighter.sheet.swim_speed
        for n in (2, 3, 6, 11)
    ]
    assert speeds == [0, 0.25, 0.4, 0.4]


def fielded(him):
    arena = Arena(B)
    arena.submit(Add((fighter_for(him, handbook(), "heroes"),)))
    return arena


def test_he_fights_the_worked_duel_from_his_sheet():
    arena, shown = fielded(champion()), Profile(champion(), handbook()).fighting["duel"]
    assert totals(arena.explain("Sorgan", "B")) == (8, 9, 13, 7)
    assert totals(arena.explain("B", "Sorgan")) == (7, 8, 9, 7)
    assert [score.total for score in shown] == [8, 8, 13, 7]


def test_only_what_he_holds_the_ticket_for_comes_back():
    him, book = setting_out(champion(), Random(1)), handbook()
    arena = fielded(him)
    assert brought_back(him, arena["Sorgan"], book) == him
    arena.submit(Edit((arena.id("Sorgan"),), "wounds", 5))
    rearmed = training.learn(replace(him, kit=Kit()), book, "melee", 2)
    rearmed = replace(rearmed, tie=recalled(him, rearmed))
    back = brought_back(rearmed, arena["Sorgan"], book)
    assert (back.harm.wounds, back.kit.weapon, back.skills) == (5, UNARMED, rearmed.skills)
    later = replace(setting_out(him, Random(2)), harm=Harm(wounds=1, days=400))
    assert brought_back(later, arena["Sorgan"], book) == later
    assert brought_back(later, arena["Sorgan"], book, outdated=True).harm == Harm(
        wounds=5, days=400
    )


def test_points_that_wait_for_a_teacher_outlast_a_neighbours_lift():
    him = person(levels={"duel": 10}, skills=(Study("melee", training=200),))
    assert level(him, "melee") == 4
    assert training.learn(him, handbook(), "melee", 1).study("melee").training == 201


@pytest.mark.parametrize("age", [17, 39, 57])
def test_a_birthday_does_not_reopen_his_youth(age):
    him = person(scores={"strength": 14}, age=age)
    him = training.raised_to(him, masteries(him, handbook())["jumping"], 11)
    older = training.grown_older(replace(him, harm=Harm(days=365)), handbook(), 0)
    assert (older.age, faults(older)) == (age + 1, [])
    assert youth_points(older, handbook()) == youth_points(him, handbook())


def test_random_characters_keep_the_rules_and_can_fight():
    book, rng, gear = handbook("talent caps"), Random(7), Campaign().armoury.gear
    for _ in range(200):
        profile = Profile(rolling.random_character(book, gear, rng), book)
        assert profile.faults == []
        assert sum(astuple(profile.character.talents)) == 6
        assert profile.burden["Encumbrance"] == "none"
        assert profile.skills["melee"].level >= 3
        assert all(one.score.total == one.level for one in profile.skills.values())


def test_half_a_year_of_practice_keeps_a_skill_up_for_half_a_year():
    book = handbook("maintenance")
    him = training.learn(person(levels={BOW: 9}), book, BOW, 180)
    for days, forgets in ((180, False), (210, True)):
        older = training.grown_older(replace(him, harm=Harm(days=days)), book, 0)
        assert bool(older.study(BOW).forgotten) == forgets


def test_a_neighbours_lift_takes_no_training_away_and_calls_for_no_teacher():
    book = handbook("experience")
    him = person(levels={BOW: 14}, skills=(Study("artillery", training=78, taught=1),))
    lifted = masteries(him, book)["artillery"]
    assert (lifted.level, lifted.own < 8, lifted.needs_teacher) == (8, True, False)
    after = training.learn(him, book, "artillery", 30, experience=True)
    assert after.study("artillery").training == 78
    assert masteries(after, book)["artillery"].earned > 8


def test_a_neighbours_grant_never_costs_a_level():
    book, rng = handbook("experience"), Random(3)
    for _ in range(150):
        study = Study(BOW, taught=6, training=rng.randrange(90), experience=rng.randrange(90))
        granted = replace(study, granted=rng.randrange(1, 20))
        with_it, without = (level(person(skills=(each,)), book=book) for each in (granted, study))
        assert with_it >= without
