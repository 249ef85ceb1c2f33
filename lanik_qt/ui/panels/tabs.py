"""Tabs whose panels are made when they are first wanted, so that starting does not wait."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget


class Tabs(QTabWidget):
    def __init__(self, panels: Mapping[str, Callable[[], QWidget]]) -> None:
        """Each callable gives the same panel every time."""
        super().__init__()
        self._panels = panels
        for name in panels:
            self.addTab(QWidget(), name)
        self.setTabPosition(QTabWidget.TabPosition.South)  # where no taller tab moves them
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.currentChanged.connect(self._fill)
        self._fill()

    @property
    def current(self) -> str:
        return self.tabText(self.currentIndex())

    def turn_to(self, name: str) -> None:
        self.setCurrentIndex(list(self._panels).index(name))

    def turn_by(self, tabs: int) -> None:
        self.setCurrentIndex((self.currentIndex() + tabs) % self.count())

    def _fill(self) -> None:
        if (page := self.currentWidget()).layout() is None:
            layout, panel = QVBoxLayout(page), self._panels[self.current]()
            layout.setContentsMargins(0, 0, 0, 0)
            layout.addWidget(panel)
            if page.isVisible():
                panel.show()  # at once, so that it can take the keyboard
