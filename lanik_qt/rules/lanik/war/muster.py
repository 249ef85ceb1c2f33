"""From single men to a unit, and back."""

from collections.abc import Mapping, Sequence
from statistics import fmean, mode
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from lanik_qt.model.reports import Report
from lanik_qt.model.state import SIZES, Fighter, Modifier, among
from lanik_qt.rules.lanik.gear import ON_FOOT
from lanik_qt.rules.lanik.health import damage_taken, is_out
from lanik_qt.rules.lanik.sheet import LanikSheet, sheet_of
from lanik_qt.rules.lanik.standing import Standing
from lanik_qt.rules.lanik.war.clash import BEHIND_A_WALL, ON_A_LADDER
from lanik_qt.rules.lanik.war.field import Fray
from lanik_qt.rules.lanik.war.fighting import clash_of
from lanik_qt.rules.lanik.war.morale import succeed
from lanik_qt.rules.play import Play

S = TypeVar("S", bound=Struct)


def _mean(records: Sequence[S]) -> S:
    """Whole numbers are averaged and rounded down. Of anything else it has the commonest."""
    fields: dict[str, Any] = {}
    for name in records[0].__struct_fields__:
        values = [getattr(record, name) for record in records]
        if all(type(value) is int for value in values):
            fields[name] = sum(values) // len(values)
        elif all(isinstance(value, float) for value in values):
            fields[name] = (
                values[0] if len(set(values)) == 1 else round(sum(values) / len(values), 2)
            )
        elif all(isinstance(value, Struct) for value in values):
            fields[name] = _mean(values)
        else:
            fields[name] = mode(values)
    return replace(records[0], **fields)


def average(men: Sequence[Fighter]) -> Fighter:
    """It rides, or shoots, only if all of them do."""
    sheets: list[LanikSheet] = [sheet_of(man) for man in men]
    if not all(sheet.mounted for sheet in sheets):
        sheets = [replace(sheet, mount=ON_FOOT) for sheet in sheets]
    if not all(sheet.shoots for sheet in sheets):
        sheets = [replace(s, weapon=replace(s.hand_weapon, range=0.0, crew=0)) for s in sheets]
    size = SIZES[sum(SIZES.index(man.size) for man in men) // len(men)]
    return replace(men[0], sheet=_mean(sheets), size=size, status=Standing(), posture="standing")


def commanding(fighter: Fighter) -> int | None:
    known = sheet_of(fighter).knack
    return known.get("troop commanding", known.get("tactics"))


def footholds(play: Play, a: int, b: int) -> Mapping[int, Modifier]:
    if not (clash := clash_of(Fray(play), a, b)).walled:
        return {}
    return {
        clash.ids[clash.on_the_wall]: Modifier(
            BEHIND_A_WALL, defense=int(play.house["battlements"])
        ),
        clash.ids[1 - clash.on_the_wall]: Modifier(ON_A_LADDER, attack=-int(play.house["ladder"])),
    }


def rejoin(play: Play, men: Mapping[int, Sequence[Fighter]]) -> None:
    """The unit with more of them still fighting has won the day there."""
    for id, one in list(play.fighters.items()):
        kept = tuple(m for m in one.modifiers if m.name not in (ON_A_LADDER, BEHIND_A_WALL))
        play.change(id, modifiers=kept)
    fray, house = Fray(play), play.house
    holding = {
        id: fmean(
            [not (is_out(one, house) or one.routed or sheet_of(one).surrendered) for one in band]
        )
        for id, band in men.items()
    }
    # The map changes as they are told, so they could not be counted as seeing it.
    witnessed = any(among(band[0].side, play.scene.player_sides) for band in men.values())
    for id, band in ((id, band) for id, band in men.items() if id in fray.blocks):
        soldiers = [one for one in band if one.from_the_ranks]
        back = [one for one in soldiers if not (is_out(one, house) or sheet_of(one).surrendered)]
        lost, hurt = min(fray.unit(id).men, len(soldiers) - len(back)), map(damage_taken, back)
        fray.mark(id, men=fray.unit(id).men - lost, hurt=tuple(filter(None, hurt)))
        # Against one who stands alone, it has lost if half of them are out.
        lead = holding[id] - next((share for n, share in holding.items() if n != id), 0.5)
        fray.hearten(id, house["contact_won"] * ((lead > 0) - (lead < 0)))
        if lead < 0:
            fray.shake(id)
        result = (
            "held its own" if not lead else f"had the {'better' if lead > 0 else 'worse'} of it"
        )
        words = f"{fray.name(id)}: {result}, and lost {lost or 'no one'}"
        told = witnessed and not play.scene.keeps_secret(play.fighters[id])
        play.tell(Report("hit" if lost else "order", words, actor=id, public=told))
        if any(one.post and one.post.rank == "leader" and is_out(one, house) for one in band):
            succeed(fray, id)
