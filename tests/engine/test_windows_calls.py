"""Our calls to Windows, against a pretend one. Only real Windows could show what they do."""

import ctypes
import sys
from types import SimpleNamespace

import pygame
import pytest

from game import i18n
from game.engine.app import App
from game.engine.keys import Keys
from game.engine.scene import Scene
from game.engine.window import Window
from game.engine.worker import Worker

# From winuser.h: the actions that get and set each feature, and its structure's size in bytes.
FEATURES = {"sticky": (0x3A, 0x3B, 8), "filter": (0x32, 0x33, 24), "toggle": (0x34, 0x35, 8)}
USUAL = {"sticky": 0x1FE, "filter": 0x7E, "toggle": 0x3E}
WITHOUT_SHORTCUTS = {"sticky": 0x1FA, "filter": 0x7A, "toggle": 0x3A}

# Some keys of a layout: what each types alone, with Shift, with AltGr, and with both.
LAYOUT = {0x32: ("2", '"', "@", ""), 0x41: ("a", "A", "ą", "Ą"), 0x34: ("4", "$", "~", "")}


class PretendWindows:
    def __init__(self):
        self.flags, self.grabs = dict(USUAL), []
        self.user32 = self.kernel32 = self
        self.language, self.separator = 0x0409, ","

    def SystemParametersInfoW(self, action, size, structure, write_to_profile):
        (name,) = (name for name, actions in FEATURES.items() if action in actions[:2])
        assert size == structure[0] == ctypes.sizeof(structure) == FEATURES[name][2]
        assert not write_to_profile
        if action == FEATURES[name][0]:
            structure[1] = self.flags[name]
        else:
            self.flags[name] = structure[1]

    def VkKeyScanW(self, code):
        for key, characters in LAYOUT.items():
            if chr(code) in characters:
                return key | (0x000, 0x100, 0x600, 0x700)[characters.index(chr(code))]
        return -1

    def ToUnicode(self, key, _scan_code, state, buffer, _size, flags):
        assert flags & 0x4  # or a dead key would change the next letter
        shift, control, alt = (state[each] >> 7 for each in (0x10, 0x11, 0x12))
        buffer.value = LAYOUT[key][shift + 2 * (control and alt)]
        return -1 if buffer.value == "~" else len(buffer.value)

    def GetUserDefaultUILanguage(self):
        return self.language

    def GetLocaleInfoEx(self, locale, what, buffer, _size):
        assert (locale, what) == (None, 0x0C)
        buffer.value = self.separator


@pytest.fixture
def windows(monkeypatch):
    pretend = PretendWindows()
    monkeypatch.setattr(ctypes, "windll", pretend, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    return pretend


@pytest.fixture
def window(windows, monkeypatch):
    class SdlWindow(SimpleNamespace):
        grab_keyboard = property(fset=lambda _self, grab: windows.grabs.append(grab))

    surface = pygame.Surface((64, 48))
    made = SdlWindow(set_icon=id, flip=int, destroy=int, get_surface=lambda: surface)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame, "Window", lambda *_args, **_options: made)
    yield Window((640, 480), fullscreen=False, display=0)
    pygame.display.quit()


@pytest.mark.parametrize("ending", ["unlock", "close"])
def test_accessibility_shortcuts_are_off_while_locked_and_come_back(windows, window, ending):
    window.lock(True)
    window.lock(True)
    assert windows.flags == WITHOUT_SHORTCUTS
    window.lock(False) if ending == "unlock" else window.close()
    assert windows.flags == USUAL


def test_a_feature_in_use_and_a_shortcut_already_off_are_left_alone(windows, window):
    windows.flags |= {"sticky": 0x1FF, "toggle": 0x3A}
    before = dict(windows.flags)
    window.lock(True)
    assert windows.flags == before | {"filter": 0x7A}
    window.close()
    assert windows.flags == before


@pytest.mark.parametrize(("locked", "grabs"), [(True, [False, True]), (False, [])])
@pytest.mark.parametrize("good_frames", [1, 5])
def test_the_grab_is_renewed_after_a_stall(windows, window, locked, grabs, good_frames):
    app = App(window, Worker(inline=True))
    app.show(Scene())
    window.lock(locked)
    windows.grabs.clear()
    for _ in range(good_frames):
        app.frame([], 16)
    assert windows.grabs == []
    app.frame([], 1000)
    assert windows.grabs == grabs


@pytest.mark.parametrize("altgr", [pygame.KMOD_RALT, pygame.KMOD_LCTRL | pygame.KMOD_LALT])
@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        *[("2", "@"), ("a", "ą"), ("A", "Ą"), ("4", "~"), ('"', "")],  # while locked
        *[("@", "@"), ("Ą", "Ą"), ("ñ", "ñ")],  # while not
    ],
)
def test_altgr_types_the_same_locked_or_not(windows, altgr, sent, meant):
    def typed(mod):
        keys.translate(pygame.Event(pygame.KEYDOWN, key=pygame.K_2, mod=mod))
        texts = keys.translate(pygame.Event(pygame.TEXTINPUT, text=sent))
        return "".join(text.char for text in texts)

    keys = Keys()
    assert (typed(altgr), typed(0)) == (meant, sent)


@pytest.mark.parametrize(
    ("number", "code"),
    [
        *[(0x0C0A, "es"), (0x100A, "es"), (0x580A, "es"), (0x5C0A, "es")],
        *[(0x0403, "ca"), (0x0803, "ca"), (0x0456, "gl"), (0x0809, "en"), (0x0407, "en")],
    ],
)
def test_it_starts_in_the_language_of_windows(windows, monkeypatch, number, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    windows.language = number
    assert i18n.system_language() == code


@pytest.mark.parametrize(("language", "theirs"), [("en", ";"), ("es", ",")])
def test_the_list_separator_is_that_of_windows(windows, language, theirs):
    i18n.set_language(language)
    windows.separator = theirs
    assert i18n.list_separator() == theirs
