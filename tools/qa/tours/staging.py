"""An event in full swing, for tours, benchmarks and the soak. All names are invented."""

import random

from game.school.model import Division, Entry, Event, Play
from game.school.school import School

GIVEN = "Ana Brais Carme Dani Eva Fàtima Gal·la Hugo Iria Joan Kevin Lucía Mohamed Núria Óscar"
SURNAMES = "García Souto Puig Fernández Vázquez Benali Popescu Rodríguez"
CLASSES = ("3A", "3B", "4A", "4B", "5A", "5B")


def stage_event(school: School) -> None:
    """An event in full swing: six classes, most of whom have played."""
    rng = random.Random(1)
    school.players.add(
        [
            Entry(given, " ".join(rng.sample(SURNAMES.split(), 2)), school_class)
            for school_class in CLASSES
            for given in [*GIVEN.split(), *rng.sample(GIVEN.split(), 10), "María del Carmen"]
        ]
    )
    division = Division("all", "10-11", CLASSES, {"duel": {"level": "3"}})
    modes = {"duel": ("contest",)}
    school.events.start(
        Event(modes=modes, tries=1, turn_seconds=180, flag="es", divisions=(division,))
    )
    for pupil in school.players.all():
        if pupil.kind == "pupil" and pupil.given != "Ana" and rng.random() < 0.7:
            gap, count = (pace := rng.randrange(1900, 6000)), min(30, 59_000 // pace)
            answers = [[6, "*", 7, 42, gap * n] for n in range(1, count + 1)]
            score, detail = (-count, gap * count, 0), {"v": 1, "answers": answers}
            play = Play(
                "duel", "contest", "level=3", {"level": "3"}, "won", score, 60_000, True, detail
            )
            school.rounds.save(pupil.id, play)
