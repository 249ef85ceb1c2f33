"""What automatic play asks of a ruleset. The map and the tactics are the engine's part."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from lanik_qt.model.commands import Attack
from lanik_qt.model.facts import Footing, ShelterKind
from lanik_qt.model.state import Dropped
from lanik_qt.rules.play import Play

# Only one who is free is moved. One who is posted may shoot, and one who is fighting may flee.
Footloose = Literal["free", "posted", "fighting", "busy"]


class Chore(NamedTuple):
    text: str  # as it reads after his name; empty if the turn order will say as much
    do: Callable[[Play], None]


class Counsel(Protocol):
    """For one position. Harm is the share of what the victim has left that one attack takes."""

    def footloose(self, id: int) -> Footloose: ...

    def chore(self, id: int, *, restless: bool) -> Chore | None:
        """What he should see to where he stands. `restless` is when nothing has been happening."""

    def wanted(self, id: int) -> list[Dropped]:
        """What is worth going to pick up."""

    def harm(self, actor: int, target: int) -> float:
        """If they came to blows."""

    def places(self, loner: int, opponent: int, shelter: ShelterKind) -> int:
        """How many like the opponent can get at him there."""

    def leeway(self, id: int) -> float:
        """How far he may move in his fight without fleeing."""

    def dares(self, id: int, footing: Footing) -> float:
        """How far he would go through that water, in metres."""

    def shoots(self, id: int) -> bool: ...

    def has_shot(self, id: int) -> bool:
        """Whether he has been seen to use his missiles."""

    def loaded(self, id: int) -> bool:
        """Whether he can shoot in this segment, or a machine strike."""

    def range(self, id: int) -> float:
        """Within which he shoots well."""

    def shot(self, actor: int, target: int) -> float:
        """Its harm once he has loaded, or 0 if it cannot tell or might hit a friend."""

    def charge(self, actor: int, target: int) -> tuple[Attack, float, float] | None:
        """If he may make one: it, its harm, and the harm of the reply."""
