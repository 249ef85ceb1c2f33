"""Lanik: the tactical table."""

__version__ = "0.4.0"
