"""Our own SVG icons and emblems, in any colour."""

from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lanik_qt.model.bundled import RESOURCES
from lanik_qt.ui import theme


@cache
def drawing(name: str, colour: str) -> QSvgRenderer:
    svg = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    return QSvgRenderer(svg.replace(b"currentColor", colour.encode()))


def icon(name: str, colour: str = "#000", side: int = 60) -> QIcon:
    pixmap = blank(side, side, 1.0)
    with QPainter(pixmap) as painter:
        drawing(name, colour).render(painter)
    return QIcon(pixmap)


def tool_icon(name: str) -> QIcon:
    """Qt's own greying hardly shows in the dark."""
    made = icon(name, theme.current().text)
    if name in ("undo", "redo"):
        made.addPixmap(icon(name, theme.current().line).pixmap(60), QIcon.Mode.Disabled)
    return made


def blank(width: int, height: int, ratio: float) -> QPixmap:
    """A clear pixmap of this many logical pixels, sharp at the given scaling."""
    pixmap = QPixmap(QSize(width, height) * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
