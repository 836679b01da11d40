"""The things that a school stores, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from game.animals import FIRST_ANIMAL
from game.school.aliases import Alias
from game.school.spelling import class_key, class_mark

# How many pictures assets/portraits holds, numbered from 0.
PORTRAITS = 24
AGE_BANDS = ("6-7", "8-9", "10-11", "12-14", "15-17")
# The event in force until a teacher sets one up: everything open, nothing limited.
OPEN_EVENT = "open"
PODIUM = 3
DAILY_STARS = 3  # for a day's challenge, beside the round's own

Options = Mapping[str, str]
Score = tuple[int, ...]  # compared item by item, and lower is better
Mode = Literal["classic", "contest", "practice"]
Outcome = Literal["won", "lost", "finished", "gave_up", "left"]
Status = Literal["counted", "unranked", "void", "over_limit"]


class Seat(NamedTuple):
    """Where a player stood during one event, kept so that its podiums outlast their moving up."""

    event: str
    school_class: str
    division: str
    age_band: str


@dataclass(frozen=True)
class Player:
    """Someone who can play: a pupil from a class list, a guest, or a built-in account.

    This is a picture of them as things stand, and goes stale: keep the id, and ask `Players`
    again. Public screens take their name and face from `names.public`, never from here.
    """

    id: str
    kind: Literal["builtin", "guest", "pupil"]
    given: str  # a pupil's given name, or anyone else's whole name
    surname: str = ""
    username: str = ""  # pupils have none: they pick their name from their class
    school_class: str = ""
    portrait: int = 0  # the portrait or animal that they chose, if they have. Draw `face`.
    flag: str = ""  # a file name in assets/flags, or none
    age_band: str = ""  # one of AGE_BANDS; a pupil's comes from their division
    time_percent: int = 100  # 150 is half as much time again
    no_strikes: bool = False  # mistakes never end their rounds
    division: str = ""  # the age band of a division that they play in instead of their class's
    practise: tuple[str, ...] = ()  # what Practice deals them, in the games' own words
    year: str = ""  # such as "Year 2", if their class list had that column
    house: str = ""
    approved: bool = False  # a teacher has read the nickname that this guest typed
    left: bool = False  # no longer at the school, though their results stay
    generated: bool = False  # a guest who typed nothing, and goes by their alias
    has_chosen: bool = True  # whether `portrait` is their own choice
    alias: Alias = Alias(FIRST_ANIMAL, 0)  # noqa: RUF009 - a named tuple cannot change
    letters: int = 1  # of their surname, as many as tell them from their classmates
    seats: tuple[Seat, ...] = ()
    former_classes: tuple[str, ...] = ()  # others that their rounds may have been played in

    @property
    def name(self) -> str:
        return self.alias.name if self.generated else f"{self.given} {self.surname}".strip()

    @property
    def face(self) -> int:
        """What they chose, or else the animal that they were handed."""
        return self.portrait if self.has_chosen else self.alias.face

    @property
    def awaits_approval(self) -> bool:
        return self.kind == "guest" and not self.generated and not self.approved

    def during(self, event_id: str, played_in: int | None = None) -> "Player":
        """As they were in that event, if they have changed class since.

        The PC that moved them may not have known that they had played. A round's own mark of the
        class that it was `played_in` then settles it.
        """
        for event, school_class, division, band in self.seats:
            if event == event_id:
                return replace(self._in(school_class), division=division, age_band=band)
        for school_class in self.former_classes if event_id and event_id != OPEN_EVENT else ():
            if class_mark(school_class) == played_in:
                return self._in(school_class)
        return self

    def _in(self, school_class: str) -> "Player":
        year = self.year if school_class == self.school_class else ""
        return replace(self, school_class=school_class, year=year)


@dataclass(frozen=True)
class Division:
    """Classes of one age, who play the same thing and share their prizes."""

    id: str
    age_band: str
    classes: tuple[str, ...] = ()
    options: Mapping[str, Options] = field(default_factory=dict)  # by game


@dataclass(frozen=True)
class Event:
    """One occasion, with its own rules and rankings. Each PC has one in force at a time."""

    id: str = OPEN_EVENT
    name: str = ""
    welcome: str = ""
    language: str = ""  # none: each PC keeps its own
    modes: Mapping[str, tuple[str, ...]] | None = None  # the open ones, by game; None is all
    tries: int = 0  # ranked rounds for each player in each game; 0 is no limit
    turn_seconds: int = 0  # 0 is no limit
    sound: bool = True
    reduced_motion: bool = False
    guests: bool = True
    builtins: bool = True
    aliases: bool = False  # public screens show an alias instead of a first name and initial
    flag: str = ""  # the flag of pupils, who choose none
    divisions: tuple[Division, ...] = ()
    school_name: str = ""
    pcs: int = 0  # how many PCs the teacher expects results from; 0 if they have not said

    def division_of(self, player: Player) -> Division | None:
        """The one that a teacher moved them to, or else their class's."""
        player = player.during(self.id)
        own = next((d for d in self.divisions if d.age_band == player.division), None)
        return own or self.division_of_class(player.school_class)

    def division_of_class(self, school_class: str) -> Division | None:
        key = class_key(school_class)
        return next((d for d in self.divisions if key in map(class_key, d.classes)), None)


