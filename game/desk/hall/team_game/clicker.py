"""The keys of a presenter's clicker, and a pause from which they cannot end the game."""

import math
from collections.abc import Iterator

import pygame

from game.engine.input import BACKSPACE, Input, Key, Text
from game.i18n import _
from game.shell.arcade import Arcade
from game.shell.toolbar import comfort_buttons
from game.ui.dialog import Message
from game.ui.theme import SUN
from game.ui.widgets import Action, Button, Widget

# The "black screen" button ticks. The F5 that clickers also send never reaches a screen.
FORWARD = (Key(pygame.K_PAGEDOWN), Key(pygame.K_RIGHT), Key(pygame.K_DOWN))
UNDO = (Key(pygame.K_PAGEUP), Key(pygame.K_LEFT), Key(pygame.K_UP), BACKSPACE)
TICK = (Text("."), Text("b"), Text("B"))


class TeamPause(Message):
    """Any key of a clicker goes on with the game. Only Tab or the pointer reaches the way out."""

    idle_timeout_s = math.inf

    def __init__(self, arcade: Arcade, label: str, way_out: Action) -> None:
        super().__init__(_("Paused"), "")
        self.arcade, self.label, self.way_out = arcade, label, way_out
        self.size = (720, 330)

    def widgets(self) -> Iterator[Widget]:
        left, right = self.button_row.columns(2, 22)
        yield Button("ok", _("Go on"), right, self.back, colour=SUN)
        yield Button("end", self.label, left, self._leave)
        yield from comfort_buttons(self.arcade, self.body.centred(128, 52))

    def react(self, event: Input) -> bool:
        if goes_on := event in (*FORWARD, *UNDO, *TICK):
            self.back()
        return goes_on

    def _leave(self) -> None:
        self.close()
        self.way_out()
