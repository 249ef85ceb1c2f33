"""Lanik, behind the ruleset protocol."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from lanik_qt.model.commands import Feat
from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import metres
from lanik_qt.model.state import Game, House
from lanik_qt.rules.house import read_house
from lanik_qt.rules.lanik import attacks, deeds, fields, looks, moves, segment
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.condition import condition
from lanik_qt.rules.lanik.counsel import LanikCounsel
from lanik_qt.rules.lanik.gear import Armor, Mount, Shield, Weapon
from lanik_qt.rules.lanik.health import healed
from lanik_qt.rules.lanik.judge import LanikJudge
from lanik_qt.rules.lanik.kinds import KINDS
from lanik_qt.rules.lanik.lore import Age, Disease, Equipment, Poison, Skill
from lanik_qt.rules.lanik.physique import body_of
from lanik_qt.rules.lanik.scales import range_class
from lanik_qt.rules.lanik.sheet import PASSING, LanikSheet
from lanik_qt.rules.lanik.standing import Standing, off_the_field, unbidden
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import FeatForm, HouseNumber, Judge
from lanik_qt.rules.terms import Terms


class Lanik:
    name = "lanik"
    terms = Terms(success="to break defense", wind=True, characters=True)
    sheet_type = LanikSheet
    status_type = Standing
    item_type = Weapon
    damage_kinds = KINDS
    actions = MappingProxyType(
        {
            "attack": "Attack",
            "shoot": "Shoot",
            "rise": "Rise and shoot",
            "group": "Shoot at the group",
            "charge": "Charge",
            "psychic": "Psychic duel",
        }
    )
    gear: Mapping[str, type] = MappingProxyType(
        {"weapons": Weapon, "armors": Armor, "shields": Shield, "mounts": Mount}
    )
    tables: Mapping[str, type] = MappingProxyType(
        {
            "equipment": Equipment,
            "skills": Skill,
            "ages": Age,
            "poisons": Poison,
            "diseases": Disease,
        }
    )
    picking_up = "pick_up"
    passing = PASSING
    units = MappingProxyType(fields.UNITS)
    options = fields.OPTIONS
    body = staticmethod(body_of)
    condition = staticmethod(condition)
    healed = staticmethod(healed)
    off_the_field = staticmethod(off_the_field)
    attack = staticmethod(attacks.attack)
    declare = staticmethod(attacks.declare)
    outward = staticmethod(looks.outward)
    among = staticmethod(looks.among)
    unbidden = staticmethod(unbidden)
    counsel = LanikCounsel
    aim = staticmethod(attacks.aim)
    call_for = staticmethod(attacks.call_for)
    batter = staticmethod(attacks.batter)
    perform = staticmethod(deeds.perform)
    move = staticmethod(moves.move)
    resolve_segment = staticmethod(segment.resolve_segment)
    deeds = MappingProxyType(deeds.KEYS)
    fields = fields.SHEET

    @cached_property
    def house(self) -> Mapping[str, HouseNumber]:
        return read_house(self.name)

    @property
    def feats(self) -> Mapping[str, FeatForm]:
        from lanik_qt.rules.lanik.feats import FORMS

        return FORMS

    def attempt(self, play: Play, feat: Feat) -> None:
        from lanik_qt.rules.lanik.feats import attempt

        attempt(play, feat)

    def distance(self, far: float) -> str:
        return f"{metres(far)} · {range_class(far)}"

    def judge(self, game: Game, survey: Survey, house: House) -> Judge:
        return LanikJudge(Battle(game, survey, house))
