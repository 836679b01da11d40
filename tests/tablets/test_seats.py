"""Pupils at tablets, through the real seats' process."""

from contextlib import closing

from game.decks.skills.catalogue import BY_ID
from game.link import linking
from game.link.view import Poll, Vote
from game.minigames.duel.one_answer import OneAnswer
from game.school.school import School
from game.tablets import school_copy
from tools.qa.netroom import duel
from tools.qa.tablets.client import IPAD
from tools.qa.xserver import wait_for


def test_a_race_is_stored_as_the_pcs_own_and_a_reload_resumes_the_seat(room):
    ana, brais = room.seat(0), room.seat(1, room.connect("", IPAD, language="gl"), "gl")
    answers = ana.twin.race()
    room.start_race()
    ana.device.type("".join(answers[:5]))
    wait_for(lambda: room.lanes()[room.pupils[0]].done == 5, "Ana's lane")
    wait_for(lambda: {"go", "right"} <= set(ana.device.sounds), "the sounds")

    again = room.connect(key=ana.device.key)
    wait_for(lambda: ana.device.closed, "the first tab to be told")
    assert ana.device.notice == "elsewhere"
    again.type("".join(answers[5:]))
    brais.device.type("".join(answers[:3]))
    wait_for(lambda: room.lanes()[room.pupils[1]].done == 3, "Brais's lane")
    room.link.sign_everyone_out()
    wait_for(lambda: room.school.rounds.count() == 2 and not room.signed_in(), "both rounds")
    stored = {
        each.player: (each.play.score[0], each.play.outcome) for each in room.school.rounds.all()
    }
    assert stored == {room.pupils[0]: (-30, "finished"), room.pupils[1]: (-3, "left")}
    assert [pc.is_this for pc in room.school.pcs.of_event(room.school.events.current().id)] == [
        True
    ]


def test_a_pupil_has_one_seat_in_the_whole_room(room, tmp_path):
    ana, first = room.pupils[0], room.seat(0)
    second = room.pupil_at(room.connect())
    second.twin.arcade.room.admit = lambda _player, answer: answer(
        "This player is on Tablet 1. Finish there first."
    )
    second.sign_in(ana)
    second.looks_right()

    room.link.listen()
    address = wait_for(lambda: room.link.view.addresses, "the PC to listen")[0]
    with School(tmp_path / "station") as school, closing(linking.join(school, address)) as station:
        room.link.let_in(wait_for(lambda: room.link.view.waiting, "the station")[0].id)
        wait_for(lambda: station.view.ready, "the station to link")
        assert station.claim(ana).result(10) == room.link.claim(ana).result(10) == "Tablet 1"

    first.device.close()  # a flat battery
    second.twin.arcade.room.admit = lambda _player, answer: answer("")
    second.click("ok", "yes")
    wait_for(lambda: [seat.players for seat in room.link.view.tablets] == [(), (ana,)], "the move")


def test_a_killed_process_comes_back_with_the_same_code_and_loses_no_round(room):
    typed = room.connect(room.url.partition("#")[0])
    room.tablets.let_in(wait_for(lambda: room.tablets.view.waiting, "the request"))
    wait_for(lambda: typed.screen.strokes and not room.tablets.view.waiting, "it to be let in")
    first, school = room.process, room.school
    with school.store.writing:  # which holds the PC back, so that the round is only in the copy
        first.kill()
        wait_for(lambda: not first.is_running(), "it to end")
        with School(school.folder / "tablets", tablets_of=school.store.pc_id) as copy:
            played = copy.rounds.save(room.pupils[0], duel(20))
    wait_for(lambda: room.tablets._process.pid != first.pid and room.tablets.view.port, "a new one")
    wait_for(school.rounds.count, "the round")
    assert [each.id for each in school.rounds.all()] == [played.id]
    room.pupil_at(room.connect(typed.url, key=typed.key)).looks_right()
    room.seat(0)


def test_closing_saves_a_round_in_play_and_the_next_opening_has_a_new_code(room):
    ana, old = room.seat(0), room.url
    room.start_race()
    ana.device.type("".join(ana.twin.race()[:2]))
    wait_for(lambda: room.lanes()[room.pupils[0]].done == 2, "Ana's lane")
    room.link.close_tablets()
    assert [each.play.score[0] for each in room.school.rounds.all()] == [-2]
    assert wait_for(lambda: ana.device.notice, "the notice") == "closed"
    room.open_tablets()
    stale = room.connect(room.url.partition("#")[0] + "#" + old.partition("#")[2])
    assert wait_for(lambda: stale.notice, "the refusal") == "wrong"


def test_a_password_works_at_the_pc_and_on_its_tablets(room):
    school, folder = room.school, room.school.folder / "tablets"

    def copy_has(player):
        with School(folder, read_only=True) as copy:
            return copy.players.get(player.id)

    guest = school.players.register("Lince", 1, "es", "10-11", "slot44")
    wait_for(lambda: copy_has(guest), "the guest to reach the tablets")
    pupil = room.pupil_at(room.connect())
    pupil.click("login")
    pupil.device.type("Lince\nslot44\n")
    wait_for(lambda: room.signed_in() == [guest.id], "the guest to log in")

    room.link.close_tablets()
    with School(folder, tablets_of=school.store.pc_id) as copy:
        made_on_a_tablet = copy.players.register("Garza", 2, "es", "10-11", "pati55")
    school_copy.collect(school)
    assert school.players.sign_in("Garza", "pati55").id == made_on_a_tablet.id


def test_a_tablet_votes_in_a_team_game_that_began_before_it_came(room):
    skill = BY_ID["table-8"]
    poll = Poll(7, skill.id, 1, skill.keys[0], True, [[], [room.pupils[0]]])
    answer = skill.seeded(poll.key, poll.seed).answer
    room.link.set_poll(poll)
    ana = room.seat(0)
    ana.twin.app.push(OneAnswer(skill.seeded(poll.key, poll.seed), "Rockets · Question 1", print))
    ana.looks_right()
    ana.device.type(f"{answer}\n")
    votes = wait_for(lambda: room.link.view.votes, "the vote")
    assert votes == (Vote(7, 1, room.pupils[0], True, answer),)
