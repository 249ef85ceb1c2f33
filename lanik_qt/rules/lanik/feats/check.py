"""A check of an ability or a skill, and the quality of what it makes."""

from lanik_qt.model.reports import Part, Report, Score
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.dice import or_less
from lanik_qt.rules.forms import FeatForm
from lanik_qt.rules.lanik.checks import (
    EXPERTISE,
    PRICES,
    chance,
    health_check,
    jumping,
    product_quality,
    skill_score,
)
from lanik_qt.rules.lanik.feats.attempt import Attempt, Refused, one_of, whole
from lanik_qt.rules.lanik.gear import QUALITIES
from lanik_qt.rules.lanik.health import damage_taken, injury
from lanik_qt.rules.lanik.lore import ABILITIES, AbilityName, Skill
from lanik_qt.rules.lanik.sheet import ON_THE_SHEET, LanikSheet
from lanik_qt.rules.play import Play

_NOTHING = "no product"
_USUAL = LanikSheet().strength


class Check(Attempt):
    form = FeatForm(
        "Check",
        "Each who is selected rolls.",
        (
            one_of("skill", "Of", *ABILITIES, first="perception", catalogue="skills"),
            whole("modifier", "Modifier", 0, -40, 40),
            one_of("takes", "Work for", _NOTHING, *EXPERTISE),
        ),
        verb="Roll",
    )

    def prepare(self) -> None:
        battle, self.skill = self.battle, self.terms["skill"]
        self.ids = [
            id
            for id in self.chosen()
            if not battle.sheet(id).knocked_out
            and injury(battle.fighters[id], self.house) != "dying"
        ]
        if not self.ids:
            raise Refused("One who is unconscious or dying can try nothing.")
        takes = self.terms["takes"]
        self.required = None if takes == _NOTHING else EXPERTISE.index(takes)

    def _level(self, id: int) -> Part:
        """One who is no character has ordinary abilities and no talent."""
        sheet, skill = self.battle.sheet(id), self.skill
        name = skill.name if isinstance(skill, Skill) else skill
        known = sheet.knack | {n: getattr(sheet, n) for n in ABILITIES if hasattr(sheet, n)}
        if name == "jumping":
            return jumping(self.battle.fighters[id], self.house)
        if name in ON_THE_SHEET:
            return Part(name, getattr(sheet.skills, ON_THE_SHEET[name]), "derived")
        if name.casefold() in known:
            return Part(name, known[name.casefold()], "derived")
        if not isinstance(skill, Skill):
            return Part(name, _USUAL, "house")
        scores: dict[AbilityName, int] = {n: known.get(n, _USUAL) for n in ABILITIES}
        return Part(name, min(20, max(0, skill.base + skill.from_abilities(scores))), "house")

    def _score(self, id: int) -> Score:
        fighter, skill = self.battle.fighters[id], self.skill
        modifier = Part("GM’s modifier", self.terms["modifier"], "house", secret=True)
        if skill == "health":
            return health_check(fighter, modifier)
        physical = (
            skill.physical if isinstance(skill, Skill) else skill in ("strength", "dexterity")
        )
        return skill_score(
            fighter, self.house, self._level(id), self._weakened(id), modifier, physical=physical
        )

    def _weakened(self, id: int) -> Part | None:
        """A skill that rests on health loses some of its basic level too."""
        if not isinstance(self.skill, Skill):
            return None
        scores = dict.fromkeys(ABILITIES, _USUAL)
        scores["health"] = self.battle.sheet(id).health
        left = max(0, scores["health"] - damage_taken(self.battle.fighters[id]))
        lost = self.skill.from_abilities(scores | {"health": left}) - self.skill.from_abilities(
            scores
        )
        return Part("lower health", lost, "house")

    def _made(self, id: int) -> tuple[str, bool]:
        """What comes of the work, and whether that takes a check."""
        assert self.required is not None
        expertise = min(6, self._level(id).value // 3)
        if (quality := product_quality(expertise, self.required)) is None:
            return "a failure", False
        bonus = QUALITIES.index(quality) - 2
        worth = f" ({bonus:+d}, price × {PRICES[quality]:g})".replace("-", "−") * bool(bonus)
        return f"of {quality} quality{worth}", expertise < self.required

    def outlook(self) -> Outlook:
        id, name = self.ids[0], self.battle.name
        check, notes = self._score(id), []
        figure = chance(check.total)
        lines = [
            f"Needs {or_less(check.total)}",
            "The margin is that less his d20",
        ]
        if self.required is not None:
            made, rolls = self._made(id)
            notes.append(f"His work is {made}{', if he passes' * rolls}.")
            if not rolls:
                figure, lines = made != "a failure", ["No roll"]
        others = [f"{name(id)} {chance(self._score(id).total):.0%}" for id in self.ids[1:9]]
        notes += [", ".join(others) + " …" * (len(self.ids) > 9)] * bool(others)
        title = f"{name(id)}: {check.name}"
        return Outlook(title, f"{figure:.0%}", tuple(lines), (check,), tuple(notes))

    def do(self, play: Play) -> None:
        for id in self.ids:
            check = self._score(id)
            what = f"the {check.name.removesuffix(' check')} check"
            made, rolls = ("", True) if self.required is None else self._made(id)
            if rolls and self.check(play, id, check, f"passes {what}", f"fails {what}") < 0:
                made = made and "a failure"
            if made:
                text = f"{self.battle.name(id)}’s work is {made}"
                play.tell(Report("order", text, actor=id, secret=not self.told_openly(id, check)))
