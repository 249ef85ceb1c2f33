"""Building a map with the mouse and keys."""

import re
import threading
import time

import pytest
import shapely
from PIL import Image, ImageDraw
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QProgressDialog, QPushButton

from gm import CTRL, LEFT, PLAIN, RIGHT, SHIFT
from lanik_qt.engine.views import Onlooker
from lanik_qt.files.opening import open_file
from lanik_qt.model import progress
from lanik_qt.model.plane import length
from lanik_qt.ui import storing


@pytest.fixture
def gm(gm):
    gm.key("N", keys=CTRL)
    QApplication.processEvents()
    return gm


def walls(gm, kind="wall"):
    return [wall.points for wall in gm.game.board.walls if wall.kind == kind]


def add(gm, name, at):
    gm.key("F", keys=CTRL)
    gm.type(name)
    gm.click(at)
    gm.key("Escape")


def submenu(parent, title):
    return next(menu for menu in parent.findChildren(QMenu) if menu.title() == title)


def choose_file(monkeypatch, path):
    for chooser in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *_: (str(path), ""))


def test_walls_by_line_rectangle_circle_and_freehand_snap_and_undo(gm):
    gm.brush("Wall")
    for corner in ((2.1, 2), (6, 1.9), (6, 5), (6, 5)):
        gm.click(corner)
    gm.click((8, 2))
    gm.click((9, 3))
    gm.key("Return")
    gm.brush("Wall", figure="rectangle")
    gm.drag((12, 2), (15.1, 4))
    gm.brush("Wall", figure="circle")
    gm.drag((20, 10), (23, 10))
    gm.brush("Wall", figure="freehand")
    gm.drag((2, 12), (5, 13.3), (8, 12))
    line, short, box, ring, stroke = walls(gm)
    assert (line, short) == (((2, 2), (6, 2), (6, 5)), ((8, 2), (9, 3)))
    assert (length(box), length(ring), len(stroke)) == (10, pytest.approx(18.85, abs=0.1), 3)
    for _ in range(5):
        gm.key("Z", keys=CTRL)
    assert walls(gm) == []


def test_two_rooms_a_corridor_and_a_locked_door_are_played_on(gm):
    gm.brush("Room")
    gm.drag((2, 2), (8, 8))
    gm.drag((14, 2), (20, 8))
    gm.brush("Corridor")
    gm.drag((7, 5), (15, 5))
    gm.brush("Door", locked=True)
    gm.click((5, 8.1))
    add(gm, "swordsman", (17, 7))
    gm.hold("Swordsman", (5, 12))
    assert "no way leads there" in gm.tags("tool")
    gm.key("Escape")
    gm.click((5, 8))
    assert "locked" in gm.window.notice.message.text()
    gm.click((5, 8), button=RIGHT)
    gm.pick("Unlock")
    gm.click((5, 8))
    gm.drag("Swordsman", (5, 12))
    assert gm["Swordsman"].at == pytest.approx((5, 12), abs=0.05)
    assert 17 < gm["Swordsman"].status.moved < 19


def test_space_sets_a_waypoint_and_selecting_shows_his_reach(gm):
    add(gm, "swordsman", (5, 5))
    assert {"walk 9 m", "run 24 m"} <= {mark.text for mark in gm.overlay()}
    gm.hold("Swordsman", (5, 11))
    gm.key("Space")
    gm.carry((13, 11))
    gm.let_go()
    assert (gm["Swordsman"].status.moved, gm.game.segment) == (pytest.approx(14, abs=0.1), 1)
    gm.key("F2")
    assert gm.overlay() == []


def test_the_tactical_overlays_by_their_keys(gm):
    gm.open("5_archers.toml")
    gm.key("Escape")
    gm.click("Cutthroat")
    gm.key("F3", "F4", "F5")
    assert {"wall", "full cover"} <= {mark.text for mark in gm.overlay()}


def test_corners_are_moved_added_and_deleted_and_joined_walls_follow(gm):
    gm.brush("Wall")
    gm.drag((2, 2), (10, 2))
    gm.drag((10, 2), (10, 8))
    gm.brush("Pick")
    gm.click((4, 2))
    gm.drag((10, 2), (12, 3))
    assert walls(gm) == [((2, 2), (12, 3)), ((12, 3), (10, 8))]
    gm.drag((7, 2.5), (7, 6))
    assert walls(gm)[0] == ((2, 2), (7, 6), (12, 3))
    gm.point((2, 2))
    gm.key("Delete")
    assert walls(gm)[0] == ((7, 6), (12, 3))
    gm.point((20, 15))
    gm.key("Delete")
    assert len(walls(gm)) == 1


