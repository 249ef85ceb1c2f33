"""Lanik: the tactical table."""

__version__ = "0.3.0"
