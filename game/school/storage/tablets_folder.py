"""Where the seats' process keeps its copy of the school. See docs/programmers/tablets.md.

Once its rounds are collected it holds nothing that the PC lacks, so erasing simply deletes it.
"""

from contextlib import suppress
from pathlib import Path

from game.refusal import Refusal
from game.school.storage import files

UNCOLLECTED = "uncollected"  # an empty file: the copy may hold rounds that the PC has not taken
OUTDATED = "outdated"  # an empty file: something was erased while the seats were running


def has_uncollected(data_folder: Path) -> bool:
    with suppress(OSError):
        return (data_folder / files.TABLETS / UNCOLLECTED).exists()
    return False


def delete(data_folder: Path) -> None:
    """If the seats are running, the link erases there, and the folder goes when they end."""
    folder = data_folder / files.TABLETS
    if not folder.is_dir():
        return
    lock = files.FolderLock(folder)
    try:
        lock.take()
    except Refusal:
        (folder / OUTDATED).touch()
        return
    try:
        # The deepest first, and the marks last, so that a failure is tried again.
        marks = (UNCOLLECTED, OUTDATED)
        for path in sorted(folder.rglob("*"), key=lambda p: (p.name in marks, -len(p.parts))):
            if path.is_dir():
                path.rmdir()
            elif path.name != files.LOCK:
                files.delete(path)
    finally:
        lock.release()
    with suppress(OSError):  # what is left is empty
        (folder / files.LOCK).unlink()
        folder.rmdir()
