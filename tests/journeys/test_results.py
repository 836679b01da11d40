"""The screens after a round, the album, and the guided rounds before the first."""

import random

import pygame
import pytest

from game.minigames.contract import Round
from game.school.sharing import exchange
from game.selfcheck import bots
from game.shell.album.page import Album
from game.shell.play.help import Help
from game.shell.results.screen import Results


def end_a_duel(player):
    player.draws = False
    player.start("duel", "classic")
    while not player.sees(Round).over:
        bots.answer(player, right=False)


def test_hammered_enter_does_not_dismiss_the_results(pupil):
    end_a_duel(pupil)
    pupil.hammer("enter", 12)
    pupil.sees(Results)
    pupil.wait(1)
    pupil.hammer("enter", 0.2)
    pupil.sees(Round)


def test_a_held_space_does_not_dismiss_the_results(pupil):
    end_a_duel(pupil)
    pupil.hold(" ", 12)
    assert pupil.sees(Results).age > 2000


def test_clicks_that_were_meant_for_the_round_do_not_dismiss_the_results(pupil):
    end_a_duel(pupil)
    while not isinstance(pupil.screen, Results):
        pupil.wait(0.05)
    pupil.double_click("again")
    pupil.sees(Results)


def test_under_tens_get_stars_first_with_the_numbers_a_press_away(pupils):
    for name, young in (("Ana", True), ("Carme", False)):
        pupils.sign_in(name)
        pupils.start("duel", "contest")
        results = pupils.finish_duel(9)
        label = results.summary.figures[-1][1]
        assert results.cheer.target in pupils.reads() and (label in pupils.reads()) != young
        if young:
            assert results.cheer.headline in pupils.reads()
            pupils.click("numbers")
            assert label in pupils.reads()
        pupils.click("finish")


def test_a_sticker_is_new_once_and_follows_the_pupil_to_another_pc(pupil, open_arcade, tmp_path):
    end_a_duel(pupil)
    first = {sticker.id for sticker in bots.reach_results(pupil).reports[0].new_stickers}
    pupil.wait(2)
    assert "first" in first and "New sticker!" in pupil.reads()
    pupil.click("album")
    assert pupil.sees(Album).earned == first and "You have it!" in pupil.reads()
    pupil.click("sticker:many")
    assert "Finish 25 rounds\n1 / 25" in pupil.reads()
    pupil.click("back", "lobby")
    end_a_duel(pupil)
    second = {sticker.id for sticker in bots.reach_results(pupil).reports[0].new_stickers}
    assert "again" in second and not first & second
    exchange.export(pupil.arcade.school, tmp_path / "all.recreo")
    other = open_arcade()
    exchange.merge(other.arcade.school, tmp_path / "all.recreo")
    other.log_in()
    other.click("album")
    assert other.sees(Album).earned == first | second


def test_a_record_is_a_better_score_than_ones_own_and_never_the_first(pupils):
    pupils.sign_in("Carme")
    records = []
    for right in (3, 2, 4):
        pupils.start("duel", "classic")
        pupils.finish_duel(right)
        pupils.wait(2)
        records.append("Personal best!" in pupils.reads())
        pupils.click("lobby")
    assert records == [False, False, True]


@pytest.mark.parametrize("game", ["words", "mines"])
def test_the_guide_comes_before_the_first_round_only_and_again_from_the_help(pupil, game):
    pupil.click(f"game:{game}", "play")
    guide = type(pupil.screen)
    assert not isinstance(pupil.screen, Round | Help)
    pupil.click("skip")
    pupil.click("pause", "help", "guide")
    pupil.sees(guide)
    pupil.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    pupil.click("skip", "leave", f"game:{game}", "help", "guide", "skip", "play")
    assert pupil.sees(Round) and pupil.arcade.school.rounds.count() == 0


def test_someone_who_has_played_on_another_pc_gets_no_guide(pupil):
    pupil.start("mines", "classic")
    bots.play_mines(pupil, lambda: None)
    bots.reach_results(pupil)
    pupil.click("finish")
    pupil.arcade.school.players.remember("progra02", "choices", {})
    pupil.log_in()
    pupil.click("game:mines", "play")
    pupil.sees(Round)


def test_the_guide_leaves_the_deal_as_the_seed_made_it(pupil, monkeypatch):
    mines = pupil.arcade.games["mines"]
    guide = mines.start_guide
    monkeypatch.setattr(mines, "start_guide", lambda c, done: (c.rng.random(), guide(c, done))[1])
    pupil.start("mines", "classic")
    played = pupil.sees(Round)
    assert (
        played.context.rng.getstate() == random.Random(played.host.participants[0].seed).getstate()
    )
