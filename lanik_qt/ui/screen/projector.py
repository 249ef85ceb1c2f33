"""Draws the players' view. It is given nothing else, so it has no secret to let slip."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QTransform

from lanik_qt.engine.bulletin import Bulletin
from lanik_qt.engine.fog import WALL_FACE, lamplight
from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.views import View
from lanik_qt.model.marks import Mark
from lanik_qt.ui.map.night import lit_outline
from lanik_qt.ui.map.pictures import Mipmap
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.shapes import polygon
from lanik_qt.ui.render import bands, draw, paint_scene, widened
from lanik_qt.ui.screen.fog import Fog, with_its_walls

if TYPE_CHECKING:
    from lanik_qt.ui.screen.display import Display

# Names and numbers on tokens are drawn as if the screen's shorter side had this many pixels.
_READABLE = 640


class _Pieces(MapScene):
    """All that moves, drawn over the ground and its fog."""

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        pass

    def show_map(self) -> None:
        pass


def _placed(area: QRectF, size: QSize) -> QTransform:
    zoom = size.width() / area.width()
    return QTransform.fromTranslate(-area.left(), -area.top()) * QTransform.fromScale(zoom, zoom)


def surveyed(view: View) -> Surveyor:
    """The slow part of a projector's work on a new map, which any thread may do."""
    surveyor = Surveyor(view.game)
    lamplight(view.game, surveyor.measure(view.game))
    return surveyor


class Projector:
    def __init__(
        self, view: View, surveyor: Surveyor | None = None, owner: QObject | None = None
    ) -> None:
        session = Session(History(view.game), surveyor)
        self.surveyor, self.ground, self.pieces = (
            session.surveyor,
            MapScene(session, owner),
            _Pieces(session, owner),
        )
        self.ground.game = replace(view.game, fighters={}, dropped=())
        # Or the far side of a wall would tell of a lamp behind it.
        self.ground.backdrop.unlit = WALL_FACE * 1.2
        self.pieces.tokens.discreet = True
        self._fog = Fog(QImage(), QTransform(), self.ground.backdrop)
        self._lit: tuple[object, ...] = ()
        self._stale, self._open = QRectF(), view.game.open_doors
        self.ground.relit.connect(self._outdate)
        self._scale = (0.0, 0.0)
        self.show(view)

    def show(self, view: View) -> None:
        self.view, game = view, view.game
        survey = self.surveyor.measure(game)
        self.ground.show_ground(game, survey)
        self.ground.backdrop.labels = view.labels
        swung, self._open = self._open ^ game.open_doors, game.open_doors
        for door in filter(None, map(survey.walls.walls.get, swung)):
            self._outdate(polygon(door.points).boundingRect().adjusted(-2, -2, 2, 2))
        self.pieces.show(game, survey, ())
        self.pieces.torches.show(view.glows)
        self.pieces.place_labels()

    def expect(self, view: View) -> None:
        """Does what can be done ahead for a view, and shows nothing of it."""
        backdrop = self.ground.backdrop
        if view.game.board is self.view.game.board:
            for pool in lamplight(view.game, self.surveyor.measure(view.game)):
                lit_outline(pool, backdrop.unlit)
            for part in view.seen or ():
                with_its_walls(part, backdrop)

    def _outdate(self, box: QRectF) -> None:
        self._stale |= box

    def lay(self, picture: Mipmap | None, marks: Iterable[Mark] = ()) -> None:
        """What lies on the ground, and so under the fog."""
        self.ground.backdrop.picture = picture
        self.ground.tactics.show(marks)

    def cast(self, display: "Display", news: Bulletin) -> None:
        area, size = display.frame(self.view.game.board), display.pixels
        ratio = max(1.0, round(min(size.width(), size.height()) / _READABLE * 4) / 4)
        display.present(self.draw(area, size, ratio), area, news)

    def draw(self, area: QRectF, size: QSize, ratio: float = 1.0) -> QImage:
        """`ratio` enlarges the lettering."""
        view, ground, area = self.view, self.ground, widened(area, size)
        place, backdrop = _placed(area, size), ground.backdrop
        laid = (
            backdrop.walls,
            backdrop.picture,
            backdrop.grid,
            backdrop.labels,
            ground.tactics.marks,
        )
        stale, self._stale = self._stale, QRectF()
        if (lit := (area, size, laid, view.game.light)) != self._lit:
            self._lit, self._fog = lit, Fog(draw(ground, area, size), place, backdrop)
        elif not stale.isNull():
            box = place.mapRect(stale).toAlignedRect()
            paint_scene(ground, self._fog.ground, area, box)
            self._fog.touch_up(box)
        image = (
            self._fog.ground.copy()
            if view.seen is None
            else self._fog.over(view.seen, view.remembered)
        )
        return self._with_pieces(image, area, ratio)

    def still(self, area: QRectF, size: QSize) -> QImage:
        """A picture of any size, band by band, of which nothing is kept."""
        view, image = self.view, draw(self.ground, area := widened(area, size), size)
        for band in bands(size) if view.seen is not None else ():
            place = _placed(area, size) * QTransform.fromTranslate(0, -band.top())
            fog = Fog(image.copy(band), place, self.ground.backdrop)
            with QPainter(image) as painter:
                painter.drawImage(band.topLeft(), fog.over(view.seen or (), view.remembered))
        return self._with_pieces(image, area, 1.0)

    def _with_pieces(self, image: QImage, area: QRectF, ratio: float) -> QImage:
        if (scale := (image.width() / area.width() / ratio, ratio)) != self._scale:
            self._scale = scale
            self.pieces.rescale(*scale)
        image.setDevicePixelRatio(ratio)
        paint_scene(self.pieces, image, area)
        image.setDevicePixelRatio(1)
        return image
