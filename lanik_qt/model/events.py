"""Outcomes: what an act changed. A game is a first state and a journal of these."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.board import Place
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Facing, Fighter, Game, Light, Override, Status, Wind, Wounds


class _Event(Struct, frozen=True, tag=str.lower):
    pass


class Placed(_Event, frozen=True):
    fighter: Fighter


class Removed(_Event, frozen=True):
    id: int


class Moved(_Event, frozen=True):
    id: int
    at: Place
    facing: Facing


class Wounded(_Event, frozen=True):
    id: int
    wounds: Wounds


class Marked(_Event, frozen=True):
    id: int
    status: Status


class Began(_Event, frozen=True):
    segment: int


class Swung(_Event, frozen=True):
    open_doors: frozenset[int]


class Weather(_Event, frozen=True):
    wind: Wind
    light: Light


class Overridden(_Event, frozen=True):
    overrides: tuple[Override, ...]


class Paired(_Event, frozen=True):
    pairings: tuple[tuple[int, int], ...]


class Housed(_Event, frozen=True):
    house: dict[str, float]


# Apart from `id`, each event's fields are named after the fields that it sets.
_OF_A_FIGHTER = (Moved, Wounded, Marked)
_OF_THE_GAME = (Began, Swung, Weather, Overridden, Paired, Housed)

Event = (
    Placed | Removed | Moved | Wounded | Marked
    | Began | Swung | Weather | Overridden | Paired | Housed
)  # fmt: skip


class Act(Struct, frozen=True, omit_defaults=True):
    """One step of the history: what one click or key did."""

    label: str
    segment: int
    events: tuple[Event, ...]
    reports: tuple[Report, ...]
    replaces: bool = False  # it is the act before, played again by the GM’s word


def apply(game: Game, events: Iterable[Event]) -> Game:
    fighters = dict(game.fighters)
    for event in events:
        if isinstance(event, Placed):
            fighters[event.fighter.id] = event.fighter
            game = replace(game, next_id=max(game.next_id, event.fighter.id + 1))
        elif isinstance(event, Removed):
            del fighters[event.id]
        else:
            fields = {name: getattr(event, name) for name in event.__struct_fields__}
            if isinstance(event, _OF_A_FIGHTER):
                fighters[event.id] = replace(fighters[event.id], **fields)
            else:
                game = replace(game, **fields)
    return replace(game, fighters=fighters)


def changes(before: Game, after: Game) -> tuple[Event, ...]:
    """The events that turn `before` into `after`."""
    events: list[Event] = [Removed(id) for id in before.fighters if id not in after.fighters]
    for id, fighter in after.fighters.items():
        earlier = before.fighters.get(id)
        if earlier is not fighter:
            events += _changes_to(earlier, fighter)
    for kind in _OF_THE_GAME:
        now = [getattr(after, name) for name in kind.__struct_fields__]
        if now != [getattr(before, name) for name in kind.__struct_fields__]:
            events.append(kind(*now))
    return tuple(events)


def _changes_to(before: Fighter | None, after: Fighter) -> Iterator[Event]:
    if before is None or before != replace(
        after, at=before.at, facing=before.facing, wounds=before.wounds, status=before.status
    ):
        yield Placed(after)
        return
    if (before.at, before.facing) != (after.at, after.facing):
        yield Moved(after.id, after.at, after.facing)
    if before.wounds != after.wounds:
        yield Wounded(after.id, after.wounds)
    if before.status != after.status:
        yield Marked(after.id, after.status)
