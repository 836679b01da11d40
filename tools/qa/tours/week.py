"""Walks through This week at the desk, for layout checks and screenshots."""

from collections.abc import Iterator
from pathlib import Path

from game.desk.common.picker import LAST_FOLDER
from game.school.model import Entry
from game.selfcheck.driver import Driver
from tools.qa.tours.desk import GIVEN, PIN, SURNAMES, TAUGHT

QUESTIONS = """Las plantas

¿Qué toman las raíces del suelo? = agua | sales minerales

¿Qué parte de la planta fabrica su alimento, con ayuda de la luz del sol, del agua que sube por el \
tallo y del dióxido de carbono que hay en el aire?
a) Las raíces
b) Las hojas *
c) La flor
d) El tallo

¿Dónde se forman las semillas?
a) En la flor
b) En el tallo
"""


def tour(player: Driver, scratch: Path) -> Iterator[str]:
    school = player.arcade.school
    names = zip(GIVEN * 2, SURNAMES * 2, strict=False)
    school.players.add([Entry(*name, TAUGHT) for name in names])
    school.settings.set(LAST_FOLDER, str(scratch))
    (scratch / "plantas.txt").write_text(QUESTIONS, "utf-8")
    player.click("desk")
    player.type(f"{PIN}\n{PIN}\n")
    for name in _setting(player):
        player.wait(0.5)
        yield f"week-{name}"


def _setting(player: Driver) -> Iterator[str]:
    player.click("week")
    yield "empty"
    player.click("add")
    for band in "6-7", "8-9", "10-11", "12-14", "15-17":
        player.click(f"band:{band}")
        yield f"skills-{band}"
    player.click("for")
    yield "pupils"
    player.click("all", "skill:table-8", "add", "tab:questions")
    yield "no-quizzes"
    player.click("type")
    yield "typing"
    player.click("cancel", "file", "item:plantas.txt")
    yield "quiz"
    player.click("left-out:0")
    yield "question"
    player.click("right:0", "save", "more")
    yield "quiz-menu"
    player.click("cancel", "done", "add", "tab:spellings", "type")
    player.type("porque, había, hierba, bicicleta, Galicia")
    yield "spellings"
    player.click("done", "add", "tab:spellings")
    yield "lists"
    player.click("back")
    yield "set"
    player.click("work:table-8")
    yield "work-menu"
    player.click("cancel", "back")
    yield "home"
    player.click("event", "more")
    yield "ordinary-choices"
    player.click("done", "new", "done")
    yield "event-home"
    player.click("end")
    yield "end-event"
    player.click("cancel", "week")
    yield "during-an-event"
