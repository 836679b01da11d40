from dataclasses import replace

import pytest

from game import i18n
from game.animals import FIRST_ANIMAL
from game.minigames.duel.race_round import RaceRound
from game.school.model import Division, Entry, Event, Play
from game.selfcheck import bots
from game.shell.entry.login import Login
from game.shell.entry.welcome import Welcome
from game.shell.hall.podium import how_many_to_show
from game.shell.hall.rankings import RankingsPage
from game.shell.lobby import Lobby
from game.shell.supervisor import Goodbye

YOUNG = Division("young", "8-9", ("3A",), {"duel": {"level": "1"}})
EVENT = Event(
    name="Day", modes={"duel": ("contest",)}, tries=1, turn_seconds=180, divisions=(YOUNG,)
)
NAMES = ["Ana", "Brais", "Carme", "Dani", "Eva", "Fiz", "Gala", "Hugo", "Iria", "Jon", "Kai", "Lúa"]


@pytest.fixture
def day(player):
    school = player.arcade.school
    school.players.add([Entry(name, "García López", "3A") for name in NAMES])
    school.events.start(EVENT)
    player.arcade.sign_out()
    player.send()
    player.draws = False
    return player


def find(player, given):
    return next(p for p in player.arcade.school.players.all() if p.given == given)


def get_in(player, given="Ana"):
    player.click("play", "class:3A", f"pupil:{find(player, given).id}", "yes")
    if "done" in player.names():  # it is just for fun
        player.click("done")
    return player.sees(RaceRound)


def change(player, **fields):
    player.arcade.school.events.save(replace(player.arcade.event, **fields))


def test_four_presses_lead_to_the_divisions_game(day):
    assert day.screen.focus == "play"
    duel = get_in(day)
    assert duel.host.subtitle == "Contest · Level 1" and duel.context.player.name == "Ana G."


@pytest.mark.parametrize("portrait", [False, True])
def test_a_pupil_can_swap_the_animal_that_they_were_given(day, portrait):
    ana = find(day, "Ana")
    face = 7 if portrait else FIRST_ANIMAL + (ana.face == FIRST_ANIMAL)
    day.click("play", "class:3A", f"pupil:{ana.id}", "face", f"face:{face}", "yes")
    assert ana.face >= FIRST_ANIMAL
    assert find(day, "Ana").face == day.sees(RaceRound).context.player.portrait == face


def test_a_name_that_has_played_is_marked_and_a_second_try_is_unranked(day):
    for is_second in (False, True):
        get_in(day)
        bots.play_duel(day, lambda: None)
        bots.reach_results(day)
        assert ("Not ranked" in day.reads()) == is_second and day.screen.focus == "finish"
        day.press("enter")
    day.click("play", "class:3A")
    assert day.screen.played == {find(day, "Ana").id}


def test_pausing_twice_does_not_win_the_try_back(day):
    duel = get_in(day)
    while not duel.begun:
        bots.answer(day, 1)
    day.click("pause", "resume", "pause", "leave", "yes")
    assert day.arcade.school.rounds.tries_left(find(day, "Ana").id, "duel") == 0


def test_the_round_in_play_may_finish_when_the_turn_is_up(day):
    change(day, turn_seconds=20)
    get_in(day)
    bots.play_duel(day, lambda: None)
    bots.reach_results(day)
    assert (
        day.names() == ["finish", "shop", "album"]
        and day.arcade.school.rounds.recent("duel")[0].play.score[0] == -29
    )
    day.click("album")
    day.wait(5)
    day.click("back")
    day.wait(20)
    day.sees(Goodbye)
    day.wait(5)
    assert day.sees(Welcome) and day.arcade.turn is None


@pytest.mark.parametrize(("begins", "grace"), [(False, 60), (True, 600)])
def test_a_round_left_hanging_does_not_hold_the_pc_for_ever(day, begins, grace):
    duel = get_in(day)
    while begins and not duel.begun:
        bots.answer(day, 1)
    day.click("pause")
    day.wait(day.arcade.turn.left_ms / 1000 + grace - 1)
    assert day.arcade.turn is not None
    day.wait(2)
    assert day.arcade.turn is None and day.arcade.school.rounds.count() == begins


