"""Bringing in a teacher's questions, typed or from a file. They are kept once read."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from game.decks.own import MAX_DECK_NAME, OwnDeck
from game.desk.common.dialogs import DeskDialog, with_progress
from game.desk.common.items import Label, PushButton, TextField
from game.desk.common.layouts import Prompt
from game.desk.common.picker import TABLES, OpenFiles
from game.desk.week.quiz_page import QuizPage, SetIt
from game.files.questions.reading import QuestionList, parse_questions, read_questions
from game.i18n import _
from game.school.school import School
from game.shell.arcade import Arcade
from game.ui.text_buffer import TextBuffer

SUFFIXES = (*TABLES, ".gift", ".docx", ".odt", ".xml")  # Moodle XML gets advice
MOST_TYPED = 300_000  # characters


def _read_and_keep(
    school: School, read: Callable[[], QuestionList], name: str
) -> tuple[OwnDeck, QuestionList]:
    """Read and save a quiz, on the worker. Reuse an identical one, and never overwrite any."""
    found, decks = read(), school.decks.by_id().values()
    cards, title = tuple(found.cards), (found.title or name)[: MAX_DECK_NAME - 6]
    if same := next((each for each in decks if each.cards == cards), None):
        return same, found
    taken = {each.name for each in decks}
    names = (f"{title} ({n})" if n > 1 else title for n in count(1))
    deck = OwnDeck("", next(each for each in names if each not in taken), "questions", cards)
    return school.decks.save(deck), found


def pick_file(arcade: Arcade, set_it: SetIt) -> None:
    def picked(paths: list[Path]) -> None:
        bring_file(arcade, paths[0], set_it)

    arcade.app.push(OpenFiles(arcade, _("Choose a file of questions"), SUFFIXES, picked))


def bring_file(arcade: Arcade, path: Path, set_it: SetIt) -> None:
    def show(kept: tuple[OwnDeck, QuestionList]) -> None:
        deck, found = kept
        arcade.app.push(QuizPage(arcade, deck, set_it, found, path))

    job = partial(_read_and_keep, arcade.school, partial(read_questions, path), path.stem)
    with_progress(arcade.app, _("Reading…"), lambda _report: job(), show)


class TypeQuestions(DeskDialog):
    def __init__(self, arcade: Arcade, set_it: SetIt) -> None:
        super().__init__("questions")
        self.arcade, self.set_it = arcade, set_it
        self.typed = arcade.drafts.setdefault("questions", TextBuffer("", MOST_TYPED, lines=True))

    def content(self) -> Prompt:
        how = _(
            "One a line: “What do roots take in? = water”. Or a question, then its options on"
            " lines that start with a), b)… and a * on the right one."
        )
        return Prompt(
            _("Type or paste them"),
            Label(how, 20, align="centre", height=52),
            TextField("questions", "", self.typed, height=330),
            problem=self.problem,
            actions=[self.cancel_button()],
            main=PushButton("read", _("Next"), self._read, enabled=bool(self.typed.text.strip())),
            width=1120,
        )

    def _read(self) -> None:
        def show(kept: tuple[OwnDeck, QuestionList]) -> None:
            self.typed.text = ""
            self.app.push(QuizPage(self.arcade, kept[0], self.set_it, kept[1]))

        read = partial(parse_questions, self.typed.text)
        self.submit(partial(_read_and_keep, self.arcade.school, read, _("My questions")), show)
