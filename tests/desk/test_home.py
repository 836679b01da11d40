"""The six cards, the mark of the next step, and how few presses a first event takes."""

from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from pygame import MOUSEBUTTONDOWN, MOUSEBUTTONUP

from game.desk import home
from game.desk.common.dialogs import Choose
from game.desk.event.events import EventsPage
from game.school.school import School
from game.shell.entry.welcome import Welcome

EVERYONE = ("Ana", "Brais", "Carla", "Dani", "Eva", "Fiz")
TWO_CLASSES = "Name,Class\nAna Vidal,3º Primaria\nFiz Roca,2º ESO\n"


@pytest.fixture
def time_passes(monkeypatch):
    def move_on(**span):
        clock = SimpleNamespace(now=lambda: datetime.now() + timedelta(**span))
        monkeypatch.setattr(home, "datetime", clock)

    return move_on


def looks_again(teacher):
    teacher.go("this-pc")
    return teacher.next_step


def test_a_first_event_takes_at_most_twelve_presses(teacher):
    """From the welcome screen of a new PC to a locked kiosk, by the steps of the teacher's guide.

    Each click and each Enter is a press, and the digits of the PIN are not. The class list is one
    folder away. Counted this way, the first release's guide took 16, of which 3 saved an event
    file that it asked for even with one PC.
    """
    assert teacher.presses == 3  # the fixture opened the desk, and chose a PIN twice over
    (teacher.stick / "lists").mkdir()
    teacher.file("lists/pupils.csv", TWO_CLASSES)
    teacher.click("pupils", "item:lists", "item:pupils.csv", "import", "yes")
    assert "Ages 8 to 9: 3º Primaria · Ages 12 to 14: 2º ESO" in teacher.reads()
    teacher.click("done", "play", "choice:locked")
    assert teacher.presses <= 12
    teacher.sees(Welcome)
    assert teacher.arcade.kiosk and "play" in teacher.names()


def test_the_desk_is_six_cards_and_the_event_a_short_page(ready):
    cards = ["pupils", "event", "pcs", "hall", "prizes", "results"]
    assert ready.names() == [*cards, "tablets", "play", "end", "week", "this-pc", "back"]
    for words in ("6 in 3 classes", "Maths duel · Contest", "1 try · 2 age groups"):
        assert words in ready.reads()
    ready.click("event")
    assert len(ready.names()) <= 10


def test_the_next_step_on_one_pc_from_the_first_day_to_next_term(teacher, time_passes):
    assert teacher.next_step == "pupils"
    teacher.drop(teacher.file("pupils.csv", TWO_CLASSES))
    teacher.click("import", "cancel")
    assert teacher.next_step == "week"
    teacher.click("event", "new", "done")
    assert teacher.next_step == "play"
    for given, step in (("Ana", None), ("Fiz", "prizes")):
        teacher.record(given, 5)
        assert looks_again(teacher) == step
    teacher.click("prizes", "ceremony", "back")
    assert teacher.next_step == "results"
    time_passes(days=90)
    assert looks_again(teacher) == "event" and "End it, or start a new one" in teacher.reads()
    teacher.press("enter")
    teacher.sees(EventsPage)
    teacher.click("new", "done")
    assert teacher.next_step == "play"


def test_an_event_set_up_weeks_ahead_is_still_to_be_played(ready, time_passes):
    ready.click("play", "choice:unlocked")
    ready.unlock()
    time_passes(days=30)
    assert looks_again(ready) == "play"


def test_a_pupil_who_is_off_sick_does_not_hold_up_the_prizes(teacher, time_passes):
    names = [f"Ana{letter}" for letter in "abcdefghij"]
    teacher.set_up("First name,Class\n" + "".join(f"{name},3A\n" for name in names))
    for name in names[1:]:
        teacher.record(name, 5)
    assert looks_again(teacher) is None  # the last may be next in the queue
    time_passes(minutes=15)
    assert looks_again(teacher) == "prizes"


def test_a_class_with_no_age_group_comes_before_play(ready):
    ready.click("pupils", "add")
    ready.type("Zoe\nMas\nOwls\n")
    assert ready.next_step == "event" and "1 class has no age group" in ready.reads()
    ready.press("enter", "enter")
    ready.click("class:Owls")
    assert ready.next_step == "play"


def test_an_event_for_guests_needs_no_class_list(teacher):
    teacher.click("event", "new", "done")
    assert teacher.next_step == "play"
    teacher.click("event", "more", "guests")
    assert teacher.next_step == "pupils"


def test_the_next_step_with_results_in_copies(ready, new_pc):
    ready.click("event", "pcs", "choice:3", "done")
    assert ready.next_step == "pcs"
    copy, others = ready.export(), [new_pc("second"), new_pc("third")]
    for pc in others:
        pc.drop(copy)
    for given in EVERYONE:
        others[0].record(given, 5)
    others[1].record("Ana", 1)
    for pc, step in zip(others, ("pcs", "prizes"), strict=True):
        ready.drop(pc.export())
        assert ready.next_step == step


def test_the_cards_follow_results_as_they_arrive_and_leave_the_focus_alone(ready):
    ready.press("tab")
    focus = ready.screen.focus
    for given in EVERYONE:
        ready.record(given, 5)
    ready.wait(1.5)
    assert "6 have played" in ready.reads()
    assert (ready.next_step, ready.screen.focus) == ("prizes", focus)


def test_an_event_that_goes_on_after_a_holiday_can_still_be_changed(ready, time_passes):
    ready.record("Ana", 5)
    time_passes(days=20)
    looks_again(ready)
    ready.click("event", "event:1", "tries", "choice:3", "done", "play", "choice:unlocked")
    ready.unlock()
    assert ready.arcade.event.tries == 3 and ready.next_step is None


def test_results_that_are_not_being_saved_are_one_press_from_export(ready, monkeypatch):
    assert "export" not in ready.names()
    ready.record("Ana", 5)
    monkeypatch.setattr(School, "saving", False)
    assert ready.save("export").suffix == ".recreo"


def test_a_double_click_does_not_answer_the_question_that_it_opens(ready):
    ready.click("event")
    opener = ready.widget("turn").box
    ready.click("turn")
    answers = (widget.box.centre for widget in ready.screen.visible_widgets())
    point = next(filter(opener.contains, answers))  # where one lies over the other
    ready.press("escape")
    ready.click_at(point)
    ready.send(ms=150)
    ready.send(*(ready.mouse(kind, point, 1) for kind in (MOUSEBUTTONDOWN, MOUSEBUTTONUP)))
    ready.sees(Choose)
    assert ready.arcade.event.turn_seconds == 180
