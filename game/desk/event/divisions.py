"""Grouping classes by age, and choosing what each group plays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.desk.common.controls import caution, dropdown, label_above, line
from game.desk.common.dialogs import Ask, Choose
from game.desk.event import planning
from game.desk.event.draft import EventDraft
from game.i18n import N_, _, plural
from game.minigames.contract import CONTEST, Game, Option, WordSource
from game.school.model import AGE_BANDS, Division
from game.school.rules import school_years
from game.shell.arcade import Arcade
from game.shell.labels import ages, joined
from game.shell.play.word_source import SchoolWords
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import titled_card
from game.ui.theme import CREAM, INK, LILAC, MUTED, WHITE
from game.ui.widgets import Button, Widget

NO_CLASS_NOTE = N_("Pupils with no class are listed under “No class”, and are in no age group.")


class PlacedOption(NamedTuple):
    game: Game
    option: Option
    box: Box


class Divisions(EventDraft):
    """Teachers read "age group" for a division."""

    def __init__(self, arcade: Arcade) -> None:
        bands = planning.bands_of(arcade.event)
        self.band = next((band for band in AGE_BANDS if band in bands.values()), AGE_BANDS[1])
        super().__init__(arcade, f"band:{self.band}")
        self.classes = self.school.players.named_classes()
        self.classless = bool(self.school.players.in_class(""))
        # Those that need the teacher come first, and stay put while this page is open.
        order = ("", *AGE_BANDS)
        self.pager.items = sorted(self.classes, key=lambda name: order.index(bands.get(name, "")))
        self.begun = False
        self.words: WordSource | None = None

    def reload(self) -> None:
        super().reload()
        job = partial(self.school.rounds.count, self.event.id)
        self.in_background(job, lambda rounds: setattr(self, "begun", rounds > 0))
        if self.words is None:  # a teacher's list decides which lengths of word there are
            lists = SchoolWords(self.school)
            self.in_background(lists.read_lists, partial(setattr, self, "words"))

    def _division(self) -> Division:
        return planning.division_for(self.arcade.ranked_games(), self.event, self.band)

    def _options_of(self, game: Game) -> Sequence[Option]:
        if self.words:
            chosen = self._division().options[game.id]
            return game.options_for_words(self.words, CONTEST, self.band, chosen)
        return game.options(CONTEST, self.band)

    def _parts(self) -> list[Box]:
        """The classes and the options."""
        return self.body.trim(top=84, bottom=80).columns((2, 1), 20)

    def _tiles(self) -> Iterator[tuple[str, Box]]:
        """As tall as the card allows, with a fourth column only to save turning a page."""
        room = self._parts()[0].inset(20).trim(top=40, bottom=2)
        most_rows, count = int((room.h + 14) // 74), len(self.classes)
        columns = 4 if 3 * most_rows < count <= 4 * most_rows else 3
        rows = min(most_rows, max(4, -(-count // columns)))
        return self.cells(room, columns, room.h / rows - 14)

    def _options(self) -> list[PlacedOption]:
        """Only those of the games whose Contest is open."""
        games = self.arcade.ranked_games()
        games = [game for game in games if CONTEST in planning.open_modes(self.event, game)]
        found = [(game, option) for game in games for option in self._options_of(game)]
        room = self._parts()[1].inset(20, 14).trim(bottom=6)
        cells = room.grid(-(-len(found) // 4) or 1, 4, 8)
        boxes = [cell.centred(h=min(cell.h, 104)).trim(top=34) for cell in cells]
        return [PlacedOption(*pair, box) for pair, box in zip(found, boxes, strict=False)]

    def widgets(self) -> Iterator[Widget]:
        bands = planning.bands_of(self.event)
        for band, box in zip(AGE_BANDS, self.body.top(64).columns(len(AGE_BANDS), 14), strict=True):
            count = sum(bands.get(name) == band for name in self.classes)
            tab = line(
                f"band:{band}",
                ages(band),
                box,
                partial(setattr, self, "band", band),
                note=plural("{n} class", "{n} classes", count),
                colour=CREAM if band == self.band else WHITE,
            )
            yield replace(tab, chosen=band == self.band)
        for name, box in self._tiles():
            band = bands.get(name, "")
            yield line(
                f"class:{name}",
                name,
                box,
                partial(self._move, {name: "" if band == self.band else self.band}),
                note=ages(band) or _("No age group"),
                mark="check-square" if band == self.band else "square" if band else "warning",
                colour=CREAM if band == self.band else WHITE,
                may_cut=True,
            )
        yield from self.pager.buttons(self.corner.left(220))
        chosen = self._division().options
        for game, option, box in self._options():
            value = chosen[game.id][option.key]
            ask = partial(self._ask, game, option, value)
            yield dropdown(
                f"option:{game.id}:{option.key}", option.choices.get(value, value), box, ask
            )
        yield self.done_button(self.foot.bottom(60))
        box = self.corner.right(320)
        yield Button(
            "suggest", _("Group for me"), box, self._suggest, icon="sparkle", size=24, colour=LILAC
        )
        yield self.back_button()

    def paint(self, canvas: Canvas) -> None:
        self.paint_title(canvas, _("Age groups"))
        self.pager.paint(canvas, self.corner.left(220))
        classes, options = self._parts()
        title = joined(ages(self.band), _("Tick the classes of this age group"))
        room = titled_card(canvas, classes, title)
        if not self.classes:
            canvas.note(_("There are no classes yet. Import a class list first."), room, 24)
        canvas.sticker(options)
        if not self._options():
            canvas.note(_("No Contest is open, so there are no levels to set."), options.inset(24))
        for game, option, box in self._options():
            label_above(canvas, joined(_(game.title), option.label), box)
        bands = planning.bands_of(self.event)
        loose = [name for name in self.classes if name not in bands]
        text = _("Prizes go by age group. All its classes play the same Contest.")
        if loose:
            names = ", ".join(loose)
            text = plural(
                "{n} class has no age group: {names}",
                "{n} classes have no age group: {names}",
                len(loose),
                names=names,
            )
        elif self.classless:
            text = _(NO_CLASS_NOTE)
        elif self.begun:
            text = _("Play has begun. Rounds with other options will have a podium of their own.")
        room, colour = self.foot.bottom(60).trim(right=240), MUTED
        if loose or self.classless or self.begun:
            room, colour = caution(canvas, room), INK
        canvas.text(text, room, 22, colour, align="left", heavy=False, may_cut=bool(loose))

    def _move(self, moves: dict[str, str]) -> None:
        self.edit(planning.regroup(self.arcade.ranked_games(), self.event, moves))

    def _ask(self, game: Game, option: Option, value: str) -> None:
        def pick(value: str) -> None:
            division = self._division()
            options = {
                **division.options,
                game.id: {**division.options[game.id], option.key: value},
            }
            self.edit(planning.with_division(self.event, replace(division, options=options)))

        labels = {key: _with_note(option, key) for key in option.choices}
        self.app.push(Choose(joined(ages(self.band), option.label), labels, pick, chosen=value))

    def _suggest(self) -> None:
        def group(stage: str) -> None:
            self._move(planning.suggestions(self.classes, stage))

        title, stage = _("Group for me"), school_years.likely_stage(self.classes)
        if bare := school_years.bare_classes(self.classes):
            stages = {
                "primary": _("Primary: year 1 is ages 6 to 7"),
                "secondary": _("Secondary: year 1 is ages 12 to 13"),
                "years": _("Years 1 to 13: year 7 is ages 11 to 12"),
            }
            text = _("What kind of class is {name}?", name=bare[0])
            self.app.push(Choose(title, stages, group, chosen=stage, text=text))
        else:
            text = _("Every class whose name gives its year moves to that age group.")
            self.app.push(Ask(title, text, _("OK"), partial(group, stage)))


def _with_note(option: Option, value: str) -> str:
    """In brackets, since "2 · 8 to 9 years" would read as a product."""
    text, note = option.choices[value], option.notes.get(value)
    if not note:
        return text
    return f"{option.label} {text} ({note})" if text.isdecimal() else f"{text} ({note})"
