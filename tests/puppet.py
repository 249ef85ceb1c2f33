"""The app as `lanik` starts it. It answers each line of Python on its input with a line of JSON."""

import json
import os
import sys
import threading
import traceback

from PySide6.QtCore import QObject, Qt, Signal

from gm import GM
from lanik_qt.cli import main
from lanik_qt.net.register import Register, keep, path_of
from lanik_qt.ui import app


class Strings(QObject):
    pulled = Signal(str)

    def __init__(self, window):
        super().__init__(window)
        self.names = {"window": window, "gm": GM(window)}
        self.pulled.connect(self.obey, Qt.ConnectionType.QueuedConnection)
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in sys.stdin:
            self.pulled.emit(line)
        os._exit(0)

    def obey(self, line):
        try:
            print(json.dumps(eval(line, self.names), default=str), flush=True)
        except Exception:
            traceback.print_exc()
            os._exit(1)


def launched(*words, launch=app.launch):
    Strings(window := launch(*words))
    return window


if not path_of("table").exists():
    keep("table", Register(bind="127.0.0.1", port=0))
app.launch = launched
main(sys.argv[1:])
