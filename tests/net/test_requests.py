"""The GM's app checks all that a player asks, and carries it out once."""

import pytest

from arena import SPACE, Arena, hero, orc, wall
from lanik_qt.engine import wishes as w
from lanik_qt.model import commands as c
from lanik_qt.net import messages as m

DOOR = wall((6, 0), (6, 2), kind="door")


def walk(*path, id=1):
    return w.Walk(id, path)


@pytest.fixture
def table(hosted):
    fighters = hero("H", 2, 5), hero("Friend", 2, 8), orc("O", 12, 5), orc("Spy", 3, 2, hidden=True)
    return hosted(Arena(*fighters, walls=[wall((0, 6), (4, 6)), DOOR], size=[60, 12]))


@pytest.fixture
def ann(table):
    return table.seat("Ann", "H")


def test_a_move_and_its_undo_reach_everyone(table, ann):
    watcher = table.seat("Screen", spectator=True)
    assert table.ask(ann, walk((2, 5), (3, 5))) == ""
    assert [each.game.fighters[1].at for each in (table.session, ann, watcher)] == [(3, 5)] * 3
    assert len(ann.log) == 1
    table.session.undo()
    table.host.publish()
    table.settle()
    assert [(wire.game.fighters[1].at, wire.log) for wire in (ann, watcher)] == [((2, 5), [])] * 2


@pytest.mark.parametrize(
    ("wish", "answer"),
    [
        (walk((2, 8), (3, 8), id=2), "That fighter is not yours to play."),
        (w.Face(3, 0), "That fighter is not yours to play."),
        (w.Face(99, 0), "That fighter is not yours to play."),
        (walk((11, 5), (10, 5)), "He has been moved in the meantime."),
        (w.Strike(1, 4, "attack"), "He sees no such enemy."),
        (w.Strike(1, 99, "attack"), "He sees no such enemy."),
        (w.Strike(1, 3, "smite"), "There is no such attack."),
        (w.Prefer(1, "fire"), "There is no such kind of damage."),
        (w.Do(1, "ascend"), "H cannot do that now."),
        (w.Swing(1, (6, 1), True), "H must stand by the door."),
        (w.Smash(1, (2, 6)), "Only a siege engine can be told to attack a wall."),
    ],
)
def test_a_forged_request_changes_nothing(table, ann, wish, answer):
    assert (table.ask(ann, wish), table.session.history.acts) == (answer, [])


def test_a_way_through_a_wall_ends_at_it(table, ann):
    table.ask(ann, walk((2, 5), (2, 7)))
    assert table.session["H"].at == pytest.approx((2, 5.5), abs=0.03)


def test_a_spectator_only_watches(table):
    watcher = table.seat("Screen", spectator=True)
    answers = {table.ask(watcher, each) for each in (w.Face(1, 9), m.Throw("d6"), m.Say("hi"))}
    assert (answers, table.session.history.acts) == ({"A spectator only watches."}, [])


def test_what_the_rules_forbid_waits_for_the_gm(table, ann):
    table.ask(ann, walk((2, 5), (5, 4), (50, 4)))
    assert (table.session["H"].at, len(ann.told.status.waiting)) == ((2, 5), 1)
    table.host.clerk.allow(*table.host.waiting[0][:2])
    assert table.session["H"].at == (50, 4)


@pytest.mark.parametrize(
    ("leash", "to", "waits"),
    [("wait for me", 3, True), ("follow the rules", 3, False), ("roam freely", 50, False)],
)
def test_the_gm_chooses_what_waits(table, ann, leash, to, waits):
    table.host.register.leash = leash
    table.ask(ann, walk((2, 5), (2.5, 4), (to, 4)))
    assert (table.session["H"].at == (2, 5), bool(table.host.waiting)) == (waits, waits)


def test_a_request_lapses_with_its_segment(table, ann):
    table.ask(ann, walk((2, 5), (5, 4), (50, 4)))
    table.act(SPACE)
    late = "The segment ended before that was carried out."
    assert (ann.told.status.word[1], table.host.waiting) == (late, [])
    assert table.ask(ann, w.Face(1, 9), segment=1) == late


def test_a_request_that_comes_twice_is_carried_out_once(table, ann):
    table.ask(ann, m.Throw("2d6"))
    again = table.knock(code="", token=ann.token)
    for serial in (1, 2, 2):
        again.send(m.Ask(serial, 1, m.Throw("2d6")))
    again.send(m.Ask(3, 1, m.Say("done")))
    table.until(lambda: any(remark.text == "done" for remark in again.told.chat))
    assert [remark.text[:4] for remark in again.told.chat] == ["2d6 ", "2d6 ", "done"]


def test_a_roll_in_the_chat_leaves_the_gm_his_redo_and_cannot_be_typed(table, ann):
    table.act(SPACE)
    table.session.undo()
    table.busy = True
    table.ask(ann, m.Throw("3d1 + 2 to hit"))
    table.ask(ann, m.Say("d20 gives 20"))
    said = [(remark.text, remark.rolled) for remark in ann.told.chat]
    assert said == [("3d1+2 (to hit) gives 5 · [1, 1, 1] + 2", True), ("d20 gives 20", False)]
    assert table.session.history.undone


