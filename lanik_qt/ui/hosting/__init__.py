"""The GM’s side of a table on the network."""
