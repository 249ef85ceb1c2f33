"""Collects garbage in the window's thread alone, and only when it has nothing else to do.

Python would collect in whichever thread is running, and Qt objects must not end in another.
"""

import gc

from PySide6.QtCore import QAbstractEventDispatcher

# A drag step makes thousands of objects that need no collector.
_YOUNG, _OLDER = 20_000, 10


def sweep() -> None:
    young, middle, old = gc.get_count()
    if young > _YOUNG:
        gc.collect(0 if middle < _OLDER else 1 if old < _OLDER else 2)


def take_over() -> None:
    gc.freeze()
    gc.disable()
    QAbstractEventDispatcher.instance().aboutToBlock.connect(sweep)
