"""A game's own words and measures."""

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.board import Board
from lanik_qt.model.plane import metres
from lanik_qt.model.state import Game

FOOT, YARD = 0.3048, 0.9144


class Terms(Struct, frozen=True):
    segment: str = "segment"  # what Space resolves
    to_a_round: int = 0  # where they are counted within rounds
    to_a_minute: int = 10
    unit: tuple[str, str] = ("m", "m")  # one, and many
    unit_metres: float = 1.0
    square: float = 1.0  # of a new map
    hexes: bool = False
    meeting: float = 0.0  # how far apart a duel begins, if not within reach
    health: str = "Health"
    success: str = "to hit"
    stock: str = "These are house numbers."  # of its catalogues
    wind: bool = False  # it bears on the rules
    shelter: bool = False  # so does a wall at one's back
    characters: bool = False  # the roster's can play it
    battles: bool = False  # it has rules for units

    @property
    def segments(self) -> str:
        return f"{self.segment}s"

    def of(self, game: Game) -> "Terms":
        return replace(self, segment="turn", to_a_minute=2) if game.embattled else self

    def lasting(self, count: int) -> str:
        return f"{count} {self.segment if count == 1 else self.segments}"

    def moment(self, segment: int) -> str:
        if not self.to_a_round:
            return f"{self.segment} {segment}"
        round, within = divmod(segment - 1, self.to_a_round)
        return f"round {round + 1}, {self.segment} {within + 1}"

    def numeral(self, segment: int) -> str:
        round, within = divmod(segment - 1, self.to_a_round or 1)
        return f"{round + 1}.{within + 1}" if self.to_a_round else str(segment)

    def far(self, distance: float) -> str:
        if self.unit_metres == 1:
            return metres(distance)
        units = distance / self.unit_metres
        return self.units(round(units, 1 if units < 10 and not self.hexes else None))

    def units(self, count: float) -> str:
        return f"{count + 0:g} {self.unit[count != 1]}"

    def fitted(self, board: Board) -> Board:
        """A game that is played on hexes has them on every map."""
        if not self.hexes or (board.hexes, board.square) == (True, self.square):
            return board
        return replace(board, hexes=True, square=self.square)