def test_a_room_is_copied_with_what_is_in_it_and_its_settings_change(gm):
    gm.brush("Room")
    gm.drag((2, 2), (8, 6))
    gm.brush("Pillar")
    gm.click((4, 4))
    gm.brush("Pick")
    gm.drag((1, 1), (9, 7))
    gm.key("C", keys=CTRL)
    gm.point((20, 14))
    gm.key("V", keys=CTRL)
    assert (len(walls(gm)), gm.game.board.floors[1].points[0]) == (4, (17, 12))
    gm.click((21, 15))
    gm.set(gm.editor.form.editors["ground"].widget, "wood")
    assert [floor.ground for floor in gm.game.board.floors] == ["stone", "wood"]


def test_a_room_takes_its_door_along(gm):
    gm.brush("Room")
    gm.drag((2, 2), (8, 6))
    gm.brush("Door", width=1)
    gm.click((5, 6))
    gm.brush("Pick")
    gm.click((4, 4))
    gm.drag((4, 4), (14, 4))
    assert sorted(walls(gm, "door")[0]) == [(14.5, 6), (15.5, 6)]
    assert sum(map(length, walls(gm))) == pytest.approx(19, abs=1e-3)


def test_the_eraser_makes_a_gap_and_the_check_closes_it(gm):
    gm.brush("Room")
    gm.drag((2, 2), (8, 6))
    gm.view.zoom_by(2, gm.pixel((5, 2)).toPointF())
    gm.brush("Erase")
    gm.drag((5, 1.5), (5, 2.5))
    gm.press(gm.editor.whole.check)
    assert (gm.editor.whole.check.text(), len(gm.scene.faults.marks)) == ("Close 1 gap", 2)
    gm.press(gm.editor.whole.check)
    assert sum(map(length, walls(gm))) == pytest.approx(20)


def test_raising_the_ground_lifts_whoever_stands_there(gm):
    add(gm, "archer", (5, 5))
    gm.brush("Raised", height=3)
    gm.drag((3, 3), (8, 8))
    assert gm["Archer"].elevation == 3
    gm.key("Z", keys=CTRL)
    assert gm["Archer"].elevation == 0


def test_notes_and_secret_doors_stay_off_the_players_map(gm):
    gm.brush("GM’s note")
    gm.click((5, 5))
    gm.type("<b>Trap</b> under the third flagstone")
    gm.brush("Label", text="Hall")
    gm.click((9, 9))
    gm.brush("Wall")
    gm.drag((2, 12), (9, 12))
    gm.brush("Door", secret=True)
    gm.click((5, 12))
    gm.point((5, 5))
    assert "&lt;b&gt;Trap&lt;/b&gt; under the third" in gm.view.toolTip()
    public = Onlooker().view(gm.game, gm.desk.session.survey).game.board
    assert ([note.text for note in public.notes], public.doors) == (["Hall"], [])


def test_fighters_are_copied_and_sent_to_a_second_map_that_is_saved_too(gm, tmp_path, monkeypatch):
    add(gm, "orc", (5, 5))
    gm.key("C", keys=CTRL)
    gm.point((9, 9))
    gm.key("V", keys=CTRL)
    gm.key("B")
    gm.press(gm.editor.whole.blank)
    gm.set(gm.editor.whole.form.editors["name"].widget, "Cellar")
    gm.key("L")
    gm.choose(gm.turn.sites, "Map 1")
    gm.click("Orc 2", button=RIGHT)
    menu = QApplication.activePopupWidget()
    gm.pick("Cellar", submenu(menu, "Send to"))
    menu.close()
    gm.window.activateWindow()
    QApplication.processEvents()
    assert (gm.game.board.name, gm.game.fighters) == ("Cellar", {})
    gm.click((3, 4))
    assert (gm.selected, gm["Orc 2"].at) == (["Orc 2"], pytest.approx((3, 4), abs=0.05))
    choose_file(monkeypatch, tmp_path / "two.lanik")
    gm.key("S", keys=CTRL)
    saved = open_file(tmp_path / "two.lanik").history.game
    assert (saved, list(saved.other_sites[1].fighters)) == (gm.game, [1])
    assert gm.window.windowTitle() == "two – Lanik"


