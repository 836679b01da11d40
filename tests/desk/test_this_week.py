from datetime import datetime, timedelta

import pypdf
import pytest

from game.decks.card import Card
from game.decks.skills.catalogue import BY_ID
from game.desk.common.screen import IDLE_TIMEOUT_S
from game.desk.home import Desk
from game.desk.week.page import ThisWeek
from game.desk.week.quiz_page import QuizPage
from game.desk.week.work import Audience, set_work
from game.school.model import OPEN_EVENT, Play
from game.shell.entry.welcome import Welcome
from tests.desk.conftest import CLASS_LIST

FOURTH = "4º Primaria"
TABLE = BY_ID["table-7"]
PLANTS = """What do roots take in? = water

Which part makes food?
a) The roots
b) The leaves *

Which part makes seeds?
a) The flower
b) The stem
"""


@pytest.fixture
def week(teacher):
    """This week's page, at the class of Carla, Dani and Eva."""
    teacher.drop(teacher.file("pupils.csv", CLASS_LIST))
    teacher.click("import", "week", f"choice:{FOURTH}")
    teacher.sees(ThisWeek)
    return teacher


def set_for(teacher, given):
    return [each.deck for each in teacher.school.assignments.of_player(teacher.pupil(given))]


def only_deck(teacher):
    (deck,) = teacher.school.decks.by_id().values()
    return deck


def paste(teacher, text):
    teacher.app.display.copy(text)
    teacher.press("ctrl+v")


def test_a_skill_is_set_within_five_presses_even_for_another_class(week):
    week.home()
    week.presses = 0
    week.click("week", "class", "choice:3º Primaria", "add", "skill:table-7")
    assert week.presses == 5
    assert "The 7 times table" in week.reads()
    assert (set_for(week, "Ana"), set_for(week, "Carla")) == (["table-7"], [])


def test_the_skills_on_view_are_those_of_the_classs_age(week):
    week.click("class", "choice:2º ESO", "add")
    assert week.screen.band == "12-14"


def test_work_is_set_for_a_few_then_for_all_and_taken_off(week):
    eva = week.pupil("Eva")
    week.click("add", "for", f"player:{eva.id}", "done", "skill:table-2")
    assert (set_for(week, "Eva"), set_for(week, "Dani")) == (["table-2"], [])
    week.click("work:table-2", "choice:pupils", "all")
    assert set_for(week, "Eva") == set_for(week, "Dani") == ["table-2"]
    week.click("work:table-2", "choice:take-off")
    assert set_for(week, "Eva") == []


def test_new_work_replaces_only_earlier_weeks_work_of_its_kind(week):
    school, monday = week.school, datetime(2026, 11, 2, 9)
    week.click("add", "tab:spellings", "type")
    week.type("because")
    week.click("done")
    set_work(school, only_deck(week).id, Audience(FOURTH), monday)
    set_work(school, "table-2", Audience(FOURTH, [week.pupil("Eva").id]), monday)
    set_work(school, "table-6", Audience(FOURTH), monday)
    assert not set_work(school, "table-7", Audience(FOURTH), monday + timedelta(days=4))
    (old,) = set_work(school, "table-8", Audience(FOURTH), monday + timedelta(days=7))
    assert old.name == "The 6 times table"
    assert set(set_for(week, "Eva")) == {only_deck(week).id, "table-2", "table-7", "table-8"}


def test_with_no_class_list_work_is_set_for_everyone(teacher):
    teacher.click("week", "add", "skill:table-7")
    guest = teacher.school.players.need("progra02")
    assert [each.deck for each in teacher.school.assignments.of_player(guest)] == ["table-7"]


def test_typed_questions_are_previewed_mended_and_set(week):
    week.click("add", "tab:questions", "type")
    paste(week, PLANTS)
    week.click("read")
    shown = week.reads()
    assert "2 questions · 1 was left out" in shown and "Right: The leaves" in shown
    week.click("left-out:0", "save")
    assert "It has no right answer." in week.reads()  # nothing is guessed
    week.click("right:0", "save", "card:0", "remove", "done")
    week.sees(ThisWeek)
    assert set_for(week, "Eva") == [only_deck(week).id]
    assert only_deck(week).cards == (
        Card("Which part makes food?", ("The leaves",), ("The roots", "The leaves")),
        Card("Which part makes seeds?", ("The flower",), ("The flower", "The stem")),
    )


def test_a_question_with_no_wrong_answer_is_typed(week):
    week.drop(week.file("Plants.txt", PLANTS))
    week.click("add")
    week.type("What is H2O?")
    week.retype("answer:0", "water")
    week.click("save")
    assert only_deck(week).cards[-1] == Card("What is H2O?", ("water",))


