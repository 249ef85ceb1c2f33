import json

import pytest
from PIL import Image

from lanik_qt.files.importers import read_map
from lanik_qt.model.board import Lamp, Note
from lanik_qt.model.errors import BadInput

GRID = {"type": 1, "size": 100, "distance": 2, "units": "m"}


@pytest.fixture
def read(tmp_path):
    """A scene of 20 × 10 m at 50 pixels to the metre."""

    def imported(square=None, picture=None, **keys):
        scene = {"name": "Crypt", "width": 1000, "height": 500, "padding": 0, "grid": GRID, **keys}
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        return read_map(tmp_path / "scene.json", square, picture)

    return imported


def wall(x=100, **keys):
    return {"c": [x, 100, x, 200], **keys}


def paint(path):
    path.parent.mkdir(exist_ok=True, parents=True)
    Image.new("RGB", (40, 20)).save(path)
    return path


@pytest.mark.parametrize(
    ("keys", "corner"),
    [
        ({"padding": 0.25}, (300, 200)),
        ({"padding": None}, (300, 200)),
        ({"padding": 0.25, "grid": GRID | {"type": 0}}, (300, 200)),
        ({"padding": 0.25, "background": {"offsetX": 30, "offsetY": -10}}, (270, 210)),
        ({"padding": 0.25, "shiftX": 30, "shiftY": -10}, (270, 210)),
        # Hexagons 100 wide are 86.6 apart across: two rows, or three columns and half a cell.
        ({"padding": 0.25, "grid": GRID | {"type": 2}}, (300, 173.205)),
        ({"padding": 0.25, "grid": GRID | {"type": 5}}, (259.808, 250)),
        (
            {"padding": 0.25, "grid": GRID | {"type": 4}, "flags": {"core": {"legacyHex": True}}},
            (345, 230),
        ),
        # 1050 × (1 / 75) is a hair over 14.
        ({"padding": 0.25, "width": 4200, "grid": GRID | {"size": 75}}, (1125, 150)),
    ],
)
def test_the_pictures_corner_is_the_origin(read, keys, corner):
    x, y = corner
    (only,) = read(walls=[{"c": [x, y, x + 100, y + 100]}], **keys).board.walls
    side = 200 / keys.get("grid", GRID)["size"]
    assert [*only.points[0], *only.points[1]] == pytest.approx([0, 0, side, side], abs=1e-3)


def test_an_offset_picture_shifts_the_grid(read):
    assert read(background={"offsetX": 25, "offsetY": -25}).board.grid_at == (0.5, 1.5)


@pytest.mark.parametrize(
    ("distance", "units", "square"),
    [
        (5, "ft", 1.524),
        (5, " Feet.", 1.524),
        (1.5, "Mètres", 1.5),
        (1, "yd", 0.9144),
        (5, "Fuß", 1.524),
    ],
)
def test_units_become_metres(read, distance, units, square):
    assert read(3, grid=GRID | {"distance": distance, "units": units}).board.square == square


def test_an_unknown_unit_is_assumed(read):
    grid = GRID | {"units": "paces"}
    assert "The unit “paces” is not known, so a square is 1.5 m." in read(grid=grid).notes
    assert read(3, grid=grid).board.size == (30, 15)


@pytest.mark.parametrize(
    ("keys", "kinds"),
    [
        ({}, ["wall"]),
        ({"move": 20, "sight": 0}, ["window"]),
        ({"move": 20, "sight": 30}, ["window"]),
        ({"move": 20, "sight": 10}, ["hedge"]),
        ({"move": 0, "sight": 10}, ["curtain"]),
        ({"move": 0, "sight": 20}, ["curtain"]),
        ({"move": 0, "sight": 0}, []),
        ({"move": 1, "sense": 0}, ["window"]),
        ({"move": 1, "sense": 1}, ["wall"]),
        ({"move": 1, "sense": 2}, ["hedge"]),
    ],
)
def test_a_wall_is_known_by_what_it_stops(read, keys, kinds):
    assert [each.kind for each in read(walls=[wall(**keys)]).board.walls] == kinds


def test_doors_keep_their_state(read):
    found = read(walls=[wall(100, door=1, ds=1), wall(200, door=1, ds=2), wall(300, door=2)])
    doors = [(door.id, door.locked, door.secret) for door in found.board.doors]
    assert doors == [(1, False, False), (2, True, False), (3, False, True)]
    assert found.open_doors == {1}


