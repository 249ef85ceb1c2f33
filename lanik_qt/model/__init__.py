"""Frozen state, commands, events and facts. Imports nothing else of ours."""
