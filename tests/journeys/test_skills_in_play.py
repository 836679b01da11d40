"""Any skill in any mode, and its answers from any keyboard."""

from dataclasses import replace

import pygame
import pytest

from game.decks.skills.catalogue import BY_ID, PATH
from game.engine.scene import STEP_MS
from game.minigames.duel.pair_round import PairRound
from game.minigames.duel.race_round import RaceRound
from game.minigames.duel.rules.detail import from_detail
from game.minigames.mines.round import MinesRound
from game.selfcheck import bots

FRENCH_ROW = dict(zip("1234567890", "&é\"'(-è_çà", strict=True))


def type_in_french(player, digits):
    """The number row with no Shift."""
    for digit in digits:
        char, scancode = FRENCH_ROW[digit], getattr(pygame, f"KSCAN_{digit}")
        key = {"key": ord(char), "mod": 0, "scancode": scancode}
        text = pygame.Event(pygame.TEXTINPUT, text=char)
        player.send(pygame.Event(pygame.KEYDOWN, key), text, pygame.Event(pygame.KEYUP, key))


def type_full_width(player, digits):
    player.type("".join(chr(ord("\N{FULLWIDTH DIGIT ZERO}") + int(digit)) for digit in digits))


def set_contest(pupils, skill):
    divisions = pupils.arcade.event.divisions
    options = {"duel": {"level": skill}}
    pupils.change_event(divisions=tuple(replace(each, options=options) for each in divisions))


@pytest.mark.parametrize("skill", ["bonds-10", "add-fractions", "standard-form"])
def test_a_skill_is_an_age_groups_contest_with_rivals_and_a_ranking(pupils, skill):
    set_contest(pupils, skill)
    for name, right in (("Dani", 4), ("Carme", 8)):
        pupils.sign_in(name)
        pupils.start("duel", "contest")
        assert len(pupils.sees(RaceRound).track.rows) == 4
        (report,) = pupils.finish_duel(right).reports
        assert {mark.skill for mark in from_detail(report.play.detail)} == {skill}
        assert report.counted and report.play.score[0] == -right
        assert report.place == {"Dani": None, "Carme": 1}[name]  # nobody is first of one
        pupils.click("finish")


def test_two_can_play_every_skill_from_the_number_row_and_the_number_pad(pupils):
    pupils.sign_in("Ana")
    pupils.click("game:duel", "mode:contest", "pair")
    pupils.sign_in("Carme")
    pupils.click("play")
    contexts = [runner.context for runner in pupils.sees(PairRound).pair.runners]
    host = pupils.screen.host
    for skill in PATH:
        duel = PairRound(*(replace(each, options={"level": skill.id}) for each in contexts))
        duel.host = host
        pupils.app.show(duel)
        while not duel.pair.started:
            duel.pair.tick(STEP_MS)
        pupils.send()
        for side in (0, 1, 0, 1):
            bots.answer_side(pupils, side)
        marks = [(a.question.skill, a.right) for each in duel.pair.runners for a in each.answers]
        assert marks == [(skill.id, True)] * 4


def test_a_child_picks_a_skill_to_race(pupil):
    pupil.click("game:duel", "mode:contest", "skills", "band:12-14", "skill:equations")
    assert BY_ID["equations"].name in pupil.reads()
    pupil.click("play")
    bots.answer(pupil, 1)
    assert pupil.sees(RaceRound).question.skill == "equations"


@pytest.mark.parametrize("type_digits", [type_in_french, type_full_width])
def test_digits_are_digits_on_any_keyboard(pupil, type_digits):
    pupil.start("duel", "practice", "deck:5")
    type_digits(pupil, "6120")
    assert pupil.screen.typed == "6120"
    pupil.click("pause", "leave")
    pupil.start("mines", "classic")
    pupil.type("m")
    type_digits(pupil, "6")
    pupil.type(" ")
    type_digits(pupil, "2")
    assert pupil.sees(MinesRound).cursor == (5, 1)
