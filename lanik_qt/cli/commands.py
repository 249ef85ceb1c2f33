"""Each command returns its answer twice: as JSON data, and as text for people."""

import sys
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from lanik_qt.engine.editing import shown
from lanik_qt.files import saves
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.opening import is_map, open_file
from lanik_qt.files.pictures import decoded, open_picture
from lanik_qt.files.reading import Opened, naming
from lanik_qt.files.tables import plain, spelled
from lanik_qt.files.writing import keep_earlier
from lanik_qt.model.commands import Attack
from lanik_qt.model.errors import BadInput, nearest
from lanik_qt.model.reports import Part, signed
from lanik_qt.model.state import Game, Value
from lanik_qt.rules.cards import Assessment
from lanik_qt.rules.registry import ruleset_named
from lanik_qt.rules.terms import Terms

Answer = tuple[dict[str, Any], str]


def to_be_scored(file: Path) -> Opened:
    """Its notes may bear on the numbers, as when the GM's catalogues are not in use."""
    opened = open_file(file)
    for note in opened.notes:
        print(f"lanik: note: {note}", file=sys.stderr)
    return opened


def _spare(output: Path, *inputs: Path | None) -> None:
    if any(each and each.resolve() == output.resolve() for each in inputs):
        raise BadInput(f"{output}: that would replace the file that it is made from")


def info(arguments: Namespace) -> Answer:
    return _summary(open_file(arguments.file))


def _summary(opened: Opened) -> Answer:
    game, board = opened.history.game, opened.history.game.board
    counts = {
        "walls": sum(len(wall.points) - 1 for wall in board.walls if wall.kind != "door"),
        "doors": len(board.doors),
        "lights": len(board.lamps),
        "fighters": sum(not one.unit for one in game.fighters.values()),
    }
    if units := [one.unit for one in game.fighters.values() if one.unit]:
        counts |= {"units": len(units), "men": sum(unit.men for unit in units)}
    data = {
        "title": game.title,
        "ruleset": game.ruleset,
        "size": board.size,
        **counts,
        "segment": game.segment,
        "maps": len(game.sites),
        "notes": opened.notes,
    }
    terms = ruleset_named(game.ruleset).terms.of(game)
    wide, high = (
        round(side / terms.unit_metres, 3 * (terms.unit_metres == 1)) for side in board.size
    )
    lines = [
        f"{game.title} ({game.ruleset}), {terms.moment(game.segment)}",
        f"{wide:g} × {high:g} {terms.unit[1]}. "
        + ", ".join(f"{name}: {count}" for name, count in counts.items()).capitalize(),
    ]
    for side in game.sides:
        names = [fighter.name for fighter in game.fighters.values() if fighter.side == side]
        more = f" and {len(names) - 12} more" if len(names) > 12 else ""
        lines.append(f"  {side}: {', '.join(names[:12])}{more}")
    return data, "\n".join([*lines, *(f"Note: {note}" for note in opened.notes)])


def explain(arguments: Namespace) -> Answer:
    session = to_be_scored(arguments.file).session()
    with naming(arguments.file):
        actor, target = two_named(session.game, arguments.attacker, arguments.target)
    kinds, usual = session.ruleset.damage_kinds, session.judge.actions(actor, target)[0]
    action = _one_of("--action", arguments.action or usual, session.ruleset.actions)
    damage = _one_of("--damage", arguments.damage or kinds[0], kinds)
    found = session.judge.assess(Attack(actor, target, action, damage=damage))
    data = {
        "legal": found.reason is None,
        "reason": found.reason,
        "out_of_turn": found.advice,
        "action": action,
        "style": found.style,
        "facts": {k: round(v, 6) if isinstance(v, float) else v for k, v in found.facts.items()},
        **{
            key: {"total": score.total, "parts": list(map(_part, score.parts))}
            for key, score in found.scores.items()
        },
        "needed": found.needed,
        "break_chance": found.chance,
        "damage": found.damage,
        "notes": found.notes,
    }
    return data, _in_words(found, session.ruleset.terms)


def _part(part: Part) -> dict[str, object]:
    return {"name": part.name, "value": part.value, "origin": part.origin}


def render(arguments: Namespace) -> Answer:
    history, output = open_file(arguments.file).history, arguments.output
    from lanik_qt.ui.exports import export_pdf, export_picture

    with naming(output):
        if output.is_file() and output.read_bytes() in history.pictures.values():
            raise BadInput("that would replace the map’s own picture")
        keep_earlier(output)  # it may be someone's portrait
        if output.suffix.lower() in (".html", ".htm"):
            from lanik_qt.ui.report import export_report

            export_report(history, output, public=arguments.view == "table")
            return {"output": str(output)}, f"Wrote the report {output}."
        if output.suffix.lower() == ".pdf":
            sheets = export_pdf(history, output, arguments.paper)
            return {
                "output": str(output),
                "sheets": sheets,
            }, f"Drew {output}: a key and {sheets} sheets."
        size = export_picture(history, output, table=arguments.view == "table", long_side=1920)
    data = {"output": str(output), "width": size.width(), "height": size.height()}
    return data, f"Drew {output}, {size.width()} × {size.height()} pixels."


