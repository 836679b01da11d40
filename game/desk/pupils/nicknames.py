"""Approving the nicknames that guests have typed, since no list of words can stop a pun."""

from collections.abc import Sequence
from functools import partial

from game.desk.common.items import Notice, PushButton
from game.desk.common.layouts import Frame, Listing
from game.desk.common.page import DeskPage
from game.desk.pupils.editing import PlayerForm
from game.i18n import _
from game.school.model import Player
from game.shell.arcade import Arcade


class Nicknames(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        # Approved names stay listed while the page is open, so that a slip can be undone.
        self.waiting = [player.id for player in self.school.players.awaiting_approval()]

    def content(self) -> Frame:
        players = list(filter(None, map(self.school.players.get, self.waiting)))
        self.pager.items = players
        # Only those on view, since the teacher has not read the others.
        unread = [player for player in self.pager.visible if not player.approved]
        approve_all = partial(self._approve, unread, True)
        return Frame(
            _("Nicknames"),
            Listing(players, self._row, columns=2, row_height=76),
            hint=_("In an event, public screens show an alias until you approve a typed nickname."),
            main=PushButton("all", _("Approve all these"), approve_all, enabled=bool(unread)),
        )

    def _row(self, player: Player) -> Notice:
        label = _("Approved") if player.approved else _("Approve")
        flip = partial(self._approve, [player], not player.approved)
        approve = PushButton(f"approve:{player.id}", label, flip, chosen=player.approved)
        form = self.opens(lambda arcade: PlayerForm(arcade.school, player))
        edit = PushButton(f"edit:{player.id}", "", form, icon="pencil-simple")
        return Notice(player.name, portrait=player.face, buttons=[approve, edit], may_cut=True)

    def _approve(self, players: Sequence[Player], approved: bool) -> None:
        changes = {player.id: {"approved": approved} for player in players}
        self.store(partial(self.school.players.change_many, changes))
