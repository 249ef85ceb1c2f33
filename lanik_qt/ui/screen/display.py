"""The window on the players' display, and the part of the map that it frames."""

import math
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QHideEvent,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
    QTouchEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from lanik_qt.engine.bulletin import Bulletin
from lanik_qt.files.preferences import Edge, Setup, prefer, preferred
from lanik_qt.model.board import Board
from lanik_qt.model.plane import Point, between
from lanik_qt.model.state import Value
from lanik_qt.ui import theme
from lanik_qt.ui.map.shapes import pen
from lanik_qt.ui.render import widened
from lanik_qt.ui.screen.strip import strip

_INCH = 25.4
_CARD = QSizeF(85.6, 53.98)  # a bank card, in millimetres
# Lettering is about this share of the screen's shorter side.
_LETTER = 1 / 38


class Display(QWidget):
    """It outlives a game, so that it can stay frozen while the GM opens another."""

    changed = Signal()
    touched = Signal(int, object, object)  # a finger, its state, and where it is on the map

    def __init__(self, gm: QWidget) -> None:
        super().__init__()
        self._gm, self.setup = gm, preferred(Setup)
        self.wanted = self.blackout = self.frozen = self.true_scale = self.card = False
        self.centre: Point | None = None
        self.turns = 0
        self.fed_by: object = None  # the game that is open now
        self.remote: QSizeF | None = None  # the squares that a spectator's screen shows
        self.locked: QRectF | None = None
        self._image, self._area, self._turned = QImage(), QRectF(), 0
        self._news: Bulletin | None = None
        self._strip: tuple[tuple[object, ...], QImage] = ((), QImage())
        self._on = ""  # the name of the display that it fills
        self.setWindowTitle("Lanik: table screen")
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setCursor(Qt.CursorShape.BlankCursor)
        for attribute in ("AcceptTouchEvents", "ShowWithoutActivating", "OpaquePaintEvent"):
            self.setAttribute(Qt.WidgetAttribute[f"WA_{attribute}"])
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(960, 540)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._plugged)
        app.screenRemoved.connect(self._unplugged)

    def others(self) -> dict[str, QScreen]:
        screens = (each for each in QGuiApplication.screens() if each is not _screen_of(self._gm))
        return {each.name() or "Second display": each for each in screens}

    def set_wanted(self, wanted: bool) -> None:
        """With no second display it is an ordinary window, which can be shared in a call."""
        self.wanted, others = wanted, self.others()
        self._on = self.setup.display if self.setup.display in others else next(iter(others), "")
        self.hide()
        if wanted and self._on:
            self.setScreen(others[self._on])
            self.setGeometry(others[self._on].geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)  # it must not take the keys
            self.show()
        elif wanted:
            self.showNormal()
        self.changed.emit()

    def _plugged(self) -> None:
        if self.wanted:
            self.set_wanted(True)

    def _unplugged(self) -> None:
        """The system would move it over the GM's own window."""
        if self._on and self._on not in self.others():
            self.hide()
            self.changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.frozen:  # by the time it shows again, that picture may be a secret
            self.wipe()

    def wipe(self) -> None:
        self.present(QImage(), QRectF(), None)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.wanted = False
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.changed.emit()

    def adjust(self, key: str, value: Value) -> None:
        if key in self.setup.__struct_fields__:
            self.setup = replace(self.setup, **{key: value})
            prefer(self.setup)
        else:
            setattr(self, key, value)
        if key == "display":
            self.set_wanted(self.wanted)
        self.changed.emit()
        self.update()

    @property
    def _glass(self) -> QRect:
        """What the set does not cut off."""
        x, y = (round(side * self.setup.overscan / 2) for side in (self.width(), self.height()))
        return self.rect().adjusted(x, y, -x, -y)

    @property
    def diagonal(self) -> float:
        reported = _screen_of(self).physicalSize()
        inches = round(math.hypot(reported.width(), reported.height()) / _INCH, 1)
        return self.setup.diagonal or max(5.0, min(300.0, inches))

    @property
    def _dots(self) -> float:
        """Pixels to the millimetre."""
        whole = _screen_of(self).size()
        shown = math.hypot(whole.width(), whole.height()) * (1 - self.setup.overscan)
        return shown / (self.diagonal * _INCH)

    @property
    def pixels(self) -> QSize:
        """Of the picture before it is turned."""
        size = self._glass.size() * self.devicePixelRatioF()
        return size.transposed() if self.turns % 2 else size

    @property
    def squares(self) -> QSizeF:
        """That it shows at true scale."""
        square = (25.0 if self.setup.square == "25 mm" else _INCH) * self._dots
        return QSizeF(self._glass.size()) * (1 / square)

    def frame(self, board: Board) -> QRectF:
        if self.locked:
            return self.locked
        if not self.true_scale:
            return self._whole(board)
        squares = self.remote if self.remote and not self.wanted else self.squares
        area = QRectF(
            QPointF(), (squares.transposed() if self.turns % 2 else squares) * board.square
        )
        centre = self.centre or between((0, 0), board.size)
        area.moveCenter(
            QPointF(*(max(0, min(n, most)) for n, most in zip(centre, board.size, strict=True)))
        )
        return area

    def _whole(self, board: Board) -> QRectF:
        """With room beside it for the turn order."""
        area, edge = QRectF(0, 0, *board.size), get_args(Edge).index(self.setup.edge)
        if self.setup.edge != "nowhere":
            fitted = widened(area, self.pixels)
            room = [0.0] * 4  # bottom, left, top and right, before the picture is turned
            room[(edge - self.turns) % 4] = 0.15 * min(fitted.width(), fitted.height())
            area.adjust(-room[1], -room[2], room[3], room[0])
        return widened(area, self.pixels)

    def present(self, image: QImage, area: QRectF, news: Bulletin | None) -> None:
        self._image, self._area, self._news, self._turned = image, area, news, self.turns
        self.update()

    def _placing(self) -> QTransform:
        """From the picture to the window."""
        middle, shrink = QRectF(self._glass).center(), 1 / self.devicePixelRatioF()
        place = QTransform.fromTranslate(middle.x(), middle.y()).rotate(90 * self._turned)
        return place.scale(shrink, shrink).translate(
            -self._image.width() / 2, -self._image.height() / 2
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.blackout or self._image.size() != self.size() or self._turned:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if self.blackout:
                return
            painter.setTransform(self._placing())
            painter.drawImage(0, 0, self._image)
            painter.setTransform(QTransform.fromTranslate(*_pair(QRectF(self._glass).center())))
            if self.card:
                size = _CARD * self._dots
                painter.setPen(pen("#fff", 1))
                painter.setBrush(Qt.GlobalColor.darkBlue)
                painter.drawRect(
                    card := QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)
                )
                painter.setFont(theme.font(max(9, round(size.height() / 10))))
                painter.drawText(card, Qt.AlignmentFlag.AlignCenter, "Lay a bank card here")
            if self._news and self.setup.edge != "nowhere":
                self._paint_strip(painter, self._news)

    def _paint_strip(self, painter: QPainter, news: Bulletin) -> None:
        turns, ratio = get_args(Edge).index(self.setup.edge), self.devicePixelRatioF()
        size = (self._glass.size().transposed() if turns % 2 else self._glass.size()) * ratio
        if self._strip[0] != (news, size):
            letter = max(10, round(min(size.width(), size.height()) * _LETTER))
            self._strip = (news, size), strip(news, size.width(), letter)
        image = self._strip[1]
        painter.rotate(90 * turns)
        painter.scale(1 / ratio, 1 / ratio)
        painter.drawImage(QPointF(-size.width() / 2, size.height() / 2 - image.height()), image)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QTouchEvent):
            return super().event(event)
        if self.setup.touch and not (self.blackout or self.frozen or self._image.isNull()):
            back, scale = self._placing().inverted()[0], self._area.width() / self._image.width()
            for finger in event.points():
                at = self._area.topLeft() + back.map(finger.position()) * scale
                self.touched.emit(finger.id(), finger.state(), _pair(at))
        event.accept()
        return True


def _screen_of(window: QWidget) -> QScreen:
    """PySide takes what `QWidget.screen` returns for the widget's own, and deletes it with it."""
    return (
        QGuiApplication.screenAt(window.window().geometry().center())
        or QGuiApplication.primaryScreen()
    )


def _pair(point: QPointF) -> Point:
    return point.x(), point.y()
