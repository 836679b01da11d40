"""Plays what a teacher has set: a skill, quizzes of every shape, and spellings."""

import random
from collections.abc import Iterator
from dataclasses import replace

from game.decks.card import MAX_OPTION, MAX_PROMPT, Card
from game.decks.own import OwnDeck, spelling
from game.desk.hall.race_screen import RaceScreen, Stretch
from game.desk.week.page import ThisWeek
from game.minigames.duel.card import CardRound
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.detail import to_detail
from game.minigames.duel.rules.race import Run
from game.school.model import Entry, Play
from game.selfcheck import bots
from game.selfcheck.driver import Driver
from tools.qa.tours.desk import GIVEN
from tools.qa.tours.room import full_room

CLASS = "Year 4"
PROSE = (
    "Las raíces de la planta absorben del suelo agua y sales minerales, que suben por el tallo. "
)
LONG = (PROSE * 4)[:MAX_PROMPT]
LONG_OPTIONS = tuple(
    f"{name}: {PROSE * 2}"[:MAX_OPTION]
    for name in ("Uno", "Dos", "Tres", "Cuatro", "Cinco", "Seis")
)
PLANTS = (
    Card(
        "Which part makes food?",
        ("Leaf",),
        ("Leaf", "Root", "Stem", "Flower"),
        "It catches the light.",
    ),
    Card("CO₂ + H₂O → sugar + ?", ("oxygen", "O2")),
    Card("Roots need 1/2 of x^2, {name} and %s 🌱", ("False",), ("True", "False")),
    Card("What do bees carry?", ("pollen",)),
)
LONGEST = (
    Card(LONG, LONG_OPTIONS[:1], LONG_OPTIONS, LONG.upper()),
    Card(LONG, LONG_OPTIONS[1:2], (), LONG),
)
WORDS = ("murciélago", "electroencefalograma", "Ávila", "ya", "pingüino")


def set_deck(player: Driver, deck: OwnDeck, school_class: str = CLASS) -> str:
    school = player.arcade.school
    saved = school.decks.save(deck)
    school.assignments.set(saved.id, school_class)
    player.wait(0.1)
    return saved.id


def answer(player: Driver, *, right: bool = True) -> None:
    """Read the teacher's question on show, and answer it by keyboard."""
    played = player.sees(CardRound)
    while not (played.quiz.may_answer or played.over):
        player.wait(0.25)
        if "go-on" in player.names():
            player.press("enter")
    if (question := played.question) and question.options:
        at = next(n for n, o in enumerate(question.options) if (o in question.answers) == right)
        player.type("abcdef"[at])
    elif question:
        word = question.answer
        player.type(f"{word if right else word[:2] + word[3:] + 'z'}\n")


def screens(player: Driver) -> Iterator[str]:
    school = player.arcade.school
    ana, leo = (school.players.add_one(Entry(name, "Souto", CLASS)) for name in ("Ana", "Leo"))
    plants = set_deck(player, OwnDeck("", "Plants", "questions", PLANTS))
    player.click("play", f"class:{CLASS}", f"pupil:{ana.id}", "yes")
    yield "week-one-piece"
    player.click("week")
    yield from _mistakes(player, "week-quiz", 3)
    while not player.sees(CardRound).over:
        answer(player)
    bots.reach_results(player)
    yield "week-results"
    player.click("numbers")
    yield "week-numbers"
    player.arcade.turn.offered_secret = True
    player.click("lobby")

    longest = set_deck(player, OwnDeck("", LONG[:60], "questions", LONGEST))
    words = set_deck(player, OwnDeck("", "Tildes", "spellings", tuple(map(spelling, WORDS)), "es"))
    school.assignments.set("table-7", CLASS)
    yield "week-lobby"
    player.click("week")
    yield "week-page"
    player.click(f"practise:{longest}")
    yield from _mistakes(player, "week-longest", 2)
    player.click("pause", "leave", "week", f"practise:{words}")
    yield "week-look"
    player.click("cover", "key:m", "key:u", "key:é")
    yield "week-write"
    player.click("key:enter")
    answer(player)
    yield from _mistakes(player, "week-spelling", 1)
    player.click("pause", "leave", "week", f"race:{longest}")
    yield "week-race-countdown"
    yield from _mistakes(player, "week-race", 2)
    player.click("pause", "leave", "yes", "week", f"pair:{plants}")
    player.click("play", f"class:{CLASS}", f"pupil:{leo.id}", "yes")
    player.wait(4)
    yield "week-pair"
    player.click("left:option:1", "right:option:2")
    yield "week-pair-answered"
    player.arcade.sign_out()
    player.send()
    yield from _with_the_class(player, plants)


def _with_the_class(player: Driver, deck: str) -> Iterator[str]:
    school = player.arcade.school
    school.players.add([Entry(name, "Rey", "4A") for name in GIVEN[:12]])
    school.assignments.set(deck, "4A")
    link = full_room(player, 11)  # with nobody absent, the race would start by itself
    player.app.push(ThisWeek(player.arcade))
    player.send()
    player.click("choice:4A", "play")
    yield "week-ways"
    player.click("choice:race")
    yield "week-start-line"
    player.click("start")
    hall = player.sees(RaceScreen)
    hall.clock = lambda: link.view.race.start + 20
    race, rng = link.view.race, random.Random(1)
    lanes = [lane._replace(done=rng.randrange(2, 8), goal=8) for lane in race.lanes]
    link.change(race=race._replace(lanes=tuple(lanes)))
    player.wait(1)
    yield "week-hall"
    for lane in lanes:
        questions = hall.deck.deal(rng)[:8]
        answers = [Answer(q, "", n < lane.done, 9000 * n) for n, q in enumerate(questions)]
        score, detail = Run.of(answers).score, to_detail(answers)
        play = Play("duel", "contest", "", {}, "finished", score, 70_000, False, detail)
        school.rounds.save(lane.player, replace(play, race=race.id))
    link.change(race=race._replace(lanes=tuple(lane._replace(finished=True) for lane in lanes)))
    while hall.stretch is not Stretch.OVER:
        player.wait(0.25)
    player.click("continue")
    yield "week-review"
    player.click("next")
    yield "week-review-told"


def _mistakes(player: Driver, name: str, count: int) -> Iterator[str]:
    for number in range(count):
        while not player.sees(CardRound).quiz.may_answer:
            player.wait(1)
            if "go-on" in player.names():
                player.click("go-on")
        yield f"{name}-{number}"
        answer(player, right=False)
        yield f"{name}-{number}-told"
