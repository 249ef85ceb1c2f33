"""Jumping a gap, over a barrier, up or down."""

import math

from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import SLACK, between, metres
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.checks import jumping, skill_score
from lanik_qt.rules.lanik.falling import Drop, landing_at
from lanik_qt.rules.lanik.feats.attempt import Going, Refused
from lanik_qt.rules.lanik.standing import note
from lanik_qt.rules.play import Play


def broad_jump(level: int, *, running: bool) -> float:
    return level * (0.4 if running else 0.2)


def high_jump(level: int) -> float:
    return 0.5 + level * 0.1


class Jump(Going):
    form = FeatForm("Jump", "Point at where he means to land.", (), "line")

    def prepare(self) -> None:
        self.on_foot()
        if self.battle.under_water(self.id):
            raise Refused(f"{self.name} has no footing to jump from.")
        self._measure()
        self.score = skill_score(self.fighter, self.house, jumping(self.fighter, self.house))
        self.level, self.share = max(0, self.score.total), tables.ENCUMBRANCE[self.load][1]
        self.running = self.edge >= self.house["jump_run_up"] - SLACK
        self.broad = broad_jump(self.level, running=self.running) * self.share
        self.high = high_jump(self.level) * self.share
        arms = self.body.height
        if self.rise > self.high + arms + SLACK:
            reach = f"he jumps {metres(self.high)} and reaches {metres(arms)} more"
            raise Refused(f"It is {metres(self.rise)} high, and {reach}.")
        self.clean = self.gap <= self.broad + SLACK and self.rise <= self.high + SLACK
        self.short = self.gap > self.broad + arms * self.brink + SLACK
        self.place = self.room(self.along(self.edge + self.broad) if self.short else self.end)
        legs = (self.start, self.along(self.edge)), (self.along(self.edge + self.gap), self.end)
        self.walked = sum(self.battle.effort(self.id, leg) for leg in legs[: 2 - self.short])
        down = self.body.elevation - self.survey.height(self.place)
        landing = landing_at(self.survey, self.place)
        self.drop = Drop(down, landing, self.house) if down > self.body.stride + SLACK else None

    def _measure(self) -> None:
        """He walks to the edge, and on from where he comes down."""
        own, stride = self.body.elevation, self.body.stride + SLACK
        treads = self.survey.profile(self.start, self.end)
        # Where there is room to land between two gaps, he takes the first.
        firm = [abs(t.height - own) <= stride and not t.footing.depth for t in treads]
        for n, tread in enumerate(treads[1:-1], 1):
            between_two = firm[n] and not firm[n - 1] and not all(firm[n:])
            if between_two and tread.end - tread.start >= self.body.width:
                self.end = self.along(tread.start + self.body.radius)
                treads = self.survey.profile(self.start, self.end)
                break
        walls = self.survey.hurdles(self.start, self.end)
        hurdles = [h for h in walls if h[1] > own + SLACK]
        if any(math.isinf(top) for _, top in hurdles):
            raise Refused("A wall is in the way.")
        last = treads[-1]

        def off(level: float, *, wet: bool) -> list[tuple[float, float]]:
            return [
                (t.start, t.end)
                for t in treads
                if abs(t.height - level) > stride or bool(t.footing.depth) != wet
            ]

        bars = [far for far, _ in hurdles]
        edges = [*bars, *(start for start, _ in off(own, wet=bool(treads[0].footing.depth)))]
        ends = [*bars, *(end for _, end in off(last.height, wet=bool(last.footing.depth)))]
        self.brink = bool(edges)
        self.edge = min(edges, default=0.0)
        self.gap = max(0.0, max(ends, default=0.0) - self.edge) if edges else self.far
        down = self.edge + self.gap + self.body.height  # from there on he walks
        if any(far > down for far, _ in walls):
            raise Refused("A wall is in the way.")
        tops = [
            *(top for _, top in hurdles),
            *(t.height for t in treads if t.height > own + stride),
        ]
        self.rise = max(tops, default=own) - own

    def _verdict(self) -> tuple[str, Tone]:
        if self.short:
            return "falls short", "bad"
        if not self.clean:
            return "catches it with his hands", "warn"
        return ("jumps down", "warn") if self.drop and not self.gap else ("clears it", "good")

    def _sum(self) -> str:
        load = f" × {self.share:g} for {self.load_words}" * bool(self.load)
        if self.rise and not self.gap:
            return f"High jump: (0.5 + {self.level} × 0.1 m){load} = {metres(self.high)}."
        kind, each = ("Running", 0.4) if self.running else ("Standing", 0.2)
        return f"{kind} jump: {self.level} × {each} m{load} = {metres(self.broad)}."

    def outlook(self) -> Outlook:
        verdict, tone = self._verdict()
        needs = [f"{metres(self.gap)} across"] * bool(self.gap)
        needs += [f"{metres(self.rise)} up"] * bool(self.rise)
        notes = [self._sum()]
        if self.gap and not self.running:
            notes.append(
                f"A running jump takes a run-up of {metres(self.house['jump_run_up'])} (house)."
            )
        if not self.clean and self.brink:
            notes.append(f"His hands add his own length, {metres(self.body.height)}.")
        if self.drop:
            notes.append(f"He drops {metres(self.drop.height)}: damage {self.drop}.")
        elif self._sprawls:
            notes.append("He ends up lying.")
        ends = self.along(self.edge), self.along(self.edge + self.gap)
        bar = [
            Mark("line", ends, tone),
            Mark("tag", (between(*ends),), tone, metres(self.gap), row=-1),
        ]
        return Outlook(
            f"{self.name} jumps",
            metres(self.high if self.rise and not self.gap else self.broad),
            (f"He {verdict}", ", ".join(needs), f"Run-up {metres(self.edge)} · no roll"),
            (self.score,),
            tuple(notes),
            advice=self.objection(),
            marks=(*self.trail((self.start, self.place), tone, verdict), *bar * bool(self.gap)),
        )

    @property
    def _sprawls(self) -> bool:
        return not self.short and (not self.clean or self.rise > self.body.stride + SLACK)

    def do(self, play: Play) -> None:
        words = f"jumps, and {self._verdict()[0]}".replace("jumps, and jumps", "jumps")
        if not self.go(play, (self.start, self.place), words, self._sum()):
            return
        if self.drop:
            self.drop.hurt(play, self.id, self.strike(self.id))
        elif self._sprawls:
            play.change(self.id, posture="lying")
            note(play, self.id, spent=True)
