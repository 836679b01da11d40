"""The Prizes card: who is winning, what is still missing, the ceremony and the diplomas."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

from game.desk.common.dialogs import Ask, Note
from game.desk.common.items import Item, Label, Notice, Tile, caution, headline
from game.desk.common.layouts import Form, Frame, Listing, Section, Split, Stack
from game.desk.common.page import DeskPage
from game.desk.overview import PRIZES_GIVEN, Overview, read_overview
from game.desk.pcs.status import PcsStatus, pcs_status
from game.desk.prizes.ceremony import Ceremony
from game.desk.prizes.diplomas import DiplomasPage
from game.desk.prizes.doubles import DoubleTries
from game.i18n import _, plural
from game.school.model import PODIUM, Cup, Prize
from game.school.rules.wording import describe_cup, division_name
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import CREAM, GREEN, INK, SUN, WHITE, mix
from game.ui.widgets import Action


def what_is_missing(state: Overview, pcs: PcsStatus) -> list[str]:
    """Why the podiums may still change, in sentences, the most serious first."""
    found = [pcs.missing] if pcs.missing else []
    if state.final_under_way:
        found.append(_("A final has not ended. Finish it or cancel it under Hall screen."))
    if state.podium_doubles:
        found.append(
            plural(
                "{n} double try could change a podium. Decide it under Double tries.",
                "{n} double tries could change a podium. Decide them under Double tries.",
                state.podium_doubles,
            )
        )
    if state.namesakes:
        found.append(
            _(
                "Two classmates called {names} have played. If they are one child, press Same"
                " pupil on their page.",
                names=", ".join(state.namesakes[:3]),
            )
        )
    if state.many_have_not_played:
        absent = state.pupils - state.played
        found.append(_("No result yet for {n} of {all} pupils.", n=absent, all=state.pupils))
    return found


class PrizeState(NamedTuple):
    overview: Overview
    prizes: list[Prize | Cup]


def _read(school: School, now: datetime) -> PrizeState:
    overview = read_overview(school, now)
    event, rankings = overview.event, school.rankings
    return PrizeState(overview, [*rankings.prizes(event), *rankings.cups(event)])


class PrizesPage(DeskPage):
    reload_interval_ms = 2000

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "ceremony")
        self.state: Overview | None = None
        self.prizes: list[Prize | Cup] | None = None

    def reload(self) -> None:
        self.in_background(partial(_read, self.school, datetime.now()), self._loaded)

    def _loaded(self, found: PrizeState) -> None:
        self.state, self.prizes = found

    def _missing(self) -> list[str]:
        state = self.state
        return what_is_missing(state, pcs_status(self.arcade, state)) if state else []

    def content(self) -> Frame:
        empty = _("Nobody has a place in a Contest yet.")
        podiums = Listing(self.prizes, self._podium, row_height=112, empty=empty)
        left = Stack(self._notice(), Form(self._tiles(), height=350))
        return Frame(_("Prizes"), Split(left, Section(_("Winners so far"), podiums)))

    def _notice(self) -> Item:
        if self.state is None:
            return Item()
        if missing := self._missing() or ([] if self.prizes else [_("No results yet")]):
            return caution("\n".join(missing), may_cut=True)
        text = _("Nothing is missing, as far as this PC knows.")
        return Notice("", text, icon="check-circle", colour=mix(GREEN, WHITE, 0.75))

    def _tiles(self) -> Iterator[Tile]:
        state = self.state or Overview(self.arcade.event)
        note = _("Each podium in turn, for the projector.")
        show = partial(self._check, self._ceremony)
        colour = SUN if self.prizes and not self._missing() else WHITE
        yield Tile("ceremony", _("Podium ceremony"), note, show, icon="trophy", colour=colour)
        note = _("To print, for the winners or for everyone.")
        show = partial(self._check, self.opens(DiplomasPage))
        yield Tile("diplomas", _("Diplomas"), note, show, icon="certificate")
        yield Tile(
            "doubles",
            _("Double tries"),
            _("Pupils who played more often than allowed, and which round counts."),
            self.opens(DoubleTries),
            value=str(state.doubles or ""),
            icon="warning" if state.podium_doubles else "copy",
            colour=CREAM if state.podium_doubles else WHITE,
        )

    def _podium(self, prize: Prize | Cup) -> Form:
        if isinstance(prize, Cup):
            ages = ""
            rows = [(r.place, r.name, describe_cup(prize, r)) for r in prize.rows[:PODIUM]]
        else:
            describe = partial(self.arcade.describe, prize.game, prize.options)
            ages, top = division_name(prize.division), prize.standings[:PODIUM]
            rows = [(s.place, s.player.name, describe(s.final_score or s.score)) for s in top]
        lines: list[Item] = []
        for place, name, (game, category, score) in rows:
            if not lines:
                lines.append(headline(joined(ages, game, category), 20, may_cut=True))
            who = Label(f"{place}. {name}", 19, INK, may_cut=True)
            lines.append(Split(who, Label(score, 18, align="right", may_cut=True), shares=(6, 5)))
        return Form(lines, tallest=28, gap=0)

    def _check(self, go_on: Action) -> None:
        """Read the results again, and ask before `go_on` if anything is missing."""

        def decide(found: PrizeState) -> None:
            self._loaded(found)
            if found.overview.rounds and (missing := self._missing()):
                text = "\n\n".join(missing)
                self.app.push(Ask(_("Something is missing"), text, _("Go on anyway"), go_on))
            else:
                go_on()

        self.in_background(partial(_read, self.school, datetime.now()), decide, wait=True)

    def _ceremony(self) -> None:
        if self.state and self.prizes:
            self.arcade.save_setting(PRIZES_GIVEN, [self.state.event.id, self.state.rounds])
            self.start_show(Ceremony)
        else:
            self.app.push(Note(_("Podium ceremony"), _("Nobody has a place in a Contest yet.")))
