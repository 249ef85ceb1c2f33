"""What a stretch of time did to one fighter, for the log."""

from msgspec.structs import replace

from lanik_qt.model.reports import Report, ReportKind
from lanik_qt.rules.lanik.health import damage_taken, is_dead
from lanik_qt.rules.lanik.life import Life
from lanik_qt.rules.lanik.scales import span

_KINDS = {
    "wounds": ("wounds",),
    "concussion": ("concussion",),
    "fatigue": ("fatigue", "winded", "footsore", "weary"),
    **{ill: (ill,) for ill in ("poison", "choking", "frostbite", "thirst", "hunger", "sickness")},
}
_CHECKS_TOLD, _LINES = 12, 24


class Story:
    """It is begun before he lives through it."""

    def __init__(self, life: Life) -> None:
        self.life, self._before = life, life.fighter
        self._was, self._disease = self._tally(), life.sheet.ills.disease

    def _tally(self) -> dict[str, int]:
        found = {name: sum(map(self.life.points, kinds)) for name, kinds in _KINDS.items()}
        return found | {"wounds": found["wounds"] - self.life.faded}

    @property
    def outlook(self) -> float:
        """The share of his health that is left; below 0 he has lost body points."""
        return 1 - damage_taken(self.life.fighter) / self.life.sheet.health

    def summary(self, *, foretold: bool = False) -> Report | None:
        life, was, health = self.life, self._was, self.life.sheet.health
        changes = [
            f"{kind} {was[kind]} → {n}" for kind, n in self._tally().items() if n != was[kind]
        ]
        if self._disease and not life.sheet.ills.disease:
            changes.append(f"he is over {self._disease.name}")
        damage, dead = damage_taken(life.fighter), is_dead(life.fighter, life.house)
        if not (changes or dead) or is_dead(self._before, life.house):
            return None
        be, have = ("would be", "would have") if foretold else ("is", "has")
        state = (
            f"{be} dead after {span(life.lived)}"
            if dead
            else f"{have} health {max(0, health - damage)} of {health}"
        )
        kind: ReportKind = "hit" if damage > damage_taken(self._before) else "order"
        detail = ", ".join(changes).capitalize() + "." * bool(changes)
        return Report(kind, f"{life.name} {state}", detail, target=life.id, private=not dead)

    def told(self) -> list[Report]:
        """His turning points, and his checks if they are few."""
        points = self.life.turning_points
        few = sum(bool(report.scores) for _, report in points) <= _CHECKS_TOLD
        lines = [
            replace(report, detail=f"After {span(when)}. {report.detail}".strip())
            for when, report in points
            if (few or not report.scores) and report.text != f"{self.life.name} is dead"
        ]
        return [*lines[-_LINES:], *filter(None, [self.summary()])]
