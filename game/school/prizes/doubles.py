"""Players with more tries at a game than the event allows, for a teacher to look into."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.school import round_rows
from game.school.model import PODIUM, Player, Prize, Score, StoredRound
from game.school.storage.derived import to_score
from game.school.storage.store import Store

SHOWN = 5  # rounds of each kind in a Double
_OWN = "s.event = ? AND s.player = ? AND s.game = ?"
_SPENT = "reason IN ('counts', 'nothing', 'forfeited')"


class Double(NamedTuple):
    player: Player
    game: str
    counted: list[StoredRound]  # the tries within the limit, best first
    set_aside: list[StoredRound]  # the best few of those past it
    decided: bool  # a teacher has ruled on it since its last round arrived


class DoubleCount(NamedTuple):
    total: int
    undecided: int


class _Scored(NamedTuple):
    category: str
    score: Score | None  # None takes no place


def count(store: Store, event_id: str) -> DoubleCount:
    sql = "SELECT count(*), total(NOT decided) FROM doubles WHERE event = ?"
    return DoubleCount(*map(int, store.fetch(sql, (event_id,))[0]))


def load(store: Store, event_id: str, player: Player, game: str, decided: int) -> Double:
    counted, set_aside = (
        round_rows.select(
            store,
            f"{_OWN} AND {which}",
            *(event_id, player.id, game),
            order=f"rank, r.id LIMIT {SHOWN}",
            index="results_by_event",
        )
        for which in (_SPENT, "reason = 'no_tries'")
    )
    return Double(player, game, counted, set_aside, bool(decided))


def near_a_podium(player_id: str, bests_aside: str, tables: Mapping[str, Prize]) -> bool:
    """A quick look, which spares nearly every double the closer one of `sways_a_podium`."""
    for category, score in json.loads(bests_aside).items():
        standings = tables[category].standings if category in tables else []
        if len(standings) < PODIUM or tuple(score) <= standings[PODIUM - 1].score:
            return True
    return any(
        standing.player.id == player_id
        for prize in tables.values()
        for standing in takewhile(lambda standing: standing.place <= PODIUM, prize.standings)
    )


def sways_a_podium(
    store: Store, event_id: str, player_id: str, game: str, tables: Mapping[str, Prize]
) -> bool:
    """Whether counting another of the player's tries would change a podium of their division.

    `tables` are the division's prizes for this game, by category.
    """
    counted: list[_Scored] = []
    aside: list[_Scored] = []
    for category, rank, alone, reason in store.fetch(
        "SELECT category, rank, alone, reason FROM results s INDEXED BY results_by_event"
        f" WHERE {_OWN} AND ({_SPENT} OR reason = 'no_tries')",
        (event_id, player_id, game),
    ):
        scored = _Scored(category, to_score(rank) if alone == "counts" else None)
        (aside if reason == "no_tries" else counted).append(scored)
    # Nobody below the podium's last place, however the player's own changes, has a part in it.
    rivals = {
        category: [s.score for s in prize.standings[: PODIUM + 2] if s.player.id != player_id]
        for category, prize in tables.items()
    }
    now = _podium_places(counted, rivals)
    return any(_podium_places(other, rivals) != now for other in _swaps(counted, set(aside)))


def _swaps(counted: Sequence[_Scored], aside: set[_Scored]) -> Iterator[list[_Scored]]:
    for out in range(len(counted) or 1):
        for instead in aside:
            yield [*counted[:out], instead, *counted[out + 1 :]]


def _podium_places(
    tries: Sequence[_Scored], rivals: Mapping[str, list[Score]]
) -> dict[str, tuple[int, int]]:
    """How many are ahead of the player, and how many level, wherever that is on the podium."""
    places = {}
    for category in {each.category for each in tries}:
        if scores := [s for c, s in tries if c == category and s is not None]:
            best, others = min(scores), rivals.get(category, [])
            ahead = sum(score < best for score in others)
            if ahead < PODIUM:
                places[category] = ahead, others.count(best)
    return places
