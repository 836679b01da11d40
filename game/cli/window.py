"""Opens the arcade in a real window, and explains itself if it cannot."""

import logging
import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from game import i18n
from game.cli import console
from game.i18n import _
from game.refusal import Refusal

log = logging.getLogger("recreo")
LOG_NAME = "recreo.log"
FAILED = 1


def run(args: Namespace) -> int:
    log_file = _start_log(args.folder)
    try:
        _play(args)
    except Refusal as refusal:
        _tell(str(refusal))
        raise
    except Exception as error:
        log.exception("Recreo stopped")
        text = _(
            "Recreo could not go on: {cause}. The details are in {log}", cause=error, log=log_file
        )
        print(f"recreo: {text}", file=sys.stderr)
        _tell(text)
        return FAILED
    return 0


def _play(args: Namespace) -> None:
    from game.cli.wiring import assemble
    from game.engine.app import App
    from game.engine.window import Window
    from game.engine.worker import Worker
    from game.school.school import School
    from game.shell.pin import lock_kiosk

    with School(args.folder) as school:
        fullscreen = not (args.windowed or args.size)
        window = Window(args.size or (1280, 720), fullscreen=fullscreen, display=args.display)
        app = App(window, Worker())
        arcade = assemble(app, school, args.seed, forgiving=True)
        i18n.set_language(getattr(args, "lang", i18n.language()))  # even over the event's
        if args.kiosk or school.settings.get("kiosk", False):
            lock_kiosk(arcade, cancelled=app.stop)
        # The system's shutdown needs no PIN.
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_details: app.stop())
        try:
            app.run()
            arcade.sign_out()
        finally:
            app.worker.finish()


def _start_log(folder: Path) -> Path:
    file = folder / LOG_NAME
    logging.raiseExceptions = False  # a log that cannot be written is no reason to stop
    log.addHandler(_Log(file, maxBytes=200_000, backupCount=3, encoding="utf-8", delay=True))
    log.handlers[-1].setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    return file


class _Log(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        self.close()  # an open file would keep a USB stick from being ejected


def _tell(text: str) -> None:
    """Show a dialog to someone who double-clicked, and so has no terminal to read."""
    if console.is_missing and sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Recreo", 0x30)
    elif _unheard():
        with suppress(Exception):
            import pygame

            pygame.display.message_box("Recreo", text, message_type="warn")


def _unheard() -> bool:
    """Whether standard error leads nowhere, as it does from a desktop's launcher."""
    with suppress(OSError, ValueError):
        return os.path.samestat(os.fstat(sys.stderr.fileno()), Path(os.devnull).stat())
    return False
