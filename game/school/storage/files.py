"""What the data folder holds, and careful ways to write to it."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.i18n import _
from game.refusal import Refusal

DATABASE = "recreo.sqlite3"
HISTORY = "HistoricodeJugadas"
LOCK = "recreo.lock"
BACKUPS = "backups"
DAMAGED = "damaged"
TABLETS = "tablets"  # the data folder of the seats' process
SAVED = "saved-school-"  # begins the name of the copy that a PC keeps of a school that it left
UNFINISHED = ".unfinished"
PATIENCE = 2.0  # seconds
_PAUSE = 0.05


def journal(database: Path) -> Path:
    return database.with_name(f"{database.name}-journal")


def unfinished(path: Path) -> Path:
    return path.with_name(path.name + UNFINISHED)


def identity(path: Path) -> tuple[int, int] | None:
    """A value that changes when another file takes this one's name."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def saved_schools(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{SAVED}*"))


def is_ours(folder: Path, path: Path) -> bool:
    """Whether writing to a path would harm the data folder's own files."""
    folder, path = folder.resolve(), path.resolve()
    if folder / TABLETS in (path, *path.parents):
        return True
    if identity(path.parent) == identity(folder):
        return path.name.lower().startswith((DATABASE, HISTORY.lower(), LOCK, BACKUPS, DAMAGED))
    return path.parent in (folder / BACKUPS, folder / DAMAGED)


def patiently(action: Callable[[], object]) -> None:
    """Retry for a moment, since Windows locks a file while an antivirus scans it."""
    for _attempt in range(round(PATIENCE / _PAUSE)):
        try:
            action()
        except PermissionError:
            time.sleep(_PAUSE)
        else:
            return
    action()


def delete(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to fill, which then takes the place of `path` whole or not at all."""
    draft = unfinished(path)
    try:
        if os.path.lexists(draft):
            delete(draft)
        yield draft
        patiently(lambda: _flush(draft))
        patiently(lambda: draft.replace(path))
        # The new name must reach the disk too. Windows and some file systems cannot be asked.
        with suppress(OSError):
            descriptor = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
    finally:
        if os.path.lexists(draft):
            with suppress(OSError):
                delete(draft)


class FolderLock:
    """A lock that keeps a second Recreo out. The system releases it when the process ends."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LOCK
        self._descriptor: int | None = None
        self._identity: tuple[int, int] | None = None

    def take(self) -> None:
        if self._descriptor is not None and identity(self._path) == self._identity:
            return
        self.release()
        descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            os.close(descriptor)
            raise Refusal(
                _("Recreo is already open with the data folder {folder}.", folder=self._path.parent)
            ) from None
        except OSError:
            pass  # Some network drives have no locks, which is no reason to stop play.
        self._descriptor, self._identity = descriptor, identity(self._path)

    def release(self) -> None:
        if self._descriptor is not None:
            with suppress(OSError):
                os.close(self._descriptor)
            self._descriptor = None
