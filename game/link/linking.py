"""Starting, changing and ending a PC's link. All of it is slow, so call it from a job."""

import time
from contextlib import suppress
from pathlib import Path

from game.i18n import _, plural
from game.link import discovery, share
from game.link.host import MainRunner
from game.link.keys import short_name
from game.link.network import LOOPBACK, Network, parse_address
from game.link.records import MEMBERS, TIE, Records
from game.link.roles import Link, MainLink, StationLink
from game.link.station import StationRunner
from game.link.tie import Tie
from game.link.view import FoundMain, Problem, Trouble
from game.refusal import Refusal
from game.school.school import School

PORT_WAIT = 5.0  # seconds; a main PC that has just ended may not have let go of its port yet


def stored_tie(school: School) -> Tie | None:
    stored = school.settings.get(TIE)
    return Tie.read(stored) if stored else None


def resume(school: School, network: Network = LOOPBACK, beside: Path | None = None) -> Link | None:
    """Bring back the link that this PC had. `beside` is a share folder next to the program.

    A PC that has never been linked, and has no event or PIN of its own, joins that folder.
    """
    tie = stored_tie(school)
    if tie is None:
        set_up = school.pin.is_set or len(school.events.all()) > 1
        untouched = school.settings.get(TIE) is None and not set_up
        return _join_beside(school, beside, network) if beside and untouched else None
    if beside and tie.folder and not tie.is_main and not Path(tie.folder).is_dir():
        tie = tie._replace(folder=str(beside))  # the stick has another drive letter today
    return _open(school, tie, network)


def become_main(school: School, network: Network = LOOPBACK) -> MainLink:
    """If it cannot listen, its view says why, and it keeps trying."""
    tie = _as_main(stored_tie(school))._replace(listening=True)
    return MainRunner(_records(school, tie), tie, network)


def serve(school: School, network: Network, admit: int) -> MainLink:
    """Be the main PC and let the next `admit` PCs in, or refuse and leave the link as it was."""
    tie = _as_main(stored_tie(school))._replace(listening=True)
    records = Records(school, is_main=True)
    host = MainRunner(records, tie, network, admit)
    deadline = time.monotonic() + PORT_WAIT
    while time.monotonic() < deadline and any(
        problem.trouble is Trouble.PORT_IN_USE for problem in host.view.problems
    ):
        host.listen()
        time.sleep(0.1)
    if not host.view.listening:
        problem = host.view.problems[0]
        host.close()
        raise Refusal(explain(problem))
    if network.port:  # or else the host has stored it, with the port that it was given
        records.save_tie(tie)
    return host


def take_over(school: School, link: Link, network: Network = LOOPBACK) -> MainLink:
    """Make a station the main PC, with all that it had been sent and the same folder."""
    link.close()
    tie = _as_main(stored_tie(school))
    return MainRunner(_records(school, tie), tie, network)


def search(network: Network = LOOPBACK) -> list[FoundMain]:
    return discovery.describe(discovery.ask(network, [], broadcast=True))


def join(school: School, where: str | FoundMain, network: Network = LOOPBACK) -> StationLink:
    """Become a station of a main PC that was found, or of the one at an address."""
    old = stored_tie(school)
    if isinstance(where, FoundMain):
        same = old and not old.is_main and old.key == where.key
        tie = (old if old and same else _as_station(old))._replace(
            key=where.key, address=where.address
        )
    else:
        tie = tie_to(old, where)
    records = _records(school, tie)
    if not tie.admitted:
        records.start_afresh()
    return StationRunner(records, tie, network)


def tie_to(old: Tie | None, address: str) -> Tie:
    """At the address that a station knows, only the key that it knows will do."""
    address = str(parse_address(address))
    if old and not old.is_main and old.address == address:
        return old
    return _as_station(old)._replace(address=address)


def use_folder(school: School, where: Path, network: Network = LOOPBACK) -> Link:
    """Link through `where`/recreo-share. The PC that makes that folder is the main one."""
    return _open(school, tie_through(school, where), network)


