"""Visits the screens of linked PCs. The link is a pretend one, which opens no socket."""

import random
import secrets
import time
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from game.desk.hall.race_screen import RaceScreen, Stretch
from game.desk.hall.start_line import StartLine
from game.desk.pcs.page import other_pcs
from game.desk.pcs.unlinked import JoinPage, SearchResult, UnlinkedPage
from game.desk.pupils.houses import HousesPage
from game.desk.tablets.page import TabletsPage
from game.link.joining import OtherSchool
from game.link.view import (
    FoundMain,
    Lane,
    LinkedPc,
    LiveRace,
    MainView,
    Problem,
    ProblemKind,
    RaceResult,
    RaceState,
    StationState,
    StationView,
    Tablet,
    Transport,
    WaitingPc,
)
from game.school.model import Play
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from game.shell.room.linked import use_link
from game.tablets.process import TabletsView
from game.ui import emoji
from tools.qa.tours.staging import stage_event


class PretendLink:
    """Shows whatever view it is given, and ignores every order but those about a race."""

    def __init__(self, view: MainView | StationView) -> None:
        self.view, self.is_main = view, isinstance(view, MainView)

    def change(self, **fields: object) -> None:
        self.view = self.view._replace(**fields)

    def claim(self, player: str) -> Future:
        free = Future()
        free.set_result("")
        return free

    def start_race(self, game: str, players: list[str], *, final="", options=None, **terms) -> str:
        name, lanes = secrets.token_hex(8), tuple(map(Lane, players))
        start = round(time.monotonic()) + 3  # whole, so that a test's seconds add to it exactly
        self.change(race=LiveRace(name, game, final, {}, tuple(players), start, {}, lanes, **terms))
        return name

    def set_race_state(self, state: RaceState, result: RaceResult | None = None) -> None:
        self.change(race=self.view.race._replace(state=state, result=result or RaceResult()))

    def advance(self, rng: random.Random) -> None:
        """Some of the racers get an answer right."""
        race = self.view.race
        lanes = (
            lane._replace(done=min(30, lane.done + (rng.random() < 0.3 + n % 7 / 12)), goal=30)
            for n, lane in enumerate(race.lanes)
        )
        self.change(race=race._replace(lanes=tuple(lanes)))

    tablets = None

    def finish(self, school: School) -> None:
        """Every racer's time is up, and their round has come."""
        race = self.view.race
        for n, lane in enumerate(race.lanes):
            score, level = (-lane.done, 50_000 + n, 0), {"level": "3"}
            play = Play(
                "duel", "contest", "level=3", level, "finished", score, 60_000, race.ranked, {}
            )
            school.rounds.save(lane.player, replace(play, race=race.id))
        lanes = tuple(lane._replace(finished=True) for lane in race.lanes)
        self.change(race=race._replace(lanes=lanes))

    def __getattr__(self, order: str):
        return lambda *details: None


def pictures() -> tuple[str, ...]:
    return tuple(f"link/{name}" for name in list(emoji.drawings("link"))[:3])


def full_room(player: Driver, count: int) -> PretendLink:
    """A main PC with a pupil at each of so many stations."""
    players = player.arcade.school.players
    pupils = [pupil.id for name in ("4A", "4B") for pupil in players.in_class(name)]
    pcs = tuple(
        LinkedPc(
            f"{n}", f"{n}", f"AULA-{n + 1:02}", Transport.NETWORK, True, 0, (pupil,), False, True
        )
        for n, pupil in enumerate(pupils[:count])
    )
    link = PretendLink(MainView(pictures(), True, ("192.168.1.20",), pcs=pcs))
    use_link(player.arcade, link)
    return link


def screens(player: Driver) -> Iterator[str]:
    stage_event(player.arcade.school)
    for part in (_joining, _main_pc, _tablets, _race, _station):
        yield from part(player)
        player.arcade.sign_out()
        player.send()


def _joining(player: Driver) -> Iterator[str]:
    player.app.push(UnlinkedPage(player.arcade))
    yield "link-choice"
    player.app.push(join := JoinPage(player.arcade))
    join.step = lambda: None  # it would search
    yield "link-looking"
    join.take(SearchResult([FoundMain("192.168.1.20", "", pictures(), "")], []))
    yield "link-join"
    player.click("help")
    yield "link-cannot-find"


def _main_pc(player: Driver) -> Iterator[str]:
    full_room(player, 0)
    player.app.push(other_pcs(player.arcade))
    yield "other-pcs-none"
    player.click("done")
    link = full_room(player, 22)
    pcs = list(link.view.pcs)
    pcs[4] = pcs[4]._replace(players=())
    pcs[13] = pcs[13]._replace(online=False, up_to_date=False, last_heard=time.time())
    link.change(pcs=tuple(pcs), waiting=(WaitingPc("a", "AULA-23"), WaitingPc("b", "AULA-24")))
    player.app.push(other_pcs(player.arcade))
    yield "other-pcs"
    link.change(waiting=(), problems=(Problem(ProblemKind.OTHER_MAIN, "AULA-02"),))
    link.change(folder=Path("recreo-share"), code="WMWM-4XTD")
    yield "other-pcs-taken-over"
    player.screen.ask_to_leave(OtherSchool(player.arcade.school), lambda: None)
    yield "other-school"
    player.click("cancel")
    player.click("pc:13")
    yield "other-pcs-one"
    player.click("cancel", "all")
    yield "other-pcs-all"
    player.click("cancel", "help")
    yield "other-pcs-help"


