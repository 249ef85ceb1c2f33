"""Work that can wait for a turn of its own, so that two slow things do not add up to a stall."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

_PAUSE, _LATE = 8, 15  # milliseconds
_MOST_PAUSES = 30


def when_idle(owner: QObject, call: Callable[[], object]) -> None:
    """After two pauses that end on time, as a repaint may come between. It ends with its owner."""
    _pause(owner, call, 0, 1)


def _pause(owner: QObject, call: Callable[[], object], calm: int, pauses: int) -> None:
    due = time.monotonic() + (_PAUSE + _LATE) / 1000
    QTimer.singleShot(_PAUSE, owner, partial(_look, owner, call, calm, pauses, due))


def _look(owner: QObject, call: Callable[[], object], calm: int, pauses: int, due: float) -> None:
    calm = calm + 1 if time.monotonic() < due else 0
    if calm == 2 or pauses == _MOST_PAUSES:
        call()
    else:
        _pause(owner, call, calm, pauses + 1)
