"""What the card says of an attack by a unit."""

from msgspec.structs import replace

from lanik_qt.model.commands import Attack, Batter
from lanik_qt.model.errors import BadInput
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import between
from lanik_qt.model.reports import Score
from lanik_qt.model.state import Value
from lanik_qt.model.units import Order
from lanik_qt.rules.cards import Assessment, Insight
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.rolls import DamageRoll, break_chance, break_test
from lanik_qt.rules.lanik.structure import ASIDE, structure_left
from lanik_qt.rules.lanik.war import fighting, morale, orders
from lanik_qt.rules.lanik.war.clash import Clash
from lanik_qt.rules.lanik.war.field import HOLD, War
from lanik_qt.rules.lanik.war.looks import heads
from lanik_qt.rules.lanik.war.rehearsal import Rehearsed, in_turns, rehearsed
from lanik_qt.rules.lanik.war.volleys import ACTIONS, can_shoot, ordered

_FACTS = (
    "distance",
    "frontage",
    "face",
    "run_up",
    "gait",
    "range_band",
    "solid_cover",
    "soft_cover",
)
_HOUSE = "The scores are one man’s. All rules for units are house."


def _told(
    attack: Attack | Batter, title: str, reason: str | None, scores: tuple[Score, ...] = (),
    base: int = tables.HAND_BASE, facts: dict[str, Value] | None = None,
    notes: tuple[str, ...] = (), marks: tuple[Mark, ...] = (),
) -> Assessment:  # fmt: skip
    own, other, force, armor = [each.total for each in scores] or [0] * 4
    needed, roll = base + own - other, DamageRoll(force - armor)
    chance = break_chance(needed) * bool(scores)
    return Assessment(
        attack, title, "house", "wound", (), reason, None,
        {fact: (facts or {}).get(fact) for fact in _FACTS},
        {each.name.replace(" ", "_"): each for each in scores},
        needed, break_test(base, own, other),
        chance, str(roll), "to hurt", roll.distribution(chance),
        () if reason else (*notes, _HOUSE), (), marks, declares=True,
    )  # fmt: skip


def assess(war: War, attack: Attack | Batter) -> Assessment:
    id, name = attack.actor, war.name(attack.actor)
    if isinstance(attack, Batter):
        if not (spot := war.survey.wall_at(attack.at, ASIDE)):
            raise BadInput("There is no wall there.")
        title = f"{name} against the {spot.name}"
        if reason := _unable(war, id):
            return _told(attack, title, reason)
        left = structure_left(war.game, spot, war.house)
        order = Order(wall=attack.at, hurry=war.order(id).hurry)
        return _volley(war, attack, title, order, f"of its {left} structure points")
    target = attack.target
    title = f"{name} against {war.name(target)}"
    friend = not war.bodies[id].opposes(war.bodies[target])
    if (
        reason := _unable(war, id)
        or _absent(war, target)
        or f"{war.name(target)} is no enemy." * friend
    ):
        return _told(attack, title, reason)
    if attack.action in ACTIONS:
        return _volley(war, attack, title, orders.against(war, id, target, shoots=True), "damage")
    shoots = can_shoot(war, id) and not war.touching(id)  # so a click does not send archers in
    return replace(_clash(war, attack, title), deliberate=shoots)


def _absent(war: War, id: int) -> str | None:
    if id in war.blocks:
        return None
    return f"{war.name(id)} is {'with a unit' if war.up(id) else 'out of the battle'}."


def _unable(war: War, id: int) -> str | None:
    apart = id not in war.blocks and f"{_absent(war, id)} Drag him out of it to send him alone."
    return orders.deaf(war, id) or apart or None


