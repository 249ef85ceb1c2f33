import json
from random import Random

import pytest
from msgspec.structs import astuple, replace
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

from gm import CTRL, GM, LEFT, PLAIN
from lanik_qt.files.characters import read_character, write_character
from lanik_qt.files.roster import Campaign, Roster
from lanik_qt.model.commands import Edit, Perform
from lanik_qt.rules.handbook.character import Harm, Kit, Study
from lanik_qt.rules.handbook.fielding import setting_out
from lanik_qt.rules.lanik.gear import QUALITIES
from lanik_qt.ui import dialogs
from lanik_qt.ui.characters.downtime import AwardDialog, DowntimeDialog
from lanik_qt.ui.characters.printed import _head, export_sheets
from lanik_qt.ui.panels.forms import Number
from people import champion, person


@pytest.fixture
def asked(monkeypatch):
    """The questions so far. Each gets the first answer that is `wanted`, or else its last."""

    class Asked(list):
        wanted = ()

    questions = Asked()

    def ask(parent, title, question, *answers, escape=-1):
        questions.append(question)
        return next((answer for answer in answers if answer in questions.wanted), answers[escape])

    monkeypatch.setattr(dialogs, "ask", ask)
    return questions


@pytest.fixture
def gm(asked, start):
    return start()


def at(window):
    window.activateWindow()
    QApplication.processEvents()
    return GM(window)


def roster(gm, *people):
    for him in people:
        Roster().put(him)
    at(gm.window).key("K", keys=CTRL)
    return gm.window.characters, at(gm.window.characters)


def kept():
    return {him.name: him for him in Roster().characters.values()}


def drop(window, point, *paths):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    QApplication.sendEvent(window, QDragEnterEvent(point, copy, data, LEFT, PLAIN))
    QApplication.sendEvent(window, QDropEvent(QPointF(point), copy, data, LEFT, PLAIN))
    QApplication.processEvents()


def drop_on_map(gm, place, *paths):
    drop(gm.window, gm.view.viewport().mapTo(gm.window, gm.pixel(place)), *paths)


def test_a_player_builds_a_character_and_the_gm_drops_him_on_a_map(gm, tmp_path, monkeypatch):
    window, player = roster(gm)
    player.press(window.new)
    player.type("Sorgan")
    editors = window.person.editors
    player.set(editors["method"].widget, "fixed total")
    for name, score in zip(
        champion().abilities.__struct_fields__, (9, 15, 14, 10, 9, 9, 9, 9), strict=True
    ):
        player.set(editors[name].widget, score)
    player.set(editors["martial"].widget, 4)
    assert window.summary.faults.text() == "The martial talent is 4; the most is 3."
    player.key("Z", keys=CTRL)
    assert not window.summary.faults.isVisible()
    player.set(editors["martial"].widget, 3)
    window.pages.setCurrentIndex(1)
    player.type("duel", into=window.skills.search)
    player.set(window.skills.editors["duel"].widget, 10)
    assert window.skills.left.text().startswith("184 of 240")  # 2 × (1 + 2 + … + 7)
    window.pages.setCurrentIndex(2)
    player.set(window.gear.editors["weapon"].widget, "longsword")
    player.set(window.gear.editors["armor"].widget, "padded")
    player.type("Torch", into=window.gear.thing)
    assert [cell.text() for cell in window.summary.cells["duel"]] == ["Duel", "8", "8", "13", "7"]
    window.pages.setCurrentIndex(3)
    player.type("Of the steppe", into=window.story.boxes["background"])
    Image.new("RGB", (300, 400), "#ff00ff").save(tmp_path / "face.png")
    drop(window, window.rect().center(), tmp_path / "face.png")
    monkeypatch.setattr(dialogs, "file_to_write", lambda *words: tmp_path / f"s{words[-1]}")
    player.key("E", "P", keys=CTRL)
    sent = read_character(tmp_path / "s.character")
    assert (sent.background, sent.pack[0].weight) == ("Of the steppe", 0.5)
    assert (tmp_path / "s.pdf").read_bytes().startswith(b"%PDF")
    player.key("Delete", keys=CTRL)
    assert kept() == {}

    at(gm.window).open("1_duel.toml")
    drop_on_map(
        gm, place := (gm["Champion"].at[0] - 3, gm["Champion"].at[1]), tmp_path / "s.character"
    )
    assert gm["Sorgan"].at == pytest.approx(place, abs=0.05)
    assert (gm["Sorgan"].sheet.skills.duel, list(kept())) == (10, ["Sorgan"])
    shown = gm.view.viewport().grab().toImage().pixelColor(gm.pixel("Sorgan"))
    assert shown.getRgb()[:3] == pytest.approx((255, 0, 255), abs=8)


