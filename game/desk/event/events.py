"""Starting an event, starting it afresh, and going back to an earlier one."""

from collections.abc import Callable, Iterator
from functools import partial

from game.desk.common.controls import line
from game.desk.common.dialogs import Ask
from game.desk.common.page import DeskPage
from game.desk.common.progress_bar import with_progress
from game.desk.event import planning
from game.desk.event.event_form import EventForm
from game.i18n import _, plural
from game.school.model import OPEN_EVENT, Event
from game.school.wording import event_name
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import CREAM, SUN, WHITE
from game.ui.widgets import Button, Widget


def open_event(arcade: Arcade) -> None:
    """The settings of the event in force, or the way to start one."""
    if arcade.event.id == OPEN_EVENT:
        arcade.app.push(EventsPage(arcade))
    else:
        arcade.app.push(EventForm(arcade, lambda: arcade.app.replace(EventsPage(arcade))))


def start_event(arcade: Arcade, like: Event, then: Callable[[], object]) -> None:
    def started(_event: Event) -> None:
        arcade.apply_event()
        then()

    with_progress(
        arcade.app, _("Saving…"), lambda _report: arcade.school.events.start(like), started
    )


class EventsPage(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "new")
        self.current = Event()

    def shown(self) -> None:
        self.in_background(self._read, self._loaded)

    def _read(self) -> tuple[Event, list[tuple[int, Event, int]]]:
        events, count = self.school.events, self.school.rounds.count
        return events.current(), [(n, e, count(e.id)) for n, e in enumerate(events.all())][::-1]

    def _loaded(self, found: tuple[Event, list[tuple[int, Event, int]]]) -> None:
        self.current, self.pager.items = found

    def _parts(self) -> list[Box]:
        ways, earlier = self.body.columns((5, 6), 22)
        return [*ways.rows(2, 22), earlier]

    def widgets(self) -> Iterator[Widget]:
        new, afresh, earlier = (part.inset(24) for part in self._parts())
        yield Button(
            "new", _("New event"), new.bottom(64), self._new, colour=SUN, icon="plus-circle"
        )
        yield Button(
            "afresh",
            _("Start afresh"),
            afresh.bottom(64),
            self._ask_afresh,
            icon="arrow-counter-clockwise",
            enabled=self.current.id != OPEN_EVENT,
        )
        for (number, event, rounds), box in self.cells(earlier.trim(top=40), 1, 68):
            in_force = event.id == self.current.id
            yield line(
                f"event:{number}",
                event_name(event),
                box,
                partial(self._choose, event),
                note=joined(
                    _("Event {n}", n=number) if number else "",
                    plural("{n} round", "{n} rounds", rounds),
                    _("In force") if in_force else "",
                ),
                mark="check-circle" if in_force else "",
                colour=CREAM if in_force else WHITE,
                may_cut=True,
            )
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Events"))
        self.pager.paint(canvas, self.corner.right(240))
        new, afresh, earlier = self._parts()
        text = _(
            "It starts ready for a queue: one Contest, one ranked try and three minutes each. "
            "You can change all of that. Earlier rankings are kept."
        )
        room = titled_card(canvas, new, _("Set up a day")).trim(bottom=78)
        canvas.note(text, room, align="left")
        text = _("The same settings and divisions, with empty rankings and every try given back.")
        room = titled_card(canvas, afresh, _("After a rehearsal")).trim(bottom=78)
        canvas.note(text, room, align="left")
        titled_card(canvas, earlier, _("Choose the event in force"))

    def _new(self) -> None:
        start_event(self.arcade, planning.for_a_queue(self.arcade), self._edit)

    def _edit(self) -> None:
        self.close()
        open_event(self.arcade)

    def _ask_afresh(self) -> None:
        text = _(
            "The rankings so far stay with the earlier event. "
            "If you use other PCs, save the event file again and open it on each of them."
        )
        start = partial(start_event, self.arcade, self.current, self.close)
        self.app.push(Ask(_("Start afresh?"), text, _("Start afresh"), start))

    def _choose(self, event: Event) -> None:
        def chosen(_nothing: None) -> None:
            self.arcade.apply_event()
            self.close()

        self.in_background(
            partial(self.school.events.choose, event.id), chosen, self.refuse, wait=True
        )
