"""The longest that each feature leaves the window deaf. The target is 100 ms."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QEvent, QPoint

from benchmarks import scenes
from benchmarks.dialogs import Step, catalogue, choose, opening, roster
from benchmarks.screen import longest_stall, mouse, rest, seat
from lanik_qt.files import autosave
from lanik_qt.model import commands as c
from lanik_qt.model.bundled import MAPS
from lanik_qt.net.register import Register, keep
from lanik_qt.ui import dialogs
from lanik_qt.ui.app import launch
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.foresight.replay import ReplayDialog

_TABS = "Act", "World", "Fighter", "Add", "Map", "Table", "Override", "Log"
_PLAYER = """
import sys, threading
from lanik_qt.net import addresses, guest, messages
hello = messages.Hello(messages.VERSION, "Ann", "", sys.argv[2], passing=True)
guest.Guest([addresses.read_address(sys.argv[1])], hello, bool)
threading.Event().wait()
"""


def and_after(step: Callable[[], object]) -> None:
    """With what it sets going in other threads."""
    step()
    rest(0.6)


def with_a_player(desk: Desk) -> Iterator[Step]:
    host, board = window.hosting.host, desk.game.board
    where = str(host.addresses[0]), host.register.code
    with subprocess.Popen([sys.executable, "-c", _PLAYER, *where]) as player:
        rest(0.1, lambda: host.knocks)
        yield "let a player in", partial(host.admit, host.knocks[0])
        yield "with him: nightfall", partial(desk.submit, c.SetWeather(0, "dark"))
        yield "with him: segment", partial(desk.submit, c.ResolveSegment())
        redraw = c.Redraw(replace(board, walls=board.walls[3:]), "")
        yield "with him: a wall", partial(desk.submit, redraw)
        yield "with him: undo that", partial(desk.go_by, -1)
        yield "with him: daybreak", partial(desk.submit, c.SetWeather(0, "day"))
        yield "with him: no fog", partial(desk.submit, c.SetFog("off"))
        yield "with him: segment, no fog", partial(desk.submit, c.ResolveSegment())
        desk.submit(c.SetFog("sight"))
        yield "stop hosting", window.hosting.stop
        player.kill()


def steps(path: Path, scale: int) -> Iterator[Step]:
    dialogs.file_to_write = lambda _parent, _title, _kind, suffix: path.with_name(f"out{suffix}")
    rest(1)  # in which the garbage of making the file is collected
    yield "open", partial(window.open, path)
    table = seat(window, path)
    desk, view = table.desk, table.view
    yield "zoom, with all in view", partial(view.zoom_by, 1.2)
    yield "pan", partial(view.pan_by, QPoint(-15, -10))
    view.zoom_by(20 / table.scene.zoom, view.pixel((0, 0)).toPointF())
    yield "zoom, close up", partial(view.zoom_by, 1.2)
    yield "select all", partial(desk.select, desk.game.fighters)
    yield "select one", partial(desk.select, [1])
    mouse(table, QEvent.Type.MouseButtonPress, view.pixel(desk.game.fighters[1].at))
    yield "begin a drag", partial(mouse, table, QEvent.Type.MouseMove, view.pixel((15, 5)))
    table.play.leave()
    yield "first act", partial(desk.submit, c.Turn({1: 20}))
    for name in _TABS:
        yield f"the {name} tab", partial(table.tabs.turn_to, name)
    yield from opening(window)
    yield from catalogue(window, 50 * scale, path.with_name("creatures.csv"))
    yield from roster(window, 50 * scale)
    yield "segment", partial(desk.submit, c.ResolveSegment())
    yield "undo it", partial(desk.go_by, -1)
    board = desk.game.board
    yield "change a wall", partial(desk.submit, c.Redraw(replace(board, walls=board.walls[1:]), ""))
    yield "undo that", partial(desk.go_by, -1)
    yield "nightfall", partial(desk.submit, c.SetWeather(0, "dark"))
    yield "daybreak", partial(desk.submit, c.SetWeather(0, "day"))
    yield "automatic segment", partial(desk.submit, c.ResolveSegment(everyone=True))
    yield "table screen", table.players.show_or_hide
    yield "make six a party", partial(desk.submit, c.Edit(tuple(range(1, 31, 5)), "side", "heroes"))
    yield "nightfall on both screens", partial(desk.submit, c.SetWeather(0, "dark"))
    yield "light a torch", partial(desk.submit, c.Edit((1,), "torch", 6.0))
    yield (
        "a wall on both screens",
        partial(desk.submit, c.Redraw(replace(board, walls=board.walls[2:]), "")),
    )
    mouse(table, QEvent.Type.MouseButtonPress, view.pixel(desk.game.fighters[1].at))
    yield "drag before the ways", partial(mouse, table, QEvent.Type.MouseMove, view.pixel((25, 5)))
    yield (
        "let go",
        partial(mouse, table, QEvent.Type.MouseButtonRelease, view.pixel((25, 5)), held=False),
    )
    table.players.show_or_hide()
    desk.submit(c.SetWeather(0, "day"))
    yield "host", window.host
    yield from with_a_player(desk)
    yield "replay", table.foresight.replay
    replay = window.findChild(ReplayDialog)
    yield "scrub across new walls", partial(replay.timeline.setValue, replay.timeline.maximum())
    rest(0.1, lambda: not window.findChild(ReplayDialog).measuring)
    replay.close()
    for name in ("scenario", "Universal VTT", "picture", "A4"):
        yield f"export: {name}", partial(choose, window.file_menu, name)
    yield "save", partial(choose, window.file_menu, "Save")
    desk.submit(c.Turn({1: 40}))
    del table, desk, view, board, replay  # or it could not be freed
    yield "leave it unsaved", partial(window.open, MAPS / "1_duel.toml")
    yield "gallery", window.show_gallery
    yield "resume", partial(window.resume, autosave.unfinished()[0].journal)
    window.table.foresight.replay()
    replay = window.table.findChild(ReplayDialog)
    replay.timeline.setValue(replay.timeline.maximum())
    rest(0.6, lambda: not replay.measuring)
    yield "branch", replay.branch.click
    seat(window, MAPS / "1_duel.toml")


def open_a_webp(folder: Path) -> float:
    """Until its 79 million pixels are shown."""
    Image.effect_noise((640, 480), 30).convert("RGB").resize((10_240, 7_680)).save(
        path := folder / "Hall 40x30.webp", method=0
    )

    def show() -> None:
        window.open(path)
        rest(0.05, lambda: window.table.scene.backdrop.picture)

    return longest_stall(show)


def measure(path: Path, scale: int) -> dict[str, float]:
    return {name: longest_stall(partial(and_after, step)) for name, step in steps(path, scale)}


if __name__ == "__main__":  # a process that decodes the WebP imports this again
    keep("table", Register(bind="127.0.0.1", port=0))
    window = launch()
    with tempfile.TemporaryDirectory() as folder:
        sizes = [(1, 10_000), (10, 100_000)]
        usual, large = (
            measure(scenes.with_history(scenes.write(Path(folder), "cave", scale), acts), scale)
            for scale, acts in sizes
        )
        webp = open_a_webp(Path(folder))
    print(
        "Milliseconds with 200 fighters, 4,000 walls, 10,000 acts, 50 creatures and 50 characters;"
    )
    print("and with ten times each")
    for name in usual:
        print(f"  {name:28}{usual[name]:6.0f}{large[name]:7.0f}")
    print(f"  {'open a huge WebP':28}{webp:13.0f}")
    window.close()
