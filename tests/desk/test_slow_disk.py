"""What the teacher presses while a change is still being saved."""

import threading
from contextlib import contextmanager

from game.engine.worker import Worker
from game.school.model import Reason
from game.school.rules.wording import REASONS


@contextmanager
def held_up(teacher):
    """Nothing is saved until the block ends."""
    inline, worker, gate = teacher.app.worker, Worker(), threading.Event()
    teacher.app.worker = worker
    worker.submit(gate.wait)
    try:
        yield
    finally:
        gate.set()
        worker.finish()
        teacher.app.worker = inline
    while worker.deliver():
        teacher.send()


def test_the_next_page_starts_from_the_change_being_saved(ready):
    ready.click("event", "tries")
    with held_up(ready):
        ready.click("choice:2", "divisions")
        assert "class:2º ESO" not in ready.names()
    ready.click("class:2º ESO")
    event = ready.arcade.event
    assert (event.tries, event.division_of(ready.pupil("Fiz")).age_band) == (2, "8-9")


def test_fast_typing_is_saved_whole_without_a_write_for_each_letter(ready):
    ready.click("event", "name")
    ready.press("end")
    commits = ready.school.changes
    with held_up(ready):
        ready.type(" at Sea View")
        ready.arcade.sign_out()  # as when the teacher walks away
    ready.send()
    assert ready.arcade.event.name == "World Maths Day at Sea View"
    assert ready.school.changes - commits == 2


def test_a_password_being_saved_is_neither_cancelled_nor_repeated(teacher):
    teacher.look_up("Programador")
    teacher.click("password")
    with held_up(teacher):
        teacher.type("lemon\n\n")
        teacher.press("escape")
    assert "The new password works" in teacher.reads()
    teacher.click("ok")
    assert "password" in teacher.names()


def test_a_round_being_voided_keeps_its_card_open(ready):
    played = ready.record("Ana", 10)
    ready.look_up("Ana")
    ready.click(f"round:{played.id}")
    assert played.played_at[:10] not in ready.reads()
    assert f" {played.played_at[:4]}, {played.played_at[11:16]}" in ready.reads()
    with held_up(ready):
        ready.click("void", "cancel")
        assert "void" in ready.names()
    assert REASONS[Reason.VOID] in ready.reads() and "void" not in ready.names()
