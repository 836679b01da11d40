"""Parses the arguments and runs a command."""

import argparse
import os
import re
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NoReturn

from game import __version__, i18n
from game.cli import commands, console, link_commands, list_options
from game.cli.folder import data_folder
from game.engine.worker import has_stuck_job
from game.refusal import Refusal

SMALLEST, LARGEST = (640, 480), (7680, 4320)
GIVE_UP = "give up this PC's school, if the main PC holds another"


class Parser(argparse.ArgumentParser):
    command_names: Collection[str] = ()

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def window_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text)
    width, height = map(int, match.groups()) if match else (0, 0)
    if not (SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]):
        limits = " to ".join(f"{w}x{h}" for w, h in (SMALLEST, LARGEST))
        raise argparse.ArgumentTypeError(f"{text!r} is not a size from {limits}")
    return width, height


def parser() -> Parser:
    # With no default, these are understood both before and after a command's name.
    shared = Parser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--data-dir", type=Path, metavar="DIR", help="where results are kept")
    shared.add_argument("--lang", choices=list(i18n.LANGUAGES), help="the interface's language")

    top = Parser(
        prog="recreo",
        description="An offline arcade for schools. With no command, it opens the arcade.",
        parents=[shared],
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"recreo {__version__}")
    top.add_argument("--windowed", action="store_true", help="a window, not the whole screen")
    top.add_argument("--size", type=window_size, metavar="WxH", help="a window of this size")
    top.add_argument("--display", type=int, default=0, metavar="N", help="which monitor, from 0")
    top.add_argument("--seed", type=int, metavar="N", help="deal the same games every time")
    top.add_argument("--kiosk", action="store_true", help="leaving needs the teacher's PIN")
    top.add_argument(
        "--join", type=link_commands.address, metavar="ADDRESS", help="be a station of this main PC"
    )
    top.add_argument("--yes", action="store_true", help=GIVE_UP)
    top.set_defaults(run=commands.play)
    names = top.add_subparsers(title="commands", metavar="COMMAND")
    top.command_names = names.choices

    def command(run: commands.Command) -> Parser:
        about = run.__doc__
        added = names.add_parser(
            run.__name__, help=about, description=about, parents=[shared], allow_abbrev=False
        )
        added.set_defaults(run=run)
        return added

    def add_yes(added: Parser, about: str) -> None:
        added.add_argument("--yes", action="store_true", default=argparse.SUPPRESS, help=about)

    check = command(commands.check)
    check.add_argument("--report", type=Path, metavar="FILE", help="write the report here too")
    check.add_argument("--shots", type=Path, metavar="DIR", help="save a picture of each screen")
    list_options.add_to_words(command(commands.words))
    list_options.add_file(command(commands.questions))
    command(commands.history)
    command(commands.pin)
    skills = command(commands.skills)
    skills.add_argument("id", nargs="?", metavar="ID")
    skills.add_argument(
        "--seed", type=int, default=argparse.SUPPRESS, metavar="N", help="the same deal every time"
    )
    roster = command(commands.roster)
    list_options.add_to_roster(roster)
    roster.add_argument("--dry-run", action="store_true", help="only print names and classes")
    add_yes(roster, "import even a list that looks like the wrong one")
    command(commands.export).add_argument("file", type=Path, metavar="FILE")
    merge = command(commands.merge)
    merge.add_argument("files", type=Path, nargs="+", metavar="FILE")
    merge.add_argument(
        "--erasures",
        action=argparse.BooleanOptionalAction,
        default=False,
        help="erase here what this school's files have erased",
    )
    command(commands.report).add_argument("file", type=Path, metavar="FILE")
    host = command(link_commands.host)
    host.add_argument("--listen", metavar="ADDRESS:PORT", help="where to wait for stations")
    host.add_argument(
        "--admit",
        type=link_commands.how_many,
        default=0,
        metavar="N",
        help="let in the next N PCs that ask",
    )
    host.add_argument(
        "--tablets",
        nargs="?",
        const="",
        metavar="ADDRESS:PORT",
        help="be seats for tablets too, and print their link",
    )
    names.add_parser("seats", parents=[shared]).set_defaults(run=link_commands.seats)  # unlisted
    sync = command(link_commands.sync)
    sync.add_argument("where", metavar="WHERE")
    sync.add_argument(
        "--code", default="", help="the room code, for a folder that is new to this PC"
    )
    add_yes(sync, GIVE_UP)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    status = _run(argv)
    if has_stuck_job():  # such as on a network drive that has gone; all else is saved and closed
        os._exit(status)
    return status


def _run(argv: Sequence[str] | None) -> int:
    console.prepare()
    i18n.set_language(i18n.system_language())
    try:
        args = parser().parse_args(argv)
        i18n.set_language(getattr(args, "lang", i18n.language()))
        args.folder = data_folder(getattr(args, "data_dir", None))
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # whoever was reading, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (Refusal, OSError) as refusal:
        print(f"recreo: {refusal}", file=sys.stderr)
        return commands.REFUSED
    except KeyboardInterrupt:
        return 130
    return status
