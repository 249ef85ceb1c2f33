"""The editor's changes to a board, and the check for gaps."""

from functools import partial

import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from lanik_qt.geometry import drafting, openings, parts
from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.leaks import leaks
from lanik_qt.geometry.parts import Part
from lanik_qt.model.board import Board, Floor, Wall
from lanik_qt.model.plane import ahead, length

EMPTY = Board((30, 20))
DOOR = Wall(0, (), "door")


def room(x0, y0, x1, y1):
    return Floor(((x0, y0), (x1, y0), (x1, y1), (x0, y1)), "stone", room=True)


def painted(*things, board=EMPTY):
    for thing in things:
        board = parts.added(board, [thing])
    return board


def metres_of(board, kind="wall"):
    return pytest.approx(sum(length(w.points) for w in board.walls if w.kind == kind), abs=2e-3)


@pytest.mark.parametrize(
    ("second", "wall"),
    [
        ((2, 2, 6, 6), 24),
        ((4, 1, 8, 3), 24),
        ((4, 4, 6, 6), 24),
        ((1, 1, 3, 3), 16),
        ((5, 0, 7, 2), 24),
    ],
)
def test_rooms_that_overlap_or_abut_merge(second, wall):
    assert metres_of(painted(room(0, 0, 4, 4), room(*second))) == wall


def test_a_door_and_a_hand_made_wall_outlast_a_new_room():
    board = painted(room(0, 0, 4, 4))
    board = openings.with_opening(board, board.walls[0], (2, 0), 1, DOOR)
    board = painted(Wall(0, ((3, 2), (5, 2))), room(2, 1, 6, 3), board=board)
    assert (metres_of(board), metres_of(board, "door")) == (20 - 1 + 2, 1)


def test_removing_a_corridor_closes_the_rooms_again():
    board = painted(room(0, 0, 4, 4), room(8, 0, 12, 4), room(4, 1, 8, 2))
    assert metres_of(board) == 32 - 2 + 8
    assert metres_of(parts.changed(board, {Part("floors", 2): None})) == 32


CORNER = st.integers(0, 12)


@given(
    st.lists(
        st.tuples(CORNER, CORNER, st.integers(1, 6), st.integers(1, 6), st.booleans()),
        min_size=1,
        max_size=6,
    )
)
def test_the_walls_are_always_the_outline_of_the_rooms(boxes):
    board, shapes = EMPTY, []
    for x, y, wide, high, slanted in boxes:
        points = room(x, y, x + wide, y + high).points
        points = tuple((px + 0.37 * py * slanted, py) for px, py in points)
        board = painted(Floor(drafting.rounded(points), "stone", room=True), board=board)
        shapes.append(shapely.Polygon(board.floors[-1].points))
    outline = shapely.union_all([shape.buffer(2e-5) for shape in shapes]).boundary
    walls = shapely.MultiLineString([wall.points for wall in board.walls])
    assert walls.length == pytest.approx(outline.length, abs=0.02)
    assert outline.buffer(1e-3).covers(walls)


def test_a_corridor_that_loops_leaves_its_middle_solid():
    loop = drafting.band(((0, 0), (10, 0), (10, 10), (0, 10), (0, 0)), 2, square=True)
    assert metres_of(painted(*(Floor(each, "stone", room=True) for each in loop))) == 48 + 32


def test_an_opening_keeps_off_a_corner_and_replaces_another():
    board = painted(Wall(0, ((0, 0), (4, 0), (4, 4))))
    board = openings.with_opening(board, board.walls[0], (3.9, -0.1), 1, DOOR)
    assert board.walls[-1].points == ((3, 0), (4, 0))
    board = openings.with_opening(board, board.walls[-1], (3.2, 0), 0.5, Wall(0, (), "window"))
    assert (metres_of(board), metres_of(board, "window"), board.doors) == (7, 1, [])


def test_the_eraser_cuts_walls_and_takes_a_door_whole():
    board = painted(Wall(0, ((0, 0), (9, 0))), Wall(0, ((0, 2), (9, 2)), "door"))
    board = drafting.rubbed_out(board, ((4, -1), (4, 3)), 0.5)
    assert [wall.points for wall in board.walls] == [((0, 0), (3.5, 0)), ((4.5, 0), (9, 0))]


