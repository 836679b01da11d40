"""Where stars buy things for a player's animal, and where it is dressed."""

from collections.abc import Callable, Iterator
from functools import partial

from game.i18n import N_, _, plural
from game.shell.arcade import Arcade
from game.shell.entry.secret import ChooseSecret, may_have_secret
from game.shell.turn import Turn
from game.things import HAT, RIDE, THINGS, TOY, Thing
from game.ui import emoji, motion
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, bar, heading
from game.ui.theme import CREAM, INK, MUTED, NIGHT, STONE, SUN, WHITE
from game.ui.widgets import Button, Widget

SHELVES = {
    HAT: (N_("To wear"), "billed-cap"),
    RIDE: (N_("To ride"), "racing-car"),
    TOY: (N_("To carry"), "guitar"),
}


def open_shop(arcade: Arcade, turn: Turn, thing: Thing | None = None) -> None:
    arcade.app.push(Shop(arcade, turn, thing))


def paint_stars(canvas: Canvas, box: Box, count: int | None, size: float = 30) -> None:
    """A star and a number, side by side in the middle of the box."""
    text = "" if count is None else str(count)
    room = box.centred(min(box.w - 8, size * 1.3 + 10 + canvas.measure(text, size)), size * 1.3)
    emoji.draw(canvas, "shell/star", room.left(room.h))
    canvas.text(text, room.trim(left=room.h + 4), size)


class Shop(Page):
    """Pressing a thing that the player owns puts it on or takes it off. Any other is tried on."""

    def __init__(self, arcade: Arcade, turn: Turn, trying: Thing | None = None) -> None:
        self.arcade = arcade
        self.turn = turn
        self.belongings = arcade.school.belongings
        self.trying = trying
        self.shelf = trying.kind if trying else HAT
        self.stars: int | None = None
        self._bought_at = float(-motion.CONFETTI_MS)
        super().__init__(f"thing:{(trying or self._things()[0]).id}")

    def shown(self) -> None:
        job = partial(self.belongings.stars_left, self.turn.player.id)
        self.in_background(job, partial(setattr, self, "stars"))

    def _things(self) -> list[Thing]:
        return [thing for thing in THINGS.values() if thing.kind == self.shelf]

    def _can_pay(self, thing: Thing) -> bool:
        return thing.price <= (self.stars or 0)

    def _parts(self) -> list[Box]:
        """The animal and the shelves."""
        return self.body.columns((2, 3), 28)

    def widgets(self) -> Iterator[Widget]:
        (mirror, shelves), player = self._parts(), self.turn.player.id
        for kind, box in zip(SHELVES, shelves.top(70).columns(len(SHELVES), 14), strict=True):
            show, face = partial(setattr, self, "shelf", kind), partial(_paint_tab, kind)
            yield Button(f"shelf:{kind}", "", box, show, chosen=kind == self.shelf, face=face)
        owned, worn = self.belongings.owned(player), self.belongings.worn(player)
        for thing, box in zip(self._things(), shelves.trim(top=92).grid(4, 3, 16), strict=True):
            has = thing.id in owned
            fill = WHITE if has or self._can_pay(thing) else STONE
            yield Button(
                f"thing:{thing.id}",
                "",
                box,
                partial(self._pick, thing),
                colour=CREAM if thing == self.trying else fill,
                chosen=thing.id in worn,
                face=partial(self._paint_thing, thing, has),
            )
        foot = mirror.inset(28, 26).bottom(72)
        if self.trying and self._can_pay(self.trying):
            buy, face = partial(self._buy, self.trying), partial(_paint_price, self.trying)
            yield Button("buy", "", foot, buy, colour=SUN, face=face)
        elif not self.trying:
            yield Button("done", _("Ready!"), foot, self.back, icon="check-fat", colour=SUN)
        if may_have_secret(self.arcade, self.turn.player):
            box = self.area.top(58).trim(right=190).right(330)
            yield Button("secret", _("Secret pictures"), box, self._choose_secret, icon="lock")
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area.trim(right=540), _("My things"), _("They show in your races"))
        purse, mirror = self.area.top(58).right(170), self._parts()[0]
        canvas.sticker(purse, CREAM, radius=29, shadow=0)
        paint_stars(canvas, purse, self.stars)
        dark = self.app.teen_look
        canvas.sticker(mirror, NIGHT if dark else WHITE, radius=24)
        person, trying = self.arcade.person(self.turn.player), self.trying
        if trying:
            others = (each for each in person.wears if THINGS[each].kind != trying.kind)
            person = person.wearing((*others, trying.id))
        avatar(canvas, person, mirror.trim(bottom=110).centred(280, 280))
        if trying and not self._can_pay(trying):
            foot, stars = mirror.inset(28, 26).bottom(72), self.stars or 0
            more = plural("{n} more star", "{n} more stars", trying.price - stars)
            canvas.text(more, foot.top(38), 28, WHITE if dark else INK)
            bar(canvas, foot.bottom(28), stars / trying.price, SUN)

    def paint_over(self, canvas: Canvas) -> None:
        if not self.app.reduced_motion:
            motion.confetti(canvas, self.view.whole, self.age - self._bought_at)

    def _paint_thing(self, thing: Thing, has: bool, canvas: Canvas, box: Box) -> None:
        box = box.centred(h=min(box.h, 160))
        emoji.draw(canvas, f"things/{thing.id}", box.inset(12).trim(bottom=0 if has else 34))
        if not has:
            paint_stars(canvas, box.bottom(50), thing.price, 24)
            if not self._can_pay(thing):
                canvas.icon("lock", (box.x2 - 20, box.y + 22), 22, MUTED)

    def _pick(self, thing: Thing) -> None:
        player, self.trying = self.turn.player.id, None
        if thing.id in self.belongings.worn(player):
            self._store(partial(self.belongings.take_off, player, thing), self.shown)
        elif thing.id in self.belongings.owned(player):
            self._store(partial(self.belongings.buy, player, thing), self.shown)
        else:
            self.trying = thing

    def _buy(self, thing: Thing) -> None:
        self._store(partial(self.belongings.buy, self.turn.player.id, thing), self._bought)

    def _bought(self) -> None:
        self.trying, self.focus, self._bought_at = None, "done", self.age
        self.app.sound.play("sticker")
        self.animate(0 if self.app.reduced_motion else motion.CONFETTI_MS)
        self.shown()

    def _store(self, job: Callable[[], object], then: Callable[[], object]) -> None:
        """If another seat has spent the stars meanwhile, the new count shows why not."""
        self.in_background(job, lambda _none: then(), lambda _why: self.shown(), wait=True)

    def _choose_secret(self) -> None:
        self.app.push(ChooseSecret(self.arcade, self.turn.player, lambda: None))


def _paint_tab(kind: str, canvas: Canvas, box: Box) -> None:
    label, picture = SHELVES[kind]
    emoji.draw(canvas, f"things/{picture}", box.inset(14, 8).left(54))
    canvas.text(_(label), box.trim(6, 6, 76, 12), 24)


def _paint_price(thing: Thing, canvas: Canvas, box: Box) -> None:
    label, price = box.inset(20, 6).columns((3, 2))
    canvas.icon("check-fat", label.left(40).centre, 32)
    canvas.text(_("Buy"), label.trim(left=50), 30, align="left")
    canvas.sticker(price.inset(0, 4), WHITE, radius=26, shadow=0, outline=2)
    paint_stars(canvas, price, thing.price, 28)
