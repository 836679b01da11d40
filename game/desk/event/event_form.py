"""The event's settings, on one page."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from game import i18n
from game.desk.common.controls import dropdown, label_above, switch
from game.desk.common.dialogs import PATIENCE_S, Choose
from game.desk.event import planning
from game.desk.event.draft import EventDraft
from game.engine.input import Input
from game.i18n import N_, _, plural
from game.minigames.contract import MODE_NAMES, Game
from game.shell.arcade import Arcade
from game.shell.entry.flags import PickFlag, flag_button
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.theme import INK, RED, SUN
from game.ui.widgets import Button, Field, Typed, Widget, stepper

SWITCHES = {
    "sound": N_("Sound"),
    "reduced_motion": N_("Reduced motion"),
    "guests": N_("Guests may play"),
    "builtins": N_("Built-in accounts"),
    "aliases": N_("Public screens show aliases instead of names"),
}
TRIES = (1, 2, 3, 5, 10, 0)
TURN_MINUTES = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 0)
MOST_PCS = 40
PUPILS_IF_UNKNOWN = 100


class EventForm(EventDraft):
    def __init__(self, arcade: Arcade, other_events: Callable[[], object]) -> None:
        super().__init__(arcade, "name")
        self.other_events = other_events
        self.name = Typed(self.event.name, limit=60)
        self.welcome = Typed(self.event.welcome, limit=160)
        self.pcs = str(self.school.settings.get("pcs", 3))
        self.pupils = sum(p.kind == "pupil" for p in self.school.players.by_id().values())
        self.pager.items = list(arcade.games.values())
        self.problem = ""

    def handle(self, event: Input) -> None:
        super().handle(event)
        self.save_setting(replace(self.event, name=self.name.text, welcome=self.welcome.text))

    def _set(self, key: str, value: Any) -> None:
        self.problem = ""
        self.save_setting(replace(self.event, **{key: value}))

    def _cards(self) -> list[Box]:
        return self.body.trim(bottom=88).columns(2, 22)

    def _left(self) -> list[Box]:
        """The name, the welcome text, the language, the flag and each switch."""
        room = self._cards()[0].inset(22, 12).trim(bottom=12)
        if room.h > 600:  # a tall window has a line for each of the longer switches
            *fields, first, guests, builtins, last = room.rows((95, 95, 95, 60, 60, 60, 66), 18)
        else:
            *fields, first, second, last = room.rows((82, 82, 82, 49, 55, 49), 9)
            guests, builtins = second.columns(2, 14)
        name, welcome, both = (row.trim(top=33) for row in fields)
        pairs = [*both.columns((2, 3), 14), *first.columns((2, 3), 14)]
        return [name, welcome, *pairs, guests, builtins, last]

    def _right(self) -> tuple[Box, Box, list[Box]]:
        """The heading of the games, their rows, and the two limits."""
        room = self._cards()[1].inset(22, 16).trim(bottom=6)
        return room.top(40), room.trim(top=42, bottom=130), room.bottom(88).top(54).columns(2, 18)

    def _game_rows(self, room: Box) -> Iterator[tuple[Game, Box]]:
        """The row of each game's modes. Its title goes above."""
        for game, cell in self.cells(room, 1, max(76, room.h / len(self.arcade.games) - 14)):
            yield game, cell.centred(h=min(cell.h, 102)).trim(top=32)

    def widgets(self) -> Iterator[Widget]:
        yield from self._look_widgets()
        yield from self._play_widgets()
        pcs = {str(n): plural("{n} PC", "{n} PCs", n) for n in range(1, MOST_PCS + 1)}
        yield from stepper("pcs", self.foot.left(270).centred(h=56), pcs, self.pcs, self._set_pcs)
        yield Button("done", _("Done"), self.foot.right(220), self.back, colour=SUN)
        label, box = _("New or earlier event"), self.corner.right(420)
        yield Button("events", label, box, self.other_events, icon="calendar-blank", size=24)
        yield self.back_button()

    def _look_widgets(self) -> Iterator[Widget]:
        name, welcome, language, flag, *boxes = self._left()
        yield Field("name", _("Name of the event"), name, self.name)
        yield Field("welcome", _("Text of the welcome screen"), welcome, self.welcome)
        text = i18n.LANGUAGES.get(self.event.language, "")
        yield dropdown("language", text, language, self._pick_language)
        yield flag_button("flag", flag, self.event.flag, self._pick_flag)
        for (key, label), box in zip(SWITCHES.items(), boxes, strict=True):
            on = getattr(self.event, key)
            yield switch(key, _(label), box, on, partial(self._set, key, not on))

    def _play_widgets(self) -> Iterator[Widget]:
        top, games, (tries, turn) = self._right()
        for game, row in self._game_rows(games):
            boxes = row.columns(len(MODE_NAMES), 10)
            for (mode, label), box in zip(MODE_NAMES.items(), boxes, strict=True):
                if mode in game.modes:
                    name, flip = f"mode:{game.id}:{mode}", partial(self._flip_mode, game, mode)
                    yield switch(name, _(label), box, mode in self._open(game), flip)
        yield from self.pager.buttons(top.right(210))
        counts = {str(n): str(n) if n else _("No limit") for n in TRIES}
        pick = partial(self._set_number, "tries")
        yield from stepper("tries", tries, counts, str(self.event.tries), pick)
        lengths = {str(60 * n): planning.duration(n) if n else _("No limit") for n in TURN_MINUTES}
        pick = partial(self._set_number, "turn_seconds")
        yield from stepper("turn", turn, lengths, str(self.event.turn_seconds), pick)

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Event"))
        for card in self._cards():
            canvas.sticker(card)
        language, flag = self._left()[2:4]
        label_above(canvas, _("Language"), language)
        label_above(canvas, _("Pupils' flag"), flag)
        top, games, (tries, turn) = self._right()
        title = top.trim(right=220 if self.pager.pages > 1 else 0)
        canvas.text(_("Open games and modes"), title, 23, align="left")
        self.pager.paint(canvas, top.right(210))
        for game, row in self._game_rows(games):
            label_above(canvas, _(game.title), row)
        label_above(canvas, _("Ranked tries"), tries)
        label_above(canvas, _("Length of a turn"), turn)
        canvas.note(
            _("Changes are saved as you make them."), self._cards()[1].inset(22, 12).bottom(28), 18
        )
        warning = self.problem or self._warning()
        text, room = warning or self._estimate(), self.foot.trim(left=292, right=240)
        canvas.text(text, room, 22, RED if warning else INK, align="left", heavy=False)

    def _warning(self) -> str:
        if self.pupils or self.event.guests or self.event.builtins:
            return ""
        return _("Nobody can play yet. Import a class list, or let guests play.")

    def _estimate(self) -> str:
        games = [game for game in self.arcade.games.values() if self._open(game)]
        n = self.pupils or PUPILS_IF_UNKNOWN
        least, most = planning.day_minutes(self.event, games, n, int(self.pcs))
        time = planning.duration(least)
        text = plural(
            "{n} pupil needs about {time}.", "{n} pupils need about {time}.", n, time=time
        )
        if most > least:
            longest = planning.duration(most)
            text += "\n" + _("If they all use their whole turn, about {time}.", time=longest)
        return text

    def _open(self, game: Game) -> tuple[str, ...]:
        modes = self.event.modes
        return tuple(game.modes) if modes is None else modes.get(game.id, ())

    def _flip_mode(self, game: Game, mode: str) -> None:
        wanted = set(self._open(game)) ^ {mode}
        modes = {each.id: self._open(each) for each in self.arcade.games.values()}
        modes[game.id] = tuple(each for each in game.modes if each in wanted)
        if any(modes.values()):
            self._set("modes", {key: value for key, value in modes.items() if value})
        else:
            self.problem = _("One mode must stay open. Open another one first.")

    def _set_number(self, key: str, value: str) -> None:
        self._set(key, int(value))

    def _set_pcs(self, value: str) -> None:
        self.pcs, self.problem = value, ""
        self.arcade.save_setting("pcs", int(value))

    def _pick_language(self) -> None:
        def pick(language: str) -> None:
            self.save_setting(planning.switch_language(self.arcade, self.event, language))
            self.name.text, self.welcome.text = self.event.name, self.event.welcome

        self.app.push(Choose(_("Language"), i18n.LANGUAGES, pick, chosen=self.event.language))

    def _pick_flag(self) -> None:
        dialog = PickFlag(self.event.flag, partial(self._set, "flag"))
        dialog.patience_s = PATIENCE_S
        self.app.push(dialog)
