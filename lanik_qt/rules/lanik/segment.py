"""Resolving what is left of a segment, and carrying the turn order into the next."""

from collections.abc import Container, Iterator

from lanik_qt.model.reports import Report
from lanik_qt.rules.lanik import arms, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import still_charging
from lanik_qt.rules.lanik.effects import take_effects
from lanik_qt.rules.lanik.exchanges import run_charge, trade_blows
from lanik_qt.rules.lanik.falling import bring_down
from lanik_qt.rules.lanik.gaps import Gap
from lanik_qt.rules.lanik.health import immobilised, is_out, tell_injury
from lanik_qt.rules.lanik.loading import next_loading
from lanik_qt.rules.lanik.missile import left_to_himself, planned_shot
from lanik_qt.rules.lanik.psychic import planned_stare, stare_blow, stare_down
from lanik_qt.rules.lanik.recovery import pass_segment, wake
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.siege import at_the_wall, planned_siege
from lanik_qt.rules.lanik.standing import NO_ONE, Standing, lose_grips, note, standing_of
from lanik_qt.rules.lanik.switch import settle, step_up
from lanik_qt.rules.lanik.turns import due, next_role
from lanik_qt.rules.lanik.volleys import batter, loose_shots
from lanik_qt.rules.play import Play


def resolve_segment(play: Play) -> None:
    """Shots fly before a charge lands, and hand blows come last."""
    battle = Battle.of(play)
    if shots := [shot for id in battle.fighters if (shot := planned_shot(battle, id))]:
        loose_shots(play, shots)
        battle = Battle.of(play)
    for id in battle.fighters:
        if siege := planned_siege(battle, id):
            batter(play, siege)
        elif charge := still_charging(battle, id):
            run_charge(play, charge)
        elif other := planned_stare(battle, id):
            stare_down(play, battle, id, other)
        else:
            continue
        battle = Battle.of(play)
    for fight in battle.division.fights:
        trade_blows(play, battle, fight, due(battle, fight))
    _close(play, battle)


def closing_gaps(battle: Battle) -> Iterator[tuple[int, Gap]]:
    """The men of a rear rank who step up when this segment ends, and where."""
    for gap in battle.gaps:
        id, link = gap.reserve, gap.link
        fighting = link.left in battle.contacts or link.right in battle.contacts
        if id is not None and fighting and not (link.wedged or gap.contested):
            free = not (battle.opponents(id) or battle.standing(id).acted)
            if free and left_to_himself(battle, id) and not battle.standing(id).grips:
                place = gap.place_for(id)
                if battle.survey.way_clear(id, place) and battle.survey.room(id, place) == place:
                    yield id, gap


def _close(play: Play, fought: Battle) -> None:
    _take_effect(play, fought)
    attacked = {id for f in play.fighters.values() for id in standing_of(f).struck} - {NO_ONE}
    attacked &= fought.fighters.keys()
    alarmed = {fought.bodies[id].side for id in attacked}
    for id, fighter in fought.fighters.items():
        pass_segment(play, fought, id)
        sheet, standing = sheet_of(fighter), standing_of(play.fighters[id])
        if sheet.asleep and (id in attacked or standing.hurt or _hears(play, fought, id, attacked)):
            _rouse(play, id)
        if (
            sheet.surprised
            and not fighter.enters
            and (fought.bodies[id].side in alarmed or _startled(fought, id))
        ):
            write(play, id, surprised=False)
        if standing.stooping is not None:
            _pick_up(play, fought, id, standing)
    battle = _lock_again(play, _close_ranks(play, fought))
    for id, fighter in battle.fighters.items():
        old, new = battle.standing(id), _next_standing(battle, fought, id, attacked)
        if new != old:
            play.change(id, status=new)
        if new.step:
            play.tell(Report("order", f"{fighter.name} has earned a step", actor=id))
        if old.risen == 1 and fighter.posture == "standing" and new.foe is None:
            play.change(id, posture="crouching")
        _forget(play, battle, id)
    play.set(segment=battle.game.segment + 1)


def _take_effect(play: Play, fought: Battle) -> None:
    for id, fighter in list(play.fighters.items()):
        if standing_of(fighter).pending:
            note(play, id, pending=0)
            tell_injury(play, fighter)
    take_effects(play, fought, fought.fighters, switches=True)
    for id in [id for id, one in play.fighters.items() if immobilised(one)]:
        holders = dict(standing_of(play.fighters[id]).grips)  # two can pin each other
        lose_grips(play, id, on=play.fighters.keys() - holders)
    bring_down(play, fought.fighters)


