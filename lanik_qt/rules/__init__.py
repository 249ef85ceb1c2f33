"""Rulesets give meaning to what the map measures. They see neither Qt nor a shape."""
