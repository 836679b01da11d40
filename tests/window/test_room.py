"""A teacher and three pupils, each at a real window of their own, linked on loopback."""

import os
import socket
from pathlib import Path

from game.school.model import Division, Entry, Event
from game.school.school import School

PUPILS = {"Ana": 9, "Brais": 6, "Carme": 3}  # and how many each gets right


def test_four_windows_link_and_race(display, sit, folder, tmp_path):
    with School(folder) as school:
        school.players.add([Entry(name, "Souto", "4A") for name in PUPILS])
        ages = Division("d", "10-11", ("4A",), {"duel": {"level": "3"}})
        school.events.start(Event(modes={"duel": ("contest",)}, tries=1, divisions=(ages,)))
        school.pin.set("2580")
        ids = {player.given: player.id for player in school.players.all()}
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        loopback = {"RECREO_LOOPBACK": str(probe.getsockname()[1])}
    main = sit(display((1024, 768)), **loopback)
    main.sees("Welcome")
    main.click("desk")
    main.type("2580\n")
    main.click("pcs", "main")
    stations = {}
    for name in PUPILS:
        stations[name] = seat = sit(display((1024, 768)), "--data-dir", tmp_path / name, **loopback)
        seat.sees("Welcome")
        seat.click("link", "join:0")
        main.click("let-in")
    main.click("done", "hall", "race")
    for name, seat in stations.items():
        seat.click("play")
        seat.click(*({"class:4A"} & seat.now.buttons.keys()), f"pupil:{ids[name]}", "yes")
        seat.sees("Waiting")

    def picture(moment):
        if shots := os.environ.get("RECREO_SHOTS"):  # for a person to look at
            for number, seat in enumerate((main, *stations.values())):
                seat.x.screenshot(Path(shots, f"{moment}-{number}.png"))

    main.until(lambda now: now.racers == len(PUPILS))
    main.click("start")
    picture("count")
    for number in range(max(PUPILS.values()) + 3):
        for name, seat in stations.items():
            if number < PUPILS[name] + 3:
                now = seat.until(lambda now: getattr(now, "answer", None) is not None)
                seat.type(f"{now.answer + (number >= PUPILS[name])}\n")
        if number in (2, 7):
            picture(f"answer-{number}")
    main.until(lambda now: "continue" in now.buttons)
    picture("end")

    def podium():
        with School(folder, read_only=True) as school:
            prizes = school.rankings.prizes(school.events.current())
            return {s.player.given: -s.score[0] for prize in prizes for s in prize.standings}

    main.until(lambda now: podium() == PUPILS)