def test_a_guest_is_ranked_apart_from_the_divisions(day):
    get_in(day)
    bots.play_duel(day, lambda: None)
    bots.reach_results(day)
    day.click("finish")
    day.log_in()
    day.start("duel", "contest")
    while not day.sees(RaceRound).over:
        bots.answer(day, 5)
    bots.reach_results(day)
    tables = day.arcade.school.rankings.prizes(day.arcade.event)
    assert [len(table.standings) for table in tables] == [1, 1]


def test_extra_time_slows_the_clock_the_rivals_and_the_turn_unseen(day):
    day.arcade.school.players.change(find(day, "Ana").id, time_percent=150)
    duel = get_in(day)
    while not duel.begun:
        bots.answer(day, 1)
    before, turn_before = duel.elapsed_ms, day.arcade.turn.left_ms
    bots.answer(day, 30)
    assert duel.race.run.last_right_ms - before == 20_000
    assert turn_before - day.arcade.turn.left_ms == pytest.approx(20_000)
    assert "150" not in day.reads()


def test_a_division_cannot_change_its_contest_level(day):
    get_in(day)
    day.click("pause", "leave", "game:duel")
    assert not any(name.startswith(("level:", "mode:classic")) for name in day.names())


def test_closed_accounts_are_turned_away(day):
    change(day, guests=False, builtins=True)
    assert "new" not in day.names()
    change(day, guests=True, builtins=False)
    day.log_in()
    assert "cannot play" in day.sees(Login).problem


def test_the_events_language_comes_back_for_the_next_child(day):
    change(day, language="gl")
    day.log_in()
    day.click("language")
    assert i18n.language() != "gl"
    day.click("finish")
    assert i18n.language() == "gl"


def test_a_list_with_no_classes_can_still_get_in(player):
    player.arcade.school.players.add([Entry("Ana", "Souto", "")])
    player.arcade.sign_out()
    player.send()
    player.click("play", "class:", f"pupil:{find(player, 'Ana').id}", "yes", "age:8-9")
    assert player.sees(Lobby).turn.age_band == "8-9"
    player.click("finish", "play", "class:", f"pupil:{find(player, 'Ana').id}", "yes")
    player.sees(Lobby)


@pytest.mark.parametrize("aliases", [False, True])
def test_rankings_show_the_top_and_ones_own_row_and_never_the_bottom(day, aliases):
    change(day, aliases=aliases)
    for name, right in zip(NAMES, (20, 18, 18, 15, 14, 13, 12, 11, 10, 9, 8, 7), strict=True):
        play = Play(
            "duel", "contest", "level=1", {"level": "1"}, "won", (-right, 0, 0), 1, True, {}
        )
        day.arcade.school.rounds.save(find(day, name).id, play)
    get_in(day, "Jon")
    day.click("pause", "leave", "rankings")
    (table,) = day.sees(RankingsPage).tables
    assert [row.place for row in table.top] == [1, 2, 2, 4, 5, 6] and not table.own.place
    text = day.reads()
    assert "9 right" in text and "10" not in text.splitlines()  # their score, but no low place
    assert "7 right" not in text and "García" not in text and ("Ana G.\n3A" in text) != aliases


def test_a_new_event_starts_fresh_and_all_time_remembers(pupil):
    pupil.start("mines", "contest")
    bots.play_mines(pupil, lambda: None)
    bots.reach_results(pupil)
    pupil.arcade.school.events.start(Event(name="Next year"))
    pupil.click("numbers", "rankings")
    assert "Nobody is here yet" in pupil.reads()
    pupil.click("scope:all")
    assert "Programador Total" in pupil.reads()


@pytest.mark.parametrize(
    ("places", "shown"),
    [([], 0), ([1, 2], 2), ([1, 2, 3, 4], 3), ([1, 2, 3, 3, 5], 4), (list(range(1, 99)), 8)],
)
def test_how_much_of_a_ranking_shows(places, shown):
    assert how_many_to_show(places) == shown
