"""The diplomas as they will print, with the school's name and logo to put on them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.animals import FIRST_ANIMAL
from game.desk.common import saving
from game.desk.common.dialogs import AskText, with_progress
from game.desk.common.items import Checkbox, Item, Label, ListRow, Picture, PushButton, Tile
from game.desk.common.layouts import TITLE_HEIGHT, Form, Frame, Split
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
from game.ui.theme import SUN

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
        """Have the worker redraw a stale preview, one at a time so that a held key queues none."""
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
        room = self.area.trim(top=TITLE_HEIGHT, left=_SIDE + 28).inset(4).trim(bottom=6)
        scale = min(room.w / WIDTH, room.h / HEIGHT)
        return room.top(HEIGHT * scale).centred(w=WIDTH * scale)

    def content(self) -> Frame:
        save = PushButton(
            "print",
            _("Save as a PDF"),
            self._save,
            icon="printer",
            colour=SUN,
            enabled=bool(self.pager.items),
        )
        choices = Form([*self._choices(), save], tallest=82, gap=16)
        body = Split(choices, Picture(self._paint_paper), shares=(_SIDE, self.area.w - _SIDE))
        return Frame(_("Diplomas"), body, tools=[Label(self._why_a_sample(), align="right")])

    def _choices(self) -> Iterator[Item]:
        yield self._radio("who:winners", _("For the winners"), everyone=False)
        yield self._radio("who:everyone", _("For everyone who played"), everyone=True)
        name = self.arcade.event.school_name or _("Not given yet")
        yield ListRow("school", _("School's name"), name, self._ask_name, icon="buildings")
        has_logo = self.diploma_set and self.diploma_set.head.logo
        label = _("Change the logo") if has_logo else _("Add the school's logo")
        logo = Tile(
            "logo", label, _("A PNG or JPEG picture"), self._pick_logo, icon="image", mark=""
        )
        remove = PushButton("no-logo", "", self._remove_logo, icon="trash", height=0)
        yield Split(logo, remove if has_logo else None, shares=(5, 1))
        flip = partial(setattr, self, "grey", not self.grey)
        yield Checkbox("grey", _("See it in black and white"), "", flip, chosen=self.grey)

    def _radio(self, name: str, label: str, *, everyone: bool) -> Checkbox:
        note = plural("{n} diploma", "{n} diplomas", len(self._diplomas(everyone)))
        choose = partial(self._choose, everyone)
        return Checkbox(name, label, note, choose, chosen=everyone == self.everyone, radio=True)

    def _why_a_sample(self) -> str:
        if self.pager.items or not self.diploma_set:
            return ""
        if self.diploma_set.diplomas:
            return _("A sample: there are no winners yet.")
        return _("A sample: nobody has played yet.")

    def _paint_paper(self, canvas: Canvas, _room: Box) -> None:
        paper = self._paper()
        canvas.sticker(paper.inset(-4), radius=4)
        if self.preview and self.preview.width == round(paper.w * canvas.scale):
            canvas.place(self.preview, paper.centre)

    def dropped(self, paths: list[Path]) -> None:
        """Use the first as the logo. If it is refused, the logo stays as it was."""

        def job(_report: Progress) -> None:
            self.school.events.set_logo(read_logo(paths[0]))

        with_progress(self.app, _("Reading the picture…"), job, lambda _nothing: None)

    def _pick_logo(self) -> None:
        self.app.push(OpenFiles(self.arcade, _("The school's logo"), SUFFIXES, self.dropped))

    def _choose(self, everyone: bool) -> None:
        self.everyone = everyone
        self.pager.items, self.pager.page = self._diplomas(everyone), 0

    def _ask_name(self) -> None:
        event, events = self.arcade.event, self.school.events

        def save(name: str) -> None:
            events.save(replace(event, school_name=name), edited_from=event)

        typed, label = TextBuffer(event.school_name, limit=60), _("School's name, for the diplomas")
        self.app.push(AskText(_("School's name"), label, typed, save))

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
