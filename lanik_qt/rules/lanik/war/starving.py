"""A siege that is waited out."""

from lanik_qt.model.commands import Feat
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.war.field import Fray, War
from lanik_qt.rules.lanik.war.morale import morale
from lanik_qt.rules.lanik.war.turn import come_round
from lanik_qt.rules.play import Play

MAN_BY_MAN = "That is done man by man. Open a contact first."
FORM = FeatForm(
    "Starve",
    "Lets days of a siege pass. Units rest, fill their quivers, and eat their supplies.",
    ((Field("days", "Days", "whole", 1, 1000), 7),),
    verb="Let them pass",
    for_units=True,
)


def _days(feat: Feat) -> int:
    days = feat.terms.get("days", 7)
    assert isinstance(days, int)
    return days


def _fighting(war: War) -> str | None:
    return "Days cannot pass while units are in contact." if war.field.touches() else None


def foresee(war: War, feat: Feat) -> Outlook:
    stocks = sorted((s, id) for id in war.blocks if (s := war.unit(id).supplies) is not None)
    listed = [f"{war.name(id)} {days}" for days, id in stocks[:12]] + ["…"] * (len(stocks) > 12)
    note = (
        f"Without food a unit loses {war.house['starving_men']:g}% of its men and "
        f"{war.house['starving_morale']:g} morale a day, "
        f"and surrenders at {war.house['surrender_morale']:g} (house)."
    )
    line = (
        f"The first run out in {stocks[0][0]} days" if stocks else "No unit’s supplies are counted"
    )
    notes = *[f"Days of food: {', '.join(listed)}."] * bool(stocks), note
    return Outlook(
        f"{_days(feat)} days of siege", lines=(line,), notes=notes, reason=_fighting(war)
    )


def attempt(play: Play, feat: Feat) -> None:
    if feat.name != "starve":
        raise BadInput(MAN_BY_MAN)
    fray, days, house = Fray(play), _days(feat), play.house
    if reason := _fighting(fray):
        raise BadInput(reason)
    play.tell(Report("order", f"{days} day{'s pass' if days > 1 else ' passes'}", public=True))
    for id in [id for id in fray.blocks if fray.fighters[id].unit]:
        before = fray.unit(id)
        cohesion = before.cohesion if fray.fighters[id].routed else "closed"
        fray.mark(id, weariness=0, hurt=(), shots=0, cohesion=cohesion, outlook=0)
        if before.supplies is None:
            continue
        fray.mark(id, supplies=max(0, before.supplies - days))
        for day in range(before.supplies + 1, days + 1):
            dying = int(fray.unit(id).men * house["starving_men"] / 100 + fray.dice.random())
            fray.mark(id, men=fray.unit(id).men - dying)
            fray.hearten(id, -int(house["starving_morale"] + fray.dice.random()))
            if morale(fray, id).total <= house["surrender_morale"]:
                fray.mark(id, gone="surrendered")
                when = f" on day {day} of {days}" * (days > 1)
                fray.say(id, f"is starved out{when}, and surrenders", kind="fall")
                break
        if lost := before.men - fray.unit(id).men:
            fray.say(id, f"loses {lost} to hunger", kind="hit")
    come_round(play, days * tables.DAY)
    play.elapsed = days * tables.DAY // int(house["battle_turn"])
