"""One turn of a large battle: orders, volleys, hand combat and morale."""

from lanik_qt.model.reports import Report
from lanik_qt.model.units import COHESION
from lanik_qt.rules.lanik.health import is_out
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.war import fighting, impulses, march, morale, volleys
from lanik_qt.rules.lanik.war.field import HOLD, Fray
from lanik_qt.rules.play import Play

_REST = 2


def resolve_turn(play: Play) -> None:
    fray = Fray(play)
    _move(fray)
    volleys.loose(fray)
    bring_the_heroes(fray)
    fighting.fight(fray)
    morale.take_stock(fray)
    riders = (n for n in fray.blocks if fray.sheet(n).mounted and not fray.fighters[n].routed)
    quarries = {fray.order(n).target for n in riders}
    for id in [id for id in fray.blocks if fray.fighters[id].unit]:
        recover(fray, id, ridden_down=id in quarries)
    for id, one in fray.fighters.items():
        if one.order and (id not in fray.blocks or fray.order(id) == HOLD):
            play.change(id, order=None)
    come_round(play, int(play.house["battle_turn"]))
    play.set(segment=play.scene.segment + 1)


def come_round(play: Play, segments: int) -> None:
    """Individuals who are stunned or knocked out."""
    for id, one in list(play.fighters.items()):
        sheet = sheet_of(one)
        if (sheet.stunned or sheet.knocked_out) and not (one.unit or one.enters):
            stunned, out = (max(0, left - segments) for left in (sheet.stunned, sheet.knocked_out))
            write(play, id, stunned=stunned, knocked_out=out)
            if sheet.knocked_out and not (sheet.asleep or is_out(play.fighters[id], play.house)):
                play.change(id, posture="standing")
                play.tell(Report("order", f"{one.name} comes round", target=id))


def _move(fray: Fray) -> None:
    for id in [id for id in fray.blocks if fray.fighters[id].routed and fray.fighters[id].unit]:
        morale.rally(fray, id)
    tied = {id for id in fray.blocks if fray.pinning(id)}
    for id in [id for id in fray.blocks if fray.fighters[id].routed]:
        impulses.flee(fray, id)
    formed = [id for id in fray.blocks if not fray.fighters[id].routed]
    for id in (id for id in formed if fray.fighters[id].unit):
        (impulses.face_about if id in tied else impulses.runs_ahead)(fray, id)
    # Those in front go first, and no side always does.
    fray.dice.shuffle(formed)
    for id in sorted(
        (id for id in formed if fray.order(id) != HOLD), key=lambda id: _rear(fray, id)
    ):
        order, unit = fray.order(id), fray.unit(id)
        if id in tied and not order.way:
            continue
        if unit.reforming or not (unit.led or fray.passes(fray.drill(id))):
            continue
        if id in tied:
            fray.shake(id)
        elif id in fray.caught:
            continue
        march.March(fray, id).carry_out()


def _rear(fray: Fray, id: int) -> int:
    order = fray.order(id)
    return round(fray.apart(id, order.target) / 25) if order.target else 0


def bring_the_heroes(fray: Fray) -> None:
    """Side by side at its front, clear of its own point. They lie in wait if it does."""
    for id, heroes in fray.heroes.items():
        host, block = fray.fighters[id], fray.blocks.get(id)
        for n, hero in enumerate(filter(fray.in_post, heroes)):
            post = fray.fighters[hero].post
            if post and fray.bodies[hero].side != fray.bodies[id].side:
                fray.play.change(hero, post=post.apart())
                continue
            if post and post.rank == "leader" and not fray.unit(id).led:
                fray.mark(id, led=True)
            fray.play.change(
                hero, facing=host.facing, hidden=host.concealed, unnoticed=host.unnoticed
            )
            if block:
                aside = block.frontage * (0.22 + 0.14 * (n // 2 % 3)) * (-1) ** n
                fray.play.place(hero, block.place(block.depth / 2 - 0.5 - n // 6, aside))


def recover(fray: Fray, id: int, *, ridden_down: bool) -> None:
    unit, touched, toil = fray.unit(id), bool(fray.touching(id)), fray.toil.get(id)
    still = not (touched or fray.moved.get(id, 0) > 0.5 or fray.fighters[id].routed)
    weariness = max(0, unit.weariness + (-_REST if toil is None else toil))
    dressed = still and unit.disorder and not unit.reforming and fray.passes(fray.drill(id))
    now = {
        "weariness": weariness,
        "cohesion": COHESION[COHESION.index(unit.cohesion) - bool(dressed)],
        "reforming": False,
        "hunted": fray.fighters[id].routed and (touched or ridden_down),
        "hurt": unit.hurt if touched else (),  # the wounded fall back
        "climbing": unit.climbing if touched or fray.order(id).target else 0,
    }
    if any(getattr(unit, key) != value for key, value in now.items()):
        fray.mark(id, **now)
