"""The players' screen, driven from the GM's window."""

import math
import random

import pytest
import tomli_w
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from arena import hero, orc, wall
from gm import CTRL, SHIFT
from lanik_qt.cli import main
from lanik_qt.files.preferences import Setup, preferred
from lanik_qt.model.commands import Attack, Move, Revise, Turn
from screens import focus, picture, pixel, scenario, shows, unlike


@pytest.fixture
def gm(gm, tmp_path):
    gm.open(scenario(tmp_path / "s.toml", hero("H", 5, 5), orc("O", 15, 5)))
    gm.key("F11")
    gm.players.display.resize(640, 360)
    focus(gm)
    return gm


def press(gm, *names):
    gm.tabs.turn_to("Table")
    for name in names:
        gm.press(gm.players.buttons[name])


def test_a_door_opens_the_view_and_undo_closes_it(gm):
    before = picture(gm)
    assert (shows(gm, (2, 2)), shows(gm, (18, 5))) == (True, False)
    gm.click((10, 5))
    assert shows(gm, (18, 5))
    gm.key("Z", keys=CTRL)
    assert unlike(picture(gm), before) == 0


def test_pointing_at_a_door_shows_nothing_of_what_is_behind_it(gm):
    before = picture(gm)
    gm.point((10, 5))
    gm.players.feed.refresh()
    assert (unlike(picture(gm), before), gm.desk.session.history.acts) == (0, [])


def test_waiting_beside_a_door_shows_nothing_until_the_key_opens_it(gm, qtbot):
    gm.drag("H", (9.2, 5))
    before, acts = picture(gm), len(gm.desk.session.history.acts)
    qtbot.wait(250)
    gm.players.feed.refresh()
    assert (unlike(picture(gm), before), len(gm.desk.session.history.acts)) == (0, acts)
    gm.key("O", keys=SHIFT)
    assert shows(gm, (18, 5))


def test_what_doors_and_drags_repaint_in_the_dark_is_what_a_whole_repaint_gives(gm, tmp_path):
    lamps = [{"at": [8, 3], "radius": 9}, {"at": [13, 6], "radius": 6}]
    doors = [wall((14, 0), (14, 10), kind="door")]
    party = hero("H", 5, 5), hero("T", 3, 8, torch=4), hero("Far", 17, 2)
    gm.open(scenario(tmp_path / "d.toml", *party, walls=doors, lights=lamps, light="dark"))
    for act in ((10, 5), (14, 2), ("T", (7, 6)), (10, 5), ("H", (2, 2)), (14, 2), (10, 5)):
        gm.point((14, 2))  # which works out a swing that may not come
        gm.drag(*act) if isinstance(act[0], str) else gm.click(act)
        gm.overlay()
        patched = picture(gm), gm.view.grab().toImage()
        gm.players.feed.projector = None
        gm.scene.repaint_backdrop()
        whole = picture(gm), gm.view.grab().toImage()
        assert max(map(unlike, patched, whole)) < 30
    assert len(gm.desk.session.history.acts) == 7


def test_a_heros_reach_does_not_tell_of_a_way_through_the_fog(gm, tmp_path):
    screens = []
    # He sees through a window. Whether he could walk round to there is a secret.
    for secret in ([], [wall((4, 7.8), (4, 10))]):
        walls = [wall((4, 0), (4, 4)), wall((4, 4), (4, 6), kind="window"), *secret]
        walls += [wall((4, 6), (4, 7), (1.5, 7))]
        gm.open(scenario(tmp_path / "w.toml", hero("H", 3, 5), walls=walls))
        gm.click("H")
        gm.players.display.adjust("reach", False)
        plain = picture(gm)
        gm.players.display.adjust("reach", True)
        gm.wait_while(lambda: gm.players.feed.reach.busy)
        screens.append(picture(gm))
        assert screens[-1] != plain
    assert screens[0] == screens[1]


def test_carrying_a_hero_over_the_walls_reveals_nothing(gm):
    gm.hold("H", (15, 2), keys=SHIFT)
    assert not shows(gm, (18, 2))


def test_blackout_and_freeze_hold_while_the_gm_opens_another_game(gm):
    before = picture(gm)
    gm.key("F9")
    assert not shows(gm, (2, 2))
    gm.key("F9", "F10")
    gm.open("4_charge.toml")
    assert picture(gm) == before
    gm.key("F10")
    assert picture(gm) != before


