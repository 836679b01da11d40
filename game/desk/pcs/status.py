"""How things stand with the other PCs, for the desk's cards."""

from collections.abc import Sequence
from typing import NamedTuple

from game.desk.overview import Overview
from game.desk.pcs import link_status
from game.desk.pcs.link_status import LinkStatus
from game.i18n import _, plural
from game.shell.arcade import Arcade

NAMES_SHOWN = 4


class Others(NamedTuple):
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


def others(arcade: Arcade, state: Overview) -> Others:
    """From memory."""
    link = link_status.status(arcade)
    if not link.headline:
        return _alone(state)
    found, main = _by_link(link, state), link_status.main_link(arcade)
    if main and state.last_played and not _too_few(state, found.known):
        # As when the stick has been round, or the room has been switched off.
        heard = (pc.last_heard for pc in main.view.pcs if link_status.is_silent(pc))
        ended = state.last_played.timestamp()
        return found._replace(collected=all(moment >= ended for moment in heard))
    return found


def _by_link(link: LinkStatus, state: Overview) -> Others:
    """A linked PC that is in touch has sent all that it has, even if that is nothing."""
    count = max(link.others, _senders(state))
    unsent = _("Your latest changes have not reached {pcs}.", pcs=_listed(link.to_carry))
    silent = _("There may be more results on {pcs}.", pcs=_listed(link.silent))
    return Others(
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


def _alone(state: Overview) -> Others:
    """It may still hold other PCs' results, from their copies or from an earlier link."""
    count = _senders(state)
    missing = _too_few(state, count)
    if not count:
        return Others(_("This PC plays alone"), _("Link a room, or use a stick"), missing=missing)
    headline = plural("Results from {n} other PC", "Results from {n} other PCs", count)
    return Others(headline, missing, count, in_use=True, missing=missing)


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
