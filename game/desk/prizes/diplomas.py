"""The diplomas as they will print, with the school's name and logo to put on them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.animals import FIRST_ANIMAL
from game.desk.common import saving
from game.desk.common.controls import line, switch
from game.desk.common.dialogs import AskText, with_progress
from game.desk.common.page import DeskPage
from game.desk.common.picker import OpenFiles, SaveFile
from game.desk.prizes.diploma_preview import ARTIST, picture_of
from game.i18n import _, plural
from game.reports.diploma_pages import HEIGHT, WIDTH, Diploma, lay_out
from game.reports.diplomas import diplomas_of, write_diplomas
from game.reports.letterhead import Letterhead, letterhead
from game.reports.logo_file import SUFFIXES, read_logo
from game.school.rules.wording import Describe
from game.school.saving import Progress
from game.school.school import School
from game.shell.arcade import Arcade
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.text_buffer import TextBuffer
from game.ui.theme import CREAM, SUN, WHITE
from game.ui.widgets import Button, Widget

_SIDE = 400  # the width of the column of choices


class DiplomaSet(NamedTuple):
    head: Letterhead
    diplomas: list[Diploma]  # everyone's


class PreviewRequest(NamedTuple):
    """All that decides how the preview looks."""

    head: Letterhead
    diploma: Diploma
    pixels: int
    grey: bool

    def draw(self) -> pygame.Surface:
        return picture_of(lay_out(self.head, self.diploma, ARTIST), self.pixels, grey=self.grey)


def _read(school: School, describe: Describe) -> DiplomaSet:
    event = school.events.current()
    return DiplomaSet(
        letterhead(school, event), diplomas_of(school, event, describe, everyone=True)
    )


class DiplomasPage(DeskPage):
    reload_interval_ms = 2000

    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "print")
        self.diploma_set: DiplomaSet | None = None
        self.everyone = False
        self.grey = False
        self.preview: pygame.Surface | None = None
        self._asked: PreviewRequest | None = None
        self._drawing = False

    def reload(self) -> None:
        self.in_background(partial(_read, self.school, self.arcade.describe), self._loaded)

    def _loaded(self, diploma_set: DiplomaSet) -> None:
        self.diploma_set = diploma_set
        self.pager.items = self._diplomas(self.everyone)
        if self.focus == "print" and not self.pager.items:
            self.focus = "school"
        self._draw_preview()

    def _diplomas(self, everyone: bool) -> list[Diploma]:
        return (
            [each for each in self.diploma_set.diplomas if everyone or each.wins]
            if self.diploma_set
            else []
        )

    def step(self) -> None:
        super().step()
        self._draw_preview()

    def _draw_preview(self) -> None:
        """One at a time, so that a held key leaves no queue of pages to draw."""
        if self.diploma_set is None or self._drawing:
            return
        sample = Diploma(_("Pupil's name"), _("Class"), FIRST_ANIMAL)
        pixels = round(self._paper().w * self.view.scale)
        wanted = PreviewRequest(
            self.diploma_set.head, next(iter(self.pager.visible), sample), pixels, self.grey
        )
        if wanted != self._asked:
            self._asked, self._drawing = wanted, True
            self.in_background(wanted.draw, self._drawn)

    def _drawn(self, picture: pygame.Surface) -> None:
        self.preview, self._drawing = picture, False

    def _paper(self) -> Box:
        room = self.body.trim(left=_SIDE + 28).inset(4).trim(bottom=6)
        scale = min(room.w / WIDTH, room.h / HEIGHT)
        return room.top(HEIGHT * scale).centred(w=WIDTH * scale)

    def widgets(self) -> Iterator[Widget]:
        side = self.body.left(_SIDE).top(max(self._paper().h + 8, 560))
        rows = side.rows((6, 6, 0.2, 6, 6, 5, 0.2, 6), 15)
        winners, everyone, _gap, name, logo, grey, _gap, save = rows
        choices = (
            ("who:winners", _("For the winners"), winners, False),
            ("who:everyone", _("For everyone who played"), everyone, True),
        )
        for key, label, box, value in choices:
            chosen = value == self.everyone
            yield line(
                key, label, box, partial(self._choose, value),
                note=plural("{n} diploma", "{n} diplomas", len(self._diplomas(value))),
                icon="check-circle" if chosen else "circle", colour=CREAM if chosen else WHITE,
            )  # fmt: skip
        yield line(
            "school", _("School's name"), name, self._ask_name, icon="buildings",
            note=self.arcade.event.school_name or _("Not given yet"), may_cut=True,
        )  # fmt: skip
        has_logo = bool(self.diploma_set and self.diploma_set.head.logo)
        yield line(
            "logo", _("Change the logo") if has_logo else _("Add the school's logo"),
            logo.trim(right=80 if has_logo else 0), partial(pick_logo, self.arcade),
            icon="image", note=_("A PNG or JPEG picture"),
        )  # fmt: skip
        if has_logo:
            yield Button("no-logo", "", logo.right(66), self._remove_logo, icon="trash")
        yield switch("grey", _("See it in black and white"), grey, self.grey, self._flip_grey)
        yield Button(
            "print", _("Save as a PDF"), save, self._save,
            icon="printer", colour=SUN, enabled=bool(self.pager.items),
        )  # fmt: skip
        yield from self.pager.buttons(self.corner.right(280))
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Diplomas"))
        self.pager.paint(canvas, self.corner.right(280))
        paper = self._paper()
        canvas.sticker(paper.inset(-4), radius=4)
        if self.preview and self.preview.width == round(paper.w * canvas.scale):
            canvas.place(self.preview, paper.centre)
        if self.diploma_set and not self.pager.items:
            why = _("A sample: there are no winners yet.")
            if not self.diploma_set.diplomas:
                why = _("A sample: nobody has played yet.")
            canvas.note(why, self.corner, align="right")

    def dropped(self, paths: list[Path]) -> None:
        take_logo(self.arcade, paths[0])

    def _choose(self, everyone: bool) -> None:
        self.everyone = everyone
        self.pager.items, self.pager.page = self._diplomas(everyone), 0

    def _flip_grey(self) -> None:
        self.grey = not self.grey

    def _ask_name(self) -> None:
        event, events = self.arcade.event, self.school.events

        def save(name: str) -> None:
            events.save(replace(event, school_name=name), edited_from=event)

        typed, label = TextBuffer(event.school_name, limit=60), _("School's name, for the diplomas")
        self.app.push(AskText(_("School's name"), label, typed, save, lambda _name: None))

    def _remove_logo(self) -> None:
        self.focus = "logo"
        self.store(partial(self.school.events.set_logo, None))

    def _save(self) -> None:
        school, describe, everyone = self.school, self.arcade.describe, self.everyone

        def write(path: Path, report: Progress) -> str:
            n = write_diplomas(school, path, describe, ARTIST, everyone=everyone, progress=report)
            return plural(
                "It has {n} diploma, ready to print.", "It has {n} diplomas, ready to print.", n
            )

        name = saving.file_name(self.arcade, _("Diplomas"))
        self.app.push(SaveFile(self.arcade, _("Diplomas"), name, ".pdf", write))


def pick_logo(arcade: Arcade) -> None:
    title = _("The school's logo")
    arcade.app.push(OpenFiles(arcade, title, SUFFIXES, lambda paths: take_logo(arcade, paths[0])))


def take_logo(arcade: Arcade, path: Path) -> None:
    """If the file is refused, the logo stays as it was."""
    events = arcade.school.events
    with_progress(
        arcade.app,
        _("Reading the picture…"),
        lambda _report: events.set_logo(read_logo(path)),
        lambda _nothing: None,
    )
