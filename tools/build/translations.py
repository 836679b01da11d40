"""Brings assets/locale/*.po up to date with the texts in the source.

    python -m tools.build.translations

New texts arrive untranslated, texts that have gone are dropped, and the rest is kept.
"""

import ast
import re
from collections import defaultdict
from pathlib import Path

import polib

from game.i18n import LANGUAGES

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "assets" / "locale"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
TEXTS_IN_CALL = {"_": 1, "N_": 1, "plural": 2}


def source_texts() -> dict[tuple[str, ...], list[str]]:
    """Each text, or singular and plural, with the files that use it."""
    texts: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for file in sorted((ROOT / "game").rglob("*.py")):
        calls = (n for n in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            given = call.args[: TEXTS_IN_CALL.get(name, 0)]
            literals = tuple(str(arg.value) for arg in given if isinstance(arg, ast.Constant))
            place = file.relative_to(ROOT).as_posix()
            if literals and place not in texts[literals]:
                texts[literals].append(place)
    return texts


def catalogue(code: str) -> polib.POFile:
    return polib.pofile(str(FOLDER / f"{code}.po"), wrapwidth=0)


def key(entry: polib.POEntry) -> tuple[str, ...]:
    return (entry.msgid, entry.msgid_plural) if entry.msgid_plural else (entry.msgid,)


def plural_forms(po: polib.POFile) -> int:
    return int(re.search(r"nplurals=(\d+)", po.metadata["Plural-Forms"])[1])


def start(code: str) -> None:
    """An empty catalogue for a new language, with the commonest plural rule."""
    po = polib.POFile()
    po.metadata = {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    po.save(str(FOLDER / f"{code}.po"), newline="\n")


def update(code: str) -> None:
    if not (FOLDER / f"{code}.po").exists():
        start(code)
    po = catalogue(code)
    known = {key(entry): entry for entry in po}
    po.clear()
    for texts, files in source_texts().items():
        entry = known.get(texts, polib.POEntry(msgid=texts[0]))
        if len(texts) == 2 and not entry.msgid_plural:
            entry.msgid_plural = texts[1]
            entry.msgstr_plural = dict.fromkeys(range(plural_forms(po)), "")
        entry.occurrences = [(file, "") for file in files]
        po.append(entry)
    po.save(newline="\n")
    print(f"{code}: {len(po)} texts, {len(po.untranslated_entries())} to translate")


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)
