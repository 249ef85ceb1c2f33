"""Carries calls from other threads to the window's.

A thread must not emit an object's own signal: the window may delete it in the middle of that.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from lanik_qt.model.progress import Relay

T = TypeVar("T")


class _Courier(QObject):
    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, parcel: tuple[QObject, Callable[[], object]]) -> None:
        if isValid(parcel[0]):
            parcel[1]()


_courier = cache(_Courier)


def post_to(owner: QObject) -> Relay:
    """Ask for it in the window's thread. What is posted is dropped once the owner is gone."""
    courier = _courier()

    def post(call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the app is ending
            courier.sent.emit((owner, call))

    return post


def begun(work: Callable[[], T], *, daemon: bool = False) -> Future[T]:
    """In a thread of its own."""
    future = Future[T]()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=daemon).start()
    return future


def meanwhile(owner: QObject, work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
    """`work` is done in another thread, and `then` in the window's, even if the work failed."""
    post = post_to(owner)
    begun(work).add_done_callback(lambda done: post(partial(then, done)))
