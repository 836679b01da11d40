"""Journeys with the real worker thread, over a disk that takes a second to commit.

The fixture fails any of them in which the loop touches the disk.
"""

import pygame

from game.desk.home import Desk
from game.minigames.duel.race_round import RaceRound
from game.school.model import Division, Entry, Event, Play
from game.school.school import School
from game.school.sharing.exchange import export
from game.selfcheck import bots
from game.shell.entry.welcome import Welcome

YOUNG = Division("young", "8-9", ("3A",), {"duel": {"level": "1"}})
EVENT = Event(name="Day", modes={"duel": ("contest",)}, tries=1, divisions=(YOUNG,))


def event_day(school):
    school.players.add([Entry(name, "García", "3A") for name in ("Ana", "Brais")])
    school.events.start(EVENT)


def test_the_screen_lives_while_a_try_is_saved_and_the_next_turn_knows_of_it(open_slow_arcade):
    player = open_slow_arcade(event_day)
    school = player.arcade.school
    ana = school.players.in_class("3A")[0].id
    player.click("play", "class:3A", f"pupil:{ana}", "yes")
    player.sees(RaceRound)
    bots.play_duel(player, lambda: None)
    bots.reach_results(player)
    assert player.screen.reports[0].counted
    assert player.frames_while_committing > 0
    player.click("finish")
    player.sees(Welcome)
    player.click("play", "class:3A")
    assert player.screen.played == {ana}
    assert school.rounds.tries_left(ana, "duel") == 0


def test_a_child_who_hammers_keys_during_the_save_has_one_round(open_slow_arcade):
    player = open_slow_arcade()
    player.log_in()
    player.start("words", "classic")
    player.patient = False
    bots.play_words(player, lambda: None)
    player.hammer("enter", 1)
    player.patient = True
    bots.reach_results(player)
    school = player.arcade.school
    assert (school.rounds.count(), school.history.count()) == (1, 1)
    assert player.frames_while_committing > 0


def test_no_frame_sees_half_of_a_merge(open_slow_arcade, tmp_path):
    with School(tmp_path / "other") as other:
        event_day(other)
        play = Play(
            "duel", "contest", "level=1", {"level": "1"}, "finished", (-9, 1, 0), 1, True, {}
        )
        other.rounds.save(other.players.in_class("3A")[0].id, play)
        export(other, tmp_path / "day.recreo")
    teacher = open_slow_arcade(lambda school: school.pin.set("2580"))
    school, seen = teacher.arcade.school, []
    teacher.click("desk")
    teacher.type("2580\n")
    teacher.sees(Desk)
    teacher.patient = False
    teacher.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path / "day.recreo")))
    while teacher.app.worker.busy:
        before = school.changes
        state = len(school.players.in_class("3A")), school.events.current().name
        if teacher.committing and school.changes == before:
            seen.append(state)
        teacher.reads()
        teacher.send()
    assert seen[0] == (0, "")
    assert set(seen) <= {(0, ""), (2, "Day")}
    assert (school.events.current().name, school.rounds.count()) == ("Day", 1)


def test_a_screen_that_reads_the_disk_on_the_loop_is_caught(player, disk_on_the_loop):
    school = player.arcade.school
    for read in school.rounds.count, school.store.path.read_bytes:
        player.app.worker.submit(read)
        player.send()
        assert not disk_on_the_loop
        player.app.worker.submit(lambda: None, done=lambda _nothing, read=read: read())
        player.send()
        assert len(disk_on_the_loop) == 1
        disk_on_the_loop.clear()