@dataclass(frozen=True)
class Play:
    """What happened in one round. It never changes, and does not say whether the round counts."""

    game: str
    mode: Mode
    category: str  # rounds compare only within a game, mode and category
    options: Options
    outcome: Outcome
    score: Score
    duration_ms: int
    ranked: bool  # played as a Contest round
    # The game's own record. Two keys mean the same in every game:
    #   "words": [{"answer": "árbol", "found": true, "guesses": ["playa", ...]}, ...]
    #   "missed": ["7 × 8", ...]
    detail: Mapping[str, Any]
    seed: int | None = None  # deals the same round again
    moved: bool = True  # the player made a move
    zero_score: bool = False  # nothing was achieved, so it takes no place
    oldest_ranked: str = ""  # the oldest age band that these options are a match for; none is any
    race: str = ""  # the live race that it was part of
    final: str = ""  # the heat of a final that it was part of
    stars: int | None = None  # that it earned; None in a round from before they were kept
    daily: str = ""  # the day whose challenge it was: "2009-10-12"


class Reason(StrEnum):
    """Why a round counts or does not. See docs/teachers/rankings.md; wording.py has the words."""

    COUNTS = "counts"
    VOID = "void"
    NOT_CONTEST = "not_contest"
    FINAL = "final"
    FOR_FUN = "for_fun"  # in a team race, or one that the teacher started for fun
    NO_MOVE = "no_move"
    TOO_EASY = "too_easy"
    NO_TRIES = "no_tries"
    NOTHING = "nothing"
    FORFEITED = "forfeited"  # version 1 only: spoilt by a second pause


_STATUSES: dict[Reason, Status] = {
    Reason.COUNTS: "counted",
    Reason.VOID: "void",
    Reason.NO_TRIES: "over_limit",
}


class StoredRound(NamedTuple):
    """A play with its place in the record. Corrections change `event`, `player` and `reason`."""

    id: str
    event: str
    pc: str
    sequence: int
    player: str
    played_at: str  # that PC's local time, in ISO form
    play: Play
    reason: Reason

    @property
    def status(self) -> Status:
        return _STATUSES.get(self.reason, "unranked")


class Best(NamedTuple):
    score: Score
    options: Options


class Headcount(NamedTuple):
    """The built-in accounts are in none of these."""

    pupils: int
    guests: int
    left: int


class Standing(NamedTuple):
    place: int  # equal scores share a place: 1, 2, 2, 4
    player: Player
    score: Score
    finalist: bool = False  # a final decided their place
    final_score: Score | None = None


@dataclass(frozen=True)
class Entry:
    """One line of a class list."""

    given: str
    surname: str
    school_class: str
    year: str = field(default="", compare=False)  # such as "Year 2", if the list has that column
    house: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        return f"{self.given} {self.surname}".strip()


class Prize(NamedTuple):
    """One table that has a podium."""

    division: Division | None  # None gathers the players who are in no division
    game: str
    category: str
    options: Options
    standings: list[Standing]


class ClassStanding(NamedTuple):
    place: int  # among the classes of its division
    school_class: str
    percentile: float  # 0 to 100, and higher is better
    players: int
    division: Division | None = None


class CupRow(NamedTuple):
    place: int
    name: str
    points: float


class Cup(NamedTuple):
    """Classes or houses against each other, best first."""

    kind: str  # "class" or "house"
    rows: list[CupRow]
    division: Division | None = None
    raced: bool = False  # its points are team races won, and otherwise a mean percentile


class Pc(NamedTuple):
    """A PC, or more exactly a data folder."""

    id: str
    name: str
    rounds: int  # in the event that was asked about
    is_this: bool
    last_played: str = ""  # its latest round of that event, by its own clock, in ISO form
