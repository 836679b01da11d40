"""A pupil's own: the path, daily challenges, stars and what they buy, and the secret pictures."""

import datetime

import pygame
import pytest

from game.minigames.contract import Round
from game.minigames.duel import characters
from game.school.model import OPEN_EVENT, Play
from game.selfcheck import bots
from game.shell.album.shop import Shop
from game.shell.album.speed import Speed
from game.shell.entry.age import AskAge
from game.shell.entry.secret import AskSecret, ChooseSecret
from game.shell.lobby import Lobby
from game.shell.results.screen import Results
from game.things import THINGS
from game.ui import emoji, motion
from game.ui.theme import SUN

SECRET = ("picture:sun", "picture:key")


@pytest.fixture
def day(pupils):
    """The same pupils, on a day with no event."""
    pupils.school.events.choose(OPEN_EVENT)
    set_day(pupils, 1)
    return pupils


def set_day(player, day):
    player.arcade.school.rounds.now = lambda: datetime.datetime(2030, 1, day, 9)
    player.wait(0.1)


def earn(pupils, name, rounds):
    play = Play("other", "classic", "", {}, "won", (), 1, False, {}, stars=3)
    for _round in range(rounds):
        pupils.school.rounds.save(pupils.pupil(name).id, play)


def lock(pupils, name):
    pupils.school.belongings.choose_secret(pupils.pupil(name).id, ("sun", "key"))


def practise(player):
    played = player.sees(Round)
    while not played.over:
        bots.answer(player, 1)
    return bots.reach_results(player)


def yellow(player):
    return [w.name for w in player.screen.visible_widgets() if getattr(w, "colour", 0) == SUN]


def test_a_newcomer_is_asked_their_age_and_then_yellow_buttons_lead_to_their_own_sums(player):
    player.click("new")
    assert player.sees(AskAge) and not yellow(player)
    assert set(map(str, range(6, 17))) < set(player.reads().split())
    player.click("age:6-7")
    while not isinstance(player.screen, Round):
        (name,) = yellow(player)
        assert player.widget(name).icon
        player.click(name)
    context = player.screen.context
    assert (context.mode, context.age_band) == ("practice", "6-7")


@pytest.mark.parametrize(
    ("game", "options"), [("words", {"start": "picture"}), ("mines", {"rows": "6", "columns": "6"})]
)
def test_a_six_year_old_is_led_to_a_picture_and_to_a_small_board(player, game, options):
    player.click("new", "age:6-7", "ready", f"game:{game}", "play", "skip")
    assert options.items() <= player.sees(Round).context.options.items()


def test_the_path_moves_on_with_the_child_and_a_step_behind_can_be_played_again(day):
    day.sign_in("Ana")
    start = day.sees(Lobby).map.path.at
    day.press("enter")
    for _round in range(2):
        practise(day)
        day.click("again")
        if isinstance(day.screen, ChooseSecret):
            day.press("escape")
    day.click("pause", "leave")
    path = day.sees(Lobby).map.path
    assert path.at > start and path.steps[path.at].name in day.reads()
    assert f"step:{path.steps[path.at].id}" in day.names()
    while (first := f"step:{path.steps[0].id}") not in day.names():
        day.click("earlier")
    day.click(first)
    assert day.sees(Round).context.options == path.steps[0].options


def test_an_event_with_one_game_goes_straight_to_it_even_for_a_pupil_with_pictures(pupils):
    lock(pupils, "Ana")
    pupils.change_event(modes={"duel": ("contest",)})
    pupils.sign_in("Ana")
    pupils.click(*SECRET)
    assert pupils.sees(Round).context.mode == "contest"


def test_an_event_of_contests_has_no_path_and_no_challenges(pupils):
    pupils.change_event(modes={"duel": ("contest",), "words": ("contest",)})
    pupils.sign_in("Ana")
    assert not [name for name in pupils.names() if name.startswith(("go", "step", "daily"))]
    assert pupils.screen.focus == "game:duel"


DEALS = {
    "duel": lambda played: played.race.questions,
    "words": lambda played: played.state.deal,
    "mines": lambda played: (played.board.mines, played.board.opened),
}


