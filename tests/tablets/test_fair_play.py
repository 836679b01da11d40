"""A real seat in a live duel, with pretend time and a pretend network."""

import heapq
from concurrent.futures import Future
from functools import partial
from itertools import count
from types import SimpleNamespace

import pygame
import pytest

from game.cli.wiring import add_seat
from game.link.view import StationView, Tablet
from game.minigames.contract import CONTEST
from game.selfcheck.driver import Driver
from game.shell.play.match import Match, RaceSetup
from game.tablets.seats import seat as seat_module
from game.tablets.seats.schedule import FrameSchedule
from game.tablets.seats.seat import FRAME_SECONDS, TabletSeat
from game.tablets.seats.station import SharedStation
from game.tablets.web import server
from game.tablets.web.inputs import FrameShown, Visible
from tools.qa.tablets.client import CHROMEBOOK

ANSWERS, THINKING = 6, 1.9


class PretendLoop:
    """Stands in for asyncio's loop and for the clock. In a stall, callbacks wait."""

    def __init__(self):
        self.now, self.stall = 100.0, (0, 0)
        self._queue, self._order = [], count()

    def call_at(self, moment, callback, *values):
        entry = [max(moment, self.now), next(self._order), partial(callback, *values)]
        heapq.heappush(self._queue, entry)
        return SimpleNamespace(cancel=lambda: entry.__setitem__(2, lambda: None))

    def call_soon(self, callback, *values):
        return self.call_at(self.now, callback, *values)

    def run_until(self, is_done):
        while not is_done():
            moment, _order, callback = heapq.heappop(self._queue)
            self.now = max(
                self.now, self.stall[1] if self.stall[0] <= moment < self.stall[1] else moment
            )
            callback()


class DistantPupil:
    """Stands in for a `Browser`. The pupil answers THINKING seconds after a question appears."""

    window, visible = CHROMEBOOK, True

    def __init__(self, loop, seat, *, one_way, pings=None, confirms_after=0):
        self.loop, self.seat, self.one_way = loop, seat, one_way
        self.round_trip = 2 * one_way if pings is None else pings
        self.confirms_after, self.question, self.sent = confirms_after, None, []

    def due_at(self, sent_at):
        return sent_at + self.one_way

    def say(self, sent_at, message):
        self.loop.call_at(sent_at + self.one_way, self.seat.hear, self, sent_at, message)

    def send(self, message, files=()):
        self.sent.append(message)
        seen_at, played = self.loop.now + self.one_way, self.seat.arcade.round
        if "confirm" in message:
            self.say(seen_at + self.confirms_after, FrameShown(message["confirm"]))
        if played.question_key != self.question and not played.over:
            self.question = played.question_key
            self.say(seen_at + THINKING, pygame.Event(pygame.TEXTINPUT, text=typed(played)))
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self.say(seen_at + THINKING, pygame.Event(kind, key=pygame.K_RETURN, mod=0))


def typed(played):
    return str(played.question.answer)


@pytest.fixture
def race(player, monkeypatch):
    loop = PretendLoop()
    clock = SimpleNamespace(monotonic=lambda: loop.now, thread_time=lambda: 0)
    monkeypatch.setattr(seat_module, "asyncio", SimpleNamespace(get_running_loop=lambda: loop))
    for module in (seat_module, server):
        monkeypatch.setattr(module, "time", clock)
    link = SimpleNamespace(view=StationView(), report_tablets=lambda tablets: None)
    open_arcade = partial(add_seat, player.arcade.upkeep, seed=1, forgiving=False)
    seat = TabletSeat(SharedStation(link).add(1), FrameSchedule(), open_arcade, "en")
    arcade = seat.arcade
    turn = arcade.begin_turn(arcade.school.players.need("progra02"))
    Driver(arcade, draws=False)
    Match(
        arcade, turn, arcade.games["duel"], CONTEST, race_setup=RaceSetup(classmates=list)
    ).begin()

    def seconds_taken(**network):
        seat.attach(DistantPupil(loop, seat, **network))
        loop.run_until(lambda: arcade.round and arcade.round.distance().done == ANSWERS)
        return arcade.round.elapsed_ms / 1000

    return SimpleNamespace(loop=loop, seat=seat, station=link, seconds_taken=seconds_taken)


