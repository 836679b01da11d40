"""How often pupils of three speeds win a Contest duel, played through the real loop.

python -m tools.bench.simulate_races
"""

import random
import tempfile
from pathlib import Path

from game.cli.wiring import unseen_arcade
from game.minigames.duel.race_round import RaceRound
from game.school.school import School
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from game.shell.lobby import enter_lobby

PUPILS = {2: 0.03, 4: 0.10, 7: 0.10}  # seconds an operation, and the share of wrong answers
RACES = 10


def simulate(folder: Path, each: int, seed: int) -> tuple[dict[int, list[list[bool]]], float]:
    """For each speed, every pupil's wins in order; and the share of rivals that were replays."""
    rng = random.Random(seed)
    with School(folder) as school:
        player = Driver(unseen_arcade(school, seed=seed), draws=False)
        speeds = [seconds for seconds in PUPILS for _pupil in range(each)]
        pupils = [
            (school.players.register(f"Runner {n}", 0, "es", "10-11", ""), seconds, list[bool]())
            for n, seconds in enumerate(speeds)
        ]
        replays = []
        for _race in range(RACES):
            for pupil, seconds, wins in rng.sample(pupils, len(pupils)):
                enter_lobby(player.arcade, pupil)
                player.send()
                player.start("duel", "contest")
                duel = player.sees(RaceRound)
                while not duel.over:
                    thinks = round(seconds * rng.lognormvariate(-0.045, 0.3), 2)
                    bots.answer(player, thinks, right=rng.random() >= PUPILS[seconds])
                wins.append(duel.result().outcome == "won")
                replays += [rival.person is not None for rival in duel.runner.rivals]
                bots.reach_results(player)
    by_speed = {speed: [wins for _p, its, wins in pupils if its == speed] for speed in PUPILS}
    return by_speed, sum(replays) / len(replays)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        by_speed, replays = simulate(Path(folder), each=60, seed=1)
    print(
        "| Pupil | Races won | First races won | Pupils who won 3 to 6 of 10 |\n|---|---|---|---|"
    )
    for seconds, pupils in by_speed.items():
        won = sum(map(sum, pupils)) / RACES / len(pupils)
        first = sum(wins[0] for wins in pupils) / len(pupils)
        in_band = sum(3 <= sum(wins) <= 6 for wins in pupils) / len(pupils)
        who = f"{seconds} s, {PUPILS[seconds]:.0%} wrong"
        print(f"| {who} | {won:.0%} | {first:.0%} | {in_band:.0%} |")
    print(f"\n{replays:.0%} of the rivals were replays.")


if __name__ == "__main__":
    main()
