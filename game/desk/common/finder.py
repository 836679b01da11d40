"""Finding a player by class or by typing."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from game.desk.common.dialogs import Dropdown
from game.desk.common.items import Item, Items, Label, ListRow, TextField
from game.desk.common.layouts import Frame, Listing, PageButtons, Split, labelled
from game.desk.common.page import DeskPage
from game.engine.input import Input, Text
from game.i18n import _, plural
from game.letters import fold
from game.school.model import Player
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.text_buffer import TextBuffer
from game.ui.theme import INK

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
    """Count each kind of player in words. Pupils are apart, to agree with other pages."""
    kinds = Counter("left" if player.left else player.kind for player in players)
    counts = (
        plural("{n} pupil", "{n} pupils", kinds["pupil"]),
        plural("{n} has left", "{n} have left", kinds["left"]) if kinds["left"] else "",
        plural("{n} guest", "{n} guests", kinds["guest"]) if kinds["guest"] else "",
        plural("{n} example user", "{n} example users", n) if (n := kinds["builtin"]) else "",
    )
    return list(filter(None, counts))


def _group_label(group: str) -> str:
    return group or _("Everyone")


def _searchable(text: str) -> str:
    """Drop case and every accent, so that "nunez" finds Núñez."""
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
        lines.append(
            FinderLine(player, group, _searchable(f"{player.name} {player.username} {group}"))
        )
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
        self.players: list[Player] = []  # those that match

    def reload(self) -> None:
        self.in_background(partial(_read_index, self.school), self._loaded)

    def _loaded(self, index: FinderIndex) -> None:
        self.index = index
        self._filter()

    def _filter(self) -> None:
        wanted = _searchable(self.search.text).split()
        self.players = [
            player
            for player, group, words in self.index.lines
            if self.group in ("", group)
            and (self.only is None or player.id in self.only)
            and all(word in words for word in wanted)
        ]

    def handle(self, event: Input) -> None:
        if isinstance(event, Text) and event.char != " ":
            self.focus = "search"
        super().handle(event)

    def _search_changed(self, _text: str) -> None:
        self.pager.page = 0
        self._filter()

    def _pick_group(self, group: str) -> None:
        self.group, self.pager.page = group, 0
        self._filter()

    def content(self) -> Frame:
        return self.frame()

    def frame(self, tools: Items = (), beside_filters: Item | None = None) -> Frame:
        search = TextField(
            "search", _("Type part of a name"), self.search, self._enter, self._search_changed
        )
        groups = ["", *self.index.groups]
        group = Dropdown("class", _("Class"), groups, self.group, self._pick_group, _group_label)
        filters = Split(search, labelled(_("Class"), group), beside_filters, shares=(4, 3, 2))
        nobody = _("Nobody matches that.") if self.index.lines else ""
        count = Label(joined(*head_count(self.players)), colour=INK, heavy=True)
        legend = Label(_("Has already played"), icon="check-circle")
        return Frame(
            self.title,
            filters,
            Listing(self.players, self._row, columns=3, empty=nobody),
            tools=tools,
            hint=Split(count, legend, shares=(2, 1)),
            actions=[PageButtons()],
        )

    def _row(self, player: Player) -> ListRow:
        name, pick = f"player:{player.id}", partial(self.pick, player)
        note = _("Has left") if player.left else group_of(player)
        mark = "check-circle" if player.id in self.index.played else ""
        return ListRow(name, player.name, note, pick, portrait=player.face, mark=mark)

    def _enter(self) -> None:
        if len(self.players) == 1:
            self.pick(self.players[0])
        elif self.players:
            self.focus = f"player:{self.pager.visible[0].id}"
