"""All that a station and the main PC can say to each other. See docs/programmers/linking.md."""

from typing import Annotated, Any, NamedTuple

from game.link.view import Lane, Order, Poll, RaceState, RaceTeam, Tablet, Vote
from game.link.wire.packing import (
    Count,
    Flag,
    Id,
    Ids,
    Instant,
    Key,
    Rows,
    Text,
    is_count,
)
from game.school.storage import checks
from game.school.storage.checks import is_id, like, list_of, or_none, tuple_of, yes_no

# Raised only when an older PC could no longer follow. `Who`, `Here`, `Hello`, `Peek`, `Wait` and
# `OtherVersion` only gain fields, so that any two versions can at least say which one to update.
VERSION = 2
SMALL = 4_000  # bytes, unpacked, of anything from a station but a page of rows
LARGE = 6_000_000  # a page is far less, but for the one row that fills it
MOST_PCS = 500
MOST_TABLETS = 100
MOST_AT_A_SEAT = 2
MOST_RACERS = MOST_AT_A_SEAT * (MOST_PCS + 1 + MOST_TABLETS)

_is_at_a_seat = list_of(is_id, MOST_AT_A_SEAT)
_are_tablets = list_of(tuple_of(is_count, _is_at_a_seat, yes_no, yes_no), MOST_TABLETS)
_is_lane = tuple_of(is_id, is_count, is_count, is_count, yes_no, yes_no, yes_no, yes_no)
_is_racers = list_of(is_id, MOST_RACERS)
_is_vote = tuple_of(is_count, is_count, is_id, yes_no, like("[-0-9./]{0,8}"))
_are_teams, _are_winners = list_of(_is_racers, 4), list_of(is_count, 4)
_is_poll = tuple_of(is_count, is_id, is_count, checks.name, yes_no, _are_teams, _are_winners)


def _is_id_or_empty(value: Any) -> bool:
    return value == "" or is_id(value)


def _is_options(value: Any) -> bool:
    return isinstance(value, dict) and list_of(checks.name, 200)([*value, *value.values()])


# In the clear, by UDP: how a station learns the key without which it cannot connect.


class Who(NamedTuple):
    padding: Text  # so that the answer is no larger than the question


class Here(NamedTuple):
    key: Key


# From a station.


class Peek(NamedTuple):
    """Asks for the event's name and the school's id, without asking to join."""


class Hello(NamedTuple):
    version: Count
    name: Text
    pc: Id
    teacher: Flag = False  # it brings corrections too, and so must be let in afresh
    room: Text = ""  # the id of the room that it was last in
    term: Count = 0  # that a main PC of that room needs, to lead over this PC's old files


class Heartbeat(NamedTuple):
    """Sent every two seconds, and whenever something in it changes."""

    sent: Instant
    players: Annotated[list[str], _is_at_a_seat]
    playing: Flag
    leaving: Annotated[list[str], list_of(is_id, MOST_TABLETS)]  # with rounds still to send
    # Only from the main PC's own station for tablets.
    tablets: Annotated[list[Tablet], _are_tablets] = []  # noqa: RUF012


class PageRequest(NamedTuple):
    """Asks for one page, as soon as there is something in it."""

    after: Text


class AheadRequest(NamedTuple):
    """Asks for a page ahead of the feed: of a player's rounds or, with none, of the facts."""

    player: Annotated[str, _is_id_or_empty]
    after: Text


class Upload(NamedTuple):
    cursor: Text
    rows: Rows
    school: Ids


class Claim(NamedTuple):
    number: Count
    player: Id


class Progress(NamedTuple):
    race: Id
    lane: Annotated[Lane, _is_lane]


class Voted(NamedTuple):
    vote: Annotated[Vote, _is_vote]


# From the main PC.


class Wait(NamedTuple):
    event: Text
    school: Ids = ()
    ended: Ids = ()  # the schools that were erased in this room


class OtherVersion(NamedTuple):
    version: Count


class PutOut(NamedTuple):
    schools: Ids = ()  # a station that holds one of these clears its copy


class Admitted(NamedTuple):
    cursor: Text  # how far the main PC has stored this station's rows
    school: Ids
    ended: Ids
    room: Annotated[str, like("[0-9a-f]{16}")]  # with the code, it opens the share folder
    code: Text
    term: Count


class HeartbeatReply(NamedTuple):
    sent: Instant  # the station's clock, from its `Heartbeat`
    now: Instant  # the main PC's


class Download(NamedTuple):
    cursor: Text
    more: Flag
    changes: Count  # the main PC's count of commits, before the page was read
    event: Id  # the one in force
    edition: Count  # see `SyncStore.edition`
    rows: Rows
    school: Ids


class AheadPage(NamedTuple):
    player: Annotated[str, _is_id_or_empty]
    cursor: Text  # only for the next `AheadRequest`
    more: Flag
    changes: Count
    event: Id
    rows: Rows
    school: Ids


class Stored(NamedTuple):
    """The last `Upload` is on the main PC's disk."""


class ClaimAnswer(NamedTuple):
    number: Count
    elsewhere: Text  # the PC that has the player, if one does
    changes: Count  # the player's rounds are all in a `Download` that has reached this count


class RoomState(NamedTuple):
    name: Text  # the station's
    called: Text
    locked: Annotated[bool | None, or_none(yes_no)]
    pin: Text  # its hash
    gathering: Flag


class RaceOn(NamedTuple):
    """Sent again whenever its state changes."""

    id: Id
    game: Text
    final: Text
    options: Annotated[dict[str, str], _is_options]
    players: Annotated[list[str], _is_racers]
    start: Instant  # by the main PC's clock
    ranked: Flag
    teams: Annotated[list[RaceTeam], list_of(tuple_of(checks.name, _is_racers), 8)]
    state: Annotated[str, checks.one_of(*RaceState)]
    places: Annotated[list[tuple[str, int]], list_of(tuple_of(is_id, is_count), MOST_RACERS)]
    points: Annotated[list[int], list_of(is_count, 8)]


class RaceOff(NamedTuple):
    pass


class NearbyLanes(NamedTuple):
    race: Id
    player: Id
    lanes: Annotated[list[Lane], list_of(_is_lane, 8)]


class PollState(NamedTuple):
    """Sent whenever a team game changes, and with no poll when it is closed."""

    poll: Annotated[Poll | None, or_none(_is_poll)]


class Command(NamedTuple):
    order: Annotated[str, lambda value: value in [order.value for order in Order]]


FROM_STRANGERS: tuple[type[Any], ...] = (Peek, Hello)
FROM_STATIONS: tuple[type[Any], ...] = (
    Heartbeat,
    PageRequest,
    AheadRequest,
    Upload,
    Claim,
    Progress,
    Voted,
)
FROM_MAIN: tuple[type[Any], ...] = (
    *(Wait, OtherVersion, PutOut, Admitted, HeartbeatReply, Download, AheadPage, Stored),
    *(ClaimAnswer, RoomState, RaceOn, RaceOff, NearbyLanes, PollState, Command),
)
