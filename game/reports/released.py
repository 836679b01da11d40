"""The names of the report's first sheets and columns, which other programs may look for.

Their translations are in assets/locale/headings and not in the catalogues, so that rewording a
screen cannot rename one.
"""

import json
from functools import cache

from game import i18n
from game.i18n import N_, _
from game.resources import ASSETS

# Marked for the translators of a language that has no file of headings.
NAMES = (
    N_("Pupils"),
    N_("Classes"),
    N_("Rounds"),
    N_("Most missed"),
    N_("Class"),
    N_("Name"),
    N_("Event"),
    N_("Division"),
    N_("Played"),
    N_("Game"),
    N_("Category"),
    N_("Best score"),
    N_("Place"),
    N_("Pupils ranked"),
    N_("Mean percentile"),
    N_("Date"),
    N_("Mode"),
    N_("Outcome"),
    N_("Score"),
    N_("Status"),
    N_("PC"),
    N_("Operation"),
    N_("Times missed"),
    N_("Pupils who missed it"),
)


def fixed(name: str) -> str:
    """From its English. A language with no file of headings has only its catalogue to go by."""
    return _headings(i18n.language()).get(name) or _(name)


@cache
def _headings(code: str) -> dict[str, str]:
    path = ASSETS / "locale" / "headings" / f"{code}.json"
    return dict(json.loads(path.read_text("utf-8"))) if path.exists() else {}
