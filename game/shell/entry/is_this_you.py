"""Asks a child to confirm the name that they tapped, and lets them change their picture."""

from collections.abc import Iterator
from functools import partial

from game.i18n import _
from game.minigames.contract import CONTEST, PRACTICE
from game.person import Person
from game.school.model import Player
from game.shell.arcade import Arcade
from game.shell.entry.pickers import PickFace, paint_face
from game.shell.entry.signing_in import OnSignedIn, sign_in
from game.shell.labels import goes_by_alias, joined
from game.shell.play.eligibility import Eligibility, read_eligibility
from game.ui.avatars import avatar
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog
from game.ui.layout import Box
from game.ui.theme import MUTED, SUN
from game.ui.widgets import Button, Widget


class IsThisYou(Dialog):
    """If only one game and mode is open, Yes starts the round, so this shows the tries left."""

    def __init__(self, arcade: Arcade, player: Player, on_signed_in: OnSignedIn) -> None:
        # A second player's round is already chosen.
        self.only = None if arcade.turn or player.kind != "pupil" else arcade.only_choice()
        game, mode = self.only or (None, "")
        self.offers_pair = game is not None and game.has_pair_mode and mode != PRACTICE
        super().__init__(_("Is this you?"), (880 if self.offers_pair else 640, 570), "yes")
        self.arcade = arcade
        self.player = player
        self.on_signed_in = on_signed_in
        self.tries = Eligibility()

    def shown(self) -> None:
        if self.only and self.only[1] == CONTEST:
            job = partial(read_eligibility, self.arcade.school, self.player.id, self.only[0].id)
            self.in_background(job, partial(setattr, self, "tries"))

    def widgets(self) -> Iterator[Widget]:
        no, *between, yes = self.button_row.columns((2, 4, 4) if self.offers_pair else 2, 22)
        yield Button("cancel", _("No"), no, self.back, icon="x")
        for box in between:
            yield Button("pair", _("Two players"), box, partial(self._begin, True), icon="users")
        yield Button(
            "yes",
            _("Yes, it's me!"),
            yes,
            partial(self._begin, False),
            icon="check-fat",
            colour=SUN,
        )
        if not self._is_locked:
            face = partial(paint_face, self.player.face)
            yield Button(
                "face", "", self._picture, self._pick_face, face=face, badge="pencil-simple"
            )

    @property
    def _picture(self) -> Box:
        return self.body.top(190).centred(190)

    @property
    def _is_locked(self) -> bool:
        """Whether they have secret pictures. Then nobody changes their face from here."""
        return self.arcade.school.belongings.has_secret(self.player.id)

    def _pick_face(self) -> None:
        by_alias = goes_by_alias(self.player, self.arcade.event)
        self.app.push(PickFace(self.player.face, self._picked, by_alias=by_alias))

    def _picked(self, face: int) -> None:
        """Store the new face at once, since the alias changes with the animal."""
        self.focus = "yes"
        job = partial(self.arcade.school.players.change, self.player.id, face=face)
        self.in_background(
            job, partial(setattr, self, "player"), lambda _why: self.close(), wait=True
        )

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        player, body = self.player, self.body
        if self._is_locked:
            wears = self.arcade.school.belongings.worn(player.id)
            avatar(canvas, Person("", player.face, "").wearing(wears), self._picture.inset(16))
        name = self.arcade.person(player).name if player.kind == "guest" else player.name
        canvas.text(name, body.trim(top=204).top(70), 32, may_cut=True)
        alias = self.arcade.person(player).name if self.arcade.event.aliases else ""
        known_as = _("Today you are {alias}", alias=alias) if alias not in ("", name) else ""
        line = joined(player.school_class, known_as)
        canvas.text(line, body.trim(top=274).top(34), 24, MUTED, heavy=False, may_cut=True)
        if self.tries.finalist:
            canvas.text(_("You're in the final!"), body.bottom(46), 26)
        elif self.tries.tries_left is not None and not self.arcade.room.holds_player():
            canvas.text(self.tries.in_words(), body.bottom(46), 22)

    def _begin(self, with_a_friend: bool) -> None:
        sign_in(self.arcade, self.player, self.on_signed_in, with_a_friend=with_a_friend)
