"""The window itself: its size, its monitor, its focus, and what it says when it cannot open."""

import sys
from itertools import product
from pathlib import Path

import pygame
import pytest

from tools.qa.xserver import wait_for

ROOT = Path(__file__).resolve().parents[2]
SCREEN = [1366, 768]


def painted(x, folder):
    """For each monitor, how many of its corners show our paper rather than the black desktop."""
    picture, left, counts = pygame.image.load(x.screenshot(folder / "screen.png")), 0, []
    for width, height in x.monitors:
        corners = product((left, left + width - 1), (0, height - 1))
        counts.append(sum(min(picture.get_at(corner)[:3]) > 150 for corner in corners))
        left += width
    return counts


def test_f11_leaves_the_whole_screen_and_fills_it_again(x, sit, tmp_path):
    seat = sit(x)
    seat.until(lambda now: now.size == SCREEN and now.focused)
    for size in ([1280, 720], SCREEN):
        x.keys("F11")
        seat.until(lambda now, size=size: now.size == size and now.focused)
        assert list(x.size(x.window())) == size
    wait_for(lambda: painted(x, tmp_path) == [4], "a full picture")


@pytest.mark.parametrize(
    ("arguments", "size"), [(["--windowed"], (1280, 720)), (["--size", "800x600"], (800, 600))]
)
def test_a_window_has_the_size_asked_for_and_its_cross_closes_it(x, sit, arguments, size):
    seat = sit(x, *arguments)
    assert x.size(x.window()) == size
    x.ask_to_close(x.window())
    assert seat.ends() == (0, "")


@pytest.mark.parametrize(("arguments", "corners"), [([], [4, 0]), (["--display", "1"], [0, 4])])
def test_one_of_two_monitors_is_filled(display, sit, tmp_path, arguments, corners):
    x = display((1280, 800), (1024, 768))
    seat, size = sit(x, *arguments), list(x.monitors[corners.index(4)])
    wait_for(lambda: painted(x, tmp_path) == corners, "one full monitor")
    x.keys("F11")
    seat.until(lambda now: now.size != size and now.focused)
    x.keys("F11")
    seat.until(lambda now: now.size == size)
    wait_for(lambda: painted(x, tmp_path) == corners, "the same monitor again")


def test_a_round_outlives_its_monitor(display, sit, tmp_path):
    x = display((1280, 800), (1024, 768))
    seat = sit(x, "--display", "1")
    seat.log_in()
    seat.press("Down", "Right", "Return", "Return")
    seat.press("Escape")  # past the guided round
    answer = seat.playing().answer
    x.run("xrandr", "--output", "DUMMY1", "--off")
    x.monitors = x.monitors[:1]
    wait_for(lambda: painted(x, tmp_path) == [4], "the other monitor to take over")
    assert (seat.playing().screen, seat.now.answer) == ("WordRound", answer)


@pytest.mark.parametrize("number", ["1", "-1"])
def test_a_monitor_that_is_not_there_is_refused(x, recreo, number):
    done = recreo(x, "--display", number)
    assert (done.returncode, done.stderr) == (
        2,
        f"recreo: There is no display {number}: choose from 0 to 0.\n",
    )


@pytest.mark.parametrize(("driver", "heard"), [("dummy", True), ("none", False)])
def test_it_plays_with_a_sound_device_or_without(x, sit, driver, heard):
    seat = sit(x, SDL_AUDIODRIVER=driver)
    seat.log_in()
    seat.start("words", "classic")  # each click makes a sound
    assert (seat.playing().screen, seat.now.sound) == ("WordRound", heard)


def test_a_resize_keeps_the_round_and_a_lost_focus_stops_its_clock(x, sit):
    seat = sit(x)
    seat.log_in()
    seat.start("words", "classic")
    while not seat.playing().typed:
        before = seat.type("a")
    x.keys("F11")
    seat.until(lambda now: now.size == [1280, 720] and now.focused)
    x.run("xdotool", "windowsize", x.window(), 700, 500)
    seat.until(lambda now: now.size == [700, 500])
    now = seat.playing()
    assert (now.screen, now.answer, now.typed) == ("WordRound", before.answer, "a")

    x.run("xdotool", "windowminimize", x.window())
    paused = seat.until(lambda now: now.screen == "Pause")
    assert seat.until(lambda now: now.age > paused.age + 500).ms == paused.ms


def test_a_second_copy_says_so_and_leaves_the_first_alone(x, sit, recreo, folder):
    seat = sit(x)
    done = recreo(x)
    assert done.returncode == 2
    assert done.stderr == f"recreo: Recreo is already open with the data folder {folder}.\n"
    assert len(x.windows()) == 1
    seat.log_in()


def test_a_second_copy_from_a_launcher_shows_a_dialog(x, sit, folder):
    sit(x, "--windowed")
    first = x.window()
    with Path("/dev/null").open("wb") as nowhere:
        command = [sys.executable, "-m", "game", "--data-dir", folder]
        second = x.launch(command, cwd=ROOT, stderr=nowhere)
    x.ask_to_close(wait_for(lambda: set(x.windows()) - {first}, "a dialog").pop())
    assert second.wait(60) == 2


PATCH = """
import time, pygame
from game.engine.window import Window

window = Window((640, 480), fullscreen=True, display=0)
for _frame in range(1200):
    pygame.event.get()
    window.surface.fill("white")
    window.show()
    window.surface.fill("red")
    window.show([(10, 20, 30, 40), (1356, 758, 50, 50), (-9, 0, 5, 5)])
    time.sleep(0.05)
"""


def test_only_the_parts_that_changed_are_sent_to_the_display(x, tmp_path):
    def red():
        picture = pygame.image.load(x.screenshot(tmp_path / "screen.png"))
        whole = pygame.Surface(picture.size, depth=32)
        whole.blit(picture, (0, 0))
        return pygame.mask.from_threshold(whole, "red", (1, 1, 1)).get_bounding_rects()

    x.launch([sys.executable, "-c", PATCH], cwd=ROOT)
    patches = [(10, 20, 30, 40), (1356, 758, 10, 10)]
    assert wait_for(lambda: sorted(map(tuple, red())) == patches, "two red patches and no more")
