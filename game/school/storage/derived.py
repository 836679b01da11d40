"""The derived tables, which make questions quick: `results`, `bests` and `words`.

They hold nothing that cannot be worked out again from the rounds and the facts.
"""

import json
import struct
from collections import Counter
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

ALL_TIME = ""
_OFFSET = 2**63
# The one order of rounds, the same on every PC. `s` is results and `r` is rounds.
IN_ORDER = "s.sequence, r.kiosk, r.id"
# The rounds that use up a try: the ranked ones, and those that would have been but were forfeited.
USES_A_TRY = (
    "(status IN ('counted', 'over_limit') OR status = 'unranked' AND s.mode = 'contest'"
    " AND json_extract(r.detail, '$.forfeited'))"
)


def to_rank(score: Sequence[int]) -> bytes:
    """Bytes that sort as the score does."""
    return struct.pack(f">{len(score)}Q", *(item + _OFFSET for item in score))


def to_score(rank: bytes) -> tuple[int, ...]:
    return tuple([item - _OFFSET for item in struct.unpack(f">{len(rank) // 8}Q", rank)])


def fact(db: Connection, kind: str, subject: str, part: str = "", default: Any = None) -> Any:
    row = db.execute(
        "SELECT value FROM facts WHERE kind = ? AND subject = ? AND part = ?", (kind, subject, part)
    ).fetchone()
    return json.loads(row[0]) if row else default


def after_moves(db: Connection, round_id: str, event: str, player: str) -> tuple[str, str]:
    """The event and the player that a round now belongs to, given those it was played in."""
    sql = "SELECT part, value FROM facts WHERE kind = 'round' AND subject = ?"
    moves = {part: json.loads(value) for part, value in db.execute(sql, (round_id,))}
    return moves.get("event", event), moves.get("player", player)


def allowance(db: Connection, event: str, player: str) -> int | None:
    """How many ranked rounds of each game count for this player. None is no limit."""
    at_first = fact(db, "event", event, default={"tries": 0})["tries"]
    tries: int = fact(db, "event", event, "tries", at_first)
    if not tries:
        return None
    grants = db.execute("SELECT value FROM facts WHERE kind = 'grant' AND subject = ?", (player,))
    return tries + sum(json.loads(value) == event for (value,) in grants.fetchall())


def enter(db: Connection, n: int) -> set[str]:
    """Derive a new or corrected round. Returns the players who must then be settled."""
    round_id, event, kiosk, sequence, player, day, game, mode, *rest = db.execute(
        "SELECT id, event, kiosk, sequence, player, substr(played_at, 1, 10), game, mode, category,"
        " outcome, score, ranked, detail FROM rounds WHERE n = ?",
        (n,),
    ).fetchone()
    category, outcome, score, ranked, detail = rest
    players = {old for (old,) in db.execute("SELECT player FROM results WHERE n = ?", (n,))}
    event, player = after_moves(db, round_id, event, player)
    status = "counted" if ranked and mode == "contest" else "unranked"
    if fact(db, "round", round_id, "void"):
        status = "void"
    rank = to_rank(json.loads(score))
    db.execute(
        "REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (n, sequence, kiosk, event, player, game, mode, category, outcome, rank, status),
    )
    for item, word in enumerate(json.loads(detail).get("words", ())):
        tries = len(word["guesses"]) if word["found"] else None
        db.execute(
            "REPLACE INTO words VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (sequence, kiosk, round_id, item, n, tries, day, word["answer"]),
        )
    return players | {player} if mode == "contest" else players


def settle(db: Connection, player: str) -> None:
    """Work out which of a player's tries count, and their best score in each category."""
    tries = db.execute(
        "SELECT n, r.id, s.event, s.game, s.category, rank, status"
        " FROM results s JOIN rounds r USING (n)"
        f" WHERE s.player = ? AND {USES_A_TRY} ORDER BY {IN_ORDER}",
        (player,),
    ).fetchall()
    limits = {event: allowance(db, event, player) for event in {row[2] for row in tries}}
    used: Counter[tuple[str, str]] = Counter()
    bests: dict[tuple[str, str, str], tuple[bytes, str]] = {}
    for n, round_id, event, game, category, rank, old_status in tries:
        used[event, game] += 1
        if old_status == "unranked":  # forfeited: the try is spent, and there is nothing to rank
            continue
        limit = limits[event]
        status = "counted" if limit is None or used[event, game] <= limit else "over_limit"
        if status != old_status:
            db.execute("UPDATE results SET status = ? WHERE n = ?", (status, n))
        if status == "counted":
            for key in (event, game, category), (ALL_TIME, game, category):
                if key not in bests or rank < bests[key][0]:
                    bests[key] = rank, round_id
    db.execute("DELETE FROM bests WHERE player = ?", (player,))
    db.executemany(
        "INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?)",
        [(*key, player, *best) for key, best in bests.items()],
    )


def players_in(db: Connection, event: str) -> set[str]:
    rows = db.execute("SELECT DISTINCT player FROM results WHERE event = ?", (event,))
    return {player for (player,) in rows}
