"""The menu of a right-click on the map."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from lanik_qt.engine.session import best_attack
from lanik_qt.geometry.parts import Part, changed
from lanik_qt.model import commands as c
from lanik_qt.model.facts import WallSpot
from lanik_qt.rules.cards import Assessment
from lanik_qt.ui.battle_menu import offer_posts
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.orders import Orders
from lanik_qt.ui.panels.widgets import entry, literal
from lanik_qt.ui.table import Table


def show_menu(table: Table, orders: Orders, position: QPoint) -> None:
    desk, place = table.desk, table.view.place(QPointF(position))
    id, spot = table.scene.tokens.at(place), table.scene.wall_at(place)
    menu = QMenu(table)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if id is not None:
        if desk.game.embattled:
            offer_posts(menu, desk, id)
        elif desk.actor not in (None, id):
            entry(menu, "Show cover from him", partial(table.scout.cover_from, id))
        _on_a_fighter(menu, desk, orders, id)
    elif not table.editing:
        if desk.actor is not None and desk.game.fighters[desk.actor].automatic:
            entry(menu, "Send him here", partial(desk.submit, c.Send(desk.actor, place)))
        _on_a_wall(menu, desk, spot, table.scene.doors.at(place, max(0.3, 8 / table.scene.zoom)))
    if menu.isEmpty():
        menu.deleteLater()
    else:
        menu.popup(table.view.mapToGlobal(position))


def _on_a_wall(menu: QMenu, desk: Desk, spot: WallSpot | None, door: int | None) -> None:
    if spot and desk.actor is not None:
        desk.point_at_wall(spot.at)
        if desk.aim:
            _offer(menu, desk, f"Attack the {spot.wall.kind}", desk.aim)
    if door is None:
        return
    wall = desk.session.survey.walls.walls[door]

    def offer(label: str, **change: bool) -> None:
        board = changed(desk.game.board, {Part("walls", door): replace(wall, **change)})
        entry(menu, label, partial(desk.submit, c.Redraw(board, "door")))

    if door not in desk.game.open_doors:
        offer("Unlock the door" if wall.locked else "Lock the door", locked=not wall.locked)
    offer("Let the players find it" if wall.secret else "Make it secret", secret=not wall.secret)


def _offer(menu: QMenu, desk: Desk, label: str, found: Assessment) -> None:
    label += f"\t{found.chance:.0%}" * found.allowed
    offered = entry(menu, label, partial(desk.submit, found.attack))
    offered.setEnabled(found.allowed)
    offered.hovered.connect(partial(desk.show, found))


def _on_a_fighter(menu: QMenu, desk: Desk, orders: Orders, id: int) -> None:
    fighters, bodies = desk.game.fighters, desk.session.survey.bodies
    if desk.actor is not None and bodies[desk.actor].side != bodies[id].side:
        _attacks(menu, desk, orders, desk.actor, id)
    elif id not in desk.selection:
        desk.select([id])

    def on_him(label: str, order: Callable[[], None], into: QMenu = menu) -> QAction:
        def act() -> None:
            desk.select(desk.selection if id in desk.selection else [id])
            order()

        return entry(into, literal(label), act)

    deeds = menu if id in desk.selection else menu.addMenu(literal(f"Let {fighters[id].name} act"))
    for deed in desk.session.judge.deeds(id):
        on_him(deed.label, partial(orders.perform, deed.name), deeds).setEnabled(not deed.reason)
    menu.addSeparator()
    him = "it" if fighters[id].unit else "him"
    if fighters[id].automatic:
        on_him(
            f"Take {him} back from the app", lambda: desk.submit(c.HandOver(desk.selection, None))
        )
        stays = None if fighters[id].mind.sent else fighters[id].at
        words = f"Let {him} stay put" if stays else "Leave his move to the app"
        entry(menu, words, partial(desk.submit, c.Send(id, stays)))
    else:
        on_him(f"Let the app play {him}", lambda: desk.submit(c.HandOver(desk.selection, "fight")))
    on_him(f"Edit {fighters[id].name}", orders.edit)
    if not fighters[id].unit:
        on_him("Change posture", orders.next_posture)
    hides = not fighters[id].hidden
    on_him(
        "Hide" if hides else "Reveal", lambda: desk.submit(c.Edit(desk.selection, "hidden", hides))
    )
    if desk.game.other_sites:
        maps = menu.addMenu("Send to")
        for site in desk.game.other_sites:
            on_him(desk.game.site_name(site), partial(orders.send_to, site), maps)
    on_him("Duplicate", orders.duplicate)
    on_him("Remove", orders.remove)
    if any(actor == id for actor, _ in desk.game.pairings):
        entry(menu, "Pair him automatically again", lambda: desk.submit(c.Pair(id, None)))


def _attacks(menu: QMenu, desk: Desk, orders: Orders, actor: int, target: int) -> None:
    judge, labels = desk.session.judge, desk.session.ruleset.actions
    natural = best_attack(judge, actor, target)
    attack = natural.attack
    assert isinstance(attack, c.Attack)
    for action in judge.actions(actor, target):
        _offer(menu, desk, labels[action], judge.assess(c.Attack(actor, target, action)))
        for kind in natural.kinds if action == attack.action else ():
            if kind != natural.kind:
                _offer(
                    menu,
                    desk,
                    f"{labels[action]}: {kind}",
                    judge.assess(replace(attack, damage=kind)),
                )
    names = (literal(desk.game.fighters[id].name) for id in (actor, target))
    if not desk.game.embattled:
        entry(menu, f"Set {' against '.join(names)}", lambda: desk.submit(c.Pair(actor, target)))
        entry(menu, "Override measurements…", lambda: orders.override(attack))
    menu.addSeparator()
