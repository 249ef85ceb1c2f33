"""What a fighter can do besides attacking and moving."""

import math
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from lanik_qt.model.commands import Perform
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import SLACK, ahead, as_far_as, cut_at, metres
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Dropped
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import arms, moves, wear
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.health import bleeds, helpless, immobilised, injury
from lanik_qt.rules.lanik.recovery import wake
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.standing import NO_ONE, lose_grips, note
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Deed

KEYS = {
    "hold": ("Hold the action", "H"),
    "change": ("Change weapons", "W"),
    "pick_up": ("Pick up a weapon", "U"),
    "advance": ("Advance the line", "Shift+A"),
    "pursue": ("Pursue", "Shift+P"),
    "surrender": ("Surrender", "Shift+S"),
}

Doing = Callable[[Play], None]


class Deeds:
    """Those that are open to one fighter. `item` names the weapon to pick up."""

    def __init__(self, battle: Battle, id: int, item: int | None = None) -> None:
        self._battle, self._id, self._item = battle, id, item
        self._fighter, self._body = battle.fighters[id], battle.bodies[id]
        self._sheet, self._standing = battle.sheet(id), battle.standing(id)

    def __iter__(self) -> Iterator[tuple[Deed, Doing]]:
        if self._sheet.surrendered:
            yield from (*self._yielding(), *self._flying())
        elif not self._body.fallen:
            yield from self._holding()
            if not self._sheet.machine:
                yield from (*self._weapons(), *self._grips(), *self._moves())
                yield from (*self._yielding(), *self._flying())
        yield from self._care()

    def _tell(self, play: Play, text: str, detail: str = "", *, private: bool = False) -> None:
        words = f"{self._fighter.name} {text}"
        play.tell(Report("move", words, detail, actor=self._id, private=private))

    def _unable(self) -> str | None:
        why = helpless(self._fighter)
        return why and f"{self._fighter.name} {why}."

    def _held(self) -> str | None:
        return self._unable() or (
            f"{self._fighter.name} is held." if self._standing.grips else None
        )

    def _busy(self) -> str | None:
        acted = f"{self._fighter.name} has already acted in this segment."
        return self._unable() or (acted if self._standing.acted else None)

    def _holding(self) -> Iterator[tuple[Deed, Doing]]:
        holds = not self._standing.holding

        def hold(play: Play) -> None:
            note(play, self._id, holding=holds)
            waits = "He makes no attack until he is told to."
            self._tell(
                play, "holds his action" if holds else "stops holding", waits * holds, private=True
            )

        yield Deed("hold", "Hold the action" if holds else "Stop holding"), hold

    def _weapons(self) -> Iterator[tuple[Deed, Doing]]:
        id, sheet = self._id, self._sheet

        def change(play: Play) -> None:
            arms.wield(play, id, sheet.sidearm, sheet.weapon)
            note(play, id, spent=True, holding=False)
            self._tell(play, f"changes to his {sheet.sidearm.name}", "That takes the segment.")

        if sheet.sidearm not in (sheet.bare, sheet.weapon) or not sheet.weapon.natural:
            armed = not sheet.sidearm.natural
            label = (
                f"Draw the {sheet.sidearm.name}" if armed else f"Put the {sheet.weapon.name} away"
            )
            yield Deed("change", label, self._busy()), change

        def stoop(play: Play) -> None:
            assert thing
            note(play, id, stooping=thing.id, spent=True, holding=False)
            detail = "He has it when the segment ends, unless he is hit."
            self._tell(play, f"stoops for the {thing.name}", detail)

        if thing := self._nearest_weapon():
            reason = arms.out_of_his_reach(self._battle, id, thing)
            yield Deed("pick_up", f"Pick up the {thing.name}", reason or self._busy()), stoop

        if slot := arms.wielded(sheet, hand_to_hand=False):
            name = getattr(sheet, slot).name
            yield (
                Deed("drop", f"Drop the {name}"),
                lambda play: self._drop(play, f"drops his {name}"),
            )

    def _nearest_weapon(self) -> Dropped | None:
        things = (t for t in self._battle.game.dropped if self._item in (None, t.id))
        return min(things, key=lambda thing: math.dist(thing.at, self._body.at), default=None)

    def _drop(self, play: Play, text: str = "") -> None:
        if slot := arms.wielded(sheet_of(play.fighters[self._id]), hand_to_hand=False):
            at = arms.at_his_feet(play, self._id, self._body.radius)
            arms.lay_down(play, arms.lose(play, self._id, slot), at, self._id)
        if text:
            self._tell(play, text)

    def _grips(self) -> Iterator[tuple[Deed, Doing]]:
        battle, id, grips = self._battle, self._id, dict(self._standing.grips)

        def struggle(play: Play) -> None:
            die, prompt = max(1, self._sheet.strength // 3), f"{self._fighter.name} struggles"
            freed = play.dice.roll(Throw((id, -4), "struggle", die, prompt))
            grips[NO_ONE] = max(0, grips[NO_ONE] - freed)
            left = tuple(grip for grip in grips.items() if grip[1])
            note(play, id, grips=left, spent=True, holding=False)
            text = f"is still entangled by {grips[NO_ONE]}" if grips[NO_ONE] else "struggles free"
            self._tell(play, text, f"d{die}: rolled {freed}.")

        def cut_loose(play: Play) -> None:
            note(play, id, grips=tuple(grip for grip in grips.items() if grip[0] != NO_ONE))
            self._tell(play, "is cut loose")

        if NO_ONE in grips and immobilised(self._fighter):
            yield Deed("cut_loose", "Cut him loose", leave=True), cut_loose
        elif NO_ONE in grips:
            yield Deed("struggle", "Struggle free", self._busy()), struggle

        held = [
            foe for foe in battle.contacts.get(id, ()) if id in dict(battle.standing(foe).grips)
        ]
        absorbs = not self._sheet.absorbs

        def choose(play: Play) -> None:
            write(play, id, absorbs=absorbs)
            self._tell(
                play, "will absorb blows" if absorbs else "will loosen his grip if he is hit"
            )

        def let_go(play: Play) -> None:
            lose_grips(play, id)
            for foe in held:
                self._tell(play, f"lets go of {battle.name(foe)}")

        if held:
            yield (
                Deed("absorb", "Absorb blows" if absorbs else "Loosen if hit"),
                choose,
            )
            yield Deed("let_go", "Let go"), let_go

    def _moves(self) -> Iterator[tuple[Deed, Doing]]:
        battle, id, quarry = self._battle, self._id, self._standing.quarry
        held, paces, moved = self._held(), battle.paces(id).values(), self._standing.moved

        def pursue(play: Play) -> None:
            assert quarry
            path = play.measure(play.game).chase(id, quarry, max(paces) - moved)
            if (far := as_far_as(battle.going(id, path), max(paces) - moved)) > SLACK:
                moves.move(play, {id: cut_at(path, far)})
            contact = play.measure(play.game).contact(id, quarry)
            gap = "He has caught up." if contact.engaged else f"He is {metres(contact.gap)} behind."
            self._tell(play, f"pursues {battle.name(quarry)}", gap)

        if quarry in battle.fighters and quarry and quarry not in battle.contacts.get(id, ()):
            spent = (
                "He has run as far as he can in this segment."
                if moved >= max(paces) - SLACK
                else None
            )
            yield Deed("pursue", f"Pursue {battle.name(quarry)}", held or spent), pursue

        def advance(play: Play) -> None:
            starts = {man: battle.bodies[man].at for man in men}
            moves.move(play, {man: (at, ahead(at, way, far)) for man, at in starts.items()})

        if id in battle.line_of:
            men, way, far = battle.advance(id)
            stuck = (
                "The line has no room, or has gone as far as a walk takes it."
                if far < 0.1
                else None
            )
            label = "Advance the line" + f" {metres(far)}" * (not stuck)
            yield Deed("advance", label, held or stuck, leave=True), advance

    def _yielding(self) -> Iterator[tuple[Deed, Doing]]:
        id, sheet, fighter = self._id, self._sheet, self._fighter
        gives_up = not sheet.surrendered

        def surrender(play: Play) -> None:
            write(play, id, surrendered=gives_up)
            if gives_up:
                lose_grips(play, id)
                for _ in range(1 if sheet.second.natural else 2):
                    self._drop(play)
                play.tell(Report("fall", f"{fighter.name} surrenders", actor=id))
            else:
                self._tell(play, "takes up the fight again")

        yield Deed("surrender", "Surrender" if gives_up else "Fight again", leave=True), surrender

    def _flying(self) -> Iterator[tuple[Deed, Doing]]:
        id, sheet, fighter, moved = self._id, self._sheet, self._fighter, self._standing.moved
        if (sheet.mount.wings if sheet.mounted else sheet.wings) == "none":
            return
        high = fighter.elevation - fighter.ground
        most = max(self._battle.paces(id).values())
        left = max(0.0, round(high + moved - most, 2)) if most else 0.0

        def take_off(play: Play) -> None:
            self._tell(play, "takes off")
            moves.take_off(play, id)

        def land(play: Play) -> None:
            play.change(id, elevation=fighter.ground + left)
            if not left:  # beside whoever stands there
                play.place(id, play.measure(play.game).room(id, fighter.at) or fighter.at)
            note(play, id, moved=moved + high - left, run_up=0.0)
            self._tell(play, f"comes down to {metres(left)}" if left else "lands")

        if not fighter.aloft:
            yield Deed("fly", "Take off", self._held()), take_off
        else:
            spent = "He has flown as far as he can in this segment." if left >= high else None
            landed = replace(fighter, elevation=fighter.ground)  # an unstable flyer can do that
            reason = self._unable() if helpless(landed) else spent
            yield Deed("fly", f"Come down to {metres(left)}" if left else "Land", reason), land

    def _care(self) -> Iterator[tuple[Deed, Doing]]:
        id, sheet, house = self._id, self._sheet, self._battle.house

        def set_to(text: str, **fields: bool) -> Doing:
            def do(play: Play) -> None:
                write(play, id, **fields)
                self._tell(play, text)

            return do

        if sheet.asleep:
            yield Deed("wake", "Wake him", leave=True), lambda play: wake(play, id)
        if bleeds(self._fighter, house):
            yield Deed("tend", "Stop his bleeding", leave=True), set_to("is tended", tended=True)
        if injury(self._fighter, house) == "crippled" and not sheet.machine:
            if sheet.fights_on:
                yield Deed("fight_on", "Let him drop"), set_to("drops", fights_on=False)
            else:
                yield (
                    Deed("fight_on", "Fight on, crippled", leave=True),
                    set_to("fights on", fights_on=True),
                )
        if wear.damaged(sheet):
            fighting = "He is in a fight." if id in self._battle.contacts else None
            yield (
                Deed("repair", "Repair his gear", fighting, leave=True),
                lambda play: wear.repair(play, id),
            )


def perform(play: Play, order: Perform) -> None:
    battle, reasons = Battle.of(play), []
    for id in order.ids:
        if id in battle.line_of and play.fighters[id].at != battle.fighters[id].at:
            continue  # he has advanced with a comrade
        for deed, do in Deeds(battle, id, order.item):
            if deed.name == order.deed:
                if deed.reason:
                    reasons.append(deed.reason)
                else:
                    do(play)
                break
    if not play.reports:
        who = battle.name(order.ids[0]) if len(order.ids) == 1 else "None of them"
        idle = f"{who} {'cannot' if len(order.ids) == 1 else 'can'} do that now."
        raise BadInput(reasons[0] if reasons else idle if order.ids else "Select a fighter first.")
