"""Picks three rivals for a Contest race, so that any child wins a little under half of theirs.

It simulates many races from the player's recent answers. The share of those that would beat a rival
is the player's chance against it.
"""

import random
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from game.decks.deck import RaceLength
from game.minigames.duel.rules.answering import Answer, SavedAnswer, times
from game.minigames.duel.rules.detail import from_detail, had_company
from game.minigames.duel.rules.race import STRIKES, USUAL_LENGTH, Race, Run
from game.minigames.values import CONTEST, PRACTICE, Context
from game.person import Person

SIMULATED = 80
FAIR_CHANCE = 0.45
CLOSE_ENOUGH = 0.1
LONGEST_THINK = 1 / 3  # of a race
GUESS_WEIGHT = 20  # as much as this many real answers


class RecentForm(NamedTuple):
    """How the player has been doing lately."""

    answers: Sequence[tuple[int, bool]]  # how long each took, and whether it was right
    wins: Sequence[bool] = ()  # their last few Contest races


class Rival(NamedTuple):
    run: Run
    replay: int | None  # its place in the list of replays; a robot has none


class Opponent(NamedTuple):
    """A rival as the player meets it."""

    run: Run
    person: Person | None  # an alias; a robot and the PC have none


def timed(answers: Sequence[Answer | SavedAnswer]) -> list[tuple[int, bool]]:
    return [(ms, answer.right) for ms, answer in zip(times(answers), answers, strict=True)]


def recent_form(context: Context) -> RecentForm:
    races = [p for p in context.own if p.mode != PRACTICE and p.options == context.options]
    answers = [move for past in races[:3] for move in timed(from_detail(past.result.detail))]
    # Only races against rivals of our choosing say whether we have been choosing well.
    results = [p.result for p in races if p.mode == CONTEST and not had_company(p.result.detail)]
    wins = [result.outcome == "won" for result in results if result.outcome != "left"]
    return RecentForm(answers, wins[:10])


def line_up(context: Context, form: RecentForm, race: Race) -> list[Opponent]:
    # One replay of each other player, so that no alias runs in two lanes.
    by_alias = {
        past.person.name: Opponent(
            Run.of(from_detail(past.result.detail)[: race.length.questions]), past.person
        )
        for past in reversed(context.others)
        if past.result.outcome != "left"
    }
    replays = list(by_alias.values())
    runs = [replay.run for replay in replays]
    chosen = choose(form, runs, context.rng, race.length, strikes=race.strikes)
    return [Opponent(run, None) if at is None else replays[at] for run, at in chosen]


def choose(
    form: RecentForm,
    replays: Sequence[Run],
    rng: random.Random,
    length: RaceLength = USUAL_LENGTH,
    *,
    strikes: bool = True,
) -> list[Rival]:
    mistake_rate = _mistake_rate(form)
    simulated = [_simulate(form, mistake_rate, rng, length, strikes) for _ in range(SIMULATED)]
    simulated.sort(key=lambda run: run.score)
    scores = [run.score for run in simulated]
    chances = [bisect_left(scores, run.score) / SIMULATED for run in replays]
    # A run of losses earns an easier race, and a run of wins a harder one.
    owed = FAIR_CHANCE * len(form.wins) - sum(form.wins)
    hardest = min(0.88, max(0.08, FAIR_CHANCE + 0.35 * owed))
    rivals: list[Rival] = []
    for share_of_the_rest in (0, 0.45, 0.75):
        chance = hardest + (1 - hardest) * share_of_the_rest
        near = [
            number
            for number, its in enumerate(chances)
            if abs(its - chance) <= CLOSE_ENOUGH
            and 0 < its < 1
            and all(number != rival.replay for rival in rivals)
        ]
        if near:
            number = rng.choice(near)
            rivals.append(Rival(replays[number], number))
        else:
            rivals.append(Rival(simulated[int(chance * SIMULATED)], None))
    rng.shuffle(rivals)
    return rivals


def _mistake_rate(form: RecentForm) -> float:
    """Estimate the share of mistakes. With few answers it leans on a guess from their pace."""
    pace_ms = sum(ms for ms, _right in form.answers) / len(form.answers)
    guess = min(0.1, max(0.02, (pace_ms - 1200) / 30_000))
    mistakes = sum(not right for _ms, right in form.answers)
    return (mistakes + guess * GUESS_WEIGHT) / (len(form.answers) + GUESS_WEIGHT)


def _simulate(
    form: RecentForm, mistake_rate: float, rng: random.Random, length: RaceLength, strikes: bool
) -> Run:
    today = rng.uniform(0.92, 1.08)
    moves: list[tuple[int, bool]] = []
    now = wrong = 0
    while len(moves) < length.questions and (wrong < STRIKES or not strikes):
        took = min(rng.choice(form.answers)[0], LONGEST_THINK * length.ms)
        now += max(300, round(took * today * rng.uniform(0.85, 1.15)))
        if now >= length.ms:
            break
        right = rng.random() >= mistake_rate
        wrong += not right
        moves.append((now, right))
    return Run(tuple(moves))
