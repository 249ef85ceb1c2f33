"""All that goes over the wire. Each message is one MessagePack value."""

from hashlib import blake2s
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct

from lanik_qt import __version__
from lanik_qt.engine.chart import Cell
from lanik_qt.engine.glimpse import Eyeful
from lanik_qt.engine.leaves import Leaf
from lanik_qt.engine.wishes import Id, Wish, Word
from lanik_qt.files.pictures import open_picture
from lanik_qt.model.board import FARTHEST, Place
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report

# A player's app explains attacks by its own rules, so they must be the host's.
VERSION = __version__.rpartition(".")[0]
LARGEST_REQUEST, LARGEST_NEWS = 1_000_000, 128_000_000  # bytes
LONGEST_NAME, LONGEST_REMARK, MOST_LINES = 30, 500, 200
MOST_PIXELS = 24_000_000  # of a map's picture
MOST_TILES = 2500  # more than any map has
Pixels = Annotated[int, Meta(ge=0, le=2**14)]


def plain(text: str) -> str:
    """On one line, with nothing invisible that could reorder it or pass for another."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


class _Message(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Greeting(Struct):
    """The part of a hello that every version has."""

    version: Word


class Hello(_Message, frozen=True):
    version: Word
    name: Word
    token: Word  # he makes it up, and it is his key to the seat from then on
    code: Word = ""
    spectator: bool = False
    passing: bool = False  # he will not be back
    tiles: Annotated[frozenset[bytes], Meta(max_length=MOST_TILES)] = frozenset()  # by digest


class Say(_Message, frozen=True):
    text: Annotated[str, Meta(max_length=LONGEST_REMARK)]


class Throw(_Message, frozen=True):
    dice: Word


class Ready(_Message, frozen=True):
    ready: bool


class Bring(_Message, frozen=True):
    character: bytes  # his file


class Withdraw(_Message, frozen=True):
    """All that waits for the GM, or only the move of one fighter."""

    walker: Id | None = None


Request = Wish | Say | Throw | Ready | Bring | Withdraw


class Ask(_Message, frozen=True):
    serial: Id  # one that the host has had before is not carried out again
    segment: Id
    request: Request


class Ping(_Message, frozen=True):
    at: Place
    by: Word = ""


class Glass(_Message, frozen=True):
    """How many squares a spectator's screen shows at true scale."""

    across: Annotated[float, Meta(ge=1, le=1000)]
    down: Annotated[float, Meta(ge=1, le=1000)]


class Refusal(_Message, frozen=True):
    """It is the same in every version."""

    reason: str
    final: bool = True


NO_SEAT = Refusal("You have no seat at this table any more. Ask the GM for the code.")
TAKEN_BACK = Refusal("The GM has taken back your seat.")


class Knocked(_Message, frozen=True):
    """The GM has yet to let him in."""


class Fellow(Struct, frozen=True):
    name: str
    plays: bool  # he is here, and has a fighter
    ready: bool


class Framing(Struct, frozen=True):
    """The GM's settings of the table screen."""

    blackout: bool = False
    true_scale: bool = False
    locked: bool = False
    centre: Place | None = None
    turns: Annotated[int, Meta(ge=0, le=3)] = 0


class Status(Struct, frozen=True):
    table: str
    name: str
    spectator: bool
    serial: Id  # of his latest request that the host has dealt with, and will not forget
    own: tuple[int, ...] = ()
    exact: bool = False
    held: str = ""  # why the game stands still
    waiting: tuple[Wish | None, ...] = ()  # for the GM; None is his character
    word: tuple[int, str] = (0, "")  # the latest answer to him, and a number that tells it apart
    company: tuple[Fellow, ...] = ()
    framing: Framing | None = None
    given: bool = False  # he has a fighter, here or elsewhere


class Line(Struct, frozen=True, omit_defaults=True):
    number: int
    segment: Id
    report: Report
    elsewhere: bool = False  # on another map than the line before


class Remark(Struct, frozen=True):
    number: int
    by: str  # empty for the GM
    text: str
    rolled: bool = False  # by the GM’s app, so that no one can type a good roll


class News(_Message, frozen=True):
    """What has changed since the last on this connection."""

    status: Status | None = None
    ruleset: str = ""  # of a game that comes whole
    game: bytes = b""  # whole or as events, in the form of a saved game
    eyeful: Eyeful | None = None
    lines: tuple[int, tuple[Line, ...]] | None = None  # those that follow this number
    chat: tuple[int, tuple[Remark, ...]] | None = None
    new_map: bool = False  # the ground that was sent is void

    def __post_init__(self) -> None:
        """A mark has no bounds of its own, since nothing else reads one from outside."""
        for glow in self.eyeful.glows if self.eyeful else ():
            numbers = chain([glow.radius], *glow.points, *chain(*glow.rings))
            near = all(abs(number) <= 2 * FARTHEST for number in numbers)
            if glow.shape != "glow" or not (glow.points and near):
                raise ValueError("a torch’s light is out of bounds")


class Ground(_Message, frozen=True):
    leaves: tuple[tuple[Cell, Leaf | None], ...]


class Tile(_Message, frozen=True):
    """A part of the map's picture, black where they have not been."""

    size: tuple[Pixels, Pixels]  # of the whole
    at: tuple[Pixels, Pixels]
    jpeg: bytes

    def __post_init__(self) -> None:
        """Qt would read any format that it knows, and an SVG can name files."""
        try:
            image = open_picture(self.jpeg)
        except BadInput as error:
            raise ValueError(error) from None
        if image.format != "JPEG" or image.width * image.height > MOST_PIXELS:
            raise ValueError("a tile must be a JPEG no larger than a map’s picture")

    @property
    def digest(self) -> bytes:
        return blake2s(repr((self.size, self.at)).encode() + self.jpeg, digest_size=12).digest()


class Again(_Message, frozen=True):
    """In place of a tile that his hello said he holds."""

    digest: bytes


FromGuest = Ask | Ping | Glass
FromHost = Refusal | Knocked | News | Ground | Tile | Again | Ping
