"""Counting in this event the rounds that a PC played in another, and undoing that."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.desk.common.dialogs import Ask, with_progress
from game.desk.common.items import Checkbox
from game.desk.common.layouts import Frame, Listing
from game.desk.common.page import DeskPage
from game.i18n import _, plural
from game.school.model import OPEN_EVENT
from game.school.rounds import Batch
from game.school.rules.wording import event_name
from game.school.school import School
from game.shell.labels import joined


class OtherRounds(NamedTuple):
    batch: Batch
    counted: bool  # in the current event


def _read_sources(school: School) -> list[OtherRounds]:
    """Group other events' rounds by event and PC, newest event first. Runs on the worker."""
    here, rounds = school.events.current().id, school.rounds
    found = [OtherRounds(batch, False) for batch in rounds.outside(here)]
    found += [OtherRounds(batch, True) for batch in rounds.brought_in(here)]
    ages = {event.id: -number for number, event in enumerate(school.events.all())}
    return sorted(found, key=lambda each: (ages.get(each.batch.event, 1), each.batch.pc))


def has_other_events(school: School) -> bool:
    """Whether there are rounds to bring in or to send back. Runs on the worker."""
    event, rounds = school.events.current().id, school.rounds
    outside = event != OPEN_EVENT and rounds.count() > rounds.count(event)
    return outside or bool(rounds.brought_in(event))


class OtherEvents(DeskPage):
    sources: list[OtherRounds] | None = None

    def reload(self) -> None:
        job = partial(_read_sources, self.school)
        self.in_background(job, partial(setattr, self, "sources"))

    def _label(self, batch: Batch) -> str:
        events = enumerate(self.school.events.all())
        names = (
            joined(_("Event {n}", n=number) if number else "", event_name(event))
            for number, event in events
            if event.id == batch.event
        )
        rounds = plural("{n} round", "{n} rounds", batch.rounds)
        return joined(self.school.pcs.name_of(batch.pc), rounds, next(names, ""))

    def content(self) -> Frame:
        hint = _(
            "If a PC played in the wrong event, tick its rounds to count them in this one. "
            "Untick them to send them back."
        )
        return Frame(_("Rounds of other events"), Listing(self.sources, self._row), hint=hint)

    def _row(self, source: OtherRounds) -> Checkbox:
        batch, counted = source
        send_back = partial(self._change, self.school.rounds.send_back, batch)
        return Checkbox(
            f"{'return' if counted else 'bring'}:{batch.event}:{batch.pc}",
            self._label(batch),
            _("Counted in this event") if counted else "",
            send_back if counted else partial(self._ask, batch),
            chosen=counted,
            may_cut=True,
        )

    def _ask(self, batch: Batch) -> None:
        text = _(
            "These rounds will leave that event, use up tries and count for prizes here. "
            "Leave out any rehearsal."
        )
        bring_in = partial(self._change, self.school.rounds.bring_in, batch)
        title = _("Count them in this event")
        self.app.push(Ask(title, f"{self._label(batch)}\n\n{text}", _("OK"), bring_in))

    def _change(self, move: Callable[[str, str], None], batch: Batch) -> None:
        job = partial(move, batch.event, batch.pc)
        with_progress(self.app, _("Saving…"), lambda _report: job(), lambda _nothing: None)