def test_what_was_typed_outlasts_the_desks_time_out(week):
    week.click("add", "tab:questions", "type")
    paste(week, PLANTS)
    week.wait(IDLE_TIMEOUT_S + 60)
    week.sees(Welcome)
    week.unlock()
    week.click("week", "add", "tab:questions", "type", "read")
    assert len(only_deck(week).cards) == 2


def test_a_file_with_nothing_to_use_is_refused_and_leaves_nothing(week):
    week.drop(week.file("quiz.xml", "<?xml version='1.0'?><quiz><question/></quiz>"))
    assert "GIFT" in week.reads()
    assert not week.school.decks.by_id()


def test_a_file_brought_twice_is_one_quiz_and_another_of_its_name_is_a_second(week):
    for text in PLANTS, PLANTS, "Is moss a plant? = yes\nIs mould a plant? = no\n":
        week.drop(week.file("Plants.txt", text))
        week.click("back")
    assert {deck.name for deck in week.school.decks.by_id().values()} == {"Plants", "Plants (2)"}


def test_a_colleague_opens_a_saved_quiz(week, new_pc):
    week.drop(week.file("Plants.txt", PLANTS))
    saved = week.save("more", "choice:export")
    colleague = new_pc("b")
    colleague.click("week", "add", "tab:questions", "file", f"item:{saved.name}")
    theirs = colleague.sees(QuizPage).deck
    assert (theirs.name, theirs.cards) == ("Plants", only_deck(week).cards)


def test_a_deleted_quiz_is_no_longer_set(week):
    week.drop(week.file("Plants.txt", PLANTS))
    week.click("done", f"work:{only_deck(week).id}", "choice:edit", "more", "choice:delete", "yes")
    assert week.sees(ThisWeek).work == []


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("is, don't, February, well-known", ["is", "don't", "February", "well-known"]),
        ("Week 6\n1. Because\n2. Internationalisation", ["because", "internationalisation"]),
    ],
)
def test_spellings_are_kept_as_they_are_spelt(week, typed, words):
    week.click("add", "tab:spellings", "type")
    paste(week, typed)
    week.click("done")
    if "ok" in week.names():
        assert "Week 6" in week.reads()
        week.click("ok", "done")
    assert [card.prompt for card in only_deck(week).cards] == words
    assert set_for(week, "Eva") == [only_deck(week).id]


def test_spellings_go_to_a_colleague_and_back(week, new_pc):
    week.click("add", "tab:spellings", "type")
    week.type("list, árbol, Monday, it's")
    week.click("done")
    week.click(f"work:{only_deck(week).id}", "choice:edit")
    saved = week.save("export")
    colleague = new_pc("b")
    colleague.click("week", "add", "tab:spellings", "file", f"item:{saved.name}", "use", "done")
    assert only_deck(colleague).cards == only_deck(week).cards


def test_an_event_is_started_and_ended_and_the_home_keeps_six_cards(week):
    assert week.next_step == "week"
    assert sum(week.widget(name).box.h > 150 for name in week.names()) == 6
    week.click("event", "new", "more", "aliases", "done", "done")
    event = week.arcade.event
    week.click("week")
    assert "An event is on" in week.reads()
    week.go("end", "yes")
    week.sees(Desk)
    assert week.arcade.event.id == OPEN_EVENT and week.arcade.event.aliases
    assert week.school.events.get(event.id) == event


def test_progress_follows_the_class_and_new_rounds_and_is_printed(week):
    week.click("add", "skill:table-7")
    assert "Got it: 0 of 3 · Played: 0" in week.reads() and "print" not in week.names()
    answers = [["table-7", key, "", True, 3000 * n] for n, key in enumerate(TABLE.keys, 1)]
    kind = ("duel", "practice", "deck=table-7", {"deck": "table-7"}, "finished")
    play = Play(*kind, (-12, 1, 0), 1, False, {"answers": answers})
    week.school.rounds.save(week.pupil("Carla").id, play)
    week.wait(6)
    assert "Got it: 1 of 3 · Played: 1" in week.reads()
    week.click("work:table-7", "choice:who")
    assert [(pupil.given, work.state) for pupil, work in week.screen.work] == [
        ("Dani", "Not played"),
        ("Eva", "Not played"),
        ("Carla", "Has got it"),
    ]
    colours = [each.colour for each in week.screen.widgets() if each.name.startswith("player:")]
    assert colours[0] == colours[1] != colours[2]
    week.click("back")
    assert len(pypdf.PdfReader(week.save("print")).pages) == 1 + 3
    week.click("class", "choice:3º Primaria")
    assert "No rounds to go by yet." in week.reads()


def test_an_ordinary_day_is_not_called_a_maths_day(week):
    week.app.show(week.arcade.welcome(week.arcade))
    week.send()
    assert "Time to play!" in week.reads() and "World Maths Day" not in week.reads()
