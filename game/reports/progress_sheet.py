"""The workbook's sheet of progress: a row for each pupil, with the figures of their page."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from game.i18n import _
from game.reports.progress import ClassProgress, PupilProgress, TutoredGame, listed, read_players
from game.reports.sheet_writing import Cell, Row, Table
from game.reports.weeks import WEEKS
from game.school.model import Player
from game.school.rules.wording import by_class
from game.school.school import School


def progress_table(school: School, games: Mapping[str, TutoredGame]) -> Table:
    headings = (
        *(_("Class"), _("Name"), _("Rounds"), _("Work set"), _("Work played"), _("Work learnt")),
        *(_("Earlier"), _("Later"), _("Gain"), _("Stuck on"), _("First week"), _("Latest week")),
        *(_("Week {n}", n=number + 1) for number in range(WEEKS)),
    )
    return Table(_("Progress"), headings, _rows(school, games), _("Right answers a minute"))


def _rows(school: School, games: Mapping[str, TutoredGame]) -> Iterator[Row]:
    """A class at a time, so that a large school never fills the memory."""
    classes: dict[str, list[Player]] = defaultdict(list)
    for player in sorted(school.players.all(), key=by_class):
        classes[player.school_class].append(player)
    for tutor in (game for game in games.values() if game.has_path):
        for players in classes.values():
            found = read_players(school, tutor, players)
            yield from (_row(found, pupil) for pupil in found.pupils)


def _row(found: ClassProgress, pupil: PupilProgress) -> Row:
    work, change, mondays = pupil.work, pupil.change, found.period.mondays
    paces = change.paces if change.is_enough else ("", "")
    weeks: list[Cell] = [""] * WEEKS
    for number, week in found.weeks_of(pupil).items():
        weeks[number] = _("new work") if week.is_new else round(week.pace, 1)
    return (
        *(pupil.player.school_class, pupil.player.name, pupil.rounds.total()),
        *(len(work), sum(each.done for each in work), sum(each.got for each in work)),
        *(*paces, change.gain or "", listed(pupil.learning.stuck[:5])),
        *((mondays[0].isoformat(), mondays[-1].isoformat()) if mondays else ("", "")),
        *weeks,
    )
