"""Deals with the players' requests: each is checked, and carried out once or not at all."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from lanik_qt.engine.fog import party
from lanik_qt.engine.free_roll import in_the_open
from lanik_qt.engine.session import Session
from lanik_qt.engine.wishes import Petition, Walk, Wish, weigh
from lanik_qt.model.commands import Command, Declare
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Act
from lanik_qt.model.state import Game
from lanik_qt.net import messages as m
from lanik_qt.net.crier import Crier
from lanik_qt.net.register import Register, Seat

MOST_WAITING = 8


class Stage(Protocol):
    """Where the game is played."""

    @property
    def session(self) -> Session: ...

    @property
    def busy(self) -> bool:
        """The GM is in the middle of something that an act would break off."""

    def perform(self, command: Command, receipt: str) -> None:
        """Keeps the receipt together with the act. Raises `BadInput` if it cannot be done."""


class Waiting(NamedTuple):
    seat: Seat
    ask: m.Ask
    petition: Petition | None  # None for a character


def _given_as(game: Game, id: int, register: Register) -> str:
    """A man of a contact is played by whoever has his unit, unless he was given to another."""
    post = (one := game.fighters[id]).post
    if not (post and one.from_the_ranks) or register.player_of(one.name):
        return one.name
    battle = game.other_sites.get(post.site or 0)
    return battle.fighters.get(post.unit or 0, one).name if battle else one.name


def _kind(ask: m.Ask) -> object:
    return type(ask.request), getattr(ask.request, "id", 0)


class Clerk:
    def __init__(self, register: Register, stage: Stage, crier: Crier) -> None:
        self._register, self.stage, self._crier = register, stage, crier
        self._authors: deque[tuple[Act, Seat]] = deque(maxlen=50)
        self._around: tuple[Act | None, Act | None] = None, None  # the last act, and the undone
        self._party: tuple[object, list[int]] = None, []

    @property
    def held(self) -> str:
        """Why the players' view stands still."""
        game = self.stage.session.game
        if self._register.paused:
            return "The GM has paused the game."
        away = game.other_sites and not party(game)
        return "The GM is on another map." if away else ""

    def fighters_of(self, seat: Seat) -> tuple[int, ...]:
        game, his = self.stage.session.game, [name.casefold() for name in seat.fighters]
        if self._party[0] is not game:
            self._party = game, party(game)
        names = ((id, _given_as(game, id, self._register)) for id in self._party[1])
        return tuple(id for id, name in names if name.casefold() in his)

    def roll(self, by: str, dice: str) -> None:
        self.say(by, in_the_open(m.plain(dice)), rolled=True)

    def say(self, by: str, text: str, *, rolled: bool = False) -> None:
        if text := m.plain(text)[: m.LONGEST_REMARK]:
            chat = self._register.chat
            remark = m.Remark(chat[-1].number + 1 if chat else 0, by, text, rolled)
            self._register.chat = (*chat, remark)[-m.MOST_LINES :]

    def deal_with(self, seat: Seat, ask: m.Ask) -> None:
        try:
            match ask.request:
                case _ if seat.spectator:
                    raise BadInput("A spectator only watches.")
                case m.Say(text):
                    self.say(seat.name, text)
                case m.Ready(ready):
                    seat.ready = ask.segment * ready
                case m.Withdraw(None):
                    seat.waiting = []
                case m.Withdraw(id):
                    seat.waiting = [each for each in seat.waiting if _kind(each) != (Walk, id)]
                case m.Bring():
                    self._put_off(seat, ask)
                case m.Throw(dice):
                    self.roll(seat.name, dice)
                case wish:
                    self._wish(seat, ask, wish)
        except BadInput as error:
            seat.tell(str(error))
        seat.serial = ask.serial

    def _wish(self, seat: Seat, ask: m.Ask, wish: Wish) -> None:
        petition, leash = self._weighed(seat, ask, wish), self._register.leash
        excused = leash == "roam freely" and petition.weight == "too far"
        watched = leash == "wait for me" and petition.weight != "slight"
        if watched or (petition.objection and not excused):
            self._put_off(seat, ask)
        else:
            self._grant(seat, ask, petition)

    def _weighed(self, seat: Seat, ask: m.Ask, wish: Wish) -> Petition:
        session, glimpse = self.stage.session, self._crier.last(seat.key).glimpse
        if self.held or not glimpse:
            raise BadInput(self.held or "The game has yet to reach you.")
        if not (own := self.fighters_of(seat)) and seat.fighters:
            raise BadInput("Your fighter is not in play here.")
        if ask.segment != session.game.segment:
            segment = session.ruleset.terms.of(session.game).segment
            raise BadInput(f"The {segment} ended before that was carried out.")
        public = self._crier.lookout.view.game
        return weigh(wish, session, own, glimpse.game, public)

    def _put_off(self, seat: Seat, ask: m.Ask) -> None:
        """It takes the place of one of its kind for the same fighter."""
        others = [each for each in seat.waiting if _kind(each) != _kind(ask)]
        if len(others) >= MOST_WAITING:
            raise BadInput("Too much of yours is waiting for the GM already.")
        seat.waiting = [*others, ask]

    def _grant(self, seat: Seat, ask: m.Ask, petition: Petition) -> None:
        if isinstance(petition.command, Declare) and len(self.fighters_of(seat)) == 1:
            seat.ready = ask.segment
        try:
            self._perform(petition.command, seat, ask)
        except BadInput:  # the cause may be a secret
            raise BadInput("That cannot be done now.") from None
        if petition.remark:
            seat.tell(petition.remark)

    def _perform(self, command: Command, seat: Seat, ask: m.Ask) -> None:
        before = self.stage.session.history.last
        self.stage.perform(command, f"{seat.key} {ask.serial}")
        if (act := self.stage.session.history.last) and act is not before:
            self._authors.append((act, seat))

    def taken_back(self) -> str:
        """After each change. A player is told of an undo or a redo of his act, and so is the GM."""
        history = self.stage.session.history
        (last, undone), self._around = self._around, (history.last, history.undone)
        for act, seat in self._authors:
            what = act.label.rpartition("’s ")[2]
            if act is undone and act is history.last:
                seat.tell(f"The GM has brought back your {what}.")
            elif act is last and act is history.undone:
                seat.ready = 0
                seat.tell(f"The GM has taken back your {what}.")
                return f"That undid {seat.name}’s {what}. Ctrl+Y brings it back."
        return ""

    def waiting(self, before: Sequence[Waiting]) -> Iterator[Waiting]:
        """As each stands now. One that can no longer be done is dropped, and its player told.

        In a pause each stays as it was `before`, or he would learn what the GM does in it.
        """
        for seat in self._register.seats.values():
            for ask in seat.waiting:
                if not isinstance(ask.request, Wish):
                    yield Waiting(seat, ask, None)
                elif self._register.paused:
                    yield from (each for each in before if each.ask is ask)
                elif self._crier.last(seat.key).glimpse and not self.held:
                    try:
                        yield Waiting(seat, ask, self._weighed(seat, ask, ask.request))
                    except BadInput as error:
                        self.strike_off(seat, ask, str(error))

    def allow(self, seat: Seat, ask: m.Ask) -> None:
        if ask in seat.waiting and isinstance(ask.request, Wish):
            self.strike_off(seat, ask)
            try:
                self._grant(seat, ask, self._weighed(seat, ask, ask.request))
            except BadInput as error:
                seat.tell(str(error))

    def strike_off(self, seat: Seat, ask: m.Ask, why: str = "") -> None:
        seat.waiting = [each for each in seat.waiting if each is not ask]
        if why:
            seat.tell(why)