def test_monsters_for_an_empty_second_map_are_not_taken_for_the_party(gm):
    add(gm, "swordsman", (5, 5))
    gm.key("B")
    gm.press(gm.editor.whole.blank)
    add(gm, "orc", (5, 5))
    assert gm["Orc"].side == "enemies"


def test_a_double_click_removes_one_map(gm):
    gm.key("B")
    for _ in range(2):
        gm.press(gm.editor.whole.blank)
    gm.press(gm.editor.whole.remove)
    QTest.mouseDClick(gm.editor.whole.remove, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(gm.editor.whole.remove, Qt.MouseButton.LeftButton)
    assert len(gm.game.sites) == 2


def grid_picture(path):
    picture = Image.new("RGB", (1000, 600), "#8a7")
    draw = ImageDraw.Draw(picture)
    for n in range(0, 1000, 50):
        draw.line([(n, 0), (n, 600)], "#222")
        draw.line([(0, n), (1000, n)], "#222")
    picture.save(path)
    return path


def test_a_picture_gets_a_proposed_grid_that_a_known_length_corrects(gm, tmp_path):
    gm.open(grid_picture(tmp_path / "glade.png"))
    assert gm.game.board.size == pytest.approx((30, 18), abs=0.05)
    gm.drag((3, 3), (18, 3))
    gm.type("30")
    assert gm.game.board.size == pytest.approx((60, 36), abs=0.2)


def test_a_map_dropped_on_the_map_tab_joins_the_game_and_its_autosave(gm, tmp_path, start):
    gm.key("B")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(grid_picture(tmp_path / "glade.png")))])
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    QApplication.processEvents()
    assert (gm.game.site, gm.game.board.name) == (2, "glade")
    journal = gm.desk.journal.path
    gm.window.close()
    again = start()
    again.window.resume(journal)
    assert again.game.board.picture in again.desk.session.history.pictures


def test_a_slow_import_shows_its_progress_and_can_be_cancelled(gm, monkeypatch):
    stopped, seen = threading.Event(), []

    def endless(path):
        try:
            for _ in range(2000):
                progress.step("Joining walls", 0.5)
                time.sleep(0.005)
        finally:
            stopped.set()

    def cancel():
        dialog = gm.window.findChild(QProgressDialog)
        seen.append((dialog.value(), dialog.labelText()))
        dialog.findChild(QPushButton).click()

    monkeypatch.setattr(storing, "open_file", endless)
    monkeypatch.setattr("lanik_qt.ui.waiting._PATIENCE", 0.2)
    before = gm.game
    QTimer.singleShot(600, cancel)
    gm.open("1_duel.toml")
    assert (seen, gm.game is before, stopped.wait(2)) == (
        [(50, "1_duel.toml\nJoining walls…")],
        True,
        True,
    )


def test_a_slow_change_to_the_map_can_be_cancelled(gm, monkeypatch):
    done = threading.Event()

    def cancel():
        gm.window.findChild(QProgressDialog).findChild(QPushButton).click()

    monkeypatch.setattr("lanik_qt.geometry.parts.added", lambda *_: done.wait(5))
    monkeypatch.setattr("lanik_qt.ui.waiting._PATIENCE", 0.05)
    gm.brush("Room")
    before = gm.game
    QTimer.singleShot(600, cancel)
    gm.drag((2, 2), (8, 6))
    done.set()
    assert gm.game is before


def export(gm, monkeypatch, entry, path):
    choose_file(monkeypatch, path)
    gm.pick(entry, submenu(gm.window, "&File"))
    return path


@pytest.mark.parametrize(
    ("entry", "name"), [("Export as a scenario", "m.toml"), ("Export as Universal", "m.dd2vtt")]
)
def test_an_exported_map_opens_again(gm, monkeypatch, tmp_path, entry, name):
    gm.brush("Room")
    gm.drag((2, 2), (8, 6))
    gm.brush("Door")
    gm.click((5, 6), keys=SHIFT)
    board = open_file(export(gm, monkeypatch, entry, tmp_path / name), square=1).history.game.board
    assert (board.size, len(board.doors)) == ((30, 20), 1)
    assert sum(length(wall.points) for wall in board.walls) == pytest.approx(20)
    assert name.endswith("vtt") or (board.floors, board.walls[0].of_rooms) == (
        gm.game.board.floors,
        True,
    )


