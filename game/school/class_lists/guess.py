"""Our guess at the role of each column of a class list, and any doubt that we have about it."""

from collections.abc import Callable

from game.i18n import _
from game.school.class_lists import columns
from game.school.class_lists.columns import NAME_ROLES, WHOLE_NAMES, Role
from game.school.class_lists.layout import Layout
from game.school.tables.reading import excerpt

_ROWS_LOOKED_AT = 400


class Guess:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        sample = layout.lines[:: len(layout.lines) // _ROWS_LOOKED_AT + 1]
        self._cells = [
            [cell for line in sample if (cell := line.row.cell(n))]
            for n in range(len(layout.headings))
        ]
        self._rows = len(sample)
        self.roles = [Role.IGNORE] * len(layout.headings)
        self.doubt: str | None = None
        if layout.has_header:
            self._by_headings()
        else:
            self._by_cells()
        self._check_rows()

    def _by_headings(self) -> None:
        for n, heading in enumerate(self._layout.headings):
            role = columns.role_of(heading)
            unsure = role in (*NAME_ROLES, Role.STAGE) and not columns.names_the_pupil(heading)
            adults = unsure and columns.names_an_adult(self._layout.banners[n])
            numbers = role in NAME_ROLES and self._mostly(n, _is_code)
            if self._cells[n] and not (
                adults or numbers or self._mostly(n, columns.is_academic_year)
            ):
                self.roles[n] = role
        self._settle_stage()
        for role in Role:
            if role is not Role.IGNORE:
                self._keep_one(role)
        self._settle_names()
        if not self._with(*NAME_ROLES):
            self._wonder(_("No heading says which column holds the pupils' names."))
        if self._with(Role.CLASS):
            # Beside a class, a group may be a team or a set; beside a bare year, it is the letter.
            bare = self._mostly(self._with(Role.CLASS)[0], lambda cell: cell[-1] in "0123456789º")
            if bare and self._with(Role.GROUP) and not self._with(Role.YEAR):
                self.roles[self._with(Role.CLASS)[0]] = Role.YEAR
            else:
                self._ignore(self._with(Role.GROUP))
        elif not self._with(Role.YEAR):
            self._replace(Role.GROUP, Role.CLASS)
        elif not self._with(Role.GROUP):
            self._replace(Role.YEAR, Role.CLASS)
        if not self._with(Role.CLASS, Role.YEAR) and not self._layout.lines[0].school_class:
            unknown = [n for n in self._with(Role.IGNORE) if self._mostly(n, _is_full_class)]
            if len(unknown) == 1:
                self.roles[unknown[0]] = Role.CLASS

    def _settle_stage(self) -> None:
        # "Nivel" is the year in some schools, and in others the stage beside a "Curso".
        for n in self._with(Role.YEAR):
            if len(self._with(Role.YEAR)) > 1 and self._mostly(n, columns.is_stage):
                self.roles[n] = Role.STAGE
        stages = sorted(self._with(Role.STAGE), key=lambda n: not self._mostly(n, columns.is_stage))
        self._ignore(stages[1:])

    def _keep_one(self, role: Role) -> None:
        rivals = self._with(role)
        if len(rivals) < 2:
            return
        pupils = [n for n in rivals if columns.names_the_pupil(self._layout.headings[n])]
        first, second = sorted(rivals, key=lambda n: n not in pupils)[:2]
        self._ignore([n for n in rivals if n != first])
        if len(pupils) != 1 and self._cells[first] != self._cells[second]:
            self._wonder_between(first, second)

    def _settle_names(self) -> None:
        whole = self._with(*WHOLE_NAMES)
        if self._with(Role.GIVEN) and self._with(Role.SURNAME):
            parts = self._with(Role.GIVEN, Role.SURNAME, Role.SECOND_SURNAME)
            if whole and not self._is_part_of(parts[0], whole[0]):
                self._wonder_between(whole[0], parts[0])
                self._ignore(parts)
            else:
                self._ignore(whole)
        elif (
            whole
            and self._with(Role.SURNAME)
            and not self._is_part_of(self._with(Role.SURNAME)[0], whole[0])
        ):
            self.roles[whole[0]] = Role.GIVEN
        elif whole:
            others = [n for n in self._with(*NAME_ROLES) if n != whole[0]]
            self._ignore(others)
            sure = columns.names_the_pupil(self._layout.headings[whole[0]])
            if others and not sure and not self._is_part_of(others[0], whole[0]):
                self._wonder_between(whole[0], others[0])
        elif self._with(Role.SURNAME):
            self._wonder(_("There is a column of surnames, but none of first names."))
        else:
            self._replace(Role.GIVEN, Role.FULL_NAME)

    def _by_cells(self) -> None:
        full = [n for n, cells in enumerate(self._cells) if len(cells) * 2 > self._rows]
        classes = [n for n in full if self._mostly(n, _is_full_class)]
        years = [n for n in full if self._mostly(n, _is_year) and self._repeats(n)]
        letters = [n for n in full if self._mostly(n, lambda c: len(c) == 1 and c.isalpha())]
        names = [n for n in full if self._mostly(n, columns.is_name) and n not in classes]
        pair = next((n for n in years + classes if n + 1 in letters), None)
        if pair is not None and not set(self._cells[pair + 1]) & set("MHV"):  # not their sex
            self.roles[pair : pair + 2] = Role.YEAR, Role.GROUP
        elif candidates := classes or years + letters:
            self.roles[candidates[0]] = Role.CLASS
            if len(candidates) > 1 or not classes:
                self._wonder(_("There is no header to say which column holds the class."))
        if not names and len(self._cells) == 1 + len(classes):
            names = self._with(Role.IGNORE)
        if len(names) == 1:
            self.roles[names[0]] = Role.FULL_NAME
            return
        self._wonder(_("There is no header to say which column holds the pupils' names."))
        if names and self._mostly(names[0], lambda cell: "," in cell or cell.count(" ") > 1):
            self.roles[names[0]] = Role.FULL_NAME
        elif names:
            usual = (Role.SURNAME, Role.SECOND_SURNAME)[: len(names) - 1]
            for n, role in zip(names, (*usual, Role.GIVEN), strict=False):
                self.roles[n] = role

    def _check_rows(self) -> None:
        layout = self._layout
        if layout.odd_sheet:
            self._wonder(
                _("The sheet “{sheet}” has no header, so it is left out.", sheet=layout.odd_sheet)
            )
        if layout.spilt:
            self._wonder(
                _(
                    "Line {line} has more cells than the header. Is there a comma in a name?",
                    line=layout.spilt.line,
                )
            )
        # A first row that is all words, over columns that hold numbers, is a header unknown to us.
        first = layout.lines[0].row
        for n in self._with(Role.CLASS, Role.YEAR):
            if not layout.has_header and not columns.is_class(first.cell(n)):
                self._wonder(
                    _(
                        "Line {line} may be a title or a pupil: “{text}”.",
                        line=first.line,
                        text=excerpt(" ".join(first.cells)),
                    )
                )

    def _with(self, *roles: Role) -> list[int]:
        return [n for n, role in enumerate(self.roles) if role in roles]

    def _ignore(self, numbers: list[int]) -> None:
        for n in numbers:
            self.roles[n] = Role.IGNORE

    def _replace(self, old: Role, new: Role) -> None:
        self.roles = [new if role is old else role for role in self.roles]

    def _mostly(self, n: int, test: Callable[[str], bool]) -> bool:
        return sum(map(test, self._cells[n])) * 2 > len(self._cells[n])

    def _repeats(self, n: int) -> bool:
        return len(set(self._cells[n])) < len(self._cells[n])

    def _is_part_of(self, part: int, whole: int) -> bool:
        rows = [line.row for line in self._layout.lines[:_ROWS_LOOKED_AT]]
        inside = sum(row.cell(part).lower() in row.cell(whole).lower() for row in rows)
        return inside >= 0.9 * len(rows)

    def _wonder(self, doubt: str) -> None:
        self.doubt = self.doubt or doubt

    def _wonder_between(self, first: int, second: int) -> None:
        self._wonder(
            _(
                "Columns {a} (“{first}”) and {b} (“{second}”) seem to hold the same thing.",
                a=first + 1,
                b=second + 1,
                first=excerpt(self._layout.headings[first]),
                second=excerpt(self._layout.headings[second]),
            )
        )


def _is_code(cell: str) -> bool:
    return cell.isdigit() or "@" in cell


def _is_year(cell: str) -> bool:
    return len(cell) <= 2 and cell.isdigit()


def _is_full_class(cell: str) -> bool:
    return columns.is_class(cell) and not cell.isdigit()
