"""The table's talk. It is put in as text, and never read as markup."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from lanik_qt.engine import free_roll
from lanik_qt.model.errors import BadInput
from lanik_qt.net.messages import LONGEST_REMARK, MOST_LINES, Remark, plain
from lanik_qt.ui import theme


class Chat(QWidget):
    said, rolled, refused = Signal(str), Signal(str), Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.page, self.line = QPlainTextEdit(), QLineEdit()
        self._shown: Sequence[Remark] = ()
        self.page.setReadOnly(True)
        self.page.setMaximumBlockCount(MOST_LINES)
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page.setAccessibleName("Chat")
        self.page.setPlaceholderText("No one has said anything yet.")
        self.page.setMinimumHeight(56)
        self.line.setAccessibleName("Say something")
        self.line.setPlaceholderText("Say something, or /r 2d6 to roll")
        self.line.setMaxLength(LONGEST_REMARK)
        self.line.returnPressed.connect(self._send)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.page, 1)
        layout.addWidget(self.line)

    def _send(self) -> None:
        words = plain(self.line.text())[:LONGEST_REMARK]
        try:
            if found := re.fullmatch(r"/r(?:oll)?(?![a-ce-z])\s*(.*)", words, re.IGNORECASE):
                free_roll.check(dice := found[1] or "d20")  # a slip stays there to be mended
                self.rolled.emit(dice)
            elif re.match(r"/\w", words):
                raise BadInput("That was not sent. The chat knows only /r, and has no whispers.")
            elif words:
                self.said.emit(words)
            self.line.clear()
        except BadInput as error:
            self.refused.emit(str(error))

    def show_remarks(self, remarks: Sequence[Remark]) -> None:
        if remarks == self._shown:
            return
        had, bar = set(self._shown), self.page.verticalScrollBar()
        following = bar.value() == bar.maximum()
        if had.isdisjoint(remarks):
            self.page.clear()
        self._shown, cursor, name = remarks, self.page.textCursor(), QTextCharFormat()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        name.setFontWeight(QFont.Weight.Bold)
        for remark in (remark for remark in remarks if remark not in had):
            if cursor.position():
                cursor.insertBlock()
            name.setForeground(QColor(theme.current().accent if remark.by else theme.current().bad))
            cursor.insertText(speaker(remark), name)
            cursor.insertText(plain(remark.text), name if remark.rolled else QTextCharFormat())
        if following:
            self.page.setTextCursor(cursor)
            bar.setValue(bar.maximum())


def speaker(remark: Remark) -> str:
    return (plain(remark.by) or "GM") + (" rolls: " if remark.rolled else ": ")
