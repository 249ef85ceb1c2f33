"""Lanik: the tactical table."""

__version__ = "0.13.0"
