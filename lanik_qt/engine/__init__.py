"""Runs a game: measures it, carries out commands and keeps the history."""
