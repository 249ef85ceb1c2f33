"""The fields of a Foundry scene, under the names of every version."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, field

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Size = Annotated[float, Meta(ge=0, le=1e9)]
GridSize = Annotated[float, Meta(ge=1, le=1e9)]


class Grid(Struct):
    size: GridSize = 100
    type: int = 1
    distance: Size | None = None
    units: str | None = None


class Texture(Struct, rename="camel"):
    src: str | None = None
    offset_x: Number | None = None
    offset_y: Number | None = None
    scale_x: Number | None = None
    scale_y: Number | None = None
    rotation: Number | None = None

    @property
    def transformed(self) -> bool:
        return bool(self.rotation) or not {self.scale_x, self.scale_y} <= {None, 1}


class Elevation(Struct):
    bottom: Number | None = None


class Level(Struct):
    id: str | None = field(default=None, name="_id")
    name: str | None = None
    background: Texture | None = None
    foreground: Texture | None = None
    textures: Texture | None = None
    elevation: Elevation | None = None


class Placed(Struct, kw_only=True, rename="camel"):
    levels: list[str] | None = None  # with none it is on every level


class SceneWall(Placed):
    c: tuple[Number, Number, Number, Number]
    move: int | None = None
    sight: int | None = None
    sense: int | None = None
    door: int | None = None
    ds: int | None = None
    dir: int | None = None
    flags: Any = None


class Glow(Struct):
    dim: Number | None = None
    bright: Number | None = None
    color: str | int | None = None
    angle: Number | None = None
    luminosity: Number | None = None
    negative: bool | None = None


class Light(Placed):
    x: Number
    y: Number
    hidden: bool | None = None
    config: Glow | None = None
    dim: Number | None = None
    bright: Number | None = None
    tint_color: str | int | None = None
    angle: Number | None = None


class Pin(Placed):
    x: Number
    y: Number
    text: str | None = None


class Box(Struct):
    width: Number | None = None
    height: Number | None = None


class Drawing(Pin):
    hidden: bool | None = None
    shape: Box | None = None
    width: Number | None = None
    height: Number | None = None


class Scene(Struct, rename="camel"):
    """Placed things stay raw, so that a damaged one does not spoil the rest."""

    grid: Grid | GridSize
    name: str | None = None
    width: Size | None = None
    height: Size | None = None
    padding: Annotated[float, Meta(ge=0, le=10)] | None = None
    grid_type: int = 1
    grid_distance: Size | None = None
    grid_units: str | None = None
    shift_x: Number | None = None
    shift_y: Number | None = None
    img: str | None = None
    background: Texture | None = None
    foreground: object = None
    levels: list[Level | str] | None = None  # a bare id when the level is stored apart
    initial_level: str | None = None
    flags: Any = None
    walls: list[Raw] | None = None
    lights: list[Raw] | None = None
    notes: list[Raw] | None = None
    drawings: list[Raw] | None = None
    tokens: list[Raw] | None = None
    tiles: list[Raw] | None = None
    sounds: list[Raw] | None = None
    templates: list[Raw] | None = None
    regions: list[Raw] | None = None


def flag(flags: object, module: str, key: str) -> object:
    """Add-ons write whatever they like into flags."""
    own = flags.get(module) if isinstance(flags, dict) else None
    return own.get(key) if isinstance(own, dict) else None
