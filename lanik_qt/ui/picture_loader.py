"""Decodes the picture of the map in play, in another thread."""

from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Signal

from lanik_qt.model.errors import BadInput
from lanik_qt.ui.courier import meanwhile
from lanik_qt.ui.map.pictures import Mipmap, decode_picture
from lanik_qt.ui.map.scene import MapScene


class PictureLoader(QObject):
    failed = Signal(str)

    def __init__(
        self, pictures: Mapping[str, bytes], scene: MapScene, like: MapScene | None = None
    ) -> None:
        """`like` may have decoded the first one already."""
        super().__init__(scene)
        self._pictures, self._scene = pictures, scene
        self._key: str | None = None
        if like and like.backdrop.picture:
            self._key, scene.backdrop.picture = like.game.board.picture, like.backdrop.picture
        scene.shown.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if (key := self._scene.game.board.picture) != self._key:
            self._key, self._scene.backdrop.picture = key, None
            if key:
                decode = partial(decode_picture, self._pictures[key])
                meanwhile(self, decode, partial(self._show, key))

    def _show(self, key: str, decoded: Future[Mipmap]) -> None:
        if key != self._key:
            return
        try:
            self._scene.backdrop.picture = decoded.result()
        except BadInput as error:
            self.failed.emit(f"The map is drawn plain: {error}.")
        else:
            self._scene.repaint_backdrop()
