"""The window. This is the only package with Qt in it."""

import builtins
from importlib import import_module

# PySide would read the source of every later module, for the sake of its `__feature__` switches.
_plain_import = builtins.__import__
import_module("PySide6.QtCore")
builtins.__import__ = _plain_import
