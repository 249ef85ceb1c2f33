"""What players may see."""

from msgspec.structs import replace

from lanik_qt.model.state import Game


def table_view(game: Game) -> Game:
    """Built from what they may know, so that a new secret stays off it until it is listed here."""
    seen = (f for f in game.fighters.values() if not (f.hidden or f.enters))
    return Game(
        title=game.title,
        ruleset=game.ruleset,
        board=game.board,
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
