"""Lanik: the tactical table."""

__version__ = "0.2.0"
