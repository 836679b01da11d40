"""Where the given name ends and the surname begins, in a name that came in one piece."""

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


def split(name: str, *, surname_first: bool = False) -> tuple[str, str]:
    """(given, surname). A comma settles it; otherwise a Spanish name has two surnames."""
    if "," in name:
        surname, given = (part.strip(" ,") for part in name.split(",", 1))
        return (given, surname) if given else (surname, "")
    parts = _parts(name)
    if len(parts) < 2:
        return name, ""
    if surname_first:
        cut = min(2, len(parts) - 1)
        return " ".join(parts[cut:]), " ".join(parts[:cut])
    cut = max(1, len(parts) - 2)
    if len(parts) == 3 and (fold(parts[1]) in _SECOND_NAMES or parts[1].endswith(".")):
        cut = 2
    return " ".join(parts[:cut]), " ".join(parts[cut:])


def could_be_a_name(text: str) -> bool:
    """A few words of letters, which start with capitals unless none of them does."""
    words = [word for word in text.split() if word not in _PARTICLES | _LINKS]
    if len(words) > 7 or any(sign.isdigit() or sign in ":@/" for sign in text):
        return False
    return text.islower() or not any(word.islower() for word in words)


def _parts(name: str) -> list[str]:
    parts: list[str] = []
    joining = False
    for word in name.split():
        link = word.lower() in _LINKS and len(parts) > 1
        if joining or link:
            parts[-1] += " " + word
        else:
            parts.append(word)
        # The first word is a given name, even when it is Ben or Al.
        joining = link or (word.lower() in _PARTICLES and (len(parts) > 1 or word.islower()))
    return parts
