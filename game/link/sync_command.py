"""One full exchange, for `recreo sync`."""

import time
from contextlib import closing
from pathlib import Path

from game.i18n import _
from game.link import joining, problems
from game.link.folder import share
from game.link.main.members import PcRegister
from game.link.settings import Tie
from game.link.station.station_runner import StationRunner
from game.link.sync_store import Records
from game.link.view import Contact, StationView, Way
from game.link.wire.network import Network
from game.refusal import Refusal
from game.school.school import School

PATIENCE = 10.0  # seconds to be answered and let in
STALLED = 60.0  # seconds for which an exchange under way may store nothing
_FINAL = (Contact.PUT_OUT, Contact.KEY_CHANGED)


def by_network(school: School, address: str, network: Network, *, yes: bool = False) -> int:
    """Returns how many rounds were new here. The PC becomes a station only once it is let in."""
    old = joining.stored_tie(school)
    yes |= school.ownership.is_empty and not (old and old.is_main)  # it has nothing to lose
    tie = joining.by_network(school, address, network, yes=yes, patience=PATIENCE)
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
            if view.state is Contact.OTHER_SCHOOL:
                raise joining.OtherSchool(school)
            if late or view.problems or view.state in _FINAL:
                raise Refusal(_why_not(view))
            time.sleep(0.02)
    return rounds


def by_folder(
    school: School, where: Path, answers: joining.FolderAnswers = joining.NO_ANSWERS
) -> share.Visit:
    """It waits for pages that have yet to come, and raises Refusal if nothing could be done."""
    tie = joining.by_folder(school, where, answers)
    records = Records(school, is_main=tie.is_main)
    joining.commit(school, records, tie)
    folder, rounds = share.ShareFolder(records, Path(tie.folder), chosen=True), 0
    while True:
        visit = (_as_main if tie.is_main else _as_station)(tie, records, folder)
        rounds += visit.rounds
        if not visit.awaiting:
            break
        time.sleep(0.5)
    if visit.put_out:
        raise Refusal(problems.put_out())
    if not (visit.when or visit.joined):
        texts = [problems.explain(problem) for problem in visit.problems]
        raise Refusal(texts[-1] if texts else problems.no_main_in(folder.folder))
    return visit._replace(rounds=rounds)


def _as_main(tie: Tie, records: Records, folder: share.ShareFolder) -> share.Visit:
    records.store_word_lists()
    register = PcRegister(records.members())
    visit = folder.visit_as_main(tie, register.put_out(), ())
    register.note_cards(visit.stations, ())
    records.save_members(register.as_stored())
    return visit


def _as_station(tie: Tie, records: Records, folder: share.ShareFolder) -> share.Visit:
    visit = folder.visit_as_station(tie)
    if visit.joined:
        records.save_tie(tie.joined(visit.joined)._replace(**visit.orders))
    return visit


def _why_not(view: StationView) -> str:
    if view.problems:
        return problems.explain(view.problems[0])
    match view.state:
        case Contact.PUT_OUT:
            return problems.put_out()
        case Contact.WAITING:
            return _("The main PC at {address} has not let this PC in.", address=view.address)
        case Contact.KEY_CHANGED:
            return _(
                "The main PC at {address} is not the one that this PC joined. To change, use"
                " Other PCs on this PC's desk, or add --yes.",
                address=view.address,
            )
        case _:
            return _("Nobody answers at {address}.", address=view.address)
