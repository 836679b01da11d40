"""The monkey at the teacher's desk, on data of its own. It may do anything that a teacher can."""

import random
from collections import Counter
from itertools import cycle
from typing import get_args

from game.desk.home import Desk
from game.desk.next_step import CardName
from tools.qa.soak_fence import Fence
from tools.qa.soak_room import SoakRoom, Watched
from tools.qa.tours.desk import fill_stick
from tools.qa.tours.staging import stage_event

CARDS = [*(place for place in get_args(CardName) if place != "play"), "tablets"]
SITTING = 5000  # inputs, before it gets new PCs: by then it may have erased or unlinked these
VISIT = 400


def soak_the_desk(fence: Fence, inputs: int, rng: random.Random) -> tuple[Counter[str], int, int]:
    """Returns the visits to each card, the inputs, and how many kinds of screen were seen."""
    fill_stick(fence.stick)
    visits, cards, done = Counter(dict.fromkeys(CARDS, 0)), cycle(CARDS), 0
    seen: set[str] = set()
    longest = min(VISIT, max(1, inputs // 10))
    for sitting, start in enumerate(range(0, inputs, SITTING)):
        with SoakRoom(fence, f"desk{sitting}", 1, rng) as room:
            (station,), goal = room.stations, min(SITTING, inputs - start)
            room.main.has_pin = station.has_pin = True
            stage_event(room.main.school)
            if sitting % 2 == 0:
                room.link_up()
                racer = rng.choice(room.main.school.players.in_class("3A"))
                room.seat(station, racer)  # so that a race can be started
            for visit, card in enumerate(cards, 1):
                visits[card] += _visit(room, room.main, card, min(longest, goal - room.inputs))
                if visit % len(CARDS) == 0:
                    _visit(room, station, "pcs", min(longest, goal - room.inputs))
                if room.inputs >= goal:
                    break
            done += room.inputs
            seen |= set(room.seen)
        room.expect_no_stray_link()
    return visits, done, len(seen)


def _visit(room: SoakRoom, pc: Watched, card: str, inputs: int) -> bool:
    """Returns whether the card opened. A station's desk has only one."""
    pc.find_the_way_out()
    pc.app.push(pc.arcade.desk(pc.arcade))
    pc.send()
    if card in pc.names():
        pc.click(card)
    opened = not isinstance(pc.screen, Desk)
    for number in range(inputs):
        if len(pc.app.stack) > 1:
            pc.monkey.act()
        if number % 50 == 0:
            room.tick()
    pc.find_the_way_out()
    return opened
