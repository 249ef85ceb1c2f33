"""How slow work reports to the window, and learns that it is no longer wanted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Cancelled(Exception):
    """A listener raises it to stop the work."""


Relay = Callable[[Callable[[], object]], object]  # hands a call to the thread of the game
Listener = Callable[[str, float], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def told_to(listener: Listener | None) -> Iterator[None]:
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


def step(doing: str, share_done: float) -> None:
    if tell := _listener.get():
        tell(doing, share_done)
