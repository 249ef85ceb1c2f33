"""Decodes the picture of the map in play, in another thread."""

import threading
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from lanik_qt.model.errors import BadInput
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.pictures import Mipmap, decode_picture
from lanik_qt.ui.map.scene import MapScene


class PictureLoader(QObject):
    _decoded = Signal(str, object)

    def __init__(self, desk: Desk, scene: MapScene) -> None:
        super().__init__(desk)
        self._desk, self._scene = desk, scene
        self._key: str | None = None
        self._decoded.connect(self._show)
        desk.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if (key := self._desk.game.board.picture) != self._key:
            self._key, self._scene.backdrop.picture = key, None
            if key:
                data = self._desk.session.history.pictures[key]
                threading.Thread(target=self._decode, args=(key, data)).start()

    def _decode(self, key: str, data: bytes) -> None:
        result: Mipmap | BadInput
        try:
            result = decode_picture(data)
        except BadInput as error:
            result = error
        with suppress(RuntimeError):  # the game was closed in the meantime
            self._decoded.emit(key, result)

    def _show(self, key: str, result: Mipmap | BadInput) -> None:
        if key != self._key:
            return
        if isinstance(result, BadInput):
            self._desk.warned.emit(f"The map is drawn plain: {result}.")
        else:
            self._scene.backdrop.picture = result
            self._scene.repaint_backdrop()
