"""What the app does with the fighters whom it plays."""

import math
import random
from itertools import combinations, pairwise

import pytest
import shapely
from msgspec.structs import replace

from arena import KEEN, SPACE, Arena, area, hero, orc, ring, wall
from benchmarks.mirror import wins
from lanik_qt.engine.autoplay.plan import plan
from lanik_qt.engine.fog import Memory
from lanik_qt.engine.history import History
from lanik_qt.engine.runs import handed_over
from lanik_qt.engine.session import Session, goes_on
from lanik_qt.files.opening import open_file
from lanik_qt.model import commands as c
from lanik_qt.model.board import Board
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.plane import ahead
from lanik_qt.model.state import Mind, Site

SHUT = [wall((10, 0), (10, 8)), wall((10, 8), (10, 10), kind="door"), wall((10, 10), (10, 20))]
SPEAR = {"style": "phalanx", "weapon": "spear", "skills": {"phalanx": 9}}
TOUGH = {"health": 900}


def auto(name, x, y, **keys):
    return orc(name, x, y, automatic=True, **keys)


def field(*fighters, size=(30, 20), **keys):
    return Arena(*fighters, size=list(size), **keys)


def orders(arena):
    told = {}
    for order in plan(arena.game, arena.surveyor.fork()).orders:
        told.setdefault(arena.name(order.actor), []).append(order.text)
    return {name: ", ".join(texts) for name, texts in told.items()}


def until(arena, reached, most):
    for _ in range(most):
        arena.submit(SPACE)
        if reached():
            return
    raise AssertionError(orders(arena))


def test_he_closes_in_round_a_wall_as_the_plan_shows_and_one_undo_takes_it_back():
    arena = field(hero("H", 5, 5), auto("O", 15, 5), walls=[wall((10, 0), (10, 9), height=1)])
    before, (order,) = arena.game, plan(arena.game, arena.surveyor).orders
    assert (order.text, max(y for _, y in order.path) > 9) == ("closes in on H", True)
    arena.submit(SPACE)
    assert (arena["O"].at, arena.opponent("H"), arena["H"].at) == (order.path[-1], "O", (5, 5))
    assert any(report.strike for report in arena.history.last.reports)
    arena.undo()
    assert arena.game == before


@pytest.mark.parametrize(
    ("door", "said"), [({}, "O opens a door"), ({"locked": True}, "The door gives way")]
)
def test_he_looks_for_the_enemy_and_opens_or_breaks_a_door(door, said):
    walls = [SHUT[0], SHUT[1] | door, SHUT[2]]
    arena = field(
        hero("H", 2, 2, **TOUGH), auto("O", 25, 15, weapon="battle axe", strength=18), walls=walls
    )
    assert orders(arena) == {"O": "stands guard"}
    until(arena, lambda: arena.opponent("H"), 60)
    assert said in [report.text for act in arena.history.acts for report in act.reports]


def test_a_secret_door_is_a_wall_to_him():
    arena = field(
        hero("H", 2, 2), auto("O", 25, 15), walls=[SHUT[0], SHUT[1] | {"secret": True}, SHUT[2]]
    )
    for _ in range(25):
        arena.submit(SPACE)
    assert (arena["O"].at[0] > 10, arena.game.open_doors) == (True, frozenset())


@pytest.mark.parametrize("light", ["day", "dark"])
def test_the_plan_does_not_depend_on_those_whom_they_cannot_see(light):
    plans = []
    for seed in range(6):
        dice = random.Random(seed)
        unseen = [
            hero("Behind", dice.uniform(1, 9), dice.uniform(1, 19), weapon="shortbow"),
            hero("Lurker", dice.uniform(12, 28), dice.uniform(15, 19), hidden=True),
            *[hero("Unlit", dice.uniform(22, 28), dice.uniform(15, 19))] * (light == "dark"),
        ]
        band = auto("O", 28, 2), auto("P", 28, 4), auto("Bow", 28, 7, weapon="shortbow")
        arena = field(*band, hero("Seen", 14, 3, torch=3), *unseen, walls=SHUT, light=light)
        plans.append(plan(arena.game, arena.surveyor).orders)
    assert plans == plans[:1] * 6
    assert [order.target for order in plans[0] if order.target] == [4]


