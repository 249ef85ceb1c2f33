"""His arms and his pack."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QVBoxLayout

from lanik_qt.files import tables
from lanik_qt.rules.forms import Field
from lanik_qt.rules.handbook.character import MOST_IN_A_LIST, QUALITIES, Packed, Style
from lanik_qt.rules.handbook.profile import SLOTS, Profile
from lanik_qt.ui.characters.page import Page, empty, in_a_row, with_item
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.widgets import Choice, button, text

_PACKED = (
    Field("count", "Count", "whole", 1, 10_000),
    Field("weight", "Each (kg)", "number", 0, 10_000),
    Field("price", "Price", "number", 0, 1_000_000),
    Field("quality", "Made", "choice", choices=QUALITIES),
)


class GearPage(Page):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.numbers: dict[str, QLabel] = {}
        self._listed: list[str] | None = None
        self._pack, self.total, self.thing = QGridLayout(), text(style="muted"), Choice()
        self.thing.setEditable(True)
        self.thing.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.thing.setAccessibleName("Thing to add")
        self.thing.setMinimumWidth(240)
        self.add = button("Add", self._add)
        if line := self.thing.lineEdit():
            line.setPlaceholderText("Choose, or type your own")
            line.setMaxLength(200)
            line.returnPressed.connect(self._add)
        style = self.editor(
            Field("style", "Prefers", "choice", choices=get_args(Style)),
            lambda s: shelf.edit("style", style=s),
        )
        silver = self.editor(
            Field("silver", "Silver", "number", 0, 1_000_000),
            lambda n: shelf.edit("silver", silver=n),
        )
        layout = QVBoxLayout(self)
        layout.addLayout(
            in_a_row(
                text("Arms", "heading", wrap=False),
                None,
                text("Prefers", "muted", wrap=False),
                style,
            )
        )
        layout.addLayout(self._arms())
        layout.addSpacing(8)
        layout.addLayout(
            in_a_row(
                text("Pack", "heading", wrap=False),
                None,
                text("Silver", "muted", wrap=False),
                silver,
            )
        )
        layout.addLayout(self._pack)
        layout.addLayout(in_a_row(self.thing, self.add, None))
        layout.addWidget(self.total)
        layout.addStretch()
        self._pack.setVerticalSpacing(4)
        self._pack.setColumnStretch(0, 1)

    def _arms(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(3, 1)
        for row, (slot, (label, catalogue)) in enumerate(SLOTS.items()):
            field = Field(slot, label, "choice", catalogue=catalogue)
            grid.addWidget(text(label, "muted", wrap=False), row, 0)
            grid.addWidget(box := self.editor(field, partial(self._take, slot)), row, 1)
            box.setMinimumWidth(140)
            if catalogue in ("weapons", "armors"):
                made = Field(
                    f"{slot} quality",
                    f"Quality of the {label.lower()}",
                    "choice",
                    choices=QUALITIES,
                )
                grid.addWidget(self.editor(made, partial(self._remake, slot)), row, 2)
            self.numbers[slot] = text(style="muted")
            grid.addWidget(self.numbers[slot], row, 3)
        return grid

    def _still_his(self, slot: str) -> bool:
        """He may have swapped or dropped it on the map."""
        shown = getattr(self.him.kit, slot).name
        self.shelf.catch_up([self.him.id])
        if not (same := getattr(self.him.kit, slot).name == shown):
            words = (
                f"{self.him.name}’s arms have changed on the map, so your choice was not applied."
                " This page now shows what he has there."
            )
            self.shelf.told.emit(words, False)
        return bool(same)

    def _take(self, slot: str, name: Any) -> None:
        if not self._still_his(slot):
            return
        gear, kit = self.shelf.campaign.armoury.gear(SLOTS[slot][1])[name], self.him.kit
        harm, again = self.him.harm, getattr(kit, slot).name == gear.name
        if again and hasattr(gear, "quality"):
            gear = replace(gear, quality=getattr(kit, slot).quality)
        if slot == "mount" and not again:
            harm = replace(harm, mount_wounds=0)
        shoots = slot == "weapon" and bool(gear.range) != bool(kit.weapon.range)
        style = ("missile" if gear.range else "duel") if shoots else self.him.style
        self.shelf.edit(slot, kit=replace(kit, **{slot: gear}), style=style, harm=harm)

    def _remake(self, slot: str, quality: Any) -> None:
        if self._still_his(slot):
            gear = replace(getattr(self.him.kit, slot), quality=quality, notches=0)
            self.set_in("kit", slot, gear)

    def _add(self) -> None:
        name, pack = self.thing.currentText().strip(), self.him.pack
        stock = self.shelf.campaign.armoury.gear("equipment").values()
        row = next((row for row in stock if tables.plain(row.name) == tables.plain(name)), None)
        new = Packed(row.name, 1, row.weight, row.price) if row else Packed(name)
        same = next((n for n, old in enumerate(pack) if replace(old, count=1) == new), None)
        if same is not None:
            self.shelf.edit(
                "pack", pack=with_item(pack, same, count=min(10_000, pack[same].count + 1))
            )
        elif name and len(pack) < MOST_IN_A_LIST:
            self.shelf.edit("pack", pack=(*pack, new))
        self.thing.clearEditText()

    def _repack(self, n: int, key: str = "", value: Any = None) -> None:
        self.shelf.edit("pack", pack=with_item(self.him.pack, n, **({key: value} if key else {})))

    def _list(self, names: list[str]) -> None:
        empty(self._pack)
        self._listed = names
        for column, field in enumerate(_PACKED if names else (), 1):
            self._pack.addWidget(text(field.label, "muted", wrap=False), 0, column)
        for n, name in enumerate(names):
            self._pack.addWidget(text(name), n + 1, 0)
            for column, field in enumerate(_PACKED, 1):
                own = replace(field, key=f"{field.key} {n}", label=f"{field.label} of {name}")
                self._pack.addWidget(
                    self.editor(own, partial(self._repack, n, field.key)), n + 1, column
                )
            self._pack.addWidget(button("Remove", partial(self._repack, n), "small"), n + 1, 5)

    def fill(self, profile: Profile) -> None:
        him, armoury = profile.character, self.shelf.campaign.armoury
        for slot, (_, catalogue) in SLOTS.items():
            gear, box = getattr(him.kit, slot), self.editors[slot].widget
            assert isinstance(box, QComboBox)
            _stock(box, [name for name, row in armoury.gear(catalogue).items() if _for_a_man(row)])
            self.editors[slot].show(gear.name)
            if made := self.editors.get(f"{slot} quality"):
                made.show(profile.quality(slot))
                made.widget.setEnabled(gear.weight > 0)
            self.numbers[slot].setText(profile.numbers(slot))
        if _stock(self.thing, list(armoury.gear("equipment"))):
            self.thing.setCurrentIndex(-1)
        if (names := [thing.name for thing in him.pack]) != self._listed:
            self._list(names)
        for n, thing in enumerate(him.pack):
            for field in _PACKED:
                self.editors[f"{field.key} {n}"].show(getattr(thing, field.key))
        for key in ("style", "silver"):
            self.editors[key].show(getattr(him, key))
        self.total.setText(
            f"Worth {profile.worth:,.1f} silver in all. The catalogues’ numbers are house."
        )


def _for_a_man(row: Any) -> bool:
    """No siege engines, claws or hides."""
    return not (
        getattr(row, "crew", 0)
        or getattr(row, "emblem", "") == "claw"
        or (hasattr(row, "absorption") and getattr(row, "natural", False))
    )


def _stock(box: QComboBox, names: list[str]) -> bool:
    names = sorted(names, key=lambda name: (name not in ("none", "unarmed"), name.casefold()))
    if stale := names != [box.itemText(n) for n in range(box.count())]:
        box.clear()
        box.addItems(names)
    return stale
