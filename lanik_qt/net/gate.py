"""Who may come in, and how fast he may talk."""

import hmac
import time
from collections import deque
from collections.abc import Callable

import msgspec

from lanik_qt.net.messages import NO_SEAT, VERSION, Greeting, Hello, Refusal, plain
from lanik_qt.net.register import Register, key_for

WRONG_CODES, WRONG_CODES_OF_ALL, PENALTY = 5, 50, 60.0  # within so many seconds
PER_SECOND, BURST = 10, 30
_A_MESSAGE = 20_000  # bytes that count as one
_SHORTEST_TOKEN = 20


def _letters(code: str) -> bytes:
    return "".join(filter(str.isalnum, code.upper())).encode()


class Gate:
    def __init__(self, register: Register, clock: Callable[[], float] = time.monotonic) -> None:
        self._register, self._clock = register, clock
        self._wrong: deque[tuple[float, str]] = deque()

    def check(self, message: bytes, sender: str) -> Hello | Refusal:
        """Raises `DecodeError` for what is no hello at all."""
        version = msgspec.msgpack.decode(message, type=Greeting).version
        if version != VERSION:
            both = f"The GM has Lanik {VERSION}, and you have {plain(version)[:20]}."
            return Refusal(f"{both} Install the same version on both computers.")
        hello = msgspec.msgpack.decode(message, type=Hello)
        if key_for(hello.token) in self._register.seats:
            return hello
        if not hello.code or len(hello.token) < _SHORTEST_TOKEN:
            return NO_SEAT
        while self._wrong and self._clock() - self._wrong[0][0] > PENALTY:
            self._wrong.popleft()
        his = sum(who == sender for _, who in self._wrong)
        if his >= WRONG_CODES or len(self._wrong) >= WRONG_CODES_OF_ALL:
            return Refusal("Too many wrong codes have been tried. Wait a minute.")
        if hmac.compare_digest(_letters(hello.code), _letters(self._register.code)):
            return hello
        self._wrong.append((self._clock(), sender))
        return Refusal("That is the wrong code.")


class Pace:
    """One who sends too much is only read more slowly, so nothing of his is lost."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._paid_until = clock, 0.0

    def delay(self, size: int) -> float:
        now = self._clock()
        start = max(self._paid_until, now - BURST / PER_SECOND)
        self._paid_until = start + (1 + size // _A_MESSAGE) / PER_SECOND
        return max(0.0, self._paid_until - now)
