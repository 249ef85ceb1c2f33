"""A random GM makes 100,000 actions in all games, and 5,000 more in the window."""

import gc
import random
import secrets
import sys
import tempfile
from functools import cache
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from benchmarks.screen import rest
from lanik_qt.model.bundled import FIRST_FIGHT
from lanik_qt.rules.registry import GAMES
from lanik_qt.ui.app import launch

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from arena import encounters
from random_gm import act_at_random, evening

_GAMES = [*GAMES, *["lanik"] * 4]
_CACHE = type(cache(bool))
_FIRST = int(sys.argv[1]) if sys.argv[1:] else 0


def held() -> str:
    """Less the caches of a fixed size, which take long to fill."""
    gc.unfreeze()
    for each in gc.get_objects():
        if type(each) is _CACHE and each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()
    return f"{sys.getallocatedblocks():,} blocks of memory held"


with tempfile.TemporaryDirectory() as folder:
    for seed in range(_FIRST, _FIRST + 1000):
        try:
            evening(_GAMES[seed % len(_GAMES)], random.Random(seed), Path(folder), 100)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        if seed % 200 == 199:
            print(f"After {100 * (seed + 1 - _FIRST):,} actions: {held()}", flush=True)

window, errors = launch(), []
sys.excepthook = lambda _kind, error, _stack: errors.append(error)
for seed in range(_FIRST, _FIRST + 100):
    pick = random.Random(seed)
    secrets.randbits = pick.getrandbits  # a scenario’s seed
    window.open(pick.choice(encounters(_GAMES[seed % len(_GAMES)])))
    table, desk = window.table, window.table.desk
    if seed % 2:
        table.players.show_or_hide()
    for _ in range(50):
        desk.submit(act_at_random(desk.session, pick))
        ids = list(desk.game.fighters)
        desk.select(pick.sample(ids, min(1, len(ids))))
        desk.point_at(pick.choice([None, *ids]))
        table.tabs.turn_to(pick.choice(["Log", "Act", "World", "Fighter", "Add", "Override"]))
        if pick.random() < 0.1:
            desk.go_by(pick.choice([-3, -1, 1]))
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if errors:
            errors[0].add_note(f"The seed was {seed}, in the window.")
            sys.excepthook = sys.__excepthook__
            raise errors[0]
    if seed % 20 == 19:
        window.open(FIRST_FIGHT)  # always the same game
        rest(1)
        widgets = len(QApplication.allWidgets())
        print(f"After {50 * (seed + 1 - _FIRST):,} in the window: {widgets} widgets, {held()}")
window.close()
