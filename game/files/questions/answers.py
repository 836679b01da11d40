"""How a file says which answers are right: by position, by letter, in full, or with a mark."""

import re
from collections.abc import Iterable, Sequence

LETTERS = "abcdefghij"

_OPTION_WORD = r"\b(option|answer|choice|opci[oó]n?|opção|respuesta|resposta|letra|la\b)_?"
_BETWEEN_LABELS = r"(?:[\s,.;/&+()\[\]]|(?<=[\w)] )(?:and|or|[yoei]|et|ou)(?= \w))+"
_TICK = r"\*{1,2}|[✓✔✅☑☒]\ufe0f?|\([x*✓✔]\)|\[[x*✓✔]\]"
_RIGHT = r"(?:right|correct[aeo]?|correta)(?: answer)?|res\w+ corr\w+|bonne réponse"
MARK = rf"(?:{_TICK}|\((?:{_RIGHT})\)|\[(?:{_RIGHT})\])"
_MARKED = re.compile(
    rf"^{MARK} ?(?=[^\s*])|(?<=[^\s*])(?: |(?![(\[]))(?:{MARK}|<-+|←|(?<= )(?-i:CORRECT[AO]?))$",
    re.I,
)
_UNTICKED = re.compile(r"^(\[ ?\]|\( ?\)|[☐✗✘❌]) | [✗✘❌]$")


def join(answers: Iterable[str]) -> str:
    """With " | " between them. A bar that stands alone inside an answer gets a backslash."""
    return " | ".join(re.sub(r"(?<!\S)(?=\\*\|(?!\S))", r"\\", answer) for answer in answers)


def split(cell: str) -> list[str]:
    return [re.sub(r"(?<!\S)\\(?=\\*\|(?!\S))", "", answer) for answer in cell.split(" | ")]


def labels(key: str) -> list[str]:
    """The digits or letters in a key such as "1,3", "1.3", "a y c" or "Option 2", or none."""
    parts = re.split(_BETWEEN_LABELS, re.sub(_OPTION_WORD, "", key[:100].lower()))
    found = [part for part in parts if part]
    return found if all(re.fullmatch("[0-9a-j]", part) for part in found) else []


def by_label(key: str, options: Sequence[str]) -> list[str]:
    """The options that a key points at, in their order, or none if it points past them."""
    places = {LETTERS.index(x) if x in LETTERS else int(x) - 1 for x in labels(key)}
    if all(0 <= place < len(options) and options[place] for place in places):
        return [options[place] for place in sorted(places)]
    return []


def by_text(key: str, options: Sequence[str]) -> list[str]:
    """The options that a key repeats, or none if it has any other text."""
    found = []
    for answer in split(key):
        alike = {option for option in options if option and is_same(option, answer)}
        if answer not in alike and len(alike) != 1:
            return [key] if key in options else []
        found.append(answer if answer in alike else alike.pop())
    return found


def is_same(one: str, other: str) -> bool:
    return one.casefold().rstrip(".") == other.casefold().rstrip(".")


def unmark(options: Sequence[str]) -> tuple[list[str], list[str]]:
    """The options that have a mark such as * or ✓, and all the options, without their marks."""
    options = [_UNTICKED.sub("", option) for option in options]
    bare = [_MARKED.sub("", option) for option in options]
    return [text for text, option in zip(bare, options, strict=True) if text != option], bare
