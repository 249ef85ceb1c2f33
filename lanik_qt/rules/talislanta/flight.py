"""Advance, charge, retreat, flight and pursuit."""

from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import SLACK, as_far_as, cut_at, length
from lanik_qt.model.reports import Part, Report, score
from lanik_qt.model.state import Game
from lanik_qt.rules.rounds import moves
from lanik_qt.rules.rounds.arms import used
from lanik_qt.rules.rounds.bout import Strike
from lanik_qt.rules.rounds.plans import noticed
from lanik_qt.rules.talislanta import scores, table
from lanik_qt.rules.talislanta.sheet import At, Playing

_RESULTS = tuple(table.result(total) for total in (0, 1, table.PARTIAL, table.FULL, table.CRITICAL))


def movement_rate(at: At, id: int) -> float:
    return max(10, at.house["movement"] + at.house["per_speed"] * at.sheet(id).speed)


def left_behind(at: At, id: int, after: Survey) -> list[int]:
    near = [n for n in at.survey.contacts.get(id, ()) if not at.fighters[n].hidden]
    return [n for n in near if n not in after.contacts.get(id, ()) and at.up(n)]


def _fled_from(at: At, id: int, after: Survey) -> list[int]:
    """A retreat that he carries on past half his rate is a flight too."""
    still = (n for n in at.turn(id).left if at.up(n) and at.opposes(id, n))
    earlier = [n for n in still if n not in after.contacts.get(id, ())]
    return [*earlier, *(n for n in left_behind(at, id, after) if n not in earlier)]


def _strikers(at: At, id: int, after: Survey) -> list[int]:
    """Those who get an unopposed attack on him."""
    if (turn := at.turn(id)).clear == "may flee":
        return []
    able = (n for n in _fled_from(at, id, after) if noticed(at, n, id) and not scores.holder(at, n))
    able = (n for n in able if not at.turn(n).fleeing)
    return [n for n in able if at.reaches(n, id) or (n in turn.left and _stayed(at, n, id))]


def _stayed(at: At, other: int, id: int) -> bool:
    """Whether he is no farther off than the retreat alone has left him."""
    reach = max(at.survey.bodies[n].reach for n in (other, id))
    how = at.survey.contact(other, id)
    return not how.walled and how.gap <= reach + at.turn(id).moved + SLACK


def _flees(at: At, id: int, after: Survey) -> bool:
    return bool(_fled_from(at, id, after)) or at.turn(id).fleeing


def let_go(bout: Playing, id: int) -> None:
    other = bout.turn(id).holds or 0
    if other in bout.fighters and bout.turn(other).held_by == id:
        bout.note(other, held_by=None, grip="fresh")
    bout.note(id, holds=None)


def end_broken_holds(bout: Playing, before: Game) -> None:
    """Or one would come back, with no roll, once the two were up and together again."""

    def moved(id: int) -> bool:
        return id in before.fighters and before.fighters[id].at != bout.fighters[id].at

    for id in list(bout.fighters):
        if bout.turn(id).held_by and not scores.holder(bout, id):
            bout.note(id, held_by=None, grip="fresh")
    for id in [id for id in bout.fighters if bout.turn(id).holds]:
        held = scores.captive(bout, id)
        if not held or ((moved(id) or moved(held)) and _parted(bout.survey, id, held)):
            let_go(bout, id)


def _parted(survey: Survey, id: int, held: int) -> bool:
    return survey.contact(id, held).gap > survey.bodies[id].width + SLACK


def price_of(at: At, id: int, pace: str, after: Survey) -> str:
    if pace != "charge":
        return "retreat" * bool(left_behind(at, id, after))
    if not _flees(at, id, after):
        return "charge, with no defense"
    blows = len(_strikers(at, id, after))
    return "flight" + f" draws {blows} attack{'s' * (blows > 1)}" * bool(blows)


def set_off(bout: Playing, id: int, pace: str, after: Survey) -> None:
    held = scores.captive(bout, id)
    if held and _parted(after, id, held):
        let_go(bout, id)
    if pace != "charge":
        bout.note(id, left=tuple(_strikers(bout, id, after)))
        return
    if not _flees(bout, id, after):
        bout.note(id, charging=True)
        return
    bout.note(id, fleeing=True, spent=True)
    for other in _fled_from(bout, id, after):
        bout.note(other, quarry=id)
    strikers = _strikers(bout, id, after)
    bout.note(id, left=())
    for other in strikers:
        if bout.up(id):  # it is no action of his, and costs him nothing
            taken = bout.turn(other).actions
            bout.note(other, actions=0)
            sheet = bout.sheet(other)
            kind = "subdue" if sheet.tactic == "subdue" and used(sheet).blunt else "wound"
            bout.rules.strike(bout, bout.blow(bout.aim(other, id, "attack", kind)))
            bout.note(other, actions=taken)


def cannot_pursue(at: At, id: int) -> str | None:
    turn = at.turn(id)
    if (
        not at.up(id)
        or at.sheet(id).surrendered
        or turn.spent
        or turn.moved
        or at.rules.stuck(at, id)
    ):
        return "He is not free to."
    if at.fighters[id].posture == "lying":
        return "He must get up first."
    if any(foe != turn.quarry and noticed(at, id, foe) for foe in at.foes(id)):
        return "Another enemy is on him."
    return (
        None if at.turn(turn.quarry or id).fleeing else "His quarry has yet to flee in this round."
    )


def pursue(bout: Playing, id: int) -> None:
    """The better result on the Action Table decides (house)."""
    quarry, strike, results = bout.turn(id).quarry or id, Strike(bout, id, feat=True), {}
    for each in (id, quarry):
        speed = score(
            "SPD", Part("SPD", bout.sheet(each).speed, "book"), scores.impairment(bout, each)
        )
        roll = strike.die(f"speed {each}", 20, f"{bout.name(each)}’s SPD roll in the pursuit")
        results[each] = table.result(roll + speed.total)
        words, detail = f"{bout.name(each)} runs", table.told(roll, speed.total)
        bout.play.tell(Report("order", words, detail, (speed,), each, roll=roll))
    lead = _RESULTS.index(results[id]) - _RESULTS.index(results[quarry])
    rate = movement_rate(bout, id) * bout.terms.unit_metres
    gap = bout.survey.contact(id, quarry).gap
    most = 2 * gap + rate if lead > 0 else min(rate, gap * (0.75 if lead == 0 else 0.25))
    most *= 1 if bout.fighters[id].posture == "standing" else bout.house["crawling"]
    way = bout.survey.chase(id, quarry, most * (results[id] != "mishap"))
    way = cut_at(way, as_far_as(moves.going(bout, id, way), most))
    for each in (each for each, result in results.items() if result == "mishap"):
        bout.play.change(each, posture="lying")
        bout.say(each, "stumbles")
    if length(way) > SLACK:
        bout.play.tell(Report("move", f"{bout.name(id)} gives chase", actor=id, way=way))
        bout.play.place(id, way[-1])
    moved = max(rate, moves.effort(bout, id, way))
    bout.note(id, moved=moved, charging=True, spent=bool(bout.turn(id).attacks))
    bout.measure_again()
    caught = bout.reaches(id, quarry)
    words = "catches" if caught else "loses" if lead < 0 else "keeps after"
    bout.say(id, f"{words} {bout.name(quarry)}")
    bout.note(id, quarry=None if caught or lead < 0 else quarry, foe=quarry)
