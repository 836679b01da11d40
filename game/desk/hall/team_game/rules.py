"""The rules of the team game. Every move adds to a history, so any move can be undone."""

import math
import random
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.decks.deck import Deck
from game.decks.question import Question
from game.decks.skill import Skill

TEAM_COUNTS = (2, 3, 4)
OF_A_SKILL = 15  # questions. A teacher's deck gives all of a deal.
SHORTEST_S, LONGEST_S = 15, 90


class TeamStep(Enum):
    READY = auto()
    ASKING = auto()
    REVEALED = auto()
    OVER = auto()


class Moment(NamedTuple):
    step: TeamStep = TeamStep.READY
    ticks: tuple[frozenset[int], ...] = ()  # for each question so far, the teams that had it
    cursor: int = 0  # the team that a clicker would tick


def seconds_for(question: Question) -> int:
    """Time for a team to talk it over. It is only advice: nothing happens when it is up."""
    return min(LONGEST_S, max(SHORTEST_S, 5 * math.ceil(3 * question.seconds / 5)))


class TeamGame:
    """A move that makes no sense just now does nothing."""

    def __init__(self, deck: Deck, seed: int, teams: int = 2) -> None:
        self.deck, self.seed, self.teams = deck, seed, teams
        keys = list(dict.fromkeys(each.key for each in deck.deal(random.Random(seed))))
        self.keys = keys[:OF_A_SKILL] if isinstance(deck, Skill) else keys
        self._history = [Moment()]

    @property
    def now(self) -> Moment:
        return self._history[-1]

    @property
    def number(self) -> int:
        """Of the question on show, from 1."""
        return len(self.now.ticks)

    @property
    def key(self) -> str:
        """Of the question on show, or "" before the first and after the last."""
        return (
            "" if self.now.step in (TeamStep.READY, TeamStep.OVER) else self.keys[self.number - 1]
        )

    @property
    def scores(self) -> list[int]:
        return [sum(team in had for had in self.now.ticks) for team in range(self.teams)]

    @property
    def winners(self) -> list[int]:
        """The teams with the best score. In a draw, that is all of them."""
        scores = self.scores
        return [team for team, score in enumerate(scores) if score == max(scores)]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def choose_teams(self, count: int) -> None:
        if self.now.step is TeamStep.READY and count in TEAM_COUNTS:
            self.teams = count

    def reveal(self, had_it: Iterable[int] = ()) -> None:
        if self.now.step is TeamStep.ASKING:
            self._history.append(
                Moment(TeamStep.REVEALED, (*self.now.ticks[:-1], frozenset(had_it)))
            )

    def tick(self, team: int) -> None:
        """Give a team its point, or take it back."""
        if self.now.step is TeamStep.REVEALED and 0 <= team < self.teams:
            *earlier, had = self.now.ticks
            self._history.append(self.now._replace(ticks=(*earlier, had ^ {team})))

    def walk(self) -> None:
        """Move the cursor to the next team or, from the last team, go on."""
        if self.now.step is TeamStep.REVEALED and self.now.cursor + 1 < self.teams:
            self._history.append(self.now._replace(cursor=self.now.cursor + 1))
        else:
            self.go_on()

    def go_on(self) -> None:
        """Ask the next question, or end after the last."""
        if self.now.step not in (TeamStep.READY, TeamStep.REVEALED):
            return
        if self.number == len(self.keys):
            self.end()
        else:
            self._history.append(Moment(TeamStep.ASKING, (*self.now.ticks, frozenset())))

    def end(self) -> None:
        if self.key:
            self._history.append(Moment(TeamStep.OVER, self.now.ticks))

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()
