"""What the pages about linking share."""

from collections.abc import Callable, Iterator
from pathlib import Path

from game.desk.common.page import DeskPage
from game.desk.common.picker import Browser
from game.i18n import _
from game.link.roles import Link
from game.link.view import Pictures
from game.shell.arcade import Arcade
from game.shell.room.alone import room_of
from game.shell.room.switching import use_link
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget


class LinkPage(DeskPage):
    """A page for one role. When the PC takes another, that role's page takes its place."""

    behind_pin = True  # it can be reached from the welcome screen, with no desk beneath

    def change_link(self, job: Callable[[], Link | None]) -> None:
        arcade, room = self.arcade, room_of(self.arcade)

        def changed(link: Link | None) -> None:
            use_link(arcade, link)
            if self in arcade.app.planned:
                # With any beneath it, which would still offer the old role's choices.
                next(page for page in arcade.app.planned if isinstance(page, LinkPage)).close()
                arcade.app.push(room.link_page(arcade))

        # The screen waits behind the job, but the new link is used even if it has gone by then.
        self.app.worker.submit(job, changed, self.refuse)
        self.in_background(lambda: None, lambda _nothing: None, wait=True)

    def pick_folder(self, then: Callable[[Path], object]) -> None:
        self.app.push(PickFolder(self.arcade, then))


class PickFolder(Browser):
    starts_on_a_stick = True

    def __init__(self, arcade: Arcade, then: Callable[[Path], object]) -> None:
        super().__init__(arcade, _("Use a stick or shared folder"), (), "use")
        self.then = then

    def take(self, path: Path) -> None:
        """Only folders are listed."""

    def actions(self) -> Iterator[Widget]:
        box, ready = self.foot.right(340), self.folder is not None
        yield Button("use", _("Use this folder"), box, self._use, colour=SUN, enabled=ready)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        text = _("Recreo keeps a folder there, recreo-share, with the pupils' names and results.")
        canvas.note(text, self.foot.trim(right=360), 21, align="left")

    def _use(self) -> None:
        if self.folder:
            self.remember(self.folder)
            self.close()
            self.then(self.folder)


def paint_pictures(canvas: Canvas, box: Box, pictures: Pictures) -> None:
    """The three pictures by which two screens can be seen to mean the same main PC."""
    for name, place in zip(pictures, box.columns(3, 6), strict=False):
        emoji.draw(canvas, name, place)
