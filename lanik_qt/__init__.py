"""Lanik: the tactical table."""

__version__ = "0.12.0"
