"""The commands that foretell: `odds` and `simulate`."""

from argparse import Namespace

from lanik_qt.cli.commands import Answer, to_be_scored, two_named
from lanik_qt.engine.duel import Duel, estimate
from lanik_qt.engine.forecast import MOST_RUNS, Forecast, share_of
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.workers import played
from lanik_qt.files.reading import naming
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Game
from lanik_qt.rules.registry import ruleset_named

_MOST_STATES = 250_000


def _check(arguments: Namespace) -> None:
    if not 1 <= arguments.runs <= MOST_RUNS:
        raise BadInput(f"--runs must be from 1 to {MOST_RUNS:,}")
    if arguments.workers is not None and not 1 <= arguments.workers <= 60:
        raise BadInput("--workers must be from 1 to 60")


def _segments(game: Game) -> str:
    return ruleset_named(game.ruleset).terms.of(game).segments


def odds(arguments: Namespace) -> Answer:
    _check(arguments)
    game = to_be_scored(arguments.file).history.game
    with naming(arguments.file):
        a, b = two_named(game, arguments.a, arguments.b)
        duel = Duel(game, Surveyor(game), a, b)
        if isinstance(found := duel.exact(_MOST_STATES), str):
            runs = played(duel.game, arguments.seed or 0, arguments.runs, arguments.workers)
            found = estimate(list(runs), found)
    ends = {"a_wins": found.a_wins, "b_wins": found.b_wins, "both_fall": found.both_fall}
    margin = max(share_of(p * found.runs, found.runs).margin for p in ends.values())
    margin, undecided = margin * bool(found.runs), max(0.0, round(1 - sum(ends.values()), 9))
    data = ends | {"undecided": undecided, "segments": found.segments, "exact": not found.runs}
    names = [f"{game.fighters[a].name} wins", f"{game.fighters[b].name} wins", "Both fall"]
    rows = [*zip(names, ends.values(), strict=True), *[("Undecided", undecided)] * (undecided > 0)]
    width = max(len(name) for name, _ in rows) + 2
    how = f"Estimated from {found.runs:,} runs, to ± {margin:.1%}, as {found.why}."
    lines = [
        *(f"{name:<{width}}{share:>7.{1 if found.runs else 2}%}" for name, share in rows),
        f"It lasts {found.segments:.1f} {_segments(game)} on average.",
        how if found.runs else "These odds are exact.",
    ]
    more = {"runs": found.runs, "margin": round(margin, 6), "reason": found.why or None}
    return data | more, "\n".join(lines)


def simulate(arguments: Namespace) -> Answer:
    _check(arguments)
    game = to_be_scored(arguments.file).history.game
    with naming(arguments.file):
        forecast = Forecast(game, Surveyor(game), arguments.seed)
        forecast.play(arguments.runs, arguments.workers)
    found, fighters = forecast.summary(), game.fighters
    data = {
        "runs": found.runs,
        "seed": forecast.seed,
        "wins": {side: each.share for side, each in found.wins.items()},
        "undecided": found.undecided.share,
        "margins": {side: round(each.margin, 6) for side, each in found.wins.items()},
        "segments": found.mean_length,
        "lengths": dict(sorted(found.lengths.items())),
        "fighters": [
            {
                "name": fighters[id].name,
                "side": fighters[id].side,
                "falls": falls.share,
                "flees": found.flights[id].share,
            }
            for id, falls in found.falls.items()
        ],
    }
    rows = {f"{side[:1].upper()}{side[1:]} win": each for side, each in found.wins.items()}
    rows |= {"Undecided": found.undecided} if found.undecided.share else {}
    heroes = [(f"{fighters[id].name} falls", found.falls[id]) for id in forecast.heroes]
    width = max(len(name) for name, _ in (*rows.items(), *heroes)) + 2
    lines = [
        f"{game.title}: {found.runs:,} runs with seed {forecast.seed}",
        *(f"{name:<{width}}{each!s:>10}" for name, each in (*rows.items(), *heroes)),
        f"It lasts {found.mean_length:.1f} {_segments(game)} on average. Margins are 95% sure.",
        *filter(None, [forecast.deadlock()]),
    ]
    return data, "\n".join(lines)
