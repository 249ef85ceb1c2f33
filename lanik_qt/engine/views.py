"""What players may see."""

from msgspec.structs import replace

from lanik_qt.model.board import Board, Wall, WallKind
from lanik_qt.model.plane import Point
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
    """A secret door is part of its wall or hedge until it is open, and no one sees a lock."""
    kinds: dict[Point, WallKind] = {
        end: w.kind for w in board.walls if w.kind == "hedge" for end in (w.points[0], w.points[-1])
    }

    def seen(wall: Wall) -> Wall:
        unfound = wall.secret and wall.id not in open_doors
        kind = kinds.get(wall.points[0], "wall") if unfound else wall.kind
        return Wall(wall.id, wall.points, kind, wall.height, look=wall.look, of_rooms=wall.of_rooms)

    labels = (note for note in board.notes if not note.secret)
    return replace(board, walls=tuple(map(seen, board.walls)), notes=tuple(labels), name="")
