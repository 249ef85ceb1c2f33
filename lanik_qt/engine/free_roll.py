"""Dice that the GM or a player rolls for his own reasons."""

import re

from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.play import Play

MOST_DICE, MOST_SIDES = 100, 10_000
_TERM = r"(?:(\d{0,9})d(\d{1,9}|%)|(\d{1,9}))"


def roll(play: Play, written: str, by: str = "") -> None:
    """Takes a sum of dice and numbers, such as 2d6 + 1."""
    sum_up = re.sub(r"\s*([+-])\s*", r"\1", written.strip().lower().replace("−", "-"))
    if len(sum_up) > 200 or not re.fullmatch(rf"[+-]?{_TERM}([+-]{_TERM})*", sum_up):
        raise BadInput(f"“{written[:40]}” is not dice. Write them as d20, 3d6 or 2d8 + d4 − 1.")
    total, thrown, shown = 0, 0, []
    for sign, count, sides, number in re.findall(rf"([+-]?){_TERM}", sum_up):
        if number:
            value, part = int(number), number
        else:
            dice, sides = int(count or 1), int(sides.replace("%", "100"))
            if not (0 < dice <= MOST_DICE - thrown and 0 < sides <= MOST_SIDES):
                raise BadInput(f"A roll takes 1 to {MOST_DICE} dice of 1 to {MOST_SIDES:,} sides.")
            throws = (
                Throw((0, play.scene.free_rolls), f"free {thrown + n}", sides, "")
                for n in range(dice)
            )
            faces = [play.dice.roll(throw) for throw in throws]
            value, part, thrown = sum(faces), f"[{', '.join(map(str, faces))}]", thrown + dice
        total += -value if sign == "-" else value
        shown.append(f"{sign} {part}")
    play.set(free_rolls=play.scene.free_rolls + 1)
    text = f"{sum_up} gives {total}".replace("-", "−")
    detail = " ".join(shown).strip().replace("-", "−")
    play.tell(Report("order", f"{by}: {text}" if by else text, detail, public=bool(by)))