def test_rotating_swaps_two_rolls(gm):
    window, player = roster(gm, champion())
    player.set(window.person.editors["method"].widget, "rotating")
    player.choose(window.person.swaps["charisma"], "15")
    assert astuple(kept()["Sorgan"].abilities) == (10, 10, 14, 10, 10, 15, 10, 10)
    assert not window.summary.faults.isVisible()


def test_an_irregular_character_needs_the_gms_leave(gm, asked, tmp_path):
    write_character(person(talents={"martial": 5}), path := tmp_path / "a.character")
    gm.open("1_duel.toml")
    drop_on_map(gm, (4, 4), path)
    assert "The martial talent is 5" in asked[0]
    assert (len(gm.game.fighters), kept()) == (2, {})
    asked.wanted = ["Accept"]
    drop_on_map(gm, (4, 4), path)
    assert (gm["Aleya"].sheet.skills.duel, len(asked)) == (5, 2)
    path.write_text("{")
    drop_on_map(gm, (4, 4), path)
    assert "a.character: it is damaged" in gm.window.notice.message.text()


def test_an_older_file_does_not_replace_the_rosters_unasked(gm, asked, tmp_path):
    Roster().put(hurt := replace(champion(), harm=Harm(wounds=4)))
    write_character(champion(), path := tmp_path / "s.character")
    gm.window.open(path)
    assert list(kept().values()) == [hurt]
    asked.wanted = ["Replace it"]
    gm.window.open(path)
    assert kept()["Sorgan"].harm.wounds == 0
    at(gm.window.characters).key("Z", keys=CTRL)
    assert kept()["Sorgan"] == hurt


def test_the_party_carries_wounds_gear_and_points_to_the_next_encounter(gm, asked):
    gm.open("1_duel.toml")
    window, player = roster(gm, champion(), person())
    window.listing.rows.setFocus()
    player.key("A", "M", keys=CTRL)
    assert at(gm.window) and gm.selected == ["Aleya", "Sorgan"]
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 5))
    gm.desk.select([gm["Sorgan"].id])
    gm.key("M")
    gm.press(gm.deeds.buttons["drop"])
    asked.wanted = ["Bring them back"]
    gm.key("N", keys=CTRL)
    assert asked[0].endswith("Sorgan: health 9 of 14 (was 14), without his longsword")

    at(window).key("L", keys=CTRL)
    award = window.findChild(QDialog)
    at(award).set(award.form.editors["days"].widget, 16)
    at(window).key("T", keys=CTRL)
    pane = next(d for d in window.findChildren(QDialog) if d.isVisible()).pane
    at(pane.window()).set(pane.terms.editors["unit"].widget, "weeks")
    player.press(pane.go)
    pane.window().close()
    at(window).key("M", keys=CTRL)
    him = gm["Sorgan"]
    assert (him.wounds, him.sheet.weapon.name, him.sheet.skills.duel) == (4, "unarmed", 11)
    assert (gm["Aleya"].sheet.skills.duel, len(asked)) == (3, 1)

    at(window).choose_row(window.listing.rows, 0)
    window.pages.setCurrentIndex(1)
    window.skills.tree.setCurrentItem(window.skills.items["duel"])
    assert window.skills.detail.text().endswith("In his party: Sorgan.")
    player.press(window.skills.teach)
    assert kept()["Aleya"].study("duel").taught == 1


