"""Outcomes: what an act changed. A game is a first state and a journal of these."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from lanik_qt.model.board import Board, Dent, Place, Polyline, Template, Wall
from lanik_qt.model.differences import replaced
from lanik_qt.model.reports import Report
from lanik_qt.model.state import (
    Dropped,
    Facing,
    Fighter,
    Fog,
    Game,
    Light,
    Mind,
    Override,
    Patch,
    Segments,
    Sheet,
    Site,
    Status,
    Wind,
    Wounds,
)
from lanik_qt.model.units import Order, Unit


class _Event(Struct, frozen=True, tag=str.lower, gc=False):
    """A history is long and holds no cycle, so the collector is spared it."""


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


class Written(_Event, frozen=True):
    id: int
    sheet: Sheet


class Minded(_Event, frozen=True):
    id: int
    mind: Mind


class Mustered(_Event, frozen=True):
    id: int
    unit: Unit | None


class Ordered(_Event, frozen=True):
    id: int
    order: Order | None


class Lulled(_Event, frozen=True):
    lull: Segments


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


class Opted(_Event, frozen=True):
    options: frozenset[str]


class Allied(_Event, frozen=True):
    alliances: tuple[tuple[str, ...], ...]
    neutral: tuple[str, ...]


class Littered(_Event, frozen=True):
    dropped: tuple[Dropped, ...]


class Dented(_Event, frozen=True):
    dents: tuple[Dent, ...]


class Laid(_Event, frozen=True):
    templates: tuple[Template, ...]


class Rolled(_Event, frozen=True):
    free_rolls: int


class Fogged(_Event, frozen=True):
    fog: Fog


class Explored(_Event, frozen=True):
    kept: int  # of the earlier patches
    patches: tuple[Patch, ...]


class Rebuilt(_Event, frozen=True):
    gone: frozenset[int]
    built: tuple[Wall, ...]
    rubble: tuple[Polyline, ...]


class Redrawn(_Event, frozen=True):
    board: Board  # all but its walls and rubble


class Founded(_Event, frozen=True):
    number: int
    site: Site


class Razed(_Event, frozen=True):
    number: int


class Visited(_Event, frozen=True):
    number: int


# Apart from `id`, these events' fields are named after the fields that they set.
_OF_A_FIGHTER = (Moved, Wounded, Marked, Written, Minded, Mustered, Ordered)
_OF_THE_GAME = (
    Began, Swung, Weather, Overridden, Paired, Housed,
    Opted, Allied, Littered, Dented, Laid, Rolled, Fogged, Lulled,
)  # fmt: skip

Event = (
    Placed | Removed | Moved | Wounded | Marked | Written | Minded | Mustered | Ordered
    | Began | Swung | Weather | Overridden | Paired | Housed
    | Opted | Allied | Littered | Dented | Laid | Rolled | Fogged | Lulled
    | Explored | Rebuilt | Redrawn | Founded | Razed | Visited
)  # fmt: skip


class Act(Struct, frozen=True, omit_defaults=True, gc=False):
    """One step of the history: what one click or key did."""

    label: str
    segment: int
    events: tuple[Event, ...]
    reports: tuple[Report, ...]
    replaces: bool = False  # it is the act before, played again by the GM’s word


def apply(game: Game, events: Iterable[Event]) -> Game:
    fighters = dict(game.fighters)
    for event in events:
        if isinstance(event, _OF_A_FIGHTER):
            fighters[event.id] = replace(fighters[event.id], **asdict(event))
        elif isinstance(event, Placed):
            fighters[event.fighter.id] = event.fighter
            game = replace(game, next_id=max(game.next_id, event.fighter.id + 1))
        elif isinstance(event, Removed):
            del fighters[event.id]
        elif isinstance(event, Explored):
            game = replace(game, patches=game.patches[: event.kept] + event.patches)
        elif isinstance(event, Rebuilt):
            game = replace(game, board=rebuilt(game.board, event))
        elif isinstance(event, Redrawn):
            kept = game.board
            game = replace(game, board=replace(event.board, walls=kept.walls, rubble=kept.rubble))
        elif isinstance(event, Founded):
            next_id = max(game.next_id, max(event.site.fighters, default=0) + 1)
            others = game.other_sites | {event.number: event.site}
            game = replace(game, other_sites=others, next_id=next_id)
        elif isinstance(event, Razed):
            others = {n: site for n, site in game.other_sites.items() if n != event.number}
            game = replace(game, other_sites=others)
        elif isinstance(event, Visited):
            game = replace(game, fighters=fighters).turned_to(event.number)
            fighters = dict(game.fighters)
        else:
            game = replace(game, **asdict(event))
    return replace(game, fighters=fighters)


def changes(before: Game, after: Game) -> tuple[Event, ...]:
    """The events that turn `before` into `after`."""
    if before.site == after.site and before.other_sites == after.other_sites:
        return _on_one_map(before, after)
    old, new = before.sites, after.sites
    events: list[Event] = [Founded(n, site) for n, site in new.items() if n not in old]
    left = (n for n in after.other_sites if n in old and n != before.site and old[n] != new[n])
    for n in (*[before.site] * (before.site in after.other_sites), *left):
        events += [Visited(n)] * (n != before.site)
        events += _on_one_map(apply(before, events), after.turned_to(n))
    events += [Visited(after.site), *(Razed(n) for n in old if n not in new)]
    return *events, *_on_one_map(apply(before, events), after)


def _on_one_map(before: Game, after: Game) -> tuple[Event, ...]:
    events: list[Event] = []
    if (ids := replaced(before.fighters, after.fighters)) is None:
        events += (Removed(id) for id in before.fighters if id not in after.fighters)
        ids = [id for id, one in after.fighters.items() if before.fighters.get(id) is not one]
    for id in ids:
        events += _changes_to(before.fighters.get(id), after.fighters[id])
    for kind in _OF_THE_GAME:
        now = [getattr(after, name) for name in kind.__struct_fields__]
        if now != [getattr(before, name) for name in kind.__struct_fields__]:
            events.append(kind(*now))
    if before.patches != after.patches:
        kept = len(before.patches) * (after.patches[: len(before.patches)] == before.patches)
        events.append(Explored(kept, after.patches[kept:]))
    if before.board is not after.board:
        events += _changes_to_board(before.board, after.board)
    return tuple(events)


def _changes_to_board(before: Board, after: Board) -> Iterator[Event]:
    if (before.walls, before.rubble) != (after.walls, after.rubble):
        old, new = set(before.walls), set(after.walls)
        built = tuple(wall for wall in after.walls if wall not in old)
        yield Rebuilt(frozenset(wall.id for wall in old - new), built, after.rubble)
    rest = replace(after, walls=(), rubble=())
    if rest != replace(before, walls=(), rubble=()):
        yield Redrawn(rest)


def rebuilt(board: Board, change: Rebuilt) -> Board:
    walls = [*(wall for wall in board.walls if wall.id not in change.gone), *change.built]
    return replace(board, walls=tuple(sorted(walls, key=lambda w: w.id)), rubble=change.rubble)


def _changes_to(before: Fighter | None, after: Fighter) -> Iterator[Event]:
    if before is None or before != replace(
        after,
        at=before.at,
        facing=before.facing,
        wounds=before.wounds,
        status=before.status,
        sheet=before.sheet,
        mind=before.mind,
        unit=before.unit,
        order=before.order,
    ):
        yield Placed(after)
        return
    if (before.at, before.facing) != (after.at, after.facing):
        yield Moved(after.id, after.at, after.facing)
    if before.wounds != after.wounds:
        yield Wounded(after.id, after.wounds)
    if before.status != after.status:
        yield Marked(after.id, after.status)
    if before.sheet != after.sheet:
        yield Written(after.id, after.sheet)
    if before.mind != after.mind:
        yield Minded(after.id, after.mind)
    if before.unit != after.unit:
        yield Mustered(after.id, after.unit)
    if before.order != after.order:
        yield Ordered(after.id, after.order)
