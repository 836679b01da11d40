"""A sheet for each class, on which a teacher ticks pupils off as they play."""

from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from game.i18n import _, plural
from game.refusal import Refusal
from game.reports.letterhead import Letterhead, letterhead
from game.reports.marks import (
    A4_LONG,
    A4_SHORT,
    BOLD,
    INK,
    MUTED,
    WHITE,
    Panel,
    PaperPage,
    Polygon,
)
from game.reports.pdf import write_pdf
from game.reports.pen import Artist, Pen, fitted
from game.school.model import Event, Player
from game.school.rules.wording import by_class, division_name, event_name
from game.school.saving import Progress
from game.school.school import School

ROWS = 36  # at most, on one page
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, A4_SHORT - 42, 150, A4_LONG - 46
_BOX, _NAME, _NOTES = _LEFT + 44, _LEFT + 108, 400  # where the columns are
_TICK = ((-4.5, 0.5), (-3, -1), (-1.2, 1.2), (3.5, -4), (5, -2.5), (-1.2, 4.2))
_FIRST_ARABIC = "\u0600"


class SheetPart(NamedTuple):
    """The pupils of one class that fit on one page."""

    title: str
    about: str
    pupils: Sequence[Player]
    first: int  # the first pupil's number in the class
    rows: int  # how many lines the page has


def write_class_sheets(
    school: School, path: Path, artist: Artist, progress: Progress | None = None
) -> int:
    """For the current event, with those who have played ticked. Returns how many classes."""
    event = school.events.current()
    classes = {name: school.players.in_class(name) for name in school.players.classes()}
    classes = {name: pupils for name, pupils in classes.items() if pupils}
    if not classes:
        raise Refusal(_("There are no pupils yet. Import a class list first."))
    head = letterhead(school, event)._replace(event=event_name(event))
    played = school.rounds.who_played(event.id)
    parts = [part for name, pupils in classes.items() for part in _parts(event, name, pupils)]
    write_pdf(
        path, _("Class sheets"), parts, lambda part: _lay_out(head, part, played, artist), progress
    )
    return len(classes)


def _parts(event: Event, name: str, pupils: list[Player]) -> Iterator[SheetPart]:
    pupils, starts = sorted(pupils, key=by_class), range(0, len(pupils), ROWS)
    rows = min(ROWS, max(24, len(pupils) + 2))  # with a line or two for latecomers
    for page, start in enumerate(starts, 1):
        about = (
            plural("{n} pupil", "{n} pupils", len(pupils)),
            division_name(event.division_of_class(name)),
            f"{page} / {len(starts)}" if len(starts) > 1 else "",
        )
        here = pupils[start : start + ROWS]
        yield SheetPart(
            name or _("No class"), " · ".join(filter(None, about)), here, start + 1, rows
        )


def _lay_out(head: Letterhead, part: SheetPart, played: Set[str], artist: Artist) -> PaperPage:
    pen, middle, width = Pen(A4_SHORT, A4_LONG, artist), A4_SHORT / 2, _RIGHT - _LEFT
    logo = fitted(head.logo, 130, 66)[0] if head.logo else 0
    if head.logo:
        pen.picture(head.logo, _RIGHT - logo / 2, 76, logo, 66)
    room = width - logo - 16
    occasion = " · ".join(filter(None, (head.school, head.event)))
    pen.text(occasion, _LEFT, 50, 12, room, BOLD, left=True)
    pen.text(part.title, _LEFT, 78, 28, room, left=True)
    pen.text(part.about, _LEFT, 105, 12, room, BOLD, MUTED, left=True)
    pen.text(_("Played"), _BOX, _TOP - 12, 10, 64)
    pen.text(_("Name"), _NAME, _TOP - 12, 10, 100, left=True)
    pen.text(_("Notes"), _NOTES + 8, _TOP - 12, 10, 100, left=True)
    pen.rule(middle, _TOP, width, 1.6)
    pen.add(Panel(_NOTES, (_TOP + _BOTTOM) / 2, 0.4, _BOTTOM - _TOP, INK))
    pitch = (_BOTTOM - _TOP) / part.rows
    for row in range(part.rows):
        y = _TOP + pitch * (row + 0.5)
        pen.rule(middle, y + pitch / 2, width, 0.4)
        pen.add(Panel(_BOX, y, 13, 13, WHITE, 2.5, 1.1))
        if row < len(part.pupils):
            pupil = part.pupils[row]
            pen.text(str(part.first + row), _LEFT + 9, y, 9, 20, BOLD, MUTED)
            pen.face(pupil.face, _NAME - 19, y, min(22, pitch - 2.5))
            pen.text(_as_listed(pupil), _NAME, y, 12, _NOTES - _NAME - 8, BOLD, left=True)
            if pupil.id in played:
                pen.add(Polygon(tuple((_BOX + dx, y + dy) for dx, dy in _TICK), INK))
    return pen.page


def _as_listed(pupil: Player) -> str:
    """Surname first, but for Arabic and Chinese names, which a comma would only muddle."""
    if pupil.surname and all(
        sign < _FIRST_ARABIC or "\u1e00" <= sign < "\u3000" for sign in pupil.name
    ):
        return f"{pupil.surname}, {pupil.given}"
    return pupil.name