@pytest.fixture
def wounded(gm):
    """Sorgan has 5 wounds on the map that the roster has yet to hear of."""
    gm.key("N", keys=CTRL)
    window, player = roster(gm, champion())
    player.key("M", keys=CTRL)
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 5))
    return window


def wounds():
    return kept()["Sorgan"].harm.wounds


def test_undo_on_either_side_leaves_him_to_be_brought_back(gm, wounded):
    at(wounded).key("B", "Z", keys=CTRL)
    assert (wounds(), gm["Sorgan"].wounds) == (0, 5)
    at(wounded).key("B", keys=CTRL)
    assert wounds() == 5
    at(gm.window).key("Z", keys=CTRL)
    at(wounded).key("B", keys=CTRL)
    assert wounds() == 0


def test_the_roster_builds_on_the_maps_wounds_and_the_map_follows_it(gm, wounded):
    wounded.pages.setCurrentIndex(2)
    at(wounded).set(wounded.gear.editors["shield"].widget, "buckler")
    assert (gm["Sorgan"].sheet.shield.name, gm["Sorgan"].wounds) == ("buckler", 5)
    at(wounded).key("T", keys=CTRL)
    pane = wounded.findChild(QDialog).pane
    at(pane.window()).set(pane.terms.editors["unit"].widget, "weeks")
    gm.press(pane.go)
    pane.window().close()
    assert (wounds(), gm["Sorgan"].wounds) == (4, 4)
    at(wounded).key("Z", keys=CTRL)
    assert (wounds(), gm["Sorgan"].wounds) == (5, 5)


def test_arms_that_changed_on_the_map_are_shown_before_the_roster_changes_them(gm, wounded):
    gm.desk.submit(Perform((gm["Sorgan"].id,), "drop"))
    wounded.pages.setCurrentIndex(2)
    at(wounded).set(wounded.gear.editors["weapon quality"].widget, QUALITIES[-1])
    assert "longsword" not in (gm["Sorgan"].sheet.weapon.name, kept()["Sorgan"].kit.weapon.name)
    assert "your choice was not applied" in wounded.notice.message.text()
    assert wounded.notice.x() > wounded.listing.geometry().right()


def test_a_change_in_the_roster_keeps_what_the_gm_set_on_the_map(gm, wounded):
    gm.desk.submit(Edit((gm["Sorgan"].id,), "sheet.strength", 3))
    wounded.commands["Heal fully"].trigger()
    assert (gm["Sorgan"].wounds, gm["Sorgan"].sheet.strength) == (0, 3)
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 2))
    at(wounded).key("Z", keys=CTRL)
    assert gm["Sorgan"].wounds == 5 + 2


def test_a_healing_that_is_undone_on_both_sides_counts_once(gm, wounded):
    wounded.commands["Heal fully"].trigger()
    at(gm.window).key("Z", keys=CTRL)
    gm.desk.submit(Edit((gm["Sorgan"].id,), "sheet.fatigue", 4))
    at(wounded).key("Z", keys=CTRL)
    assert (gm["Sorgan"].wounds, gm["Sorgan"].sheet.fatigue) == (5, 4)


def test_undo_in_the_roster_does_not_hand_back_a_weapon_that_he_has_dropped(gm, wounded):
    wounded.pages.setCurrentIndex(2)
    at(wounded).set(wounded.gear.editors["weapon quality"].widget, QUALITIES[-1])
    gm.desk.submit(Perform((gm["Sorgan"].id,), "drop"))
    at(wounded).key("Z", keys=CTRL)
    assert gm["Sorgan"].sheet.weapon.name != "longsword"


