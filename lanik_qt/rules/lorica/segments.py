"""Lorica's round of ten segments, in which each machine acts at its own interval."""

from itertools import islice
from typing import get_args

from lanik_qt.model.facts import Survey
from lanik_qt.model.reports import Part, Report, Score, score
from lanik_qt.model.state import Fighter
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lorica.machines import HEX, Machines
from lanik_qt.rules.lorica.sheet import Fire, LoricaSheet, MachineTurn
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Beat
from lanik_qt.rules.rounds import plans
from lanik_qt.rules.rounds.blows import Aim, Blow, Setting
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.initiative import lot
from lanik_qt.rules.rounds.position import Position
from lanik_qt.rules.terms import Terms

ROUND, _ASCENDING = 10, 19
_SLOWED = ((0.25, 5), (0.5, 3), (0.75, 1))  # at or below this share of its hull
At = Position[LoricaSheet, MachineTurn]
Playing = Bout[LoricaSheet, MachineTurn]


def _round_start(segment: int) -> int:
    return segment - (segment - 1) % ROUND


class Lorica(Machines[LoricaSheet]):
    """A machine’s `order` starts with the segment in which it next acts."""

    name = "lorica"
    terms = Terms(
        to_a_round=ROUND, unit=("hex", "hexes"), unit_metres=HEX, square=HEX, hexes=True,
        meeting=20 * HEX, health="Hull points",
        stock="The machines are the book’s; ranges and gunnery are house.",
    )  # fmt: skip
    sheet_type, damage_kinds, upward = LoricaSheet, get_args(Fire), True
    score_names = ("attack", "armor class", "damage", "protection")
    in_view = ("foe", "attacks", "spent", "acted")

    def interval(self, fighter: Fighter) -> Score:
        left, full = self.health(fighter)
        slowed = next((segments for share, segments in _SLOWED if left <= full * share), 0)
        parts = [
            Part("base", 6, "book"),
            Part("8 less its move", 8 - self.sheet(fighter).move, "book"),
            Part("damage", slowed, "book"),
        ]
        least = Part("at least 1", max(0, 1 - sum(part.value for part in parts)), "derived")
        return score("interval", *parts, least)

    def blow(self, at: At, aim: Aim, setting: Setting) -> Blow:
        attack = (Part("gunnery", at.sheet(aim.actor).gunnery, "house"),)
        armor = (Part("its own", _ASCENDING - at.sheet(aim.target).armor_class, "book"),)
        return at.scored(aim, setting, attack, armor, reason=self.idle(at, aim, setting))

    def needed(self, blow: Blow) -> tuple[int, str]:
        test = f"d20 + {blow.attack.total} ≥ {blow.defense.total}"
        return -blow.edge, test.replace("+ -", "− ")

    def has_turn(self, at: At, id: int) -> bool:
        order = at.turn(id).order
        return bool(order) and order[0] <= at.game.segment

    def out_of_turn(self, at: At, aim: Aim) -> str | None:
        turn = at.turn(aim.actor)
        if self.has_turn(at, aim.actor) and (turn.attacks or turn.spent):
            return (
                f"{at.name(aim.actor)} has {'fired' if turn.attacks else 'moved'} in this segment."
            )
        return None

    def stuck(self, at: At, id: int) -> str | None:
        if not self.has_turn(at, id):
            return "not its segment"
        return "it has fired" if at.turn(id).attacks else None

    def price_of(self, at: At, id: int, pace: str, after: Survey) -> str:
        return "in place of firing"

    def engaged(self, at: At, id: int) -> bool:
        marks = plans.in_sight(at, id, self.good_range(at.fighters[id]))
        return any(not at.blow(at.aim(id, other, "shoot")).reason for other in islice(marks, 4))

    def place_in_order(self, at: At, id: int) -> str:
        return f" · every {self.interval(at.fighters[id]).total}"

    def timeline(self, at: At, id: int) -> tuple[Beat, ...]:
        turn, now = at.turn(id), at.game.segment
        start, step = _round_start(now), self.interval(at.fighters[id]).total
        ahead = range(max(now, turn.order[0]), start + ROUND, step) if turn.order else ()
        return tuple(
            Beat(n in ahead or n in turn.acted, n == now) for n in range(start, start + ROUND)
        )

    def open_round(self, bout: Playing) -> None:
        """Each that has none rolls for its first segment."""
        now, new = bout.play.scene.segment, [n for n in bout.in_order() if not bout.turn(n).order]
        opening = len(new) == len(bout.in_order())
        for id in new:
            prompt = f"The segment in which {bout.name(id)} first acts; 10 for a 0"
            roll = bout.play.dice.roll(Throw((id, -1), f"initiative {now}", 10, prompt))
            first = _round_start(now) + roll - 1
            first += ROUND * (first < now)
            bout.note(id, initiative=roll, moved=0.0, spent=False, attacks=0)
            self._schedule(bout, id, first)
            bout.say(
                id,
                f"will act in {self.terms.moment(first)}",
                f"Rolled {roll} on a d10.",
                private=True,
            )
        if new and opening:
            self._fire_defenses(bout, now)

    def _schedule(self, bout: Playing, id: int, segment: int) -> None:
        bout.note(id, order=(segment, -bout.sheet(id).move, lot(bout, id)))

    def _fire_defenses(self, bout: Playing, segment: int) -> None:
        if any(bout.sheet(id).missile_defense for id in bout.in_order()):
            words = f"Round {(segment - 1) // ROUND + 1}: the anti-missile systems fire"
            bout.play.tell(Report("order", words, "They absorb missile damage until it ends."))

    def resolve_segment(self, play: Play) -> None:
        """It goes on to the next in which anything happens."""
        bout, now = Bout(self, play), play.scene.segment
        due = [id for id in bout.in_order() if self.has_turn(bout, id)]
        for id in filter(bout.up, due):
            if blow := plans.planned(bout, id):
                self.take_turn(bout, blow)
            turn = bout.turn(id)
            if turn.attacks or turn.spent or not turn.holding:
                self._schedule(bout, id, now + self.interval(bout.fighters[id]).total)
                bout.note(id, acted=(*turn.acted, now))
        for id in bout.in_order():
            if (turn := bout.turn(id)).attacks or turn.spent or turn.rolls:
                bout.note(id, attacks=0, spent=False, rolls=0)
        waiting = [id for id in bout.in_order() if bout.turn(id).order]
        self.open_round(bout)
        # A newcomer who has just rolled this very segment gets it.
        times = [max(now + (n in waiting), bout.turn(n).order[0]) for n in bout.in_order()]
        times += (one.enters for one in bout.fighters.values() if one.enters > now)
        play.set(segment=(then := min(times, default=now + 1)))
        if _round_start(then) > _round_start(now):
            for id in list(bout.fighters):  # a wreck may be restored
                bout.note(id, moved=0.0, launched=False, absorbed=0, acted=())
            self._fire_defenses(bout, then)
