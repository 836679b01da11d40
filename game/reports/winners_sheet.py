"""The sheet that the workbook opens on: the event at a glance, to read or to print."""

import io
import math
import textwrap
from collections import defaultdict
from typing import Any

from game.i18n import _, decimal, plural
from game.reports import marks
from game.reports.letterhead import Letterhead
from game.reports.pen import fitted
from game.reports.sheet_writing import Cell, Row, put, set_up_printing
from game.reports.standings import EventResults, Placing
from game.school.model import PODIUM
from game.school.rules import logo, school_years
from game.school.rules.wording import division_name, event_name

_WIDTHS = (7, 36, 16, 42, 3, 17, 15, 12, 12, 8, 8)  # the podiums, a gap, and the classes
_RIGHT = 5  # the first column of the classes
_SUMMARY = 3  # its first row
_ROW_PIXELS, _CHART_PIXELS = 24, 534
_MOST_BARS = 60

_INK = {"font_color": marks.INK, "valign": "vcenter"}
_LINE = {**_INK, "bottom": 1, "bottom_color": marks.STONE}
_LEFT = {"align": "left", "indent": 1}
_HEADING = {**_INK, "bold": True, "bg_color": marks.LILAC}
_STYLES: dict[str, dict[str, object]] = {
    "title": {**_INK, "bold": True, "font_size": 22},
    "subtitle": {**_INK, "font_size": 13},
    "summary": {**_INK, "bold": True, "font_size": 12, "bg_color": "#FFEFC0", "indent": 1},
    "band": {**_HEADING, **_LEFT},
    "heading": {**_HEADING, "align": "center", "text_wrap": True},
    "text": {**_LINE, **_LEFT, "shrink": True},
    "name": {**_LINE, **_LEFT, "bold": True, "shrink": True},
    "number": {**_LINE, "align": "center"},
    "decimal": {**_LINE, "align": "center", "num_format": "0.0"},
    "first": {**_LINE, "align": "center", "bold": True, "bg_color": marks.SUN},
    "note": {**_INK, "font_color": marks.MUTED, "italic": True, "font_size": 10},
}


