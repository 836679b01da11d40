"""Choosing the team game's deck, from all that could be set as work."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from game.decks.card_deck import find_deck
from game.decks.own import OwnDeck
from game.desk.common.items import Item, ListRow, PushButton
from game.desk.common.layouts import Frame
from game.desk.common.page import DeskPage
from game.desk.hall.team_game.screen import TeamGameScreen
from game.desk.week.add_work import AddWork
from game.desk.week.work import Audience
from game.i18n import N_, _
from game.school.assignments import EVERYONE
from game.shell.arcade import Arcade

NEWEST_SHOWN = 3


def play_in_teams(arcade: Arcade, deck_id: str) -> None:
    """Open the game, from the desk's top page."""
    page = next(each for each in reversed(arcade.app.planned) if isinstance(each, DeskPage))
    if deck := find_deck(deck_id, arcade.school.decks.by_id()):
        page.start_show(partial(TeamGameScreen, deck=deck))


class ChooseTeamDeck(AddWork):
    """The class may be watching, so a deck starts at one press, and never shows its answers."""

    verb = N_("Play")

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, Audience(EVERYONE), self._play)

    def _play(self, deck_id: str, _audience: Audience) -> None:
        planned = self.app.planned
        self.app.show(*planned[: planned.index(self) + 1])  # past the pages that made a new deck
        play_in_teams(self.arcade, deck_id)

    def content(self) -> Frame:
        frame = super().content()
        frame.title = _("Team game")
        return frame

    def _actions(self) -> Iterator[Item]:
        newest = islice(self.school.decks.by_id().values(), 0 if self.tab else NEWEST_SHOWN)
        for deck in newest:
            play = partial(self._set, deck.id)
            yield PushButton(f"deck:{deck.id}", deck.name, play, icon="play", may_cut=True)
        yield from super()._actions()

    def _deck(self, deck: OwnDeck) -> ListRow:
        return replace(super()._deck(deck), action=partial(self._set, deck.id))
