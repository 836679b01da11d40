"""Where the files that ship with Recreo are."""

from functools import cache
from pathlib import Path
from zipfile import ZipFile

_PACKAGE = Path(__file__).resolve().parent
# A wheel and a built program carry them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
FONTS = _ROOT / "fonts"
WORDLISTS = _ROOT / "wordlists"
# The one-file program has each of these as one .zip, since every file that it unpacks slows its
# start. So their files are found with `files_in`, and read with `read`.
ZIPPED = (
    *(ASSETS / name for name in ("emoji", "flags", "licences", "portraits", "sounds", "tablets")),
    WORDLISTS / "guesses",
)


def files_in(folder: Path, suffix: str) -> list[Path]:
    archive = _archive(folder)
    files = (folder / name for name in archive.namelist()) if archive else folder.glob("*")
    return [file for file in files if file.suffix == suffix]


def read(file: Path) -> bytes:
    archive = _archive(file.parent)
    return archive.read(file.name) if archive else file.read_bytes()


@cache
def _archive(folder: Path) -> ZipFile | None:
    if not folder.with_suffix(".zip").is_file():
        return None
    return ZipFile(folder.with_suffix(".zip"))
