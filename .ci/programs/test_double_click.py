"""Recreo.exe in a real window under Wine. All we know of it is its pixels and its data folder."""

import subprocess
import time
from itertools import pairwise

import pygame
import pytest

from game.cli.main import parser
from game.school.school import School
from tools.build.program import BUILD
from tools.qa.xserver import wait_for

SHOTS = BUILD / "shots"  # kept, for a person to look at


def look(x, name):
    SHOTS.mkdir(parents=True, exist_ok=True)
    return pygame.image.load(x.screenshot(SHOTS / f"{name}.png"))


def sees(x, name, *, dialog):
    """Wait for a full screen of our paper, which is dimmed behind a dialog and bright otherwise."""

    def is_there():
        picture = look(x, name)
        shades = [picture.get_at(at).g for at in ((2, 2), (picture.width - 3, picture.height - 3))]
        return all(90 < shade < 150 if dialog else shade > 200 for shade in shades)

    wait_for(is_there, name)


def has_keys(x):
    """Whether the word game's keyboard is showing: many outlines across the foot of the screen."""
    picture = look(x, "guide")
    dark = [picture.get_at((at, picture.height - 150)).g < 80 for at in range(picture.width)]
    return sum(here and not before for before, here in pairwise(dark)) >= 18


def opened(program, x, *arguments):
    program.data.mkdir(exist_ok=True)
    process = program.double_click(x, *arguments)
    sees(x, "welcome", dialog=False)
    window = str(x.window())
    wait_for(lambda: x.run("xdotool", "getactivewindow", check=False).strip() == window, "focus")
    return process


def dismiss(x, name, process, others=()):
    """Close a message box with Enter, and give the program's exit status."""
    box = wait_for(lambda: set(x.windows()) - set(others), "a dialog").pop()
    x.run("xdotool", "windowactivate", "--sync", box)
    look(x, name)
    assert process.poll() is None
    x.keys("Return")
    return process.wait(60)


def saved_words(program):
    with School(program.data, read_only=True) as school:
        return [stored.play for stored in school.rounds.recent("words", player="progra02")]


@pytest.mark.parametrize("folder", [False, True], ids=["file", "folder"])
def test_a_pupil_logs_in_and_their_round_is_saved(copy, x, folder):
    program = copy(folder=folder)
    program.data.mkdir()
    (program.data / "Ingles").write_text("niño niñas niñera\n", "utf-8")
    process = opened(program, x)
    x.keys("Return")
    sees(x, "login", dialog=True)
    x.type("progra02\nslot33\n")
    sees(x, "lobby", dialog=False)
    x.keys("Down", "Right", "Return", "Return")
    wait_for(lambda: has_keys(x), "the guided round")
    x.keys("Escape")  # skips it

    def guess():
        """Again and again, since keys are lost until the round opens, or if it pauses itself."""
        x.keys(*["BackSpace"] * 5, "n", "i", 47, 48, "a", "s", "Return")  # ñ, then ´ and a
        look(x, "words")
        return saved_words(program)

    (play,) = wait_for(guess, "the round to be saved")
    x.ask_to_close(x.window())
    assert process.wait(60) == 0
    assert (play.outcome, play.detail["words"][0]["guesses"][-1]) == ("won", "niñas")
    assert "\tniñas\tProgramador Total" in program.run("history").stdout
    assert not (program.data / "recreo.log").exists()


def test_in_a_kiosk_alt_f4_and_the_close_request_need_the_pin(copy, x):
    program = copy()
    program.data.mkdir()
    assert program.run("pin", typed="2580\n").returncode == 0
    process = opened(program, x, "--kiosk")
    x.keys("F11", "alt+F4")
    sees(x, "kiosk-pin", dialog=True)
    x.keys("Escape")
    sees(x, "kiosk", dialog=False)
    x.ask_to_close(x.window())
    sees(x, "kiosk-pin", dialog=True)
    x.type("2580\n")
    assert process.wait(60) == 0


def test_a_kiosk_selects_copies_and_pastes(copy, x):
    program = copy()
    program.data.mkdir()
    assert program.run("pin", typed="2580\n").returncode == 0
    opened(program, x, "--kiosk")
    x.keys("Return")
    sees(x, "login", dialog=True)
    x.type("progra02")
    time.sleep(2)  # a kiosk's keyboard hook lets Ctrl overtake letters that are still queued
    for keys in ("ctrl+a", "ctrl+c", "BackSpace", "ctrl+v", "ctrl+z"):
        x.keys("--delay", 100, keys)
    x.type("\nslot33\n")
    sees(x, "kiosk-pasted", dialog=False)  # the log-in has closed, so the name was right


def test_a_kiosk_does_not_hold_up_the_shutdown(copy, x):
    program = copy()
    program.data.mkdir()
    assert program.run("pin", typed="2580\n").returncode == 0
    opened(program, x, "--kiosk")
    subprocess.run(["wine", "wineboot", "--end-session"], env=program.env, timeout=120, check=True)
    wait_for(lambda: not x.windows(), "the kiosk to end")
    done = program.run("history")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_second_copy_says_so(copy, x):
    program = copy()
    first = opened(program, x)
    others = x.windows()
    assert dismiss(x, "second-copy", program.double_click(x), others) == 2
    assert first.poll() is None


def test_a_mistyped_shortcut_says_so(copy, x):
    assert dismiss(x, "mistyped", copy().double_click(x, "--kisok")) == 2


def test_a_refused_command_opens_no_dialog(copy, x):
    program = copy(folder=True)
    program.data.mkdir()
    refused = [["sync", "no/such/folder"], ["host", "--listen", "127.0.0.1:99999"], ["pin"]]
    refused += [[name, "--no-such-option"] for name in parser().command_names]
    assert len(refused) > 10
    for arguments in refused:
        assert program.double_click(x, "--lang", "es", *arguments).wait(60) == 2, arguments


def test_a_failed_import_shows_a_dialog_and_is_logged(copy, x):
    program = copy(folder=True)
    program.data.mkdir()
    (program.home / "_internal" / "SDL2.dll").unlink()  # as an antivirus might
    assert dismiss(x, "failed-import", program.double_click(x)) == 1
    assert "DLL load failed" in (program.data / "recreo.log").read_text("utf-8")
