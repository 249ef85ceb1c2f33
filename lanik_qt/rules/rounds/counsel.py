"""What such a game means for one whom the app plays."""

import math
from collections.abc import Hashable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from lanik_qt.model.commands import Attack, Perform
from lanik_qt.model.facts import Footing, ShelterKind
from lanik_qt.model.keeping import kept_for_the_game
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Dropped
from lanik_qt.rules.counsel import Chore, Footloose
from lanik_qt.rules.play import Play
from lanik_qt.rules.rounds.blows import Blow, Setting
from lanik_qt.rules.rounds.position import Position

if TYPE_CHECKING:
    from lanik_qt.rules.rounds.ruleset import Rounds

_PLACES: dict[ShelterKind, int] = {"open": 6, "wall": 4, "niche": 2, "corridor": 2, "narrow": 1}
_LEAST_HARM = 0.001
_FAIR = Setting()
_BUILD = attrgetter("sheet", "wounds", "size", "modifiers")


class _Build:
    """All fighters who are alike, with the harm that they do to each other build."""

    def __init__(self, *_key: Hashable) -> None:
        self.harms = WeakKeyDictionary[_Build, float]()


_build = kept_for_the_game(1024)(_Build)


def _share(at: Position[Any, Any], blow: Blow) -> float:
    left, _ = at.rules.health(at.fighters[blow.aim.target])
    return min(1.0, at.rules.chances(at, blow).mean / max(1, left))


class RoundCounsel:
    def __init__(self, rules: "Rounds[Any, Any]", play: Play) -> None:
        self._rules, self._at = (
            rules,
            Position(rules, play.game, play.measure(play.game), play.house),
        )
        self._builds: dict[int, _Build] = {}
        self._shots: dict[tuple[int, int], float] = {}

    def footloose(self, id: int) -> Footloose:
        at, turn = self._at, self._at.turn(id)
        if turn.holding or turn.spent or turn.attacks or self._rules.stuck(at, id):
            return "busy"
        if self._rules.engaged(at, id):
            return "fighting"
        return "posted" if turn.moved and not at.hexes else "free"

    def chore(self, id: int, *, restless: bool) -> Chore | None:
        at, one = self._at, self._at.fighters[id]
        if at.turn(id).holding or not at.up(id):
            return None
        ducks = one.posture == "crouching" and self.shoots(id) and id not in at.survey.contacts
        if one.posture != "standing" and (restless or not ducks):
            return Chore("gets up", partial(_get_up, id))
        for thing in self.wanted(id):
            offers = self._rules.offers(at, id, thing.id)
            if any(o.deed.name == self._rules.picking_up and not o.deed.reason for o in offers):
                order = Perform((id,), self._rules.picking_up, thing.id)
                return Chore(
                    f"picks up the {thing.name}", partial(self._rules.perform, order=order)
                )
        return self._rules.chore(at, id)

    def wanted(self, id: int) -> list[Dropped]:
        things = self._at.game.dropped
        return list(things) if things and self._rules.unarmed(self._at.fighters[id]) else []

    def harm(self, actor: int, target: int) -> float:
        """In a fair fight, with both at the start of a round. That is the same for their like."""
        own, other = self._build(actor), self._build(target)
        if (harm := own.harms.get(other)) is None:
            at, rules, fresh = self._at, self._rules, self._rules.status_type()
            two = {id: replace(at.fighters[id], status=fresh) for id in (actor, target)}
            at = Position(rules, replace(at.game, fighters=two, overrides=()), at.survey, at.house)
            aim = at.aim(actor, target, next(iter(rules.actions)), rules.damage_kinds[0])
            harm = own.harms[other] = max(_LEAST_HARM, _share(at, rules.blow(at, aim, _FAIR)))
        return harm

    def _build(self, id: int) -> _Build:
        if id not in self._builds:
            game = self._at.game
            self._builds[id] = _build(*_BUILD(game.fighters[id]), game.options, *game.house.items())
        return self._builds[id]

    def places(self, loner: int, opponent: int, shelter: ShelterKind) -> int:
        bodies = self._at.survey.bodies
        share = (bodies[loner].width + bodies[opponent].width) / (2 * bodies[opponent].width)
        return max(1, int(_PLACES[shelter] * share))

    def leeway(self, id: int) -> float:
        return 0.0

    def dares(self, id: int, footing: Footing) -> float:
        return math.inf

    def shoots(self, id: int) -> bool:
        return self._rules.range(self._at.fighters[id]) > 0

    def has_shot(self, id: int) -> bool:
        return self.shoots(id) and self._at.turn(id).foe is not None

    def loaded(self, id: int) -> bool:
        turn = self._at.turn(id)
        return not (turn.attacks or turn.spent or turn.holding) and self._rules.has_turn(
            self._at, id
        )

    def range(self, id: int) -> float:
        return self._rules.good_range(self._at.fighters[id]) * self._at.terms.unit_metres

    def shot(self, actor: int, target: int) -> float:
        at = self._at
        if at.apart(actor, target) > self._rules.range(at.fighters[actor]) + 0.05:
            return 0.0
        if (actor, target) not in self._shots:
            blow = at.blow(at.aim(actor, target, "shoot"))
            self._shots[actor, target] = 0.0 if blow.reason or blow.risky else _share(at, blow)
        return self._shots[actor, target]

    def charge(self, actor: int, target: int) -> tuple[Attack, float, float] | None:
        return None


def _get_up(id: int, play: Play) -> None:
    play.change(id, posture="standing")
    play.tell(Report("move", f"{play.fighters[id].name} gets up", actor=id))