def test_one_who_runs_into_a_hidden_enemy_stops_there():
    walls = [wall((0, 4.4), (30, 4.4)), wall((0, 5.6), (30, 5.6))]
    arena = field(
        hero("H", 3, 5), hero("Lurker", 12, 5, hidden=True), auto("O", 20, 5), walls=walls
    )
    arena.submit(SPACE)
    assert arena["O"].at == pytest.approx((13, 5), abs=0.1)


def test_a_band_surrounds_a_loner_up_to_the_limit():
    arena = field(hero("H", 10, 10, **TOUGH), *(auto(f"O{n}", 20, 4 + 1.5 * n) for n in range(6)))
    until(arena, lambda: len(arena.due()) == 7 or len(arena.survey.contacts.get(1, ())) == 6, 3)
    sides = {(one.at[0] > 10, one.at[1] > 10) for one in list(arena.game.fighters.values())[1:]}
    assert len(sides) >= 3


def test_the_outnumbered_back_into_shelter_but_a_berserk_does_not():
    niche = [wall((0, 6), (4, 6), (4, 3), (6, 3), (6, 6), (12, 6))]
    for temperament, shelter in (("disciplined", "niche"), ("berserk", "open")):
        loner = auto("O", 7, 10, temperament=temperament)
        arena = field(loner, *(hero(f"H{n}", 25, 12 + 1.5 * n) for n in range(5)), walls=niche)
        arena.submit(SPACE)
        assert arena.survey.shelter(1).kind == shelter


def test_a_loner_takes_his_step_into_the_niche():
    session = Session(open_file(MAPS / "2_niche.toml").history)
    session = Session(History(replace(session.game, seed=1)))
    session.submit(c.HandOver((1,), "fight"))
    session.submit(c.Edit((1,), "sheet.health", 900))
    session.submit(c.Remove((5,)))  # he stands in it
    for _ in range(12):
        session.submit(SPACE)
    assert session.survey.shelter(1).kind == "niche"


def test_several_guard_a_doorway():
    walls = [SHUT[0], wall((10, 9.6), (10, 20))]
    arena = field(
        hero("H", 2, 8.8), hero("I", 1, 7), auto("O", 16, 8.8), auto("P", 17, 11), walls=walls
    )
    assert set(orders(arena).values()) == {"guards the way in"}
    arena.submit(SPACE)
    assert all(10 < arena[name].at[0] < 13 for name in "OP")


def test_spearmen_form_a_line_wait_and_then_advance_in_it():
    scattered = [
        auto(f"S{n}", x, y, **SPEAR)
        for n, (x, y) in enumerate(((24, 6), (27, 9), (25, 13), (28, 12)))
    ]
    arena = field(hero("H", 4, 10, **TOUGH), *scattered)
    arena.submit(SPACE)
    assert [len(line.members) for line in arena.survey.lines] == [4]
    assert set(orders(arena).values()) == {"holds the line"}
    until(arena, lambda: arena.opponent("H"), 7)
    assert arena.explain("H", arena.opponent("H")).facts["phalanx"]


def test_a_line_with_no_one_before_it_turns_on_an_enemy_who_is_killing_a_comrade_behind_it():
    men = (auto(f"s{y}", 10, y, facing=180, **SPEAR) for y in (4, 5, 6))
    arena = field(*men, orc("Chief", 13, 5, **TOUGH), hero("H", 11.8, 5, **TOUGH))
    assert {orders(arena)[f"s{y}"] for y in (4, 5, 6)} == {"turns on H"}
    arena.submit(SPACE)
    assert {arena.opponent(f"s{y}") for y in (4, 5, 6)} == {"H"}


