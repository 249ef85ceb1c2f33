"""Carrying out one command on an act in the making."""

from typing import assert_never

from lanik_qt.engine import editing
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model import commands as c
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Game
from lanik_qt.rules.play import Play


def carry_out(play: Play, game: Game, command: c.Command, surveyor: Surveyor) -> str:
    """Returns the act's label, as it reads after "Undo"."""
    ruleset = surveyor.ruleset
    match command:
        case c.Attack():
            _attack(play, game, command, surveyor)
            return f"{game.fighters[command.actor].name}’s attack"
        case c.ResolveSegment():
            ruleset.resolve_segment(play)
            if not play.reports:
                play.tell(Report("order", f"Segment {game.segment} ends"))
            return f"segment {game.segment}"
        case c.Move(paths, lifted=False):
            ruleset.move(play, paths)
            return "move"
        case c.Move(paths):
            for id, path in paths.items():
                play.place(id, path[-1])
                play.tell(Report("gm", f"{game.fighters[id].name} is set down elsewhere", actor=id))
            return "placing"
        case c.Turn(facings):
            for id, facing in facings.items():
                play.change(id, facing=round(facing % 360, 2))
            return "turn"
        case c.Add(fighters):
            editing.add(play, ruleset, surveyor.measure(game), fighters)
            return "adding"
        case c.Edit():
            editing.edit(play, ruleset, command)
            return "edit"
        case c.Remove(ids):
            editing.remove(play, ids)
            return "removal"
        case c.SwingDoor(id):
            _swing(play, game, id, surveyor)
            return "door"
        case c.SetWeather(wind, light):
            play.set(wind=wind, light=light)
            play.tell(Report("gm", f"Light: {light}. Wind force {wind}"))
            return "light and wind"
        case c.Overrule():
            _overrule(play, game, command)
            return "override"
        case c.Pair(actor, target):
            others = [pair for pair in game.pairings if pair[0] != actor]
            name = game.fighters[actor].name
            if target is None:
                play.set(pairings=tuple(others))
                play.tell(Report("gm", f"{name} is paired automatically again"))
            else:
                play.set(pairings=((actor, target), *others))
                play.tell(Report("gm", f"{name} is set against {game.fighters[target].name}"))
            return "pairing"
        case c.SetHouse(name, value):
            number = ruleset.house[name]
            changed = {key: kept for key, kept in game.house.items() if key != name}
            play.set(house=changed if value == number.value else changed | {name: value})
            play.tell(Report("gm", f"House number set to {value:g}", number.field.label))
            return "house number"
        case c.Revise():
            raise BadInput("Only the attacks of the latest roll can be changed.")
        case _:
            assert_never(command)


def _attack(play: Play, game: Game, attack: c.Attack, surveyor: Surveyor) -> None:
    assessment = surveyor.read(game)[1].assess(attack)
    if objection := assessment.reason or assessment.advice:
        if not attack.forced:
            raise BadInput(objection)
        play.tell(Report("gm", f"The GM allows it: {assessment.title}", objection))
    surveyor.ruleset.attack(
        play, c.Attack(attack.actor, attack.target, attack.action, bool(objection))
    )


def _swing(play: Play, game: Game, door: int, surveyor: Surveyor) -> None:
    opens = door not in game.open_doors
    if not opens:
        crowd = surveyor.measure(game).crowd
        for piece in surveyor.walls.pieces:
            if piece.wall == door and (inside := crowd.near(piece.a, piece.b, -0.05)):
                raise BadInput(f"{game.fighters[inside[0].id].name} stands in the doorway.")
    play.set(open_doors=game.open_doors ^ {door})
    play.tell(Report("move", "A door opens" if opens else "A door closes"))


def _overrule(play: Play, game: Game, command: c.Overrule) -> None:
    new = command.override
    key = (new.actor, new.target, new.fact)
    kept = tuple(old for old in game.overrides if (old.actor, old.target, old.fact) != key)
    play.set(overrides=kept if new.value is None else (*kept, new))
    names = (game.fighters[id].name for id in (new.actor, new.target) if id is not None)
    fact, about = new.fact.replace("_", " "), " against ".join(names)
    if new.value is None:
        play.tell(Report("gm", f"The override of {fact} is lifted", about))
    else:
        play.tell(Report("gm", f"The GM sets {fact} to {editing.shown(new.value)}", about))
