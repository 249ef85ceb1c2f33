"""Lanik: the tactical table."""

__version__ = "0.6.1"
