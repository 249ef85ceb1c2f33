"""Runs played in other processes. Each has its own seed, so it is the same whoever plays it."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from lanik_qt.engine.runs import Run, play_out
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Game


def _work(start: Game, seed: int, numbers: range, results: Connection, gently: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # that is for the parent to deal with
    if gently and hasattr(os, "nice"):
        os.nice(10)  # the window comes first
    surveyor = Surveyor(start)
    gc.freeze()
    gc.set_threshold(50_000)
    with suppress(BrokenPipeError):  # the parent is gone
        for number in numbers:
            results.send(play_out(start, surveyor, seed, number))


def played(
    start: Game,
    seed: int,
    count: int,
    workers: int | None,
    stopped: Callable[[], bool] = bool,
    *,
    gently: bool = False,
) -> Iterator[Run]:
    """In the order in which they end."""
    context, running = multiprocessing.get_context("spawn"), {}
    workers = min(count, workers or os.cpu_count() or 1)
    try:
        for first in range(workers):
            ours, theirs = context.Pipe(duplex=False)
            share = (start, seed, range(first, count, workers), theirs, gently)
            process = context.Process(target=_work, args=share, daemon=True)
            process.start()
            running[ours] = process
            theirs.close()
        while running and not stopped():
            for pipe in [
                pipe for ready in wait(running, 0.05) for pipe in running if pipe is ready
            ]:
                try:
                    yield pipe.recv()
                except EOFError:
                    (process := running.pop(pipe)).join()
                    if process.exitcode:
                        raise BadInput("one of the forecast’s processes broke down") from None
    finally:
        for process in running.values():
            process.kill()
            process.join()
