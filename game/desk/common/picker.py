"""Choosing a file to open, or a place to save one, without leaving the window."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from game.desk.common import drives
from game.desk.common.dialogs import Ask, Choose, Note, with_progress
from game.desk.common.drives import FolderEntry, Place
from game.desk.common.items import (
    BUTTON_HEIGHT,
    Item,
    Label,
    ListRow,
    PushButton,
    TextField,
    headline,
)
from game.desk.common.layouts import (
    ROW_GAP,
    Bar,
    Form,
    Frame,
    Listing,
    PageButtons,
    Section,
    Split,
    Stack,
)
from game.desk.common.page import DeskPage
from game.i18n import _, plural
from game.school.saving import Progress
from game.shell.arcade import Arcade
from game.ui.text_buffer import TextBuffer
from game.ui.theme import RED

LAST_FOLDER = "folder"  # a setting
PLACES_SHOWN = 6
TABLES = (".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt")


class FileBrowser(DeskPage):
    starts_on_a_stick = False  # if one is plugged in, rather than in the folder last used

    def __init__(self, arcade: Arcade, title: str, suffixes: Collection[str], focus: str) -> None:
        super().__init__(arcade, focus)
        self.title = title
        self.suffixes = suffixes
        self.places: list[Place] = []
        self.folder: Path | None = None
        self.ticked: list[Path] = []
        self.problem = ""
        self.entries: list[FolderEntry] | None = None  # None while the folder is being read

    def take(self, path: Path) -> None:
        """Called when a file is pressed."""

    def shown(self) -> None:
        if self.folder is None:
            self._look_again()

    def _look_again(self) -> None:
        last, known = self.folder or self.school.settings.get(LAST_FOLDER), self.places

        def look() -> tuple[list[Place], Path | None]:
            found = drives.places()
            plugged_in = [p.path for p in found if known and p not in known]
            if self.starts_on_a_stick and not known:
                plugged_in = [p.path for p in found if p.icon == "usb"]
            remembered = [Path(last)] if last else []
            return found, drives.first_folder(*plugged_in, *remembered, *(p.path for p in found))

        def found(result: tuple[list[Place], Path | None]) -> None:
            self.places = result[0]
            self.go(result[1] or Path.home())

        self.in_background(look, found)

    def go(self, folder: Path) -> None:
        self.folder, self.entries, self.problem, self.pager.page = folder, None, "", 0

        def listed(entries: list[FolderEntry], problem: str = "") -> None:
            if folder == self.folder:
                self.entries, self.problem = entries, problem
                if not self.focus or self.focus.startswith("item:"):
                    self.focus = f"item:{entries[0].path.name}" if entries else "up"

        self.in_background(
            partial(drives.listing, folder, self.suffixes), listed, partial(listed, [])
        )

    def remember(self, folder: Path) -> None:
        if str(folder).isprintable():
            self.arcade.save_setting(LAST_FOLDER, str(folder))

    def dropped(self, paths: list[Path]) -> None:
        def sort_out(folder: Path | None) -> None:
            if folder:
                self.go(folder)
            else:
                self.dropped_files(paths)

        self.in_background(partial(drives.first_folder, paths[0]), sort_out)

    def dropped_files(self, paths: list[Path]) -> None:
        self.go(paths[0].parent)

    def frame(self, hint: Item | str, *actions: Item, main: PushButton | None = None) -> Frame:
        """The page, with this row at its foot."""
        places = Form(self._place_rows(), tallest=BUTTON_HEIGHT, gap=ROW_GAP)
        files = Listing(
            self.entries or [], self._row, columns=2, row_height=56, empty=self._why_empty()
        )
        body = Split(places, Section(self._folder_bar(), files), shares=(2, 7))
        again = PushButton(
            "refresh", _("Look again"), self._look_again, icon="arrow-counter-clockwise"
        )
        return Frame(self.title, body, tools=[again], hint=hint, actions=actions, main=main)

    def _folder_bar(self) -> Bar | None:
        if (folder := self.folder) is None:
            return None
        up = PushButton("up", "", partial(self.go, folder.parent), icon="arrow-fat-up")
        name = headline(folder.name or str(folder), may_cut=True)
        parents = Label(
            " › ".join(folder.parent.parts[-2:]) if folder.name else "", 18, may_cut=True
        )
        return Bar(up, Stack(name, parents, gap=0), PageButtons(), height=52)

    def _row(self, entry: FolderEntry) -> ListRow:
        path, ticked = entry.path, entry.path in self.ticked
        action = partial(self.go if entry.is_folder else self.take, path)
        icon = "folder" if entry.is_folder else "check-square" if ticked else "file"
        return ListRow(f"item:{path.name}", path.name, "", action, icon=icon, chosen=ticked)

    def _why_empty(self) -> Label | str:
        if self.problem:
            return Label(self.problem, 24, RED, align="centre")
        if self.entries is None:
            return _("Looking…")
        if not self.suffixes:
            return _("There are no folders in this one.")
        kinds = " ".join(filter(None, self.suffixes))
        return _("This folder has no files of this kind: {kinds}", kinds=kinds)

    def _place_rows(self) -> Iterator[ListRow]:
        for number, (name, icon, path) in enumerate(self.places[:PLACES_SHOWN]):
            go = partial(self.go, path)
            yield ListRow(f"place:{number}", name, "", go, icon=icon, chosen=path == self.folder)
        if len(self.places) > PLACES_SHOWN:
            rest = Choose(
                _("More places"), {place.path: place.name for place in self.places}, self.go
            )
            yield ListRow(
                "places", rest.title, "", partial(self.app.push, rest), icon="hard-drives"
            )


class OpenFiles(FileBrowser):
    def __init__(
        self,
        arcade: Arcade,
        title: str,
        suffixes: Collection[str],
        then: Callable[[list[Path]], object],
        *,
        many: bool = False,
    ) -> None:
        super().__init__(arcade, title, suffixes, "")
        self.then = then
        self.many = many

    def take(self, path: Path) -> None:
        if not self.many:
            self._open([path])
        elif path in self.ticked:
            self.ticked.remove(path)
        else:
            self.ticked.append(path)

    def dropped_files(self, paths: list[Path]) -> None:
        self._open(paths)

    def content(self) -> Frame:
        hint = _("You can also drop a file on this window.")
        if not self.many:
            return self.frame(hint)
        label = plural("Open {n} file", "Open {n} files", len(self.ticked))
        main = PushButton(
            "open", label, partial(self._open, self.ticked), enabled=bool(self.ticked)
        )
        return self.frame(hint, PushButton("all", _("Tick them all"), self._tick_all), main=main)

    def _tick_all(self) -> None:
        files = [entry.path for entry in self.entries or () if not entry.is_folder]
        self.ticked += [path for path in files if path not in self.ticked]

    def _open(self, paths: list[Path]) -> None:
        self.remember(paths[0].parent)
        self.close()
        self.then(paths)


class SaveFile(FileBrowser):
    """`write` runs on the worker, and returns what to tell the teacher afterwards."""

    def __init__(
        self,
        arcade: Arcade,
        title: str,
        name: str,
        suffix: str,
        write: Callable[[Path, Progress], str],
    ) -> None:
        super().__init__(arcade, title, [suffix], "save")
        self.name = TextBuffer(drives.safe_name(name), limit=120)
        self.suffix = suffix
        self.write = write

    def take(self, path: Path) -> None:
        self.name.text = path.stem

    def content(self) -> Frame:
        label = _("Name of the file ({kind})", kind=self.suffix)
        save = PushButton("save", _("Save"), self._check, icon="floppy-disk")
        return self.frame(TextField("name", label, self.name, self._check), main=save)

    def _check(self) -> None:
        if self.folder:
            job = partial(drives.file_in, self.folder, self.name.text, self.suffix)
            self.in_background(job, lambda found: self._ask(*found), self.refuse, wait=True)

    def _ask(self, path: Path, exists: bool) -> None:
        if exists:
            text = _("{file} is already in this folder.", file=path.name)
            self.app.push(
                Ask(_("Replace the file?"), text, _("Replace"), partial(self._save, path))
            )
        else:
            self._save(path)

    def _save(self, path: Path) -> None:
        def saved(advice: str) -> None:
            self.remember(path.parent)
            self.close()
            folder = path.parent.name or path.parent
            where = _("{file} is in {folder}.", file=path.name, folder=folder)
            self.app.push(Note(_("Saved"), f"{where}\n\n{advice}".strip()))

        # After a refusal the picker is still here, for another folder or name.
        with_progress(self.app, _("Saving…"), partial(self.write, path), saved)
