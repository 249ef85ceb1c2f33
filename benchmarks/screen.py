"""The real window and the plain view that it is measured against."""

import math
import statistics
import time
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QBrush, QMouseEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsScene, QGraphicsView

from lanik_qt.ui.sweeper import sweep
from lanik_qt.ui.table import Table
from lanik_qt.ui.window import Window

VIEW = QSize(1920, 1080)


def _behind() -> bool:
    """Whether either screen has yet to catch up."""
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]
    return any(
        table.scene.behind.isActive() or ("players" in vars(table) and table.players.feed.surveying)
        for table in filter(None, (window.table for window in windows))
    )


def timed(step: Callable[[], object]) -> float:
    """Milliseconds for the step and all the painting that follows from it."""
    start = time.perf_counter()
    step()
    for _ in range(3):
        QApplication.processEvents()
    while _behind():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()
    sweep()  # as the event loop would
    return (time.perf_counter() - start) * 1000


def rest(seconds: float, until: Callable[[], object] = bool) -> None:
    """In a real event loop, which leaves the interpreter to other threads."""
    loop = QEventLoop()
    while True:
        QTimer.singleShot(round(seconds * 1000), loop.quit)
        loop.exec()
        if until is bool or until():
            return


def longest_stall(step: Callable[[], object]) -> float:
    """The most milliseconds in which the window answered to nothing."""
    beats, pulse = [time.perf_counter()], QTimer()
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start(5)
    timed(step)
    beats.append(time.perf_counter())
    return max(b - a for a, b in pairwise(beats)) * 1000


def p95(times: Iterable[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def seat(window: Window, path: Path) -> Table:
    """Opens the file, with the whole map in a 1920×1080 view."""
    window.open(path)
    rest(0.2)  # in which the last game is cleared away
    table = window.table
    while table.desk.game.board.picture and not table.scene.backdrop.picture:
        time.sleep(0.01)
        QApplication.processEvents()
    window.notice.hide()
    timed(lambda: window.resize(window.size() + VIEW - table.view.viewport().size()))
    time.sleep(0.2)
    timed(table.view.fit)
    assert table.view.viewport().size() == VIEW
    return table


def mouse(table: Table, kind: QEvent.Type, at: QPoint, *, held: bool = True) -> None:
    port, left, none = table.view.viewport(), Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    buttons = (none if kind == QEvent.Type.MouseMove else left, left if held else none)
    places = QPointF(at), QPointF(port.mapToGlobal(at))
    QApplication.sendEvent(
        port, QMouseEvent(kind, *places, *buttons, Qt.KeyboardModifier.NoModifier)
    )


def drag_steps(table: Table, steps: int = 300) -> list[float]:
    """Drags fighter 1 to and fro between a wall and four enemies, bumping into both."""
    table.desk.select([1])
    rest(0.05, lambda: not table.scout.errand.busy)  # it builds the ways
    mouse(table, QEvent.Type.MouseButtonPress, table.view.pixel(table.desk.game.fighters[1].at))
    way = [(5 - 4 * math.cos(n / 24), 0.9 + 0.6 * math.sin(n / 5)) for n in range(steps)]
    board, times, explained = table.desk.game.board, [], 0
    way = [(x * board.square, (y + 0.6) * board.square) for x, y in way] if board.hexes else way
    for place in way:
        times.append(
            timed(lambda place=place: mouse(table, QEvent.Type.MouseMove, table.view.pixel(place)))
        )
        explained += table.card.isVisible()
    assert explained > steps * (0.3 if board.hexes else 0.8), (
        "the chances must be part of what is timed"
    )
    table.play.leave()
    return times


def plain_repaint(table: Table, picture: Path) -> float:
    """The median of full repaints of the same things as stock items, seen the same way."""
    scene, game = QGraphicsScene(), table.desk.game
    ground = scene.addPixmap(QPixmap(str(picture)))
    ground.setScale(game.board.size[0] / ground.pixmap().width())
    for piece in table.desk.session.survey.walls.pieces:
        scene.addLine(*piece.a, *piece.b, QPen(Qt.GlobalColor.black, 0))
    for fighter in game.fighters.values():
        (x, y), wide = fighter.at, table.desk.session.survey.bodies[fighter.id].width
        scene.addEllipse(
            x - wide / 2,
            y - wide / 2,
            wide,
            wide,
            QPen(Qt.GlobalColor.black, 0),
            QBrush(Qt.GlobalColor.red),
        )
        label = scene.addSimpleText(fighter.name)
        label.setScale(1 / table.scene.zoom)
        label.setPos(x - 0.5, y + 0.5)
    view = QGraphicsView(scene)
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setRenderHint(QPainter.RenderHint.Antialiasing)
    view.setTransform(table.view.transform())
    view.resize(VIEW)
    timed(view.show)
    time.sleep(0.2)
    times = [timed(view.viewport().repaint) for _ in range(40)]
    timed(view.close)
    return statistics.median(times)
