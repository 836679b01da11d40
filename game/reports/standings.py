"""An event's results, gathered once for the sheets of the report that cover it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from game.reports.places import age_group, final_text
from game.school.model import Division, Event, Score
from game.school.rules import school_years
from game.school.rules.wording import Describe, by_class, division_name
from game.school.school import School


class Scorer(Protocol):
    """A game whose scores are also numbers. The school imports no game, so it asks by shape."""

    def score_points(self, score: Score) -> float | None: ...

    def points_label(self) -> str: ...


class Placing(NamedTuple):
    """One player's line in one ranking, in words."""

    player: str  # their id
    name: str
    school_class: str
    place: int
    game: str
    category: str
    score: str
    points: float | str  # none, if the score is not a number
    unit: str
    final: str
    moved: bool  # to another age group than their class's, which is private


class ClassLine(NamedTuple):
    name: str
    age_group: str
    pupils: int
    played: int
    ranked: int
    place: int | str  # none, if it met no other class
    percentile: float | str


def as_number(games: Mapping[str, Scorer], game_id: str, score: Score) -> tuple[float | str, str]:
    """A score and what it counts, or nothing for one that this version cannot read."""
    game = games.get(game_id)
    try:
        if game and (points := game.score_points(score)) is not None:
            return points, game.points_label()
    except (ValueError, LookupError):
        pass
    return "", ""


class EventResults:
    """Each player is as they were in the event, and stands in their class's age group."""

    def __init__(
        self, school: School, event: Event, describe: Describe, games: Mapping[str, Scorer]
    ) -> None:
        self.event = event
        self.played = school.rounds.who_played(event.id)
        self.rounds = school.rounds.count(event.id)
        listed = (
            player.during(event.id)
            for player in school.players.by_id().values()
            if player.id in self.played or (player.kind == "pupil" and not player.left)
        )
        self.players = sorted(listed, key=by_class)
        self.rankings = self._rankings(school, describe, games)
        self.classes = self._classes(school)

    def _rankings(
        self, school: School, describe: Describe, games: Mapping[str, Scorer]
    ) -> list[tuple[Division | None, list[Placing]]]:
        order, found = [*self.event.divisions, None], defaultdict(list)
        for prize in school.rankings.prizes(self.event):
            for standing in prize.standings:
                player, score = standing.player, standing.score
                placing = Placing(
                    *(player.id, player.name, player.school_class, standing.place),
                    *describe(prize.game, prize.options, score),
                    *as_number(games, prize.game, score),
                    final_text(prize, standing, describe),
                    moved=age_group(self.event, player) != prize.division,
                )
                group = order.index(age_group(self.event, player))
                found[group, prize.game, prize.category].append(placing)
        return [
            (order[key[0]], sorted(found[key], key=lambda placing: placing.place))
            for key in sorted(found, key=lambda key: key[0])
        ]

    def _classes(self, school: School) -> list[ClassLine]:
        """Those that have a place, and then the rest."""
        placed = {placing.player for _group, table in self.rankings for placing in table}
        sizes = Counter(p.school_class for p in self.players if p.school_class)
        played = Counter(p.school_class for p in self.players if p.id in self.played)
        ranked = Counter(p.school_class for p in self.players if p.id in placed)
        places: dict[str, tuple[int | str, float | str]] = {
            each.school_class: (each.place, each.percentile)
            for each in school.rankings.classes(self.event)
        }
        for name in sorted(sizes, key=school_years.order):
            places.setdefault(name, ("", ""))

        def group(name: str) -> str:
            return division_name(self.event.division_of_class(name))

        return [
            ClassLine(name, group(name), sizes[name], played[name], ranked[name], *place)
            for name, place in places.items()
        ]
