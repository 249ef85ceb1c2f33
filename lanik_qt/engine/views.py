"""What players may see."""

from lanik_qt.model.state import Game


def table_view(game: Game) -> Game:
    """Built from what they may know, so that a new secret stays off it until it is listed here."""
    return Game(
        title=game.title,
        ruleset=game.ruleset,
        board=game.board,
        fighters={
            id: fighter
            for id, fighter in game.fighters.items()
            if not (fighter.hidden or fighter.enters)
        },
        seed=0,
        light=game.light,
        open_doors=game.open_doors,
        player_sides=game.player_sides,
        house=game.house,
        alliances=game.alliances,
        neutral=game.neutral,
        dropped=game.dropped,
    )
