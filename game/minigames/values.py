"""The plain values that pass between a game and the shell. Rules may use these: no pygame."""

import random
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from game.i18n import N_
from game.person import Person

if TYPE_CHECKING:
    from game.decks.card_deck import CardDeck
    from game.decks.deck import Deck

CLASSIC, CONTEST, PRACTICE = "classic", "contest", "practice"
MODE_NAMES = {CLASSIC: N_("Classic"), CONTEST: N_("Contest"), PRACTICE: N_("Practice")}

TUTORED_ROUNDS = 120  # a tutor reads this many recent rounds, and older rounds' milestones

# The option that marks a round of a teacher's deck, and names it even after it has been deleted
DECK_NAME = "deck_name"

Options = Mapping[str, str]
Score = tuple[int, ...]  # compared item by item, and lower is better


class SkillChoice(NamedTuple):
    value: str
    age: int
    sample: str  # a few signs that stand for it, which `ui.maths` draws


@dataclass(frozen=True)
class Option:
    """One row of the setup screen."""

    key: str
    label: str
    choices: Mapping[str, str]  # each value, with its label
    default: str
    many: bool = False  # several values at once, joined by commas
    notes: Mapping[str, str] = field(default_factory=dict)  # a line about each value
    _: KW_ONLY
    skills: Sequence[SkillChoice] = ()  # those of `choices` that are picked on a page of their own
    remembered: bool = True  # the player's choice is offered again next time


@dataclass(frozen=True)
class Result:
    """How one player's round went."""

    outcome: str  # "won", "lost", "finished" or "gave_up"; the shell adds "left"
    score: Score
    detail: Mapping[str, Any] = field(default_factory=dict)  # JSON; give it a version, "v"
    _: KW_ONLY  # `Round.player_results` fills in the rest
    duration_ms: int = 0
    moved: bool = True


@dataclass(frozen=True)
class Past:
    """An earlier round. It may come from another PC, so read its detail with care."""

    person: Person  # other players come under an alias
    mode: str
    options: Options
    result: Result
    day: str = ""  # when it was played, by that PC's clock: "2009-10-12"


@dataclass(frozen=True)
class Summary:
    """The words and figures at the top of the results screen."""

    headline: str
    note: str
    figures: Sequence[tuple[str, str]]  # up to four of (value, label)


class Cheer(NamedTuple):
    """A round's results as a small child is told them. All texts are translated."""

    headline: str  # "9 right!"
    stars: int  # up to 3: nobody who made an effort gets none
    target: str  # one next thing to try for, within reach; older players see it too


class Sticker(NamedTuple):
    id: str  # unique among all games
    picture: str  # an emoji, as "set/name"
    how: str  # what earns it, marked with N_()
    done: Callable[[Sequence[Past]], int]  # how often, in a player's rounds of it, oldest first
    goals: Sequence[int] = (1,)  # what `done` must reach for each tier, up to five
    higher: str = ""  # `how` for the tiers above the first, with {n} for the goal


class FactGrid(NamedTuple):
    """Facts laid out as a table, such as the times tables."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    fact: Callable[[int, int], str]  # the fact at a row and column, or "" for none


class Learner(NamedTuple):
    """All that a game's tutor knows of a player."""

    age_band: str  # such as "8-9", or "" if nobody has said
    today: str  # "2009-10-12"
    rounds: Sequence[Past]  # newest first: see `Rounds.history`


class PathStep(NamedTuple):
    """One skill on a player's path. Its texts are translated."""

    id: str  # it never changes
    name: str  # "The 8 times table"
    age: int  # at which schools teach it, from 6 to 16
    sample: str  # a few signs that stand for it, such as "×8" or "3/4". `ui.maths` draws them.
    passed: bool  # learnt, or skipped because the player was placed further on
    stars: int  # 0 to 3, and they never fall. A skill that was only skipped has none yet.
    progress: float  # towards passing it, from 0 to 1
    options: Options  # of a Practice round of this skill alone


class SkillPath(NamedTuple):
    """Where a player is, and what comes next."""

    steps: Sequence[PathStep]  # every skill, in the order of teaching
    at: int  # the index of the step that they are working on
    placing: bool  # in their first rounds, `at` is only a guess from their age and answers
    options: Options  # of the Practice round that the yellow button starts


class WorkStanding(NamedTuple):
    """How far a player has got with a piece of set work."""

    words: str  # translated: "9 of 15 known"
    right: float  # the share of its questions that were right when last asked
    known: float
    due: bool  # it is not all known, and has not been practised today


Topic = tuple["Deck", Hashable]  # questions that are as hard as each other, asked in one way
Tally = tuple[float, float, float]  # answers, right ones and milliseconds, perhaps weighted


class Learning(NamedTuple):
    """What a player's recent rounds tell a teacher. Its texts are translated."""

    tallies: Mapping[Topic, Mapping[str, Tally]]  # by day
    got: Collection[str]  # the ids of the set decks that they have learnt
    stuck: Sequence[str]  # the questions that they keep missing, worst first: "7 × 8"
    missed: Sequence[str]  # the questions that were wrong when last asked


class NextRound(NamedTuple):
    """A round that the results screen suggests, as its yellow button."""

    label: str  # translated: "Go on"
    mode: str
    options: Options


class WordSource(Protocol):
    """The teacher's word lists or ours. The first call reads files: make it in `Game.preload`."""

    def answers(self, language: str, length: int) -> Sequence[str]:
        """The words to be found, with their accents."""

    def accepted(self, language: str, length: int) -> Set[str]:
        """Every word that makes a guess, folded. The answers are among them."""

    def is_rude(self, word: str, language: str) -> bool: ...

    def contest_answers(self, language: str, length: int) -> Sequence[str]:
        """The words to be found in a Contest, which may come from a longer list."""
        return self.answers(language, length)

    def is_plain(self, language: str) -> bool:
        """Whether the list is a teacher's plain one, whose words may have any length."""
        return False

    def spellings(self, language: str) -> Sequence[str]:
        """Those of the player's spellings for this week that can be hidden words."""
        return ()

    def picture(self, word: str, language: str) -> str:
        """The name of an emoji that shows the word, or ""."""
        return ""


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
    practise: Sequence[str] = ()  # the facts to deal in Practice, as `Game.facts_met` names them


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
    age_band: str = ""  # that the player plays as
    today: str = ""  # "2009-10-12"
    daily: bool = False  # today's challenge: the deal may depend only on `rng`, `today` and the age
    own_deck: "CardDeck | None" = None  # the teacher's questions or spellings, if it deals those
    race: str = ""  # the id of a live race
    # Set only in a live race. It returns the current state of the lanes near the player's.
    classmates: Callable[[], Sequence[Classmate]] | None = None
