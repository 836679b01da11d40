"""Questions as a teacher types them, which includes Moodle's Aiken format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from game.files.questions import answers, pairs
from game.files.questions.drafts import Draft, Flaw, Line, make_card

_QUESTION = r"(?:q|p|question|pregunta|pergunta|questão)"
_NUMBER = re.compile(
    rf"{_QUESTION} ?(\d{{1,4}})\b[.):]?[-\s]*|\(?(\d{{1,4}})(?:[ºª]?\.?\)|\.-|\.(?!\d))\s*"
    rf"|{_QUESTION} ?:\s*",
    re.I,
)
_BULLET = re.compile(r"[-–•·*○◦●▪■□☐➢\ue000-\uf8ff]\s+(?![-+x×=])|o\t")
_OPTION = re.compile(
    rf"(?:[-•]\s+)?(?P<mark>{answers.MARK})?\s*\(?(?P<letter>[a-j])"
    r"(?:\.?\)|\.-|\.(?![a-z]\.)|:\s|\s?[-–]\s|\t)\s*(?P<text>\S.*)",
    re.I,
)
_NEXT_OPTION = re.compile(r"\s+(?=[*✓✔]?\(?([a-jA-J])[.)]\s)")
_KEY_WORDS = (
    r"(?:(?:the |la )?(?:correct |right |bonne )?(?:answer|ans|respuesta|resposta|r[eé]ponse"
    r"|opci[oó]n|option|soluci[oó]n?|solution)s?(?: corr\w+)?"
    r"|correc?t[aoe]?|gabarito|key|clave|sol|rta|r|a)"
)
_KEY = re.compile(
    rf"[-•✅✓✔→ ]*{_KEY_WORDS}(?:\.?\s?(:)|\s?[=/.–-]+| is\b:?| es\b:?|\s)\s*(.*)", re.I
)
_KEY_AT_END = re.compile(rf"(?<=[?._)])\s+(?={_KEY_WORDS}\s?:\s*\S)", re.I)
_EXPLANATION = re.compile(
    r"(?:expl[ai]\w+|feedback|justifica\w+|retroalimentación)\s?:\s*(.*)", re.I
)
_KEY_LIST = re.compile(
    r"(?:answers|answer key|key|solutions|solucion\w+|respuestas|respost[ae]s|gabarito|clave"
    r"|réponses)(?: (?:de respuestas|correct\w+))?(?:\s?:?\s*$|\s?:\s*(?=1\D))",
    re.I,
)
_LISTED_KEY = re.compile(r"(?:^|[\s,;]+)(\d{1,4})(?:\s?[-–:.)=]+(?!\d)\s*|\s?(?=[a-j]\b))", re.I)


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


def is_option(text: str) -> bool:
    return bool(_OPTION.match(text.strip()))


def is_numbered(text: str) -> bool:
    """Word puts a tab after the number or bullet of each line that is copied from it."""
    found = _NUMBER.match(text) or _BULLET.match(text)
    return bool(found and "\t" in found[0])


def read(lines: Sequence[Line]) -> Iterator[Draft]:
    tidied = [(n, part) for n, text in lines for part in _parts(text)]
    tidied, listed = _take_key_list(tidied)
    tidied = _letter_options(tidied)
    items = _group(tidied)
    for line, number, key in listed:
        owners = [item for item in items if item.number == number]
        if len(owners) == 1 and not owners[0].key:
            owners[0].key = key
        else:
            items.append(_Item(line, "", key=key))
    _answer_from_next_lines(items)
    plain = [item for item in items if not item.options and not item.key]
    numbered = 2 * sum(item.number is not None for item in items) > len(items)
    listing = [item for item in plain if not numbered or item.number is not None]
    # Among questions with options, a few lines with a dash or a colon are headings.
    usual = pairs.usual_separator([item.text for item in listing])
    if not numbered and 2 * len(plain) <= len(items):
        usual = ""
    titled = len(items) > 2 and items[1].apart and not items[2].apart
    for item in items:
        if item.options or item.key:
            yield _answered(item)
            continue
        draft = pairs.read(item.line, item.text, usual)
        stands_out = (numbered and item.number is None) or (titled and item is items[0])
        if stands_out and not re.search("[?=\t]", item.text):
            draft = Draft(item.line, make_card(item.text), Flaw.HEADING)
        elif item.number and numbered and draft.flaw is Flaw.HEADING:
            draft = Draft(item.line, make_card(item.text))
        yield draft._replace(card=draft.card._replace(explanation=item.explanation))


def _parts(text: str) -> list[str]:
    """A line without Markdown, and cut where it goes on to options or to its answer."""
    text = re.sub(r"^#+ |(?<![\w*])\*\*(?=\S)([^*]+)\*\*(?!\w)", r"\1", text.strip())
    if re.fullmatch(r"[-_=*— ]*", text):
        return [""]
    text, *key = _KEY_AT_END.split(text, maxsplit=1)
    first = _OPTION.match(text)
    expected = answers.LETTERS[answers.LETTERS.find(first["letter"].lower()) + 1 if first else 0 :]
    cuts = [0]
    for found in _NEXT_OPTION.finditer(text, first.start("text") if first else 0):
        if found[1].lower() == expected[len(cuts) - 1 : len(cuts)]:
            cuts.append(found.end())
    # Neither "Vitamin A. What is it?" nor "a) Plan B. It is safer" is a row of options.
    if len(cuts) < 3 and not (first and re.search(r"(\s\s|\t).?\w[.)]|\s\w\) (?!y|and)", text)):
        cuts = [0]
    return [text[a:b].strip() for a, b in zip(cuts, [*cuts[1:], None], strict=True)] + key


def _take_key_list(lines: list[Line]) -> tuple[list[Line], list[tuple[int, str, str]]]:
    """Takes "Answers: 1. B, 2. A" from below the questions: each line, number and key."""
    kept: list[Line] = []
    keys: list[tuple[int, str, str]] = []
    inside = False
    for line, text in lines:
        if kept and (heading := _KEY_LIST.match(text)):
            inside, text = True, text[heading.end() :]
        if inside and _LISTED_KEY.match(text):
            _empty, *parts = _LISTED_KEY.split(text)
            keys += [(line, n, key) for n, key in zip(parts[::2], parts[1::2], strict=True)]
        else:
            inside = inside and not text
            kept.append((line, text))
    return kept, keys


def _letter_options(lines: list[Line]) -> list[Line]:
    """Gives letters to the options below a question that have bullets, numbers or nothing."""
    lines = lines.copy()
    for at, (_line, question) in enumerate(lines):
        if not re.search(r"[?:]$|__", question) or _KEY.match(question) or is_option(question):
            continue
        run, keyed = [], False
        for _number, text in lines[at + 1 : at + 1 + len(answers.LETTERS)]:
            keyed = bool((key := _KEY.match(text)) and key[1] and not is_option(text))
            if not text or keyed or text.endswith("?") or is_option(text):
                break
            run.append(text)
        bullets = [_BULLET.match(text) or _NUMBER.match(text) for text in run]
        if all(bullets) and len({found[0][-2:] for found in bullets if found}) == 1:
            run = [text[found.end() :] for text, found in zip(run, bullets, strict=True) if found]
        if len(run) > 1 and (keyed or 0 < len(answers.unmark(run)[0]) < len(run)):
            for place, text in enumerate(run):
                lines[at + 1 + place] = (
                    lines[at + 1 + place][0],
                    f"{answers.LETTERS[place]}) {text}",
                )
    return lines


def _group(lines: list[Line]) -> list[_Item]:
    filled = [
        (n, text, at == 0 or not lines[at - 1][1]) for at, (n, text) in enumerate(lines) if text
    ]
    found = [_OPTION.match(text) for _n, text, _apart in filled]
    letters = [option["letter"].lower() if option else "" for option in found]
    colons = 2 * sum(
        bool(re.match(r"[^:?]+: ", text)) and not _KEY.match(text) and not _NUMBER.match(text)
        for _n, text, _a in filled
    ) > len(filled)
    items: list[_Item] = []
    for at, (line, text, apart) in enumerate(filled):
        option, key, ahead = found[at], _KEY.match(text), letters[at + 1 : at + 4]
        last = items[-1] if items else _Item(line, "")
        is_open = bool(last.options) and not last.key
        begins = ahead[:2] == ["a", "b"]  # so this line is a question, whatever it looks like
        if (
            option
            and letters[at] == "a"
            and next(filter(None, ahead), "") == "b"
            and not (ahead[0] == "" and _NUMBER.match(filled[at + 1][1]))
        ):
            if not items or last.options or last.key:
                items.append(_Item(line, ""))
            _join_wrapped(items)
            _add_option(items[-1], option)
        elif (
            option
            and is_open
            and letters[at] > "a"
            and not begins
            and (not apart or letters[at] == chr(ord(last.letters[-1]) + 1))
        ):
            _add_option(last, option)
        elif key and key[2] and items and not last.key and _is_key(key, last, colons):
            last.key = key[2]
        elif (why := _EXPLANATION.match(text)) and items and not colons:
            last.explanation = why[1]
        elif (
            is_open
            and not apart
            and not begins
            and not _NUMBER.match(text)
            and (text[0].islower() or ahead[:1] > ["a"])
        ):
            last.options[-1] += f" {text}"
        elif numbered := _NUMBER.match(text):
            number = numbered[1] or numbered[2] or ""
            items.append(_Item(line, text[numbered.end() :], number, apart))
        elif last.number is not None and not last.text:  # "Question 1" had a line to itself
            last.text = text
        elif bullet := _BULLET.match(text):
            items.append(_Item(line, text[bullet.end() :], "", apart))
        else:
            items.append(_Item(line, text, None, apart))
    return items


def _is_key(key: re.Match[str], item: _Item, colons: bool) -> bool:
    """In a glossary "solution: a mixture" is one more pair, and so is "key = llave"."""
    if key[1]:
        return bool(item.options) or item.text.endswith("?") or not colons
    if item.options:
        return bool(answers.labels(key[2]) or answers.by_text(key[2], item.options))
    return item.text.endswith("?") and bool(re.match(r"\w+\s?[=/.]", key[0]))


def _add_option(item: _Item, option: re.Match[str]) -> None:
    item.letters += option["letter"].lower()
    item.options.append(("*" if option["mark"] else "") + " ".join(option["text"].split()))


def _join_wrapped(items: list[_Item]) -> None:
    """A question may take several lines: from its number, or while they begin in lower case."""
    start = len(items) - 1
    while start > max(0, len(items) - 6) and items[start].number is None and not items[start].apart:
        if items[start - 1].options or items[start - 1].key:
            break
        start -= 1
    if items[start].number is None:
        first, start = start, len(items) - 1
        while start > first and items[start].text[:1].islower():
            start -= 1
    items[start].text = " ".join(item.text for item in items[start:])
    del items[start + 1 :]


def _answer_from_next_lines(items: list[_Item]) -> None:
    """If just one line follows every question, that line is its answer."""
    asked = [at for at, item in enumerate(items) if item.text.endswith("?")]
    if not asked or asked != list(range(asked[0], len(items) - 1, 2)):
        return
    if any(item.options or item.key for item in items) or any(items[at + 1].number for at in asked):
        return
    for at in reversed(asked):
        items[at].key = items.pop(at + 1).text


def _answered(item: _Item) -> Draft:
    if not item.options:
        return Draft(item.line, make_card(item.text, answers.split(item.key), (), item.explanation))
    marked, options = answers.unmark(item.options)
    right, why = _keyed(item.key, item.letters, options) if item.key else (marked, "")
    clash = marked not in ([], right, options) or len(set(item.letters)) < len(item.letters)
    card = make_card(item.text, [] if clash else right, options, item.explanation or why)
    return Draft(item.line, card, Flaw.UNCLEAR if clash or (item.key and not right) else None)


def _keyed(key: str, letters: str, options: list[str]) -> tuple[list[str], str]:
    """The options that "B", "a, c", "Oxygen" or "B) Oxygen" names, and any words of explanation."""
    named = answers.labels(key)
    if named and set(named) <= set(letters):
        return [
            option for letter, option in zip(letters, options, strict=True) if letter in named
        ], ""
    if found := answers.by_text(key, options):
        return found, ""
    both = re.fullmatch(r"\(?([a-j])(?:[.):]| [-–—(])\s*(.+)", key, re.I)
    if not both or both[1].lower() not in letters:
        return [], ""
    option, rest = (
        options[letters.index(both[1].lower())],
        both[2].removesuffix(")" * ("(" in key[1:4])),
    )
    if answers.is_same(rest, option):
        return [option], ""
    return (
        ([], "")
        if answers.by_text(rest, options) or re.search(r"\b[a-j]\)", rest)
        else ([option], rest)
    )
