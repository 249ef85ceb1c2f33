"""A GM who does anything, in any order."""

from msgspec.structs import replace

from arena import SPACE, Arena, encounters, hero, orc, ring, wall
from lanik_qt.engine.drag import Drag
from lanik_qt.engine.editing import editable
from lanik_qt.engine.history import History
from lanik_qt.engine.mapping import held_up
from lanik_qt.engine.session import Session, best_attack
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.export import export_scenario
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.geometry import parts
from lanik_qt.model import commands as c
from lanik_qt.model.board import Board, Floor, Template, Wall
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Modifier, Override, Site

SIDES = ["heroes", "orcs", "wolves"]
PATCH = ((0, 0), (9, 1), (8, 9), (1, 7))
PAINT = [
    Floor(PATCH, "stone", room=True),
    Floor(PATCH, "marsh", terrain="heavy"),
    Floor(PATCH, "earth", height=2),
    Floor(PATCH, "water"),
    Wall(0, PATCH, "slit"),
    Wall(0, PATCH[:2], "door", locked=True),
]


def brawl():
    return Arena(
        hero("H", 0, 0, health=30), *ring(3, style="phalanx"),
        hero("bow", -8, 0, weapon="shortbow", posture="crouching"),
        orc("sling", 9, 3, weapon="net", sidearm="club", armor="padded"),
        hero("rider", 0, 12, mount="horse", weapon="lance"), orc("giant", 5, -4, size="giant"),
        walls=[wall((-3, -4), (-3, 1), height=1, structure=3), wall((-3, 1), (-3, 3), kind="door")],
    )  # fmt: skip


def some_value(field, pick):
    if field.kind == "flag":
        return pick.random() < 0.5
    return pick.choice(
        field.choices or [int(field.low), int(field.low) + 1, min(3, int(field.high))]
    )


def attack_at_random(arena, pick, one, other):
    near = [*arena.survey.contacts.get(one, ()), *arena.survey.enemies(one)[:2], other]
    target, damage = pick.choice(near), pick.choice([None, *arena.ruleset.damage_kinds])
    natural = best_attack(arena.judge, one, target, damage).attack.action
    action = pick.choice([natural] * 8 + list(arena.ruleset.actions))
    return c.Attack(one, target, action, pick.random() < 0.3, damage)


def edit_at_random(arena, pick, one):
    field = pick.choice(
        [f for f in editable(arena.ruleset, arena.game.fighters[one]) if f.kind != "text"]
    )
    if field.catalogue:
        gear = Armoury(arena.ruleset).gear(field.catalogue)
        return c.Edit((one,), field.key, pick.choice(list(gear.values())))
    return c.Edit((one,), field.key, some_value(field, pick))


def feat_at_random(arena, pick, one, other):
    name, form = pick.choice(list(arena.ruleset.feats.items()))
    terms = {field.key: some_value(field, pick) for field, _ in form.terms if pick.random() < 0.4}
    for field in (field for field, _ in form.terms if field.catalogue):
        terms[field.key] = pick.choice(list(Armoury(arena.ruleset).gear(field.catalogue).values()))
    terms.pop("thing", None)
    start, (x, y) = (arena.game.fighters[id].at for id in (one, other))
    way = (start, (x + pick.uniform(-4, 4), y + pick.uniform(-4, 4)))
    target = pick.choice([None, other]) if form.aim == "target" else None
    feat = c.Feat((one,), name, terms, way, target, pick.random() < 0.7)
    assert arena.judge.foresee(feat).title
    return feat


