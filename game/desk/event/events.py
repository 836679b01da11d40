"""Starting an event, starting it afresh, and going back to an earlier one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.desk.common.controls import line
from game.desk.common.dialogs import Ask, with_progress
from game.desk.common.page import DeskPage
from game.desk.event import planning
from game.desk.event.event_form import EventForm
from game.desk.event.word_lists import WordLists
from game.i18n import _, plural
from game.school.model import OPEN_EVENT, Event
from game.school.rules.wording import event_name
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.screen import Screen
from game.ui.theme import CREAM, SUN, WHITE
from game.ui.widgets import Button, Widget


class PastEvent(NamedTuple):
    number: int  # 0 is free play
    event: Event
    rounds: int


def open_event(arcade: Arcade) -> None:
    """The current event's page, or the way to start one. Either leads back to the six cards."""
    page = EventsPage(arcade) if arcade.event.id == OPEN_EVENT else EventForm(arcade, EventsPage)
    planned = arcade.app.planned
    home = next(n for n, each in enumerate(planned) if isinstance(each, Screen) and each.behind_pin)
    arcade.app.show(*planned[: home + 1], page)


def start_event(arcade: Arcade, like: Event, then: Callable[[], object]) -> None:
    def started(_event: Event) -> None:
        arcade.apply_event()
        then()

    with_progress(
        arcade.app, _("Saving…"), lambda _report: arcade.school.events.start(like), started
    )


def _newest_first(school: School) -> list[PastEvent]:
    events = enumerate(school.events.all())
    return [PastEvent(n, event, school.rounds.count(event.id)) for n, event in events][::-1]


class EventsPage(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "new")

    @property
    def current(self) -> Event:
        return self.arcade.event

    def reload(self) -> None:
        job = partial(_newest_first, self.school)
        self.in_background(job, partial(setattr, self.pager, "items"))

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
            is_current = event.id == self.current.id
            yield line(
                f"event:{number}",
                event_name(event),
                box,
                partial(self._choose, event),
                note=joined(
                    _("Event {n}", n=number) if number else "",
                    plural("{n} round", "{n} rounds", rounds),
                    _("Being played") if is_current else "",
                ),
                mark="check-circle" if is_current else "",
                colour=CREAM if is_current else WHITE,
                may_cut=True,
            )
        yield from self.pager.buttons(self.corner.left(220))
        box, lists = self.corner.right(320), self.opens(WordLists)
        yield Button("word-lists", _("Word lists"), box, lists, icon="book-open", size=24)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Events"))
        self.pager.paint(canvas, self.corner.left(220))
        new, afresh, earlier = self._parts()
        text = _(
            "It starts ready for a queue: one Contest, one try and three minutes each. "
            "You can change all of that. Earlier rankings are kept."
        )
        room = titled_card(canvas, new, _("Set up an event")).trim(bottom=78)
        canvas.note(text, room, align="left")
        text = _("The same choices and age groups, with empty rankings and every try given back.")
        room = titled_card(canvas, afresh, _("After a rehearsal")).trim(bottom=78)
        canvas.note(text, room, align="left")
        titled_card(canvas, earlier, _("Or go back to an earlier one"))

    def _new(self) -> None:
        arcade = self.arcade
        start_event(arcade, planning.for_a_queue(arcade), partial(open_event, arcade))

    def _ask_afresh(self) -> None:
        text = _("The rankings so far stay with the earlier event, and you can go back to it.")
        start = partial(start_event, self.arcade, self.current, self.close)
        self.app.push(Ask(_("Start afresh?"), text, _("Start afresh"), start))

    def _choose(self, event: Event) -> None:
        def chosen(_nothing: None) -> None:
            self.arcade.apply_event()
            self.close()

        if event.id == self.current.id != OPEN_EVENT:
            open_event(self.arcade)
            return
        self.in_background(
            partial(self.school.events.choose, event.id), chosen, self.refuse, wait=True
        )
