"""One player's time at the PC: what they chose last, and how long they have left."""

from collections.abc import Callable
from typing import Any

from game.engine.worker import Worker
from game.minigames.contract import CONTEST, Game, Options
from game.school.model import Player
from game.school.school import School


def category(options: Options) -> str:
    """Rounds compare only with those that had the same options."""
    return "&".join(f"{key}={value}" for key, value in sorted(options.items()))


class Turn:
    def __init__(self, school: School, worker: Worker, player: Player) -> None:
        self._school = school
        self._worker = worker
        self.player = player
        event = school.events.current()
        self.division = event.division_of(player)
        self.age_band = self.division.age_band if self.division else player.age_band
        self.left_ms: float | None = event.turn_seconds * 1000 or None
        self.abandon_round: Callable[[], None] = lambda: None  # the round in play replaces this
        self._choices: dict[str, Any] = dict(school.players.recall(player.id, "choices", {}))

    @property
    def is_up(self) -> bool:
        return self.left_ms is not None and self.left_ms <= 0

    def spend(self, ms: float) -> None:
        if self.left_ms is not None:
            self.left_ms -= ms * 100 / self.player.time_percent

    def mode(self, game: Game, open_modes: list[str]) -> str:
        last = self._choices.get(game.id)
        return str(last) if last in open_modes else open_modes[0]

    def is_fixed(self, mode: str) -> bool:
        """Prizes are fair only if a whole division plays the same thing."""
        return mode == CONTEST and self.division is not None

    def options(self, game: Game, mode: str) -> Options:
        """The player's last choices, else their division's, else those for their age."""
        teachers = self.division.options.get(game.id, {}) if self.division else {}
        options = {}
        for option in game.options(mode, self.age_band):
            own = None if self.is_fixed(mode) else self._choices.get(f"{game.id}.{option.key}")
            options[option.key] = next(
                value
                for value in (own, teachers.get(option.key), option.default)
                if value and all(part in option.choices for part in value.split(","))
            )
        return options

    def choose_mode(self, game: Game, mode: str) -> None:
        self._remember({game.id: mode})

    def choose(self, game: Game, options: Options) -> None:
        self._remember({f"{game.id}.{key}": value for key, value in options.items()})

    def first_time(self, game: Game) -> bool:
        """True once for each player and game."""
        key = f"{game.id}:met"
        first = key not in self._choices
        self._remember({key: True})
        return first

    def _remember(self, changes: dict[str, Any]) -> None:
        choices = self._choices | changes
        if choices != self._choices:
            self._choices = choices
            players, who = self._school.players, self.player.id
            self._worker.submit(lambda: players.remember(who, "choices", choices))
