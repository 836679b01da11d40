"""Stores the teacher's own word lists, and exports them for the other PCs."""

from contextlib import nullcontext, suppress
from itertools import count
from pathlib import Path

from game.files.word_lists import wordlists
from game.i18n import LANGUAGES, _
from game.refusal import Refusal
from game.school.saving import Progress, kept_text
from game.school.school import School
from game.school.sharing import exchange


def export_with_lists(school: School, path: Path, progress: Progress | None = None) -> list[str]:
    """Export, with the lists that lie in the data folder. Returns notes for the teacher."""
    stored, changed, problems = school.events.word_lists(), {}, []
    for language in LANGUAGES:
        try:
            if file := wordlists.teachers_file(school.folder, language):
                text = wordlists.as_text(wordlists.read(file, choices=wordlists.Choices(language)))
                if text != stored.get(language):
                    changed[language] = text
        except Refusal as refusal:
            problems.append(_("A word list was left out. {cause}", cause=refusal))
    if changed and not school.store.outdated:  # an export never upgrades a folder
        _store(school, changed)
    if kept := exchange.export(school, path, progress, changed):
        problems.append(kept_text(kept))
    return problems


def _store(school: School, lists: dict[str, str]) -> None:
    """So that a later list wins over these. An open arcade refuses, and they go unstored."""
    with (
        suppress(Refusal),
        School(school.folder) if school.store.read_only else nullcontext(school) as writable,
    ):
        for language, text in lists.items():
            writable.events.set_word_list(language, text)


def use_list(school: School, path: Path, choices: wordlists.Choices) -> None:
    """Play with this file's words from now on."""
    text = wordlists.as_text(wordlists.read(path, choices=choices))
    # The data folder's own file can stay there, unless it needs the teacher's answers to be read.
    reads_alone = choices == wordlists.Choices(choices.language)
    _replace(school, choices.language, text, keep=path if reads_alone else None)


def remove_list(school: School, language: str) -> None:
    """Play with Recreo's own words again."""
    _replace(school, language, None)


def use_typed(school: School, language: str, typed: str) -> list[str]:
    """Play with the words that the teacher has typed or pasted. Returns what was left out."""
    notes: list[str] = []
    lines = wordlists.parse_typed(typed, _("Your list"), notes.append, language)
    _replace(school, language, wordlists.as_text(lines))
    return notes


def _replace(school: School, language: str, text: str | None, keep: Path | None = None) -> None:
    # A list in the data folder would still take precedence, so it is renamed. It is never deleted.
    while old := wordlists.teachers_file(school.folder, language):
        if old == keep:
            break
        names = (old.with_name(f"{old.name}.old{n}") for n in count(1))
        try:
            old.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise Refusal(
                _("{file} could not be written: {cause}.", file=old, cause=error.strerror or error)
            ) from error
    school.events.set_word_list(language, text)
