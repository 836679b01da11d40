"""Says, before a Contest round starts, that it will not count and why."""

from collections.abc import Iterator, Sequence

from game.i18n import _
from game.person import Person
from game.shell.play.eligibility import Eligibility
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog
from game.ui.widgets import Action, Widget


class JustForFun(Dialog):
    def __init__(self, players: Sequence[tuple[Person, Eligibility]], play: Action) -> None:
        title = _("Just for fun") if len(players) == 1 else _("Before you start")
        super().__init__(title, (760, 230 + 120 * len(players)), "done")
        self.players = players
        self.play = play

    def widgets(self) -> Iterator[Widget]:
        return self.cancel_or("done", _("Play"), self._agree)

    def _agree(self) -> None:
        self.close()
        self.play()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        rows = self.body.rows(len(self.players))
        for (person, eligibility), row in zip(self.players, rows, strict=True):
            pictures.portrait(canvas, person.portrait, row.left(96))
            words = row.trim(left=116).centred(h=104)
            canvas.text(person.name, words.top(36), 26, align="left", may_cut=True)
            canvas.text(
                eligibility.in_words(), words.trim(top=38), 24, align="left", heavy=False, top=True
            )
