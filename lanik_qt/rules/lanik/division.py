"""Dividing a brawl into fights in which one side has a single fighter."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import TypeVar

from msgspec import Struct

from lanik_qt.model.plane import SLACK, frame
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.kept import without
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.sheet import Style

T = TypeVar("T")
Pairing = tuple[int, int]
# Which rule set two against each other, and they.
Meeting = tuple[str, int, int]


class Fight(Struct, frozen=True, gc=False):
    loner: int  # of two, either
    opponents: tuple[int, ...]
    style: Style
    clinch: int | None = None  # in a close melee, the opponent who is locked with the loner

    @property
    def fighters(self) -> tuple[int, ...]:
        return self.loner, *self.opponents

    @property
    def pair(self) -> tuple[int, int]:
        """The two who take turns."""
        return self.loner, self.clinch or self.opponents[0]

    def around(self, id: int) -> bool:
        """Whether he stands around a close melee."""
        return self.clinch is not None and id not in self.pair

    @property
    def takes_turns(self) -> bool:
        """Two duellists take turns. In a melee or a phalanx all strike at once."""
        return self.style in ("duel", "close")

    def against(self, id: int) -> tuple[int, ...]:
        return self.opponents if id == self.loner else (self.loner,)


class Division:
    """`choice` is a pairing to make before any other, to see what an attack would be.

    With `among` it divides only those, as if they had no other enemies.
    """

    def __init__(
        self, position: Position, choice: Pairing | None = None, among: set[int] | None = None
    ) -> None:
        self._position, self._contacts = position, position.contacts
        self._overrides, formed = position.overrides, position.line_of.keys()
        if among is not None:
            self._contacts = {
                id: {foe: how for foe, how in position.contacts[id].items() if foe in among}
                for id in sorted(filter(position.contacts.__contains__, among))
            }
        links = [link for line in position.survey.lines for link in line.gaps if link.wedged]
        self.wedged = {id for link in links for id in link.wedged}
        breached = {id for link in links for id in (link.left, link.right)}
        self._flanks = self._flanked()
        breached |= {id for id, _ in self._flanks}
        self._switched = {id: to for id in self._contacts if (to := position.switched(id))}
        breached |= self._switched.keys()
        locked = [(id, other) for id, (other, to) in self._switched.items() if to == "close"]
        declared = [(id, at) for id in self._contacts if (at := position.standing(id).declared)]
        stars = _Stars()
        chosen = [("ordered", *pair) for pair in (*locked, *filter(None, [choice]))]
        # To name his foe does not keep a man from being drawn off by another.
        chosen += [("declared", *pair) for pair in declared]
        self._pair(stars, [*chosen, *(("ordered", *pair) for pair in position.game.pairings)])
        self._unbroken = {
            id
            for id in (formed if among is None else formed & among) - breached
            if all(
                position.in_front(id, foe) and not position.in_rear_rank(id)
                for foe in stars.against.get(id, ())
                if not helpless(position.fighters[foe])
            )
        }
        self.fights = [self._fight(loner, opponents) for loner, opponents in stars.all()]
        self.fight_of = {id: fight for fight in self.fights for id in fight.fighters}
        self.meetings = stars.meetings
        del self._position  # which keeps this, and a cycle would keep its map

    def take_over(self, earlier: "Division", stirred: set[int]) -> None:
        """All but what concerns the stirred."""
        self._unbroken = (self._unbroken & stirred) | (earlier._unbroken - stirred)
        self.fights = [fight for fight in self.fights if fight.loner in stirred]
        self.fights += [fight for fight in earlier.fights if fight.loner not in stirred]
        self.fights.sort(key=attrgetter("loner"))
        self.fight_of = _patched(earlier.fight_of, self.fight_of, stirred)
        self.meetings = _patched(earlier.meetings, self.meetings, stirred)

    def together(self, a: int, b: int) -> Fight | None:
        fight = self.fight_of.get(a)
        return fight if fight and b in fight.against(a) else None

    def intact(self, id: int) -> bool:
        """Whether he has his place in a line, with no enemy beside him or on his flank."""
        return bool(self._overrides.get((None, id, "phalanx"), id in self._unbroken))

    def holds_phalanx(self, id: int) -> bool:
        fight = self.fight_of.get(id)
        return self.intact(id) and (fight is None or fight.style == "phalanx")

    def _flanked(self) -> set[Pairing]:
        """Men of a line, each with an enemy at his side or back, even one who fights another."""
        position, found = self._position, set()
        for enemy in self._contacts.keys() - position.line_of.keys() if position.line_of else ():
            if helpless(position.fighters[enemy]):
                continue
            men = {
                id: how for id, how in position.contacts[enemy].items() if id in position.line_of
            }
            nearest = min((how.gap for how in men.values()), default=0.0) + SLACK
            found |= {
                (id, enemy)
                for id, how in men.items()
                if how.gap <= nearest and how.reaches and not position.in_front(id, enemy)
            }
        return found

    def _along_line(self, pair: Pairing) -> tuple[float, ...]:
        """Pairing equally near men from one end of a line to the other leaves no one stranded."""
        a, b = (self._position.bodies[id] for id in pair)
        members = self._position.line_of[a.id].members
        way = 1 if members[0] < members[-1] else -1
        return min(members), way * members.index(a.id), way * frame(a.at, a.facing, b.at)[1]

    def _pair(self, stars: "_Stars", chosen: Iterable[Meeting]) -> None:
        position = self._position
        contacts, formed, screened = self._contacts, position.line_of, position.survey.screened
        # Rounded, so that equal gaps keep their order however the position is turned.
        gaps = [
            (int(how.gap * 1000 + 0.5), a, b)
            for a, foes in contacts.items()
            if a in self.wedged or not position.in_rear_rank(a)
            for b, how in foes.items()
        ]
        gaps.sort()
        pinned = set(filter(position.pinned, contacts))
        near = [(a, b) for _, a, b in gaps]
        last = [pair for pair in near if not pinned.isdisjoint(pair)] if pinned else []
        if last:  # anyone who can still fight comes before one who is immobilised
            near = [pair for pair in near if pinned.isdisjoint(pair)]
        taken = stars.against

        for rule, a, b in chosen:
            if b in contacts.get(a, ()):
                stars.join(rule, a, b)
        for a, (b, _) in self._switched.items():
            if a not in taken and b not in taken:
                stars.join("switched", a, b)
        if formed:
            for _, equal in groupby(gaps, itemgetter(0)):
                pairs = ((a, b) for _, a, b in equal if a not in taken and b not in taken)
                for a, b in sorted((p for p in pairs if self._opposite(*p)), key=self._along_line):
                    if a not in taken and b not in taken and not screened(a, b):
                        stars.join("opposite", a, b)
            for a, b in near if self.wedged else ():
                if a in self.wedged and a not in taken and b not in taken and not screened(a, b):
                    stars.join("wedged", a, b)
        loose = [(a, b) for a, b in near if a not in formed and b not in formed] if formed else near
        foe_of = {id: position.standing(id).foe for id in contacts}
        begun = [(a, b) for a, b in loose if foe_of[a] == b]
        for a, b in sorted(begun, key=lambda pair: not position.standing(pair[0]).struck):
            if a not in taken:
                stars.join("begun", a, b)
        for a, b in loose:
            if a not in taken and b not in taken:
                stars.join("free", a, b)
        for a, b in near + last:
            if a not in taken and self._may_join(a, b):
                stars.join("left over", a, b)

    def _opposite(self, a: int, b: int) -> bool:
        position = self._position
        return (
            a in position.line_of
            and position.in_front(a, b)
            and not position.in_rear_rank(a)
            and not (position.in_rear_rank(b) and position.in_front(b, a))
            and b not in self.wedged
        )

    def _may_join(self, a: int, b: int) -> bool:
        position = self._position
        if b in position.line_of and not position.in_front(b, a):
            return a not in position.line_of or self._opposite(a, b)
        if a in position.line_of:
            beside = (a, b) in self._flanks and not position.in_rear(a, b)
            opposite = b not in position.line_of and self._opposite(a, b)
            return (beside or opposite) and not position.survey.screened(a, b)
        if b in position.line_of and a not in self.wedged:
            return not position.in_rear_rank(b) and not position.survey.screened(a, b)
        return True

    def _fight(self, loner: int, opponents: tuple[int, ...]) -> Fight:
        position = self._position
        other, to = self._switched.get(loner, (None, None))
        if to == "close" and other in opponents and len(opponents) > 1:
            return Fight(loner, opponents, "close", other)
        style = self._dominant_style(loner, opponents)
        if (other,) == opponents:
            style = "close" if to == "close" else "duel"
        if position.overrides:
            for other in opponents:
                style = position.ruled(loner, other, "style", style)
                style = position.ruled(other, loner, "style", style)
            if len(opponents) > 1 and style in ("duel", "close"):
                style = "melee"
        return Fight(loner, opponents, style)

    def _dominant_style(self, loner: int, opponents: tuple[int, ...]) -> Style:
        position = self._position
        if position.line_of or position.overrides:
            decisive = (loner, *opponents) if len(opponents) == 1 else (loner,)
            broken = any(id in position.line_of and not self.intact(id) for id in decisive)
            if not broken and any(self.intact(id) for id in (loner, *opponents)):
                return "phalanx"
        if len(opponents) > 1:
            return "melee"
        if not position.contacts[loner][opponents[0]].darts_in:
            return "duel"
        sheets = [position.sheet(id) for id in (loner, *opponents)]
        longest = max(sheet.hand_weapon.length for sheet in sheets)
        choosers = [sheet for sheet in sheets if sheet.hand_weapon.length > longest - SLACK]
        return "close" if all(s.style == "close" for s in choosers) else "duel"


def _patched(old: dict[int, T], new: dict[int, T], ids: set[int]) -> dict[int, T]:
    return without(old, ids) | {id: value for id, value in new.items() if id in ids}


class _Stars:
    """Who is set against whom. Of any two who are, at least one has no other opponent."""

    def __init__(self) -> None:
        self.against: dict[int, list[int]] = {}
        self.meetings: dict[int, list[Meeting]] = {}  # all that changed each one's lot, in order
        self._fixed: set[int] = set()

    def free(self, id: int) -> bool:
        return id not in self.against

    def join(self, rule: str, a: int, b: int) -> None:
        meeting, met = (rule, a, b), [a, b]
        if not self.free(a):
            a, b = b, a
        if not self.free(a):
            return
        theirs = self.against.get(b, [])
        if len(theirs) == 1 and len(self.against[theirs[0]]) > 1:
            # He is one of many on a loner, and turns away to meet the newcomer.
            if b in self._fixed and theirs[0] in self._fixed:
                return
            met.append(left := theirs.pop())
            self.against[left].remove(b)
        self.against[a] = [b]
        self.against[b] = [*theirs, a]
        for id in met:
            self.meetings.setdefault(id, []).append(meeting)
        if rule == "ordered":
            self._fixed |= {a, b}

    def all(self) -> list[tuple[int, tuple[int, ...]]]:
        return [
            (id, tuple(sorted(foes)))
            for id, foes in sorted(self.against.items())
            if len(foes) > 1 or (id < foes[0] and len(self.against[foes[0]]) == 1)
        ]
