"""One tool at a time owns the mouse on the map, and its own previews."""
