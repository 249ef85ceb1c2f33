"""How long a journey or a hole takes."""

from lanik_qt.model.plane import metres
from lanik_qt.model.reports import Report
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import scales, tables
from lanik_qt.rules.lanik.feats.attempt import Attempt, Refused, amount, one_of, tick, whole
from lanik_qt.rules.lanik.feats.swim import LONGEST_SWIM
from lanik_qt.rules.lanik.health import injury
from lanik_qt.rules.lanik.physique import fitness, sinks, speed_factor
from lanik_qt.rules.lanik.scales import LONGEST, counted, span, time_class
from lanik_qt.rules.lanik.tables import DAY, HOUR, MINUTE, SEGMENT_SECONDS
from lanik_qt.rules.play import Play

_ON_THE_ROAD = 8 * HOUR  # in a day of a longer journey
_TIMES = {"minutes": MINUTE, "hours": HOUR, "days": _ON_THE_ROAD}
_LENGTHS = {"km": 1000, "metres": 1}
_SOILS = {"sand": 1.5, "soil": 1.0, "clay": 0.5, "soft rock": 0.04, "hard rock": None}


class _Reckoning(Attempt):
    def do(self, play: Play) -> None:
        seen = self.outlook()
        play.tell(Report("gm", f"{seen.title}: {seen.lines[0]}", " ".join(seen.notes)))


class Travel(_Reckoning):
    form = FeatForm(
        "Travel",
        "The selected keep to their slowest. With no one selected, it is for an unladen man.",
        (
            amount("much", "Trip of", 8, 0, 100_000),
            one_of("unit", "", *_TIMES, *_LENGTHS, first="hours"),
            one_of("terrain", "Terrain", *tables.TERRAIN, "swimming"),
            tick("road", "Road"),
            tick("haste", "Top speed"),
            tick("fitness", "Fitness"),
        ),
        verb="Note it in the log",
    )

    def prepare(self) -> None:
        terms, classes = self.terms, list(tables.TERRAIN)
        self.ids = [id for id in self.feat.ids if self.battle.lives(id)]
        self.swims = terms["terrain"] == "swimming"
        eased = 0 if self.swims else max(0, classes.index(terms["terrain"]) - terms["road"])
        self.terrain = tables.TERRAIN[classes[eased]]
        if terms["unit"] in _TIMES:
            self.segments = terms["much"] * _TIMES[terms["unit"]]
            self.rank = min(6, scales.time_rank(self.segments))
            self.far = self.segments * SEGMENT_SECONDS * self._speed(self.rank)[0]
        else:
            self.far = terms["much"] * _LENGTHS[terms["unit"]]
            times = [self.far / self._speed(rank)[0] / SEGMENT_SECONDS for rank in range(7)]
            self.rank = next((rank for rank in range(6) if times[rank] <= LONGEST[rank]), 6)
            self.segments = times[self.rank]
        if self.swims and self.segments > LONGEST_SWIM:
            raise Refused(f"No one swims for more than {span(LONGEST_SWIM)}.")

    def _base(self, rank: int) -> tuple[float, bool]:
        """A man's speed, and whether that is a house number."""
        house = self.house
        if self.terms["haste"]:
            names = ("very_short", "short", "", "long", "very_long", "very_long")
            keys = ("top_speed", *(name and f"fastest_{name}" for name in names))
            return (house[keys[rank]], True) if keys[rank] else (tables.RUN_SPEED, False)
        return (
            (house["pace_long"], True)
            if rank == 4
            else (1 if rank > 4 else tables.WALK_SPEED, False)
        )

    def _factors(self, id: int, rank: int) -> dict[str, float]:
        sheet, fighter = self.battle.sheet(id), self.battle.fighters[id]
        factors = {"his load and wounds": speed_factor(fighter, self.house)}
        if (hurt := injury(fighter, self.house)) in ("down", "dying") and not sheet.mounted:
            factors["crawling (house)"] = (
                self.house["crawl_speed"] / self._base(rank)[0] * (hurt == "down")
            )
        if self.swims:
            afloat = not sinks(fighter, self.house)
            factors["swimming"] = sheet.swim_speed / tables.WALK_SPEED * afloat
        elif sheet.mounted:
            gait = (
                sheet.mount.run / tables.RUN_SPEED
                if self.terms["haste"]
                else sheet.mount.walk / tables.WALK_SPEED
            )
            return {f"his {sheet.mount.name} (house)": gait}
        if self.terms["fitness"]:
            factors["fitness"] = fitness(rank, sheet.knack.get("sprinting", 10), sheet.health)
        return factors

    def _speed(self, rank: int) -> tuple[float, str]:
        """Of the slowest, and its sum in words."""
        base, house = self._base(rank)
        alone = {"swimming": 0.25 / tables.WALK_SPEED} if self.swims else {}
        party = [(self.battle.name(id), self._factors(id, rank)) for id in self.ids] or [
            ("", alone)
        ]
        found = []
        for name, factors in party:
            speed, words = base, f"{name}{': ' * bool(name)}{base:g} m/s{' (house)' * house}"
            for why, factor in ({"the terrain": self.terrain} | factors).items():
                speed *= factor
                words += f" × {factor:.3g} for {why}" * (factor != 1)
            if speed <= 0:
                raise Refused(f"{name} cannot get anywhere that way.")
            found.append((speed, f"{words}."))
        return min(found)

    def outlook(self) -> Outlook:
        speed, words = self._speed(self.rank)
        far = f"{self.far / 1000:,.1f} km" if self.far >= 1000 else metres(self.far)
        days = self.segments / _ON_THE_ROAD
        in_days = self.rank == 6 or (self.terms["unit"] == "days" and days > 1)
        lasts = time_class(days * DAY if in_days else self.segments)
        classes = f"{scales.range_class(self.far).capitalize()}, {lasts}."
        daily = ["Rests are included."] * (self.rank > 4)
        lines = (
            f"{counted(days, 'day')} of 8 hours" if in_days else span(self.segments),
            f"{speed:.3g} m/s, or {speed * 3.6:.3g} km/h",
        )
        return Outlook(f"A trip of {far}", far, lines, notes=(words, *daily, classes))


class Digging(_Reckoning):
    form = FeatForm(
        "Dig",
        "For ordinary men with proper tools.",
        (
            amount("volume", "Volume (m³)", 2, 0, 1_000_000),
            whole("diggers", "Diggers", 1, 1, 100_000),
            one_of("soil", "In", *_SOILS, first="soil"),
        ),
        verb="Note it in the log",
    )

    def prepare(self) -> None:
        self.rate = _SOILS[self.terms["soil"]] or self.house["hard_rock"]
        self.hours = self.terms["volume"] / self.rate / self.terms["diggers"]

    def outlook(self) -> Outlook:
        terms, segments = self.terms, self.hours * HOUR
        house = " (house)" * (terms["soil"] == "hard rock")
        days = [f"That is {counted(self.hours / 8, 'working day')} of 8 hours."] * (self.hours > 8)
        return Outlook(
            f"Digging {terms['volume']:,g} m³ of {terms['soil']}",
            "",
            (span(segments), time_class(segments).capitalize()),
            notes=(
                f"{counted(terms['diggers'], 'digger')} at {self.rate:g} m³ an hour{house}.",
                *days,
            ),
        )
