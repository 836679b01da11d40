"""Calling a final for one of the event's rankings, and going back to one."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.desk.common.controls import line
from game.desk.common.dialogs import Ask, Choose, Note
from game.desk.common.page import DeskPage
from game.desk.hall.stage import FinalStage, final_title
from game.desk.pcs.status import main_link, status
from game.i18n import _, plural
from game.school.model import Prize
from game.school.prizes.finals_rules import SIZES, Final
from game.school.school import School
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.widgets import Widget


class PrizeFinal(NamedTuple):
    prize: Prize
    final: Final | None
    decided: bool


def read(school: School) -> list[PrizeFinal]:
    event, finals = school.events.current(), school.rankings.finals
    found = ((prize, finals.find(event.id, prize)) for prize in school.rankings.prizes(event))
    return [PrizeFinal(p, final, bool(final and finals.bracket(final).order)) for p, final in found]


class FinalsPage(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.podiums: list[PrizeFinal] | None = None

    def reload(self) -> None:
        self.in_background(partial(read, self.school), self._take)

    def _take(self, podiums: list[PrizeFinal]) -> None:
        if self.podiums is None and podiums:
            self.focus = "podium:0"
        self.podiums, self.pager.items = podiums, list(enumerate(podiums))

    def _title(self, prize: Prize) -> str:
        return final_title(self.arcade, prize.division, prize.game, prize.options)

    def widgets(self) -> Iterator[Widget]:
        for (number, podium), box in self.cells(self.body.trim(top=56), 2, 88):
            ranked = plural("{n} pupil ranked", "{n} pupils ranked", len(podium.prize.standings))
            note = _("Final played") if podium.decided else _("Final under way")
            yield line(
                f"podium:{number}",
                self._title(podium.prize),
                box,
                partial(self._open, podium),
                icon="trophy" if podium.decided else "play" if podium.final else "users",
                note=note if podium.final else ranked,
                mark="caret-right",
            )
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Final"))
        self.pager.paint(canvas, self.corner.right(240))
        if self.podiums:
            canvas.note(_("Whose final is it?"), self.body.top(40), 24, align="left")
        elif self.podiums is not None:
            canvas.note(_("No Contest rounds have been played yet."), self.body, 28)

    def _open(self, podium: PrizeFinal) -> None:
        prize, final = podium.prize, podium.final
        if final:
            labels = {"show": _("Show it on the hall screen"), "cancel": _("Cancel this final")}
            pick = {"show": self._show, "cancel": self._ask_cancel}
            self.app.push(Choose(self._title(prize), labels, lambda how: pick[how](final)))
            return
        sizes = {str(n): _("The best {n}", n=n) for n in SIZES if n <= len(prize.standings)}
        if not sizes:
            self.app.push(Note(_("Final"), _("A final needs two pupils in the ranking.")))
            return
        text = _("How many play in the final?")
        if silent := ", ".join(status(self.arcade).silent):
            text += "\n" + _("Results may be missing from: {names}", names=silent)
        how_many = partial(self._choose_way, prize)
        self.app.push(Choose(self._title(prize), sizes, how_many, chosen="4", text=text))

    def _choose_way(self, prize: Prize, size: str) -> None:
        def call(way: str) -> None:
            finals, event = self.school.rankings.finals, self.arcade.event.id
            job = partial(finals.call, event, prize, int(size), together=way == "together")
            self.in_background(job, self._show, self.refuse, wait=True)

        link = main_link(self.arcade)
        if link and link.view.listening:
            ways = {
                "together": _("All at once, on linked PCs"),
                "knock-out": _("A knock-out on this PC"),
            }
            self.app.push(Choose(self._title(prize), ways, call))
        else:
            call("knock-out")

    def _show(self, final: Final) -> None:
        self.leave_with(lambda arcade: FinalStage(arcade, final))

    def _ask_cancel(self, final: Final) -> None:
        text = _("The ranking decides the podium again. Heats already played will not count.")
        cancel = partial(self.store, partial(self.school.rankings.finals.cancel, final))
        self.app.push(Ask(_("Cancel this final"), text, _("Yes"), cancel))
