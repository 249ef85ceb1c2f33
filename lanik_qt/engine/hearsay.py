"""The lines of the log as players may read them. They are written afresh, and never copied."""

import re
from collections.abc import Collection, Container, Iterable, Iterator
from functools import cached_property
from typing import Literal

from lanik_qt.model.reports import Report, Score
from lanik_qt.model.state import Game

# A line is told whole, or as a blow from one whom he did not see, or was not there to see.
Manner = Literal["whole", "unseen", "unwatched"]


def names_in(text: str, game: Game) -> set[str]:
    named = [one.name for one in game.fighters.values() if one.name in text]
    naming = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{naming})(?!\w)", text) if named else ())


def names_only(known: Iterable[int], game: Game, text: str) -> bool:
    """Whether every fighter whom it names is one of these."""
    return names_in(text, game) <= {game.fighters[id].name for id in known}


def own_scores(report: Report, game: Game, party: Container[int]) -> tuple[Score, ...]:
    """What a roll needed would give the enemy's score away, so only the party's own is told."""
    both = [id for id in (report.actor, report.target) if id in game.fighters]
    # A stray blow was rolled against the defense of another than the one whom it hit.
    whose = (
        report.actor,
        report.target if names_only(filter(None, both), game, report.text) else None,
    )
    return tuple(
        Score(
            f"{game.fighters[id].name}’s {score.name}",
            tuple(p for p in score.parts if not p.secret),
        )
        for id, score in zip(whose, report.scores, strict=False)
        if id and id in party
    )


def from_nowhere(
    report: Report, game: Game, party: Container[int], who: str = "Someone unseen"
) -> Report | None:
    if not (report.damage and report.target and report.target in party):
        return None
    text = f"{who} hits {game.fighters[report.target].name} for {report.damage}"
    return Report("hit", text, target=report.target, damage=report.damage)


class Hearsay:
    """Of one act, which left the game so. With `exact`, a roll is told with what it needed."""

    def __init__(
        self, reports: Iterable[Report], game: Game, party: Collection[int], *, exact: bool
    ) -> None:
        self._game, self._party = game, party
        self._rumours = {
            n: _Rumour(report, game, party, exact)
            for n, report in enumerate(reports)
            if report.kind != "gm"
        }

    def heard(
        self, seen: Collection[int], before: Container[int] | None
    ) -> Iterator[tuple[int, Manner]]:
        """By one who sees these now, and saw those before. With None, he was not there to look."""
        names = {self._game.fighters[id].name for id in seen}
        for n, rumour in self._rumours.items():
            report, ids = rumour.report, rumour.ids
            if before is None:  # an enemy who is in sight now may not have been then
                witnessed = (report.actor or report.target) in self._party
            else:  # how far one has come who steps into sight would tell of where he was
                witnessed = report.kind != "move" or report.actor in before
            if report.public or (
                ids and witnessed and all(id in seen for id in ids) and rumour.names <= names
            ):
                yield n, "whole"
            elif report.actor and report.damage and report.target in self._party:
                yield n, "unwatched" if before is None else "unseen"

    def told(self, n: int, manner: Manner) -> Report | None:
        if (rumour := self._rumours.get(n)) is None:
            return None
        if (report := rumour.report).public:
            return Report(report.kind, report.text, report.detail)
        who = "Someone" + " unseen" * (manner == "unseen")
        return (
            rumour.told if manner == "whole" else from_nowhere(report, self._game, self._party, who)
        )


class _Rumour:
    def __init__(self, report: Report, game: Game, party: Collection[int], exact: bool) -> None:
        self.report, self._game, self.party, self._exact = report, game, party, exact
        self.ids = [id for id in (report.actor, report.target) if id]

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.report.text, self._game)

    @cached_property
    def told(self) -> Report:
        report, rolled = self.report, self.report.roll is not None
        detail = report.detail if self._exact and report.attack else f"Rolled {report.roll}."
        return Report(
            report.kind,
            report.text,
            detail * rolled,
            own_scores(report, self._game, self.party) if rolled else (),
            report.actor,
            report.target,
            report.damage,
            report.strike and (report.strike[0], 0),
            report.effect,
            roll=report.roll,
        )
