"""What the teacher should do next. Where the desk cannot tell, it marks nothing."""

from typing import Literal, NamedTuple

from game.desk.event import planning, summary
from game.desk.overview import Overview
from game.desk.pcs.status import PcsStatus
from game.i18n import _, date_in_words
from game.school.model import OPEN_EVENT

CardName = Literal["week", "pupils", "event", "pcs", "hall", "prizes", "results", "play"]


class NextStep(NamedTuple):
    place: CardName | None
    advice: str = ""  # none where the estimate of the day says more


def next_step(state: Overview, pcs: PcsStatus) -> NextStep:
    if pcs.attention:
        return NextStep("pcs", pcs.detail)
    if state.event.id == OPEN_EVENT:
        return _on_an_ordinary_day(state)
    return _to_set_up(state) or _to_run(state, pcs)


def _class_list_first() -> NextStep:
    return NextStep("pupils", _("Start with your class list, or join another PC under Other PCs."))


def _on_an_ordinary_day(state: Overview) -> NextStep:
    if state.work:
        return NextStep("week", _("See who has done this week's work, or set some more."))
    if state.pupils:
        return NextStep("week", _("Set a class a skill, your own questions or spellings."))
    return _class_list_first()


def _to_set_up(state: Overview) -> NextStep | None:
    if planning.nobody_can_play(state.event, state.pupils):
        return _class_list_first()
    if state.unused_since:
        text = _("This event was last played on {date}.", date=date_in_words(state.unused_since))
        return NextStep("event", f"{text} {_('End it, or start a new one.')}")
    if state.ungrouped:
        return NextStep("event", summary.ungrouped(state.ungrouped) + ".")
    return None


def _to_run(state: Overview, pcs: PcsStatus) -> NextStep:
    if state.final_under_way:
        return NextStep(
            "hall", _("A final has not ended. Finish it or cancel it under Hall screen.")
        )
    if state.prizes_given:
        return NextStep(
            "results",
            _("See who needs help, and save the report. Then end the event."),
        )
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
    return NextStep(None, _("When play ends, go to Prizes. Then end the event."))
