"""The form for a new player. Only the nickname needs an answer."""

from collections.abc import Iterator
from functools import partial

from game import i18n
from game.i18n import _
from game.school.model import AGE_BANDS, ASSIGNED_PORTRAITS
from game.shell.arcade import Arcade
from game.shell.entry.flags import PickFlag, flag_button
from game.shell.entry.login import LONGEST_PASSWORD
from game.shell.labels import LIKELY_FLAG
from game.shell.lobby import enter_lobby
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, heading
from game.ui.theme import RED, SUN
from game.ui.widgets import Button, Field, Typed, Widget, choices


class Newcomer(Page):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__("nickname")
        self.arcade = arcade
        self.nickname = Typed()
        self.password = Typed(limit=LONGEST_PASSWORD, secret=True)
        self.portrait = arcade.rng.choice(ASSIGNED_PORTRAITS)
        self.flag = arcade.event.flag or LIKELY_FLAG[i18n.language()]
        self.age_band = AGE_BANDS[2]
        self.problem = ""

    def _parts(self) -> tuple[list[Box], Box]:
        """The rows of the form, and the portraits beside it."""
        form, faces = self.body.trim(bottom=92).columns((5, 6), 24)
        return [row.bottom(60) for row in form.inset(28, 20).trim(bottom=6).rows(4)], faces

    def widgets(self) -> Iterator[Widget]:
        (nickname, age, flag, password), faces = self._parts()
        yield Field("nickname", _("Nickname"), nickname, self.nickname, self._register)
        bands = {band: band.replace("-", "–") for band in AGE_BANDS}
        yield from choices("age", age, bands, [self.age_band], partial(setattr, self, "age_band"))
        yield flag_button("flag", flag, self.flag, self._pick_flag)
        label = _("Password (if you want one)")
        yield Field("password", label, password, self.password, self._register)
        ready = self.body.bottom(70).right(340)
        yield Button("ready", _("Ready!"), ready, self._register, colour=SUN, size=30)
        for number, box in enumerate(faces.inset(24).trim(top=34).grid(6, 4, 16)):
            yield Button(
                f"portrait:{number}",
                "",
                box,
                partial(setattr, self, "portrait", number),
                chosen=number == self.portrait,
                face=partial(_face, number),
            )
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area, _("New player"))
        (_nickname, age, flag, _password), faces = self._parts()
        canvas.sticker(self.body.trim(bottom=92, right=faces.w + 24))
        canvas.sticker(faces)
        canvas.note(_("Age"), age.top(28).move(0, -32), 20, align="left")
        canvas.note(_("Flag"), flag.top(28).move(0, -32), 20, align="left")
        canvas.note(_("Portrait"), faces.inset(24, 18).top(28), 20, align="left")
        foot = self.body.bottom(70).trim(right=370)
        if self.problem:
            canvas.text(self.problem, foot, 24, RED, align="left", heavy=False)
        else:
            canvas.note(_("Everyone will see your nickname. Make one up!"), foot, align="left")

    def _pick_flag(self) -> None:
        self.app.push(PickFlag(self.flag, partial(setattr, self, "flag")))

    def _register(self) -> None:
        answers = (self.nickname.text, self.portrait, self.flag, self.age_band)
        job = partial(self.arcade.school.players.register, *answers, self.password.text)
        self.in_background(job, partial(enter_lobby, self.arcade), self._refuse, wait=True)

    def _refuse(self, why: str) -> None:
        self.problem, self.focus = why, "nickname"


def _face(number: int, canvas: Canvas, box: Box) -> None:
    pictures.portrait(canvas, number, box.inset(6))
