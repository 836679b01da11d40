"""How long the worker takes over the lobby, and over a round's prizes, after 2,000 rounds."""

import datetime
import itertools
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from game.minigames.catalogue import GAMES
from game.minigames.duel.rules.drill import Drill
from game.minigames.values import PRACTICE
from game.school.model import Entry, Player
from game.school.school import School
from game.shell.album import stickers
from game.shell.path.progress import read_progress
from game.shell.play import report
from game.shell.play.preparing import prepare
from game.shell.turn import Preferences
from game.things import THINGS
from tools.bench import storage

ROUNDS, ROUNDS_A_DAY = 2_000, 4
DUEL = GAMES[0]


def practise(school: School, pupil: Player, rng: random.Random) -> None:
    """Play and save one round with the tutor, with nine answers in ten right."""
    who = prepare(
        school, DUEL, PRACTICE, pupil, Preferences("", None, {}), seed=rng.getrandbits(40)
    )
    drill = Drill(who.context)
    while not drill.is_over:
        drill.go_on()
        assert drill.question
        drill.tick(rng.randint(1500, 5000))
        for char in drill.question.answer.replace("−", "-") if rng.random() < 0.9 else "999":
            drill.type(char)
        drill.enter()
    school.rounds.save(pupil.id, report.as_play(DUEL, who, drill.result()))


def measure(rounds: int = ROUNDS) -> dict[str, float]:
    """Milliseconds. All the rounds are duels, which hold the most: Practice and races in turn."""
    rng, start = random.Random(1), datetime.datetime(2030, 1, 1, 9)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with School(folder) as school:
            pupil = school.players.add_one(Entry("Ana", "Souto", "Year 6"))
            for number in range(rounds // 2):
                now = start + datetime.timedelta(days=2 * number // ROUNDS_A_DAY)
                school.rounds.now = itertools.repeat(now).__next__
                practise(school, pupil, rng)
                school.rounds.save(pupil.id, replace(storage.duel(rng), stars=3))
            for thing in THINGS.values():
                if thing.price <= school.belongings.stars_left(pupil.id):
                    school.belongings.buy(pupil.id, thing)
        with School(folder) as school:
            school.rounds.now = itertools.repeat(now).__next__
            who = prepare(school, DUEL, "contest", pupil, Preferences("10-11", None, {}), seed=1)

            def lobby() -> object:
                return read_progress(school, GAMES, pupil, DUEL)

            return {
                "The lobby, first after opening": storage.median_ms(lobby, runs=1),
                "The lobby": storage.median_ms(lobby),
                "The album": storage.median_ms(
                    lambda: stickers.album(GAMES, school.rounds.of_player(pupil.id))
                ),
                "Saving a round, with its prizes": storage.median_ms(
                    lambda: report.save(school, DUEL, [(who, storage.duel(rng))])
                ),
            }


def main() -> None:
    print(f"| For a pupil with {ROUNDS:,} rounds | ms |\n|---|---:|")
    for name, ms in measure().items():
        print(f"| {name} | {ms:,.0f} |")
