"""Lanik's reading of a position, for the window and the command line."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from lanik_qt.model.commands import Attack
from lanik_qt.model.facts import Cover, Survey
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Path
from lanik_qt.model.state import Value
from lanik_qt.rules.lanik import marks, moves
from lanik_qt.rules.lanik.agenda import agenda
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import Charge
from lanik_qt.rules.lanik.fields import OF_THE_TARGET, OVERRIDABLE
from lanik_qt.rules.lanik.hand import hand_blow, needs_initiative, out_of_turn, victims
from lanik_qt.rules.lanik.missile import Shot, shot_out_of_turn
from lanik_qt.rules.lanik.rolls import break_chance
from lanik_qt.rules.lanik.scores import Blow, DamageKind
from lanik_qt.rules.protocol import Assessment, Intent, Judge, Measurement, Movement

_FACTS = (
    "distance", "shelter", "surround_limit", "from_behind", "phalanx",
    "run_up", "gait", "range_band", "solid_cover", "soft_cover",
)  # fmt: skip
_VERBS = {
    "attack": "attacks",
    "charge": "charges",
    "shoot": "shoots at",
    "rise": "rises and shoots at",
    "group": "shoots at the group of",
}


class LanikJudge:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._overview: marks.Overview | None = None

    def actions(self, actor: int, target: int) -> Sequence[str]:
        battle = self._battle
        shots = []
        if battle.sheet(actor).shoots:
            crouching = battle.fighters[actor].posture == "crouching"
            shots = ["shoot", "rise", "group"] if crouching else ["shoot", "group"]
        if actor in battle.contacts:
            return ["attack", *shots, "charge"]
        return [*shots, "attack", "charge"]

    def assess(self, attack: Attack, damage: str | None = None) -> Assessment:
        kind = cast(DamageKind, damage or "wound")
        if attack.action == "attack":
            return self._hand(attack, kind)
        if attack.action == "charge":
            return self._charge(attack, kind)
        return self._shot(attack, kind)

    def _hand(self, attack: Attack, kind: DamageKind) -> Assessment:
        actor, target = attack.actor, attack.target
        battle = self._battle.choosing(actor, target)
        blow, fight = (
            hand_blow(battle, actor, target, kind),
            battle.division.together(actor, target),
        )
        notes = []
        if fight and needs_initiative(battle, fight):
            notes.append("Initiative is rolled first, and the winner strikes.")
        if fight and (others := victims(battle, actor, target)[1:]):
            notes.append(f"The blow also sweeps at {', '.join(map(battle.name, others))}.")
        if battle is not self._battle:
            notes.append("This changes who fights whom.")
        if (
            fight
            and battle.contacts[actor][target].may_strike > battle.contacts[actor][target].reaches
        ):
            notes.append("His weapon is the shorter, so he darts in.")
        measured: dict[str, Value] = {
            **{fact: value for fact, value in blow.facts.items() if fact != "distance"},
            "in_reach": target in battle.contacts.get(actor, ()),
            "style": blow.style,
        }
        advice = out_of_turn(battle, actor, fight)
        return self._explained(attack, blow, advice, notes, measured, marks.hand(battle, blow))

    def _charge(self, attack: Attack, kind: DamageKind) -> Assessment:
        battle = self._battle
        charge = Charge(battle, attack.actor, attack.target)
        blow, reply, longer = charge.blow(kind), charge.reply(), charge.longer_weapon()
        notes = []
        if charge.segments > 1:
            notes.append(f"The lane takes {charge.segments} segments.")
        if reply is None:
            notes.append(f"{battle.name(attack.target)} cannot reply.")
        else:
            notes.append(
                "The weapons are equally long, so initiative is rolled."
                if longer is None
                else f"{battle.name(longer)} has the longer weapon and strikes first."
            )
            odds = f"needs {reply.needed} and rolls {reply.damage_roll}"
            notes.append(f"{battle.name(attack.target)} {odds}.")
        measured = {fact: value for fact, value in blow.facts.items() if fact != "distance"}
        advice = out_of_turn(battle, attack.actor, None)
        return self._explained(attack, blow, advice, notes, measured, marks.charge(charge))

    def _shot(self, attack: Attack, kind: DamageKind) -> Assessment:
        battle = self._battle
        shot = Shot(battle, attack.actor, attack.target, attack.action)
        blow, size = shot.blow(kind), len(shot.group.members)
        friends = f", {shot.friends} of them friends" if shot.friends else ""
        notes, measured = [], dict(blow.facts)
        if attack.action == "group":
            notes.append(f"Any of the {size} may be the target{friends}.")
            measured["density"] = shot.density
        elif shot.stray_margin:
            others = "the other" if size == 2 else f"one of {size - 1} others"
            notes.append(f"A miss by {shot.stray_margin} or less hits {others} nearby{friends}.")
        if attack.action == "rise":
            notes.append("He stays up until the next segment ends.")
        advice = shot_out_of_turn(battle, attack.actor)
        return self._explained(attack, blow, advice, notes, measured, marks.shot(shot), shot.cover)

    def _explained(
        self,
        attack: Attack,
        blow: Blow,
        advice: str | None,
        notes: Iterable[str],
        measured: dict[str, Value],
        drawn: Iterable[Mark],
        cover: Cover | None = None,
    ) -> Assessment:
        battle, chance = self._battle, break_chance(blow.needed)
        sum_up = f"{blow.base} + {blow.attack.total} − {blow.defense.total}"
        return Assessment(
            attack=attack,
            title=f"{battle.name(blow.actor)} {_VERBS[attack.action]} {battle.name(blow.target)}",
            style=blow.style,
            reason=blow.reason,
            advice=advice,
            facts={fact: blow.facts.get(fact) for fact in _FACTS},
            scores={score.name.replace(" ", "_"): score for score in blow.scores},
            needed=blow.needed,
            test=f"d20 ≤ {sum_up}".replace("+ -", "− ").replace("− -", "+ "),
            chance=chance,
            damage_roll=str(blow.damage_roll),
            damage=blow.damage_roll.distribution(chance),
            notes=() if blow.reason else tuple(notes),
            measurements=tuple(self._measurements(blow, measured)),
            marks=tuple(drawn),
            cover=cover,
        )

    def _measurements(self, blow: Blow, measured: dict[str, Value]) -> Iterator[Measurement]:
        measured = measured | {"attack_modifier": 0, "defense_modifier": 0}
        overrides = self._battle.overrides
        for field in OVERRIDABLE:
            if field.key in measured:
                of_target = field.key in OF_THE_TARGET
                key = (None if of_target else blow.actor, blow.target, field.key)
                value = overrides.get(key, measured[field.key])
                yield Measurement(field, value, key in overrides, of_target)

    def agenda(self) -> Sequence[Intent]:
        return agenda(self._battle)

    def opponent(self, id: int) -> int | None:
        return self._battle.foe(id)

    def overview(self, before: Judge | None = None) -> Sequence[Mark]:
        if self._overview is None:
            earlier = before._overview if isinstance(before, LanikJudge) else None
            self._overview = marks.Overview(self._battle, earlier)
        return self._overview.marks

    def situation(self, id: int) -> Sequence[Mark]:
        if self._battle.bodies[id].fallen:
            return []
        return [marks.reach(self._battle, id), *marks.shelter(self._battle, id)]

    def ranges(self, id: int) -> Sequence[Mark]:
        return list(marks.ranges(self._battle, id))

    def pushes(self, id: int, distance: float) -> Sequence[int]:
        return self._battle.opponents(id) if moves.steps(self._battle, id, distance) else ()

    def movement(self, id: int, path: Path, after: Survey) -> Movement:
        return moves.movement(self._battle, id, path, after)
