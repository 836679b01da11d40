"""The teacher's desk: six cards that say how things stand, and which of them comes next."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from game.desk import cards
from game.desk.common import saving
from game.desk.common.dialogs import Choose
from game.desk.common.items import Item, PushButton, advice
from game.desk.common.layouts import Form, Frame, Split
from game.desk.common.page import DeskPage
from game.desk.event import summary
from game.desk.event.ending import end_button
from game.desk.event.events import EventsPage, open_event
from game.desk.hall.page import HallPage
from game.desk.next_step import CardName, NextStep, next_step
from game.desk.overview import OPENED, Overview, read_overview
from game.desk.pcs import status
from game.desk.pcs.copies import open_copies
from game.desk.pcs.page import other_pcs
from game.desk.pcs.status import pcs_status
from game.desk.pcs.this_pc import ThisPC, set_lock
from game.desk.prizes.page import PrizesPage
from game.desk.pupils.class_lists import open_class_lists, pick_class_lists
from game.desk.pupils.players import PlayersPage
from game.desk.results.class_page import ClassResults
from game.desk.tablets.opening import open_tablets
from game.desk.week.page import ThisWeek
from game.i18n import _
from game.school.model import OPEN_EVENT
from game.school.rules.wording import event_name
from game.school.sharing import exchange
from game.shell.arcade import Arcade
from game.ui.theme import CREAM, SUN, WHITE
from game.ui.widgets import Action

POLL_MS = 250  # the link is polled, since it changes without a commit


class Desk(DeskPage):
    """The desk's home page. Each card opens the pages in the folder of its name.

    `overview` reads the state of the day, `cards` puts that into words, and `next_step` decides
    which card is yellow. On a station, only its link and This PC are here.
    """

    behind_pin = True

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.state = Overview(arcade.event)
        self.pcs = pcs_status(arcade, self.state)
        self.advice: NextStep | None = None  # until the first reading
        self._polled_at = 0.0
        self._arriving = True

    def shown(self) -> None:
        self._arriving = True
        super().shown()

    def reload(self) -> None:
        self.in_background(partial(read_overview, self.school, datetime.now()), self._loaded)

    def _loaded(self, state: Overview) -> None:
        before = self.advice
        self.state, self.pcs = state, pcs_status(self.arcade, state)
        self.advice = NextStep(None) if self.pcs.station else next_step(state, self.pcs)
        # Focus the next step on arrival, but never while the teacher is using the page.
        if self._arriving and (before is None or before.place != self.advice.place):
            self.focus = self.advice.place or "play"
        self._arriving = False

    def step(self) -> None:
        super().step()
        if self.advice and self.age - self._polled_at >= POLL_MS:
            self._polled_at = self.age
            if pcs_status(self.arcade, self.state) != self.pcs:
                self._loaded(self.state)
                self.stale = True

    def _actions(self) -> dict[CardName, Action]:
        return {
            "week": self.opens(ThisWeek),
            "pupils": self._pupils,
            "event": self._event,
            "pcs": self.opens(other_pcs),
            "hall": self.opens(HallPage),
            "prizes": self.opens(PrizesPage),
            "results": self.opens(ClassResults),
        }

    def content(self) -> Frame:
        event, title = self.state.event, _("Teacher's desk")
        colour = SUN if self.advice and self.advice.place == "play" else WHITE
        tablets = PushButton("tablets", _("Tablets"), partial(open_tablets, self), icon="qr-code")
        return Frame(
            title if event.id == OPEN_EVENT else event_name(event),
            self._cards(),
            subtitle="" if event.id == OPEN_EVENT else title,
            tools=self._tools(),
            hint=advice(self._hint(), may_cut=True),
            actions=[] if self.pcs.station else [tablets],
            main=PushButton(
                "play", _("Let the pupils play"), self._play, icon="play", colour=colour
            ),
        )

    def _cards(self) -> Item:
        if self.pcs.station:
            only = Form([self._card(cards.pcs_card(self.pcs))], tallest=280)
            return Split(Item(), only, Item(), shares=(1, 2, 1))
        shown = cards.cards_for(self.state, self.pcs, self.arcade.games.values())
        return Form(map(self._card, shown), columns=3, tallest=400)

    def _card(self, card: cards.DeskCard) -> PushButton:
        if not self.advice:  # better to say nothing for a moment than "No pupils yet"
            card = card._replace(headline="", detail="", done=False)
        is_next = bool(self.advice and self.advice.place == card.place)
        return cards.card_button(card, self._actions()[card.place], is_next=is_next)

    def _tools(self) -> Iterator[PushButton]:
        if not self.school.saving:  # unsaved results must be one press from rescue
            export = partial(saving.save_copy, self.arcade)
            yield PushButton("export", _("Save a copy"), export, icon="warning", colour=CREAM)
        if not self.pcs.station:
            yield from self._besides_the_cards()
        yield PushButton("this-pc", _("This PC"), self.opens(ThisPC), icon="gear")

    def _besides_the_cards(self) -> Iterator[PushButton]:
        """What has no card today is still one press away."""
        if self.state.event.id == OPEN_EVENT:
            yield PushButton("prizes", _("Prizes"), self.opens(PrizesPage), icon="trophy")
        else:
            yield end_button(self)
            yield PushButton("week", _("This week"), self.opens(ThisWeek))

    def _hint(self) -> str:
        if not self.advice or self.pcs.station:
            return ""
        state, games = self.state, self.arcade.games.values()
        if state.event.id == OPEN_EVENT:
            return self.advice.advice
        pcs = max(state.event.pcs, self.pcs.known + 1)
        estimate = summary.estimate(state.event, games, state.pupils, pcs, self.pcs.tablets)
        return self.advice.advice or estimate

    def dropped(self, paths: list[Path]) -> None:
        if self.pcs.station:
            return
        if ours := [path for path in paths if path.suffix.lower() == exchange.SUFFIX]:
            open_copies(self.arcade, ours)
        else:
            open_class_lists(self.arcade, paths)

    def _pupils(self) -> None:
        self.app.push(PlayersPage(self.arcade))
        if not self.state.pupils + self.state.guests:
            pick_class_lists(self.arcade)

    def _event(self) -> None:
        if self.state.unused_since:
            self.app.push(EventsPage(self.arcade))
        else:
            open_event(self.arcade)

    def _play(self) -> None:
        def start(how: str) -> None:
            if how == "locked":
                set_lock(self.arcade, True)
                if room:
                    room.lock(True)
            now = datetime.now().isoformat(timespec="seconds")
            self.arcade.save_setting(OPENED, [self.arcade.event.id, now])
            self.close()

        ways = {"locked": _("Lock this PC as a kiosk"), "unlocked": _("Leave it unlocked")}
        room = status.main_link(self.arcade)
        unlocked_stations = bool(room and not (room.view.locked or room.view.alone))
        if unlocked_stations:
            ways = {"locked": _("Lock all the PCs"), "unlocked": _("Leave them as they are")}
        if self.arcade.kiosk and not unlocked_stations:
            start("as it is")
        else:
            text = _("On a locked PC, pupils cannot leave Recreo without your PIN.")
            self.app.push(Choose(_("Let the pupils play"), ways, start, text=text))
