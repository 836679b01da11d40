"""The list of players, and the page of one of them."""

from collections.abc import Iterator
from functools import partial

from game.desk.common.controls import line
from game.desk.common.dialogs import Ask, AskText, Choose, Note
from game.desk.common.finder import Finder, group_of
from game.desk.common.page import DeskPage
from game.desk.common.progress_bar import with_progress
from game.desk.pupils.player_form import PlayerForm
from game.desk.pupils.rounds import RoundCard, round_line
from game.i18n import _, plural
from game.minigames.contract import CONTEST
from game.school.model import Player, StoredRound
from game.shell.arcade import Arcade
from game.shell.entry.login import LONGEST_PASSWORD
from game.shell.labels import ages, joined
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import MUTED, SUN
from game.ui.widgets import Button, Typed, Widget

EXTRA_TIME = (100, 125, 150, 200)


class PlayersPage(Finder):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, _("Players"), lambda who: self.app.push(PlayerPage(arcade, who)))

    def widgets(self) -> Iterator[Widget]:
        yield from super().widgets()
        box = self.corner.right(340)
        yield Button("add", _("Add a pupil"), box, self._add, icon="user-plus", size=24, colour=SUN)

    def _add(self) -> None:
        known = self.group in self.school.players.classes()
        self.app.push(PlayerForm(self.school, None, self.group if known else ""))


def _extra_time(percent: int) -> str:
    return _("{n}% more time", n=percent - 100) if percent > 100 else _("No extra time")


class PlayerPage(DeskPage):
    def __init__(self, arcade: Arcade, player: Player) -> None:
        super().__init__(arcade, "edit")
        self.player = player
        self.event = arcade.event
        self.tries: int | None = None

    def shown(self) -> None:
        self.in_background(self._read, self._loaded, self.refuse)

    def _read(self) -> tuple[Player, list[StoredRound], int | None]:
        rounds, who, arcade = self.school.rounds, self.player.id, self.arcade
        games = [game for game in arcade.open_games() if CONTEST in arcade.open_modes(game)]
        left = [rounds.tries_left(who, game.id) or 0 for game in games]
        tries = sum(left) if left and self.event.tries else None
        return self.school.players.need(who), rounds.of_player(who)[::-1], tries

    def _loaded(self, found: tuple[Player, list[StoredRound], int | None]) -> None:
        self.player, self.pager.items, self.tries = found

    def _parts(self) -> list[Box]:
        return self.body.columns((2, 3), 22)

    def widgets(self) -> Iterator[Widget]:
        card, rounds = self._parts()
        player = self.player
        edit = _("Change the name or class") if player.kind == "pupil" else _("Change the name")
        time = _extra_time(player.time_percent) if player.time_percent > 100 else _("Extra time")
        actions = [
            ("edit", edit, "pencil-simple", self._edit),
            ("time", time, "hourglass", self._ask_time),
        ]
        if self.tries is not None:
            actions.append(("grant", _("Grant another try"), "plus-circle", self._ask_grant))
        if player.kind != "pupil":
            actions.append(("password", _("Reset the password"), "key", self._ask_password))
        actions.append(("erase", _("Erase this player"), "trash", self._ask_erase))
        boxes = card.inset(24).trim(top=160, bottom=4).top(356).rows(5, 16)
        for (name, label, icon, action), box in zip(actions, boxes, strict=False):
            yield line(name, label, box, action, icon=icon)
        for played, box in self.cells(rounds.inset(24).trim(top=40), 1, 64):
            card_of = partial(self._open, played)
            yield round_line(self.arcade, played, box, card_of, self.event.id)
        yield from self.pager.buttons(self.corner.right(240))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Player"))
        card, rounds = self._parts()
        canvas.sticker(card)
        player, top = self.player, card.inset(24).top(140)
        pictures.portrait(canvas, player.portrait, top.left(110))
        words = top.trim(left=126)
        canvas.text(player.name, words.top(68), 27, align="left", may_cut=True)
        division = self.event.division_of(player)
        lines = [joined(group_of(player), ages(division.age_band if division else player.age_band))]
        if self.event.aliases:
            lines.append(self.arcade.person(player).name)
        if self.tries is not None:
            lines.append(plural("{n} ranked try left", "{n} ranked tries left", self.tries))
        for text, row in zip(lines, words.bottom(72).rows(3), strict=False):
            canvas.text(text, row, 19, MUTED, align="left", heavy=False, may_cut=True)
        room = titled_card(canvas, rounds, _("Rounds: choose one to void it or move it"))
        self.pager.paint(canvas, self.corner.right(240))
        if not self.pager.items:
            canvas.note(_("No rounds on this PC yet."), room, 24)

    def _open(self, played: StoredRound) -> None:
        self.app.push(RoundCard(self.arcade, self.player, played))

    def _edit(self) -> None:
        self.app.push(PlayerForm(self.school, self.player))

    def _ask_time(self) -> None:
        def pick(percent: str) -> None:
            change = self.school.players.change
            self.store(partial(change, self.player.id, time_percent=int(percent)))

        labels = {str(percent): _extra_time(percent) for percent in EXTRA_TIME}
        text = _("It slows this player's clock and rivals from now on. It never shows in public.")
        chosen = str(self.player.time_percent)
        self.app.push(Choose(_("Extra time"), labels, pick, chosen=chosen, text=text))

    def _ask_grant(self) -> None:
        text = _(
            "{name} gets one more ranked try in each game, and the best round counts. "
            "If a try was set aside, that is the one that now counts.",
            name=self.player.name,
        )
        grant = partial(self.store, partial(self.school.rounds.grant_try, self.player.id))
        self.app.push(Ask(_("Grant another try"), text, _("Grant it"), grant))

    def _ask_password(self) -> None:
        def saved(password: str) -> None:
            text = (
                _("The new password works on this PC.")
                if password
                else _("No password is needed now.")
            )
            self.app.push(Note(_("Saved"), text))

        label, typed = (
            _("New password, or nothing to need none"),
            Typed(limit=LONGEST_PASSWORD, secret=True),
        )
        save = partial(self.school.players.set_password, self.player.id)
        self.app.push(AskText(_("Reset the password"), label, typed, save, saved))

    def _ask_erase(self) -> None:
        def erased(leftovers: str) -> None:
            if leftovers:
                self.app.push(Note(_("Not everything is erased"), leftovers))

        def erase() -> None:
            school, who = self.school, self.player.id
            self.close()
            with_progress(self.app, _("Erasing…"), lambda _report: school.erase_player(who), erased)

        text = _(
            "{name} and all their rounds are erased from this PC and its backups, "
            "and from any PC that merges its results. This cannot be undone.",
            name=self.player.name,
        )
        if self.player.kind == "builtin":
            text = _(
                "A built-in account stays, but all its rounds are erased. This cannot be undone."
            )
        self.app.push(Ask(_("Erase this player?"), text, _("Erase"), erase))
