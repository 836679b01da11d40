"""What a teacher privately arranges for one pupil."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from game.desk.common.controls import switch_tile, tile
from game.desk.common.dialogs import Choose, Note
from game.desk.common.page import DeskPage
from game.desk.event import planning
from game.i18n import _
from game.school.model import AGE_BANDS, Player
from game.shell.arcade import Arcade
from game.shell.labels import ages, joined
from game.ui.canvas import Canvas
from game.ui.parts import heading
from game.ui.widgets import Widget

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

    def read_again(self) -> None:
        self.player = self.school.players.get(self.player.id) or self.player

    def widgets(self) -> Iterator[Widget]:
        player = self.player
        time, strikes, group = self.body.trim(bottom=92).top(480).rows(3, 24)
        yield tile(
            "time", _("Extra time"), _extra_time(player.time_percent),
            _("It slows this player's clock and rivals from now on."),
            time, self._ask_time, icon="hourglass", mark="caret-down",
        )  # fmt: skip
        yield switch_tile(
            "no-strikes", _("No limit on mistakes"), _("A third mistake does not end their round."),
            strikes, player.no_strikes, partial(self._change, no_strikes=not player.no_strikes),
        )  # fmt: skip
        yield tile(
            "division", _("An easier age group"), ages(player.division) or _("With their class"),
            _("They play that group's level, and compete for its prizes."),
            group, self._ask_group, icon="users", mark="caret-down",
        )  # fmt: skip
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area, _("Extra help"), self.player.name)
        text = _("No screen tells the other pupils that any of this was arranged.")
        canvas.note(text, self.foot, align="left")

    def _change(self, **fields: Any) -> None:
        self.store(partial(self.school.players.change, self.player.id, **fields))

    def _ask_time(self) -> None:
        labels = {str(percent): _extra_time(percent) for percent in EXTRA_TIME}
        chosen = str(self.player.time_percent)

        def pick(percent: str) -> None:
            self._change(time_percent=int(percent))

        self.app.push(Choose(_("Extra time"), labels, pick, chosen=chosen))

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
        """The age group may have no classes, and then it has to be made."""
        event = self.arcade.event
        if band:
            division = planning.division_for(self.arcade.ranked_games(), event, band)
            grown = planning.with_division(event, division)
            self.app.worker.submit(
                partial(self.school.events.save, grown, event), None, self.refuse
            )
        self._change(division=band)
