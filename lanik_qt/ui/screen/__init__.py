"""The table screen: what the players see on a second display."""
