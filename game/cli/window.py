"""Opens the arcade in a real window, logs its errors, and tells the user if it cannot go on."""

import gc
import logging
import signal
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from game import i18n
from game.cli import console
from game.i18n import _
from game.refusal import Refusal

FAILED = 1


class LogFile(logging.Handler):
    """`recreo.log` in a folder. It is closed after each record, so a USB stick can be ejected."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.path = folder.absolute() / "recreo.log"

    def emit(self, record: logging.LogRecord) -> None:
        from logging.handlers import RotatingFileHandler  # it brings sockets and pickle along

        file = RotatingFileHandler(
            self.path,
            maxBytes=200_000,
            backupCount=3,
            encoding="utf-8",
            errors="backslashreplace",
            delay=True,
        )
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        file.emit(record)
        file.close()


def log_fatal(error: Exception, folder: Path | None) -> str:
    """Log the error that ends the program, and return the log's path for the user.

    The error may be that the data folder cannot be written. Then the log is in a temporary one.
    """
    try:
        if file := folder and LogFile(folder):
            file.path.open("a").close()
    except OSError:
        file = None
    file = file or LogFile(Path(tempfile.mkdtemp(prefix="recreo-log-")))
    logging.basicConfig(handlers=[file], force=True)
    logging.error("Recreo stopped", exc_info=error)
    return str(file.path)


def run(args: Namespace) -> int:
    console.detach()
    logging.basicConfig(handlers=[LogFile(args.folder)])
    try:
        _play(args)
    except Refusal as refusal:
        console.show_dialog(str(refusal))
        raise
    except Exception as error:
        explain(error, args.folder)
        return FAILED
    return 0


def explain(error: Exception, folder: Path | None) -> None:
    """Log an error that ends the program, and say where the log is."""
    file = log_fatal(error, folder)
    try:
        text = _stopped(error, file)
    except Exception:  # the translations may be the very thing that failed
        i18n.set_language("en")
        text = _stopped(error, file)
    print(f"recreo: {text}", file=sys.stderr)
    console.show_dialog(text)


def _stopped(error: Exception, file: str) -> str:
    cause = str(error).rstrip(". ") or type(error).__name__
    return _("Recreo could not go on: {cause}. The details are in {log}", cause=cause, log=file)


def _play(args: Namespace) -> None:
    gc.disable()  # modules make many objects, and no garbage
    # Imported here so that `run` can explain a library that fails to load.
    from game.cli import link_start
    from game.cli.wiring import assemble
    from game.engine.app import App
    from game.engine.window import Window
    from game.engine.worker import Worker
    from game.school.school import School
    from game.school.settings import KIOSK_SETTING
    from game.shell.pin import lock_kiosk
    from game.shell.room.alone import room_of

    gc.freeze()  # they stay for good, so the collection before each round can pass them over
    gc.enable()
    with School(args.folder) as school:
        link_start.collect_from_tablets(school)
        fullscreen = not (args.windowed or args.size)
        window = Window(args.size or (1280, 720), fullscreen=fullscreen, display=args.display)
        app = App(window, Worker())
        # The system's shutdown needs no PIN.
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_details: app.stop())
        arcade = None
        try:
            arcade = assemble(app, school, args.seed, forgiving=True)
            room_of(arcade).network = link_start.network
            if link := link_start.start(school, args.join, yes=args.yes):
                from game.shell.room.linked import use_link

                use_link(arcade, link)
            i18n.set_language(getattr(args, "lang", i18n.language()))  # even over the event's
            if args.kiosk or school.settings.get(KIOSK_SETTING, False):
                lock_kiosk(arcade, cancelled=app.stop)
            app.run()
            arcade.sign_out()
        finally:
            window.close()  # or a kiosk would keep the keyboard from a dialog that follows
            app.worker.finish()
            if arcade and (link := room_of(arcade).link):  # last, to hand over the last round
                link.close()