def test_putting_him_on_the_map_asks_before_it_replaces_newer_wounds(gm, wounded, asked, tmp_path):
    gm.desk.save(tmp_path / "old.lanik")
    asked.wanted = ["Bring them back", "Take this game’s"]
    at(gm.window).key("N", keys=CTRL)
    wounded.commands["Heal fully"].trigger()
    gm.open(tmp_path / "old.lanik")
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 8))
    at(wounded).key("M", keys=CTRL)
    assert ("The roster has moved on" in asked[-1], wounds(), gm["Sorgan"].wounds) == (True, 8, 8)


def test_putting_him_on_the_map_can_be_cancelled_at_that_question(gm, wounded, asked, tmp_path):
    gm.desk.save(tmp_path / "old.lanik")
    asked.wanted = ["Bring them back"]
    at(gm.window).key("N", keys=CTRL)
    wounded.commands["Heal fully"].trigger()
    gm.open(tmp_path / "old.lanik")
    wounded.pages.setCurrentIndex(2)
    at(wounded).set(wounded.gear.editors["shield"].widget, "buckler")
    assert "“Put on the map” updates Sorgan" in wounded.notice.message.text()
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 8))
    at(wounded).key("M", keys=CTRL)
    assert "replace those on the map" in asked[-1]
    assert (wounds(), gm["Sorgan"].wounds, wounded.notice.isVisible()) == (0, 8, False)
    asked.wanted = ["Keep the roster’s"]
    at(wounded).key("M", keys=CTRL)
    assert (gm["Sorgan"].wounds, gm["Sorgan"].sheet.shield.name) == (0, "buckler")


def test_a_removed_token_still_brings_its_wounds_back(gm, wounded, asked):
    asked.wanted = ["Bring them back"]
    at(gm.window).key("Delete")
    gm.key("N", keys=CTRL)
    assert wounds() == 5


def test_an_earlier_save_does_not_heal_what_its_own_game_did_later(gm, wounded, asked, tmp_path):
    gm.desk.save(tmp_path / "early.lanik")
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 9))
    gm.desk.save(tmp_path / "late.lanik")
    asked.wanted = ["Bring them back"]
    gm.open(tmp_path / "early.lanik")
    gm.open(tmp_path / "late.lanik")
    assert (len(asked), wounds()) == (1, 9)
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 10))
    asked.wanted = ["Bring them back"]
    gm.open(tmp_path / "early.lanik")
    assert ("The roster has moved on" in asked[-1], wounds()) == (False, 10)
    for harm in (1, 2, 3):
        gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", harm))
    gm.open("1_duel.toml")
    assert ("The roster has moved on" in asked[-1], wounds()) == (True, 10)


def test_an_old_game_does_not_undo_what_the_roster_has_done_since(gm, wounded, asked, tmp_path):
    gm.desk.save(tmp_path / "old.lanik")
    asked.wanted = ["Bring them back"]
    at(gm.window).key("N", keys=CTRL)
    wounded.commands["Heal fully"].trigger()
    gm.open(tmp_path / "old.lanik")
    at(wounded).key("B", keys=CTRL)
    assert ("The roster has moved on" in asked[-1], wounds()) == (True, 0)
    at(wounded).key("M", keys=CTRL)  # he cancels
    assert ("replace those on the map" in asked[-1], gm["Sorgan"].wounds) == (True, 5)
    asked.wanted = ["Keep the roster’s"]
    at(wounded).key("M", keys=CTRL)
    assert (wounds(), gm["Sorgan"].wounds) == (0, 0)


@pytest.mark.parametrize("undone", ["an edit", "his return"])
def test_undo_in_the_roster_does_not_cut_him_off_from_the_next_game(gm, wounded, asked, undone):
    asked.wanted = ["Bring them back"]
    at(gm.window).key("N", keys=CTRL)
    if undone == "an edit":
        wounded.shelf.edit("player", player="Mike")
    at(wounded).key("M", keys=CTRL)
    at(wounded).key("Z", *["Y"] * (undone == "his return"), keys=CTRL)
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 11))
    at(gm.window).key("N", keys=CTRL)
    assert (wounds(), any("moved on" in question for question in asked)) == (11, False)


