"""Walks through a class's progress at the desk, for layout checks and screenshots."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path

from game.decks.card import Card
from game.decks.card_deck import CardDeck
from game.decks.own import OwnDeck, spelling
from game.decks.skills.catalogue import BY_ID
from game.desk.common.picker import LAST_FOLDER
from game.minigames.duel.rules.curriculum import options_for
from game.school.model import OPEN_EVENT, Entry, Play
from game.school.round_rows import to_row
from game.school.school import School
from game.school.storage import merging
from game.school.storage.row_format import new_id
from game.selfcheck.driver import Driver
from game.shell.turn import category
from tools.qa.tours.desk import GIVEN, PIN, SURNAMES, TAUGHT

PLANTS = (
    "¿Qué toman las raíces del suelo?",
    "¿Qué parte de la planta fabrica su alimento, con ayuda de la luz del sol, del agua que sube"
    " por el tallo y del dióxido de carbono que hay en el aire?",
    "=1+1 {n}",
    "¿Dónde se forman las semillas?",
)
WORDS = "porque había hierba bicicleta Galicia vaca jirafa guitarra"
LONG_NAME = Entry("María de los Ángeles Inmaculada", "Fernández-Castiñeira de Souto", TAUGHT)


def six_weeks(school: School) -> None:
    """A class that mostly gets quicker. One week was all new work, and two pupils never play."""
    rng, now = random.Random(1), datetime.now()
    entries = [LONG_NAME, *(Entry(*name, TAUGHT) for name in zip(GIVEN, SURNAMES, strict=False))]
    pupils = school.players.add(entries)
    quiz = OwnDeck("", "Las plantas", "questions", tuple(Card(each, ("sí",)) for each in PLANTS))
    words = OwnDeck("", "Ortografía 6", "spellings", tuple(map(spelling, WORDS.split())), "es")
    own = [CardDeck(school.decks.save(each)) for each in (quiz, words)]
    table, other = BY_ID["table-8"], BY_ID["table-3"]
    rows = []
    for week, decks in enumerate(
        [[table], [table], [other], [table], [table, *own], [table, *own]]
    ):
        for number, pupil in enumerate(pupils[:-2]):
            chance, ms = 0.4 if number % 4 == 0 else 0.92, 5000 - week * (100 + 90 * (number % 5))
            for deck in decks:
                times = accumulate(round(ms * rng.uniform(0.7, 1.3)) for _key in deck.keys)
                asked = zip(deck.keys, times, strict=True)
                answers = [[deck.id, key, "", rng.random() < chance, at] for key, at in asked]
                options = options_for(deck, "practice")
                kind = ("duel", "practice", category(options), options)
                play = Play(*kind, "finished", (-9, 50_000, 0), 50_000, False, {"answers": answers})
                where = (OPEN_EVENT, school.store.pc_id, len(rows) + 1)
                rows.append(
                    to_row(new_id(), *where, pupil.id, play, now - timedelta(35 - 7 * week))
                )
    school.store.write(lambda db: merging.absorb(db, rows))
    for deck in (*own, table):
        school.assignments.set(deck.id, TAUGHT)


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    six_weeks(player.arcade.school)
    player.arcade.school.settings.set(LAST_FOLDER, str(scratch))
    player.click("desk")
    player.type(f"{PIN}\n{PIN}\n")
    for name, buttons in (
        ("class", ["week"]),
        ("came-on", ["came-on"]),
        ("in-need", ["back", "in-need"]),
        ("work-menu", ["back", "work:table-8"]),
        ("who", ["choice:who"]),
        ("print", ["back", "print"]),
    ):
        player.click(*buttons)
        player.wait(0.5)
        yield f"progress-{name}"
