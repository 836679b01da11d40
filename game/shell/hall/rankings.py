"""The rankings of each game and category, for this event or for all time."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _
from game.shell.arcade import Arcade
from game.shell.hall.podium import RankTable, make_table, paint_table
from game.ui.canvas import Canvas
from game.ui.parts import Page, heading
from game.ui.theme import MUTED
from game.ui.widgets import Widget, choices, stepper


class RankingsPage(Page):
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
        self.in_background(partial(self._read, game, scope), self._loaded)

    def _read(self, game: str, scope: str) -> tuple[list[RankTable], int]:
        """The game's tables, and which of them concerns the player most."""
        arcade, rankings = self.arcade, self.arcade.school.rankings
        own_id = arcade.turn.player.id if arcade.turn else ""
        if scope == "event" and arcade.event.divisions:
            prizes = (prize for prize in rankings.prizes(arcade.event) if prize.game == game)
            boards = [(p.category, p.options, p.division, p.standings) for p in prizes]
        else:
            event_id = arcade.event.id if scope == "event" else None
            boards = [
                (key, options, None, rankings.table(game, key, event_id=event_id))
                for its_game, key, options in rankings.categories(event_id)
                if its_game == game
            ]
        boards = [board for board in boards if board[3]]
        tables = [make_table(arcade, game, *board[1:], own_id) for board in boards]
        interest = [
            (bool(table.own) or any(row.own for row in table.top), board[0] == self.category)
            for table, board in zip(tables, boards, strict=True)
        ]
        return tables, interest.index(max(interest)) if tables else 0

    def _loaded(self, found: tuple[list[RankTable], int]) -> None:
        self.tables, self.chosen = found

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
