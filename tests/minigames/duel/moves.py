"""Plays the duel's rules with no screen."""

from game.minigames.duel.rules.runner import COUNTDOWN_MS, RacePhase, Runner
from game.selfcheck.bots import keys_for


def give(quiz, number, ms=0):
    quiz.tick(ms)
    for char in str(number):
        quiz.type(char)
    return quiz.enter()


def answer(quiz, ms=0, right=True):
    return give(quiz, keys_for(quiz.question, right=right), ms)


def started(context):
    runner = Runner(context)
    while runner.phase is RacePhase.WARM_UP:
        answer(runner, 3000)
    if runner.phase is RacePhase.COUNTDOWN:
        runner.tick(COUNTDOWN_MS)
    return runner


def race(context, count, wrong=(), ms=1000):
    runner = started(context)
    for number in range(count):
        answer(runner, ms, number not in wrong)
    return runner
