"""Lanik: the tactical table."""

__version__ = "0.8.0"
