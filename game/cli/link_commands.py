"""The commands for linked PCs. A function's docstring is its line in --help."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.commands import REFUSED, open_school
from game.cli.link_start import naming_flags, network
from game.i18n import _, plural
from game.refusal import Refusal

if TYPE_CHECKING:
    from game.link.roles import MainLink
    from game.link.wire.network import Network
    from game.school.school import School


def address(text: str) -> str:
    from game.link.wire.network import parse_address

    return str(parse_address(text))


def how_many(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 7):
        raise ArgumentTypeError(f"{text!r} is not a number of PCs")
    return int(text)


def host(args: Namespace) -> int:
    """be the main PC, with no window, until stopped"""
    import signal
    import time
    from contextlib import closing

    from game.link import linking, problems
    from game.link.view import ProblemKind
    from game.link.wire.network import parse_address

    school_network = network()
    if args.listen is not None:
        where = parse_address(args.listen, lowest_port=0)
        school_network = school_network._replace(host=where.host, port=where.port)
    for_tablets = None if args.tablets is None else _tablets_network(school_network, args.tablets)
    stopped = []
    for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _frame: stopped.append(number))
    with (
        open_school(args, writing=True) as school,
        closing(linking.serve(school, school_network, args.admit)) as link,
    ):
        url = for_tablets and _open_tablets(school, link, for_tablets, args.seed)
        at = " ".join(link.view.addresses) or f"0.0.0.0:{school_network.port}"
        print(_("The main PC is ready at {address}", address=at), flush=True)
        if url:
            print(url, flush=True)
        told: set[object] = set()
        saving, next_upkeep = True, 0.0
        while not stopped:
            for problem in set(link.view.problems) - told:
                if problem.kind is not ProblemKind.FOLDER_AWAY:
                    print(f"recreo: {problems.explain(problem)}", file=sys.stderr, flush=True)
            told = set(link.view.problems)
            if saving != school.saving:
                saving, next_upkeep = school.saving, 0.0
                print(f"recreo: {_saving_news(school)}", file=sys.stderr, flush=True)
            if time.monotonic() >= next_upkeep:
                school.retry()
                school.upkeep()
                next_upkeep = time.monotonic() + (600 if school.saving else 2)
            time.sleep(0.2)
    return 0


def _tablets_network(school_network: "Network", where: str) -> "Network":
    """With no address of their own, tablets are served wherever stations are."""
    from game.link.wire.network import parse_address
    from game.tablets.control import PORT

    if not where:
        return school_network._replace(port=PORT)
    host, port = parse_address(where, lowest_port=0)
    return school_network._replace(host=host, port=port if ":" in where else PORT)


def _open_tablets(school: "School", link: "MainLink", network: "Network", seed: int | None) -> str:
    """Returns the link for browsers, once it works. A port in use is waited for, as the PC's is."""
    import time

    from game.link.linking import PORT_WAIT
    from game.tablets.process import Tablets

    if network.listen_host() is None:
        raise Refusal(_("Tablets cannot connect to this PC: {cause}.", cause=network.host))
    tablets, deadline = Tablets(school, link, network, seed=seed), time.monotonic() + PORT_WAIT
    while not (view := tablets.view).port:
        if view.problem and time.monotonic() > deadline:
            raise Refusal(view.problem)
        time.sleep(0.02)
    return tablets.url(next(iter(tablets.hosts()), "127.0.0.1"))


def seats(args: Namespace) -> int:
    from game.cli import seats

    seats.run(args)


def _saving_news(school: "School") -> str:
    if school.saving:
        return _("Results are being saved again.")
    return _(
        "Nothing can be saved in {folder}. Results stay in memory until it can be written.",
        folder=school.folder,
    )


def sync(args: Namespace) -> int:
    """exchange everything once with a main PC's address, or through a folder"""
    from game.link import sync_command
    from game.link.wire.network import parse_address

    if os.path.isdir(args.where):  # noqa: PTH112 - Path raises where it may not enter
        return _sync_folder(args)
    try:
        parse_address(args.where)
    except Refusal:
        text = _("“{text}” is neither a folder nor an address.", text=args.where)
        raise Refusal(text) from None
    with open_school(args, writing=True) as school, naming_flags():
        rounds = sync_command.by_network(school, args.where, network(), yes=args.yes)
    print(f"{args.where}:", plural("{n} new round", "{n} new rounds", rounds))
    return 0


def _sync_folder(args: Namespace) -> int:
    from game.link import joining, problems, sync_command
    from game.link.view import ProblemKind

    with open_school(args, writing=True) as school, naming_flags():
        visit = sync_command.by_folder(
            school, Path(args.where), joining.FolderAnswers(args.code, args.yes)
        )
    print(f"{args.where}:", plural("{n} new round", "{n} new rounds", visit.rounds))
    if visit.new_code:
        print(_("Room code: {code}", code=visit.new_code))
    for problem in visit.problems:
        print(f"recreo: {problems.explain(problem)}", file=sys.stderr)
    # Something that was there to be taken has not been. An unsealed folder is only read.
    unread = [
        ProblemKind.BAD_FILE,
        ProblemKind.UPDATE_THIS,
        *([ProblemKind.UPDATE_OTHER] * bool(visit.when)),
    ]
    return REFUSED if any(problem.kind in unread for problem in visit.problems) else 0
