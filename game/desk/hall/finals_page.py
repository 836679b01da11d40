"""Calling a final for one of the event's rankings, and going back to one."""

from functools import partial
from typing import NamedTuple

from game.desk.common.dialogs import Ask, Choose, Note, menu
from game.desk.common.items import Label, PushButton, Tile
from game.desk.common.layouts import Frame, Listing
from game.desk.common.page import DeskPage
from game.desk.hall.stage import FinalStage, final_title
from game.desk.pcs.status import is_silent, main_link
from game.i18n import _, plural
from game.school.model import Prize
from game.school.prizes.finals_rules import SIZES, Final
from game.school.school import School


class PrizeFinal(NamedTuple):
    number: int
    prize: Prize
    final: Final | None
    decided: bool


def _read_finals(school: School) -> list[PrizeFinal]:
    event, finals, found = school.events.current(), school.rankings.finals, []
    for number, prize in enumerate(school.rankings.prizes(event)):
        final = finals.find(event.id, prize)
        found.append(PrizeFinal(number, prize, final, bool(final and finals.bracket(final).order)))
    return found


class FinalsPage(DeskPage):
    podiums: list[PrizeFinal] | None = None

    def reload(self) -> None:
        self.in_background(partial(_read_finals, self.school), self._take)

    def _take(self, podiums: list[PrizeFinal]) -> None:
        if self.podiums is None and podiums:
            self.focus = "podium:0"
        self.podiums = podiums

    def _title(self, prize: Prize) -> str:
        return final_title(self.arcade, prize.division, prize.game, prize.options)

    def content(self) -> Frame:
        question = Label(_("Whose final is it?") if self.podiums else "", 24, height=32)
        empty = _("No Contest rounds have been played yet.")
        podiums = Listing(self.podiums, self._row, columns=2, row_height=76, empty=empty)
        return Frame(_("Final"), question, podiums)

    def _row(self, podium: PrizeFinal) -> Tile:
        note = plural("{n} pupil ranked", "{n} pupils ranked", len(podium.prize.standings))
        if podium.final:
            note = _("Final played") if podium.decided else _("Final under way")
        icon = "trophy" if podium.decided else "play" if podium.final else "users"
        name, title = f"podium:{podium.number}", self._title(podium.prize)
        return Tile(name, title, note, partial(self._open, podium), icon=icon)

    def _open(self, podium: PrizeFinal) -> None:
        prize, final = podium.prize, podium.final
        if final:
            show = PushButton("show", _("Show it on the hall screen"), partial(self._show, final))
            cancel = PushButton("cancel", _("Cancel this final"), partial(self._ask_cancel, final))
            self.app.push(menu(self._title(prize), show, cancel))
            return
        sizes = {n: _("The best {n}", n=n) for n in SIZES if n <= len(prize.standings)}
        if not sizes:
            self.app.push(Note(_("Final"), _("A final needs two pupils in the ranking.")))
            return
        text = _("How many play in the final?")
        link = main_link(self.arcade)
        if link and (silent := ", ".join(pc.name for pc in link.view.pcs if is_silent(pc))):
            text += "\n" + _("Results may be missing from: {names}", names=silent)
        how_many = partial(self._choose_way, prize)
        self.app.push(Choose(self._title(prize), sizes, how_many, chosen=4, text=text))

    def _choose_way(self, prize: Prize, size: int) -> None:
        def call(way: str) -> None:
            finals, event = self.school.rankings.finals, self.arcade.event.id
            job = partial(finals.call, event, prize, size, together=way == "together")
            self.in_background(job, self._show, self.refuse, wait=True)

        link = main_link(self.arcade)
        if link and link.view.can_race:
            ways = {
                "together": _("All at once, on tablets or linked PCs"),
                "knock-out": _("A knock-out on this PC"),
            }
            self.app.push(Choose(self._title(prize), ways, call))
        else:
            call("knock-out")

    def _show(self, final: Final) -> None:
        self.start_show(lambda arcade: FinalStage(arcade, final))

    def _ask_cancel(self, final: Final) -> None:
        text = _("The ranking decides the podium again. Heats already played will not count.")
        cancel = partial(self.store, partial(self.school.rankings.finals.cancel, final))
        self.app.push(Ask(_("Cancel this final"), text, _("Yes"), cancel))
