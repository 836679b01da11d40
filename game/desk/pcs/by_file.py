"""What this PC knows of the event files that it has saved and opened."""

from game.i18n import _
from game.school import latest_changes
from game.school.school import School

# Settings.
SHARED_EVENT = "shared_event"  # the last event that went to a file or came from one
SENT_EVENT = "sent_event"  # the last that went to one: this PC is then its main PC


def note_shared(school: School, *, sent: bool) -> None:
    event = school.events.current().id
    school.settings.set(SHARED_EVENT, event)
    if sent:
        school.settings.set(SENT_EVENT, event)


def is_shared(school: School) -> bool:
    return bool(school.settings.get(SHARED_EVENT) == school.events.current().id)


def _was_sent(school: School) -> bool:
    return bool(school.settings.get(SENT_EVENT) == school.events.current().id)


def unsent(school: School) -> bool:
    """Whether the teacher has changed something since this PC saved the event file."""
    return _was_sent(school) and latest_changes.changed_since_export(school)


def behind(school: School) -> str:
    """Which PCs lack the latest changes, and what to do about it."""
    names = ", ".join(sorted(map(school.pcs.name_of, latest_changes.pcs_behind(school))))
    if unsent(school):
        text = _("Your latest changes have not reached the other PCs.")
        if names:
            text = _("Your latest changes have not reached {pcs}.", pcs=names)
        return f"{text} {_('Save the event file again, and open it there.')}"
    if names and _was_sent(school):
        return _("When last heard from, {pcs} lacked your latest changes.", pcs=names)
    return ""
