"""What screens can ask of the link. Any thread may call these, and only closing ever waits."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Literal, Protocol

from game.link.view import (
    Lane,
    MainView,
    Order,
    Poll,
    RaceResult,
    RaceState,
    RaceTeam,
    StationView,
    Vote,
)


class Closable(Protocol):
    def close(self) -> None: ...


class EitherLink(Protocol):
    """What both roles do, since the main PC can be a kiosk too."""

    def report(self, players: Sequence[str], playing: bool = False) -> None:
        """Say who is signed in here, up to two. Drop a player only once their round is saved."""

    def claim(self, player: str) -> Future[str]:
        """Ask before signing a pupil in. The answer is the name of the PC where they already are.

        It is "" if they may play here, and by then this PC has the rounds that they played
        elsewhere. It is also "" when the main PC is away, within three seconds at most, or
        within ten if it stops in the middle of sending those rounds.
        """

    def report_lane(self, race: str, lane: Lane) -> None:
        """Say how far a player has got. Repeating a lane costs nothing."""

    def next_order(self) -> Order | None:
        """Take the oldest order that this PC has yet to carry out."""

    def use_folder(self, where: Path | None) -> None:
        """Sync through `where`/recreo-share from now on, in this PC's room; None stops that."""

    def close(self) -> None:
        """Hand over the last rounds if that is quick, and stop. The PC stays linked."""


class MainLink(EitherLink, Protocol):
    tablets: Closable | None  # the seats' process, while Tablets is open

    @property
    def is_main(self) -> Literal[True]: ...

    @property
    def view(self) -> MainView: ...

    def listen(self, on: bool = True) -> None:
        """A main PC that began with a folder opens no port until it is told to.

        One that was `alone` is a linked PC from then on.
        """

    def open_for_tablets(self, key: str, tablets: Closable) -> Future[tuple[int, str]]:
        """Let in the station with this key. It gives a port of loopback, and this PC's key."""

    def close_tablets(self) -> None:
        """Slow. Closing the link does it too."""

    def let_in(self, *ids: str) -> None: ...

    def rename(self, pc: str, name: str) -> None: ...

    def put_out(self, pc: str) -> None:
        """It works on a PC that is waiting, too."""

    def forget(self, pc: str) -> None:
        """Take a PC off every list. If it comes back, it asks again."""

    def call_class(self, school_class: str) -> None: ...

    def sign_everyone_out(self) -> None: ...

    def lock(self, locked: bool) -> None:
        """Stations that come back later hear of it too. Without a PIN here, none locks."""

    def close_stations(self) -> None: ...

    def gather(self, on: bool) -> None:
        """Have whoever signs in wait for the next race."""

    def start_race(
        self,
        game: str,
        players: Sequence[str] | None = None,
        *,
        final: str = "",
        options: Mapping[str, str] | None = None,
        ranked: bool = True,
        teams: Sequence[RaceTeam] = (),
        countdown: float = 5.0,
    ) -> str:
        """Race these players, or everyone who is signed in. Returns the race's id."""

    def set_race_state(self, state: RaceState, result: RaceResult | None = None) -> None:
        """A station that is out of touch hears of it when it comes back."""

    def end_race(self) -> None:
        """Forget the race. Rounds that are under way go on."""

    def set_poll(self, poll: Poll | None) -> None:
        """Tell every seat how the team game stands, or with None that it is closed."""


class StationLink(EitherLink, Protocol):
    @property
    def is_main(self) -> Literal[False]: ...

    @property
    def view(self) -> StationView: ...

    def vote(self, vote: Vote) -> None:
        """Send a player's answer to the `Poll`. Only their first counts."""


Link = MainLink | StationLink  # `if link.is_main` tells a type checker which
