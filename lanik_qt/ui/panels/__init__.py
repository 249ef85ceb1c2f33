"""The panels beside and over the map."""
