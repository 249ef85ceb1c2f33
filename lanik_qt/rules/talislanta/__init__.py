"""Talislanta: one roll on the Action Table decides each act."""
