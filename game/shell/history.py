"""Pages through the word history, newest first."""

from collections.abc import Iterator
from functools import partial

from game.engine.input import Input
from game.i18n import _, date_in_words, plural
from game.school.word_history import History, Record
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.parts import Page, Pager, heading
from game.ui.theme import PAPER
from game.ui.widgets import Widget

PER_PAGE = 10
COLUMNS = (3, 2, 2, 3)


def tries_in_words(tries: int | None) -> str:
    return _("gave up") if tries is None else plural("{n} guess", "{n} guesses", tries)


def _read_page(history: History, page: int) -> tuple[int, list[Record]]:
    """How many records there are, and those of one page, newest first."""
    count = history.count()
    numbers = range(count)[::-1][page * PER_PAGE :][:PER_PAGE]
    return count, history.read(numbers[-1], len(numbers))[::-1] if numbers else []


class HistoryPage(Page):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__("back")
        self.arcade = arcade
        self.pager: Pager[int] = Pager((), PER_PAGE)
        self.records: list[tuple[str, str, str, str]] = []
        self._read = False

    def shown(self) -> None:
        job = partial(_read_page, self.arcade.school.history, self.pager.page)
        self.in_background(job, self._show)

    def _show(self, page: tuple[int, list[Record]]) -> None:
        count, records = page
        self.pager.items, self._read = range(count), True
        self.records = [
            (self._name(r.player_id), r.word, tries_in_words(r.tries), date_in_words(r.date))
            for r in records
        ]

    def _name(self, player_id: str) -> str:
        """The player's public name: the file holds full names, but anyone may see this screen."""
        player = self.arcade.school.players.get(player_id)
        return self.arcade.person(player).name if player else ""

    def handle(self, event: Input) -> None:
        page = self.pager.page
        super().handle(event)
        if self.pager.page != page:
            self.shown()

    def react(self, event: Input) -> bool:
        return self.pager.react(event)

    def widgets(self) -> Iterator[Widget]:
        yield self.back_button()
        yield from self.pager.buttons(self.area.top(60).right(300))

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=320), _("Word history"))
        self.pager.paint(canvas, self.area.top(60).right(300))
        canvas.sticker(self.body)
        if self._read and not self.records:
            canvas.note(_("No words have been played yet."), self.body, 28)
            return
        head, *rows = self.body.inset(18, 14).rows(PER_PAGE + 1)
        titles = (_("Player"), _("Word"), _("Guesses"), _("Date"))
        for title, box in zip(titles, head.inset(18, 0).columns(COLUMNS, 12), strict=True):
            canvas.note(title, box, 20, align="left")
        for number, (record, row) in enumerate(zip(self.records, rows, strict=False)):
            if number % 2 == 0:
                canvas.patch(row, PAPER, 12)
            cells = row.inset(18, 0).centred(h=32).columns(COLUMNS, 12)
            for column, (text, box) in enumerate(zip(record, cells, strict=True)):
                canvas.text(text, box, 24, align="left", heavy=column == 1, may_cut=column == 0)
