"""Live races as they are stored: their rounds, whether they were voided, and teams' results."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from game.school import round_rows
from game.school.model import StoredRound
from game.school.storage.store import Store

LATEST_ROUNDS = 5000  # in which earlier races are looked for


class PastRace(NamedTuple):
    id: str
    game: str
    played_at: str
    players: list[str]
    spent: bool  # someone's try
    void: bool


def _by_race(rows: list[Any]) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for _kind, race, field, value, *_version in rows:
        found.setdefault(race, {})[field] = json.loads(value)
    return found


class Races:
    """A race is the rounds that bear its id. Use it on the worker."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def rounds(self, race: str, game: str, players: Iterable[str]) -> dict[str, StoredRound]:
        """Those that have reached this PC, by player."""
        which = "s.player = ? AND s.game = ? AND json_extract(r.extra, '$.race') = ?"
        order, index = "s.sequence DESC LIMIT 1", "results_by_player"
        return {
            player: found
            for player in players
            for found in round_rows.select(
                self._store, which, player, game, race, order=order, index=index
            )
        }

    def latest(self, event_id: str) -> list[PastRace]:
        """Newest first, without the heats of finals."""
        rows = self._store.fetch(
            "SELECT json_extract(extra, '$.race') AS race, s.game, min(s.played_at),"
            " group_concat(s.player), max(reason IN ('counts', 'nothing'))"
            " FROM (SELECT * FROM results ORDER BY sequence DESC LIMIT ?) s JOIN rounds USING (n)"
            " WHERE s.event = ? AND race IS NOT NULL AND json_extract(extra, '$.final') IS NULL"
            " GROUP BY race ORDER BY max(s.sequence) DESC",
            (LATEST_ROUNDS, event_id),
        )
        void = {race for race, facts in self._facts().items() if facts.get("void")}
        return [
            PastRace(race, game, at, players.split(","), bool(spent), race in void)
            for race, game, at, players, spent in rows
        ]

    def void(self, race: str, void: bool = True) -> None:
        """It holds for rounds that arrive later too, from a PC that was out of touch."""
        self._store.correct(("race", race, "void", void))

    def save_teams(self, race: str, event_id: str, kind: str, points: Mapping[str, int]) -> None:
        """`kind` is "class" or "house", and `points` are by their names."""
        value = {"event": event_id, "kind": kind, "points": dict(points)}
        self._store.correct(("race", race, "teams", value))

    def wins(self, event_id: str, kind: str) -> Counter[str]:
        """How many team races each class or house has won, for all that took part in any."""
        wins: Counter[str] = Counter()
        for facts in self._facts().values():
            teams = None if facts.get("void") else facts.get("teams")
            if teams and (teams["event"], teams["kind"]) == (event_id, kind):
                best = max([1, *teams["points"].values()])
                wins.update({name: int(own == best) for name, own in teams["points"].items()})
        return wins

    def _facts(self) -> dict[str, dict[str, Any]]:
        return self._store.cache.view("race", _by_race)
