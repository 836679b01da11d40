"""No screen of the shell reads the disk itself: every read is inside a job for the worker."""

from game.selfcheck import bots


def test_a_whole_turn_reads_nothing_on_the_loop(pupils, disk_on_the_loop):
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
    assert disk_on_the_loop == set() and pupils.school.rounds.count() == 5
