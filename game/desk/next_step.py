"""What the teacher should do next. Where the desk cannot tell, it marks nothing."""

from typing import Literal, NamedTuple

from game.desk.event import planning, summary
from game.desk.overview import Overview
from game.desk.pcs.status import PcsStatus
from game.i18n import _, date_in_words
from game.school.model import OPEN_EVENT

CardName = Literal["pupils", "event", "pcs", "hall", "prizes", "results", "play"]


class NextStep(NamedTuple):
    place: CardName | None
    advice: str = ""  # none where the estimate of the day says more


def next_step(state: Overview, pcs: PcsStatus) -> NextStep:
    if pcs.attention:
        return NextStep("pcs", pcs.detail)
    return _to_set_up(state) or _to_run(state, pcs)


def _to_set_up(state: Overview) -> NextStep | None:
    no_event = state.event.id == OPEN_EVENT
    if (no_event and not state.pupils) or planning.nobody_can_play(state.event, state.pupils):
        return NextStep(
            "pupils", _("Start with your class list, or join another PC under Other PCs.")
        )
    if no_event:
        return NextStep("event", _("Set up an event, for age groups, turns and prizes."))
    if state.unused_since:
        text = _("This event was last played on {date}.", date=date_in_words(state.unused_since))
        return NextStep("event", f"{text} {_('Start a new one under Event.')}")
    if state.ungrouped:
        return NextStep("event", summary.ungrouped(state.ungrouped) + ".")
    return None


def _to_run(state: Overview, pcs: PcsStatus) -> NextStep:
    if state.final_under_way:
        return NextStep(
            "hall", _("A final has not ended. Finish it or cancel it under Hall screen.")
        )
    if state.prizes_given:
        return NextStep("results", _("See who needs help with what, and save the report."))
    if state.play_is_over:
        if pcs.missing and not pcs.collected:
            return NextStep("pcs", pcs.missing)
        return NextStep("prizes", _("Play seems to be over. It is time for the prizes."))
    if pcs.unsent:
        return NextStep("pcs", pcs.unsent)
    # Results that come by stick are not here until the end, so play may be under way without any.
    if not state.played + state.guests and not (state.opened and pcs.in_use):
        if state.event.pcs > 1 and not pcs.in_use:
            return NextStep("pcs", _("Link the other PCs, or take the event to them on a stick."))
        if pcs.awaited:
            return NextStep(
                None, _("Now start Recreo on the other PCs, and join this one from there.")
            )
        return NextStep("play")
    if pcs.missing:
        return NextStep(
            None, _("When play ends, collect the results under Other PCs. Then Prizes.")
        )
    return NextStep(None, _("When play ends, go to Prizes."))
