"""The state of the other PCs, in words. On an unlinked PC, this does not import the link."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.desk.overview import Overview
from game.i18n import _, plural
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.room.alone import room_of

NAMES_SHOWN = 4
if TYPE_CHECKING:
    from game.link.roles import MainLink
    from game.link.view import LinkedPc, MainView, StationView

QUIET_S = 120  # a PC that shares by folder or stick has no connection to lose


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
    tablets: int = 0  # in touch just now


def main_link(arcade: Arcade) -> "MainLink | None":
    link = room_of(arcade).link
    return link if link and link.is_main else None


def signed_in(arcade: Arcade, link: "MainLink") -> list[str]:
    """The first player at each seat that is in touch, unless another class has been called."""
    called, seated = link.view.called, (seat.players[0] for seat in link.view.seats if seat.players)
    players = filter(None, map(arcade.school.players.get, dict.fromkeys(seated)))
    return [p.id for p in players if p.kind != "pupil" or called in ("", p.school_class)]


def is_silent(pc: "LinkedPc") -> bool:
    from game.link.view import Transport

    return not pc.online and (pc.way is Transport.NETWORK or time.time() - pc.last_heard > QUIET_S)


def last_heard(pc: "LinkedPc") -> str:
    when = time.localtime(max(0, pc.last_heard))
    return time.strftime("%H:%M" if when[:3] == time.localtime()[:3] else "%Y-%m-%d", when)


def pcs_status(arcade: Arcade, state: Overview) -> PcsStatus:
    """Describe the other PCs for the home and Prizes pages. It reads no disk."""
    link = room_of(arcade).lasting_link
    if link is None:
        found = _alone(state)
    else:
        found = _as_main(link.view, state) if link.is_main else _as_station(link.view, state)
    if (main := main_link(arcade)) and main.view.tablets_open:
        count = sum(tablet.online for tablet in main.view.tablets)
        words = plural("{n} tablet", "{n} tablets", count)
        headline = joined(found.headline, words) if link else words
        return found._replace(headline=headline, tablets=count)
    return found


def _as_station(view: "StationView", state: Overview) -> PcsStatus:
    from game.link.view import StationState
    from game.shell.room.linked import station_status

    count = _senders(state)
    return PcsStatus(
        _("This PC is a station"),
        station_status(view),
        count,
        in_use=True,
        awaited=not count,
        attention=view.state is not StationState.LINKED,
        station=True,
        missing=_too_few(state, count),
    )


def _as_main(view: "MainView", state: Overview) -> PcsStatus:
    """A linked PC that is in touch has sent all that it has, even if that is nothing."""
    from game.link.view import ProblemKind, Transport

    count = max(len(view.pcs), _senders(state))
    silent = [pc for pc in view.pcs if is_silent(pc)]
    to_carry = [pc.name for pc in view.pcs if not pc.up_to_date and pc.way is Transport.FOLDER]
    troubled = any(problem.kind is not ProblemKind.FOLDER_AWAY for problem in view.problems)
    headline = plural("{n} PC linked", "{n} PCs linked", len(view.pcs))
    if view.folder and not view.pcs:  # it hears of them only when the stick comes back
        headline = _("By stick or folder")
    unsent = _("Your latest changes have not reached {pcs}.", pcs=listed(to_carry))
    too_few = _too_few(state, count)
    maybe_more = (
        _("There may be more results on {pcs}.", pcs=listed([pc.name for pc in silent]))
        if silent
        else ""
    )
    ended = state.last_played.timestamp() if state.last_played and not too_few else None
    return PcsStatus(
        headline,
        _main_detail(view, troubled, len(silent)),
        count,
        in_use=True,
        awaited=not count,
        attention=bool(view.waiting) or troubled,
        unsent=unsent if to_carry else "",
        missing=f"{too_few} {maybe_more}".strip(),
        collected=ended is not None and all(pc.last_heard >= ended for pc in silent),
    )


def _main_detail(view: "MainView", troubled: bool, silent: int) -> str:
    if view.waiting:
        return plural("{n} is asking to join", "{n} are asking to join", len(view.waiting))
    if troubled:
        return _("Something needs a look")
    if behind := sum(not pc.up_to_date for pc in view.pcs):
        return plural("{n} lacks your changes", "{n} lack your changes", behind)
    if silent:
        return plural("{n} is out of touch", "{n} are out of touch", silent)
    if view.called:
        return _("They show only {school_class}", school_class=view.called)
    return _("This is the main PC")


def _alone(state: Overview) -> PcsStatus:
    """An unlinked PC may still hold other PCs' results, from copies or from an earlier link."""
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


def listed(names: Sequence[str]) -> str:
    rest = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" (+{rest})" if rest > 0 else "")
