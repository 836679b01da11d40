"""What the coach says about a guess that forgets an earlier clue."""

from game.i18n import _
from game.minigames.words.clues import Demand


def reminder(demand: Demand) -> str:
    letter, number = demand.letter.upper(), demand.number
    match demand.kind:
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
