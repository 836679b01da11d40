"""Drives, folders and file names. These may wait for a disk, so call them on the worker."""

import os
import re
import string
import sys
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import platformdirs

from game.i18n import _
from game.refusal import Refusal
from game.school.spelling import natural

MOST_ENTRIES = 20_000
# Where Linux and macOS attach a stick: in one of these, or in a user's folder there.
MOUNTS = (Path("/media"), Path("/run/media"), Path("/mnt"), Path("/Volumes"))
# A name that Windows refuses is refused everywhere, since the stick will travel.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_WINDOWS_REMOVABLE, _WINDOWS_HIDDEN = 2, 0x2


class Place(NamedTuple):
    name: str
    icon: str
    path: Path


class FolderEntry(NamedTuple):
    path: Path
    is_folder: bool


def places() -> list[Place]:
    """Sticks first, then the user's own folders, then the other drives."""
    own = [
        Place(_("Desktop"), "desktop", platformdirs.user_desktop_path()),
        Place(_("Documents"), "file-text", platformdirs.user_documents_path()),
        Place(_("Downloads"), "download-simple", platformdirs.user_downloads_path()),
        Place(_("Home folder"), "house", Path.home()),
    ]
    drives = _drives()
    sticks = [drive for drive in drives if drive.icon == "usb"]
    others = [drive for drive in drives if drive.icon != "usb"]
    return [*sticks, *(place for place in own if _is_folder(place.path)), *others]


def _drives() -> list[Place]:
    found = []
    if sys.platform == "win32":
        import ctypes

        # Neither call touches a drive, so an empty slot or a lost network costs no time.
        kernel = ctypes.windll.kernel32
        present = kernel.GetLogicalDrives()
        for bit, letter in enumerate(string.ascii_uppercase):
            if present >> bit & 1:
                root = f"{letter}:\\"
                icon = "usb" if kernel.GetDriveTypeW(root) == _WINDOWS_REMOVABLE else "hard-drives"
                found.append(Place(_("Drive {letter}:", letter=letter), icon, Path(root)))
    else:
        for folder in (folder for parent in MOUNTS for folder in _folders(parent)):
            inside = [folder] if os.path.ismount(folder) else _folders(folder)
            found += [Place(path.name, "usb", path) for path in inside if os.path.ismount(path)]
        found.append(Place(_("This PC"), "hard-drives", Path("/")))
    return found


def _folders(parent: Path) -> list[Path]:
    try:
        return [item.path for item in listing(parent, ()) if item.is_folder]
    except Refusal:
        return []


def _is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False


def first_folder(*candidates: Path) -> Path | None:
    return next(filter(_is_folder, candidates), None)


def listing(folder: Path, suffixes: Collection[str]) -> list[FolderEntry]:
    """The folders, then the files of these kinds, without the hidden ones."""
    items = []
    try:
        with os.scandir(folder) as scan:
            entries = list(islice(scan, MOST_ENTRIES + 1))
    except OSError as error:
        raise Refusal(
            _("This folder cannot be opened: {cause}.", cause=error.strerror or error)
        ) from error
    if len(entries) > MOST_ENTRIES:
        raise Refusal(_("This folder holds more than 20,000 files. Choose another."))
    for entry in entries:
        with suppress(OSError):  # one broken link must not hide the rest
            path = Path(entry.path)
            wanted = entry.is_dir() or (entry.is_file() and path.suffix.lower() in suffixes)
            if wanted and not _is_hidden(entry):
                items.append(FolderEntry(path, entry.is_dir()))
    return sorted(items, key=lambda item: (not item.is_folder, natural(item.path.name)))


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    flags = getattr(entry.stat(), "st_file_attributes", 0)
    return entry.name.startswith((".", "~$")) or bool(flags & _WINDOWS_HIDDEN)


def safe_name(text: str) -> str:
    return " ".join(_FORBIDDEN.sub(" ", text).split()).strip(". ")


def file_in(folder: Path, typed: str, suffix: str) -> tuple[Path, bool]:
    """The file that a typed name means, and whether it is there already."""
    name = typed.strip()
    if name.lower().endswith(suffix):
        name = name[: -len(suffix)]
    name = name.strip(". ")
    if not name:
        raise Refusal(_("Type a name first."))
    if _FORBIDDEN.search(name):
        raise Refusal(
            _("A file's name cannot have any of these: {signs}", signs='< > : " / \\ | ? *')
        )
    if _DEVICES.fullmatch(name):
        raise Refusal(_("Windows keeps the name {name} for itself. Choose another.", name=name))
    path = folder / (name + suffix)
    return path, os.path.lexists(path)
