"""One of a teacher's own questions, as it is written and stored."""

from typing import NamedTuple

from game.i18n import _

MAX_CARDS = 2_000  # in a deck
MAX_PROMPT = 300  # characters, and in an explanation too
MAX_OPTION = 150  # characters
MAX_OPTIONS = 6
MAX_ANSWERS = 20  # that may be typed


class Card(NamedTuple):
    """A teacher's question. With no `options`, the player types the answer."""

    prompt: str
    answers: tuple[str, ...]  # any one of them is right
    options: tuple[str, ...] = ()  # right and wrong, in the teacher's order
    explanation: str = ""

    @property
    def wrong(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option not in self.answers)


def check_card(card: Card) -> str:
    """Why a card cannot be used, in the user's language, or "" if it can."""
    choices = (*card.answers, *card.options)
    if not card.prompt.strip():
        return _("It has no question.")
    if not card.answers:
        return _("It has no right answer.")
    if len(card.prompt) > MAX_PROMPT:
        return _("The question is longer than {n} characters.", n=MAX_PROMPT)
    if len(card.explanation) > MAX_PROMPT:
        return _("The explanation is longer than {n} characters.", n=MAX_PROMPT)
    if any(len(choice) > MAX_OPTION for choice in choices):
        return _("An answer is longer than {n} characters.", n=MAX_OPTION)
    if not all(map(str.strip, choices)):
        return _("An answer is empty.")
    if len(card.options) > MAX_OPTIONS:
        return _("It has more than {n} options.", n=MAX_OPTIONS)
    if len(card.answers) > MAX_ANSWERS:
        return _("It has more than {n} right answers.", n=MAX_ANSWERS)
    if any(len(set(texts)) < len(texts) for texts in (card.answers, card.options)):
        return _("Two of its answers are the same.")
    if card.options and not set(card.answers) <= set(card.options):
        return _("Its right answer is not one of its options.")
    if card.options and not card.wrong:
        return _("It needs a wrong option too.")
    return ""
