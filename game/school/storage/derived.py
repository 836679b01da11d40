"""The derived tables: indexes of the rounds and facts, which make queries fast.

They hold nothing that cannot be worked out again from the rounds and the facts:

- `results`: each round's event, player and reason as things stand, without its bulky detail.
- `bests`: each player's best counted round in each category, by event and of all time.
- `doubles`: the players who have more tries at a game than the event allows, with the best
  score that each has set aside in each category.
- `words`: the rows of the history of words.
"""

import json
import struct
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from game.school.model import Event, Score

# Raise it when the rules change, and every database derives these tables afresh.
VERSION = 4
# In `results`, `holder` is the id that a round was played under or moved to, and `player` the
# pupil whom that id has been joined to, if any. `alone` is the reason that the round has by itself.
TABLES = """
CREATE TABLE results (
    n INTEGER PRIMARY KEY, sequence INTEGER, kiosk TEXT, event TEXT, player TEXT, game TEXT,
    mode TEXT, category TEXT, outcome TEXT, rank BLOB, reason TEXT, alone TEXT, holder TEXT,
    played_at TEXT, moment INTEGER, oldest TEXT, ruling INTEGER, played_in INTEGER);
CREATE INDEX results_in_order ON results (sequence);
CREATE INDEX results_by_game ON results (game, sequence, mode, category, reason);
CREATE INDEX results_by_player ON results (player, game, sequence);
CREATE INDEX results_by_event ON results (event, player, reason, game);
CREATE INDEX results_by_kiosk ON results (event, kiosk, played_at);
CREATE INDEX results_by_holder ON results (holder) WHERE holder != player;
CREATE TABLE bests (
    event TEXT, game TEXT, category TEXT, player TEXT, rank BLOB, round TEXT, played_in INTEGER,
    PRIMARY KEY (event, game, category, player)) WITHOUT ROWID;
CREATE INDEX bests_by_player ON bests (player);
CREATE TABLE doubles (
    event TEXT, decided INTEGER, player TEXT, game TEXT, bests TEXT,
    PRIMARY KEY (event, decided, player, game)) WITHOUT ROWID;
CREATE INDEX doubles_by_player ON doubles (player);
CREATE TABLE words (
    sequence INTEGER, kiosk TEXT, round TEXT, item INTEGER, n INTEGER, tries INTEGER, day TEXT,
    word TEXT, PRIMARY KEY (sequence, kiosk, round, item)) WITHOUT ROWID;
"""
ALL_TIME = ""
# The order in which rounds are listed, the same on every PC. `s` is results and `r` is rounds.
IN_ORDER = "s.sequence, r.kiosk, r.id"
_OFFSET = 2**63


def to_rank(score: Sequence[int]) -> bytes:
    """Bytes that sort as the score does."""
    return struct.pack(f">{len(score)}Q", *(item + _OFFSET for item in score))


def to_score(rank: bytes) -> Score:
    return tuple([item - _OFFSET for item in struct.unpack(f">{len(rank) // 8}Q", rank)])


def fact(db: Connection, kind: str, subject: str, field: str = "", default: Any = None) -> Any:
    row = db.execute(
        "SELECT value FROM facts WHERE kind = ? AND subject = ? AND field = ?",
        (kind, subject, field),
    ).fetchone()
    return json.loads(row[0]) if row else default


def fields_of(db: Connection, kind: str, subject: str) -> dict[str, Any]:
    sql = "SELECT field, value FROM facts WHERE kind = ? AND subject = ?"
    return {field: json.loads(value) for field, value in db.execute(sql, (kind, subject))}


def after_moves(db: Connection, round_id: str, event: str, player: str) -> tuple[str, str]:
    """The event and the player that a round now belongs to, given those it was played in."""
    moves = fields_of(db, "round", round_id)
    return moves.get("event", event), moves.get("player", player)


def allowance(db: Connection, event: Event, ids: Sequence[str]) -> int | None:
    """How many tries at each game count for the player with these ids. None is no limit."""
    if not event.tries:
        return None
    grants = [granted for key in ids for granted in fields_of(db, "grant", key).values()]
    return event.tries + grants.count(event.id)
