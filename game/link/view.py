"""What screens see of the link: plain values, which the link's thread replaces whole.

Players appear only as ids. Instants are this PC's `time.monotonic()`, unless they say otherwise.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from game.i18n import _

Pictures = tuple[str, ...]  # three names for `emoji.draw`, made from the main PC's key


class Transport(Enum):
    NETWORK = auto()
    FOLDER = auto()


class Order(Enum):
    """Something that the teacher has told every PC to do, once."""

    SIGN_OUT = "sign out"
    CLOSE = "close"


class ProblemKind(Enum):
    PORT_IN_USE = auto()
    CANNOT_LISTEN = auto()
    FOLDER_AWAY = auto()  # which is how a stick spends most of its day
    FOLDER_UNWRITABLE = auto()
    BAD_FILE = auto()
    TOO_MANY_PCS = auto()  # for a folder that a desktop Windows shares
    OTHER_MAIN = auto()  # another main PC writes in the same folder
    UPDATE_OTHER = auto()
    UPDATE_THIS = auto()
    REFUSED = auto()  # a PC sent what it may not, and was cut off


class Problem(NamedTuple):
    kind: ProblemKind
    about: str = ""  # the port, cause, folder, file or PC's name


class Lane(NamedTuple):
    player: str
    done: int = 0
    goal: int = 0  # 0 until the round first reports
    at: int = 0
    out: bool = False
    finished: bool = False  # the round is over, at the goal or not
    away: bool = False  # its PC is silent, or the player has left it or sits this race out
    idle: bool = False  # no move has been made yet

    @property
    def fraction(self) -> float:
        return min(1.0, self.done / self.goal) if self.goal else 0.0


class RaceState(StrEnum):
    RUNNING = "running"
    TIME_UP = "time up"  # rounds end as they stand, and count
    DECIDED = "decided"
    VOID = "void"  # rounds are thrown away


class RaceTeam(NamedTuple):
    name: str  # of a class or a house; none for a team that Recreo made
    players: Sequence[str]


class RaceResult(NamedTuple):
    places: Mapping[str, int] = MappingProxyType({})  # by player, those that the hall has shown
    points: Sequence[int] = ()  # of each team


class LiveRace(NamedTuple):
    """It lasts until the teacher leaves the races, or starts another."""

    id: str
    game: str
    final: str  # the tag that it was started with; none for a class's race
    options: Mapping[str, str]  # none: each pupil plays their division's
    players: tuple[str, ...]
    start: float
    near: Mapping[str, tuple[Lane, ...]]  # for each racer at this PC, up to three other lanes
    lanes: tuple[Lane, ...] = ()  # on the main PC, everyone's, in the order of `players`
    ranked: bool = True  # or else it is just for fun, and uses no tries
    teams: Sequence[RaceTeam] = ()
    state: RaceState = RaceState.RUNNING
    result: RaceResult = RaceResult()  # once it is DECIDED

    @property
    def over(self) -> bool:
        """On the main PC: whether nobody is left to wait for."""
        return bool(self.lanes) and all(lane.finished or lane.away for lane in self.lanes)


class Poll(NamedTuple):
    """How a team game stands. Each seat makes the question itself, in its own language."""

    seed: int  # it also tells one game from another
    deck: str
    number: int  # of the question, from 1
    key: str  # of the question, or "" before the first and after the last
    is_open: bool  # until its answer is shown
    teams: Sequence[Sequence[str]]
    winners: Sequence[int] = ()  # once the game is over

    def team_of(self, player: str) -> int | None:
        return next((n for n, team in enumerate(self.teams) if player in team), None)


class Vote(NamedTuple):
    seed: int
    number: int
    player: str
    right: bool
    choice: str  # the number that was typed, or an option's place from 0. Never words.


class WaitingPc(NamedTuple):
    """A PC that is not let in."""

    id: str
    name: str
    teacher: bool = False  # it has been a teacher's PC, and would bring its corrections


class LinkedPc(NamedTuple):
    id: str  # what the commands take
    pc: str  # what its rounds carry
    name: str
    way: Transport  # how it was last heard
    online: bool  # by network, just now
    last_heard: float  # by `time.time()`
    players: tuple[str, ...]  # who is signed in
    playing: bool
    up_to_date: bool  # it has the teacher's latest changes


class Tablet(NamedTuple):
    """A browser's seat, in the main PC's own station for tablets."""

    number: int
    players: tuple[str, ...] = ()  # who is signed in
    playing: bool = False
    online: bool = True

    @property
    def name(self) -> str:
        return _("Tablet {n}", n=self.number)


class MainView(NamedTuple):
    pictures: Pictures = ()
    code: str = ""  # the room code, which opens the share folder
    listening: bool = False
    addresses: tuple[str, ...] = ()  # to type at a station, likeliest first
    folder: Path | None = None  # the recreo-share folder in use
    synced: float | None = None  # when that folder was last read and written
    waiting: tuple[WaitingPc, ...] = ()
    pcs: tuple[LinkedPc, ...] = ()  # by name
    put_out: tuple[WaitingPc, ...] = ()  # `let_in` takes these too
    problems: tuple[Problem, ...] = ()
    called: str = ""  # the class whose names the PCs show; none is every class
    locked: bool | None = None  # None until the teacher first locks or unlocks the stations
    race: LiveRace | None = None
    gathering: bool = False  # whoever signs in waits for the teacher's next race
    votes: tuple[Vote, ...] = ()  # on the question that the `Poll` is at
    tablets_open: bool = False
    tablets: tuple[Tablet, ...] = ()  # by number
    alone: bool = False  # this PC is not linked, and is a main PC only while Tablets is open

    @property
    def seats(self) -> list[LinkedPc | Tablet]:
        """The PCs and tablets that are in touch just now."""
        everywhere: tuple[LinkedPc | Tablet, ...] = (*self.pcs, *self.tablets)
        return [seat for seat in everywhere if seat.online]

    @property
    def can_race(self) -> bool:
        return self.listening or self.tablets_open


class FoundMain(NamedTuple):
    address: str
    key: str
    pictures: Pictures
    event: str  # its name
    school: Sequence[str] = ()
    ended: Sequence[str] = ()


class StationState(Enum):
    """How a station stands with its main PC."""

    SEARCHING = auto()  # it has never been let in, and nobody answers
    WAITING = auto()  # to be let in
    LINKED = auto()
    MAIN_AWAY = auto()
    PUT_OUT = auto()
    WRONG_VERSION = auto()  # `problems` says which PC to update
    KEY_CHANGED = auto()  # ours is away and another main PC answers: see `other`
    NEEDS_CODE = auto()  # to open the share folder
    OTHER_SCHOOL = auto()  # the main PC holds another school, and nobody has agreed to take it


class StationView(NamedTuple):
    state: StationState = StationState.SEARCHING
    way: Transport | None = None  # while LINKED; races, claims and orders need the network
    member: bool = False  # it has joined the room, so its PIN is the room's
    needs_code: bool = False  # to open the folder, even if it is WAITING by network
    asking: bool = False  # waiting to be let in by network, even if LINKED by folder
    ready: bool = False  # it has had the school's facts, at least once in this run
    catching_up: bool = False  # though `ready`, it still lacks many of the others' rounds
    unsent: bool = False  # it has rounds that neither the main PC nor the folder has yet
    name: str = ""  # this PC's, as the main PC shows it
    event: str = ""  # the event's name
    pictures: Pictures = ()
    address: str = ""  # the main PC's
    other: FoundMain | None = None  # to hand to `linking.join`, if the teacher agrees
    folder: Path | None = None
    synced: float | None = None
    problems: tuple[Problem, ...] = ()
    called: str = ""
    locked: bool | None = None  # by the time that it is True, the main PC's PIN is stored here
    race: LiveRace | None = None
    gathering: bool = False  # never while the main PC is away
    poll: Poll | None = None  # nor is this

    @property
    def whole(self) -> bool:
        return self.ready and not self.catching_up