def about(seconds):
    return pytest.approx(seconds, abs=0.02)  # a round counts in steps of 10 ms


@pytest.mark.parametrize("round_trip", [0, 0.1, 0.25, 0.4])
def test_a_slow_network_costs_no_time_and_gives_none(race, round_trip):
    assert race.seconds_taken(one_way=round_trip / 2) == about(ANSWERS * THINKING)


def test_no_more_than_the_cap_is_given_back(race):
    assert race.seconds_taken(one_way=0.3) == about(ANSWERS * (THINKING + 0.2))


def test_a_script_that_holds_back_its_confirmations_gains_nothing(race):
    assert race.seconds_taken(one_way=0.01, confirms_after=0.35) == about(ANSWERS * THINKING)


def test_a_script_that_dates_its_presses_back_gains_one_frame_at_most(race, monkeypatch):
    monkeypatch.setattr(DistantPupil, "due_at", lambda self, sent_at: sent_at - 1)
    assert race.seconds_taken(one_way=0.01) >= ANSWERS * (THINKING - FRAME_SECONDS)


def test_a_room_too_full_for_every_frame_costs_no_time(race, monkeypatch):
    monkeypatch.setattr(FrameSchedule, "book", lambda self, wanted: wanted + 0.3)
    assert race.seconds_taken(one_way=0.01) == about(ANSWERS * THINKING)


def test_slowing_the_pings_before_a_race_gains_nothing(race):
    assert race.seconds_taken(one_way=0.01, pings=0.4) == about(ANSWERS * THINKING)


@pytest.mark.parametrize("stall", [(102.5, 103.5), (103, 105.5), (103.7, 103.95)], ids=str)
def test_a_stall_of_the_process_costs_no_time_and_gives_none(race, stall):
    """In the first the pupil only thinks. In the others they answer, and wait for the next sum."""
    race.loop.stall = stall
    assert race.seconds_taken(one_way=0.01) == about(ANSWERS * THINKING)


def test_a_hidden_tab_is_a_lost_focus_and_in_a_race_the_clock_runs_on(race):
    race.seconds_taken(one_way=0)
    played, pupil = race.seat.arcade.round, race.seat.browser
    pupil.question, before, began = played.question_key, played.elapsed_ms, race.loop.now
    pupil.say(began, Visible(False))
    race.loop.run_until(lambda: race.loop.now >= began + 1)
    assert type(race.seat.arcade.app.top).__name__ == "Pause"
    assert played.elapsed_ms - before == pytest.approx(1000, abs=60)


def test_a_silent_tablet_loses_its_pupil_if_they_have_gone_to_a_pc(race):
    arcade, link, elsewhere = race.seat.arcade, race.seat.link, Future()
    race.loop.run_until(lambda: not link.tablet.online)
    assert race.loop.now == pytest.approx(108, abs=0.1) and arcade.turn
    race.station.claim = lambda _player: elsewhere
    elsewhere.set_result("AULA-07")
    race.seat.heard_at = race.loop.now
    race.loop.run_until(lambda: race.loop.now > 109)
    assert link.tablet == Tablet(1) and arcade.turn is None


def test_a_browser_that_confirms_nothing_is_soon_sent_nothing(race):
    pupil = DistantPupil(race.loop, race.seat, one_way=0, confirms_after=1000)
    race.seat.attach(pupil)
    race.loop.run_until(lambda: race.loop.now >= 103)
    sent = len(pupil.sent)
    race.loop.run_until(lambda: race.loop.now >= 106)
    assert 0 < sent == len(pupil.sent)
