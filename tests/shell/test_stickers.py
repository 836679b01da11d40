import datetime
from dataclasses import replace

import pytest

from game.minigames.catalogue import GAMES
from game.school.model import Play, Reason, StoredRound
from game.shell.album import stickers
from game.ui import emoji

PLAY = Play("other", "classic", "", {}, "won", (5,), 1, False, {})


def saved(day=1, reason=Reason.NOT_CONTEST, **changes):
    when = f"2030-01-{day:02}T10:00:00"
    return StoredRound("id", "open", "pc", 1, "ana", when, replace(PLAY, **changes), reason)


def earned(rounds):
    return {entry.id for entry in stickers.album([], rounds) if entry.tier}


@pytest.mark.parametrize(
    ("sticker", "not_yet", "one_more"),
    [
        ("first", [saved(outcome="left"), saved(moved=False), saved(reason=Reason.VOID)], saved()),
        ("five", [saved()] * 4, saved()),
        ("many", [saved()] * 24, saved()),
        ("record", [saved(), saved(), saved(score=(9,)), saved(score=(6,))], saved(score=(4,))),
        ("record", [saved(), saved(score=(1,), category="easier")], saved(score=(4,))),
        ("records", [saved(score=(9 - n,)) for n in range(5)], saved(score=(0,))),
        (
            "again",
            [saved(), saved(outcome="lost"), saved(game="b", outcome="lost")],
            saved(game="b"),
        ),
        ("practice", [saved()], saved(mode="practice")),
        ("games", [saved(), saved(game="b"), saved(game="b")], saved(game="c")),
        (
            "daily",
            [saved(), saved(daily="2030-01-01", stars=0)],
            saved(daily="2030-01-02", stars=1),
        ),
        ("days", [saved(), saved()], saved(day=2)),
    ],
)
def test_what_earns_each_sticker_for_effort(sticker, not_yet, one_more):
    assert sticker not in earned(not_yet) and sticker in earned([*not_yet, one_more])


def test_the_album_has_about_thirty_each_with_its_own_name_and_picture():
    album = [*stickers.GENERAL, *(each for game in GAMES for each in game.album_stickers())]
    assert 28 <= len(album) <= 36
    assert all(("{n}" in each.higher) == (len(each.goals) > 1) for each in album)
    assert len({each.id for each in album}) == len(album)
    assert len({each.picture.partition("/")[2] for each in album}) == len(album)
    assert all(emoji.render(each.picture, 16).get_bounding_rect() for each in album)


def test_a_sticker_goes_up_a_tier_at_each_goal_and_says_what_the_next_takes():
    def many(count):
        return next(e for e in stickers.album([], [saved()] * count) if e.id == "many")

    assert [many(count).tier for count in (24, 25, 99, 100, 2500)] == [0, 1, 1, 2, 5]
    assert (many(99).how(2), many(99).goal, many(2500).goal) == ("Finish 100 rounds", 100, 0)


def test_a_school_year_of_daily_play_leaves_a_tier_of_each_effort_sticker():
    """Four rounds on each of 190 days, of which three are the day's challenges."""
    days = (str(datetime.date(2030, 1, 1) + datetime.timedelta(days=n)) for n in range(190))
    year = [
        saved(game=game, mode="practice", daily=day * (game != "d"), stars=3)._replace(
            played_at=day
        )
        for day in days
        for game in "abcd"
    ]
    assert all(entry.goal for entry in stickers.album([], year) if entry.sticker.higher)


def test_rounds_that_make_no_sense_to_a_game_do_not_stop_the_album():
    odd = [saved(game=game.id, mode="contest", score=(), detail={"v": 99}) for game in GAMES]
    assert "first" in {entry.id for entry in stickers.album(GAMES, odd) if entry.tier}
