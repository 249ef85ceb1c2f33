"""Lanik: the tactical table."""

__version__ = "0.14.0"