def test_a_refilled_bow_keeps_its_quality_and_a_new_mount_is_unhurt(gm):
    gear = Campaign().armoury.gear
    bow = replace(gear("weapons")["longbow"], quality="superb", ammunition=3)
    gm.key("N", keys=CTRL)
    window, player = roster(gm, person(kit=Kit(bow, mount=gear("mounts")["warhorse"])))
    player.key("M", keys=CTRL)
    gm.desk.submit(Edit((gm["Aleya"].id,), "sheet.mount_wounds", 15))
    window.pages.setCurrentIndex(2)
    at(window).set(window.gear.editors["weapon"].widget, "longbow")
    at(window).set(window.gear.editors["mount"].widget, "pony")
    sheet = gm["Aleya"].sheet
    assert (sheet.weapon.quality, sheet.weapon.ammunition) == ("superb", 24)
    assert (sheet.mount.name, sheet.mount_wounds) == ("pony", 0)


def test_doctored_gear_and_claimed_points_are_pointed_out(gm, asked, tmp_path):
    him = champion()
    kit = replace(him.kit, weapon=replace(him.kit.weapon, wound=15))
    write_character(
        replace(him, kit=kit, skills=(Study("stealth", training=900),)), tmp_path / "s.character"
    )
    gm.window.open(tmp_path / "s.character")
    assert "longsword is not as in your catalogue: factor 2 · wound 15" in asked[0]
    assert ("900 skill points" in asked[0], kept()) == (True, {})


def test_the_keyboard_goes_down_the_page_and_undo_works_in_a_field(gm):
    window, player = roster(gm, champion())
    player.type("Mike", into=window.person.looks.editors["player"].widget)
    assert QApplication.focusWidget().objectName() == "party"
    player.key(*["Tab"] * 8)
    assert QApplication.focusWidget().objectName() == "method"
    player.type("2", into=window.person.editors["art"].widget)
    player.key("Z", keys=CTRL)
    assert (kept()["Sorgan"].player, kept()["Sorgan"].talents.art) == ("Mike", 0)


def test_filtering_leaves_no_one_chosen_who_is_out_of_sight(gm):
    window, player = roster(
        gm, champion(), person(party="Krenzos"), person("Cholai", party="Krenzos")
    )
    window.listing.rows.selectAll()
    player.type("KREN cho", into=window.listing.search)
    assert [him.name for him in window.listing.shown] == ["Cholai"]
    player.key("Delete", keys=CTRL)
    assert sorted(kept()) == ["Aleya", "Sorgan"]


def test_what_stands_typed_goes_to_the_one_it_was_typed_for(gm):
    window, player = roster(gm, champion(), person())
    window.pages.setCurrentIndex(3)
    player.type("Tall", into=window.story.boxes["appearance"])
    player.choose_row(window.listing.rows, 1)
    player.type("Grim", into=window.story.boxes["appearance"])
    gm.window.close()
    assert {name: him.appearance for name, him in kept().items()} == {
        "Aleya": "Tall",
        "Sorgan": "Grim",
    }


def test_the_campaigns_options_add_standing(gm):
    window, player = roster(gm, champion())
    window.commands["Rules of the campaign"].trigger()
    dialog = window.findChild(QDialog)
    player.set(dialog.editors["inner standing"].widget, True)
    dialog.close()
    at(window)
    window.pages.setCurrentIndex(3)
    player.press(window.story.add)
    player.set(window.story.editors["outer 0"].widget, -2)
    player.set(window.story.editors["inner 0"].widget, 3)
    assert astuple(kept()["Sorgan"].standings[0]) == ("honor", -2, 3)


def test_a_failed_write_is_told_and_changes_nothing(gm, monkeypatch):
    window, player = roster(gm, champion())

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    player.set(window.person.editors["art"].widget, 2)
    assert window.notice.message.text().startswith("Sorgan could not be saved to the roster.")
    assert "No space left" in window.notice.message.text()
    assert (window.person.editors["art"].widget.value(), kept()["Sorgan"]) == (0, champion())


