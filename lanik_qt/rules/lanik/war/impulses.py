"""What a unit does without orders: it flees, turns at bay, or runs ahead."""

import math

from lanik_qt.model.plane import ahead, angle_between, bearing, toward
from lanik_qt.model.reports import Report
from lanik_qt.model.units import Order
from lanik_qt.rules.lanik.war.field import Fray
from lanik_qt.rules.lanik.war.looks import pace
from lanik_qt.rules.lanik.war.march import SHARP, dash


def flee(fray: Fray, id: int) -> None:
    """Through its friends. Off the map it is gone, and before a wall it gives itself up."""
    block, near = fray.blocks[id], list(fray.touching(id)) or fray.enemies(id)[:2]
    threats = [toward(block.at, fray.blocks[n].at, 1) for n in near if not fray.fighters[n].routed]
    middle = tuple(sum(axis) / len(threats) for axis in zip(*threats, strict=True))
    parted = threats and math.dist(middle, block.at) > 0.1
    away = (
        bearing((middle[0], middle[1]), block.at) if parted else block.facing + 90 * bool(threats)
    )
    going = fray.going(id, fray.survey.footing(block.at))
    far = pace(fray.fighters[id], fray.house, hurry=True) * going
    stop = fray.field.advance(id, away, far, lambda _: False)
    end, (wide, high) = ahead(block.at, away, stop.far), fray.game.board.size
    at = max(0, min(wide, end[0])), max(0, min(high, end[1]))
    fray.put(id, block._replace(at=at, facing=away))
    if math.dist(at, block.at) > 1:
        fray.play.tell(Report("move", f"{fray.name(id)}: flees", actor=id, way=(block.at, at)))
    fray.toil[id] = 1
    cornered = stop.wall is not None and stop.far < block.depth
    if fray.fighters[id].unit and (cornered or not fray.game.board.holds(end)):
        for hero in filter(fray.up, fray.heroes.get(id, [])):
            fray.play.place(hero, at)
            fray.play.change(hero, routed=True)
        fray.mark(id, gone="surrendered" if cornered else "fled", hunted=False)
        fray.field.place(id, None)
        words = "is cornered, and surrenders" if cornered else "has left the field"
        fray.say(id, words, kind="fall")


def face_about(fray: Fray, id: int) -> None:
    """One that is beset only from the side or behind turns, if its drill holds."""
    met = {n: fray.touching(id)[n] for n in fray.pinning(id)}
    aside = met and all(touch.face != "front" for touch in met.values())
    if aside and fray.passes(fray.drill(id) - 3 * fray.unit(id).disorder):
        other = max(met, key=lambda n: met[n].open)
        fray.dress(id, other)
        fray.say(id, f"turns to face {fray.name(other)}")


def runs_ahead(fray: Fray, id: int) -> None:
    """The eager charge what is before them, whatever their orders."""
    unit, block = fray.unit(id), fray.blocks[id]
    if (
        unit.discipline >= fray.house["eager"]
        or fray.order(id).target
        or fray.sheet(id).shoots
        or fray.sheet(id).machine
    ):
        return
    reach = pace(fray.fighters[id], fray.house, hurry=True) + dash(fray, id)
    for foe in (n for n in fray.enemies(id)[:2] if fray.fighters[n].unit):
        before = angle_between(block.facing, bearing(block.at, fray.blocks[foe].at)) <= SHARP
        if before and fray.field.gap(id, foe) <= reach and not fray.field.manned(id):
            if not fray.passes(unit.discipline + fray.command(id) // 3 * unit.led):
                fray.give(id, Order(target=foe, hurry=True))
                fray.shake(id)
                fray.say(id, f"charges {fray.name(foe)} without orders", private=True)
                fray.hearten(
                    foe, -fray.house["fright"] * (fray.unit(foe).morale < fray.house["timid"])
                )
            return
