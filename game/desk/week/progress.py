"""This week's progress at the desk: the bars, who improved, who could use help, and printing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.desk.common.items import Item, Label, ListRow, Picture, Placeholder, Placement
from game.desk.common.layouts import Bar, Frame, Listing, Section, Split
from game.desk.common.page import DeskPage
from game.desk.common.picker import SaveFile
from game.desk.prizes.diploma_preview import ARTIST
from game.desk.results.pupil_page import PupilResults
from game.i18n import _, decimal, plural
from game.reports.pace import compared
from game.reports.progress import (
    ClassProgress,
    PupilProgress,
    PupilWork,
    WeekBar,
    WorkCount,
    from_and_to,
    listed,
)
from game.reports.progress_pages import write_progress
from game.school.model import Player
from game.school.saving import Progress
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar
from game.ui.plain_text import showable
from game.ui.theme import BLUE, CREAM, GREEN, INK, MUTED, PAPER, STONE, WHITE, mix
from game.ui.widgets import Action, Button

Lines = Sequence[tuple[Player, str]]  # pupils, each with a note
ON_A_CARD = 3


class PupilNotes(DeskPage):
    """Pupils, each with a note. Pressing one opens their results."""

    def __init__(self, arcade: Arcade, title: str, lines: Lines) -> None:
        super().__init__(arcade)
        self.title, self.lines = title, lines

    def content(self) -> Frame:
        empty = _("Nobody stands out.")
        return Frame(self.title, Listing(self.lines, self._row, columns=2, empty=empty))

    def _row(self, line: tuple[Player, str]) -> ListRow:
        player, note = line
        show = self.opens(partial(PupilResults, player=player))
        name = f"player:{player.id}"
        return ListRow(name, player.name, showable(note), show, portrait=player.face)


class WhoHasDone(DeskPage):
    """How far each pupil is with a piece of work: in words, by a mark and by colour."""

    def __init__(self, arcade: Arcade, title: str, work: list[tuple[Player, PupilWork]]) -> None:
        super().__init__(arcade)
        self.title, self.work = title, work

    def content(self) -> Frame:
        rows = Listing(self.work, self._row, columns=2)
        return Frame(self.title, rows, subtitle=_("Who has done it"))

    def _row(self, line: tuple[Player, PupilWork]) -> ListRow:
        player, work = line
        show = self.opens(partial(PupilResults, player=player))
        row = ListRow(f"player:{player.id}", player.name, work.state, show, portrait=player.face)
        if work.got:
            row.mark, row.colour = "check-circle", mix(GREEN, WHITE, 0.5)
        elif work.done:
            row.mark, row.colour = "arrow-clockwise", CREAM
        else:
            row.mark = "circle"
        return row


@dataclass(kw_only=True)
class WorkRow(ListRow):
    """A piece of set work, over a bar of those who have got it."""

    count: WorkCount | None

    def paint(self, canvas: Canvas, box: Box) -> None:
        super().paint(canvas, box.trim(bottom=18))
        if self.count:
            room = box.trim(left=60, right=16, bottom=8).bottom(14)
            bar(canvas, room, self.count.got / self.count.pupils, GREEN)


@dataclass
class _PupilCard(Item):
    """A button that shows the first few pupils of a list, and opens the whole list."""

    name: str
    title: str
    lines: Lines
    action: Action

    def place(self, box: Box, out: Placement) -> None:
        out.widgets.append(Button(self.name, "", box, self.action, colour=PAPER, face=self.paint))

    def paint(self, canvas: Canvas, box: Box) -> None:
        room = box.inset(14, 8)
        head, rest = room.top(32), room.trim(top=34)
        canvas.text(self.title, head.trim(right=58), 21, align="left")
        canvas.note(str(len(self.lines)), head.right(58).trim(right=22), 19, align="right")
        canvas.icon("caret-right", head.right(18).centre, 18)
        if not self.lines:
            canvas.note(_("Nobody stands out."), rest, 19)
        for (player, note), row in zip(self.lines, rest.rows(ON_A_CARD), strict=False):
            pictures.portrait(canvas, player.face, row.left(40).centred(h=40))
            name, under = row.trim(left=48).centred(h=46).rows(2)
            canvas.text(player.name, name, 19, align="left", may_cut=True)
            canvas.text(showable(note), under, 18, MUTED, align="left", heavy=False, may_cut=True)


def progress_panel(page: DeskPage, found: ClassProgress | None) -> Item:
    """`found` is None while it is being read."""
    if found is None:
        return Section()
    if not found.weeks:
        return Section(Placeholder("desk/bar-chart", "", _("No rounds to go by yet.")))

    def card(name: str, title: str, lines: Lines) -> Item:
        show = page.opens(partial(PupilNotes, title=title, lines=lines))
        return _PupilCard(name, title, lines, show)

    missed = listed(words for words, _pupils in found.most_missed)
    missed = missed and showable(_("Most missed: {questions}", questions=missed))
    return Section(
        Bar(
            Label(_("Right answers a minute"), 23, INK, heavy=True),
            Label(from_and_to(compared(found.weeks)), 26, INK, heavy=True, align="right"),
            height=40,
        ),
        Picture(partial(_paint_bars, bars=found.bars(found.weeks))),
        Split(
            card("came-on", _("Most improved"), _lines(found.improved, _gain)),
            card("in-need", _("Could use help"), _lines(found.in_need, lambda p: listed(p.needs))),
            height=212,
        ),
        Label(missed, 19, may_cut=True, height=28),
    )


def _lines(pupils: Sequence[PupilProgress], note: Callable[[PupilProgress], str]) -> Lines:
    return [(each.player, note(each)) for each in pupils]


def _gain(pupil: PupilProgress) -> str:
    return joined("+" + decimal(pupil.change.gain), from_and_to(pupil.change.paces, decimal))


def _paint_bars(canvas: Canvas, box: Box, bars: Sequence[WeekBar]) -> None:
    for week, column in zip(bars, box.columns(len(bars), 8), strict=True):
        canvas.note(week.label, column.bottom(26), 18)
        room = column.trim(top=44 if week.is_pale else 26, bottom=28)
        block = room.centred(min(room.w - 12, 92)).bottom(max(8, (column.h - 72) * week.share))
        canvas.sticker(block, STONE if week.is_pale else BLUE, radius=6, shadow=0)
        above = column.top(44 if week.is_pale else 26)
        canvas.text(week.figure, above.move(0, block.y - above.h - above.y), 21 - 3 * week.is_pale)


def who_has_done(found: ClassProgress, deck_id: str) -> list[tuple[Player, PupilWork]]:
    """Those who have not played it come first, and those who have got it last."""
    work = [(p.player, each) for p in found.pupils for each in p.work if each.deck.id == deck_id]
    return sorted(work, key=lambda pair: (pair[1].got, pair[1].done))


def print_progress(arcade: Arcade, found: ClassProgress, class_name: str) -> None:
    def write(path: Path, report: Progress) -> str:
        write_progress(arcade.school, path, found, class_name, ARTIST, report)
        return plural(
            "It has a page on the class, and one on its pupil. Print on one side only.",
            "It has a page on the class, and one on each of {n} pupils. Print on one side only.",
            len(found.pupils),
        )

    name = f"{_('Progress')} - {class_name} - {found.period.today}"
    arcade.app.push(SaveFile(arcade, _("Print progress"), name, ".pdf", write))
