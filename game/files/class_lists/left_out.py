"""The rows of a class list that are not today's pupils: staff, leavers, and what is nobody."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from game.files.class_lists import headings
from game.files.class_lists.columns import PUPIL, SECRET, before_any_password
from game.files.class_lists.headings import Other
from game.files.class_lists.layout import Layout
from game.files.tables.reading import Row, excerpt
from game.i18n import N_, _
from game.letters import fold


class Why(Enum):
    ADULT = N_("Not a pupil")
    GONE = N_("No longer enrolled")
    NOBODY = N_("Not a person")
    NAMELESS = N_("No name")
    SHEET = N_("Not a sheet of pupils")


class Grounds(NamedTuple):
    why: Why
    evidence: str = ""  # the heading and the cell that say so

    def __str__(self) -> str:
        return f"{_(self.why.value)} ({self.evidence})" if self.evidence else _(self.why.value)


class LeftOut(NamedTuple):
    who: str  # a name, or how the row begins; empty if there is nothing that may be shown
    where: str
    reason: Grounds
    at: int | None = None  # its place among the list's lines, if a teacher can take it back

    def __str__(self) -> str:
        who = f"{self.where}, {self.who}" if self.who else self.where
        return _("Left out: {who}. {why}.", who=who, why=self.reason)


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
    rf"|exemple|exemplo|sample|vacante|{SECRET})|{PUPIL},? (test|demo|(de )?pr(ueb|ov|ob)a)"
    rf"|(test|demo|sample|example) {PUPIL}"
)
_INSTRUCTION = re.compile(
    r"\b(required|optional|mandatory|obligatori[oa]?|obrigatori[oa]|opcional|requerido|characters"
    r"|caracteres|caracters|enter|escriba|escribe|introduzca|ingrese|escriviu|do not|no borrar)\b"
    r"|^\W*(e\.g|p\. ?e[jx]|ej\.)|^[^\W\d][^:]*:|^[<\[].*[>\]]$"
)


class Sieve:
    """Reads the columns that say what each person is, and whether they are still here."""

    def __init__(self, layout: Layout, today: datetime.date) -> None:
        self._layout, self._today = layout, today
        cells = layout.sample()
        self._columns = [
            (n, other)
            for n, heading in enumerate(layout.headings)
            if (other := _kind_of(heading, cells[n])) not in (None, Other.DETAIL, Other.PASSWORD)
            and not headings.names_an_adult(layout.banners[n])
        ]
        self._found: dict[tuple[int, str], Why | None] = {}
        # "Type" may be the type of anything, unless it calls somebody a pupil.
        self._of_people = {
            n
            for n, other in self._columns
            if other is Other.POSITION
            and (
                re.search(r"\b(rol|user|usuari|perfil)", " ".join(self._words(n)))
                or any(map(headings.names_the_pupil, {line.row.cell(n) for line in layout.lines}))
            )
        }

    def reason(self, row: Row) -> Grounds | None:
        for n, other in self._columns:
            cell = row.cell(n)
            if (n, cell) not in self._found:
                self._found[n, cell] = self._judge(n, other, fold(cell[:80]))
            if why := self._found[n, cell]:
                heading = excerpt(self._layout.headings[n])
                return Grounds(why, f"{heading}: {excerpt(before_any_password(cell))}")
        return None

    def _words(self, n: int) -> tuple[str, ...]:
        return headings.words_of(self._layout.headings[n])

    def _is_headed(self, n: int) -> bool:
        return headings.meaning_of(self._layout.headings[n]).other is not None

    def _judge(self, n: int, other: Other | None, cell: str) -> Why | None:
        if other is Other.POSITION:
            if n not in self._of_people or re.match(r"(hij[oa]|fill[oa]?|child) ", cell):
                return None
            adult = headings.names_an_adult(cell)
            if adult or (_POSTS.search(cell) and not headings.names_the_pupil(cell)):
                return Why.ADULT
            gone = len(cell) > 1 and bool(_GONE.search(cell))
        elif other is Other.STATUS:
            # PowerSchool numbers its statuses: 0 is enrolled, 2 transferred and 3 graduated.
            numbered = self._words(n)[-2:] == ("enroll", "status") and cell in ("2", "3")
            gone = numbered or bool((_GONE if self._is_headed(n) else _PLAINLY_GONE).search(cell))
        elif other is Other.STILL_HERE:
            gone = cell in _NO or cell == "falso" or bool(_GONE.search(cell))
        else:
            days = list(_readings(cell))
            past = bool(days) and all(day.year > 1990 and day <= self._today for day in days)
            gone = past or cell in _YES or bool(_GONE.search(cell))
        return Why.GONE if gone else None


def _kind_of(heading: str, cells: list[str]) -> Other | None:
    """Under a heading that we do not know, or none, the cells may speak for themselves."""
    meaning = headings.meaning_of(heading)
    if meaning != headings.Meaning() or headings.names_an_adult(heading):
        return meaning.other
    values = [fold(cell[:40]) for cell in cells]
    if sum(bool(re.fullmatch(PUPIL, value)) for value in values) * 2 >= max(1, len(values)):
        return Other.POSITION
    few = len(set(values)) <= 6
    return Other.STATUS if few and any(map(_PLAINLY_GONE.fullmatch, values)) else None


def _readings(cell: str) -> Iterator[datetime.date]:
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


def by_class(cell: str) -> Grounds | None:
    """Accounts are filed under "/Staff" or "Bajas" as they are under a class."""
    for part in fold(cell[:200]).split("/"):
        if re.fullmatch(_STAFF, part.strip()):
            return Grounds(Why.ADULT, excerpt(cell))
        if len(part) > 1 and _GONE.match(part):
            return Grounds(Why.GONE, excerpt(cell))
    return None


def is_nobody(parts: Sequence[str]) -> bool:
    """Whether the cells of a name hold a label, such as "Points", or how to fill them in."""
    folded = [fold(part[:200]) for part in parts if any(map(str.isalpha, part))]
    return (
        (bool(folded) and all(map(_LABEL.fullmatch, folded)))
        or bool(_LABEL.fullmatch(" ".join(folded)))
        or any(map(_INSTRUCTION.search, folded))
    )
