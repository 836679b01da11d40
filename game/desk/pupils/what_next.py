"""What the desk offers once a class list is in, on an ordinary day."""

from functools import partial

from game.desk.common.dialogs import DeskDialog
from game.desk.common.items import Item, Label, PushButton
from game.desk.common.layouts import Prompt
from game.desk.common.page import open_over_home
from game.desk.event import planning
from game.desk.event.events import open_event, start_event
from game.desk.week.page import ThisWeek
from game.i18n import _
from game.shell.arcade import Arcade
from game.ui.theme import INK


class WhatNext(DeskDialog):
    def __init__(self, arcade: Arcade, title: str, text: str) -> None:
        super().__init__("week")
        self.arcade, self.title, self.text = arcade, title, text

    def content(self) -> Prompt:
        text = _("The list is ready. You can set this week's work, or hold an event.")
        week = partial(open_over_home, self.arcade, ThisWeek)
        return Prompt(
            self.title,
            Label(f"{self.text} {text}".strip(), 24, INK, align="centre", height=150),
            actions=[
                PushButton("cancel", _("Not now"), self.back),
                Item(),
                PushButton("yes", _("Set up an event"), self._event),
            ],
            main=PushButton("week", _("This week"), week),
            width=920,
        )

    def _event(self) -> None:
        arcade = self.arcade
        start_event(arcade, planning.new_event(arcade), partial(open_event, arcade))