@pytest.mark.parametrize(("square", "millimetres"), [("25 mm", 25), ("1 inch", 25.4)])
def test_true_scale_follows_from_the_diagonal_and_is_remembered(gm, square, millimetres):
    press(gm, "True scale")
    display, editors = gm.players.display, gm.players.form.editors
    for key, value in {"square": square, "diagonal": 32, "overscan": 10}.items():
        gm.set(editors[key].widget, value)
    # The set stretches the middle 90% of its pixels over all its glass.
    screen = QApplication.primaryScreen().size()
    glass = 32 * 25.4 * display.width() / math.hypot(screen.width(), screen.height())
    assert display.frame(gm.game.board).width() == pytest.approx(glass / millimetres, rel=0.005)
    assert (preferred(Setup).diagonal, preferred(Setup).overscan) == (32, 0.1)


def test_the_frame_is_dragged_stepped_turned_and_returned_to_and_a_locked_one_never_moves(gm):
    def frame():
        return QRectF(gm.players.display.frame(gm.game.board))

    press(gm, "True scale")
    first = frame()
    press(gm, "→", "→", "↓", "Drag it")
    gm.drag((5, 5), (8.2, 3.9))
    assert frame() == first.translated(5, 0)
    press(gm, "True scale", "True scale", "Turn")
    turned = frame()
    assert (turned.center(), turned.width()) == (first.translated(5, 0).center(), first.height())
    press(gm, "Lock", "Turn", "←", "True scale")
    gm.drag((5, 5), (8, 8))
    gm.key("B")
    gm.set(gm.editor.whole.form.editors["square"].widget, 2)
    gm.view.zoom_by(3)
    assert frame() == turned


def test_a_click_reveals_a_room_and_a_brush_covers_part_of_it(gm):
    press(gm, "Reveal")
    gm.set(gm.players.fog.editors["fog"].widget, "by hand")
    gm.click((12, 2))
    assert (shows(gm, (18, 2)), shows(gm, (2, 2))) == (True, False)
    gm.drag((17, 2), (19, 2), keys=SHIFT)
    assert (shows(gm, (18, 2)), shows(gm, (18, 8))) == (False, True)


def test_a_ping_and_the_ruler_show_and_the_ruler_can_be_kept_off(gm):
    before = picture(gm)
    gm.key("R")
    gm.drag((2, 2), (8, 2))
    assert picture(gm) != before
    gm.players.display.adjust("ruler", False)
    assert picture(gm) == before
    gm.key("F8")
    assert picture(gm) != before


def test_a_finger_moves_his_own_fighter_past_resting_miniatures_but_not_into_the_fog(gm):
    display, device = gm.players.display, QTest.createTouchDevice()

    def slide(start, end):
        focus(gm)
        fingers = QTest.touchEvent(display, device, False)
        fingers.press(0, pixel(gm, (2, 8))).commit()
        fingers.stationary(0).press(1, pixel(gm, start)).commit()
        fingers.move(0, pixel(gm, (3, 8))).move(1, pixel(gm, end)).commit()
        fingers.release(0, pixel(gm, (3, 8))).release(1, pixel(gm, end)).commit()

    slide((5, 5), (7, 2))
    assert gm["H"].at == (5, 5)
    display.adjust("touch", True)
    gm.click((10, 5))
    slide((15, 5), (14, 5.5))
    slide((5, 5), (12, 1))
    assert (gm["H"].at, gm["O"].at) == ((5, 5), (15, 5))
    slide((5, 5), (7, 2))
    assert gm["H"].at == pytest.approx((7, 2), abs=0.1)


def test_an_unplugged_display_hides_the_window_until_it_is_back(gm, monkeypatch, app):
    display, plugged = gm.players.display, {"TV": app.primaryScreen()}
    monkeypatch.setattr(display, "others", lambda: plugged)
    display.set_wanted(True)
    screen = plugged.pop("TV")
    app.screenRemoved.emit(screen)
    assert not display.isVisible()
    plugged["TV"] = screen
    app.screenAdded.emit(screen)
    assert display.isVisible() and display.isFullScreen()


def with_secrets(path, seed, light):
    """All that the dice decide here is a secret."""
    dice = random.Random(seed)

    def place(left):
        return round(left + dice.uniform(1, 9), 2), round(dice.uniform(1, 9), 2)

    def some(make):
        return [make(n) for n in range(dice.randrange(3))]

    curse = [{"name": f"Curse {seed}", "attack": -dice.randint(1, 5)}]
    numbers = {"strength": dice.randint(5, 18), "health": dice.randint(10, 18)}
    return scenario(
        path,
        *some(lambda n: orc(f"Lurker {n}", *place(0), hidden=True, torch=5)),
        hero("H", 5, 5, facing=0, torch=4, modifiers=curse),
        orc("Seen", 6.2, 5, facing=180, wounds=dice.randint(0, 3), **numbers),
        *some(lambda n: hero(f"Beyond {n}", *place(10), side=f"tribe {dice.randrange(9)}")),
        *some(lambda n: orc(f"Later {n}", *place(0), enters=5)),
        walls=[
            wall((2, 2), (4, 2), **dice.choice([{}, {"kind": "door", "secret": True}])),
            *some(lambda n: wall(place(10), place(10), kind=dice.choice(["wall", "door"]))),
        ],
        notes=some(lambda n: {"at": list(place(0)), "text": "A trap"}),
        lights=[{"at": [5, 5], "radius": 9}, *some(lambda n: {"at": place(10), "radius": 9})],
        light=light,
    )


