"""Seeded changes to the structure of our own files and messages."""

import copy
import os
import random
import time
from contextlib import suppress

from msgspec import inspect as types

from lanik_qt.engine.session import best_attack
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Sheet, Status
from lanik_qt.rules.registry import ruleset_named

EXAMPLES = int(os.environ.get("LANIK_EXAMPLES", "40"))
PATIENCE = 20  # seconds for one case
NUMBERS = [0, -1, 1, 2, 3, 7, 99, 0.5, 1e-9, 5e-324, 1e5, -1e5, 10**9, 2**63 - 1, 1e308, -1e308]
NO_NUMBERS = [float("nan"), float("inf"), -float("inf"), 10**400]
WORDS = ["", " ", "x", "<b>x</b>", "=1+1", "{0}%s", "\0", "a\nb", "É", "ß" * 200, "x" * 6000]
OTHERS = [None, True, False, [], {}, [[]], [0, 0], [1], {"name": "x"}]


def records(*kinds):
    """Each record type within these."""
    found, left = {}, list(map(types.type_info, kinds))
    while left:
        kind = left.pop()
        if isinstance(kind, types.StructType) and kind.cls not in found:
            found[kind.cls] = kind
            left += [field.type for field in kind.fields]
        left += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        left += [getattr(kind, key) for key in ("item_type", "value_type") if hasattr(kind, key)]
    return list(found.values())


def own_kinds(game):
    ruleset = ruleset_named(game)
    return ruleset.sheet_type, ruleset.status_type, ruleset.item_type


def allowed(kind, rng):
    """A value that the type lets through, and so reaches the rules: mostly one at its limits."""
    match kind:
        case types.UnionType():
            return allowed(rng.choice(kind.types), rng)
        case types.LiteralType():
            return rng.choice(kind.values)
        case types.BoolType():
            return rng.random() < 0.8
        case types.IntType() | types.FloatType():
            most = 10**400 if isinstance(kind, types.IntType) else 1e308
            low = kind.gt + 5e-324 if kind.gt is not None else -most if kind.ge is None else kind.ge
            high = most if kind.le is None else kind.le
            return min(high, max(low, rng.choice([low, high, low, high, -1, 0, 1, 2, 3, 99])))
        case types.StrType():
            return rng.choice(WORDS)[: kind.max_length]
        case types.BytesType():
            return "AAAA"
        case types.TupleType():
            return [allowed(each, rng) for each in kind.item_types]
        case types.CollectionType():
            count = (kind.min_length or 0) + rng.randrange(3)
            return [allowed(kind.item_type, rng) for _ in range(count)]
        case types.StructType() if kind.array_like:
            return [allowed(field.type, rng) for field in kind.fields]
        case types.StructType():
            fields = [f for f in kind.fields if f.required or rng.random() < 0.3]
            tag = {kind.tag_field: kind.tag} if kind.tag else {}
            return tag | {field.encode_name: allowed(field.type, rng) for field in fields}
        case types.DictType() | types.CustomType():
            return {}
    return None


def _slots(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            here = (*path, key if isinstance(key, str) and not key.isdigit() else 0)
            yield here, value, key
            yield from _slots(value[key], here)


def _fits(table, kind):
    names = {field.encode_name for field in kind.fields} | {kind.tag_field}
    if not isinstance(table, dict):
        return False
    return table.get(kind.tag_field) == kind.tag and len(names & table.keys()) * 2 >= len(table)


def mutated(document, rng, kinds=()):
    """`kinds` are its record types, by which it gets keys that the sample leaves out."""
    top = [copy.deepcopy(document)]
    for _ in range(rng.choice([1, 1, 2, 4])):
        # By path, or the points of the walls would take nearly every turn.
        paths = {}
        for path, *slot in _slots(top):
            paths.setdefault(path, []).append(slot)
        tables = [s for s in paths.values() if isinstance(s[0][0][s[0][1]], dict)]
        if kinds and tables and rng.random() < 0.6:
            holder, key = rng.choice(rng.choice(tables))
            table = holder[key]
            base = {"sheet": Sheet, "status": Status}.get(key, object)
            fit = [k for k in kinds if issubclass(k.cls, base) and _fits(table, k)]
            if fit:
                for field in rng.choices(rng.choice(fit).fields or [None], k=rng.choice([1, 3])):
                    table |= {field.encode_name: allowed(field.type, rng)} if field else {}
                continue
        holder, key = rng.choice(rng.choice(list(paths.values())))
        old, way = holder[key], rng.random()
        if way < 0.12 and holder is not top:
            del holder[key]
        elif way < 0.2 and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(old))
        elif way < 0.35:
            other, its = rng.choice(rng.choice(list(paths.values())))
            holder[key] = copy.deepcopy(other[its])
        elif way < 0.85 and isinstance(old, int | float | str):
            holder[key] = rng.choice(WORDS if isinstance(old, str) else NUMBERS + NO_NUMBERS)
        else:
            holder[key] = copy.deepcopy(rng.choice(OTHERS * 3 + NUMBERS + WORDS))
    return top[0]


def scrambled(data, rng):
    """Now and then the bytes themselves are damaged."""
    if rng.random() < 0.9 or not data:
        return data
    at = rng.randrange(len(data))
    noise = rng.choice([b"", rng.randbytes(1), rng.randbytes(4), b"[" * 5000, b"\x91" * 5000])
    return data[:at] + noise + data[at + rng.choice([0, 1, 4, len(data)]) :]


def run(name, case, share=1.0):
    """Anything but success or `BadInput` is a fault."""
    for number in range(round(EXAMPLES * share)):
        began = time.monotonic()
        try:
            with suppress(BadInput):
                case(random.Random(f"{name} {number}"))
            assert time.monotonic() - began < PATIENCE
        except Exception as error:
            error.add_note(f"case {number} of {name}")
            raise


def look_over(session):
    """What a window asks of any position that it shows."""
    session.judge.agenda()
    session.judge.overview()
    for id, fighter in list(session.game.fighters.items())[:4]:
        session.condition(fighter)
        session.judge.deeds(id)
        session.judge.standing(id)
        session.judge.situation(id)
        session.judge.ranges(id)
        session.judge.paces(id)
        for enemy in session.survey.enemies(id)[:1]:
            best_attack(session.judge, id, enemy)