@pytest.mark.parametrize(
    ("lines", "gaps"),
    [
        ([((0, 0), (4, 0)), ((4.3, 0), (9, 0))], [{(4, 0), (4.3, 0)}]),
        ([((0, 0), (9, 0)), ((4, 5), (4, 0.2))], [{(4, 0.2), (4, 0)}]),
        ([((0, 0.2), (0, 4), (4, 4), (4, 0), (0, 0))], [{(0, 0.2), (0, 0)}]),
        ([((0, 0), (4, 0)), ((5, 0), (9, 0))], []),  # a doorway
        ([((0, 0), (9, 0)), ((4, 5), (4, 0))], []),
        ([((0, 0), (9, 0)), ((4, 0), (4, 0.3))], []),  # a stub
        ([((0, 0), (9, 0)), ((4, 5), (4, -0.2))], []),  # it runs through
        ([tuple((n / 10, n % 2 / 20) for n in range(30))], []),  # a rough wall
    ],
)
def test_gaps_are_ends_that_stop_short(lines, gaps):
    board = painted(*(Wall(0, line) for line in lines))
    found = leaks(WallIndex(board), 0.6)
    assert list(map(set, found)) == gaps
    assert not leaks(WallIndex(painted(*(Wall(0, gap) for gap in found), board=board)), 0.6)


def test_a_door_that_becomes_a_window_loses_its_lock():
    board = painted(Wall(0, ((0, 0), (1, 0)), "door", locked=True))
    window = replace(board.walls[0], kind="window")
    assert not parts.changed(board, {Part("walls", 1): window}).walls[0].locked


def test_a_closed_corridor_may_cross_itself():
    assert drafting.band(((7, 1), (6, 2), (8, 5), (8, 2), (0, 8), (7, 1)), 1.5, square=True)


def moved(board, move, *floors):
    """As the picker does it."""
    picked = {Part("floors", n): board.floors[n] for n in floors}
    held = parts.with_their_openings(board, picked)
    return parts.changed(board, {part: move(thing) for part, thing in held.items()})


def right(thing):
    return parts.shifted(thing, (0.5, 0))


def lines(board, **make):
    alike = (w for w in board.walls if all(getattr(w, key) == make[key] for key in make))
    return shapely.MultiLineString([wall.points for wall in alike])


def lie_on(found, *expected):
    return shapely.hausdorff_distance(found, shapely.MultiLineString(expected), 0.1) < 2e-3


def test_a_dungeon_that_is_turned_and_turned_back_has_the_walls_that_it_had():
    start = painted(room(3, 6, 12, 12), room(18, 6, 27, 12), room(11.25, 8.25, 18.75, 9.75))
    mouth = openings.mouth_at(WallIndex(start), (12, 9), 0.4)
    board = start = painted(replace(DOOR, points=mouth), board=start)
    for degrees in (15, 15, 15, -15, -15, -15):
        board = moved(board, partial(parts.turned, about=(15, 9), degrees=degrees), 0, 1, 2)
        assert lines(board, kind="wall").length == pytest.approx(2 * 30 - 3 + 12, abs=0.01)
    assert lie_on(lines(board), *(wall.points for wall in start.walls))


def test_a_moved_or_copied_room_keeps_its_low_wall_and_its_archway():
    board = drafting.rubbed_out(painted(room(0, 0, 4, 4)), ((3, 2), (5, 2)), 0.5)
    board = replace(board, walls=tuple(replace(wall, height=1.0) for wall in board.walls))
    around = ((4.5, 1.5), (4.5, 0), (0.5, 0), (0.5, 4), (4.5, 4), (4.5, 2.5))
    copies = parts.copies(board, {Part("floors", 0): board.floors[0]})
    for after in (moved(board, right, 0), parts.added(EMPTY, map(right, copies))):
        assert lie_on(lines(after, height=1.0), around)
        assert metres_of(after) == 15


def test_a_round_room_takes_its_door_along_and_is_open_behind_it():
    ring = drafting.rounded(ahead((9, 9), 15 * n, 3) for n in range(24))
    board = painted(Floor(ring, "stone", room=True))
    board = openings.with_opening(board, board.walls[0], ring[3], 1, DOOR)
    copies = parts.copies(board, {Part("floors", 0): board.floors[0]})
    for after in (moved(board, right, 0), parts.added(EMPTY, map(right, copies))):
        assert after.doors[0].points == right(board.doors[0]).points
        assert lie_on(lines(after), *(right(wall).points for wall in board.walls))


@pytest.mark.parametrize(
    ("wide", "doors"),
    [
        (13, [{(7.5, 0), (8.5, 0)}, {(13, 2.5), (13, 3.5)}]),
        (6, [{(4.3, 0), (5.3, 0)}, {(6, 2.5), (6, 3.5)}]),
    ],
)
def test_doors_stay_in_the_walls_of_a_room_that_is_reshaped(wide, doors):
    board = painted(room(0, 0, 10, 6))
    board = painted(
        *(replace(DOOR, points=p) for p in (((7.5, 0), (8.5, 0)), ((10, 2.5), (10, 3.5)))),
        board=board,
    )
    board = parts.changed(board, {Part("floors", 0): room(0, 0, wide, 6)})
    assert [set(door.points) for door in board.doors] == doors
    assert metres_of(board) == 2 * wide + 12 - 2


