"""Positions in a line or two, for the tests."""

import math
from pathlib import Path

from lanik_qt.engine.drag import Drag
from lanik_qt.engine.session import Session
from lanik_qt.files import tables
from lanik_qt.files.scenario import Scenario, build, caption
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import Attack, Feat, Perform, ResolveSegment
from lanik_qt.rules.dice import RollNeeded
from lanik_qt.rules.registry import ruleset_named

SWORD = {"length": 1.0}
SPACE = ResolveSegment()


def hero(name, x, y, **keys):
    return {"name": name, "side": "heroes", "at": [x, y], "weapon": SWORD, **keys}


def orc(name, x, y, **keys):
    return hero(name, x, y, side="orcs", **keys)


def encounters(game):
    return [path for path in sorted(MAPS.glob("*.toml")) if caption(path).ruleset == game]


def wall(*points, **keys):
    return {"points": [list(point) for point in points], **keys}


def area(x0, y0, x1, y1, ground="earth", **keys):
    return {"points": [[x0, y0], [x1, y0], [x1, y1], [x0, y1]], "ground": ground, **keys}


def ring(count, radius=1.2, start=0, **keys):
    """Orcs o1, o2... around the origin, the first to the east."""
    angles = [math.radians(start + 360 * n / count) for n in range(count)]
    return [
        orc(f"o{n}", radius * math.cos(a), radius * math.sin(a), **keys)
        for n, a in enumerate(angles, 1)
    ]


# The worked duel. A attacks 8 against 9 and rolls d6; B attacks 7 against 8 and rolls d2.
A = hero(
    "A", 0, 0, strength=15, health=14, skills={"duel": 10},
    weapon={"combat_factor": 2, "wound": 5}, armor={"absorption": 1},
)  # fmt: skip
B = orc(
    "B", 1.2, 0, strength=12, health=11, skills={"duel": 7},
    weapon={"combat_factor": 2, "wound": 3}, shield={"bonus": 2}, armor={"absorption": 2},
)  # fmt: skip


class Arena(Session):
    def __init__(self, *fighters, walls=(), seed=1, top=None, **map_keys):
        table = {
            **(top or {}),
            "seed": seed,
            "map": {"walls": list(walls), **map_keys},
            "fighters": list(fighters),
        }
        super().__init__(build(tables.record(table, Scenario, "test"), Path("test")).history)

    def id(self, name):
        return next(f.id for f in self.game.fighters.values() if f.name == name)

    def name(self, id):
        return self.game.fighters[id].name

    def __getitem__(self, name):
        return self.game.fighters[self.id(name)]

    def attack(self, actor, target, action="attack", forced=False, damage=None):
        return Attack(self.id(actor), self.id(target), action, forced, damage)

    def explain(self, actor, target, action="attack", damage=None):
        return self.judge.assess(self.attack(actor, target, action, damage=damage))

    def roll(self, command, *dice):
        """Plays with exactly these dice, and returns the sides of those that were called for."""
        typed, left = {}, list(dice)
        while True:
            try:
                self.submit(command, typed, ask=True)
                break
            except RollNeeded as needed:
                assert left, f"the rules also call for {needed.throw}"
                typed[needed.throw] = left.pop(0)
                assert typed[needed.throw] <= needed.throw.sides
        assert not left, f"the rules did not call for {left}"
        return [throw.sides for throw in typed]

    def do(self, name, deed, *dice):
        return self.roll(Perform((self.id(name),), deed), *dice)

    def feat(self, name, who, to=None, forced=False, **terms):
        """`who` is a name or several, and `to` a place or an enemy."""
        ids = tuple(map(self.id, who.split()))
        target = self.id(to) if isinstance(to, str) else None
        way = () if to is None else (self[who].at, self[to].at if target else to)
        return Feat(ids, name, terms, way, target, forced)

    def foresee(self, *words, **terms):
        return self.judge.foresee(self.feat(*words, **terms))

    def deeds(self, name):
        return {deed.name: deed.reason for deed in self.judge.deeds(self.id(name))}

    def doing(self, name):
        return next(i.text for i in self.judge.agenda() if i.actor == self.id(name))

    def states(self, name):
        return self.condition(self[name]).states

    def said(self):
        return [report.text for report in self.history.last.reports]

    def undo(self):
        self.go_to(self.history.cursor - 1)

    def due(self):
        return {self.name(i.actor): self.name(i.target) for i in self.judge.agenda() if i.action}

    def opponent(self, name):
        foe = self.judge.opponent(self.id(name))
        return foe and self.name(foe)

    def drag(self, name, *goals, lifted=False):
        drag = Drag(self, self.id(name), [self.id(name)])
        for goal in goals:
            drag.to(goal, lifted=lifted)
        return drag

    def go(self, name, x, y, *dice):
        """To a place in the game’s own unit."""
        unit = self.ruleset.terms.unit_metres
        self.move(name, (x * unit, y * unit), dice=dice)

    def in_order(self, *rolls, dice=()):
        """Rolls initiative for all, as they are listed."""
        self.do(self.name(1), "initiative", *dice, *rolls)
        return self

    def move(self, name, *goals, dice=()):
        self.roll(self.drag(name, *goals).command(), *dice)


def field(game, *fighters, options=(), **keys):
    """For a game of rounds. Each fighter is (name, x, y, keys), in that game’s unit.

    Those whose names start with a capital are the heroes.
    """
    unit = ruleset_named(game).terms.unit_metres
    tables = (
        {
            "name": name,
            "side": "heroes" if name[0].isupper() else "foes",
            "at": [x * unit, y * unit],
        }
        | more
        for name, x, y, more in fighters
    )
    return Arena(*tables, top={"ruleset": game, "options": list(options)}, **keys)


def totals(assessment):
    return tuple(score.total for score in assessment.scores.values())


def parts(score):
    return {part.name: part.value for part in score.parts}


# With it, a plain fighter rolls d10 for wounds and for impact, d20 to grapple and d8 to disarm.
KEEN = {"name": "blade", "wound": 10, "impact": 13, "grapple": 23, "disarm": 8}


def duel(a=(), b=(), *others, **keys):
    """A, with a keen weapon, and B. Both need 10. A's initiative die is asked for first."""
    pair = hero("A", 0, 0, weapon=KEEN) | dict(a), orc("B", 1.2, 0) | dict(b)
    return Arena(*pair, *others, **keys)


A_FIRST, B_FIRST = (6, 1), (1, 6)
