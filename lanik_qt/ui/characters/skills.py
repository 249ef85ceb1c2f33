"""His skill tree: what he learned in his youth, and what he learns in play."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from lanik_qt.model.reports import itemised
from lanik_qt.rules.forms import Field
from lanik_qt.rules.handbook import creation, rolling, training
from lanik_qt.rules.handbook.character import TALENTS
from lanik_qt.rules.handbook.profile import DIFFICULTIES, Profile
from lanik_qt.rules.handbook.skills import Mastery
from lanik_qt.ui import theme
from lanik_qt.ui.characters.page import Page, in_a_row
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.widgets import button, capital, text

_NAME = Qt.ItemDataRole.UserRole
_COLUMNS = ("Skill", "Starts at", "Level", "Expertise", "Difficulty ʰ", "Next level")


class SkillsPage(Page):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self.items: dict[str, QTreeWidgetItem] = {}
        self._branches: dict[tuple[str, ...], QTreeWidgetItem] = {}
        self._built: object = None
        self._whose = ""
        self.search, self.tree = QLineEdit(), QTreeWidget()
        self.search.setPlaceholderText("Find a skill")
        self.search.setAccessibleName("Find a skill")
        self.tree.setAccessibleName("Skills")
        self.tree.setHeaderLabels(_COLUMNS)
        self.tree.setIndentation(14)
        self.tree.setUniformRowHeights(True)
        self.tree.setStyleSheet("QTreeView::item { height: 25px; }")
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column, width in enumerate((66, 50, 92, 92, 84), 1):
            header.resizeSection(column, width)
        self.left, self.detail = text(style="strong", wrap=False), text(style="muted")
        self.detail.setMinimumHeight(48)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.spend = button(
            "Spend the rest for me",
            lambda: shelf.put("skills", rolling.spend_youth(self.him, shelf.book, shelf.rng)),
        )
        self.assign, self.teach = button("", self._assign), button("", self._teach)
        layout = QVBoxLayout(self)
        layout.addLayout(in_a_row(self.search, self.left, self.spend))
        layout.addWidget(self.tree, 1)
        layout.addWidget(self.detail)
        layout.addLayout(in_a_row(self.assign, self.teach, None))
        self.search.textChanged.connect(self._narrow)
        self.tree.currentItemChanged.connect(lambda: self._itemise())

    @property
    def skill(self) -> str | None:
        item = self.tree.currentItem()
        name: str | None = item.data(0, _NAME) if item else None
        return name

    def _build(self, profile: Profile) -> None:
        self.tree.clear()
        self.items, self.editors, self._built = {}, {}, profile.book.skills
        self._branches = {(t,): QTreeWidgetItem(self.tree, [capital(t)]) for t in TALENTS}
        for root in self._branches.values():
            root.setFont(0, theme.font(13, bold=True))
        for name, skill in profile.book.skills.items():
            branch = tuple(reversed(training.branches(skill)))
            if branch not in self._branches:
                words = f"[{skill.parent}]" if skill.contained else str(skill.parent)
                self._branches[branch] = QTreeWidgetItem(self._branches[branch[:1]], [words])
                self._branches[branch].setExpanded(True)
            item = self.items[name] = QTreeWidgetItem(self._branches[branch], [name])
            item.setData(0, _NAME, name)
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignCenter)
            item.setText(4, DIFFICULTIES[skill.difficulty - 1])
            field = Field(name, f"{capital(name)} from youth", "whole", 0, 20)
            self.tree.setItemWidget(item, 1, self.editor(field, partial(self._raise, name)))

    def _raise(self, name: str, level: Any) -> None:
        mastery = self.shelf.profile(self.him).skills[name]
        self.tree.setCurrentItem(self.items[name], 1)
        self.shelf.put(name, training.raised_to(self.him, mastery, level))

    def _narrow(self) -> None:
        wanted, skills = self.search.text().strip().casefold(), self.shelf.book.skills
        for branch in self._branches.values():
            branch.setHidden(True)
        for name, item in self.items.items():
            branches = tuple(reversed(training.branches(skills[name])))
            item.setHidden(wanted not in " ".join((name, *branches)).casefold())
            for depth in () if item.isHidden() else (1, 2):
                self._branches[branches[:depth]].setHidden(False)
        if wanted:
            self.tree.expandAll()

    def fill(self, profile: Profile) -> None:
        him, colours = profile.character, theme.current()
        if rebuilt := profile.book.skills != self._built:
            self._build(profile)
        for name, one in profile.skills.items():
            item = self.items[name]
            self.editors[name].show(one.young)
            for column, words in ((2, str(one.level)), (3, one.expertise), (5, _next(one))):
                item.setText(column, words)
            item.setFont(2, theme.font(13, bold=one.points > 0))
            for column in (2, 3, 4, 5):
                plain = column < 4 and one.level > one.ladder.start
                item.setForeground(column, QColor(colours.text if plain else colours.muted))
        for talent in TALENTS:
            root, score = self._branches[talent,], getattr(him.talents, talent)
            root.setText(0, f"{capital(talent)}  {'●' * min(score, 3)}")
            if rebuilt or him.id != self._whose:
                studied = any(
                    o.points and o.skill.talent == talent for o in profile.skills.values()
                )
                root.setExpanded(bool(score or studied or talent == "martial"))
        self._whose, left = him.id, creation.youth_points(him, profile.book)
        self.left.setText(
            f"{left:g} of {profile.book.age_of(him.first_age).skill_points} points ʰ left".replace(
                "-", "−"
            )
        )
        self.spend.setEnabled(left >= 1)
        self._narrow()
        self._itemise()

    def _itemise(self) -> None:
        profile = self.shelf.current
        one = profile.skills.get(self.skill or "") if profile else None
        pool = training.pool_for(self.him, one.skill) if one else None
        self.assign.setVisible(pool is not None)
        self.teach.setVisible(bool(one and one.needs_teacher))
        if one is None:
            self.detail.setText(
                "Set the levels that he brings from his youth. A skill in a [container] keeps its"
                " neighbours within six levels. Choose one to itemise it. ʰ: house numbers."
            )
            return
        words = [f"{capital(itemised(one.score))}."]
        if pool:
            self.assign.setText(
                f"Assign {min(pool.points, _step(one)):g} of {pool.points:g} points"
            )
        if one.needs_teacher:
            self.teach.setText(f"Take {training.lesson(one)} instruction")
            words.append(
                f"His teacher must be {training.lesson(one)} or better. {self._teachers(one)}"
            )
        self.detail.setText(" ".join(words))

    def _teachers(self, pupil: Mastery) -> str:
        shelf, name = self.shelf, pupil.skill.name
        party = [
            other for other in shelf.roster.characters.values() if other.party == self.him.party
        ]
        able = [o.name for o in party if training.can_teach(shelf.profile(o).skills[name], pupil)]
        return f"In his party: {', '.join(able[:4]) or 'no one'}."

    def _assign(self) -> None:
        if name := self.skill:
            lacks = _step(self.shelf.profile(self.him).skills[name])
            self.shelf.put("skill points", training.assign(self.him, self.shelf.book, name, lacks))

    def _teach(self) -> None:
        if name := self.skill:
            taught, days = training.instruct(self.him, self.shelf.book, name)
            self.shelf.put("instruction", taught)
            self.shelf.told.emit(
                f"It takes {days} day{'s' * (days > 1)}; Ctrl+T lets time pass.", False
            )


def _step(one: Mastery) -> float:
    return one.to_next or one.ladder.cost(one.level + 1)


def _next(one: Mastery) -> str:
    if one.needs_teacher:
        return "a teacher"
    return "" if one.to_next is None else f"{one.to_next:g} point{'s' * (one.to_next != 1)}"
