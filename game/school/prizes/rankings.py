"""Who is ahead: the tables, the prizes and the class standings."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from game.school.model import (
    ClassStanding,
    Cup,
    CupRow,
    Division,
    Event,
    Options,
    Pc,
    Player,
    Prize,
    Score,
    Standing,
)
from game.school.pcs import Pcs
from game.school.people.players import Players
from game.school.prizes import doubles
from game.school.prizes.doubles import Double, DoubleCount
from game.school.prizes.finals import Finals
from game.school.prizes.races import Races
from game.school.rules.register import name_order
from game.school.spelling import class_key, natural
from game.school.storage.derived import ALL_TIME, to_score
from game.school.storage.store import Store

Scores = list[tuple[Player, Score]]


class Category(NamedTuple):
    """What a table is of: rounds compare only with those of the same game and options."""

    game: str
    category: str
    options: Options


class _Doubled(NamedTuple):
    player: Player
    game: str
    decided: int


def _placed(scores: Scores) -> list[Standing]:
    standings: list[Standing] = []
    for place, (player, score) in enumerate(scores, 1):
        tied = standings and standings[-1].score == score
        standings.append(Standing(standings[-1].place if tied else place, player, score))
    return standings


def _id(division: Division | None) -> str | None:
    return division.id if division else None


def _division(event: Event, player: Player, game: str, options: Options) -> Division | None:
    """A pupil who was moved to another division competes in their class's with what they played
    there, or they would stand alone in a table of their own, and win it.
    """
    division = event.division_of(player)
    if player.during(event.id).division:
        home = event.division_of_class(player.during(event.id).school_class)
        if home and division and home.options.get(game) == options != division.options.get(game):
            return home
    return division


class Rankings:
    """The tables, read from the disk. They hold each player's best round among those that count.

    In an event's tables a player appears as they were then: in the class that they played in.
    """

    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players
        self.finals = Finals(store, players.by_id)
        self.races = Races(store)

    def table(
        self,
        game: str,
        category: str,
        *,
        event_id: str | None = None,
        classes: Collection[str] | None = None,
    ) -> list[Standing]:
        """Each player's best counted round, in an event or of all time."""
        scores = self._scores(game, category, event_id)
        if classes is not None:
            wanted = set(map(class_key, classes))
            scores = [entry for entry in scores if class_key(entry[0].school_class) in wanted]
        return _placed(scores)

    def table_of(self, player: Player, game: str, category: str, event: Event) -> list[Standing]:
        """The table that a player is ranked in: their division's, or that of those in none."""
        sql = (
            "SELECT options FROM bests b JOIN rounds r ON r.id = b.round"
            " WHERE b.event = ? AND b.game = ? AND b.category = ? LIMIT 1"
        )
        for (text,) in self._store.fetch(sql, (event.id, game, category)):
            options = json.loads(text)
            own = _division(event, player, game, options)
            for prize in self._prizes(event, Category(game, category, options)):
                if prize.division is own:
                    return prize.standings
        return []

    def categories(self, event_id: str | None = None) -> list[Category]:
        """Those that have a table."""
        sql = (
            "SELECT b.game, b.category, options FROM (SELECT game, category, min(round) AS id"
            " FROM bests WHERE event = ? GROUP BY game, category) b JOIN rounds USING (id)"
        )
        found = self._store.read(
            lambda db: [
                Category(game, category, json.loads(options))
                for game, category, options in db.execute(sql, (event_id or ALL_TIME,)).fetchall()
            ]
        )
        return sorted(found, key=lambda item: (item.game, natural(item.category), item.category))

    def prizes(self, event: Event) -> list[Prize]:
        """A table for each division, game and category. Players in no division come last.

        Where there has been a final, its result heads the table.
        """
        return [self.finals.decide(event.id, prize) for prize in self._before_finals(event)]

    def _before_finals(self, event: Event) -> list[Prize]:
        order = [*event.divisions, None]
        found = [prize for each in self.categories(event.id) for prize in self._prizes(event, each)]
        return sorted(found, key=lambda prize: order.index(prize.division))

    def classes(self, event: Event) -> list[ClassStanding]:
        """Division by division, classes by the mean percentile of their pupils who have a place.

        A class that meets no other in any table is left out: its mean would be 50, come what may.
        """
        return _classes(event, self._before_finals(event))

    def cups(self, event: Event) -> list[Cup]:
        """Each division's classes, then the houses: by their pupils' places, and by team races."""
        prizes, cups = self._before_finals(event), []
        for division, rows in groupby(_classes(event, prizes), lambda row: row.division):
            cups.append(
                Cup("class", _ranked({r.school_class: r.percentile for r in rows}), division)
            )
        houses = _percentiles(prizes, lambda _prize, player: player.house)
        cups.append(Cup("house", _ranked({name: _mean(own) for name, own in houses.items()})))
        for kind in "class", "house":
            if any((wins := self.races.wins(event.id, kind)).values()):
                cups.append(Cup(kind, _ranked(wins), raced=True))
        return [cup for cup in cups if cup.rows]

    def count_doubles(self, event_id: str) -> DoubleCount:
        return doubles.count(self._store, event_id)

    def doubles(self, event_id: str, offset: int = 0, limit: int = -1) -> list[Double]:
        """The players who have tries set aside, by name, with the undecided first."""
        rows = self._doubles(event_id)[offset:]
        return [
            doubles.load(self._store, event_id, *row)
            for row in rows[: None if limit < 0 else limit]
        ]

    def podium_doubles(self, event: Event) -> list[Double]:
        """The undecided doubles in which counting another try would change a podium."""
        tables: dict[tuple[str | None, str], dict[str, Prize]] = defaultdict(dict)
        for prize in self._before_finals(event):
            tables[_id(prize.division), prize.game][prize.category] = prize
        sql = "SELECT player, game, bests FROM doubles WHERE event = ? AND decided = 0"
        store, found = self._store, []
        division_of = cache(event.division_of_class)
        for player_id, game, bests in store.fetch(sql, (event.id,)):
            if player := self._players.get(player_id):
                then = player.during(event.id)
                division = (
                    event.division_of(then) if then.division else division_of(then.school_class)
                )
                own = tables[_id(division), game]
                if doubles.near_a_podium(player_id, bests, own) and doubles.sways_a_podium(
                    store, event.id, player_id, game, own
                ):
                    found.append(doubles.load(store, event.id, player, game, decided=False))
        return sorted(found, key=lambda double: (name_order(double.player), double.game))

    def pcs(self, event_id: str) -> list[Pc]:
        """This PC, then every other whose rounds of the event are here."""
        return [pc for pc in Pcs(self._store).of_event(event_id) if pc.rounds or pc.is_this]

    def _doubles(self, event_id: str) -> list[_Doubled]:
        sql = "SELECT player, game, decided FROM doubles WHERE event = ?"
        found = defaultdict(list)
        for player_id, game, decided in self._store.fetch(f"{sql} ORDER BY game", (event_id,)):
            found[player_id].append((game, decided))
        players = self._players.all() if found else []
        rows = [_Doubled(player, *each) for player in players for each in found.get(player.id, ())]
        return sorted(rows, key=lambda row: row.decided)

    def _prizes(self, event: Event, of: Category) -> list[Prize]:
        divisions: dict[tuple[str, str], Division | None] = {}
        split: dict[str | None, tuple[Division | None, Scores]] = {}
        for player, score in self._scores(of.game, of.category, event.id):
            seat = player.school_class, player.division
            if seat not in divisions:
                divisions[seat] = _division(event, player, of.game, of.options)
            division = divisions[seat]
            split.setdefault(_id(division), (division, []))[1].append((player, score))
        return [Prize(division, *of, _placed(scores)) for division, scores in split.values()]

    def _scores(self, game: str, category: str, event_id: str | None) -> Scores:
        rows = self._store.fetch(
            "SELECT player, rank, played_in FROM bests WHERE event = ? AND game = ?"
            " AND category = ? ORDER BY rank, player",
            (event_id or ALL_TIME, game, category),
        )
        players = self._players.by_id()
        return [
            (players[key].during(event_id or ALL_TIME, played_in), to_score(rank))
            for key, rank, played_in in rows
            if key in players
        ]