def test_heights(read):
    spans = [{"top": 1.2, "bottom": None}, {"top": "Infinity"}, {"bottom": 3}, {"top": -1}]
    walls = [wall(100 * n, flags={"wall-height": span}) for n, span in enumerate(spans, 1)]
    found = read(walls=[*walls, wall(600, flags={"wallHeight": {"wallHeightTop": 2}})])
    assert [each.height for each in found.board.walls] == [1.2, None, 2]
    assert "Walls that start above the ground, left out: 1." in found.notes
    upstairs = read(walls=[wall(flags={"wall-height": {"bottom": 10, "top": 13}})])
    assert upstairs.board.walls[0].height == 3


def test_lights_notes_and_labels(read):
    at = {"x": 100, "y": 50}
    found = read(
        lights=[
            at | {"config": {"dim": 6, "bright": 3, "color": "#FF8800"}},
            at | {"config": {"dim": 6}, "hidden": True},
            at | {"config": {"dim": 6, "negative": True}},
            at | {"config": {"dim": 6, "luminosity": -0.5}},
        ],
        notes=[at | {"text": "Trap"}, at],
        drawings=[at | {"text": "Hall", "shape": {"width": 200, "height": 100}}, at],
        tokens=[{}, {}],
    )
    assert found.board.lamps == (Lamp((2, 1), 6, "#ff8800"),)
    assert found.board.notes == (Note((2, 1), "Trap"), Note((4, 2), "Hall", secret=False))
    assert {"Sources of darkness, left out: 2.", "Tokens left out: 2."} <= set(found.notes)


def test_dungeon_alchemist(read, tmp_path):
    paint(tmp_path / "Scene.JPG")
    found = read(
        grid=100,
        gridDistance=5,
        gridUnits="ft",
        walls=[wall(move=1, sense=1, door=1)],
        lights=[{"x": 100, "y": 100, "dim": 10, "bright": 5, "tintColor": "#ff0000"}],
    )
    assert found.board.doors[0].points == ((1.524, 1.524), (1.524, 3.048))
    assert found.board.lamps == (Lamp((1.524, 1.524), 3.048, "#ff0000"),)
    assert (bool(found.board.picture), found.title, found.notes) == (True, "Crypt", ())


def test_of_several_levels_the_opening_one_is_taken(read, tmp_path):
    paint(tmp_path / "up.png")
    levels = [{"_id": "a"}, {"_id": "b", "name": "Loft", "background": {"src": "x/up.png"}}]
    walls = [wall(100, levels=["a"]), wall(200, levels=["b"]), wall(300, levels=[])]
    found = read(levels=levels, initialLevel="b", walls=walls)
    assert [each.points[0][0] for each in found.board.walls] == [4, 6]
    assert found.board.picture
    assert "Of the scene's 2 levels, only “Loft” was taken." in found.notes


def test_the_picture_is_looked_for_only_beside_the_scene(read, tmp_path):
    deep = paint(tmp_path / "a" / "b" / "Old Hall.png")
    missing = read(img=str(deep))
    assert (missing.wants_picture, missing.board.ground) == (True, "stone")
    assert read(picture=deep, img="lost.png").board.picture
    paint(tmp_path / "a" / "old hall.PNG")
    found = read(img="worlds/w/Old%20Hall.png?1234")
    assert (bool(found.board.picture), found.wants_picture) == (True, False)


def test_a_damaged_wall_spares_the_rest(read):
    found = read(walls=[wall(), wall(None), wall(1e300), {"c": [1, 2]}, "wall"])
    assert len(found.board.walls) == 1
    assert "Damaged walls, left out: 4." in found.notes


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"grid": 0}, "not a Foundry scene"),
        ({"width": "wide"}, "not a Foundry scene"),
        ({"grid": GRID | {"units": "miles", "distance": 12}}, "100 km"),
        ({"walls": [{}] * 200_001}, "limit is 200,000"),
    ],
)
def test_what_cannot_be_used_is_refused(read, keys, message):
    with pytest.raises(BadInput, match=message):
        read(**keys)


def test_real_scenes(real_maps):
    found = {path.stem: read_map(path) for path in (real_maps.parent / "foundry").iterdir()}
    dormitory = found["v10_dormitory"].board
    assert (dormitory.size, len(dormitory.doors)) == ((112.776, 74.676), 37)
    assert "One-way walls that now work both ways: 27." in found["v12_irovettis_palace"].notes
    for each in found.values():
        assert [w.id for w in each.board.walls] == list(range(1, len(each.board.walls) + 1))
        assert not any("outside" in note for note in each.notes)
