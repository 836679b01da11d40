"""A text field edits like any other."""

import pygame
import pytest

from game.selfcheck.layout import problems
from game.ui import typeface
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.text_buffer import TextBuffer
from game.ui.widgets import Button, Field


class Form(Screen):
    def __init__(self, typed):
        super().__init__("field")
        self.typed = typed

    def widgets(self):
        yield Field(
            "field", "Name", Box(100, 100, 500, 190 if self.typed.lines else 62), self.typed
        )
        yield Button("ok", "OK", Box(100, 400, 200, 60), lambda: None)


@pytest.fixture
def form(show):
    def make(*args, **options):
        typed = TextBuffer(*args, **options)
        return show(Form(typed)), typed

    return make


def after(text):
    """The point just past this much of a field's first line."""
    return 120 + typeface.width(text, typeface.BOLD, 28, 1), 131


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("left left", "Ana G#il"),
        ("home", "#Ana Gil"),
        ("home left right", "A#na Gil"),
        ("home end right", "Ana Gil#"),
        ("home delete", "#na Gil"),
        ("home backspace", "#Ana Gil"),
        ("delete", "Ana Gil#"),
        ("left backspace", "Ana G#l"),
        ("ctrl+a", "#"),
        ("shift+left shift+left", "Ana G#"),
        ("shift+left shift+left left", "Ana G#il"),
        ("left shift+home", "#l"),
        ("home shift+right shift+right delete", "#a Gil"),
        ("ctrl+a ctrl+c end ctrl+v", "Ana GilAna Gil#"),
        ("shift+left ctrl+x home ctrl+v", "l#Ana Gi"),
        ("ctrl+a ctrl+v right", "Ana Gil#"),
    ],
)
def test_keys_move_select_and_erase(form, keys, text):
    person, typed = form("Ana Gil")
    person.press(*keys.split())
    person.type("#")
    assert typed.text == text


@pytest.mark.parametrize("touch", [False, True])
def test_a_click_sets_the_caret_and_a_drag_selects(form, touch):
    person, typed = form("Ana María Gil")
    person.click_at(after("Ana"), touch=touch)
    assert typed.selection == (3, 3)
    person.wait(1)
    for kind, text in (
        (pygame.MOUSEBUTTONDOWN, "Ana "),
        (pygame.MOUSEMOTION, "Ana María"),
        (pygame.MOUSEBUTTONUP, "Ana María"),
        (pygame.MOUSEMOTION, "A"),
    ):
        person.send(person.mouse(kind, after(text), 1, touch=touch))
    person.type("Sol")
    assert typed.text == "Ana Sol Gil"


def test_a_double_click_selects_a_word(form):
    person, typed = form("Uxía Constantinopolitana Gil", 40)
    person.double_click("field")
    person.type("Paz")
    assert typed.text == "Uxía Paz Gil"


def test_a_secret_is_never_shown_or_copied_but_can_be_pasted(form):
    person, typed = form("slot33", secret=True)
    person.app.display.copy("other")
    person.press("ctrl+a", "ctrl+c", "ctrl+x")
    assert (person.app.display.paste(), typed.text) == ("other", "slot33")
    assert "slot" not in person.reads()
    person.press("ctrl+v")
    assert typed.text == "other"


@pytest.mark.parametrize(
    ("options", "pasted", "text"),
    [
        ({}, " Ana\tGil\r\n\r\nSol\x00\u200b\r\n", "Ana Gil Sol"),
        ({}, "Uxi\u0301a", "Uxía"),
        ({"digits": True}, "25-80 ٣", "2580"),
        ({"lines": True}, "sol\tluna\r\nmar\rrío\n", "sol\tluna\nmar\nrío\n"),
    ],
)
def test_what_is_pasted_is_tidied(form, options, pasted, text):
    person, typed = form(**options)
    person.app.display.copy(pasted)
    person.press("ctrl+v")
    assert typed.text == text


def test_a_paste_that_does_not_fit_says_so(form):
    person, typed = form("ab", limit=5)
    person.app.display.copy("x" * 1_000_000)
    person.press("left", "ctrl+v")
    assert typed.text == "axxxb" and "Up to 5 characters" in person.reads()
    person.press("backspace")
    assert "Up to" not in person.reads()


def test_a_long_line_scrolls_to_the_caret(form):
    person, _typed = form("start " + "middle " * 8000 + "end", 60_000)
    assert "end" in person.reads() and "start" not in person.reads()
    person.press("home")
    assert "start" in person.reads() and "end" not in person.reads()
    assert problems(person) == []


def test_a_field_of_lines_takes_five_thousand_words(form):
    person, typed = form(limit=60_000, lines=True)
    person.app.display.copy("\r\n".join(f"word{n}" for n in range(5000)))
    person.press("ctrl+v", "up", "home")
    person.type("new\n")
    assert typed.text.endswith("word4997\nnew\nword4998\nword4999")
    assert "word4998" in person.reads() and problems(person) == []
    person.press("down", "down")
    assert person.screen.focus == "ok"


def test_a_long_line_among_lines_wraps_between_words(form):
    text = "elephant, giraffe, crocodile, hippopotamus, rhinoceros, ostrich"
    person, _typed = form(text, 100, lines=True)
    rows = person.reads().split("\n")[1:-1]
    assert len(rows) == 2 and "".join(rows) == text and rows[0].endswith(" ")


def test_text_set_by_the_screen_is_typed_on_from_its_end(form):
    person, typed = form("a long name")
    person.press("ctrl+a")
    typed.text = "5A"
    person.type("!")
    assert typed.text == "5A!"


def stroke(key, mod, text, repeats=1):
    typed = [pygame.Event(pygame.TEXTINPUT, text=text)] * repeats
    down, up = (pygame.Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP))
    return [down, *typed, up]


@pytest.mark.parametrize("mod", [pygame.KMOD_LCTRL, pygame.KMOD_RCTRL, pygame.KMOD_LGUI])
def test_a_shortcut_types_nothing_even_if_its_letter_comes_as_text(form, mod):
    """As it does on a locked Windows PC. The last modifier is a Mac's Command."""
    person, typed = form("Ana Gil")
    for letter in "axvzv":
        person.send(*stroke(ord(letter), mod, letter, repeats=3))
    person.send(*stroke(pygame.K_v, 0, "v"))
    assert typed.text == "Ana GilAna Gilv"


def test_text_that_comes_with_no_key_is_typed_after_a_shortcut_or_with_ctrl_alone(form):
    """An input method or an on-screen keyboard sends it."""
    person, typed = form("")
    person.press("ctrl+a")
    person.type("李")
    person.send(*stroke(pygame.K_LCTRL, pygame.KMOD_LCTRL, "明"))
    assert typed.text == "李明"


def test_altgr_types_and_is_no_shortcut(form):
    person, typed = form("a")
    altgr = pygame.KMOD_LCTRL | pygame.KMOD_RALT
    person.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_a, mod=altgr))
    person.type("á")
    assert typed.text == "aá"
