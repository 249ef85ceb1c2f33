"""Handing fighters to the app, and taking them back."""

import math
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from lanik_qt.model.commands import HandOver
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Mind
from lanik_qt.rules.play import Play

_AFAR = 4.0  # metres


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


def raise_alarm(play: Play, reports: Iterable[Report]) -> None:
    """An attack tells the victim's side where it came from, even if they see no one."""
    sides = {}
    for report in reports:
        victim = play.fighters.get(report.target or 0)
        if report.strike and victim and victim.automatic:
            attacker = play.fighters[report.strike[0]]
            if math.dist(attacker.at, victim.at) > _AFAR and attacker.side != victim.side:
                sides[victim.side] = attacker.at
                bear_in_mind(play, victim.id, stung=attacker.at)
    for id, fighter in list(play.fighters.items()) if sides else ():
        if fighter.automatic and fighter.side in sides:
            bear_in_mind(play, id, lead=sides[fighter.side])
