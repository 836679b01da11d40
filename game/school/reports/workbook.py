"""What a teacher's report says. A pupil's extra time is private, and is in none of it."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from game.i18n import N_, _
from game.refusal import Refusal
from game.school.model import Player
from game.school.players import natural
from game.school.rankings import pc_name
from game.school.saving import Progress, saving
from game.school.school import School
from game.school.tables import writing
from game.school.tables.writing import Row, Table
from game.school.wording import STATUS_NAMES, Describe, by_class, division_name, event_name

MOST_MISSED = 10

_MODES = {"classic": N_("Classic"), "contest": N_("Contest"), "practice": N_("Practice")}
_OUTCOMES = {
    "won": N_("Won"),
    "lost": N_("Lost"),
    "finished": N_("Finished"),
    "gave_up": N_("Gave up"),
    "left": N_("Left early"),
}


def write_report(
    school: School,
    path: Path,
    describe: Describe,
    progress: Progress | None = None,
    *,
    separator: str = "",
) -> None:
    """A workbook of four sheets, or a .csv file of the rounds alone."""
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise Refusal(_("The name of a report must end in .xlsx or .csv: {file}", file=path.name))
    tell = progress or (lambda done: None)
    report = _Report(school, describe, tell)
    with saving(path) as file:
        if suffix == ".csv":
            writing.write_csv(file, report.rounds(), separator)
        else:
            tables = [report.pupils(), report.classes(), report.rounds(), report.missed()]
            writing.write_xlsx(file, tables)
    tell(1.0)


class _Report:
    """Rows are made as they are written, so a long record of rounds never fills the memory."""

    def __init__(self, school: School, describe: Describe, progress: Progress) -> None:
        self._school, self._describe, self._progress = school, describe, progress
        self._event = school.events.current()
        self._players = dict(school.players.by_id())
        # Who missed what, by class. The sheet of rounds gathers it for the sheet that follows.
        self._misses: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def pupils(self) -> Table:
        headings = (
            _("Class"), _("Name"), _("Event"), _("Division"), _("Played"), _("Game"),
            _("Category"), _("Best score"), _("Place"),
        )  # fmt: skip
        return Table(_("Pupils"), headings, self._pupil_rows())

    def classes(self) -> Table:
        headings = (_("Place"), _("Class"), _("Event"), _("Pupils"), _("Pupils ranked"))
        return Table(_("Classes"), (*headings, _("Mean percentile")), self._class_rows())

    def rounds(self) -> Table:
        # No duration: a long one would show who has extra time.
        headings = (
            _("Event"), _("Date"), _("Name"), _("Class"), _("Game"), _("Mode"), _("Category"),
            _("Outcome"), _("Score"), _("Status"), _("PC"),
        )  # fmt: skip
        return Table(_("Rounds"), headings, self._round_rows())

    def missed(self) -> Table:
        headings = (_("Class"), _("Operation"), _("Times missed"), _("Pupils who missed it"))
        return Table(_("Most missed"), headings, self._missed_rows())

    def _pupil_rows(self) -> Iterator[Row]:
        event = self._event
        results: dict[str, list[Row]] = defaultdict(list)
        for prize in self._school.rankings.prizes(event):
            for standing in prize.standings:
                words = self._describe(prize.game, prize.options, standing.score)
                results[standing.player.id].append((*words, standing.place))
        played = self._school.rounds.who_played(event.id)
        for player in sorted(self._players.values(), key=by_class):
            if player.kind == "pupil" or player.id in played:
                who = (player.school_class, player.name, event_name(event))
                turn = _("Yes") if player.id in played else _("No")
                for result in results.get(player.id, [()]):
                    yield (*who, division_name(event.division_of(player)), turn, *result)

    def _class_rows(self) -> Iterator[Row]:
        event = event_name(self._event)
        sizes = Counter(p.school_class for p in self._players.values() if p.school_class)
        for standing in self._school.rankings.classes(self._event):
            name, size = standing.school_class, sizes.pop(standing.school_class, 0)
            yield standing.place, name, event, size, standing.players, standing.percentile
        for name in sorted(sizes, key=natural):
            yield "", name, event, sizes[name], 0

    def _round_rows(self) -> Iterator[Row]:
        events = {event.id: event_name(event) for event in self._school.events.all()}
        total = self._school.rounds.count()
        for done, played in enumerate(self._school.rounds.all()):
            play = played.play
            player = self._players.get(played.player, Player(played.player, "guest", ""))
            missed = play.detail.get("missed")
            if played.status != "void" and isinstance(missed, list):
                for fact in missed:
                    self._misses[player.school_class][str(fact)][player.id] += 1
            title, category, score = self._describe(play.game, play.options, play.score)
            yield (
                *(events.get(played.event, ""), _moment(played.played_at)),
                *(player.name, player.school_class),
                *(title, _(_MODES.get(play.mode, play.mode)), category),
                *(_(_OUTCOMES.get(play.outcome, play.outcome)), score),
                *(_(STATUS_NAMES[played.status]), pc_name(played.pc)),
            )
            if done % 200 == 0:
                self._progress(0.9 * done / max(total, done + 1))

    def _missed_rows(self) -> Iterator[Row]:
        for name in sorted(self._misses, key=lambda name: (not name, natural(name))):
            facts = [(fact, who.total(), len(who)) for fact, who in self._misses[name].items()]
            facts.sort(key=lambda fact: (-fact[1], -fact[2], natural(fact[0])))
            for fact in facts[:MOST_MISSED]:
                yield (name or _("No class"), *fact)


def _moment(text: str) -> datetime.datetime | str:
    try:
        return datetime.datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return text
