"""Lanik's reading of a position, for the window and the command line."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property

from lanik_qt.model.commands import Attack, Batter, Feat
from lanik_qt.model.facts import Footing, Survey
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Path
from lanik_qt.model.reports import Score
from lanik_qt.rules.cards import Assessment, Odds, Outlook
from lanik_qt.rules.lanik import marks, moves
from lanik_qt.rules.lanik.agenda import agenda
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.deeds import Deeds
from lanik_qt.rules.lanik.explain import explain
from lanik_qt.rules.lanik.health import helpless, immobilised
from lanik_qt.rules.lanik.kept import Kept, without
from lanik_qt.rules.protocol import Company, Deed, Intent, Judge, Movement


class LanikJudge:
    def __init__(self, battle: Battle, before: Judge | None = None) -> None:
        self._battle = battle
        self._intents, self._marks, self._lined = Kept[Intent](), Kept[Mark](), Kept[Mark]()
        if (
            isinstance(before, LanikJudge)
            and (stirred := battle.follow(before._battle)) is not None
        ):
            self._intents = without(before._intents, stirred)
            self._marks = without(before._marks, stirred)
            self._lined = without(before._lined, stirred)

    def actions(self, actor: int, target: int) -> Sequence[str]:
        battle = self._battle
        sheet, shots = battle.sheet(actor), []
        if sheet.shoots:
            crouching = battle.fighters[actor].posture == "crouching"
            shots = ["shoot", "rise", "group"] if crouching else ["shoot", "group"]
        if sheet.machine:
            return shots or ["attack"]
        stare = [] if battle.standing(actor).fought else ["psychic"]
        if battle.bodies[actor].aloof:
            return [*shots, "charge", "attack", *stare]
        if actor in battle.contacts:
            return ["attack", *shots, "charge", *stare]
        return [*shots, "attack", "charge", *stare]

    def assess(self, attack: Attack | Batter) -> Assessment:
        return explain(self._battle, attack)

    def foresee(self, feat: Feat) -> Outlook:
        from lanik_qt.rules.lanik.feats import foresee

        return foresee(self._battle, feat)

    def duel(self, a: int, b: int, most_states: int) -> Odds | str:
        from lanik_qt.rules.lanik.odds import duel_odds

        return duel_odds(self._battle, a, b, most_states)

    def besieges(self, id: int) -> bool:
        return self._battle.sheet(id).machine

    def deeds(self, id: int) -> Sequence[Deed]:
        return [deed for deed, _ in Deeds(self._battle, id)]

    def standing(self, id: int) -> Sequence[Score]:
        return ()

    def agenda(self, of: Set[int] | None = None) -> Sequence[Intent]:
        return self._agenda if of is None else agenda(self._battle, self._intents, of)

    @cached_property
    def _agenda(self) -> Sequence[Intent]:
        return agenda(self._battle, self._intents)

    def opponent(self, id: int) -> int | None:
        return self._battle.foe(id)

    def overview(self) -> Sequence[Mark]:
        return self._overview

    @cached_property
    def _overview(self) -> Sequence[Mark]:
        return marks.overview(self._battle, self._marks, self._lined)

    def situation(self, id: int) -> Sequence[Mark]:
        battle = self._battle
        if battle.bodies[id].fallen:
            return []
        if battle.sheet(id).machine:
            return list(marks.crew(battle, id))
        around = (*marks.shelter(battle, id), *marks.retreat(battle, id), *marks.crew(battle, id))
        return [marks.reach(battle, id), *around]

    def ranges(self, id: int) -> Sequence[Mark]:
        return list(marks.ranges(self._battle, id))

    def lobs(self, id: int) -> bool:
        return self._battle.sheet(id).weapon.lobbed

    def speed_share(self, id: int, footing: Footing) -> float:
        return self._battle.speed_share(id, footing)

    def paces(self, id: int) -> Mapping[str, float]:
        battle, moved = self._battle, self._battle.standing(id).moved
        whole = {} if moves.stuck(battle, id) else battle.paces(id)
        return {pace: far - moved for pace, far in whole.items() if far > moved}

    def can_act(self, id: int) -> bool:
        fighter = self._battle.fighters[id]
        return not helpless(fighter) or immobilised(fighter)  # he may struggle

    def charges(self, id: int) -> Sequence[Mark]:
        return list(marks.charges(self._battle, id))

    def pushes(self, id: int, path: Path) -> Sequence[int]:
        return moves.followers(self._battle, id) if moves.leeway(self._battle, id, path) else ()

    def landing(self, id: int, path: Path) -> Path:
        return path

    def movement(self, id: int, path: Path, after: Survey, company: Company = ()) -> Movement:
        return moves.movement(self._battle, id, path, after)
