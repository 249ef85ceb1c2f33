import base64
import io
import json

import pytest
from PIL import Image

from lanik_qt.files.export import export_scenario
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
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


def test_real_maps(real_maps):
    boards = {path.stem: open_file(path).history.game.board for path in real_maps.iterdir()}
    lich = boards["lich_tomb"]
    assert (lich.size, len(lich.doors), len(lich.lamps)) == ((72, 40.5), 5, 2)
    assert sum(len(wall.points) - 1 for wall in lich.walls if wall.kind != "door") == 168
    for board in boards.values():
        points = [point for wall in board.walls for point in wall.points]
        assert points
        assert all(0 <= x <= board.size[0] and 0 <= y <= board.size[1] for x, y in points)
