"""The live side of the main PC: who sits where, claims, races and polls. None is stored."""

from collections.abc import Callable
from typing import NamedTuple

from game.link.main.admissions import Admissions
from game.link.main.ballot import Ballot
from game.link.main.seats import Seats
from game.link.racing import RaceBoard
from game.link.view import Lane, LiveRace, Poll, RaceResult, RaceState, Vote
from game.link.wire.messages import NearbyLanes, PollState, RaceOff, RaceOn
from game.link.wire.packing import pack

HERE = "here"  # the main PC among the keys of the others
LANES_EVERY = 0.02  # seconds
WAIT_FOR_ROUNDS = 2.0


class OpenClaim(NamedTuple):
    player: str
    pc: str
    until: float
    answer: Callable[[str], None]  # given the PC that has the player


class LiveRoom:
    def __init__(self, admissions: Admissions) -> None:
        self.seats = Seats()
        self.race: LiveRace | None = None
        self.ballot = Ballot()
        self._admissions = admissions
        self._claims: list[OpenClaim] = []
        self._track: RaceBoard | None = None
        self._racing_at: dict[str, str] = {}  # each racer's PC, kept when they sign out
        self._next_lanes = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._claims or (self.race and not self.race.over))

    def claim(self, player: str, pc: str, now: float, answer: Callable[[str], None]) -> None:
        self._claims.append(OpenClaim(player, pc, now + WAIT_FOR_ROUNDS, answer))

    def start(self, race: RaceOn | None) -> None:
        self._track = RaceBoard(race) if race else None
        self._racing_at, self.race = {}, None
        self.seats.changed = True
        self._tell_everyone(race or RaceOff())

    def set_state(self, state: RaceState, result: RaceResult) -> None:
        if track := self._track:
            places, points = list(result.places.items()), list(result.points)
            track.race = track.race._replace(state=state, places=places, points=points)
            self._tell_everyone(track.race)

    def set_poll(self, poll: Poll | None) -> None:
        self.ballot.ask(poll)
        self._tell_everyone(PollState(poll))

    def vote(self, pc: str, vote: Vote) -> None:
        if self.seats.holds(pc, vote.player):
            self.ballot.take(vote)

    def _tell_everyone(self, message: RaceOn | RaceOff | PollState) -> None:
        data, self._next_lanes = pack(message), 0.0
        for session in self._admissions.sessions.values():
            self._admissions.send(session.peer, data)

    def catch_up(self, pc: str) -> None:
        """Tell a station that has just connected how the race and the poll stand."""
        peer = self._admissions.sessions[pc].peer
        self._admissions.tell(peer, self._track.race if self._track else RaceOff())
        self._admissions.tell(peer, PollState(self.ballot.poll))

    def report_progress(self, pc: str, race: str, lane: Lane) -> None:
        self._attend()
        if self._track and self._track.race.id == race and self._racing_at.get(lane.player) == pc:
            self._track.report_progress(lane)

    def turn(self, now: float) -> None:
        claims, self._claims = self._claims, []
        for claim in claims:
            holder = self.seats.claim(claim.player, claim.pc, now)
            if holder is None and now < claim.until:
                self._claims.append(claim)
            else:
                claim.answer(holder or claim.pc)
        self._attend()
        if self._track and now >= self._next_lanes:
            self._next_lanes = now + LANES_EVERY
            for player, lanes in self._track.news(now):
                if session := self._admissions.sessions.get(self._racing_at.get(player, "")):
                    beside = NearbyLanes(self._track.race.id, player, list(lanes))
                    self._admissions.tell(session.peer, beside)
            race = self._track.view(self.seats.at(HERE).players)
            self.race = self.race if race == self.race else race

    def close(self) -> None:
        for claim in self._claims:
            claim.answer(claim.pc)

    def _attend(self) -> None:
        if self.seats.changed:
            self.seats.changed, self._admissions.changed = False, True
            if self._track:
                present = self.seats.everyone()
                for player in present.keys() & self._track.lanes.keys():
                    if player not in self.seats.at(self._racing_at.get(player, "")).players:
                        self._racing_at[player] = present[player]
                self._track.attend(present, self.seats.on_lost_tablets())
