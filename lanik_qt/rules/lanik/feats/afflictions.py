"""Being poisoned, and catching a disease."""

from msgspec.structs import replace

from lanik_qt.model.reports import Part, Report, Score, score
from lanik_qt.model.state import MOST_SEGMENTS, MOST_WOUNDS
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.checks import chance, health_check
from lanik_qt.rules.lanik.feats.attempt import Attempt, Refused, amount, one_of
from lanik_qt.rules.lanik.lore import Disease, Poison
from lanik_qt.rules.lanik.scales import counted, span, time_class
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.play import Play

STRENGTHS = ("mild", "moderate", "strong", "very strong", "maximum")

_ENDS = "passes a health check", "fails a health check"


class Poisoning(Attempt):
    form = FeatForm(
        "Poison",
        "Each who is selected gets the dose.",
        (
            one_of("poison", "Poison", first="venom", catalogue="poisons"),
            one_of("strength", "Strength", *STRENGTHS, first="moderate"),
            amount("dose", "Doses", 1, 0.1, 20),
        ),
        verb="Poison him",
    )

    def prepare(self) -> None:
        self.ids = self.chosen()
        self.poison: Poison = self.terms["poison"]

    def _strength(self, id: int) -> Score:
        base, dose = STRENGTHS.index(self.terms["strength"]) + 1, self.terms["dose"]
        size = self.battle.fighters[id].size
        return score(
            "strength",
            Part(self.terms["strength"], base, "book"),
            Part(counted(dose, "dose"), tables.rounded_down(base * dose) - base, "book"),
            Part(size, 3 - tables.BODY_SIZE[size], "book"),
        )

    def _effect(self, strength: int) -> tuple[int, int]:
        """The damage, and the segments of paralysis or sleep."""
        poison, category = self.poison, min(5, strength)
        special = poison.effect != "none" and category >= poison.effect_from
        return poison.damage * category, special * poison.minutes * category * tables.MINUTE

    def _in_words(self, strength: int) -> str:
        damage, lasts = self._effect(strength)
        special = f", and {self.poison.effect} for {span(lasts)}" * bool(lasts)
        return f"{STRENGTHS[min(5, strength) - 1].capitalize()}: {damage} damage{special}"

    def outlook(self) -> Outlook:
        id = self.ids[0]
        strength, check = self._strength(id), health_check(self.battle.fighters[id])
        total, passes = max(0, strength.total), chance(check.total)
        # He ends at a category or above unless he passes every check down to it.
        at_least = [1 - passes ** (total - left + 1) for left in range(1, min(5, total) + 1)] + [0]
        notes = [
            f"{at_least[n] - at_least[n + 1]:.0%} {self._in_words(n + 1).lower()} (house)."
            for n in reversed(range(len(at_least) - 1))
        ]
        return Outlook(
            f"{self.battle.name(id)}: {self.poison.name}",
            f"{1 - at_least[0]:.0%}",
            (
                "to withstand it all",
                f"Each check of {check.total} or less",
                "lowers it by a category",
            ),
            (strength, check),
            (*notes, f"A point tells every {span(self.house['poison_interval'])} (house)."),
        )

    def do(self, play: Play) -> None:
        for id in self.ids:
            name, sheet, strength = self.battle.name(id), self.battle.sheet(id), self._strength(id)
            check, left = health_check(self.battle.fighters[id]), strength.total
            text = f"{name} gets {self.poison.name} of strength {max(0, left)}"
            play.tell(Report("order", text, scores=(strength,), target=id, secret=True))
            while left > 0 and self.check(play, id, check, *_ENDS) >= 0:
                left -= 1
            if left <= 0:
                play.tell(Report("order", f"{name} withstands the poison", target=id, secret=True))
                continue
            damage, lasts = self._effect(left)
            venom = min(MOST_WOUNDS, sheet.ills.venom + damage)
            state = "knocked_out" if self.poison.effect == "sleep" else "stunned"
            lasting = {state: min(MOST_SEGMENTS, max(getattr(sheet, state), lasts))}
            write(play, id, ills=replace(sheet.ills, venom=venom), **lasting)
            if lasts:
                play.change(id, posture="lying")
            told = f"{name} is poisoned", f"{self._in_words(left)}."
            play.tell(Report("fall" if lasts else "hit", *told, target=id))


class Infection(Attempt):
    form = FeatForm(
        "Disease",
        "Each who is selected catches it. It runs its course as time passes.",
        (one_of("disease", "Disease", first="flu", catalogue="diseases"),),
        verb="Infect him",
    )

    def prepare(self) -> None:
        self.disease: Disease = self.terms["disease"]
        self.ids = [id for id in self.chosen() if not self.battle.sheet(id).ills.disease]
        if not self.ids:
            raise Refused("He has a disease already, and catches no second one (house).")

    def outlook(self) -> Outlook:
        disease = self.disease
        days = disease.incubation + disease.rise + disease.decline
        stages = (counted(n, "day") for n in (disease.incubation, disease.rise, disease.decline))
        course = "{} of incubation, {} of getting worse and {} of getting better (house)."
        return Outlook(
            f"{self.battle.name(self.ids[0])}: {disease.name}",
            str(disease.damage),
            (
                "points at its height",
                f"Over in {counted(days, 'day')}",
                time_class(days * tables.DAY).capitalize(),
            ),
            notes=(
                course.format(*stages),
                f"A skilled healer leaves {self.house['nursed']:.0%} of it (house).",
            ),
        )

    def do(self, play: Play) -> None:
        for id in self.ids:
            ills = replace(self.battle.sheet(id).ills, disease=self.disease, mending=False)
            write(play, id, ills=ills)
            text = f"{self.battle.name(id)} catches {self.disease.name}"
            play.tell(Report("gm", text, target=id))
