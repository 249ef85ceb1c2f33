"""With no enemy in sight: to where one was last seen, and then on a round of the map."""

import math

from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.handing import bear_in_mind
from lanik_qt.engine.autoplay.march import March, Order
from lanik_qt.geometry.haunts import lookouts
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point, length

_TRIED = 40


def search(band: Band, march: March, body: Body) -> None:
    id, fighter, approach = body.id, band.game.fighters[body.id], march.approach(body.id)
    places, lead = lookouts(band.survey.walls), fighter.mind.lead
    # Two sides who go the same way round would never meet.
    onward = 1 if band.game.side_number(fighter.side) % 2 else -1
    nearest = min(range(len(places)), key=lambda n: math.dist(places[n], lead or body.at))
    leads: list[Point] = [lead] if lead else []
    leads += (places[(nearest + onward * n) % len(places)] for n in range(bool(lead), _TRIED))
    for goal in dict.fromkeys(leads):
        route = approach.route(goal)
        if not route or (length(route) < 3 * body.width and len(route) == 2):
            continue
        way = approach.to(goal)
        if way and (way.door or length(way.path) > body.width or length(route) > 6 * body.width):
            bear_in_mind(band.play, id, lead=goal)
            march.go(Order(id, "looks for the enemy"), way, "run")
            return
    bear_in_mind(band.play, id, lead=goal)
    march.stay(id, "finds no way to the enemy" if band.enemies else "sees no one")
