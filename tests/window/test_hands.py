"""Held keys, double clicks and the clipboard, as a real X server delivers them."""

import time


def test_a_held_letter_repeats_in_a_field_but_a_held_space_presses_once(sit, x):
    seat = sit(x)
    seat.sees("Welcome")
    seat.click("sound")
    assert seat.now.muted
    x.run("xdotool", "keydown", "space")
    seat.until(lambda now: not now.muted)
    for _look in range(150):  # well into the system's repeats
        time.sleep(0.01)
        assert not seat.now.muted
    x.run("xdotool", "keyup", "space")

    seat.click("login")
    x.run("xdotool", "keydown", "m")
    seat.until(lambda now: "mmmm" in now.fields["user"])
    x.run("xdotool", "keyup", "m")


def test_text_goes_through_the_systems_clipboard_but_a_password_does_not(sit, x):
    seat = sit(x)
    seat.sees("Welcome")
    seat.click("login")
    seat.type("ana")
    seat.press("Home", "Delete", "shift+End", "ctrl+c", "End", "ctrl+v", "Tab")
    seat.type("secret")
    now = seat.press("ctrl+a", "ctrl+c", "shift+Tab", "ctrl+v")
    assert now.fields == {"user": "nanana", "password": "secret"}


def test_a_double_click_on_back_goes_back_one_screen(sit, x):
    seat = sit(x)
    seat.sees("Welcome")
    seat.click("credits", "licence:flag-icons")
    x.run("xdotool", "mousemove", *map(round, seat.sees("Licence").buttons["back"]))
    x.run("xdotool", "click", "--repeat", 2, "--delay", 120, 1)
    assert seat.settle().screen == "Credits"
