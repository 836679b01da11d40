"""Who gets a diploma, and what it says."""

import datetime
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from game.i18n import _, date_in_words
from game.refusal import Refusal
from game.school.model import Event, Player
from game.school.saving import Progress, saving
from game.school.school import School
from game.school.wording import Describe, by_class, division_name

PODIUM = 3


class Win(NamedTuple):
    place: int
    game: str
    detail: str  # "Level 3 · Ages 8–9 · 24 right"


class Diploma(NamedTuple):
    player: Player
    wins: list[Win]  # best first; none for taking part


def write_diplomas(
    school: School,
    path: Path,
    describe: Describe,
    *,
    everyone: bool,
    progress: Progress | None = None,
) -> int:
    """One page for each winner of the current event, or each player. Returns how many."""
    if path.suffix.lower() != ".pdf":
        raise Refusal(_("The name for the diplomas must end in .pdf: {file}", file=path.name))
    event = school.events.current()
    diplomas = _diplomas(school, event, describe, everyone)
    if not diplomas and everyone:
        raise Refusal(_("Nobody has played in this event yet."))
    if not diplomas:
        raise Refusal(_("There are no winners yet: nobody has a ranked round in this event."))

    from game.school.reports.diploma_pages import Pages  # slow to load, and seldom needed

    tell = progress or (lambda done: None)
    with saving(path) as file:
        pages = Pages(file, event.name, _day(school, event))
        for done, diploma in enumerate(diplomas):
            tell(0.9 * done / len(diplomas))
            pages.add(diploma.player, diploma.wins)
        pages.finish()
    tell(1.0)
    return len(diplomas)


def _diplomas(school: School, event: Event, describe: Describe, everyone: bool) -> list[Diploma]:
    wins: dict[str, list[Win]] = defaultdict(list)
    for prize in school.rankings.prizes(event):
        for standing in prize.standings:
            if standing.place <= PODIUM:
                game, category, score = describe(prize.game, prize.options, standing.score)
                detail = " · ".join(filter(None, (category, division_name(prize.division), score)))
                wins[standing.player.id].append(Win(standing.place, game, detail))
    chosen = school.rounds.who_played(event.id) if everyone else set(wins)
    players = filter(None, map(school.players.get, sorted(chosen)))
    return [Diploma(player, sorted(wins[player.id])) for player in sorted(players, key=by_class)]


def _day(school: School, event: Event) -> str:
    """The day on which most rounds were played, since one PC's clock may be wrong."""
    days = Counter(played.played_at[:10] for played in school.rounds.all(event.id))
    try:
        return date_in_words(datetime.date.fromisoformat(max(days, key=days.__getitem__)))
    except ValueError:
        return ""
