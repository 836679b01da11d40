import pytest

from game.decks.card import Card
from game.decks.own import OwnDeck
from game.desk.hall.race_screen import RaceScreen
from game.desk.hall.start_line import StartLine
from game.desk.week.page import ThisWeek
from game.minigames.duel.review import RaceReview
from game.school.model import OPEN_EVENT
from game.selfcheck import bots
from tools.qa.tours.set_work import answer

CAPITALS = {"Peru": "Lima", "Cuba": "Havana", "Chile": "Santiago", "Mali": "Bamako"}
CARDS = tuple(Card(land, (city,), tuple(CAPITALS.values())) for land, city in CAPITALS.items())


def race(room, deck, way):
    """Set a deck for 4A, and race it from the This week page, on two stations."""
    room.school.events.choose(OPEN_EVENT)
    room.main.arcade.apply_event()
    room.school.assignments.set(deck, "4A")
    stations = room.link_up(2)
    room.open_desk()
    room.main.app.push(ThisWeek(room.main.arcade))
    room.main.send()
    room.main.click("choice:4A", "play", f"choice:{way}")
    start_line = room.main.sees(StartLine)
    for pc, name in zip(stations, ("Ana", "Brais"), strict=True):
        room.sign_in(pc, name)
    room.until(lambda: len(start_line.racers) == 2)
    room.start(stations)
    return stations


def test_a_class_races_a_teachers_questions_and_goes_over_the_most_missed(room):
    deck = room.school.decks.save(OwnDeck("", "Capitals {0} 100%", "questions", CARDS))
    ana, brais = race(room, deck.id, "race")
    hall = room.main.sees(RaceScreen)
    assert hall.show.limit * 1000 == ana.arcade.round.race.length.ms > 60_000
    assert "Capitals {0} 100%" in room.main.reads()
    for pc, unknown in ((ana, {"Mali"}), (brais, {"Mali", "Peru"})):
        race_round = pc.arcade.round
        while not race_round.over:
            asked = race_round.race.question
            answer(pc, right=asked.prompt not in unknown)
        pc.wait(3)
    room.shows(room.main, "Ana S. wins!")
    room.main.click("continue")
    review = room.main.sees(RaceReview)
    assert [(m.question.prompt, m.by) for m in review.missed] == [("Mali", 2), ("Peru", 1)]
    room.main.click("next", "next", "next", "next")
    room.main.sees(StartLine)
    assert not any(each.play.ranked for each in room.school.rounds.recent("duel", limit=9))


def test_a_race_keeps_its_deck_while_the_other_pcs_are_linked(room):
    room.school.events.choose(OPEN_EVENT)
    room.school.assignments.set("table-7", "4A")
    room.open_desk()
    room.main.app.push(ThisWeek(room.main.arcade))
    room.main.send()
    room.main.click("choice:4A", "play", "choice:team-race", "choice:pcs", "main")
    room.shows(room.main, "Start a race")
    room.main.click("done")
    start_line = room.main.sees(StartLine)
    assert (start_line.deck.id, start_line.way) == ("table-7", "2")


@pytest.mark.parametrize(("absent", "screen"), [((), RaceScreen), (("Carme",), StartLine)])
def test_a_race_starts_in_two_presses_unless_somebody_is_missing(room, absent, screen):
    room.school.events.choose(OPEN_EVENT)
    room.school.assignments.set("table-7", "4A", [room.ids[n] for n in ("Ana", "Brais", *absent)])
    for pc, name in zip(room.link_up(2), ("Ana", "Brais"), strict=True):
        room.sign_in(pc, name)
    room.until(lambda: sum(bool(seat.players) for seat in room.link.view.seats) == 2)
    room.open_desk()
    room.main.app.push(ThisWeek(room.main.arcade))
    room.main.send()
    room.main.click("choice:4A", "play", "choice:race")
    assert isinstance(room.main.screen, screen)


def test_teams_race_a_set_skill(room):
    ana, brais = race(room, "table-7", "team-race")
    assert len(room.link.view.race.teams) == 2
    assert {pc.arcade.round.question.skill for pc in (ana, brais)} == {"table-7"}
    for pc, right in ((ana, 5), (brais, 1)):
        for number in range(right + 3):
            bots.answer(pc, 0.5, right=number < right)
        pc.wait(2.5)
    room.shows(ana, "Your team wins!")
    assert "Can you beat that?" not in room.main.reads()
    room.main.click("continue")
    assert len(room.main.sees(RaceReview).missed) == 3
