"""Lanik: the tactical table."""

__version__ = "0.9.0"
