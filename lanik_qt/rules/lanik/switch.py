"""Switching attacks: what one would change, and changing it."""

from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.gaps import file_of
from lanik_qt.rules.lanik.standing import Effect, Settled, Switch, lose_grips, note, standing_of
from lanik_qt.rules.play import Play

# What he tries to do, and what he did. {} is his target.
WORDS: dict[Switch, tuple[str, str]] = {
    "close": ("close in on {}", "closes in on {}"),
    "open": ("break out of close combat with {}", "breaks out of close combat with {}"),
    "part": ("part {} from the one he is locked with", "parts the two"),
    "break": ("force {} out of the phalanx style", "forces {} out of the phalanx style"),
    "rejoin": ("get back into line", "gets back into line"),
    "wedge": ("wedge himself into the gap", "wedges himself into the line"),
    "throw back": ("throw {} out of the line", "throws {} out of the line"),
    "retake": ("win back the gap", "wins back the gap"),
}


def at_a_gap(battle: Battle, actor: int, target: int) -> Effect | None:
    """The switch that a gap in a line offers these two, whoever else they are fighting."""
    if not battle.line_of:
        return None
    own, theirs = battle.gap_at.get(actor), battle.gap_at.get(target)
    if theirs and target in theirs.link.wedged and actor in theirs.guards:
        return Effect("throw back", actor, at=theirs.outside(target))
    if own and not own.link.wedged:
        if actor in own.facing and target in own.guards:
            return Effect("wedge", actor, at=own.place_for(actor))
        if actor == own.reserve and target in own.facing and own.contested:
            return Effect("retake", actor, at=own.place_for(actor))
    return None


def switch_for(battle: Battle, actor: int, target: int) -> Effect | None:
    fight = battle.division.together(actor, target)
    if fight and fight.style == "close":
        return Effect("part" if fight.around(actor) else "open", actor)
    if found := at_a_gap(battle, actor, target):
        return found
    if fight is None:
        return None
    if fight.style == "phalanx":
        return Effect("break", actor)
    if actor in battle.line_of and battle.switched(actor):
        return Effect("rejoin", actor)
    return Effect("close", actor) if battle.contacts[actor][target].darts_in else None


def settle(play: Play, a: int, b: int, style: Settled | None) -> None:
    """Sets the style between two fighters. It holds for as long as both name each other."""
    for id, other in ((a, b), (b, a)):
        note(play, id, switched=(other, style) if style else None)


def make_switch(play: Play, battle: Battle, target: int, switch: Effect, kind: Switch) -> None:
    """Takes effect when the segment ends. `battle` is how things stood when it was fought."""
    actor, name = switch.by, battle.name
    now = switch_for(battle, actor, target)
    if now is None or now.kind != kind:
        play.tell(Report("order", f"{name(actor)}’s switch comes to nothing", "They have moved."))
        return
    switch = now
    mine, his = (standing_of(play.fighters[id]) for id in (actor, target))
    if kind == "close":
        locked = any(s.switched and s.switched[1] == "close" for s in (mine, his))
        if locked or actor in his.wounded:
            why = "Another got there first." if locked else f"{name(target)} hurt him."
            play.tell(Report("order", f"{name(actor)} fails to close in", why, actor=actor))
            return
        settle(play, actor, target, "close")
        if not (lane := battle.survey.lane(actor, target)).stop:
            play.place(actor, lane.end)
    elif kind in ("open", "part"):
        other = actor if kind == "open" else battle.foe(target) or actor
        settle(play, other, target, "duel")
        lose_grips(play, other, target, on=(other, target))
    elif kind in ("break", "rejoin"):
        settle(play, actor, target, "duel" if kind == "break" else None)
    elif switch.at and not _take_the_gap(play, target, switch.by, switch.at, kind):
        play.tell(Report("order", f"{name(actor)} finds no room", actor=actor))
        return
    text = f"{name(actor)} {WORDS[kind][1].format(name(target))}"
    play.tell(Report("order", text, actor=actor, target=target))


def _take_the_gap(play: Play, target: int, actor: int, at: Point, kind: Switch) -> bool:
    battle = Battle.of(play)  # another switch may have taken the place
    if kind == "throw back":
        gap = battle.gap_at.get(target)
        if gap is None or (spot := battle.survey.room(target, at)) is None:
            return False
        play.place(target, spot)
        note(play, target, foe=None, role=None, switched=None)
        if gap.reserve is not None:
            step_up(play, battle, gap.reserve, gap.place_for(gap.reserve))
    elif battle.survey.room(actor, at) != at:
        return False
    elif kind == "retake":
        step_up(play, battle, actor, at)
    else:
        play.place(actor, at)
    return True


def step_up(play: Play, battle: Battle, first: int, to: Point) -> list[int]:
    """A man steps forward, and each of the file behind him takes the place of the one before."""
    file = file_of(battle, first)
    for id in file:
        play.place(id, to)
        to = battle.bodies[id].at
    return file
