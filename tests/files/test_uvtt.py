import base64
import io
import json

import pytest
import shapely
from PIL import Image

from lanik_qt.files.export import export_scenario
from lanik_qt.files.importers import read_map
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.files.uvtt_export import uvtt_bytes
from lanik_qt.model import progress
from lanik_qt.model.board import Board, Lamp, Wall
from lanik_qt.model.errors import BadInput


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def picture():
    data = io.BytesIO()
    Image.new("RGB", (40, 20), "red").save(data, "WEBP")
    return base64.b64encode(data.getvalue()).decode()


@pytest.fixture
def read(tmp_path):
    def opened(**keys):
        resolution = {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 2}}
        (tmp_path / "m.dd2vtt").write_text(json.dumps({"resolution": resolution, "new": 1, **keys}))
        return open_file(tmp_path / "m.dd2vtt")

    return opened


def test_the_origin_is_subtracted_and_walls_are_clipped_to_the_picture(read):
    board = read(
        line_of_sight=[line((5, 21), (19, 21)), line((0, 0), (1, 1)), line((11, 21), (11, 21)), []],
        objects_line_of_sight=[line((11, 20), (11, 21))],
        lights=[{"position": {"x": 12, "y": 21}, "range": 2, "color": "ff102030"}],
    ).history.game.board
    assert board.size == (6, 3)
    assert [wall.points for wall in board.walls] == [((0, 1.5), (6, 1.5)), ((1.5, 0), (1.5, 1.5))]
    assert [(lamp.at, lamp.radius, lamp.colour) for lamp in board.lamps] == [
        ((3, 1.5), 3, "#102030")
    ]


def test_a_crack_beside_a_door_is_sealed(read):
    opened = read(
        line_of_sight=[line((10, 21), (11, 21)), line((12, 21), (14, 21))],
        portals=[{"bounds": line((11.1, 21), (11.95, 21)), "closed": True}],
    )
    assert opened.history.game.board.doors[0].points == ((1.5, 1.5), (3, 1.5))


def test_an_unclosed_portal_is_a_window_or_from_arkenforge_an_open_door(read):
    portals = [{"bounds": line((11, 21), (12, 21)), "closed": False}]
    assert read(portals=portals).history.game.board.walls[0].kind == "window"
    game = read(portals=portals, software="Arkenforge").history.game
    assert (game.board.walls[0].kind, game.open_doors) == ("door", {1})


def test_a_damaged_picture_leaves_the_walls_and_a_note(read):
    opened = read(image="QUJD" * 100, line_of_sight=[line((11, 21), (12, 21))])
    assert "picture is damaged" in opened.notes[-1]
    assert len(opened.history.game.board.walls) == 1


def test_a_scenario_sets_the_square_and_its_picture_travels_with_it(read, tmp_path):
    read(image=picture())
    (tmp_path / "s.toml").write_text("[map]\nfile = 'm.dd2vtt'\nsquare = 2")
    history = open_file(tmp_path / "s.toml").history
    assert history.game.board.size == (8, 4)
    save_game(history, tmp_path / "g.lanik")
    export_scenario(history, tmp_path / "e.toml")
    (tmp_path / "m.dd2vtt").unlink()
    for name in ("g.lanik", "e.toml"):
        assert list(open_file(tmp_path / name).history.pictures.values()) == [
            base64.b64decode(picture())
        ]


def test_what_is_no_map_is_refused(read):
    with pytest.raises(BadInput, match=r"m\.dd2vtt: it is not a Universal VTT map"):
        read(resolution={})


def walls_of(opened):
    return [wall.points for wall in opened.history.game.board.walls]


def test_pieces_are_joined_and_doubles_merged(read):
    opened = read(
        line_of_sight=[
            line((11, 21), (12, 21)),
            line((13, 22), (13, 21)),
            line((12, 21), (11, 21)),
            line((11.5, 21), (13, 21)),
        ]
    )
    assert walls_of(opened) == [((1.5, 1.5), (4.5, 1.5), (4.5, 3))]
    assert "Walls that lay on top of others, merged: 2." in opened.notes


def test_a_near_miss_is_welded_and_a_real_gap_is_kept(read):
    pieces = [((10, 21), (11, 21)), ((11.04, 21), (12, 21)), ((12.08, 21), (13, 21))]
    opened = read(line_of_sight=[line(*ends) for ends in (*pieces, ((11.5, 20), (11.5, 20.96)))])
    assert walls_of(opened) == [
        ((0, 1.5), (1.56, 1.5), (3, 1.5)),
        ((3.12, 1.5), (4.5, 1.5)),
        ((2.25, 0), (2.25, 1.5)),
    ]


