"""Two secret pictures, which keep classmates out of what a pupil has earned."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _
from game.refusal import Refusal
from game.school.model import Player
from game.school.rules.names import short_name
from game.shell.arcade import Arcade
from game.shell.turn import Turn
from game.ui import emoji
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.motion import shake
from game.ui.parts import Page, heading
from game.ui.theme import INK, MUTED, PAPER, RED, SUN, WHITE
from game.ui.widgets import Action, Button, Widget

# Pupils keep these names, and remember their places.
PICTURES = (
    "red-apple", "bicycle", "sun", "fish", "pizza", "key", "cactus", "drum",
    "umbrella", "banana", "house", "soccer-ball", "lady-beetle", "rainbow", "ice-cream", "pencil",
)  # fmt: skip
SHAKE_MS = 400


def may_have_secret(arcade: Arcade, player: Player) -> bool:
    """Whether they can choose pictures now. Anyone with a password has no need of them."""
    return arcade.is_ordinary_day and not arcade.school.players.has_password(player.id)


def offer_secret(arcade: Arcade, turn: Turn, then: Action) -> None:
    """Have a pupil who has earned stars choose their pictures, at most once a turn, and go on."""
    player = turn.player
    lacks = player.kind == "pupil" and not arcade.school.belongings.has_secret(player.id)
    if lacks and may_have_secret(arcade, player) and not (turn.offered_secret or turn.is_up):
        turn.offered_secret = True
        arcade.app.push(ChooseSecret(arcade, player, then))
    else:
        then()


class PicturePad(Page):
    """The player, a slot for each of two pictures, and the pictures to tap, in either order."""

    ignores_hammered_keys = True

    def __init__(self, arcade: Arcade, player: Player, then: Action) -> None:
        super().__init__(f"picture:{PICTURES[0]}")
        self.arcade = arcade
        self.player = player
        self.then = then
        self.tapped: list[str] = []
        self.problem = ""
        self._refused_at = float(-SHAKE_MS)

    def two_tapped(self, pictures: list[str]) -> None:
        raise NotImplementedError

    def _tap(self, picture: str) -> None:
        self.problem = ""
        if picture not in self.tapped:
            self.tapped.append(picture)
        if len(self.tapped) == 2:
            pictures, self.tapped = self.tapped, []
            self.two_tapped(pictures)

    def refuse(self, why: str) -> None:
        self.problem, self._refused_at = why, self.age
        self.app.sound.play("wrong")
        self.animate(SHAKE_MS)

    def finish(self) -> None:
        self.close()
        self.then()

    def clicked(self, name: str) -> None:
        """The focus stays where it is: its ring would show the queue what was tapped."""

    @property
    def pad(self) -> Box:
        return self.body.trim(top=250).centred(h=310)

    def widgets(self) -> Iterator[Widget]:
        for picture, box in zip(PICTURES, self.pad.grid(8, 2, 18), strict=True):
            face = partial(_paint_picture, picture)
            yield Button(f"picture:{picture}", "", box, partial(self._tap, picture), face=face)
        yield self.back_button()

    def paint_slots(self, canvas: Canvas, title: str, shown: list[str]) -> None:
        """Draw all but the pad. The slots hold the pictures `shown`, or else a dot for each tap."""
        heading(canvas, self.area.trim(right=220), title, short_name(self.player))
        face, *slots = self.body.top(180).centred(640, 170).columns(3, 65)
        avatar(canvas, self.arcade.person(self.player), face.inset(10))
        canvas.icon("lock", (face.x2 + 30, face.centre[1]), 44)
        wobble = shake(self.progress(self._refused_at, SHAKE_MS))
        for number, slot in enumerate(slot.move(wobble, 0) for slot in slots):
            is_full = number < len(shown or self.tapped)
            canvas.sticker(slot, WHITE if is_full else PAPER, radius=28, shadow=0)
            if number < len(shown):
                _paint_picture(shown[number], canvas, slot)
            else:
                icon, ink = ("circle", INK) if is_full else ("question", MUTED)
                canvas.icon(icon, slot.centre, 80, ink)
        canvas.text(self.problem, self.body.trim(top=190).top(50), 26, RED, heavy=False)


class AskSecret(PicturePad):
    def two_tapped(self, pictures: list[str]) -> None:
        try:
            self.arcade.school.belongings.check_secret(self.player.id, pictures)
        except Refusal as why:
            self.refuse(str(why))
        else:
            self.finish()

    def step(self) -> None:
        if not self.arcade.school.belongings.has_secret(self.player.id):  # a teacher has reset it
            self.finish()

    def paint(self, canvas: Canvas) -> None:
        self.paint_slots(canvas, _("Tap your two secret pictures"), [])


class ChooseSecret(PicturePad):
    """Tap two, look at them, then tap them again from memory. Going back chooses none."""

    def __init__(self, arcade: Arcade, player: Player, then: Action) -> None:
        super().__init__(arcade, player, then)
        self.chosen: list[str] = []
        self.looking = False

    def two_tapped(self, pictures: list[str]) -> None:
        if sorted(pictures) == sorted(self.chosen):
            job = partial(self.arcade.school.belongings.choose_secret, self.player.id, pictures)
            self.in_background(job, self._stored, lambda _why: self.finish(), wait=True)
            return
        if self.chosen:
            self.refuse(_("Not quite. Look at them again."))
        self.chosen, self.looking, self.focus = self.chosen or pictures, True, "done"

    def _stored(self, _none: None) -> None:
        self.app.sound.play("sticker")
        self.finish()

    def _show_pad(self, chosen: list[str]) -> None:
        self.chosen, self.looking, self.problem = chosen, False, ""
        self.focus = f"picture:{PICTURES[0]}"

    def back(self) -> None:
        self.finish()

    def widgets(self) -> Iterator[Widget]:
        if not self.looking:
            yield from super().widgets()
            return
        change, done = self.pad.bottom(150).centred(760, 90).columns(2, 30)
        others, keep = partial(self._show_pad, []), partial(self._show_pad, self.chosen)
        yield Button("change", _("Choose others"), change, others, icon="arrows-clockwise")
        yield Button("done", _("Got it!"), done, keep, icon="check-fat", colour=SUN, size=32)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        if self.looking:
            self.paint_slots(canvas, _("Remember them, and tell nobody"), self.chosen)
            why = _("They keep your stars safe. You will tap them each time you come.")
            canvas.text(why, self.pad.top(130).centred(640), 30, heavy=False)
        elif self.chosen:
            self.paint_slots(canvas, _("Now tap the same two again"), [])
        else:
            self.paint_slots(canvas, _("Choose two secret pictures"), self.tapped)


def _paint_picture(picture: str, canvas: Canvas, box: Box) -> None:
    emoji.draw(canvas, f"secrets/{picture}", box.inset(16))
