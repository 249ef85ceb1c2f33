"""The Players Handbook on the map: each feat is explained first, and then attempted."""

from msgspec.structs import replace

from lanik_qt.model.commands import Feat
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.feats.afflictions import Infection, Poisoning
from lanik_qt.rules.lanik.feats.attempt import Attempt, Refused
from lanik_qt.rules.lanik.feats.check import Check
from lanik_qt.rules.lanik.feats.climb import Climb
from lanik_qt.rules.lanik.feats.fall import Fall
from lanik_qt.rules.lanik.feats.jump import Jump
from lanik_qt.rules.lanik.feats.loads import Haul, Lift
from lanik_qt.rules.lanik.feats.passing import Passing
from lanik_qt.rules.lanik.feats.reckoning import Digging, Travel
from lanik_qt.rules.lanik.feats.sneak import Sneak
from lanik_qt.rules.lanik.feats.swim import Swim
from lanik_qt.rules.lanik.feats.throw import Throwing
from lanik_qt.rules.play import Play

_KINDS: dict[str, type[Attempt]] = {
    "jump": Jump, "climb": Climb, "swim": Swim, "fall": Fall, "sneak": Sneak,
    "throw": Throwing, "drag": Haul, "lift": Lift, "check": Check,
    "poison": Poisoning, "disease": Infection, "time": Passing,
    "travel": Travel, "dig": Digging,
}  # fmt: skip
_FOR_UNITS = "That is for the units of a large battle. Single men go hungry as time passes."
_FLIGHT = "He is in a fight. If this takes him out of reach, it draws attacks from behind."
FORMS = {name: kind.form for name, kind in _KINDS.items()}


def foresee(battle: Battle, feat: Feat) -> Outlook:
    if not (kind := _KINDS.get(feat.name)):
        return Outlook("A siege", reason=_FOR_UNITS)
    try:
        outlook = (made := kind(battle, feat)).outlook()
        flees = made.walks_off and battle.begun(feat.ids[0])
        return replace(outlook, notes=(*[_FLIGHT] * flees, *outlook.notes))
    except Refused as refusal:
        return Outlook(kind.form.label, reason=str(refusal))


def attempt(play: Play, feat: Feat) -> None:
    if feat.name not in _KINDS:
        raise BadInput(_FOR_UNITS)
    made = _KINDS[feat.name](Battle.of(play), feat)
    if objection := made.objection():
        if not feat.forced:
            raise BadInput(objection)
        play.tell(Report("gm", f"The GM allows it: {made.form.label.lower()}", objection))
    play.set(free_rolls=play.scene.free_rolls + 1)
    made.do(play)
