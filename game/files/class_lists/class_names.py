"""Names each pupil's class, from its stage, year and group, or from a title."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.files.class_lists.headings import PASSWORD, Role, names_pupils
from game.files.class_lists.shapes import before_any_password, is_academic_year, is_class, is_stage
from game.letters import fold
from game.school.spelling import Spellings, class_key

_CLASS_WORD = (
    r"(class?e?|grupo?( class?e)?|group|unidade?|unitat|curso?|aula|form|year|grade|room|nivell?"
    r"|grado|secci[oó]n|paralelo|divisi[oó]n|homeroom)"
)
# A year and a letter, which say nothing of the stage: 1A, 1º A, 3r B.
_SHORT = re.compile(r"(\d+)(?:[ .ºª°-]*|[rntè] )([A-Za-z])")


class ClassParts(NamedTuple):
    name: str
    year: str
    stage: str
    shift: str


def parts_of(cells: Mapping[Role, str], sheet: str, announced: str) -> ClassParts:
    """`announced` is the class that the sheet's name or a title gives."""
    if cells.get(Role.CLASS, "").startswith("/"):
        cells = {**cells, **_from_path(cells[Role.CLASS])}
    # "1º Bachillerato (Ciencias)" and "(Artes)" are one year, and may share a classroom.
    year = re.sub(r" ?\([^()]*\)", "", cells.get(Role.YEAR, ""))
    stage = cells.get(Role.STAGE) or (sheet if is_stage(sheet) else "")
    return ClassParts(_name(cells, announced), year, stage, cells.get(Role.SHIFT, ""))


def _from_path(path: str) -> dict[Role, str]:
    """Google files accounts in folders: /Alumnado/ESO/1A, or /Students/Year 5/Oak."""
    *above, last = [""] + [part.strip() for part in path.split("/") if part.strip()]
    years = [part for part in above if re.search(r"(?<!\d)\d\d?(?!\d)", part) and len(part) < 16]
    found = {
        Role.STAGE: next(filter(is_stage, above), ""),
        Role.YEAR: next((part for part in reversed(years) if not is_academic_year(part)), ""),
    }
    name = "" if names_pupils(last) and not re.search(r"\d", last) else last
    return {role: text for role, text in found.items() if text} | {Role.CLASS: name}


def names(classes: Sequence[ClassParts]) -> list[str]:
    """One name for each class: one spelling of it, and never one name for two classes."""
    distinct = dict.fromkeys(classes)
    years, stages = defaultdict(set), defaultdict(set)
    for each in distinct:
        years[class_key(each.name)].add(class_key(each.year))
        stages[class_key(each.name)].add(class_key(each.stage))
    shared = {
        key for found in (years, stages) for key in found if key and len(found[key] - {""}) > 1
    }
    spellings = Spellings()

    def name(each: ClassParts) -> str:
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
    return [named[each] for each in classes]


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
        if year in announced and announced.endswith(group):
            return announced
        year = year or (announced if group.isalpha() else "")
    return join_class(year, group) or announced


def _in_full(parts: ClassParts) -> str:
    name, year, stage, _shift = parts
    short = _SHORT.fullmatch(name)
    if short and short[1] in re.findall(r"\d+", year):
        name = join_class(year, short[2])
    elif class_key(year) not in class_key(name):
        name = f"{year} {name}"
    return name if class_key(stage) in class_key(name) else f"{name} {stage}"


def class_in_title(cells: Sequence[str]) -> str:
    """The class that a title row announces, as in "Grupo: 1A" or "Class list - 5B", if any."""
    cells = [cell for cell in cells[:12] if cell and len(cell) < 120]
    for n, cell in enumerate(cells):
        if re.search(rf"\b{PASSWORD}\b", fold(cell)):
            # "Clave: 09DPR1234X" is a Mexican school's number, and the class may come after it.
            cells[n : n + 1 + (not re.search(r": ?\S", cell))] = [before_any_password(cell)]
    text = re.sub(r"(?i)(:|^\w+)\t", r"\1 ", "\t".join(cells))
    named = re.findall(rf"(?i)\b{_CLASS_WORD} ?: ?(.+?)(?=\t| [-–] |,? \w+ ?:|$)", text)
    values = (found[-1].strip('"“”') for found in named)
    if parts := [value for value in values if not is_academic_year(value)]:
        year_first = sorted(parts[:2], key=lambda part: len(part) == 1 and part.isalpha())
        return join_class(*year_first) if len(parts) > 1 else str(parts[0])
    for piece in re.split(r"(?i)\t| [-–—] |[:,()]| (?:register|roster|list)\b", text):
        words = [] if re.search(r"(?i)\d (de |d'|of )", piece) else piece.split()  # not a date
        for start in range(len(words)):
            ending = " ".join(words[start:])
            begins_well = start == 0 or re.match(r"(?i)[a-z]{0,3}\d|year |grade ", ending)
            if begins_well and is_class(ending) and not re.match(r"(?i)(class?e?|grupo?) ", ending):
                return ending
    return ""


def join_class(year: str, group: str) -> str:
    """1 and A make 1A; 1º ESO and A make 1º ESO A; a group that says its year needs no more."""
    number = re.search(r"\d+", year)
    if not year or not group:
        return year or group
    if fold(group).startswith(fold(year)) and group != year and not group.isdigit():
        return group
    if number and number[0] in group and not group.isdigit() and len(group) > len(year):
        return group
    if number and re.fullmatch(rf"0?{number[0].lstrip('0')}-?\d\d", group):
        return group  # Colombia's 601 is the first group of year 6
    tight = re.fullmatch(r"\d+[ºª°]?", year) and len(group) == 1 and group.isalpha()
    return year + group if tight else f"{year} {group}"
