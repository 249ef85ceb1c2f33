"""The end of a segment in any game: modifiers run out and reinforcements come."""

from msgspec.structs import replace

from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.facts import Body
from lanik_qt.model.reports import Report
from lanik_qt.rules.play import Play


def end_segment(play: Play, surveyor: Surveyor) -> None:
    if any(fighter.automatic for fighter in play.fighters.values()):
        from lanik_qt.engine.autoplay.turn import play_segment

        play_segment(play, surveyor)
    else:
        surveyor.ruleset.resolve_segment(play)
    for id, fighter in list(play.fighters.items()):
        if any(modifier.segments for modifier in fighter.modifiers) and not fighter.enters:
            kept = (m for m in fighter.modifiers if m.segments != 1)
            play.change(
                id, modifiers=tuple(replace(m, segments=max(0, m.segments - 1)) for m in kept)
            )
            for ended in (m for m in fighter.modifiers if m.segments == 1):
                play.tell(Report("order", f"{fighter.name}: {ended.name} wears off", actor=id))
    bring_on(play, surveyor)


def bring_on(play: Play, surveyor: Surveyor) -> None:
    """Those whose time has come take their places, or the nearest that are free."""
    due = [f for f in play.fighters.values() if 0 < f.enters <= play.scene.segment]
    if not due:
        return
    survey = surveyor.measure(play.game)
    placed: dict[int, Body] = {}
    for fighter in due:
        body = surveyor.body(play.scene, replace(fighter, enters=0))
        spot = survey.ground(body, moved=placed).free_spot(fighter.at, fighter.at) or fighter.at
        placed[fighter.id] = replace(body, at=spot)
        play.change(fighter.id, enters=0)
        play.place(fighter.id, spot)
        play.tell(Report("move", f"{fighter.name} arrives", actor=fighter.id))


def wait(play: Play, surveyor: Surveyor, segments: int) -> int:
    """Returns how many have passed. It stops for an attack that is due, or a newcomer."""
    awaited = sum(bool(fighter.enters) for fighter in play.fighters.values())
    for passed in range(segments):
        arrived = sum(bool(fighter.enters) for fighter in play.fighters.values()) < awaited
        if arrived or any(intent.action for intent in surveyor.read(play.game)[1].agenda()):
            return passed
        end_segment(play, surveyor)
    return segments
