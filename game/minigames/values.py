"""The plain values that pass between a game and the shell. Rules may use these: no pygame."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from game.i18n import N_
from game.person import Person

CLASSIC, CONTEST, PRACTICE = "classic", "contest", "practice"
MODE_NAMES = {CLASSIC: N_("Classic"), CONTEST: N_("Contest"), PRACTICE: N_("Practice")}

Options = Mapping[str, str]
Score = tuple[int, ...]  # compared item by item, and lower is better


@dataclass(frozen=True)
class Option:
    """One row of the setup screen."""

    key: str
    label: str
    choices: Mapping[str, str]  # each value, with its label
    default: str
    many: bool = False  # several values at once, joined by commas
    notes: Mapping[str, str] = field(default_factory=dict)  # a line about each value


@dataclass(frozen=True)
class Result:
    outcome: str  # "won", "lost", "finished" or "gave_up"; the shell adds "left"
    score: Score
    detail: Mapping[str, Any] = field(default_factory=dict)  # JSON; give it a version, "v"


@dataclass(frozen=True)
class Past:
    """An earlier round. It may come from another PC, so read its detail with care."""

    person: Person  # other players come under an alias
    mode: str
    options: Options
    result: Result


@dataclass(frozen=True)
class Summary:
    """The words and figures at the top of the results screen."""

    headline: str
    note: str
    figures: Sequence[tuple[str, str]]  # up to four of (value, label)


class WordSource(Protocol):
    def answers(self, language: str, length: int) -> Sequence[str]:
        """The words to be found, with their accents."""

    def accepted(self, language: str, length: int) -> frozenset[str]:
        """Every word that makes a guess, folded. The answers are among them."""

    def is_rude(self, word: str, language: str) -> bool: ...


class Distance(NamedTuple):
    """How far a round has got, for the other lanes of a live race and for the hall screen."""

    done: int  # right answers, words found, cells cleared
    goal: int  # as many as win the race
    at: int = 0  # the step that the player is on, from 1, where that is not `done` + 1
    out: bool = False  # the round has ended short of the goal


class Classmate(NamedTuple):
    """Another lane of a live race."""

    person: Person
    distance: Distance


class Support(NamedTuple):
    """What a teacher has privately arranged for one pupil."""

    no_strikes: bool = False  # mistakes never end a round
    practise: Sequence[str] = ()  # the facts to deal in Practice, as `Teaching.facts` names them


@dataclass(frozen=True)
class Context:
    """All that a round may know."""

    player: Person
    mode: str
    options: Options
    rng: random.Random
    words: WordSource
    time_percent: int = 100  # a pupil's extra time; Round applies it
    own: Sequence[Past] = ()  # the player's last rounds of this game, newest first
    others: Sequence[Past] = ()  # other players' Contest rounds with these options
    best: Score | None = None  # the player's own, in this mode and with these options
    memory: dict[str, Any] = field(default_factory=dict)  # JSON that this PC keeps for the game
    support: Support = field(default_factory=Support)
    # Only in a live race, which the shell has counted down: the lanes near the player's, just now.
    classmates: Callable[[], Sequence[Classmate]] | None = None
