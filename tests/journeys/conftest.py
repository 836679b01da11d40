from dataclasses import replace

import pytest

from game.minigames.contract import Round
from game.school.model import Division, Entry, Event
from game.selfcheck import bots
from game.selfcheck.driver import Driver

DIVISIONS = (
    Division("young", "8-9", ("3A",), {"duel": {"level": "1"}}),
    Division("old", "12-14", ("7A",), {"duel": {"level": "4"}}),
)
PUPILS = {"Ana": "3A", "Brais": "3A", "Carme": "7A", "Dani": "7A", "Eva": "7A", "Fiz": "7A"}


class Pupils(Driver):
    """Pupils of two divisions, at an event where each has one ranked try."""

    @property
    def school(self):
        return self.arcade.school

    def pupil(self, given):
        return next(p for p in self.school.players.all() if p.given == given)

    def change_event(self, **fields):
        self.school.events.save(replace(self.arcade.event, **fields))

    def find_name(self, given):
        pupil = self.pupil(given)
        self.click("play", f"class:{pupil.school_class}", f"pupil:{pupil.id}")

    def sign_in(self, given):
        self.find_name(given)
        self.click("yes")

    def make_a_move(self):
        played = self.sees(Round)
        while not played.begun:
            bots.answer(self, 1)
        return played

    def finish_duel(self, right):
        """So many right answers, and then only wrong ones."""
        played = self.sees(Round)
        while not played.over:
            bots.answer(self, 0.5, right=-played.result().score[0] < right)
        return bots.reach_results(self)


@pytest.fixture
def pupils(open_arcade):
    driver = Pupils(open_arcade().arcade, draws=False)
    driver.school.players.add([Entry(name, "Souto", group) for name, group in PUPILS.items()])
    driver.school.events.start(Event(name="Day", tries=1, flag="es", divisions=DIVISIONS))
    driver.wait(0.1)
    return driver
