"""Lanik: the tactical table."""

__version__ = "0.11.0"
