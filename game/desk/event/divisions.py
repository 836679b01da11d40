"""Grouping classes by age, and choosing what each group plays."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.desk.common.dialogs import Ask, Choose, Note
from game.desk.common.items import Item, Label, ListRow, PushButton, Tile, caution
from game.desk.common.layouts import Form, Frame, Listing, Section, Split, labelled
from game.desk.event import planning
from game.desk.event.draft import EventDraft
from game.i18n import N_, _, plural
from game.minigames.contract import CONTEST, Game, Option, WordSource
from game.school.model import AGE_BANDS, Division
from game.school.rules import school_years
from game.shell.arcade import Arcade
from game.shell.labels import ages, joined
from game.shell.play.skill_picker import SkillPicker, own_choices
from game.shell.play.word_source import SchoolWords
from game.ui.theme import LILAC

A_SKILL = "skill"
NO_CLASS_NOTE = N_("Pupils with no class are listed under “No class”, and are in no age group.")


class Divisions(EventDraft):
    """The page of divisions, which screens call age groups."""

    def __init__(self, arcade: Arcade) -> None:
        bands = planning.bands_of(arcade.event)
        self.band = next((band for band in AGE_BANDS if band in bands.values()), AGE_BANDS[1])
        super().__init__(arcade, f"band:{self.band}")
        self.classes = self.school.players.named_classes()
        self.classless = bool(self.school.players.in_class(""))
        # Classes with no age group come first. The order is fixed while this page is open.
        order = ("", *AGE_BANDS)
        self.listed = sorted(self.classes, key=lambda name: order.index(bands.get(name, "")))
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

    def content(self) -> Frame:
        title = joined(ages(self.band), _("Tick the classes of this age group"))
        empty = _("There are no classes yet. Import a class list first.")
        classes = Section(title, Listing(self.listed, self._class_row, columns=3, empty=empty))
        suggest = PushButton(
            "suggest", _("Group for me"), self._suggest, icon="sparkle", colour=LILAC
        )
        return Frame(
            _("Age groups"),
            Split(*map(self._tab, AGE_BANDS), height=64),
            Split(classes, Section(self._options()), shares=(2, 1)),
            tools=[suggest],
            hint=self._hint(),
            main=self.done_button(),
        )

    def _tab(self, band: str) -> Tile:
        bands, chosen = planning.bands_of(self.event), band == self.band
        count = plural(
            "{n} class", "{n} classes", sum(bands.get(name) == band for name in self.classes)
        )
        pick, mark = partial(setattr, self, "band", band), "check-circle" if chosen else ""
        return Tile(f"band:{band}", ages(band), count, pick, chosen=chosen, mark=mark)

    def _class_row(self, name: str) -> ListRow:
        band = planning.bands_of(self.event).get(name, "")
        ticked, note = band == self.band, ages(band) or _("No age group")
        flip = partial(self._move, {name: "" if ticked else self.band})
        mark = "check-square" if ticked else "square" if band else "warning"
        return ListRow(f"class:{name}", name, note, flip, mark=mark, chosen=ticked)

    def _options(self) -> Item:
        """The options of the games whose Contest is open."""
        found = [
            self._option_row(game, option)
            for game in self.arcade.ranked_games()
            if CONTEST in planning.open_modes(self.event, game)
            for option in self._options_of(game)
        ]
        if not found:
            return Label(_("No Contest is open, so there are no levels to set."), align="centre")
        return Form(found, columns=math.ceil(len(found) / 4), tallest=90, gap=12)

    def _option_row(self, game: Game, option: Option) -> Item:
        value = self._division().options[game.id][option.key]
        name, ask = f"option:{game.id}:{option.key}", partial(self._ask, game, option, value)
        row = ListRow(name, option.choices.get(value, value), "", ask, mark="caret-down")
        return labelled(joined(_(game.title), option.label), row)

    def _hint(self) -> Item:
        bands = planning.bands_of(self.event)
        if ungrouped := [name for name in self.classes if name not in bands]:
            text = plural(
                "{n} class has no age group: {names}",
                "{n} classes have no age group: {names}",
                len(ungrouped),
                names=", ".join(ungrouped),
            )
            return caution(text, may_cut=True)
        if self.classless:
            return caution(_(NO_CLASS_NOTE))
        if self.begun:
            return caution(
                _("Play has begun. Rounds with other options will have a podium of their own.")
            )
        return Label(_("Prizes go by age group. All its classes play the same Contest."))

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

        def pick_or_ask(key: str) -> None:
            if key == A_SKILL:
                self.app.push(SkillPicker(option, value, self.band, pick))
            else:
                pick(key)

        labels = {key: _with_note(option, key) for key in own_choices(option)}
        chosen = value if value in labels else A_SKILL
        if option.skills:
            labels[A_SKILL] = _("One skill, such as a times table or adding fractions")
        title, columns = joined(ages(self.band), option.label), 2 if option.skills else 0
        self.app.push(Choose(title, labels, pick_or_ask, chosen=chosen, columns=columns))

    def _suggest(self) -> None:
        def group(stage: str) -> None:
            self._move(planning.suggestions(hints, stage))
            bands = planning.bands_of(self.event)
            if loose := ", ".join(name for name in hints if name not in bands):
                text = _("Recreo cannot tell the age of: {names}. Tick them by hand.", names=loose)
                self.app.push(Note(title, text))

        hints = {name: hint for name, hint in self.school.players.age_hints().items() if name}
        title, stage = _("Group for me"), school_years.likely_stage(hints.values())
        if bare := [name for name in hints if school_years.bare_classes([hints[name]])]:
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
    """A choice's label with its note in brackets: "2 · 8 to 9 years" would read as a product."""
    text, note = option.choices[value], option.notes.get(value)
    if not note:
        return text
    return f"{option.label} {text} ({note})" if text.isdecimal() else f"{text} ({note})"
