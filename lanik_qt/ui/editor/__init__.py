"""The map editor: its brushes, tools and panel."""
