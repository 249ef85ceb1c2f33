import json

import pytest
import shapely

from lanik_qt.files.importers import read_map
from lanik_qt.model.board import Note
from lanik_qt.model.errors import BadInput


@pytest.fixture
def read(tmp_path):
    """At a metre to the cell, so that the first rect's corner is at (2, 2)."""

    def imported(*rects, **keys):
        (tmp_path / "d.json").write_text(json.dumps({"rects": rects, **keys}))
        return read_map(tmp_path / "d.json", 1)

    return imported


def rect(x, y, w=1, h=1, **keys):
    return {"x": x, "y": y, "w": w, "h": h, **keys}


def door(x, y, type):
    return {"x": x, "y": y, "dir": {"x": -1, "y": 0}, "type": type}


def test_walls_follow_the_outline_of_all_rooms(read):
    board = read(rect(-3, -1, 3, 3), rect(0, 0), rect(0, 0)).board
    assert (board.size, board.ground) == ((8, 7), "rock")
    assert [(floor.room, floor.ground) for floor in board.floors] == [(True, "stone")] * 2
    (wall,) = board.walls
    assert (wall.of_rooms, len(wall.points)) == (True, 9)
    assert set(wall.points) == {(2, 2), (5, 2), (5, 3), (6, 3), (6, 4), (5, 4), (5, 5), (2, 5)}


def test_a_rotunda_opens_on_its_passage(read):
    (wall,) = read(rect(0, 0, 3, 3, rotunda=True), rect(3, 1)).board.walls
    inside = shapely.Polygon(wall.points)
    assert inside.covers(shapely.box(3.5, 3, 6, 4))
    assert not inside.covers(shapely.Point(2.3, 2.3))


@pytest.mark.parametrize("type", range(11))
def test_door_types(read, type):
    board = read(rect(0, 0), doors=[door(0, 0, type)]).board
    x = 3 if type == 6 else 2.5  # a secret one is flush with the east, whence it is found
    expected = [(((x, 2), (x, 3)), type == 6)] if type in (1, 4, 5, 6, 7) else []
    assert [(each.points, each.secret) for each in board.doors] == expected
    assert board.floors[0].stairs == (type in (3, 8, 9))


def test_a_column_is_a_closed_wall(read):
    pillar = read(rect(0, 0, 4, 4), columns=[{"x": 1, "y": 2}]).board.walls[1]
    assert (pillar.look, pillar.points[0]) == ("pillar", pillar.points[-1])
    assert shapely.Polygon(pillar.points).bounds == (2.8, 3.8, 3.2, 4.2)


def test_water_keeps_to_the_floor_and_leaves_an_island_dry(read):
    cells = [{"x": x, "y": y} for x in range(-1, 5) for y in range(3) if (x, y) != (1, 1)]
    pools = read(rect(0, 0, 3, 3), water=cells).board.floors[1:]
    assert {(pool.ground, pool.depth) for pool in pools} == {("water", 0.4)}
    water = shapely.union_all([shapely.Polygon(pool.points) for pool in pools])
    assert water.equals(shapely.box(2, 2, 5, 5) - shapely.box(3, 3, 4, 4))


def test_the_story_and_notes_are_secret(read):
    note = {"text": "A chest.", "ref": "1", "pos": {"x": 0.5, "y": 0.5}}
    found = read(rect(0, 0), title="Pit", story="Long lost.", notes=[note])
    assert found.title == "Pit"
    assert found.board.notes == (Note((1, 1), "Long lost."), Note((2.5, 2.5), "1. A chest."))


@pytest.mark.parametrize(
    ("rects", "message"),
    [
        ([], "not a Watabou dungeon"),
        ([rect(0, 0, -1)], "not a Watabou dungeon"),
        ([rect(-90_000, 0), rect(90_000, 0)], "100 km"),
        ([rect(0, 0)] * 2001, "limit is 2,000"),
        ([rect(0, 0, n) for n in range(1, 300)], "places where rooms meet"),
    ],
)
def test_what_cannot_be_used_is_refused(read, rects, message):
    with pytest.raises(BadInput, match=message):
        read(*rects)


def test_real_dungeons_are_in_one_piece(real_maps):
    for path in (real_maps.parent / "watabou").iterdir():
        board = read_map(path).board
        floor = shapely.union_all([shapely.Polygon(f.points) for f in board.floors if f.room])
        assert floor.buffer(-0.7).geom_type == "Polygon"
        outline = shapely.MultiLineString([wall.points for wall in board.walls if wall.of_rooms])
        assert outline.hausdorff_distance(floor.boundary) < 1e-4
