"""Measures a position with shapely. It gives no meaning to what it measures."""
