"""Why a tablet may not connect, in a teacher's words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.desk.common.dialogs import Choose
from game.desk.common.items import Notice, PushButton
from game.desk.common.layouts import Form, Frame
from game.desk.common.page import DeskPage
from game.i18n import _
from game.shell.arcade import Arcade


def _causes() -> Iterator[Notice]:
    note = _("The tablet must be on the same network as this PC: not a guest one, or mobile data.")
    yield Notice(_("Another network"), note, icon="network")
    note = _(
        "School Wi-Fi often keeps devices apart. Ask for one that does not, or plug a spare router"
        " into this PC. Windows' own hotspot holds only about eight."
    )
    yield Notice(_("The Wi-Fi"), note, icon="wifi-slash")
    note = _(
        "Someone with an administrator's password must tell Windows, once, to allow Recreo on this"
        " network."
    )
    yield Notice(_("The firewall"), note, icon="shield-check")
    note = _(
        "If it says that the page is not secure, choose to go on. When typing, begin with http://."
        " On an iPad, switch off Private Relay or any VPN."
    )
    yield Notice(_("The browser"), note, icon="warning")
    note = _("The code is new each time that you open Tablets. Scan it again.")
    yield Notice(_("An old code"), note, icon="qr-code")
    note = _("Wake it, and it goes back to its seat. Set the screen to stay on for longer.")
    yield Notice(_("It fell asleep"), note, icon="clock")


class TabletHelp(DeskPage):
    def __init__(
        self, arcade: Arcade, hosts: Sequence[str], host: str, use: Callable[[str], object]
    ) -> None:
        super().__init__(arcade)
        self.hosts, self.host, self.use = hosts, host, use

    def content(self) -> Frame:
        title, causes = _("A tablet cannot connect"), Form(_causes(), columns=2, tallest=200)
        if len(self.hosts) < 2:
            return Frame(title, causes)
        label = _("Try another address")
        which = Choose(label, {host: host for host in self.hosts}, self._use, chosen=self.host)
        return Frame(
            title,
            causes,
            hint=_("This PC is on more than one network."),
            main=PushButton("address", label, partial(self.app.push, which)),
        )

    def _use(self, host: str) -> None:
        self.use(host)
        self.close()
