"""Dungeons from Watabou's One Page Dungeon generator."""

import math
from pathlib import Path
from typing import Annotated

import shapely
from msgspec import Meta, Struct

from lanik_qt.files.importers.beside import read_picture
from lanik_qt.files.importers.draft import Draft, check_count, decode
from lanik_qt.files.importers.map_file import MapFile
from lanik_qt.files.importers.strokes import Style
from lanik_qt.files.importers.watabou_shapes import area_of, polygons, rooms, without_holes
from lanik_qt.model import progress
from lanik_qt.model.board import FARTHEST, Coordinate, Floor
from lanik_qt.model.plane import Path as Points
from lanik_qt.model.plane import Point, ahead

_MARGIN = 2  # cells of rock around the dungeon
_COLUMN_RADIUS = 0.2  # cells
_WATER_DEPTH = 0.4
_MOST_ROOMS = 2000
_OPENINGS, _STAIRS = (0, 2), (3, 8, 9)
_DOORS, _PORTCULLIS, _SECRET = (1, 5, 7), 4, 6

_Side = Annotated[float, Meta(ge=0.1, le=FARTHEST)]


class _XY(Struct, frozen=True):
    x: Coordinate
    y: Coordinate


class _Rect(_XY, frozen=True):
    w: _Side
    h: _Side
    rotunda: bool = False


class _Door(_XY, frozen=True):
    dir: _XY
    type: int = 0


class _Note(Struct):
    pos: _XY
    text: str = ""
    ref: str | int = ""


class _Dungeon(Struct):
    rects: Annotated[list[_Rect], Meta(min_length=1)]
    title: str | None = None
    story: str | None = None
    doors: list[_Door] | None = None
    notes: list[_Note] | None = None
    columns: list[_XY] | None = None
    water: list[_XY] | None = None


class _Plan:
    """Lays cells on the board."""

    def __init__(self, rects: list[_Rect], square: float, draft: Draft) -> None:
        self._left = math.floor(min(rect.x for rect in rects)) - _MARGIN
        self._top = math.floor(min(rect.y for rect in rects)) - _MARGIN
        self._square = square
        right, bottom = max(r.x + r.w for r in rects), max(r.y + r.h for r in rects)
        draft.measure(right + _MARGIN - self._left, bottom + _MARGIN - self._top, square)

    def place(self, x: float, y: float) -> Point:
        return round((x - self._left) * self._square, 6), round((y - self._top) * self._square, 6)

    def ring(self, ring: shapely.LinearRing) -> Points:
        return tuple(self.place(x, y) for x, y in shapely.get_coordinates(ring).tolist())


def read(text: str, square: float | None, picture: Path | None) -> MapFile:
    dungeon, draft = decode(text, _Dungeon, "a Watabou dungeon"), Draft()
    check_count(len(dungeon.rects), "rooms and passages", _MOST_ROOMS)
    for things in ("doors", "notes", "columns"):
        check_count(len(getattr(dungeon, things) or ()), things)
    check_count(len(dungeon.water or ()), "cells of water")
    plan = _Plan(dungeon.rects, draft.assume_square(square), draft)
    draft.picture = read_picture(picture) if picture else None
    progress.step("Digging the rooms", 0.2)
    _add_water(dungeon.water or [], _add_rooms(dungeon, plan, draft), plan, draft)
    for door in dungeon.doors or ():
        _add_door(door, plan, draft)
    for column in dungeon.columns or ():
        corners = (ahead((column.x, column.y), 45 * n, _COLUMN_RADIUS) for n in (*range(8), 0))
        draft.strokes.append((tuple(plan.place(*at) for at in corners), Style(look="pillar")))
    if dungeon.story:
        draft.add_note((draft.square, draft.square), dungeon.story)
    for note in dungeon.notes or ():
        label = f"{note.ref}. {note.text}" if note.ref and note.text else note.text
        draft.add_note(plan.place(note.pos.x, note.pos.y), label)
    return draft.finish(dungeon.title, ground="rock")


def _add_rooms(dungeon: _Dungeon, plan: _Plan, draft: Draft) -> shapely.Geometry:
    """Gives back all the floor."""
    rects = list(dict.fromkeys(dungeon.rects))
    boxes = [shapely.box(r.x, r.y, r.x + r.w, r.y + r.h) for r in rects]
    shapes = rooms(boxes, [rect.rotunda for rect in rects])
    stairs = {_Rect(door.x, door.y, 1, 1) for door in dungeon.doors or () if door.type in _STAIRS}
    draft.floors += [
        Floor(plan.ring(shape.exterior)[:-1], "stone", stairs=rect in stairs, room=True)
        for rect, shape in zip(rects, shapes, strict=True)
    ]
    floor = shapely.union_all(shapes)
    for ring in shapely.get_rings(polygons(floor)):
        draft.strokes.append((plan.ring(ring), Style(of_rooms=True)))
    return floor


def _add_water(cells: list[_XY], floor: shapely.Geometry, plan: _Plan, draft: Draft) -> None:
    water = area_of({(math.floor(cell.x), math.floor(cell.y)) for cell in cells})
    if pools := list(without_holes(shapely.intersection(water, floor))):
        draft.remarks.append(f"The water is taken to be {_WATER_DEPTH} m deep.")
    for pool in pools:
        draft.floors.append(Floor(plan.ring(pool.exterior)[:-1], "water", _WATER_DEPTH))


def _add_door(door: _Door, plan: _Plan, draft: Draft) -> None:
    if door.type in _STAIRS:
        draft.counts["Stairs laid as level floor"] += 1
    elif door.type in (*_DOORS, _PORTCULLIS, _SECRET):
        # Bars would let sight through, but only a door can be opened.
        draft.counts["Portcullises that became doors"] += door.type == _PORTCULLIS
        x, y = door.x, door.y
        # A secret one is flush with the room that it leads out of, or its recess would show.
        depth = float(door.dir.x + door.dir.y < 0) if door.type == _SECRET else 0.5
        if abs(door.dir.x) > abs(door.dir.y):
            leaf = plan.place(x + depth, y), plan.place(x + depth, y + 1)
        else:
            leaf = plan.place(x, y + depth), plan.place(x + 1, y + depth)
        draft.strokes.append((leaf, Style("door", secret=door.type == _SECRET)))
    elif door.type not in _OPENINGS:
        draft.counts["Doors of an unknown type, left as openings"] += 1
