"""The rows of a class list that are not pupils: staff, leavers, labels and instructions."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from game.files.class_lists import headings, shapes
from game.files.class_lists.headings import PASSWORD, PUPIL, Other
from game.files.class_lists.layout import Doubt, Layout
from game.files.tables.sheets import Row, excerpt
from game.i18n import N_, _
from game.letters import fold


class Why(Enum):
    ADULT = N_("Not a pupil")
    GONE = N_("No longer enrolled")
    NOT_A_PERSON = N_("Not a person")
    NAMELESS = N_("No name")
    SHEET = N_("Not a sheet of pupils")


class Exclusion(NamedTuple):
    why: Why | Doubt
    evidence: str = ""  # the heading and the cell that say so

    def __str__(self) -> str:
        return f"{_(self.why.value)} ({self.evidence})" if self.evidence else _(self.why.value)


class LeftOut(NamedTuple):
    who: str  # a name, or how the row begins; empty if there is nothing that may be shown
    where: str
    reason: Exclusion
    at: int | None = None  # its place among the list's lines, if a teacher can take it back

    @property
    def label(self) -> str:
        return f"{self.where}, {self.who}" if self.who else self.where

    def __str__(self) -> str:
        return _("Left out: {who}. {why}.", who=self.label, why=self.reason)


_STAFF = (
    r"staff|teachers?|faculty|admin\w*|personal|pas|profess?or(es|s|ado|at)|docent(es|s)|claustro?"
    r"|maestros|mestres|direccion?|secretaria|famili(as|es)|parents|padres"
)
_POSTS = re.compile(
    rf"\b({_STAFF}|aide|assistant|proctor|relative|principal|head\w*|director\w*|employee|ta"
    r"|instructor|observer|manager|coordina\w+|orientador\w*|conserje|auxiliar|monitor\w*)\b"
)
_GONE = re.compile(
    r"\b(bai?[jx](a|as|es)|trasl+ad\w+|trasllat|anul+a\w+|retir\w+|egresad\w+|graduad\w+|desertor\w*"
    r"|cancel\w+|exclui\w+|inacti\w+|desactiv\w+|eliminad\w+|fallecid\w+|ex ?alumn\w+"
    r"|antigu?os?|antics?|withdr\w+|left|leavers?|former|alumni|graduated|transferred(?! in)"
    r"|exited|dropped|suspended|archived|disabled|(tobe)?deleted|unenrolled|off roll"
    r"|(no|non|not) (matricula\w+|activ\w+|actiu|vigente|enrolled|on roll))\b|^[biw]$"
)
# These mean one thing under any heading, as "Baja" and "Inactive" do not.
_PLAINLY_GONE = re.compile(r"^((retirad|trasladad|egresad)[oa]|desertor|withdrawn|leaver)$")
_YES, _NO = {"1", "true", "yes", "y", "si", "s", "x", "verdadero"}, {"0", "false", "no", "n", "non"}
_LABEL = re.compile(
    r"((class|max\w*|sub|grand) )?(dates?|fecha|data|points?( possible)?|puntos|punts|puntuacion?"
    r"( maxima)?|total(es|s)?|average|mean|media|mitjana|promedio|maximum|count|weight|due date"
    r"|hombres|mujeres|niños|niñas|boys|girls|observacion(es|s)|string|texto?|example|ejemplo"
    rf"|exemple|exemplo|sample|vacante|{PASSWORD})|{PUPIL},? (test|demo|(de )?pr(ueb|ov|ob)a)"
    rf"|(test|demo|sample|example) {PUPIL}"
)
_INSTRUCTION = re.compile(
    r"\b(required|optional|mandatory|obligatori[oa]?|obrigatori[oa]|opcional|requerido|characters"
    r"|caracteres|caracters|enter|escriba|escribe|introduzca|ingrese|escriviu|do not|no borrar)\b"
    r"|^\W*(e\.g|p\. ?e[jx]|ej\.)|^[^\W\d][^:]*:|^[<\[].*[>\]]$"
)


class StatusColumns:
    """The columns that say what each person is, and whether they are still enrolled."""

    def __init__(self, layout: Layout, today: datetime.date) -> None:
        self._reasons: dict[int, dict[str, Exclusion]] = defaultdict(dict)  # by column and cell
        for n, heading in enumerate(layout.headings):
            cells = {line.row.cell(n) for line in layout.lines}
            kind = _kind_of(heading, cells)
            for cell in cells if kind else ():
                if why := _judge(kind, heading, fold(cell[:80]), today):
                    shown = excerpt(shapes.before_any_password(cell))
                    self._reasons[n][cell] = Exclusion(why, f"{excerpt(heading)}: {shown}")

    def reason(self, row: Row) -> Exclusion | None:
        found = (reasons.get(row.cell(n)) for n, reasons in self._reasons.items())
        return next(filter(None, found), None)


def _kind_of(heading: str, cells: set[str]) -> Other | None:
    """DETAIL stands for a column of free notes, or one whose heading is unknown."""
    meaning = headings.meaning_of(heading)
    if meaning in (Other.STATUS, Other.ENROLLED, Other.LEFT):
        return Other(meaning)
    if meaning is Other.POSITION:
        # "Type" may be the type of anything, unless it calls somebody a pupil.
        of_people = headings.has_word(heading, r"rol\w*|user|usuario?|perfil")
        return meaning if of_people or any(map(headings.names_pupils, cells)) else None
    if meaning is None and any(re.fullmatch(PUPIL, fold(cell[:20])) for cell in cells):
        return Other.POSITION
    is_notes = headings.has_word(heading, r"notes|comments|remarks|observacion\w*")
    return Other.DETAIL if meaning is None or is_notes else None


def _judge(kind: Other | None, heading: str, cell: str, today: datetime.date) -> Why | None:
    if kind is Other.POSITION:
        if re.match(r"(hij[oa]|fill[oa]?|child) ", cell):
            return None
        if headings.names_adults(cell) or (_POSTS.search(cell) and not headings.names_pupils(cell)):
            return Why.ADULT
        gone = len(cell) > 1 and bool(_GONE.search(cell))
    elif kind is Other.STATUS:
        # PowerSchool numbers its statuses: 0 is enrolled, 2 transferred and 3 graduated.
        numbered = headings.has_word(heading, "enroll status") and cell in ("2", "3")
        gone = numbered or bool(_GONE.search(cell))
    elif kind is Other.ENROLLED:
        gone = cell in _NO or cell == "falso" or bool(_GONE.search(cell))
    elif kind is Other.LEFT:
        days = list(_possible_dates(cell))
        past = bool(days) and all(day.year > 1990 and day <= today for day in days)
        gone = past or cell in _YES or bool(_GONE.search(cell))
    else:
        gone = bool(_PLAINLY_GONE.search(cell))
    return Why.GONE if gone else None


def _possible_dates(cell: str) -> Iterator[datetime.date]:
    """Each day that a date may mean: 03/04/2026 is in March or in April."""
    named = re.sub(r"[a-z]{3,}\.?", _month, re.sub(r" del? | d'", " ", cell))
    if found := re.match(r"(\d{4})-?(\d\d)-?(\d\d)|(\d{1,4})\W+(\d\d?)\W+(\d{1,4})", named):
        a, b, c = (int(part) for part in found.groups() if part)
        year = c if c > 99 else c + (2000 if c < 90 else 1900)
        for order in [(a, b, c)] if a > 31 else [(year, b, a), (year, a, b)]:
            with suppress(ValueError):
                yield datetime.date(*order)


_MONTHS = (
    "jan|ene|xan|gen feb mar apr|abr may|mai jun|xuñ jul|xul aug|ago sep|set oct|out nov d[ei]"
)


def _month(word: re.Match[str]) -> str:
    return next(
        (str(n) for n, said in enumerate(_MONTHS.split(), 1) if re.match(said, word[0])), ""
    )


def reason_in_class(cell: str) -> Exclusion | None:
    """Accounts are filed under "/Staff" or "Bajas" as they are under a class."""
    for part in fold(cell[:200]).split("/"):
        if re.fullmatch(_STAFF, part.strip()):
            return Exclusion(Why.ADULT, excerpt(cell))
        if len(part) > 1 and _GONE.match(part):
            return Exclusion(Why.GONE, excerpt(cell))
    return None


def is_label(parts: Sequence[str]) -> bool:
    """Whether the cells of a name hold a label, such as "Points", or how to fill them in."""
    folded = [fold(part[:200]) for part in parts if any(map(str.isalpha, part))]
    return (
        (bool(folded) and all(map(_LABEL.fullmatch, folded)))
        or bool(_LABEL.fullmatch(" ".join(folded)))
        or any(map(_INSTRUCTION.search, folded))
    )
