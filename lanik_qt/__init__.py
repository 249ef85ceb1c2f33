"""Lanik: the tactical table."""

__version__ = "0.7.0"
