"""Lanik: the tactical table."""

__version__ = "0.10.0"
