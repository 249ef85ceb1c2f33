"""The commands' arguments."""

import argparse
from pathlib import Path

from lanik_qt import __version__

_FILE = "a scenario (.toml), a saved game (.lanik) or a map from another program"


def new_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lanik",
        usage="lanik [FILE]\n       lanik COMMAND ...",
        description=f"A tactical table. With no command it opens the app. FILE is {_FILE}.",
    )
    parser.add_argument("--version", action="version", version=f"lanik {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="lanik")

    def command(name: str, about: str, *, file: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        if file:
            added.add_argument("file", metavar="FILE", type=Path, help=_FILE)
        added.add_argument("--json", action="store_true", help="print one JSON value")
        return added

    explain = command("explain", "Show what the map measures and what the rules make of an attack.")
    explain.add_argument("attacker", metavar="ATTACKER")
    explain.add_argument("target", metavar="TARGET")
    explain.add_argument(
        "--action", type=str.lower, help="attack, shoot, or another of that game’s"
    )
    explain.add_argument(
        "--damage",
        type=str.lower,
        help="wound, grapple, or another kind of that game’s",
    )
    odds = command("odds", "Give the odds of a duel to the end.")
    odds.add_argument("a", metavar="A")
    odds.add_argument("b", metavar="B")
    simulate = command("simulate", "Play the encounter many times, and say how it tends to end.")
    for each, runs, when in ((simulate, 1000, ""), (odds, 2000, " if they cannot be exact")):
        each.add_argument("--runs", metavar="N", type=int, default=runs, help=f"{runs}{when}")
        each.add_argument("--seed", metavar="S", type=int, help="the same gives the same result")
        each.add_argument("--workers", metavar="N", type=int, help="processes; one for each core")
    command("info", "Check a file, or a .character, and summarise it.")
    render = command("render", "Draw a file as the app would, or print a .character.")
    render.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help=".png, .jpg, .pdf, or .html for a report",
        type=Path,
        required=True,
    )
    render.add_argument("--view", type=str.lower, choices=("gm", "table"), default="gm")
    render.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="for OUT.pdf"
    )
    convert = command("import", "Convert a map from another program.")
    convert.add_argument(
        "-o", "--output", metavar="OUT", type=Path, required=True, help=".toml, .lanik or .dd2vtt"
    )
    convert.add_argument(
        "--square", metavar="METRES", type=float, help="if the map states no scale"
    )
    convert.add_argument("--picture", type=Path, help="in place of the map's own")
    convert.add_argument("--ruleset", default="lanik", help="the game to play on a bare map")
    rows = command("catalogue", "List, import or export a catalogue.", file=False)
    rows.add_argument(
        "name",
        metavar="NAME",
        type=str.lower,
        help="weapons, armors, shields, mounts, creatures, "
        "equipment, skills, ages, poisons or diseases",
    )
    rows.add_argument("--import", dest="source", metavar="IN.csv", type=Path, help="add these rows")
    rows.add_argument("--export", dest="output", metavar="OUT.csv", type=Path)
    rows.add_argument("--ruleset", default="lanik")
    character = command("character", "Roll characters.", file=False)
    character.add_argument("verb", type=str.lower, choices=("roll",))
    character.add_argument("--count", metavar="N", type=int, default=1)
    character.add_argument("--seed", metavar="S", type=int, help="the same gives the same result")
    character.add_argument("-o", "--output", metavar="FOLDER", type=Path, help="for their files")
    host = command("host", "Show a game to spectators on the network, with no window.")
    host.add_argument(
        "--bind", metavar="ADDRESS", default="0.0.0.0", help="with or without a port; all networks"
    )
    join = command("join", "Open the app at a table, or print what a spectator sees.", file=False)
    join.add_argument("address", metavar="ADDRESS")
    join.add_argument("code", metavar="CODE")
    join.add_argument("--name", default="", help="yours, as the GM sees it")
    join.add_argument("--spectator", action="store_true", help="be the table screen")
    check = command(
        "self-check", "Try out this copy of Lanik. Your own data is left alone.", file=False
    )
    check.add_argument(
        "-o", "--output", metavar="OUT.png", type=Path, help="a picture of the window"
    )
    about = "Open the app with these files, and tell of a bad one there. A double click does this."
    commands.add_parser("open", help=about, description=about).add_argument(
        "files", metavar="FILE", nargs="*"
    )
    return parser
