"""Lanik, behind the ruleset protocol."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, get_args

from lanik_qt.model.commands import Attack
from lanik_qt.model.facts import Survey
from lanik_qt.model.state import Fighter, Game, House
from lanik_qt.rules.house import read_house
from lanik_qt.rules.lanik import moves, segment
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.catalogue import read_catalogues
from lanik_qt.rules.lanik.charge import Charge
from lanik_qt.rules.lanik.exchanges import loose_shots, run_charge, trade_blows
from lanik_qt.rules.lanik.fields import sheet_fields
from lanik_qt.rules.lanik.hand import due
from lanik_qt.rules.lanik.judge import LanikJudge
from lanik_qt.rules.lanik.missile import Shot, planned_shot
from lanik_qt.rules.lanik.physique import body_of
from lanik_qt.rules.lanik.scores import DamageKind
from lanik_qt.rules.lanik.sheet import LanikSheet, Standing, sheet_of
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Condition, Field, HouseNumber, Judge


class Lanik:
    name = "lanik"
    sheet_type = LanikSheet
    status_type = Standing
    damage_kinds = get_args(DamageKind)
    actions = MappingProxyType(
        {
            "attack": "Attack",
            "shoot": "Shoot",
            "rise": "Rise and shoot",
            "group": "Shoot at the group",
            "charge": "Charge",
        }
    )
    body = staticmethod(body_of)
    move = staticmethod(moves.move)
    resolve_segment = staticmethod(segment.resolve_segment)

    @cached_property
    def catalogues(self) -> Mapping[type, Mapping[str, Any]]:
        return read_catalogues()

    @cached_property
    def house(self) -> Mapping[str, HouseNumber]:
        return read_house(self.name)

    @cached_property
    def fields(self) -> Sequence[Field]:
        return sheet_fields(self.catalogues)

    def condition(self, fighter: Fighter) -> Condition:
        sheet = sheet_of(fighter)
        emblem = sheet.weapon.emblem or ("bow" if sheet.shoots else "sword")
        health = max(0, sheet.health - fighter.wounds)
        return Condition(health, sheet.health, "horse" if sheet.mounted else emblem)

    def judge(self, game: Game, survey: Survey, house: House) -> Judge:
        return LanikJudge(Battle(game, survey, house))

    def attack(self, play: Play, attack: Attack) -> None:
        battle, actor, target = Battle.of(play), attack.actor, attack.target
        if attack.action == "charge":
            run_charge(play, Charge(battle, actor, target))
        elif attack.action == "attack":
            battle = battle.choosing(actor, target)
            fight = battle.division.together(actor, target)
            # Duellists who tie, or have yet to roll initiative, settle it together.
            both = fight is not None and fight.takes_turns and not attack.forced
            trade_blows(
                play, battle, fight, due(battle, fight) if fight and both else [(actor, target)]
            )
        else:
            answer = None if attack.forced else planned_shot(battle, target)
            shots = [Shot(battle, actor, target, attack.action), *filter(None, [answer])]
            loose_shots(play, shots)
