"""Men who fight in a line: forming it, holding it and taking it forward."""

import math
from collections.abc import Iterator, Sequence

from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.march import March, Order
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point, ahead, bearing, cut_at, frame, length, toward

_FEWEST, _RALLY = 3, 12.0
_SPACING, _DEPTH = 1.06, 1.15  # widths


def companies(band: Band, ids: Sequence[int]) -> Iterator[list[Body]]:
    """Those who are near enough to one another to make a line, or are part of one."""
    left, formed = [band.bodies[id] for id in ids], _formed(band)
    while left:
        men = [left.pop(0)]
        for man in men:
            men += (near := [b for b in left if math.dist(b.at, man.at) <= _RALLY])
            left = [body for body in left if body not in near]
        if len(men) >= _FEWEST or any(man.id in formed for man in men):
            yield men


def _formed(band: Band) -> set[int]:
    return {id for line in band.survey.lines for id in line.members}


def fighting_line(band: Band, men: Sequence[Body]) -> bool:
    """Whether comrades of theirs are already holding off the enemy in a line."""
    engaged = (band.bodies[id] for id in _formed(band) & band.survey.contacts.keys())
    return any(
        body.side == band.side and math.dist(body.at, man.at) <= 4 * man.width
        for body in engaged
        for man in men
    )


def hold(band: Band, march: March, men: Sequence[Body]) -> list[int]:
    """The rules step a rear rank up into a gap. Returns those who are of more use elsewhere."""
    formed, spare = _formed(band), []
    rear = {id for line in band.survey.lines for id in line.rear}
    for man in men:
        needed = band.loose if man.id in rear else _holds_it_together(band, man.id)
        if man.id in formed and needed and not band.restless:
            march.stay(man.id, "stands ready to fill a gap" if man.id in rear else "holds the line")
        elif (upon := _upon(band, man)) and not (band.restless or _faces_any(band, man, upon)):
            enemy = min(upon, key=lambda body: math.dist(body.at, man.at))
            text = f"turns on {band.game.fighters[enemy.id].name}"
            march.stay(man.id, text, bearing(man.at, enemy.at))
        else:
            spare.append(man.id)
    return spare


def _holds_it_together(band: Band, id: int) -> bool:
    members = (
        band.bodies[man]
        for line in band.survey.lines
        if id in line.members[1:-1] or (id in line.members and len(line.members) <= _FEWEST)
        for man in line.members
    )
    return any(_faces_any(band, man, _upon(band, man)) for man in members)


def _faces_any(band: Band, man: Body, enemies: list[Body]) -> bool:
    """A line that is only taken in the flank or the rear holds off no one."""
    return any(man.faces(enemy.at, band.house["front_arc"]) for enemy in enemies)


def _upon(band: Band, man: Body) -> list[Body]:
    enemies = (band.bodies[id] for id in band.survey.contacts.get(man.id, ()))
    return [enemy for enemy in enemies if not enemy.beaten]


def draw_up(band: Band, march: March, men: list[Body]) -> list[int]:
    """Facing the enemy, here or a walk nearer. Returns those who find no place."""
    ids = [man.id for man in men]
    middle = sum(m.at[0] for m in men) / len(men), sum(m.at[1] for m in men) / len(men)
    enemy = min(band.enemies, key=lambda body: math.dist(body.at, middle))
    leader = min(men, key=lambda man: math.dist(man.at, middle) + math.dist(man.at, enemy.at))
    waits = band.may_wait(leader.id)
    if waits and all(m.id in _formed(band) and m.off_front(enemy.at) <= 50 for m in men):
        for id in ids:
            march.stay(id, "holds the line")
        return []
    approach = march.approach(leader.id, [*ids, enemy.id])
    way = approach.to(enemy.at)
    if not way or way.door or len(way.path) < 2 or band.restless:
        return ids
    short = length(way.path) - enemy.radius - leader.radius - 0.7 * leader.reach
    far = 0.0 if waits else max(0.0, min(short, *(march.budget(id, "walk") for id in ids)))
    anchor = cut_at(way.path, far)[-1]
    front = bearing(anchor, cut_at(way.path, far + 3)[-1])
    men = sorted(men, key=lambda man: -round(frame(anchor, front, man.at)[0], 1))
    abreast = len(men) if len(men) < 2 * _FEWEST else math.ceil(len(men) / 2)
    width, left = max(man.width for man in men), []
    text = "forms a line" if waits else "advances in line"
    for rank in range(len(men)):
        centre = ahead(anchor, front, -rank * _DEPTH * width)
        places = _rank(march, leader.id, ids, centre, front, width, min(abreast, len(men)))
        if len(places) < (1 if rank else 2):
            break
        row, men = men[: len(places)], men[len(places) :]
        row.sort(key=lambda man: frame(anchor, front, man.at)[1])
        for man, place in zip(row, places, strict=True):
            if (step := march.approach(man.id, ids).to(place)) and step.arrives:
                march.go(Order(man.id, text), step, "run", front)
            else:
                left.append(man.id)
    return [*left, *(man.id for man in men)]


def fall_in(band: Band, march: March, body: Body, ranks: list[int]) -> None:
    """Behind the line, so that the enemy meets that first."""
    places = [march.moved.get(id, band.bodies[id]).at for id in ranks]
    enemy = band.nearest(body, 1)[0].at
    man = min(places, key=lambda at: math.dist(at, body.at))
    if math.dist(body.at, enemy) < math.dist(man, enemy) + 1 and math.dist(man, body.at) < _RALLY:
        approach = march.approach(body.id)
        spot = approach.ground.free_spot(toward(man, enemy, -3 * body.width), man)
        if spot and (way := approach.to(spot)) and way.arrives:
            march.go(Order(body.id, "falls in behind the line"), way, "run", bearing(spot, enemy))
            return
    march.stay(body.id, "lets the enemy come")


def _rank(
    march: March, leader: int, ids: list[int], centre: Point, front: float, width: float, most: int
) -> list[Point]:
    """From left to right, as many as there is room for."""
    ground = march.approach(leader, ids).ground
    places = [centre] if most and ground.fits(centre) else []
    ends = [(0, -90), (-1, 90)]
    while places and ends and len(places) < most:
        end, turn = ends.pop(0)
        place = ahead(places[end], front + turn, _SPACING * width)
        if ground.fits(place) and ground.clear(places[end], place):
            places.insert(len(places) * -end, place)
            ends.append((end, turn))
    return places
