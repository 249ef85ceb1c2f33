"""What a GM can paint, and the settings of each kind of thing."""

from typing import Literal, get_args

from msgspec import Struct

from lanik_qt.geometry.parts import Thing
from lanik_qt.model.board import FIRELIGHT, Floor, Ground, Lamp, Note, TerrainClass, Wall, WallKind
from lanik_qt.rules.forms import Field

Figure = Literal["line", "rectangle", "circle", "freehand"]


class Brush(Struct, frozen=True):
    name: str
    thing: Thing  # as it will be made, but for its place
    use: Literal["outline", "band", "opening", "stamp"] = "outline"
    figure: Figure = "line"
    width: float = 0.0  # of a band, an opening or a stamp
    open: bool = False


def _area(name: str, floor: Floor, figure: Figure = "freehand") -> Brush:
    return Brush(name, floor, figure=figure)


_ROOM = Floor((), "stone", room=True)
BRUSHES: dict[str, tuple[Brush, ...]] = {
    "Walls and rooms": (
        Brush("Wall", Wall(0, ())),
        Brush("Room", _ROOM, figure="rectangle"),
        Brush("Corridor", _ROOM, "band", width=1.5),
        Brush("Low wall", Wall(0, (), height=1.0)),
        Brush("Hedge", Wall(0, (), "hedge", 2.0), figure="freehand"),
        Brush("Curtain", Wall(0, (), "curtain")),
    ),
    "In a wall": (
        Brush("Door", Wall(0, (), "door"), "opening", width=1.2),
        Brush("Window", Wall(0, (), "window"), "opening", width=1.0),
        Brush("Arrow slit", Wall(0, (), "slit"), "opening", width=0.6),
    ),
    "Things": (
        Brush("Pillar", Wall(0, (), look="pillar"), "stamp", width=0.8),
        Brush("Tree", Wall(0, (), look="tree"), "stamp", width=0.7),
        Brush("Furniture", Wall(0, (), height=0.8, look="furniture"), figure="rectangle"),
        Brush("Lamp", Lamp((0, 0), 6.0, FIRELIGHT), "stamp"),
        Brush("GM’s note", Note((0, 0), ""), "stamp"),
        Brush("Label", Note((0, 0), "", secret=False), "stamp"),
    ),
    "Areas and terrain": (
        _area("Floor", Floor((), "wood"), "rectangle"),
        Brush("Road", Floor((), "cobbles", road=True), "band", width=3.0),
        _area("Medium", Floor((), "scrub", terrain="medium")),
        _area("Heavy", Floor((), "marsh", terrain="heavy")),
        _area("Ultra-heavy", Floor((), "scree", terrain="ultra-heavy")),
        _area("Shallows", Floor((), "water", depth=0.5)),
        _area("Deep water", Floor((), "water", depth=3.0)),
        _area("Pit", Floor((), "earth", height=-2.0), "rectangle"),
        _area("Raised", Floor((), "stone", height=2.0), "rectangle"),
        _area("Stairs", Floor((), "stone", height=1.0, stairs=True), "rectangle"),
    ),
}

FIGURE = Field("figure", "Drawn as", "choice", choices=get_args(Figure))
WIDTH = Field("width", "Width (m)", "number", 0.2, 50)
HEXES_WIDE = Field("width", "Width (hexes)", "number", 0.2, 50)
OPEN = Field("open", "Open", "flag")
GROUND = Field("ground", "Ground", "choice", choices=get_args(Ground))


def settings(thing: Thing) -> list[Field]:
    if isinstance(thing, Lamp):
        return [Field("radius", "Lights (m)", "number", 0, 1000)]
    if isinstance(thing, Note):
        return [Field("text", "Text", "text", high=5000), Field("secret", "GM only", "flag")]
    if isinstance(thing, Floor):
        wet = thing.ground == "water"
        depth = Field("depth", "Depth (m)", "number", 0.1, 1000, blank="deep")
        terrain = Field("terrain", "Terrain", "choice", choices=get_args(TerrainClass))
        height = Field("height", "Height (m)", "number", -1000, 1000)
        crossing = (
            Field("stairs", "Stairs", "flag") if thing.height else Field("road", "Road", "flag")
        )
        return [GROUND, *([] if thing.room else [depth if wet else terrain, height, crossing])]
    door = [Field("locked", "Locked", "flag"), Field("secret", "Secret", "flag")]
    return [
        Field("height", "Height (m)", "number", 0.1, 1000, blank="full"),
        Field("structure", "Structure pts", "whole", 1, 100_000, blank="usual"),
        *(door if thing.kind == "door" else ()),
    ]


KIND = Field("kind", "Kind", "choice", choices=get_args(WallKind))
