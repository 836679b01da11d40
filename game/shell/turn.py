"""One player's time at a seat: what they chose last, and how long they have left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.engine.worker import Worker
from game.minigames.contract import CONTEST, PRACTICE, Game, Option, Options, WordSource
from game.school.model import Division, Player
from game.school.school import School

UNDER_TEN, TEENS = ("6-7", "8-9"), ("12-14", "15-17")


def category(options: Options) -> str:
    """The key that groups rounds with the same options. Only those are compared."""
    return "&".join(f"{key}={value}" for key, value in sorted(options.items()))


def recall_choices(school: School, player: Player) -> dict[str, Any]:
    """Read a player's last choices from the disk. Runs on the worker."""
    return dict(school.players.recall(player.id, "choices", {}))


class Preferences(NamedTuple):
    """All that decides a player's options. It is immutable, so a worker job may use it."""

    age_band: str
    division: Division | None
    chosen: Mapping[str, Any]  # by "game.option"
    fingertip: float = 0  # in units, on a small touch screen

    def is_fixed(self, mode: str) -> bool:
        """Whether the teacher sets the options: in a Contest, a division all plays the same."""
        return mode == CONTEST and self.division is not None

    def rows(self, game: Game, mode: str, words: WordSource | None = None) -> Sequence[Option]:
        """The options on offer. With `words`, those that the teacher's lists allow."""
        if words is None:
            rows = game.options(mode, self.age_band)
        else:
            wishes = self._teachers(game) | self._own(game, mode)
            rows = game.options_for_words(words, mode, self.age_band, wishes)
        if self.fingertip and not self.is_fixed(mode):
            return [game.option_for_fingers(row, self.fingertip) for row in rows]
        return rows

    def options(self, game: Game, mode: str, words: WordSource | None = None) -> Options:
        """The player's last choices, else their division's, else those for their age."""
        own, teachers = self._own(game, mode), self._teachers(game)

        def wishes(option: Option) -> Sequence[str | None]:
            return (own.get(option.key), teachers.get(option.key)) if option.remembered else ()

        return {
            option.key: next(
                value
                for value in (*wishes(option), option.default)
                if value and all(part in option.choices for part in value.split(","))
            )
            for option in self.rows(game, mode, words)
        }

    def _teachers(self, game: Game) -> dict[str, str]:
        return dict(self.division.options.get(game.id, {})) if self.division else {}

    def _own(self, game: Game, mode: str) -> dict[str, str]:
        if self.is_fixed(mode):
            return {}
        start = f"{game.id}."
        return {k.removeprefix(start): v for k, v in self.chosen.items() if k.startswith(start)}


class Turn:
    """From signing in to Finish. A turn may hold many rounds, of any games.

    It lives on the loop and reads only the school's snapshot, so a correction that arrives from
    another PC applies to the next round. `choices` come from `recall_choices`; changes to them
    are written on the worker. The supervisor calls `spend` once a frame for `Arcade.turn`. Any
    other turn, such as a finalist's, never runs out.
    """

    def __init__(
        self, school: School, worker: Worker, player: Player, choices: Mapping[str, Any] = {}
    ) -> None:
        self._school = school
        self._worker = worker
        self._signed_in_as = player
        self._choices = dict(choices)
        self.fingertip = 0.0
        self._started: set[str] = set()  # the games played in this turn
        self.offered_secret = False
        self.left_ms: float | None = school.events.current().turn_seconds * 1000 or None

    @property
    def player(self) -> Player:
        return self._school.players.get(self._signed_in_as.id) or self._signed_in_as

    @property
    def division(self) -> Division | None:
        return self._school.events.current().division_of(self.player)

    @property
    def age_band(self) -> str:
        """The age to suggest options for."""
        return self._school.events.age_band(self.player)

    @property
    def own_age_band(self) -> str:
        """The age that screens show and address. It ignores a private move to another division."""
        return self._school.events.age_band(replace(self.player, division=""))

    @property
    def is_young(self) -> bool:
        return self.own_age_band in UNDER_TEN

    @property
    def is_teen(self) -> bool:
        return self.own_age_band in TEENS

    @property
    def preferences(self) -> Preferences:
        return Preferences(self.age_band, self.division, self._choices, self.fingertip)

    @property
    def is_up(self) -> bool:
        return self.left_ms is not None and self.left_ms <= 0

    def spend(self, ms: float) -> None:
        if self.left_ms is not None:
            self.left_ms -= ms * 100 / self.player.time_percent

    def is_set_practice(self, game: Game, open_modes: Sequence[str]) -> bool:
        """Whether a teacher has left practice in this game, which this turn has yet to play."""
        can = game.has_facts and PRACTICE in open_modes
        return can and bool(self.player.practise) and game.id not in self._started

    def mode(self, game: Game, open_modes: Sequence[str]) -> str:
        """The mode to offer first. A small child starts with Contest, whose rivals are gentler."""
        wishes = (
            PRACTICE if self.is_set_practice(game, open_modes) else None,
            self._choices.get(game.id),
            PRACTICE if self.age_band in game.starts_with_practice else None,
            CONTEST if self.is_young else None,
        )
        return next((wish for wish in wishes if wish and wish in open_modes), open_modes[0])

    def options(self, game: Game, mode: str, words: WordSource | None = None) -> Options:
        return self.preferences.options(game, mode, words)

    def choose(self, game: Game, options: Options) -> None:
        self._remember({f"{game.id}.{key}": value for key, value in options.items()})

    def start(self, game: Game) -> None:
        self._started.add(game.id)

    def keep_choices(self, game: Game, mode: str, options: Options) -> None:
        """Remember what is being played, to offer it next time."""
        self._remember({game.id: mode})
        if not self.preferences.is_fixed(mode):
            self.choose(game, options)

    def first_time(self, game: Game) -> bool:
        """Return True the first time that it is called for this player and game."""
        key = f"{game.id}:met"
        first = key not in self._choices
        self._remember({key: True})
        return first

    def _remember(self, changes: dict[str, Any]) -> None:
        if changes.items() <= self._choices.items():
            return
        self._choices = self._choices | changes  # a new one: a job may be reading the old
        school, player = self._school, self.player
        self._worker.submit(
            lambda: school.players.remember(
                player.id, "choices", recall_choices(school, player) | changes
            )
        )
