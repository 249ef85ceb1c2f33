"""The `lanik` command. Only the commands that draw import Qt."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from lanik_qt import __version__
from lanik_qt.model.errors import BadInput, nearest

_FILE = "a scenario (.toml), a saved game (.lanik) or a Universal VTT map"
_COMMANDS = ("explain", "info", "render")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lanik",
        usage="lanik [FILE]\n       lanik COMMAND ...",
        description=f"A tactical table. With no command it opens the app. FILE is {_FILE}.",
    )
    parser.add_argument("--version", action="version", version=f"lanik {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="lanik")

    def command(name: str, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.add_argument("file", metavar="FILE", type=Path, help=_FILE)
        added.add_argument("--json", action="store_true", help="print one JSON value")
        return added

    explain = command("explain", "Show what the map measures and what the rules make of an attack.")
    explain.add_argument("attacker", metavar="ATTACKER")
    explain.add_argument("target", metavar="TARGET")
    explain.add_argument("--action", type=str.lower, help="attack, shoot, rise, group or charge")
    explain.add_argument(
        "--damage", type=str.lower, help="wound, impact, grapple, disarm or switch"
    )
    command("info", "Check a file and summarise it.")
    render = command("render", "Draw a file as the app would. Needs no display.")
    render.add_argument("-o", "--output", metavar="OUT.png", type=Path, required=True)
    render.add_argument("--view", type=str.lower, choices=("gm", "table"), default="gm")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if not words or not (words[0] in _COMMANDS or words[0].startswith("-")):
            return _open_app(words)
        arguments = _parser().parse_args(words)
        from lanik_qt.cli import commands

        data, text = getattr(commands, arguments.command)(arguments)
    except BadInput as error:
        print(f"lanik: {error}", file=sys.stderr)
        return 2
    print(json.dumps(data, indent=2) if arguments.json else text)
    return 0


def _open_app(words: list[str]) -> int:
    if len(words) > 1:
        guess = nearest(words[0], _COMMANDS)
        raise BadInput(f"“{words[0]}” is not a command; did you mean “{guess}”? See lanik --help.")
    from lanik_qt.files.opening import open_file

    file = Path(words[0]) if words else None
    opened = open_file(file) if file else None
    from lanik_qt.ui.app import run

    return run(file, opened)