class WinnersSheet:
    """The podiums run down the left. A chart and a table of the classes stand on the right."""

    def __init__(self, results: EventResults, head: Letterhead) -> None:
        self._results, self._head = results, head
        self._summary = self._summary_lines()
        self._top = _SUMMARY + len(self._summary) + 1  # the first row below it
        # A workbook is written row by row, so the two sides are gathered here first.
        self._cells: dict[int, dict[int, tuple[Cell, str]]] = defaultdict(dict)

    def add_to(self, book: Any) -> None:
        sheet, name = book.add_worksheet(_("Winners")), event_name(self._results.event)
        self._row(0, 0, [name], "title")
        self._row(1, 0, [" · ".join(filter(None, (self._head.school, self._head.day)))], "subtitle")
        for line, text in enumerate(self._summary, _SUMMARY):
            self._row(line, 0, [text, *[""] * (len(_WIDTHS) - 1)], "summary")
        self._podiums()
        self._classes(book, sheet)
        formats = {style: book.add_format(spec) for style, spec in _STYLES.items()}
        for column, letters in enumerate(_WIDTHS):
            sheet.set_column(column, column, letters)
        for line in range(max(self._cells) + 1):
            sheet.set_row_pixels(line, _ROW_PIXELS if line else 2 * _ROW_PIXELS)
            # A row with no cell at all would lose its height.
            for column, (cell, style) in sorted((self._cells[line] or {0: ("", "note")}).items()):
                put(sheet, line, column, cell, formats[style])
        if picture := self._head.logo:
            width, _height = fitted(picture, 200, 84)
            scale = width / (logo.size(picture) or (1,))[0]
            place = {"x_offset": 205 - width, "y_offset": 4, "x_scale": scale, "y_scale": scale}
            options = {"image_data": io.BytesIO(picture), "decorative": True, **place}
            sheet.insert_image(0, len(_WIDTHS) - 3, "logo", options)
        sheet.hide_gridlines(2)
        sheet.set_tab_color(marks.SUN)
        set_up_printing(sheet, name)
        sheet.activate()

    def _row(self, line: int, first: int, cells: Row, *styles: str) -> None:
        """The last style serves for the rest of the cells."""
        for n, cell in enumerate(cells):
            self._cells[line][first + n] = cell, styles[min(n, len(styles) - 1)]

    def _summary_lines(self) -> list[str]:
        results = self._results
        pupils = [
            player.id in results.played for player in results.players if player.kind == "pupil"
        ]
        guests = len(results.players) - len(pupils)
        classes = sum(line.played > 0 for line in results.classes)
        share = 100 * sum(pupils) // max(1, len(pupils))
        lines = [
            _(
                "Pupils who played: {n} of {all} ({share}%)",
                n=sum(pupils),
                all=len(pupils),
                share=share,
            ),
            _("Classes that took part: {n} of {all}", n=classes, all=len(results.classes)),
        ] * bool(pupils)
        if guests:
            lines.append(_("Other players: {n}", n=guests))
        return [*lines, _("Rounds played: {n}", n=results.rounds)]

    def _podiums(self) -> None:
        line = self._top
        for group, table in self._results.rankings:
            if not (winners := [placing for placing in table if placing.place <= PODIUM]):
                continue
            # This sheet gets pinned up, and another level would show that a pupil was moved.
            category = "" if all(each.moved for each in table) else table[0].category
            title = (division_name(group), table[0].game, category)
            self._row(line, 0, [" · ".join(filter(None, title)), "", "", ""], "band")
            for each in winners:
                line += 1
                cells = (each.place, each.name, each.school_class, each.final or each.score)
                self._row(line, 0, cells, "first" if each.place == 1 else "number", "name", "text")
            self._row(line + 1, 0, [_average(table)], "note")
            line += 3
        if line == self._top:
            self._row(line, 0, [_("Nobody has a place in a Contest yet.")], "subtitle")

    def _classes(self, book: Any, sheet: Any) -> None:
        classes = sorted(self._results.classes, key=lambda line: school_years.order(line.name))
        if not classes:
            self._rankings_chart(book, sheet)
            return
        head = self._top + _chart_rows(len(classes)) + 1
        played, absent = _("Have played"), _("Yet to play")
        headings = (_("Class"), _("Age group"), played, absent, _("Place"), _("Points"))
        self._row(head, _RIGHT, headings, "band", "band", "heading")
        for line, each in enumerate(classes, head + 1):
            numbers = (each.played, each.pupils - each.played, each.place, each.percentile)
            styles = ("name", "text", "number", "number", "number", "decimal")
            self._row(line, _RIGHT, (each.name, each.age_group, *numbers), *styles)
        note = _(
            "Classes are placed within their age group. Points run from 0 to 100: the share of "
            "that group whom the class's pupils finished ahead of, on average."
        )
        for line, text in enumerate(textwrap.wrap(note, 84), head + len(classes) + 1):
            self._row(line, _RIGHT, [text], "note")
        self._chart(book, sheet, _("Pupils who played, by class"), head, len(classes), (2, 3))

    def _rankings_chart(self, book: Any, sheet: Any) -> None:
        """Used when there is no class list, and so no classes to compare."""
        if tables := [table for _group, table in self._results.rankings]:
            head = self._top + _chart_rows(len(tables)) + 1
            self._row(head, _RIGHT, (_("Game"), "", "", "", _("Players")), *["band"] * 4, "heading")
            for line, table in enumerate(tables, head + 1):
                name = f"{table[0].game} · {table[0].category}"
                self._row(line, _RIGHT, (name, "", "", "", len(table)), *["note"] * 4, "number")
            self._chart(book, sheet, _("Players in each ranking"), head, len(tables), (4,))

    def _chart(
        self, book: Any, sheet: Any, title: str, head: int, rows: int, columns: tuple[int, ...]
    ) -> None:
        """Bars for the table whose headings are on the line `head`."""
        lines = range(head + 1, head + 1 + min(rows, _MOST_BARS))

        def data(role: str, column: int) -> dict[str, object]:
            # With a copy of the cells, for viewers that do not look them up.
            where = [sheet.name, lines[0], column, lines[-1], column]
            return {role: where, f"{role}_data": [self._cells[n][column][0] for n in lines]}

        chart = book.add_chart({"type": "bar", "subtype": "stacked"})
        for column, colour in zip(columns, ("#6B4FBB", marks.WHITE), strict=False):
            name = self._cells[head][_RIGHT + column][0]
            style = {"fill": {"color": colour}, "border": {"color": marks.INK}, "gap": 45}
            cells = data("categories", _RIGHT) | data("values", _RIGHT + column)
            chart.add_series({"name": name, **cells, **style})
        chart.set_title({"name": title, "name_font": {"size": 12, "color": marks.INK}})
        chart.set_y_axis({"reverse": True, "interval_unit": 1, "major_tick_mark": "none"})
        longest = max(sum(int(str(self._cells[n][_RIGHT + c][0])) for c in columns) for n in lines)
        grid = {"visible": True, "line": {"color": marks.STONE}}
        chart.set_x_axis({"major_gridlines": grid, "major_unit": 1 if longest < 10 else None})
        chart.set_legend({"position": "bottom"})
        chart.set_chartarea({"border": {"color": marks.STONE}})
        chart.set_size({"width": _CHART_PIXELS, "height": _chart_rows(rows) * _ROW_PIXELS})
        sheet.insert_chart(self._top, _RIGHT, chart, {"description": title})


def _chart_rows(bars: int) -> int:
    return 5 + math.ceil(0.9 * max(4, min(bars, _MOST_BARS)))


def _average(table: list[Placing]) -> str:
    players = plural("{n} player", "{n} players", len(table))
    numbers = [(each.points, each.unit) for each in table if not isinstance(each.points, str)]
    if not numbers:
        return players
    mean = decimal(sum(points for points, _unit in numbers) / len(numbers))
    return f"{players} · " + _("Average: {mean} {unit}", mean=mean, unit=numbers[0][1])
