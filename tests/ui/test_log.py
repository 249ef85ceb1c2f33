"""How the log and the report tell of walks and of changes of map."""

import re

import pytest
import tomli_w
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from arena import hero, orc
from gm import CTRL
from lanik_qt.ui import theme
from lanik_qt.ui.panels.rows import in_two_lines
from lanik_qt.ui.report import export_report


@pytest.fixture
def gm(start, tmp_path):
    fighters = [hero("H", 5, 5), hero("G", 5, 8), orc("O", 25, 5)]
    (tmp_path / "t.toml").write_text(
        tomli_w.dumps({"map": {"size": [30, 20]}, "fighters": fighters})
    )
    gm = start()
    gm.open(tmp_path / "t.toml")
    gm.click("H")
    return gm


def lines(gm):
    return [entry.report.text for entry in gm.log.entries]


def test_a_run_of_steps_is_one_line_and_is_undone_step_by_step(gm, tmp_path):
    gm.key("Right", "Right", "Q", "Down")
    assert lines(gm) == ["H moves 1.5 m"]
    assert gm.log.entries[0].report.detail.startswith("1.5 m of ")
    gm.key("Z", keys=CTRL)
    assert lines(gm) == ["H moves 1 m"]
    gm.key("Z", "Z", keys=CTRL)
    assert lines(gm) == ["H moves 0.5 m"]
    gm.key("Y", "Y", "Y", keys=CTRL)
    assert lines(gm) == ["H moves 1.5 m"]
    export_report(gm.desk.session.history, tmp_path / "r.html", public=False)
    assert (tmp_path / "r.html").read_text(encoding="utf-8").count("H moves") == 1


def test_another_fighter_or_segment_begins_another_line(gm):
    gm.key("Right")
    gm.click("G")
    gm.key("Right", "Space")
    gm.click("G")
    gm.key("Right")
    assert [line for line in lines(gm) if "moves" in line] == [f"{n} moves 0.5 m" for n in "HGG"]


def test_those_who_step_together_have_a_line_each(gm):
    gm.click("G", keys=CTRL)
    gm.key("Right", "Right", "Right")
    gm.key("Z", keys=CTRL)
    assert sorted(lines(gm)) == ["G moves 1 m", "H moves 1 m"]


@pytest.mark.parametrize("name", ["12_caravan", "13_warehouse", "14_temple"])
def test_steps_add_up_in_each_games_own_measure(gm, name):
    gm.open(f"{name}.toml")
    gm.click(next(iter(gm.game.fighters.values())).name)
    gm.key("Left", "Right", "Left")
    (line,) = lines(gm)
    assert line.endswith(f" moves {gm.desk.terms.far(3 * gm.game.board.square / 2)}")


def test_the_log_names_the_map_where_it_changes(gm, tmp_path):
    gm.key("Right", "B")
    gm.press(gm.editor.whole.blank)
    gm.choose(gm.editor.whole.sites, "Map 1")
    gm.key("Escape")
    gm.click("H")
    gm.key("Right")
    assert lines(gm) == ["H moves 0.5 m", "Map 2 is added", "On Map 2", "On Map 1", "H moves 0.5 m"]
    assert gm.log.entries[2].report.detail == "Before this, on Map 1"
    for public in (True, False):
        export_report(gm.desk.session.history, path := tmp_path / "r.html", public=public)
        assert ("Map 1" in path.read_text(encoding="utf-8")) != public
    gm.key("Z", "Z", keys=CTRL)
    assert lines(gm)[-1] == "On Map 2"


def test_the_players_report_of_a_walk_shows_its_start_and_its_end(gm, tmp_path):
    gm.key("Space")
    gm.drag("H", (9, 5))
    gm.key("Space")
    export_report(gm.desk.session.history, path := tmp_path / "r.html", public=True)
    start, end = re.findall(r'src="([^"]+)"', path.read_text(encoding="utf-8"))
    assert start != end


def test_the_last_line_stays_in_view_when_the_log_loses_room(gm):
    for _ in range(15):
        gm.key("Space")
    gm.turn.question.setText("A long question " * 12)
    gm.turn.question.parentWidget().show()
    for _ in range(3):
        QApplication.processEvents()
    rows = gm.log.rows
    assert rows.verticalScrollBar().maximum() > 0
    assert rows.viewport().rect().contains(rows.visualRect(rows.model().index(14, 0)))


def test_a_long_line_with_no_detail_goes_on_in_the_second_row(gm):
    font, words = theme.font(13), "Shield-bearer splinters his shield. It absorbs the whole blow"
    first, rest = in_two_lines(words, font, 300)
    assert (f"{first} {rest}", in_two_lines("Short", font, 300)) == (words, ("Short", ""))
    assert QFontMetrics(font).horizontalAdvance(first) <= 300
