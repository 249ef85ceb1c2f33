"""The window. This is the only package with Qt in it."""
