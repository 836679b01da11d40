"""Ending an event, after which the days are ordinary again."""

from dataclasses import replace
from functools import partial

from game.desk.common.dialogs import Ask
from game.desk.common.items import PushButton
from game.desk.common.page import DeskPage
from game.i18n import _
from game.school.model import OPEN_EVENT
from game.school.school import School


def _end(school: School) -> None:
    """Names that the event hid stay hidden, and the school's name stays on its papers."""
    event, ordinary = school.events.current(), school.events.need(OPEN_EVENT)
    aliases, name = event.aliases or ordinary.aliases, event.school_name or ordinary.school_name
    school.events.save(replace(ordinary, aliases=aliases, school_name=name))
    school.events.choose(OPEN_EVENT)


def end_button(page: DeskPage) -> PushButton:
    def ended() -> None:
        page.arcade.apply_event()
        page.shown()

    text = _(
        "Every game opens again, with no turns and no limit on tries. Its rankings and prizes are"
        " kept, under Event."
    )
    end = partial(page.store, partial(_end, page.school), ended)
    ask = Ask(_("End the event?"), text, _("End the event"), end)
    return PushButton("end", _("End the event"), partial(page.app.push, ask))
