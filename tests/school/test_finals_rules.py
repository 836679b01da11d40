from dataclasses import replace

import pytest

from game.school.prizes.finals_rules import Final, bracket


def called(players, together=False, **more):
    return Final("f", "e", "d", "duel", "", {}, together, list(players), **more)


def play_out(final, strength, scores=None):
    """Returns who played each heat, and the end."""
    scores, heats = scores or {}, []
    while heat := bracket(final, scores).next_heat:
        assert not bracket(final, scores).order
        heats.append("".join(heat.waiting))
        scores |= {(heat.tag, p): (-strength(p, heat),) for p in heat.waiting}
    return heats, "".join(bracket(final, scores).order)


def underdogs(player, heat):
    return ord(player)


def test_a_knock_out_keeps_the_best_apart_and_plays_for_third_before_first():
    heats, order = play_out(called("abcdefgh"), lambda player, heat: -ord(player))
    assert heats == ["ah", "de", "bg", "cf", "ad", "bc", "dc", "ab"] and order == "abcdefgh"


@pytest.mark.parametrize(
    ("players", "order"), [("ab", "ba"), ("abcd", "dcba"), ("abcdefgh", "hgfeabcd")]
)
def test_the_final_decides_and_the_ranking_orders_the_rest(players, order):
    assert play_out(called(players), underdogs)[1] == order


def test_all_at_once_is_one_heat():
    assert play_out(called("abcd", True), underdogs) == (["abcd"], "dcba")


def test_only_those_tied_for_a_prize_play_again():
    points = dict(zip("abcdefgh", (5, 9, 9, 7, 1, 1, 0, 0), strict=True))
    heats, order = play_out(
        called("abcdefgh", True), lambda p, heat: ord(p) if heat.tie_break else points[p]
    )
    assert heats == ["abcdefgh", "bc"] and order == "cbdaefgh"


def test_a_second_tie_goes_to_the_better_ranked():
    assert play_out(called("ab"), lambda player, heat: 3) == (["ab", "ab"], "ab")


def test_an_absent_finalist_gives_a_walkover():
    assert play_out(called("abcd", absent=["d"]), underdogs) == (["bc", "ac"], "cabd")
    assert play_out(called("abcd", True, absent=["a"]), underdogs) == (["bcd"], "dcba")
    assert play_out(called("ab", absent=["a", "b"]), underdogs) == ([], "ab")


def test_leaving_takes_back_no_heat_that_was_played():
    final = called("abcd")
    tag = bracket(final, {}).next_heat.tag
    scores = {(tag, "a"): (-1,), (tag, "d"): (-2,)}
    assert play_out(replace(final, absent=["d"]), underdogs, scores) == (["bc", "ab"], "cdba")


def test_a_heat_that_was_cut_short_waits_only_for_those_with_no_result():
    final = called("abcd", True)
    tag = bracket(final, {}).next_heat.tag
    assert bracket(final, {(tag, "a"): (-9,), (tag, "c"): (-3,)}).next_heat.waiting == ["b", "d"]


def test_a_tie_for_third_is_played_off_and_one_for_fourth_is_not():
    for points, tied in (((9, 8, 7, 7), ["cd"]), ((9, 8, 7, 6, 6, 3, 2, 1), [])):
        final = called("abcdefgh"[: len(points)], True)
        table = dict(zip(final.finalists, points, strict=True))
        assert play_out(final, lambda p, heat, table=table: table[p])[0][1:] == tied


def test_the_better_ranked_wins_a_second_tie_from_either_side_of_the_draw():
    def strength(player, heat):
        return 1 if {*heat.players} == {"d", "b"} else {"d": 9, "b": 9}.get(player, 2)

    assert play_out(called("abcd"), strength)[1].startswith("bd")


def test_whoever_is_absent_from_a_tie_break_loses_it():
    final = called("ab", absent=["a"])
    tag = bracket(called("ab"), {}).next_heat.tag
    assert bracket(final, {(tag, "a"): (-5,), (tag, "b"): (-5,)}).order == ["b", "a"]
