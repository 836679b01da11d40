"""One full exchange, for `recreo sync`."""

import time
from contextlib import closing
from pathlib import Path

from game.i18n import _
from game.link import joining, problems
from game.link.folder import share
from game.link.main.members import MemberList
from game.link.settings import LinkSettings
from game.link.station.station_runner import StationRunner
from game.link.sync_store import SyncStore
from game.link.view import StationState, StationView, Transport
from game.link.wire.network import Network
from game.refusal import Refusal
from game.school.school import School

PATIENCE = 10.0  # seconds to be answered and let in
STALLED = 60.0  # seconds for which an exchange under way may store nothing
_FINAL = (StationState.PUT_OUT, StationState.KEY_CHANGED)


def by_network(school: School, address: str, network: Network, *, yes: bool = False) -> int:
    """Sync once, and return how many rounds were new. Only an admitted PC becomes a station."""
    old = joining.stored_settings(school)
    yes |= school.ownership.is_empty and not (old and old.is_main)  # it has nothing to lose
    settings = joining.by_network(school, address, network, yes=yes, patience=PATIENCE)
    with closing(
        StationRunner(SyncStore(school, is_main=False), settings, network, roam=False)
    ) as station:
        linked = stored = time.monotonic()
        changes = school.changes
        while (rounds := station.exchanged) is None:
            view, now = station.view, time.monotonic()
            if view.way is Transport.NETWORK:
                linked = now
            if changes != school.changes:
                changes, stored = school.changes, now
            late = now - linked > PATIENCE or now - stored > STALLED
            if view.state is StationState.OTHER_SCHOOL:
                raise joining.OtherSchool(school)
            if late or view.problems or view.state in _FINAL:
                raise Refusal(_why_not(view))
            time.sleep(0.02)
    return rounds


def by_folder(
    school: School, where: Path, answers: joining.FolderAnswers = joining.NO_ANSWERS
) -> share.Visit:
    """Sync once, waiting for late pages. Raises Refusal if nothing could be done."""
    settings = joining.by_folder(school, where, answers)
    store = SyncStore(school, is_main=settings.is_main)
    joining.commit(school, store, settings)
    folder, rounds = share.ShareFolder(store, Path(settings.folder), chosen=True), 0
    while True:
        visit = (_as_main if settings.is_main else _as_station)(settings, store, folder)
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


def _as_main(settings: LinkSettings, store: SyncStore, folder: share.ShareFolder) -> share.Visit:
    store.store_word_lists()
    register = MemberList(store.members())
    visit = folder.visit_as_main(settings, register.put_out(), ())
    register.note_cards(visit.stations, ())
    store.save_members(register.as_stored())
    return visit


def _as_station(settings: LinkSettings, store: SyncStore, folder: share.ShareFolder) -> share.Visit:
    visit = folder.visit_as_station(settings)
    if visit.joined:
        store.save_settings(settings.joined(visit.joined)._replace(**visit.orders))
    return visit


def _why_not(view: StationView) -> str:
    if view.problems:
        return problems.explain(view.problems[0])
    match view.state:
        case StationState.PUT_OUT:
            return problems.put_out()
        case StationState.WAITING:
            return _("The main PC at {address} has not let this PC in.", address=view.address)
        case StationState.KEY_CHANGED:
            return _(
                "The main PC at {address} is not the one that this PC joined. To change, use"
                " Other PCs on this PC's desk, or add --yes.",
                address=view.address,
            )
        case _:
            return _("Nobody answers at {address}.", address=view.address)
