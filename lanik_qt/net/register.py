"""What a host and a guest keep of a table, so that either can be killed and come back."""

import hashlib
import secrets
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from lanik_qt.engine.hearsay import Manner
from lanik_qt.files.autosave import same_evening
from lanik_qt.files.folders import user_folder
from lanik_qt.files.reading import naming
from lanik_qt.files.writing import write_safely
from lanik_qt.net.addresses import EVERYWHERE, PORT
from lanik_qt.net.messages import Ask, Remark

Leash = Literal["wait for me", "follow the rules", "roam freely"]
# No two of these are taken for each other when they are read out or copied.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
T = TypeVar("T")


def new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(3)) for _ in range(2))


def key_for(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Witnessed(Struct, frozen=True, array_like=True):
    """A line of a seat's log, as a place in the game's."""

    act: int
    report: int
    manner: Manner
    mark: int  # of the game and the report's words, since the next game to be hosted may be another


class Seat(Struct):
    key: str
    name: str
    spectator: bool = False
    passing: bool = False
    fighters: tuple[str, ...] = ()  # by name, so that they are his in the next game too
    serial: int = 0
    ready: int = 0  # for the end of this segment
    waiting: list[Ask] = []
    word: tuple[int, str] = (0, "")
    log: tuple[Witnessed, ...] = ()
    other_logs: list[tuple[Witnessed, ...]] = []  # of the games before, the latest first

    def tell(self, words: str) -> None:
        self.word = self.word[0] + 1, words


class Register(Struct):
    name: str = ""
    bind: str = EVERYWHERE
    port: int = PORT
    code: str = ""
    leash: Leash = "follow the rules"
    exact: bool = False
    paused: bool = False
    veiled: bool = False  # the table screen is blacked out or frozen
    seats: dict[str, Seat] = {}
    chat: tuple[Remark, ...] = ()
    used: float = 0.0  # when it was last kept

    def begin(self) -> None:
        """Hosting anew. A pause or a veil is the GM's to lift, until another evening."""
        self.code = new_code()
        if not same_evening(self.used):
            self.paused, self.veiled, self.chat = False, False, ()

    def player_of(self, fighter: str) -> Seat | None:
        his = (
            s for s in self.seats.values() if fighter.casefold() in map(str.casefold, s.fighters)
        )
        return next(his, None)

    def settle(self, receipt: str) -> None:
        """The game's journal has that request as an act, whether or not this had been told."""
        key, _, serial = receipt.partition(" ")
        if seat := self.seats.get(key):
            seat.serial = max(seat.serial, int(serial))
            seat.waiting = [ask for ask in seat.waiting if ask.serial != int(serial)]


class Ticket(Struct):
    """A guest's, to one seat."""

    fingerprint: str
    name: str
    spectator: bool
    token: str
    table: str = ""
    address: str = ""  # empty until he has been let in


class Wallet(Struct):
    name: str = ""
    tickets: list[Ticket] = []  # the latest first

    @property
    def seats(self) -> list[Ticket]:
        return [ticket for ticket in self.tickets if ticket.address]


def path_of(name: str) -> Path:
    return user_folder("network") / f"{name}.json"


def read(name: str, kind: type[T]) -> T:
    """Without it, all that is lost is that players must join anew."""
    try:
        return msgspec.json.decode(path_of(name).read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError):
        return kind()


def keep(name: str, record: Register | Wallet) -> None:
    with naming(path := path_of(name)):
        write_safely(path, msgspec.json.encode(record), private=True)
