import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel

from arena import SPACE, Arena, hero, orc
from gm import CTRL, GM, NO_BUTTON, PLAIN, RIGHT, SHIFT
from lanik_qt.engine.chronicle import chronicle
from lanik_qt.model.commands import Edit, Remove
from lanik_qt.ui.map.results import result_marks
from lanik_qt.ui.map.token import initials
from lanik_qt.ui.panels.house import HouseDialog


@pytest.fixture
def gm(gm):
    gm.open("3_shield_wall.toml")
    gm.key("Escape")
    return gm


def near(point):
    return pytest.approx(point, abs=0.04)


def test_a_drag_previews_and_submits_once(gm):
    gm.hold("Guard 5", (4, 7))
    assert gm.tags("tool")[0].endswith("m of 9 m · walk")
    assert gm["Guard 5"].at == (8.85, 7)
    gm.let_go()
    assert (gm["Guard 5"].at, len(gm.desk.session.history.acts)) == (near((4, 7)), 1)


def test_escape_calls_a_drag_off(gm):
    gm.hold("Guard 5", (4, 7))
    gm.key("Escape")
    gm.let_go()
    assert gm.desk.session.history.acts == []
    assert gm.scene.tokens.by_id[gm["Guard 5"].id].sprite.pos() == QPointF(8.85, 7)


def test_keys_do_nothing_to_the_game_during_a_drag(gm):
    gm.hold("Guard 5", (4, 7))
    gm.key("Space", "Delete")
    gm.let_go()
    assert [act.label for act in gm.desk.session.history.acts] == ["move"]


def test_walls_stop_a_drag_unless_shift_is_held(gm):
    gm.drag("Guard 4", (8.85, 3))
    assert gm["Guard 4"].at == near((9, 6))  # against Guard 1, who bars the way round
    gm.drag("Guard 4", (8.85, 3), keys=SHIFT)
    assert gm["Guard 4"].at == near((8.85, 3))


def test_snap(gm):
    gm.key("S")
    gm.drag("Guard 5", (4.1, 7.4))
    assert gm["Guard 5"].at == (4, 7.5)


def test_box_select_duplicate_move_and_remove(gm):
    gm.drag((8, 4), (9.3, 9))
    assert gm.selected == ["Guard 4", "Guard 5"]
    gm.drag("Guard 5", (4, 7))
    assert gm["Guard 4"].at == near((4, 6))
    gm.key("D", keys=CTRL)
    assert gm.selected == ["Guard 6", "Guard 7"]
    gm.click("Guard 6", keys=CTRL)
    gm.key("Delete")
    assert len(gm.game.fighters) == len(gm.scene.tokens.by_id) == 14


def test_turning_posture_and_arrows(gm):
    gm.click("Ogre")
    gm.drag(gm.presenter.handle(), (18.2, 12))
    assert gm["Ogre"].facing == pytest.approx(90, abs=1)
    gm.key("E", "C")
    assert (gm["Ogre"].facing, gm["Ogre"].posture) == (pytest.approx(105, abs=1), "crouching")
    gm.key("Right")
    assert gm["Ogre"].at == (18.7, 7)


def test_a_door_opens_with_a_click(gm):
    before = gm.game.open_doors
    gm.click((1, 7))
    assert len(gm.game.open_doors - before) == 1
    gm.key("Z", keys=CTRL)
    assert gm.game.open_doors == before


def test_the_ruler(gm):
    gm.key("R")
    gm.drag("Guard 1", "Orc 3")
    assert gm.tags("tool") == ["2.76 m · range class short"]  # the hypotenuse of 1.9 and 2


def test_zoom_holds_the_point_under_the_mouse_and_tokens_stay_true_to_size(gm):
    at, zoom = QPointF(gm.pixel("Ogre")), gm.scene.zoom
    phase = Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, 240), NO_BUTTON, PLAIN, phase, False)
    QApplication.sendEvent(gm.view.viewport(), wheel)
    assert gm.scene.zoom == pytest.approx(zoom * 1.44)
    assert (gm.pixel("Ogre") - at.toPoint()).manhattanLength() <= 2
    assert gm.scene.tokens.by_id[gm["Ogre"].id].radius == pytest.approx(0.75 * gm.scene.zoom)


