import pygame
import pytest

from game.animals import FIRST_ANIMAL
from game.selfcheck import layout
from game.ui.screen import Screen
from game.ui.teams import TeamTrack, make_teams
from game.ui.theme import BLUE, CORAL, GREEN, SUN


class Match(Screen):
    def __init__(self, teams, members, height):
        super().__init__()
        faces = [tuple(FIRST_ANIMAL + 9 * n + m for m in range(members)) for n in range(teams)]
        self.track, self.height = TeamTrack(self, make_teams([""] * teams, faces)), height

    def paint(self, canvas):
        self.track.paint(canvas, self.area.bottom(self.height))


def test_a_house_named_after_a_colour_has_that_colour():
    teams = make_teams(["Oak", "Casa Roja", "Yellow house", ""])
    assert [team.colour for team in teams] == [GREEN, CORAL, SUN, BLUE]
    assert [team.name for team in teams] == ["Oak", "Casa Roja", "Yellow house", "Jets"]
    assert [team.colour for team in make_teams(["Red Kites", "Redwood"])] == [CORAL, GREEN]


@pytest.mark.parametrize("height", [180, 560])
@pytest.mark.parametrize(("teams", "members"), [(2, 0), (2, 20), (3, 1), (4, 10)])
def test_every_team_shows_its_name_and_score(show, teams, members, height):
    person = show(screen := Match(teams, members, height))
    screen.track.move([12, 7, 0, 130][:teams], 15)
    assert person.reads().split()[:4] == ["Comets", "12", "Rockets", "7"]
    assert not layout.problems(person)


def test_the_rope_goes_to_the_side_that_leads(show):
    person = show(screen := Match(2, 0, 180))

    def knot(*scores):
        screen.track.move(scores, 15)
        person.app.draw()
        low = person.app.display.surface.subsurface((0, 590, 1280, 90))
        return pygame.mask.from_threshold(low, (248, 49, 47), (8, 8, 8)).centroid()[0]

    assert knot(15, 0) < knot(4, 3) < 630 < knot(3, 3) < 650 < knot(3, 4) < knot(0, 90) < 800
