"""What cannot go on once the GM has moved, changed or removed someone."""

from collections.abc import Collection

from lanik_qt.model.differences import replaced
from lanik_qt.model.state import Fighter, Game
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.effects import take_effects, wound_mount
from lanik_qt.rules.lanik.health import injury, is_out
from lanik_qt.rules.lanik.loading import next_loading
from lanik_qt.rules.lanik.position import Position
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.standing import NO_ONE, note, standing_of
from lanik_qt.rules.play import Play


def set_right(play: Play, before: Game) -> None:
    for id in replaced(before.fighters, play.fighters) or ():
        if not play.fighters[id].unit:
            _follow_his_sheet(play, before.fighters[id])
    if held := [id for id, one in play.fighters.items() if standing_of(one).grips]:
        now = Position(game := play.game, play.measure(game), play.house)
        for id in held:
            awake = {by for by in now.contacts.get(id, ()) if not now.sheet(by).asleep} | {NO_ONE}
            note(play, id, grips=tuple(grip for grip in now.standing(id).grips if grip[0] in awake))


def break_off(play: Play, ids: Collection[int]) -> None:
    """Their fight ends in mid-segment. What was rolled still tells, and a shot is still spent."""
    battle = Battle.of(play)
    for id in ids:
        if battle.standing(id).shot and not battle.bodies[id].fallen:
            note(play, id, loading=next_loading(battle, id), shot=False)
        write(play, id, daunted=False)
    take_effects(play, battle, ids, switches=False)


def leave(play: Play, ids: Collection[int]) -> None:
    break_off(play, ids)
    for id in ids:
        write(play, id, batters=None, under_water=False, busy=0)


def _follow_his_sheet(play: Play, was: Fighter) -> None:
    id, old = was.id, sheet_of(was)
    sheet, standing = sheet_of(one := play.fighters[id]), standing_of(one)
    rearmed = (sheet.weapon.name, sheet.weapon.rate_of_fire) != (
        old.weapon.name,
        old.weapon.rate_of_fire,
    )
    if rearmed and standing.loading and standing.loading == standing_of(was).loading:
        note(play, id, loading=None)
    if sheet.fights_on and old.fights_on and injury(one, play.house) != "crippled":
        write(play, id, fights_on=False)
    if sheet.tended and old.tended and was.wounds < sheet.health <= one.wounds:
        write(play, id, tended=False)  # that was for wounds that have healed
    if sheet.mounted and sheet.mount_wounds >= sheet.mount.health:
        wound_mount(play, id, 0)
    leads = one.post and one.post.rank == "leader" and not one.post.site
    if leads and is_out(one, play.house) and not is_out(was, play.house):
        from lanik_qt.rules.lanik.war.morale import replace_the_fallen

        replace_the_fallen(play, id)
