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
    return {sticker.id for sticker in stickers.earned([], rounds)}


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
        ("days", [saved(), saved()], saved(day=2)),
    ],
)
def test_what_earns_each_sticker_for_effort(sticker, not_yet, one_more):
    assert sticker not in earned(not_yet) and sticker in earned([*not_yet, one_more])


def test_the_album_has_about_thirty_each_with_its_own_name_and_picture():
    album = [*stickers.GENERAL, *(each for game in GAMES for each in game.album_stickers())]
    assert 28 <= len(album) <= 36
    assert len({each.id for each in album}) == len(album)
    assert len({each.picture.partition("/")[2] for each in album}) == len(album)
    assert all(emoji.render(each.picture, 16).get_bounding_rect() for each in album)


def test_rounds_that_make_no_sense_to_a_game_do_not_stop_the_album():
    odd = [saved(game=game.id, mode="contest", score=(), detail={"v": 99}) for game in GAMES]
    assert "first" in {sticker.id for sticker in stickers.earned(GAMES, odd)}
