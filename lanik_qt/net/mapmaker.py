"""Keeps the known ground up to date in a thread of its own, so that no act waits for it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from lanik_qt.engine.chart import Cell, Chart, Knowledge
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.model.progress import Relay
from lanik_qt.model.state import Patch
from lanik_qt.net.messages import Tile
from lanik_qt.net.stream import Sheaf
from lanik_qt.net.tiles import Tiler

_LONG, _TURN = 0.1, 0.01  # seconds


class _Job(NamedTuple):
    map: int
    knowledge: Knowledge
    picture: bytes | None


class Mapmaker:
    def __init__(self, made: Callable[[Sheaf], object], post: Relay) -> None:
        self._made, self._post, self._wake = made, post, threading.Condition()
        self._until = 0.0  # it next gives way
        self._job: _Job | None = None
        self._closed, self.busy = False, False
        self._sheaf = Sheaf()
        self._chart = Chart((1, 1))
        self._tiler: Tiler | None = None
        self._tiled: dict[Cell, tuple[Patch, ...]] = {}
        threading.Thread(target=self._work, daemon=True).start()

    def draw(self, map: int, knowledge: Knowledge, picture: bytes | None) -> None:
        with self._wake:
            self._job, self.busy = _Job(map, knowledge, picture), True
            self._wake.notify()

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._wake.notify()

    def _work(self) -> None:
        while True:
            with self._wake:
                self.busy = self._job is not None
                self._wake.wait_for(lambda: self._job or self._closed)
                job, self._job = self._job, None
            if self._closed or not job:
                del self._chart, self._tiler
                return
            try:
                self._until = time.monotonic() + _LONG
                with progress.told_to(self._give_way):
                    self._carry_out(job)
            except Exception as error:  # the next job starts afresh
                self._sheaf = Sheaf()
                threading.excepthook(
                    threading.ExceptHookArgs((type(error), error, error.__traceback__, None))
                )

    def _give_way(self, *_: object) -> None:
        """A long job waits whenever the host is busy, or their contention would stall him."""
        if time.monotonic() > self._until:
            self._post((free := threading.Event()).set)
            free.wait(_LONG)
            self._until = time.monotonic() + _TURN

    def _carry_out(self, job: _Job) -> None:
        size, fresh = job.knowledge.board.size, job.map != self._sheaf.map
        if fresh:
            self._sheaf, self._chart, self._tiler, self._tiled = (
                Sheaf(job.map),
                Chart(size),
                None,
                {},
            )
        self._chart.update(job.knowledge)
        leaves = self._chart.leaves
        # A tile of ground that is covered again must not reach one who has yet to get it.
        self._tiled = {
            c: old for c, old in self._tiled.items() if c in leaves and leaves[c].ground == old
        }
        tiles = {cell: tile for cell, tile in self._sheaf.tiles.items() if cell in self._tiled}
        self._show(Sheaf(job.map, leaves, tiles))
        if fresh and job.picture:
            with suppress(BadInput, OSError, ValueError, SyntaxError):  # it is drawn plain
                self._tiler = Tiler(job.picture, size)
        for cell in leaves.keys() - self._tiled.keys() if self._tiler else ():
            if self._job or self._closed:
                return
            self._give_way()
            self._tiled[cell] = leaves[cell].ground
            if tile := self._tile(cell):
                self._show(self._sheaf._replace(tiles={**self._sheaf.tiles, cell: tile}))

    def _tile(self, cell: Cell) -> Tile | None:
        box = self._chart.grid.boxes[cell]
        return self._tiler.tile(box, self._tiled[cell]) if self._tiler else None

    def _show(self, sheaf: Sheaf) -> None:
        self._sheaf = sheaf
        self._made(sheaf)
