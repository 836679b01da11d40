"""The busiest scenes, each played by a driver that times its frames."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import psutil
import pygame

from game.decks.card_deck import find_deck
from game.decks.own import OwnDeck
from game.desk.hall.race_screen import RaceScreen, Stretch
from game.desk.hall.start_line import StartLine
from game.desk.hall.team_game.screen import TeamGameScreen
from game.desk.prizes.ceremony import Ceremony
from game.engine.app import FRAME_SECONDS
from game.minigames.duel.card import CardRound
from game.minigames.duel.pair_round import PairRound
from game.minigames.duel.race_round import RaceRound
from game.minigames.mines.round import MinesRound
from game.minigames.words.round import WordRound
from game.school.assignments import EVERYONE
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from tools.qa.tours import set_work
from tools.qa.tours.room import full_room
from tools.qa.tours.staging import stage_event

FPS = 1 / FRAME_SECONDS
LANES = 40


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
