"""When a shooter or a machine is ready."""

from lanik_qt.model.plane import SLACK
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.sheet import LanikSheet


def _whole_load(sheet: LanikSheet) -> int:
    """In one man's segments. The segment of the shot is the last of them."""
    return sheet.weapon.rate_of_fire * max(1, sheet.weapon.crew) - 1


def _hands(battle: Battle, id: int) -> int:
    return len(battle.crews[id]) if battle.sheet(id).machine else 1


def _work_left(battle: Battle, id: int) -> int:
    sheet, loading = battle.sheet(id), battle.standing(id).loading
    return (0 if sheet.loaded else _whole_load(sheet)) if loading is None else loading


def segments_to_load(battle: Battle, id: int) -> int:
    """A short crew takes longer in proportion."""
    return _work_left(battle, id) // max(1, _hands(battle, id))


def next_loading(battle: Battle, id: int) -> int | None:
    standing, sheet = battle.standing(id), battle.sheet(id)
    if standing.shot:
        delayed = standing.hurt or standing.spent or on_the_move(battle, id)
        return _whole_load(sheet) + delayed * _hands(battle, id)
    if not (sheet.shoots or sheet.machine) or (standing.loading is None and sheet.loaded):
        return None
    busy = standing.hurt or standing.spent or helpless(battle.fighters[id])
    interrupted = busy or id in battle.contacts or on_the_move(battle, id)
    return max(0, _work_left(battle, id) - (0 if interrupted else _hands(battle, id)))


def loading_after(battle: Battle, id: int, segments: int) -> int | None:
    """When that many pass with no fight."""
    left = next_loading(battle, id)
    return left and max(0, left - (segments - 1) * _hands(battle, id))


def not_ready(battle: Battle, id: int) -> str | None:
    if wait := segments_to_load(battle, id):
        verb = "shoot" if battle.sheet(id).shoots else "strike"
        return (
            f"{battle.name(id)} is loading, and can {verb} in segment {battle.game.segment + wait}."
        )
    return None


def cannot_shoot(battle: Battle, actor: int) -> str | None:
    fighter, sheet = battle.fighters[actor], battle.sheet(actor)
    if not sheet.shoots:
        return f"{fighter.name} has no missile weapon."
    if actor in battle.contacts:
        return f"{fighter.name} is engaged, and must use a hand weapon."
    if sheet.weapon.ammunition == 0:
        return f"{fighter.name} has no ammunition left."
    if fighter.posture == "lying":
        return f"{fighter.name} cannot shoot while lying."
    if battle.game.wind >= tables.IMPOSSIBLE_WIND:
        return f"Shooting is impossible at wind force {battle.game.wind}."
    return not_ready(battle, actor)


def on_the_move(battle: Battle, actor: int, more: float = 0.0) -> bool:
    """On foot, a segment spent on more than a step is spent neither loading nor shooting."""
    far = battle.standing(actor).moved + more > battle.bodies[actor].height + SLACK
    return far and not battle.carried(actor)


def shot_out_of_turn(battle: Battle, actor: int) -> str | None:
    standing, name = battle.standing(actor), battle.name(actor)
    if standing.acted:
        return f"{name} has already acted in this segment."
    if standing.staggered:
        return f"{name} was hurt, which delays his shot by a segment."
    if on_the_move(battle, actor):
        return f"{name} has spent this segment moving."
    return None
