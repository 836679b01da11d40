"""Whether this run has a link. A PC by itself gets its answer without importing game.link."""

import os
from typing import TYPE_CHECKING

from game.cli.folder import program_folder

if TYPE_CHECKING:
    from game.link.network import Network
    from game.link.roles import Link
    from game.school.school import School


def network() -> "Network":
    """The school's. RECREO_LOOPBACK=PORT keeps a whole room of windows inside one machine."""
    from game.link.network import SCHOOL_NETWORK, Network

    port = os.environ.get("RECREO_LOOPBACK")
    if port is None:
        return SCHOOL_NETWORK
    return Network(port=int(port) % 2**16 if port.isdecimal() else 0)


def start(school: "School", join: str | None = None) -> "Link | None":
    """Join the address given, or bring back the last link, or join a folder beside the program."""
    beside = program_folder() / "recreo-share"
    shared = os.path.isdir(beside)  # noqa: PTH112 - Path raises for a folder that we may not enter
    if not (join or shared or school.settings.get("link")):
        return None
    from game.link import linking

    if join:
        return linking.join(school, join, network())
    return linking.resume(school, network(), beside if shared else None)