def test_a_sheet_keeps_markup_as_text_and_runs_over_pages(gm, tmp_path):
    window, _ = roster(
        gm, replace(champion(), name="<b>x</b>", background="<img src=x> word " * 2000)
    )
    assert "&lt;b&gt;x" in _head(window.shelf.current)
    export_sheets([window.shelf.current] * 2, tmp_path / "s.pdf", "letter")
    pages = (tmp_path / "s.pdf").read_bytes().count(b"/Type /Page\n")
    assert pages >= 6
    assert pages % 2 == 0


def test_enter_never_leads_to_a_button(gm):
    window, player = roster(gm, champion())
    for page in range(3):
        window.pages.setCurrentIndex(page)
        QApplication.processEvents()
        fields = window.pages.currentWidget().findChildren(Number)
        for field in filter(Number.isVisible, fields):
            field.setFocus()
            player.key("Return")
            assert not isinstance(window.focusWidget(), QPushButton)


def test_a_save_from_before_a_healing_does_not_wound_him_again(gm, wounded, asked, tmp_path):
    at(wounded).key("B", keys=CTRL)
    gm.desk.save(tmp_path / "before.lanik")
    wounded.commands["Heal fully"].trigger()
    gm.open(tmp_path / "before.lanik")
    at(wounded).key("M", keys=CTRL)
    assert ("The roster has moved on" in asked[-1], wounds()) == (True, 0)


def test_undo_and_the_campaigns_rules_leave_another_windows_changes(gm):
    window, _ = roster(gm, champion())
    window.shelf.edit("age", age=44)
    Roster().put(replace(kept()["Sorgan"], background="A long story"))
    Campaign().rule({"fitness": 1})
    window.shelf.campaign.rule({"experience": 1})
    window.shelf.go_back()
    him, rules = kept()["Sorgan"], Campaign().book.rules
    assert (him.age, him.background) == (champion().age, "A long story")
    assert (rules["fitness"], rules["experience"]) == (1, 1)


def test_a_file_that_replaces_him_replaces_his_wounds_on_the_map(gm, wounded, asked, tmp_path):
    write_character(replace(champion(), harm=Harm(4)), path := tmp_path / "s.character")
    asked.wanted = ["Replace it"]
    gm.open(path)
    assert (wounds(), gm["Sorgan"].wounds) == (4, 4)


def test_a_skill_that_is_renamed_keeps_its_points(gm):
    Campaign().armoury.put("skills", [{"name": "hearbs"}], like="fishing")
    window, _ = roster(gm, replace(champion(), skills=(Study("hearbs", training=40),)))
    window.commands["Catalogues"].trigger()
    dialog = window.findChild(QDialog)
    dialog.tabs.setCurrentIndex(Campaign().armoury.names.index("skills"))
    at(dialog).choose_row(dialog.view, dialog.model.rowCount() - 1)
    at(dialog).type("herbs", into=dialog.name)
    assert kept()["Sorgan"].skills == (Study("herbs", training=40),)


@pytest.mark.parametrize("strength", [15, 16])
def test_his_file_dropped_again_does_not_heal_him(gm, asked, tmp_path, strength):
    write_character(him := champion(), path := tmp_path / "s.character")
    gm.open("1_duel.toml")
    drop_on_map(gm, (4, 4), path)
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", 5))
    write_character(replace(him, abilities=replace(him.abilities, strength=strength)), path)
    asked.wanted = ["Keep the roster’s"]
    drop_on_map(gm, (4, 4), path)
    assert (gm["Sorgan"].wounds, len(asked)) == (5, strength - 15)


