"""The options with which a command answers what the desk would ask about a teacher's file."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.files.class_lists.headings import Role

# Spelt out, so that starting the arcade need not import the readers.
ROLES = (
    "ignore, full-name, surname-first, given, second-given, surname, second-surname, "
    "class, stage, year, group, shift, house"
)


def add_to_roster(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "--column",
        type=_column_and_role,
        action="append",
        default=[],
        metavar="N=ROLE",
        help=f"what column N holds: {ROLES}",
    )


def add_to_words(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "--column", type=_word_column, metavar="N", help="the column that holds the words, or all"
    )


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--encoding",
        default="",
        metavar="NAME",
        help="if the accents are unreadable: mac_roman, cp850, cp1252, utf-16-le and others",
    )


def _column_and_role(text: str) -> tuple[int, "Role"]:
    from game.files.class_lists.headings import Role

    number, _equals, name = text.lower().partition("=")
    roles = {role.option: role for role in Role}
    if name not in roles:
        raise argparse.ArgumentTypeError(f"{text!r} is not N=ROLE, with one of {ROLES}")
    return _index(number), roles[name]


def _word_column(text: str) -> int:
    from game.files.word_lists.word_tables import ALL

    return ALL if text.lower() == "all" else _index(text)


def _index(number: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,2}", number):
        raise argparse.ArgumentTypeError(f"{number!r} is not a column's number, counted from 1")
    return int(number) - 1
