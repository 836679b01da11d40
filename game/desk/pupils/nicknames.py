"""Approving the nicknames that guests have typed, since no list of words can stop a pun."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.page import DeskPage
from game.desk.pupils.editing import PlayerForm
from game.i18n import _
from game.school.model import Player
from game.shell.arcade import Arcade
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import SUN
from game.ui.widgets import Button, Widget


class Nicknames(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        # They stay put while the page is open, so that a slip can be taken back.
        self.waiting = [player.id for player in self.school.players.awaiting_approval()]

    def reload(self) -> None:
        self.pager.items = list(filter(None, map(self.school.players.get, self.waiting)))

    def _rows(self) -> Iterator[tuple[Player, Box]]:
        return self.cells(self.body.trim(bottom=88), 2, 76)

    def widgets(self) -> Iterator[Widget]:
        for player, row in self._rows():
            approve, edit = row.inset(12, 0).right(236).centred(h=52).columns((3, 1), 12)
            yield Button(
                f"approve:{player.id}", _("Approved") if player.approved else _("Approve"), approve,
                partial(self._approve, [player], not player.approved),
                size=21, chosen=player.approved,
            )  # fmt: skip
            form = partial(self._edit, player)
            yield Button(f"edit:{player.id}", "", edit, form, icon="pencil-simple")
        # Only those on the screen: the teacher has not read the others.
        unread = [player for player in self.pager.visible if not player.approved]
        label, approve_all = _("Approve all these"), partial(self._approve, unread, True)
        yield Button(
            "all", label, self.foot.right(360), approve_all, colour=SUN, enabled=bool(unread)
        )
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Nicknames"))
        self.pager.paint(canvas, self.corner.right(240))
        for player, row in self._rows():
            canvas.sticker(row, shadow=0)
            pictures.portrait(canvas, player.face, row.left(76).inset(12))
            canvas.text(player.name, row.trim(8, 8, 76, 260), 24, align="left", may_cut=True)
        text = _("In an event, public screens show an alias until you approve a typed nickname.")
        canvas.note(text, self.foot.trim(right=380), align="left")

    def _approve(self, players: list[Player], approved: bool) -> None:
        changes = {player.id: {"approved": approved} for player in players}
        self.store(partial(self.school.players.change_many, changes))

    def _edit(self, player: Player) -> None:
        self.app.push(PlayerForm(self.school, player))
