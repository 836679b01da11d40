"""Questions as a teacher types them, which includes Moodle's Aiken format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from game.files.questions import answers, headings, lines, pairs
from game.files.questions.drafts import Draft, Flaw, Line, make_card

_MOST_WRAPPED = 6  # lines of one question
_WORK_OUT = re.compile(r"(work out|calcul|resuelve|resol|translate|tradu)[^\d?]*$", re.I)


@dataclass
class _Item:
    """A line that is no option or answer, with those that follow it."""

    line: int
    text: str
    number: str | None = None  # "" after "Q:" or a bullet
    apart: bool = True  # after an empty line
    letters: str = ""
    options: list[str] = field(default_factory=list)
    key: str = ""
    explanation: str = ""

    @property
    def is_alone(self) -> bool:
        return not self.options and not self.key


def read(source: Sequence[Line]) -> Iterator[Draft]:
    rest, listed_keys = lines.take_key_list(lines.one_thing_each(source))
    items = _Grouper(lines.letter_options(lines.dot_numbers(rest))).items
    _give_keys(items, listed_keys)
    numbered = 2 * sum(item.number is not None for item in items) > len(items)
    listed = [item for item in items if item.number is not None] if numbered else items
    alone = [item.text for item in listed if item.is_alone]
    # Among questions with options, a few lines with a dash or a colon are headings.
    usual = pairs.usual_separator(alone) if numbered or 2 * len(alone) > len(items) else ""
    _answer_from_next_lines(items)
    has_title = len(items) > 2 and items[1].apart and not items[2].apart
    for at, item in enumerate(items):
        if not item.is_alone:
            yield from _lettered_pairs(item) or [_answered(item)]
            continue
        draft = pairs.read(item.line, item.text, usual)
        stands_out = (numbered and item.number is None) or (has_title and at == 0)
        is_header = at < 2 and headings.are_sides([draft.card.prompt, *draft.card.answers])
        if is_header or (stands_out and not re.search("[?=\t]", item.text)):
            draft = Draft(item.line, make_card(item.text), Flaw.HEADING)
        elif item.number and numbered and draft.flaw is Flaw.HEADING:
            draft = Draft(item.line, make_card(item.text))
        yield draft._replace(card=make_card(*draft.card[:3], item.explanation))


class _Grouper:
    """Puts each option, key and explanation with the question above it."""

    def __init__(self, source: list[Line]) -> None:
        self.items: list[_Item] = []
        filled = [at for at, (_number, text) in enumerate(source) if text]
        texts = [source[at][1] for at in filled]
        self._is_glossary = _is_glossary(texts)
        for place, at in enumerate(filled):
            apart = at == 0 or not source[at - 1][1]
            self._add(*source[at], apart, ahead=texts[place + 1 : place + 4])

    def _add(self, line: int, text: str, apart: bool, ahead: list[str]) -> None:
        last = self.items[-1] if self.items else _Item(line, "")
        letter, next_letters = lines.letter(text), [*map(lines.letter, ahead), ""]
        # Above a) and b) is a question, even one such as "C. elegans is a".
        among_options = bool(last.options) and not last.key and next_letters[:2] != ["a", "b"]
        number = None if self._is_glossary and text[1:2] == ":" else lines.NUMBER.match(text)
        if letter == "a" and _second_option_follows(ahead):
            if not self.items or not last.is_alone:
                self.items.append(_Item(line, ""))
            self._join_wrapped()
            self._add_option(text)
        elif among_options and letter > "a" and (not apart or letter > last.letters[-1]):
            self._add_option(text)
        elif self.items and not last.key and (key := self._key(text, last)):
            self._join_wrapped()
            self.items[-1].key = key["text"] or "?"
        elif self.items and not self._is_glossary and (why := lines.EXPLANATION.match(text)):
            last.explanation = why[1]
        elif number:
            label = number["named"] or number["bare"] or ""
            self.items.append(_Item(line, text[number.end() :], label, apart))
        elif among_options and not apart and (text[0].islower() or next_letters[0] > "a"):
            last.options[-1] += f" {text}"
        elif last.number is not None and not last.text:  # "Question 1" had a line to itself
            last.text = text
        elif last.number and last.is_alone and not apart and _finishes(last.text, text):
            last.text += f" {text}"
        elif bullet := lines.BULLET.match(text):
            self.items.append(_Item(line, text[bullet.end() :], "", apart))
        else:
            self.items.append(_Item(line, text, None, apart))

    def _add_option(self, text: str) -> None:
        if option := lines.OPTION.match(text):
            item = self.items[-1]
            item.letters += option["letter"].lower()
            item.options.append(("*" if option["mark"] else "") + " ".join(option["text"].split()))

    def _key(self, text: str, item: _Item) -> re.Match[str] | None:
        """None for "solution: a mixture" in a glossary, and for "key = llave", which are pairs."""
        if not (key := lines.KEY.match(text)):
            return None
        if item.options:
            names = answers.labels(key["text"]) or answers.by_text(key["text"], item.options)
            return key if key["colon"] or names else None
        if item.text.endswith("?"):
            return key if key["colon"] or key["sign"] else None
        return key if key["colon"] and not self._is_glossary else None

    def _join_wrapped(self) -> None:
        """Joins the lines of the last question: from its number, or while they read as one text."""
        run = [self.items[-1]]
        for above in reversed(self.items[-_MOST_WRAPPED:-1]):
            if run[0].apart or run[0].number is not None or not above.is_alone or "=" in above.text:
                break
            run.insert(0, above)
        if run[0].number is None:
            breaks = [at for at in range(1, len(run)) if not _runs_on(run[at - 1], run[at])]
            run = run[max(breaks, default=0) :]
        if len(run) > 1 and run[-1].is_alone:
            run[0].text = " ".join(item.text for item in run)
            del self.items[1 - len(run) :]


def _runs_on(above: _Item, below: _Item) -> bool:
    tells = above.text.endswith(".") and not headings.is_instruction(above.text)
    return tells or (below.text[:1].islower() and not headings.names_a_section(above.text))


def _finishes(above: str, below: str) -> bool:
    """Whether a question that has no options was broken between these lines."""
    return not re.search("[?=]", above) and below[0].islower() and bool(re.search("[?=]", below))


def _second_option_follows(ahead: list[str]) -> bool:
    """It does not after the heading "A. Vocabulary", nor after "A: Lima"."""
    for text in ahead:
        if lines.letter(text) or lines.NUMBER.match(text):
            return lines.letter(text) == "b"
    return False


def _is_glossary(texts: list[str]) -> bool:
    """Whether many lines have a term of their own and a colon, and not "Q:" or "Answer:"."""
    labelled = (lines.NUMBER, lines.KEY, lines.OPTION, lines.EXPLANATION)
    terms = [t for t in texts if ": " in t and not any(label.match(t) for label in labelled)]
    return len(terms) > 1 and 3 * len(terms) >= len(texts)


def _give_keys(items: list[_Item], keys: list[tuple[int, str, str]]) -> None:
    """Where two parts of a test both count from 1, a list of answers fits neither for sure."""
    owners: dict[str | None, _Item | None] = {}
    for item in items:
        owners[item.number] = None if item.number in owners else item
    for line, number, key in keys:
        if (owner := owners.get(number)) and not owner.key:
            owner.key = key
        else:
            items.append(_Item(line, "", number, key=key))


def _answer_from_next_lines(items: list[_Item]) -> None:
    """If just one line follows most of the questions, that line is the answer."""

    def asks(item: _Item) -> bool:
        return bool(item.number) or item.text.endswith("?")

    def is_answered(question: _Item, *below: _Item) -> bool:
        if not below or asks(below[0]) or below[0].apart:
            return False
        text, both_alone = below[0].text, question.is_alone and below[0].is_alone
        is_heading = headings.is_instruction(text) or headings.names_a_section(text)
        is_last = all(asks(item) or item.apart for item in below[1:])
        return both_alone and is_last and not is_heading and "=" not in question.text + text

    asked = [at for at, item in enumerate(items) if asks(item)]
    answered = [at for at in asked if is_answered(*items[at : at + 3])]
    if 3 * len(answered) >= 2 * len(asked):
        for at in reversed(answered):
            items[at].key = items.pop(at + 1).text


def _lettered_pairs(item: _Item) -> list[Draft]:
    """Below "Work out:", "a) 7 x 8 = 56" is a question. Below "Which is right?", it is not."""
    if item.key or (item.text and not _WORK_OUT.match(item.text)):
        return []
    usual = pairs.usual_separator(item.options)
    drafts = [pairs.read(item.line, option, usual) for option in item.options]
    if answers.unmark(item.options)[0] or any(draft.reason for draft in drafts):
        return []
    heading = Draft(item.line, make_card(item.text), Flaw.HEADING)
    return [heading, *drafts] if item.text else drafts


def _answered(item: _Item) -> Draft:
    key = "" if pairs.is_blank(item.key) else item.key
    if not item.options:
        return Draft(item.line, make_card(item.text, answers.split(key), (), item.explanation))
    marked, options = answers.unmark(item.options)
    right, why = _keyed(key, dict(zip(item.letters, options, strict=True))) if key else (marked, "")
    if marked not in ([], right, options) or len(set(item.letters)) < len(item.letters):
        right = []
    flaw = Flaw.UNCLEAR if (key or marked) and not right else None
    return Draft(item.line, make_card(item.text, right, options, item.explanation or why), flaw)


def _keyed(key: str, by_letter: dict[str, str]) -> tuple[list[str], str]:
    """The options that "B", "a, c", "Oxygen" or "B) Oxygen" names, and any explanation after it."""
    named, options = answers.labels(key), list(by_letter.values())
    if named and set(named) <= set(by_letter):
        return [option for letter, option in by_letter.items() if letter in named], ""
    if found := answers.by_text(key, options):
        return found, ""
    both = re.fullmatch(r"\(?([a-j])(?: \((.+)\)|(?:[.):]| [-–—])\s*(.+))", key, re.I)
    if not both or both[1].lower() not in by_letter:
        return [], ""
    option, rest = by_letter[both[1].lower()], both[2] or both[3]
    if answers.is_same(rest, option):
        return [option], ""
    names_another = answers.by_text(rest, options) or re.search(r"\b[a-j]\)", rest, re.I)
    return ([], "") if names_another else ([option], rest)
