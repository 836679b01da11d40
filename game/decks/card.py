"""One of a teacher's own questions, as it is written and stored."""

from typing import NamedTuple

MAX_CARDS = 2_000  # in a deck
MAX_PROMPT = 300  # characters, and in an explanation too
MAX_OPTION = 150  # characters
MAX_OPTIONS = 6


class Card(NamedTuple):
    """With no `options`, the answer is typed."""

    prompt: str
    answers: tuple[str, ...]  # any one of them is right
    options: tuple[str, ...] = ()  # right and wrong, in the teacher's order
    explanation: str = ""

    @property
    def wrong(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option not in self.answers)
