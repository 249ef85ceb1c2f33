"""The earlier Lorica: opposed tactics set the distance, and a d12 the order."""

from functools import partial
from types import MappingProxyType
from typing import get_args

from msgspec.structs import replace

from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import SLACK, between, length
from lanik_qt.model.reports import Part, Report, signed
from lanik_qt.rules.counsel import Chore
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lorica.machines import HEX, Machines
from lanik_qt.rules.lorica.sheet import MachineTurn, SketchSheet, Tactic
from lanik_qt.rules.rounds import deeds, moves, plans
from lanik_qt.rules.rounds.blows import Aim, Blow, Chances, Setting
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.initiative import roll_initiative
from lanik_qt.rules.rounds.position import Parts, Position
from lanik_qt.rules.terms import Terms

_WORST_CLASS, _TACTICS_DIE, _MOST_REROLLS, _ANY_DISTANCE = 10, 20, 20, 1000
_TACTICS: dict[str, tuple[str, str]] = {
    "range": ("keeps missile range", "to missile range"),
    "charge": ("charges", "closes"),
    "withdraw": ("withdraws", "draws off"),
    "warn": ("fires a warning shot", "stays"),
    "melee": ("goes for a melee", "closes"),
}
At = Position[SketchSheet, MachineTurn]
Playing = Bout[SketchSheet, MachineTurn]


def _mark(at: At, id: int) -> int | None:
    """The one whom its tactic is against."""
    if at.turn(id).holding or at.sheet(id).surrendered or at.fighters[id].routed:
        return None
    if at.fighters[id].hidden and not (at.fighters[id].automatic or at.turn(id).target):
        return None
    seen = (other for other in plans.in_sight(at, id, _ANY_DISTANCE))
    return next((other for other in seen if at.survey.in_view(id, other)), None)


def _missile_range(sheet: SketchSheet) -> int:
    ranges = [each.range for each in sheet.weapons if each.missile]
    return max(ranges or [each.range for each in sheet.weapons], default=1)


def _bonus(at: At, id: int, score: str, other: int | None = None) -> Part | None:
    tactic = at.turn(id).won
    near = tactic != "melee" or other is None or at.apart(id, other) <= 1
    return Part(tactic, int(at.house[f"{tactic}_{score}"]), "house") if tactic and near else None


