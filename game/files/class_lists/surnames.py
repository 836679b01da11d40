"""Where the given name ends and the surname begins, in a name that came in one piece."""

import re
from collections.abc import Sequence

from game.letters import fold

# These belong with the word after them: de la Peña, van Dijk, El Amrani.
_PARTICLES = {
    "de", "del", "dels", "la", "las", "los", "da", "das", "do", "dos", "di", "van", "von", "der",
    "den", "el", "al", "ben", "bin", "ibn", "mac", "mc", "san", "le",
}  # fmt: skip
# These tie two surnames together: Ortega y Gasset, Puig i Soler.
_LINKS = {"y", "i", "e"}
# Far more often the second half of a given name than a first surname.
_SECOND_NAMES = {
    "jose", "xose", "josep", "maria", "mª", "luis", "lluis", "carlos", "manuel", "antonio", "angel",
    "pablo", "miguel", "javier", "jesus", "isabel", "belen", "carmen", "del carmen", "del mar",
    "del pilar", "teresa", "elena", "luisa", "jane", "ann", "anne", "marie", "mary", "john",
}  # fmt: skip
# Enough to tell a column of first names from one of surnames. None is a common surname.
_FIRST_NAMES = _SECOND_NAMES | set(
    """ana lucia sofia martina paula julia laura marta carla sara alba noa emma valentina camila
    daniela valeria ximena nuria laia uxia irene claudia olivia amelia ava mia emily sophie chloe
    lily ella hugo mateo daniel alejandro david diego juan pedro jorge mario adrian alvaro sergio
    pau marc jordi brais iago oliver jack harry noah liam ethan jacob michael mohamed""".split()  # noqa: SIM905
)
# Capitals that are initials or a numeral: TJ Smith, John Smith III.
_NO_SURNAME = re.compile(r"(?!NG)[A-Z][B-DF-HJ-NP-TV-Z]|I+|(\w\.)+\w*")


def split(name: str, *, surname_first: bool = False) -> tuple[str, str]:
    """(given, surname). A comma or capitals settle it; or else a name has two surnames."""
    if "," in name:
        surname, given = (part.strip(" ,") for part in name.split(",", 1))
        return (given, surname) if given else (surname, "")
    if by_capitals := _split_at_capitals(name):
        return by_capitals
    parts = _parts(name, surname_first)
    if len(parts) < 2:
        return name, ""
    if surname_first:
        cut = min(2, len(parts) - 1)
        return " ".join(parts[cut:]), " ".join(parts[:cut])
    cut = max(1, len(parts) - 2)
    if len(parts) == 3 and (fold(parts[1]) in _SECOND_NAMES or parts[1].endswith(".")):
        cut = 2
    return " ".join(parts[:cut]), " ".join(parts[cut:])


def has_unclear_order(name: str) -> bool:
    """Offices write GARCIA LOPEZ ANA as readily as ANA GARCIA LOPEZ."""
    return _all_capitals(name) and " " in name and "," not in name


def seem_to_come_first(names: Sequence[str]) -> bool:
    """Whether known first names end these whole names more often than they start them."""
    unmarked = [fold(n).split() for n in names if "," not in n and not _split_at_capitals(n)]
    starts, ends = (sum(words[at] in _FIRST_NAMES for words in unmarked if words) for at in (0, -1))
    return ends > starts and 10 * ends >= len(names)


def unlike_first_names(cells: Sequence[str]) -> tuple[int, int]:
    """A sort key. Known first names settle it; failing those, surnames have more words."""
    known = sum(fold(cell).partition(" ")[0] in _FIRST_NAMES for cell in cells)
    return -known, sum(cell.count(" ") for cell in cells)


def could_be_a_name(text: str) -> bool:
    """A few words of letters, which start with capitals unless none of them does."""
    words = [word for word in text.split() if word not in _PARTICLES | _LINKS]
    if len(words) > 7 or re.search(r"[\d:@/]", text) or not re.search(r"\w\w|[^\x00-\xff]", text):
        return False
    return text.islower() or not any(word.islower() for word in words)


def is_whole_name(text: str) -> bool:
    return " " in text and could_be_a_name(text)


def _all_capitals(name: str) -> bool:
    return name.replace("ª", "").isupper()


def _split_at_capitals(name: str) -> tuple[str, str] | None:
    """In "SMITH John" and "Jean Luc DUPONT" the capitals mark the surname."""
    if _all_capitals(name):
        return None
    words = name.split()
    kinds = "".join(map(_kind, words))
    if found := re.fullmatch(r"([Sp]*S)g[gp]*", kinds):
        return " ".join(words[found.end(1) :]), " ".join(words[: found.end(1)])
    if found := re.fullmatch(r"(g|g[gp]*g)p*S[Sp]*", kinds):
        return " ".join(words[: found.end(1)]), " ".join(words[found.end(1) :])
    return None


def _kind(word: str) -> str:
    """S for a surname in capitals, McDONALD too; p for a particle; g for any other word."""
    if word in _PARTICLES or word in _LINKS:
        return "p"
    ending = word[-2:]
    capitals = len(ending) == 2 and ending.isalpha() and ending.isupper()
    return "S" if capitals and not _NO_SURNAME.fullmatch(word) else "g"


def _parts(name: str, surname_first: bool) -> list[str]:
    parts: list[str] = []
    joining = False
    # The first word is a given name, even when it is Ben or Al, unless the surnames lead.
    may_lead = surname_first and name.count(" ") > 1
    for word in name.split():
        link = word.lower() in _LINKS and len(parts) > 1
        if joining or link:
            parts[-1] += " " + word
        else:
            parts.append(word)
        particle = word.lower() in _PARTICLES and (len(parts) > 1 or word.islower() or may_lead)
        joining = link or particle
    return parts
