import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs a virtual X screen")
def test_a_duel_is_played_in_a_real_x_window():
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = {
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "LANIK_TEST_PLATFORM": "xcb",
            }
            tests = [str(Path(__file__).with_name("test_play.py")), "-k", "from_the_gallery"]
            run = subprocess.run(
                [sys.executable, "-m", "pytest", "-q", *tests],
                env=os.environ | display, capture_output=True, text=True, timeout=120, check=False,
            )  # fmt: skip
        finally:
            server.terminate()
    assert "1 passed" in run.stdout, run.stdout + run.stderr
