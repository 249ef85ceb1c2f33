"""A position with its brawl divided: all that the rules of attack need to know."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from operator import attrgetter

from msgspec.structs import replace

from lanik_qt.model.differences import replaced
from lanik_qt.model.facts import Survey
from lanik_qt.model.keeping import kept_for_the_game
from lanik_qt.model.state import Game, House
from lanik_qt.rules.lanik.division import Division, Fight, Pairing
from lanik_qt.rules.lanik.gaps import Advance, Gap, advance_of, gaps_of
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.kept import without
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.ring import Ring, limit_for, ring_around
from lanik_qt.rules.lanik.standing import standing_of
from lanik_qt.rules.play import Play


class _Brawl:
    def __init__(self, *_key: Hashable) -> None:
        self.division: Division | None = None
        self.rings: dict[int, Ring] = {}
        self.foes: dict[int, int | None] = {}


_FEW = 40
_BUILD = attrgetter("size", "sheet.mount.size", "sheet.style", "sheet.hand_weapon.length")
_BESIDE_THE_POINT: dict[str, object] = dict.fromkeys(("fighters", "patches", "open_doors"))
_brawl = kept_for_the_game(4)(_Brawl)


class Battle(Position):
    def __init__(
        self, game: Game, survey: Survey, house: House, choice: Pairing | None = None
    ) -> None:
        super().__init__(game, survey, house)
        self._choice = choice
        self._advances: dict[int, Advance] = {}

    @classmethod
    def of(cls, play: Play) -> "Battle":
        game = play.game
        if not (isinstance(play.reading, cls) and play.reading.game is game):
            play.reading = cls(game, play.measure(game), play.house)
        return play.reading

    @cached_property
    def _brawl(self) -> _Brawl:
        """It stays the same from blow to blow, until someone moves, falls or changes his foe."""
        ties = [
            (*_BUILD(one), s.foe, s.declared, not s.struck, s.switched, s.grips, s.arrived, idle)
            for one in map(self.fighters.__getitem__, self.contacts)
            for s, idle in ((standing_of(one), helpless(one)),)
        ]
        brawl = _brawl(self.survey, self._choice, self.game.pairings, self.game.overrides, *ties)
        brawl.division = brawl.division or Division(self, self._choice)
        return brawl

    def follow(self, earlier: "Battle") -> set[int] | None:
        """Takes over the fights that a small change has left alone. Returns who is stirred."""
        if "_brawl" not in vars(earlier) or (stirred := self._stirred_since(earlier)) is None:
            return None
        if self.survey.lines == earlier.survey.lines:
            self.line_of = earlier.line_of
        self._brawl = brawl = _Brawl()
        brawl.division, stirred = self._divided_again(earlier, stirred)
        brawl.rings = without(earlier._brawl.rings, stirred)
        return stirred

    def _stirred_since(self, earlier: "Battle") -> set[int] | None:
        """Those who have changed, those near them, and the men of any line that has changed."""
        ids = replaced(earlier.fighters, self.fighters)
        now, was = (replace(each.game, **_BESIDE_THE_POINT) for each in (self, earlier))
        if ids is None or len(ids) > _FEW or now != was:
            return None
        both = self, earlier
        stirred = self.survey.around(each.bodies[id] for id in ids for each in both)
        stirred |= self.survey.by_doors(self.game.open_doors ^ earlier.game.open_doors)
        stares = (each.standing(id).stare for id in ids for each in both)
        stirred |= {stare.rival for stare in stares if stare and stare.rival in self.fighters}
        if self.survey.lines != earlier.survey.lines:
            differing = set(self.survey.lines) ^ set(earlier.survey.lines)
            stirred.update(*(line.members for line in differing))
        return stirred

    def _divided_again(self, earlier: "Battle", stirred: set[int]) -> tuple[Division, set[int]]:
        """A change may ripple along a line. It has died out at a rim of men who fare as before."""
        was, wider = earlier.division, self._ever_wider(earlier, stirred)
        stirred = set(next(wider, ()))
        while True:
            division = Division(self, among=stirred | (rim := next(wider, set())))
            if all(division.meetings.get(id) == was.meetings.get(id) for id in rim):
                division.take_over(was, stirred)
                return division, stirred
            enough = 4 * len(stirred)
            stirred |= rim
            while len(stirred) < enough and (rim := next(wider, set())):
                stirred |= rim

    def _ever_wider(self, earlier: "Battle", ids: set[int]) -> Iterator[set[int]]:
        """These and their enemies, then theirs and so on, each with all who were in his fight."""
        known, meetings = set[int](), earlier.division.meetings
        while ids:
            near = (each.contacts.get(id, ()) for id in ids for each in (self, earlier))
            new = ids = ids.union(*near) - known
            while new:
                new = {n for id in new for _, *pair in meetings.get(id, ()) for n in pair} - ids
                ids |= new
            known |= ids
            yield ids

    @cached_property
    def division(self) -> Division:
        assert self._brawl.division
        return self._brawl.division

    def choosing(self, actor: int, target: int) -> "Battle":
        """The battle as it would be divided if the actor turned on this target."""
        if target not in self.contacts.get(actor, ()) or self.division.together(actor, target):
            return self
        if self.in_rear_rank(actor) or (actor in self.line_of and target in self.line_of):
            return self
        return Battle(self.game, self.survey, self.house, (actor, target))

    def opponents(self, id: int) -> tuple[int, ...]:
        fight = self.division.fight_of.get(id)
        return fight.against(id) if fight else ()

    def ring(self, id: int) -> Ring:
        """The ring that his own opponents make around him."""
        rings = self._brawl.rings
        if id not in rings:
            rings[id] = ring_around(self, id, self.opponents(id))
        return rings[id]

    def active(self, fight: Fight) -> tuple[int, ...]:
        """The loner's opponents who have room to strike."""
        if len(fight.opponents) == 1:
            return fight.opponents
        ring = self.ring(fight.loner)
        if fight.clinch is None:
            return ring.active
        others = [id for id in ring.active if id != fight.clinch]
        room = min((limit_for(self, fight.loner, id, ring.shelter) for id in others), default=0)
        return fight.clinch, *others[: room // 2]

    def advance(self, id: int) -> Advance:
        if id not in self._advances:
            advance = advance_of(self, id)
            self._advances |= dict.fromkeys((id, *advance.men), advance)
        return self._advances[id]

    @cached_property
    def gaps(self) -> list[Gap]:
        return gaps_of(self)

    @cached_property
    def gap_at(self) -> dict[int, Gap]:
        """For each who stands in, before or behind a gap, that gap."""
        found: dict[int, Gap] = {}
        for gap in self.gaps:
            found |= dict.fromkeys((*gap.facing, *filter(None, [gap.reserve])), gap)
        return found | {id: gap for gap in self.gaps for id in gap.link.wedged}

    def foe(self, id: int) -> int | None:
        """The one among his opponents whom he strikes at unless told otherwise."""
        if id not in self.contacts:
            return None
        if id not in (foes := self._brawl.foes):
            foes[id] = self._foe(id)
        return foes[id]

    def _foe(self, id: int) -> int | None:
        opponents = self.opponents(id)
        if len(opponents) <= 1:
            return opponents[0] if opponents else None
        if clinch := self.division.fight_of[id].clinch:
            return clinch
        own = self.standing(id)
        chosen = [own.declared, *(b for a, b in self.game.pairings if a == id), own.foe]
        within_reach = [o for o in self.ring(id).active if self.may_strike(id, o)]
        within_reach = [o for o in within_reach if not self.pinned(o)] or within_reach
        body = self.bodies[id]
        return next((other for other in chosen if other in within_reach), None) or min(
            within_reach or opponents,
            key=lambda other: round(body.off_front(self.bodies[other].at)),
        )

    def begun(self, id: int) -> bool:
        """Whether he has come to blows. Until then a GM may still shuffle the tokens."""
        return any(
            self.standing(other).foe == id or self.standing(id).foe == other
            for other in self.opponents(id)
        )
