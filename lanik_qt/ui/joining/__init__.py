"""A player’s or a spectator’s side of a table on the network."""
