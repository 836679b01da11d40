"""Opens the arcade in a real window, and explains itself if it cannot."""

import gc
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

from game import failures, i18n
from game.cli import console
from game.cli.log import Log
from game.i18n import _
from game.refusal import Refusal

FAILED = 1
NOT_YET = ("pygame.mixer", "pygame.mixer_music", "pygame.system", "pygame._debug")


def run(args: Namespace) -> int:
    console.let_go()
    try:
        with failures.heard_by(Log(args.folder).write):
            _play(args)
    except Refusal as refusal:
        console.tell(str(refusal))
        raise
    except Exception as error:
        explain(error, args.folder)
        return FAILED
    return 0


def explain(error: Exception, folder: Path | None) -> None:
    """Log an error that ends the program, and say where the log is."""
    log = Log(folder)
    log.write(failures.described("Recreo stopped", error))
    try:
        text = _stopped(error, log.file)
    except Exception:  # the translations may be the very thing that failed
        i18n.set_language("en")
        text = _stopped(error, log.file)
    print(f"recreo: {text}", file=sys.stderr)
    console.tell(text)


def _stopped(error: Exception, file: Path | None) -> str:
    cause = str(error).rstrip(". ") or type(error).__name__
    return _("Recreo could not go on: {cause}. The details are in {log}", cause=cause, log=file)


def _import_pygame() -> None:
    """Without the parts that the first screen has no use for. pygame is written to do without."""
    if "pygame" in sys.modules:
        return

    def open_file(name: str, package: str = "pygame") -> BinaryIO:
        return Path(sys.modules[package].__file__ or "").with_name(name).open("rb")

    # Its own `pkgdata` imports a dozen modules in order to open one icon.
    sys.modules["pygame.pkgdata"] = pkgdata = ModuleType("pygame.pkgdata")
    vars(pkgdata)["getResource"] = open_file
    sys.modules.update(dict.fromkeys(NOT_YET))  # type: ignore[arg-type]
    try:
        with _put_off("pygame.sprite"), _put_off("platform"), _put_off("difflib"):
            import pygame  # noqa: F401
    finally:
        for name in NOT_YET:
            del sys.modules[name]


@contextmanager
def _put_off(name: str) -> Iterator[None]:
    """Whoever imports this module meanwhile gets a stand-in, which imports it when it is used."""

    def real(attribute: str) -> object:
        if attribute.startswith("__"):  # `import` itself asks for these
            raise AttributeError(attribute)
        withdraw()
        return getattr(import_module(name), attribute)

    def withdraw() -> None:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]

    stand_in = ModuleType(name)
    vars(stand_in)["__getattr__"] = real
    sys.modules.setdefault(name, stand_in)
    try:
        yield
    finally:
        withdraw()


def _play(args: Namespace) -> None:
    gc.disable()  # what the imports make lasts to the end, so it is not worth searching for rubbish
    with _put_off("inspect"):  # which is large, and needed only for a class with no docstring
        import dataclasses  # noqa: F401
    _import_pygame()
    from game.cli import link_start
    from game.cli.wiring import AHEAD, assemble
    from game.engine.app import App
    from game.engine.window import Window
    from game.engine.worker import Worker
    from game.school.school import School
    from game.school.settings import KIOSK_SETTING
    from game.shell.pin import lock_kiosk
    from game.shell.room.alone import room_of

    gc.freeze()
    gc.enable()
    with School(args.folder) as school:
        fullscreen = not (args.windowed or args.size)
        window = Window(args.size or (1280, 720), fullscreen=fullscreen, display=args.display)
        app = App(window, Worker())
        # The system's shutdown needs no PIN.
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_details: app.stop())
        arcade = None
        try:
            arcade = assemble(app, school, args.seed, forgiving=True, ahead=AHEAD)
            room_of(arcade).network = link_start.network
            if link := link_start.start(school, args.join):
                from game.shell.room.switching import use_link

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
