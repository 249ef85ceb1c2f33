"""A position, read for the window and the command line."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from itertools import islice
from typing import Any

from lanik_qt.model.commands import Attack, Batter, Feat
from lanik_qt.model.errors import BadInput
from lanik_qt.model.facts import Footing, Survey
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import SLACK, Path
from lanik_qt.model.reports import Score
from lanik_qt.model.state import Value
from lanik_qt.rules import protocol as p
from lanik_qt.rules.cards import Assessment, Choice, Measurement, Odds, Outlook
from lanik_qt.rules.rounds import marks, moves, plans
from lanik_qt.rules.rounds.blows import Aim, Blow
from lanik_qt.rules.rounds.fields import overridable
from lanik_qt.rules.rounds.position import Position

_SCORES = ("attack", "defense", "damage_attack", "damage_defense")
_FACTS = ("distance", "in_reach", "solid_cover", "soft_cover", "light", "surprised")


class RoundJudge:
    def __init__(self, at: Position[Any, Any]) -> None:
        self._at, self._rules = at, at.rules

    def actions(self, actor: int, target: int) -> Sequence[str]:
        return self._rules.open_to(self._at, actor, target)

    def assess(self, attack: Attack | Batter) -> Assessment:
        at, rules = self._at, self._rules
        if isinstance(attack, Batter):
            return self._against_a_wall(attack)
        blow = at.blow(aim := at.aim(attack.actor, attack.target, attack.action, attack.damage))
        chances, advice = rules.chances(at, blow), rules.out_of_turn(at, aim)
        facts = {fact: blow.setting.facts.get(fact) for fact in _FACTS}
        facts["distance"] = blow.setting.distance * at.terms.unit_metres
        kinds = rules.damage_kinds if len(rules.damage_kinds) > 1 else ()
        return Assessment(
            attack=attack,
            title=f"{at.name(aim.actor)} {rules.verb(at, aim)} {at.name(aim.target)}",
            style=rules.means(at, aim),
            kind=aim.kind,
            choices=tuple(
                self._choice(aim._replace(kind=k)) for k in kinds if not blow.setting.reason
            ),
            reason=blow.reason,
            advice=advice,
            facts=facts,
            scores=dict(zip(_SCORES, blow.scores, strict=True)),
            needed=chances.needed,
            test=chances.test,
            chance=chances.chance,
            damage_roll=chances.damage_roll,
            purpose="to hurt",
            damage=dict(chances.damage),
            notes=() if blow.reason else chances.notes,
            measurements=self._measurements(blow),
            marks=tuple(marks.attack(at, blow)),
            cover=blow.setting.cover,
            declares=not (advice or at.turn(aim.actor).attacks) and plans.must_wait(at, aim.actor),
            deliberate=rules.deliberate(at, aim),
            upward=rules.upward,
        )

    def _against_a_wall(self, attack: Batter) -> Assessment:
        title = f"{self._at.name(attack.actor)} attacks the wall"
        reason = "This game has no rule for that. Change the map if it should give way."
        return Assessment(
            attack, title, "", "", (), reason, None, {}, {}, 0, "", 0, "none", "to break it",
            {0: 1}, (), (), (),
        )  # fmt: skip

    def _choice(self, aim: Aim) -> Choice:
        if (blow := self._at.blow(aim)).reason:
            return Choice(aim.kind, None, blow.reason)
        chances = self._rules.chances(self._at, blow)
        return Choice(
            aim.kind,
            chances.chance,
            chances.effect or f"{chances.mean / chances.attacks:.1f} on average",
        )

    def _measurements(self, blow: Blow) -> tuple[Measurement, ...]:
        actor, target = blow.aim[:2]
        values: dict[str, Value] = dict(blow.setting.facts)
        for key in ("attack_modifier", "defense_modifier"):
            values[key] = self._at.ruled(actor, target, key, 0)
        found = []
        for field in (field for field in overridable(self._at.terms) if field.key in values):
            his = field.key == "light"
            ruled = self._at.ruled(None if his else actor, target, field.key, None) is not None
            found.append(Measurement(field, values[field.key], ruled, his))
        return tuple(found)

    def foresee(self, feat: Feat) -> Outlook:
        trial = self._rules.trials[feat.name]
        try:
            return trial.foresee(self._at, trial.whole(feat))
        except BadInput as error:
            return Outlook(trial.form.label, reason=str(error))

    def duel(self, a: int, b: int, most_states: int) -> Odds | str:
        return "only Lanik’s duels are worked out exactly"

    def besieges(self, id: int) -> bool:
        return False

    def deeds(self, id: int) -> Sequence[p.Deed]:
        return [offer.deed for offer in self._rules.offers(self._at, id, None)]

    def standing(self, id: int) -> Sequence[Score]:
        return ()

    def agenda(self, of: Set[int] | None = None) -> Sequence[p.Intent]:
        return self._agenda

    @cached_property
    def _agenda(self) -> Sequence[p.Intent]:
        return plans.agenda(self._at)

    def opponent(self, id: int) -> int | None:
        return plans.opponent(self._at, id)

    def overview(self) -> Sequence[Mark]:
        return self._overview

    @cached_property
    def _overview(self) -> Sequence[Mark]:
        return list(marks.overview(self._at))

    def situation(self, id: int) -> Sequence[Mark]:
        return list(marks.reach(self._at, id))

    def ranges(self, id: int) -> Sequence[Mark]:
        return list(marks.ranges(self._at, id))

    def lobs(self, id: int) -> bool:
        return False

    def speed_share(self, id: int, footing: Footing) -> float:
        return moves.speed_share(self._at, id, footing)

    def paces(self, id: int) -> Mapping[str, float]:
        at, moved = self._at, self._at.turn(id).moved
        whole = {} if self._rules.stuck(at, id) else moves.paces(at, id)
        open_to_him = islice(whole.items(), 1 if at.turn(id).attacks else None)
        return {pace: far - moved for pace, far in open_to_him if far > moved + SLACK}

    def can_act(self, id: int) -> bool:
        turn, due = self._at.turn(id), self._rules.has_turn(self._at, id)
        return (due and not (turn.attacks or turn.spent)) or bool(self.paces(id))

    def charges(self, id: int) -> Sequence[Mark]:
        return ()

    def pushes(self, id: int, path: Path) -> Sequence[int]:
        return ()

    def landing(self, id: int, path: Path) -> Path:
        return moves.ending(self._at, id, path)

    def movement(self, id: int, path: Path, after: Survey, company: p.Company = ()) -> p.Movement:
        return moves.movement(self._at, id, path, after)
