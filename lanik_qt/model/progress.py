"""How slow work says where it has got to, and learns that it is no longer wanted."""

from collections.abc import Callable
from contextvars import ContextVar


class Cancelled(Exception):
    """A listener raises it to stop the work."""


listener: ContextVar[Callable[[str, float], None] | None] = ContextVar("listener", default=None)


def step(doing: str, share_done: float) -> None:
    if tell := listener.get():
        tell(doing, share_done)
