"""What the game says to the player in the course of a word."""

from game.i18n import _
from game.minigames.values import PRACTICE
from game.minigames.words.clues import Constraint
from game.minigames.words.rules.puzzle import Puzzle
from game.minigames.words.rules.state import Rejection, WordsState


def why_not(rejection: Rejection, puzzle: Puzzle, word: str) -> str:
    match rejection:
        case Rejection.TOO_SHORT:
            return _("The word has {n} letters.", n=len(puzzle.letters))
        case Rejection.RUDE:
            return _("Let's try a kinder word.")
        case Rejection.UNKNOWN:
            return _("That word is not in our dictionary. It costs no guess.")
        case Rejection.REPEATED:
            return _("You have tried that word. It costs no guess.")
        case Rejection.IGNORES_A_CLUE:
            forgotten = puzzle.ignored_by(word)
            assert forgotten
            return reminder(forgotten)


def advice(state: WordsState) -> str:
    """What to try next time, going by what happened with the words that were not found."""
    missed = [puzzle for puzzle in state.puzzles if not puzzle.found]
    forgotten = {(each.kind, each.number > 0) for puzzle in missed for each in puzzle.forgotten()}
    kinds = {kind for kind, _counted in forgotten}
    if not any(puzzle.guesses for puzzle in missed):
        return _("Next time, try any word. Every guess gives you clues.")
    if "at" in kinds:
        return _("Next time, keep the green letters where they are.")
    if "at_least" in kinds:
        return _("Next time, use each yellow letter in a new place.")
    if ("at_most", False) in forgotten:
        return _("Next time, leave out the grey letters.")
    if state.mode == PRACTICE and not any(puzzle.hints for puzzle in missed):
        return _("Next time, press Hint when you are stuck.")
    return _("Next time, try new letters, and vowels first.")


def outcome(puzzle: Puzzle) -> str:
    word = puzzle.answer.upper()
    if puzzle.found:
        return _("Yes! It is {word}.", word=word)
    return _("The word was {word}.", word=word)


def hint(puzzle: Puzzle, at: int | None) -> str:
    if at is None:
        return _("Only one letter to go. You can do it!")
    return _("Letter {n} is {letter}.", n=at + 1, letter=puzzle.letters[at].upper())


def reminder(constraint: Constraint) -> str:
    """The message for a guess that ignores an earlier clue."""
    letter, number = constraint.letter.upper(), constraint.number
    match constraint.kind:
        case "at":
            return _("Remember: letter {n} is {letter}.", n=number + 1, letter=letter)
        case "not_at":
            return _("Remember: letter {n} is not {letter}.", n=number + 1, letter=letter)
        case "at_least" if number == 1:
            return _("Remember: the word has the letter {letter}.", letter=letter)
        case "at_least":
            return _("Remember: {letter} comes at least {n} times.", letter=letter, n=number)
        case "at_most" if number == 0:
            return _("Remember: the word has no {letter}.", letter=letter)
        case "at_most":
            return _(
                "Remember: the word has only {n} of the letter {letter}.", n=number, letter=letter
            )
