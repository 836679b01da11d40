"""Random keys, clicks, drags, touches, odd text, resizes and changes of focus."""

import random

import pygame

from game.selfcheck.driver import KEYPAD, KEYS, Driver

SIZES = ((1024, 768), (1280, 720), (1280, 1024), (1366, 768), (1920, 1080), (3840, 2160))
ODD_SIZES = ((640, 480), (1, 1), (700, 1400), (2560, 600))
ODD_TEXT = (
    *("ñ", "ç", "á", "´", "\u0301", "ß", "İ", "ŀ", "·", "²", "٣", "½", "\0", "\t", "\u202e"),
    *("😀", "名", "\ud800", "=1+1", "'; --", "{n}", "%s", "  ", "W" * 30, ""),
    *("Ζωή", "محمد ع.", "\u200d", "\u064e", "\u3000"),
)
COMMON_TEXT = "0123456789-aeiodmrsltn "
MORE_KEYS = (pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_F4, 0)
WINDOW_EVENTS = (
    *(pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWEXPOSED),
    *(pygame.WINDOWMINIMIZED, pygame.WINDOWDISPLAYCHANGED, pygame.WINDOWCLOSE, pygame.QUIT),
)


class Monkey:
    def __init__(self, player: Driver, rng: random.Random) -> None:
        self.player = player
        self.rng = rng
        self.count = 0
        self._habits = {
            self._key: 220, self._text: 250, self._odd_text: 30, self._click_widget: 130,
            self._click: 250, self._drag: 70, self._half_a_click: 30, self._wheel: 12,
            self._keypad: 40, self._fingers: 20, self._paste: 8, self._window: 3,
            self._resize: 0.5,
        }  # fmt: skip

    def act(self) -> None:
        """One random input, in one frame."""
        (habit,) = self.rng.choices(list(self._habits), list(self._habits.values()))
        self.count += 1
        if self.rng.random() < 0.7:  # or, at this speed, most of it would be taken for hammering
            self.player.app.start_afresh()
        self.player.send(*habit(), ms=self.rng.choice((0, 0, 7, 16)))

    def let_go(self) -> None:
        """Leave the window a usable size, and no key held down."""
        self.player.resize(SIZES[1])
        self.player.send(pygame.Event(pygame.WINDOWFOCUSLOST))

    def _key(self) -> list[pygame.Event]:
        key = self.rng.choice([*KEYS.values(), pygame.K_RETURN, *MORE_KEYS])
        if key in (pygame.K_ESCAPE, pygame.K_F1) and self.rng.random() < 0.7:
            key = pygame.K_RETURN  # or it would never get far from the welcome screen
        mod = self.rng.choice((0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_ALT, pygame.KMOD_CTRL))
        events = [pygame.Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)]
        return events[: 1 if self.rng.random() < 0.02 else 2]

    def _text(self) -> list[pygame.Event]:
        return [pygame.Event(pygame.TEXTINPUT, text=self.rng.choice(COMMON_TEXT))]

    def _odd_text(self) -> list[pygame.Event]:
        return [pygame.Event(pygame.TEXTINPUT, text=self.rng.choice(ODD_TEXT))]

    def _keypad(self) -> list[pygame.Event]:
        key = self.rng.choice(list(KEYPAD.values()))
        return [pygame.Event(kind, key=key, mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)]

    def _paste(self) -> list[pygame.Event]:
        pieces = self.rng.choices([*ODD_TEXT, "gato", "\r\n", ", "], k=self.rng.choice((1, 9, 400)))
        self.player.app.display.copy("".join(pieces))
        return [pygame.Event(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_CTRL)]

    def _fingers(self) -> list[pygame.Event]:
        """Any of three fingers comes down, moves or lifts, whatever it did last."""
        kind = self.rng.choice((pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP))
        return [self.player.finger(kind, self._anywhere(), self.rng.randrange(3))]

    def _anywhere(self) -> tuple[float, float]:
        whole = self.player.screen.view.whole
        return self.rng.uniform(-20, whole.w + 20), self.rng.uniform(-20, whole.h + 20)

    def _stroke(self, start: tuple[float, float], end: tuple[float, float]) -> list[pygame.Event]:
        button, touch = self.rng.choice((1, 1, 1, 1, 1, 1, 2, 3, 5)), self.rng.random() < 0.3
        return [
            self.player.mouse(pygame.MOUSEBUTTONDOWN, start, button, touch=touch),
            *[self.player.mouse(pygame.MOUSEMOTION, end, 0, touch=touch)] * (start != end),
            self.player.mouse(pygame.MOUSEBUTTONUP, end, button, touch=touch),
        ]

    def _click_widget(self) -> list[pygame.Event]:
        widgets = self.player.screen.visible_widgets()
        point = self.rng.choice(widgets).box.centre if widgets else self._anywhere()
        # Children double-click.
        return self._stroke(point, point) * self.rng.choice((1, 1, 1, 2))

    def _click(self) -> list[pygame.Event]:
        point = self._anywhere()
        return self._stroke(point, point)

    def _drag(self) -> list[pygame.Event]:
        return self._stroke(self._anywhere(), self._anywhere())

    def _half_a_click(self) -> list[pygame.Event]:
        return [self.rng.choice(self._drag())]

    def _wheel(self) -> list[pygame.Event]:
        return [pygame.Event(pygame.MOUSEWHEEL, x=0, y=self.rng.choice((-3, -1, 0, 1)))]

    def _window(self) -> list[pygame.Event]:
        return [pygame.Event(self.rng.choice(WINDOW_EVENTS))]

    def _resize(self) -> list[pygame.Event]:
        self.player.app.display.resize(self.rng.choice(SIZES + ODD_SIZES))
        return [pygame.Event(pygame.WINDOWSIZECHANGED)]
