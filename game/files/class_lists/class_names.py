"""The class of each line of a list, from its stage, year and group."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.files.class_lists.columns import (
    Role,
    class_in_title,
    is_academic_year,
    is_stage,
    join_class,
)
from game.files.class_lists.headings import names_the_pupil
from game.files.class_lists.layout import Line
from game.school.spelling import Spellings, class_key

# A year and a letter, which say nothing of the stage: 1A, 1º A, 3r B.
_SHORT = re.compile(r"(\d+)(?:[ .ºª°-]*|[rntè] )([A-Za-z])")


class Placed(NamedTuple):
    name: str
    year: str
    stage: str
    shift: str


def place(cells: Mapping[Role, str], line: Line) -> Placed:
    if cells.get(Role.CLASS, "").startswith("/"):
        cells = {**cells, **_from_path(cells[Role.CLASS])}
    # "1º Bachillerato (Ciencias)" and "(Artes)" are one year, and may share a classroom.
    year = re.sub(r" ?\([^()]*\)", "", cells.get(Role.YEAR, ""))
    stage = cells.get(Role.STAGE) or (line.sheet if is_stage(line.sheet) else "")
    return Placed(_name(cells, line.school_class), year, stage, cells.get(Role.SHIFT, ""))


def _from_path(path: str) -> dict[Role, str]:
    """Google files accounts in folders: /Alumnado/ESO/1A, or /Students/Year 5/Oak."""
    *above, last = [""] + [part.strip() for part in path.split("/") if part.strip()]
    years = [part for part in above if re.search(r"(?<!\d)\d\d?(?!\d)", part) and len(part) < 16]
    found = {
        Role.STAGE: next(filter(is_stage, above), ""),
        Role.YEAR: next((part for part in reversed(years) if not is_academic_year(part)), ""),
    }
    name = "" if names_the_pupil(last) and not re.search(r"\d", last) else last
    return {role: text for role, text in found.items() if text} | {Role.CLASS: name}


def names(places: Sequence[Placed]) -> list[str]:
    """One name for each class: one spelling of it, and never one name for two classes."""
    distinct = dict.fromkeys(places)
    years, stages = defaultdict(set), defaultdict(set)
    for each in distinct:
        years[class_key(each.name)].add(class_key(each.year))
        stages[class_key(each.name)].add(class_key(each.stage))
    shared = {
        key for found in (years, stages) for key in found if key and len(found[key] - {""}) > 1
    }
    spellings = Spellings()

    def name(each: Placed) -> str:
        # Once 1A needs its stage, a bare 1B would pass for a class of some other stage.
        unclear = class_key(each.name) in shared or (shared and _SHORT.fullmatch(each.name))
        return spellings.of(_in_full(each) if unclear else each.name)

    named = {each: name(each) for each in distinct}
    shifts = defaultdict(set)
    for each, text in named.items():
        shifts[text].add(class_key(each.shift))
    for each, text in named.items():
        if text and each.shift and len(shifts[text] - {""}) > 1:
            named[each] = spellings.of(f"{text} {each.shift}")
    return [named[each] for each in places]


def class_in_file_name(stem: str) -> str:
    """3A, for "3A" or "alumnos_3A"; nothing for "Book1"."""
    found = class_in_title([re.sub(r"_|(?<=[^\W\d]{4})-", " ", stem)])
    numbered_file = re.fullmatch(r"(?i)(book|doc|data|file|test|copy|csv|v) ?\d+", found)
    return "" if numbered_file or not any(map(str.isalpha, found)) else found


def _name(cells: Mapping[Role, str], announced: str) -> str:
    year = cells.get(Role.YEAR, "")
    group = cells.get(Role.CLASS) or cells.get(Role.GROUP, "")
    if Role.CLASS in cells and re.search(r"\d", group) and not group.isdigit():
        return group  # it already says its year
    if announced and not (year and group) and len(year + group) <= 2:
        if not group or announced.endswith(group):
            return announced
        year = year or (announced if group.isalpha() else "")
    return join_class((year, group)) or announced


def _in_full(placed: Placed) -> str:
    name, year, stage, _shift = placed
    short = _SHORT.fullmatch(name)
    if short and short[1] in re.findall(r"\d+", year):
        name = join_class((year, short[2]))
    elif class_key(year) not in class_key(name):
        name = f"{year} {name}"
    return name if class_key(stage) in class_key(name) else f"{name} {stage}"
