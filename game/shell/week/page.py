"""This week, for a pupil: the lobby's card, and the page with each way to play each piece."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.decks.card_deck import CardDeck
from game.decks.deck import Deck
from game.i18n import _
from game.minigames.contract import CONTEST, PRACTICE, Game
from game.minigames.values import WorkStanding
from game.shell.arcade import Arcade
from game.shell.play.match import Match
from game.shell.play.two_players import ask_for_partner
from game.shell.turn import Turn
from game.shell.week.work import WorkItem, icon_of
from game.ui import emoji
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, Pager, bar, heading
from game.ui.theme import GREEN, SUN, WHITE, mix
from game.ui.widgets import Button, Widget

ON_THE_CARD, ON_A_PAGE = 3, 4  # pieces


def play(arcade: Arcade, turn: Turn, game: Game, deck: Deck, mode: str = PRACTICE) -> None:
    Match(arcade, turn, game, mode, options=game.work_options(deck, mode), set_work=True).begin()


def paint_card(items: Sequence[WorkItem], canvas: Canvas, card: Box) -> None:
    card = card.centred(h=min(card.h, 220)).inset(14, 10)
    if len(items) == 1:
        deck, standing = items[0]
        emoji.draw(canvas, icon_of(deck), card.trim(bottom=94))
        title, name, words = card.bottom(92).rows((3, 2, 2))
        canvas.text(_("This week"), title, 28)
        canvas.text(deck.name, name, 20, may_cut=True)
        canvas.text(standing.words, words, 20, heavy=False)
        return
    shown, more = items[:ON_THE_CARD], len(items) - ON_THE_CARD
    canvas.text(_("This week") + f"  +{more}" * (more > 0), card.top(36), 28)
    for (deck, standing), row in zip(shown, card.trim(top=40).rows(len(shown), 2), strict=True):
        row = row.centred(h=min(row.h, 52))
        emoji.draw(canvas, icon_of(deck), row.left(36))
        name, words = row.trim(left=44).rows(2)
        canvas.text(deck.name, name, 20, align="left", may_cut=True)
        canvas.text(standing.words, words, 18, align="left", heavy=False)


class WeekPage(Page):
    def __init__(self, arcade: Arcade, turn: Turn, tutor: Game, items: Sequence[WorkItem]) -> None:
        self.next = next((each for each in items if each.standing.due), items[0]).deck
        super().__init__(f"practise:{self.next.id}")
        self.arcade, self.turn, self.tutor = arcade, turn, tutor
        self.pager = Pager(items, ON_A_PAGE)
        self.pager.page = [each.deck for each in items].index(self.next) // ON_A_PAGE

    def _rows(self) -> Iterator[tuple[WorkItem, Box]]:
        return zip(self.pager.visible, self.body.rows(ON_A_PAGE, 20), strict=False)

    def widgets(self) -> Iterator[Widget]:
        arcade, turn, tutor = self.arcade, self.turn, self.tutor
        for (deck, _standing), row in self._rows():
            first, second, third = row.inset(20, 0).right(640).centred(h=66).columns((6, 5, 7), 14)
            start = partial(play, arcade, turn, tutor, deck)
            colour = SUN if deck is self.next else WHITE
            yield Button(
                f"practise:{deck.id}", _("Practise"), first, start, icon="play", colour=colour
            )
            race = partial(start, CONTEST)
            yield Button(f"race:{deck.id}", _("Race"), second, race, icon="flag-checkered")
            if not isinstance(deck, CardDeck) or deck.for_two.keys:
                options = tutor.work_options(deck, CONTEST)
                pair = partial(ask_for_partner, arcade, turn, tutor, CONTEST, options)
                yield Button(
                    f"pair:{deck.id}", _("Two players"), third, pair, icon="users", size=22
                )
            for game in arcade.games.values():
                if game is not tutor and game.work_options(deck, PRACTICE):
                    start, name = partial(play, arcade, turn, game, deck), f"{game.id}:{deck.id}"
                    yield Button(name, _(game.title), third, start, icon=game.icon, size=22)
        yield from self.pager.buttons(self.area.top(60).right(260))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area, _("This week"))
        self.pager.paint(canvas, self.area.top(60).right(260))
        for (deck, standing), row in self._rows():
            canvas.sticker(row)
            room = row.trim(left=20, right=680).centred(h=100)
            emoji.draw(canvas, icon_of(deck), room.left(76))
            name, below = room.trim(left=92).rows((3, 2))
            canvas.text(deck.name, name, 30, align="left", may_cut=True)
            _paint_bar(canvas, below.left(150).centred(h=24), standing)
            canvas.note(standing.words, below.trim(left=162), 20, align="left")


def _paint_bar(canvas: Canvas, box: Box, standing: WorkStanding) -> None:
    bar(canvas, box, standing.right, mix(GREEN, WHITE, 0.6))
    if standing.known:
        canvas.bar_fill(box.left(box.h + (box.w - box.h) * standing.known), GREEN)
