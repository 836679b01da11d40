"""The Event card's page, and the two behind it: the open games, and the rarer choices."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game import i18n
from game.desk.common.dialogs import Choose, Dropdown
from game.desk.common.items import (
    Checkbox,
    Item,
    Label,
    PushButton,
    TextField,
    Tile,
    advice,
    headline,
    mistake,
)
from game.desk.common.layouts import Bar, Form, Frame, Listing, Split, Stack
from game.desk.common.screen import IDLE_TIMEOUT_S
from game.desk.event import planning, summary
from game.desk.event.divisions import Divisions
from game.desk.event.draft import EventDraft
from game.desk.event.word_lists import WordLists
from game.i18n import _, plural
from game.minigames.contract import Game
from game.minigames.values import MODE_NAMES
from game.school.model import OPEN_EVENT
from game.shell.arcade import Arcade, OpenScreen
from game.shell.entry.pickers import PickFlag
from game.shell.labels import country
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM

TRIES = (1, 2, 3, 5, 10, 0)
TURN_SECONDS = [60 * minutes for minutes in (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 0)]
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
        if self._ungrouped():
            self.focus = "divisions"

    def shown(self) -> None:
        super().shown()
        self.name.text = self.event.name

    def _ungrouped(self) -> list[str]:
        return planning.ungrouped_classes(self.event, self.school.players.named_classes())

    def content(self) -> Frame:
        others = partial(self.once_saved, lambda: self.app.replace(self.other_events(self.arcade)))
        return Frame(
            _("Event"),
            TextField("name", _("Name of the event"), self.name, changed=self.setter("name")),
            Form(self._tiles(), columns=2, tallest=200),
            tools=[PushButton("events", _("New or earlier event"), others, icon="calendar-blank")],
            hint=self._estimate(),
            main=self.done_button(),
        )

    def _tiles(self) -> Iterator[Item]:
        event, games = self.event, summary.games(self.event, self.arcade.games.values())
        note = _("What the pupils may play. Only a Contest counts for prizes.")
        yield Tile(
            "games", _("Games"), note, self.opens(OpenGames), value=games, icon="game-controller"
        )
        note = summary.groups(event) or _("Each has its own level and its own prizes.")
        groups = Tile("divisions", _("Age groups"), note, self.opens(Divisions), icon="users")
        if ungrouped := self._ungrouped():
            groups = replace(
                groups, note=summary.ungrouped(len(ungrouped)), icon="warning", colour=CREAM
            )
        yield groups
        yield Dropdown(
            "tries",
            _("Tries"),
            TRIES,
            event.tries,
            self.setter("tries"),
            _tries,
            note=_("Contest rounds for each pupil in each game. The best one counts."),
            icon="target",
        )
        yield Dropdown(
            "turn",
            _("Length of a turn"),
            TURN_SECONDS,
            event.turn_seconds,
            self.setter("turn_seconds"),
            _turn,
            note=_("Then it is the next pupil's turn. A round in play may finish."),
            icon="timer",
        )
        note = _("How many you will use, so that the desk knows what to wait for.")
        yield Tile(
            "pcs",
            _("PCs"),
            note,
            self._ask_pcs,
            value=_pcs(event.pcs),
            icon="desktop",
            mark="caret-down",
        )
        note = _("Language, welcome text, sound, guests and aliases.")
        yield Tile("more", _("More choices"), note, self.opens(MoreChoices), icon="gear")

    def _estimate(self) -> Label:
        event, pupils = self.event, self.school.players.count().pupils
        if planning.nobody_can_play(event, pupils):
            return mistake(_("Nobody can play yet. Import a class list, or let guests play."))
        return advice(summary.estimate(event, self.arcade.games.values(), pupils, event.pcs or 1))

    def _ask_pcs(self) -> None:
        title = _("How many PCs, with this one?")
        labels = {n: str(n) for n in range(1, MOST_PCS + 1)}
        self.app.push(
            Choose(title, labels, self.setter("pcs"), chosen=self.event.pcs or 1, columns=8)
        )


class OpenGames(EventDraft):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "done")
        self.games = list(arcade.games.values())
        self.problem = ""

    def content(self) -> Frame:
        hint = _("What the pupils may play. Only a Contest counts for prizes.")
        return Frame(
            _("Games"),
            Listing(self.games, self._row, row_height=140),
            tools=[
                PushButton("word-lists", _("Word lists"), self.opens(WordLists), icon="book-open")
            ],
            hint=mistake(self.problem) if self.problem else hint,
            main=self.done_button(),
        )

    def _row(self, game: Game) -> Stack:
        modes = Split(*(self._checkbox(game, mode) for mode in MODE_NAMES))
        return Stack(headline(_(game.title), 24), modes, gap=8)

    def _checkbox(self, game: Game, mode: str) -> Item:
        if mode not in game.modes:
            return Item()
        name, flip = f"mode:{game.id}:{mode}", partial(self._flip, game, mode)
        is_open = mode in planning.open_modes(self.event, game)
        return Checkbox(name, _(MODE_NAMES[mode]), _(game.modes[mode]), flip, chosen=is_open)

    def _flip(self, game: Game, mode: str) -> None:
        modes = {each.id: planning.open_modes(self.event, each) for each in self.games}
        wanted = set(modes[game.id]) ^ {mode}
        modes[game.id] = tuple(each for each in game.modes if each in wanted)
        if any(modes.values()):
            self.problem = ""
            self.edit(replace(self.event, modes={key: on for key, on in modes.items() if on}))
        else:
            self.problem = _("One mode must stay open. Open another one first.")


class MoreChoices(EventDraft):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "done")
        self.welcome = TextBuffer(self.event.welcome, limit=160)
        self.school_name = TextBuffer(self.event.school_name, limit=60)

    def content(self) -> Frame:
        label = _("Text of the welcome screen")
        welcome = TextField("welcome", label, self.welcome, changed=self.setter("welcome"))
        label = _("School's name, for the diplomas")
        school = TextField("school", label, self.school_name, changed=self.setter("school_name"))
        return Frame(
            _("More choices"),
            Split(welcome, school),
            Form(self._tiles(), columns=2, tallest=180),
            tools=[Label(_("Changes are saved as you make them."), 20, align="right")],
        )

    def _tiles(self) -> Iterator[Item]:
        event = self.event
        yield Dropdown(
            "language",
            _("Language"),
            i18n.LANGUAGES,
            event.language,
            self._pick_language,
            lambda code: i18n.LANGUAGES.get(code) or _("Not set"),
            note=_("Each turn starts in this language."),
            icon="translate",
        )
        note, flag = _("It flies on their lane in a race."), country(event.flag) or _("Not set")
        yield Tile(
            "flag",
            _("Pupils' flag"),
            note,
            self._ask_flag,
            value=flag,
            icon="flag",
            mark="caret-down",
        )
        for field, title, note in (
            ("sound", _("Sound"), _("Turn it off for a quiet room.")),
            ("reduced_motion", _("Reduced motion"), _("No sliding, shaking or confetti.")),
            ("guests", _("Guests may play"), _("People who are on no class list can join in.")),
            ("builtins", _("Example users"), _("Three ready-made players, for trying Recreo.")),
            ("aliases", _("Hide names"), _("Public screens show aliases instead of names.")),
        ):
            on = getattr(event, field)
            # On ordinary days, each PC's own buttons decide its sound and motion.
            if event.id != OPEN_EVENT or field not in ("sound", "reduced_motion"):
                yield Checkbox(field, title, note, partial(self.setter(field), not on), chosen=on)
        yield Bar(Item(), self.done_button())

    def _pick_language(self, language: str) -> None:
        games = self.arcade.ranked_games()
        before = planning.defaults(games)
        i18n.set_language(language)  # the desk itself changes language at once
        self.edit(planning.follow_defaults(self.event, before, planning.defaults(games)))
        self.welcome.text = self.event.welcome

    def _ask_flag(self) -> None:
        dialog = PickFlag(self.event.flag, self.setter("flag"))
        dialog.idle_timeout_s = IDLE_TIMEOUT_S
        self.app.push(dialog)
