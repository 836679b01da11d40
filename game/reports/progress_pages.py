"""Printed progress: a page on the class for the head, then one on each pupil for their family."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from game.i18n import _, decimal, figure, plural
from game.reports.letterhead import Letterhead, letterhead
from game.reports.marks import A4_LONG, A4_SHORT, BLUE, BOLD, MUTED, STONE, Panel, PaperPage
from game.reports.pace import Comparison, WeekPace, compared
from game.reports.pdf import write_pdf
from game.reports.pen import Artist, Pen, fitted
from game.reports.progress import ClassProgress, PupilProgress, from_and_to, listed
from game.reports.timeline import date_in_full
from game.school.saving import Progress
from game.school.school import School

_LEFT, _WIDTH, _LINE, _BARS = 48, A4_SHORT - 96, 18, 84
Line = tuple[str, str]  # a text at the left, and one at the right


def write_progress(
    school: School,
    path: Path,
    found: ClassProgress,
    class_name: str,
    artist: Artist,
    progress: Progress | None = None,
) -> None:
    today = date_in_full(datetime.date.fromisoformat(found.period.today))
    head = letterhead(school, school.events.current())._replace(day=today)

    def lay_out(pupil: PupilProgress | None) -> PaperPage:
        sheet = _Sheet(head, artist)
        if pupil:
            _for_a_family(sheet, found, pupil)
        else:
            _for_the_head(sheet, found, class_name)
        return sheet.pen.page

    write_pdf(path, _("Progress"), [None, *found.pupils], lay_out, progress)


def _for_the_head(sheet: "_Sheet", found: ClassProgress, class_name: str) -> None:
    pupils, weeks = found.pupils, range(len(found.period.mondays))
    sheet.title(class_name, plural("{n} pupil", "{n} pupils", len(pupils)))
    played = (sum(week in pupil.rounds for pupil in pupils) for week in weeks)
    sheet.chart(found, found.weeks, [plural("{n} pupil", "{n} pupils", n) for n in played])
    work = [(count.deck.name, count.words) for count in found.work.values()]
    sheet.table(_("This week's work"), "", work, 5)
    improved = [(each.player.name, "+" + decimal(each.change.gain)) for each in found.improved]
    sheet.table(_("Most improved"), _("Right answers a minute"), improved, 5)
    in_need = [(each.player.name, listed(each.needs[:3])) for each in found.in_need]
    sheet.table(_("Could use help"), "", in_need, 6)
    missed = [(words, plural("{n} pupil", "{n} pupils", n)) for words, n in found.most_missed]
    sheet.table(_("Most missed"), "", missed, 3)


def _for_a_family(sheet: "_Sheet", found: ClassProgress, pupil: PupilProgress) -> None:
    sheet.title(pupil.player.name, pupil.player.school_class, pupil.player.face)
    rounds = (pupil.rounds[week] for week in range(len(found.period.mondays)))
    notes = [plural("{n} round", "{n} rounds", n) for n in rounds]
    sheet.chart(found, found.weeks_of(pupil), notes)
    sheet.table(_("This week's work"), "", [(each.deck.name, each.state) for each in pupil.work], 6)
    changes = [(deck.name, _in_words(change)) for deck, change in pupil.changes()[:6]]
    sheet.table(_("The same questions, earlier and later"), _("Right answers a minute"), changes, 6)
    to_practise = dict.fromkeys((*pupil.learning.stuck, *pupil.learning.missed))
    sheet.table(_("To practise at home"), "", [(words, "") for words in to_practise][:6], 6)


def _in_words(change: Comparison) -> str:
    if change.differs_from(1):
        return from_and_to(change.paces, decimal)
    return _("steady, at about {n}", n=figure(sum(change.paces) / 2))


class _Sheet:
    """Fills a page from the top down."""

    def __init__(self, head: Letterhead, artist: Artist) -> None:
        self.head, self.pen, self.y = head, Pen(A4_SHORT, A4_LONG, artist), 134.0
        self._showable = artist.showable

    def title(self, name: str, about: str, face: int | None = None) -> None:
        pen, head = self.pen, self.head
        logo = fitted(head.logo, 110, 60)[0] if head.logo else 0
        if head.logo:
            pen.picture(head.logo, _LEFT + _WIDTH - logo / 2, 74, logo, 60)
        if face is not None:
            pen.face(face, _LEFT + 30, 74, 60)
        left = _LEFT + 72 * (face is not None)
        room = _LEFT + _WIDTH - logo - 12 - left
        above = " · ".join(filter(None, (_("Progress"), head.school)))
        pen.text(above, left, 48, 12, room, BOLD, left=True)
        pen.text(name, left, 74, 26, room, left=True)
        below = " · ".join(filter(None, (about, head.day)))
        pen.text(below, left, 99, 12, room, BOLD, MUTED, left=True)

    def chart(self, found: ClassProgress, weeks: dict[int, WeekPace], notes: list[str]) -> None:
        pen, bars = self.pen, found.bars(weeks)
        self._heading(_("Right answers a minute"), from_and_to(compared(weeks)))
        if not weeks:
            self._line((_("No rounds to go by yet."), ""))
            self.y += _LINE
            return
        floor, pitch = self.y + 12 + _BARS, _WIDTH / len(bars)
        for number, (bar, note) in enumerate(zip(bars, notes, strict=True)):
            x, height = _LEFT + pitch * (number + 0.5), max(1, _BARS * bar.share)
            colour = STONE if bar.is_pale else BLUE
            pen.add(Panel(x, floor - height / 2, 60, height, colour, min(4, height / 2), 1))
            pen.text(bar.figure, x, floor - height - 9, 10 if bar.is_pale else 13, pitch - 8)
            pen.text(bar.label, x, floor + 11, 10, pitch - 8)
            pen.text(note, x, floor + 24, 9, pitch - 8, BOLD, MUTED)
        how = (
            _("Weeks are compared on the same questions, so harder work does not lower a bar."),
            _("The scale depends on the work, so compare bars only with others on this page."),
        )
        for number, text in enumerate(how):
            pen.text(text, _LEFT, floor + 44 + 12 * number, 9, _WIDTH, BOLD, MUTED, left=True)
        self.y = floor + 84

    def table(self, title: str, unit: str, lines: Sequence[Line], most: int) -> None:
        """Draw a titled list of up to `most` lines. An empty one draws nothing."""
        if len(lines) > most:
            lines = [*lines[: most - 1], (_("and {n} more", n=len(lines) - most + 1), "")]
        if lines:
            self._heading(title, unit)
            for line in lines:
                self._line(line)
            self.y += 12

    def _heading(self, title: str, note: str) -> None:
        self.pen.text(title, _LEFT, self.y, 14, _WIDTH - 170, left=True)
        self._at_the_right(note, 160)
        self.pen.rule(A4_SHORT / 2, self.y + 11, _WIDTH, 1.2)
        self.y += 23

    def _line(self, line: Line) -> None:
        left, right = map(self._showable, line)
        room = _WIDTH - 16 - self._at_the_right(right, _WIDTH / 2)
        self.pen.text(self._cut(left, room), _LEFT, self.y, 11, room, BOLD, left=True)
        self.y += _LINE

    def _at_the_right(self, text: str, room: float) -> float:
        """Draw right-aligned text, and return its width."""
        text = self._cut(text, room)
        width = min(room, self.pen.width(text, 11, BOLD))
        self.pen.text(text, _LEFT + _WIDTH - width / 2, self.y, 11, width or room, BOLD, MUTED)
        return width

    def _cut(self, text: str, room: float) -> str:
        """Shorten a text that the pen would otherwise shrink until it was unreadable."""
        width = self.pen.width(text, 8, BOLD)
        return text if width <= room else text[: int(len(text) * room / width)].rstrip() + "…"