def test_a_picture_and_a_pdf_at_true_scale(gm, monkeypatch, tmp_path):
    assert Image.open(export(gm, monkeypatch, "Export as a picture", tmp_path / "m.png")).size == (
        3000,
        2000,
    )
    pdf = export(gm, monkeypatch, "Export for printing on A4", tmp_path / "m.pdf").read_bytes()
    # An A4 sheet holds 11 × 7 squares of 25 mm, so 30 × 20 take 3 × 3, and the key one more.
    assert len(re.findall(rb"/Type /Page\b(?!s)", pdf)) == 10
    assert re.search(rb"/Width %d\s+/Height %d" % (11 * 25 * 6, 7 * 25 * 6), pdf)


def test_undo_in_the_middle_of_a_line_takes_back_one_corner(gm):
    gm.brush("Pillar")
    gm.click((20, 5))
    gm.brush("Wall")
    for corner in ((2, 2), (6, 2), (6, 5), (9, 9)):
        gm.click(corner)
    gm.key("Z", keys=CTRL)
    gm.key("Backspace")
    gm.click((8, 4))
    gm.brush("Pick")
    assert walls(gm)[1:] == [((2, 2), (6, 2), (8, 4))]


def test_a_door_spans_the_mouth_of_a_corridor_by_a_click_or_a_drag(gm):
    gm.brush("Room")
    gm.drag((2, 2), (8, 8))
    gm.drag((14, 2), (20, 8))
    gm.brush("Corridor", width=2)
    gm.drag((7, 5), (15, 5))
    before = walls(gm)
    gm.brush("Door")
    gm.click((8.1, 5))
    gm.drag((14, 4), (14, 6))
    doors = [shapely.LineString(door).bounds for door in walls(gm, "door")]
    assert doors == [pytest.approx(box, abs=1e-3) for box in ((8, 4, 8, 6), (14, 4, 14, 6))]
    gm.brush("Erase")
    gm.click((8, 5))
    assert (walls(gm), len(walls(gm, "door")), gm.game.board.ground) == (before, 1, "rock")


@pytest.mark.parametrize("brush", ["Room", "Wall"])
def test_the_wall_closes_where_a_door_was_and_opens_where_it_lands(gm, brush):
    gm.brush(brush, figure="rectangle")
    gm.drag((2, 2), (12, 6))
    gm.brush("Door", width=1)
    gm.click((5, 6))
    gm.brush("Pick")
    gm.drag((5, 6), (8, 6))
    gm.key("Right")
    (wall,) = walls(gm)
    assert sorted((wall[0], wall[-1])) == sorted(walls(gm, "door")[0]) == [(8, 6), (9, 6)]
    gm.point((20, 15))
    gm.key("Delete")
    assert [length(wall) for wall in walls(gm)] == [28]


def test_picked_parts_are_turned_duplicated_and_all_picked_by_keys(gm):
    gm.brush("Furniture")
    gm.drag((4, 4), (8, 6))
    gm.key("A", keys=CTRL)
    gm.key(*"EEEEEE")
    gm.key("D", keys=CTRL)
    boxes = [shapely.LineString(wall).bounds for wall in walls(gm)]
    assert boxes == [pytest.approx(box, abs=1e-4) for box in ((5, 3, 7, 7), (6, 4, 8, 8))]


def test_a_grid_that_fits_its_picture_still_does_at_another_scale(gm, tmp_path):
    gm.open(grid_picture(tmp_path / "glade.png"))
    gm.set(gm.editor.form.editors["side"].widget, 2)
    assert (*gm.game.board.size, gm.game.board.square) == pytest.approx((40, 24, 2), abs=0.05)
    gm.drag((4.1, 4), (24, 4))
    gm.type("10")
    assert (*gm.game.board.size, gm.game.board.square) == pytest.approx((20, 12, 1), abs=0.05)


def test_a_goal_that_is_cut_off_does_not_leave_him_where_the_pointer_passed(gm):
    gm.brush("Wall")
    gm.drag((10, 0), (10, 20))
    gm.drag((0, 8), (8, 8))
    add(gm, "swordsman", (5, 5))
    gm.drag("Swordsman", (5, 15), (14, 15), (14, 5))
    assert gm["Swordsman"].at == pytest.approx((9.5, 5), abs=0.15)
