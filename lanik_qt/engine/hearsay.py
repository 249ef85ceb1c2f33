"""The lines of the log as players may read them. They are written afresh, and never copied."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal

from lanik_qt.model.plane import Path
from lanik_qt.model.reports import Report, Score, ways_taken
from lanik_qt.model.state import Fighter, Game, among

# A line is told whole, or as a blow from one whom he did not see, or was not there to see,
# or as his own at one whom he does not see.
Manner = Literal["whole", "unseen", "unwatched", "lost"]
_START, _END = re.compile(r"(?<!\w)"), re.compile(r"(?!\w)")
_AT_HAND = 3.0  # metres


class Names:
    """Finds whom a line names, at a cost that does not grow with the crowd."""

    def __init__(self, game: Game, earlier: Iterable[Fighter] = ()) -> None:
        """An old line may name those `earlier`, who have since left or changed their names."""
        self.game, self._ids = game, defaultdict[str, list[int]](list)
        for one in chain(game.fighters.values(), earlier):
            self._ids[one.name].append(one.id)
        self._lengths: dict[str, list[int]] = {}  # by first letter, the longest first
        for length, first in sorted({(len(name), name[0]) for name in self._ids}, reverse=True):
            self._lengths.setdefault(first, []).append(length)
        self._found: dict[str, list[list[int]]] = {}

    def only(self, known: Container[int | None], text: str) -> bool:
        """Whether every fighter whom it names is one of these."""
        if text not in self._found:
            self._found[text] = list(self._named(text))
        return all(any(id in known for id in ids) for ids in self._found[text])

    def _named(self, text: str) -> Iterator[list[int]]:
        end = 0
        for start in (match.start() for match in _START.finditer(text)):
            for length in self._lengths.get(text[start : start + 1], ()) if start >= end else ():
                ids = self._ids.get(text[start : start + length])
                if ids and _END.match(text, start + length):
                    end = start + length
                    yield ids
                    break


def own_scores(report: Report, names: Names, party: Container[int]) -> tuple[Score, ...]:
    """What a roll needed would give the enemy's score away, so only the party's own is told."""
    game, both = names.game, (report.actor, report.target)
    # A stray blow was rolled against the defense of another than the one whom it hit.
    whose = report.actor, report.target if names.only(both, report.text) else None
    return tuple(
        Score(
            f"{game.fighters[id].name}’s {score.name}".replace("s’s ", "s’ "),
            tuple(p for p in score.parts if not p.secret),
        )
        for id, score in zip(whose, report.scores, strict=False)
        if id and id in party
    )


def saw_it_coming(
    report: Report, moved: Mapping[int, Path], names: Names, before: Container[int] | None
) -> bool:
    """A blow between one of the party and one who was in sight until it fell."""
    game, both = names.game, (report.actor, report.target)
    actor, victim = (game.fighters.get(id or 0) for id in both)
    if not (before and actor and victim and report.blow) or actor.id in moved:
        return False
    way = moved.get(victim.id)
    parting = way and math.dist(way[0], actor.at) <= _AT_HAND  # as he turned to run
    own = among(victim.side, game.player_sides) or (
        parting and among(actor.side, game.player_sides)
    )
    return (
        bool(own) and actor.id in before and victim.id in before and names.only(both, report.text)
    )


def _name_of(id: int | None, game: Game, otherwise: str) -> str:
    """He may have left the map since."""
    found = (site.fighters.get(id or 0) for site in game.sites.values())
    return next((one.name for one in found if one), otherwise)


def from_nowhere(report: Report, game: Game, who: str = "Someone unseen") -> Report:
    """A blow that one of the party felt."""
    victim = _name_of(report.target, game, "a comrade")
    if report.effect:  # its points are no wounds
        return Report("hit", f"{who} attacks {victim}: {report.effect}", target=report.target)
    text = f"{who} hits {victim} for {report.damage}"
    return Report("hit", text, target=report.target, damage=report.damage)


class Hearsay:
    """Of one act, which left the game so. With `exact`, a roll is told with what it needed."""

    def __init__(
        self, reports: Sequence[Report], names: Names, party: Container[int], *, exact: bool
    ) -> None:
        self._reports, self._names, self._party, self._exact = reports, names, party, exact
        self._told: dict[int, Report] = {}

    def heard(
        self, seen: Container[int], before: Container[int] | None
    ) -> Iterator[tuple[int, Manner]]:
        """By one who sees these now, and saw those before. With None, he was not there to look.

        The last come first.
        """
        moved = ways_taken(self._reports)
        for n, report in reversed(list(enumerate(self._reports))):
            if report.withheld(self._party):
                continue
            if before is None:  # an enemy who is in sight now may not have been then
                witnessed = (report.actor or report.target) in self._party
            else:  # how far one has come who steps into sight would tell of where he was
                witnessed = report.kind != "move" or report.actor in before
            ids = [id for id in (report.actor, report.target) if id]
            in_sight = ids and all(id in seen for id in ids)
            # That he has rolled for initiative tells of his rival.
            words = f"{report.text} {report.detail}" if report.kind == "order" else report.text
            seen_done = witnessed and in_sight and self._names.only(seen, words)
            if report.public or seen_done or saw_it_coming(report, moved, self._names, before):
                yield n, "whole"
            elif report.felt_by(self._party):
                yield n, "unwatched" if before is None else "unseen"
            elif report.attack and report.actor in self._party and report.actor in seen:
                yield n, "lost"

    def told(self, n: int, manner: Manner) -> Report:
        if manner == "lost":
            actor = _name_of(self._reports[n].actor, self._names.game, "A comrade")
            return Report("miss", f"{actor} hits no one in sight")
        if manner != "whole":
            who = "Someone" + " unseen" * (manner == "unseen")
            return from_nowhere(self._reports[n], self._names.game, who)
        if n not in self._told:
            self._told[n] = self._afresh(self._reports[n])
        return self._told[n]

    def _afresh(self, report: Report) -> Report:
        if report.public:
            return Report(report.kind, report.text, report.detail)
        rolled = report.roll is not None
        detail = report.detail if self._exact and report.attack else f"Rolled {report.roll}."
        return Report(
            report.kind,
            report.text,
            detail * rolled,
            own_scores(report, self._names, self._party) if rolled else (),
            report.actor,
            report.target,
            report.damage,
            report.strike and (report.strike[0], 0),
            report.effect_told,
            roll=report.roll,
            way=report.way if report.actor in self._party and len(report.way) == 2 else (),
        )
