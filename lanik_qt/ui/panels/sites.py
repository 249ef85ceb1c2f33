"""The choice between a game's maps."""

from PySide6.QtCore import Qt

from lanik_qt.model.commands import Visit
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.widgets import Choice


class SiteChooser(Choice):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._listed: dict[int, str] = {}
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaximumWidth(200)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self.activated.connect(lambda row: desk.submit(Visit(list(self._listed)[row])))
        desk.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        game = self._desk.game
        listed = {site: game.site_name(site) for site in game.sites}
        if listed != self._listed:
            self._listed = listed
            self.clear()
            self.addItems(list(listed.values()))
        self.setCurrentIndex(list(listed).index(game.site))
        if self.parentWidget() or len(listed) == 1:  # shown with no parent, it would be a window
            self.setVisible(len(listed) > 1)