def _percentiles(
    prizes: Iterable[Prize], team_of: Callable[[Prize, Player], str]
) -> dict[str, list[float]]:
    """For each team, its pupils' mean percentiles, in the tables where it meets another."""
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for prize in prizes:
        size, sharing = len(prize.standings), Counter(each.place for each in prize.standings)
        members = [(team, s) for s in prize.standings if (team := team_of(prize, s.player))]
        for team, standing in members if len(dict(members)) > 1 else ():
            # Those behind, and half of those level: the mean of any table is then 50.
            ahead_of = size - (standing.place - 1) - sharing[standing.place] / 2
            found[team][standing.player.id].append(100 * ahead_of / size)
    return {team: list(map(fmean, pupils.values())) for team, pupils in found.items()}


def _classes(event: Event, prizes: Iterable[Prize]) -> list[ClassStanding]:
    division_of = cache(event.division_of_class)

    def class_of(prize: Prize, player: Player) -> str:
        """A pupil who plays outside their class's division plays for no class."""
        return player.school_class if division_of(player.school_class) is prize.division else ""

    found = _percentiles(prizes, class_of)
    return [
        ClassStanding(*row, len(found[row.name]), division)
        for division in (*event.divisions, None)
        for row in _ranked({c: _mean(found[c]) for c in found if division_of(c) is division})
    ]


def _ranked(points: Mapping[str, float]) -> list[CupRow]:
    return [
        CupRow(1 + sum(other > points[name] for other in points.values()), name, points[name])
        for name in sorted(points, key=lambda name: (-points[name], natural(name), name))
    ]


def _mean(values: list[float]) -> float:
    return round(fmean(values), 1)
