"""A large battle, read for the window and the command line."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property

from lanik_qt.model.commands import Attack, Batter, Feat
from lanik_qt.model.facts import Footing, Survey
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Path, ahead, bearing, length, toward
from lanik_qt.model.reports import Score
from lanik_qt.model.units import Order
from lanik_qt.rules import protocol as p
from lanik_qt.rules.cards import Assessment, Odds, Outlook
from lanik_qt.rules.lanik.marks import dents
from lanik_qt.rules.lanik.missile import longest_shot
from lanik_qt.rules.lanik.war import explain, march, morale, orders, starving, volleys
from lanik_qt.rules.lanik.war.field import HOLD, War
from lanik_qt.rules.lanik.war.looks import pace
from lanik_qt.rules.lanik.war.rehearsal import in_turns, rehearsed

_TONES: dict[str, Tone] = {"front": "warn", "flank": "bad", "rear": "bad"}
_CLOSE_ENOUGH = 5  # metres


def order_in_words(war: War, id: int, order: Order) -> str:
    hurry = ", at the double" * order.hurry
    if order.target:
        routed = war.fighters[order.target].routed
        verb = "is to shoot at" if order.shoots else "pursues" if routed else "attacks"
        return f"{verb} {war.name(order.target)}{hurry * (not routed)}"
    if order.wall:
        return orders.battering(war, order.wall)
    if order.way:
        return f"marches {length((war.blocks[id].at, *order.way)):.0f} m{hurry}"
    return "holds" if order.facing is None else f"wheels to {order.facing:.0f}°"


def order_way(war: War, id: int, order: Order) -> Path:
    block = war.blocks[id]
    goal = war.blocks[order.target].at if order.target else order.wall
    rest = (*order.way, goal) if goal else order.way
    return (block.at, *rest) if rest else ()


def manner(war: War, id: int, order: Order) -> p.Manner:
    if order.shoots or (order.wall and war.sheet(id).shoots):
        return "shot"
    return "charge" if order.target or order.wall else "move"


def _doing(war: War, id: int, order: Order) -> str:
    words, volley = order_in_words(war, id, order), volleys.ordered(war, id)
    if not (volley and march.stands_to_shoot(war, id)):
        return words
    if volley.hindrance:
        return f"{words}, and cannot. {volley.hindrance}"
    return words.replace("is to batter", "batters")


class WarJudge:
    def __init__(self, war: War) -> None:
        self._war = war

    def actions(self, actor: int, target: int) -> Sequence[str]:
        war = self._war
        if not war.sheet(actor).shoots:
            return ["attack"]
        return ["attack", "shoot"] if war.touching(actor) else ["shoot", "attack"]

    def assess(self, attack: Attack | Batter) -> Assessment:
        return explain.assess(self._war, attack)

    def foresee(self, feat: Feat) -> Outlook:
        if feat.name == "starve":
            return starving.foresee(self._war, feat)
        return Outlook("A large battle", reason=starving.MAN_BY_MAN)

    def duel(self, a: int, b: int, most_states: int) -> Odds | str:
        return "they are in a large battle"

    def besieges(self, id: int) -> bool:
        return self._war.sheet(id).machine and id in self._war.blocks

    def deeds(self, id: int) -> Sequence[p.Deed]:
        return [deed for deed, _ in orders.deeds(self._war, id)]

    def standing(self, id: int) -> Sequence[Score]:
        war = self._war
        return [morale.morale(war, id)] if id in war.blocks and war.fighters[id].unit else ()

    def agenda(self, of: Set[int] | None = None) -> Sequence[p.Intent]:
        return self._agenda

    @cached_property
    def _agenda(self) -> Sequence[p.Intent]:
        war, intents = self._war, []
        for id in war.blocks:
            order, foe = war.order(id), war.fights(id) and self.opponent(id)
            volley = (
                None if foe or order.way or not war.sheet(id).shoots else volleys.planned(war, id)
            )
            closes = volley and order.target and not march.stands_to_shoot(war, id)
            if war.fighters[id].routed:
                intents.append(p.Intent(id, "routs"))
            elif foe and not order.way:
                intents.append(
                    p.Intent(id, f"fights {war.name(foe)}", foe, "attack", declared=True)
                )
            elif volley and isinstance(volley.target, int) and not closes:
                words = f"shoots at {war.name(volley.target)}"
                intents.append(p.Intent(id, words, volley.target, "shoot", declared=True))
            else:
                intents.append(p.Intent(id, _doing(war, id, order)))
        return intents

    def opponent(self, id: int) -> int | None:
        return self._war.opponent(id)

    def overview(self) -> Sequence[Mark]:
        return self._overview

    @cached_property
    def _overview(self) -> Sequence[Mark]:
        return [*self._marks(), *dents(self._war.game, self._war.house)]

    def _marks(self) -> Iterator[Mark]:
        war = self._war
        for id, met in war.field.touches().items():
            for other, touch in ((n, t) for n, t in met.items() if n > id):
                worse = max(
                    _TONES[touch.face] == "bad", _TONES[war.touching(other)[id].face] == "bad"
                )
                yield Mark("bar", touch.ends, "bad" if worse else "warn")
        for id in war.blocks:
            order = war.order(id)
            if order == HOLD or war.fighters[id].automatic or (war.touching(id) and not order.way):
                continue
            way, block = order_way(war, id, order), war.blocks[id]
            if not (order.target or order.wall):
                facing = self._facing(id, way) if order.facing is None else order.facing
                yield from block._replace(at=(way or [block.at])[-1], facing=facing).ghost("guard")
            if not way:
                continue
            start = toward(way[0], way[1], min(block.depth / 2, math.dist(*way[:2]) / 2))
            yield Mark(
                "dashes" if manner(war, id, order) == "shot" else "arrow",
                (start, *way[1:]),
                "bad" if order.target or order.wall else "guard",
            )

    def _facing(self, id: int, way: Path) -> float:
        war = self._war
        near = not way or math.dist(way[0], way[-1]) <= war.house["shuffle"]
        facing = war.fighters[id].facing if near else round(bearing(*way[-2:]), 2)
        if not (way and id in war.blocks):
            return facing
        there = war.blocks[id]._replace(at=way[-1], facing=facing)
        return round(war.field.clear_of_the_wall(id, there).facing, 2) % 360

    def situation(self, id: int) -> Sequence[Mark]:
        war, post = self._war, self._war.fighters[id].post
        if post and post.of_the_army and war.up(id):
            far, at = war.house[f"{post.rank}_range"], war.fighters[id].at
            return [Mark("ring", (at,), "guard", radius=far)]
        return ()

    def ranges(self, id: int) -> Sequence[Mark]:
        war = self._war
        if id not in war.blocks or not volleys.can_shoot(war, id):
            return ()
        block, far = war.blocks[id], longest_shot(war.sheet(id))
        arc = Mark("arc", (block.at,), "faint", "", far + block.depth / 2, block.facing, 180)
        return [
            arc,
            Mark(
                "tag", (ahead(block.at, block.facing, arc.radius),), "faint", f"range {far:.0f} m"
            ),
        ]

    def lobs(self, id: int) -> bool:
        return self._war.sheet(id).weapon.lobbed

    def speed_share(self, id: int, footing: Footing) -> float:
        return 1.0  # so that an arrow goes where it is drawn

    def paces(self, id: int) -> Mapping[str, float]:
        return {}

    def can_act(self, id: int) -> bool:
        return True

    def charges(self, id: int) -> Sequence[Mark]:
        return ()

    def pushes(self, id: int, path: Path) -> Sequence[int]:
        return ()

    def landing(self, id: int, path: Path) -> Path:
        return path

    def movement(self, id: int, path: Path, after: Survey, company: p.Company = ()) -> p.Movement:
        war, one = self._war, self._war.fighters[id]
        if reason := orders.deaf(war, id):
            return p.Movement(reason, "bad", one.facing, "forbidden")
        if length(path) < 0.01:
            return p.Movement("", "plain", one.facing)
        order, facing = orders.dragged(war, id, path, alone=not company), self._facing(id, path)
        if order.shoots and order.target:
            straight = id in war.blocks and not order.way
            reason = self.assess(Attack(id, order.target, "shoot")).reason if straight else None
            words = reason or order_in_words(war, id, order).removeprefix("is to ")
            return p.Movement(words, "bad", facing, "forbidden" if reason else None, order.target)
        foe, host = order.target, war.fighters.get((one.post and one.post.unit) or 0)
        what = f"attack {war.name(foe)}" if foe else "break off" if war.touching(id) else "march"
        if host and host.id not in dict(company):
            what = f"{one.name} leaves {host.name} · {what}"
        turns, words = self._outcome(id, path, order, company)
        tone: Tone = "bad" if foe or not turns else "good" if turns < 2 else "warn"
        return p.Movement(f"{what} · {length(path):.0f} m · {words}", tone, facing, target=foe)

    def _outcome(self, id: int, path: Path, order: Order, company: p.Company) -> tuple[int, str]:
        """How many turns it takes, or 0 if it will not get there, and that in words."""
        war, hurry, foe = self._war, order.hurry, order.target
        if id not in war.blocks:  # a hero who leaves his unit
            turns = math.ceil(
                length(path) / max(0.01, pace(war.fighters[id], war.house, hurry=hurry))
            )
            return turns, in_turns(turns)
        field, turns, met, each, crowded = rehearsed(war, id, order, company)
        block = field.blocks[id]
        if each is not None:
            turns = max(turns + 1, math.ceil(length(path) / max(1, each)))
            return turns, f"about {in_turns(turns)}"
        if met and met != foe:
            return 0, f"runs into {war.name(met)} in {in_turns(turns)}"
        if foe and foe not in field.touching(id):
            return 0, "is stopped on the way"
        if not foe and (short := math.dist(block.at, path[-1])) > block.depth + _CLOSE_ENOUGH:
            return 0, f"is stopped {short:.0f} m short"
        return turns, "about " * crowded + in_turns(turns)
