"""Several seats in one process, over one school. Each has its own language, sound and turn."""

import gc
import threading
from collections import OrderedDict
from contextlib import ExitStack
from itertools import count, zip_longest

import pygame
import pytest

from game import i18n
from game.animals import FIRST_ANIMAL
from game.cli.wiring import add_seat
from game.engine.window import Display
from game.engine.worker import Worker
from game.minigames.contract import Round
from game.school.aliases import Alias
from game.school.model import Event
from game.school.people import passwords
from game.school.rules.register import name_order
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from game.shell.entry.welcome import Welcome
from game.shell.lobby import Lobby
from game.shell.upkeep import UPKEEP_MS, Upkeep
from game.ui import cache

ACCOUNTS = {"es": ("progra02", "slot33"), "gl": ("progra03", "pati22")}


class Sitter(Driver):
    """After each of their frames, every other seat has a frame, and then the PC its upkeep."""

    def send(self, *events, ms=0):
        super().send(*events, ms=ms)
        for seat in self.arcade.upkeep.seats:
            if seat is not self.app:
                seat.frame([], 0, draw=self.draws)
        self.arcade.upkeep.watch(ms)

    def settle(self):
        while self.app.worker.busy:
            self.send()


def sit(pc, language, *, draws=False):
    return Sitter(add_seat(pc, Display((640, 360)), language, 1, forgiving=False), draws=draws)


@pytest.fixture
def open_pc(tmp_path, monkeypatch, disk_on_the_loop):
    monkeypatch.setattr(cache, "_pictures", OrderedDict())
    monkeypatch.setattr(cache, "_pixels", 0)
    folders = (tmp_path / str(number) for number in count())
    with ExitStack() as stack:

        def open_one(*, inline=True):
            cache._pictures.clear()
            cache._pixels = 0
            school, worker = stack.enter_context(School(next(folders))), Worker(inline=inline)
            stack.callback(worker.finish)
            return Upkeep(school, worker)

        yield open_one


def visit(player, language):
    """Plays every game, and gives the text and the pixels of each screen on the way."""

    def look():
        player.wait(0.5)
        return player.reads(), hash(pygame.image.tobytes(player.app.display.surface, "RGB"))

    yield look()
    player.log_in(*ACCOUNTS[language])
    yield look()
    for game in ("duel", "words", "mines"):
        player.start(game, "classic")
        yield look()
        if game == "duel":
            while not player.sees(Round).over:
                bots.answer(player, right=False)
                yield look()
        else:
            bots.BOTS[game](player, lambda: None)
        bots.reach_results(player)
        yield look()
        player.click("lobby")
    player.click("album")
    yield look()


def test_two_seats_in_two_languages_each_see_what_they_would_alone(open_pc):
    alone = [list(visit(sit(open_pc(), code, draws=True), code)) for code in ACCOUNTS]
    pc = open_pc()
    visits = [visit(sit(pc, code, draws=True), code) for code in ACCOUNTS]
    spanish, galician = map(list, zip(*zip_longest(*visits), strict=True))
    assert [spanish, galician] == alone
    assert "Juegos" in spanish[0][0] and "Xogos" in galician[0][0]
    assert [len(pc.school.rounds.of_player(user)) for user, _secret in ACCOUNTS.values()] == [3, 3]
    assert i18n.language() == "en"


def test_one_seats_choices_reach_no_other_seat_nor_the_pc(player):
    pc, before = player.arcade.upkeep, player.reads()
    first, second = sit(pc, "en"), sit(pc, "en")
    focus, at_a_seat = second.screen.focus, second.reads()
    first.click("lang:ca", "sound", "motion")
    first.log_in()
    assert "Acaba" in first.reads() and first.app.sound.muted and first.app.reduced_motion
    for other in (player, second, sit(pc, "en")):
        assert other.reads() == (before if other is player else at_a_seat)
        assert other.arcade.turn is None
        assert other.sees(Welcome).focus == focus
        assert not other.app.sound.muted and not other.app.reduced_motion
    assert not pc.school.settings.get("muted") and not pc.school.settings.get("calm")
    player.click("lang:es")
    assert second.reads() == at_a_seat


def test_a_turn_runs_out_only_at_its_own_seat(open_pc):
    pc = open_pc()
    pc.school.events.start(Event(turn_seconds=60, language="ca"))
    early, late = sit(pc, "es"), sit(pc, "gl")
    early.log_in(*ACCOUNTS["es"])
    early.wait(40)
    late.log_in(*ACCOUNTS["gl"])
    late.click("language")
    for _second in range(30):
        early.wait(1)
        late.wait(1)
    assert early.arcade.turn is None and late.sees(Lobby)
    assert (early.app.locale.code, late.app.locale.code) == ("ca", "en")


def test_a_job_on_the_shared_thread_speaks_the_language_of_its_seat(open_pc):
    pc = open_pc(inline=False)
    players = [sit(pc, code) for code in ("es", "gl", "en")]
    for player in players:
        player.settle()
    for player in players:
        player.log_in("nobody", "wrong")
    for player in players:
        player.settle()
    expected = []
    for code in ("es", "gl", "en"):
        i18n.set_language(code)
        expected.append(i18n._("That name or password is not right."))
    assert [player.screen.problem for player in players] == expected and len({*expected}) == 3


def test_a_password_check_holds_up_no_other_seat(open_pc, monkeypatch):
    pc, others_done = open_pc(inline=False), threading.Event()
    monkeypatch.setattr(passwords, "matches", lambda *_both: others_done.wait(10))
    waiting, other = sit(pc, "en"), sit(pc, "en")
    waiting.settle()
    other.settle()
    waiting.log_in()
    other.click("new", "age:10-11", "ready")
    other.settle()
    assert other.sees(Lobby) and waiting.arcade.turn is None and waiting.app.worker.busy
    others_done.set()
    waiting.settle()
    assert waiting.sees(Lobby)


def test_a_race_that_every_seat_joins_costs_one_collection(open_pc, monkeypatch):
    pc, collections = open_pc(), []
    monkeypatch.setattr(gc, "collect", lambda: collections.append(True))
    for player in [sit(pc, "en") for _seat in range(5)]:
        player.click("new", "age:10-11", "ready")
        player.start("duel", "classic")
    assert len(collections) == 1


def test_the_pc_does_its_upkeep_once_and_only_when_no_seat_is_playing(open_pc, monkeypatch):
    pc, upkeeps = open_pc(), []
    monkeypatch.setattr(pc.school, "upkeep", lambda: upkeeps.append(True))
    playing, _idle, _also_idle = (sit(pc, "en") for _seat in range(3))
    playing.click("new", "age:10-11", "ready")
    playing.start("duel", "practice")
    pc.watch(UPKEEP_MS)
    assert not upkeeps
    playing.app.stop()  # the seat has gone
    playing.wait(5)
    assert len(upkeeps) == 1 and len(pc.seats) == 2


def test_players_are_sorted_by_their_names_in_the_language_of_whoever_asks(open_pc):
    players = open_pc().school.players
    for animal in range(8):
        players.register_alias(Alias(FIRST_ANIMAL + animal, animal), "es", "8-9")
    for code in ("en", "es"):
        with i18n.using(i18n.Locale(code)):
            assert players.all() == sorted(players.all(), key=name_order)


def test_an_added_seat_has_no_way_to_the_desk_or_out(open_pc):
    player = sit(open_pc(), "en")
    assert {"desk", "exit", "link"}.isdisjoint(player.names())
    player.press("escape")
    player.sees(Welcome)
