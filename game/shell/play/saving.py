"""Hands a round to the worker to be saved, and waits until it is on the disk."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.minigames.contract import Game, Round
from game.shell.arcade import Arcade
from game.shell.play import report
from game.shell.play.preparing import Participant, memory_key
from game.shell.play.report import RoundReport


class RoundSaver:
    """Saves one round, once. Every method is called on the loop."""

    def __init__(
        self, arcade: Arcade, game: Game, played: Round, participants: Sequence[Participant]
    ) -> None:
        self.started = False
        self.reports: Sequence[RoundReport] = ()  # one for each player, once it is on the disk
        self._arcade = arcade
        self._game = game
        self._round = played
        self._participants = participants
        self._when_saved: Callable[[], object] | None = None

    def save_memory(self) -> None:
        """Store `Context.memory`, which this PC keeps for the game."""
        if memory := self._round.context.memory:
            self._arcade.save_setting(memory_key(self._game), copy.deepcopy(memory))

    def save(self, *, race: str, final: str, ranked: bool) -> None:
        """Save the round as it stands, on the worker. A second call does nothing."""
        if self.started:
            return
        self.started = True
        played = self._round
        results = played.player_results()
        if not played.over:
            results = [replace(result, outcome="left") for result in results]
        cheer = played.make_cheer() if played.over and len(self._participants) == 1 else None
        as_play = partial(report.as_play, self._game, race=race, final=final)
        plays = [
            (who, as_play(who, result, stars=cheer.stars if cheer else None))
            for who, result in zip(self._participants, results, strict=True)
        ]
        if not ranked:
            plays = [(who, replace(play, ranked=False)) for who, play in plays]
        self.save_memory()
        job = partial(report.save, self._arcade.school, self._game, plays)
        self._arcade.app.worker.submit(job, self._stored)

    def when_saved(self, then: Callable[[], object]) -> None:
        """Call `then` once the round is on the disk, unless it has left the screen by then."""
        self._when_saved = None if self.reports else then
        if self.reports and self._round in self._arcade.app.planned:
            then()

    def _stored(self, reports: Sequence[RoundReport]) -> None:
        if self._arcade.room.is_catching_up():
            reports = [each._replace(place=None) for each in reports]
        self.reports = reports
        if self._when_saved:
            self.when_saved(self._when_saved)
