"""Runs the named benchmarks, or all. Each has a process and a data folder of its own."""

import os
import subprocess
import sys
import tempfile

ALL = (
    "start",
    "drag",
    "segment",
    "maps",
    "ways",
    "sight",
    "table",
    "network",
    "features",
    "scale",
    "stalls",
    "roster",
    "importing",
    "odds",
    "forecast",
    "games",
    "battles",
    "warfare",
    "tactics",
    "kills",
    "soak",
)

for name in sys.argv[1:] or ALL:
    with tempfile.TemporaryDirectory() as home:
        run = [sys.executable, "-m", f"benchmarks.{name}"]
        subprocess.run(run, env=os.environ | {"LANIK_HOME": home}, check=True)
