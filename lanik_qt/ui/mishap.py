"""What the user is told of an unexpected error."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from lanik_qt.files.mishaps import log_path
from lanik_qt.ui.panels.widgets import button, text


class MishapDialog(QDialog):
    """It stops nothing, and later errors join the first."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Something went wrong")
        self.state, self.report = text(), QPlainTextEdit()
        self.report.setReadOnly(True)
        self.report.setAccessibleName("Report")
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = button("Copy the report", self._copy, "primary")
        self.close_it = button("Carry on" if parent else "Close", self.close)
        where = text(f"It is also in {log_path()}", "muted")
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout, buttons = QVBoxLayout(self), QHBoxLayout()
        for widget in (
            text("Lanik met an error of its own", "heading"),
            self.state,
            self.report,
            where,
        ):
            layout.addWidget(widget)
        buttons.addStretch()
        buttons.addWidget(self.close_it)
        buttons.addWidget(self.copy)
        layout.addLayout(buttons)
        self.resize(720, 420)

    def tell(self, report: str, state: str) -> None:
        self.state.setText(state)
        self.report.appendPlainText(report)
        self.copy.setText("Copy the report")
        self.show()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.report.toPlainText())
        self.copy.setText("Copied")
