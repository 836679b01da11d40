"""The kinds of line in typed questions, and how they are put into one form before they are read."""

import re
from collections.abc import Sequence

from game.files.questions import answers
from game.files.questions.answers import LETTERS
from game.files.questions.drafts import Line

LONGEST = 2_000  # characters. The longest question, with all its options, is shorter.

_QUESTION_WORDS = r"(?:q|p|question|pregunta|pergunta|questão)"
_ANSWER_WORDS = (
    r"(?:(?:the |la )?(?:correct |right |bonne )?"
    r"(?:answer|ans|respuesta|resposta|r[eé]ponse|opci[oó]n|option|soluci[oó]n?|solution)s?"
    r"(?: corr\w+)?|correc?t[aoe]?|gabarito|key|clave|sol|rta|r|a)"
)
# "1.", "(1)", "1.-", "Question 1" or "Q:"
NUMBER = re.compile(
    rf"{_QUESTION_WORDS} ?(?P<named>\d{{1,4}})\b[.):]?(?: [-–] )?\s*|{_QUESTION_WORDS} ?:\s*"
    r"|\(?(?P<bare>\d{1,4})(?:[ºª]?\.?\)|\.-|\.(?!\d))\s*",
    re.I,
)
BULLET = re.compile(r"[-–•·*○◦●▪■➢\ue000-\uf8ff]\s+(?![-+x×=] )")  # Word's are private characters
# "a) Oxygen", "*B. Oxygen" or "(c) Oxygen"
OPTION = re.compile(
    rf"(?:[-•]\s+)?(?P<mark>{answers.MARK})?\s*\(?(?P<letter>[a-j])"
    r"(?:\.?\)|\.-|\.(?![a-z]\.)|:\s|\s?[-–]\s|\t)\s*(?P<text>\S.*)",
    re.I,
)
# "ANSWER: B", "R/ Lima" or "The answer is b"
KEY = re.compile(
    rf"[-•✅✓✔→ ]*{_ANSWER_WORDS}(?:\.?\s?(?P<colon>:)|\s?(?P<sign>[=/.–-]+)| [ie]s\b:?|\s)"
    r"\s*(?P<text>.*)",
    re.I,
)
EXPLANATION = re.compile(r"(?:expl[ai]\w+|feedback|justifica\w+|retroalimentación)\s?:(.*)", re.I)

_MARKDOWN = re.compile(r"^#{2,} |^# (?!of )|(?<![\w*])\*\*(?=\S)([^*]+)\*\*(?!\w)")
_BEFORE_KEY = re.compile(rf"(?<=[?._)])\s+(?={_ANSWER_WORDS}\s?:\s*\S)", re.I)
_BEFORE_NUMBER = re.compile(r"(?<=\S)(?:\t|\s\s)\s*(?=\d{1,3}[.)]\s)")
_BEFORE_OPTION = re.compile(r"(?<=\S)(\s+)(?=[*✓✔]?\(?([a-j])([.)])\s(?!(y|i|and) ))", re.I)
_LOOSE_NUMBER = re.compile(r"(\d{1,4})(?:\s?[-–:]\s?|\s)(?=[A-ZÀ-Ý¿])")
_KEY_LIST = re.compile(
    r"(?:answers|answer key|key|solutions|solucion\w+|respuestas|respost[ae]s|gabarito|clave"
    r"|réponses)(?: de respuestas| correct\w+)?(?:\s?:?$|\s?:\s*(?=1\D))",
    re.I,
)
_LISTED_KEY = re.compile(
    r"(?:^|(?<=[^\s,;])[\s,;]+)(\d{1,4})(?:\s?[-–:.)=]+(?!\d)\s*|\s?(?=[a-j]\b))", re.I
)


def are_marked(texts: Sequence[str]) -> bool:
    """Whether most begin as options do, or with a number and the tab that Word copies after it."""

    def is_marked(text: str) -> bool:
        label = NUMBER.match(text) or BULLET.match(text)
        return bool(OPTION.match(text) or (label and "\t" in label[0]))

    if all(re.match(r"\w\t", text) for text in texts):  # a table about the alphabet
        return False
    return 2 * sum(is_marked(text[:LONGEST].strip()) for text in texts) >= len(texts)


def letter(text: str) -> str:
    """That of an option, in lower case, or ""."""
    option = OPTION.match(text)
    return option["letter"].lower() if option else ""


