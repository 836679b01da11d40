"""The Prizes card: who is winning, what is still missing, the ceremony and the diplomas."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

from game.desk.common.controls import tile
from game.desk.common.dialogs import Ask, Note
from game.desk.common.page import DeskPage
from game.desk.overview import PRIZES_GIVEN, Overview, read_overview
from game.desk.pcs.status import PcsStatus, pcs_status
from game.desk.prizes.ceremony import Ceremony
from game.desk.prizes.diplomas import DiplomasPage
from game.desk.prizes.doubles import DoubleTries
from game.i18n import _, plural
from game.school.model import Prize
from game.school.rules.wording import division_name
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import CREAM, GREEN, MUTED, SUN, WHITE, mix
from game.ui.widgets import Action, Widget


def what_is_missing(state: Overview, pcs: PcsStatus) -> list[str]:
    """Sentences, the gravest first. With none, the podiums are final as far as this PC knows."""
    found = [pcs.missing] if pcs.missing else []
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


class PrizeState(NamedTuple):
    overview: Overview
    prizes: list[Prize]


def _read(school: School, now: datetime) -> PrizeState:
    overview = read_overview(school, now)
    return PrizeState(overview, school.rankings.prizes(overview.event))


class PrizesPage(DeskPage):
    reload_interval_ms = 2000

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "ceremony")
        self.state: Overview | None = None

    def reload(self) -> None:
        self.in_background(partial(_read, self.school, datetime.now()), self._loaded)

    def _loaded(self, found: PrizeState) -> None:
        self.state, self.pager.items = found

    def _missing(self) -> list[str]:
        state = self.state
        return what_is_missing(state, pcs_status(self.arcade, state)) if state else []

    def _parts(self) -> list[Box]:
        """What is missing, the things to do, and the podiums."""
        left, right = self.body.columns(2, 22)
        return [left.trim(bottom=372), left.bottom(350), right]

    def _podiums(self) -> Iterator[tuple[Prize, Box]]:
        return self.cells(self._parts()[2].inset(24, 14).trim(top=46), 1, 112)

    def widgets(self) -> Iterator[Widget]:
        ceremony, diplomas, doubles = self._parts()[1].rows(3, 20)
        state = self.state or Overview(self.arcade.event)
        yield tile(
            "ceremony", _("Podium ceremony"), "", _("Each podium in turn, for the projector."),
            ceremony, partial(self._check, self._ceremony),
            icon="trophy", colour=WHITE if self._missing() or not self.pager.items else SUN,
        )  # fmt: skip
        yield tile(
            "diplomas", _("Diplomas"), "", _("To print, for the winners or for everyone."),
            diplomas, partial(self._check, self.opens(DiplomasPage)), icon="certificate",
        )  # fmt: skip
        yield tile(
            "doubles", _("Double tries"), str(state.doubles or ""),
            _("Pupils who played more often than allowed, and which round counts."),
            doubles, self.opens(DoubleTries), icon="warning" if state.doubts else "copy",
            colour=CREAM if state.doubts else WHITE,
        )  # fmt: skip
        self._podiums()  # which tells the pager how many fit
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Prizes"))
        notice, _tasks, podiums = self._parts()
        room = titled_card(canvas, podiums, _("Winners so far"))
        for prize, box in self._podiums():
            self._paint_podium(canvas, prize, box)
        self.pager.paint(canvas, self.corner.right(240))
        if self.state is None:
            return
        missing = self._missing()
        if not self.pager.items:
            canvas.note(_("Nobody has a place in a Contest yet."), room, 24)
            missing = missing or [_("No results yet")]
        canvas.sticker(notice, CREAM if missing else mix(GREEN, WHITE, 0.75), shadow=0)
        canvas.icon("warning" if missing else "check-circle", notice.left(76).centre, 40)
        gap = "\n\n" if notice.h > 300 else "\n"
        text = gap.join(missing) or _("Nothing is missing, as far as this PC knows.")
        words = notice.trim(12, 12, 72, 18)
        canvas.text(text, words, 26, align="left", heavy=False, may_cut=True)

    def _paint_podium(self, canvas: Canvas, prize: Prize, box: Box) -> None:
        head, *rows = box.top(112).rows(4)
        for standing, row in zip(prize.standings, rows, strict=False):
            result = standing.final_score or standing.score
            title, category, score = self.arcade.describe(prize.game, prize.options, result)
            if row == rows[0]:
                text = joined(division_name(prize.division), title, category)
                canvas.text(text, head, 20, align="left", may_cut=True)
            who, what = row.columns((6, 5), 10)
            name = f"{standing.place}. {standing.player.name}"
            canvas.text(name, who, 19, align="left", heavy=False, may_cut=True)
            canvas.text(score, what, 18, MUTED, align="right", heavy=False, may_cut=True)

    def _check(self, go_on: Action) -> None:
        """On a fresh reading, since a result may have come in a moment ago."""

        def decide(found: PrizeState) -> None:
            self._loaded(found)
            if found.overview.rounds and (missing := self._missing()):
                text = "\n\n".join(missing)
                self.app.push(Ask(_("Something is missing"), text, _("Go on anyway"), go_on))
            else:
                go_on()

        self.in_background(partial(_read, self.school, datetime.now()), decide, wait=True)

    def _ceremony(self) -> None:
        if self.state and self.pager.items:
            self.arcade.save_setting(PRIZES_GIVEN, [self.state.event.id, self.state.rounds])
            self.leave_with(Ceremony)
        else:
            self.app.push(Note(_("Podium ceremony"), _("Nobody has a place in a Contest yet.")))
