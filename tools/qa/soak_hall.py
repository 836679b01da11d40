"""What the teacher puts on the hall screen during a soak: live races and finals."""

import time
from collections.abc import Sequence

from game.desk.hall.finals_page import FinalsPage
from game.desk.hall.race_screen import RaceScreen, Stretch
from game.desk.hall.stage import FinalStage
from game.desk.hall.start_line import StartLine
from game.minigames.contract import Round
from game.minigames.duel.pair_round import PairRound
from game.minigames.duel.review import RaceReview
from game.school.model import Player
from game.school.people.passwords import LONGEST_WAIT
from game.selfcheck import bots
from game.selfcheck.driver import expect
from game.shell.pin import AskPin
from game.shell.supervisor import TEACHER_GONE_MS
from tools.qa.soak_room import SoakRoom, Watched

PIN = "739184620573"
MOST_HEATS = 20


def open_hall(room: SoakRoom, tile: str) -> None:
    main = room.main
    main.has_pin = True
    for _try in range(2):
        main.click("desk")
        main.type(f"{PIN}\n")
        if not isinstance(main.screen, AskPin):
            break
        main.wait(LONGEST_WAIT)  # the monkey has been guessing
        room.clear(main)
    main.click("hall", tile)


def _play(room: SoakRoom, pc: Watched, game: str) -> None:
    def halfway() -> None:
        pc.wait(room.rng.uniform(0.1, 3))  # or two bots would tie for ever
        room.tick()
        room.main.app.draw()

    (bots.PAIR_BOTS if isinstance(pc.screen, PairRound) else bots.BOTS)[game](pc, halfway)
    bots.reach_results(pc)
    pc.wait(1)
    pc.click("ok" if "ok" in pc.names() else "continue")  # the race's verdict may have come


def _start(room: SoakRoom, racers: Sequence[Watched]) -> RaceScreen:
    room.main.click("start")
    room.until(lambda: not isinstance(room.main.screen, StartLine), "Start to be taken")
    if "choice:fun" in room.main.names():
        room.main.click("choice:fun")
    room.until(lambda: all(isinstance(pc.screen, Round) for pc in racers), "the race to start")
    return room.main.sees(RaceScreen)


def _finish(room: SoakRoom, hall: RaceScreen) -> None:
    hall.clock = lambda: time.monotonic() + 300  # the racers' clocks have run far ahead of it
    room.until(lambda: hall.stretch is Stretch.OVER, "the hall to see the race end")
    room.main.wait(1)
    room.main.app.draw()
    room.main.click("continue")
    if isinstance(room.main.screen, RaceReview):
        room.main.click("back")


def race(room: SoakRoom, game: str, pupils: Sequence[Player], inputs: int) -> None:
    """Pupils race to the end. Then they race again, and the monkey takes all lanes but one."""
    open_hall(room, "race")
    line = room.main.sees(StartLine)
    room.main.click(f"game:{game}")
    for pc, pupil in zip(room.stations, pupils, strict=True):
        room.seat(pc, pupil)
    for monkeys in ([], room.stations[1:]):
        room.until(lambda: len(line.racers) == len(pupils), "everyone at the start line")
        hall = _start(room, room.stations)
        for pc in room.stations:
            if pc not in monkeys:
                _play(room, pc, game)
                continue
            for _burst in range(10):
                pc.let_loose(inputs // 10)
                room.tick()
            room.clear(pc)
        _finish(room, hall)
    room.clear_all()
    room.main.has_pin = False


def _call_final(room: SoakRoom, game: str, way: str) -> FinalStage:
    main = room.main
    open_hall(room, "finals")
    podiums = enumerate(main.sees(FinalsPage).podiums or ())
    found = [(len(p.prize.standings), n, p) for n, p in podiums if p.prize.division]
    ranked, number, podium = max(each for each in found if each[2].prize.game == game)
    main.turn_to(f"podium:{number}")
    if podium.final:
        main.click("choice:cancel", "yes", f"podium:{number}")
    size = 4 if ranked >= 4 and way == "knock-out" else 2
    main.click(f"choice:{size}", f"choice:{way}")
    main.has_pin = False  # finalists sit at this keyboard
    return main.sees(FinalStage)


def final(room: SoakRoom, game: str, way: str, inputs: int) -> None:
    """`way` is "knock-out" or "together". The monkey has the stage once the teacher has gone."""
    main, stage = room.main, _call_final(room, game, way)
    if way == "together":
        for pc, finalist in zip(room.stations, stage.final.finalists, strict=False):
            room.seat(pc, main.school.players.need(finalist))
    for _heat in range(MOST_HEATS):
        if (heat := stage.heat) is None:
            break
        if way == "together":
            hall = _start(room, room.stations[:2])
            for pc in room.stations[:2]:
                _play(room, pc, game)
            _finish(room, hall)
        else:
            main.click("start")
            _play(room, main, game)
        room.until(lambda: _has_moved_on(stage, heat), "the heat's results")
    expect(stage.bracket and stage.bracket.order, "the final to have a winner")
    room.clear(*room.stations)
    main.wait(TEACHER_GONE_MS / 1000 + 1)
    main.let_loose(inputs)
    room.clear_all()


def _has_moved_on(stage: FinalStage, played: object) -> bool:
    heat = stage.heat
    half_heard = heat and stage.final.together and len(heat.waiting) < 2
    return heat != played and not half_heard
