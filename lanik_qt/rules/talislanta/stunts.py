"""A stunt: any rating against a difficulty that the GM sets."""

from lanik_qt.model.commands import Feat
from lanik_qt.model.reports import Part, Score, score
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.dice import or_more
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.rules.rounds.bout import Strike
from lanik_qt.rules.rounds.trials import Trial, term, trying
from lanik_qt.rules.talislanta import scores, table
from lanik_qt.rules.talislanta.sheet import At, Playing

_ATTRIBUTES = {
    "DEX": "dexterity",
    "STR": "strength",
    "SPD": "speed",
    "CON": "constitution",
    "CR": "combat",
}


def _modifier(at: At, id: int, feat: Feat) -> Score:
    sheet, by = at.sheet(id), str(feat.terms["by"])
    own = getattr(sheet, _ATTRIBUTES[by]) if by in _ATTRIBUTES else sheet.rating_with(sheet.weapon)
    return score(
        "modifier",
        Part(by, own, "book"),
        Part("a skill", term(feat, "skill"), "book"),
        Part("shield", -2 * (by == "DEX" and sheet.shield.kind == "shield"), "book"),
        Part("difficulty", -term(feat, "difficulty"), "book", secret=True),
        *scores.hindrances(at, id, free=bool(feat.terms["fluid"])),
    )


def _foresee(at: At, feat: Feat) -> Outlook:
    modifier = _modifier(at, id := trying(at, feat)[0], feat)
    partly = table.odds(modifier.total).get("partial success", 0)
    lines = (
        f"Needs {or_more(table.FULL - modifier.total)}",
        table.test(modifier.total),
        f"{partly:.0%} more in part",
    )
    chance = f"{table.succeeds(modifier.total):.0%}"
    return Outlook(f"{at.name(id)} tries a stunt", chance, lines, (modifier,))


def _attempt(bout: Playing, feat: Feat) -> None:
    for id in trying(bout, feat):
        modifier, strike = _modifier(bout, id, feat), Strike(bout, id, feat=True)
        roll = strike.die("stunt", 20, f"{bout.name(id)}’s stunt")
        words = f"tries a stunt: {table.result(roll + modifier.total)}"
        strike.report(None, words, table.told(roll, modifier.total), (modifier,), roll)
        bout.note(id, actions=bout.turn(id).actions + (not feat.terms["fluid"]))


_TERMS = (
    (Field("by", "By", "choice", choices=(*_ATTRIBUTES, "weapon skill")), "DEX"),
    (Field("skill", "Plus a skill", "whole", -100, 100), 0),
    (Field("difficulty", "Difficulty", "whole", -100, 100), 5),
    (Field("fluid", "One with his attack", "flag"), False),
)
_ABOUT = "Any unusual manoeuvre. It counts as an action, unless it is one motion with his attack."
STUNT = Trial(FeatForm("Stunt", _ABOUT, _TERMS, verb="Roll it"), _foresee, _attempt)
