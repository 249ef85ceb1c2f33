import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("LANIK_TEST_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("LANIK_EXAMPLES", "40")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's autosaves."""
    monkeypatch.setenv("LANIK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def on_loopback(monkeypatch):
    """No test announces or looks for a table beyond this computer."""
    monkeypatch.setattr("lanik_qt.net.addresses.own_hosts", lambda: ["127.0.0.1"])


@pytest.fixture(autouse=True)
def swept(request):
    """As in the app, no other thread may collect a window's objects."""
    from lanik_qt.ui.sweeper import sweep

    if "qapp" in request.fixturenames:
        gc.disable()
    yield
    if not gc.isenabled():
        sweep()


@pytest.fixture
def real_maps():
    folder = Path(__file__).resolve().parents[2] / "shared" / "maps" / "uvtt"
    if not folder.is_dir():
        pytest.skip("other people's maps are not part of the project")
    return folder
