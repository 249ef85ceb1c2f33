"""Carrying out one command on an act in the making."""

import math
from typing import assert_never

from msgspec.structs import replace

from lanik_qt.engine import clock, editing, free_roll, mapping, sides, units
from lanik_qt.engine.autoplay import handing
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model import commands as c
from lanik_qt.model.board import Template
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Dropped, Game
from lanik_qt.rules.cards import Assessment
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Ruleset

_BY_HAND = (
    c.Move,
    c.Turn,
    c.Edit,
    c.Perform,
    c.FormUnit,
    c.Enlist,
    c.FoldBack,
    c.Redraw,
    c.SetStance,
)


def carry_out(play: Play, game: Game, command: c.Command, surveyor: Surveyor) -> str:
    """Returns the act's label, as it reads after "Undo"."""
    label = _carry_out(play, game, command, surveyor)
    if isinstance(command, c.Edit | c.Move | c.Remove | c.Redraw | c.Perform | c.Feat):
        surveyor.ruleset.set_right(play, game)
    if isinstance(command, _BY_HAND) and play.embattled:
        surveyor.ruleset.warfare.regroup(play)
    if play.scene.segment == game.segment and clock.draws_blood(play, play.reports):
        play.set(lull=0)
    if any(thing.lurker for thing in play.scene.dropped):
        play.set(dropped=tuple(_found_out(play, thing) for thing in play.scene.dropped))
    return label


def _found_out(play: Play, thing: Dropped) -> Dropped:
    """Once he has been seen it stays in the open, though he hide again."""
    owner = play.fighters.get(thing.lurker or 0)
    return thing if owner and owner.lurks else replace(thing, lurker=None)


def _carry_out(play: Play, game: Game, command: c.Command, surveyor: Surveyor) -> str:
    ruleset, terms = surveyor.ruleset, surveyor.ruleset.terms.of(game)
    match command:
        case c.Attack() | c.Batter():
            found = surveyor.read(game)[1].assess(command)
            declares = found.declares and found.allowed and not command.forced
            if declares and isinstance(command, c.Attack):
                return carry_out(play, game, c.Declare(command), surveyor)
            _attack(play, command, found, ruleset)
            handing.raise_alarm(play, play.reports)
            return f"{game.fighters[command.actor].name}’s attack"
        case c.Declare(attack):
            ruleset.declare(play, attack)
            names = game.fighters[attack.actor].name, game.fighters[attack.target].name
            if game.embattled:
                return f"order for {names[0]}"
            words = "{} declares an attack on {}".format(*names)
            actor, target = attack.actor, attack.target
            play.tell(Report("order", words, actor=actor, target=target, private=True))
            return f"{names[0]}’s declaration"
        case c.CallFor(ids, damage):
            for id in ids:
                ruleset.call_for(play, id, damage)
            return f"choice of {damage}"
        case c.Perform():
            ruleset.perform(play, command)
            return "deed"
        case c.Feat():
            ruleset.attempt(play, command)
            if command.target is not None:
                handing.raise_alarm(play, play.reports)
            if play.elapsed:
                clock.skip(play, surveyor, play.elapsed)
            return ruleset.feats[command.name].label.lower()
        case c.Wait(segments):
            if not (passed := clock.wait(play, surveyor, segments)) and not play.reports:
                raise BadInput("Time cannot be let pass while an attack is due.")
            if passed:
                play.tell(Report("order", f"{terms.lasting(passed)} pass{'es' * (passed == 1)}"))
            return "waiting"
        case c.ResolveSegment(everyone):
            if kept := tuple(
                id for id, one in game.fighters.items() if everyone and not one.automatic
            ):
                handing.hand_over(play, c.HandOver(kept, "segment"))
            clock.end_segment(play, surveyor)
            if not play.reports:
                play.tell(Report("order", f"{terms.moment(game.segment).capitalize()} ends"))
            return terms.moment(game.segment)
        case c.HandOver():
            handing.hand_over(play, command)
            play.set(lull=0)
            return "handing over" if command.lasting else "taking back"
        case c.Send(id, to):
            handing.bear_in_mind(play, id, sent=to)
            return "change of plan"
        case c.FollowPlan():
            from lanik_qt.engine.autoplay.turn import manoeuvre

            manoeuvre(play, surveyor)
            return "the plan’s moves"
        case c.Move(paths, lifted=False):
            ruleset.move(play, paths)
            return "order" if game.embattled else "move"
        case c.Move(paths):
            for id, path in paths.items():
                play.place(id, path[-1])
                if (post := game.fighters[id].post) and not post.site and post.unit not in paths:
                    play.change(id, post=post.apart())
                play.tell(Report("gm", f"{game.fighters[id].name} is set down elsewhere", actor=id))
            return "placing"
        case c.Turn(facings, lifted=False) if game.embattled:
            ruleset.warfare.wheel(play, {id: round(to % 360, 2) for id, to in facings.items()})
            return "order"
        case c.FormUnit(ids):
            units.form(play, surveyor, ids)
            return "forming of a unit"
        case c.Enlist():
            units.enlist(play, surveyor, command)
            return "change of post"
        case c.OpenContact(a, b):
            from lanik_qt.engine.contact import open_contact

            open_contact(play, surveyor, a, b)
            return "opening of a contact"
        case c.FoldBack():
            from lanik_qt.engine.contact import fold_back

            fold_back(play, surveyor)
            return "folding back"
        case c.Turn(facings):
            for id, facing in facings.items():
                play.change(id, facing=round(facing % 360, 2))
            return "turn"
        case c.Add():
            editing.add(play, surveyor, command)
            return "adding"
        case c.Edit():
            editing.edit(play, ruleset, command)
            clock.bring_on(play, surveyor)
            return "edit"
        case c.Modify():
            editing.modify(play, command, terms)
            return "modifier"
        case c.Remove(ids):
            editing.remove(play, ids)
            return "removal"
        case c.SwingDoor(id, by):
            mapping.swing(play, id, surveyor, by)
            return "door"
        case c.Redraw():
            mapping.redraw(play, surveyor, command)
            return command.label
        case c.Found(site):
            mapping.found(play, replace(site, board=terms.fitted(site.board)))
            return "new map"
        case c.Visit():
            mapping.visit(play, surveyor, command)
            return "change of map"
        case c.Raze():
            mapping.raze(play)
            return "removal of the map"
        case c.SetFog(fog):
            play.set(fog=fog)
            return "fog"
        case c.Reveal(patches):
            play.set(patches=patches and game.patches + patches)
            return "revealing" if patches and patches[0].shown else "covering"
        case c.SetWeather(wind, light):
            play.set(wind=wind, light=light)
            play.tell(Report("gm", f"Light: {light}. Wind force {wind}"))
            return "light and wind"
        case c.Overrule():
            _overrule(play, game, command, surveyor)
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
        case c.SetHouse(numbers):
            for name, value in numbers.items():
                play.tell(
                    Report("gm", f"House number set to {value:g}", ruleset.house[name].field.label)
                )
            now = (game.house | numbers).items()
            play.set(house={name: n for name, n in now if n != ruleset.house[name].value})
            return "house number"
        case c.SetOption(name, on):
            label = next(option.label for option in ruleset.options if option.key == name)
            play.set(options=game.options | {name} if on else game.options - {name})
            play.tell(Report("gm", f"{label}: {'on' if on else 'off'}"))
            return "option"
        case c.SetStance():
            sides.set_stance(play, command)
            return "sides"
        case c.Lay(template):
            play.set(templates=(*game.templates, template))
            play.tell(_laid(game, template, surveyor))
            return template.shape
        case c.TakeUp(templates):
            play.set(templates=tuple(kept for kept in game.templates if kept not in templates))
            return "clearing"
        case c.Roll(dice):
            free_roll.roll(play, dice)
            return "roll"
        case c.Revise():
            raise BadInput("Only the attacks of the latest roll can be changed.")
        case _:
            assert_never(command)