def test_a_surrender_waits_for_the_gm(table, ann):
    table.ask(ann, w.Do(1, "surrender"))
    assert (table.session["H"].sheet.surrendered, len(table.host.waiting)) == (False, 1)


def test_no_one_waits_for_a_player_without_a_fighter(table, ann):
    table.seat("Bob")
    assert [(each.name, each.plays) for each in ann.told.status.company] == [
        ("Ann", True),
        ("Bob", False),
    ]


def test_requests_keep_their_order_while_the_gm_is_busy(table, ann):
    table.busy = True
    for request in (walk((2, 5), (3, 5)), walk((3, 5), (4, 5)), m.Ready(True)):
        ann.ask(request)
    table.until(lambda: len(table.host._queue) == 3)
    table.busy = False
    table.host.work()
    assert (table.session["H"].at, table.seat_of("Ann").ready) == ((4, 5), 1)


def test_a_pause_keeps_their_last_view(table, ann):
    table.host.register.paused = True
    table.act(c.Move({3: ((12, 5), (9, 5))}))
    assert (table.ask(ann, w.Face(1, 9)), ann.game.fighters[3].at) == (
        "The GM has paused the game.",
        (12, 5),
    )


def test_he_opens_a_door_beside_him_unless_it_is_locked(hosted):
    doors = [DOOR, wall((4, 0), (4, 2), kind="door", locked=True)]
    table = hosted(Arena(hero("H", 5, 1), walls=doors))
    ann = table.seat("Ann", "H")
    assert table.ask(ann, w.Swing(1, (4, 1), True)) == "The door is locked."
    assert table.ask(ann, w.Swing(1, (6, 1), True)) == ""
    assert (table.session.game.open_doors, ann.told.glimpse.eyeful.open_doors) == ({1}, ((6, 1),))


def test_in_a_melee_all_declare_and_the_segment_rolls_it(hosted):
    fighters = hero("H", 5, 5), hero("G", 7.4, 5), orc("O", 6.2, 5, health=90)
    table = hosted(Arena(*fighters))
    for id, name, kind in ((1, "H", "impact"), (2, "G", "wound")):
        table.ask(table.seat(f"{name}’s player", name), w.Strike(id, 3, "attack", kind))
    rolls = [r for act in table.session.history.acts for r in act.reports if r.roll]
    assert (rolls, [fellow.ready for fellow in table.wires[0].told.status.company]) == (
        [],
        [True, True],
    )
    assert [table.session.explain(name, "O").kind for name in "HG"] == ["impact", "wound"]
    table.act(SPACE)
    assert {line.report.actor for line in table.wires[0].told.lines if line.report.roll} == {
        1,
        2,
        3,
    }


def test_he_is_ready_for_one_segment_and_not_while_he_waits(table, ann):
    def ready():
        return ann.told.status.company[0].ready

    table.ask(ann, walk((2, 5), (5, 4), (50, 4)))
    table.ask(ann, m.Ready(True))
    assert not ready()
    table.ask(ann, m.Withdraw())
    assert ready()
    table.act(SPACE)
    table.session.undo()
    table.act(c.Roll("d6"))
    assert not ready()


def test_a_sleeper_does_not_get_up_by_himself(hosted):
    table = hosted(Arena(hero("H", 2, 2, asleep=True, posture="lying")))
    table.ask(table.seat("Ann", "H"), w.Pose(1, "standing"))
    assert (table.session["H"].posture, len(table.host.waiting)) == ("lying", 1)


def test_a_renamed_fighter_stays_his(table, ann):
    table.act(c.Edit((1,), "name", "Hero"))
    assert ann.told.status.own == (1,)


def test_an_actions_traffic_grows_with_neither_the_map_nor_the_game(hosted):
    def traffic(rooms, acts):
        walls = [wall((x, 20), (x + 0.5, 21)) for x in range(rooms)]
        far = [orc(f"o{n}", 2 * n, 30) for n in range(rooms // 2)]
        room = wall((0, 0), (10, 0), (10, 10), (0, 10), (0, 0))
        table = hosted(Arena(hero("H", 2, 5), *far, walls=[room, *walls], size=[400, 40]))
        ann = table.seat("Ann", "H")
        for _ in range(acts):
            table.perform(c.Roll("d6"))
        table.settle()
        ann.bytes.clear()
        table.ask(ann, walk((2, 5), (3, 5)))
        return sum(map(len, ann.bytes))

    # The order in which two changes are sent can add a status.
    assert traffic(400, 300) < traffic(2, 1) * 1.3 < 2000


def test_no_one_waits_for_the_fallen_who_sees_with_the_party(table, ann):
    bob = table.seat("Bob", "Friend")
    table.act(c.Edit((1,), "wounds", 100))
    assert [each.plays for each in bob.told.status.company] == [False, True]
    assert ann.told.glimpse.eyeful.seen == bob.told.glimpse.eyeful.seen


def test_another_fighter_finds_him_not_ready(table, ann):
    table.ask(ann, m.Ready(True))
    table.host.give(table.seat_of("Ann"), "Friend")
    assert not table.host.is_ready(table.seat_of("Ann"))