@pytest.mark.parametrize("game", DEALS)
def test_a_daily_challenge_is_the_same_for_an_age_group_and_new_each_day(day, game):
    def deal(name):
        day.sign_in(name)
        day.click(f"daily:{game}")
        day.click(*["skip"] * ("skip" in day.names()))
        dealt = DEALS[game](day.sees(Round))
        day.click("pause", "leave", "finish")
        return dealt

    today = deal("Carme")
    assert deal("Dani") == today != deal("Ana")
    set_day(day, 2)
    assert deal("Carme") != today


def test_a_challenge_pays_once_spends_no_try_and_a_missed_day_costs_nothing(pupils):
    school, ana = pupils.school, pupils.pupil("Ana").id
    pupils.sign_in("Ana")
    for date in (1, 9):
        set_day(pupils, date)
        pupils.click("daily:duel")
        report = pupils.finish_duel(5).reports[0]
        assert report.stars_earned == report.play.stars + 3 and "Not ranked" not in pupils.reads()
        pupils.click("continue", "daily:duel")
        assert "Challenge done!\n5 right answers" in pupils.reads()
        pupils.click("ok")
    assert school.rounds.tries_left(ana, "duel") == 1 and not school.rankings.categories()


@pytest.fixture
def confetti(monkeypatch):
    """For each frame that had any: whether it lay over all else."""
    frames, throw = [], motion.confetti

    def watched(canvas, whole, ms):
        frames.append(any("Finish" in each.text for each in canvas.written))
        throw(canvas, whole, ms)

    monkeypatch.setattr(motion, "confetti", watched)
    return frames


@pytest.mark.parametrize(("right", "stars"), [(30, 3), (6, 2), (0, 1)])
def test_only_a_win_has_the_top_step_three_stars_and_confetti(pupils, confetti, right, stars):
    pupils.sign_in("Ana")
    pupils.start("duel", "classic")
    results = pupils.finish_duel(right)
    pupils.reads()
    assert results.reports[0].new_stickers and results.stars == stars
    assert results.finishers[0].is_player == (right == 30)
    assert confetti == [True] * (right == 30)


def test_the_podium_comes_first_then_the_stars_and_then_each_prize(pupils):
    pupils.sign_in("Carme")
    pupils.start("duel", "contest")
    bots.play_duel(pupils, lambda: None)
    while not isinstance(pupils.screen, Results):
        pupils.wait(0.1)
    results, seen = pupils.screen, []
    assert "Carme S." not in pupils.reads()
    for _look in range(60):
        pupils.wait(0.25)
        if results.award and results.award not in seen:
            seen.append(results.award)
            assert results.award.title in pupils.reads()
            assert all(each.name in pupils.reads() for each in results.finishers)
    assert seen == results.awards and seen[0].title == "New speed rank!" and len(seen) > 3


def test_what_stars_buy_shows_in_the_next_race(day, monkeypatch):
    earn(day, "Ana", 2)
    day.sign_in("Ana")
    day.click("shop", "thing:ribbon")
    assert "4 more stars" in day.reads() and "buy" not in day.names()
    day.click("thing:billed-cap")
    day.double_click("buy")
    assert day.sees(Shop).stars == 1
    day.click("done")
    day.start("duel", "classic")
    worn = []
    monkeypatch.setattr(characters, "avatar", lambda _canvas, who, _box: worn.append(who.wears))
    day.reads()
    assert worn == [("billed-cap",)]


def test_a_pupil_chooses_secret_pictures_with_their_first_stars_and_then_needs_them(day):
    day.sign_in("Ana")
    day.click("go")
    practise(day)
    day.click("finish", *SECRET, "done", "picture:sun", "picture:fish")
    assert "Look at them again" in day.reads()
    day.click("done", *reversed(SECRET))
    day.find_name("Ana")
    assert "face" not in day.names()
    day.click("yes", "picture:sun", "picture:sun", "picture:fish")
    assert "not the ones" in day.reads() and day.arcade.turn is None
    day.click(*SECRET, "shop")
    day.sees(Shop)


