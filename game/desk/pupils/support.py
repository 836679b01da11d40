"""What a teacher privately arranges for one pupil."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from game.desk.common.dialogs import Choose, Dropdown, Note
from game.desk.common.items import Checkbox, Item, Tile
from game.desk.common.layouts import Form, Frame
from game.desk.common.page import DeskPage
from game.desk.event import planning
from game.i18n import _
from game.school.model import AGE_BANDS, Player
from game.shell.arcade import Arcade
from game.shell.labels import ages, joined

EXTRA_TIME = (100, 125, 150, 200)


def _extra_time(percent: int) -> str:
    return _("{n}% more time", n=percent - 100) if percent > 100 else _("No extra time")


def help_given(player: Player) -> str:
    return joined(
        _extra_time(player.time_percent) if player.time_percent > 100 else "",
        _("No limit on mistakes") if player.no_strikes else "",
        ages(player.division),
    )


class ExtraHelp(DeskPage):
    def __init__(self, arcade: Arcade, player: Player) -> None:
        super().__init__(arcade, "time")
        self.player = player

    def reload(self) -> None:
        self.player = self.school.players.get(self.player.id) or self.player

    def content(self) -> Frame:
        hint = _("No screen tells the other pupils that any of this was arranged.")
        return Frame(_("Extra help"), Form(self._tiles()), subtitle=self.player.name, hint=hint)

    def _tiles(self) -> Iterator[Item]:
        player = self.player
        yield Dropdown(
            "time",
            _("Extra time"),
            EXTRA_TIME,
            player.time_percent,
            lambda percent: self._change(time_percent=percent),
            _extra_time,
            note=_("It slows this player's clock and rivals from now on."),
            icon="hourglass",
        )
        note = _("A third mistake does not end their round.")
        flip = partial(self._change, no_strikes=not player.no_strikes)
        yield Checkbox(
            "no-strikes", _("No limit on mistakes"), note, flip, chosen=player.no_strikes
        )
        yield Tile(
            "division",
            _("An easier age group"),
            _("They play that group's level, and compete for its prizes."),
            self._ask_group,
            value=ages(player.division) or _("With their class"),
            icon="users",
            mark="caret-down",
        )

    def _change(self, **fields: Any) -> None:
        self.store(partial(self.school.players.change, self.player.id, **fields))

    def _ask_group(self) -> None:
        title, event = _("An easier age group"), self.arcade.event
        own = planning.bands_of(event).get(self.player.school_class)
        easier = AGE_BANDS[: AGE_BANDS.index(own)] if own else ()
        if easier or self.player.division:
            labels = {"": _("With their class")} | {band: ages(band) for band in easier[::-1]}
            self.app.push(Choose(title, labels, self._move, chosen=self.player.division))
        elif own:
            self.app.push(Note(title, _("Their class is already in the youngest age group.")))
        else:
            self.app.push(Note(title, _("First give their class an age group, under Event.")))

    def _move(self, band: str) -> None:
        """Move the pupil to this age group, and create its division if it has no classes."""
        event = self.arcade.event
        if band:
            division = planning.division_for(self.arcade.ranked_games(), event, band)
            grown = planning.with_division(event, division)
            self.app.worker.submit(
                partial(self.school.events.save, grown, event), None, self.refuse
            )
        self._change(division=band)
