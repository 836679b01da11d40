"""Every screen, in every language, at the smallest and the commonest size."""

import pytest

from game import i18n
from game.selfcheck import layout
from tools.screenshots import TOURS, visit


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)], ids=str)
@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("tour", TOURS)
def test_no_text_is_clipped_or_overlaps(tour, language, size):
    found = {name: layout.problems(player) for name, player in visit(TOURS[tour], language, size)}
    assert len(found) > 15
    assert {name: problems for name, problems in found.items() if problems} == {}