def tie_through(school: School, where: Path) -> Tie:
    """A PC that is linked already keeps its role."""
    folder, old = share.folder_in(where), stored_tie(school)
    records = Records(school, is_main=old is None or old.is_main)
    try:
        shared = share.ShareFolder(records, folder, make=True)
        cards = shared.cards()
    except OSError as error:
        raise Refusal(explain(Problem(Trouble.FOLDER_UNWRITABLE, str(folder)))) from error
    head = share.leader(cards)
    if old:
        return old._replace(folder=str(folder))
    if head and head.key != records.keys.public:
        records.start_afresh()
        return Tie(is_main=False, key=head.key, folder=str(folder))
    if not head:
        # A damaged or half-copied folder has a main PC already, unless it is this one.
        own = short_name(records.keys.public)
        damaged = [each for each in shared.problems if not each.about.startswith(own)]
        if damaged:
            raise Refusal(explain(damaged[0]))
        if shared.writers and own not in shared.writers:
            raise Refusal(no_main_in(folder))
    return Tie(is_main=True, folder=str(folder))


def unlink(school: School, link: Link) -> None:
    """This PC keeps its event, pupils, rounds and PIN, and is by itself again."""
    link.close()
    school.settings.set(TIE, False)
    school.settings.set(MEMBERS, [])


def no_main_in(folder: Path) -> str:
    return _("{folder} has nothing from the main PC. Use it there first.", folder=folder)


def explain(problem: Problem) -> str:
    about = problem.about
    match problem.trouble:
        case Trouble.PORT_IN_USE:
            return _("Another program is using port {port}. Is Recreo open twice?", port=about)
        case Trouble.CANNOT_LISTEN:
            return _("Other PCs cannot connect to this one: {cause}.", cause=about.rstrip("."))
        case Trouble.FOLDER_AWAY:
            return _("{folder} is out of reach.", folder=about)
        case Trouble.FOLDER_UNWRITABLE:
            return _("Nothing can be saved in {folder}.", folder=about)
        case Trouble.BAD_FILE:
            return _("{file} is damaged. Its PC will write it again.", file=about)
        case Trouble.ERASURES:
            return _(
                "A file in the shared folder would erase {players} and {rounds} here.",
                players=plural("{n} player", "{n} players", problem.players),
                rounds=plural("{n} round", "{n} rounds", problem.rounds),
            )
        case Trouble.OTHER_MAIN:
            return _("That folder belongs to another main PC: {pc}.", pc=about)
        case Trouble.UPDATE_OTHER:
            return _("{pc} has an older Recreo. Update it there.", pc=about or _("The main PC"))
        case Trouble.UPDATE_THIS:
            return _("{pc} has a newer Recreo. Update it on this PC.", pc=about or _("The main PC"))
        case Trouble.REFUSED:
            return _("{pc} sent something that Recreo cannot accept.", pc=about or _("The main PC"))


def _as_main(old: Tie | None) -> Tie:
    if old is None or old.is_main:
        return old or Tie(is_main=True)
    listening = bool(old.address) or not old.folder
    return Tie(True, old.key, listening=listening, folder=old.folder, locked=old.locked)


def _as_station(old: Tie | None) -> Tie:
    return Tie(is_main=False, folder=old.folder if old else "")


def _records(school: School, tie: Tie) -> Records:
    records = Records(school, is_main=tie.is_main)
    if tie != stored_tie(school):
        records.save_tie(tie)
    return records


def _open(school: School, tie: Tie, network: Network) -> Link:
    records = _records(school, tie)
    return (
        MainRunner(records, tie, network) if tie.is_main else StationRunner(records, tie, network)
    )


def _join_beside(school: School, folder: Path, network: Network) -> Link | None:
    with suppress(OSError):
        head = share.leader(share.ShareFolder(Records(school, is_main=False), folder).cards())
        # The PC that made the folder has been cleared since, and must not fill up again by itself.
        if head and head.pc != school.store.pc_id:
            return _open(school, Tie(is_main=False, key=head.key, folder=str(folder)), network)
    return None
