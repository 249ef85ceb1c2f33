"""Finding a table and knocking at it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QVBoxLayout,
)

from lanik_qt.model.errors import BadInput
from lanik_qt.net.addresses import Address, read_address
from lanik_qt.net.beacon import Found, Search
from lanik_qt.net.messages import LONGEST_NAME, VERSION, Hello, plain
from lanik_qt.net.register import Wallet, read
from lanik_qt.ui.courier import post_to
from lanik_qt.ui.joining.visit import Visit
from lanik_qt.ui.joining.window import SeatWindow
from lanik_qt.ui.panels.widgets import button, text

if TYPE_CHECKING:
    from lanik_qt.ui.window import Window


class JoinDialog(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._wallet = window, Wallet()
        self._search: Search | None = None
        self._listed: list[Found] = []
        self._picked = False  # by himself
        self.visit: Visit | None = None
        self.seat: SeatWindow | None = None
        self.setWindowTitle("Join a table")
        self.setMinimumWidth(440)
        self.tables, self.spectator = QListWidget(), QCheckBox("Be the table screen")
        self.address, self.code, self.name = QLineEdit(), QLineEdit(), QLineEdit()
        self.looking, self.status = text(style="muted"), text()
        self.go = button("Join", self._knock, "primary")
        self.go.setDefault(True)
        self.tables.setAccessibleName("Tables")
        self.tables.setFixedHeight(104)
        self.tables.currentRowChanged.connect(self._choose)
        self.tables.itemDoubleClicked.connect(lambda: self._knock())
        self.address.setPlaceholderText("As the GM’s panel shows it")
        self.name.setMaxLength(LONGEST_NAME)
        self.code.setMaxLength(40)
        self.status.setMinimumHeight(36)
        form, row, layout = QFormLayout(), QHBoxLayout(), QVBoxLayout(self)
        for label, line in (
            ("&Address", self.address),
            ("&Code", self.code),
            ("Your &name", self.name),
        ):
            form.addRow(label, line)
            line.textChanged.connect(self._hint)
        form.addRow("", self.spectator)
        self.spectator.toggled.connect(self._hint)
        row.addStretch()
        row.addWidget(button("Cancel", self.reject))
        row.addWidget(self.go)
        layout.setContentsMargins(18, 14, 18, 14)
        for widget in (text("Join a table", "heading"), self.looking, self.tables):
            layout.addWidget(widget)
        layout.addLayout(form)
        layout.addWidget(self.status)
        layout.addLayout(row)
        self.finished.connect(self._give_up)

    def offer(self, address: str, code: str, name: str, *, spectator: bool) -> None:
        """With an address, a code and a name, it knocks at once."""
        if self.seat and self.seat.isVisible():
            self.seat.activateWindow()
            return
        self._wallet = read("wallet", Wallet)
        last = self._wallet.seats[0] if self._wallet.seats and not address else None
        self.address.setText(address or (last.address if last else ""))
        self.code.setText(code)
        self.spectator.setChecked(spectator or bool(last and last.spectator))
        self.name.setText(name or self._wallet.name or "Player" * bool(address and not spectator))
        self.status.clear()
        self._picked = False
        if not (address or self._search):
            self._search = Search(partial(post_to(self), self._list))
        self._list()
        self._hint()
        self.show()
        if address:
            self._knock()

    def _list(self) -> None:
        chosen = self._chosen()
        self._listed = list(self._search.tables.values()) if self._search else []
        self.tables.clear()
        self.tables.addItems([f"{table.name}   ·   {table.addresses[0]}" for table in self._listed])
        self.looking.setText(
            "Choose the GM’s table."
            if self._listed
            else "Looking for tables. If none shows, type the address."
        )
        for widget in (self.looking, self.tables):
            widget.setVisible(self._search is not None)
        if not self.address.isModified():
            self.tables.setCurrentRow(self._likeliest(chosen if self._picked else None))

    def _likeliest(self, picked: Found | None) -> int:
        """The row that he has picked, or of a table where he has a seat, or the only one."""
        listed = [table.fingerprint for table in self._listed]
        his = (each.fingerprint for each in filter(None, (picked, *self._wallet.seats)))
        return next((listed.index(one) for one in his if one in listed), -(len(listed) != 1))

    def _choose(self, row: int) -> None:
        if row >= 0:
            self._picked |= self.tables.hasFocus()
            self.address.setText(str(self._listed[row].addresses[0]))
            if not self.name.hasFocus():
                self.code.setFocus()

    def _chosen(self) -> Found | None:
        typed = self.address.text()
        return next((table for table in self._listed if str(table.addresses[0]) == typed), None)

    def _own_name(self) -> str:
        return plain(self.name.text()) or "Table screen" * self.spectator.isChecked()

    def _has_a_seat(self) -> bool:
        table, his = self._chosen(), (self._own_name().casefold(), self.spectator.isChecked())
        return any(
            (ticket.name.casefold(), ticket.spectator) == his
            and (
                ticket.fingerprint == table.fingerprint
                if table
                else ticket.address == self.address.text()
            )
            for ticket in self._wallet.seats
        )

    def _hint(self) -> None:
        known = self._has_a_seat()
        self.code.setPlaceholderText(
            "Not needed: you have a seat" if known else "Six letters and digits"
        )

    def _knock(self) -> None:
        try:
            if not self.address.text().strip():
                raise BadInput("Choose a table, or type its address.")
            table = self._chosen()
            addresses: tuple[Address, ...] = (
                table.addresses if table else (read_address(self.address.text()),)
            )
            if not (self.code.text().strip() or self._has_a_seat()):
                self.code.setFocus()
                raise BadInput("Type the code that the GM’s panel shows.")
            if not self._own_name():
                self.name.setFocus()
                raise BadInput("Type your name, so that the GM knows who is knocking.")
        except BadInput as error:
            self.status.setText(str(error))
            return
        self._hang_up()
        hello = Hello(VERSION, self._own_name(), "", self.code.text(), self.spectator.isChecked())
        self.visit = Visit(addresses, hello, self)
        self.visit.stated.connect(self._follow)
        self.status.setText("Knocking…")

    def _follow(self) -> None:
        if not (visit := self.visit) or not visit.state:
            return
        reason = visit.state.reason + " Trying again…" * (visit.state.kind == "lost")
        self.status.setText(reason or "Waiting for the GM to let you in.")
        if visit.seated:
            self.visit, self.seat = None, SeatWindow(visit, self._window)
            self.seat.show()
            self.accept()
            if not self._window.table:
                self._window.hide()

    def _hang_up(self) -> None:
        if visit := self.visit:
            self.visit = None
            visit.guest.close()
            visit.deleteLater()

    def _give_up(self) -> None:
        self._hang_up()
        if search := self._search:
            self._search = None
            search.close()
