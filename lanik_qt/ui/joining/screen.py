"""A spectator's computer as the table screen."""

from itertools import takewhile

import shapely
from msgspec.structs import asdict
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from lanik_qt.engine.atlas import GuestSession, shape_of_all
from lanik_qt.engine.bulletin import bulletin
from lanik_qt.engine.fog import NOWHERE, WALL_FACE
from lanik_qt.engine.views import View
from lanik_qt.geometry.vision import Area
from lanik_qt.model.marks import Mark
from lanik_qt.net.messages import Framing, Glass, Ping, Tile
from lanik_qt.ui.joining.mosaic import laid
from lanik_qt.ui.joining.visit import Visit
from lanik_qt.ui.map.pings import Pings
from lanik_qt.ui.panels.forms import Form
from lanik_qt.ui.panels.widgets import button, text
from lanik_qt.ui.screen.display import Display
from lanik_qt.ui.screen.panel import EDGE, SCALE
from lanik_qt.ui.screen.projector import Projector


class SpectatorScreen(QWidget):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        news = visit.news
        assert news.glimpse and news.atlas
        self._visit, self.session = visit, GuestSession(news.glimpse, news.atlas)
        self.display, self.pings = Display(self), Pings(self)
        self._known = NOWHERE, NOWHERE  # as it came, and less the margin that the fog adds again
        self._glass: Glass | None = None
        self.projector, self._soon = Projector(self._view()), QTimer(self)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.display)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self._draw)
        self.display.changed.connect(self._soon.start)
        self.pings.changed.connect(self._show_pings)
        visit.tiled.connect(self._lay)
        visit.pinged.connect(self._pinged)
        visit.stated.connect(self._introduce)

    def _view(self) -> View:
        news = self._visit.news
        assert news.glimpse and news.atlas
        if news.atlas.known is not self._known[0]:
            inner = shapely.buffer(news.atlas.known.shape, -WALL_FACE, quad_segs=1)
            self._known = news.atlas.known, Area(inner & shapely.box(0, 0, *news.atlas.board.size))
        eyeful, known = news.glimpse.eyeful, self._known[1]
        seen = known if eyeful.seen is None else Area(shape_of_all(eyeful.seen) & known.shape)
        return View(self.session.game, [seen] * bool(seen.shape.area), known, eyeful.glows)

    def follow(self) -> None:
        news, display = self._visit.news, self.display
        assert news.glimpse and news.atlas and news.status
        self.session.take(news.glimpse, news.atlas, ())
        if not news.atlas.charted:
            self.projector.lay(None)
        self.projector.show(self._view())
        framing = news.status.framing or Framing()
        display.blackout, display.true_scale = framing.blackout, framing.true_scale
        display.centre, display.turns = framing.centre, framing.turns
        display.locked = (
            (display.locked or display.frame(news.atlas.board)) if framing.locked else None
        )
        self._soon.start()

    def _lay(self, tile: Tile) -> None:
        ground = self.projector.ground
        ground.backdrop.picture, box = laid(tile, ground.backdrop.picture, ground.backdrop.area)
        ground.relit.emit(box)
        self._soon.start()

    def _pinged(self, ping: Ping) -> None:
        self.pings.add(ping.at, self.session.game.board.square, ping.by)

    def _show_pings(self, marks: list[Mark]) -> None:
        self.projector.pieces.results.show(marks)
        self._soon.start()

    def _introduce(self) -> None:
        self._glass = None
        self._soon.start()

    def _draw(self) -> None:
        here, lines = {None, *self.session.game.fighters}, self._visit.news.lines
        rolls = [
            line
            for line in lines
            if (line.report.roll is not None and line.report.actor in here)
            or (line.report.blow and line.report.damage)
        ]
        latest = takewhile(lambda line: line.segment == rolls[-1].segment, reversed(rolls))
        reports = [line.report for line in latest][::-1]
        self.projector.cast(self.display, bulletin(reports, self.session.game, self.session.judge))
        squares = self.display.squares
        if (
            glass := Glass(*(max(1, min(1000, n)) for n in (squares.width(), squares.height())))
        ) != self._glass:
            self._glass = glass
            self._visit.guest.mention(glass)


class SetUpDialog(QDialog):
    def __init__(self, display: Display, parent: QWidget) -> None:
        super().__init__(parent)
        self._display, self.form = display, Form()
        self.setWindowTitle("This screen")
        layout = QVBoxLayout(self)
        layout.addWidget(
            text(
                "The GM frames the map in his Table tab. For true scale, give this screen’s size.",
                "muted",
            )
        )
        layout.addWidget(self.form)
        layout.addWidget(button("Close", self.close))
        display.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        display = self._display
        now = asdict(display.setup) | {"diagonal": display.diagonal, "card": display.card}
        self.form.show_fields({field: now[field.key] for field in (*SCALE, EDGE)}, display.adjust)
