"""Pupils who played more often than allowed: their rounds side by side, and which one counts."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from game.desk.common.finder import group_of
from game.desk.common.items import Checkbox, ListRow, Notice
from game.desk.common.layouts import Frame, Listing, Split
from game.desk.common.page import DeskPage
from game.desk.pupils.players import PlayerPage
from game.i18n import _
from game.school.model import StoredRound
from game.school.prizes.doubles import Double
from game.school.school import School
from game.shell.arcade import Arcade
from game.shell.labels import joined
from game.ui.theme import CREAM

MOST_LISTED = 120  # the undecided come first, so the others follow as these are settled


class DoubleTry(NamedTuple):
    double: Double
    affects_podium: bool


def _read_cases(school: School) -> tuple[list[DoubleTry], int]:
    """Return the double tries, first those that affect a podium, and their total number."""
    event, rankings = school.events.current(), school.rankings
    cases = {(d.player.id, d.game): DoubleTry(d, True) for d in rankings.podium_doubles(event)}
    for double in rankings.doubles(event.id, limit=MOST_LISTED):
        cases.setdefault((double.player.id, double.game), DoubleTry(double, False))
    return list(cases.values()), rankings.count_doubles(event.id).total


class DoubleTries(DeskPage):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade)
        self.cases: list[DoubleTry] | None = None
        self.total = 0
        self._places: dict[tuple[str, str], int] = {}  # a row stays put once it is decided

    def reload(self) -> None:
        self.in_background(partial(_read_cases, self.school), lambda found: self._loaded(*found))

    def _loaded(self, cases: list[DoubleTry], total: int) -> None:
        def place(case: DoubleTry) -> int:
            key = case.double.player.id, case.double.game
            return self._places.setdefault(key, len(self._places))

        self.cases, self.total = sorted(cases, key=place), total

    def content(self) -> Frame:
        text = _(
            "The round that was played first counts, and has a tick. "
            "Press the other to count it instead, or the ticked one to settle it."
        )
        if self.cases and self.total > len(self.cases):
            text += " " + _("Showing {n} of {all}.", n=len(self.cases), all=self.total)
        empty = _("Nobody has played more often than allowed.")
        return Frame(
            _("Double tries"),
            Notice("", text, icon="info", colour=CREAM, height=102),
            Listing(self.cases, self._row, row_height=70, empty=empty),
        )

    def _row(self, case: DoubleTry) -> Split:
        double, affects_podium = case
        player = double.player
        who = ListRow(
            f"player:{player.id}:{double.game}",
            player.name,
            _("Could change a podium") if affects_podium else group_of(player),
            self.opens(partial(PlayerPage, player=player)),
            portrait=player.face,
            mark="warning" if affects_podium else "check" if double.decided else "",
        )
        pair = [*double.counted[:1], *double.set_aside[:1]]
        pair.sort(key=lambda played: (played.played_at, played.sequence, played.id))
        rounds = (self._round(played, counts=played in double.counted) for played in pair)
        return Split(who, *rounds, shares=(5, 6, 6))

    def _round(self, played: StoredRound, *, counts: bool) -> Checkbox:
        play = played.play
        game, _category, score = self.arcade.describe(play.game, play.options, play.score)
        when = f"{datetime.fromisoformat(played.played_at):%H:%M}"
        name, note = f"round:{played.id}", joined(when, self.school.pcs.name_of(played.pc), game)
        prefer = partial(self.store, partial(self.school.rounds.prefer, played.id))
        return Checkbox(name, score, note, prefer, chosen=counts, radio=True, may_cut=True)
