"""Leaders, morale, breaking and rallying."""

from msgspec.structs import replace

from lanik_qt.model.plane import bearing
from lanik_qt.model.reports import Part, Report, ReportKind, Score, score
from lanik_qt.model.state import among
from lanik_qt.model.units import Order, Post
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik.war import fighting
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.looks import own_morale
from lanik_qt.rules.play import Play

_MOST_HEROES, _MOST_ROUTERS = 2, 2


def _command(war: War, id: int) -> list[tuple[str, float]]:
    """One who fights in the front rank has no view of the field."""
    house, officers = war.house, war.officers.get(war.bodies[id].side, [])
    parts, up = list[tuple[str, float]](), war.holding(officers, "commander", "lieutenant")
    watching = [
        (post.command // 6 + (post.rank == "commander"), post.rank)
        for other, post in up
        if war.apart(id, other) <= house[f"{post.rank}_range"]
        and (post.unit == id or not war.touching(post.unit or other))
    ]
    if watching:
        parts.append(max(watching)[::-1])
    for other in (other for other in officers if not war.in_post(other)):
        post = war.fighters[other].post
        if post and post.rank == "commander":
            parts.append(("commander lost", -house["commander_lost"] / (2 if up else 1)))
        elif war.apart(id, other) <= house["lieutenant_range"]:
            parts.append(("lieutenant lost", -house["lieutenant_lost"]))
    return parts


def surroundings(war: War, id: int) -> list[Part]:
    house, unit, body = war.house, war.unit(id), war.bodies[id]
    friends, foes, routers = 0, 0, 0
    for other in war.field.around(id, house["morale_range"]):
        one = war.fighters[other]
        if body.opposes(war.bodies[other]):
            foes += one.unit.men if one.unit and not (one.routed or one.lurks) else 0
        elif one.routed:
            routers += other != id
        else:
            friends += one.unit.men if one.unit else 0
    met = (
        t
        for n, t in war.touching(id).items()
        if war.fighters[n].unit and not war.fighters[n].routed
    )
    faces, heroes = {touch.face for touch in met}, war.heroes.get(id, [])
    parts = [
        *_command(war, id),
        ("a hero’s command", war.command(id) // 3 - unit.command // 3),
        ("heroes", min(_MOST_HEROES, sum(map(war.up, heroes)))),
        ("outnumbered", -house["outnumbered"] * (foes >= 2 * max(friends, unit.men))),
        ("friends in flight", -house["friends_fleeing"] * min(_MOST_ROUTERS, routers)),
        ("attacked in the flank", -house["morale_flank"] * ("flank" in faces)),
        ("attacked in the rear", -house["morale_rear"] * ("rear" in faces)),
        ("its walls", house["morale_walls"] * war.garrisons(id)),
    ]
    # They may be outnumbered by units that they do not see.
    return [Part(name, int(n), "house", name == "outnumbered") for name, n in parts if n]


def morale(war: War, id: int, *more: Part) -> Score:
    own = own_morale(war.fighters[id], war.unit(id), war.house)
    return score("morale", *own, *surroundings(war, id), *more)


def leader_of(war: War, id: int) -> int | None:
    """A hero who leads it, or who has taken over."""
    heroes = war.heroes.get(id, [])
    found = war.holding(heroes, "leader") or war.holding(heroes, "commander", "lieutenant")
    return found[0][0] if found else None


def _risk_the_leaders(fray: Fray, id: int) -> None:
    """Each runs the risk of any man in it."""
    unit, lost, heroes = fray.unit(id), fray.lost.get(id, 0), fray.heroes.get(id, [])
    risk, hero = fray.house["leader_risk"] * lost / (unit.men + lost), leader_of(fray, id)
    falls = not hero and unit.led and fray.dice.random() < risk
    for other, _ in fray.holding(heroes, "leader", "second", "lieutenant", "commander"):
        if fray.dice.random() < 2 * risk:  # a hero is wounded as often as a man falls, twice over
            fray.say(
                other,
                f"takes {(wounds := fray.dice.randint(1, fray.sheet(other).health))} damage",
                kind="hit",
            )
            fray.wound(other, wounds)
    if falls or (hero and not fray.up(hero)):
        succeed(fray, id)


def _fallen_leaders(war: War, id: int) -> list[tuple[int, Post]]:
    posts = ((n, war.fighters[n].post) for n in war.heroes.get(id, []) if not war.up(n))
    posts = ((n, post) for n, post in posts if not war.fighters[n].enters)
    return [(n, post) for n, post in posts if post and post.rank == "leader"]


def replace_the_fallen(play: Play, leader: int) -> None:
    """One whom the GM has put out."""
    fray, post = Fray(play), play.fighters[leader].post
    if post and post.unit in fray.blocks and post.unit and not leader_of(fray, post.unit):
        succeed(fray, post.unit)


def succeed(fray: Fray, id: int) -> None:
    unit, seconds = fray.unit(id), fray.holding(fray.heroes.get(id, []), "second")
    for other, post in _fallen_leaders(fray, id):
        fray.play.change(other, post=replace(post, rank="champion"))
    fray.hearten(id, -1)
    if seconds:
        other, post = seconds[0]
        fray.play.change(other, post=replace(post, rank="leader"))
        fray.say(id, f"{fray.name(other)} takes over from its fallen leader")
    elif unit.seconds:
        fray.mark(id, seconds=unit.seconds - 1, command=max(0, unit.command - 3))
        fray.say(id, "its leader falls, and his second takes over")
    else:
        fray.mark(id, led=False)
        fray.say(id, "its leader falls, and no one takes his place")


def _test(fray: Fray, id: int, found: Score, needed: int, words: tuple[str, str]) -> bool:
    """The GM may roll it, and have it rolled again."""
    strike, sides = (id, -2), max(2, int(fray.house["breaking_morale"]))
    prompt = f"The morale of {fray.name(id)}, needs {needed} or less"
    roll = fray.play.dice.roll(Throw(strike, f"morale {fray.game.segment}", sides, prompt))
    passed, detail = roll <= needed, f"Morale {found.total}; the d{sides} showed {roll}."
    text = f"{fray.name(id)}: {words[passed]}"
    one = fray.fighters[id]
    kind: ReportKind = "order" if passed or one.routed else "fall"
    own = among(one.side, fray.game.player_sides)
    if passed != one.routed and not own:
        kind = "gm"  # there is nothing for the players to see
    detail = detail.replace("-", "−")
    shown = roll if own else None  # it would bound an enemy's morale
    fray.play.tell(Report(kind, text, detail, (found,), id, strike=strike, roll=shown, check=True))
    return passed


def take_stock(fray: Fray) -> None:
    """After the fighting: leaders fall, ranks loosen, and units break."""
    units = [id for id in fray.blocks if fray.fighters[id].unit]
    for id in (id for id in units if fray.lost.get(id)):
        _risk_the_leaders(fray, id)
        if fray.lost[id] * 100 >= fray.house["heavy_losses"] * (fray.unit(id).men + fray.lost[id]):
            fray.shake(id)
    _rout(fray, [id for id in units if not fray.fighters[id].routed and _breaks(fray, id)])


def _breaks(fray: Fray, id: int) -> bool:
    """It is put to the test when it loses men, or things around it take a turn for the worse."""
    lost, dealt, around = fray.lost.get(id, 0), fray.dealt.get(id, 0), surroundings(fray, id)
    if dealt != lost and fray.touching(id):
        points = int(fray.house["winning"]) * (1 if dealt > lost else -1)
        around.append(Part("winning" if dealt > lost else "losing", points, "house"))
    before, outlook = fray.unit(id).outlook, sum(part.value for part in around)
    if outlook != before:
        fray.mark(id, outlook=max(-200, min(200, outlook)))
    if not (lost or (outlook < before and any(part.value < 0 for part in around))):
        return False
    found = score("morale", *own_morale(fray.fighters[id], fray.unit(id), fray.house), *around)
    words = "it breaks and runs", "it wavers, but holds"
    wavers = found.total < fray.house["breaking_morale"] > 0
    return wavers and not _test(fray, id, found, found.total, words)


def _rout(fray: Fray, broken: list[int]) -> None:
    """Those who face it strike at its back before it is away."""
    for id in broken:
        fray.play.change(id, routed=True, order=None)
        fray.mark(id, cohesion="dispersed", hunted=bool(fray.touching(id)), climbing=0)
    clashes = []
    for id in broken:
        for other, touch in fray.touching(id).items():
            if fray.fighters[other].routed:
                continue
            fray.hearten(other, fray.house["victory"])
            if not touch.walled and fray.touching(other)[id].face == "front":
                clashes.append(fighting.clash_of(fray, other, id))
                keeps = fray.order(other).target != id and fray.passes(fray.drill(other))
                fray.give(other, fray.order(other) if keeps else Order(target=id, hurry=True))
    fighting.resolve(fray, clashes)


def rally(fray: Fray, id: int) -> None:
    """Once it has outrun the enemy, and has someone to call it back."""
    standing = (
        n for n in fray.enemies(id) if not fray.fighters[n].routed and fray.fighters[n].unit
    )
    if (foe := next(standing, None)) and fray.field.gap(id, foe) < fray.house["rally_distance"]:
        return
    bonus, block = int(fray.house["rally_bonus"]), fray.blocks[id]
    found = morale(fray, id, Part("out of danger", bonus, "house"))
    led = fray.unit(id).led or any(part.name in ("commander", "lieutenant") for part in found.parts)
    words = "it runs on", "it rallies"
    if led and found.total > 0 and _test(fray, id, found, found.total, words):
        fray.play.change(id, routed=False)
        outlook = sum(part.value for part in surroundings(fray, id))
        fray.mark(id, cohesion="ragged", led=True, outlook=outlook)
        fray.hearten(id, bonus)
        fray.give(id, HOLD)
        facing = bearing(block.at, fray.blocks[foe].at) if foe else block.facing + 180
        fray.put(id, block._replace(facing=facing))
