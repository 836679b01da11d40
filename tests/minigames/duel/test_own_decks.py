from random import Random
from statistics import fmean

import pytest

from game.decks.card import Card
from game.decks.card_deck import CardDeck
from game.decks.own import OwnDeck, spelling
from game.decks.typed import aligned
from game.minigames.duel.review import most_missed
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.detail import to_detail
from game.minigames.duel.rules.rewards import race_stars
from game.minigames.duel.rules.runner import Runner
from game.minigames.duel.rules.study import Study
from game.minigames.values import Result


def quiz(options=4, prompt="Which of these is the part of a plant that does job", count=15):
    choices = tuple(f"choice {n}" for n in range(options))
    cards = tuple(Card(f"{prompt} {n}?", choices[:1], choices) for n in range(count))
    return CardDeck(OwnDeck("d", "Plants", "questions", cards))


def spellings(*words):
    return CardDeck(OwnDeck("d", "Words", "spellings", tuple(map(spelling, words)), "es"))


def race(context, deck, seed, *, knows, pace):
    """A pupil who takes `pace` times the reading time, and guesses what they do not know."""
    runner, rng = Runner(context(seed=seed, own_deck=deck)), Random(seed)
    while not runner.is_over:
        runner.tick(100)
        if question := runner.question:
            runner.tick(round(1000 * pace * question.seconds))
            pick = question.answer if rng.random() < knows else rng.choice(question.options)
            while runner.question and not runner.choose(pick):
                runner.tick(100)
    return runner


def stars_a_minute(runners):
    return 60_000 * sum(map(race_stars, runners)) / sum(each.now_ms for each in runners)


@pytest.mark.parametrize("options", [2, 4])
def test_guessing_at_once_loses_to_slow_reading_and_earns_stars_more_slowly(context, options):
    deck, seeds = quiz(options), range(60)
    guessers = [race(context, deck, seed, knows=0, pace=0) for seed in seeds]
    readers = [race(context, deck, seed + 100, knows=0.6, pace=1.3) for seed in seeds]
    ahead = fmean(g.race.run.score < r.race.run.score for g in guessers for r in readers)
    assert ahead < (0.12 if options == 2 else 0.02)
    assert fmean(each.won for each in guessers) < 0.05
    assert min(map(race_stars, readers)) >= 1
    assert stars_a_minute(guessers) < stars_a_minute(readers) / 2


def test_a_slow_reader_gets_to_the_end_however_long_the_questions_are(context):
    for deck in quiz(2, "Is"), quiz(6, "word " * 58):
        runner = race(context, deck, 1, knows=1, pace=1.4)
        assert runner.race.run.right == deck.length.questions >= 10


def test_an_option_cannot_be_chosen_before_it_could_have_been_read(context):
    study = Study(context("practice"), quiz())
    assert study.choose(study.question.answer) is None
    study.tick(1500)
    assert study.choose(study.question.answer).right


def test_a_class_races_the_same_questions_each_in_their_own_order(context):
    deck = quiz(count=200)
    runners = (Runner(context(seed=n, own_deck=deck, race="r", classmates=list)) for n in (1, 2))
    first, second = ([each.key for each in runner.race.questions] for runner in runners)
    assert first != second and sorted(first) == sorted(second)


def test_a_missed_question_comes_back_in_the_same_round(context):
    study = Study(context("practice"), quiz())
    while not study.is_over:
        study.tick(3000)
        study.choose(study.question.answer if study.answers else "choice 1")
        study.go_on()
    first, *rest = (answer.question.key for answer in study.answers)
    assert rest.index(first) == 3


@pytest.mark.parametrize(
    ("typed", "right"),
    [("pingüino", True), ("PINGÜINO", True), ("pingu\u0308ino", True), ("pinguino", False)],
)
def test_accents_count_in_a_spelling(context, typed, right):
    study = Study(context("practice"), spellings("pingüino"))
    study.type(typed)
    assert study.enter().right is right


def test_only_the_wrong_letters_are_marked():
    wrong = [(a, b) for a, b, same in aligned("murcielgo", "murciélago") if not same]
    assert wrong == [("e", "é"), ("", "a")]


def test_the_three_most_missed_count_each_pupil_once():
    deck = quiz()
    questions = [deck.question(key, Random(1)) for key in deck.keys]
    misses = [(0, 0, 0, 0, 1, 2), (1, 2, 3), (2, 3, 4), (2, 3)]
    answers = ([Answer(questions[n], "", False, 0) for n in each] for each in misses)
    found = most_missed([Result("finished", (), to_detail(each)) for each in answers], deck)
    assert [(deck.keys.index(each.question.key), each.by) for each in found] == [
        (2, 4),
        (3, 3),
        (1, 2),
    ]