def _attack(
    play: Play, attack: c.Attack | c.Batter, assessment: Assessment, ruleset: Ruleset
) -> None:
    if objection := assessment.reason or assessment.advice:
        if not attack.forced:
            raise BadInput(objection)
        play.tell(Report("gm", f"The GM allows it: {assessment.title}", objection))
    attack = replace(attack, forced=bool(objection))
    if isinstance(attack, c.Batter):
        ruleset.batter(play, attack)
    else:
        ruleset.attack(play, attack)


def _laid(game: Game, template: Template, surveyor: Surveyor) -> Report:
    inside = surveyor.measure(game).inside(template)
    caught, shielded = (
        ", ".join(game.fighters[id].name for id in ids) for ids in (inside.caught, inside.shielded)
    )
    far = surveyor.ruleset.terms.far(math.dist(template.start, template.end))
    text = f"{template.shape.capitalize()} of {far}"
    detail = f"{caught or 'No one'}." + f" Behind a wall: {shielded}." * bool(shielded)
    return Report("gm", f"{text}: {len(inside.caught)} inside", detail)


def _overrule(play: Play, game: Game, command: c.Overrule, surveyor: Surveyor) -> None:
    new = command.override
    key = (new.actor, new.target, new.fact)
    kept = tuple(old for old in game.overrides if (old.actor, old.target, old.fact) != key)
    play.set(overrides=kept if new.value is None else (*kept, new))
    names = (game.fighters[id].name for id in (new.actor, new.target) if id is not None)
    field = next(each for each in surveyor.ruleset.overridable if each.key == new.fact)
    fact, about = field.label.lower(), " against ".join(names)
    value = f"{new.value:.0%}" if new.value and field.kind == "share" else editing.shown(new.value)
    if new.value is None:
        play.tell(Report("gm", f"The override of {fact} is lifted", about))
    else:
        play.tell(Report("gm", f"The GM sets {fact} to {value}", about))
