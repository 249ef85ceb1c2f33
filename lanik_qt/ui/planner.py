"""Shows what those whom the app plays will do, and plays on without the GM if he wishes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from lanik_qt.engine.mapping import held_up
from lanik_qt.engine.session import goes_on
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Point, cut_at, length
from lanik_qt.rules.protocol import Intent
from lanik_qt.ui.errand import Errand, Job
from lanik_qt.ui.presenter import Presenter

if TYPE_CHECKING:
    from lanik_qt.engine.autoplay.march import Order
    from lanik_qt.engine.autoplay.plan import Plan

_SEGMENT_MS = 900
_TONES: dict[str, Tone] = {"move": "plain", "charge": "bad", "flight": "faint", "shot": "warn"}


class Planner(QObject):
    changed = Signal()

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._desk, self._layer = presenter.desk, presenter.scene.plan
        self.orders: list[Order] = []
        self._agenda: list[Intent] | None = None
        self.errand, self._clock = Errand(self._jobs, self), QTimer(self)
        self.errand.done.connect(self._show)
        self._clock.timeout.connect(self._next_segment)
        self._desk.changed.connect(self._refresh)
        self._desk.called_off.connect(self.stop)
        presenter.drag_began.connect(self._clear)
        presenter.drag_ended.connect(self._refresh)
        self._refresh()

    @property
    def agenda(self) -> Sequence[Intent]:
        """As it will be once the plan is carried out."""
        return self._desk.agenda if self._agenda is None else self._agenda

    @property
    def played(self) -> list[int]:
        bodies = self._desk.session.survey.bodies
        return [
            id
            for id, one in self._desk.game.fighters.items()
            if one.automatic and not bodies[id].fallen
        ]

    def _clear(self) -> None:
        self.errand.call_off()
        if self._agenda is not None:
            self._show([])

    def _refresh(self) -> None:
        self._clear()
        if self.played and not self.playing:
            self.errand.ask()

    def _jobs(self) -> Iterable[Job]:
        from lanik_qt.engine.autoplay.plan import plan

        game, surveyor = self._desk.game, self._desk.session.surveyor.fork()
        return [lambda: [plan(game, surveyor)]]

    def _show(self, plans: "list[Plan]") -> None:
        self.orders, self._agenda = plans[0] if plans else ([], None)
        self._layer.show(mark for order in self.orders for mark in self._marks(order))
        self.changed.emit()

    def _marks(self, order: "Order") -> Iterator[Mark]:
        radius, tone = self._desk.session.survey.bodies[order.actor].radius, _TONES[order.manner]
        far = length(order.path)
        if order.manner == "shot":
            yield Mark("dashes", order.path, tone)
        elif self._desk.game.embattled:
            yield from [Mark("arrow", order.path, tone)] if far > radius else ()
        elif far > radius / 2:
            yield Mark("ghost", order.path[-1:], tone, radius=radius)
            if far > 2.4 * radius:
                yield Mark(
                    "arrow",
                    cut_at(cut_at(order.path, far - radius)[::-1], far - 2 * radius)[::-1],
                    tone,
                )

    def bound_for(self, place: Point) -> int | None:
        """The one whose planned move ends there."""
        if self._desk.game.embattled:  # there the GM drags the unit itself
            return None
        bodies = self._desk.session.survey.bodies
        near = [
            (far, order.actor)
            for order in self.orders
            if order.path
            and order.manner != "shot"
            and (far := math.dist(order.path[-1], place)) <= bodies[order.actor].radius
        ]
        return min(near)[1] if near else None

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def play_on(self) -> None:
        """Until the fight is over. Anyone whom the GM has kept is lent for each segment."""
        if self.playing:
            self.stop()
        elif not goes_on(self._desk.game, self._desk.session.survey):
            self._desk.warned.emit("There is no fight left to play.")
        else:
            self._clock.start(_SEGMENT_MS)
            self._next_segment()

    def resolve(self) -> None:
        """While it plays on, the same key stops it."""
        if not self.stop():
            self._desk.submit(ResolveSegment())

    def stop(self) -> bool:
        if was := self.playing:
            self._clock.stop()
            self._refresh()
            self.changed.emit()
        return was

    def _next_segment(self) -> None:
        desk = self._desk
        if not (desk.dragging or desk.throw or desk.busy):
            desk.submit(ResolveSegment(everyone=True), by_the_app=True)
            if held_up(desk.game) or not goes_on(desk.game, desk.session.survey):
                self.stop()
