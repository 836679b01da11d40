"""A class's progress, gathered once for the desk, the printed pages and the workbook."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, partial
from typing import NamedTuple, Protocol

from game.decks.card_deck import find_deck
from game.decks.deck import Deck
from game.i18n import _, date_in_words, figure
from game.minigames.values import Learner, Learning, Past, Result
from game.person import NOBODY
from game.reports import pace
from game.reports.pace import Comparison, Days, WeekPace
from game.reports.weeks import Period, latest_weeks, monday_of
from game.school.assignments import EVERYONE
from game.school.model import Player
from game.school.rules.wording import by_class
from game.school.school import School

RECENT_WEEKS = 2  # weeks, in which a mistake still matters


class TutoredGame(Protocol):
    """The part of `Game` that progress uses. Importing `Game` itself would load pygame."""

    id: str
    has_path: bool

    def learning(
        self, learner: Learner, work: Sequence[Deck], find: Callable[[str], Deck | None], since: str
    ) -> Learning: ...


class PupilWork(NamedTuple):
    """One piece of set work, and one pupil."""

    deck: Deck
    done: bool  # they have played a round of it to its end, since the week in which it was set
    got: bool

    @property
    def state(self) -> str:
        return _("Has got it") if self.got else _("Practising") if self.done else _("Not played")


class WorkCount(NamedTuple):
    """One piece of set work, and a class."""

    deck: Deck
    pupils: int
    done: int
    got: int

    @property
    def words(self) -> str:
        got = _("Got it: {n} of {total}", n=self.got, total=self.pupils)
        return got + " · " + _("Played: {n}", n=self.done)


class WeekBar(NamedTuple):
    label: str  # its Monday: "2 Nov"
    share: float  # of the tallest
    figure: str
    is_pale: bool  # nothing was played, or nothing that can be compared


@dataclass
class PupilProgress:
    player: Player
    rounds: Counter[int]  # by week
    work: Sequence[PupilWork]
    learning: Learning
    change: Comparison

    @property
    def needs(self) -> Sequence[str]:
        """What they are stuck on, and then whether they have yet to begin their work."""
        begun = any(each.done or each.got for each in self.work)
        return [*self.learning.stuck, *([_("Not played")] if self.work and not begun else [])]

    def changes(self) -> list[tuple[Deck, Comparison]]:
        """For each deck that they have played enough, the most played first."""
        decks: dict[Deck, list[Days]] = defaultdict(list)
        for (deck, _key), days in self.learning.tallies.items():
            decks[deck].append(days)
        found = ((deck, pace.then_and_now(topics)) for deck, topics in decks.items())
        return sorted((each for each in found if each[1].is_enough), key=lambda e: -e[1].answers)


class ClassProgress:
    """A class's weekly pace, and who improved or needs help. It is slow: make it on the worker."""

    def __init__(self, period: Period, pupils: Sequence[PupilProgress]) -> None:
        self.period, self.pupils = period, pupils
        self.weeks = self.weeks_of(*pupils)
        self.improved = sorted((p for p in pupils if p.change.gain), key=lambda p: -p.change.gain)
        self.in_need = sorted((p for p in pupils if p.needs), key=lambda p: -len(p.learning.stuck))
        missed = Counter(words for pupil in pupils for words in pupil.learning.missed)
        self.most_missed = missed.most_common(3)  # each with how many pupils miss it

    def weeks_of(self, *pupils: PupilProgress) -> dict[int, WeekPace]:
        topics = (days for pupil in pupils for days in pupil.learning.tallies.values())
        return pace.by_week(topics, self.period.week_of)

    @cached_property
    def work(self) -> dict[str, WorkCount]:
        """By the deck's id."""
        counts: dict[str, WorkCount] = {}
        for deck, done, got in (each for pupil in self.pupils for each in pupil.work):
            old = counts.get(deck.id, WorkCount(deck, 0, 0, 0))
            counts[deck.id] = WorkCount(deck, old.pupils + 1, old.done + done, old.got + got)
        return counts

    def bars(self, weeks: dict[int, WeekPace]) -> list[WeekBar]:
        tallest = max([0.1, *(each.pace for each in weeks.values())])
        bars = []
        for number, monday in enumerate(self.period.mondays):
            label, week = _in_short(monday), weeks.get(number)
            if week is None:
                bars.append(WeekBar(label, 0, "–", is_pale=True))
            else:
                shown = _("new work") if week.is_new else figure(week.pace)
                bars.append(WeekBar(label, week.pace / tallest, shown, week.is_new))
        return bars


def from_and_to(ends: Sequence[float], write: Callable[[float], str] = figure) -> str:
    """Such as "11 to 16". Nothing, for fewer than two."""
    if len(ends) < 2:
        return ""
    return _("{first} to {last}", first=write(ends[0]), last=write(ends[-1]))


def listed(questions: Iterable[str]) -> str:
    """Join with semicolons: a raised dot would read as times, and a comma as a decimal mark."""
    return "; ".join(questions)


def _in_short(day: date) -> str:
    number, month, _year = date_in_words(day).split()
    return f"{number} {month[:3]}"


def read_class_progress(school: School, tutor: TutoredGame, school_class: str) -> ClassProgress:
    if school_class == EVERYONE:
        return read_players(school, tutor, school.players.all())
    return read_players(school, tutor, school.players.in_class(school_class))


def read_players(school: School, tutor: TutoredGame, players: Iterable[Player]) -> ClassProgress:
    """Runs on the worker. It leaves out leavers, and guests who have not played."""
    players = sorted((each for each in players if not each.left), key=by_class)
    period = latest_weeks(school, tutor.id, [each.id for each in players])
    players = [each for each in players if each.kind == "pupil" or each.id in period.days]
    find = cache(partial(find_deck, own=school.decks.by_id()))
    return ClassProgress(period, [_read(school, tutor, each, period, find) for each in players])


def _read(
    school: School,
    tutor: TutoredGame,
    player: Player,
    period: Period,
    find: Callable[[str], Deck | None],
) -> PupilProgress:
    rounds = [
        Past(NOBODY, play.mode, play.options, Result(play.outcome, play.score, play.detail), day)
        for day, play in period.plays(school, tutor.id, player.id)
    ]
    set_at = {
        deck: each.set_at
        for each in school.assignments.of_player(player)
        if (deck := find(each.deck))
    }
    since = period.mondays[-RECENT_WEEKS:][0].isoformat() if period.mondays else ""
    learning = tutor.learning(Learner("", period.today, rounds), list(set_at), find, since)
    work = [
        PupilWork(deck, _has_played(rounds, deck, at, period.today), deck.id in learning.got)
        for deck, at in set_at.items()
    ]
    by_week = Counter(period.week_of[each.day] for each in rounds)
    change = pace.then_and_now(learning.tallies.values())
    return PupilProgress(player, by_week, work, learning, change)


def _has_played(rounds: Iterable[Past], deck: Deck, set_at: str, today: str) -> bool:
    since = monday_of(set_at).isoformat()
    return any(
        deck.id in each.options.values() and each.result.outcome != "left"
        for each in rounds
        if each.day >= since or since > today  # the teacher's clock was ahead
    )
