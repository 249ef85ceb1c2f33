"""The Table tab: the players' screen, its frame and the fog."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

import shapely
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from lanik_qt.engine.fog import party
from lanik_qt.engine.views import Onlooker
from lanik_qt.files.preferences import Edge
from lanik_qt.geometry.refuge import rings_of
from lanik_qt.model.commands import Reveal, SetFog
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.state import Fog, Value
from lanik_qt.rules.forms import Field
from lanik_qt.ui.panels.forms import Form
from lanik_qt.ui.panels.widgets import button, scrolling, text
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.screen.display import Display
from lanik_qt.ui.screen.feed import Feed
from lanik_qt.ui.screen.fingers import Fingers
from lanik_qt.ui.screen.tools import Framing, Revealing
from lanik_qt.ui.tools.tool import Tool, box_between

_FOG = Field("fog", "Fog", "choice", choices=get_args(Fog))
_EYES = Field("eyes", "Only the selected one’s sight", "flag")
EDGE = Field("edge", "Turn order", "choice", choices=get_args(Edge), section="Shown")
_SHOWN = (
    EDGE,
    Field("ruler", "Ruler", "flag", section="Shown"),
    Field("reach", "Reach", "flag", section="Shown"),
    Field("templates", "Templates", "flag", section="Shown"),
    Field("touch", "Touch moves", "flag", section="Shown"),
)
SCALE = (
    Field("square", "A square is", "choice", choices=("25 mm", "1 inch"), section="Display"),
    Field("diagonal", "Diagonal (in)", "number", 5, 300, section="Display"),
    Field("overscan", "Overscan", "share", 0, 0.2, section="Display"),
    Field("card", "Match a card", "flag", section="Display"),
)
_STEPS = {"←": (-1, 0), "↑": (0, -1), "↓": (0, 1), "→": (1, 0)}


class ScreenPanel(QWidget):
    def __init__(self, presenter: Presenter, display: Display, use: Callable[[Tool], None]) -> None:
        super().__init__()
        desk = self._desk = presenter.desk
        self._scene, self.display, self.feed = presenter.scene, display, Feed(presenter, display)
        self._onlooker, self._tool = Onlooker(), Tool()
        display.touched.connect(Fingers(desk, self.feed).touch)
        framing = Framing(presenter, display)
        self.tools = {"Drag it": framing, "Reveal": Revealing(presenter)}
        self.buttons: dict[str, QPushButton] = {}
        self.fog, self.form, self.state = Form(), Form(), text(style="muted")
        self.state.setFixedHeight(32)  # or the buttons would move under the pointer
        self.state.setAlignment(Qt.AlignmentFlag.AlignTop)
        page = QWidget()
        column = self._column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 8, 0)
        column.setSpacing(4)
        flips = {"Blackout": "blackout", "Freeze": "frozen"}
        self._row(
            {"Show": self.show_or_hide} | {n: partial(self.flip, k) for n, k in flips.items()}
        )
        column.addWidget(self.state)
        column.addWidget(text("Frame", "section"))
        scale = partial(self.flip, "true_scale")
        self._row({"True scale": scale, "Lock": self._lock, "Drag it": partial(use, framing)})
        steps = {name: partial(framing.step, *by) for name, by in _STEPS.items()}
        self._row({**steps, "Turn": lambda: display.adjust("turns", (display.turns + 1) % 4)})
        column.addWidget(text("Sight", "section"))
        column.addWidget(self.fog)
        self._row(
            {
                "Reveal": partial(use, self.tools["Reveal"]),
                "Cover all": lambda: desk.submit(Reveal()),
            }
        )
        column.addWidget(self.form)
        column.addStretch()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 8, 4, 4)
        layout.addWidget(scrolling(page))
        desk.changed.connect(self._refresh)
        display.changed.connect(self._refresh)
        self.feed.looked.connect(self._refresh)
        self._refresh()

    def _row(self, buttons: dict[str, Callable[[], object]]) -> None:
        row = QHBoxLayout()
        row.setSpacing(3)
        for name, does in buttons.items():
            self.buttons[name] = button(name, does, "brush", again=name in (*_STEPS, "Turn"))
            row.addWidget(self.buttons[name], 1)
        self._column.addLayout(row)

    def show_or_hide(self) -> None:
        self.display.set_wanted(not self.display.wanted)

    def flip(self, key: str) -> None:
        game = self._desk.game
        if key == "true_scale" and not self.display.centre and (own := party(game)):
            self.display.centre = game.fighters[own[0]].at  # the map's middle may be all fog
        self.display.adjust(key, not getattr(self.display, key))

    def _lock(self) -> None:
        display = self.display
        display.locked = None if display.locked else display.frame(self._desk.game.board)
        display.changed.emit()

    def follow(self, tool: Tool) -> None:
        self._tool = tool
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._scene.frame.show(self._frame())

    def _refresh(self) -> None:
        display, game = self.display, self._desk.game
        self._scene.frame.show([*self._frame(), *(self._veil() if self.isVisible() else ())])
        down = {"Show": display.wanted, "Blackout": display.blackout, "Freeze": display.frozen}
        down |= {"True scale": display.true_scale, "Lock": bool(display.locked)}
        for name, on in (down | {n: tool is self._tool for n, tool in self.tools.items()}).items():
            self.buttons[name].setCheckable(True)
            self.buttons[name].setChecked(on)
        self.state.setText(self._state())
        self.fog.show_fields({_FOG: game.fog, _EYES: self.feed.one_pair_of_eyes}, self._set_fog)
        now = asdict(display.setup) | {"diagonal": display.diagonal, "card": display.card}
        values: dict[Field, Value] = {field: now[field.key] for field in (*_SHOWN, *SCALE)}
        if len(others := tuple(display.others())) > 1:
            values[Field("display", "On", "choice", choices=others, section="Display")] = (
                display.setup.display or others[0]
            )
        self.form.show_fields(values, display.adjust)
        moving = [self.buttons[name] for name in ("True scale", "Drag it", "Turn", *_STEPS)]
        for widget in (*moving, *(self.form.editors[field.key].widget for field in SCALE)):
            widget.setEnabled(not display.locked)

    def _state(self) -> str:
        display, game = self.display, self._desk.game
        if not (display.wanted or display.remote):
            return "F11 shows the players’ view on a second display, or in a window."
        if display.wanted and not display.isVisible():
            return "Its display is unplugged. It comes back with it."
        if display.blackout or display.frozen:
            return (
                "The table is black." if display.blackout else "The table keeps its last picture."
            )
        if display.card:
            return "Change the diagonal until the blue card is the size of a bank card."
        if game.fog == "sight" and not party(game):
            return f"No one of the {' or '.join(game.player_sides)} is here to see anything."
        return "The players see all that is not shaded on your map."

    def _set_fog(self, key: str, value: Value) -> None:
        if key == "eyes":
            self.feed.one_pair_of_eyes = bool(value)
            self.display.changed.emit()
        else:
            self._desk.submit(SetFog(get_args(Fog)[get_args(Fog).index(value)]))

    def _frame(self) -> Iterator[Mark]:
        display = self.display
        if display.wanted or display.remote:
            area = display.frame(self._desk.game.board)
            left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
            corners = box_between((left, top), (right, bottom))
            held = "blacked out" if display.blackout else "frozen" if display.frozen else ""
            tone: Tone = "bad" if held else "guard"
            if display.true_scale:
                yield Mark("dashes", (*corners, corners[0]), tone)
            if held or display.true_scale:
                words = " · ".join(filter(None, ["Table", held, "locked" * bool(display.locked)]))
                yield Mark("tag", (((left + right) / 2, max(top, 0)),), tone, words, row=-1.2)

    def _veil(self) -> Iterator[Mark]:
        view = self._onlooker.view(self._desk.game, self._desk.session.survey, self.feed.eyes)
        if (known := view.known) is not None:
            unknown = shapely.box(0, 0, *view.game.board.size) - known
            yield Mark("veil", (), "dark", rings=rings_of(unknown))
