"""Held keys, hammered keys, double clicks and resting hands."""

from functools import partial

import pygame
import pytest

from game.engine.input import Text
from game.ui.dialog import Confirm
from game.ui.layout import Box, around
from game.ui.screen import Screen
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Button, Field

ON_YES = (805, 422)  # where a short question has its button to agree


class Pad(Screen):
    def __init__(self):
        super().__init__("one")
        self.done, self.typed, self.sure = [], TextBuffer(limit=99), False

    def widgets(self):
        for n, name in enumerate(("one", "two")):
            yield Button(
                name, name, Box(100 + 100 * n, 100, 100, 60), partial(self.done.append, name)
            )
        yield Button("ask", "Erase", around(ON_YES, 100, 60), self.ask)
        yield Button("give-up", "Really?" if self.sure else "Skip", Box(9, 600, 200, 60), self.skip)
        yield Field("field", "", Box(100, 250, 400, 62), self.typed)

    def react(self, event):
        if event == Text("m") and self.focus != "field":
            self.done.append("m")
        return False

    def ask(self):
        self.done.append("asked")
        self.app.push(Confirm("Erase?", "Sure?", "Yes", partial(self.done.append, "erased")))

    def skip(self):
        self.done += ["skipped"] * self.sure
        self.sure = True


@pytest.fixture
def person(show):
    return show(Pad())


@pytest.mark.parametrize(("char", "done"), [("m", ["m"]), (" ", ["one"])])
def test_a_held_key_is_one_action(person, char, done):
    person.hold(char)
    assert person.screen.done == done
    person.hold(char)
    assert person.screen.done == done * 2


def test_a_key_that_was_down_when_the_focus_went_swallows_no_double_letter(person):
    person.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_m, mod=0))
    person.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    person.type("mm")  # as text alone, like the system's keyboard on a touch screen
    assert person.screen.done == ["m", "m"]


def test_a_held_key_still_repeats_in_a_field(person):
    person.click("field")
    person.hold("m", 0.4)
    assert person.screen.typed.text == "m" * 10


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_click_neither_answers_its_question_nor_asks_it_again(person, touch):
    pad = person.screen
    person.double_click("ask", touch=touch)
    assert person.widget("yes").box.contains(ON_YES) and pad.done == ["asked"]
    person.double_click("yes", touch=touch)
    assert person.screen is pad and pad.done == ["asked", "erased"]


def test_a_second_click_after_a_moment_is_meant(person):
    pad = person.screen
    person.click("ask")
    person.wait(0.5)
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    person.send(*(person.mouse(kind, ON_YES, 1) for kind in kinds))
    assert pad.done == ["asked", "erased"]


def test_a_double_click_does_not_answer_a_button_that_asks_in_place(person):
    person.double_click("give-up")
    assert person.screen.done == []
    person.click("give-up")
    assert person.screen.done == ["skipped"]


def test_quick_taps_on_keys_that_stay_all_count(person):
    person.double_click("one", touch=True)
    for x in (195, 205):
        person.send(*(person.finger(k, (x, 130)) for k in (pygame.FINGERDOWN, pygame.FINGERUP)))
    assert person.screen.done == ["one", "one", "one", "two"]


def test_two_fingers_press_two_buttons_at_once(person):
    person.tap_together("one", "two")
    assert person.screen.done == ["one", "two"]


def test_a_resting_hand_blocks_nothing_and_presses_nothing(person):
    palm = partial(person.finger, point=person.widget("two").box.centre, number=7)
    person.send(palm(pygame.FINGERDOWN))
    person.click("one", touch=True)
    person.wait(4)
    person.send(palm(pygame.FINGERMOTION))
    person.click("one", touch=True)
    person.send(palm(pygame.FINGERUP))
    assert person.screen.done == ["one", "one"]


def test_a_tap_that_sdl_echoes_as_a_mouse_counts_once(person):
    at = person.widget("one").box.centre
    for echo, real in (
        (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN),
        (pygame.MOUSEBUTTONUP, pygame.FINGERUP),
    ):
        person.send(pygame.Event(echo, pos=at, button=1, touch=True), person.finger(real, at))
    assert person.screen.done == ["one"]


def test_a_screen_that_waits_for_quiet_outlasts_hammering(person):
    results = Pad()
    results.ignores_hammered_keys = True
    person.hammer("enter", 1)
    person.app.push(results)
    person.hammer("enter", 5)
    assert results.done == []
    person.wait(1)
    person.hammer("enter", 0.4)
    assert results.done == ["one", "one"]
