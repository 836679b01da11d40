"""The reader of browsers' messages, and their encryption. FUZZ_CASES sets how many to try."""

import json
import os
import random

import pygame
import pytest
from nacl.exceptions import CryptoError
from nacl.public import PrivateKey

from game.engine.input import ENTER, Key, Text
from game.engine.keys import Keys
from game.school.storage.checks import Invalid
from game.tablets.seats.frames import RemoteDisplay
from game.tablets.web import inputs
from game.tablets.web.cipher import FROM_BROWSER, FROM_PC, Cipher
from game.tablets.web.page import preferred_language

CASES = int(os.environ.get("FUZZ_CASES", "3000"))
SOUND = [
    ["join", "0f" * 16], ["window", 1180, 740, 200, True], ["shown", 7], ["visible", False],
    ["blur"], ["key", "Enter", True, False, False], ["key", "İ", True, True, True],
    ["key", "Tab", True, False, False], ["text", "ñ7"], ["finger", "down", 0, 640, 620],
    ["finger", "up", 0, 640, 620], ["mouse", "down", 1, 9, 9], ["wheel", 1],
]  # fmt: skip
ODD = [
    None, True, 0, -1, 3, 20_000, 2**53, 10**400, 1.5, float("nan"), float("inf"), "", "up",
    "F11", "\0", "\ud800", "🦊", "a" * 64, "a" * 900, [], [[]], {}, {"down": 1},
]  # fmt: skip


def read(*message):
    return inputs.read(json.dumps([5, *message]).encode())[1]


def damaged(rng):
    whole = [rng.randrange(10**6), *rng.choice(SOUND)]
    for _change in range(rng.randrange(3)):
        at = rng.randrange(len(whole) + 1)
        whole[at : at + (rng.random() < 0.8)] = [rng.choice(ODD)] * (rng.random() < 0.9)
    data = bytearray(json.dumps(whole).encode())
    for _change in range(rng.choice([0, 0, 0, 1, 4])):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.randrange(3)] = rng.choice([rng.randbytes(1), b"[" * 990, b""])
    return bytes(data)


def test_any_bytes_are_refused_or_are_safe_to_give_to_a_seat(player):
    rng, display, taken = random.Random(CASES), RemoteDisplay(), 0
    player.draws = False
    player.arcade.at_pc = False
    for _case in range(CASES):
        try:
            _sent_at, message = inputs.read(damaged(rng))
        except Invalid:
            continue
        taken += 1
        if isinstance(message, inputs.BrowserWindow):
            display.fit(message)
        elif isinstance(message, pygame.Event):
            player.send(message, ms=20)
    assert CASES / 10 < taken < CASES / 2 and player.app.running


def test_keys_mean_what_they_do_in_a_window():
    keys = Keys()

    def pressed(name, shift=False):
        return keys.translate(read("key", name, True, shift, False))

    assert pressed("Enter") == pressed("NumpadEnter") == [ENTER]
    assert pressed("Tab", shift=True) == [Key(pygame.K_TAB, shift=True)]
    assert [(each.char, each.keypad) for each in pressed("Numpad7")] == [("7", True)]
    assert pressed("Digit7") == [] and keys.translate(read("text", "è"))[0].digit == "7"
    assert pressed("F11") == pressed("Dead") == pressed("ñ") == []
    first, again = (keys.translate(read("text", "ñ"))[0] for _repeat in range(2))
    assert (first, first.held, again.held) == (Text("ñ"), False, True)


def test_a_message_opens_once_in_its_place_and_for_nobody_else():
    pc, browser, classmate = (PrivateKey.generate() for _key in range(3))

    def end(own, other, sender, salts=b"s" * 16):
        return Cipher(bytes(own), bytes(other.public_key), salts, sender)

    sender = end(pc, browser, FROM_PC)
    first, second = sender.seal(b"Ana"), sender.seal(b"Brais")
    reader = end(browser, pc, FROM_BROWSER)
    assert (reader.open(first), reader.open(second)) == (b"Ana", b"Brais")
    for wrong, data in (
        (reader, first),
        (end(browser, pc, FROM_BROWSER), second),
        (end(browser, pc, FROM_BROWSER, b"t" * 16), first),
        (end(classmate, pc, FROM_BROWSER), first),
        (sender, first),
    ):
        with pytest.raises(CryptoError):
            wrong.open(data)


@pytest.mark.parametrize(
    ("header", "language"),
    [("gl-ES,gl;q=0.9,es;q=0.8", "gl"), ("fr, CA", "ca"), ("", "es"), ("*;;,", "es")],
)
def test_a_seat_starts_in_the_browsers_language_or_else_the_pcs(header, language):
    assert preferred_language(header, "es") == language
