"""Our guess at the role of each column of a class list, and any doubt that we have about it."""

import re
from collections.abc import Callable

from game.files.class_lists import columns, headings, surnames
from game.files.class_lists.columns import CLASS_ROLES, NAME_ROLES, WHOLE_NAMES, Role
from game.files.class_lists.layout import ROWS_LOOKED_AT, Layout
from game.files.tables.reading import excerpt
from game.i18n import _


class Guess:
    """Headings come first, and the cells have the last word. What neither settles is a `doubt`."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._rows, self._cells = layout.some_rows(), layout.sample()
        self._meanings = list(map(headings.meaning_of, layout.headings))
        self.roles = [Role.IGNORE] * len(layout.headings)
        self.doubt: str | None = None
        self.assumed: str | None = None  # what we went by without a doubt, but should mention
        if layout.has_header:
            self._by_headings()
        else:
            self._by_cells()
        self._check_rows()

    def _by_headings(self) -> None:
        for sure in (True, False):
            taken = set(self.roles)
            if taken & {*WHOLE_NAMES} or {Role.GIVEN, Role.SURNAME} <= taken:
                taken |= {*NAME_ROLES}
            for n, meaning in enumerate(self._meanings):
                if meaning.sure == sure and meaning.role not in taken and self._fits(n):
                    self.roles[n] = meaning.role
        self._settle_stage()
        for role in Role:
            if role not in (Role.IGNORE, Role.SHIFT):  # a school may have campuses and shifts too
                self._keep_one(role)
        self._settle_names()
        if not self._with(*NAME_ROLES):
            self._look_for_names()
        if not self._with(*NAME_ROLES):
            self._wonder(_("No heading says which column holds the pupils' names."))
        self._settle_class()
        self._look_for_class()

    def _fits(self, n: int) -> bool:
        """Whether a column's cells, and the banner above it, bear its heading out."""
        (role, sure, _other), heading = self._meanings[n], self._layout.headings[n]
        anyones = role in (*NAME_ROLES, Role.STAGE) and not headings.names_the_pupil(heading)
        if anyones and headings.names_an_adult(self._layout.banners[n]):
            return False
        if not self._cells[n] or self._mostly(n, columns.is_academic_year):
            return False
        if role is Role.SURNAME and not sure and self._names_are_whole(n):
            return False
        if role in NAME_ROLES:
            return not self._mostly(n, _is_code) if sure else self._mostly(n, columns.is_name)
        if role is Role.YEAR and self._mostly(n, _is_no_year):
            return False
        if role in CLASS_ROLES and self._means_something_else(n):
            return False
        if sure or role not in CLASS_ROLES:
            return True
        if self._with(Role.YEAR) and self._with(Role.GROUP):
            return role is Role.CLASS and self._begins_with_year(n, self._with(Role.YEAR)[0])
        # A loose heading adds nothing to a class that is whole already: "Room" beside "Group".
        if any(self._mostly(other, _has_year_and_group) for other in self._with(*CLASS_ROLES)):
            return False
        if role is Role.YEAR:
            return self._mostly(n, _is_year) or self._mostly(n, columns.is_full_class)
        return self._mostly(n, lambda c: columns.is_full_class(c) or _is_letter(c) or c[0] == "/")

    def _names_are_whole(self, n: int) -> bool:
        """Whether "Name" has the surnames of this column already."""
        return any(self._is_part_of(n, given) for given in self._with(Role.GIVEN))

    def _means_something_else(self, n: int) -> bool:
        """Some headings name the class in one school, and a room or a date in the next."""
        heading = self._layout.headings[n]
        if "registration" in headings.words_of(heading):
            return self._mostly(n, lambda cell: sum(map(str.isdigit, cell)) > 4)
        return headings.gives_way_to_a_group(heading) and any(
            headings.role_of(other) is Role.GROUP and not headings.gives_way_to_a_group(other)
            for other, cells in zip(self._layout.headings, self._cells, strict=True)
            if cells
        )

    def _look_for_names(self) -> None:
        """Whole names, under a heading that speaks of pupils in words of its own."""
        found = [
            n
            for n, heading in enumerate(self._layout.headings)
            if headings.names_the_pupil(heading)
            and not (headings.names_an_adult(heading) or self._meanings[n].other)
            and self._mostly(n, lambda cell: " " in cell and surnames.could_be_a_name(cell))
        ]
        if len(found) == 1 and not self._repeats(found[0]):
            self.roles[found[0]] = Role.FULL_NAME

    def _settle_class(self) -> None:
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

    def _look_for_class(self) -> None:
        """Use, or ask about, a column that looks like the class under a heading that is not."""
        used = self._with(*CLASS_ROLES)
        if len(used) > 1 or (used and self._mostly(used[0], _has_year_and_group)):
            return
        if not used and self._layout.lines[0].school_class:
            return
        likely = [n for n in self._with(Role.IGNORE) if self._could_be_class(n, used)]
        plain = [
            n
            for n in likely
            if self._meanings[n].other is None and self._mostly(n, columns.is_full_class)
        ]
        if len(plain) == 1 and not used:
            self.roles[plain[0]] = Role.CLASS
        elif len(plain) == 1 and self._begins_with_year(plain[0], used[0]):
            self.roles[used[0]], self.roles[plain[0]] = Role.YEAR, Role.CLASS
        elif likely:
            n = (plain or likely)[0]
            self._wonder(
                _(
                    "Column {n} (“{heading}”) may hold the class, or part of it.",
                    n=n + 1,
                    heading=excerpt(self._layout.headings[n]),
                )
            )

    def _could_be_class(self, n: int, used: list[int]) -> bool:
        meaning, cells = self._meanings[n], self._cells[n]
        hinted = headings.hints_at_a_class(self._layout.headings[n]) or meaning.role in CLASS_ROLES
        if not cells or (meaning.other and not hinted) or self._mostly(n, columns.is_academic_year):
            return False
        if used and not self._divides(n, used[0]):
            return False
        if self._mostly(n, columns.is_full_class):
            return True
        few = len(set(cells)) * 2 <= len(cells)
        if hinted:
            return few or meaning.role in CLASS_ROLES
        if not used or abs(n - used[0]) > 1:
            return False
        # Next to a year, letters may be its groups; next to a letter, numbers may be its years.
        if self._mostly(used[0], _is_letter):
            return few and self._mostly(n, _is_year)
        return "A" in cells and set(cells) <= set("ABCDEFGH")

    def _divides(self, n: int, known: int) -> bool:
        """Whether a column tells apart pupils whom the `known` one puts together."""
        pairs = {(row.cell(known), row.cell(n)) for row in self._rows if row.cell(n)}
        return len(pairs) > len({first for first, _second in pairs})

    def _begins_with_year(self, n: int, year: int) -> bool:
        pairs = [(_number_in(row.cell(n)), _number_in(row.cell(year))) for row in self._rows]
        return sum(a == b is not None for a, b in pairs) * 2 > len(pairs)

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
        pupils = [n for n in rivals if headings.names_the_pupil(self._layout.headings[n])]
        first, second = sorted(rivals, key=lambda n: n not in pupils)[:2]
        self._ignore([n for n in rivals if n != first])
        if len(pupils) != 1 and self._cells[first] != self._cells[second]:
            self._wonder_between(first, second)

    def _settle_names(self) -> None:
        whole = self._with(*WHOLE_NAMES)
        if self._with(Role.GIVEN) and self._with(Role.SURNAME):
            parts = [n for n in self._with(*NAME_ROLES) if n not in whole]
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
            sure = headings.names_the_pupil(self._layout.headings[whole[0]])
            if others and not sure and not self._is_part_of(others[0], whole[0]):
                self._wonder_between(whole[0], others[0])
        elif self._with(Role.SURNAME):
            self._wonder(_("There is a column of surnames, but none of first names."))
        else:
            self._replace(Role.GIVEN, Role.FULL_NAME)

    def _by_cells(self) -> None:
        full = [n for n, cells in enumerate(self._cells) if len(cells) * 2 > len(self._rows)]
        classes = [n for n in full if self._mostly(n, columns.is_full_class)]
        years = [n for n in full if self._mostly(n, _is_year) and self._repeats(n)]
        letters = [n for n in full if self._mostly(n, _is_letter)]
        names = [n for n in full if self._mostly(n, columns.is_name) and n not in classes]
        pair = next((n for n in years + classes if n + 1 in letters), None)
        if pair is not None and not set(self._cells[pair + 1]) & set("MHV"):  # not their sex
            self.roles[pair : pair + 2] = Role.YEAR, Role.GROUP
        elif candidates := classes or years + letters:
            self.roles[candidates[0]] = Role.CLASS
            if len(candidates) > 1 or not classes:
                self._wonder(_("There is no header to say which column holds the class."))
        if not names and len(self._cells) == 1 + len(classes):
            names = [n for n in self._with(Role.IGNORE) if self._cells[n]]
        if len(names) == 1:
            self.roles[names[0]] = Role.FULL_NAME
            return
        if self._is_number_and_two_names(names):
            given, surname = sorted(
                names, key=lambda n: surnames.like_first_names(self._cells[n]), reverse=True
            )
            self.roles[given], self.roles[surname] = Role.GIVEN, Role.SURNAME
            self.assumed = _(
                "There is no header, so column {n} is taken for the first names.", n=given + 1
            )
            return
        self._wonder(_("There is no header to say which column holds the pupils' names."))
        if names and self._mostly(names[0], lambda cell: "," in cell or cell.count(" ") > 1):
            self.roles[names[0]] = Role.FULL_NAME
        elif names:
            usual = (Role.SURNAME, Role.SECOND_SURNAME)[: len(names) - 1]
            for n, role in zip(names, (*usual, Role.GIVEN), strict=False):
                self.roles[n] = role

    def _is_number_and_two_names(self, names: list[int]) -> bool:
        """Many systems write a pupil so. Two whole names would be a pupil and a parent."""
        halves = names == [1, 2] and not all(self._mostly(n, lambda c: " " in c) for n in names)
        return halves and self._layout.numbered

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
                        text=excerpt(" ".join(filter(None, first.cells))),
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
        rows = [line.row for line in self._layout.lines[:ROWS_LOOKED_AT]]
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


def _is_no_year(cell: str) -> bool:
    """A course's code, or the other kind of grade: B+ or 87%."""
    return bool(re.fullmatch(r"\d{5,}|[A-F][+*-]?|[\d.,]+ ?%", cell))


def _is_letter(cell: str) -> bool:
    return len(cell) == 1 and cell.isalpha()


def _has_year_and_group(cell: str) -> bool:
    """As 7B, 7LST and 1º ESO A have, and "Year 7", "3rd" and "1º ESO" have not."""
    return bool(re.search(r"\d(.*[ ºª°-])?[A-Z]$|\d[A-Z]{2,3}$", cell)) and cell[-3:] != "ESO"


def _number_in(cell: str) -> int | None:
    found = re.search(r"[0-9]{1,2}", cell)
    return int(found[0]) if found else None
