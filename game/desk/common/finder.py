"""Finding a player by class or by typing."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.desk.common.controls import dropdown, label_above, line
from game.desk.common.dialogs import Choose
from game.desk.common.page import DeskPage
from game.engine.input import Input, Text
from game.i18n import _, plural
from game.letters import fold
from game.school.model import Player
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import MUTED
from game.ui.widgets import Field, Widget

KINDS = ("pupil", "guest", "builtin")


def group_of(player: Player) -> str:
    others = {"pupil": _("No class"), "guest": _("Guest"), "builtin": _("Example user")}
    return player.school_class or others[player.kind]


def by_group(school: School) -> dict[str, list[Player]]:
    """The classes in their order, and then everyone else. Those who have left are in none."""
    groups: dict[str, list[Player]] = {name: [] for name in school.players.named_classes()}
    for player in sorted(school.players.all(), key=lambda player: KINDS.index(player.kind)):
        if not player.left:
            groups.setdefault(group_of(player), []).append(player)
    return groups


def head_count(players: Iterable[Player]) -> list[str]:
    """Each kind apart, so that the number of pupils is the same here as on every other page."""
    kinds = Counter("left" if player.left else player.kind for player in players)
    counts = (
        plural("{n} pupil", "{n} pupils", kinds["pupil"]),
        plural("{n} has left", "{n} have left", kinds["left"]) if kinds["left"] else "",
        plural("{n} guest", "{n} guests", kinds["guest"]) if kinds["guest"] else "",
        plural("{n} example user", "{n} example users", n) if (n := kinds["builtin"]) else "",
    )
    return list(filter(None, counts))


def _plain(text: str) -> str:
    """For a teacher in a hurry, "nunez" finds Núñez."""
    return fold(text).replace("ñ", "n").replace("ç", "c")


class FinderLine(NamedTuple):
    player: Player
    group: str
    words: str  # what a search looks in


class FinderIndex(NamedTuple):
    lines: Sequence[FinderLine] = ()
    groups: Sequence[str] = ()
    played: Collection[str] = ()


def _read_index(school: School) -> FinderIndex:
    lines = []
    for player in sorted(school.players.all(), key=lambda p: (p.left, KINDS.index(p.kind))):
        group = _("Has left") if player.left else group_of(player)
        lines.append(FinderLine(player, group, _plain(f"{player.name} {player.username} {group}")))
    groups = dict.fromkeys([*school.players.named_classes(), *(line.group for line in lines)])
    return FinderIndex(lines, list(groups), school.rounds.who_played(school.events.current().id))


class PlayerFinder(DeskPage):
    def __init__(
        self,
        arcade: Arcade,
        title: str,
        pick: Callable[[Player], object],
        *,
        group: str = "",  # all of them
        only: Iterable[Player] | None = None,
    ) -> None:
        super().__init__(arcade, "search")
        self.title = title
        self.pick = pick
        self.search = TextBuffer(limit=40)
        self.group = group
        self.only = None if only is None else {player.id for player in only}
        self.index = FinderIndex()
        self.count = ""

    def reload(self) -> None:
        self.in_background(partial(_read_index, self.school), self._loaded)

    def _loaded(self, index: FinderIndex) -> None:
        self.index = index
        self._filter()

    def _filter(self) -> None:
        wanted = _plain(self.search.text).split()
        self.pager.items = [
            player
            for player, group, words in self.index.lines
            if self.group in ("", group)
            and (self.only is None or player.id in self.only)
            and all(word in words for word in wanted)
        ]
        self.count = joined(*head_count(self.pager.items))

    def handle(self, event: Input) -> None:
        before = self.search.text
        if isinstance(event, Text) and event.char != " ":
            self.focus = "search"
        super().handle(event)
        if self.search.text != before:
            self.pager.page = 0
            self._filter()

    def filters(self) -> list[Box]:
        return self.body.trim(top=22).top(58).columns((2, 1), 14)

    def widgets(self) -> Iterator[Widget]:
        search, group = self.filters()
        yield Field("search", _("Type part of a name"), search, self.search, self._enter)
        yield dropdown("class", self.group or _("Everyone"), group, self._ask_group)
        for player, box in self.cells(self.body.trim(top=102, bottom=76), 3, 62):
            yield line(
                f"player:{player.id}",
                player.name,
                box,
                partial(self.pick, player),
                portrait=player.face,
                note=_("Has left") if player.left else group_of(player),
                mark="check-circle" if player.id in self.index.played else "",
                may_cut=True,
            )
        yield from self.pager.buttons(self.foot.bottom(54).right(260))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, self.title)
        label_above(canvas, _("Class"), self.filters()[1])
        foot = self.foot.bottom(54)
        self.pager.paint(canvas, foot.right(260))
        canvas.text(self.count, foot.left(600), 22, align="left")
        canvas.icon("check-circle", foot.trim(left=620).left(28).centre, 26, MUTED)
        canvas.note(_("Has already played"), foot.trim(left=656, right=280), align="left")
        if self.index.lines and not self.pager.items:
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

        labels = {"": _("Everyone")} | {group: group for group in self.index.groups}
        self.app.push(Choose(_("Class"), labels, pick, chosen=self.group))
