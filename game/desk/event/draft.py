"""The base class of the pages that edit the event."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.desk.common.items import PushButton
from game.desk.common.page import DeskPage
from game.i18n import _
from game.school.model import Event
from game.shell.arcade import Arcade, OpenScreen
from game.ui.theme import SUN
from game.ui.widgets import Action


class EventDraft(DeskPage):
    """A page that edits the current event, and has no Save button that could be forgotten.

    `event` is what the page shows. It changes at once and the disk follows, one write at a time,
    so that fast typing does not queue up at a slow disk. Only what differs from the last write is
    recorded, which leaves alone whatever else has changed meanwhile.
    """

    def __init__(self, arcade: Arcade, focus: str) -> None:
        super().__init__(arcade, focus)
        self.event = self._saved = arcade.event
        self._writing = False

    def reload(self) -> None:
        if not self._writing:
            self.event = self._saved = self.arcade.event

    def edit(self, event: Event) -> None:
        self.event = event
        if event != self._saved and not self._writing:
            self._writing = True
            job = partial(self.school.events.save, event, edited_from=self._saved)
            # Not `in_background`: the rest must follow even if this page has been left by then.
            self.app.worker.submit(job, lambda _nothing: self._written(event), self._refused)

    def setter(self, field: str) -> Callable[[Any], None]:
        """Make a function that edits this field of the event."""
        return lambda value: self.edit(replace(self.event, **{field: value}))

    def once_saved(self, then: Action) -> None:
        """Call `then` once every edit is stored, so that the next page starts from them."""
        if self._writing:
            self.in_background(lambda: None, lambda _nothing: self.once_saved(then), wait=True)
        else:
            then()

    def opens(self, page: OpenScreen) -> Action:
        return partial(self.once_saved, super().opens(page))

    def back(self) -> None:
        self.once_saved(super().back)

    def done_button(self) -> PushButton:
        return PushButton("done", _("Done"), self.back, colour=SUN, size=26, least_width=220)

    def _written(self, event: Event) -> None:
        self._writing, self._saved = False, event
        self.edit(self.event)
        if not self._writing:
            self.arcade.apply_event()
        self.app.top.stale = True

    def _refused(self, why: str) -> None:
        self._writing, self.event = False, self._saved
        self.refuse(why)
