"""Putting pupils in houses: all at once, or by ticking them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from game.desk.common.dialogs import AskText, Dropdown
from game.desk.common.items import ListRow, PushButton
from game.desk.common.layouts import Frame, Listing, Section, Split
from game.desk.common.page import DeskPage
from game.i18n import _, plural
from game.school.model import Player
from game.school.people.players import Players
from game.school.spelling import class_key, tidy
from game.shell.arcade import Arcade
from game.ui.teams import MOST_TEAMS
from game.ui.text_buffer import TextBuffer


def share_out(players: Players, houses: Sequence[str]) -> None:
    """Give a house to each pupil who has none, evenly in each class and then in the school."""
    everyone = Counter(p.house for name in players.classes() for p in players.in_class(name))
    changes = {}
    for name in players.classes():
        pupils = players.in_class(name)
        sizes = Counter(pupil.house for pupil in pupils)
        for pupil in (pupil for pupil in pupils if not pupil.house):
            house = min((sizes[each], everyone[each], each) for each in houses)[-1]
            changes[pupil.id] = {"house": house}
            sizes[house] += 1
            everyone[house] += 1
    players.change_many(changes)


class HousesPage(DeskPage):
    """A house is stored only with its pupils, so an empty one lasts as long as this page."""

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "main")
        self.players = self.school.players
        self.houses = self.players.houses()
        self._set_count(len(self.houses) or MOST_TEAMS)
        self.school_class = next(iter(self.players.classes()), "")

    def _set_count(self, count: int) -> None:
        used = self.players.houses()
        spare = dict.fromkeys([*self.houses, _("Red"), _("Green"), _("Blue"), _("Yellow")])
        self.houses = [*used, *(name for name in spare if name not in used)][:count]
        self.house = self.houses[0]

    def content(self) -> Frame:
        players, pick = self.players, partial(setattr, self, "school_class")
        sizes = Counter(
            p.house for p in players.by_id().values() if p.kind == "pupil" and not p.left
        )
        counts = range(max(2, len(players.houses())), max(MOST_TEAMS, len(self.houses)) + 1)
        pupils = Listing(players.in_class(self.school_class), self._row, columns=4, row_height=58)
        share = partial(self.store, partial(share_out, players, self.houses))
        return Frame(
            _("Houses"),
            Split(*(self._tab(house, sizes[house]) for house in self.houses), height=64),
            Section(pupils),
            tools=[
                Dropdown("count", _("Houses"), counts, len(self.houses), self._set_count, _houses),
                Dropdown("class", _("Class"), players.classes(), self.school_class, pick, _class),
            ],
            hint=_("Choose a house, and tick its pupils."),
            actions=[PushButton("rename", _("Rename"), self._ask_name, icon="pencil-simple")],
            main=PushButton("main", _("Share out the rest"), share)
            if sizes[""]
            else PushButton("main", _("Done"), self.close),
        )

    def _tab(self, house: str, size: int) -> ListRow:
        pick, chosen = partial(setattr, self, "house", house), house == self.house
        count, mark = plural("{n} pupil", "{n} pupils", size), "check-circle" if chosen else ""
        return ListRow(f"house:{house}", house, count, pick, chosen=chosen, mark=mark)

    def _row(self, pupil: Player) -> ListRow:
        ticked = pupil.house == self.house
        flip = partial(self.players.change, pupil.id, house="" if ticked else self.house)
        name, mark = f"pupil:{pupil.id}", "check-square" if ticked else "square"
        note = pupil.house or _("No house")
        return ListRow(name, pupil.name, note, partial(self.store, flip), mark=mark, chosen=ticked)

    def _ask_name(self) -> None:
        old, players = self.house, self.players

        def spelt(text: str) -> str:
            same = (h for h in self.houses if h != old and class_key(h) == class_key(text))
            return next(same, tidy(text))

        def save(text: str) -> None:
            members = (p.id for p in players.by_id().values() if p.house == old)
            players.change_many({key: {"house": spelt(text)} for key in members})

        def saved(text: str) -> None:
            names = (spelt(text) if house == old else house for house in self.houses)
            self.houses = list(dict.fromkeys(filter(None, names)))
            self._set_count(max(2, len(self.houses)))

        label = _("Its name, or nothing to remove it")
        self.app.push(AskText(old, label, TextBuffer(old, limit=30), save, saved))


def _houses(count: int) -> str:
    return plural("{n} house", "{n} houses", count)


def _class(name: str) -> str:
    return name or _("No class")
