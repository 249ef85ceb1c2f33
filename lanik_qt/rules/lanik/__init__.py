"""LANIK 2.0."""
