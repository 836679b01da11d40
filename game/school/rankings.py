"""Who is ahead: the tables, the prizes and the class standings."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Collection

from game.i18n import _
from game.school.model import ClassStanding, Event, Options, Pc, Player, Prize, Standing
from game.school.players import Players, natural
from game.school.storage.derived import ALL_TIME, to_score
from game.school.storage.store import Store

Scores = list[tuple[Player, tuple[int, ...]]]


def _placed(scores: Scores) -> list[Standing]:
    standings: list[Standing] = []
    for place, (player, score) in enumerate(scores, 1):
        tied = standings and standings[-1].score == score
        standings.append(Standing(standings[-1].place if tied else place, player, score))
    return standings


def pc_name(pc: str) -> str:
    return _("PC {code}", code=pc[:4].upper())


class Rankings:
    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players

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
            wanted = set(classes)
            scores = [entry for entry in scores if entry[0].school_class in wanted]
        return _placed(scores)

    def categories(self, event_id: str | None = None) -> list[tuple[str, str, Options]]:
        """The (game, category, options) that have a table."""
        sql = (
            "SELECT b.game, b.category, options FROM (SELECT game, category, min(round) AS id"
            " FROM bests WHERE event = ? GROUP BY game, category) b JOIN rounds USING (id)"
        )
        found = self._store.read(
            lambda db: [
                (game, category, json.loads(options))
                for game, category, options in db.execute(sql, (event_id or ALL_TIME,)).fetchall()
            ]
        )
        return sorted(found, key=lambda item: (item[0], natural(item[1]), item[1]))

    def prizes(self, event: Event) -> list[Prize]:
        """A table for each division, game and category. Players in no division come last."""
        divisions = [*event.divisions, None]
        index = {
            name: i for i, d in reversed(list(enumerate(event.divisions))) for name in d.classes
        }
        prizes: list[list[Prize]] = [[] for _division in divisions]
        for game, category, options in self.categories(event.id):
            split: dict[int, Scores] = defaultdict(list)
            for player, score in self._scores(game, category, event.id):
                split[index.get(player.school_class, -1)].append((player, score))
            for i, scores in split.items():
                prizes[i].append(Prize(divisions[i], game, category, options, _placed(scores)))
        return [prize for group in prizes for prize in group]

    def classes(self, event: Event) -> list[ClassStanding]:
        """Classes by the mean percentile, from 0 to 100, of their pupils who played."""
        percentiles: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for prize in self.prizes(event):
            size = len(prize.standings)
            sharing = Counter(standing.place for standing in prize.standings)
            for standing in prize.standings:
                # Those behind, and half of those level: the mean of any table is then 50.
                ahead_of = size - (standing.place - 1) - sharing[standing.place] / 2
                player = standing.player
                if player.school_class:
                    percentiles[player.school_class][player.id].append(100 * ahead_of / size)
        means = {
            name: round(_mean([_mean(own) for own in players.values()]), 1)
            for name, players in percentiles.items()
        }
        table: list[ClassStanding] = []
        for place, name in enumerate(sorted(means, key=lambda n: (-means[n], natural(n), n)), 1):
            shared = table[-1].place if table and table[-1].percentile == means[name] else place
            table.append(ClassStanding(shared, name, means[name], len(percentiles[name])))
        return table

    def pcs(self, event_id: str) -> list[Pc]:
        """This PC, then every other whose rounds of the event are here."""
        sql = "SELECT kiosk, count(*) FROM results WHERE event = ? GROUP BY kiosk"
        this = self._store.pc_id
        counts = {this: 0} | dict(self._store.fetch(sql, (event_id,)))
        return [Pc(key, pc_name(key), count, key == this) for key, count in counts.items()]

    def _scores(self, game: str, category: str, event_id: str | None) -> Scores:
        rows = self._store.fetch(
            "SELECT player, rank FROM bests WHERE event = ? AND game = ? AND category = ?"
            " ORDER BY rank, player",
            (event_id or ALL_TIME, game, category),
        )
        players = self._players.by_id()
        return [(players[key], to_score(rank)) for key, rank in rows if key in players]


def _mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)  # importing `statistics` would slow every start
