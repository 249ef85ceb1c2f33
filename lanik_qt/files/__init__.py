"""Scenarios, saved games, autosave and importers."""
