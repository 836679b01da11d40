"""The Event card: the few choices that most days need. The rest are a page away."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.desk.common.controls import tile
from game.desk.common.dialogs import Choose
from game.desk.event import planning, summary
from game.desk.event.divisions import Divisions
from game.desk.event.draft import EventDraft
from game.desk.event.more_choices import MoreChoices
from game.desk.event.open_games import OpenGames
from game.engine.input import Input
from game.i18n import _, plural
from game.shell.arcade import Arcade, OpenScreen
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
