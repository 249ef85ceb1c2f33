"""What games share in which everyone takes a turn by initiative. See docs/adding-a-game.md."""
