"""The view on the scene. It pans and zooms, and hands all other input to the active tool."""

from typing import cast

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsView, QWidget
from shiboken6 import isValid

from lanik_qt.model.board import FARTHEST
from lanik_qt.model.plane import Point
from lanik_qt.ui.map.crosshair import Crosshair
from lanik_qt.ui.map.scale import SCALE_BAR, paint_scale_bar
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.panels.widgets import ENTER, plain_tip
from lanik_qt.ui.tools.tool import Pointer, Tool, snapped

_CLOSEST = 240.0  # pixels to the metre
_ARROWS: tuple[int, ...] = (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Up)


def _with_keys(at: Point, event: QInputEvent) -> Pointer:
    held = event.modifiers()
    return Pointer(
        at,
        shift=bool(held & Qt.KeyboardModifier.ShiftModifier),
        control=bool(held & Qt.KeyboardModifier.ControlModifier),
    )


class _ScaleBar(QWidget):
    def __init__(self, view: QWidget, scene: MapScene) -> None:
        super().__init__(view)
        self._scene = scene
        self.resize(SCALE_BAR)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_scale_bar(painter, self._scene.zoom, self._scene.terms)


class MapView(QGraphicsView):
    menu_wanted = Signal(QPoint)
    # As shortcuts, these keys would be taken from an open menu.
    nudged, entered = Signal(float), Signal()

    def __init__(self, scene: MapScene) -> None:
        super().__init__(scene)
        self.map, self.tool = scene, Tool()
        self.setViewport(QWidget())  # PySide would load all its widget classes to wrap Qt's own
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setSceneRect(-2 * FARTHEST, -2 * FARTHEST, 4 * FARTHEST, 4 * FARTHEST)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.viewport().setMouseTracking(True)
        self.setAccessibleName("Battle map")
        self._scale_bar = _ScaleBar(self, scene)
        self.crosshair = Crosshair(scene, self)
        self.crosshair.stepped.connect(self._follow_keys)
        self._grabbed: QPoint | None = None
        self._panned = False
        self._held, self._void = False, False  # the left button; whether that press counts
        self._once = False  # of the tool that took the last press, which may have handed over
        self._typing: QWidget | None = None  # what the last click left the keys with
        self.pointed_at: Point = (0.0, 0.0)
        self.fitted = True  # until the GM chooses a view, it follows the window's size
        self._framed: QRectF | None = None

    def place(self, position: QPointF) -> Point:
        view, edge = self.viewportTransform(), FARTHEST - 1000.0
        x, y = (position.x() - view.dx()) / view.m11(), (position.y() - view.dy()) / view.m22()
        return max(-edge, min(edge, x)), max(-edge, min(edge, y))

    def pixel(self, place: Point) -> QPoint:
        return self.mapFromScene(QPointF(*place))

    def use(self, tool: Tool) -> None:
        """Keys will aim it from the pointer, or else from a square in the middle."""
        at = self.crosshair.at if self.crosshair.shown else self.pointed_at
        pointing = (self.underMouse() or self.crosshair.shown) and self.shows(at)
        self.put_down()
        self.tool = tool
        self.crosshair.rest(at if pointing else snapped(self.middle, self.map.game.board))
        self.viewport().setCursor(tool.cursor)

    def aim_from(self, selected: int | None) -> None:
        """The pointer stays where it is: a ping there must not give him away."""
        him = self.map.game.fighters.get(selected or 0)
        if him and self.tool.from_the_selected and self.shows(him.at):
            self.crosshair.move(self.tool, him.at)

    def put_down(self) -> None:
        self.tool.put_down()
        self.crosshair.rest(self.crosshair.at)

    def _set_zoom(self, zoom: float, middle: Point) -> None:
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.map.rescale(zoom, self.devicePixelRatioF(), middle)
        self._scale_bar.update()

    def _zoom_for(self, area: QRectF) -> float:
        return min(_CLOSEST, self.width() / area.width(), self.height() / area.height())

    def fit(self) -> None:
        self.frame(None)

    def frame(self, area: QRectF | None) -> None:
        """That part of the map, or all. It is kept in view when the window is resized."""
        self._framed = area
        area = area or self.map.extent()
        self._set_zoom(self._zoom_for(area), (area.center().x(), area.center().y()))
        self.centerOn(area.center())
        self.fitted = True

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        around = around or QRectF(self.viewport().rect()).center()
        held, farthest = self.place(around), self._zoom_for(self.map.extent()) / 4
        closest = _CLOSEST / self.map.game.board.grain
        self._set_zoom(max(farthest, min(closest, self.map.zoom * factor)), held)
        self.pan_by(around.toPoint() - self.pixel(held))

    def pan_by(self, pixels: QPoint) -> None:
        self.fitted = False
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - pixels.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - pixels.y())

    @property
    def middle(self) -> Point:
        return self.place(QRectF(self.viewport().rect()).center())

    def shows(self, place: Point) -> bool:
        return self.viewport().rect().contains(self.pixel(place))

    def reveal(self, place: Point) -> None:
        if not self.shows(place):
            self.pan_by(self.viewport().rect().center() - self.pixel(place))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scale_bar.move(10, self.height() - SCALE_BAR.height() - 10)
        if self.fitted:
            self.frame(self._framed)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._set_zoom(self.map.zoom, self.middle)
        elif event.type() == QEvent.Type.Leave:
            self.tool.hover(None)
        elif event.type() == QEvent.Type.ShortcutOverride and self.crosshair.shown:
            key = cast(QKeyEvent, event)  # Shift forces a feat, but Ctrl answers a player
            event.setAccepted(key.key() in ENTER and not _with_keys((0, 0), key).control)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        tool, crosshair = self.tool, self.crosshair
        pointer, aims = _with_keys(crosshair.at, event), tool.aimed and not self._held
        if event.key() in _ARROWS and not tool.arrow(way := 90 * _ARROWS.index(event.key())):
            if aims:
                crosshair.step(tool, way, short=pointer.shift)
            else:
                self.nudged.emit(way)
        elif event.key() in ENTER and not event.isAutoRepeat():
            if aims and crosshair.shown:
                crosshair.press(tool, pointer)
            elif tool.confirm():
                return
            elif aims:  # it must be seen before it acts
                crosshair.move(tool, crosshair.at)
            else:
                self.entered.emit()

    def _follow_keys(self, place: Point) -> None:
        self.pointed_at = place
        self.reveal(place)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.2 ** (event.angleDelta().y() / 120), event.position())

    def pointer_at(self, screen: QPoint) -> Pointer | None:
        """For a drag that began outside the map."""
        position = self.viewport().mapFromGlobal(screen)
        return (
            Pointer(self.place(QPointF(position)))
            if self.viewport().rect().contains(position)
            else None
        )

    def _pointer(self, event: QMouseEvent) -> Pointer:
        return _with_keys(self.place(event.position()), event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if event.button() == Qt.MouseButton.LeftButton:
            if not self.crosshair.held:  # or this click ends what Enter began
                self.tool.press(self._pointer(event))
            self.crosshair.rest(self.place(event.position()))
            self._held, self._void, self._once = True, False, self.tool.once
        else:
            self._grabbed, self._panned = event.position().toPoint(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._once and event.button() == Qt.MouseButton.LeftButton:
            self._void = True
            if self._typing and isValid(self._typing):  # Qt has just taken the keys from it
                self._typing.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.mousePressEvent(event)

    @property
    def drawing(self) -> bool:
        return (self._held and not self._void) or self.crosshair.held

    def call_off(self) -> bool:
        """Drops what is being dragged out, and says whether anything was."""
        held = self._held or self.crosshair.held
        if self.drawing:
            self._void, self.crosshair.held = True, False
            self.tool.leave()
        return held

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            moved = event.position().toPoint() - self._grabbed
            if self._panned or moved.manhattanLength() >= QApplication.startDragDistance():
                self._grabbed, self._panned = event.position().toPoint(), True
                self.pan_by(moved)
        elif event.buttons() & Qt.MouseButton.LeftButton:
            if not self._void:
                self.tool.drag(self._pointer(event))
        elif self.crosshair.held:
            self.pointed_at = self.place(event.position())
            self.crosshair.move(self.tool, self.pointed_at)
        else:
            self._held = False  # a dialog may have taken the release
            self.pointed_at = self.place(event.position())
            self.crosshair.rest(self.pointed_at)
            self.setToolTip(
                plain_tip(words) if (words := self.map.note_at(self.pointed_at)) else ""
            )
            self.tool.hover(self._pointer(event))
            self.viewport().setCursor(self.tool.cursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = False
            if not self._void:
                self.tool.release(self._pointer(event))
            self._typing = self.window().focusWidget()
        elif self._grabbed is not None:
            self._grabbed = None
            if event.button() == Qt.MouseButton.RightButton and not (
                self._panned or self.tool.confirm()
            ):
                self.menu_wanted.emit(event.position().toPoint())
