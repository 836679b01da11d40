"""A teacher at the desk of a PC, with a USB stick."""

from contextlib import ExitStack
from dataclasses import replace

import pygame
import pytest

from game.cli.wiring import unseen_arcade
from game.desk.home import Desk
from game.school.model import Play
from game.school.school import School
from game.selfcheck.driver import Driver
from game.shell.turn import category

PIN = "2580"
CLASS_LIST = """Surname,First name,Class,Phone
Núñez,Ana,3º Primaria,600111222
Otero,Brais,3º Primaria,600111333
Puig,Carla,4º Primaria,600111444
Roca,Dani,4º Primaria,600111555
Souto,Eva,4º Primaria,600111666
Vidal,Fiz,2º ESO,600111777
"""


class Teacher(Driver):
    presses = 0  # clicks and keys, but not typed letters or digits

    def __init__(self, school, stick):
        super().__init__(unseen_arcade(school), draws=False)
        self.school, self.stick = school, stick
        school.settings.set("folder", str(stick))

    def click_at(self, *where, **how):
        self.presses += 1
        super().click_at(*where, **how)

    def press(self, *keys):
        self.presses += len(keys)
        super().press(*keys)

    def unlock(self, pin=PIN):
        self.click("desk")
        self.type(f"{pin}\n" * (1 if self.school.pin.is_set else 2))
        self.sees(Desk)

    def home(self):
        for _ in range(len(self.app.stack) - 2):
            if not isinstance(self.app.top, Desk):
                self.press("escape")
        self.sees(Desk)

    def drop(self, *paths):
        self.send(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))

    def file(self, name, text):
        (self.stick / name).write_text(text, "utf-8")
        return self.stick / name

    def retype(self, field, text):
        self.click(field)
        self.press("ctrl+a", "backspace")
        self.type(text)

    def set_up(self, class_list=CLASS_LIST):
        self.drop(self.file("pupils.csv", class_list))
        self.click("import", "yes", "done")

    def save(self, *buttons):
        """Save under the name that is offered, and return the new file."""
        before = set(self.stick.iterdir())
        self.click(*buttons, "save", "ok")
        (path,) = set(self.stick.iterdir()) - before
        return path

    def go(self, *buttons):
        """From the six cards."""
        self.home()
        self.click(*buttons)

    def pick_list(self, *buttons):
        """With no pupils yet, their card opens the picker by itself."""
        self.go("pupils")
        self.click(*["class-list"] * ("class-list" in self.names()), *buttons)

    def files(self, *buttons):
        self.school.settings.set("folder", str(self.stick))  # an erasure forgets it
        self.go("pcs", "files", *buttons)

    def export(self):
        self.files()
        return self.save("copy")

    def hold_ceremony(self):
        """Whatever is missing."""
        self.go("prizes", "ceremony")
        self.click(*["yes"] * ("yes" in self.names()))

    @property
    def next_step(self):
        self.home()
        return self.screen.advice.place

    def pupil(self, given):
        (found,) = (each for each in self.school.players.all() if each.given == given)
        return found

    def look_up(self, name):
        self.go("pupils")
        if "search" not in self.names():
            self.press("escape")
        self.type(f"{name}\n")

    def record(self, given, right, answers=(), **changes):
        """A duel that was played earlier."""
        pupil = self.pupil(given)
        options = self.arcade.event.division_of(pupil).options["duel"]
        score = (-right, 50_000, 0)
        detail = {"v": 1, "answers": list(answers)}
        play = Play(
            "duel", "contest", category(options), options, "finished", score, 1, True, detail
        )
        return self.school.rounds.save(pupil.id, replace(play, **changes))


@pytest.fixture
def new_pc(tmp_path, disk_on_the_loop):
    """Makes another PC, with its desk open. They all share one stick."""
    stick = tmp_path / "stick"
    stick.mkdir()
    with ExitStack() as schools:

        def make(name):
            teacher = Teacher(schools.enter_context(School(tmp_path / name)), stick)
            teacher.unlock()
            return teacher

        yield make


@pytest.fixture
def teacher(new_pc):
    return new_pc("first")


@pytest.fixture
def ready(teacher):
    """With six pupils and an event."""
    teacher.set_up()
    return teacher


@pytest.fixture
def second(ready, new_pc):
    """Another PC, which has opened a copy from the first one."""
    other = new_pc("second")
    copy = ready.export()
    other.drop(copy)
    copy.unlink()
    other.home()
    ready.home()
    return other
