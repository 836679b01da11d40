"""How things stand with the other PCs. On a PC by itself, this imports none of the link."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.desk.overview import Overview
from game.i18n import _, plural
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of

NAMES_SHOWN = 4
if TYPE_CHECKING:
    from game.link.roles import MainLink
    from game.link.view import LinkedPc

QUIET_S = 120  # a PC that shares by folder or stick has no line that could be seen to drop


class LinkStatus(NamedTuple):
    headline: str = ""  # none on a PC that is not linked
    detail: str = ""
    attention: bool = False
    station: bool = False
    others: int = 0
    silent: tuple[str, ...] = ()  # the PCs that may hold results which are not here
    behind: tuple[str, ...] = ()  # the PCs that lack the teacher's latest changes
    to_carry: tuple[str, ...] = ()  # those of them that only a stick can reach


def main_link(arcade: Arcade) -> "MainLink | None":
    link = room_of(arcade).link
    return link if link and link.is_main else None


def lock_stations(arcade: Arcade) -> None:
    if link := main_link(arcade):
        link.lock(True)


def is_silent(pc: "LinkedPc") -> bool:
    from game.link.view import Transport

    return not pc.online and (pc.way is Transport.NETWORK or time.time() - pc.last_heard > QUIET_S)


def last_heard(pc: "LinkedPc") -> str:
    when = time.localtime(max(0, pc.last_heard))
    return time.strftime("%H:%M" if when[:3] == time.localtime()[:3] else "%Y-%m-%d", when)


def status(arcade: Arcade) -> LinkStatus:
    link = room_of(arcade).link
    if link is None:
        return LinkStatus()
    from game.link.view import ProblemKind, StationState, Transport
    from game.shell.room.linked import station_status

    if not link.is_main:
        detail, needed = station_status(link.view), link.view.state is not StationState.LINKED
        return LinkStatus(_("This PC is a station"), detail, needed, station=True)
    view = link.view
    silent = tuple(pc.name for pc in view.pcs if is_silent(pc))
    behind = tuple(pc.name for pc in view.pcs if not pc.up_to_date)
    to_carry = tuple(pc.name for pc in view.pcs if not pc.up_to_date and pc.way is Transport.FOLDER)
    troubled = any(problem.kind is not ProblemKind.FOLDER_AWAY for problem in view.problems)
    if view.waiting:
        detail = plural("{n} is asking to join", "{n} are asking to join", len(view.waiting))
    elif troubled:
        detail = _("Something needs a look")
    elif behind:
        detail = plural("{n} lacks your changes", "{n} lack your changes", len(behind))
    elif silent:
        detail = plural("{n} is out of touch", "{n} are out of touch", len(silent))
    elif view.called:
        detail = _("They show only {school_class}", school_class=view.called)
    else:
        detail = _("This is the main PC")
    headline = plural("{n} PC linked", "{n} PCs linked", len(view.pcs))
    if view.folder and not view.pcs:  # it hears of them only when the stick comes back
        headline = _("By stick or folder")
    needed = bool(view.waiting) or troubled
    return LinkStatus(headline, detail, needed, False, len(view.pcs), silent, behind, to_carry)


class PcsStatus(NamedTuple):
    headline: str
    detail: str
    known: int = 0  # how many take part, as far as this PC knows
    in_use: bool = False
    awaited: bool = False  # this PC is ready for others, and none has come yet
    attention: bool = False  # a PC is waiting for the teacher
    station: bool = False
    unsent: str = ""  # a sentence, if there are changes that the teacher must carry to them
    missing: str = ""  # a sentence, if results are not here that should be
    collected: bool = False  # those PCs were all heard from after the last round that is here


def pcs_status(arcade: Arcade, state: Overview) -> PcsStatus:
    """From memory."""
    link = status(arcade)
    if not link.headline:
        return _alone(state)
    found, main = _by_link(link, state), main_link(arcade)
    if main and state.last_played and not _too_few(state, found.known):
        # As when the stick has been round, or the room has been switched off.
        heard = (pc.last_heard for pc in main.view.pcs if is_silent(pc))
        ended = state.last_played.timestamp()
        return found._replace(collected=all(moment >= ended for moment in heard))
    return found


def _by_link(link: LinkStatus, state: Overview) -> PcsStatus:
    """A linked PC that is in touch has sent all that it has, even if that is nothing."""
    count = max(link.others, _senders(state))
    unsent = _("Your latest changes have not reached {pcs}.", pcs=_listed(link.to_carry))
    silent = _("There may be more results on {pcs}.", pcs=_listed(link.silent))
    return PcsStatus(
        link.headline,
        link.detail,
        count,
        in_use=True,
        awaited=not count,
        attention=link.attention,
        station=link.station,
        unsent=unsent if link.to_carry else "",
        missing=_sentences(_too_few(state, count), silent if link.silent else ""),
    )


def _alone(state: Overview) -> PcsStatus:
    """It may still hold other PCs' results, from their copies or from an earlier link."""
    count = _senders(state)
    missing = _too_few(state, count)
    if not count:
        return PcsStatus(
            _("This PC plays alone"), _("Link a room, or use a stick"), missing=missing
        )
    headline = plural("Results from {n} other PC", "Results from {n} other PCs", count)
    return PcsStatus(headline, missing, count, in_use=True, missing=missing)


def _senders(state: Overview) -> int:
    return sum(bool(pc.rounds) and not pc.is_this for pc in state.pcs)


def _too_few(state: Overview, count: int) -> str:
    if count + 1 >= state.event.pcs:
        return ""
    return _("Only {n} of {all} PCs have handed in results.", n=count + 1, all=state.event.pcs)


def _listed(names: Sequence[str]) -> str:
    rest = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" (+{rest})" if rest > 0 else "")


def _sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))
