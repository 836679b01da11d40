"""Finding a player by class or by typing."""

from collections.abc import Callable, Iterator
from functools import partial

from game.desk.common.controls import dropdown, label_above, line
from game.desk.common.dialogs import Choose
from game.desk.common.page import DeskPage
from game.engine.input import Input, Text
from game.i18n import _, plural
from game.letters import fold
from game.school.model import Player
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import MUTED
from game.ui.widgets import Field, Typed, Widget


def group_of(player: Player) -> str:
    others = {"pupil": _("No class"), "guest": _("Guest"), "builtin": _("Built-in account")}
    return player.school_class or others[player.kind]


def _plain(text: str) -> str:
    """For a teacher in a hurry, "nunez" finds Núñez."""
    return fold(text).replace("ñ", "n").replace("ç", "c")


class Finder(DeskPage):
    def __init__(self, arcade: Arcade, title: str, pick: Callable[[Player], object]) -> None:
        super().__init__(arcade, "search")
        self.title = title
        self.pick = pick
        self.search = Typed(limit=40)
        self.group = ""  # all of them
        self.groups: list[str] = []
        self.played: set[str] = set()
        self._index: list[tuple[str, str, Player]] = []

    def shown(self) -> None:
        self.in_background(self._read, self._loaded)

    def _read(self) -> tuple[list[tuple[str, str, Player]], list[str], set[str]]:
        players = sorted(self.school.players.all(), key=lambda player: player.kind != "pupil")
        index = [(_plain(f"{p.name} {p.username} {group_of(p)}"), group_of(p), p) for p in players]
        groups = dict.fromkeys([*self.school.players.named_classes(), *(row[1] for row in index)])
        return index, list(groups), self.school.rounds.who_played(self.arcade.event.id)

    def _loaded(self, found: tuple[list[tuple[str, str, Player]], list[str], set[str]]) -> None:
        self._index, self.groups, self.played = found
        self._filter()

    def _filter(self) -> None:
        words = _plain(self.search.text).split()
        self.pager.items = [
            player
            for text, group, player in self._index
            if self.group in ("", group) and all(word in text for word in words)
        ]

    def handle(self, event: Input) -> None:
        before = self.search.text
        if isinstance(event, Text) and event.char != " ":
            self.focus = "search"
        super().handle(event)
        if self.search.text != before:
            self.pager.page = 0
            self._filter()

    def _filters(self) -> list[Box]:
        return self.body.trim(top=22).top(58).columns((2, 1), 14)

    def widgets(self) -> Iterator[Widget]:
        search, group = self._filters()
        yield Field("search", _("Type part of a name"), search, self.search, self._enter)
        yield dropdown("class", self.group or _("Everyone"), group, self._ask_group)
        for player, box in self.cells(self.body.trim(top=102, bottom=76), 3, 62):
            yield line(
                f"player:{player.id}",
                player.name,
                box,
                partial(self.pick, player),
                portrait=player.portrait,
                note=group_of(player),
                mark="check-circle" if player.id in self.played else "",
                may_cut=True,
            )
        yield from self.pager.buttons(self.foot.bottom(54).right(260))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, self.title)
        label_above(canvas, _("Class"), self._filters()[1])
        foot = self.foot.bottom(54)
        self.pager.paint(canvas, foot.right(260))
        count = plural("{n} player", "{n} players", len(self.pager.items))
        canvas.text(count, foot.left(260), 22, align="left")
        canvas.icon("check-circle", foot.trim(left=280).left(28).centre, 26, MUTED)
        canvas.note(_("Has already played"), foot.trim(left=316, right=280), align="left")
        if self._index and not self.pager.items:
            canvas.note(_("Nobody matches that."), self.body.centred(h=60), 26)

    def _enter(self) -> None:
        if len(self.pager.items) == 1:
            self.pick(self.pager.items[0])
        elif self.pager.items:
            self.focus = f"player:{self.pager.visible[0].id}"

    def _ask_group(self) -> None:
        def pick(group: str) -> None:
            self.group, self.pager.page = group, 0
            self._filter()

        labels = {"": _("Everyone")} | {group: group for group in self.groups}
        self.app.push(Choose(_("Class"), labels, pick, chosen=self.group))