def act_at_random(arena, pick):
    game, ids = arena.game, list(arena.game.fighters)
    if len(ids) < 2:
        first = next(iter(arena.history.start.fighters.values()))
        return c.Visit(pick.choice(list(game.sites))) if game.other_sites else c.Add((first,))
    one, other = pick.sample(ids, 2)
    kind, (x, y) = pick.randrange(28), game.fighters[other].at
    if kind < 4:
        drag = Drag(arena, one, pick.choice([[one], [one, other]]))
        for _ in range(2):
            dx, dy = (pick.uniform(-2, 2) * game.board.grain for _ in range(2))
            drag.to((x + dx, y + dy), lifted=kind < 2)
        return drag.command() or SPACE
    if kind < 10:
        return attack_at_random(arena, pick, one, other)
    if kind == 10:
        attack = attack_at_random(arena, pick, one, other)
        if facts := arena.judge.assess(attack).measurements:
            fact = pick.choice(facts)
            actor, value = None if fact.of_target else one, some_value(fact.field, pick)
            return c.Overrule(Override(actor, attack.target, fact.field.key, value))
    if kind == 11 and arena.revisable:
        strikes = [report.strike for report in arena.history.last.reports if report.strike]
        return c.Revise(pick.choice(strikes), pick.choice([None, 0, 5, 40]))
    if kind in (12, 13) and (deeds := arena.judge.deeds(one)):
        return c.Perform(pick.choice([(one,), tuple(ids)]), pick.choice(deeds).name)
    if kind in (14, 15):
        return edit_at_random(arena, pick, one)
    if kind == 16 and game.board.walls:
        return c.Batter(one, pick.choice(game.board.walls).points[0], forced=True)
    if kind > 23:
        return feat_at_random(arena, pick, one, other)
    if game.embattled and kind > 20:
        rank = pick.choice([None, "leader", "second", "champion", "lieutenant", "commander"])
        foe = arena.judge.opponent(one) or other
        return pick.choice(
            [c.Enlist((one,), rank, other), c.OpenContact(one, foe), c.ResolveSegment(True)]
        )
    if kind == 20 and pick.random() < 0.3:
        return pick.choice([c.FoldBack(), c.FormUnit((one, other))])
    door = pick.choice([door.id for door in game.board.doors] or [None])
    return pick.choice(
        [
            *[SPACE] * 14,
            *[c.HandOver(tuple(pick.sample(ids, len(ids) // 2)), "fight")] * 2,
            c.HandOver(tuple(ids), pick.choice(["segment", None])),
            c.Send(one, (x + 2, y)),
            c.FollowPlan(),
            c.Wait(10),
            c.Roll("2d6"),
            *[c.SwingDoor(door) if door else SPACE] * 3,
            c.Pair(one, other),
            c.Turn({one: pick.uniform(0, 360)}),
            c.Add((game.fighters[one],)),
            c.Remove((one,) if len(ids) > 3 else ()),
            c.Edit((one,), "side", pick.choice(SIDES)),
            c.Edit((one,), "wounds", pick.randrange(9)),
            c.SetWeather(pick.randrange(10), "moonlight"),
            c.SetHouse({"wall_gap": 1.0}),
            *(c.SetOption(option.key, True) for option in arena.ruleset.options[kind % 3 :][:2]),
            c.SetStance(*pick.sample(SIDES, 2)),
            c.SetStance(pick.choice(SIDES), neutral=True),
            c.Modify((one,), Modifier("curse", -1, segments=2)),
            c.Found(Site(Board((20, 20)))),
            c.Raze(),
            c.Visit(pick.choice(list(game.sites)), tuple(ids[:4])),
            *(
                c.Visit(game.site, tuple(site.fighters)[:3], n)
                for n, site in list(game.other_sites.items())[:1]
            ),
            c.Redraw(parts.added(game.board, [pick.choice(PAINT)]), "painting"),
            c.Redraw(
                parts.changed(
                    game.board, dict.fromkeys(list(dict(parts.parts_of(game.board)))[:1])
                ),
                "erasing",
            ),
            c.Lay(Template("cone", (x, y), (x + 3, y))),
        ]
    )


def any_arena(game, pick):
    ready = pick.choice([None] * 3 * (game == "lanik") + encounters(game))
    game = open_file(ready).history.game if ready else brawl().game
    return Session(History(replace(game, seed=pick.getrandbits(32))))


def _manned(unit):
    """A scenario cannot have files with no one in them."""
    return unit and replace(unit, files=min(unit.files, max(unit.men, unit.muster)))


def evening(game, pick, folder, actions):
    """Plays, and checks that undo, saving, exporting and a fresh measurement all agree with it."""
    arena = any_arena(game, pick)
    states = [arena.game]
    for _ in range(actions):
        command = None
        try:
            if arena.submit(command := act_at_random(arena, pick)):
                states.append(arena.game)
        except BadInput:
            assert arena.game == states[-1]
            # Or the app has asked of one whom it plays what he cannot do.
            assert not isinstance(command, c.ResolveSegment) or held_up(arena.game)
        # What was measured step by step must equal one fresh measurement.
        fresh = Session(History(arena.game)) if pick.random() < 0.3 else arena
        assert list(fresh.survey.contacts.items()) == list(arena.survey.contacts.items())
        assert fresh.survey.lines == arena.survey.lines
        assert fresh.judge.agenda() == arena.judge.agenda()
        assert fresh.judge.overview() == arena.judge.overview()
        for id in pick.sample(list(arena.game.fighters), min(1, len(arena.game.fighters))):
            arena.judge.situation(id)
    export_scenario(arena.history, folder / "game.toml")
    exported = open_file(folder / "game.toml").history.game
    assert [(f.sheet, f.unit) for f in exported.fighters.values()] == [
        (f.sheet, _manned(f.unit))
        for f in sorted(arena.game.fighters.values(), key=lambda f: bool(f.unit))
    ]
    arena.go_to(pick.randrange(len(states)))
    save_game(arena.history, folder / "game.lanik")
    opened = open_file(folder / "game.lanik").history
    assert (opened.game, opened.acts) == (arena.game, arena.history.acts)
    for cursor in pick.sample(range(len(states)), min(20, len(states))):
        opened.go_to(cursor)
        assert opened.game == states[cursor]
