"""A school that has played every week for two years, mostly in Practice."""

import random
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path

from game.decks.card import Card
from game.decks.card_deck import CardDeck
from game.decks.own import OwnDeck, spelling
from game.decks.skills.catalogue import PATH
from game.minigames.duel.rules.curriculum import LEVEL_DECKS
from game.school.model import OPEN_EVENT, Entry, Mode, Play
from game.school.round_rows import to_row
from game.school.school import School
from game.school.storage import merging
from game.school.storage.row_format import new_id
from game.shell.turn import category

CLASS_SIZE = 25
SCHOOL_DAYS = [day for day in range(730, -1, -1) if day % 365 < 290]  # ago, with two summers off
SKILLS_LEARNT = 24  # in the two years
SET_SKILL = "table-8"


def _play(mode: Mode, options: dict[str, str], asked: list[tuple[str, str]], rng, **more) -> Play:
    times = accumulate(rng.randint(1_500, 5_000) for _each in asked)
    answers = [
        [deck, key, "56", rng.random() < 0.87, at]
        for (deck, key), at in zip(asked, times, strict=True)
    ]
    missed = [key for _deck, key, _given, right, _at in answers if not right]
    detail = {"v": 1, "answers": answers, "missed": missed, **more}
    score = (len(missed) - len(answers), answers[-1][-1], len(missed))
    kind = ("duel", mode, category(options), options)
    return Play(*kind, "finished", score, 60_000, mode == "contest", detail)


def _round(rng: random.Random, place: int, own: list[CardDeck]) -> Play:
    """Of ten rounds, six follow the path, one is a skill, two a teacher's deck and one a race."""
    kind, behind = rng.randrange(10), PATH[max(0, place - 14) : place + 1]
    if kind < 7:
        skills = rng.choices(behind, k=12) + [PATH[place]] * 8 if kind else [PATH[place]] * 20
        asked = [(skill.id, rng.choice(skill.keys)) for skill in skills]
        stars = {"stars": {rng.choice(behind).id: rng.randint(1, 3)}}
        settled = {"milestones": stars} if rng.random() < 0.25 else {}
        return _play("practice", {"deck": "path" if kind else skills[0].id}, asked, rng, **settled)
    if kind < 9:
        deck = rng.choice(own)
        asked = [(deck.id, key) for key in rng.sample(deck.keys, 12)]
        return _play("practice", {"deck": deck.id, "deck_name": deck.name}, asked, rng)
    asked = [("", rng.choice(pool)) for pool in rng.choices(LEVEL_DECKS["3"].pools, k=20)]
    return _play("contest", {"level": "3"}, asked, rng)


def _decks_of(school: School, week: int) -> list[CardDeck]:
    questions = tuple(Card(f"Question {week}.{n}", ("answer",)) for n in range(15))
    words = tuple(spelling(f"word{week}x{n}") for n in range(12))
    quiz = OwnDeck("", f"Quiz {week}", "questions", questions)
    spellings = OwnDeck("", f"Spellings {week}", "spellings", words, "en")
    return [CardDeck(school.decks.save(each)) for each in (quiz, spellings)]


def fill(folder: Path, pupils: int, rounds: int) -> None:
    """Every fortnight has a new quiz and new spellings. The last are set, with a times table."""
    rng, now = random.Random(1), datetime.now()
    with School(folder) as school:
        entries = [Entry(f"Pupil {n}", "García", f"Class {n // CLASS_SIZE}") for n in range(pupils)]
        ids = [player.id for player in school.players.add(entries)]
        own = {n: _decks_of(school, n) for n in {day // 14 for day in SCHOOL_DAYS}}
        rows = []
        for n in range(rounds):
            ago = SCHOOL_DAYS[len(SCHOOL_DAYS) * n // rounds]
            play = _round(rng, 3 + SKILLS_LEARNT * n // rounds, own[ago // 14])
            where = (OPEN_EVENT, school.store.pc_id, n + 1)
            rows.append(to_row(new_id(), *where, rng.choice(ids), play, now - timedelta(ago)))
        school.store.write(lambda db: merging.absorb(db, rows))
        for name in school.players.named_classes():
            for deck_id in (SET_SKILL, *(deck.id for deck in own[0])):
                school.assignments.set(deck_id, name, now=now - timedelta(4))
