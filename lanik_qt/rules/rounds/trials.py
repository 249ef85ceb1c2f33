"""Feats: what the World tab offers. Every such game can let time pass."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from lanik_qt.model.commands import Feat
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report, Score
from lanik_qt.rules.cards import Outlook
from lanik_qt.rules.forms import FeatForm, Field
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.plans import Anywhere


class Trial(NamedTuple):
    form: FeatForm
    foresee: Callable[[Any, Feat], Outlook]  # both raise `BadInput` if it cannot be tried
    attempt: Callable[[Any, Feat], None]

    def whole(self, feat: Feat) -> Feat:
        """A term that is left out is as the form starts."""
        return replace(feat, terms={f.key: first for f, first in self.form.terms} | feat.terms)


def term(feat: Feat, key: str) -> int:
    value = feat.terms[key]
    assert isinstance(value, int)
    return value


def trying(at: Anywhere, feat: Feat) -> list[int]:
    if not (ids := [id for id in feat.ids if at.up(id)]):
        raise BadInput("Select someone who is in the fight.")
    return ids


def _mending(at: Anywhere) -> dict[int, Score]:
    living = (n for n, one in at.fighters.items() if not at.rules.condition(one, at.house).gone)
    return {id: at.rules.mending(at, id) for id in living if not at.fighters[id].enters}


def _foresee(at: Anywhere, feat: Feat) -> Outlook:
    days, mending = term(feat, "days"), _mending(at)
    hurt = [id for id in mending if at.fighters[id].wounds]
    shown = [id for id in (*feat.ids, *hurt) if id in mending][:1]
    lines: tuple[str, ...] = (
        f"{len(hurt) or 'None'} on this map {'is' if len(hurt) < 2 else 'are'} hurt",
    )
    scores = tuple(mending[id] for id in shown)
    lines += tuple(f"Below is a day for {at.name(id)}" for id in shown)
    dying = (n for n in hurt if "bleeding" in at.rules.states(at.fighters[n], at.house))
    notes = tuple(f"{at.name(id)} will bleed to death unless he is tended first." for id in dying)
    title = f"{days} day{'s' * (days > 1)} of rest"
    return Outlook(title, lines=lines, scores=scores, notes=notes[:4])


def _attempt(bout: Bout[Any, Any], feat: Feat) -> None:
    days, play = term(feat, "days"), bout.play
    play.tell(Report("order", f"{days} day{'s pass' if days > 1 else ' passes'}", public=True))
    for id, daily in _mending(bout).items():
        play.fighters[id] = bout.rules.off_the_field(bout.fighters[id])
        before = bout.fighters[id].wounds
        bout.rules.rest(bout, id, max(0, daily.total) * days)
        if (mended := before - bout.fighters[id].wounds) > 0:
            text = f"{bout.name(id)} mends {mended}"
            play.tell(Report("order", text, scores=(daily,), actor=id, private=True))
    play.elapsed = days * 24 * 60 * bout.terms.to_a_minute


_DAYS = Field("days", "Days", "whole", 1, 3650)
REST = Trial(
    FeatForm("Rest", "Lets days pass for all on this map.", ((_DAYS, 1),), verb="Let them pass"),
    _foresee,
    _attempt,
)
