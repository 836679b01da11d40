"""Rounds as rows of the database, and back."""

import datetime
import json
from typing import Any, cast

from game.school.model import Mode, Outcome, Play, Reason, StoredRound
from game.school.rules import counting
from game.school.storage.derived import IN_ORDER
from game.school.storage.row_format import ROUND_COLUMNS, RoundRow, to_json
from game.school.storage.store import Store

# The fields of a Play that go in a row's `extra`, where they differ from these defaults.
_EXTRA = {
    "seed": None,
    "moved": True,
    "zero_score": False,
    "oldest_ranked": "",
    "race": "",
    "final": "",
    "stars": None,
    "daily": "",
}
_STORED_KEY = {name: name for name in _EXTRA} | {"zero_score": "nothing"}


def to_row(
    round_id: str,
    event: str,
    pc: str,
    sequence: int,
    player: str,
    play: Play,
    now: datetime.datetime | None = None,
    **extra: int,
) -> RoundRow:
    now = now or datetime.datetime.now()
    own = {
        key: getattr(play, name)
        for name, key in _STORED_KEY.items()
        if getattr(play, name) != _EXTRA[name]
    }
    return RoundRow(
        *(round_id, event, pc, sequence, player, now.isoformat(timespec="seconds")),
        *(play.game, play.mode, play.category),
        options=to_json(play.options),
        outcome=play.outcome,
        score=to_json(play.score),
        duration_ms=play.duration_ms,
        ranked=int(play.ranked),
        detail=to_json(play.detail),
        extra=to_json({"moment": counting.moment(now), **extra, **own}),
    )


def _to_round(values: tuple[Any, ...]) -> StoredRound:
    row, (event, player, reason) = RoundRow(*values[:-3]), values[-3:]
    options, score, detail = map(json.loads, (row.options, row.score, row.detail))
    extra = json.loads(row.extra)
    play = Play(
        *(
            row.game,
            cast(Mode, row.mode),
            row.category,
            options,
            cast(Outcome, row.outcome),
            tuple(score),
        ),
        duration_ms=row.duration_ms,
        ranked=bool(row.ranked),
        detail=detail,
        **{name: extra[key] for name, key in _STORED_KEY.items() if key in extra},
    )
    return StoredRound(
        row.id, event, row.kiosk, row.sequence, player, row.played_at, play, Reason(reason)
    )


def select(
    store: Store, which: str, *values: object, order: str = IN_ORDER, index: str = ""
) -> list[StoredRound]:
    """The rounds that meet an SQL condition, in which `s` is results and `r` is rounds."""
    sql = (
        f"SELECT {ROUND_COLUMNS}, s.event, s.player, reason"
        f" FROM results s {f'INDEXED BY {index}' if index else ''}"
        f" JOIN rounds r USING (n) WHERE {which} ORDER BY {order}"
    )
    return store.read(lambda db: list(map(_to_round, db.execute(sql, values).fetchall())))