def _tablets(player: Driver) -> Iterator[str]:
    link, hosts = full_room(player, 0), ["192.168.100.120", "10.0.0.4"]
    url = "http://192.168.100.120:24712/#" + "Recreo-0" * 8
    tablets = SimpleNamespace(view=TabletsView(24712), hosts=lambda: hosts, url=lambda _host: url)
    tablets.let_in = tablets.put_out = lambda _which: None
    player.app.push(TabletsPage(player.arcade, link, tablets))
    yield "tablets-none"
    pupils = [(p.id,) for name in ("4A", "4B") for p in player.arcade.school.players.in_class(name)]
    seats = [Tablet(n, who if n < 13 else (), online=n != 5) for n, who in enumerate(pupils, 1)]
    link.change(tablets=tuple(seats[:14]), tablets_open=True, called="4A")
    tablets.view = TabletsView(24712, ("a", "b"))
    yield "tablets"
    link.change(tablets=tuple(Tablet(n, who) for n, who in enumerate(pupils[:32], 1)))
    tablets.view = TabletsView(24712)
    yield "tablets-a-class"
    player.click("tablet:3")
    yield "tablets-put-out"
    player.click("cancel", "all")
    yield "tablets-all"
    player.click("cancel", "help")
    yield "tablets-help"
    player.click("back")
    hosts.clear()
    yield "tablets-no-network"


def _race(player: Driver) -> Iterator[str]:
    player.app.push(StartLine(player.arcade, full_room(player, 0)))
    yield "race-empty"
    link, rng = full_room(player, 24), random.Random(1)
    player.app.replace(StartLine(player.arcade, link))
    link.change(called="4A")
    yield "race-gathering"
    player.click("start")
    yield "race-no-tries"
    player.click("choice:fresh")
    yield from _run(player, link, rng, "race")
    player.click("earlier")
    yield "race-earlier"
    player.click("back", "teams")
    yield "race-ways"
    player.click("choice:2")
    for teams in "tug", "lanes":
        yield f"race-{teams}-gathering"
        player.click("start")
        yield from _run(player, link, rng, f"race-{teams}")
        player.click("teams", "choice:4")
    player.app.replace(HousesPage(player.arcade))
    player.send()
    player.click("main")
    yield "houses"


def _run(player: Driver, link: PretendLink, rng: random.Random, name: str) -> Iterator[str]:
    player.wait(0.25)
    hall = player.sees(RaceScreen)
    hall.clock = lambda: link.view.race.start - 2.5
    yield f"{name}-countdown"
    for second in range(13, 53):
        hall.clock = lambda second=second: link.view.race.start + second
        if second < 37:
            link.advance(rng)
        player.wait(0.25)
        if second == 37:
            yield f"{name}-hall"
    yield f"{name}-last-seconds"
    player.click("stop")
    yield f"{name}-stop"
    player.click("cancel")
    link.finish(player.arcade.school)
    while hall.stretch is not Stretch.OVER:
        player.wait(0.25)
    yield f"{name}-won"
    player.click("continue")


def _station(player: Driver) -> Iterator[str]:
    arcade = player.arcade
    link = PretendLink(StationView(StationState.WAITING, name="AULA-07", pictures=pictures()))
    use_link(arcade, link)
    player.click("link")
    yield "station-waiting"
    link.change(state=StationState.NEEDS_CODE, needs_code=True, folder=Path("recreo-share"))
    yield "station-needs-code"
    link.change(state=StationState.OTHER_SCHOOL, needs_code=False, folder=None)
    yield "station-other-school"
    link.change(state=StationState.MAIN_AWAY, unsent=True)
    yield "station-away"
    player.click("done")
    link.change(state=StationState.LINKED, called="4A", gathering=True)
    yield "station-welcome"
    player.click("play")
    player.press("enter", "enter")
    yield "station-gathering"
    me = arcade.turn.player.id
    others = [pupil.id for pupil in arcade.school.players.in_class("4A")[5:8]]
    for game, goal in (("duel", 30), ("words", 3), ("mines", 90)):
        near = {me: tuple(Lane(who, goal * n // 5, goal) for n, who in enumerate(others, 1))}
        arcade.room.racing.clock = lambda: -2.5
        link.change(gathering=False, race=LiveRace(game, game, "", {}, (me,), 0, near))
        yield f"station-{game}-countdown"
        arcade.room.racing.clock = lambda: 0
        player.wait(0.25)
        if game == "duel":
            for _answer in range(9):
                bots.answer(player, 2)
        yield f"station-{game}"
        arcade.app.show(arcade.app.planned[0])
    link.change(gathering=True)
    yield "station-late"
    link.set_race_state(RaceState.DECIDED, RaceResult({me: 1}))
    yield "station-won"
    link.set_race_state(RaceState.VOID)
    yield "station-stopped"
