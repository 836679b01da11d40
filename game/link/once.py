"""One full exchange, for `recreo sync`. Each function returns how many rounds were new here."""

import time
from contextlib import closing
from pathlib import Path

from game.i18n import _
from game.link import linking, share
from game.link.network import Network
from game.link.records import Records
from game.link.register import PcRegister
from game.link.station import StationRunner
from game.link.view import Contact, Problem, StationView, Trouble, Way
from game.refusal import Refusal
from game.school.school import School

PATIENCE = 10.0  # seconds to be answered and let in
STALLED = 60.0  # seconds for which an exchange under way may store nothing
_FINAL = (Contact.PUT_OUT, Contact.KEY_CHANGED)


def by_network(school: School, address: str, network: Network) -> int:
    """The PC becomes a station only once it is let in: a refusal leaves its link as it was."""
    tie = linking.tie_to(linking.stored_tie(school), address)
    with closing(
        StationRunner(Records(school, is_main=False), tie, network, roam=False)
    ) as station:
        linked = stored = time.monotonic()
        changes = school.changes
        while (rounds := station.exchanged) is None:
            view, now = station.view, time.monotonic()
            if view.way is Way.NETWORK:
                linked = now
            if changes != school.changes:
                changes, stored = school.changes, now
            late = now - linked > PATIENCE or now - stored > STALLED
            if late or view.problems or view.state in _FINAL:
                raise Refusal(_why_not(view))
            time.sleep(0.02)
    return rounds


def by_folder(school: School, where: Path) -> tuple[int, tuple[Problem, ...]]:
    """Also returns what was wrong with other PCs' files."""
    tie = linking.tie_through(school, where)
    records = Records(school, is_main=tie.is_main)
    folder = share.ShareFolder(records, Path(tie.folder))
    if tie.is_main:
        records.store_word_lists()
        register = PcRegister(records.members())
        visit = folder.visit_as_main(tie.key, register.put_out(), ())
        register.note_cards(visit.stations, ())
        records.save_members(register.as_stored())
    else:
        visit = folder.visit_as_station(tie.key)
        if visit.other_main:
            raise Refusal(linking.explain(Problem(Trouble.OTHER_MAIN, visit.other_main.name)))
        if visit.main and records.keys.public in visit.main.put_out:
            raise Refusal(_put_out())
        if visit.main:
            tie = tie._replace(key=visit.main.key, admitted=tie.admitted or visit.whole)
    if visit.when is None:
        problems = [linking.explain(problem) for problem in visit.problems]
        raise Refusal(problems[-1] if problems else linking.no_main_in(folder.folder))
    records.save_tie(tie)
    return visit.rounds, visit.problems


def _put_out() -> str:
    return _("The teacher has removed this PC from the room, so the main PC does not let it in.")


def _why_not(view: StationView) -> str:
    if view.problems:
        return linking.explain(view.problems[0])
    match view.state:
        case Contact.PUT_OUT:
            return _put_out()
        case Contact.WAITING:
            return _("The main PC at {address} has not let this PC in.", address=view.address)
        case Contact.KEY_CHANGED:
            return _(
                "The main PC at {address} is not the one that this PC joined. To change, use"
                " Other PCs on this PC's desk.",
                address=view.address,
            )
        case _:
            return _("Nobody answers at {address}.", address=view.address)
