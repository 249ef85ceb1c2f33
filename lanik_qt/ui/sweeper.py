"""Collects garbage in the window's thread alone, and only when it has nothing else to do.

Python would collect in whichever thread is running, and Qt objects must not end in another.
"""

import ctypes
import gc
import sys
import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QAbstractEventDispatcher, QObject, QTimer, SignalInstance
from shiboken6 import delete, isValid

from lanik_qt.model.keeping import forget_the_game
from lanik_qt.ui.courier import begun
from lanik_qt.ui.idle import when_idle
from lanik_qt.ui.map.scene import MapScene

# A drag step makes thousands of objects that need no collector.
_YOUNG, _OLDER = 20_000, 10
_PAUSE = 20  # milliseconds


def sweep() -> None:
    young, middle, old = gc.get_count()
    if young > _YOUNG:
        gc.collect(0 if middle < _OLDER else 1 if old < _OLDER else 2)


def clear_away(table: QObject, holders: list[object]) -> None:
    """A closed game, in steps: to free a large one at one go would stall the window."""
    begin = partial(_go_on, _clearing_a_game(table, holders))
    QTimer.singleShot(5 * _PAUSE, table, partial(when_idle, table, begin))


def discard(dialog: QObject) -> None:
    """At once, but for any map that it shows."""
    _go_on(_clearing(dialog, [dialog]))


def _go_on(steps: Iterator[bool]) -> None:
    if next(steps, False):
        when_idle(QAbstractEventDispatcher.instance(), partial(_go_on, steps))


def _clearing(table: QObject, holders: list[object]) -> Iterator[bool]:
    scenes: list[MapScene] = list(map(MapScene.set_adrift, table.findChildren(MapScene)))
    table.deleteLater()
    while isValid(table):
        yield True
    del table
    for scene in scenes:
        delete(scene)
        yield True
    yield from _emptying([*holders, *(scene.tokens for scene in scenes), *scenes])


def _clearing_a_game(table: QObject, holders: list[object]) -> Iterator[bool]:
    steps = _clearing(table, holders)
    del table
    yield from steps
    forget_the_game()
    yield True
    after_a_game()


def _emptying(holders: list[object]) -> Iterator[bool]:
    """They hang in cycles, and the collector would visit and free all their maps at one go."""
    end = 0.0
    for held in map(vars, holders):
        # PySide writes to a signal when its owner ends, even if the signal has been freed.
        for name in [name for name in held if not isinstance(held[name], SignalInstance)]:
            if time.monotonic() > end:
                yield True
                end = time.monotonic() + _PAUSE / 1000
            held.pop(name, None)


def after_a_game() -> None:
    """What is left of it hangs in cycles, which the collector would be slow to come to."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        begun(partial(trim, 0))  # glibc would keep the old picture's memory beside the new one's


def take_over() -> None:
    # The window gives up Python's lock at many a call into Qt, and must get it back at once.
    sys.setswitchinterval(0.0001)
    gc.freeze()
    gc.disable()
    loop, asked = QAbstractEventDispatcher.instance(), False

    def answer() -> None:
        nonlocal asked
        asked = False
        sweep()

    def ask() -> None:
        nonlocal asked
        if not asked and gc.get_count()[0] > _YOUNG:
            asked = True
            when_idle(loop, answer)

    loop.aboutToBlock.connect(ask)
