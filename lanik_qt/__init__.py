"""Lanik: the tactical table."""

__version__ = "0.5.0"
