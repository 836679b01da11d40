"""The base class of the desk's pages: loading, storing, dropped files and the back button."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from game.desk.common.dialogs import Note
from game.desk.common.screen import DeskScreen
from game.engine.input import Drop, Input
from game.i18n import _
from game.shell.arcade import Arcade, OpenScreen
from game.ui.screen import Screen
from game.ui.theme import LILAC
from game.ui.widgets import Action, Button, Widget


def open_over_home(arcade: Arcade, page: OpenScreen) -> None:
    """Show a page from which Back leads to the six cards."""
    planned = arcade.app.planned
    home = next(n for n, each in enumerate(planned) if isinstance(each, Screen) and each.behind_pin)
    arcade.app.show(*planned[: home + 1], page(arcade))


class DeskPage(DeskScreen):
    """A page of the desk. Its `content` is a Frame, made from values in memory.

    A page that needs more than the snapshot overrides `reload`, where it hands a job to
    `in_background` and keeps what comes back. That is called whenever the page comes to the top,
    and again as results arrive from other PCs. To change something, it hands a job to `store`.
    """

    reload_interval_ms = 1000  # so that a busy room cannot keep the worker to itself

    def __init__(self, arcade: Arcade, focus: str = "back") -> None:
        super().__init__(focus)
        self.arcade = arcade
        self.school = arcade.school
        self._drops: list[Path] = []
        self._loaded_at = (self.school.changes, 0.0)

    def reload(self) -> None:
        """Start fetching what the page shows. It is called on the loop."""

    def shown(self) -> None:
        self._reload_now()

    def _reload_now(self) -> None:
        self._loaded_at = (self.school.changes, self.age)
        self.reload()

    def step(self) -> None:
        changes, age = self._loaded_at
        rested = self.age - age >= self.reload_interval_ms and not self.app.worker.busy
        if rested and changes != self.school.changes:
            self.stale = True
            self._reload_now()

    def widgets(self) -> Iterator[Widget]:
        yield from super().widgets()
        box = self.area.top(60).left(60)
        yield Button("back", "", box, self.back, icon="caret-left", colour=LILAC)

    def react(self, event: Input) -> bool:
        if not isinstance(event, Drop):
            return super().react(event)
        # Files dropped together arrive one by one, so wait for the end of the frame.
        if not self._drops:
            self.in_background(lambda: None, self._hand_over_drops)
        self._drops.append(event.path)
        return True

    def _hand_over_drops(self, _nothing: None) -> None:
        paths, self._drops = self._drops, []
        if self is self.app.planned[-1]:
            self.dropped(paths)

    def dropped(self, paths: list[Path]) -> None:
        """Called with the files that were dropped on the window together."""

    def store(self, change: Callable[[], object], then: Action | None = None) -> None:
        """Run a quick change on the worker, then call `then`, or else read this page again."""
        self.in_background(change, lambda _result: (then or self.shown)(), self.refuse, wait=True)

    def switch_event(self, event_id: str) -> None:
        """Make this the event that is being played, and close the page."""

        def switched() -> None:
            self.arcade.apply_event()
            self.close()

        self.store(partial(self.school.events.choose, event_id), switched)

    def opens(self, page: OpenScreen) -> Action:
        """Make a button's action that opens this page."""
        return lambda: self.app.push(page(self.arcade))

    def start_show(self, show: OpenScreen) -> None:
        """Close the desk and open a hall screen, which may be left unattended.

        The supervisor brings the desk back after the show, if the teacher has stayed at the PC.
        """
        self.arcade.desk_put_aside = self.app.planned[: self.app.planned.index(self) + 1]
        self.app.show(self.arcade.welcome(self.arcade), show(self.arcade))

    def refuse(self, why: str) -> None:
        self.app.push(Note(_("That did not work"), why))
