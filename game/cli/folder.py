"""Which folder holds the results."""

import sys
from pathlib import Path

import platformdirs

PORTABLE = "recreo-data"


def program_folder() -> Path:
    frozen = getattr(sys, "frozen", False)
    return Path(sys.executable).parent if frozen else Path(__file__).resolve().parents[2]


def data_folder(given: Path | None) -> Path:
    """The one asked for, else `recreo-data` beside the program, else the user's own."""
    if given is not None:
        return given.expanduser().absolute()
    beside = program_folder()
    if (beside / PORTABLE).is_dir():
        return beside / PORTABLE
    return platformdirs.user_data_path("Recreo", appauthor=False)
