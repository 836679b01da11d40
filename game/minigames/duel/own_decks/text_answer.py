"""A teacher's question on the screen: its options or its field, and the keys that go into it."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import wrap

import pygame

from game.decks.question import AnswerForm, Question
from game.engine.input import BACKSPACE, ENTER, Input, Key, Text
from game.i18n import _
from game.minigames.duel.answer_box import AnswerBox
from game.minigames.duel.own_decks import drawing
from game.minigames.duel.rules.answering import Answer
from game.ui import keyboard
from game.ui.canvas import Canvas
from game.ui.keyboard import ERASE, SEND, SPACE
from game.ui.layout import Box
from game.ui.plain_text import paint_plain
from game.ui.theme import SUN
from game.ui.widgets import Button

Give = Callable[[Input], object]
PASS, NEXT_ACCENT = Key(pygame.K_PAGEDOWN), Key(pygame.K_UP)
LETTER_ROWS = (f"qwertyuiop{ERASE}", "asdfghjkl'-", f"zxcvbnm{SPACE}{SEND}")
ROW_HEIGHT, FIELD_HEIGHT = 65, 72
LONGEST_ROW = 18  # keys that are still wide enough to touch


class TextAnswerBox(AnswerBox):
    """The answer box for a teacher's question. With `digits_only`, options are numbered."""

    digits_only = False
    has_keyboard = False

    def press(self, event: Input) -> Answer | None:
        quiz, question, answer = self.quiz, self.quiz.question, None
        if question is None:
            return None
        if question.options:
            if isinstance(event, Text) and (option := self._option_for(event, question.options)):
                answer = quiz.choose(option)
        elif isinstance(event, Text):
            quiz.type(event.char)
        elif event == BACKSPACE:
            quiz.erase()
        elif event == NEXT_ACCENT and quiz.typed:
            quiz.typed = quiz.typed[:-1] + _next_accent(quiz.typed[-1], question.signs)
        elif event == ENTER and quiz.typed:
            answer = quiz.enter()
        elif event in (ENTER, PASS) and question.form is AnswerForm.SPELLING:
            quiz.typed, quiz.covered = "", not quiz.covered  # so it is always written from memory
        elif event == PASS:
            answer = quiz.give_up()
        if answer:
            self._react(answer)
        return answer

    def _option_for(self, event: Text, options: Sequence[str]) -> str:
        by_key = dict(zip(drawing.option_labels(options, self.digits_only), options, strict=False))
        # Digits choose only if no option is a number, or typing "12" would pick the first.
        if not any(option.lstrip("-−")[:1].isdigit() for option in options):
            by_key |= dict(zip("123456", options, strict=False))
        return by_key.get(event.digit or event.char.upper(), "")

    @property
    def _is_looking(self) -> bool:
        question = self.quiz.question
        return bool(question and question.form is AnswerForm.SPELLING and not self.quiz.covered)

    def _key_rows(self, question: Question) -> list[str]:
        """The rows of on-screen keys. Beside a real keyboard, only the signs that it may lack."""
        if not self.has_keyboard:
            return wrap("".join(sign for sign in question.signs if not sign.isascii()), LONGEST_ROW)
        digits = "1234567890" * (question.form is AnswerForm.TEXT)
        return [*wrap(digits + question.signs, LONGEST_ROW), *LETTER_ROWS]

    def _places(self, box: Box, question: Question) -> tuple[Box, Box, Box]:
        """The boxes of a typed question: its prompt, the row with its field, and the keys."""
        keys = box.bottom(ROW_HEIGHT * len(self._key_rows(question)))
        above = box.trim(bottom=keys.h + 4 + 70 * (not self.has_keyboard))
        row = above.bottom(FIELD_HEIGHT).centred(min(box.w, 1080))
        return above.trim(bottom=FIELD_HEIGHT + 10), row, keys.move(0, row.y2 + 14 - keys.y)

    def buttons(self, box: Box, give: Give) -> Iterator[Button]:
        question = self.quiz.question
        if question and question.options:
            yield from self._options(box, question.options, give)
        elif question:
            _words, row, keys = self._places(box, question)
            if self._is_looking:
                box, cover = row.centred(340, 64), partial(give, ENTER)
                yield Button("cover", _("Cover it"), box, cover, icon="eye-slash", colour=SUN)
            else:
                is_spelling = question.form is AnswerForm.SPELLING
                label = _("Look again") if is_spelling else _("I don't know")
                box = row.right(190).centred(h=60)
                yield Button("pass", label, box, partial(give, PASS), size=22)
            if rows := self._key_rows(question):
                keys = keys.trim(bottom=13).centred(min(keys.w, 84 * max(map(len, rows))))
                yield from keyboard.keys(keys, rows, lambda key: give(keyboard.as_input(key)))

    def _options(self, box: Box, options: Sequence[str], give: Give) -> Iterator[Button]:
        places, enabled = drawing.option_places(box, options)[1], self.quiz.may_answer
        for number, (option, place) in enumerate(zip(options, places, strict=True)):
            label = drawing.option_labels(options, self.digits_only)[number]
            name = f"option:{number + 1}"
            face = partial(_paint_face, option, label)
            yield Button(name, "", place, partial(give, Text(label)), face=face, enabled=enabled)

    def paint(self, canvas: Canvas, box: Box) -> None:
        """Draw the question on show under its buttons, or the correction of the last one."""
        question = self.quiz.question
        if self.quiz.correction:
            canvas.part(_paint_told, box, self.quiz.correction, self.digits_only)
        elif question and question.options:
            words, _places = drawing.option_places(box, question.options)
            canvas.part(paint_plain, question.prompt, words, 40)
        elif question:
            self._paint_typed(canvas, box, question)

    def _paint_typed(self, canvas: Canvas, box: Box, question: Question) -> None:
        words, row, keys = self._places(box, question)
        if self._is_looking:
            canvas.part(paint_plain, question.prompt, words.centred(h=min(words.h, 130)), 96)
            return
        hint = _("Type your answer")
        if question.form is AnswerForm.SPELLING:
            hint = _("Now write the word")
            canvas.icon("eye-slash", words.centre, 96)
        else:
            canvas.part(paint_plain, question.prompt, words, 40)
        canvas.part(drawing.paint_field, row.trim(right=206), self.quiz.typed, hint)
        if question.form is AnswerForm.SPELLING and keys.h and not self.has_keyboard:
            advice = _("For an accent, type the letter and then press the up arrow.")
            canvas.note(advice, keys.move(0, keys.h).top(40), 20)


def _paint_told(canvas: Canvas, box: Box, answer: Answer, digits_only: bool) -> None:
    """Draw a question with its right answer, and what was wrong in the one given."""
    if answer.question.options:
        labels = drawing.option_labels(answer.question.options, digits_only)
        drawing.paint_options_told(canvas, box, answer, labels)
    elif answer.question.form is AnswerForm.SPELLING:
        drawing.paint_spelling_told(canvas, box, answer)
    else:
        drawing.paint_answer_told(canvas, box, answer.question, answer.given)


def _paint_face(option: str, label: str, canvas: Canvas, box: Box) -> None:
    canvas.part(drawing.paint_option, box, option, label)


def _next_accent(letter: str, signs: str) -> str:
    """Go round the forms of a letter that the deck uses: e, é, è, and e again."""
    base = unicodedata.normalize("NFD", letter.lower())[0]
    forms = [base, *(sign for sign in signs if unicodedata.normalize("NFD", sign)[0] == base)]
    at = forms.index(letter.lower()) if letter.lower() in forms else -1
    return forms[(at + 1) % len(forms)]
