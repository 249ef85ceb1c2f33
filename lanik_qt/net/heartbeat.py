"""Tells a dead link from a slow one, on which a pong may wait long behind a picture."""

from asyncio import TimerHandle

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection

HEARTBEAT, SILENCE = 4, 14  # seconds


class _Attentive(Connection):
    _silence: TimerHandle | None = None

    def data_received(self, data: bytes) -> None:
        if self._silence:
            self._silence.cancel()
        self._silence = self.loop.call_later(SILENCE, self.transport.abort)
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._silence:
            self._silence.cancel()
        super().connection_lost(exc)


class ToGuest(_Attentive, ServerConnection):
    pass


class ToHost(_Attentive, ClientConnection):
    pass
