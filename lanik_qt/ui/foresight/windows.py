"""Opens the forecast, the balance and the replay for one game."""

from collections.abc import Callable
from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QWidget

from lanik_qt.engine.forecast import Forecast
from lanik_qt.engine.history import History
from lanik_qt.engine.runs import Run, recorded
from lanik_qt.engine.session import Session
from lanik_qt.model.commands import HandOver
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.foresight.balance import BalanceDialog
from lanik_qt.ui.foresight.forecast import ForecastDialog
from lanik_qt.ui.foresight.replay import ReplayDialog, rewound
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.planner import Planner
from lanik_qt.ui.waiting import waited_for


class Foresight:
    def __init__(
        self,
        desk: Desk,
        scene: MapScene,
        planner: Planner,
        parent: QWidget,
        branch: Callable[[History], None],
    ) -> None:
        self._desk, self._scene, self._parent, self._branch = desk, scene, parent, branch
        self._planner = planner

    @cached_property
    def forecasting(self) -> ForecastDialog:
        dialog = ForecastDialog(self._desk, self._scene, self._parent)
        dialog.watched.connect(self._watch)
        return dialog

    @cached_property
    def balancing(self) -> BalanceDialog:
        return BalanceDialog(self._desk, self._parent)

    def forecast(self) -> None:
        dialog = self.forecasting
        if dialog.outdated or not dialog.isVisible():
            dialog.begin()
        if dialog.isVisible():
            self._bring_up(dialog)

    def balance(self) -> None:
        self._bring_up(self.balancing)

    def replay(self) -> None:
        session = self._desk.session
        work = partial(rewound, self._desk.record(), session.surveyor.fork())
        if ready := waited_for(self._parent, "Replay", work, "Measuring"):
            dialog = ReplayDialog(ready, "Replay", self._scene, self._parent)
            dialog.branched.connect(self._branch)
            self._bring_up(dialog)

    def _watch(self, forecast: Forecast, run: Run) -> None:
        title, pictures = f"Run {run.number + 1}", self._desk.session.history.pictures
        start = replace(forecast.start, title=self._desk.title[:200])
        again = partial(recorded, start, forecast.seed, run, pictures)
        if ready := waited_for(self.forecasting, title, lambda: rewound(again())):
            dialog = ReplayDialog(ready, title, self._scene, self._parent)
            dialog.branched.connect(partial(self._take_over, forecast.lent))
            self._bring_up(dialog)
            dialog.play.click()

    def _take_over(self, lent: tuple[int, ...], history: History) -> None:
        """Those who were the GM's before the forecast are his again."""
        if lent:
            Session(history).submit(HandOver(lent, None))
        self._branch(history)

    def _bring_up(self, dialog: QDialog) -> None:
        self._planner.stop()
        dialog.resize(dialog.size().boundedTo(self._parent.window().size()))
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()
