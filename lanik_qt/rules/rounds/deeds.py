"""What a fighter can do besides attacking."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lanik_qt.model.commands import Perform
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.protocol import Deed
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.plans import Anywhere

KEYS = {
    "initiative": ("Roll initiative", "Shift+I"),
    "hold": ("Hold, or stop holding", "H"),
    "surrender": ("Surrender", "Shift+S"),
}


class Offer(NamedTuple):
    deed: Deed
    do: Callable[[Any, int], None]  # with the bout, and who does it


def common(at: Anywhere, id: int) -> Iterator[Offer]:
    turn, out = at.turn(id), None if at.up(id) else "He is out of the fight."
    if not turn.order:
        deed = Deed("initiative", "Roll initiative for all", out, leave=True)
        yield Offer(deed, _open_round)
    yield Offer(Deed("hold", "Stop holding" if turn.holding else "Hold", out), _hold)
    yielded = at.sheet(id).surrendered
    yield Offer(Deed("surrender", "Fight on" if yielded else "Surrender", out, True), _surrender)


def _open_round(bout: Bout[Any, Any], _by: int) -> None:
    bout.rules.open_round(bout)
    if not any(bout.turn(each).order for each in bout.fighters):
        raise BadInput("No one has an enemy in view.")


def _hold(bout: Bout[Any, Any], id: int) -> None:
    bout.note(id, holding=(holds := not bout.turn(id).holding))
    bout.say(id, "holds his action" if holds else "holds no longer", private=True)


def _surrender(bout: Bout[Any, Any], id: int) -> None:
    bout.write(id, surrendered=(yields := not bout.sheet(id).surrendered))
    bout.say(id, "surrenders" if yields else "fights on", kind="fall" if yields else "order")


def perform(bout: Bout[Any, Any], order: Perform) -> None:
    """By each who can."""
    refusal, done = "Select a fighter first.", False
    for id in order.ids:
        offers = bout.rules.offers(bout, id, order.item)
        offer = next((offer for offer in offers if offer.deed.name == order.deed), None)
        if offer and not offer.deed.reason:
            offer.do(bout, id)
            bout.measure_again()
            done = True
        else:
            refusal = (offer and offer.deed.reason) or f"{bout.name(id)} cannot do that now."
    if not done:
        raise BadInput(refusal)
