"""The Characters window, with a party and with rosters of 500 and 5,000."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks import scenes
from benchmarks.people import stock
from benchmarks.screen import plain_repaint, seat, timed
from lanik_qt.ui.app import launch
from lanik_qt.ui.characters.downtime import AwardDialog, DowntimeDialog
from lanik_qt.ui.characters.printed import export_sheets
from lanik_qt.ui.characters.window import CharactersWindow


def typical(step: Callable[[int], object]) -> float:
    return statistics.median(timed(lambda n=n: step(n)) for n in range(5))


def measure(count: int) -> dict[str, float]:
    os.environ["LANIK_HOME"] = f"{folder}/{count}"
    stock(count)
    made: list[CharactersWindow] = []
    times = {
        "open": timed(lambda: (made.append(CharactersWindow(lambda: None, print)), made[0].show()))
    }
    roster = made[0]
    shelf, listing = roster.shelf, roster.listing
    times |= {
        "filter": typical(
            lambda n: listing.search.setText("party"[: n + 1] if n < 3 else "duel"[:n])
        ),
        "choose one": typical(lambda n: listing.rows.selectRow(n)),
        "edit": typical(lambda n: shelf.edit("age", age=20 + n)),
        "first look at skills": timed(lambda: roster.pages.setCurrentIndex(1)),
        "edit a skill": typical(lambda n: roster.skills.editors["duel"].widget.setValue(4 + n)),
        "print a sheet": timed(lambda: export_sheets([shelf.current], Path(folder, "s.pdf"), "a4")),
        "choose all": timed(listing.rows.selectAll),
        "points for all": timed(lambda: AwardDialog(shelf, "duel", roster).give.click()),
    }
    dialog = DowntimeDialog(shelf, roster)
    times["an hour for all"] = timed(dialog.pane.go.click)
    roll = [sys.executable, "-m", "lanik_qt", "character", "roll", "--json", "--count", str(count)]
    times["lanik character roll"] = timed(
        lambda: subprocess.run(roll, check=True, stdout=subprocess.DEVNULL)
    )
    roster.close()
    return times


window = launch()
with tempfile.TemporaryDirectory() as folder:
    path = scenes.write(Path(folder), "cave", 1)
    plain = plain_repaint(seat(window, path), path.with_name("ground.jpg"))
    columns = {count: measure(count) for count in (5, 500, 5000)}
print(f"Milliseconds (and plain repaints of {plain:.1f} ms)")
print(" " * 24 + "".join(f"{count:>16}" for count in columns))
for step in columns[5]:
    cells = (f"{times[step]:.0f} ({times[step] / plain:.1f})" for times in columns.values())
    print(f"  {step:22}" + "".join(f"{cell:>16}" for cell in cells))
