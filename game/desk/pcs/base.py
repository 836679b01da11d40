"""The base class of the pages that link PCs, and the picker of a shared folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.desk.common.dialogs import Ask, AskText, menu
from game.desk.common.items import PushButton
from game.desk.common.layouts import Frame
from game.desk.common.page import DeskPage
from game.desk.common.picker import FileBrowser
from game.i18n import _
from game.link import linking
from game.link.joining import NO_ANSWERS, FolderAnswers, NeedsCode, OtherSchool, check_code
from game.link.roles import Link, MainLink
from game.link.view import FoundMain, Pictures
from game.refusal import Refusal
from game.shell.arcade import Arcade
from game.shell.pin import AskPin
from game.shell.room.alone import room_of
from game.shell.room.linked import use_link
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Action

StartRace = Callable[[MainLink], object]


class LinkPage(DeskPage):
    """The page of one role. When the PC changes role, the new role's page replaces it."""

    behind_pin = True  # it can be reached from the welcome screen, with no desk beneath

    def __init__(self, arcade: Arcade, focus: str) -> None:
        super().__init__(arcade, focus)
        # The room's PIN may arrive after this page was opened with another, or with none.
        beneath = [page for page in arcade.app.planned if isinstance(page, LinkPage)]
        self._typed_pin: str = beneath[0]._typed_pin if beneath else arcade.school.pin.stored
        self.start_race: StartRace | None = beneath[0].start_race if beneath else None

    def change_link(
        self, job: Callable[[], Link | None], ask: Callable[[Refusal], object] | None = None
    ) -> None:
        """Run `job` on the worker, use the link that it returns, and show that role's page.

        If the job needs a room code or a confirmation, nothing changes and `ask` gets the refusal.
        """
        arcade, room = self.arcade, room_of(self.arcade)
        if room.link and room.link.is_main and room.link.tablets:  # it would end their lesson
            self.refuse(_("Close Tablets first."))
            return

        def attempt() -> Link | Refusal | None:
            try:
                return job()
            except (NeedsCode, OtherSchool) as question:
                if ask is None:
                    raise
                return question

        def changed(link: Link | Refusal | None) -> None:
            is_open = self in arcade.app.planned
            if isinstance(link, Refusal):
                if ask and is_open:
                    ask(link)
                return
            use_link(arcade, link)
            if is_open:
                # Close every LinkPage, since those beneath still offer the old role's choices.
                page = room.link_page(arcade)
                next(each for each in arcade.app.planned if isinstance(each, LinkPage)).close()
                arcade.app.push(page)

        # Two jobs: the link must be used even if this page has closed, and input waits till then.
        self.app.worker.submit(attempt, changed, self.refuse)
        self.in_background(lambda: None, lambda _nothing: None, wait=True)

    def join(self, main: str | FoundMain, yes: bool = False) -> None:
        room = room_of(self.arcade)
        job = partial(linking.join, self.school, main, room.network(), yes=yes, old=room.link)
        self.change_link(job, lambda why: self.ask_to_leave(why, partial(self.join, main, True)))

    def use_folder(
        self, where: Path, answers: FolderAnswers = NO_ANSWERS, *, lead: bool = True
    ) -> None:
        """Link by folder. Without `lead`, this PC can join a room there but cannot start one."""
        room = room_of(self.arcade)

        def again(**more: Any) -> None:
            self.use_folder(where, answers._replace(**more), lead=lead)

        def ask_code() -> None:
            label = _("The main PC shows it under Other PCs")
            typed = TextBuffer(limit=12)
            check = partial(check_code, where)
            self.app.push(
                AskText(_("Room code"), label, typed, check, lambda code: again(code=code))
            )

        def ask(why: Refusal) -> None:
            join: Action = ask_code
            if isinstance(why, OtherSchool):
                join = partial(self.ask_to_leave, why, partial(again, yes=True))
            if not lead or answers.code:
                join()
                return
            own = PushButton(
                "own", _("Start a room of its own there"), partial(again, own_room=True)
            )
            other = PushButton("join", _("Join that room"), join)
            text = _("That folder already holds another room, which stays as it is.")
            self.app.push(menu(where.name or str(where), own, other, text=text))

        answers = answers._replace(may_lead=lead)
        job = partial(linking.use_folder, self.school, where, room.network(), answers, room.link)
        self.change_link(job, ask)

    def ask_to_leave(self, why: Refusal, yes: Action) -> None:
        title = _("Join another school?")
        self.app.push(
            Ask(title, str(why), _("Forget and join"), partial(self.with_pin, title, yes))
        )

    def with_pin(self, title: str, action: Action) -> None:
        """Ask for the PIN, unless it has been typed to reach this page or there is none."""
        if self.school.pin.stored != self._typed_pin:
            self.app.push(AskPin(self.arcade, title, action))
        else:
            action()

    def ask_to_unlink(self, link: Link, warning: str) -> None:
        text = f"{_('It keeps its pupils and results, and plays alone from now on.')} {warning}"
        unlink = partial(self.change_link, partial(linking.unlink, self.school, link))
        self.app.push(Ask(_("Unlink this PC?"), text.strip(), _("Unlink"), unlink))

    def pick_folder(self, then: Callable[[Path], object]) -> None:
        self.app.push(PickFolder(self.arcade, then))


class PickFolder(FileBrowser):
    starts_on_a_stick = True

    def __init__(self, arcade: Arcade, then: Callable[[Path], object]) -> None:
        super().__init__(arcade, _("Use a stick or shared folder"), (), "use")
        self.then = then

    def content(self) -> Frame:
        hint = _("Recreo keeps a folder there, recreo-share. Only the room code opens it.")
        use = PushButton("use", _("Use this folder"), self._use, enabled=self.folder is not None)
        return self.frame(hint, main=use)

    def _use(self) -> None:
        if self.folder:
            self.remember(self.folder)
            self.close()
            self.then(self.folder)


def paint_pictures(canvas: Canvas, box: Box, pictures: Pictures) -> None:
    """Draw the three pictures that identify a main PC."""
    for name, place in zip(pictures, box.columns(3, 6), strict=False):
        emoji.draw(canvas, name, place)
