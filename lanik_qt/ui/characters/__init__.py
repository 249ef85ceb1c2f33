"""The roster, and the builder of characters."""
