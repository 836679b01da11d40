"""Every screen of the desk fits, and can be worked from the keyboard."""

from game.cli.wiring import unseen_arcade
from game.school.school import School
from game.selfcheck.layout import problems
from game.selfcheck.player import Player
from tools.tour_desk import tour


def test_every_screen_fits_waits_for_the_teacher_and_can_be_tabbed_through(tmp_path):
    with School(tmp_path / "data") as school:
        player, seen = Player(unseen_arcade(school), draws=False), []
        for name in tour(player, tmp_path):
            seen.append(name)
            screen = player.screen
            assert problems(player) == [], name
            assert screen.patience_s >= 180, name
            assert len(set(player.names())) == len(player.names()), name
            wanted = {w.name for w in screen.on_view() if w.enabled and w.focusable}
            assert screen.focus in wanted or not wanted, name
            reached = set()
            for _ in wanted:
                player.press("tab")
                reached.add(screen.focus)
            assert reached == wanted, name
    assert len(set(seen)) == len(seen) > 50
