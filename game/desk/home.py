"""The teacher's desk: the state of the day, and all there is to do before, during and after."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.desk.common import saving
from game.desk.common.controls import line
from game.desk.common.dialogs import Ask, AskText, Choose, Note, Offer
from game.desk.common.page import DeskPage
from game.desk.common.progress_bar import with_progress
from game.desk.event.divisions import Divisions
from game.desk.event.events import EventsPage, open_event
from game.desk.event.word_lists import WordLists
from game.desk.overview import Overview
from game.desk.pcs.merging import Merge, open_event_file, pick_event_file
from game.desk.pcs.this_pc import ThisPC, set_lock
from game.desk.prizes.ceremony import Ceremony
from game.desk.prizes.set_aside import SetAside
from game.desk.pupils.class_lists import open_class_lists, pick_class_lists
from game.desk.pupils.players import PlayersPage
from game.i18n import _, plural
from game.school import exchange
from game.school.model import OPEN_EVENT
from game.school.wording import event_name
from game.shell.arcade import Arcade, OpenScreen
from game.shell.hall.projector import Projector
from game.shell.pin import empty_pin
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import LILAC, MUTED, SUN, WHITE, mix
from game.ui.widgets import Action, Button, Widget

Task = tuple[str, str, str, Action]  # a button's name, label, icon and action
MOST_TASKS = 6  # in a column


class Desk(DeskPage):
    behind_pin = True

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "")
        self.state: Overview | None = None
        self.advised = ""

    def shown(self) -> None:
        self.in_background(partial(Overview.read, self.school), self._loaded)

    def _loaded(self, state: Overview) -> None:
        self.state = state
        if (step := state.next_step()[0]) != self.advised:
            self.focus = self.advised = step

    def _tasks(self) -> dict[str, list[Task]]:
        arcade = self.arcade

        def page(open_screen: OpenScreen) -> Action:
            return lambda: self.app.push(open_screen(arcade))

        before: list[Task] = [
            ("class-list", _("Import a class list"), "student", partial(pick_class_lists, arcade)),
            ("event", _("Event"), "calendar-blank", partial(open_event, arcade)),
            ("divisions", _("Divisions"), "users", self._divisions),
            ("word-lists", _("Word lists"), "book-open", page(WordLists)),
            (
                "save-event",
                _("Save the event file"),
                "usb",
                partial(saving.save_event_file, arcade),
            ),
            (
                "open-event",
                _("Open an event file"),
                "folder-open",
                partial(pick_event_file, arcade),
            ),
        ]
        during: list[Task] = [
            ("play", _("Let the pupils play"), "play", self._play),
            ("players", _("Players"), "user-circle", page(PlayersPage)),
            ("set-aside", _("Tries set aside"), "hourglass", page(SetAside)),
            ("projector", _("Projector"), "projector-screen", partial(self._leave_with, Projector)),
        ]
        after: list[Task] = [
            ("export", _("Export results"), "export", partial(saving.export_results, arcade)),
            ("merge", _("Merge results"), "arrows-merge", page(Merge)),
            ("ceremony", _("Podium ceremony"), "trophy", self._ceremony),
            ("diplomas", _("Diplomas"), "certificate", partial(saving.save_diplomas, arcade)),
            ("report", _("Report"), "table", partial(saving.save_report, arcade)),
            ("erase", _("Erase everything"), "trash", self._ask_erase),
        ]
        return {_("Before"): before, _("During"): during, _("After"): after}

    def _strip(self) -> Box:
        """A squarer screen draws everything smaller, and has the height to make up for it."""
        return self.area.trim(top=78).top(min(170, 112 + max(0, self.area.h - 680) / 2))

    def _cards(self) -> list[Box]:
        return self.area.trim(top=98 + self._strip().h).columns(3, 20)

    def _slots(self, card: Box) -> list[Box]:
        return card.inset(20).trim(top=42, bottom=2).rows(MOST_TASKS, 14 if card.h < 500 else 22)

    def widgets(self) -> Iterator[Widget]:
        state = self.state
        waiting = {"divisions": state.loose, "set-aside": state.set_aside} if state else {}
        for tasks, card in zip(self._tasks().values(), self._cards(), strict=True):
            for (name, label, icon, action), box in zip(tasks, self._slots(card), strict=False):
                colour = SUN if name == self.advised else WHITE
                mark = "warning" if waiting.get(name) else ""
                yield line(name, label, box, action, icon=icon, colour=colour, mark=mark)
        box = self.corner.right(240)
        yield Button("this-pc", _("This PC"), box, self._this_pc, icon="gear", size=24)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Teacher's desk"))
        for title, card in zip(self._tasks(), self._cards(), strict=True):
            canvas.sticker(card, mix(WHITE, LILAC, 0.3))
            canvas.text(title, card.inset(24, 12).top(40), 28, align="left")
        strip = self._strip()
        canvas.sticker(strip, LILAC)
        if self.state:
            self._paint_state(canvas, strip, self.state)

    def _paint_state(self, canvas: Canvas, strip: Box, state: Overview) -> None:
        words = strip.inset(24, 8).trim(right=450)
        name, advice = words.rows((1, 2.4))
        canvas.text(event_name(state.event), name, 24, align="left", heavy=False, may_cut=True)
        canvas.text(state.next_step()[1], advice, 32, align="left")
        figures = (
            (state.pupils, plural("pupil", "pupils", state.pupils)),
            (state.played, plural("has played", "have played", state.played)),
            (len(state.pcs), plural("computer", "computers", len(state.pcs))),
        )
        boxes = strip.inset(12).right(450).centred(h=78).columns(3, 10)
        for (n, label), box in zip(figures, boxes, strict=True):
            canvas.sticker(box, radius=14, shadow=0, outline=2)
            canvas.text(str(n), box.trim(top=2).top(44), 34)
            canvas.note(label, box.inset(6).bottom(24), 18)
        *_used, first, last = self._slots(self._cards()[1])
        text = _("Results from: {pcs}", pcs=", ".join(state.pcs))
        room = Box(first.x, first.y, first.w, last.y2 - first.y)
        canvas.text(text, room, 21, MUTED, heavy=False, may_cut=True)

    def dropped(self, paths: list[Path]) -> None:
        ours = [path for path in paths if path.suffix.lower() == exchange.SUFFIX]

        def take(how: str) -> None:
            if how == "event":
                open_event_file(self.arcade, ours)
            else:
                merge = Merge(self.arcade)
                self.app.push(merge)
                merge.dropped(ours)

        if not ours:
            open_class_lists(self.arcade, paths)
        elif len(ours) > 1:
            take("results")
        else:
            ways = {
                "results": _("Merge its results"),
                "event": _("Put its event in force on this PC"),
            }
            if self.arcade.event.id == OPEN_EVENT:
                ways = dict(reversed(ways.items()))
            self.app.push(Choose(ours[0].name, ways, take))

    def _this_pc(self) -> None:
        self.app.push(ThisPC(self.arcade))

    def _divisions(self) -> None:
        if self.arcade.event.id == OPEN_EVENT:
            text = _("Divisions belong to an event, so set one up first.")
            start = partial(self.app.push, EventsPage(self.arcade))
            self.app.push(Offer(_("Divisions"), text, _("Set up the event"), start))
        else:
            self.app.push(Divisions(self.arcade))

    def _play(self) -> None:
        def start(how: str) -> None:
            if how == "locked":
                set_lock(self.arcade, True)
            self.close()

        if self.arcade.kiosk:
            self.close()
        else:
            ways = {"locked": _("Lock this PC as a kiosk"), "unlocked": _("Leave it unlocked")}
            text = _("On a locked PC, pupils cannot leave Recreo without your PIN.")
            self.app.push(Choose(_("Let the pupils play"), ways, start, text=text))

    def _leave_with(self, show: OpenScreen) -> None:
        """A show runs unattended, so the unlocked desk must not wait beneath it."""
        self.app.show(self.arcade.welcome(self.arcade), show(self.arcade))

    def _ceremony(self) -> None:
        def begin(categories: object) -> None:
            if categories:
                self._leave_with(Ceremony)
            else:
                self.app.push(
                    Note(_("Podium ceremony"), _("No Contest rounds have been played yet."))
                )

        self.in_background(
            partial(self.school.rankings.categories, self.arcade.event.id), begin, wait=True
        )

    def _ask_erase(self) -> None:
        def erased(leftovers: str) -> None:
            self.arcade.apply_event()
            text = _("Files that you saved elsewhere, such as on a USB stick, are still there.")
            title = _("Not everything is erased") if leftovers else _("Everything is erased")
            self.app.push(Note(title, f"{leftovers}\n\n{text}".strip()))

        def erase(_pin: str) -> None:
            with_progress(
                self.app, _("Erasing…"), lambda _report: self.school.erase_everything(), erased
            )

        text = _(
            "Every pupil, guest, round and event is erased from this PC and its backups, "
            "and from any PC that merges its results. This cannot be undone."
        )
        text += "\n\n" + _("After a rehearsal, go to Event and start afresh instead.")
        label, pin = _("Type the PIN to erase everything"), empty_pin()
        last_word = AskText(_("Erase everything?"), label, pin, self.school.pin.check, erase)
        self.app.push(
            Ask(_("Erase everything?"), text, _("Erase"), partial(self.app.push, last_word))
        )
