"""Lanik, behind the ruleset protocol."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from lanik_qt.model.commands import Attack, Batter, Feat, Perform
from lanik_qt.model.facts import Body, Survey
from lanik_qt.model.plane import Path, metres
from lanik_qt.model.state import Fighter, Game, House
from lanik_qt.rules.forms import FeatForm, HouseNumber
from lanik_qt.rules.house import read_house
from lanik_qt.rules.lanik import aftermath, attacks, deeds, fields, looks, moves, segment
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
from lanik_qt.rules.protocol import Condition, Judge
from lanik_qt.rules.terms import Terms

if TYPE_CHECKING:
    from lanik_qt.rules.lanik.war.warfare import LanikWarfare


class Lanik:
    name = "lanik"
    terms = Terms(
        success="to break defense", wind=True, shelter=True, characters=True, battles=True
    )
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
    overridable = fields.OVERRIDABLE
    healed = staticmethod(healed)
    off_the_field = staticmethod(off_the_field)
    leave = staticmethod(aftermath.leave)
    set_right = staticmethod(aftermath.set_right)
    outward = staticmethod(looks.outward)
    among = staticmethod(looks.among)
    unbidden = staticmethod(unbidden)
    counsel = LanikCounsel
    aim = staticmethod(attacks.aim)
    call_for = staticmethod(attacks.call_for)
    deeds = MappingProxyType(deeds.KEYS)
    fields = fields.SHEET

    @cached_property
    def house(self) -> Mapping[str, HouseNumber]:
        return read_house(self.name)

    @cached_property
    def warfare(self) -> "LanikWarfare":
        from lanik_qt.rules.lanik.war.warfare import LanikWarfare

        return LanikWarfare()

    @cached_property
    def feats(self) -> Mapping[str, FeatForm]:
        from lanik_qt.rules.lanik.feats import FORMS
        from lanik_qt.rules.lanik.war.starving import FORM

        return FORMS | {"starve": FORM}

    def body(self, fighter: Fighter, house: House) -> Body:
        body = body_of(fighter, house)
        return self.warfare.embodied(body, fighter) if fighter.unit or fighter.post else body

    def condition(self, fighter: Fighter, house: House) -> Condition:
        man = condition(fighter, house)
        return self.warfare.condition(man, fighter, fighter.unit, house) if fighter.unit else man

    def attack(self, play: Play, attack: Attack) -> None:
        (self.warfare.attack if play.embattled else attacks.attack)(play, attack)

    def declare(self, play: Play, attack: Attack) -> None:
        (self.warfare.attack if play.embattled else attacks.declare)(play, attack)

    def batter(self, play: Play, order: Batter) -> None:
        (self.warfare.batter if play.embattled else attacks.batter)(play, order)

    def perform(self, play: Play, order: Perform) -> None:
        (self.warfare.perform if play.embattled else deeds.perform)(play, order)

    def move(self, play: Play, paths: Mapping[int, Path]) -> None:
        (self.warfare.send if play.embattled else moves.move)(play, paths)

    def resolve_segment(self, play: Play) -> None:
        (self.warfare.resolve_turn if play.embattled else segment.resolve_segment)(play)

    def attempt(self, play: Play, feat: Feat) -> None:
        from lanik_qt.rules.lanik.feats import attempt

        (self.warfare.attempt if play.embattled else attempt)(play, feat)

    def distance(self, far: float) -> str:
        return f"{metres(far)} · {range_class(far)}"

    def judge(self, game: Game, survey: Survey, house: House, before: Judge | None) -> Judge:
        if game.embattled:
            return self.warfare.judge(game, survey, house)
        return LanikJudge(Battle(game, survey, house), before)
