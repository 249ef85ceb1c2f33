import os
import zipfile
from operator import attrgetter
from pathlib import Path

import pytest

from arena import SPACE, A, Arena, B
from lanik_qt.files import autosave
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.model.errors import BadInput


@pytest.fixture
def saved(tmp_path):
    arena = Arena(A, B)
    arena.roll(SPACE, 6, 1, 1, 4)
    save_game(arena.history, tmp_path / "g.lanik")
    return tmp_path / "g.lanik"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member == name else data)


def test_a_game_of_format_5_opens_whole():
    """In a melee H declares an impact on O, and then his player rolls in the open."""
    history = open_file(Path(__file__).with_name("format_5.lanik")).history
    him, (report,) = history.game.fighters[1], history.last.reports
    assert (him.status.declared, him.sheet.damage) == (3, "impact")
    assert (report.text, report.public) == ("Ann: 3d1 gives 3", True)


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        ("talislanta", "status.held_by", 1),
        ("lords-of-creation", "sheet.weapon.name", "unarmed"),
        ("lorica", "status.absorbed", 12),
        ("lorica-sketch", "status.absorbed", 12),
        ("andras", "sheet.splintered", 1),
    ],
)
def test_the_other_games_of_format_5_open_whole(game, key, value):
    """The second fighter has been grabbed, disarmed, hit by a missile or saved by his shield."""
    opened = open_file(Path(__file__).with_name(f"format_5_{game}.lanik")).history.game
    assert (opened.ruleset, attrgetter(key)(opened.fighters[2])) == (game, value)


@pytest.mark.parametrize("name", ["format_5_battle.lanik", "format_6.lanik"])
def test_a_battle_opens_whole(name):
    """A and b have fought a turn, C has been sent on, and the contact has been opened."""
    game = open_file(Path(__file__).with_name(name)).history.game
    a, _, c = game.other_sites[1].fighters.values()
    assert (a.unit.supplies, a.unit.weariness, c.order.way) == (3, 1, ((200, 300),))
    assert (game.fighters[1].post.command, game.fighters[1].post.site) == (9, 1)


def test_a_game_of_format_9_opens_whole():
    """O has dropped his sword in hiding."""
    game = open_file(Path(__file__).with_name("format_9.lanik")).history.game
    assert [thing.lurker for thing in game.dropped] == [2]


def test_a_game_of_format_8_opens_whole():
    """O has just struck at H out of an ambush."""
    him = open_file(Path(__file__).with_name("format_8.lanik")).history.game.fighters[2]
    assert (him.unnoticed, him.status.sprung) == (False, True)


def test_a_game_of_format_7_opens_whole():
    """H has looked through a door and shut it, and the GM has revealed a corner."""
    game = open_file(Path(__file__).with_name("format_7.lanik")).history.game
    assert [patch.explored for patch in game.patches] == [True, False]


def test_a_game_of_format_3_opens_whole():
    """O has closed in from behind a low wall. P was sent off for one segment, and Q is routed."""
    history = open_file(Path(__file__).with_name("format_3.lanik")).history
    _, o, p, q = history.game.fighters.values()
    assert (o.automatic, o.temperament, o.mind.lead) == (True, "berserk", (5, 5))
    assert (p.mind.sent, p.mind.lent, q.routed) == ((20, 15), True, True)
    assert (history.game_at(1).lull, history.game.lull) == (1, 0)
    assert history.acts[0].reports[0].way[0] == (15, 5)


def test_a_game_of_format_2_opens_whole():
    """A grips B by 5, C drops his mace, a door is dented and a hedge cut through."""
    game = open_file(Path(__file__).with_name("format_2.lanik")).history.game
    a, b, c = game.fighters.values()
    assert (b.status.grips, b.status.switched, b.sheet.concussion) == (((1, 5),), (1, "close"), 2)
    assert (a.modifiers[0].name, a.modifiers[0].segments, c.sheet.surrendered) == ("luck", 3, True)
    assert (game.dropped[0].item.impact, game.dents[0].damage) == (5, 2)
    assert (len(game.board.walls), len(game.board.rubble), game.board.floors[0].depth) == (3, 1, 2)
    assert (game.options, game.alliances) == ({"fatigue"}, (("heroes", "watch"),))
    assert (game.templates[0].shape, game.free_rolls) == ("cone", 1)
    assert (b.torch, game.fog, game.patches[-1].rings) == (
        4,
        "by hand",
        (((0, 0), (3, 0), (3, 3)),),
    )


