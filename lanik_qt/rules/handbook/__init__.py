"""Characters, by the LANIK 2.0 Players Handbook."""
