"""Lorica, in both its versions: the game of segments, and the earlier sketch."""