def test_a_game_of_format_1_opens_whole():
    """The worked duel: A wins initiative and does 4, then every other kind of event follows."""
    history = open_file(Path(__file__).with_name("format_1.lanik")).history
    game = history.game
    assert [(f.name, f.wounds) for f in game.fighters.values()] == [("A", 0), ("B", 4), ("B 3", 0)]
    assert (game.segment, game.wind, game.light, game.open_doors) == (2, 5, "moonlight", {1})
    assert (game.house, game.pairings, game.overrides[0].value) == (
        {"crack": 0.2},
        ((1, 2),),
        "wall",
    )
    assert game.fighters[1].sheet.weapon.wound == 5
    assert (history.acts[0].reports[1].damage, history.undone.label) == (4, "turn")


def test_saving_over_a_game_keeps_an_earlier_copy(saved, home):
    before = saved.read_bytes()
    save_game(Arena(A).history, saved)
    assert [copy.read_bytes() for copy in sorted(home.rglob("*.lanik"))] == [
        before,
        saved.read_bytes(),
    ]


def test_a_failed_write_leaves_the_old_file(saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        save_game(Arena(A).history, saved)
    assert (saved.read_bytes(), list(saved.parent.glob(".*"))) == (before, [])


def test_a_save_cut_short_anywhere_is_refused(saved):
    whole = saved.read_bytes()
    for length in range(0, len(whole), 37):
        saved.write_bytes(whole[:length])
        with pytest.raises(BadInput, match="cut short"):
            open_file(saved)


@pytest.mark.parametrize(
    ("member", "old", "new", "message"),
    [
        ("manifest.json", b'"format":9', b'"format":10', "newer version"),
        ("start.json", b'"strength":15', b'"strength":"x"', "damaged"),
        ("start.json", b'"id":2', b'"id":7', "damaged"),
        ("start.json", b'"seed":1', b'"seed":1,"house":{"run_up_on_foot":-1}', "damaged"),
        ("start.json", b'"seed":1', b'"seed":1,"pairings":[[1,9]]', "damaged"),
        ("acts.jsonl", b'"id":2', b'"id":9', "missing fighter"),
    ],
)
def test_a_newer_or_damaged_save_is_refused(saved, member, old, new, message):
    rewrite(saved, member, lambda data: data.replace(old, new))
    with pytest.raises(BadInput, match=message):
        open_file(saved)


def test_the_journal_follows_undo_and_a_new_branch_and_is_closed_to_others():
    arena = Arena(A, B)
    journal = autosave.Journal(arena.history)
    for step in (
        (lambda: arena.submit(SPACE),) * 3 + (arena.undo,) * 2 + (lambda: arena.move("A", (0, 1)),)
    ):
        step()
        journal.record()
    assert autosave.unfinished() == []
    with pytest.raises(BadInput, match="locked"):
        autosave.Journal.resume(journal.path)
    journal.close(keep=True)
    resumed = autosave.Journal.resume(autosave.unfinished()[0].journal)
    assert (resumed.history.game, resumed.history.acts) == (arena.game, arena.history.acts)
    resumed.close(keep=False)
    assert autosave.unfinished() == []


def test_a_blow_at_the_most_wounded_leaves_a_game_that_opens(tmp_path):
    arena = Arena(A, {**B, "wounds": 100_000})
    arena.roll(arena.attack("A", "B", forced=True), 1, 5)
    save_game(arena.history, tmp_path / "g.lanik")
    assert open_file(tmp_path / "g.lanik").history.game == arena.game
