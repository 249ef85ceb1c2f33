"""Feats, hazards and the passing of time."""
