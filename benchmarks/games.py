"""The budgets of a drag, a segment and the forecast, in each of the other games."""

import statistics
import tempfile
from pathlib import Path

from msgspec.structs import replace

from benchmarks import scenes
from benchmarks.forecast import bare_attack
from benchmarks.forecast import timed as forecast
from lanik_qt.engine.history import History
from lanik_qt.engine.runs import recorded
from lanik_qt.engine.session import Session
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.opening import open_file, same_map
from lanik_qt.files.saves import save_game
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import Add, ResolveSegment

RUNS = 300
# The four, and the one that there are eight of.
BANDS = {
    "talislanta": (("Kang warrior", "Mercenary", "Mercenary", "Jaka hunter"), "Beastman"),
    "lords-of-creation": (("Swashbuckler", "Knight", "Knight", "Adventurer"), "Halberdier"),
    "lorica": (("Onager", "Centus", "Loanza", "Loanza"), "STADES"),
    "lorica-sketch": (("Mard",) * 4, "STADES"),
    "andras": (("Knight", "Shield-bearer", "Duellist", "Archer"), "Orc"),
}


def four_against_eight(game: str) -> Session:
    ground = open_file(MAPS / "5_archers.toml").history
    session = Session(same_map(ground, game).history)
    ready = {one.name: one for one in Armoury(session.ruleset).creatures()}
    scale, (heroes, foe) = session.game.board.size[0] / ground.game.board.size[0], BANDS[game]
    for side, (x, y), names in (("heroes", (11, 12), heroes), ("foes", (26, 11), [foe] * 8)):
        at = x * scale, y * scale
        session.submit(Add(tuple(replace(ready[name], side=side, at=at) for name in names), at))
    return session


def crowded(folder: Path, game: str) -> Path:
    """The rooms of the drag, with this game's fighters in the same places."""
    old = open_file(scenes.write(folder, "dungeon")).history
    session = Session(new := same_map(old, game).history)
    ready = {one.name: one for one in Armoury(session.ruleset).creatures()}
    board, (heroes, foe) = session.game.board, BANDS[game]
    fighters = {}
    for id, one in old.game.fighters.items():
        at = (
            board.lattice.centre(tuple(n * board.square for n in one.at)) if board.hexes else one.at
        )
        model = ready[heroes[1] if one.side == "knights" else foe]
        fighters[id] = replace(model, id=id, name=one.name, side=one.side, at=at)
    start = replace(session.game, fighters=fighters, next_id=len(fighters) + 1, seed=1)
    save_game(History(start, pictures=new.pictures), folder / "crowd.lanik")
    return folder / "crowd.lanik"


if __name__ == "__main__":
    from benchmarks.screen import drag_steps, p95, plain_repaint, seat, timed
    from lanik_qt.ui.app import launch

    bare = bare_attack()
    for game in BANDS:
        session = four_against_eight(game)
        (one, _, _), (two, _, found) = (forecast(session, RUNS, workers) for workers in (1, 2))
        watched = [recorded(found.start, 1, run, {}) for run in found.runs[:20]]
        attacks = sum(r.attack for h in watched for act in h.acts for r in act.reports) / 20
        each, undecided = one / RUNS / attacks / bare, found.summary().undecided.share
        print(
            f"{game:18}{two / RUNS * 1000:.0f} s for 1,000 runs of {attacks:.0f} attacks,",
            f"each {each:.0f} × a bare one; {undecided:.0%} undecided",
        )
    window = launch()
    with tempfile.TemporaryDirectory() as name:
        for game in BANDS:
            table = seat(window, crowded(Path(name), game))
            plain, step = plain_repaint(table, Path(name, "ground.jpg")), p95(drag_steps(table))
            ends = [timed(lambda desk=table.desk: desk.submit(ResolveSegment())) for _ in range(5)]
            print(f"{game:18}drag {step / plain:.2f}, Space {statistics.median(ends) / plain:.1f}")
