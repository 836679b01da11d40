"""The tries past the limit, and the rule that set them aside."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.controls import line
from game.desk.common.finder import group_of
from game.desk.common.page import DeskPage
from game.desk.pupils.players import PlayerPage
from game.desk.pupils.rounds import what_happened
from game.i18n import _
from game.school.model import Player, StoredRound
from game.school.rankings import pc_name
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.theme import CREAM
from game.ui.widgets import Widget


class SetAside(DeskPage):
    def shown(self) -> None:
        self.in_background(self._read, partial(setattr, self.pager, "items"))

    def _read(self) -> list[tuple[Player, StoredRound]]:
        players, rounds = self.school.players.by_id(), self.school.rounds
        return [
            (players[r.player], r)
            for r in rounds.set_aside(self.arcade.event.id)
            if r.player in players
        ]

    def widgets(self) -> Iterator[Widget]:
        for (player, played), box in self.cells(self.body.trim(top=196), 2, 64):
            yield line(
                f"round:{played.id}",
                joined(player.name, group_of(player)),
                box,
                partial(self._open, player),
                portrait=player.portrait,
                note=joined(what_happened(self.arcade, played), pc_name(played.pc)),
                may_cut=True,
            )
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def _open(self, player: Player) -> None:
        self.app.push(PlayerPage(self.arcade, player))

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Tries set aside"))
        self.pager.paint(canvas, self.corner.right(240))
        card = self.body.top(172)
        canvas.sticker(card, CREAM)
        canvas.icon("info", card.left(92).centre, 44)
        rule = _(
            "A pupil who plays on two PCs can go past the limit. Each PC numbers its rounds as "
            "they are played, and the pupil's tries with the lowest numbers count. Clocks and "
            "scores play no part."
        )
        remedy = _(
            "To make one of these count, grant another try or void the round that counts now."
        )
        room = card.trim(12, 12, 88, 24)
        canvas.text(f"{rule}\n{remedy}", room, 22, align="left", heavy=False)
        if not self.pager.items:
            canvas.note(_("No tries have been set aside."), self.body.trim(top=196), 26)
