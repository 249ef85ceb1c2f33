"""What players may see."""

from msgspec.structs import replace

from lanik_qt.model.board import Board, Wall
from lanik_qt.model.state import Game


def table_view(game: Game) -> Game:
    """Built from what they may know, so that a new secret stays off it until it is listed here."""
    seen = (f for f in game.fighters.values() if not (f.hidden or f.enters))
    return Game(
        title=game.title,
        ruleset=game.ruleset,
        board=_public(game.board, game.open_doors),
        fighters={fighter.id: replace(fighter, modifiers=()) for fighter in seen},
        seed=0,
        light=game.light,
        open_doors=game.open_doors,
        player_sides=game.player_sides,
        house=game.house,
        alliances=game.alliances,
        neutral=game.neutral,
        dropped=game.dropped,
    )


def _public(board: Board, open_doors: frozenset[int]) -> Board:
    """A secret door is a wall until it is open, and no one sees a lock."""
    walls = (
        Wall(
            w.id,
            w.points,
            "wall" if w.secret and w.id not in open_doors else w.kind,
            w.height,
            look=w.look,
            of_rooms=w.of_rooms,
        )
        for w in board.walls
    )
    labels = (note for note in board.notes if not note.secret)
    return replace(board, walls=tuple(walls), notes=tuple(labels), name="")
