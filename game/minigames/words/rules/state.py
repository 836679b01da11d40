"""A round of the word game: one word, or three against the clock in a Contest."""

from collections.abc import Sequence, Set
from enum import Enum, auto

from game.letters import fold
from game.minigames.values import CLASSIC, CONTEST, PRACTICE, Context, Distance, Result
from game.minigames.words.rules.puzzle import Puzzle
from game.minigames.words.rules.vocabulary import (
    CONTEST_WORDS,
    FROM_A_PICTURE,
    USUAL_LENGTHS,
    Vocabulary,
    deal_contest,
    deal_spellings,
    draw_answer,
    word_of_the_day,
)

CONTEST_GUESSES, CONTEST_MS = 6, 240_000
LOOK_MS = 2200  # at a finished word, unless the player starts typing the next


class Phase(Enum):
    GUESSING = auto()
    LOOKING = auto()  # at a finished word, with another to come
    OVER = auto()


class Rejection(Enum):
    """Why letters make no guess. A refused guess costs nothing."""

    TOO_SHORT = auto()
    RUDE = auto()
    UNKNOWN = auto()
    REPEATED = auto()
    IGNORES_A_CLUE = auto()  # in hard mode


class WordsState:
    """The state of a round, and the moves that change it.

    It has no clock of its own: `advance` tells it the time, and each move happens at the time
    last told. A move that the phase or the mode does not allow does nothing.
    """

    def __init__(
        self, mode: str, vocabulary: Vocabulary, deal: Sequence[str], *, from_picture: bool = False
    ) -> None:
        self.mode = mode
        # For a child who is learning to read: any letters make a guess, and right ones stay.
        self.from_picture = from_picture
        self.hard = False  # every clue must be used
        self.vocabulary = vocabulary
        self.deal = deal
        self.puzzles: list[Puzzle] = []  # those begun so far
        self.phase = Phase.GUESSING
        self.typed = ""
        self.moved = False  # a guess was made, or a word given up
        self.now_ms = self._found_ms = self._next_word_ms = 0
        self._next_word()

    @classmethod
    def dealt(cls, context: Context, vocabulary: Vocabulary) -> "WordsState":
        """Deal a new round. The PC's `memory` holds the words that it has used outside Contests."""
        mode, options, rng = context.mode, context.options, context.rng
        if context.daily:
            deal = [word_of_the_day(vocabulary.answers or vocabulary.spares, context.today)]
        elif vocabulary.spellings:
            count = CONTEST_WORDS if mode == CONTEST else 1
            deal = deal_spellings(vocabulary.answers, count, context.own, rng)
        elif mode == CONTEST:
            deal = deal_contest(vocabulary, rng)
        else:
            used = context.memory.setdefault(options["language"] + options["length"], [])
            deal = [draw_answer(vocabulary.answers or vocabulary.spares, used, rng)]
        state = cls(mode, vocabulary, deal, from_picture=options.get("start") == FROM_A_PICTURE)
        last = next((past for past in context.own if past.mode != CLASSIC), None)
        state.set_hard(bool(last and last.result.detail.get("hard")))
        return state

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[-1]

    @property
    def found(self) -> int:
        return sum(puzzle.found for puzzle in self.puzzles)

    @property
    def out_of_time(self) -> bool:
        return self.mode == CONTEST and self.now_ms >= CONTEST_MS

    @property
    def may_be_hard(self) -> bool:
        return self.mode != CLASSIC and not self.from_picture

    def known_words(self, puzzle: Puzzle) -> Set[str]:
        return self.vocabulary.known[len(puzzle.letters)]

    def row(self) -> list[str]:
        """The letter on each tile of the guess being typed, or "". Hinted letters fill in.

        With the hint F O _ _, a child may type O T, or all of F O O T. Both give FOOT.
        """
        skipping, spelling = self._row_around_hints(), self._row_from_the_start()
        if len(self.typed) > len(self.puzzle.letters) - len(self.puzzle.filled):
            return spelling
        answer = self.puzzle.letters
        agrees = all(spelling[at] == answer[at] for at in self.puzzle.filled)
        if agrees and "".join(skipping) not in self.known_words(self.puzzle):
            return spelling
        return skipping

    def _row_around_hints(self) -> list[str]:
        typed, puzzle = iter(self.typed), self.puzzle
        return [
            letter if at in puzzle.filled else next(typed, "")
            for at, letter in enumerate(puzzle.letters)
        ]

    def _row_from_the_start(self) -> list[str]:
        return [
            self.typed[at : at + 1] or (letter if at in self.puzzle.filled else "")
            for at, letter in enumerate(self.puzzle.letters)
        ]

    # The moves.

    def set_hard(self, hard: bool) -> None:
        if self.may_be_hard and not self.moved:
            self.hard = hard

    def type(self, letter: str) -> None:
        if self.phase is Phase.LOOKING:
            self._next_word()
        if self.phase is Phase.GUESSING:
            self.typed = (self.typed + fold(letter))[: len(self.puzzle.letters)]

    def erase(self) -> None:
        self.typed = self.typed[:-1]

    def submit(self) -> Rejection | None:
        """Make the row a guess, or say why not."""
        if not self.typed:
            return None
        word = "".join(self.row())
        rejection = self._rejection(word)
        if rejection in (None, Rejection.RUDE, Rejection.REPEATED):  # the others can be mended
            self.typed = ""
        if rejection is None:
            self.puzzle.guess(word)
            self.moved = True
            if self.from_picture:
                self.puzzle.keep_placed()
            if self.puzzle.is_over:
                self._word_ended()
        return rejection

    def give_up(self) -> None:
        if self.phase is Phase.GUESSING:
            self.puzzle.given_up = self.moved = True
            self._word_ended()

    def hint(self) -> int | None:
        """Give away one letter, and return its place."""
        if self.mode != PRACTICE or self.phase is not Phase.GUESSING:
            return None
        at = self.puzzle.hint()
        if at is not None:
            self.typed = ""  # those letters would move to other tiles
        return at

    def show_picture(self) -> None:
        self.puzzle.pictured = self.mode == PRACTICE

    def advance(self, now_ms: int) -> None:
        if self.phase is Phase.OVER:
            return
        self.now_ms = now_ms
        if self.out_of_time:
            self.puzzle.given_up, self.typed, self.phase = True, "", Phase.OVER
        elif self.phase is Phase.LOOKING and now_ms >= self._next_word_ms:
            self._next_word()

    def _rejection(self, word: str) -> Rejection | None:
        if len(word) < len(self.puzzle.letters):
            return Rejection.TOO_SHORT
        if word in self.puzzle.guesses:
            return Rejection.REPEATED
        if word not in self.known_words(self.puzzle):  # a teacher's own words are among them
            if self.vocabulary.is_rude(word):
                return Rejection.RUDE
            if self.mode != CLASSIC and not self.from_picture and len(word) in USUAL_LENGTHS:
                return Rejection.UNKNOWN
        return Rejection.IGNORES_A_CLUE if self.hard and self.puzzle.ignored_by(word) else None

    def _word_ended(self) -> None:
        if self.puzzle.found:
            self._found_ms = self.now_ms
        self.typed, self._next_word_ms = "", self.now_ms + LOOK_MS
        self.phase = Phase.OVER if len(self.puzzles) == len(self.deal) else Phase.LOOKING

    def _next_word(self) -> None:
        answer = self.deal[len(self.puzzles)]
        most = CONTEST_GUESSES if self.mode == CONTEST else None
        self.puzzles.append(Puzzle(answer, count_repeats=self.mode != CLASSIC, most_guesses=most))
        self.phase = Phase.GUESSING
        if self.from_picture:
            self.puzzle.pictured = bool(self.vocabulary.picture(answer))
            self.puzzle.filled.add(0)

    # How it stands.

    def distance(self) -> Distance:
        short = self.phase is Phase.OVER and self.found < len(self.deal)
        return Distance(self.found, len(self.deal), len(self.puzzles), short)

    def result(self) -> Result:
        guesses = sum(len(puzzle.guesses) for puzzle in self.puzzles if puzzle.found)
        if self.mode == CONTEST:
            # A missed word costs all six guesses, so that giving it up early gains nothing.
            guesses += CONTEST_GUESSES * (CONTEST_WORDS - self.found)
            outcome = "won" if self.found == CONTEST_WORDS else "finished"
        else:
            outcome = "won" if self.found else "gave_up"
        words = [{"answer": p.answer, "found": p.found, "guesses": p.guesses} for p in self.puzzles]
        detail = {"v": 1, "words": words} | ({"hard": True} if self.hard else {})
        return Result(outcome, (-self.found, guesses, self._found_ms), detail)
