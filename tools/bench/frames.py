"""The work of each frame in the busiest scenes, in a real fullscreen window. Prints JSON.

It needs a display of the size to be measured, so report.py starts it on one. With --memory
it goes on through every screen, and gives the most memory that it held.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psutil
import pygame

from game.cli.wiring import assemble
from game.decks.card_deck import find_deck
from game.decks.own import OwnDeck
from game.desk.hall.race_screen import RaceScreen, Stretch
from game.desk.hall.start_line import StartLine
from game.desk.hall.team_game.screen import TeamGameScreen
from game.desk.prizes.ceremony import Ceremony
from game.engine.app import FRAME_SECONDS, App
from game.engine.window import Window
from game.engine.worker import Worker
from game.minigames.duel.card import CardRound
from game.minigames.duel.pair_round import PairRound
from game.minigames.duel.race_round import RaceRound
from game.minigames.mines.round import MinesRound
from game.minigames.words.round import WordRound
from game.school.assignments import EVERYONE
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from tools.qa import tour
from tools.qa.tours import set_work
from tools.qa.tours.room import full_room
from tools.qa.tours.staging import stage_event

FPS = 1 / FRAME_SECONDS
LANES = 40
CHILDRENS_TOURS = (tour.tour, tour.TOURS["path"], tour.TOURS["set-work"])


class Timed(Driver):
    """Notes how long each drawn frame takes, from its input to the picture on the display."""

    frames_ms: list[float] | None = None
    most_mb = 0.0

    def send(self, *events: pygame.Event, ms: float = 0) -> None:
        self._frame(events, ms)
        while self.app.worker.busy:  # on its own thread, as in the arcade; the loop runs beside it
            time.sleep(0.001)
            self._frame((), 0)
        self.most_mb = max(self.most_mb, psutil.Process().memory_info().rss / 2**20)

    def _frame(self, events: Sequence[pygame.Event], ms: float) -> None:
        pygame.event.clear()
        start = time.perf_counter()
        self.app.frame(events, ms, draw=False)
        if self.app.top.stale:
            self.app.draw()
            if self.frames_ms is not None:
                self.frames_ms.append(1000 * (time.perf_counter() - start))

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """For the way from one moment to the next. A single one has too few frames to rank."""
        frames, self.frames_ms = self.frames_ms, None
        yield
        self.frames_ms = frames


# A child's scene starts in the lobby. Each is timed from its `yield`.


def duel(player: Timed) -> Iterator[None]:
    player.start("duel", "contest", "level:3")
    race = player.sees(RaceRound)
    while race.phase != "race":
        bots.answer(player, 2)
    yield
    while race.elapsed_ms < 57_000 and len(race.race.answers) < 29:
        player.wait(2.1, FPS)
        player.type(bots.keys_for(race.question, right=len(race.race.answers) != 9) + "\n")


def confetti(player: Timed) -> Iterator[None]:
    player.start("duel", "classic")
    bots.play_duel(player, lambda: None)
    while isinstance(player.screen, RaceRound):
        player.wait(0.05)
    yield
    player.wait(4.2, FPS)


def ripple(player: Timed) -> Iterator[None]:
    player.start("mines", "practice", *["columns:less"] * 6, *["rows:less"] * 6)
    player.wait(1)
    yield
    for _board in range(20):
        bots.click_cell(player, player.sees(MinesRound).cursor)
        player.wait(0.8, FPS)
        player.click("undo")


def two_players(player: Timed) -> Iterator[None]:
    player.click("game:duel", "mode:contest", "pair", "new", "age:10-11", "ready", "play")
    duel = player.sees(PairRound)
    while not duel.pair.started:
        player.wait(0.1)
    yield
    for number in range(20):
        player.wait(1.5, FPS)
        bots.answer_side(player, 0)
        bots.answer_side(player, 1, right=number != 9)


def coach(player: Timed) -> Iterator[None]:
    player.start("duel", "practice", "deck:5")
    player.wait(1)
    yield
    for _question in range(8):
        for right in (False, False, True):
            bots.answer(player, right=right)
            player.wait(1.5, FPS)


def blast(player: Timed) -> Iterator[None]:
    yield
    for _board in range(4):
        with player.off_the_clock():
            game = _open_a_board(player)
        bots.click_cell(player, max(game.board.mines))
        _watch_the_end(player, 1.2)


def cleared(player: Timed) -> Iterator[None]:
    yield
    for _board in range(3):
        with player.off_the_clock():
            game = _open_a_board(player)
            while not game.over:  # the next frame is the first of the party
                bots.click_cell(player, bots.safe_cells(game)[0])
        _watch_the_end(player, 1.8)


def _open_a_board(player: Timed) -> MinesRound:
    player.start("mines", "contest", "board:20")
    game = player.sees(MinesRound)
    bots.click_cell(player, game.cursor)
    player.wait(1)
    return game


def _watch_the_end(player: Timed, seconds: float) -> None:
    player.wait(seconds, FPS)
    with player.off_the_clock():
        bots.reach_results(player)
        player.click("lobby")


def found_word(player: Timed) -> Iterator[None]:
    yield
    for _word in range(3):
        with player.off_the_clock():
            player.start("words", "classic")
            player.wait(1)
        player.type(f"{player.sees(WordRound).puzzle.answer}\n")
        _watch_the_end(player, 2.5)


def young_results(player: Timed) -> Iterator[None]:
    player.click("finish", "new", "age:6-7", "ready")
    player.start("duel", "contest")
    bots.play_duel(player, lambda: None)
    while isinstance(player.screen, RaceRound):
        player.wait(0.05)
    yield
    player.wait(4.2, FPS)


def path(player: Timed) -> Iterator[None]:
    """Each land of the map, and the shop."""
    yield
    for _land in range(30):
        player.click("later")
        player.wait(0.5, FPS)
    player.click("shop")
    for name in [name for name in player.names() if name.startswith("thing:")] * 4:
        player.click(name)
        player.wait(0.5, FPS)


def own_questions(player: Timed) -> Iterator[None]:
    cards = (*set_work.PLANTS, *set_work.LONGEST)
    deck = set_work.set_deck(player, OwnDeck("", "Plants", "questions", cards), EVERYONE)
    player.wait(1)
    player.click("week:more", f"race:{deck}")
    yield
    while not player.sees(CardRound).over:
        player.wait(3, FPS)
        set_work.answer(player)
    player.arcade.school.assignments.take_off(player.arcade.school.assignments.all()[0])


def team_game(teams: int, player: Timed) -> Iterator[None]:
    player.app.push(TeamGameScreen(player.arcade, find_deck("divide-fractions", {})))
    player.wait(1)
    player.click(f"teams:{teams}", "next")
    yield
    while "next" in player.names():
        for name in ("next", "team:1", "next"):
            player.wait(1, FPS)
            player.click(name)
    player.wait(4.2, FPS)


def ceremony(player: Timed) -> Iterator[None]:
    stage_event(player.arcade.school)
    player.app.push(show := Ceremony(player.arcade))
    player.wait(1)
    yield
    for _slide in show.slides[1:]:
        player.press("enter")
        player.wait(3, FPS)


def hall_race(way: str, player: Timed) -> Iterator[None]:
    """The last ten seconds and the winner, among the pupils that the ceremony has added.

    The stations report four times a second.
    """
    link, rng = full_room(player, LANES), random.Random(1)
    player.app.push(StartLine(player.arcade, link))
    player.wait(1)
    player.click("teams", f"choice:{way}", "start")
    if way == "alone":
        player.click("choice:fun")
    hall = player.sees(RaceScreen)
    assert len(link.view.race.lanes) == LANES
    hall.clock = lambda: link.view.race.start - 1 + hall.age / 1000
    player.wait(2)
    hall.clock = lambda: link.view.race.start + 46 + hall.age / 1000
    yield
    for _report in range(32):
        link.advance(rng)
        player.wait(0.25, FPS)
    link.finish(player.arcade.school)
    while hall.stretch is not Stretch.OVER:
        player.wait(0.25, FPS)
    player.wait(4.2, FPS)


SCENES: dict[str, Callable[[Timed], Iterator[None]]] = {
    "Contest duel": duel,
    "30×16 ripple": ripple,
    "Confetti": confetti,
    "Two players": two_players,
    "The coach": coach,
    "A mine's blast, 20×20": blast,
    "A cleared board, 20×20": cleared,
    "A found word": found_word,
    "Results at 6 years old": young_results,
    "The path and the shop": path,
    "A race on a teacher's questions": own_questions,
    "The team game, 4 teams": partial(team_game, 4),
    "The ceremony": ceremony,
    f"The hall screen, {LANES} lanes": partial(hall_race, "alone"),
    f"A tug of war, {LANES} pupils": partial(hall_race, "2"),
    f"Four teams, {LANES} pupils": partial(hall_race, "4"),
}


def frames_to_effect(player: Timed) -> int:
    """The most frames between a key or click and a change on the display."""

    def picture() -> bytes:
        return pygame.image.tobytes(player.app.display.surface, "RGB")

    player.start("words", "classic")
    counts = []
    for act in (
        lambda: player.type("a"),
        lambda: player.click("key:b"),
        lambda: player.press("escape"),
    ):
        player.wait(2)
        before, frames = picture(), 1
        act()
        while picture() == before and frames < 60:
            player.send(ms=1000 / FPS)
            frames += 1
        counts.append(frames)
    return max(counts)


@contextmanager
def new_arcade(window: Window, *, inline: bool = False) -> Iterator[tuple[Timed, Path]]:
    with tempfile.TemporaryDirectory() as scratch, School(Path(scratch, "data")) as school:
        app = App(window, Worker(inline=inline))
        yield Timed(assemble(app, school, 1, forgiving=False)), Path(scratch)
        app.worker.finish()


def time_scene(player: Timed, scene: Callable[[Timed], Iterator[None]]) -> list[float]:
    if scene is not ceremony and not isinstance(scene, partial):
        player.log_in()
    for _ready in scene(player):
        player.frames_ms = frames = []
    player.frames_ms = None
    player.arcade.sign_out()
    player.send()
    return frames


def most_memory(window: Window, screens: tour.Tour) -> float:
    with new_arcade(window, inline=True) as (player, scratch):  # the tours hold jobs back
        for _screen in screens(player, scratch):
            pass
        return player.most_mb


def most_memory_linked(window: Window) -> float:
    """Goes on to the teacher's screens and a linked room's, with a real main PC's link open."""
    from game.link import linking
    from game.link.wire.network import LOOPBACK

    with (
        tempfile.TemporaryDirectory() as scratch,
        School(Path(scratch)) as school,
        closing(linking.serve(school, LOOPBACK, 0)),
    ):
        names = ("room", "desk", "week", "progress", "teams")
        return max(most_memory(window, tour.TOURS[name]) for name in names)


def bare_frames(window: Window) -> list[float]:
    """The least that a pygame-ce frame can be, which shows how quick the machine is just now."""
    times = []
    for _frame in range(1000):
        pygame.event.clear()
        start = time.perf_counter()
        window.surface.fill("white")
        window.show()
        times.append(1000 * (time.perf_counter() - start))
    return times


def main() -> None:
    window = Window((1280, 720), fullscreen=True, display=0)
    time.sleep(0.5)  # for the window manager to make it fill the display
    figures = {
        "A bare window, filled and shown": statistics.quantiles(bare_frames(window), n=100)[98]
    }
    with new_arcade(window) as (player, _scratch):
        for name, scene in SCENES.items():
            figures[name] = statistics.quantiles(time_scene(player, scene), n=100)[98]
    most_mb = player.most_mb
    with new_arcade(window) as (player, _scratch):
        player.log_in()
        latency = frames_to_effect(player)
    found = {"size": window.surface.size, "p99_ms": figures, "latency": latency}
    if "--memory" in sys.argv:
        found["most_mb"] = max(most_mb, *(most_memory(window, each) for each in CHILDRENS_TOURS))
        found["linked_mb"] = most_memory_linked(window)
    print(json.dumps(found))


if __name__ == "__main__":
    main()