def test_right_drag_pans_and_f_shows_the_whole_map(gm):
    before, wanted = gm.pixel((5, 5)), gm.pixel((8, 6))
    gm.drag((5, 5), (8, 6), button=RIGHT)
    assert gm.pixel((5, 5)) == wanted
    gm.key("F")
    assert gm.pixel((5, 5)) == before


def test_adding_from_the_palette_and_editing(gm):
    gm.key("P")
    gm.type("Wolves", into=gm.ready.side)
    gm.choose_row(gm.ready.list, 9)
    gm.click((3, 4))
    gm.click((3, 4))
    assert (gm["Wolf"].side, gm["Wolf 2"].size) == ("Wolves", "small")
    gm.key("Escape", "I")
    gm.type("Old Grey", into=gm.inspector.editors["name"].widget)
    gm.type("0,75", into=gm.inspector.editors["sheet.weapon.length"].widget)
    assert gm["Old Grey"].sheet.weapon.length == 0.75
    assert gm.game.segment == 1  # the space in the name was no command


def test_typing_is_not_lost_or_misplaced_when_another_fighter_is_clicked(gm):
    gm.click("Ogre")
    gm.key("I")
    name = gm.inspector.editors["name"].widget
    name.setFocus()
    name.setText("Brute")
    gm.click("Orc 7")
    assert (gm["Brute"].size, name.text()) == ("large", "Orc 7")


def test_light_wind_and_house_numbers_are_acts(gm):
    gm.type("6", into=gm.window.controls.wind.widget)
    gm.key("H", keys=CTRL | SHIFT)
    dialog = gm.window.findChild(HouseDialog)
    dialog.editors["corridor_width"].widget.setValue(2.5)
    assert (gm.game.wind, gm.game.house) == (6, {"corridor_width": 2.5})
    gm.window.controls.undo.trigger()
    assert dialog.editors["corridor_width"].widget.value() == 3.2


def test_house_numbers_are_searched_by_any_words_of_theirs(gm):
    gm.key("H", keys=CTRL | SHIFT)
    (dialog := gm.window.findChild(HouseDialog)).activateWindow()
    gm.wait_while(lambda: not dialog.search.hasFocus())
    GM(dialog).type("CORRIDOR")
    found = [key for key, editor in dialog.editors.items() if editor.widget.isVisible()]
    assert "corridor_width" in found
    assert all("corridor" in f"{key} {dialog.editors[key].field.label}".lower() for key in found)
    GM(dialog).key("A", keys=CTRL)
    GM(dialog).key("Backspace")
    assert all(editor.widget.isVisible() for editor in dialog.editors.values())


def test_house_numbers_open_whole_after_that_was_called_off(gm, cancel_at):
    cancel_at("Listing them", 20)
    gm.key("H", keys=CTRL | SHIFT)
    assert not gm.window.findChild(HouseDialog)
    gm.key("H", keys=CTRL | SHIFT)
    assert gm.window.findChild(HouseDialog).editors.keys() == gm.desk.session.ruleset.house.keys()


def test_names_stay_text(gm):
    gm.click("Ogre")
    gm.key("I")
    gm.type("<b>x</b>", into=gm.inspector.editors["name"].widget)
    gm.key("Escape", "L")
    gm.choose_row(gm.log.rows, 0)
    showing = [label for label in gm.window.findChildren(QLabel) if "<b>" in label.text()]
    assert showing
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in showing)


def test_it_fits_a_small_laptop_with_the_map_filling_most_of_it(gm):
    for tab in range(gm.tabs.count()):
        gm.tabs.setCurrentIndex(tab)
        QApplication.processEvents()
        assert gm.window.minimumSizeHint().height() < 700
    assert gm.view.width() * gm.view.height() > 0.6 * 1366 * 740