def _hears(play: Play, battle: Battle, id: int, attacked: Container[int]) -> bool:
    """A comrade nearby who outlives an attack cries out."""
    body = battle.bodies[id]
    return not (battle.sheet(id).deaf or body.fallen) and any(
        other in attacked
        and battle.bodies[other].side == body.side
        and not is_out(play.fighters[other], play.house)
        and abs(battle.bodies[other].elevation - body.elevation) <= play.house["outcry"]
        for other in battle.survey.near(body.at, play.house["outcry"])
    )


def _rouse(play: Play, id: int) -> None:
    if is_out(play.fighters[id], play.house):
        write(play, id, asleep=False)
    else:
        wake(play, id)


def _startled(battle: Battle, id: int) -> bool:
    """Two who surprise each other both lose the segment."""
    return any(battle.sheet(other).surprised for other in battle.opponents(id))


def _pick_up(play: Play, battle: Battle, id: int, standing: Standing) -> None:
    name = play.fighters[id].name
    wanted = (thing for thing in battle.game.dropped if thing.id == standing.stooping)
    thing = next(filter(play.scene.dropped.__contains__, wanted), None)  # its number may be reused
    why = arms.out_of_his_reach(battle, id, thing) if thing else "Another was quicker."
    if thing is None or why or standing.hurt:
        play.tell(
            Report("order", f"{name} fails to pick up the weapon", why or "He was hit.", actor=id)
        )
    else:
        arms.take_up(play, id, thing)
        play.tell(Report("order", f"{name} picks up the {thing.name}", actor=id))


def _close_ranks(play: Play, fought: Battle) -> Battle:
    """A gap is closed after it has stood open for a segment, which is an attacker's chance."""
    battle = Battle.of(play)
    stood = {(gap.link.left, gap.link.right) for gap in fought.gaps}
    moved: set[int] = set()
    for id, gap in closing_gaps(battle) if stood else ():
        if (gap.link.left, gap.link.right) in stood and id not in moved:
            moved.update(step_up(play, battle, id, gap.place_for(id)))
            play.tell(Report("move", f"{battle.name(id)} steps up and closes the gap", actor=id))
    return Battle.of(play) if moved else battle


def _lock_again(play: Play, battle: Battle) -> Battle:
    """When the first of two grapplers is gone, the other's grip keeps the fight close."""

    def free(id: int) -> bool:
        return (battle.switched(id) or (id, "duel"))[1] != "close"

    for id in [id for id, one in battle.fighters.items() if standing_of(one).grips]:
        near = [other for other, how in battle.contacts.get(id, {}).items() if how.level]
        holders = [by for by, _ in battle.standing(id).grips if by in near and free(by)]
        if holders and free(id):
            settle(play, id, holders[0], "close")
            battle = Battle.of(play)
    return battle


def _next_standing(battle: Battle, fought: Battle, id: int, attacked: Container[int]) -> Standing:
    old = battle.standing(id)
    has_fought = tables.MINUTE if id in attacked or old.struck else max(0, old.fought - 1)
    if battle.bodies[id].fallen:
        return Standing(loading=old.loading, fought=has_fought, clocks=old.clocks)
    foe = battle.foe(id)
    loner = len(fought.opponents(id)) > 1 and fought.division.fight_of[id].clinch is None
    earned = loner and old.wounded and not old.hurt and foe is not None
    near = battle.contacts.get(id, ())
    grips = tuple(grip for grip in old.grips if grip[0] == NO_ONE or grip[0] in near)
    other = battle.rival(id)
    staring = id not in attacked and other not in attacked
    return Standing(
        foe=foe,
        role=next_role(battle, fought, id, foe),
        arrived=old.arrived if foe is not None else 0,
        aim=old.aim,
        run_up=old.run_up if old.spent else 0.0,
        loading=next_loading(battle, id),
        risen=max(0, old.risen - 1),
        reeling=old.hurt,
        step=battle.bodies[id].height if earned else 0.0,
        switched=old.switched if battle.switched(id) else None,
        grips=grips,
        unsteady=old.unsteady,
        tries=old.tries,
        holding=old.holding,
        fought=has_fought,
        fleeing=old.fleeing and _flees(battle, id),
        quarry=old.quarry if old.quarry and _flees(battle, old.quarry) else None,
        stare=old.stare if other and staring and not stare_blow(battle, id, other).reason else None,
        clocks=old.clocks,
    )


def _flees(battle: Battle, id: int) -> bool:
    """He is fleeing until he stands for a segment."""
    if id not in battle.fighters or battle.bodies[id].fallen:
        return False
    return battle.standing(id).fleeing and battle.standing(id).moved > 0


def _forget(play: Play, battle: Battle, id: int) -> None:
    """A wall that he has left and a fight that is over are no longer on his mind."""
    sheet = battle.sheet(id)
    if sheet.batters and not sheet.machine and not at_the_wall(battle, id):
        write(play, id, batters=None)
    if sheet.daunted and not battle.survey.enemies(id):
        write(play, id, daunted=False)
