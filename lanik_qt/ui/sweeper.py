"""Collects garbage in the window's thread alone, and only when it has nothing else to do.

Python would collect in whichever thread is running, and Qt objects must not end in another.
"""

import ctypes
import gc
import sys

from PySide6.QtCore import QAbstractEventDispatcher

# A drag step makes thousands of objects that need no collector.
_YOUNG, _OLDER = 20_000, 10
_MOST_HEAPS = -8  # glibc’s M_ARENA_MAX


def sweep() -> None:
    young, middle, old = gc.get_count()
    if young > _YOUNG:
        gc.collect(0 if middle < _OLDER else 1 if old < _OLDER else 2)


def take_over() -> None:
    if sys.platform == "linux" and (option := getattr(ctypes.CDLL(None), "mallopt", None)):
        option(_MOST_HEAPS, 1)  # or each thread would keep what it once used
    gc.freeze()
    gc.disable()
    QAbstractEventDispatcher.instance().aboutToBlock.connect(sweep)
