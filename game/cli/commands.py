"""One function for each command. Its docstring is its line in --help."""

import random
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.link_start import collect_from_tablets, require_teachers_pc
from game.i18n import _, date_in_words, language, plural
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.school.model import Entry
    from game.school.school import School

Command = Callable[[Namespace], int]
REFUSED = 2


@contextmanager
def open_school(args: Namespace, *, writing: bool, strict: bool = False) -> Iterator["School"]:
    from game.school.school import School

    with School(args.folder, read_only=not writing, strict=strict) as school:
        if writing:
            _need_saved(school)
            collect_from_tablets(school)
        yield school
        for notice in school.notices:
            _note(notice)
        if writing:
            _need_saved(school)


def _need_saved(school: "School") -> None:
    """The arcade plays on in memory when the disk fails. A command must say that it failed."""
    if not school.retry():
        raise Refusal(_("Nothing can be saved in {folder}.", folder=school.folder))


def _note(text: str) -> None:
    print(text, file=sys.stderr)


def _tell_kept(kept: Path | None) -> None:
    from game.school.saving import kept_text

    if kept:
        _note(kept_text(kept))


def _need_folder(args: Namespace) -> None:
    """A slip in the folder's name must not pass for a day with no results."""
    if "data_dir" in args and not args.folder.exists():
        raise Refusal(_("There is no data folder at {folder}.", folder=args.folder))


def _need_place(file: Path) -> None:
    if not file.parent.is_dir():
        raise Refusal(_("{file} could not be written: its folder does not exist.", file=file))


def play(args: Namespace) -> int:
    from game.cli.window import run

    return run(args)


def check(args: Namespace) -> int:
    """play every game and mode with no display, and check what was saved"""
    from game.cli.wiring import unseen_arcade
    from game.school.saving import keeping
    from game.selfcheck.check import run

    folder = args.folder if "data_dir" in args else None
    foreign = args.report and args.report.is_file() and not _is_check_report(args.report)
    # Left at once, so that the copy stays whatever becomes of the check.
    with keeping(args.report) if foreign else nullcontext() as kept:
        _tell_kept(kept)
    return run(unseen_arcade, folder, args.report, args.shots)


def _is_check_report(path: Path) -> bool:
    return path.read_bytes().rstrip().endswith((b"\nPASSED", b"\nFAILED"))


def words(args: Namespace) -> int:
    """print a word list as Recreo reads it"""
    from game.files.word_lists import wordlists

    choices = wordlists.Choices(language(), args.encoding, args.column)
    for line in wordlists.read(args.file, _note, choices):
        print(*line, sep="\t")
    return 0


def questions(args: Namespace) -> int:
    """print a teacher's questions as Recreo reads them"""
    from game.files.questions.reading import read_questions
    from game.files.questions.writing import as_text

    found = read_questions(args.file, args.encoding)
    if found.title:
        _note(_("Title: {title}", title=found.title))
    for note in (*found.left_out, *found.notes):
        _note(str(note))
    print(as_text(found.cards), end="")
    return 0


def skills(args: Namespace) -> int:
    """list the maths skills, or print a deal of one with its answers"""
    from game.decks.skills.catalogue import BY_ID

    if args.id is None:
        for skill in BY_ID.values():
            print(skill.id, skill.age, skill.name, sep="\t")
    elif args.id in BY_ID:
        for question in BY_ID[args.id].deal(random.Random(args.seed)):
            print(question, question.answer.replace("−", "-"), sep="\t")
    else:
        raise Refusal(_("There is no skill called {id}. “recreo skills” lists them.", id=args.id))
    return 0


def history(args: Namespace) -> int:
    """print the word history: tries, date, word and player"""
    from game.school.storage.schema import is_damage

    with open_school(args, writing=False) as school:
        store = school.store
        if store.unread and not is_damage(store.unread) and not store.file.is_missing():
            raise store.file.why_unread(store.unread)
        for record in school.history.read(0, school.history.count()):
            tries = _("gave up") if record.tries is None else record.tries
            print(tries, date_in_words(record.date), record.word, record.player, sep="\t")
    return 0


