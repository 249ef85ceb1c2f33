"""A template as marks: its area, and who is inside."""

import math
from collections.abc import Iterator

from lanik_qt.model.board import Template
from lanik_qt.model.facts import Survey
from lanik_qt.model.marks import Mark
from lanik_qt.model.state import Game
from lanik_qt.rules.terms import Terms

_NAMED = 3


def template_marks(template: Template, game: Game, survey: Survey, terms: Terms) -> Iterator[Mark]:
    inside, far = survey.inside(template), math.dist(template.start, template.end)
    yield Mark("area", inside.outline, "guard")
    yield Mark("ring", (template.start,), "guard", radius=0.12)
    for id in inside.caught:
        yield Mark("ring", (survey.bodies[id].at,), "guard", radius=survey.bodies[id].radius + 0.12)
    names = [game.fighters[id].name for id in inside.caught]
    who = ", ".join(names) if len(names) <= _NAMED else f"{len(names)} inside"
    x, y = min(inside.outline, key=lambda point: point[1])
    yield Mark("tag", ((x, y),), "guard", f"{terms.far(far)} · {who or 'no one'}")
