"""Games whose fighters have a weapon and a sidearm, which can be dropped and picked up."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.plane import SLACK
from lanik_qt.model.state import Dropped, Emblem, Fighter, Item, Name
from lanik_qt.rules.protocol import Deed
from lanik_qt.rules.rounds import deeds, plans
from lanik_qt.rules.rounds.blows import Aim, Setting
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.deeds import Offer
from lanik_qt.rules.rounds.position import Position, T
from lanik_qt.rules.rounds.records import Count, Length, Record
from lanik_qt.rules.rounds.ruleset import Rounds

_ANY_RANGE = 150.0


class Arm(Struct, Item, frozen=True, omit_defaults=True):
    name: Name = "weapon"
    length: Length = 3.0
    range: Length = 0.0
    ammunition: Count | None = None  # None never runs out
    emblem: Emblem = "sword"

    @property
    def natural(self) -> bool:
        return self.emblem in ("fist", "claw")

    @property
    def missile(self) -> bool:
        return self.range > 0


class Armed(Record, frozen=True):
    weapon: Arm = Arm()
    sidearm: Arm = Arm()  # what a shooter fights with hand to hand


W = TypeVar("W", bound=Arm, covariant=True)
A = TypeVar("A", bound=Armed)


class Bearer(Protocol[W]):
    @property
    def weapon(self) -> W: ...

    @property
    def sidearm(self) -> W: ...


def used(sheet: Bearer[W], action: str = "attack") -> W:
    bare = sheet.weapon.emblem == "fist" and not sheet.sidearm.natural
    return sheet.sidearm if action != "shoot" and (sheet.weapon.missile or bare) else sheet.weapon


class ArmedRounds(Rounds[A, T]):
    item_type: type[Arm]
    units = MappingProxyType({"length": "ft", "range": "ft"})
    deeds = MappingProxyType(deeds.KEYS | {"pick_up": ("Pick up a weapon", "U")})

    def emblem(self, sheet: A) -> Emblem:
        return (sheet.weapon if sheet.weapon.missile else used(sheet)).emblem

    def means(self, at: Position[A, T], aim: Aim) -> str:
        return used(at.sheet(aim.actor), aim.action).name

    def weapon_length(self, sheet: A) -> float:
        return min(100.0, used(sheet).length)

    def longest(self, sheet: A) -> float:
        return sheet.weapon.range

    def bands(self, fighter: Fighter) -> Mapping[str, float]:
        sheet = self.sheet(fighter)
        shoots = sheet.weapon.missile and sheet.weapon.ammunition != 0
        return {"range": self.longest(sheet)} if shoots else {}

    def cannot_shoot(self, at: Position[A, T], aim: Aim, setting: Setting) -> str | None:
        sheet = at.sheet(aim.actor)
        if aim.action != "shoot":
            return None
        if not self.bands(at.fighters[aim.actor]):
            return f"{at.name(aim.actor)} has nothing to shoot."
        return at.beyond(setting, self.longest(sheet))

    def use_up(self, bout: Bout[A, T], aim: Aim) -> None:
        weapon = bout.sheet(aim.actor).weapon
        if aim.action == "shoot" and weapon.ammunition:
            bout.write(aim.actor, weapon=replace(weapon, ammunition=weapon.ammunition - 1))

    def to_look_at(self, sheet: A, **health: Any) -> A:
        def seen(arm: Arm) -> Arm:
            return self.item_type(
                length=arm.length, range=_ANY_RANGE * arm.missile, emblem=arm.emblem
            )

        return self.sheet_type(weapon=seen(sheet.weapon), sidearm=seen(used(sheet)), **health)

    def unarmed(self, fighter: Fighter) -> bool:
        sheet = self.sheet(fighter)
        return sheet.weapon.emblem == sheet.sidearm.emblem == "fist"

    def in_hand(self, at: Position[A, T], id: int) -> Arm:
        """A shooter draws his sidearm only if he is going to use it."""
        sheet, action = at.sheet(id), at.turn(id).action
        if sheet.weapon.missile and not action:
            blow = plans.natural(at, id) if id in at.survey.contacts else None
            action = blow.aim.action if blow else "shoot"
        return used(sheet, action)

    def held(self, at: Position[A, T], id: int) -> Arm | None:
        """What could be struck from his hands."""
        sheet, arm = at.sheet(id), self.in_hand(at, id)
        return next((each for each in (arm, sheet.weapon) if not each.natural), None)

    def disarm(self, bout: Bout[A, T], id: int) -> None:
        if arm := self.held(bout, id):
            slot = "weapon" if arm is bout.sheet(id).weapon else "sidearm"
            at = bout.survey.flung(bout.fighters[id].at, bout.fighters[id].facing + 100, 0.8)
            bout.play.drop(arm, arm.name, arm.emblem, at, id)
            bout.write(id, **{slot: self.sheet_type().weapon})
            bout.say(id, f"loses his {arm.name}")
            bout.measure_again()

    def offers(self, at: Position[A, T], id: int, item: int | None) -> Iterator[Offer]:
        body, things = at.survey.bodies[id], [t for t in at.game.dropped if item in (None, t.id)]
        if thing := min(things, key=lambda t: math.dist(t.at, body.at), default=None):
            most = body.radius + body.width * at.house["pick_up_reach"] + SLACK
            near = math.dist(thing.at, body.at) <= most and not at.survey.walled(thing.at, body.at)
            near &= abs(at.fighters[id].elevation - at.survey.height(thing.at)) <= body.height
            reason = self.cannot_stoop(at, id) if near else "He must stand by it."
            reason = reason if at.up(id) else "He is out of the fight."
            yield Offer(Deed("pick_up", "Pick up a weapon", reason), partial(self.pick_up, thing))
        yield from super().offers(at, id, item)

    def cannot_stoop(self, at: Position[A, T], id: int) -> str | None:
        busy = at.turn(id).attacks or at.turn(id).spent
        return f"It takes a whole {self.terms.segment}, and he has had his." if busy else None

    def pick_up(self, thing: Dropped, bout: Bout[A, T], id: int) -> None:
        sheet, things = bout.sheet(id), [t for t in bout.play.scene.dropped if t.id != thing.id]
        assert isinstance(thing.item, Arm)
        slot = "sidearm" if sheet.weapon.missile and not thing.item.missile else "weapon"
        if not (old := getattr(sheet, slot)).natural:
            things.append(replace(thing, name=old.name, emblem=old.emblem, item=old))
        bout.play.set(dropped=tuple(things))
        bout.write(id, **{slot: thing.item})
        bout.note(id, spent=True)
        bout.say(id, f"picks up the {thing.name}")
