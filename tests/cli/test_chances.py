"""`lanik odds` and `lanik simulate`."""

import json
import subprocess
import sys

import pytest
import tomli_w

from arena import A, B
from lanik_qt.cli import main


@pytest.fixture
def duel(tmp_path):
    def written(**keys):
        (tmp_path / "d.toml").write_text(tomli_w.dumps({"fighters": [A | keys, B]}))
        return str(tmp_path / "d.toml")

    return written


def told(capsys, *words):
    assert main(words) == 0
    out = capsys.readouterr().out
    return json.loads(out) if "--json" in words else out


def test_odds_are_exact_where_they_can_be(duel, capsys):
    found = told(capsys, "odds", duel(), "a", "b", "--json")
    assert (found["a_wins"], found["exact"], found["margin"]) == (
        pytest.approx(0.7860512833),
        True,
        0,
    )
    assert found["a_wins"] + found["b_wins"] + found["both_fall"] == pytest.approx(1)
    assert "78.61%" in told(capsys, "odds", duel(), "A", "B")


def test_other_odds_are_simulated_and_say_so(duel, capsys):
    words = told(capsys, "odds", duel(damage="impact"), "A", "B", "--runs", "50")
    assert "Estimated from 50 runs, to ±" in words and "A goes for impact" in words


def test_simulate_agrees_with_the_odds_on_any_number_of_cores_and_needs_no_qt(duel, capsys):
    words = ["simulate", duel(), "--runs", "300", "--seed", "4", "--json"]
    found = told(capsys, *words, "--workers", "1")
    run = [sys.executable, "-X", "importtime", "-m", "lanik_qt", *words, "--workers", "3"]
    done = subprocess.run(run, capture_output=True, text=True, check=True)
    assert (json.loads(done.stdout), "PySide6" in done.stderr) == (found, False)
    assert found["wins"]["heroes"] == pytest.approx(0.786, abs=found["margins"]["heroes"])
    assert sum(found["wins"].values()) + found["undecided"] == pytest.approx(1)
    assert sum(found["lengths"].values()) == found["runs"] == 300


@pytest.mark.parametrize(
    ("words", "keys", "cause"),
    [
        (["odds", "A", "C"], {}, "no fighter is named"),
        (["odds", "A", "a"], {}, "the same fighter"),
        (["simulate", "--runs", "0"], {}, "--runs"),
        (["simulate"], {"side": "orcs"}, "two sides"),
    ],
)
def test_bad_input_is_named(duel, capsys, words, keys, cause):
    assert main([words[0], duel(**keys), *words[1:]]) == 2
    assert cause in capsys.readouterr().err


def test_names_match_as_in_a_file(duel, capsys):
    found = told(capsys, "explain", duel(name="Ren\xe9"), "rene\u0301", "b", "--damage", "Wound")
    assert found.startswith("Ren\xe9 attacks B")
    assert "plate" in told(capsys, "catalogue", "Armours")
