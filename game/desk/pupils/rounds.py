"""One round as the teacher sees it, with why it counts or not, and its corrections."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from game.desk.common.controls import line
from game.desk.common.dialogs import Ask, DeskDialog
from game.desk.common.finder import Finder, group_of
from game.i18n import _, date_in_words
from game.minigames.contract import MODE_NAMES
from game.school.model import Player, Reason, StoredRound
from game.school.wording import REASONS
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import CREAM, WHITE
from game.ui.widgets import Action, Button, Widget

ICONS = {
    "counted": "check-circle",
    "unranked": "circle",
    "void": "prohibit",
    "over_limit": "warning",
}


def what_happened(arcade: Arcade, played: StoredRound) -> str:
    play = played.play
    title, category, score = arcade.describe(play.game, play.options, play.score)
    return joined(title, category, score)


def _when(played: StoredRound) -> str:
    moment = datetime.fromisoformat(played.played_at)
    return f"{date_in_words(moment)}, {moment:%H:%M}"


def round_line(
    arcade: Arcade, played: StoredRound, box: Box, action: Action, event_id: str
) -> Button:
    here = played.event == event_id
    note = _(REASONS[played.reason])
    if not here or played.reason is Reason.NOT_CONTEST:
        mode = _(MODE_NAMES.get(played.play.mode, played.play.mode))
        note = joined(mode if here else _("Another event"), _when(played))
    return line(
        f"round:{played.id}",
        what_happened(arcade, played),
        box,
        action,
        icon=ICONS[played.status] if here else "clock-counter-clockwise",
        note=note,
        colour=CREAM if here and played.status == "counted" else WHITE,
        may_cut=True,
    )


class RoundCard(DeskDialog):
    def __init__(self, arcade: Arcade, player: Player, played: StoredRound) -> None:
        super().__init__(player.name, (1100, 470), "cancel")
        self.arcade = arcade
        self.player = player
        self.played = played

    def widgets(self) -> Iterator[Widget]:
        surplus, rounds = self.played.reason is Reason.NO_TRIES, self.arcade.school.rounds
        cancel, void, move, *last = self.button_row.columns((2, 3, 3, 3)[: 3 + surplus], 20)
        yield Button("cancel", _("Cancel"), cancel, self.back)
        if surplus:
            count = partial(self._correct, partial(rounds.prefer, self.played.id))
            yield Button("count", _("Count this one"), last[0], count, size=24)
        if self.played.status == "void":
            yield Button(
                "restore", _("Restore the round"), void, partial(self._void, False), size=24
            )
        else:
            yield Button("void", _("Void the round"), void, partial(self._void, True), size=24)
        yield Button("move", _("Move to another player"), move, self._find, size=24)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        canvas.text(what_happened(self.arcade, self.played), self.body.top(44), 28)
        play, pc = self.played.play, self.arcade.school.pcs.name_of(self.played.pc)
        mode = _(MODE_NAMES.get(play.mode, play.mode))
        canvas.note(joined(mode, pc, _when(self.played)), self.body.trim(top=46).top(34))
        canvas.text(_(REASONS[self.played.reason]), self.body.trim(top=86).top(60), 24)
        text = _(
            "A void round counts for nothing and gives its try back. You can restore it later."
        )
        canvas.note(text, self.body.trim(top=150).top(56))

    def _correct(self, job: Action) -> None:
        self.in_background(job, lambda _done: self.close(), self.complain, wait=True)

    def _void(self, void: bool) -> None:
        self._correct(partial(self.arcade.school.rounds.void, self.played.id, void))

    def _find(self) -> None:
        self.app.push(Finder(self.arcade, _("Who played this round?"), self._ask_move))

    def _ask_move(self, owner: Player) -> None:
        def move() -> None:
            job = partial(self.arcade.school.rounds.move, self.played.id, owner.id)
            self.app.show(*self.app.planned[: self.app.planned.index(self) + 1])
            self._correct(job)

        text = _("It becomes a round of {name} ({group}).", name=owner.name, group=group_of(owner))
        play, division = self.played.play, self.arcade.event.division_of(owner)
        theirs = division.options.get(play.game) if division else None
        if play.ranked and theirs and theirs != play.options:
            text += "\n\n" + _(
                "Their age group plays with other options, so it would have a podium of its own. "
                "It is fairer to void it and let them play again."
            )
        self.app.push(Ask(_("Move the round?"), text, _("Move it"), move))
