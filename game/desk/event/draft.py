"""A page that edits the event in force. Each change is saved at once, so nothing can be lost."""

from game.desk.common.page import DeskPage
from game.school.model import Event
from game.shell.arcade import Arcade


class EventDraft(DeskPage):
    def __init__(self, arcade: Arcade, focus: str) -> None:
        super().__init__(arcade, focus)
        self.event = self._saved = arcade.event

    def save_setting(self, event: Event) -> None:
        if event != self.event:
            self.event = event
            # Not `later`: the change must apply even if this page has been left by then.
            self.app.worker.submit(self._save, self._apply, self.refuse)

    def back(self) -> None:
        # Jobs run in order, so this waits for the last change: the next page must start from it.
        leave = super().back
        self.in_background(lambda: None, lambda _nothing: leave(), wait=True)

    def _save(self) -> None:
        # Only the latest draft is written, so fast typing does not queue up at a slow disk.
        event = self.event
        if event != self._saved:
            self.school.events.save(event, edited_from=self._saved)
            self._saved = event

    def _apply(self, _nothing: None) -> None:
        self.arcade.apply_event()
        self.app.top.stale = True
