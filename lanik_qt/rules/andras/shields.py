"""Armor class, and what a shield gives by being splintered."""

from lanik_qt.model.commands import Feat
from lanik_qt.model.reports import TAKEN_BACK, Origin, Part, Report, score
from lanik_qt.rules.andras.sheet import AndrasSheet, AndrasTurn
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.rules.rounds.bout import Bout, Strike
from lanik_qt.rules.rounds.position import Parts, Position
from lanik_qt.rules.rounds.spread import at_most, written
from lanik_qt.rules.rounds.trials import Trial, term, trying

UNARMORED = 10
_BENEFITS = {"small": 1, "medium": 2, "tower": 4}
# Armor class alone and with a shield. Where the book's prose differs, its table holds.
_TABLE = {
    "none": (10, 7), "leather": (9, 6), "padded": (9, 6), "studded leather": (8, 5),
    "ring mail": (8, 6), "brigandine": (7, 5), "scale mail": (7, 5), "hide": (7, 5),
    "chain mail": (5, 3), "banded mail": (4, 3), "splint mail": (4, 3), "plate mail": (3, 2),
    "field plate": (2, 1), "full plate": (1, 0),
}  # fmt: skip
At = Position[AndrasSheet, AndrasTurn]
Playing = Bout[AndrasSheet, AndrasTurn]


def benefits_left(sheet: AndrasSheet) -> int:
    kind = sheet.shield.kind
    return (
        max(0, _BENEFITS[kind] + sheet.shield.plus - sheet.splintered) if kind in _BENEFITS else 0
    )


def protection(sheet: AndrasSheet) -> Parts:
    """By how much each thing lowers his armor class."""
    armor, shield = sheet.armor, sheet.shield
    booked = _TABLE.get(armor.name) == (armor.armor_class, armor.with_shield)
    origin: Origin = "book" if booked else "house"
    worn = Part(armor.name, UNARMORED - armor.armor_class, origin)
    if shield.kind == "buckler":
        return worn, Part(shield.name, 1, "book")
    if not benefits_left(sheet):
        return (worn,)
    borne = Part(shield.name, armor.armor_class - armor.with_shield, origin)
    return worn, borne, Part("its plus", shield.plus, "book")


def splinter(bout: Playing, id: int, purpose: str, effect: str = "") -> None:
    bout.write(id, splintered=bout.sheet(id).splintered + 1)
    ruined = ", and is ruined" * (not benefits_left(bout.sheet(id)))
    words = f"{bout.name(id)} splinters his shield. It {purpose}{ruined}"
    bout.play.tell(Report("order", words, actor=id, effect=effect))


def offers_it(bout: Playing, id: int, damage: int) -> bool:
    sheet = bout.sheet(id)
    fells = bout.fighters[id].wounds + damage >= sheet.hit_points
    wills = sheet.splinters == "always" or (sheet.splinters == "to stay up" and fells)
    return wills and damage > 0 and benefits_left(sheet) > 0


def take_it_back(bout: Playing, id: int) -> None:
    """The blow that he has just taken goes into his shield after all."""
    bout.play.change(id, wounds=max(0, bout.fighters[id].wounds - bout.turn(id).absorbable))
    bout.note(id, absorbable=0)
    splinter(bout, id, "absorbs the blow", TAKEN_BACK)


def _foresee(at: At, feat: Feat) -> Outlook:
    ids = trying(at, feat)
    sheet, roll = at.sheet(ids[0]), written(term(feat, "dice"), term(feat, "sides"))
    shields = sum(benefits_left(at.sheet(id)) > 0 for id in ids) * term(feat, "shields")
    saves = term(feat, "save") + (term(feat, "shields") and benefits_left(sheet) > 0)
    return Outlook(
        f"{roll} against {at.name(ids[0])}" + f" and {len(ids) - 1} more" * (len(ids) > 1),
        f"{1 - (1 - at_most(sheet.save)) ** saves:.0%}",
        (
            f"A save needs {sheet.save} or less" if saves else "He has no save",
            "It halves the damage (house)",
            f"Shields, each good for a save: {shields}",
        ),
        (score("save", Part("his own", sheet.save, "house")),),
    )


def _attempt(bout: Playing, feat: Feat) -> None:
    ids, dice, sides = trying(bout, feat), term(feat, "dice"), term(feat, "sides")
    whole = Strike(bout, ids[0], feat=True).dice(dice, sides, "Damage of the blast")
    for id in ids:
        saved = term(feat, "save") and _saves(bout, id)
        if not saved and term(feat, "shields") and benefits_left(bout.sheet(id)):
            splinter(bout, id, "grants a saving throw")
            saved = _saves(bout, id)
        damage = whole // 2 if saved else whole
        bout.say(
            id, f"takes {damage} from the blast", f"{written(dice, sides)} gave {whole}.", "hit"
        )
        bout.hurt(id, damage)


def _saves(bout: Playing, id: int) -> bool:
    strike, needed = Strike(bout, id, feat=True), bout.sheet(id).save
    roll = strike.die("save", 20, f"{bout.name(id)}’s save, needs {needed} or less")
    scores = (score("save", Part("his own", needed, "house")),)
    words = "saves" if roll <= needed else "fails to save"
    strike.report(None, words, f"Needed {needed} or less, rolled {roll}.", scores, roll)
    return roll <= needed


_TERMS = (
    (Field("dice", "Dice", "whole", 1, 100), 6),
    (Field("sides", "Sides", "whole", 1, 100), 6),
    (Field("save", "Allows a save", "flag"), True),
    (Field("shields", "Splinter shields", "flag"), True),
)
_ABOUT = "An evocation or a breath weapon against the selected. A template selects those inside it."
BLAST = Trial(FeatForm("Blast", _ABOUT, _TERMS, verb="Roll it"), _foresee, _attempt)
