"""Fighters whom the app plays. It acts on a `Play` as a GM would, by the ruleset’s own moves."""
