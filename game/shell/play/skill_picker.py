"""The page on which a player or a teacher picks one skill out of many."""

from collections.abc import Callable, Iterator
from functools import partial

from game.i18n import _
from game.minigames.values import Option, SkillChoice
from game.school.model import AGE_BANDS
from game.shell.labels import ages
from game.ui import maths
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import Page, heading
from game.ui.widgets import Button, Widget, choices

COLUMNS, ROWS = 5, 4


def is_skill(option: Option, value: str) -> bool:
    return any(skill.value == value for skill in option.skills)


def own_choices(option: Option) -> dict[str, str]:
    """Those of an option's choices that are not on this page."""
    skills = {skill.value for skill in option.skills}
    return {value: label for value, label in option.choices.items() if value not in skills}


def _band_of(skill: SkillChoice) -> str:
    return next(band for band in AGE_BANDS if skill.age <= int(band.partition("-")[2]))


class SkillPicker(Page):
    """Opens at the `chosen` skill, or else at the `age_band`. It closes, then calls `pick`."""

    idle_timeout_s = 180

    def __init__(
        self, option: Option, chosen: str, age_band: str, pick: Callable[[str], object]
    ) -> None:
        self.option, self.chosen, self.pick = option, chosen, pick
        bands = (_band_of(skill) for skill in option.skills if skill.value == chosen)
        self.band = next(bands, age_band or AGE_BANDS[0])
        super().__init__(f"skill:{chosen}" if is_skill(option, chosen) else f"band:{self.band}")

    def widgets(self) -> Iterator[Widget]:
        tabs, show = {band: ages(band) for band in AGE_BANDS}, partial(setattr, self, "band")
        yield from choices("band", self.body.top(56), tabs, [self.band], show)
        skills = [skill for skill in self.option.skills if _band_of(skill) == self.band]
        cells = self.body.trim(top=80).grid(COLUMNS, max(ROWS, -(-len(skills) // COLUMNS)), 16)
        for skill, box in zip(skills, cells, strict=False):
            pick, face = partial(self._pick, skill.value), partial(self._paint_skill, skill)
            chosen = skill.value == self.chosen
            yield Button(f"skill:{skill.value}", "", box, pick, chosen=chosen, face=face)
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        heading(canvas, self.area, _("Choose a skill"))

    def _paint_skill(self, skill: SkillChoice, canvas: Canvas, box: Box) -> None:
        room = box.inset(10, 4).centred(h=min(box.h - 8, 130))
        maths.draw(canvas, skill.sample, room.trim(bottom=46), 38)
        canvas.text(self.option.choices[skill.value], room.bottom(46), 18, heavy=False)

    def _pick(self, value: str) -> None:
        self.close()
        self.pick(value)