def test_in_a_dungeon_he_is_put_in_the_nearest_room_and_not_in_the_rock(gm, tmp_path):
    rooms = [{"x": 0, "y": 0, "w": 3, "h": 3}, {"x": 12, "y": 0, "w": 6, "h": 3}]
    (tmp_path / "d.json").write_text(json.dumps({"rects": rooms, "doors": []}))
    gm.open(tmp_path / "d.json")
    window, _ = roster(gm, champion())
    window.commands["Put on the map"].trigger()
    xs, ys = zip(*max((floor.points for floor in gm.game.board.floors), key=min), strict=True)
    assert min(xs) < gm["Sorgan"].at[0] < min(xs) + 1
    assert min(ys) < gm["Sorgan"].at[1] < max(ys)


def wound(gm, total):
    gm.desk.submit(Edit((gm["Sorgan"].id,), "wounds", total))


def test_undo_in_the_roster_keeps_the_arrows_that_he_has_shot_since(gm, wounded):
    wounded.pages.setCurrentIndex(2)
    at(wounded).set(wounded.gear.editors["weapon"].widget, "longbow")
    at(wounded).set(wounded.gear.editors["weapon quality"].widget, QUALITIES[-1])
    gm.desk.submit(Edit((gm["Sorgan"].id,), "sheet.weapon.ammunition", 7))
    at(wounded).key("Z", keys=CTRL)
    bow = gm["Sorgan"].sheet.weapon
    assert (bow.ammunition, bow.quality) == (7, "normal")


def test_an_undone_healing_adds_to_wounds_that_happen_to_be_as_many(gm, wounded):
    wounded.commands["Heal fully"].trigger()
    wound(gm, 5)
    at(wounded).key("Z", keys=CTRL)
    assert gm["Sorgan"].wounds == 5 + 5


def test_undo_on_the_map_past_a_return_leaves_him_in_touch(gm, wounded, asked):
    at(wounded).key("B", keys=CTRL)
    at(gm.window).key("Z", keys=CTRL)
    wound(gm, 7)
    asked.wanted = ["Bring them back"]
    gm.open("1_duel.toml")
    assert (wounds(), len(asked)) == (7, 1)


def test_a_save_from_a_fight_that_left_no_mark_is_behind_the_roster(gm, wounded, asked, tmp_path):
    gm.desk.save(tmp_path / "mid.lanik")
    wound(gm, 0)
    gm.open("1_duel.toml")
    assert not asked
    gm.open(tmp_path / "mid.lanik")
    gm.wait_while(lambda: "other wounds" not in gm.window.notice.message.text())
    wounded.commands["Put on the map"].trigger()
    assert (wounds(), "has moved on" in asked[0]) == (0, True)


def test_a_save_from_after_his_last_wound_is_not_behind(gm, wounded, asked, tmp_path):
    gm.desk.save(tmp_path / "end.lanik")
    at(gm.window).key("Space")
    asked.wanted = ["Bring them back"]
    gm.open(tmp_path / "end.lanik")
    wound(gm, 6)
    gm.open("1_duel.toml")
    assert wounds() == 6


def test_his_file_has_the_maps_wounds_and_so_has_he_after_a_removal(
    gm, wounded, tmp_path, monkeypatch
):
    monkeypatch.setattr(dialogs, "file_to_write", lambda *words: tmp_path / "s.character")
    at(wounded).key("E", keys=CTRL)
    assert (read_character(tmp_path / "s.character").harm.wounds, wounds()) == (5, 0)
    at(wounded).key("Delete", keys=CTRL)
    gm.open("1_duel.toml")
    at(wounded).key("Z", keys=CTRL)
    assert wounds() == 5


def test_his_file_as_it_was_just_exported_is_no_other_version(
    gm, wounded, asked, tmp_path, monkeypatch
):
    monkeypatch.setattr(dialogs, "file_to_write", lambda *words: tmp_path / "s.character")
    at(wounded).key("E", keys=CTRL)
    drop_on_map(gm, (4, 4), tmp_path / "s.character")
    assert (list(asked), len(gm.game.fighters), gm["Sorgan"].wounds) == ([], 1, 5)


