"""Opens the arcade in a real window, and explains itself if it cannot."""

import logging
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from functools import cache
from pathlib import Path

from game import i18n
from game.cli import console
from game.i18n import _
from game.refusal import Refusal

log = logging.getLogger("recreo")
LOG_NAME = "recreo.log"
LOG_BYTES, OLD_LOGS = 200_000, 3
FAILED = 1


def run(args: Namespace) -> int:
    console.let_go()
    handler = Log(args.folder)
    log.addHandler(handler)
    try:
        _play(args)
    except Refusal as refusal:
        console.tell(str(refusal))
        raise
    except Exception as error:
        explain(error, args.folder)
        return FAILED
    finally:
        log.removeHandler(handler)
    return 0


def explain(error: Exception, folder: Path | None) -> None:
    """Log an error that ends the program, and say where the log is."""
    handler = Log(folder)
    details = (type(error), error, error.__traceback__)
    handler.emit(logging.makeLogRecord({"msg": "Recreo stopped", "exc_info": details}))
    try:
        text = _stopped(error, handler.file)
    except Exception:  # the translations may be the very thing that failed
        i18n.set_language("en")
        text = _stopped(error, handler.file)
    print(f"recreo: {text}", file=sys.stderr)
    console.tell(text)


def _stopped(error: Exception, file: Path | None) -> str:
    cause = str(error).rstrip(". ") or type(error).__name__
    return _("Recreo could not go on: {cause}. The details are in {log}", cause=cause, log=file)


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
        # The system's shutdown needs no PIN.
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_details: app.stop())
        try:
            arcade = assemble(app, school, args.seed, forgiving=True)
            i18n.set_language(getattr(args, "lang", i18n.language()))  # even over the event's
            if args.kiosk or school.settings.get("kiosk", False):
                lock_kiosk(arcade, cancelled=app.stop)
            app.run()
            arcade.sign_out()
        finally:
            window.close()  # or a kiosk would keep the keyboard from a dialog that follows
            app.worker.finish()


class Log(logging.Handler):
    """A rotating log in the data folder, or in a temporary one if that cannot be written."""

    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        self._usual = folder / LOG_NAME if folder else None
        self.file = self._usual  # where the last record went

    def emit(self, record: logging.LogRecord) -> None:
        text = logging.Formatter("%(asctime)s %(message)s").format(record)
        self.file = self._usual
        with suppress(OSError):  # a log that cannot be written is no reason to stop
            if not (self.file and _append(self.file, text)):
                self.file = _spare_folder() / LOG_NAME
                _append(self.file, text)


@cache
def _spare_folder() -> Path:
    import tempfile

    return Path(tempfile.mkdtemp(prefix="recreo-log-"))


def _append(file: Path, text: str) -> bool:
    from logging.handlers import RotatingFileHandler

    try:
        if file.exists() and file.stat().st_size > LOG_BYTES:
            RotatingFileHandler(file, backupCount=OLD_LOGS, delay=True).doRollover()
        # Closed each time: an open file would keep a USB stick from being ejected.
        with file.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            print(text, file=stream)
    except OSError:
        return False
    return True
