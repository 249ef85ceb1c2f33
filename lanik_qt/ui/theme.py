"""Colours and type, light and dark."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from lanik_qt.model.marks import Tone


class Theme(NamedTuple):
    window: str
    panel: str
    raised: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    bad: str
    house: str


LIGHT = Theme(
    "#f1eee8", "#fcfbf8", "#e6e1d7", "#d3cdc1", "#23252b", "#666a73",
    "#1f66a8", "#ffffff", "#1c7a4b", "#b5372a", "#93600a",
)  # fmt: skip
DARK = Theme(
    "#1b1e24", "#242830", "#323843", "#3c424e", "#e9e7e2", "#9ba1ad",
    "#e9b44c", "#1b1e24", "#69cf97", "#ff8a7a", "#e9b44c",
)  # fmt: skip

# The map keeps its own colours in either theme.
VOID = "#14171c"
TONES: dict[Tone, str] = {
    "plain": "#ffffff",
    "faint": "#d5d9e0",
    "good": "#7ee2a8",
    "warn": "#ffc94d",
    "bad": "#ff7b6b",
    "guard": "#8fd0ff",
    "dark": "#05060f",
}
# Sides differ by their tokens' rims too, for those who cannot tell these apart.
SIDES = ("#2472b8", "#c8481c", "#1d8a6a", "#9a4f9e", "#a8861a", "#5b6572")

_current = LIGHT


def current() -> Theme:
    return _current


def side_colour(index: int) -> QColor:
    return QColor(SIDES[index % len(SIDES)])


@cache
def font(pixels: int, *, bold: bool = False) -> QFont:
    made = QFont(QApplication.font())
    made.setPixelSize(pixels)
    made.setBold(bold)
    return made


def apply(app: QApplication, *, dark: bool) -> None:
    global _current
    t = _current = DARK if dark else LIGHT
    palette, role = QPalette(QColor(t.raised), QColor(t.window)), QPalette.ColorRole
    for roles, colour in (
        ((role.Base, role.ToolTipBase), t.panel),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), t.text),
        ((role.Highlight, role.Link), t.accent),
        ((role.HighlightedText,), t.on_accent),
        ((role.PlaceholderText,), t.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(
            QPalette.ColorGroup.Disabled, each, QColor(t.muted).darker(140 if dark else 75)
        )
    app.setFont(font(13))
    app.setPalette(palette)
    # Qt's own box around a tick is lost in the dark.
    ticked = f"""QCheckBox::indicator:checked {{ border: 1px solid {t.accent}; border-radius: 2px;
        background: {t.accent}; background-clip: content; padding: 2px;
        width: 8px; height: 8px; }}"""
    app.setStyleSheet(f"""
        {ticked * dark}
        QToolBar {{ border: 0; border-bottom: 1px solid {t.line}; padding: 3px 6px; spacing: 2px;
                    background: {t.window}; }}
        QToolBar::separator {{ background: {t.line}; width: 1px; margin: 6px; }}
        QToolButton {{ border: 0; border-radius: 5px; padding: 4px; }}
        QToolButton:hover {{ background: {t.raised}; }}
        QToolButton:checked {{ background: {t.line}; }}
        QPushButton {{ background: {t.raised}; border: 1px solid {t.line}; border-radius: 5px;
                       padding: 5px 11px; }}
        QPushButton:hover, QPushButton:focus {{ border-color: {t.accent}; }}
        QPushButton#primary {{ background: {t.accent}; color: {t.on_accent}; font-weight: bold;
                               border-color: {t.accent}; padding: 8px 14px; }}
        QPushButton#unable, QPushButton:disabled {{ color: {t.muted}; background: transparent; }}
        QPushButton#small {{ padding: 3px 6px; font-size: 12px; }}
        QPushButton::menu-indicator {{ subcontrol-position: right center; right: 5px; }}
        QProgressBar {{ border: 0; border-radius: 2px; background: {t.raised}; }}
        QProgressBar::chunk {{ border-radius: 2px; background: {t.accent}; }}
        QPushButton#brush {{ padding: 4px 2px; font-size: 12px; }}
        QPushButton#brush:checked {{ background: {t.accent}; color: {t.on_accent}; }}
        QLabel#heading {{ font-size: 18px; font-weight: bold; }}
        QLabel#title {{ font-size: 28px; font-weight: bold; }}
        QLabel#section {{ color: {t.muted}; font-size: 12px; font-weight: bold; margin-top: 7px; }}
        QLabel#muted {{ color: {t.muted}; font-size: 12px; }}
        QLabel#complaint {{ color: {t.bad}; background: {t.panel}; border: 1px solid {t.bad};
            border-radius: 4px; padding: 4px 6px; }}
        QCheckBox::indicator:unchecked {{ border: 1px solid {t.muted}; border-radius: 2px;
                                          background: {t.panel}; width: 12px; height: 12px; }}
        QLineEdit {{ border: 1px solid {t.line}; border-radius: 3px; padding: 2px 1px;
                     background: {t.panel}; }}
        QLineEdit:disabled {{ background: transparent; border-color: transparent; }}
        QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: 0; padding: 0; }}
        QPushButton#primary:focus {{ border: 3px double {t.on_accent}; padding: 6px 12px; }}
        QPushButton#brush:checked:focus {{ border: 3px double {t.on_accent}; padding: 2px 0; }}
        QLabel#fault {{ color: {t.bad}; }}
        QTabWidget#pages > QTabBar::tab {{ padding: 8px 16px; font-size: 14px; }}
        QLabel#code {{ font-size: 24px; font-weight: bold; color: {t.accent}; }}
        QFrame#request {{ background: {t.panel}; border: 1px solid {t.accent};
                          border-radius: 6px; }}
        QLabel#banner {{ background: {t.accent}; color: {t.on_accent}; padding: 7px; }}
        QLabel#strong {{ font-weight: bold; }}
        QTabWidget::pane {{ border: 0; border-top: 1px solid {t.line}; }}
        QTabWidget::pane:bottom {{ border-top: 0; border-bottom: 1px solid {t.line}; }}
        QTabBar::tab {{ padding: 7px 5px; border: 0; color: {t.muted};
                        border-bottom: 2px solid transparent; }}
        QTabBar::tab:bottom {{ border-bottom: 0; border-top: 2px solid transparent;
                               padding: 4px 5px 6px; }}
        QTabBar::tab:selected {{ color: {t.text}; border-color: {t.accent}; }}
        QTableView, QTreeView, QListWidget, QPlainTextEdit {{
             border: 1px solid {t.line}; border-radius: 5px; outline: 0; }}
        QTableView:focus, QTreeView:focus, QListWidget:focus, QPlainTextEdit:focus, QLineEdit:focus,
        QTabBar::tab:focus {{ border-color: {t.accent}; }}
        QTabBar::tab:selected:focus {{ background: {t.raised}; }}
        QScrollArea {{ border: 0; }}
        QScrollBar:vertical {{ width: 9px; background: transparent; }}
        QScrollBar:horizontal {{ height: 9px; background: transparent; }}
        QScrollBar::handle {{ background: {t.line}; border-radius: 4px; }}
        QScrollBar::handle:vertical {{ min-height: 24px; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
        QFrame#notice {{ background: {t.panel}; border-radius: 7px; }}
    """)
