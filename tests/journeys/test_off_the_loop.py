"""No screen of the shell reads the disk itself: every read is inside a job for the worker."""

import inspect

import pytest

from game.school.players import Players
from game.school.rankings import Rankings
from game.school.rounds import Rounds
from game.school.word_history import History
from game.school.words import dictionary, wordlists
from game.selfcheck import bots


def public(kind):
    return [
        (kind, name) for name, _f in inspect.getmembers(kind, inspect.isfunction) if name[0] != "_"
    ]


DISK = [
    *public(Rounds), *public(Rankings), *public(History), (Players, "recall"),
    (Players, "remember"), (Players, "change"), (wordlists, "load"), (dictionary, "accepted"),
]  # fmt: skip


@pytest.fixture
def reads(pupils, monkeypatch):
    """What has touched the disk so far, as (name, whether it was in a job)."""
    found, jobs, submit = [], [], pupils.app.worker.submit

    def as_a_job(job, *callbacks, **named):
        def run():
            jobs.append(job)
            try:
                return job()
            finally:
                jobs.pop()

        submit(run, *callbacks, **named)

    def noting(name, function):
        def call(*values, **named):
            found.append((name, bool(jobs)))
            return function(*values, **named)

        return call

    monkeypatch.setattr(pupils.app.worker, "submit", as_a_job)
    for owner, name in DISK:
        monkeypatch.setattr(owner, name, noting(name, getattr(owner, name)))
    return found


def test_a_whole_turn_reads_nothing_on_the_loop(pupils, reads):
    pupils.sign_in("Carme")
    for game in pupils.arcade.games:
        pupils.start(game, "contest")
        bots.BOTS[game](pupils, lambda: None)
        bots.reach_results(pupils)
        pupils.reads()
        pupils.click("album", "back", "lobby", "face", "face:101")
    pupils.click("game:words", "help", "guide", "skip", "history", "back", "back")
    pupils.click("game:duel", "pair")
    pupils.sign_in("Ana")
    pupils.click("play")
    bots.play_pair(pupils, lambda: None)
    bots.reach_results(pupils)
    pupils.click("finish")
    assert {name for name, in_a_job in reads if not in_a_job} == set()
    assert {"recall", "tries_left", "who_played", "save", "load", "accepted"} <= set(dict(reads))
