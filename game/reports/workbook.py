"""Builds the report's sheets. Extra time and other private settings of a pupil are left out.

Programs read these sheets, so a sheet or a column is only ever added after the others.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Protocol

from game.i18n import N_, _
from game.refusal import Refusal
from game.reports import sheet_writing
from game.reports.letterhead import letterhead
from game.reports.places import age_group
from game.reports.progress import TutoredGame
from game.reports.progress_sheet import progress_table
from game.reports.sheet_writing import Row, Table
from game.reports.standings import EventResults, Placing, Scorer, as_number
from game.reports.timeline import rounds_by_time
from game.reports.winners_sheet import WinnersSheet
from game.school.model import Player
from game.school.rules import school_years
from game.school.rules.wording import REASONS, STATUS_NAMES, Describe, division_name, event_name
from game.school.saving import Progress, saving
from game.school.school import School
from game.school.spelling import natural

MOST_MISSED = 10

_MODES = {"classic": N_("Classic"), "contest": N_("Contest"), "practice": N_("Practice")}
_OUTCOMES = {
    "won": N_("Won"),
    "lost": N_("Lost"),
    "finished": N_("Finished"),
    "gave_up": N_("Gave up"),
    "left": N_("Left early"),
}


class ReportedGame(Scorer, TutoredGame, Protocol):
    """All that the report asks of a game."""


def write_report(
    school: School,
    path: Path,
    describe: Describe,
    progress: Progress | None = None,
    *,
    games: Mapping[str, ReportedGame],
    separator: str = "",
) -> None:
    """A workbook, or a .csv file of the rounds alone. `games` turn scores into numbers."""
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise Refusal(_("The name of a report must end in .xlsx or .csv: {file}", file=path.name))
    tell = progress or (lambda done: None)
    record = _AllRounds(school, describe, games, tell)
    with saving(path) as file:
        if suffix == ".csv":
            sheet_writing.write_csv(file, record.rounds(), separator)
        else:
            event = school.events.current()
            results = EventResults(school, event, describe, games)
            tables = [_pupils(results), _classes(results), record.rounds(), record.missed()]
            winners = WinnersSheet(results, letterhead(school, event))
            sheet_writing.write_xlsx(file, [*tables, winners.add_to, progress_table(school, games)])
    tell(1.0)


def _pupils(results: EventResults) -> Table:
    event = event_name(results.event)
    placings: dict[str, list[Placing]] = defaultdict(list)
    for _group, table in results.rankings:
        for placing in table:
            placings[placing.player].append(placing)

    def rows() -> Iterator[Row]:
        for player in results.players:
            group = division_name(age_group(results.event, player))
            played = _("Yes") if player.id in results.played else _("No")
            who = (player.school_class, player.name, event, group, played)
            for each in placings[player.id]:
                best = (each.game, each.category, each.score, each.place)
                yield (*who, *best, each.points, each.unit, each.final)
            if not placings[player.id]:
                yield who

    headings = (
        _("Class"),
        _("Name"),
        _("Event"),
        _("Division"),
        _("Played"),
        _("Game"),
        _("Category"),
        _("Best score"),
        _("Place"),
        _("Score as a number"),
        _("Unit"),
        _("Final"),
    )
    return Table(_("Pupils"), headings, rows(), event)


def _classes(results: EventResults) -> Table:
    event = event_name(results.event)
    rows = (
        (c.place, c.name, event, c.pupils, c.ranked, c.percentile, c.age_group, c.played)
        for c in results.classes
    )
    headings = (
        _("Place"),
        _("Class"),
        _("Event"),
        _("Pupils"),
        _("Pupils ranked"),
        _("Mean percentile"),
        _("Age group"),
        _("Pupils who played"),
    )
    return Table(_("Classes"), headings, rows, event)


class _AllRounds:
    """Rows are made as they are written, so a long record of rounds never fills the memory."""

    def __init__(
        self, school: School, describe: Describe, games: Mapping[str, Scorer], progress: Progress
    ) -> None:
        self._school, self._describe, self._games = school, describe, games
        self._progress = progress
        # Who missed what, by class. The sheet of rounds gathers it for the sheet that follows.
        self._misses: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def rounds(self) -> Table:
        # No duration: a long one would show who has extra time.
        headings = (
            _("Event"),
            _("Date"),
            _("Name"),
            _("Class"),
            _("Game"),
            _("Mode"),
            _("Category"),
            _("Outcome"),
            _("Score"),
            _("Status"),
            _("PC"),
            _("Score as a number"),
            _("Unit"),
            _("Reason"),
        )
        return Table(_("Rounds"), headings, self._round_rows(), _("All events"))

    def missed(self) -> Table:
        headings = (
            _("Class"),
            _("Operation"),
            _("Times missed"),
            _("Pupils who missed it"),
            _("Event"),
        )
        rows = self._missed_rows()
        return Table(_("Most missed"), headings, rows, _("All events"))

    def _round_rows(self) -> Iterator[Row]:
        school = self._school
        events = {event.id: event_name(event) for event in school.events.all()}
        players, total = dict(school.players.by_id()), school.rounds.count()
        for done, played in enumerate(rounds_by_time(school)):
            play = played.play
            player = players.get(played.player) or Player(played.player, "guest", "")
            missed = play.detail.get("missed")
            if played.status != "void" and isinstance(missed, list):
                for fact in missed:
                    self._misses[player.school_class][str(fact)][player.id] += 1
            title, category, score = self._describe(play.game, play.options, play.score)
            yield (
                *(events.get(played.event, ""), _local_time(played.played_at)),
                *(player.name, player.during(played.event).school_class),
                *(title, _(_MODES.get(play.mode, play.mode)), category),
                *(_(_OUTCOMES.get(play.outcome, play.outcome)), score),
                *(_(STATUS_NAMES[played.status]), school.pcs.name_of(played.pc)),
                *(*as_number(self._games, play.game, play.score), _(REASONS[played.reason])),
            )
            if done % 200 == 0:
                self._progress(0.9 * done / max(total, done + 1))

    def _missed_rows(self) -> Iterator[Row]:
        for name in sorted(self._misses, key=school_years.order):
            facts = [(fact, who.total(), len(who)) for fact, who in self._misses[name].items()]
            facts.sort(key=lambda fact: (-fact[1], -fact[2], natural(fact[0])))
            for fact in facts[:MOST_MISSED]:
                yield (name or _("No class"), *fact, _("All events"))


def _local_time(text: str) -> datetime.datetime | str:
    try:
        return datetime.datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return text
