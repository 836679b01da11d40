"""The team game, with answers from stations."""

import pytest

from game.decks.card import Card
from game.decks.own import OwnDeck
from game.decks.skills.catalogue import BY_ID, PATH
from game.desk.hall.team_game.rules import TeamGame
from game.desk.hall.team_game.votes import count_choices
from game.link.main.ballot import Ballot
from game.link.view import Poll, Vote
from game.link.wire.messages import SMALL, PollState, Voted
from game.link.wire.packing import Malformed, pack, unpack
from game.minigames.duel.one_answer import OneAnswer
from game.selfcheck import bots
from game.shell.lobby import Lobby
from game.shell.room.voting import TeamSeat


def open_game(room, deck):
    room.open_desk()
    room.main.click("hall", "team-game", deck)
    return room.main.screen


def asked(room, *stations):
    room.until(lambda: all(isinstance(pc.screen, OneAnswer) for pc in stations), "the question")
    for pc in stations:
        pc.wait(0.75)
    return stations[0].screen.question


def test_everyone_answers_once_and_the_teams_are_ticked_for_the_teacher(room):
    pcs = dict(zip(("Ana", "Brais", "Carme", "Dani"), room.link_up(4), strict=True))
    ana, brais, carme, dani = pcs.values()
    hall = open_game(room, "skill:table-8")
    for name, pc in list(pcs.items())[:3]:
        room.sign_in(pc, name)
        room.shows(pc, "Your team: Rockets" if pc is brais else "Your team: Comets")
    room.main.click("next")
    question = asked(room, ana, brais, carme)
    assert question == hall.question
    ana.type(f"{question.answer}\n")
    carme.type("5")
    room.sign_in(dani, "Dani")  # late, while Carme is typing
    asked(room, dani)
    carme.type("\n")
    brais.type("5\n")
    assert ana.reads().split("\n")[1:] == carme.reads().split("\n")[1:]  # no verdict yet
    room.shows(room.main, "Answers: 3 of 4")

    seed, vote = hall.game.seed, brais.arcade.room.link.vote
    vote(Vote(seed, 1, room.ids["Brais"], True, question.answer))  # a second go
    vote(Vote(seed, 1, room.ids["Dani"], True, question.answer))  # for someone else
    dani.type("7\n")
    room.shows(room.main, "Answers: 4 of 4")
    room.main.click("next")
    assert hall.game.scores == [1, 0]
    chosen = [(question.answer, 1, True), ("5", 2, False), ("Other answers", 1, False)]
    assert hall.seats.chosen(hall.game, question) == chosen
    assert not any(name in room.main.reads() for name in pcs)
    room.shows(ana, "Right!")
    room.shows(dani, "Not this time")

    room.main.click("team:1", "team:2", "next")
    asked(room, ana)
    room.main.click("undo")
    room.shows(ana, "Right!")
    room.shows(room.main, "Answers: 4 of 4")
    room.main.click("pause", "end")
    room.shows(dani, "Your team wins!")
    room.shows(ana, "Well done, everyone!")
    room.main.click("done")
    room.until(lambda: all(isinstance(pc.screen, Lobby) for pc in pcs.values()), "the lobby")


def test_options_are_counted_and_typed_words_stay_at_the_seat(room):
    cards = (Card("Food?", ("leaf",), ("root", "leaf", "stem")), Card("Drink?", ("water",)))
    deck = room.school.decks.save(OwnDeck("", "Plants", "questions", cards))
    (ana,) = room.link_up(1)
    room.sign_in(ana, "Ana")
    hall = open_game(room, f"deck:{deck.id}")
    for _card in cards:
        room.main.click("next")
        options = asked(room, ana).options
        if options:
            ana.click(f"option:{options.index('stem') + 1}")
        else:
            ana.type("rude\n")
        room.shows(room.main, "Answers: 1 of 1")
        assert "rude" not in repr(room.link.view)
        room.main.click("next")
        counts = {each.label: each.pupils for each in hall.seats.chosen(hall.game, hall.question)}
        words = {"Right answers": 0, "Other answers": 1}
        assert counts == ({"root": 0, "leaf": 0, "stem": 1} if options else words)


def test_a_contest_round_and_a_class_that_was_not_called_are_left_alone(room):
    ana, brais = room.link_up(2)
    room.sign_in(ana, "Ana")
    room.sign_in(brais, "Brais")
    ana.start("duel", "contest")
    played = ana.arcade.round
    while not played.begun:  # a warm-up spends no try
        bots.answer(ana, 0.5)
    open_game(room, "skill:table-8")
    room.until(lambda: isinstance(brais.screen, TeamSeat) and ana.arcade.room.link.view.poll)
    ana.send()
    assert ana.screen is played and not played.over

    room.link.call_class("4B")
    room.until(lambda: room.link.view.called)
    room.main.click("teams:3")
    room.until(lambda: isinstance(brais.screen, Lobby), "the lobby")


def test_a_ballot_takes_only_a_members_vote_on_the_open_question():
    ballot, poll = Ballot(), Poll(7, "tables", 2, "k", True, [["a", "b"], []])
    ballot.ask(poll)
    good = Vote(7, 2, "a", True, "1")
    for vote in (good._replace(seed=8), good._replace(number=1), good._replace(player="x"), good):
        ballot.take(vote)
    ballot.ask(poll._replace(is_open=False))
    ballot.take(good._replace(player="b"))
    assert ballot.votes == (good,)
    ballot.ask(poll._replace(seed=8))
    assert ballot.votes == ()


def test_every_skill_goes_over_the_wire_and_words_do_not():
    for skill in PATH:
        for key in TeamGame(skill, 1).keys:
            unpack(pack(PollState(Poll(2**48, skill.id, 1, key, True, []))), [PollState], SMALL)
    unpack(pack(Voted(Vote(1, 1, "a", False, "-123/456"))), [Voted], SMALL)
    with pytest.raises(Malformed):
        unpack(pack(Voted(Vote(1, 1, "a", False, "rude"))), [Voted], SMALL)


def test_at_most_three_wrong_numbers_are_shown():
    question = BY_ID["table-8"].seeded(BY_ID["table-8"].keys[0], 1)
    votes = [Vote(1, 1, "a", False, digit) for digit in "1111333555779"]
    shown = [(each.label, each.pupils) for each in count_choices(question, votes)]
    assert shown == [(question.answer, 0), ("1", 4), ("3", 3), ("5", 3), ("Other answers", 3)]
