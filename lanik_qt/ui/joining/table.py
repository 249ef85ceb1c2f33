"""A player's map with its panel."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from lanik_qt.engine.atlas import GuestSession
from lanik_qt.engine.wishes import Walk
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point
from lanik_qt.net.messages import Ping
from lanik_qt.net.replica import Told
from lanik_qt.ui.joining.desk import GuestDesk
from lanik_qt.ui.joining.scene import GuestScene
from lanik_qt.ui.joining.sheet import SheetDialog
from lanik_qt.ui.joining.side import Side
from lanik_qt.ui.joining.tool import GuestCard, GuestTool
from lanik_qt.ui.joining.visit import Visit
from lanik_qt.ui.map.pings import Pings
from lanik_qt.ui.map.view import MapView
from lanik_qt.ui.panels.hint import Hint
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.scout import Scout
from lanik_qt.ui.tools.ruler import Ruler
from lanik_qt.ui.tools.tool import Tool

_IN_BATTLE = "Drag your unit to order a march · Click an enemy to attack it · Right-click pings"


class GuestTable(QWidget):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        news = visit.news
        assert news.glimpse and news.atlas
        self._visit, self._shown, self._framed = visit, Told(lines=news.lines), False
        desk = self.desk = GuestDesk(visit, GuestSession(news.glimpse, news.atlas), self)
        self.scene = GuestScene(desk.session, self)
        self.presenter = Presenter(desk, self.scene)
        self.scout, self.view = Scout(self.presenter), MapView(self.scene)
        self.card, self.side, self.pings = GuestCard(desk, self.view, self), Side(desk), Pings(self)
        self.play, self.ruler = GuestTool(self.presenter, self.view), Ruler(self.presenter)
        self.sheet = SheetDialog(desk, self)
        self.side.sheet.clicked.connect(self.sheet.show)
        self.hint = Hint()
        layout, left = QHBoxLayout(self), QVBoxLayout()
        left.addWidget(self.view, 1)
        left.addWidget(self.hint)
        layout.addLayout(left, 1)
        layout.addWidget(self.side)
        for each in (layout, left):
            each.setContentsMargins(0, 0, 0, 0)
            each.setSpacing(0)
        self.use(self.play)
        self.pings.changed.connect(self.scene.pings.show)
        self.view.menu_wanted.connect(self._ping_at)
        visit.tiled.connect(self.scene.lay)
        visit.pinged.connect(self._pinged)

    def use(self, tool: Tool) -> None:
        self.view.use(tool)
        self.view.aim_from(self.desk.actor)
        self._show_hint()
        self.view.setFocus()

    def _show_hint(self) -> None:
        orders = self.view.tool is self.play and self.desk.game.embattled
        self.hint.setText(_IN_BATTLE if orders else self.view.tool.hint)

    def ping(self, at: Point) -> None:
        self._visit.guest.mention(Ping(at))

    def _ping_at(self, pixel: QPoint) -> None:
        self.ping(self.view.place(QPointF(pixel)))

    def _pinged(self, ping: Ping) -> None:
        self.pings.add(ping.at, self.desk.game.board.square, ping.by)

    def follow(self) -> None:
        was, news = self._shown, self._visit.news
        assert news.glimpse and news.atlas and news.status
        self._shown, had = news, {line.number for line in was.lines}
        fresh = [n.report for n in news.lines if n.number not in had and news.atlas.charted]
        roles = [status and (status.own, status.exact) for status in (was.status, news.status)]
        self.scene.see(news.glimpse.eyeful, news.atlas)
        if news.glimpse is not was.glimpse or fresh or roles[0] != roles[1]:
            self.desk.take(fresh)
        elif news.atlas is not was.atlas:  # the results of the act that uncovered it stay
            self.desk.take(
                act.reports
                if (act := self.desk.session.history.last) and self.scene.results.marks
                else ()
            )
        self.scene.requests.show(self._requests(news))
        self.desk.go_on()
        self.side.refresh()
        self._show_hint()
        if was.atlas and was.atlas.board.size != news.atlas.board.size:
            self._framed = False
        fighters = self.desk.game.fighters
        if news.atlas.charted and (self._outgrown() or not self._framed):
            self._framed = bool(fighters or news.atlas.known.shape.area)
            self.view.fit()
        his = was.status.own if was.status else self.desk.own
        if given := [id for id in self.desk.own if id not in his]:
            more = " N turns from one to the next." * (len(self.desk.own) > 1)
            others = f" and {len(given) - 1} more" * (len(given) > 1)
            self.desk.informed.emit(f"You now play {fighters[given[0]].name}{others}.{more}")
        if self.desk.actor is not None and was.glimpse and not self.desk.dragging:
            at, before = (
                self.desk.game.fighters[self.desk.actor].at,
                was.glimpse.game.fighters.get(self.desk.actor),
            )
            if not before or before.at != at:
                self.view.reveal(at)

    def _outgrown(self) -> bool:
        """Until he chooses a view of his own, it shows all that he knows."""
        if not self.view.fitted or self.desk.dragging:
            return False
        known = self.scene.extent().adjusted(1, 1, -1, -1)
        corners = (known.left(), known.top()), (known.right(), known.bottom())
        return not all(map(self.view.shows, corners))

    def _requests(self, news: Told) -> Iterator[Mark]:
        for wish in news.status.waiting if news.status else ():
            if isinstance(wish, Walk):
                yield Mark("arrow", wish.path, "warn")
                yield Mark("tag", wish.path[-1:], "warn", "waits for the GM")
