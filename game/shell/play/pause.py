"""The pause screen. It is not an overlay: nothing of the game may show through."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.i18n import _
from game.shell import toolbar
from game.shell.play.help import Help
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget

if TYPE_CHECKING:
    from game.shell.play.match import Match


class Pause(Screen):
    def __init__(self, match: "Match") -> None:
        super().__init__("resume")
        self.match = match

    @property
    def card(self) -> Box:
        return self.area.centred(560, 590)

    def widgets(self) -> Iterator[Widget]:
        match = self.match
        resume, restart, guide, leave = self.card.inset(56, 40).bottom(328).rows(4, 20)
        yield Button("resume", _("Carry on"), resume, self.back, icon="play", colour=SUN)
        again, allowed = "arrow-counter-clockwise", not match.turn.is_up
        yield Button("restart", _("Restart"), restart, match.restart, icon=again, enabled=allowed)
        yield Button("help", _("How to play"), guide, self._help, icon="question")
        yield Button("leave", _("Leave"), leave, match.leave, icon="sign-out")
        yield from toolbar.language_buttons(self.area)
        yield from toolbar.comfort_buttons(match.arcade, self.area.right(2 * toolbar.SLOT - 12))

    def paint(self, canvas: Canvas) -> None:
        card = self.card
        canvas.sticker(card, radius=28, shadow=8)
        band = card.inset(18).top(96)
        canvas.sticker(band, self.match.game.colour, radius=18, shadow=0)
        canvas.text(_("Paused"), band, 48)
        text = self.match.pause_warning() or _("The clock has stopped. Take your time.")
        canvas.text(text, card.inset(36, 0).trim(top=124).top(88), 22, heavy=False)

    def _help(self) -> None:
        self.app.push(Help(self.match.game, self.match.mode))