@pytest.mark.parametrize("light", ["day", "dark"])
def test_changing_secrets_changes_no_pixel_of_the_table_or_its_rendering(gm, tmp_path, light):
    screens, renders = [], []
    for seed in range(5):
        gm.open(path := with_secrets(tmp_path / "s.toml", seed, light))
        screens.append(picture(gm))
        main(["render", str(path), "-o", str(tmp_path / "t.png"), "--view", "table"])
        renders.append(QImage(str(tmp_path / "t.png")))
    assert shows(gm, (5, 3))
    assert [each == screens[0] for each in screens] == [True] * 5
    assert [each == renders[0] for each in renders] == [True] * 5


def test_the_ruler_does_not_point_at_the_unseen(gm, tmp_path):
    gm.open(scenario(tmp_path / "h.toml", hero("H", 5, 5), orc("O", 8, 2, hidden=True)))
    before = picture(gm)
    gm.key("R")
    for end in ("O", (15, 5)):
        gm.drag("H", end)
        assert picture(gm) == before


def test_a_ruler_that_was_kept_off_does_not_show_once_he_has_moved(gm, tmp_path):
    gm.open(scenario(tmp_path / "h.toml", hero("H", 5, 5), orc("O", 8, 2, hidden=True)))
    before = picture(gm)
    gm.desk.select([gm["O"].id])
    gm.key("R")
    gm.drag("H", "O")
    gm.desk.submit(Move({gm["O"].id: ((8, 2), (8, 2.5))}))
    assert (gm["O"].at != (8, 2), picture(gm) == before) == (True, True)


def test_a_secret_passage_leaves_no_notch_in_the_wall(gm, tmp_path):
    def drawn(*walls):
        table = {"map": {"size": [8, 6], "walls": list(walls)}, "fighters": [hero("H", 2, 3)]}
        (tmp_path / "s.toml").write_text(tomli_w.dumps(table))
        gm.open(tmp_path / "s.toml")
        picture(gm)
        image = gm.players.feed.projector.still(QRectF(0, 0, 8, 6), QSize(800, 600))
        return [image.pixelColor(x, 250).lightness() for x in range(394, 420)]

    sides = wall((4, 0), (4, 2.5), (8, 2.5)), wall((4, 6), (4, 3.5), (8, 3.5))
    secret = drawn(*sides, wall((4, 2.5), (4, 3.5), kind="door", secret=True))
    assert secret == pytest.approx(drawn(wall((4, 0), (4, 6))), abs=8)


def test_an_old_picture_does_not_come_back_with_a_freeze(gm):
    assert shows(gm, (2, 2))
    gm.key("F11", "F10", "F11")
    assert not shows(gm, (2, 2))


def test_blackout_works_from_the_gallery_and_after_another_game(gm, qtbot):
    old = gm.window.table
    gm.open("1_duel.toml")
    qtbot.waitUntil(lambda: not isValid(old))
    gm.key("G", keys=CTRL)
    gm.key("F9")
    assert gm.players.display.blackout


def test_the_gm_is_reminded_of_one_who_attacks_and_stays_hidden(gm, tmp_path):
    gm.open(scenario(tmp_path / "h.toml", hero("H", 5, 5), orc("O", 6.1, 5, hidden=True)))
    picture(gm)
    gm.desk.select([gm["O"].id])
    gm.click("H", keys=SHIFT)
    assert gm.window.notice.message.text().startswith("O has attacked, and is still hidden")


@pytest.mark.parametrize(("key", "told"), [("F9", True), ("F10", True), ("F11", False)])
def test_a_wound_behind_a_veil_is_told_when_it_lifts(gm, tmp_path, key, told):
    gm.open(scenario(tmp_path / "h.toml", hero("H", 5, 5), orc("O", 6.1, 5, hidden=True)))
    gm.desk.select([1])
    gm.key(*"QQQQQQ")
    picture(gm)
    gm.key(key)
    gm.key(*"ZZZZZZ", keys=CTRL)
    for n, damage in enumerate((3, 0)):
        gm.desk.submit(Attack(2, 1, "attack", forced=True))
        gm.desk.submit(Revise((2, n), damage))
    gm.key("Q", key)
    for _ in range(2):  # and it stays until there is other news
        picture(gm)
        assert gm.players.feed._news.rolls == ("Someone hits H for 3",) * told
        gm.desk.submit(Turn({1: 30}))
