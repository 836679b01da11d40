"""A question as far as it could be read, which is what the reader of each format yields."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from game.decks.card import Card, check_card
from game.files.tables.sheets import excerpt, tidy
from game.i18n import N_, _

Line = tuple[int, str]  # with its number
Tell = Callable[[str], object]  # takes a note of what was not read


class Flaw(Enum):
    """What only the file can show. `check_card` finds the rest."""

    HEADING = N_("It seems to be a heading or an instruction.")
    UNCLEAR = N_("It is not clear which answer is right.")
    UNSPLIT = N_("It is not clear where the question ends and the answer begins.")
    CHANGED = N_("A spreadsheet seems to have turned a cell into a date, a time or an error.")
    PICTURE = N_("It has a picture, which Recreo cannot show.")
    OPEN = N_("It is a poll or an open question, with no right answer.")
    MATCHING = N_("Questions that match or order things cannot be played.")
    CLOZE = N_("Cloze questions, and those with several gaps, cannot be played.")
    RANGE = N_("Its answer is a range of numbers.")
    PARTIAL = N_("It gives partial marks.")


class Draft(NamedTuple):
    line: int  # or row
    card: Card
    flaw: Flaw | None = None
    sheet: str = ""  # named only if the workbook has several

    @property
    def reason(self) -> str:
        """Why it is left out, in the user's language, or "" if it can be used."""
        return _(self.flaw.value) if self.flaw else check_card(self.card)

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.sheet, _("Line {n}", n=self.line))))

    def __str__(self) -> str:
        text = excerpt(self.card.prompt or " ".join(self.card.options or self.card.answers))
        return _("{where}: left out “{text}”. {why}", where=self.where, text=text, why=self.reason)


def make_card(
    prompt: str, answers: Iterable[str] = (), options: Iterable[str] = (), explanation: str = ""
) -> Card:
    """Tidy, and without empty or repeated answers."""

    def distinct(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(tidy, texts))))

    return Card(tidy(prompt), distinct(answers), distinct(options), tidy(explanation))
