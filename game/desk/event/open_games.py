"""Which games and modes the pupils may play."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.desk.common.controls import switch_tile
from game.desk.event import planning
from game.desk.event.draft import EventDraft
from game.desk.event.word_lists import WordLists
from game.i18n import _
from game.minigames.contract import MODE_NAMES, Game
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import RED
from game.ui.widgets import Button, Widget


class OpenGames(EventDraft):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "done")
        self.pager.items = list(arcade.games.values())
        self.problem = ""

    def _rows(self) -> Iterator[tuple[Game, Box]]:
        """Each game's row of modes. Its title goes above."""
        room = self.body.trim(bottom=86)
        for game, cell in self.cells(room, 1, max(140, room.h / len(self.pager.items) - 14)):
            yield game, cell.centred(h=min(cell.h, 190)).trim(top=38, bottom=4)

    def widgets(self) -> Iterator[Widget]:
        for game, row in self._rows():
            for (mode, label), box in zip(MODE_NAMES.items(), row.columns(3, 16), strict=True):
                if mode in game.modes:
                    name, why = f"mode:{game.id}:{mode}", _(game.modes[mode])
                    on = mode in planning.open_modes(self.event, game)
                    yield switch_tile(name, _(label), why, box, on, partial(self._flip, game, mode))
        yield from self.pager.buttons(self.corner.left(220))
        yield self.done_button(self.foot)
        box, lists = self.corner.right(320), self.opens(WordLists)
        yield Button("word-lists", _("Word lists"), box, lists, icon="book-open", size=24)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Games"))
        self.pager.paint(canvas, self.corner.left(220))
        for game, row in self._rows():
            canvas.text(_(game.title), row.top(32).move(0, -40), 24, align="left")
        room = self.foot.trim(right=240)
        if self.problem:
            canvas.text(self.problem, room, 22, RED, align="left", heavy=False)
        else:
            text = _("What the pupils may play. Only a Contest counts for prizes.")
            canvas.note(text, room, align="left")

    def _flip(self, game: Game, mode: str) -> None:
        modes = {each.id: planning.open_modes(self.event, each) for each in self.pager.items}
        wanted = set(modes[game.id]) ^ {mode}
        modes[game.id] = tuple(each for each in game.modes if each in wanted)
        if any(modes.values()):
            self.problem = ""
            self.edit(replace(self.event, modes={key: on for key, on in modes.items() if on}))
        else:
            self.problem = _("One mode must stay open. Open another one first.")