def one_thing_each(lines: Sequence[Line]) -> list[Line]:
    """Without Markdown, and cut where a line goes on to options, its answer or another number."""
    found = []
    for number, raw in lines:
        text = _MARKDOWN.sub(r"\1", raw[:LONGEST].strip())
        text = "" if re.fullmatch(r"[-_=*— ]*", text) else text
        for piece in _BEFORE_NUMBER.split(text) if NUMBER.match(text) else [text]:
            head, *key = _BEFORE_KEY.split(piece, maxsplit=1)
            found += [(number, part) for part in (*_cut_options(head), *key)]
    return found


def _cut_options(text: str) -> list[str]:
    first = OPTION.match(text)
    expected = LETTERS.partition(letter(text))[2] if first else LETTERS
    cuts, plainly_apart = [0], False
    for gap in _BEFORE_OPTION.finditer(text, first.start("text") if first else 0):
        if expected.startswith(gap[2].lower()):
            expected = expected[1:]
            cuts.append(gap.end())
            plainly_apart = gap[1] != " " or gap[3] == ")"
    # Neither "Vitamin A. What is it?" nor "a) Plan B. It is safer" is a row of options.
    if len(cuts) < 3 and not (first and plainly_apart):
        return [text]
    return [text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def dot_numbers(lines: list[Line]) -> list[Line]:
    """Makes "1. Which…" of "1 Which…" and "1 - Which…", if such questions count up from 1."""
    found: dict[int, Line] = {}
    for at, (number, text) in enumerate(lines):
        loose = _LOOSE_NUMBER.match(text)
        asks = "?" in text or "a" in (letter(below) for _n, below in lines[at + 1 : at + 3])
        if loose and asks and int(loose[1]) == len(found) + 1:
            found[at] = number, f"{loose[1]}. {text[loose.end() :]}"
    return [found.get(at, line) for at, line in enumerate(lines)] if len(found) > 1 else lines


def take_key_list(lines: list[Line]) -> tuple[list[Line], list[tuple[int, str, str]]]:
    """The other lines, and the line, number and key of each of "Answers: 1. B, 2. A"."""
    kept: list[Line] = []
    keys: list[tuple[int, str, str]] = []
    inside = False
    for at, (line, text) in enumerate(lines):
        heading = _KEY_LIST.match(text) if kept else None
        rest = text[heading.end() :] if heading else text
        below = next((text for _n, text in lines[at + 1 : at + 4] if text), "")
        if (inside or heading) and _LISTED_KEY.match(rest):
            _empty, *parts = _LISTED_KEY.split(rest)
            keys += [(line, n, key) for n, key in zip(parts[::2], parts[1::2], strict=True)]
            inside = True
        elif heading and _LISTED_KEY.match(below):
            inside = True
        else:
            inside = inside and not text
            kept.append((line, text))
    return kept, keys


def letter_options(lines: list[Line]) -> list[Line]:
    """Gives letters to options with bullets, numbers or nothing, if one is said to be right."""
    texts = [text for _number, text in lines]
    for at, question in enumerate(texts):
        asks = re.search(r"\?|:$|__", question) or NUMBER.match(question)
        if not asks or KEY.match(question) or letter(question):
            continue
        run, key = _lines_below(texts[at + 1 : at + 1 + len(LETTERS)])
        labels = [label for text in run if (label := BULLET.match(text) or NUMBER.match(text))]
        if len(labels) == len(run):
            run = [label.string[label.end() :] for label in labels]
        if len(run) < 2 or not (key or 0 < len(answers.unmark(run)[0]) < len(run)):
            continue
        if len(labels) == len(run) and labels[0][0].lstrip("(").startswith("1") and key:
            named = [] if answers.by_text(key, run) else answers.by_label(key, run)
            texts[at + len(run) + 1] = f"Answer: {answers.join(named) or key}"
        texts[at + 1 : at + 1 + len(run)] = map("{}) {}".format, LETTERS, run)
    return [(number, text) for (number, _old), text in zip(lines, texts, strict=True)]


def _lines_below(texts: list[str]) -> tuple[list[str], str]:
    """Those that may be options, and the key after them."""
    for at, text in enumerate(texts):
        if not text or "?" in text or "__" in text or letter(text):
            return texts[:at], ""
        if (key := KEY.match(text)) and key["colon"]:
            return texts[:at], key["text"]
        if NUMBER.match(text) and not re.match(rf"\(?{at + 1}\D", text):  # the next question
            return texts[:at], ""
    return texts, ""
