"""Whether a round will count for the ranking, and how a child is told."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.i18n import _, plural
from game.minigames.contract import Game, Options
from game.person import Person
from game.school.model import Player
from game.school.rules.counting import too_easy
from game.school.school import School
from game.ui import pictures
from game.ui.canvas import Canvas
from game.ui.dialog import Dialog
from game.ui.widgets import Action, Widget


def is_too_easy(school: School, player: Player, game: Game, options: Options) -> bool:
    """Whether these options are for younger players. It reads no disk, so the loop may call it."""
    events = school.events
    return too_easy(game.oldest_ranked(options), player, events.current(), events.all())


class Eligibility(NamedTuple):
    """Whether a player's next Contest round will count for the ranking."""

    tries_left: int | None = None  # None is no limit
    too_easy: bool = False
    finalist: bool = False  # in this game's final, which has yet to end

    @property
    def counts(self) -> bool:
        return self.tries_left != 0 and not self.too_easy

    def in_words(self) -> str:
        if self.finalist and not self.counts:
            return _("You're in the final! Other rounds are just for fun.")
        if self.too_easy:
            return _("This level is for younger players, so it is just for fun.")
        if self.tries_left == 0:
            return _("No ranked tries left: this one is just for fun.")
        if self.tries_left is None:
            return _("This one counts for the ranking.")
        return plural("{n} ranked try left", "{n} ranked tries left", self.tries_left)

    def cost_of_leaving(self) -> str:
        if not self.counts or self.tries_left is None:
            return _("It will be saved as it stands now.")
        return plural(
            "It will be saved as it stands now, and that spends your last ranked try.",
            "It will be saved as it stands now, and that spends one of your {n} ranked tries.",
            self.tries_left,
        )


def read_eligibility(school: School, player: str, game: str) -> Eligibility:
    """All but `too_easy`, which depends on the options. Runs on the worker."""
    finalist = school.rankings.finals.awaits(school.events.current().id, player, game)
    return Eligibility(school.rounds.tries_left(player, game), finalist=finalist)


class JustForFun(Dialog):
    """Warns, before a Contest round starts, that it will not count and why."""

    def __init__(self, players: Sequence[tuple[Person, Eligibility]], play: Action) -> None:
        title = _("Just for fun") if len(players) == 1 else _("Before you start")
        super().__init__(title, (760, 230 + 120 * len(players)), "done")
        self.players = players
        self.play = play

    def widgets(self) -> Iterator[Widget]:
        return self.cancel_or("done", _("Play"), self._agree)

    def _agree(self) -> None:
        self.close()
        self.play()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        rows = self.body.rows(len(self.players))
        for (person, eligibility), row in zip(self.players, rows, strict=True):
            pictures.portrait(canvas, person.portrait, row.left(96))
            words = row.trim(left=116).centred(h=104)
            canvas.text(person.name, words.top(36), 26, align="left", may_cut=True)
            canvas.text(
                eligibility.in_words(), words.trim(top=38), 24, align="left", heavy=False, top=True
            )