def test_an_outline_that_nearly_closes_is_closed(read):
    (ring,) = walls_of(read(line_of_sight=[line((11, 21), (12, 21), (12, 22), (11.02, 21.02))]))
    assert (len(ring), ring[0]) == (4, ring[-1])


def test_welding_a_wall_opens_no_crack_where_another_ends_on_it(read):
    pieces = [((10, 21), (12, 21)), ((11, 21), (11, 20)), ((12.02, 21.03), (12.02, 22))]
    walls = walls_of(read(line_of_sight=[line(*ends) for ends in pieces]))
    assert shapely.MultiLineString(walls).buffer(1e-6).geom_type == "Polygon"


def test_heaped_walls_are_kept_unwelded(read):
    heap = [line((11 + n / 1e5, 21), (12, 21.5 + n / 1e5)) for n in range(2000)]
    assert "Walls too crowded to be checked for cracks: 2,000." in read(line_of_sight=heap).notes


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"line_of_sight": [line((float("nan"), 0), (1, 1))]}, "damaged"),
        ({"line_of_sight": [line((1e300, 0), (1, 1))]}, "line_of_sight"),
        ({"portals": "many"}, "portals"),
        ({"line_of_sight": [[]] * 200_001}, "limit is 200,000"),
    ],
)
def test_bad_values_are_refused(read, keys, message):
    with pytest.raises(BadInput, match=message):
        read(**keys)


@pytest.mark.parametrize("text", ["[1, 2]", '{"name": "Orc", "type": "npc"}'])
def test_other_json_is_refused(tmp_path, text):
    (tmp_path / "m.json").write_text(text)
    with pytest.raises(BadInput, match="not a Universal VTT map, a Foundry scene or a Watabou"):
        read_map(tmp_path / "m.json")


def test_a_picture_given_as_a_path_is_looked_for_beside_the_map(read, tmp_path):
    read(image="modules/x/hall.webp")
    path = (tmp_path / "m.dd2vtt").rename(tmp_path / "m.json")
    assert read_map(path).wants_picture
    (tmp_path / "hall.webp").write_bytes(base64.b64decode(picture()))
    assert read_map(path).board.picture


def test_reading_tells_how_far_it_has_got(read):
    shares = []
    with progress.told_to(lambda _, share: shares.append(share)):
        read(image=picture())
    assert len(shares) > 3
    assert shares == sorted(shares)


def test_an_exported_board_comes_back(tmp_path):
    def upright(x):
        return (x, 1), (x, 3)

    walls = (
        Wall(1, ((1, 1), (1, 3), (1.5, 3))),
        Wall(2, upright(2), "slit"),
        Wall(3, upright(3), height=1),
        Wall(4, upright(4), "hedge"),
        Wall(5, upright(5), "curtain"),
        Wall(6, upright(6), "door", secret=True),
        Wall(7, upright(7), "door"),
    )
    lamps, image = (Lamp((2, 2), 5, "#102030"),), base64.b64decode(picture())
    board = Board((8, 4), walls, lamps=lamps, square=2, grid_at=(0.5, 0))
    (tmp_path / "out.uvtt").write_bytes(uvtt_bytes(board, frozenset({7}), image, 10))
    back = read_map(tmp_path / "out.uvtt")
    assert back.board.walls == (
        walls[0],
        Wall(2, upright(4)),
        Wall(3, upright(2), "window"),
        Wall(4, upright(3), "window"),
        Wall(5, upright(6), "door"),
        Wall(6, upright(7), "door"),
    )
    assert (back.open_doors, back.notes, list(back.pictures.values())) == ({6}, (), [image])
    assert (back.board.size, back.board.square, back.board.grid_at) == ((8, 4), 2, (0.5, 0))
    assert back.board.lamps == lamps


def test_real_maps(real_maps):
    boards = {path.stem: open_file(path).history.game.board for path in real_maps.iterdir()}
    lich = boards["lich_tomb"]
    assert (lich.size, len(lich.doors), len(lich.lamps)) == ((72, 40.5), 5, 2)
    drawn = json.loads((real_maps / "lich_tomb.dd2vtt").read_text())["line_of_sight"]
    lines = shapely.MultiLineString([[(p["x"] * 1.5, p["y"] * 1.5) for p in ps] for ps in drawn])
    ours = shapely.MultiLineString([wall.points for wall in lich.walls if wall.kind == "wall"])
    assert ours.hausdorff_distance(lines & shapely.box(0, 0, 72, 40.5)) < 0.08
    for board in boards.values():
        points = [point for wall in board.walls for point in wall.points]
        assert points
        assert all(0 <= x <= board.size[0] and 0 <= y <= board.size[1] for x, y in points)
