"""The event's rarer choices, each explained in a line."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game import i18n
from game.desk.common.controls import switch_tile, tile
from game.desk.common.dialogs import Choose
from game.desk.common.screen import IDLE_TIMEOUT_S
from game.desk.event import planning
from game.desk.event.draft import EventDraft
from game.engine.input import Input
from game.i18n import N_, _
from game.shell.arcade import Arcade
from game.shell.entry.pickers import PickFlag
from game.shell.labels import country
from game.ui.canvas import Canvas
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Field, Widget


class Switch(NamedTuple):
    field: str  # of the Event
    title: str
    why: str


SWITCHES = (
    Switch("sound", N_("Sound"), N_("Turn it off for a quiet room.")),
    Switch("reduced_motion", N_("Reduced motion"), N_("No sliding, shaking or confetti.")),
    Switch("guests", N_("Guests may play"), N_("People who are on no class list can join in.")),
    Switch("builtins", N_("Example users"), N_("Three ready-made players, for trying Recreo.")),
    Switch("aliases", N_("Hide names"), N_("Public screens show aliases instead of names.")),
)


class MoreChoices(EventDraft):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "done")
        self.welcome = TextBuffer(self.event.welcome, limit=160)
        self.school_name = TextBuffer(self.event.school_name, limit=60)

    def handle(self, event: Input) -> None:
        before = self.welcome.text, self.school_name.text
        super().handle(event)
        welcome, school_name = self.welcome.text, self.school_name.text
        if (welcome, school_name) != before:
            self.edit(replace(self.event, welcome=welcome, school_name=school_name))

    def widgets(self) -> Iterator[Widget]:
        event = self.event
        welcome, school = self.body.trim(top=28).top(62).columns(2, 18)
        language, flag, *boxes, last = self.body.trim(top=112).grid(2, 4, 18)
        yield Field("welcome", _("Text of the welcome screen"), welcome, self.welcome)
        yield Field("school", _("School's name, for the diplomas"), school, self.school_name)
        yield tile(
            "language", _("Language"), i18n.LANGUAGES.get(event.language, ""),
            _("Each turn starts in this language."),
            language, self._ask_language, icon="translate", mark="caret-down",
        )  # fmt: skip
        yield tile(
            "flag", _("Pupils' flag"), country(event.flag), _("It flies on their lane in a race."),
            flag, self._ask_flag, icon="flag", mark="caret-down",
        )  # fmt: skip
        for (field, title, why), box in zip(SWITCHES, boxes, strict=True):
            on = getattr(event, field)
            yield switch_tile(field, _(title), _(why), box, on, partial(self._set, field, not on))
        yield self.done_button(last.bottom(66))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("More choices"))
        canvas.note(_("Changes are saved as you make them."), self.corner, 20, align="right")

    def _set(self, field: str, value: Any) -> None:
        self.edit(replace(self.event, **{field: value}))

    def _ask_language(self) -> None:
        def pick(language: str) -> None:
            games = self.arcade.ranked_games()
            before = planning.defaults(games)
            i18n.set_language(language)  # the desk itself changes language, here and now
            self.edit(planning.follow_defaults(self.event, before, planning.defaults(games)))
            self.welcome.text = self.event.welcome

        self.app.push(Choose(_("Language"), i18n.LANGUAGES, pick, chosen=self.event.language))

    def _ask_flag(self) -> None:
        dialog = PickFlag(self.event.flag, partial(self._set, "flag"))
        dialog.idle_timeout_s = IDLE_TIMEOUT_S
        self.app.push(dialog)
