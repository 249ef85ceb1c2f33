"""Moving silently and hidden."""

import math
from collections.abc import Iterator

from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Point, between, cut_at, length, metres
from lanik_qt.model.reports import Part, Report, Score, score
from lanik_qt.model.state import Light, among
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.dice import or_less
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.checks import chance, skill_score
from lanik_qt.rules.lanik.feats.attempt import Going, Refused, one_of, tick
from lanik_qt.rules.lanik.standing import standing_of
from lanik_qt.rules.play import Play

_WATCHERS, _PLACES = 24, 16
_SURFACES = {
    **dict.fromkeys(("grass", "earth", "sand"), "soft"),
    **dict.fromkeys(("stone", "rock", "cobbles"), "hard"),
}
_METALS = ("steel", "iron", "bronze")

Risk = tuple[Score, int, Point]  # a rank, who may notice him, and where


class Sneak(Going):
    stays_up = True
    stays_low = True
    form = FeatForm(
        "Sneak",
        "Point at where he creeps to.",
        (
            one_of("noise", "Noise about", "silent", "quiet", "busy", "loud", first="quiet"),
            one_of("feet", "Footwear", "bare", "soft", "hard", first="soft"),
            tick("camouflage", "Camouflage"),
        ),
        "way",
    )

    def prepare(self) -> None:
        self.on_foot()
        battle, self.way = self.battle, self.feat.way
        if battle.begun(self.id):
            raise Refused(f"{self.name} is in a fight.")
        far = length(self.way)
        steps = max(1, min(_PLACES, math.ceil(2 * far)))
        self.places = [cut_at(self.way, far * n / steps)[-1] for n in range(1, steps + 1)]
        enemies = (id for id in self.survey.enemies(self.id) if not battle.sheet(id).machine)
        self.watchers = sorted(
            enemies, key=lambda id: min(self._apart(id, p) for p in self.places)
        )[:_WATCHERS]
        self.heard = max(self._heard(), key=_rank, default=None)
        self.seen = self._seen()
        self.worst = max(filter(None, (self.heard, self.seen)), key=_rank, default=None)
        self.rank = max(0, _rank(self.worst)) if self.worst else 0
        level = Part("stealth", self.sheet.skills.stealth, "derived")
        rank = Part("rank", -self.rank, "house", secret=True)
        self.score = skill_score(self.fighter, self.house, level, rank)
        self.unskilled = level.value < 3

    def _part(self, name: str, key: str, times: float = 1) -> Part:
        size = tables.rounded_down(abs(self.house[key] * times))
        return Part(name, int(math.copysign(size, self.house[key] * times)), "house")

    def _heard(self) -> Iterator[Risk]:
        battle, terms, armor = self.battle, self.terms, self.sheet.armor
        metal = armor.absorption > 0 and armor.material in _METALS and not armor.natural
        listeners = [id for id in self.watchers if not battle.sheet(id).deaf]
        for place in self.places if listeners else ():
            ground = self.survey.surface(place).ground
            for id in listeners:
                at, far = battle.bodies[id].at, self._apart(id, place)
                walled = any(math.isinf(top) for _, top in self.survey.hurdles(at, place))
                rank = score(
                    "silence rank",
                    self._part(terms["noise"], f"noise_{terms['noise']}"),
                    self._part(ground, f"surface_{_SURFACES.get(ground, 'noisy')}"),
                    self._part(f"{terms['feet']} footwear", f"feet_{terms['feet']}"),
                    self._part(armor.name, "metal_armor", metal),
                    Part(f"{metres(far)} off", -int(far // self.house["earshot"]), "house"),
                    self._part("behind a wall", "muffled", -walled),
                )
                yield rank, id, place

    def _apart(self, watcher: int, place: Point) -> float:
        body = self.battle.bodies[watcher]
        return math.hypot(math.dist(body.at, place), body.elevation - self.body.elevation)

    def _light(self, watcher: int, place: Point) -> Light:
        torch = self.battle.fighters[self.id].torch  # he may have shaded it, but not enough
        lit = self.battle.sheet(watcher).dark_sight or torch or self.survey.lit(place)
        return self.battle.ruled(None, self.id, "light", "day" if lit else self.battle.game.light)

    def _in_the_open(self) -> Iterator[Risk]:
        for id in self.watchers:
            body = self.battle.bodies[id]
            for place in () if body.blind else self.places:
                light, far = self._light(id, place), self._apart(id, place)
                aside = not body.faces(place, self.house["front_arc"])
                rank = score(
                    "hiding rank",
                    self._part("in the light" if light == "day" else light, f"seen_{light}"),
                    self._part("not faced", "seen_behind", -aside),
                    Part(f"{metres(far)} off", -int(far // self.house["seen_far"]), "house"),
                    self._part("camouflage", "camouflage", -self.terms["camouflage"]),
                )
                yield rank, id, place

    def _seen(self) -> Risk | None:
        """Cover is costly to measure, and only lowers a rank, so the highest come first."""
        worst = None
        for rank, id, place in sorted(self._in_the_open(), key=_rank, reverse=True):
            if worst and rank.total <= _rank(worst):
                break
            cover = self.survey.cover_at(id, self.id, place)
            if cover is not None:
                hiding = self._part(f"cover, {cover:.0%}", "seen_cover", -cover)
                risk = score(rank.name, *rank.parts, hiding), id, place
                worst = max(worst or risk, risk, key=_rank)
        return worst

    @property
    def chance(self) -> float:
        return 1 if not self.rank else 0 if self.unskilled else chance(self.score.total)

    def outlook(self) -> Outlook:
        tone: Tone = "good" if self.chance > 0.7 else "warn" if self.chance > 0.3 else "bad"
        marks = list(self.trail(self.way, tone, f"{self.chance:.0%}"))
        lines = ["No one could notice him", "No roll"]
        if self.worst and self.rank:
            _, id, place = self.worst
            sense, ends = (
                "see" if self.worst is self.seen else "hear",
                (self.battle.bodies[id].at, place),
            )
            needs = (
                "Too hard for the unskilled"
                if self.unskilled
                else f"Needs {or_less(self.score.total)}"
            )
            lines = [needs, f"Rank {self.rank}", f"{self.battle.name(id)} may {sense} him"]
            marks += [
                Mark("line", ends, "bad"),
                Mark("tag", (between(*ends),), "bad", f"may {sense}"),
            ]
        elif self.worst:
            lines = ["Rank 0: anyone can", "No roll"]
        return Outlook(
            f"{self.name} sneaks {metres(length(self.way))}",
            f"{self.chance:.0%}",
            tuple(lines),
            (*(risk[0] for risk in (self.heard, self.seen) if risk), self.score),
            ("Unnoticed, his first attack is a surprise. Any other move gives him away.",),
            advice=self.objection(),
            marks=tuple(marks),
        )

    def _in_plain_sight(self, watcher: int) -> bool:
        one = self.battle.fighters[watcher]
        lit = self.battle.game.light != "dark" or self.sheet.dark_sight or self.survey.lit(one.at)
        return lit and not one.lurks and self.survey.in_view(self.id, watcher)

    def _the_players_know(self, watcher: int) -> bool:
        """That he has been seen."""
        party = self.battle.game.player_sides
        return among(self.battle.fighters[watcher].side, party) or (
            among(self.fighter.side, party) and self._in_plain_sight(watcher)
        )

    def do(self, play: Play) -> None:
        unnoticed = not self.rank or (
            not self.unskilled
            and self.check(play, self.id, self.score, "makes no stir", "gives himself away") >= 0
        )
        way, words = self.way, "is unnoticed"
        if self.worst and not unnoticed:
            if self._in_plain_sight(self.worst[1]):  # or to stop would tell the players of him
                share = (self.places.index(self.worst[2]) + 1) / len(self.places)
                way = cut_at(way, length(way) * share)
                way = *way[:-1], self.room(way[-1])
            sense = "seen" if self.worst is self.seen else "heard"
            words = f"is {sense} by {self.battle.name(self.worst[1])}"
            if sense == "seen" and self._the_players_know(self.worst[1]):
                play.change(self.id, hidden=False)
        self.go(play, way, f"sneaks {metres(length(way))}")
        told = f"{self.name} {words}", f"Rank {self.rank}."
        play.tell(Report("order", *told, actor=self.id, secret=True))
        play.change(self.id, unnoticed=unnoticed)
        walk = min(self.battle.paces(self.id).values())
        if (segments := standing_of(play.fighters[self.id]).moved / walk if walk else 1) > 1 + 1e-6:
            self.keep_busy(play, segments)


def _rank(risk: Risk) -> int:
    return risk[0].total
