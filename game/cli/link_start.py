"""Whether this run has a link. A PC by itself gets its answer without importing game.link."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from game.cli.folder import program_folder
from game.i18n import _
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.link.roles import Link
    from game.link.wire.network import Network
    from game.school.school import School


def network() -> "Network":
    """The school's. RECREO_LOOPBACK=PORT keeps a whole room of windows inside one machine."""
    from game.link.wire.network import SCHOOL_NETWORK, Network

    port = os.environ.get("RECREO_LOOPBACK")
    if port is None:
        return SCHOOL_NETWORK
    return Network(port=int(port) % 2**16 if port.isdecimal() else 0)


@contextmanager
def naming_flags() -> Iterator[None]:
    """Where the desk would ask a question, say which flag answers it."""
    from game.link.joining import NeedsCode, OtherSchool

    try:
        yield
    except OtherSchool as refusal:
        raise Refusal(f"{refusal} {_('To go ahead, add --yes.')}") from None
    except NeedsCode as refusal:
        advice = _("Give the room code with --code, or choose another folder.")
        raise Refusal(f"{refusal} {advice}") from None


def require_teachers_pc(school: "School") -> None:
    """What a station was given would reach no other PC. One that holds nothing leaves its room."""
    link = school.settings.get("link")
    if not link or link["is_main"]:
        return
    if not school.ownership.is_empty:
        raise Refusal(_("This PC is a station. Do that on the main PC, and it will come here."))
    from game.link import linking

    linking.unlink(school, None)
    school.notices.append(_("This PC was an empty station. It now plays alone."))


def collect_from_tablets(school: "School") -> None:
    """After a crash, the tablets' copy of the school may hold rounds that the PC never got."""
    from game.school.storage.tablets_folder import has_uncollected

    if has_uncollected(school.folder):
        from game.tablets import school_copy

        school_copy.collect(school)


def start(school: "School", join: str | None = None, *, yes: bool = False) -> "Link | None":
    """Join the address given, or bring back the last link, or join a folder beside the program."""
    beside = program_folder() / "recreo-share"
    shared = os.path.isdir(beside)  # noqa: PTH112 - Path raises for a folder that we may not enter
    if not (join or shared or school.settings.get("link")):
        return None
    from game.link import linking

    if join:
        with naming_flags():
            return linking.join(school, join, network(), yes=yes)
    return linking.resume(school, network(), beside if shared else None)
