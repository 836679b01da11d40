"""The log file of errors."""

import logging
import tempfile
from logging.handlers import RotatingFileHandler
from pathlib import Path


class LogFile(RotatingFileHandler):
    """`recreo.log` in a folder. It is closed after each record, so a USB stick can be ejected."""

    def __init__(self, folder: Path, *, delay: bool = True) -> None:
        super().__init__(
            folder / "recreo.log",
            maxBytes=200_000,
            backupCount=3,
            encoding="utf-8",
            errors="backslashreplace",
            delay=delay,
        )
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        self.close()


def log_fatal(error: Exception, folder: Path | None) -> str:
    """Log the error that ends the program, and return the log's path for the user.

    The error may be that the data folder cannot be written. Then the log is in a temporary one.
    """
    try:
        file = LogFile(folder, delay=False) if folder else None
    except OSError:
        file = None
    file = file or LogFile(Path(tempfile.mkdtemp(prefix="recreo-log-")))
    logging.basicConfig(handlers=[file], force=True)
    logging.error("Recreo stopped", exc_info=error)
    return file.baseFilename
