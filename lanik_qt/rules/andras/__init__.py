"""Andras: a roll under armor class, and shields that are splintered."""
