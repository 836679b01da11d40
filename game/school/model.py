"""The things that a school stores, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

# How many pictures assets/portraits holds, numbered from 0.
PORTRAITS = 24
# Those that we hand out by chance. Religious dress, in 5 and 8, is for a child to choose.
ASSIGNED_PORTRAITS = tuple(n for n in range(PORTRAITS) if n not in (5, 8))
AGE_BANDS = ("6-7", "8-9", "10-11", "12-14", "15-17")
# The event in force until a teacher sets one up: everything open, nothing limited.
OPEN_EVENT = "open"

Options = Mapping[str, str]


@dataclass(frozen=True)
class Player:
    id: str
    kind: Literal["builtin", "guest", "pupil"]
    given: str  # a pupil's given name, or anyone else's whole name
    surname: str = ""
    username: str = ""  # pupils have none: they pick their name from their class
    school_class: str = ""
    portrait: int = 0
    flag: str = ""  # a file name in assets/flags, or none
    age_band: str = ""  # one of AGE_BANDS; a pupil's comes from their division
    time_percent: int = 100  # 150 is half as much time again

    @property
    def name(self) -> str:
        return f"{self.given} {self.surname}".strip()


@dataclass(frozen=True)
class Division:
    """Classes of one age, who play the same thing and share their prizes."""

    id: str
    age_band: str
    classes: tuple[str, ...] = ()
    options: Mapping[str, Options] = field(default_factory=dict)  # by game


@dataclass(frozen=True)
class Event:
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

    def division_of(self, player: Player) -> Division | None:
        return next((d for d in self.divisions if player.school_class in d.classes), None)


@dataclass(frozen=True)
class Play:
    """What happened in one round, as its game tells it."""

    game: str
    mode: str  # "classic", "contest" or "practice"
    category: str  # rounds compare only within a game, mode and category
    options: Options
    outcome: str  # "won", "lost", "finished", "gave_up" or "left"
    score: tuple[int, ...]  # compared item by item, and lower is better
    duration_ms: int
    ranked: bool
    # The game's own record. Three keys mean the same in every game:
    #   "words": [{"answer": "árbol", "found": true, "guesses": ["playa", ...]}, ...]
    #   "missed": ["7 × 8", ...]
    #   "forfeited": true, for a ranked try that the player spoilt by pausing twice
    detail: Mapping[str, Any]


@dataclass(frozen=True)
class StoredRound:
    """A play with its place in the record. Corrections change `event`, `player` and `status`."""

    id: str
    event: str
    pc: str
    sequence: int
    player: str
    played_at: str  # local time in ISO form; shown, and never used to order anything
    play: Play
    status: Literal["counted", "unranked", "void", "over_limit"]


@dataclass(frozen=True)
class Standing:
    place: int  # equal scores share a place: 1, 2, 2, 4
    player: Player
    score: tuple[int, ...]


@dataclass(frozen=True)
class Entry:
    """One line of a class list."""

    given: str
    surname: str
    school_class: str

    @property
    def name(self) -> str:
        return f"{self.given} {self.surname}".strip()


@dataclass(frozen=True)
class Prize:
    """One table that has a podium."""

    division: Division | None  # None gathers the players who are in no division
    game: str
    category: str
    options: Options
    standings: list[Standing]


@dataclass(frozen=True)
class ClassStanding:
    place: int
    school_class: str
    percentile: float  # 0 to 100, and higher is better
    players: int


@dataclass(frozen=True)
class Pc:
    """A PC, or more exactly a data folder."""

    id: str
    name: str
    rounds: int
    is_this: bool
