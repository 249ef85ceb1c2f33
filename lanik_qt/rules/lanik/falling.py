"""The damage of a fall."""

from collections.abc import Iterable

from lanik_qt.model.board import Ground
from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import Point, metres
from lanik_qt.model.reports import Report, StrikeId
from lanik_qt.model.state import MOST_WOUNDS, House
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.health import flight, is_out, tell_injury
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.play import Play

# A fall from higher than this, in metres, is no worse.
_HIGHEST = 100
LANDINGS = {
    "hard ground": 0, "soft earth": 1, "a mat": 2, "a mattress": 3, "water": 2,
    "a bush": None, "trees": None,
}  # fmt: skip
_SOFT: tuple[Ground, ...] = ("grass", "earth", "sand", "marsh")


def landing_at(survey: Survey, point: Point) -> str:
    ground = survey.surface(point).ground
    if ground in _SOFT:
        return "soft earth"
    return {"water": "water", "scrub": "a bush"}.get(ground, "hard ground")


class Drop:
    def __init__(self, height: float, landing: str, house: House, *, slope: bool = False) -> None:
        self.height, self.landing, self.slope = height, landing, slope
        self.dice = min(_HIGHEST, tables.rounded_down(height))
        self.sides = tables.SLOPE_DIE if slope else tables.FALLING_DIE
        varying = self.dice if landing == "trees" else int(house["bush"])
        self.cushion = varying if (fixed := LANDINGS[landing]) is None else fixed

    def __str__(self) -> str:
        if not self.dice:
            return "none"
        return f"{self.dice}d{self.sides}" + f" − {self.cushion}" * bool(self.cushion)

    @property
    def spread(self) -> str:
        least, most = (max(0, self.dice * pips - self.cushion) for pips in (1, self.sides))
        return f"From {least} to {most} points"

    @property
    def rule(self) -> str:
        house = " (house)" * (self.landing == "a bush")
        less = f", less {self.cushion} for {self.landing}{house}" * bool(self.cushion)
        most = f", up to {_HIGHEST} (house)" * (self.height > _HIGHEST)
        return f"d{self.sides} for each full metre of {metres(self.height)}{most}{less}."

    def hurt(self, play: Play, id: int, strike: StrikeId | None = None) -> None:
        """He is already above the place. With a `strike`, the GM can change the result."""
        before = play.fighters[id]
        prompt = f"Damage to {before.name} from the fall"
        if strike and strike in play.rulings:
            damage, detail = play.rulings[strike], "The GM set the result."
        else:
            throws = (
                Throw(strike or (id, -5), f"fall {n}", self.sides, prompt) for n in range(self.dice)
            )
            rolled = sum(map(play.dice.roll, throws))
            damage, detail = max(0, rolled - self.cushion), f"{self.rule} Rolled {rolled}."
        wounds = min(MOST_WOUNDS, before.wounds + damage)
        play.change(id, posture="lying", wounds=wounds, elevation=before.ground)
        if damage:
            write(play, id, tended=False)
        text = f"{before.name} falls {metres(self.height)}, and takes {damage}"
        play.tell(Report("hit", text, detail, (), strike and id, id, damage, strike))
        tell_injury(play, before)


def plummet(play: Play, id: int) -> None:
    one = play.fighters[id]
    landing = landing_at(play.measure(play.game), one.at)
    Drop(max(1, one.elevation - one.ground), landing, play.house).hurt(play, id)


def bring_down(play: Play, ids: Iterable[int]) -> None:
    """Flyers who are out. Anyone else above the ground may lie on a roof or a rampart."""
    for id in ids:
        one = play.fighters[id]
        if flight(one) != "none" and is_out(one, play.house) and not one.enters:
            plummet(play, id)
