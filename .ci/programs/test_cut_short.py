"""A locked kiosk loses the stick that holds its program and results, or Windows shuts down."""

import shutil
import subprocess
import time

import pygame
import pytest

from game.cli.wiring import unseen_arcade
from game.engine.pointers import DOUBLE_CLICK_MS
from game.minigames.words.round import WordRound
from game.school.school import School
from game.school.sharing import exchange
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from tools.build.program import BUILD
from tools.build.wine_python import windows_path
from tools.qa.xserver import wait_for

SHOT = BUILD / "shots" / "twin.png"


class Twin(Driver):
    """Plays an unseen arcade, and does the same to the real one, whose insides we cannot see."""

    def __init__(self, school, x, process):
        super().__init__(unseen_arcade(school, x.monitors[0]))
        self.x, self.process = x, process

    def click_at(self, point, *args, **options):
        self.wait_for_the_real_one()
        self.x.click(*(units * self.screen.view.scale for units in point))
        super().click_at(point, *args, **options)

    def type(self, text):
        self.wait_for_the_real_one()
        self.x.type(text)
        super().type(text)

    def wait_for_the_real_one(self):
        self.wait(0.25)
        self.app.draw()
        SHOT.parent.mkdir(parents=True, exist_ok=True)
        wait_for(self._looks_the_same, f"{type(self.screen).__name__}, as in {SHOT}")
        time.sleep(DOUBLE_CLICK_MS / 1000)

    def _looks_the_same(self):
        assert self.process.poll() is None, "Recreo has ended"
        # Nearly: the warning at the foot comes in its own time, and clocks and fonts differ.
        pictures = (pygame.image.load(self.x.screenshot(SHOT)), self.app.display.surface)
        real, ours = map(blurred, pictures)
        unlike = sum(abs(a - b) > 24 for a, b in zip(real, ours, strict=True))
        return unlike < 0.03 * len(ours)


def blurred(picture):
    full_colour = pygame.Surface((picture.width, picture.height * 0.95), depth=32)
    full_colour.blit(picture)
    return pygame.image.tobytes(pygame.transform.smoothscale(full_colour, (64, 36)), "RGB")


def prepare(folder, saving_to):
    with School(folder) as school:
        school.pin.set("2580")
        school.settings.set("calm", True)
        school.settings.set("folder", saving_to)


@pytest.mark.parametrize("windows", [False, True], ids=["linux", "windows"])
def test_without_the_stick_play_goes_on_and_the_desk_can_export(copy, x, tmp_path, windows):
    program, other_stick, twins = copy(windows=windows), tmp_path / "real", tmp_path / "twin"
    for stick in (other_stick, twins):
        stick.mkdir()
    prepare(program.data, windows_path(other_stick) if windows else str(other_stick))
    prepare(tmp_path / "twin data", str(twins))
    process = program.double_click(x, "--kiosk", "--seed", "1", "--lang", "en")
    with School(tmp_path / "twin data") as school:
        person = Twin(school, x, process)
        person.wait_for_the_real_one()
        for stick in (program.home, school.folder):
            shutil.rmtree(stick)

        person.log_in()
        person.start("words", "classic")
        person.type(f"{person.sees(WordRound).puzzle.answer}\n")
        bots.reach_results(person)
        person.click("lobby", "finish", "desk")
        person.type("2580\n")
        person.click("export")

    def save():
        """By key, since the two PCs list different drives and so do not look the same."""
        x.keys("Return")
        time.sleep(0.5)
        return next(other_stick.glob("*.recreo"), None)

    file = wait_for(save, "the exported results")

    assert process.poll() is None
    with School(tmp_path / "main PC") as school:
        exchange.merge(school, file)
        (saved,) = school.rounds.recent("words", player="progra02")
    assert saved.play.outcome == "won"


def test_a_module_that_cannot_be_read_does_not_end_a_kiosk(copy, x, tmp_path):
    program = copy(windows=False, folder=True)
    for folder in (program.data, tmp_path / "twin data"):
        prepare(folder, "")
    process = program.double_click(x, "--kiosk", "--lang", "en")
    with School(tmp_path / "twin data") as school:
        person = Twin(school, x, process)
        person.click("desk")
        person.wait_for_the_real_one()
        program.file.unlink()
        x.type("2580\n")
        log = program.data / "recreo.log"
        wait_for(lambda: log.exists() and "ImportError" in log.read_text("utf-8"), "the log")
        x.keys("Return")  # past "Oops!"
        person.press("escape")
        person.wait_for_the_real_one()


def test_when_windows_shuts_down_the_round_in_play_is_saved(copy, x, tmp_path):
    program = copy(folder=True)  # Wine tells the one-file unpacker first, whatever we ask for
    for folder in (program.data, tmp_path / "twin data"):
        prepare(folder, "")
    process = program.double_click(x, "--kiosk", "--seed", "1", "--lang", "en")
    with School(tmp_path / "twin data") as school:
        person = Twin(school, x, process)
        person.log_in()
        person.start("words", "classic")
        person.type(f"{bots.wrong_words(person.sees(WordRound))[0]}\n")
        person.wait_for_the_real_one()
    subprocess.run(["wine", "wineboot", "--end-session"], env=program.env, timeout=120, check=True)
    wait_for(lambda: not x.windows(), "the kiosk to end")
    with School(program.data, read_only=True) as school:
        (saved,) = school.rounds.recent("words", player="progra02")
    assert saved.play.outcome == "left"
