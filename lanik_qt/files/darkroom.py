"""Decodes a picture in another process. For a WebP, Pillow holds up every thread of this one."""

import multiprocessing
import signal
from contextlib import suppress
from multiprocessing.connection import Connection

from PIL import Image

from lanik_qt.files.pictures import open_picture, upright

_STRIP = 128  # rows


def _send(data: bytes, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # that is for the parent to deal with
    with suppress(OSError, ValueError, SyntaxError, EOFError):  # he will find it cut short
        image = upright(open_picture(data))
        pipe.send((image.mode, image.size))
        for top in range(0, image.height, _STRIP):
            strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
            pipe.send_bytes(strip.tobytes())


def developed(data: bytes) -> Image.Image:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_send, args=(data, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            mode, (width, height) = ours.recv()
            image = Image.new(mode, (width, height), None)
            for top in range(0, height, _STRIP):
                size = width, min(_STRIP, height - top)
                image.paste(Image.frombytes(mode, size, ours.recv_bytes()), (0, top))
            return image
        except EOFError:
            raise OSError("the picture could not be decoded") from None
        finally:
            process.kill()
            process.join()
