"""Who gets a diploma, and what it says."""

from collections import defaultdict
from pathlib import Path

from game.i18n import _
from game.refusal import Refusal
from game.reports.diploma_pages import Diploma, Win, lay_out
from game.reports.letterhead import letterhead
from game.reports.pdf import write_pdf
from game.reports.pen import Artist
from game.reports.places import age_group, final_text
from game.school.model import PODIUM, Event, Prize, Standing
from game.school.rules.wording import Describe, by_class, describe_cup, division_name
from game.school.saving import Progress
from game.school.school import School


def write_diplomas(
    school: School,
    path: Path,
    describe: Describe,
    artist: Artist,
    *,
    everyone: bool,
    progress: Progress | None = None,
) -> int:
    """One page for each winner of the current event, or each player. Returns how many."""
    event = school.events.current()
    diplomas = diplomas_of(school, event, describe, everyone=everyone)
    if not diplomas and everyone:
        raise Refusal(_("Nobody has played in this event yet."))
    if not diplomas:
        raise Refusal(_("There are no winners yet: nobody has a ranked round in this event."))
    head = letterhead(school, event)
    write_pdf(path, _("Diplomas"), diplomas, lambda one: lay_out(head, one, artist), progress)
    return len(diplomas)


def diplomas_of(
    school: School, event: Event, describe: Describe, *, everyone: bool
) -> list[Diploma]:
    """By class and surname, ready to hand out, and then those for the winners of cups."""
    wins: dict[str, list[Win]] = defaultdict(list)
    for prize in school.rankings.prizes(event):
        for standing in prize.standings:
            if standing.place <= PODIUM:
                wins[standing.player.id].append(_win(event, prize, standing, describe))
    chosen = set(wins) | (school.rounds.who_played(event.id) if everyone else set())
    players = (each.during(event.id) for each in map(school.players.get, sorted(chosen)) if each)
    cups: dict[tuple[str, str], list[Win]] = defaultdict(list)
    for cup in school.rankings.cups(event):
        for row in (row for row in cup.rows if row.place == 1):
            title, *details = describe_cup(cup, row)
            cups[cup.kind, row.name].append(Win(1, title, " · ".join(filter(None, details))))
    return [
        Diploma(player.name, player.school_class, player.face, sorted(wins[player.id]))
        for player in sorted(players, key=by_class)
    ] + [Diploma(name, "", None, won) for (_kind, name), won in cups.items()]


def _win(event: Event, prize: Prize, standing: Standing, describe: Describe) -> Win:
    game, category, score = describe(prize.game, prize.options, standing.score)
    parts = [
        category,
        division_name(prize.division),
        final_text(prize, standing, describe) or score,
    ]
    if age_group(event, standing.player) != prize.division:
        del parts[:2]  # either would show that a teacher moved them
    return Win(standing.place, game, " · ".join(filter(None, parts)))
