"""Lanik: the tactical table."""

__version__ = "0.1.0"
