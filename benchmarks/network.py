"""Eight players at a table of 200. An action is to show on each laptop within 3 plain repaints.

One player has a real window, in a process of its own, and is the last to be told. The other seven
only read their sockets, as their windows would not share this computer's cores.
"""

import asyncio
import multiprocessing
import statistics
import tempfile
import time
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

from msgspec import msgpack
from msgspec.structs import replace
from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication
from websockets.asyncio.client import connect

from benchmarks import scenes
from benchmarks.screen import VIEW, drag_steps, p95, plain_repaint, rest, seat, timed
from lanik_qt.engine.history import History
from lanik_qt.engine.wishes import Walk
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.model.state import Fog
from lanik_qt.net.messages import VERSION, Hello
from lanik_qt.net.register import Register, keep
from lanik_qt.net.tls import guest_context
from lanik_qt.ui.app import launch

PLAYERS, ROUNDS = 8, 12


def party_game(folder: Path, kind: str, fog: Fog, scale: int) -> Path:
    history = open_file(scenes.write(folder, kind, scale)).history
    game = history.game
    knights = [one for one in game.fighters.values() if one.side == "knights"]
    party = {one.id: replace(one, side="heroes") for one in knights[:PLAYERS]}
    allies = (("heroes", "knights"),)
    game = replace(game, fighters=game.fighters | party, alliances=allies, fog=fog)
    save_game(History(game, pictures=history.pictures), folder / "party.lanik")
    return folder / "party.lanik"


def listeners(address: str, code: str, received: "Synchronized[int]") -> None:
    async def listen(n: int) -> None:
        async with connect(
            f"wss://{address}", ssl=guest_context(), proxy=None, max_size=None
        ) as line:
            await line.send(msgpack.encode(Hello(VERSION, f"Player {n}", str(n) * 30, code)))
            async for message in line:
                received.value += len(message)

    async def all_listen() -> None:
        await asyncio.gather(*map(listen, range(PLAYERS - 1)))

    asyncio.run(all_listen())


def player(address: str, code: str, pipe: Connection) -> None:
    """Asked to, he takes a step. He answers with when he asked and when that act was painted."""
    dialog = launch().join(address, code, "Ann")
    rest(0.1, lambda: dialog.seat and dialog.seat.page and dialog.seat.page.desk.own)
    window, page, times = dialog.seat, dialog.seat.page, []
    window.resize(window.size() + VIEW - page.view.viewport().size())
    rest(2)
    page.view.fit()

    def obey() -> None:
        if (order := pipe.recv()) == "report":
            pipe.send(times[:2])
            return
        times[:] = [time.perf_counter()]
        if order:
            x, y = page.desk.game.fighters[1].at
            page.desk.ask(Walk(1, ((x, y), (x + order, y))))

    def painted() -> None:
        window.repaint(0, 0, 1, 1)  # with all that is waiting to be painted
        times.append(time.perf_counter())

    page.desk.overtaken.connect(lambda: QTimer.singleShot(0, painted))
    (notifier := QSocketNotifier(pipe.fileno(), QSocketNotifier.Type.Read)).activated.connect(obey)
    notifier.setEnabled(True)
    pipe.send("ready")
    QApplication.exec()


def measure(folder: Path, kind: str, fog: Fog, scale: int) -> None:
    spawn, (pipe, other_end) = multiprocessing.get_context("spawn"), multiprocessing.Pipe()
    table = seat(window, party_game(folder, kind, fog, scale))
    plain = plain_repaint(table, folder / "ground.jpg")
    keep("table", Register(bind="127.0.0.1", port=0, leash="roam freely"))
    window.host()
    host, received = window.hosting.host, spawn.Value("q")
    where = str(host.addresses[0]), host.register.code
    guests = [
        spawn.Process(target=listeners, args=(*where, received), daemon=True),
        spawn.Process(target=player, args=(*where, other_end), daemon=True),
    ]
    names = [one.name for one in table.desk.game.fighters.values() if one.side == "heroes"]
    for guest, count in zip(guests, (PLAYERS - 1, 1), strict=True):
        guest.start()
        rest(0.1, lambda count=count: len(host.knocks) == count)
        for link in host.knocks:
            host.admit(link)
            host.give(list(host.register.seats.values())[-1], names.pop())
    rest(0.1, lambda: pipe.poll() and pipe.recv())
    timed(lambda: window.resize(window.size() + VIEW - table.view.viewport().size()))
    rest(0.5)
    drag = p95(drag_steps(table))

    def shown(step: float) -> tuple[float, float]:
        """Milliseconds, and bytes to one player."""
        before = received.value
        pipe.send(step)
        if not step:
            rest(0.05)
            start = time.perf_counter()
            table.desk.submit(ResolveSegment())
        rest(0.4 * scale)
        pipe.send("report")
        asked, painted = pipe.recv()
        return (painted - (asked if step else start)) * 1000, (received.value - before) / (
            PLAYERS - 1
        )

    told = [f"{kind:8}{fog:6}{200 * scale:5}", f"host's drag {drag / plain:.2f}"]
    for name, steps in (("move", [0.3, -0.3] * ROUNDS), ("segment", [0] * ROUNDS)):
        ms, size = map(statistics.median, zip(*map(shown, steps), strict=True))
        told.append(f"{name} {ms:.0f} ms ({ms / plain:.2f}), {size / 1000:.1f} kB")
    print(*told, sep="  ", flush=True)
    for guest in guests:
        guest.kill()
    window.hosting.stop()


if __name__ == "__main__":
    window = launch()
    with tempfile.TemporaryDirectory() as name:
        for scene in (
            ("dungeon", "sight", 1),
            ("cave", "sight", 1),
            ("dungeon", "off", 1),
            ("dungeon", "sight", 10),
        ):
            measure(Path(name), *scene)
