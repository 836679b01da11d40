"""The children of the simulated schools, and the many ways in which lists spell them."""

import gzip
import hashlib
import json
import re
import unicodedata
from functools import cache
from typing import NamedTuple

from game.school.model import Entry

CLASSES = ["4A", "4B", "5A", "5B", "6A"]
_SPELLINGS = ["{n}{g}", "{n}º {g}", "{n}-{g}", "{n}.º {g}", "{n}to {g}", "{n}th {g}"]
_CLASS_OF = {
    form.format(n=name[0], g=name[1]).lower(): name for name in CLASSES for form in _SPELLINGS
}


class Child(NamedTuple):
    given: str
    surname: str  # only twins share one
    classes: tuple[str | None, str | None]  # in the first year, and in the second
    late: bool = False  # missing from the year's first list

    @property
    def is_twin(self):
        return self.given in ("María", "Maria")

    def __repr__(self):
        return f"{self.given} {self.surname}"


def children(rng, teacher):
    """The pupils of teacher "a" or "b". Each surname can be searched for in a file's bytes."""
    paths = [("4A", "5A")] * 4 + [("4B", "5B")] * 3 + [("5A", "6A")] * 3 + [("6A", None)] * 2
    paths += [(None, "4A")] * 3 + [("4A", "5B"), ("5A", None)]
    givens = ["Ana", "José", "Iñaki", "Zoë", "Raúl"]
    cast = [
        Child(rng.choice(givens), f"Pérez{teacher}{chr(97 + n)}", path, late=n % 5 == 1)
        for n, path in enumerate(paths)
    ]
    early, late = rng.sample(["María", "Maria"], 2)
    surname, path = f"Pérez{teacher}z", ("4B", "5B")
    return [*cast, Child(early, surname, path), Child(late, surname, path, late=True)]


def surnames_in(data):
    return {f"Pérez{letters.decode()}" for letters in re.findall(b"rez([ab][a-z])", data.lower())}


@cache
def plain(text):
    marked = unicodedata.normalize("NFD", text.lower().replace("ñ", "\0"))
    return "".join(c for c in marked if not unicodedata.combining(c)).replace("\0", "ñ")


def lines(rng, classes):
    """One list's entries for {child: class}, in the habits of whoever typed it."""
    form, case = rng.choice(_SPELLINGS), rng.choice([str, str, str.upper, str.lower])
    bare = rng.random() < 0.3
    entries = [
        Entry(
            *(case(plain(text) if bare and not child.is_twin else text) for text in child[:2]),
            case(form.format(n=name[0], g=name[1])),
        )
        for child, name in classes.items()
    ]
    return rng.sample(entries, len(entries))


def class_of(spelt):
    return _CLASS_OF[spelt.lower()]


def child_of(cast, entry):
    family = [child for child in cast if plain(child.surname) == plain(entry.surname)]
    (child,) = [c for c in family if not c.is_twin or c.given.lower() == entry.given.lower()]
    return child


def version_1_id(entry):
    name = "".join(c for c in plain(entry.school_class) if c not in " .º-")
    return hashlib.sha256(f"{plain(entry.name)}\n{name}\n0".encode()).hexdigest()[:24]


def write_version_1(path, event, entries, rounds):
    """An exchange file as the first release wrote it. `rounds` are the model's plays."""
    rows = [{"event": event}]
    for entry in entries:
        pupil = {"kind": "pupil", **vars(entry), "username": "", "portrait": 3, "flag": ""}
        pupil |= {"age_band": "", "time_percent": 100}
        rows.append(["facts", "player", version_1_id(entry), "", json.dumps(pupil), 1, "old"])
    for sequence, play in enumerate(rounds, 1):
        where = [play.id, event, "old", sequence, play.player]
        what = [play.clock.isoformat(), "duel", "contest", "5", "{}", "finished"]
        rows.append(["rounds", *where, *what, json.dumps(play.score), 60_000, 1, "{}"])
    body = gzip.compress("".join(json.dumps(row) + "\n" for row in rows).encode())
    path.write_bytes(b"RECREO\r\n\0\1" + hashlib.sha256(body).digest() + body)
