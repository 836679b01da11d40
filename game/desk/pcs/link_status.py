"""How the link stands, for the desk's cards. On a PC by itself it imports none of the link."""

import time
from typing import TYPE_CHECKING, NamedTuple

from game.i18n import _, plural
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of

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
    from game.link.view import Way

    return not pc.online and (pc.way is Way.NETWORK or time.time() - pc.last_heard > QUIET_S)


def last_heard(pc: "LinkedPc") -> str:
    when = time.localtime(max(0, pc.last_heard))
    return time.strftime("%H:%M" if when[:3] == time.localtime()[:3] else "%Y-%m-%d", when)


def status(arcade: Arcade) -> LinkStatus:
    link = room_of(arcade).link
    if link is None:
        return LinkStatus()
    from game.link.view import Contact, Trouble, Way
    from game.shell.room.linked import station_status

    if not link.is_main:
        detail, needed = station_status(link.view), link.view.state is not Contact.LINKED
        return LinkStatus(_("This PC is a station"), detail, needed, station=True)
    view = link.view
    silent = tuple(pc.name for pc in view.pcs if is_silent(pc))
    behind = tuple(pc.name for pc in view.pcs if not pc.up_to_date)
    to_carry = tuple(pc.name for pc in view.pcs if not pc.up_to_date and pc.way is Way.FOLDER)
    troubled = any(problem.trouble is not Trouble.FOLDER_AWAY for problem in view.problems)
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
