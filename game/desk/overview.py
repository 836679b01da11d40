"""The state of the day at a glance, and what the teacher should do next."""

from typing import NamedTuple

from game.desk.common.saving import SHARED_EVENT
from game.desk.event.planning import bands_of
from game.i18n import _
from game.school.model import OPEN_EVENT, Event
from game.school.school import School


class Overview(NamedTuple):
    event: Event
    pupils: int
    played: int
    pcs: list[str]  # those whose results are here, this one first
    loose: int  # classes with no division
    set_aside: int
    shared: bool  # the event has gone to a file, or came from one

    @staticmethod
    def read(school: School) -> "Overview":
        event, players = school.events.current(), school.players
        return Overview(
            event,
            sum(player.kind == "pupil" for player in players.by_id().values()),
            len(school.rounds.who_played(event.id)),
            [pc.name for pc in school.rankings.pcs(event.id)],
            len(set(players.named_classes()) - set(bands_of(event)))
            if event.id != OPEN_EVENT
            else 0,
            len(school.rounds.set_aside(event.id)),
            school.settings.get(SHARED_EVENT) == event.id,
        )

    def next_step(self) -> tuple[str, str]:
        """The name of a button on the desk, and why."""
        no_event = self.event.id == OPEN_EVENT
        if not self.pupils and (no_event or not self.played):
            return "class-list", _(
                "Next: import a class list, or open an event file from another PC."
            )
        if no_event:
            return "event", _("Next: set up the event.")
        if self.loose:
            return "divisions", _("Next: give every class a division.")
        if not self.played and not self.shared:
            return "save-event", _(
                "Next: check the divisions, then save the event file for the other PCs."
            )
        if not self.played:
            return "play", _("Next: let the pupils play.")
        if len(self.pcs) == 1 and self.shared:
            return "export", _("When play ends: export on each PC, then merge on one.")
        return "ceremony", _("When every result is here: hold the ceremony.")