def test_guessing_is_slowed_and_a_teachers_reset_lets_the_child_in(day):
    lock(day, "Ana")
    day.sign_in("Ana")
    day.click(*["picture:fish", "picture:drum"] * 3, *SECRET)
    assert "Too many wrong tries" in day.reads() and day.arcade.turn is None
    day.school.belongings.reset_secret(day.pupil("Ana").id)
    day.wait(0.5)
    day.sees(Lobby)


def test_pictures_that_come_with_the_rooms_answer_are_asked_for(day):
    def admit(_player, answer):
        day.arcade.app.worker.submit(lambda: lock(day, "Ana"), lambda _none: answer(""))

    day.arcade.room.admit = admit
    day.sign_in("Ana")
    assert day.sees(AskSecret) and day.arcade.turn is None
    day.click(*SECRET)
    day.sees(Lobby)


def test_a_classmate_who_backs_out_of_the_pictures_is_not_let_in(day):
    lock(day, "Ana")
    day.sign_in("Ana")
    day.click("picture:fish")
    day.press("escape")
    assert day.arcade.turn is None and not isinstance(day.screen, Lobby)


def test_after_a_reset_the_next_stars_bring_new_pictures_and_nothing_is_lost(day):
    earn(day, "Ana", 4)
    lock(day, "Ana")
    day.school.belongings.reset_secret(day.pupil("Ana").id)
    day.sign_in("Ana")
    assert day.sees(Lobby).progress_made.stars == 12
    day.start("duel", "classic")
    day.finish_duel(4)
    day.click("finish", "picture:fish", "picture:drum", "done", "picture:fish", "picture:drum")
    day.sign_in("Ana")
    day.click(*SECRET)
    assert day.arcade.turn is None
    day.click("picture:fish", "picture:drum")
    day.sees(Lobby)


def test_a_second_player_taps_their_own_pictures(day):
    lock(day, "Brais")
    day.sign_in("Ana")
    day.click("game:duel", "mode:classic", "pair")
    day.sign_in("Brais")
    assert day.sees(AskSecret) and day.arcade.partner is None
    day.click(*SECRET)
    assert day.arcade.partner.player.given == "Brais"


def test_in_an_event_a_classmate_cannot_spend_the_try_of_a_pupil_who_has_pictures(pupils):
    lock(pupils, "Ana")
    pupils.sign_in("Ana")
    assert pupils.sees(AskSecret) and pupils.arcade.turn is None
    pupils.click(*SECRET)
    assert pupils.arcade.turn.player.given == "Ana"


def test_nobody_chooses_pictures_in_an_event_and_a_guest_is_never_made_to(pupils):
    pupils.sign_in("Ana")
    for _who in ("a pupil", "a guest"):
        pupils.start("duel", "classic")
        pupils.finish_duel(4)
        pupils.click("finish")
        pupils.school.events.choose(OPEN_EVENT)
        pupils.click("new", "age:8-9", "ready")


def test_a_teenager_has_a_look_and_ranks_of_their_own_until_they_finish(day):
    for name, teen, rank in (("Carme", True, "Legend"), ("Ana", False, "Rocket")):
        day.sign_in(name)
        day.start("duel", "classic")
        day.finish_duel(30)
        day.click("lobby", "back")
        assert day.app.teen_look == teen == ("Sector" in day.reads()) and rank in day.reads()
        day.click("finish")
        assert not day.app.teen_look


def test_a_speed_rank_takes_a_race_at_ones_own_level(day):
    day.sign_in("Carme")
    day.start("duel", "classic", "level:1")
    assert day.finish_duel(30).reports[0].new_speed is None
    assert [Speed(ms).rank for ms in (60_000, 7501, 7500, 1701, 900)] == [0, 0, 1, 5, 6]


def test_a_locked_sticker_is_as_solid_as_a_won_one(pupil):
    pupil.click("album")
    pupil.wait(1)
    box = pupil.widget("sticker:games").box.inset(30).move(0, -8)
    patch = pupil.app.display.surface.subsurface(pygame.Rect(box))
    assert min(sum(patch.get_at((x, patch.height // 2))[:3]) for x in range(patch.width)) < 300


def test_each_thing_has_a_picture():
    assert set(THINGS) == set(emoji.drawings("things"))
