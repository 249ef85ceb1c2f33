"""Whatever happens to the app or the disk, play is kept and the GM is told."""

import errno
import os
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from gm import CTRL
from killing import survives
from lanik_qt.files import autosave
from lanik_qt.files.opening import open_file
from lanik_qt.ui import dialogs
from lanik_qt.ui.earlier import EarlierDialog


@pytest.fixture
def night(gm, tmp_path, monkeypatch):
    """A game that is saved in its second segment."""
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "night"), ""))
    gm.open("1_duel.toml")
    gm.key("Space")
    gm.key("S", keys=CTRL)
    return tmp_path / "night.lanik"


def segment_of(path):
    return open_file(path).history.game.segment


@pytest.mark.parametrize("seed", range(4))
def test_all_that_was_shown_outlives_a_kill(seed, home):
    assert survives(seed, home)


@pytest.mark.parametrize(
    ("call", "code"),
    [("fsync", errno.ENOSPC), ("open", errno.EROFS), ("replace", errno.EACCES)],
    ids=["full disk", "read-only folder", "locked file"],
)
def test_a_save_that_fails_names_the_cause_and_harms_nothing(gm, night, monkeypatch, call, code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    gm.key("Space")
    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        gm.key("S", keys=CTRL)
    assert f"could not be saved. {night}: {os.strerror(code)}" in gm.window.notice.message.text()
    assert (segment_of(night), list(night.parent.glob(".*"))) == (2, [])
    assert gm.desk.modified
    gm.key("S", keys=CTRL)
    assert segment_of(night) == 3


def test_a_second_window_does_not_save_over_the_first_unasked(gm, start, night, monkeypatch):
    other = start()
    other.open(night)
    other.key("Space", "Space")
    other.key("S", keys=CTRL)
    gm.window.activateWindow()
    gm.wait_while(lambda: not gm.window.isActiveWindow())
    gm.key("Space")
    for answer, segment in (("Cancel", 4), ("Replace it", 3)):
        monkeypatch.setattr(dialogs, "ask", lambda *_, answer=answer: answer)
        gm.key("S", keys=CTRL)
        assert segment_of(night) == segment
    copies = sorted(Path(os.environ["LANIK_HOME"], "earlier").glob("*/*.lanik"))
    assert list(map(segment_of, copies)) == [2, 4, 3]


def test_a_resumed_game_knows_that_its_file_has_moved_on(gm, night):
    gm.key("Space")
    gm.open(night)
    gm.key("Space", "Space")
    gm.key("S", keys=CTRL)
    gm.window.resume(autosave.unfinished()[0].journal)
    assert gm.desk.journal.overtaken


def test_a_truncated_save_is_had_back_from_its_earlier_versions(gm, night):
    gm.key("Space")
    gm.key("S", keys=CTRL)
    gm.open("2_niche.toml")
    night.write_bytes(cut := night.read_bytes()[:300])
    gm.open(night)
    assert "cut short. File > Earlier versions" in gm.window.notice.message.text()
    for row, segment in ((0, 3), (1, 2)):
        gm.pick("Earlier versions", gm.window.file_menu)
        dialog = next(d for d in gm.window.findChildren(EarlierDialog) if d.isVisible())
        gm.choose_row(dialog.rows, row)
        assert dialog.rows.currentIndex().data().startswith(f"night · segment {segment} ")
        gm.press(dialog.go)
        assert (gm.game.title, gm.game.segment) == ("A duel at dawn", segment)
    assert (night.read_bytes(), gm.desk.journal.file) == (cut, None)


def test_a_long_history_is_written_ahead_but_offered_only_with_new_play(gm, night, monkeypatch):
    monkeypatch.setattr(autosave, "_LONG", 0)

    def after_a_kill():
        gm.desk.journal.release()
        gm.desk.journal.close = lambda keep: None
        return autosave.unfinished()

    gm.open(night)
    gm.key("Space")
    gm.key("S", keys=CTRL)
    left = gm.desk.journal.path
    assert (after_a_kill(), left.exists()) == ([], True)
    gm.open(night)
    gm.key("Space")
    monkeypatch.setattr(autosave, "_ABANDONED", -1)
    (game,) = after_a_kill()
    assert (gm.window.resume(game.journal), gm.game.segment, left.exists()) == (True, 4, False)


@pytest.mark.parametrize(("acts", "kept"), [(1, 0), (3, 1)])
def test_play_that_was_all_undone_is_kept_unless_it_was_one_slip(gm, night, acts, kept):
    gm.key(*["Space"] * acts)
    gm.key(*"Z" * acts, keys=CTRL)
    gm.open("4_charge.toml")
    assert len(autosave.unfinished()) == kept
    for game in autosave.unfinished():
        gm.window.resume(game.journal)
        assert gm.window.notice.message.text().startswith("You had undone 3 acts")
        gm.key(*"Y" * acts, keys=CTRL)
        assert gm.game.segment == 2 + acts


def test_undoing_what_the_file_has_leaves_nothing_to_keep(gm, night):
    gm.key("Space", "Space")
    gm.key("Z", "Z", "S", keys=CTRL)
    gm.open("4_charge.toml")
    assert autosave.unfinished() == []
