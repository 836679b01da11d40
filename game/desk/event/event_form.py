"""The Event card's page, and the two behind it: the open games, and the rarer choices."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game import i18n
from game.desk.common.controls import switch_tile, tile
from game.desk.common.dialogs import Choose
from game.desk.common.screen import IDLE_TIMEOUT_S
from game.desk.event import planning, summary
from game.desk.event.divisions import Divisions
from game.desk.event.draft import EventDraft
from game.desk.event.word_lists import WordLists
from game.engine.input import Input
from game.i18n import N_, _, plural
from game.minigames.contract import MODE_NAMES, Game
from game.shell.arcade import Arcade, OpenScreen
from game.shell.entry.pickers import PickFlag
from game.shell.labels import country
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, INK, RED
from game.ui.widgets import Button, Field, Widget

TRIES = (1, 2, 3, 5, 10, 0)
TURN_MINUTES = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 0)
MOST_PCS = 40


def _tries(n: int) -> str:
    return str(n) if n else _("No limit")


def _turn(seconds: int) -> str:
    return planning.duration(seconds // 60) if seconds else _("No limit")


def _pcs(n: int) -> str:
    return plural("{n} PC", "{n} PCs", n) if n > 1 else _("Only this one")


class EventForm(EventDraft):
    def __init__(self, arcade: Arcade, other_events: OpenScreen) -> None:
        super().__init__(arcade, "done")
        self.other_events = other_events
        self.name = TextBuffer(limit=60)
        if self._loose():
            self.focus = "divisions"

    def shown(self) -> None:
        super().shown()
        self.name.text = self.event.name

    def handle(self, event: Input) -> None:
        before = self.name.text
        super().handle(event)
        if self.name.text != before:
            self.edit(replace(self.event, name=self.name.text))

    def _loose(self) -> list[str]:
        return planning.loose_classes(self.event, self.school.players.named_classes())

    def _cells(self) -> list[Box]:
        return self.body.trim(top=112, bottom=92).grid(2, 3, 20)

    def widgets(self) -> Iterator[Widget]:
        event = self.event
        games, groups, tries, turn, pcs, more = self._cells()
        yield Field("name", _("Name of the event"), self.body.trim(top=28).top(62), self.name)
        yield tile(
            "games", _("Games"), summary.games(event, self.arcade.games.values()),
            _("What the pupils may play. Only a Contest counts for prizes."),
            games, self.opens(OpenGames), icon="game-controller",
        )  # fmt: skip
        button = tile(
            "divisions", _("Age groups"), "", self._groups(),
            groups, self.opens(Divisions), icon="warning" if self._loose() else "users",
        )  # fmt: skip
        yield replace(button, colour=CREAM) if self._loose() else button
        yield tile(
            "tries", _("Tries"), _tries(event.tries),
            _("Contest rounds for each pupil in each game. The best one counts."),
            tries, self._ask_tries, icon="target", mark="caret-down",
        )  # fmt: skip
        yield tile(
            "turn", _("Length of a turn"), _turn(event.turn_seconds),
            _("Then it is the next pupil's turn. A round in play may finish."),
            turn, self._ask_turn, icon="timer", mark="caret-down",
        )  # fmt: skip
        yield tile(
            "pcs", _("PCs"), _pcs(event.pcs),
            _("How many you will use, so that the desk knows what to wait for."),
            pcs, self._ask_pcs, icon="desktop", mark="caret-down",
        )  # fmt: skip
        yield tile(
            "more", _("More choices"), "", _("Language, welcome text, sound, guests and aliases."),
            more, self.opens(MoreChoices), icon="gear",
        )  # fmt: skip
        yield self.done_button(self.foot)
        label, box = _("New or earlier event"), self.corner.right(420)
        others = partial(self.once_saved, lambda: self.app.replace(self.other_events(self.arcade)))
        yield Button("events", label, box, others, icon="calendar-blank", size=24)
        yield self.back_button()

    def _groups(self) -> str:
        if loose := self._loose():
            return summary.loose(len(loose))
        return summary.groups(self.event) or _("Each has its own level and its own prizes.")

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Event"))
        pupils = self.school.players.count().pupils
        text = summary.estimate(self.event, self.arcade.games.values(), pupils, self.event.pcs or 1)
        colour = INK
        if planning.nobody_can_play(self.event, pupils):
            text, colour = _("Nobody can play yet. Import a class list, or let guests play."), RED
        canvas.text(text, self.foot.trim(right=240), 22, colour, align="left", heavy=False)

    def _ask_tries(self) -> None:
        def pick(n: str) -> None:
            self.edit(replace(self.event, tries=int(n)))

        labels = {str(n): _tries(n) for n in TRIES}
        self.app.push(Choose(_("Tries"), labels, pick, chosen=str(self.event.tries)))

    def _ask_turn(self) -> None:
        def pick(seconds: str) -> None:
            self.edit(replace(self.event, turn_seconds=int(seconds)))

        labels = {str(60 * n): _turn(60 * n) for n in TURN_MINUTES}
        chosen = str(self.event.turn_seconds)
        self.app.push(Choose(_("Length of a turn"), labels, pick, chosen=chosen))

    def _ask_pcs(self) -> None:
        def pick(n: str) -> None:
            self.edit(replace(self.event, pcs=int(n)))

        labels = {str(n): str(n) for n in range(1, MOST_PCS + 1)}
        title = _("How many PCs, with this one?")
        self.app.push(Choose(title, labels, pick, chosen=str(self.event.pcs or 1), columns=8))


class OpenGames(EventDraft):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "done")
        self.pager.items = list(arcade.games.values())
        self.problem = ""

    def _rows(self) -> Iterator[tuple[Game, Box]]:
        """Each game's row of modes. Its title goes above."""
        room = self.body.trim(bottom=86)
        for game, cell in self.cells(room, 1, max(140, room.h / len(self.pager.items) - 14)):
            yield game, cell.centred(h=min(cell.h, 190)).trim(top=38, bottom=4)

    def widgets(self) -> Iterator[Widget]:
        for game, row in self._rows():
            for (mode, label), box in zip(MODE_NAMES.items(), row.columns(3, 16), strict=True):
                if mode in game.modes:
                    name, why = f"mode:{game.id}:{mode}", _(game.modes[mode])
                    on = mode in planning.open_modes(self.event, game)
                    yield switch_tile(name, _(label), why, box, on, partial(self._flip, game, mode))
        yield from self.pager.buttons(self.corner.left(220))
        yield self.done_button(self.foot)
        box, lists = self.corner.right(320), self.opens(WordLists)
        yield Button("word-lists", _("Word lists"), box, lists, icon="book-open", size=24)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Games"))
        self.pager.paint(canvas, self.corner.left(220))
        for game, row in self._rows():
            canvas.text(_(game.title), row.top(32).move(0, -40), 24, align="left")
        room = self.foot.trim(right=240)
        if self.problem:
            canvas.text(self.problem, room, 22, RED, align="left", heavy=False)
        else:
            text = _("What the pupils may play. Only a Contest counts for prizes.")
            canvas.note(text, room, align="left")

    def _flip(self, game: Game, mode: str) -> None:
        modes = {each.id: planning.open_modes(self.event, each) for each in self.pager.items}
        wanted = set(modes[game.id]) ^ {mode}
        modes[game.id] = tuple(each for each in game.modes if each in wanted)
        if any(modes.values()):
            self.problem = ""
            self.edit(replace(self.event, modes={key: on for key, on in modes.items() if on}))
        else:
            self.problem = _("One mode must stay open. Open another one first.")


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