def test_the_rear_rank_stays_and_refills_the_line():
    ranks = [
        auto(f"S{x}{y}", x, y, facing=180, **SPEAR, **TOUGH)
        for x in (10, 11.2)
        for y in range(4, 9)
    ]
    foes = [hero(f"H{y}", 8.3, y, **TOUGH) for y in (5, 7)] + [hero("Reserve", 2, 6)]
    arena = field(*ranks, *foes)
    assert orders(arena)["S11.26"] == "stands ready to fill a gap"
    arena.submit(c.Edit((arena.id("S106"),), "wounds", 900))
    until(arena, lambda: arena["S11.26"].at == pytest.approx((10, 6)), 2)


def test_he_charges_down_a_lane_but_only_a_berserk_charges_into_pikes():
    pikes = [hero(f"P{y}", 5, y, facing=0, **SPEAR | {"weapon": "pike"}) for y in (9, 10, 11)]
    assert orders(field(hero("H", 5, 10), auto("O", 20, 10))) == {"O": "charges H"}
    assert "charges" not in orders(field(*pikes, auto("O", 20, 10)))["O"]
    assert "charges" in orders(field(*pikes, auto("O", 20, 10, temperament="berserk")))["O"]


def test_an_archer_who_is_shot_at_takes_cover_and_shoots_from_it():
    bows = {"weapon": "shortbow", **TOUGH}
    arena = field(
        hero("H", 2, 10, **bows),
        auto("O", 26, 4, **bows),
        walls=[wall((24, 8), (24, 12), height=1.1)],
    )
    until(arena, lambda: arena.explain("H", "O", "shoot").facts["solid_cover"] > 0.4, 3)
    until(arena, lambda: any(r.strike and r.actor == 2 for r in arena.history.last.reports), 4)
    assert arena.explain("O", "H", "shoot").facts["solid_cover"] == 0


def test_an_archer_does_not_shoot_where_a_friend_stands():
    melee = hero("Near", 15, 10), orc("Friend", 16.2, 10), hero("Beside", 15, 12.9)
    bow = auto("Bow", 28, 10, weapon="shortbow", sidearm="club")
    assert orders(field(bow, *melee, hero("Far", 3, 2)))["Bow"].endswith("shoots at Far")
    assert "shoot" not in orders(field(bow, *melee))["Bow"]


def test_a_skirmisher_falls_back():
    thrower = {"weapon": "javelin", "temperament": "skirmisher"}
    arena = field(hero("H", 10, 10), auto("O", 15, 10, **thrower))
    arena.submit(c.FollowPlan())
    assert arena["O"].at[0] > 20


def test_he_fetches_his_weapon():
    arena = field(hero("H", 2, 2), auto("O", 20, 10, weapon="mace"), walls=SHUT)
    arena.do("O", "drop")
    arena.submit(c.Move({2: ((20, 10), (26, 15))}, lifted=True))
    until(arena, lambda: arena["O"].sheet.weapon.name == "mace", 2)


@pytest.mark.parametrize(("temperament", "flees"), [("disciplined", True), ("berserk", False)])
def test_the_last_of_a_band_flees_and_that_ends_the_fight(temperament, flees):
    dead = [auto(f"D{n}", 20, 2 + 2 * n, wounds=11) for n in range(3)]
    victors = [hero(f"H{n}", 4, 6 + 2 * n) for n in range(3)]
    arena = field(auto("O", 12, 8, temperament=temperament), *dead, *victors)
    arena.submit(SPACE)
    assert (arena["O"].routed, "Victory for the heroes" in arena.said()) == (flees, flees)
    assert (arena["O"].at[0] > 20) == flees


