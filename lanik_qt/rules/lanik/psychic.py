"""The psychic duel."""

from lanik_qt.model.reports import Part, Report, Score, score
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.kinds import never, unable
from lanik_qt.rules.lanik.prowess import prowess
from lanik_qt.rules.lanik.rolls import breaks_defense
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.lanik.standing import Stare, note, standing_of
from lanik_qt.rules.lanik.strike import face, told
from lanik_qt.rules.play import Play


def _bearing(battle: Battle, id: int, name: str) -> Score:
    own, options = prowess(battle, id, "duel"), battle.game.options
    sheet = own.sheet
    parts = [own.skill(), Part("charisma", sheet.charisma, "book"), *own.named(name)]
    if "psychic_build" in options:
        parts += own.size(), own.strength()
    if "psychic_gear" in options:
        armor = Part(sheet.armor.name, sheet.armor.absorption, "house")
        shield = Part(sheet.shield.name, sheet.shield.bonus, "house")
        parts += own.gear("combat_factor"), armor, shield
    return score(name, *parts)


def stare_blow(battle: Battle, actor: int, target: int) -> Blow:
    return Blow(
        actor,
        target,
        battle.name(target),
        "duel",
        "wound",
        False,
        never(battle, actor, target) or unable(battle, target) or _hindrance(battle, actor, target),
        {"distance": battle.survey.distance(actor, target)},
        _bearing(battle, actor, "attack"),
        _bearing(battle, target, "defense"),
        score("damage attack"),
        score("damage defense"),
    )


def _hindrance(battle: Battle, actor: int, target: int) -> str | None:
    for id, other in ((actor, target), (target, actor)):
        standing, sheet, name = battle.standing(id), battle.sheet(id), battle.name(id)
        if sheet.machine:
            return "A machine cannot be stared down."
        if standing.fought or standing.struck or standing.hurt:
            return f"{name} has come to blows, and a psychic duel goes before that."
        if sheet.daunted:
            return f"{name} has already lost one."
        if standing.stare and standing.stare.rival != other and battle.rival(id):
            return f"{name} is in a psychic duel with another."
    sees = _sees(battle, actor, target) and _sees(battle, target, actor)
    return None if sees else "They cannot see each other."


def _sees(battle: Battle, id: int, other: int) -> bool:
    shows = battle.light(id, other) != "dark" and not battle.fighters[other].lurks
    return shows and battle.survey.sees(battle.bodies[id], battle.bodies[other])


def planned_stare(battle: Battle, id: int) -> int | None:
    """Each pair is named once, for the first of the two."""
    other = battle.rival(id)
    if other is None or other < id or battle.standing(id).acted or battle.standing(other).acted:
        return None
    return None if stare_blow(battle, id, other).reason else other


def stare_down(play: Play, battle: Battle, actor: int, target: int) -> None:
    """One exchange: each rolls once."""
    going = battle.rival(actor) == target
    for id, other in ((actor, target), (target, actor)):
        stare = (battle.standing(id).stare if going else None) or Stare(other)
        point = _try(play, stare_blow(battle, id, other), stare.exchanges)
        note(play, id, stare=Stare(other, stare.points + point, stare.exchanges + 1), spent=True)
        face(play, id, battle.fighters[other].at)
    own, theirs = (standing_of(play.fighters[id]).stare or Stare(0) for id in (actor, target))
    tally = f"{battle.name(actor)} {own.points}, {battle.name(target)} {theirs.points}."
    if abs(own.points - theirs.points) >= play.house["psychic_lead"]:
        loser = target if own.points > theirs.points else actor
        write(play, loser, daunted=True)
        text = f"{battle.name(loser)} loses the psychic duel"
        tally += " He fights at −1."
    elif own.exchanges >= play.house["psychic_exchanges"]:
        text = "The psychic duel ends in a stalemate"
    else:
        play.tell(Report("order", "The psychic duel goes on", tally, actor=actor, target=target))
        return
    for id in (actor, target):
        note(play, id, stare=None)
    play.tell(Report("order", text, tally, actor=actor, target=target))


def _try(play: Play, blow: Blow, exchange: int) -> int:
    strike, name = (blow.actor, -2), play.fighters[blow.actor].name
    if strike in play.rulings:
        point, detail = min(1, play.rulings[strike]), "The GM set the result."
    else:
        prompt = f"{name} stares at {blow.victim}, needs {blow.needed} or less"
        roll = play.dice.roll(Throw(strike, f"stare {exchange}", 20, prompt))
        point, detail = int(breaks_defense(roll, blow.needed)), told(roll, blow.needed)
    text = f"{name} {'shakes' if point else 'fails to shake'} {blow.victim}"
    play.tell(
        Report(
            "hit" if point else "miss",
            text,
            detail,
            blow.scores[:2],
            blow.actor,
            blow.target,
            point,
            strike,
            "shaken" if point else "unmoved",
        )
    )
    return point
