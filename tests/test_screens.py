"""Every screen, in every language, at the smallest and the commonest size."""

import json

import pytest

from game import i18n
from game.minigames.contract import Round
from game.selfcheck import layout
from game.tablets.seats.frames import FrameEncoder
from tools.qa.screenshots import visit
from tools.qa.tour import TOURS

# So that a tour which stops short is noticed.
FEWEST_SCREENS = {
    "shell": 59,
    "path": 40,
    "set-work": 31,
    "duel": 26,
    "words": 25,
    "mines": 18,
    "hall": 12,
    "room": 32,
    "desk": 83,
    "teams": 39,
    "week": 18,
    "progress": 6,
    "paper": 7,
    "lists": 12,
}


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)], ids=str)
@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("tour", TOURS)
def test_no_text_is_clipped_or_overlaps(tour, language, size):
    found = {name: layout.problems(player) for name, player in visit(TOURS[tour], language, size)}
    assert len(found) >= FEWEST_SCREENS[tour]
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize("tour", TOURS)
def test_tab_reaches_every_widget_and_a_tablet_can_show_every_screen(tour):
    seen, encoder = [], FrameEncoder()
    for name, player in visit(TOURS[tour], "en", (1280, 720)):
        seen.append(name)
        screen = player.screen
        assert player.reads() == player.reads(), name  # drawing changes nothing
        assert layout.problems(player) == [], name
        assert json.dumps(encoder.encode(player.app._last_painting)[0]), name
        assert len(set(player.names())) == len(player.names()), name
        assert tour != "desk" or screen.idle_timeout_s >= 180, name
        if name == "still-there":  # any key answers it
            continue
        wanted = {widget.name for widget in screen.widgets() if widget.enabled and widget.focusable}
        wanted |= {""} if isinstance(screen, Round) else set()  # the game itself
        assert screen.focus in wanted or not wanted, name
        reached = set()
        for _widget in wanted:
            player.press("tab")
            reached.add(screen.focus)
        assert reached == wanted, name
    assert len(set(seen)) == len(seen) >= FEWEST_SCREENS[tour]
