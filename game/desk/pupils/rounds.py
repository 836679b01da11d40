"""One round as the teacher sees it, with why it counts or not, and its corrections."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from game.desk.common.dialogs import Ask, DeskDialog
from game.desk.common.finder import PlayerFinder, group_of
from game.desk.common.items import Label, ListRow, PushButton, headline
from game.desk.common.layouts import Prompt
from game.i18n import _, date_in_words
from game.minigames.values import MODE_NAMES
from game.school.model import Player, Reason, StoredRound
from game.school.rules.wording import REASONS
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import INK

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


def when(played_at: str) -> str:
    moment = datetime.fromisoformat(played_at)
    return f"{date_in_words(moment)}, {moment:%H:%M}"


def round_row(arcade: Arcade, player: Player, played: StoredRound) -> ListRow:
    here = played.event == arcade.event.id
    note = _(REASONS[played.reason])
    if not here or played.reason is Reason.NOT_CONTEST:
        mode = _(MODE_NAMES.get(played.play.mode, played.play.mode))
        note = joined(mode if here else _("Another event"), when(played.played_at))
    return ListRow(
        f"round:{played.id}",
        what_happened(arcade, played),
        note,
        lambda: arcade.app.push(RoundCard(arcade, player, played)),
        icon=ICONS[played.status] if here else "clock-counter-clockwise",
        chosen=here and played.status == "counted",
    )


class RoundCard(DeskDialog):
    def __init__(self, arcade: Arcade, player: Player, played: StoredRound) -> None:
        super().__init__("cancel")
        self.arcade = arcade
        self.player = player
        self.played = played

    def content(self) -> Prompt:
        played = self.played
        mode = _(MODE_NAMES.get(played.play.mode, played.play.mode))
        where = joined(mode, self.arcade.school.pcs.name_of(played.pc), when(played.played_at))
        hint = _(
            "A void round counts for nothing and gives its try back. You can restore it later."
        )
        return Prompt(
            self.player.name,
            headline(what_happened(self.arcade, played), 28, align="centre"),
            Label(where, align="centre", height=28),
            Label(_(REASONS[played.reason]), 24, INK, heavy=True, align="centre", height=56),
            Label(hint, align="centre", height=30),
            problem=self.problem,
            actions=self._actions(),
            width=1100,
        )

    def _actions(self) -> Iterator[PushButton]:
        played, rounds = self.played, self.arcade.school.rounds
        yield self.cancel_button()
        if played.status == "void":
            restore = partial(rounds.void, played.id, False)
            yield PushButton("restore", _("Restore the round"), partial(self.submit, restore))
        else:
            void = partial(rounds.void, played.id, True)
            yield PushButton("void", _("Void the round"), partial(self.submit, void))
        yield PushButton("move", _("Move to another player"), self._find)
        if played.reason is Reason.NO_TRIES:
            count = partial(rounds.prefer, played.id)
            yield PushButton("count", _("Count this one"), partial(self.submit, count))

    def _find(self) -> None:
        self.app.push(PlayerFinder(self.arcade, _("Who played this round?"), self._ask_move))

    def _ask_move(self, owner: Player) -> None:
        def move() -> None:
            job = partial(self.arcade.school.rounds.move, self.played.id, owner.id)
            self.app.show(*self.app.planned[: self.app.planned.index(self) + 1])
            self.submit(job)

        text = _("It becomes a round of {name} ({group}).", name=owner.name, group=group_of(owner))
        play, division = self.played.play, self.arcade.event.division_of(owner)
        theirs = division.options.get(play.game) if division else None
        if play.ranked and theirs and theirs != play.options:
            text += "\n\n" + _(
                "Their age group plays with other options, so it would have a podium of its own. "
                "It is fairer to void it and let them play again."
            )
        self.app.push(Ask(_("Move the round?"), text, _("Move it"), move))
