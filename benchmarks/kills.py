"""Kills the app at 200 random moments of play and saving."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from killing import survives

with tempfile.TemporaryDirectory() as folder:
    during = Counter(survives(seed, Path(folder, str(seed))) for seed in range(200))
print(f"All that had been shown outlived 200 kills, during: {dict(during)}")
