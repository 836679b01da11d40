"""The form on which one question is written or edited."""

from collections.abc import Callable, Sequence
from functools import partial

from game.decks.card import MAX_OPTION, MAX_OPTIONS, MAX_PROMPT, Card, check_card
from game.desk.common.items import Checkbox, PushButton, TextField, mistake
from game.desk.common.layouts import Form, Frame, Split
from game.desk.common.page import DeskPage
from game.files.questions.drafts import make_card
from game.i18n import _
from game.shell.arcade import Arcade
from game.ui.text_buffer import TextBuffer


class CardForm(DeskPage):
    """`save` runs on the worker, with the cards that go in this one's place: one, or none.

    A new question starts with its first answer ticked. Otherwise no right answer is guessed.
    """

    def __init__(
        self,
        arcade: Arcade,
        card: Card,
        save: Callable[[Sequence[Card]], object],
        problem: str = "",
    ) -> None:
        super().__init__(arcade, "prompt")
        self.save, self.problem, self.is_new = save, problem, card == Card("", ())
        texts = [*(card.options or card.answers), *[""] * MAX_OPTIONS][:MAX_OPTIONS]
        self.prompt = TextBuffer(card.prompt, MAX_PROMPT)
        self.explanation = TextBuffer(card.explanation, MAX_PROMPT)
        self.answers = [TextBuffer(text, MAX_OPTION) for text in texts]
        self.right = {n for n, text in enumerate(texts) if text in card.answers}
        self.right |= {0} if self.is_new else set()
        self.unseen = () if card.options else card.answers[MAX_OPTIONS:]  # beyond the form

    def content(self) -> Frame:
        hint = _("Tick the right answers. With no wrong ones, pupils type theirs.")
        remove = PushButton("remove", _("Remove"), partial(self._keep, []), icon="trash")
        return Frame(
            _("Question"),
            TextField("prompt", _("Question"), self.prompt),
            Form(map(self._answer, range(MAX_OPTIONS)), columns=2, tallest=90),
            TextField("explanation", _("Why, if you want to say"), self.explanation),
            hint=mistake(self.problem) if self.problem else hint,
            actions=[None if self.is_new else remove],
            main=PushButton("save", _("Save"), self._check),
        )

    def _answer(self, n: int) -> Split:
        flip = partial(self.right.symmetric_difference_update, [n])
        tick = Checkbox(f"right:{n}", "", "", flip, chosen=n in self.right, height=62)
        field = TextField(f"answer:{n}", _("Answer {n}", n=n + 1), self.answers[n])
        return Split(tick, field, shares=(1, 8))

    def _check(self) -> None:
        texts = [typed.text for typed in self.answers]
        right = [texts[n] for n in sorted(self.right)]
        card = make_card(self.prompt.text, right, texts, self.explanation.text)
        if not card.wrong:
            card = card._replace(answers=(*card.answers, *self.unseen), options=())
        self.problem = check_card(card)
        if not self.problem:
            self._keep([card])

    def _keep(self, cards: Sequence[Card]) -> None:
        self.store(partial(self.save, cards), self.close)
