"""A position that is being played. It follows each change to the fighters."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from lanik_qt.model.plane import bearing
from lanik_qt.model.reports import Report, ReportKind, Score, StrikeId
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.play import Play
from lanik_qt.rules.rounds.blows import Blow, Setting
from lanik_qt.rules.rounds.position import Position, S, T

if TYPE_CHECKING:
    from lanik_qt.rules.rounds.ruleset import Rounds


class Bout(Position[S, T]):
    def __init__(self, rules: "Rounds[S, T]", play: Play) -> None:
        super().__init__(rules, play.game, play.measure(play.game), play.house)
        self.play, self.fighters = play, play.fighters
        self._felled = False  # since it was measured

    def measure_again(self) -> None:
        """After a move."""
        Bout.__init__(self, self.rules, self.play)

    def _shot(self, actor: int, target: int) -> Setting:
        """The fallen give no cover."""
        if self._felled:
            self.survey, self._covers, self._felled = self.play.measure(self.play.game), {}, False
        return super()._shot(actor, target)

    def note(self, id: int, **fields: Any) -> None:
        self.play.change(id, status=replace(self.turn(id), **fields))

    def write(self, id: int, **fields: Any) -> None:
        self.play.change(id, sheet=replace(self.sheet(id), **fields))

    def say(
        self,
        id: int,
        words: str,
        detail: str = "",
        kind: ReportKind = "order",
        *,
        private: bool = False,
    ) -> None:
        self.play.tell(Report(kind, f"{self.name(id)} {words}", detail, actor=id, private=private))

    def hurt(self, id: int, damage: int) -> None:
        if damage:
            was_up = self.up(id)
            self.play.change(id, wounds=self.fighters[id].wounds + damage)
            self.tell_of_a_fall(id, was_up=was_up)

    def tell_of_a_fall(self, id: int, *, was_up: bool = True) -> None:
        if was_up and not self.up(id):
            self._felled = True
            state = self.rules.condition(self.fighters[id], self.house).states[0]
            self.say(id, f"{'has' if state == 'passed out' else 'is'} {state}", kind="fall")

    def attack(self, blow: Blow) -> None:
        actor, target = blow.aim[:2]
        self.rules.strike(self, blow)
        one, turn = self.fighters[actor], self.turn(actor)
        done = replace(turn, attacks=turn.attacks + 1, foe=target, target=None, holding=False)
        facing = round(bearing(one.at, self.fighters[target].at), 2)
        self.play.change(actor, status=replace(done, action=""), facing=facing, unnoticed=False)


class Strike:
    """One roll with all that hangs on it, which the GM can have rolled again or rule on."""

    def __init__(self, bout: Bout[Any, Any], actor: int, *, feat: bool = False) -> None:
        self._bout, self._play, rolls = bout, bout.play, bout.turn(actor).rolls
        self.id, self._feat = (actor, -2 - rolls if feat else rolls), feat
        self.shared: tuple[StrikeId, ...] = ()
        bout.note(actor, rolls=rolls + 1)
        rulings = self._play.rulings
        self.ruled = rulings.get(self.id, 0) if self.id in rulings else None

    def die(self, purpose: str, sides: int, prompt: str) -> int:
        name = f"{self._play.scene.segment} {purpose}"
        return self._play.dice.roll(Throw(self.id, name, sides, prompt, self.shared))

    def dice(self, count: int, sides: int, prompt: str) -> int:
        which = [f", die {n} of {count}" * (count > 1) for n in range(1, count + 1)]
        return sum([self.die(f"damage{n}", sides, prompt + n) for n in which])

    def report(
        self, target: int | None, words: str, detail: str, scores: tuple[Score, ...],
        roll: int | None, damage: int = 0, effect: str = "",
    ) -> None:  # fmt: skip
        self._play.tell(
            Report(
                "hit" if damage or effect else "miss",
                f"{self._bout.name(self.id[0])} {words}",
                "The GM set the result." if self.ruled is not None else detail,
                scores, self.id[0], target, damage, self.id, effect,
                roll=roll, check=self._feat, private=self._feat,
            )
        )  # fmt: skip

    def land(
        self, blow: Blow, roll: int | None, damage: int | None, detail: str, by: str = ""
    ) -> None:
        """Reports it in the usual words. With no damage at all it is a miss."""
        victim = self._bout.name(blow.aim.target)
        if damage:
            verb = "shoots" if blow.aim.action == "shoot" and not by else "hits"
            words = f"{verb} {victim} for {damage}"
        else:
            words = f"misses {victim}" if damage is None else f"hits {victim}, but does no damage"
        scores = blow.scores[: 2 if damage is None else 4]
        if by and damage == 0:  # or a long line would be cut where it says so
            words = f"does no damage to {victim}"
        self.report(
            blow.aim.target, words + f" ({by})" * bool(by), detail, scores, roll, damage or 0
        )
