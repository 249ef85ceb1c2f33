"""The `lanik` command. Each part imports what it needs, and only those that draw import Qt."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from lanik_qt.model.errors import BadInput, nearest

_COMMANDS = (
    "catalogue",
    "character",
    "explain",
    "host",
    "import",
    "info",
    "join",
    "odds",
    "open",
    "render",
    "self-check",
    "simulate",
)
_CHANCES = ("odds", "simulate")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads we never use
    gc.disable()  # loading makes next to no garbage; the app turns this on again once it is up
    try:
        # With no terminal to complain in, the window does.
        if words[:1] == ["open"] and not {"-h", "--help"} & set(words):
            return _open_window(words[1:])
        if words and (words[0] in _COMMANDS or words[0].startswith("-")):
            return _run_command(words)
        return _open_app(words)
    except BadInput as error:
        print(f"lanik: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whoever read the output has had enough
        return 141
    except Exception as error:
        from lanik_qt.files import mishaps

        print(f"{mishaps.record(error)}This is in {mishaps.log_path()}.", file=sys.stderr)
        return 70
    finally:
        gc.enable()


def _run_command(words: list[str]) -> int:
    import json

    from lanik_qt.cli.arguments import new_parser

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    arguments = new_parser().parse_args(words)
    if arguments.command in ("host", "join"):  # they go on, and print as they go
        network = import_module("lanik_qt.cli.network")
        gc.enable()
        return int(getattr(network, arguments.command)(arguments))
    name = "convert" if arguments.command == "import" else arguments.command.replace("-", "_")
    module = import_module(f"lanik_qt.cli.{_home_of(name, vars(arguments).get('file'))}")
    data, text = getattr(module, name)(arguments)
    print(json.dumps(data, indent=2) if arguments.json else text)
    return int(name == "self_check" and not data["passed"])


def _home_of(command: str, file: Path | None) -> str:
    from lanik_qt.files.opening import is_character

    if command == "character" or (command in ("info", "render") and file and is_character(file)):
        return "characters"
    if command == "self_check":
        return command
    return "chances" if command in _CHANCES else "commands"


def _open_app(words: list[str]) -> int:
    if len(words) > 1:
        guess = nearest(words[0], _COMMANDS)
        raise BadInput(f"“{words[0]}” is not a command; did you mean “{guess}”? See lanik --help.")
    from lanik_qt.files.opening import is_character, open_file

    file = Path(words[0]) if words else None
    opened = open_file(file) if file and not is_character(file) else None
    from lanik_qt.ui.app import run

    return run([file] if file else [], opened)


def _open_window(names: list[str]) -> int:
    from lanik_qt.ui.app import run

    return run(list(map(Path, names)), None)
