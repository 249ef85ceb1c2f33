"""The hand combat of one turn."""

from collections import Counter

from lanik_qt.model.blocks import Touch
from lanik_qt.rules.lanik.health import damage_taken
from lanik_qt.rules.lanik.war import files
from lanik_qt.rules.lanik.war.clash import Clash
from lanik_qt.rules.lanik.war.field import Fray, War
from lanik_qt.rules.lanik.war.files import Rank

_KEPT_WOUNDS = 24


def shared(war: War, id: int, other: int) -> tuple[Touch, Touch]:
    """Where several crowd against one side of it, they share that side."""
    mine, theirs, block = war.touching(id)[other], war.touching(other)[id], war.blocks[other]
    taken = sum(t.open + t.walled for t in war.touching(other).values() if t.face == theirs.face)
    room = 2 * block.depth if theirs.face == "flank" else block.frontage
    share = min(1.0, room / taken)
    return (
        mine._replace(open=mine.open * share, walled=mine.walled * share),
        theirs._replace(open=theirs.open * share, walled=theirs.walled * share),
    )


def clash_of(war: War, a: int, b: int, run_up: float = 0.0) -> Clash:
    one, other = shared(war, a, b), shared(war, b, a)[::-1]
    return Clash(war, (a, b), min(one, other, key=lambda both: both[0].open), run_up)


def as_beset(war: War, a: int, b: int) -> Clash:
    """With the men whom their other enemies leave them."""
    others = ((id, other) for id in (a, b) for other in war.touching(id) if other not in (a, b))
    clashes = [clash_of(war, *pair) for pair in ((a, b), *others)]
    _share_out_the_men(clashes)
    return clashes[0]


def fight(fray: Fray) -> None:
    pairs = [(a, b) for a, met in fray.field.touches().items() for b in met if a < b]
    clashes = []
    for a, b in pairs:
        charges = fray.run_ups.get((b, a), 0) > fray.run_ups.get((a, b), 0)
        if (charges and not fray.fighters[b].routed) or fray.fighters[a].routed:
            a, b = b, a
        if not fray.fighters[a].routed:
            clashes.append(clash_of(fray, a, b, fray.run_ups.get((a, b), 0)))
    clashes = [clash for clash in clashes if not clash.futile]
    _share_out_the_men(clashes)
    resolve(fray, clashes)


def _share_out_the_men(clashes: list[Clash]) -> None:
    """A unit that is beset on several sides may have too few for all."""
    wanted, needs = Counter[int](), [(c, side, c.engaged(side)) for c in clashes for side in (0, 1)]
    for clash, side, count in needs:
        wanted[clash.ids[side]] += count
    for clash, side, count in needs:
        if (men := clash.units[side].men) < wanted[clash.ids[side]]:
            clash.free[side] = max(1, round(count * men / wanted[clash.ids[side]]))


def resolve(fray: Fray, clashes: list[Clash]) -> None:
    """All at once: each is fought with the men that there were before any."""
    waiting = {id: list(fray.unit(id).hurt) for clash in clashes for id in clash.ids}
    hurt: dict[int, list[int]] = {id: [] for id in waiting}
    for clash in clashes:
        (a, b), strokes = clash.ids, (clash.stroke(0), clash.stroke(1))
        for id, man in zip(clash.ids, clash.men, strict=True):
            waiting[id] = waiting[id] if man.unit else [damage_taken(man)]
        tolls = clash.fought(fray.dice, strokes, (waiting[a], waiting[b]))
        slain = _champions(fray, clash, 0), _champions(fray, clash, 1)
        for side, (id, other) in enumerate(((a, b), (b, a))):
            hurt[other] += tolls[1 - side].hurt
            fray.toil[id] = max(1, fray.toil.get(id, 0))
            if strokes[side].edge.rate and fray.up(other):
                men = int(tolls[1 - side].lost + fray.dice.random()) + slain[side]
                verb = (
                    "after"
                    if clash.men[1].routed
                    else "into"
                    if clash.gait and not side
                    else "against"
                )
                detail = clash.words.capitalize() + f", at a {clash.gait}" * bool(clash.gait)
                fray.lose(other, id, men, verb, f"{detail}." * (not side), strokes[side].scores)
        if not clash.men[1].routed:
            _jolt(fray, clash)
    for id, wounds in hurt.items():
        fray.mark(id, hurt=tuple((wounds + waiting[id])[:_KEPT_WOUNDS]))


def _jolt(fray: Fray, clash: Clash) -> None:
    a, b = clash.ids
    if clash.run_up and clash.men[0].unit:
        turned = {"front": 0, "flank": 1, "rear": 2}[clash.faces[1]]
        fray.shake(b, max(clash.shock, turned))
        fray.hearten(b, -clash.shock - turned)
    for id in (a, b):
        if clash.rough and fray.sheet(id).mounted:
            fray.shake(id)


def _champions(fray: Fray, clash: Clash, side: int) -> int:
    """Each fights one after another of the enemy's men, with his own scores and wounds."""
    slain, foe = 0, clash.men[1 - side]
    front = fray.opponent(clash.ids[side]) == clash.ids[1 - side]
    if not (front and foe.unit) or clash.men[side].routed:
        return 0
    for id, _ in fray.holding(fray.heroes.get(clash.ids[side], []), "champion"):
        hero = fray.fighters[id]
        men = (hero, foe) if side == 0 else (foe, hero)
        edges = clash.stroke(side, men=men).edge, clash.stroke(1 - side, men=men).edge
        own = Rank([taken := damage_taken(hero)], fray.sheet(id).health, 0)
        other = Rank([0], fray.sheet(foe.id).health, foe.unit.men)
        rule = files.duels if clash.duelling else files.melee
        rule(fray.dice, own, other, edges, int(fray.house["battle_turn"]))
        wounds = next(iter(own.standing), own.health) - taken
        fray.say(id, f"fells {other.fallen or 'no one'}, and takes {wounds or 'no'} damage")
        fray.wound(id, wounds)
        slain += other.fallen
    return slain
