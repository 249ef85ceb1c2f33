"""A character's sheet as a PDF."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPageSize,
    QPainter,
    QPalette,
    QTextDocument,
)

from lanik_qt.files.reading import naming
from lanik_qt.files.writing import write_safely
from lanik_qt.model import progress
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.reports import itemised, signed
from lanik_qt.rules.handbook.character import TALENTS
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.rules.handbook.skills import Mastery
from lanik_qt.ui import theme
from lanik_qt.ui.characters.listing import token_of
from lanik_qt.ui.exports import start_qt
from lanik_qt.ui.panels.widgets import capital
from lanik_qt.ui.printing import PAPERS, Pdf

_DOTS, _MARGIN = 4, 13  # to the millimetre; millimetres
_FOOT = "LANIK 2.0 · The numbers of gear, skills, ages and loads are house numbers."


def export_sheets(profiles: Sequence[Profile], path: Path, paper: str) -> None:
    start_qt()
    pdf = Pdf(", ".join(profile.character.name for profile in profiles[:5]), PAPERS[paper])
    whole = QPageSize(PAPERS[paper].size).size(QPageSize.Unit.Millimeter)
    size = (whole - QSizeF(2 * _MARGIN, 2 * _MARGIN + 3)) * _DOTS
    with QPainter(pdf.writer) as painter:
        painter.scale(*[pdf.writer.resolution() / 25.4 / _DOTS] * 2)
        painter.translate(_MARGIN * _DOTS, _MARGIN * _DOTS)
        for n, profile in enumerate(profiles):
            progress.step("Drawing the sheets", n / len(profiles))
            document = _document(profile, size)
            for page in range(pages := document.pageCount()):
                if n or page:
                    pdf.writer.newPage()
                _draw(painter, document, page)
                painter.setFont(theme.font(9))
                painter.setPen(QColor("#777"))
                foot = QRectF(0, size.height(), size.width(), 24)
                painter.drawText(foot, Qt.AlignmentFlag.AlignBottom, _FOOT)
                where = f"{profile.character.name[:40]} · {page + 1} of {pages}"
                painter.drawText(
                    foot, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, where
                )
    progress.step("Writing", 1)
    data = pdf.finished()
    progress.step("Writing", 1)
    with naming(path):
        write_safely(path, data)


def _draw(painter: QPainter, document: QTextDocument, page: int) -> None:
    size = document.pageSize()
    context: Any = QAbstractTextDocumentLayout.PaintContext()
    palette, box = QPalette(), QRectF(0, page * size.height(), size.width(), size.height())
    palette.setColor(QPalette.ColorRole.Text, QColor("#1d1b19"))  # whatever the theme
    context.palette, context.clip = palette, box
    painter.save()
    painter.translate(0, -box.top())
    painter.setClipRect(box)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _document(profile: Profile, size: QSizeF) -> QTextDocument:
    document, him = QTextDocument(), profile.character
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setDefaultFont(theme.font(11))
    document.setDefaultStyleSheet((RESOURCES / "sheet.css").read_text("utf-8"))
    document.addResource(
        QTextDocument.ResourceType.ImageResource, QUrl("token"), token_of(profile, 200, 1).toImage()
    )
    stories = {
        "Appearance": him.appearance,
        "Personality": him.personality,
        "Background": him.background,
    }
    told = (
        f"<h2>{name}</h2><p class=story>{escape(words)}</p>"
        for name, words in stories.items()
        if words
    )
    parts = (
        _head(profile),
        _abilities(profile),
        _beside(_combat(profile), _gear(profile)),
        _skills(profile),
        *told,
    )
    document.setHtml("".join(parts))
    document.setPageSize(size)
    return document


def _cells(cells: Iterable[object], attributes: str = "") -> str:
    return "".join(f"<td {attributes}>{escape(str(cell))}</td>" for cell in cells)


def _table(rows: Iterable[str], attributes: str = "cellspacing=0 cellpadding=2") -> str:
    return f"<table width=100% {attributes}>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _beside(*columns: str) -> str:
    width = 100 // len(columns) - 1
    cells = "<td width=16></td>".join(f"<td width={width}%>{column}</td>" for column in columns)
    return _table([cells], "cellspacing=0 style='margin-top: 4px'")


def _pairs(pairs: Iterable[tuple[str, str]]) -> str:
    return _table(
        _cells([label], "class=label") + _cells([words], "class=ruled") for label, words in pairs
    )


def _head(profile: Profile) -> str:
    him, condition = profile.character, profile.condition
    whose = " · ".join(filter(None, (him.party, him.player and f"played by {him.player}")))
    boxes = "■" * (condition.full_health - condition.health) + "□" * condition.health
    lines = (
        f"<p class=name>{escape(him.name)}</p>"
        f"<p>{escape(capital(profile.person))}</p>"
        f"<p class=muted>{escape(capital(whose))}</p>"
        f"<p><b>{escape(condition.summary)}</b> &nbsp; <span class=boxes>{' '.join(boxes)}</span>"
        f" &nbsp; {escape(profile.harm)}</p>"
    )
    return _table(
        [f"<td valign=middle>{lines}</td><td width=120><img src=token width=120 height=120></td>"],
        "cellspacing=0",
    )


def _abilities(profile: Profile) -> str:
    talents = profile.character.talents
    scores = (
        f"<td class=ability width=12.5%><span class=n>{each.total}</span><br>{capital(name)}</td>"
        for name, each in profile.abilities.items()
    )
    dots = (("●" * getattr(talents, name)).ljust(3, "○") for name in TALENTS)
    gifts = (
        f"<td align=center width=12.5%><span class=dots>{pips}</span><br>{capital(name)}</td>"
        for name, pips in zip(TALENTS, dots, strict=True)
    )
    cells = "cellspacing=3 cellpadding=4"
    rows = {"Abilities": "".join(scores), "Talents": "".join(gifts)}
    return "".join(f"<h2>{name}</h2>{_table([row], cells)}" for name, row in rows.items())


def _combat(profile: Profile) -> str:
    fighting, him = profile.fighting, profile.character
    heads = _cells(("", "Attack", "Defense", "Damage attack", "Damage defense"), "class=head")
    rows = (
        _cells([capital(style)], "class=ruled") + _cells((s.total for s in scores), "class=figure")
        for style, scores in fighting.items()
    )
    style = him.style if him.style in fighting else "duel"
    parts = [f"<b>{capital(style)}, part by part</b>"]
    parts += (f"{escape(capital(itemised(each)))}." for each in fighting[style])
    itemisation = "".join(f"<p class=muted>{part}</p>" for part in parts)
    return f"<h2>Combat</h2>{_table((heads, *rows))}{itemisation}"


def _gear(profile: Profile) -> str:
    him = profile.character
    arms = [(label, f"{capital(name)}: {numbers}") for label, name, numbers in profile.arms()]
    pack = (
        f"{thing.quality} {thing.name}".removeprefix("normal ")
        + f" × {thing.count}" * (thing.count > 1)
        for thing in him.pack
    )
    carried = [("Pack", capital("; ".join(pack))), ("Silver", f"{him.silver:,g}")]
    standings = [
        (
            capital(each.scale),
            signed(each.outer)
            + (f" (inner {signed(each.inner)})" if each.inner is not None else ""),
        )
        for each in him.standings
    ]
    standing = f"<h2>Standing</h2>{_pairs(standings)}" * bool(standings)
    return f"<h2>Gear and speed</h2>{_pairs([*arms, *carried, *profile.burden.items()])}{standing}"


def _skills(profile: Profile) -> str:
    known = [one for one in profile.skills.values() if one.level >= 3 or one.points]
    rest = ", ".join(
        f"{name} {one.level}"
        for name, one in profile.skills.items()
        if one.level and one not in known
    )
    each = -(-len(known) // 3)
    columns = (_table(map(_skill, known[n * each : (n + 1) * each])) for n in range(3))
    others = f"Unskilled: {escape(rest or 'all the rest')}. Any other is 0."
    return f"<h2>Skills</h2>{_beside(*columns)}<p class=muted>{others}</p>"


def _skill(one: Mastery) -> str:
    name = (
        f"<b>{escape(capital(one.skill.name))}</b>"
        if one.points
        else escape(capital(one.skill.name))
    )
    expertise = _cells([one.expertise], "class=label align=right")
    return f"<td class=ruled>{name}</td>{expertise}{_cells([one.level], 'class=figure width=24')}"
