"""A GM at the real window: everything goes through mouse and key events."""

import time
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox

from lanik_qt.engine.session import outcome
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.plane import between

LEFT, RIGHT, NO_BUTTON = (getattr(Qt.MouseButton, f"{n}Button") for n in ("Left", "Right", "No"))
PLAIN, SHIFT, CTRL = (
    getattr(Qt.KeyboardModifier, f"{n}Modifier") for n in ("No", "Shift", "Control")
)


class GM:
    def __init__(self, window):
        self.window = window

    def __getattr__(self, name):
        """`desk`, `view`, `log` and the other parts of the open table."""
        return getattr(self.window.table, name)

    def __getitem__(self, name):
        return next(f for f in self.game.fighters.values() if f.name == name)

    @property
    def game(self):
        return self.desk.game

    @property
    def ended(self):
        return outcome(self.desk.session.survey)

    @property
    def selected(self):
        return [self.game.fighters[id].name for id in self.desk.selection]

    def open(self, path):
        self.window.open(MAPS / path)
        if self.window._display and self.window.table:  # the table screen follows in a moment
            self.wait_while(lambda: "players" not in vars(self.window.table))
        QApplication.processEvents()

    def tags(self, layer="measurements"):
        return [mark.text for mark in getattr(self.scene, layer).marks if mark.text]

    def pixel(self, where):
        return self.view.pixel(self[where].at if isinstance(where, str) else where)

    def _send_move(self, pixel, held=NO_BUTTON, keys=PLAIN):
        port = self.view.viewport()
        places = QPointF(pixel), QPointF(port.mapToGlobal(pixel))
        QApplication.sendEvent(
            port, QMouseEvent(QEvent.Type.MouseMove, *places, NO_BUTTON, held, keys)
        )

    def point(self, where):
        self._send_move(self.pixel(where))

    def click(self, where, keys=PLAIN, button=LEFT):
        self.point(where)
        QTest.mouseClick(self.view.viewport(), button, keys, self.pixel(where))

    def click_twice(self, where, widget=None):
        """Through the window, which moves the focus as it does for a real mouse."""
        widget, pixel = (widget, where) if widget else (self.view.viewport(), self.pixel(where))
        window = widget.window()
        QTest.mouseDClick(window.windowHandle(), LEFT, PLAIN, widget.mapTo(window, pixel))

    def hold(self, start, *way, keys=PLAIN, button=LEFT):
        pixels = [self.pixel(where) for where in (start, *way)]
        self.point(start)
        QTest.mousePress(self.view.viewport(), button, keys, pixels[0])
        for a, b in pairwise(pixels):
            for step in range(1, 9):
                self._at = QPointF(*between(a.toTuple(), b.toTuple(), step / 8)).toPoint()
                self._send_move(self._at, button, keys)

    def carry(self, to):
        """Goes on with a drag that is being held."""
        self._at = self.pixel(to)
        self._send_move(self._at, LEFT)

    def let_go(self, keys=PLAIN, button=LEFT):
        QTest.mouseRelease(self.view.viewport(), button, keys, self._at)

    def drag(self, start, *way, keys=PLAIN, button=LEFT):
        self.hold(start, *way, keys=keys, button=button)
        self.let_go(keys, button)

    def key(self, *names, keys=PLAIN):
        for name in names:
            QTest.keyClick(self.window.windowHandle(), getattr(Qt.Key, f"Key_{name}"), keys)

    def type(self, words, into=None):
        if into:
            into.setFocus()
            self.key("A", keys=CTRL)
        for letter in words:
            QTest.keyClick(self.window.windowHandle(), letter)
        self.key("Return")

    def press(self, widget):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT)
        QApplication.processEvents()

    def choose(self, box, words):
        """Picks from a drop-down list by its keys."""
        QTest.mouseClick(box, LEFT)
        view = box.view()
        QTest.keyClick(view, Qt.Key.Key_Home)
        for _ in range(box.findText(words)):
            QTest.keyClick(view, Qt.Key.Key_Down)
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.window.activateWindow()
        QApplication.processEvents()

    def pick(self, start, menu=None):
        """Clicks the entry that starts so, in this menu or the one that is open."""
        menu = menu or QApplication.activePopupWidget()
        entry = next(each for each in menu.actions() if each.text().startswith(start))
        menu.show()
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entry).center())
        self.window.activateWindow()
        QApplication.processEvents()

    def brush(self, name, **settings):
        """Takes up a tool of the Map tab, and sets its options."""
        if not self.editing:
            self.key("B")
        self.press(self.editor.buttons[name])
        for key, value in settings.items():
            self.set(self.editor.form.editors[key].widget, value)

    def set(self, widget, value):
        if isinstance(widget, QComboBox):
            self.choose(widget, value)
        elif isinstance(widget, QCheckBox):
            QTest.mouseClick(widget, LEFT, PLAIN, QPoint(6, widget.height() // 2))
        else:
            self.type(str(value), into=widget)

    def wait_while(self, busy):
        for _ in range(6000):
            QApplication.processEvents()
            if not busy():
                return
            time.sleep(0.01)
        raise AssertionError("the work never ended")

    def overlay(self):
        """The tactical marks, once they have been worked out."""
        self.wait_while(lambda: self.scout.errand.busy)
        return self.scene.tactics.marks

    def roll(self, *dice):
        """Answers the prompts of real dice."""
        for die in dice:
            assert self.desk.throw
            self.type(str(die))

    def state(self, name):
        return self.desk.session.condition(self[name]).states

    def choose_row(self, rows, row):
        index = rows.model().index(row, 0)
        rows.scrollTo(index)
        QTest.mouseClick(rows.viewport(), LEFT, PLAIN, rows.visualRect(index).center())

    def fight_to_the_end(self):
        """Presses Space. In a lull, walks or else lifts the idle up to the nearest enemy."""
        if self.game.embattled:
            self.key("A", keys=CTRL)
            self.key("X")
        for _ in range(300):
            if self.ended:
                return
            if not self.game.embattled and not any(intent.action for intent in self.desk.agenda):
                for id, body in self.desk.session.survey.bodies.items():
                    for keys in (PLAIN, SHIFT):
                        survey = self.desk.session.survey
                        busy = self.desk.session.judge.opponent(id) or survey.bodies[id].aloof
                        if not (body.fallen or busy or self.ended) and survey.enemies(id):
                            foes = [survey.bodies[other] for other in survey.enemies(id)]
                            enemy = min(foes, key=lambda foe: foe.beaten)
                            self.drag(survey.bodies[id].at, enemy.at, keys=keys)
            self.key("Space")
        raise AssertionError("the fight did not end")
