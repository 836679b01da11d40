"""Gives each column of a class list its role, or a question for the teacher.

A column is used when its heading says what it is, or when it has no heading and an unmistakable
shape. It is left out when its heading says that it is something else, or when it cannot add to the
name or the class. In every other case the teacher is asked.
"""

import re
from collections.abc import Callable
from enum import Enum

from game.files.class_lists import headings, shapes, surnames
from game.files.class_lists.headings import CLASS_ROLES, NAME_ROLES, WHOLE_NAMES, Other, Role
from game.files.class_lists.layout import Layout
from game.i18n import N_
from game.letters import fold

_MOST_HOUSES = 8
_YES_NO_OR_SEX = {*"ynsxfmhv01", "yes", "no", "si", "true", "false", "male", "female"}


class ColumnQuestion(Enum):
    NAME = N_("Column {column} may hold the name, or part of it.")
    CLASS = N_("Column {column} may hold the class, or part of it.")
    ORDER = N_("In column {column}, the surnames seem to come first.")


class Columns:
    """For a column in `questions`, its entry in `roles` is only a suggestion."""

    def __init__(self, layout: Layout) -> None:
        self._headings = layout.headings
        self._lines, self._cells = layout.sample_lines(), layout.sample_cells()
        self._meanings = list(map(headings.meaning_of, layout.headings))
        self.roles = [Role.IGNORE] * len(layout.headings)
        self.questions: dict[int, ColumnQuestion] = {}
        self._explained: set[int] = set()  # unused, because their cells are marks or teams
        if layout.has_header:
            self._use_headings()
        else:
            self._use_shapes()
        self._settle_names()
        self._settle_class()
        for n in self._with(Role.IGNORE):
            if self._cells[n] and n not in self.questions and n not in self._explained:
                self._review_unused(n)

    def _use_headings(self) -> None:
        for n, role in enumerate(self._meanings):
            # "Student" may head a number, and "Curso" the academic year.
            is_code = shapes.is_numbered if role in NAME_ROLES else shapes.is_code
            if isinstance(role, Role) and self._cells[n] and not self._mostly(n, is_code):
                self.roles[n] = role
        for n in self._with(*CLASS_ROLES):
            if len(self._with(*CLASS_ROLES)) > 1 and self._mostly(n, shapes.is_stage):
                self.roles[n] = Role.STAGE  # "Nivel" beside "Curso"
            elif self.roles[n] is Role.YEAR and self._mostly(n, shapes.is_mark):
                self.roles[n] = Role.IGNORE
                self._explained.add(n)
                if not headings.has_word(self._headings[n], "grades?"):
                    self._ask(n, ColumnQuestion.CLASS)
        for n in self._with(Role.HOUSE):
            # "House" may be part of an address, which we must not keep.
            cells, first = self._cells[n], self._with(Role.HOUSE)[0]
            varied = len(set(map(fold, cells))) > _MOST_HOUSES
            if n != first or varied or any(re.search(r"\d", cell) for cell in cells):
                self.roles[n] = Role.IGNORE
                self._explained.add(n)
        for n in self._with(*NAME_ROLES, Role.CLASS):
            role = self.roles[n]
            rivals = self._with(role, Role.GROUP if role is Role.CLASS else Role.FULL_NAME)
            firsts = [at for at in rivals if not headings.is_second_choice(self._headings[at])]
            if firsts and n not in firsts:
                self.roles[n] = Role.IGNORE
            elif role is Role.SECOND_GIVEN and headings.has_word(self._headings[n], r"middle\w*"):
                self._ask(n, ColumnQuestion.NAME)  # few schools that record one call a pupil by it

    def _use_shapes(self) -> None:
        full = [n for n, cells in enumerate(self._cells) if 2 * len(cells) > len(self._lines)]
        for n in full:
            has_letter = n + 1 in full and set(self._cells[n + 1]) <= set("ABCDE")
            if has_letter and self._mostly(n, shapes.is_bare_year):
                self.roles[n : n + 2] = Role.YEAR, Role.GROUP
            elif self._mostly(n, shapes.is_class):
                self.roles[n] = Role.CLASS
        names = [n for n in full if self.roles[n] is Role.IGNORE and self._holds_names(n)]
        if len(self.roles) == 1 or len(names) == 1:
            self.roles[names[0] if names else 0] = Role.FULL_NAME
        elif len(names) == 2 and not all(self._mostly(n, surnames.is_whole_name) for n in names):
            halves = sorted(names, key=lambda n: surnames.unlike_first_names(self._cells[n]))
            # 7001, Ana, Gil. A long number has been wiped, since it could have been a password.
            is_usual = names == [1, 2] and all(map(shapes.is_numbered, self._cells[0]))
            for n, role in zip(halves, (Role.GIVEN, Role.SURNAME), strict=True):
                self.roles[n] = role
                if not is_usual:
                    self._ask(n, ColumnQuestion.NAME, role)

    def _settle_names(self) -> None:
        # Beside half of a name, "Name" is the other half, unless it holds that half too.
        for n in self._with(Role.FULL_NAME):
            given, surname = self._with(Role.GIVEN), self._with(Role.SURNAME)
            if bool(given) != bool(surname) and not self._is_part_of((given + surname)[0], n, 0.5):
                self.roles[n] = Role.SURNAME if given else Role.GIVEN
        given, whole = self._with(Role.GIVEN), self._with(*WHOLE_NAMES)
        for n in self._with(*NAME_ROLES):
            if whole and not (given and self._with(Role.SURNAME)):
                kept = whole[0]
            elif given:
                kept = given[0] if n in whole else self.roles.index(self.roles[n])
            else:
                self._ask(n, ColumnQuestion.NAME, self.roles[n])  # surnames alone
                continue
            if n != kept:
                self.roles[n] = Role.IGNORE
                if not self._is_part_of(n, kept) and not self._is_part_of(kept, n):
                    self._ask(n, ColumnQuestion.NAME)
        for n in self._with(Role.FULL_NAME):
            told = headings.gives_the_order(self._headings[n])
            if not told and surnames.seem_to_come_first(self._cells[n]):
                self._ask(n, ColumnQuestion.ORDER, Role.SURNAME_FIRST)

    def _settle_class(self) -> None:
        for role in (*CLASS_ROLES, Role.STAGE):
            rivals = self._with(role)
            # Beside A and B under "División", the numbers under "Grupo" are teams.
            teams = [n for n in rivals if headings.has_word(self._headings[n], "grupo?|group")]
            lettered = [n for n in rivals if self._mostly(n, shapes.is_letter)]
            if role is Role.GROUP and len(lettered) == 1 and lettered[0] not in teams:
                self._explained.update(teams)
            first = min(rivals, key=lambda n: n in self._explained, default=0)
            for n in set(rivals) - {first}:
                self.roles[n] = Role.IGNORE
                if n not in self._explained and self._cells[n] != self._cells[first]:
                    self._ask(n, ColumnQuestion.CLASS)
        for n, group in zip(self._with(Role.CLASS), self._with(Role.GROUP), strict=False):
            # "Class: 6th" or "Class: Nursery", with "Section: A"
            is_year = self._mostly(n, shapes.is_bare_year) or (
                self._mostly(group, shapes.is_letter) and not self._mostly(n, shapes.is_class)
            )
            if is_year and not self._with(Role.YEAR):
                self.roles[n] = Role.YEAR
            else:
                self.roles[group] = Role.IGNORE

    def _review_unused(self, n: int) -> None:
        unknown, names = self._meanings[n] is None, self._with(*NAME_ROLES)
        named = unknown and (self._holds_names(n) or headings.mentions_a_name(self._headings[n]))
        if self._may_add_to_class(n):
            self.roles[n] = self._suggested_part(n)
            if not self._is_plainly_the_class(n):
                self._ask(n, ColumnQuestion.CLASS, self.roles[n])
        elif named and not any(self._is_part_of(n, at) for at in names):
            self._ask(n, ColumnQuestion.NAME, Role.IGNORE if names else Role.FULL_NAME)

    def _may_add_to_class(self, n: int) -> bool:
        meaning, cells = self._meanings[n], self._cells[n]
        hinted = headings.mentions_a_class(self._headings[n])
        shaped = self._mostly(n, shapes.is_class)
        used = [at for at in self._with(*CLASS_ROLES) if at not in self.questions]
        known = self._cells[used[0]] if used else [line.school_class for line in self._lines]
        if len(used) > 1 or not shapes.mostly(shapes.is_part_of_a_class, known):
            # The class is whole already, so it takes a good reason to split it.
            likely = meaning is None and (hinted or shaped or self._mostly(n, shapes.is_stage))
            return (likely or meaning in CLASS_ROLES) and self._splits_classes(n)
        if not hinted and meaning is not None:
            return False
        if not self._splits_classes(n):  # then it matters only if we have no year yet
            has_no_year = all(len(name) < 2 and not name.isdigit() for name in known)
            return has_no_year and (shaped or (any(known) and self._mostly(n, shapes.is_bare_year)))
        values = {fold(cell[:40]) for cell in cells}
        if values <= _YES_NO_OR_SEX or 2 * len(cells) <= len(self._lines):
            return False
        if self._mostly(n, shapes.is_code) or (not hinted and any(map(shapes.is_quantity, cells))):
            return False
        return hinted or shaped or len(values) < len(cells) or self._mostly(n, shapes.is_letter)

    def _suggested_part(self, n: int) -> Role:
        if self._mostly(n, shapes.is_class) and not self._with(Role.CLASS):
            return Role.CLASS
        is_group = self._mostly(n, shapes.is_letter) and not self._with(Role.GROUP)
        return Role.GROUP if is_group else Role.IGNORE

    def _is_plainly_the_class(self, n: int) -> bool:
        """As 8RW is under "Tutor", if it has the number of any year beside it."""
        years = [
            re.sub(r"\D", "", cell) for at in self._with(Role.YEAR) for cell in self._cells[at]
        ]
        return (
            self._with(Role.CLASS, Role.GROUP) == [n]
            and self._meanings[n] in (None, Other.ADULT)
            and headings.mentions_a_class(self._headings[n])
            and self._mostly(n, shapes.is_class)
            and all(year in cell for year, cell in zip(years, self._cells[n], strict=False))
        )

    def _splits_classes(self, n: int) -> bool:
        """Whether a column tells apart pupils whom we would put in one class."""
        used = [at for at in self._with(*CLASS_ROLES, Role.STAGE) if at not in self.questions]
        lines = [line for line in self._lines if line.row.cell(n)]
        classes = [(line.school_class, *map(line.row.cell, used)) for line in lines]
        return len(set(zip(classes, self._cells[n], strict=True))) > len(set(classes))

    def _holds_names(self, n: int) -> bool:
        values = {fold(cell[:40]) for cell in self._cells[n]}
        varied = len(values) > min(len(self._cells[n]) / 2, 12) and not values <= _YES_NO_OR_SEX
        return varied and self._mostly(n, surnames.could_be_a_name)

    def _is_part_of(self, part: int, whole: int, share: float = 0.9) -> bool:
        """Whether one column's words are all in the other, in that share of the rows."""

        def words(name: str) -> set[str]:
            return set(re.findall(r"\w+", fold(name[:200])))

        rows = [line.row for line in self._lines if line.row.cell(part)]
        inside = sum(words(row.cell(part)) <= words(row.cell(whole)) for row in rows)
        return inside >= share * len(rows)

    def _ask(self, n: int, question: ColumnQuestion, suggestion: Role = Role.IGNORE) -> None:
        self.questions[n], self.roles[n] = question, suggestion

    def _with(self, *roles: Role) -> list[int]:
        return [n for n, role in enumerate(self.roles) if role in roles]

    def _mostly(self, n: int, test: Callable[[str], object]) -> bool:
        return shapes.mostly(test, self._cells[n])
