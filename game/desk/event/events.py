"""Starting an event, starting it afresh, and going back to an earlier one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.desk.common.dialogs import Ask, with_progress
from game.desk.common.items import Label, ListRow, PushButton
from game.desk.common.layouts import Frame, Listing, Section, Split, Stack
from game.desk.common.page import DeskPage, open_over_home
from game.desk.event import planning
from game.desk.event.event_form import EventForm, MoreChoices
from game.desk.event.other_events import OtherEvents, has_other_events
from game.desk.event.word_lists import WordLists
from game.i18n import _, plural
from game.school.model import OPEN_EVENT, Event
from game.school.rules.wording import event_name
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import SUN


class PastEvent(NamedTuple):
    number: int  # 0 is free play
    event: Event
    rounds: int


def open_event(arcade: Arcade) -> None:
    """Show the current event's form, or the events page in free play, directly over the home."""
    form = partial(EventForm, other_events=EventsPage)
    open_over_home(arcade, EventsPage if arcade.event.id == OPEN_EVENT else form)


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
        self.events: list[PastEvent] = []
        self.other_rounds = False

    @property
    def current(self) -> Event:
        return self.arcade.event

    def reload(self) -> None:
        job = partial(_newest_first, self.school)
        self.in_background(job, partial(setattr, self, "events"))
        self.in_background(
            partial(has_other_events, self.school), partial(setattr, self, "other_rounds")
        )

    def content(self) -> Frame:
        note = _(
            "It starts ready for a queue: one Contest, one try and three minutes each. "
            "You can change all of that. Earlier rankings are kept."
        )
        button = PushButton("new", _("New event"), self._new, icon="plus-circle", colour=SUN)
        new = Section(_("Set up an event"), Label(note), button)
        other = self._ordinary_days() if self.current.id == OPEN_EVENT else self._afresh()
        earlier = Section(_("Or go back to an earlier one"), Listing(self.events, self._row))
        body = Split(Stack(new, other), earlier, shares=(5, 6))
        return Frame(_("Events"), body, tools=self._tools())

    def _afresh(self) -> Section:
        note = _("The same choices and age groups, with empty rankings and every try given back.")
        icon = "arrow-counter-clockwise"
        button = PushButton("afresh", _("Start afresh"), self._ask_afresh, icon=icon)
        return Section(_("After a rehearsal"), Label(note), button)

    def _ordinary_days(self) -> Section:
        note = _("With no event, every game is open, with no turns and no limit on tries.")
        more = PushButton("more", _("More choices"), self.opens(MoreChoices), icon="gear")
        return Section(_("On ordinary days"), Label(note), more)

    def _tools(self) -> Iterator[PushButton]:
        if self.other_rounds:
            yield PushButton("bring-in", _("Rounds of other events"), self.opens(OtherEvents))
        yield PushButton("word-lists", _("Word lists"), self.opens(WordLists), icon="book-open")

    def _row(self, past: PastEvent) -> ListRow:
        number, event, rounds = past
        is_current = event.id == self.current.id
        note = joined(
            _("Event {n}", n=number) if number else "",
            plural("{n} round", "{n} rounds", rounds),
            _("Being played") if is_current else "",
        )
        choose, mark = partial(self._choose, event), "check-circle" if is_current else ""
        return ListRow(
            f"event:{number}", event_name(event), note, choose, mark=mark, chosen=is_current
        )

    def _new(self) -> None:
        arcade = self.arcade
        start_event(arcade, planning.new_event(arcade), partial(open_event, arcade))

    def _ask_afresh(self) -> None:
        text = _("The rankings so far stay with the earlier event, and you can go back to it.")
        start = partial(start_event, self.arcade, self.current, self.close)
        self.app.push(Ask(_("Start afresh?"), text, _("Start afresh"), start))

    def _choose(self, event: Event) -> None:
        if event.id == self.current.id != OPEN_EVENT:
            open_event(self.arcade)
        else:
            self.switch_event(event.id)
