"""The end of a segment in any game: modifiers run out and reinforcements come."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from lanik_qt.engine.editing import free_place
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.facts import Body
from lanik_qt.model.reports import Report
from lanik_qt.rules.play import Play


def end_segment(play: Play, surveyor: Surveyor) -> None:
    start = play.scene.segment
    if any(fighter.automatic for fighter in play.fighters.values()):
        from lanik_qt.engine.autoplay.turn import play_segment

        play_segment(play, surveyor)
    else:
        surveyor.ruleset.resolve_segment(play)
    _wear_off(play, play.scene.segment - start)
    bring_on(play, surveyor)


def draws_blood(play: Play, reports: Iterable[Report]) -> bool:
    """That ends a lull. In a battle a wall does not count, as machines could batter it for ever."""
    return any(r.damage and (r.target or not play.embattled) for r in reports)


def skip(play: Play, surveyor: Surveyor, segments: int) -> None:
    """A long time counts as one segment of the log, or as the rest of a round."""
    _wear_off(play, segments)
    to_a_round = surveyor.ruleset.terms.to_a_round or 1
    now = math.ceil(play.scene.segment / to_a_round) * to_a_round + 1
    for id, fighter in list(play.fighters.items()):
        if fighter.enters:
            play.change(id, enters=max(now, fighter.enters - segments + 1))
    play.set(segment=now)
    bring_on(play, surveyor)


def _wear_off(play: Play, segments: int) -> None:
    for id, fighter in list(play.fighters.items()):
        if any(modifier.segments for modifier in fighter.modifiers) and not fighter.enters:
            ended = [m for m in fighter.modifiers if 0 < m.segments <= segments]
            kept = (m for m in fighter.modifiers if m not in ended)
            left = tuple(replace(m, segments=max(0, m.segments - segments)) for m in kept)
            play.change(id, modifiers=left)
            for modifier in ended:
                play.tell(Report("gm", f"{fighter.name}: {modifier.name} wears off", actor=id))


def bring_on(play: Play, surveyor: Surveyor) -> None:
    """Those whose time has come take their places, or the nearest that are free."""
    due = [f for f in play.fighters.values() if 0 < f.enters <= play.scene.segment]
    if not due:
        return
    survey = surveyor.measure(play.game)
    placed: dict[int, Body] = {}
    for fighter in due:
        body = surveyor.body(play.scene, replace(fighter, enters=0))
        spot = free_place(survey.ground(body, moved=placed), play.scene.board, fighter.at, None)
        spot = spot or fighter.at
        placed[fighter.id] = replace(body, at=spot)
        play.change(fighter.id, enters=0)
        play.place(fighter.id, spot)
        play.tell(Report("move", f"{fighter.name} arrives", actor=fighter.id))
    if play.embattled:
        surveyor.ruleset.warfare.regroup(play)


def wait(play: Play, surveyor: Surveyor, segments: int) -> int:
    """Returns how many have passed. It stops for an attack that is due, or a newcomer."""
    awaited = sum(bool(fighter.enters) for fighter in play.fighters.values())
    start = play.scene.segment
    while play.scene.segment < start + segments:
        arrived = sum(bool(fighter.enters) for fighter in play.fighters.values()) < awaited
        if arrived or any(intent.action for intent in surveyor.read(play.game)[1].agenda()):
            break
        end_segment(play, surveyor)
    return play.scene.segment - start