def _volley(war: War, attack: Attack | Batter, title: str, order: Order, toll: str) -> Assessment:
    """From where it will stand to shoot."""
    id, marks, where = attack.actor, list[Mark](), "here"
    volley = ordered(war, id, order)
    assert volley
    start, remark = war.blocks[id].at, volley.too_far or ""
    if volley.out_of_reach and not volley.harmless and (can_shoot(war, id) or not volley.shot):
        end = rehearsed(war, id, order, ())
        nearer = ordered(end.field, id, order)
        if nearer and not nearer.out_of_reach:
            volley, there, where = nearer, end.field.blocks[id], "there"
            marks += Mark("arrow", (start, there.at)), Mark("contour", (), rings=(there.outline,))
            start, remark = there.at, f"{remark} It moves up for {in_turns(end.turns)}."
        else:
            remark += (
                f" It has over {end.turns} turns to go."
                if end.pace
                else " It will be stopped on the way."
            )
    facts: dict[str, Value] = {
        "distance": volley.distance, "range_band": volley.band,
        "solid_cover": volley.solid, "soft_cover": volley.soft,
    }  # fmt: skip
    lost = round(volley.toll(volley.hits))
    if isinstance(attack, Attack) and (target := war.fighters[attack.target]).unit:
        lost = min(lost, target.unit.men)
        toll = heads(target, lost)
    taken = f"about {lost} {toll}" if lost else "next to nothing"
    outcome = Insight(f"{volley.shooters} of them take {taken} in a turn from {where}.")
    notes = tuple(filter(None, (remark, "" if volley.too_far else outcome)))
    if volley.shot:
        words = f"{volley.distance:.0f} m · {volley.band or 'too far'}"
        marks.append(Mark("dashes", (start, volley.at), "bad" if volley.reason else "plain"))
        marks.append(Mark("tag", (between(start, volley.at),), text=words))
    base = tables.MISSILE_BASE if volley.shot else tables.HAND_BASE
    return _told(attack, title, volley.hindrance, volley.scores, base, facts, notes, tuple(marks))


def _kept_from_it(war: War, id: int, end: Rehearsed) -> str:
    if end.met:
        return f"It will run into {war.name(end.met)} first."
    if war.pinning(id):
        return "It is held in its fight. Drag it away to break off."
    if end.field.order(id) == HOLD:
        return "A wall or a cliff that it cannot climb will halt it on the way."
    return "As things stand, it will be stopped on the way." * (end.pace is None)


def _clash(war: War, attack: Attack, title: str) -> Assessment:
    id, target, marks = attack.actor, attack.target, list[Mark]()
    doubt, order = "", orders.against(war, id, target, shoots=False)
    block, other, gap = war.blocks[id], war.blocks[target], war.field.gap(id, target)
    if target in war.touching(id):
        clash = fighting.as_beset(war, id, target)
    elif target in (end := rehearsed(war, id, order, ())).field.touching(id):
        there = end.field.blocks[id]
        clash = fighting.clash_of(end.field, id, target, end.field.run_ups.get((id, target), 0))
        marks += Mark("dashes", (block.at, there.at)), Mark("contour", (), rings=(there.outline,))
    elif touches := war.field.touch(there := war.field.dressed(block, other), other):
        doubt = _kept_from_it(war, id, end)
        clash = Clash(war, (id, target), touches, gap)
        marks += Mark("dashes", (block.at, there.at)), Mark("contour", (), rings=(there.outline,))
    else:
        return _told(attack, title, "It cannot get at them from there.")
    if clash.futile and len(war.field.route(block.at, other.at)) == 1:
        return _told(attack, title, "It cannot get at them without a gate or a breach.")
    own, theirs = clash.expected()
    marks.append(Mark("bar", clash.touches[0].ends))
    losses = [
        f"{lost:.0f} " + (heads(one, round(lost)) if one.unit else "health")
        for one, lost in ((war.fighters[id], own), (war.fighters[target], theirs))
    ]
    when = "each turn" if target in war.touching(id) else "the turn in which they meet,"
    notes = [
        clash.words.capitalize() + f", at a {clash.gait}" * bool(clash.gait) + ".",
        Insight(
            f"In {when} {war.name(target)} would lose about {losses[1]}, "
            f"and {war.name(id)} {losses[0]}."
        ),
    ]
    if doubt:
        notes = [doubt]
    elif all(man.unit for man in clash.men):
        totals = (morale.morale(war, n).total for n in clash.ids)
        low = f"below {war.house['breaking_morale']:g} a unit may break"
        notes.append(Insight("Morale {} against {}; ".format(*totals) + f"{low}."))
    facts: dict[str, Value] = {
        "distance": gap, "face": clash.faces[1], "gait": clash.gait,
        "frontage": clash.touches[0].open + clash.touches[0].walled, "run_up": clash.run_up or None,
    }  # fmt: skip
    scores = clash.stroke(0, charge=bool(clash.gait)).scores
    return _told(attack, title, None, scores, facts=facts, notes=tuple(notes), marks=tuple(marks))
