"""An ordinary lesson in the middle of a soak: the path, a teacher's decks, and a team game."""

from collections import Counter
from collections.abc import Sequence

from game.decks.own import OwnDeck, spelling
from game.desk.hall.team_game.rules import TeamStep
from game.desk.hall.team_game.screen import TeamGameScreen
from game.minigames.duel.card import CardRound
from game.school.model import OPEN_EVENT, Player
from game.selfcheck import bots
from game.selfcheck.driver import expect
from game.shell.entry.secret import ChooseSecret
from game.shell.lobby import Lobby
from game.shell.supervisor import TEACHER_GONE_MS
from tools.qa import soak_hall
from tools.qa.soak_room import SoakRoom, Watched
from tools.qa.tours import set_work
from tools.qa.tours.path import SECRET

PATH, SECRETS = "Rounds on the path", "Secret pictures chosen"
QUESTIONS, SPELLINGS = "Rounds of a teacher's questions", "Rounds of spellings"
TEAM_GAMES = "Team games"
COVERS = (PATH, SECRETS, QUESTIONS, SPELLINGS, TEAM_GAMES)


class Lessons:
    """Each one sets the event aside, and gives it back."""

    def __init__(self, room: SoakRoom, covered: Counter[str]) -> None:
        self.room, self.school, self.covered = room, room.main.school, covered
        plants = OwnDeck("", "Plants", "questions", set_work.PLANTS)
        words = OwnDeck("", "Tildes", "spellings", tuple(map(spelling, set_work.WORDS)), "es")
        self.decks = {
            QUESTIONS: self.school.decks.save(plants).id,
            SPELLINGS: self.school.decks.save(words).id,
        }

    def give(self, pupils: Sequence[Player], inputs: int) -> None:
        """One pupil for each station."""
        room, event = self.room, self.school.events.current().id
        self._choose(OPEN_EVENT)
        for pc, pupil in zip(room.stations, pupils, strict=True):
            room.seat(pc, pupil)
            self._walk_the_path(pc)
            self._do_set_work(pc, pupil)
        self._play_in_teams(inputs // 4)
        for pc in room.stations:
            pc.let_loose(inputs // 2)
        room.clear_all()
        for work in self.school.assignments.all():
            self.school.assignments.take_off(work)
        self._choose(event)

    def _choose(self, event_id: str) -> None:
        self.school.events.choose(event_id)
        pcs = self.room.pcs
        self.room.until(lambda: all(pc.arcade.event.id == event_id for pc in pcs), "the event")

    def _walk_the_path(self, pc: Watched) -> None:
        pc.click("go")
        bots.play_duel(pc, lambda: None)
        self.covered[PATH] += 1
        self._back_to_the_lobby(pc)

    def _do_set_work(self, pc: Watched, pupil: Player) -> None:
        for deck in self.decks.values():
            self.school.assignments.set(deck, pupil.school_class)
        self.room.until(lambda: len(pc.sees(Lobby).work) == len(self.decks), "the set work")
        for kind, deck in self.decks.items():
            pc.click("week", f"practise:{deck}")
            while not pc.sees(CardRound).over:
                if "cover" in pc.names():
                    pc.click("cover")
                set_work.answer(pc, right=self.room.rng.random() < 0.8)
            self.covered[kind] += 1
            self._back_to_the_lobby(pc)

    def _back_to_the_lobby(self, pc: Watched) -> None:
        bots.reach_results(pc)
        pc.wait(1)
        pc.press("escape")
        if isinstance(pc.screen, ChooseSecret):
            pc.click(*SECRET, "done", *SECRET)
            self.covered[SECRETS] += 1
        pc.sees(Lobby)

    def _play_in_teams(self, inputs: int) -> None:
        """The teacher plays a whole game and starts another, which is left to the monkey."""
        room, main = self.room, self.room.main
        soak_hall.open_hall(room, "team-game")
        main.click(f"deck:{self.decks[QUESTIONS]}", f"teams:{room.rng.randint(2, 4)}", "next")
        game = main.sees(TeamGameScreen).game
        while game.now.step is not TeamStep.OVER:
            main.wait(2)
            room.tick()
            main.click("next", "team:1", "next")
        expect(game.winners == [0], "the team that had them all to win")
        self.covered[TEAM_GAMES] += 1
        main.click("again", "next")
        main.has_pin = False
        main.wait(TEACHER_GONE_MS / 1000 + 1)
        main.let_loose(inputs)
        room.clear(main)
