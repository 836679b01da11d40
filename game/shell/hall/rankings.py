"""The rankings of each game and category, for this event or for all time."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _
from game.school.model import Event, Prize
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.hall.podium import RankTable, make_table, paint_table
from game.ui.canvas import Canvas
from game.ui.parts import Page, heading
from game.ui.theme import MUTED
from game.ui.widgets import Widget, choices, stepper


def read(school: School, event: Event | None, game: str) -> list[Prize]:
    """Read a game's tables in an event, or with None of all time. Runs on the worker."""
    rankings = school.rankings
    if event:
        return [prize for prize in rankings.prizes(event) if prize.game == game]
    return [
        Prize(None, game, key, options, standings)
        for its_game, key, options in rankings.categories(None)
        if its_game == game and (standings := rankings.table(game, key))
    ]


class RankingsPage(Page):
    """Opens on the table that concerns the player most."""

    def __init__(self, arcade: Arcade, game: str = "", category: str = "") -> None:
        self.game = game or next((each.id for each in arcade.ranked_games()), "")
        super().__init__(f"game:{self.game}")
        self.arcade = arcade
        self.category = category
        self.scope = "event"
        self.tables: list[RankTable] | None = None
        self.chosen = 0

    def shown(self) -> None:
        self._load(self.game, self.scope)

    def _load(self, game: str, scope: str) -> None:
        self.game, self.scope = game, scope
        event = self.arcade.event if scope == "event" else None
        self.in_background(partial(read, self.arcade.school, event, game), self._loaded)

    def _loaded(self, prizes: list[Prize]) -> None:
        arcade = self.arcade
        own_id = arcade.turn.player.id if arcade.turn else ""
        self.tables = [
            make_table(arcade, p.game, p.options, p.division, p.standings, own_id) for p in prizes
        ]
        interest = [
            (any(s.player.id == own_id for s in prize.standings), prize.category == self.category)
            for prize in prizes
        ]
        self.chosen = interest.index(max(interest)) if prizes else 0

    def widgets(self) -> Iterator[Widget]:
        games = {game.id: _(game.title) for game in self.arcade.ranked_games()}
        top = self.area.top(58).trim(left=380)
        yield from choices("game", top, games, [self.game], lambda g: self._load(g, self.scope), 22)
        scope, category = self.body.top(54).move(0, -8).columns((2, 3), 40)
        scopes = {"event": _("This event"), "all": _("All time")}
        yield from choices("scope", scope, scopes, [self.scope], partial(self._load, self.game), 22)
        if self.tables:
            names = {str(n): table.category or table.title for n, table in enumerate(self.tables)}
            yield from stepper("category", category, names, str(self.chosen), self._choose)
        yield self.back_button()

    def _choose(self, number: str) -> None:
        self.chosen = int(number)

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.left(366), _("Rankings"))
        room = self.body.trim(top=74)
        if self.tables:
            paint_table(canvas, room, self.tables[self.chosen])
        elif self.tables is not None:
            canvas.sticker(room)
            canvas.icon("trophy", room.move(0, -60).centre, 130, MUTED)
            text = _("Nobody is here yet. Play a Contest round and be the first!")
            canvas.note(text, room.inset(60, 0).centred(h=80).move(0, 70), 28)
