"""`recreo seats`, which Recreo starts by itself for Tablets. See game/tablets/process.py."""

import logging
import os
import signal
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from typing import NoReturn

from game import i18n
from game.cli.window import FAILED, LogFile
from game.cli.wiring import add_seat
from game.engine.worker import Worker
from game.link import linking
from game.link.wire.keys import KeyPair
from game.refusal import Refusal
from game.school.school import School
from game.school.storage import files
from game.shell.upkeep import Upkeep
from game.tablets import control
from game.tablets.serving import SeatsProcess


def run(args: Namespace) -> NoReturn:
    orders = control.read(sys.stdin.buffer if sys.stdin and not sys.stdin.isatty() else ())
    config = next(orders, None)
    if not isinstance(config, control.SeatsConfig):
        raise Refusal("Recreo runs this command by itself. Use: recreo host --tablets")
    logging.basicConfig(handlers=[LogFile(args.folder)])
    i18n.set_language(config.language)
    status = 0
    try:
        with (
            School(args.folder / files.TABLETS, tablets_of=config.pc) as school,
            closing(
                linking.as_tablets(
                    school, KeyPair(*config.station_keys), config.link_port, config.link_key
                )
            ) as link,
        ):
            worker = Worker()
            upkeep = Upkeep(school, worker)
            open_arcade = partial(add_seat, upkeep, seed=config.seed, forgiving=True)
            seats = SeatsProcess(config, link, upkeep, open_arcade, sys.stdout.buffer)
            for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
                if hasattr(signal, name):
                    signal.signal(getattr(signal, name), lambda *_details: seats.stop())
            try:
                seats.run(orders)
            finally:
                worker.finish()  # before the link closes, so that it hands over the last rounds
    except Exception:
        logging.exception("The seats' process stopped")
        status = FAILED
    os._exit(status)  # Python would wait for the thread that reads the orders
