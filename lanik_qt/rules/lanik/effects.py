"""What follows from damage: falls, grips, lost weapons and lost mounts."""

import math
from collections.abc import Iterable

from lanik_qt.model.plane import metres
from lanik_qt.model.reports import Report
from lanik_qt.model.state import MOST_SEGMENTS, MOST_WOUNDS
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import arms, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.falling import plummet
from lanik_qt.rules.lanik.gear import ON_FOOT
from lanik_qt.rules.lanik.health import flight, immobilised, injury, is_dead, is_out, tell_injury
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.standing import Effect, lose_grips, note, standing_of
from lanik_qt.rules.lanik.switch import WORDS, make_switch, settle
from lanik_qt.rules.play import Play


def take_effects(play: Play, battle: Battle, ids: Iterable[int], *, switches: bool) -> None:
    """Those that have waited. Whoever was knocked out makes no switch, so switches come last."""
    due = []
    for id in ids:
        if later := standing_of(play.fighters[id]).later:
            kept = () if switches else tuple(effect for effect in later if effect.kind in WORDS)
            due += [(id, effect) for effect in later if effect not in kept]
            note(play, id, later=kept)
    for id, effect in sorted(due, key=lambda each: each[1].kind in WORDS):
        take_effect(play, battle, id, effect)


def take_effect(play: Play, battle: Battle, id: int, effect: Effect) -> None:
    before, kind = play.fighters[id], effect.kind
    name, sheet = before.name, sheet_of(before)
    if kind == "knock out":
        _knock_out(play, id, effect.amount)
    elif kind == "grip":
        _grip(play, id, effect)
    elif kind == "unsteady":
        note(play, id, unsteady=True)
        play.tell(
            Report("order", f"{name} keeps his weapon", "His next attack is at −1.", target=id)
        )
    elif kind == "disarm":
        if effect.at and (slot := arms.wielded(sheet, hand_to_hand=id in battle.contacts)):
            weapon = arms.lose(play, id, slot)
            arms.lay_down(play, weapon, effect.at, id)
            far = math.dist(before.at, effect.at)
            where = "at his feet" if far < battle.bodies[id].radius + 0.2 else f"{metres(far)} away"
            play.tell(
                Report("order", f"{name} loses his {weapon.name}", f"It lies {where}.", target=id)
            )
    elif kind == "wound mount":
        wound_mount(play, id, effect.amount)
    else:
        needed = [effect.by] if kind in ("wedge", "retake") else [effect.by, id]
        if all(n in play.fighters and not is_out(play.fighters[n], play.house) for n in needed):
            make_switch(play, battle, id, effect, kind)


def _knock_out(play: Play, id: int, segments: int) -> None:
    before = play.fighters[id]
    play.change(id, posture="lying")
    if not is_dead(before, play.house):
        write(play, id, knocked_out=min(MOST_SEGMENTS, max(sheet_of(before).knocked_out, segments)))
        lose_grips(play, id)
        how = "is senseless for" if injury(before, play.house) else "comes round in"
        text = f"{before.name} is knocked out"
        play.tell(Report("fall", text, f"He {how} {segments} segments.", target=id))


def wound_mount(play: Play, id: int, damage: int) -> None:
    rider = play.fighters[id]
    sheet = sheet_of(rider)
    if sheet.mounted and sheet.mount_wounds + damage < sheet.mount.health:
        write(play, id, mount_wounds=sheet.mount_wounds + damage)
    elif sheet.mounted:
        play.tell(Report("fall", f"{rider.name}’s {sheet.mount.name} goes down", target=id))
        _unhorse(play, id)
        write(play, id, mount=ON_FOOT, mount_wounds=0)


def _unhorse(play: Play, id: int) -> None:
    """Out of the air, or else out of the saddle."""
    before = play.fighters[id]
    if flight(before) != "none":
        plummet(play, id)
        return
    sides, prompt = int(play.house["unhorsed_die"]), f"Damage to {before.name} from the fall"
    damage = play.dice.roll(Throw((id, -5), "fall 0", sides, prompt))
    play.change(id, posture="lying", wounds=min(MOST_WOUNDS, before.wounds + damage))
    text = f"{before.name} is thrown, and takes {damage}"
    play.tell(Report("hit", text, f"1d{sides}.", target=id))
    tell_injury(play, before)


def _grip(play: Play, id: int, grip: Effect) -> None:
    before = play.fighters[id]
    grips = dict(standing_of(before).grips)
    grips[grip.by] = grips.get(grip.by, 0) + grip.amount
    note(play, id, grips=tuple(grips.items()))
    switched = standing_of(before).switched
    if grip.by in play.fighters and not (switched and switched[1] == "close"):
        settle(play, id, grip.by, "close")
    total = sum(grips.values())
    if immobilised(play.fighters[id]) and not immobilised(before):
        play.tell(Report("fall", f"{before.name} is immobilised", f"Held by {total}.", target=id))
    else:
        cost = f"That is −{total // 2} on his scores" if total > 1 else "It does not hinder him yet"
        detail = f"{cost}; {tables.IMMOBILISING_GRIP} immobilises."
        play.tell(Report("order", f"{before.name} is held by {total}", detail, target=id))
