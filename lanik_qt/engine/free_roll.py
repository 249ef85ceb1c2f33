"""Dice that the GM or a player rolls for his own reasons."""

import re
import secrets
from collections.abc import Callable

from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.play import Play

MOST_DICE, MOST_SIDES = 100, 10_000
_TERM = r"(?:(\d{0,9})d(\d{1,9}|%)|(\d{1,9}))"
# What it is for begins with a word. “d20 plus 3” is a slip, and not a roll of d20.
_PURPOSE = re.compile(r"\s+(?=[^\W\d_]{2,}\b(?!\s*\d))")


def roll(play: Play, written: str) -> None:
    def die(n: int, sides: int) -> int:
        return play.dice.roll(Throw((0, play.scene.free_rolls), f"free {n}", sides, ""))

    play.tell(Report("order", *_thrown(written, die)))
    play.set(free_rolls=play.scene.free_rolls + 1)


def check(written: str) -> None:
    """Raises `BadInput` for what cannot be rolled."""
    _thrown(written, lambda *_: 1)


def in_the_open(written: str) -> str:
    """For the chat. It is no act of the game, so it stands in the way of no redo or ruling."""
    return " · ".join(_thrown(written, lambda _, sides: 1 + secrets.randbelow(sides)))


def _thrown(written: str, die: Callable[[int, int], int]) -> tuple[str, str]:
    """Takes a sum of dice and numbers, such as 2d6 + 1. Gives the total, and how it came about."""
    dice_part, *purpose = _PURPOSE.split(written.strip()[:500], 1)
    sum_up = re.sub(r"\s*([+-])\s*", r"\1", dice_part.lower().replace("−", "-"))
    if len(written) > 200 or not re.fullmatch(rf"[+-]?{_TERM}([+-]{_TERM})*", sum_up):
        raise BadInput(f"“{written[:40]}” is not dice. Write them as d20, 3d6 or 2d8 + d4 − 1.")
    total, thrown, shown = 0, 0, []
    for sign, count, sides, number in re.findall(rf"([+-]?){_TERM}", sum_up):
        if number:
            value, part = int(number), number
        else:
            dice, sides = int(count or 1), int(sides.replace("%", "100"))
            if not (0 < dice <= MOST_DICE - thrown and 0 < sides <= MOST_SIDES):
                raise BadInput(f"A roll takes 1 to {MOST_DICE} dice of 1 to {MOST_SIDES:,} sides.")
            faces = [die(thrown + n, sides) for n in range(dice)]
            value, part, thrown = sum(faces), f"[{', '.join(map(str, faces))}]", thrown + dice
        total += -value if sign == "-" else value
        shown.append(f"{sign} {part}")
    words = (
        sum_up.replace("-", "−"),
        *map("({})".format, purpose),
        f"gives {total}".replace("-", "−"),
    )
    return " ".join(words), " ".join(shown).strip().replace("-", "−")
