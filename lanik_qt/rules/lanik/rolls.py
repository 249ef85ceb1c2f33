"""The break defense roll and the two damage rolls."""

from functools import cache
from typing import NamedTuple


def breaks_defense(roll: int, needed: int) -> bool:
    return roll == 1 or (roll != 20 and roll <= needed)


@cache
def break_chance(needed: int) -> float:
    return sum(breaks_defense(roll, needed) for roll in range(1, 21)) / 20


def break_test(base: int, attack: int, defense: int) -> str:
    needed = base + attack - defense
    natural = ", or a 1" if needed < 1 else ", but no 20" * (needed >= 20)
    return f"d20 ≤ {base} + {attack} − {defense}{natural}".replace("+ -", "− ").replace("− -", "+ ")


class DamageRoll(NamedTuple):
    lead: int  # damage attack score less damage defense score
    times: int = 1

    @property
    def sides(self) -> int:
        return self.lead if self.lead > 0 else 2 - self.lead

    @property
    def most(self) -> int:
        return self.times * max(1, self.lead)

    def damage(self, roll: int) -> int:
        return self.times * (roll if self.lead > 0 else max(0, 2 - roll))

    def distribution(self, chance: float) -> dict[int, float]:
        """The chance of each amount, when defense is broken with the given chance."""
        chances = {0: 1 - chance}
        for roll in range(1, self.sides + 1):
            damage = self.damage(roll)
            chances[damage] = chances.get(damage, 0) + chance / self.sides
        return {damage: round(chances[damage], 12) for damage in sorted(chances)}

    def __str__(self) -> str:
        die = f"d{self.sides}" if self.lead > 0 else f"2 − d{self.sides}"
        return die if self.times == 1 else f"{die}, doubled"
