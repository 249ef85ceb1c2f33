"""Whatever a file names stays text."""

import re
from pathlib import Path

import tomli_w
from msgspec import Struct, inspect
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QTextEdit

from arena import SPACE, hero, orc
from lanik_qt.files.characters import read_character
from lanik_qt.files.roster import Campaign
from lanik_qt.files.tables import fields_of
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui.characters.printed import export_sheets
from lanik_qt.ui.report import export_report

SAMPLE = Path(__file__).parents[1] / "files" / "format_1.character"


def odd(word):
    return f"<kbd>{word}</kbd>&Z"


def faults():
    """Where the tag would be obeyed, or the ampersand taken for a shortcut."""
    for widget in QApplication.allWidgets():
        rich = [widget.toolTip()]
        if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
            rich.append(widget.text())
        if isinstance(widget, QTextEdit) and re.search("(?<!</kbd>)&Z", widget.toPlainText()):
            yield widget.toPlainText()
        yield from (words for words in rich if "<kbd>" in words)
        for each in (widget, *widget.actions()):
            if isinstance(each, QAction | QAbstractButton) and "</kbd>&Z" in each.text():
                yield each.text()


def test_in_the_window_and_the_report(gm, tmp_path):
    gear = {key: {"name": odd(key)} for key in ("weapon", "sidearm", "armor", "shield")}
    gear["modifiers"] = [{"name": odd("curse"), "attack": 1}]
    a, b, side = odd("A"), odd("B"), odd("side")
    table = {
        "title": odd("title"),
        "map": {"notes": [{"at": [9, 9], "text": odd("note")}]},
        "fighters": [hero(a, 5, 5, **gear), orc(b, 6.2, 5, **gear) | {"side": side}],
    }
    (tmp_path / "s.toml").write_text(tomli_w.dumps(table))
    gm.open(tmp_path / "s.toml")
    found = set()
    gm.desk.submit(SPACE)
    for name, other in ((a, b), (b, a)):
        gm.desk.select([gm[name].id])
        for where in (other, name, (9, 9)):
            gm.point(where)
            found |= set(faults())
        for tab in range(gm.tabs.count()):
            gm.tabs.setCurrentIndex(tab)
            QApplication.processEvents()
            found |= set(faults())
        gm.tabs.setCurrentIndex(0)
        for where in (other, name):
            gm.desk.select([gm[name].id])
            gm.click(where, button=Qt.MouseButton.RightButton)
            menu = QApplication.activePopupWidget()
            assert any("<kbd>" in action.text() for action in menu.actions())
            found |= set(faults())
            menu.close()
    for menu in gm.window.findChildren(QMenu):
        menu.aboutToShow.emit()
    assert found | set(faults()) == set()

    for public in (False, True):
        export_report(gm.desk.session.history, tmp_path / "r.html", public=public)
        page = (tmp_path / "r.html").read_text("utf-8")
        assert ("&lt;kbd&gt;title" in page, "<kbd>" in page) == (not public, False)


def test_on_a_printed_sheet(app, tmp_path, monkeypatch):
    def renamed(value):
        if isinstance(value, tuple):
            return tuple(map(renamed, value))
        if not isinstance(value, Struct):
            return value
        fields = {
            key: odd(key)
            if isinstance(field.type, inspect.StrType)
            else renamed(getattr(value, key))
            for key, field in fields_of(type(value)).items()
        }
        return replace(value, **fields)

    pages = []

    class Document(QTextDocument):
        def setHtml(self, page):
            pages.append(page)
            super().setHtml(page)

    monkeypatch.setattr("lanik_qt.ui.characters.printed.QTextDocument", Document)
    him = renamed(read_character(SAMPLE))
    export_sheets([Profile(him, Campaign().book)], tmp_path / "s.pdf", "a4")
    assert "&lt;kbd&gt;name" in pages[0] and "<kbd>" not in "".join(pages)