def test_a_cautious_one_flees_when_he_is_badly_hurt_unless_he_is_cornered():
    hurt = auto("O", 0, 0, wounds=8, temperament="cautious")
    assert orders(field(hurt | {"at": [10, 10]}, hero("H", 8.8, 10)))["O"] == "flees"
    ringed = [man | {"side": "heroes"} for man in ring(6, radius=1.05)]
    assert "flees" not in orders(field(hurt, *ringed)).get("O", "")


def test_an_ambusher_waits_and_shows_himself_when_he_strikes():
    arena = field(hero("H", 2, 10, **TOUGH), auto("O", 58, 10, hidden=True), size=(60, 20))
    assert orders(arena) == {"O": "lies in wait"}
    arena.move("H", (45, 10))
    arena.submit(SPACE)
    assert (arena["O"].hidden, "O breaks cover" in arena.said()) == (False, True)


def test_the_gm_changes_the_plan():
    arena = field(hero("H", 5, 10), hero("I", 5, 18), auto("O", 15, 10), auto("P", 15, 4))
    arena.submit(c.Send(3, (20, 15)))
    arena.submit(c.Pair(4, 2))
    assert orders(arena) == {"O": "goes where he is sent", "P": "charges I"}
    arena.do("P", "hold")
    arena.submit(SPACE)
    assert (arena["O"].at, arena["P"].at, arena["O"].mind.sent) == ((20, 15), (15, 4), None)


def test_one_segment_is_one_segment_and_moves_made_early_are_not_made_twice():
    arena = field(hero("H", 2, 10), orc("O", 88, 10), size=(90, 20))
    arena.submit(c.HandOver((2,), "segment"))
    arena.submit(c.FollowPlan())
    assert (arena["O"].at, arena.game.segment) == (pytest.approx((64, 10)), 1)
    arena.submit(SPACE)
    arena.submit(SPACE)
    assert (arena["O"].at, arena["O"].automatic) == (pytest.approx((64, 10)), False)


def test_what_a_played_hero_passes_is_explored_and_nothing_through_a_wall():
    vault = wall((13, 7), (17, 7), (17, 13), (13, 13), (13, 7))
    arena = field(hero("H", 8, 10, automatic=True), orc("O", 22, 10), walls=[vault])
    arena.submit(c.Send(1, (19, 10)))
    arena.submit(SPACE)
    known = Memory().area(arena.game.patches).shape
    assert [bool(shapely.contains_xy(known, *at)) for at in ((15, 10), (19, 12))] == [False, True]


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_every_ready_encounter_is_played_to_its_end_by_the_rules(path):
    session = Session(open_file(path).history)
    session = Session(History(handed_over(replace(session.game, seed=3), session.surveyor)))
    while goes_on(session.game, session.survey):
        before = session.survey
        session.submit(SPACE)
        for report in session.history.last.reports:
            assert report.kind != "gm" or report.check
            assert "too far" not in report.detail and "· he is" not in report.detail
            if (
                report.way
                and not session.game.embattled  # units pass trees, and climb
                and not before.bodies[report.actor].aloft
                and before.walls is session.survey.walls
            ):
                crossed = (
                    session.survey.terrain.barriers.near(*leg) for leg in pairwise(report.way)
                )
                assert all(piece.kind == "ledge" for pieces in crossed for piece in pieces)
        for a, b in combinations(session.survey.crowd.bodies, 2):
            apart = math.dist(a.at, b.at) - a.radius - b.radius
            assert apart > -0.05 or session.game.embattled or a.elevation != b.elevation
    assert session.history.last.reports[-1].kind == "end"


def test_it_beats_those_who_only_walk_up():
    """`benchmarks/tactics.py` measures the share over all kinds of band."""
    won = wins(open_file(MAPS / "4_charge.toml").history.game, 7, 30, "walk")
    assert sum(won) > 0.55 * len(won)


def test_those_who_are_shot_at_from_the_dark_go_for_the_archer():
    sniper = hero("H", 20, 10, dark_sight=True, weapon="shortbow", **TOUGH)
    arena = field(sniper, auto("O", 5, 10, **TOUGH), auto("P", 5, 12, **TOUGH), light="dark")
    until(arena, lambda: arena.opponent("H"), 2)


