"""How to play: a few steps beside a worked example."""

from collections.abc import Iterator

from game.i18n import _
from game.minigames.contract import MODE_NAMES, Game
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.parts import Page, heading, pill
from game.ui.theme import SUN
from game.ui.widgets import Action, Button, Widget


class Help(Page):
    patience_s = 120

    def __init__(self, game: Game, mode: str, then: Action | None = None) -> None:
        super().__init__("done")
        self.game = game
        self.mode = mode
        self.then = then

    def widgets(self) -> Iterator[Widget]:
        box = self.body.bottom(70).right(340)
        yield Button("done", _("Got it!"), box, self.then or self.back, colour=SUN, size=30)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        game = self.game
        about = joined(_(game.title), _(MODE_NAMES[self.mode]))
        heading(canvas, self.area, _("How to play"), about)
        card, example = self.body.trim(bottom=96).columns((6, 5), 24)
        canvas.sticker(card)
        steps = game.help(self.mode)
        for number, row in enumerate(card.inset(24, 14).rows(len(steps), 4)):
            disc = row.left(46).centred(h=46)
            canvas.sticker(disc, game.colour, radius=23, shadow=0)
            canvas.text(str(number + 1), disc, 24)
            canvas.text(steps[number], row.trim(left=64), 22, align="left", heavy=False)
        canvas.sticker(example)
        pill(canvas, _("Example"), (example.centre[0], example.y), game.colour)
        game.paint_example(canvas, example.inset(24).trim(top=16), self.mode)
