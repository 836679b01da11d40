"""Writing a file that a teacher asked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from game.i18n import _
from game.refusal import Refusal
from game.school.storage import files

# Told how much is done, from 0 to 1.
Progress = Callable[[float], None]


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` whole, or leaves it as it was."""
    try:
        with files.replacing(path) as draft, draft.open("wb") as file:
            yield file
    except PermissionError as error:
        raise Refusal(
            _(
                "{file} could not be written. Close it if it is open, or choose another folder.",
                file=path,
            )
        ) from error
    except OSError as error:
        raise Refusal(
            _("{file} could not be written: {cause}.", file=path, cause=error.strerror or error)
        ) from error