def pin(args: Namespace) -> int:
    """set or reset the teacher's PIN, read from standard input"""
    if sys.stdin is None:
        raise Refusal(_("Give the PIN on standard input, for example: echo 2580| recreo pin"))
    with open_school(args, writing=True) as school:
        if sys.stdin.isatty():
            import getpass

            typed = getpass.getpass(_("PIN (4 to 12 digits)") + ": ")
        else:
            typed = sys.stdin.buffer.readline(100).decode("utf-8-sig", errors="replace")
        school.pin.set(typed.strip())
    print(_("The PIN is set."))
    return 0


def roster(args: Namespace) -> int:
    """import a class list"""
    from game.files.class_lists import rosters

    entries = rosters.read(args.file, _note, encoding=args.encoding, answers=dict(args.column))
    if args.dry_run:
        for entry in entries:
            print(entry.name, entry.school_class, sep="\t")
        return 0
    with open_school(args, writing=True) as school:
        _follow_list(school, entries, yes=args.yes)
    return 0


def _follow_list(school: "School", entries: list["Entry"], *, yes: bool) -> None:
    from game.desk.pupils import list_review
    from game.minigames.catalogue import GAMES

    require_teachers_pc(school)
    first = list_review.review(school.players, entries, list_review.Answers())
    if first.warning and not yes:
        raise Refusal(f"{first.warning} {_('To go ahead, add --yes.')}")
    answers = list_review.suggested(first, list_review.Answers())
    done = list_review.follow(school, GAMES, entries, answers)
    here = len(entries) - done.added
    print(_("Pupils added: {added}. Already here: {n}.", added=done.added, n=here), *done.notes())


def export(args: Namespace) -> int:
    """write this PC's event, pupils and results to one file"""
    from game.files.word_lists.own_lists import export_with_lists

    _need_place(args.file)
    _need_folder(args)
    with open_school(args, writing=False, strict=True) as school:
        for problem in export_with_lists(school, args.file):
            _note(problem)
    print(_("Saved as {file}", file=args.file))
    return 0


def merge(args: Namespace) -> int:
    """bring in files that other PCs have exported"""
    from game.school.sharing import exchange

    status = 0
    with open_school(args, writing=True) as school:
        require_teachers_pc(school)
        for file in args.files:
            try:
                merged = exchange.merge(school, file, erasures=args.erasures)
            except Refusal as refusal:
                print(f"recreo: {refusal}", file=sys.stderr)
                status = REFUSED
                continue
            _need_saved(school)
            print(f"{file}:", plural("{n} new round", "{n} new rounds", merged.rounds))
            warnings = merged.warnings()
            if merged.held:
                warnings.append(f"{merged.held_back()} {_('To erase them, add --erasures.')}")
            for warning in warnings:
                print(f"{file}:", warning, file=sys.stderr)
    return status


def report(args: Namespace) -> int:
    """write a report as .xlsx or .csv"""
    from game.cli.wiring import describe_round
    from game.minigames.catalogue import GAMES
    from game.reports.workbook import write_report
    from game.school.saving import keeping, supersedes

    if args.file.suffix.lower() not in (".xlsx", ".csv"):
        name = args.file.name
        raise Refusal(_("The name of a report must end in .xlsx or .csv: {file}", file=name))
    _need_place(args.file)
    _need_folder(args)
    with open_school(args, writing=False, strict=True) as school:
        with keeping(args.file) as kept:
            write_report(school, args.file, describe_round, games={game.id: game for game in GAMES})
        if kept and supersedes(args.file, kept):
            kept.unlink()
        else:
            _tell_kept(kept)
    print(_("Saved as {file}", file=args.file))
    return 0
