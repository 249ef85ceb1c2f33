"""With no enemy in sight: to where one was last seen, and then on a round of the map."""

import math
from collections.abc import Iterator
from itertools import islice

from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.handing import bear_in_mind
from lanik_qt.engine.autoplay.march import March, Order
from lanik_qt.geometry.haunts import lookouts
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point, length

_TRIED = 60


def search(band: Band, march: March, body: Body) -> None:
    id, approach, goal = body.id, march.approach(body.id), None
    for goal in islice(_goals(band, body), _TRIED):
        way = approach.to(goal) if math.dist(goal, body.at) > body.width else None
        # His comrades may be standing on the very spot.
        taken = math.dist(goal, body.at) < 4 * body.width and not approach.ground.fits(goal)
        if way and (way.door or (length(way.path) > body.width and not taken)):
            march.go(Order(id, "looks for the enemy"), way, "run")
            break
    else:
        march.stay(id, "finds no way to the enemy" if band.enemies else "sees no one")
    bear_in_mind(band.play, id, lead=goal)


def _goals(band: Band, body: Body) -> Iterator[Point]:
    """He leaves out what he can see from where he stands, unless that is all there is."""
    fighter, places = band.game.fighters[body.id], lookouts(band.survey.walls)
    lead, barriers = fighter.mind.lead, band.survey.terrain.barriers
    if lead and lead not in places:
        yield lead
    # Two sides who went the same way round would never meet.
    onward = 1 if band.game.side_number(fighter.side) % 2 else -1
    first = min(range(len(places)), key=lambda n: math.dist(places[n], lead or body.at))
    tour = [places[(first + onward * n) % len(places)] for n in range(len(places))]
    if not body.blind and (body.dark_sight or band.game.light != "dark"):
        eye = band.survey.terrain.vision.eye(body)
        yield from (at for at in tour if any(p.top > eye for p in barriers.in_sight(body.at, at)))
    yield from tour
