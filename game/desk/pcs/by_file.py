"""What this PC knows of the event files that it has saved and opened."""

from typing import Literal

from game.i18n import _
from game.school.school import School
from game.school.sharing import latest_changes

# Settings.
SHARED_EVENT = "shared_event"  # the last event that went to a file or came from one
RECEIVED_EVENT = "received_event"  # the last that came from one

# How the current event has travelled. With "earlier", only an earlier one did.
Travel = Literal["never", "earlier", "sent", "received"]


def note_sent(school: School) -> None:
    school.settings.set(SHARED_EVENT, school.events.current().id)


def note_received(school: School) -> None:
    for setting in SHARED_EVENT, RECEIVED_EVENT:
        school.settings.set(setting, school.events.current().id)


def travel(school: School) -> Travel:
    event, shared = school.events.current().id, school.settings.get(SHARED_EVENT)
    if shared != event:
        return "earlier" if shared else "never"
    return "received" if school.settings.get(RECEIVED_EVENT) == event else "sent"


def unsent(school: School) -> bool:
    """Whether the teacher has changed something since this PC saved the event file."""
    return travel(school) == "sent" and latest_changes.changed_since_export(school)


def behind(school: School) -> str:
    """Which PCs lack the latest changes, and what to do about it."""
    names = ", ".join(sorted(map(school.pcs.name_of, latest_changes.pcs_behind(school))))
    if unsent(school):
        text = _("Your latest changes have not reached the other PCs.")
        if names:
            text = _("Your latest changes have not reached {pcs}.", pcs=names)
        return f"{text} {_('Save the event file again, and open it there.')}"
    if names and travel(school) == "sent":
        return _("When last heard from, {pcs} lacked your latest changes.", pcs=names)
    return ""
