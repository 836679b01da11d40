"""The log of errors."""

import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

LOG_NAME = "recreo.log"
LOG_BYTES, OLD_LOGS = 200_000, 3


class Log:
    """A rotating log in the data folder, or in a temporary one if that cannot be written."""

    def __init__(self, folder: Path | None) -> None:
        self._turn = threading.Lock()
        self._usual = folder / LOG_NAME if folder else None
        self.file = self._usual  # where the last record went

    def write(self, message: str) -> None:
        text = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {message}"
        # A log that cannot be written is no reason to stop, even if the program's stick has gone.
        with self._turn, suppress(OSError, ImportError):
            self.file = self._usual
            if not (self.file and _append(self.file, text)):
                self.file = _spare_folder() / LOG_NAME
                _append(self.file, text)


@cache
def _spare_folder() -> Path:
    import tempfile

    return Path(tempfile.mkdtemp(prefix="recreo-log-"))


def _append(file: Path, text: str) -> bool:
    try:
        if file.exists() and file.stat().st_size > LOG_BYTES:
            from logging.handlers import RotatingFileHandler

            RotatingFileHandler(file, backupCount=OLD_LOGS, delay=True).doRollover()
        # Closed each time: an open file would keep a USB stick from being ejected.
        with file.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            print(text, file=stream)
    except OSError:
        return False
    return True
