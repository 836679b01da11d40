"""How to play: a few steps beside a worked example, and the game's guided round."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.engine.scene import Stage
from game.i18n import _
from game.minigames.contract import Context, Game
from game.minigames.values import MODE_NAMES
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.shell.play.preparing import prepare
from game.shell.turn import Turn
from game.ui.canvas import Canvas
from game.ui.parts import Page, heading, pill
from game.ui.theme import SUN
from game.ui.widgets import Action, Button, Widget


class Help(Page):
    idle_timeout_s = 120

    def __init__(self, game: Game, mode: str, then: Action | None = None) -> None:
        super().__init__("done")
        self.game = game
        self.mode = mode
        self.then = then
        self.guide: Action | None = None  # set by `help_for`

    def widgets(self) -> Iterator[Widget]:
        box = self.body.bottom(70).right(340)
        yield Button(
            "done", _("Got it!"), box, self.then or self.back, icon="check-fat", colour=SUN, size=30
        )
        if self.guide:
            box = self.body.bottom(70).left(340)
            yield Button("guide", _("Show me how"), box, self.guide, icon="hand-pointing")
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


def show_guide(app: Stage, game: Game, context: Context, done: Action) -> None:
    """Show the guided round. It gets its own random source and memory, so it reveals no deal."""
    app.push(game.start_guide(replace(context, rng=random.Random(0), memory={}), done))


def help_for(arcade: Arcade, turn: Turn, game: Game, mode: str) -> Help:
    """The help, with a way into the guided round if the game has one."""
    page, app = Help(game, mode), arcade.app
    if game.has_guide:
        job = partial(prepare, arcade.school, game, mode, turn.player, turn.preferences, seed=0)
        page.guide = lambda: page.in_background(
            job, lambda who: show_guide(app, game, who.context, page.close), wait=True
        )
    return page