def test_after_a_crash_an_outdated_games_wounds_are_asked_about(gm, wounded, asked, start):
    Roster().put(setting_out(kept()["Sorgan"], Random(1)))  # as another window's game would
    gm.desk.journal.release()
    gm.window.table = None
    (gm := start()).open("1_duel.toml")
    assert (wounds(), ["has moved on" in each for each in asked]) == (0, [True])


def party_of(gm, count):
    people = (replace(champion(), id=f"id{n}", name=f"Man {n}") for n in range(count))
    window, _ = roster(gm, *people)
    window.listing.rows.selectAll()
    return window


def test_a_change_to_many_that_is_stopped_says_so_and_can_be_undone(gm, cancel_at):
    window, everyone = party_of(gm, 5), kept()
    cancel_at("Saving", 2)
    at(window).key("Delete", keys=CTRL)
    assert (len(kept()), "3 of 5" in window.notice.message.text()) == (3, True)
    at(window).key("Z", keys=CTRL)
    assert kept() == everyone


@pytest.mark.parametrize("doing", ["Awarding", "Drawing the sheets"])
def test_points_and_sheets_for_many_can_be_called_off(gm, cancel_at, doing, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "file_to_write", lambda *words: tmp_path / "s.pdf")
    window, everyone = party_of(gm, 5), kept()
    cancel_at(doing, 2)
    at(window).key("L" if doing == "Awarding" else "P", keys=CTRL)
    if doing == "Awarding":
        window.findChild(AwardDialog).give.click()
    assert (kept(), (tmp_path / "s.pdf").exists()) == (everyone, False)
    assert not window.notice.isVisible()


def test_a_closed_time_dialog_follows_the_roster_no_longer(gm):
    (window := party_of(gm, 3)).commands["Time and checks"].trigger()
    (dialog := window.findChild(DowntimeDialog)).close()
    window.shelf.select(["id0"])
    window.shelf.changed.emit()
    assert dialog.windowTitle() == "Time and checks: 3 characters"


def test_points_that_cannot_be_saved_are_not_announced(gm, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    at(window := party_of(gm, 1)).key("L", keys=CTRL)
    monkeypatch.setattr("lanik_qt.files.characters.write_safely", full)
    window.findChild(AwardDialog).give.click()
    assert "could not be saved" in window.notice.message.text()


def test_the_roster_opens_after_its_opening_was_called_off(gm, cancel_at):
    Roster().put(champion())
    cancel_at("Reading the roster", 1)
    gm.key("K", keys=CTRL)
    assert "characters" not in vars(gm.window)
    gm.key("K", keys=CTRL)
    assert [him.name for him in gm.window.characters.listing.shown] == ["Sorgan"]


def test_two_files_of_him_in_one_drop_are_asked_about(gm, asked, tmp_path):
    write_character(him := champion(), old := tmp_path / "old.character")
    write_character(replace(him, background="Long"), new := tmp_path / "new.character")
    gm.open("1_duel.toml")
    asked.wanted = ["Keep the roster’s"]
    drop_on_map(gm, (4, 4), new, old)
    assert (kept()["Sorgan"].background, len(asked)) == ("Long", 1)


def test_a_healing_that_is_undone_on_both_sides_at_once_counts_once(gm, wounded):
    wounded.commands["Heal fully"].trigger()
    at(gm.window).key("Z", keys=CTRL)
    at(wounded).key("Z", keys=CTRL)
    assert (gm["Sorgan"].wounds, wounds()) == (5, 5)


def test_a_purchase_that_is_undone_on_the_map_is_not_dropped_unasked(gm, wounded, asked):
    wounded.pages.setCurrentIndex(2)
    at(wounded).set(wounded.gear.editors["shield"].widget, "buckler")
    at(gm.window).key("Z", keys=CTRL)
    at(gm.window).key("Space")
    wounded.commands["Put on the map"].trigger()
    assert (kept()["Sorgan"].kit.shield.name, len(asked)) == ("buckler", 1)