def convert(arguments: Namespace) -> Answer:
    source, output = arguments.file, arguments.output
    if arguments.square is not None and not 0.1 <= arguments.square <= 100:
        raise BadInput("--square must be from 0.1 to 100")
    _spare(output, source)
    opened = open_file(source, arguments.square, arguments.picture, arguments.ruleset)
    bare_only = arguments.square, arguments.picture, arguments.ruleset != "lanik"
    if any(bare_only) and not is_map(source):
        note = "--square, --picture and --ruleset are for a bare map, and were not used."
        opened = replace(opened, notes=(*opened.notes, note))
    with naming(arguments.picture or source):  # or the damage would only show at the table
        for picture in opened.history.pictures.values() if is_map(source) else ():
            decoded(open_picture(picture))
    suffix = output.suffix.lower()
    if suffix == ".toml":
        from lanik_qt.files.export import export_scenario

        keep_earlier(output)
        export_scenario(opened.history, output)
    elif suffix == saves.SUFFIX:
        saves.save_game(opened.history, output)
    elif suffix in (".dd2vtt", ".uvtt"):
        from lanik_qt.ui.exports import export_uvtt

        keep_earlier(output)
        with naming(output):
            export_uvtt(opened.history, output)
    else:
        raise BadInput(f"{output}: the output's name must end in .toml, .lanik, .dd2vtt or .uvtt")
    data, words = _summary(opened)
    return data | {"output": str(output)}, f"{words}\nWrote {output}."


def catalogue(arguments: Namespace) -> Answer:
    from lanik_qt.files import spreadsheet

    armoury = Armoury(ruleset_named(arguments.ruleset))
    name, done = _one_of("the catalogue", arguments.name, armoury.names), []
    if armoury.fault:
        raise BadInput(armoury.fault)
    if output := arguments.output:
        _spare(output, arguments.source)
        if output.exists() and output.suffix.lower() not in spreadsheet.SUFFIXES:
            raise BadInput(f"{output}: that is no CSV file, and would be replaced by one")
        if output.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise BadInput(f"{output}: a catalogue is written as .csv, which a spreadsheet opens")
        with naming(output):  # before anything is imported
            output.parent.stat()
        keep_earlier(output)
    if arguments.source:
        done.append(spreadsheet.import_rows(armoury, name, arguments.source))
    if arguments.output:
        spreadsheet.export_rows(armoury, name, arguments.output)
        done.append(f"Wrote {len(armoury.rows(name))} {name} to {arguments.output}.")
    rows = [armoury.cells(name, row) for row in armoury.rows(name).values()]
    listed = [f"{row['name']}{' (yours)' * armoury.is_own(name, str(row['name']))}" for row in rows]
    return {"origin": "house", "about": armoury.ruleset.terms.stock, "rows": rows}, "\n".join(
        done or listed
    )


def _one_of(option: str, value: str, known: Collection[str]) -> str:
    if (found := spelled(value, known)) in known:
        return found
    raise BadInput(f"{option} cannot be “{value}”; it can be: {', '.join(known)}")


def two_named(game: Game, first: str, second: str) -> tuple[int, int]:
    a, b = _named(game, first), _named(game, second)
    if a == b:
        raise BadInput(f"“{first}” and “{second}” are the same fighter")
    return a, b


def _named(game: Game, name: str) -> int:
    fighters = game.fighters.values()
    ids = [f.id for f in fighters if f.name == name]
    ids = ids or [f.id for f in fighters if plain(f.name) == plain(name)]
    if len(ids) > 1:
        raise BadInput(f"{len(ids)} fighters are named “{name}”; give each his own name")
    if not fighters:
        raise BadInput("it has no fighters")
    if not ids:
        guess = nearest(name, (fighter.name for fighter in fighters))
        raise BadInput(f"no fighter is named “{name}”; did you mean “{guess}”?")
    return ids[0]


def _fact(name: str, value: Value, terms: Terms) -> str:
    if isinstance(value, float):
        return f"{value:.1%}" if name.endswith("cover") else terms.far(value)
    return shown(value)


def _in_words(found: Assessment, terms: Terms) -> str:
    lines = [f"{found.title} ({found.style})"]
    if found.reason:
        lines.append(f"Not allowed. {found.reason}")
    elif found.advice:
        lines.append(f"Not now. {found.advice}")
    lines.append("")
    lines += [
        f"{name.replace('_', ' ').capitalize():<16}{_fact(name, value, terms)}"
        for name, value in found.facts.items()
        if value is not None
    ]
    for score in found.scores.values():
        lines += ["", f"{score.name.capitalize():<32}{score.total:>4}"]
        lines += [f"  {p.name:<30}{signed(p.value):>4}  {p.origin}" for p in score.parts]
    harm = sum(chance for damage, chance in found.damage.items() if damage)
    mean = sum(damage * chance for damage, chance in found.damage.items())
    lines += [
        "",
        f"Needs {found.needed} ({found.test}): {found.chance:.0%} {terms.success}.",
        f"Damage {found.damage_roll}: {harm:.1%} to do any, {mean:.2f} on average.",
        *found.notes,
    ]
    return "\n".join(lines)
