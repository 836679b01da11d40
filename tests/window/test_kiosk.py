"""The kiosk's lock, against a real window manager and real signals."""

import signal

import pytest

from game.school.school import School

PIN = "2580"


@pytest.fixture
def kiosk(x, sit, recreo):
    assert recreo(x, "pin", typed=f"{PIN}\n").returncode == 0
    seat = sit(x, "--kiosk")
    seat.until(lambda now: now.kiosk and now.focused and now.size == [1366, 768])
    return seat


def test_the_pin_is_chosen_before_the_kiosk_locks(x, sit, folder):
    seat = sit(x, "--kiosk")
    assert not seat.sees("ChoosePin").kiosk
    assert seat.type(f"{PIN}\n1111\n").problem == "The two PINs are not the same."
    seat.type(f"{PIN}\n{PIN}\n")
    assert seat.sees("Welcome").kiosk
    seat.press("Escape")
    x.type(f"{PIN}\n")
    assert seat.ends() == (0, "")


def test_with_no_pin_chosen_there_is_no_kiosk(x, sit):
    seat = sit(x, "--kiosk")
    seat.sees("ChoosePin")
    x.keys("Escape")
    assert seat.ends() == (0, "")


def test_only_the_pin_leaves(x, kiosk):
    window = x.window()
    # The last three are the window manager's: another window, the desktop, another desktop.
    for keys in ("F11", "alt+F4", "alt+Tab", "super+d", "ctrl+alt+Right"):
        now = kiosk.press(keys)
        assert (now.size, now.focused) == ([1366, 768], True), keys
        assert now.screen in ("Welcome", "AskPin"), keys
        if now.screen == "AskPin":
            kiosk.press("Escape")
    for leave in (
        lambda: kiosk.press("Escape"),
        lambda: kiosk.click("exit"),
        lambda: x.ask_to_close(window),
    ):
        leave()
        kiosk.sees("AskPin")
        assert kiosk.press("Escape").screen == "Welcome"

    x.ask_to_close(window)
    kiosk.sees("AskPin")
    assert kiosk.type("0000\n").problem == "That PIN is not right."
    x.type(f"{PIN}\n")
    assert kiosk.ends() == (0, "")


@pytest.mark.parametrize("locked", [True, False])
def test_the_mouse_cannot_reach_a_second_monitor_while_locked(display, sit, folder, locked):
    with School(folder) as school:
        school.pin.set(PIN)
    x = display((1280, 800), (1024, 768))
    seat = sit(x, *["--kiosk"] * locked)
    seat.until(lambda now: now.kiosk == locked and now.focused and now.size == [1280, 800])
    seat.settle()
    x.run("xdotool", "mousemove", 1800, 400)
    assert x.run("xdotool", "getmouselocation").startswith("x:1279 " if locked else "x:1800 ")


def test_the_teachers_switch_holds_without_the_option(x, sit, folder):
    with School(folder) as school:
        school.pin.set(PIN)
        school.settings.set("kiosk", True)
    seat = sit(x)
    x.ask_to_close(x.window())
    seat.sees("AskPin")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_shutdown_needs_no_pin_and_saves_the_round_in_play(kiosk, name):
    kiosk.log_in()
    kiosk.start("mines", "contest")
    while kiosk.playing().ms == 0:
        kiosk.press("d")
    kiosk.process.send_signal(getattr(signal, name))
    assert kiosk.ends() == (0, "")
    assert [play.outcome for play in kiosk.saved("mines")] == ["left"]
