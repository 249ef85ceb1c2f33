"""Two rooms with a door between them, and what the players' screen shows of them."""

import numpy as np
import tomli_w
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from arena import wall

BLACK = 0xFF000000


def scenario(path, *fighters, walls=(), **keys):
    rooms = [
        wall((0, 0), (20, 0), (20, 10), (0, 10), (0, 0)),
        *(wall((10, 0), (10, 4)), wall((10, 4), (10, 6), kind="door"), wall((10, 6), (10, 10))),
    ]
    table = {"size": [20, 10], "walls": [*rooms, *walls], **keys}
    path.write_text(tomli_w.dumps({"title": "T", "map": table, "fighters": list(fighters)}))
    return path


def focus(gm):
    gm.window.activateWindow()
    for _ in range(3):
        QApplication.processEvents()


def picture(gm):
    focus(gm)
    return gm.players.display.grab().toImage()


def unlike(first, second):
    """How many pixels differ by more than rounding."""
    a, b = (np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (first, second))
    return (abs(a - b).reshape(-1, 4).max(axis=1) > 8).sum()


def pixel(gm, at):
    display = gm.players.display
    area = display.frame(gm.game.board)
    zoom = display.width() / area.width()
    return QPoint(round((at[0] - area.left()) * zoom), round((at[1] - area.top()) * zoom))


def shows(gm, at):
    return picture(gm).pixel(pixel(gm, at)) != BLACK
