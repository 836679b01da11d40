"""The form for a new player. It comes filled in, so Ready is all that they need to press."""

from collections.abc import Iterator
from functools import partial

from game import i18n
from game.animals import FIRST_ANIMAL
from game.i18n import _
from game.languages import BY_CODE
from game.school.model import AGE_BANDS, OPEN_EVENT, Player
from game.shell.arcade import Arcade
from game.shell.entry.age import AskAge
from game.shell.entry.login import LONGEST_PASSWORD
from game.shell.entry.pickers import ANIMAL_FACES, PickFace, PickFlag, flag_button, paint_face
from game.shell.entry.signing_in import OnSignedIn, sign_in
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, heading
from game.ui.screen import Screen
from game.ui.text_buffer import TextBuffer
from game.ui.theme import RED, SUN
from game.ui.widgets import Button, Field, Widget, choices


def welcome_newcomer(arcade: Arcade, on_signed_in: OnSignedIn) -> Screen:
    """The first screen after "I'm new". The age comes first, since everything else follows it."""
    return AskAge(lambda band: arcade.app.replace(Newcomer(arcade, on_signed_in, band)))


class Newcomer(Page):
    def __init__(self, arcade: Arcade, on_signed_in: OnSignedIn, age_band: str) -> None:
        super().__init__("nickname")
        self.arcade = arcade
        self.on_signed_in = on_signed_in
        self.nickname = TextBuffer()
        self.password = TextBuffer(limit=LONGEST_PASSWORD, secret=True)
        self.flag = arcade.event.flag or BY_CODE[i18n.language()].flag
        self.age_band = age_band
        self.problem = ""
        self._surprise()

    def _surprise(self) -> None:
        self._pick_face(self.arcade.rng.choice(ANIMAL_FACES))

    def _pick_face(self, face: int) -> None:
        self.face = face
        if face >= FIRST_ANIMAL:
            self.alias = self.arcade.school.players.free_alias(face, self.arcade.rng)

    def _cards(self) -> list[Box]:
        """The boxes of the player's picture and of the form."""
        return self.body.trim(bottom=92).columns(2, 24)

    def _rows(self) -> list[Box]:
        return [row.bottom(60) for row in self._cards()[1].inset(28, 20).trim(bottom=6).rows(4)]

    def _picture(self) -> Box:
        room = self._cards()[0].trim(top=28, bottom=190)
        return room.centred(min(room.h, 340), min(room.h, 340))

    def widgets(self) -> Iterator[Widget]:
        age, flag, nickname, password = self._rows()
        yield Button(
            "picture",
            "",
            self._picture(),
            self._choose_face,
            face=partial(paint_face, self.face if self.nickname.text else self.alias.face),
            focusable=False,
        )
        surprise, choose = self._cards()[0].inset(28, 28).bottom(64).columns(2, 18)
        yield Button(
            "surprise", _("Another one"), surprise, self._surprise, icon="dice-five", size=23
        )
        yield Button("face", _("Choose"), choose, self._choose_face, icon="paw-print", size=23)
        bands = {band: band.replace("-", "–") for band in AGE_BANDS}
        yield from choices("age", age, bands, [self.age_band], partial(setattr, self, "age_band"))
        yield flag_button("flag", flag, self.flag, self._pick_flag)
        label = _("Your own nickname (if you want one)")
        yield Field("nickname", label, nickname, self.nickname, self._register)
        label = _("Password (if you want one)")
        yield Field("password", label, password, self.password, self._register)
        ready = self.body.bottom(70).right(340)
        yield Button(
            "ready", _("Ready!"), ready, self._register, icon="check-fat", colour=SUN, size=30
        )
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area, _("New player"))
        who, form = self._cards()
        canvas.sticker(who)
        canvas.sticker(form)
        name = self.nickname.text.strip() or self.alias.name
        canvas.text(name, who.inset(24, 0).trim(bottom=108).bottom(66), 46, may_cut=True)
        for label, row in zip((_("Age"), _("Flag")), self._rows(), strict=False):
            canvas.note(label, row.top(28).move(0, -32), 20, align="left")
        foot = self.body.bottom(70).trim(right=370)
        if self.problem:
            canvas.text(self.problem, foot, 24, RED, align="left", heavy=False)
        elif self.nickname.text and self.arcade.event.id != OPEN_EVENT:
            text = _("You will play under an animal's name until a teacher has read your nickname.")
            canvas.note(text, foot, align="left")
        elif self.nickname.text:
            canvas.note(_("Everyone will see your nickname. Make one up!"), foot, align="left")
        else:
            canvas.note(_("Next time, press Play and tap your picture."), foot, align="left")

    def _choose_face(self) -> None:
        self.app.push(PickFace(self.face, self._pick_face, by_alias=not self.nickname.text))

    def _pick_flag(self) -> None:
        self.app.push(PickFlag(self.flag, partial(setattr, self, "flag")))

    def _register(self) -> None:
        players = self.arcade.school.players
        nickname, password = self.nickname.text, self.password.text
        named = bool(nickname or password)  # a password is no use without a name to type with it
        if named:
            job = partial(players.register, nickname, self.face, self.flag, self.age_band, password)
        else:
            job = partial(players.register_alias, self.alias, self.flag, self.age_band)
        # With or without a password, nicknames go to one thread, so two seats cannot take the same.
        self.in_background(job, self._registered, self._refuse, wait=True, cpu_bound=named)

    def _registered(self, player: Player) -> None:
        self.close()  # if the room turns them away, Ready must not make a second account
        sign_in(self.arcade, player, self.on_signed_in)

    def _refuse(self, why: str) -> None:
        self.problem, self.focus = why, "nickname"