def test_a_sleeping_comrade_in_a_doorway_stops_no_one():
    walls = [SHUT[0], wall((10, 9.2), (10, 20))]
    arena = field(
        hero("H", 2, 8.6), auto("O", 11.2, 8.6), auto("Z", 10, 8.6, asleep=True), walls=walls
    )
    until(arena, lambda: arena.opponent("H"), 5)


def test_searchers_who_meet_in_a_corridor_get_past_one_another():
    corridor = [wall((0, 4.4), (30, 4.4)), wall((0, 5.6), (30, 5.6))]
    start = field(hero("H", 2, 15), auto("O", 10, 5), auto("P", 11.2, 5), walls=corridor).game
    leads = {2: (28, 5), 3: (2, 5)}
    men = {id: replace(start.fighters[id], mind=Mind(lead)) for id, lead in leads.items()}
    session = Session(History(replace(start, fighters=start.fighters | men)))
    session.submit(SPACE)
    assert {id: session.game.fighters[id].at for id in leads} == leads


def test_a_line_turns_on_the_one_at_its_back_and_not_on_a_nearer_behind_a_wall():
    men = (auto(f"s{y}", 10, y, facing=180, **SPEAR) for y in (4, 5, 6))
    foes = orc("Chief", 13.2, 5), hero("H", 12, 5), hero("W", 8.8, 5)
    arena = Arena(*men, *foes, walls=[wall((9.4, 0), (9.4, 12), kind="slit")], size=[30, 20])
    assert orders(arena)["s5"] == "turns on H"


def test_a_line_does_not_turn_on_a_prisoner():
    men = (auto(f"s{y}", 10, y, facing=180, **SPEAR) for y in (4, 5, 6))
    wrestlers = orc("Chief", 12.6, 5, style="close", weapon=KEEN), hero("P", 11.5, 5, style="close")
    arena = Arena(*men, *wrestlers, hero("H", 2, 5), size=[30, 20])
    arena.roll(arena.attack("Chief", "P", damage="grapple", forced=True), 6, 1, 2, 20)
    assert arena.states("P") == ("immobilised",)
    assert orders(arena)["s5"] == "charges H"


@pytest.mark.parametrize(("degrees", "holds"), [(60.2, True), (61, False)])
def test_a_line_has_an_enemy_before_it_just_when_the_rules_say_so(degrees, holds):
    """The front is 120° wide, with a quarter of a degree for rounding."""
    men = (auto(f"s{y}", 10, y, facing=180, **SPEAR) for y in (4, 5, 6))
    arena = field(*men, hero("H", *ahead((10, 6), 180 - degrees, 2), **TOUGH))
    assert (orders(arena)["s5"] == "holds the line") == holds


LOCKED = [SHUT[0], SHUT[1] | {"locked": True}, SHUT[2]]


def test_a_clicked_wound_and_a_change_of_map_end_a_lull():
    arena = field(
        hero("H", 5, 5), orc("O", 25, 5, **TOUGH), auto("L", 95, 18, hidden=True), size=(99, 20)
    )
    arena.submit(c.Wait(5))
    assert arena.game.lull == 5
    arena.submit(c.Found(Site(Board((10, 10)))))
    assert arena.game.lull == 0
    arena.undo()
    arena.roll(arena.attack("H", "O", forced=True), 1, 1)
    assert (arena["O"].wounds, arena.game.lull) == (1, 0)


def test_in_a_game_with_no_rule_for_it_no_one_is_said_to_batter_a_door():
    pair = {"name": "H", "side": "heroes", "at": [15, 9]}, auto("O", 9, 9, temperament="berserk")
    arena = field(*pair, walls=LOCKED, top={"ruleset": "andras"})
    until(arena, lambda: orders(arena)["O"] == "waits at a locked door", 12)
    assert orders(arena)["O"] == "waits at a locked door"


