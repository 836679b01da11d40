"""Choosing a file to open, or a place to save one, without leaving the window."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from game.desk.common import drives
from game.desk.common.controls import line
from game.desk.common.dialogs import Ask, Choose, Note, with_progress
from game.desk.common.drives import FolderEntry, Place
from game.desk.common.page import DeskPage
from game.i18n import _, plural
from game.school.saving import Progress
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, MUTED, RED, SUN, WHITE
from game.ui.widgets import Button, Field, Widget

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
        self.reading = True

    def take(self, path: Path) -> None:
        """A file was pressed."""
        raise NotImplementedError

    def actions(self) -> Iterator[Widget]:
        """The widgets of the bottom row."""
        raise NotImplementedError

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
        self.folder, self.problem, self.reading = folder, "", True
        self.pager.items, self.pager.page = (), 0

        def listed(items: list[FolderEntry], problem: str = "") -> None:
            if folder == self.folder:
                self.pager.items, self.problem, self.reading = items, problem, False
                if not self.focus or self.focus.startswith("item:"):
                    self.focus = f"item:{items[0].path.name}" if items else "up"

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

    def _parts(self) -> tuple[Box, Box, Box]:
        """The places, the folder's name and its files."""
        room = self.body.trim(bottom=106)
        card = room.trim(left=290).inset(20, 18)
        return room.left(266), card.top(52), card.trim(top=70, bottom=4)

    def widgets(self) -> Iterator[Widget]:
        side, top, files = self._parts()
        for item, box in self.cells(files, 2, 56):
            ticked = item.path in self.ticked
            yield line(
                f"item:{item.path.name}",
                item.path.name,
                box,
                partial(self.go if item.is_folder else self.take, item.path),
                icon="folder" if item.is_folder else "check-square" if ticked else "file",
                colour=CREAM if ticked else WHITE,
                may_cut=True,
            )
        yield from self.pager.buttons(top.right(230))
        yield from self.actions()
        if self.folder:
            yield Button(
                "up", "", top.left(60), partial(self.go, self.folder.parent), icon="arrow-fat-up"
            )
        yield from self._place_buttons(side)
        again, icon = self.corner.right(320), "arrow-counter-clockwise"
        yield Button("refresh", _("Look again"), again, self._look_again, icon=icon, size=24)
        yield self.back_button()

    def _place_buttons(self, side: Box) -> Iterator[Button]:
        boxes = side.top(min(side.h, 540)).rows(PLACES_SHOWN + 1, 14)
        for number, place in enumerate(self.places[:PLACES_SHOWN]):
            colour = CREAM if place.path == self.folder else WHITE
            name, go = f"place:{number}", partial(self.go, place.path)
            yield line(
                name, place.name, boxes[number], go, icon=place.icon, colour=colour, may_cut=True
            )
        if len(self.places) > PLACES_SHOWN:
            names = {str(place.path): place.name for place in self.places}
            rest = Choose(_("More places"), names, lambda path: self.go(Path(path)))
            yield line(
                "places", rest.title, boxes[-1], partial(self.app.push, rest), icon="hard-drives"
            )

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, self.title)
        _side, top, files = self._parts()
        canvas.sticker(self.body.trim(bottom=106, left=290))
        self.pager.paint(canvas, top.right(230))
        if self.folder:
            name = top.trim(left=76, right=240)
            canvas.text(
                self.folder.name or str(self.folder), name.top(30), 24, align="left", may_cut=True
            )
            above = " › ".join(self.folder.parent.parts[-2:]) if self.folder.name else ""
            canvas.text(above, name.bottom(22), 18, MUTED, align="left", heavy=False, may_cut=True)
        if self.problem:
            canvas.text(self.problem, files, 24, RED, heavy=False)
        elif self.reading:
            canvas.note(_("Looking…"), files, 24)
        elif not self.pager.items and not self.suffixes:
            canvas.note(_("There are no folders in this one."), files, 24)
        elif not self.pager.items:
            kinds = " ".join(filter(None, self.suffixes))
            canvas.note(_("This folder has no files of this kind: {kinds}", kinds=kinds), files, 24)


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

    def actions(self) -> Iterator[Widget]:
        if self.many:
            every, ready = self.foot.right(700).columns(2, 20)
            yield Button("all", _("Tick them all"), every, self._tick_all)
            label = plural("Open {n} file", "Open {n} files", len(self.ticked))
            go = partial(self._open, self.ticked)
            yield Button("open", label, ready, go, colour=SUN, enabled=bool(self.ticked))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        room = self.foot.trim(right=720 if self.many else 0)
        canvas.note(_("You can also drop a file on this window."), room, align="left")

    def _tick_all(self) -> None:
        files = [item.path for item in self.pager.items if not item.is_folder]
        self.ticked += [path for path in files if path not in self.ticked]

    def _open(self, paths: list[Path]) -> None:
        self.remember(paths[0].parent)
        self.close()
        self.then(paths)


class SaveFile(FileBrowser):
    """`write` runs off the loop, and returns what to tell the teacher afterwards."""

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

    def actions(self) -> Iterator[Widget]:
        label = _("Name of the file ({kind})", kind=self.suffix)
        yield Field("name", label, self.foot.trim(right=320), self.name, self._check)
        yield Button(
            "save", _("Save"), self.foot.right(296), self._check, colour=SUN, icon="floppy-disk"
        )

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
