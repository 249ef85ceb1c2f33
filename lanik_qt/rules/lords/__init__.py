"""Lords of Creation."""
