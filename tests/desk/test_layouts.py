"""The layouts that place a desk page's items."""

from functools import partial

import pygame
import pytest

from game.desk.common.dialogs import Dropdown
from game.desk.common.items import ListRow, PushButton, TextField
from game.desk.common.layouts import Form, Frame, Listing
from game.desk.common.page import DeskPage
from game.selfcheck import layout
from game.ui.text_buffer import TextBuffer
from game.ui.theme import SUN, WHITE


@pytest.fixture
def show(teacher):
    def put_up(content):
        page = DeskPage(teacher.arcade)
        page.content = content
        teacher.app.push(page)
        teacher.wait(0.5)
        return teacher

    return put_up


def listing(values):
    return Listing(values, lambda n: ListRow(f"n:{n}", str(n), "", print), empty="None yet")


def rows(teacher):
    return [int(name[2:]) for name in teacher.names() if name.startswith("n:")]


@pytest.mark.parametrize(("size", "per_page"), [((1280, 720), 7), ((1024, 768), 10)])
def test_a_listing_shows_each_value_once_and_more_in_a_taller_window(show, size, per_page):
    teacher = show(lambda: Frame("Numbers", listing(range(25))))
    teacher.resize(size)
    seen = rows(teacher)
    assert len(seen) == per_page
    while seen[-1] < 24:
        assert layout.problems(teacher) == []
        teacher.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_PAGEDOWN, mod=0))
        teacher.send(pygame.Event(pygame.KEYUP, key=pygame.K_PAGEDOWN, mod=0))
        assert rows(teacher)[0] == seen[-1] + 1
        seen += rows(teacher)
    assert seen == list(range(25))


def test_a_listing_that_shrinks_shows_what_is_left(show):
    values = list(range(25))
    teacher = show(lambda: Frame("Numbers", listing(values)))
    teacher.click("next", "next")
    del values[2:]
    assert rows(teacher) == [0, 1] and "next" not in teacher.names()


@pytest.mark.parametrize(("values", "says_so"), [(None, False), ([], True), ([1], False)])
def test_a_listing_says_that_it_is_empty_only_once_it_is_read(show, values, says_so):
    assert ("None yet" in show(lambda: Frame("Numbers", listing(values))).reads()) == says_so


def test_an_empty_form_is_an_empty_page(show):
    assert show(lambda: Frame("Nothing", Form([None]))).names() == ["back"]


def test_a_crowded_foot_fits_and_only_the_main_action_is_yellow(show):
    actions = [PushButton(f"other:{n}", "A rather long label", print) for n in range(4)]
    main = PushButton("go", "Go", print)
    teacher = show(lambda: Frame("Busy", hint="A hint", actions=actions, main=main))
    assert layout.problems(teacher) == []
    assert (teacher.widget("go").colour, teacher.widget("other:0").colour) == (SUN, WHITE)
    assert teacher.widget("go").box.x2 == pytest.approx(teacher.screen.area.x2)


def test_a_dropdown_hands_over_the_option_itself(show):
    picked = []
    dropdown = partial(Dropdown, "size", "Size", (10, 20), 10, picked.append, "{} cm".format)
    teacher = show(lambda: Frame("Sizes", dropdown()))
    assert "10 cm" in teacher.reads()
    teacher.click("size", "choice:20")
    assert picked == [20]


def test_a_field_reports_edits_from_either_keyboard_but_not_moves(show):
    edits, typed = [], TextBuffer()
    teacher = show(lambda: Frame("Name", TextField("name", "Name", typed, changed=edits.append)))
    teacher.click("name", "key:a", touch=True)
    teacher.type("b")
    teacher.press("left", "backspace")
    assert edits == ["a", "ab", "b"]
