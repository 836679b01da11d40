"""A station's live side: who is here, claims, votes, lanes, and the race by this PC's own clock."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from game.link.racing import as_seen
from game.link.runner import CLAIM_PATIENCE
from game.link.station.station_sync import StationSync
from game.link.view import Lane, LiveRace, Poll, Tablet, Vote
from game.link.wire.messages import (
    MOST_TABLETS,
    Claim,
    ClaimAnswer,
    Heartbeat,
    HeartbeatReply,
    NearbyLanes,
    PollState,
    Progress,
    RaceOn,
    Voted,
)

HEARTBEAT_EVERY = 2.0  # seconds
CLOSEST = 0.04  # between two reports, which keeps any player within the main PC's limit of rate
ROUNDS_PATIENCE = 7.0  # more, once a claim is granted and the player's rounds are on their way
_FIRST_SAMPLES = 5


@dataclass
class _Asked:
    player: str
    answer: Future[str]
    until: float
    sent: bool = False
    needs: int | None = None  # granted, once their rounds are here up to this count of commits


class Presence:
    """Clocks differ, and one may be set while a race is on, so only monotonic clocks are used.

    Each beat comes back with the main PC's reading. The quickest recent round trip has waited in
    the fewest queues, so its midpoint gives the best offset, as in NTP.
    """

    def __init__(self) -> None:
        self.race: LiveRace | None = None
        self._players: tuple[str, ...] = ()
        self._playing = False
        self._tablets: tuple[Tablet, ...] = ()
        self._leaving: dict[str, int] = {}  # by player: our count of commits when they left
        self._claims: dict[int, _Asked] = {}
        self._numbers = count()
        self._race: RaceOn | None = None
        self._near: dict[str, tuple[Lane, ...]] = {}
        self._lanes: dict[str, Progress] = {}
        self._votes: list[Voted] = []  # on the question on show
        self.reconnected()

    @property
    def granted(self) -> dict[str, int]:
        """The players who wait for their rounds, with the count of commits that each needs."""
        return {each.player: each.needs for each in self._claims.values() if each.needs is not None}

    def reconnected(self) -> None:
        self._samples: deque[tuple[float, float]] = deque(maxlen=20)  # (round trip, offset)
        self._untold = dict(self._lanes)
        self._unsent_votes = list(self._votes)
        self.poll: Poll | None = None
        self._last_beat = Heartbeat(0.0, [], False, [])
        self._next_beat = self._next_report = 0.0
        for asked in self._claims.values():
            asked.sent, asked.needs = False, None

    def seat(self, players: tuple[str, ...], playing: bool, changes: int) -> None:
        self._leaving |= dict.fromkeys(set(self._players) - set(players), changes)
        self._players, self._playing = players, playing

    def seat_tablets(self, tablets: tuple[Tablet, ...], changes: int) -> None:
        before, now = (
            {player for each in listed for player in each.players}
            for listed in (self._tablets, tablets)
        )
        self._leaving |= dict.fromkeys(before - now, changes)
        self._tablets = tablets

    def claim(self, player: str, answer: Future[str], now: float) -> None:
        self._claims[next(self._numbers)] = _Asked(player, answer, now + CLAIM_PATIENCE)

    def report_progress(self, race: str, lane: Lane) -> None:
        if self._race and self._race.id == race:
            self._lanes[lane.player] = self._untold[lane.player] = Progress(race, lane)

    def vote(self, vote: Vote) -> None:
        """It is sent again after a lost connection."""
        self._votes = [each for each in self._votes if each.vote[:2] == vote[:2]] + [Voted(vote)]
        self._unsent_votes.append(Voted(vote))

    def give_up_claims(self) -> None:
        """With the main PC away, play goes on."""
        while self._claims:
            self._claims.popitem()[1].answer.set_result("")

    def hear(self, message: object, now: float) -> None:
        match message:
            case HeartbeatReply(sent, theirs) if sent <= now:
                self._samples.append((now - sent, theirs - (sent + now) / 2))
            case ClaimAnswer(number, elsewhere, changes) if number in self._claims:
                if elsewhere:
                    self._claims.pop(number).answer.set_result(elsewhere)
                else:
                    self._claims[number].needs = changes
                    self._claims[number].until += ROUNDS_PATIENCE
            case PollState(poll):
                self.poll = Poll(*poll) if poll else None
            case RaceOn():
                if not (self._race and self._race.id == message.id):
                    self.race_off()
                self._race = message
            case NearbyLanes(race, player, lanes) if self._race and self._race.id == race:
                if player in self._race.players:
                    self._near[player] = tuple(Lane(*lane) for lane in lanes)
            case _:
                return
        if self._race and self._samples:
            # Once the race has begun, its start stays where it was.
            begun = self.race and self.race.start <= now
            start = (
                self.race.start if self.race and begun else self._race.start - min(self._samples)[1]
            )
            seen = as_seen(self._race, start, self._near)
            self.race = self.race if seen == self.race else seen

    def race_off(self) -> None:
        self.race = self._race = None
        self._near, self._lanes, self._untold = {}, {}, {}

    def turn(self, send: Callable[[NamedTuple], None], sync: StationSync, now: float) -> float:
        """Returns when it next has something to do."""
        for number, asked in list(self._claims.items()):
            has_come = asked.needs is not None and sync.has_rounds_of(asked.player, asked.needs)
            if has_come or now >= asked.until:
                self._claims.pop(number).answer.set_result("")
        self._leaving = {player: at for player, at in self._leaving.items() if at > sync.sent}
        leaving = list(self._leaving)[-MOST_TABLETS:]
        heartbeat = Heartbeat(now, list(self._players), self._playing, leaving, list(self._tablets))
        unasked = [(number, each) for number, each in self._claims.items() if not each.sent]
        beat_due = now >= self._next_beat or heartbeat[1:] != self._last_beat[1:]
        if not (beat_due or unasked or self._untold or self._unsent_votes):
            return min([self._next_beat, *(each.until for each in self._claims.values())])
        if now < self._next_report:
            return self._next_report
        self._next_report = now + CLOSEST
        if heartbeat[1:] != self._last_beat[1:]:
            self._untold |= self._lanes  # the main PC takes a lane only from its player's seat
        if beat_due:
            settled = len(self._samples) >= _FIRST_SAMPLES
            self._last_beat = heartbeat
            self._next_beat = now + HEARTBEAT_EVERY / (1 if settled else 10)
            send(heartbeat)
        for number, asked in unasked if self._tablets else unasked[:2]:
            asked.sent = True
            send(Claim(number, asked.player))
        while self._unsent_votes:
            send(self._unsent_votes.pop(0))
        while self._untold:
            send(self._untold.popitem()[1])
        return self._next_report if unasked else self._next_beat
