"""Which sides are allied, and which keep out of it."""

from lanik_qt.model.commands import SetStance
from lanik_qt.model.reports import Report
from lanik_qt.model.state import among
from lanik_qt.rules.play import Play


def set_stance(play: Play, stance: SetStance) -> None:
    game, side = play.scene, stance.side
    alliances = [tuple(s for s in sides if not among(s, [side])) for sides in game.alliances]
    neutral = [other for other in game.neutral if not among(other, [side, stance.ally or side])]
    text = f"The {side} fight all other sides"
    if stance.ally:
        joined = next((sides for sides in alliances if among(stance.ally, sides)), (stance.ally,))
        alliances = [*(sides for sides in alliances if sides != joined), (*joined, side)]
        text = f"The {side} are allied with the {' and '.join(joined)}"
    elif stance.neutral:
        neutral.append(side)
        text = f"The {side} are neutral"
    play.set(alliances=tuple(s for s in alliances if len(s) > 1), neutral=tuple(neutral))
    play.tell(Report("gm", text))
