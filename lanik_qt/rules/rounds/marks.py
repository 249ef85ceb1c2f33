"""Who fights whom, reach and range, as marks for the map."""

from collections.abc import Iterator
from functools import lru_cache

from lanik_qt.model.facts import Body
from lanik_qt.model.marks import Mark, Shape, Tone
from lanik_qt.model.plane import ahead, between, toward
from lanik_qt.rules.rounds.blows import Blow
from lanik_qt.rules.rounds.plans import Anywhere, opponent


@lru_cache(maxsize=2048)
def _link(shape: Shape, a: Body, b: Body, tone: Tone) -> Mark:
    return Mark(
        shape, (toward(a.at, b.at, a.radius * 0.85), toward(b.at, a.at, b.radius * 0.85)), tone
    )


def overview(at: Anywhere) -> Iterator[Mark]:
    bodies = at.survey.bodies
    foes = {id: opponent(at, id) for id in at.survey.contacts if not at.fighters[id].hidden}
    for id, foe in foes.items():
        if foe and (foes.get(foe) != id or id < foe):
            yield _link("line" if foes.get(foe) == id else "arrow", bodies[id], bodies[foe], "warn")
    for id in at.fighters:
        target = at.turn(id).target
        if target and target != foes.get(id) and at.up(target) and at.up(id):
            yield _link("dashes", bodies[id], bodies[target], "warn")


def reach(at: Anywhere, id: int) -> Iterator[Mark]:
    body = at.survey.bodies[id]
    if "attack" in at.rules.actions and not body.fallen:
        yield Mark("ring", (body.at,), "plain", radius=body.radius + body.reach)


def ranges(at: Anywhere, id: int) -> Iterator[Mark]:
    body = at.survey.bodies[id]
    for name, units in at.rules.bands(at.fighters[id]).items() if not body.fallen else ():
        far, way = units * at.terms.unit_metres, body.facing - 20
        if at.hexes:
            yield Mark("contour", (), "faint", rings=(at.hexes.rim(body.at, units),))
            way = round(way / 60) * 60
        else:
            yield Mark("ring", (body.at,), "faint", radius=far)
        yield Mark("tag", (ahead(body.at, way, far),), "faint", f"{name} {at.terms.units(units)}")


def attack(at: Anywhere, blow: Blow) -> Iterator[Mark]:
    actor, target = (at.survey.bodies[id] for id in blow.aim[:2])
    tone: Tone = "bad" if blow.reason else "plain"
    yield _link("dashes" if blow.reason else "arrow", actor, target, tone)
    if blow.reason or blow.setting.cover:
        far = at.terms.far(blow.setting.distance * at.terms.unit_metres)
        yield Mark("tag", (between(actor.at, target.at),), tone, far)
    for other in map(at.survey.bodies.__getitem__, at.rules.also_struck(at, blow)):
        yield Mark("ring", (other.at,), "warn", radius=other.radius * 1.25)
    if not (cover := blow.setting.cover):
        yield from reach(at, actor.id)
        return
    yield Mark("area", cover.cone, "faint")
    yield from (Mark("bar", barrier, "bad") for barrier in cover.barriers)
    if hidden := round(100 * (cover.solid + cover.soft)):
        above = target.at[0], target.at[1] - 1.5 * target.radius
        yield Mark("tag", (above,), "warn", f"{hidden}% covered")
