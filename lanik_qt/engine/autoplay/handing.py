"""Handing fighters to the app, and taking them back."""

from typing import Any

from msgspec.structs import replace

from lanik_qt.model.commands import HandOver
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Mind
from lanik_qt.rules.play import Play


def bear_in_mind(play: Play, id: int, **fields: Any) -> None:
    mind = play.fighters[id].mind
    if (changed := replace(mind, **fields)) != mind:
        play.change(id, mind=changed)


def hand_over(play: Play, order: HandOver) -> None:
    if not order.ids:
        raise BadInput("Select a fighter first.")
    for id in order.ids:
        if order.lasting:
            play.change(id, automatic=True)
            bear_in_mind(play, id, lent=order.lasting == "segment")
        else:
            play.change(id, automatic=False, mind=Mind())
