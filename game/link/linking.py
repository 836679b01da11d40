"""Starting, changing and ending a PC's link. All of it is slow, so call it from a job."""

import time
from contextlib import suppress
from pathlib import Path

from game.link import joining
from game.link.folder import share_files
from game.link.joining import stored_settings
from game.link.main.main_runner import MainRunner
from game.link.membership import ROOM
from game.link.problems import explain
from game.link.roles import Link, MainLink, StationLink
from game.link.settings import LinkSettings
from game.link.station.station_runner import StationRunner
from game.link.sync_store import LINK_SETTING, MEMBERS, SyncStore
from game.link.view import FoundMain, ProblemKind
from game.link.wire import discovery
from game.link.wire.keys import KeyPair
from game.link.wire.network import LOOPBACK, Address, Network
from game.refusal import Refusal
from game.school.school import School

PORT_WAIT = 5.0  # seconds; a main PC that has just ended may not have let go of its port yet


def resume(school: School, network: Network = LOOPBACK, beside: Path | None = None) -> Link | None:
    """Bring back the link that this PC had. `beside` is a share folder next to the program.

    A PC that has never been linked, and has no school or PIN of its own, joins that folder.
    """
    settings = stored_settings(school)
    if settings is None:
        untouched = school.settings.get(LINK_SETTING) is None and not school.pin.is_set
        if not (beside and untouched and school.ownership.is_empty and _has_files(beside)):
            return None
        settings = LinkSettings(is_main=False, folder=str(beside))
    if beside and settings.folder and not settings.is_main and not Path(settings.folder).is_dir():
        settings = settings._replace(folder=str(beside))  # the stick has another drive letter today
    return _open(school, settings, network)


def become_main(school: School, network: Network = LOOPBACK) -> MainLink:
    """If it cannot listen, its view says why, and it keeps trying."""
    settings = joining.as_main(school)._replace(listening=True)
    return MainRunner(_sync_store(school, settings), settings, network)


def serve(school: School, network: Network, admit: int) -> MainLink:
    """Be the main PC and let the next `admit` PCs in, or refuse and leave the link as it was."""
    settings = joining.as_main(school)._replace(listening=True)
    store = SyncStore(school, is_main=True)
    host = MainRunner(store, settings, network, admit)
    deadline = time.monotonic() + PORT_WAIT
    while time.monotonic() < deadline and any(
        problem.kind is ProblemKind.PORT_IN_USE for problem in host.view.problems
    ):
        host.listen()
        time.sleep(0.1)
    if not host.view.listening:
        problem = host.view.problems[0]
        host.close()
        raise Refusal(explain(problem))
    if network.port:  # or else the host has stored it, with the port that it was given
        store.save_settings(settings)
    return host


def for_tablets(school: School, network: Network = LOOPBACK) -> MainLink:
    """Make a PC that is alone the main PC of its own tablets. It opens no port to other PCs."""
    return MainRunner(SyncStore(school, is_main=True), LinkSettings(True, alone=True), network)


def as_tablets(school: School, keys: KeyPair, port: int, main_key: str) -> StationRunner:
    """Make the seats' process a station of the PC that started it."""
    store = SyncStore(school, is_main=False, keys=keys)
    settings = LinkSettings(is_main=False, key=main_key)
    return StationRunner(store, settings, LOOPBACK, roam=False, dial=Address("127.0.0.1", port))


def take_over(school: School, link: Link, network: Network = LOOPBACK) -> MainLink:
    """Make a station the main PC, with all that it had been sent and the same folder."""
    link.close()
    settings = joining.as_main(school)
    return MainRunner(_sync_store(school, settings), settings, network)


def search(network: Network = LOOPBACK) -> list[FoundMain]:
    return discovery.describe(discovery.ask(network, [], broadcast=True))


def join(
    school: School,
    where: str | FoundMain,
    network: Network = LOOPBACK,
    *,
    yes: bool = False,
    old: Link | None = None,
) -> StationLink:
    """Become a station of a main PC that was found, or of the one at an address.

    Raises `joining.OtherSchool` unless the teacher has said `yes`. A refusal leaves the `old` link
    running, and all as it was.
    """
    settings = joining.by_network(school, where, network, yes=yes)
    if old:
        old.close()
    return StationRunner(_sync_store(school, settings), settings, network)


def use_folder(
    school: School,
    where: Path,
    network: Network = LOOPBACK,
    answers: joining.FolderAnswers = joining.NO_ANSWERS,
    old: Link | None = None,
) -> Link:
    """Link through `where`/recreo-share. It refuses as `join` does, or with `joining.NeedsCode`."""
    settings = joining.by_folder(school, where, answers)
    if old:
        old.close()
    link = _open(school, settings, network)
    link.use_folder(where)
    return link


def give_up_school(school: School, link: StationLink, network: Network = LOOPBACK) -> Link:
    """The teacher's yes to `StationState.OTHER_SCHOOL`."""
    link.close()
    return _open(
        school, joining.leaving(school, stored_settings(school) or LinkSettings(False)), network
    )


def unlink(school: School, link: Link | None) -> None:
    """This PC keeps its event, pupils, rounds and PIN, and is by itself again."""
    if link:
        link.close()
    school.settings.set(LINK_SETTING, False)
    school.settings.set(MEMBERS, [])
    if school.ownership.is_empty:
        school.ownership.disown()
        school.settings.set(ROOM, None)


def _has_files(folder: Path) -> bool:
    with suppress(OSError):
        return any(name.endswith(".card") for name in share_files.listing(folder))
    return False


def _sync_store(school: School, settings: LinkSettings) -> SyncStore:
    store = SyncStore(school, is_main=settings.is_main)
    joining.commit(school, store, settings)
    return store


def _open(school: School, settings: LinkSettings, network: Network) -> Link:
    store = _sync_store(school, settings)
    return (
        MainRunner(store, settings, network)
        if settings.is_main
        else StationRunner(store, settings, network)
    )
