"""The players of a soak. Each takes a turn at one of the PCs, and then hands it to the monkey."""

from collections import Counter
from itertools import cycle, product

from game import i18n
from game.school.model import Division, Entry, Event, Player
from game.selfcheck import bots
from game.shell.album.page import Album
from game.shell.lobby import Lobby
from game.shell.pin import lock_kiosk
from game.shell.results.pair import PairResults
from tools.qa import soak_hall, soak_lesson
from tools.qa.monkey import SIZES
from tools.qa.soak_room import SoakRoom, Watched

CLASS_SIZE = 25
PAIR_EVERY = 7  # turns
WAYS_IN = ("Pupils from a class list", "Sign-ups by picture", "Sign-ups by nickname")
FINALS = {"knock-out": "Knock-out finals", "together": "Finals all at once"}
PAIRS, STICKERS, ALBUMS = "Rounds for two players", "Stickers won", "Albums opened"


class Day:
    def __init__(self, room: SoakRoom, players: int) -> None:
        self.room, self.rng = room, room.rng
        self.covered = Counter(dict.fromkeys((*WAYS_IN, PAIRS, STICKERS, ALBUMS), 0))
        self.covered.update(dict.fromkeys((*FINALS.values(), *soak_lesson.COVERS), 0))
        self.pupils = self._set_up(max(4, players // 2))
        self.games = games = room.main.arcade.games
        pairs = [(game.id, mode) for game in games.values() for mode in game.modes]
        plans = list(product(pairs, i18n.LANGUAGES, SIZES))
        self.plans = cycle(self.rng.sample(plans, len(plans)))
        self.races = cycle(self.rng.sample(list(games), len(games)))
        self.finals = cycle(FINALS)
        self.lessons = soak_lesson.Lessons(room, self.covered)

    def _set_up(self, pupils: int) -> list[Player]:
        room, school = self.room, self.room.main.school
        school.pin.set(soak_hall.PIN)
        for number in range(len(room.pcs)):
            school.players.register(f"Monkey{number}", 0, "un", "10-11", "")
        school.players.add(
            [Entry(f"Pupil{n}", "Souto", f"{n // CLASS_SIZE}A") for n in range(pupils)]
        )
        ages = Division("all", "10-11", tuple(school.players.classes()), {"duel": {"level": "3"}})
        school.events.start(Event(tries=3, divisions=(ages,)))
        room.link_up()
        lock_kiosk(room.main.arcade)
        room.link.lock(True)
        room.until(lambda: all(pc.arcade.kiosk for pc in room.pcs), "every PC to lock")
        by_name = {player.given: player for player in school.players.all()}
        return [by_name[f"Pupil{n}"] for n in range(pupils)]

    def _get_in(self, pc: Watched, number: int) -> None:
        """Every other player is on a class list, and the rest sign up."""
        way = WAYS_IN[0 if number % 2 else 1 + number // 2 % 2]
        if way == WAYS_IN[0]:
            self.room.pick_name(pc, self.pupils[number // 2])
        elif way == WAYS_IN[1]:
            pc.click("new", "age:8-9", "surprise", "ready")
        else:
            pc.click("new", "age:12-14")
            pc.type(f"Guest {'x' * (number % 3)}{number:b}\n")
        self.room.be_let_in(pc, lambda: pc.arcade.turn)
        self.covered[way] += 1

    def turn(self, number: int, inputs: int) -> None:
        """One whole round by a player, and then the monkey in three places."""
        room, ((game, mode), language, size) = self.room, next(self.plans)
        place = number % len(room.pcs)
        pc, paired = room.pcs[place], number % PAIR_EVERY == 1
        pc.resize(size)
        pc.click(f"lang:{language}")
        self._get_in(pc, number)
        if paired:
            game, mode = "duel", self.rng.choice(("classic", "contest"))
            self._start_pair(pc, game, mode)
        else:
            pc.start(game, mode)
        (bots.PAIR_BOTS if paired else bots.BOTS)[game](pc, lambda: None)
        self._read_results(pc)
        # Mostly at a common size: at 4K the drawing alone would take an hour.
        pc.resize(self.rng.choice(SIZES[:4]))
        pc.let_loose(inputs // 10)
        for go in range(3):
            if not isinstance(pc.screen, Lobby):
                room.clear(pc)
                pc.log_in(f"Monkey{place}", "")
                room.be_let_in(pc, lambda: pc.arcade.turn)
            if paired and go == 0:
                self._start_pair(pc, game, mode)
            else:
                pc.start(game, mode)
            pc.let_loose(inputs // 4)
        room.clear(pc)
        pc.let_loose(inputs - inputs // 10 - 3 * (inputs // 4))
        room.clear_all()

    def _start_pair(self, pc: Watched, game: str, mode: str) -> None:
        pc.click(f"game:{game}", f"mode:{mode}", "pair")
        first = pc.arcade.turn and pc.arcade.turn.player.id
        self.room.pick_name(pc, self.rng.choice([p for p in self.pupils if p.id != first]))
        self.room.be_let_in(pc, lambda: pc.arcade.partner)
        pc.click("play")

    def _read_results(self, pc: Watched) -> None:
        results = bots.reach_results(pc)
        self.covered[PAIRS] += isinstance(results, PairResults)
        self.covered[STICKERS] += sum(len(each.new_stickers) for each in results.reports)
        pc.wait(1)
        if album := next((name for name in pc.names() if name.startswith("album")), None):
            pc.click(album)
            pc.sees(Album)
            self.covered[ALBUMS] += 1
            pc.press("escape")

    def show(self, inputs: int) -> None:
        """A live race, a final in the same game, and a lesson. Games and ways come in turn."""
        game, way = next(self.races), next(self.finals)
        racers = self.rng.sample(self.pupils, len(self.room.stations))
        soak_hall.race(self.room, game, racers, inputs)
        soak_hall.final(self.room, game, way, inputs // 4)
        self.covered[FINALS[way]] += 1
        self.lessons.give(racers, inputs)

    def idle_until(self, ms: float) -> None:
        for pc in self.room.pcs:
            pc.wait(max(0, ms - pc.clock_ms) / 1000)
        self.room.clear_all()
