"""What a teacher should know before giving prizes."""

from game.desk.overview import Overview
from game.desk.pcs.status import Others
from game.i18n import _, plural


def what_is_missing(state: Overview, others: Others) -> list[str]:
    """Sentences, the gravest first. With none, the podiums are final as far as this PC knows."""
    found = [others.missing] if others.missing else []
    if state.final_under_way:
        found.append(_("A final has not ended. Finish it or cancel it under Hall screen."))
    if state.doubts:
        found.append(
            plural(
                "{n} double try could change a podium. Decide it under Double tries.",
                "{n} double tries could change a podium. Decide them under Double tries.",
                state.doubts,
            )
        )
    if state.twice:
        found.append(
            _(
                "Two classmates called {names} have played. If they are one child, press Same"
                " pupil on their page.",
                names=", ".join(state.twice[:3]),
            )
        )
    if state.many_have_not_played:
        absent = state.pupils - state.played
        found.append(_("No result yet for {n} of {all} pupils.", n=absent, all=state.pupils))
    return found
