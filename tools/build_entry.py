"""Where a built program starts.

An error that escaped from here would open PyInstaller's own dialog on Windows, which shows a
traceback and waits for ever, even under a script.
"""

import os
import sys
import traceback
from pathlib import Path

from game.cli import commands, console


def help_old_wine() -> None:
    """Offer each of our stand-ins only to a system that lacks the real DLL."""
    system = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32")
    for stand_in in Path(sys._MEIPASS, "wine").glob("*.dll"):
        if not (system / stand_in.name).exists():
            os.add_dll_directory(stand_in.parent)


def start() -> int:
    console.prepare()
    names_a_command = any(callable(getattr(commands, word, None)) for word in sys.argv[1:])
    try:
        help_old_wine()
        from game.cli.main import main

        status = main()
    except Exception as error:
        if names_a_command:
            traceback.print_exc()
        else:
            from game.cli.window import explain

            explain(error, None)
        status = 1
    if status and not names_a_command:
        console.show_unread()  # such as a mistyped option in a shortcut
    return status


sys.exit(start())