class LoricaSketch(Machines[SketchSheet]):
    name = "lorica-sketch"
    terms = Terms(
        "round", to_a_minute=1, unit=("hex", "hexes"), unit_metres=HEX, square=HEX, hexes=True,
        meeting=20 * HEX, health="Hull points",
        stock="The machines are the book’s; weapon speed and gunnery are house.",
    )  # fmt: skip
    sheet_type, damage_kinds = SketchSheet, get_args(Tactic)
    score_names = ("attack", "10 less armor class", "damage", "protection")
    lowest_first, rolls_ahead = True, False
    deeds = MappingProxyType(
        deeds.KEYS | {"initiative": ("Roll tactics and initiative", "Shift+I")}
    )

    def looks(self, sheet: SketchSheet) -> SketchSheet:
        return replace(super().looks(sheet), armor_class=_WORST_CLASS)

    def blow(self, at: At, aim: Aim, setting: Setting) -> Blow:
        attack = (
            Part("gunnery", at.sheet(aim.actor).gunnery, "house"),
            _bonus(at, aim.actor, "attack", aim.target),
        )
        armor = Part("its own", _WORST_CLASS - at.sheet(aim.target).armor_class, "book")
        defense = armor, _bonus(at, aim.target, "defense", aim.actor)
        # Its tactic may yet bring it into range.
        reason = self.idle(at, aim, setting) if at.turn(aim.actor).order else None
        return at.scored(aim, setting, attack, defense, reason=reason)

    def needed(self, blow: Blow) -> tuple[int, str]:
        test = f"d20 ≤ armor class {_WORST_CLASS - blow.defense.total} + attack {blow.attack.total}"
        return _WORST_CLASS + blow.edge, test.replace("-", "−")

    def chances(self, at: At, blow: Blow) -> Chances:
        found, kind = super().chances(at, blow), blow.aim.kind
        scores = ("attack", "defense", "initiative")
        gains = [f"{s[:3]}. {signed(int(n))}" for s in scores if (n := at.house[f"{kind}_{s}"])]
        found = replace(found, effect=", ".join([_TACTICS[kind][1], *gains]) + " (h)")
        if at.turn(blow.aim.actor).order:
            return found
        early = "As they stand now. A tactic counts once it has won its roll (house)."
        return replace(found, notes=(*found.notes[not found.mean :], early))

    def initiative(self, at: At, id: int) -> Parts:
        return (_bonus(at, id, "initiative"),)

    def price_of(self, at: At, id: int, pace: str, after: Survey) -> str:
        return ""

    def unbidden_blow(self, at: At, id: int) -> Blow | None:
        if at.turn(id).order:
            return plans.natural(at, id)
        return at.blow(at.aim(id, mark, "shoot")) if (mark := _mark(at, id)) else None

    def place_in_order(self, at: At, id: int) -> str:
        undecided = not at.turn(id).order and _mark(at, id)
        return " if tactics allow" if undecided else super().place_in_order(at, id)

    def engaged(self, at: At, id: int) -> bool:
        """Its tactic moves it, unless that has led nowhere."""
        return _mark(at, id) is not None and at.game.lull < at.house["patience_disciplined"]

    def chore(self, at: At, id: int) -> Chore | None:
        """The tactic for the distance at which it most outguns its mark."""
        if at.turn(id).order or not (mark := _mark(at, id)):
            return None
        own, other = at.sheet(id), at.sheet(mark)

        def power(shooter: SketchSheet, victim: SketchSheet, far: float) -> float:
            weapons = [each for each in shooter.weapons if far <= each.range]
            missiles = sum(each.mean for each in weapons if each.missile)
            guns = sum(each.mean for each in weapons if not each.missile)
            return guns + max(missiles / 4, missiles - victim.missile_defense)

        ends = {"range": _missile_range(own), "charge": 1, "warn": at.apart(id, mark)}
        edge = {n: power(own, other, far) / (1 + power(other, own, far)) for n, far in ends.items()}
        if (best := max(edge, key=edge.__getitem__)) == own.tactic:
            return None
        return Chore(_TACTICS[best][0], partial(self.call_for, id=id, damage=best))

    def open_round(self, bout: Playing) -> None:
        standing = bout.in_order()
        marks = {id: mark for id in standing if (mark := _mark(bout, id))}
        if marks and not any(bout.turn(id).order for id in standing):
            self._tactical_stage(bout, marks)
        if marks or any(bout.turn(id).order or bout.turn(id).target for id in standing):
            roll_initiative(bout)

    def _tactical_stage(self, bout: Playing, marks: dict[int, int]) -> None:
        rolls: dict[tuple[int, int], int] = {}

        def roll(id: int, again: int) -> int:
            if (id, again) not in rolls:
                prompt = f"{bout.name(id)}’s tactic, and the lowest wins" + "; a tie" * bool(again)
                purpose = f"tactic {bout.game.segment} {again}"
                rolls[id, again] = bout.play.dice.roll(
                    Throw((id, -1), purpose, _TACTICS_DIE, prompt)
                )
            return rolls[id, again]

        for id, mark in marks.items():
            tactic, detail, won = bout.sheet(id).tactic, "Both charge.", True
            if not (marks.get(mark) == id and tactic == bout.sheet(mark).tactic == "charge"):
                pairs = ((roll(id, n), roll(mark, n)) for n in range(_MOST_REROLLS))
                mine, his = next((pair for pair in pairs if pair[0] != pair[1]), (1, 1))
                detail, won = f"Rolled {mine} against {his}.", mine < his
            words = _TACTICS[tactic][0] if won else f"is outmanoeuvred by {bout.name(mark)}"
            bout.play.tell(Report("order", f"{bout.name(id)} {words}", detail, (), id, mark))
            bout.note(id, won=tactic if won else None, target=mark, action="shoot")
            if won:
                self._manoeuvre(bout, id, mark)

    def _manoeuvre(self, bout: Playing, id: int, mark: int) -> None:
        sheet, apart, here = bout.sheet(id), int(bout.apart(id, mark)), bout.fighters[id].at
        wanted = {"range": _missile_range(sheet), "withdraw": _ANY_DISTANCE, "warn": apart}
        left = sheet.move * HEX - bout.turn(id).moved
        most = round(left / HEX)
        closer = max(-most, min(most, apart - wanted.get(sheet.tactic, 1)))
        for steps in range(closer, 0, -1 if closer > 0 else 1) if apart and most > 0 else ():
            goal = between(here, bout.fighters[mark].at, steps / apart)
            if bout.game.board.holds(goal) and bout.survey.way_clear(id, goal):
                if length(way := moves.landing(bout, id, (here, goal), left)) > SLACK:
                    moves.move(bout, {id: way})
                    bout.measure_again()
                return
