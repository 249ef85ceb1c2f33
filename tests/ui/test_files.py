import os
import subprocess
import sys

from PySide6.QtWidgets import QFileDialog

from gm import CTRL
from lanik_qt.files import autosave
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS

KILLED = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.ui.window import Window

app, window = QApplication([]), Window()
window.open(Path(sys.argv[1]))
for _ in range(4):
    window.table.desk.submit(ResolveSegment())
window.table.desk.go_by(-1)
print([f.wounds for f in window.table.desk.game.fighters.values()], flush=True)
os._exit(9)
"""


def test_a_killed_app_comes_back_as_it_was(start):
    run = [sys.executable, "-c", KILLED, str(MAPS / "3_shield_wall.toml")]
    shown = subprocess.run(run, capture_output=True, text=True, check=False).stdout.strip()
    gm = start()
    assert (gm.game.segment, str([f.wounds for f in gm.game.fighters.values()])) == (4, shown)
    assert "back as you left it" in gm.window.notice.message.text()
    gm.key("Y", keys=CTRL)
    assert gm.game.segment == 5


def test_unsaved_play_waits_in_the_gallery(start):
    gm = start()
    gm.open("1_duel.toml")
    gm.key("Space")
    played = gm.game
    gm.open("2_niche.toml")
    gm.window.close()
    gm = start()
    assert gm.window.gallery.tiles[0].title == "A duel at dawn"
    gm.press(gm.window.gallery.tiles[0])
    assert gm.game == played


def test_save_and_open(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "night"), ""))
    gm.open("1_duel.toml")
    gm.key("Space")
    assert "*" in gm.window.windowTitle()
    gm.key("S", keys=CTRL)
    assert "*" not in gm.window.windowTitle()
    gm.key("Space")
    gm.key("S", keys=CTRL)
    played = gm.game
    gm.key("N", keys=CTRL)
    assert (gm.game.fighters, autosave.unfinished()) == ({}, [])
    gm.key("G", keys=CTRL)
    gm.press(next(tile for tile in gm.window.gallery.tiles if tile.title == "night.lanik"))
    assert (gm.game, len(gm.desk.session.history.acts)) == (played, 2)
    gm.key("E", keys=CTRL)
    assert len(open_file(tmp_path / "night.toml").history.game.fighters) == 2


def test_bad_input_leaves_the_open_game_as_it_was(gm, tmp_path):
    gm.open("1_duel.toml")
    gm.key("Space")
    played = gm.game
    (tmp_path / "bad.toml").write_text("titel = 'x'")
    gm.open(tmp_path / "bad.toml")
    assert gm.game is played
    assert "bad.toml: unknown key “titel”" in gm.window.notice.message.text()
    gm.key("Space")
    assert not gm.window.notice.isVisible()


def test_a_failed_save_says_so_and_keeps_the_autosave(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "no/g"), ""))
    gm.open("1_duel.toml")
    gm.key("Space")
    gm.key("S", keys=CTRL)
    assert "g.lanik" in gm.window.notice.message.text()
    gm.window.close()
    assert len(autosave.unfinished()) == 1


def test_keys_do_nothing_to_a_game_behind_the_gallery(gm):
    gm.open("1_duel.toml")
    gm.key("G", keys=CTRL)
    gm.key("Delete", "E")
    assert gm.desk.session.history.acts == []


def test_an_unusable_data_folder_warns_but_does_not_stop_play(start, home):
    home.write_text("a file where the folder should be")
    gm = start()
    gm.open("1_duel.toml")
    gm.key("Space")
    assert (gm.game.segment, gm.window.notice.isVisible()) == (2, True)
    assert "autosave failed" in gm.window.notice.message.text()
    home.unlink()
    gm.key("Space")
    gm.window.close()
    assert [game.segment for game in autosave.unfinished()] == [3]


def test_the_gallery_begins_with_the_game_that_was_played_last(gm, start, tmp_path):
    gm.open("1_duel.toml")
    gm.key("Space")
    gm.open("2_niche.toml")
    gm.desk.save(path := tmp_path / "eve.lanik")
    gm.open(path)
    os.utime(path, (autosave.unfinished()[0].changed + 60,) * 2)
    gm.window.close()
    assert [tile.title for tile in start().window.gallery.tiles[:2]] == [
        "eve.lanik",
        "A duel at dawn",
    ]


def test_a_game_has_one_tile_unless_its_file_was_saved_after_other_play(gm, start, tmp_path):
    def tiles():
        return [tile.title for tile in start().window.gallery.tiles[:2]]

    gm.open("1_duel.toml")
    gm.desk.save(path := tmp_path / "eve.lanik")
    gm.open(path)
    gm.key("Space")
    gm.key("G", keys=CTRL)
    assert gm.window.gallery.tiles[0].title == "Your first fight"
    gm.window.close()
    assert tiles() == ["A duel at dawn", "Your first fight"]
    os.utime(path, (autosave.unfinished()[0].changed + 60,) * 2)
    assert tiles() == ["eve.lanik", "A duel at dawn"]