BOX = st.tuples(CORNER, CORNER, st.integers(2, 6), st.integers(2, 6))
MOVE = st.tuples(st.sets(st.integers(0, 2), min_size=1), st.sampled_from([0, 15, 90]), CORNER)


@given(st.lists(BOX, min_size=3, max_size=3), st.lists(MOVE, max_size=4))
@example([(0, 0, 2, 2), (0, 0, 3, 4), (0, 0, 4, 5)], [({2}, 15, 7)])
@example([(2, 2, 2, 5), (0, 0, 2, 2), (2, 2, 2, 5)], [({2}, 15, 4), ({2}, 15, 0), ({0, 2}, 0, 0)])
def test_moved_rooms_are_walled_once_all_round(boxes, moves):
    board = painted(*(room(x, y, x + wide, y + high) for x, y, wide, high in boxes))
    board = replace(board, walls=(replace(board.walls[0], height=1.0), *board.walls[1:]))
    for floors, degrees, x in moves:
        board = moved(board, partial(parts.turned, about=(x, 3), degrees=degrees), *floors)
        board = moved(board, right, *floors)
    shapes = [shapely.Polygon(floor.points).buffer(2e-5) for floor in board.floors]
    outline = shapely.union_all(shapes).boundary
    assert lines(board).length == pytest.approx(outline.length, abs=0.03)
    assert outline.buffer(6e-3).covers(lines(board))


def test_a_room_that_passes_along_anothers_wall_takes_nothing_of_it():
    secret = replace(DOOR, points=((12, 2), (13, 2)), secret=True)
    board = painted(room(2, 2, 6, 6), room(9, 2, 19, 9), secret)
    board = drafting.rubbed_out(board, ((4, 1), (4, 3)), 0.5)
    for _ in range(6):
        board = moved(board, partial(parts.shifted, by=(3.25, 0)), 0)
    assert (metres_of(board), board.doors[0].points) == (16 + 34 - 1, secret.points)


def test_a_wall_that_is_patched_or_pulled_aside_is_no_gap():
    board = painted(room(0, 0, 4, 4))
    pulled = tuple((5, -1) if at == (4, 0) else at for at in board.walls[0].points)
    pulled = replace(board, walls=(replace(board.walls[0], points=pulled),))
    holed = drafting.rubbed_out(board, ((2, -1), (2, 1)), 0.5)
    for each in (pulled, painted(Wall(0, ((1.5, 0), (2.5, 0))), board=holed)):
        after = moved(each, partial(parts.shifted, by=(10, 0)), 0)
        assert (lines(after) & shapely.box(9, -1, 15, 5)).length == pytest.approx(16, abs=0.01)


def test_a_door_follows_a_wall_that_gains_a_corner_and_rubble_its_room():
    board = painted(room(0, 0, 8, 4), replace(DOOR, points=((8, 0.5), (8, 1.5))))
    bay = Floor(((0, 0), (8, 0), (10, 2), (8, 4), (0, 4)), "stone", room=True)
    (door,) = parts.changed(board, {Part("floors", 0): bay}).doors
    assert [x - y for x, y in door.points] == pytest.approx([8, 8])
    assert length(door.points) == pytest.approx(1, abs=1e-4)
    after = moved(replace(board, rubble=(((1, 0), (3, 0)),)), right, 0)
    assert after.rubble == (((1.5, 0), (3.5, 0)),)


def test_a_copy_is_set_down_clear_of_all_rooms_and_on_the_map():
    board = painted(room(20, 2, 24, 6), room(26, 2, 29, 6), room(14, 2, 18, 6))
    assert parts.room_beside(board, [board.floors[0]]) == (0, 5)


def test_a_wall_closes_behind_a_door_that_leaves_with_another_room():
    door = replace(DOOR, points=((9, 2), (10, 2)))
    board = painted(room(8, 2, 12, 6), room(7, 2, 11, 5), door)
    picked = {Part("floors", 1): board.floors[1], Part("walls", board.doors[0].id): board.doors[0]}
    board = parts.changed(board, {p: parts.shifted(t, (0, 10)) for p, t in picked.items()})
    assert metres_of(board) == 16 + 14 - 1


def test_a_new_corner_in_a_straight_wall_leaves_its_door_alone():
    board = painted(room(2, 2, 10, 6), replace(DOOR, points=((3.4, 2), (4.6, 2))))
    same = Floor(((2, 2), (4, 2), (10, 2), (10, 6), (2, 6)), "stone", room=True)
    assert parts.changed(board, {Part("floors", 0): same}).walls == board.walls
