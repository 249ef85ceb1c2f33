"""Word that a game which was opened is behind the roster. It needs none of the roster's window."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from lanik_qt.engine.history import History
from lanik_qt.model.state import Fighter
from lanik_qt.ui.courier import meanwhile
from lanik_qt.ui.panels.notice import Notice
from lanik_qt.ui.table import Table


def check_the_party(table: Table, notice: Notice) -> None:
    def tell(found: Future[list[str]]) -> None:
        if (names := found.result()) and table.isVisible():
            who = ", ".join(names[:4]) + f" and {len(names) - 4} more" * (len(names) > 4)
            notice.say(
                f"{notice.message.text()}\n"
                * notice.isVisible()
                + f"The roster has other wounds or arms than this game for {who}."
                " To choose, use “Put on the map” in Characters."
            )

    history = table.desk.session.history
    if tied := [one for one in history.game.fighters.values() if one.tie]:
        meanwhile(table, partial(_behind, history.so_far(undone=True), tied), tell)


def _behind(history: History, tied: Sequence[Fighter]) -> list[str]:
    from lanik_qt.files.roster import Roster
    from lanik_qt.rules.handbook.fielding import differs

    known = Roster().characters
    return [
        him.name
        for one in tied
        if (him := one.tie and known.get(one.tie.character))
        and differs(one, him)
        and not (him.tie == one.tie and history.has_passed(him.returned))
    ]