def test_what_is_typed_counts_before_a_button_and_enter_frees_the_keys(gm):
    gm.click("Ogre")
    gm.key("I")
    wounds = gm.inspector.editors["wounds"].widget
    gm.type("3", into=wounds)
    gm.key("Space")
    assert (gm["Ogre"].wounds, gm.game.segment) == (3, 2)
    gm.key("Escape", "Escape")
    gm.click("Ogre")
    wounds.setFocus()
    wounds.selectAll()
    gm.key("7")
    gm.press(gm.turn.resolve)
    assert [act.label for act in gm.desk.session.history.acts[-2:]] == ["edit", "segment 2"]
    assert gm["Ogre"].wounds == 7


def test_no_tag_is_cut_off_at_the_edge_of_the_map(gm):
    gm.open("5_archers.toml")
    gm.click("Archer 1")
    tags = [mark for mark in gm.overlay() if mark.text]
    assert min(mark.points[0][0] for mark in tags) < 1
    for item in map(gm.scene.tactics._items.get, tags):
        box = item.deviceTransform(gm.view.viewportTransform()).mapRect(item.boundingRect())
        assert box.left() >= gm.pixel((0, 0)).x() - 2


def badge(gm, name):
    return gm.scene.tokens.by_id[gm[name].id].badge.pixmap().toImage()


def test_two_of_a_side_with_one_number_are_told_apart(gm, stage):
    stage(orc("Orc 1", 5, 5), orc("Orc 2", 7, 5), hero("Guard 1", 9, 5))
    assert badge(gm, "Orc 1") == badge(gm, "Guard 1") != badge(gm, "Orc 2")
    gm.desk.submit(Edit((gm["Orc 2"].id,), "name", "Sailor 1"))
    assert badge(gm, "Orc 1") != badge(gm, "Sailor 1") != badge(gm, "Guard 1")


def test_the_card_beside_the_map_cuts_no_button_in_half(gm):
    gm.open("0_first_fight.toml")
    gm.desk.select([gm["Archer"].id])
    gm.point("Lookout")
    table, aside = gm.window.table, 0
    for height in range(640, 800, 10):
        gm.window.resize(1366, height)
        QApplication.processEvents()
        gm.desk.show(None)
        gm.desk.point_at(gm["Lookout"].id)
        aside += gm.card.x() >= gm.view.width()
        for button in (gm.turn.resolve, gm.turn.forecast):
            box = QRect(button.mapTo(table, QPoint()), button.size())
            assert gm.card.geometry().contains(box) or not gm.card.geometry().intersects(box)
    assert aside


def test_each_band_has_letters_of_its_own():
    names = ["Goblin 1", "Goblin archer 1", "Ghoul 12", "7"]
    assert list(map(initials, names)) == ["Go", "GA", "Gh", ""]


def test_one_who_cannot_move_is_shown_no_reach(gm, stage):
    stage(hero("H", 5, 5), hero("G", 5, 9, stunned=2), orc("O", 25, 5))
    drawn = {}
    for name in "HG":
        gm.click(name)
        drawn[name] = any(mark.shape == "contour" for mark in gm.overlay())
    assert drawn == {"H": True, "G": False}


def test_a_name_makes_way_for_the_dead(gm, stage):
    stage(hero("Hero", 5, 5), orc("O", 25, 5), orc("Dead", 5, 5.9, wounds=100))
    gm.key("Escape")
    assert gm.scene.tokens.by_id[1].label.offset().y() < 0
    gm.desk.submit(Remove((3,)))
    assert gm.scene.tokens.by_id[1].label.offset().y() > 0


@pytest.mark.parametrize(("dice", "tag"), [((20,), "miss"), ((1, 2), "0")])
def test_a_miss_is_told_from_a_harmless_hit_whatever_they_are_called(dice, tag):
    arena = Arena(hero("He misses nothing", 5, 5), orc("O", 6.1, 5, armor={"absorption": 30}))
    arena.roll(SPACE, 6, 1, *dice)
    for public in (False, True):
        marks = result_marks(
            chronicle(arena.history, public=public).chapters[0].reports, arena.survey.bodies
        )
        assert [mark.text for mark in marks] == [tag]
