"""Tries out this copy of Lanik, in its real window and a data folder of its own."""

import os
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from random import Random

from PIL import Image
from PySide6.QtWidgets import QApplication

from lanik_qt.engine.forecast import Forecast
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.files.characters import write_character
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS, RESOURCES
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.net.addresses import LOOPBACK
from lanik_qt.net.register import Register, keep
from lanik_qt.rules.handbook.rolling import random_character
from lanik_qt.ui.app import has_display, launch
from lanik_qt.ui.characters.printed import export_sheets
from lanik_qt.ui.guard import Guard
from lanik_qt.ui.hosting.hosting import KEPT_AS
from lanik_qt.ui.table import Table

_PATIENCE = 120  # seconds


class Failed(Exception):
    pass


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


class SelfCheck:
    def __init__(self, folder: Path) -> None:
        os.environ["LANIK_HOME"] = str(folder / "home")
        if not has_display():
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        self._folder, self.window = folder, launch()
        self.platform = QApplication.platformName()

    def results(self) -> Iterator[tuple[str, bool, str]]:
        """Of each step: its name, whether it passed, and what it found."""
        steps: dict[str, Callable[[], str]] = {
            "encounters": self._encounters,
            "webp": self._webp,
            "segment": self._segment,
            "save": self._save,
            "forecast": self._forecast,
            "network": self._network,
            "character": self._character,
        }
        guard = self.window.findChild(Guard)
        assert isinstance(guard, Guard)
        for name, step in steps.items():
            try:
                found = step()
                self._wait(lambda: True)
                _expect(not guard.reports, "\n".join(guard.reports.values()))
            except Exception as error:
                guard.reports.clear()
                yield name, False, f"{type(error).__name__}: {error}"
            else:
                yield name, True, found

    def _wait(self, done: Callable[[], object]) -> None:
        end = time.monotonic() + _PATIENCE
        while True:
            QApplication.processEvents()
            if done():
                return
            _expect(time.monotonic() < end, "it took too long")
            time.sleep(0.01)

    def _open(self, path: Path) -> Table:
        before = self.window.table
        self.window.open(path)
        table = self.window.table
        if table is None or table is before:
            raise Failed(self.window.notice.message.text())
        self._wait(lambda: True)
        return table

    def _encounters(self) -> str:
        paths = sorted(MAPS.glob("*.toml"))
        _expect(paths, "none is there")
        for path in paths:
            table = self._open(path)
            shown = table.view.viewport().grab().toImage().scaled(40, 40)
            colours = {shown.pixel(x, y) for x in range(40) for y in range(40)}
            _expect(table.desk.game.fighters and len(colours) > 50, f"{path.name} is not drawn")
        return f"{len(paths)} opened and drawn"

    def _webp(self) -> str:
        path = self._folder / "grass.webp"
        with Image.open(RESOURCES / "ground" / "grass.jpg") as grass:
            grass.save(path)
        table = self._open(path)
        self._wait(lambda: table.scene.backdrop.picture)
        return "a map's picture decoded"

    def _segment(self) -> str:
        desk = self._open(MAPS / "3_shield_wall.toml").desk
        desk.submit(ResolveSegment())
        act = desk.session.history.last
        attacks = sum(report.attack for report in act.reports) if act else 0
        _expect(desk.game.segment == 2 and attacks, "no attack was rolled")
        _expect(desk.journal.path and desk.journal.path.exists(), "nothing was autosaved")
        return f"{attacks} attacks rolled, and autosaved"

    def _save(self) -> str:
        assert self.window.table
        desk, path = self.window.table.desk, self._folder / "Søren’s game.lanik"
        desk.save(path)
        _expect(self._open(path).desk.game == desk.game, "it came back changed")
        return "saved, and opened the same"

    def _forecast(self) -> str:
        game, runs = open_file(MAPS / "2_niche.toml").history.game, []
        for workers in (1, 2):
            forecast = Forecast(game, Surveyor(game), 1)
            forecast.play(12, workers)
            runs.append(sorted(forecast.runs, key=lambda run: run.number))
        _expect(len(runs[0]) == 12 and runs[0] == runs[1], "the workers disagree")
        return "12 runs, the same in one worker process and in two"

    def _network(self) -> str:
        window = self.window
        import_module("lanik_qt.net.beacon")  # on loopback nothing else would load it
        keep(KEPT_AS, Register(bind=LOOPBACK, port=0))
        window.host()
        if (host := window.hosting.host) is None:
            raise Failed(window.notice.message.text())
        dialog = window.join(str(host.addresses[0]), host.register.code, "Player")
        try:
            self._wait(lambda: host.knocks)
            host.admit(host.knocks[0])
            self._wait(
                lambda: dialog.seat and (atlas := dialog.seat.visit.news.atlas) and atlas.charted
            )
            assert dialog.seat
            _expect(dialog.seat.page, "the player has no map")
            dialog.seat.close()
        finally:
            window.hosting.stop()
        return "hosted and joined, within this computer"

    def _character(self) -> str:
        roster, path = self.window.characters, self._folder / "hero.character"
        shelf = roster.shelf
        write_character(random_character(shelf.book, shelf.campaign.armoury.gear, Random(1)), path)
        self.window.open(path)
        if (profile := shelf.current) is None:
            raise Failed(self.window.notice.message.text())
        export_sheets([profile], sheet := self._folder / "hero.pdf", "a4")
        _expect(sheet.stat().st_size > 5000, "his sheet is empty")
        roster.close()
        return "opened, and his sheet printed"