def creature(kind, name, x, y, **keys):
    return {"creature": kind, "name": name, "side": "orcs", "at": [x, y], "automatic": True} | keys


def test_a_crew_turns_on_one_who_is_too_near_for_its_machine():
    crew = [creature("Artillerist", f"c{n}", 3.9 + 1.1 * n, 12.2) for n in range(3)]
    for x, moves in ((12, True), (90, False)):
        arena = field(hero("H", x, 10), creature("Onager", "M", 5, 10), *crew, size=(99, 20))
        for _ in range(5):
            arena.submit(SPACE)
        assert (arena["c0"].at != (3.9, 12.2)) == moves


def test_a_ram_that_has_seen_no_one_batters_the_locked_door_before_it():
    places = [(7.5 + n % 2 * 1.1, 7.3 + n // 2 * 3.4) for n in range(4)]
    crew = [creature("Artillerist", f"c{n}", *at) for n, at in enumerate(places)]
    arena = field(hero("H", 25, 9), creature("Battering ram", "R", 8.7, 9), *crew, walls=LOCKED)
    for _ in range(12):
        arena.submit(SPACE)
    assert any(r.attack and r.at for act in arena.history.acts for r in act.reports)


def test_an_archer_who_crouches_behind_a_parapet_sees_over_it():
    archer = creature("Archer", "A", 5, 12, posture="crouching")
    arena = field(hero("H", 28, 12), archer, walls=[wall((5.8, 8), (5.8, 16), height=1.1)])
    assert "shoots at H" in orders(arena)["A"]


@pytest.mark.parametrize(("pack", "swims"), [(0, True), (40, False)])
def test_one_who_would_sink_stays_on_the_bank(pack, swims):
    man = auto("O", 5, 12, pack=pack, temperament="berserk")
    arena = field(hero("H", 28, 12), man, floors=[area(10, 0, 25, 20, "water")])
    for _ in range(4):
        arena.submit(SPACE)
    assert (arena["O"].at[0] > 10) == swims


def test_one_who_would_sink_goes_round_a_pond():
    man = auto("O", 5, 12, pack=60, temperament="berserk")
    arena = field(hero("H", 25, 12, **TOUGH), man, floors=[area(12, 3, 20, 20, "water")])
    until(arena, lambda: arena.opponent("O"), 30)
    assert (arena.opponent("O"), arena.states("O")) == ("H", ())


def test_the_winners_do_not_go_looking_for_the_fallen():
    arena = Arena(hero("H", 5, 5, wounds=12), orc("O", 6.2, 5, automatic=True))
    for _ in range(15):
        arena.submit(SPACE)
    assert arena["O"].at == (6.2, 5)


def test_one_who_cannot_reach_his_comrades_fight_waits_for_it():
    ledge = area(10, 0, 20, 20, height=6)
    fighters = hero("H", 14, 5), auto("O", 15.2, 5), auto("Below", 5, 5)
    arena = field(*fighters, floors=[ledge], size=(20, 20))
    assert orders(arena)["Below"] == "finds no way to the enemy"


@pytest.mark.parametrize("name", ["6_brawl", "7_pikes", "10_siege", "13_warehouse"])
def test_whoever_attacks_was_due_in_the_planned_turn_order(name):
    session = Session(open_file(MAPS / f"{name}.toml").history)
    session = Session(History(handed_over(replace(session.game, seed=1), session.surveyor)))
    for _ in range(6):
        orders, rows = plan(session.game, session.surveyor.fork())
        due = {row.actor for row in rows if row.action}
        due |= {row.target for row in rows if "roll initiative" in row.text}
        session.submit(SPACE)
        attackers = {report.actor for report in session.history.last.reports if report.attack}
        assert attackers <= due or any(order.manner == "charge" for order in orders)
        assert all(row.action for row in rows if row.text.startswith("batters"))
