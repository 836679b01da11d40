"""Pages through the word history, newest first."""

from collections.abc import Iterator

from game.engine.input import Input
from game.i18n import _, date_in_words, plural
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.parts import Page, Pager, heading
from game.ui.theme import PAPER
from game.ui.widgets import Widget

PER_PAGE = 10
COLUMNS = (3, 2, 2, 3)


def tries_in_words(tries: int | None) -> str:
    return _("gave up") if tries is None else plural("{n} try", "{n} tries", tries)


class HistoryPage(Page):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__("back")
        self.arcade = arcade
        self.history = arcade.school.history
        self.pager = Pager(range(self.history.count())[::-1], PER_PAGE)
        self.records = self._read()

    def _read(self) -> list[tuple[str, str, str, str]]:
        numbers = self.pager.visible
        records = self.history.read(numbers[-1], len(numbers)) if numbers else []
        return [
            (self._name(r.player_id), r.word, tries_in_words(r.tries), date_in_words(r.date))
            for r in reversed(records)
        ]

    def _name(self, player_id: str) -> str:
        """The file holds whole names, but anyone may look at this screen."""
        player = self.arcade.school.players.get(player_id)
        return self.arcade.person(player).name if player else ""

    def handle(self, event: Input) -> None:
        page = self.pager.page
        super().handle(event)
        if self.pager.page != page:
            self.records = self._read()

    def react(self, event: Input) -> bool:
        return self.pager.react(event)

    def widgets(self) -> Iterator[Widget]:
        yield self.back_button()
        yield from self.pager.buttons(self.area.top(60).right(300))

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=320), _("Word history"))
        self.pager.paint(canvas, self.area.top(60).right(300))
        canvas.sticker(self.body)
        if not self.records:
            canvas.note(_("No words have been played yet."), self.body, 28)
            return
        head, *rows = self.body.inset(18, 14).rows(PER_PAGE + 1)
        titles = (_("Player"), _("Word"), _("Tries"), _("Date"))
        for title, box in zip(titles, head.inset(18, 0).columns(COLUMNS, 12), strict=True):
            canvas.note(title, box, 20, align="left")
        for number, (record, row) in enumerate(zip(self.records, rows, strict=False)):
            if number % 2 == 0:
                canvas.patch(row, PAPER, 12)
            cells = row.inset(18, 0).centred(h=32).columns(COLUMNS, 12)
            for column, (text, box) in enumerate(zip(record, cells, strict=True)):
                canvas.text(text, box, 24, align="left", heavy=column == 1, may_cut=column == 0)
