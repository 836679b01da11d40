"""Saving rounds, finding them again, and the teacher's corrections."""

import datetime
import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any

from game.i18n import _
from game.refusal import Refusal
from game.school.events import Events
from game.school.model import Play, StoredRound
from game.school.players import Players
from game.school.storage import derived, merging, row_format
from game.school.storage.derived import IN_ORDER, USES_A_TRY
from game.school.storage.row_format import RoundRow, new_id, to_json
from game.school.storage.store import Store
from game.school.word_history import History


def to_row(round_id: str, event: str, pc: str, sequence: int, player: str, play: Play) -> RoundRow:
    now = datetime.datetime.now().isoformat(timespec="seconds")
    return RoundRow(
        *(round_id, event, pc, sequence, player, now, play.game, play.mode, play.category),
        options=to_json(play.options),
        outcome=play.outcome,
        score=to_json(play.score),
        duration_ms=play.duration_ms,
        ranked=int(play.ranked),
        detail=to_json(play.detail),
    )


def _to_round(values: tuple[Any, ...]) -> StoredRound:
    row, (event, player, status) = RoundRow(*values[1:-3]), values[-3:]
    options, score, detail = map(json.loads, (row.options, row.score, row.detail))
    play = Play(
        *(row.game, row.mode, row.category, options, row.outcome, tuple(score)),
        duration_ms=row.duration_ms,
        ranked=bool(row.ranked),
        detail=detail,
    )
    return StoredRound(row.id, event, row.kiosk, row.sequence, player, row.played_at, play, status)


class Rounds:
    def __init__(self, store: Store, players: Players, events: Events, history: History) -> None:
        self._store, self._players, self._events, self._history = store, players, events, history
        # Remembered, because a database made in memory may have none of the earlier rounds.
        self._last_sequence = store.read(self._highest_sequence)

    def save(self, player_id: str, play: Play) -> StoredRound:
        """Add a round to the current event. On return it is on the disk, if we are saving."""
        with self._store.writing:
            self._players.need(player_id)
            event = self._events.current().id
            # Higher than any round known here, merged ones included: so it is the latest try.
            highest = max(self._last_sequence, self._store.read(self._highest_sequence))
            sequence = self._last_sequence = min(highest + 1, row_format.MAX_COUNTER)
            row = to_row(new_id(), event, self._store.pc_id, sequence, player_id, play)
            try:
                row_format.checked("rounds", row)
            except row_format.Invalid as error:
                raise row_format.refusal(error) from None
            self._store.write(lambda db: merging.absorb(db, [row]))
            if play.detail.get("words"):
                self._history.append(len(play.detail["words"]))
            return self._need(row.id)

    def recent(
        self,
        game: str,
        *,
        player: str | None = None,
        mode: str | None = None,
        category: str | None = None,
        limit: int = 50,
    ) -> list[StoredRound]:
        """Newest first, without the void ones."""
        wanted = {"game": game, "player": player, "mode": mode, "category": category}
        wanted = {column: value for column, value in wanted.items() if value is not None}
        return self._select(
            "".join(f"s.{column} = ? AND " for column in wanted) + "status != 'void'",
            *wanted.values(),
            limit,
            order="s.sequence DESC, r.kiosk DESC, r.id DESC LIMIT ?",
            index="results_by_game" if player is None else "results_by_player",
        )

    def best(self, player_id: str, game: str, mode: str, category: str) -> tuple[int, ...] | None:
        ((rank,),) = self._store.fetch(
            "SELECT min(rank) FROM results INDEXED BY results_by_player"
            " WHERE player = ? AND game = ? AND mode = ? AND category = ?"
            " AND status != 'void' AND (outcome != 'left' OR mode = 'contest')",
            (player_id, game, mode, category),
        )
        return None if rank is None else derived.to_score(rank)

    def of_player(self, player_id: str) -> list[StoredRound]:
        """Oldest first, whatever their status."""
        return self._select("s.player = ?", player_id, index="results_by_player")

    def all(self, event_id: str | None = None) -> Iterator[StoredRound]:
        """Oldest first, a page at a time."""
        page = "SELECT sequence FROM results WHERE sequence > ? ORDER BY sequence LIMIT ?"
        done = 0
        while sequences := self._store.fetch(page, (done, merging.PAGE)):
            which = "s.sequence > ? AND s.sequence <= ? AND s.event = coalesce(?, s.event)"
            yield from self._select(which, done, sequences[-1][0], event_id)
            done = sequences[-1][0]

    def count(self, event_id: str | None = None) -> int:
        if event_id is None:
            return int(self._store.fetch("SELECT count(*) FROM results")[0][0])
        sql = "SELECT count(*) FROM results WHERE event = ?"
        return int(self._store.fetch(sql, (event_id,))[0][0])

    def set_aside(self, event_id: str) -> list[StoredRound]:
        """The tries past the limit, which count for nothing unless the teacher steps in."""
        which = "s.event = ? AND status = 'over_limit'"
        return self._select(which, event_id, index="results_by_event")

    def void(self, round_id: str, void: bool = True) -> None:
        self._need(round_id)
        self._store.correct(("round", round_id, "void", void))

    def move(self, round_id: str, player_id: str) -> None:
        moved = self._need(round_id)
        self._store.correct(("round", round_id, "player", self._players.need(player_id).id))
        if moved.play.detail.get("words"):
            self._history.repair()

    def outside(self, event_id: str) -> list[tuple[str, str, int]]:
        """How many rounds every other event has from each PC, as (event, kiosk, count)."""
        sql = "SELECT event, kiosk, count(*) FROM results WHERE event != ? GROUP BY event, kiosk"
        return self._store.fetch(sql, (event_id,))

    def bring_in(self, event_id: str, pc: str) -> None:
        """Count in the current event what one PC played in another, with the tries it granted."""
        here = self._events.current().id
        rounds = self._store.fetch(
            "SELECT id FROM results s JOIN rounds USING (n) WHERE s.event = ? AND s.kiosk = ?",
            (event_id, pc),
        )
        grants = self._store.fetch(
            "SELECT subject, part FROM facts WHERE kind = 'grant' AND value = ? AND kiosk = ?",
            (to_json(event_id), pc),
        )
        self._store.correct(
            *(("round", round_id, "event", here) for (round_id,) in rounds),
            *(("grant", player, part, here) for player, part in grants),
        )

    def tries_left(self, player_id: str, game: str) -> int | None:
        """Ranked tries in the current event. None is no limit."""
        event = self._events.current().id

        def work(db: Connection) -> int | None:
            limit = derived.allowance(db, event, player_id)
            (used,) = db.execute(
                "SELECT count(*) FROM results s JOIN rounds r USING (n)"
                f" WHERE s.event = ? AND s.player = ? AND s.game = ? AND {USES_A_TRY}",
                (event, player_id, game),
            ).fetchone()
            return None if limit is None else max(0, limit - used)

        return self._store.read(work)

    def grant_try(self, player_id: str) -> None:
        """Allow one more ranked round in each game of the current event."""
        player = self._players.need(player_id)
        self._store.correct(("grant", player.id, new_id(), self._events.current().id))

    def who_played(self, event_id: str) -> set[str]:
        sql = "SELECT DISTINCT player FROM results WHERE event = ? AND status != 'void'"
        return {player for (player,) in self._store.fetch(sql, (event_id,))}

    @staticmethod
    def _highest_sequence(db: Connection) -> int:
        return int(db.execute("SELECT coalesce(max(sequence), 0) FROM results").fetchone()[0])

    def _need(self, round_id: str) -> StoredRound:
        found = self._select("r.id = ?", round_id)
        if not found:
            raise Refusal(_("That round is no longer here."))
        return found[0]

    def _select(
        self, which: str, *values: object, order: str = IN_ORDER, index: str = ""
    ) -> list[StoredRound]:
        sql = (
            f"SELECT r.*, s.event, s.player, status"
            f" FROM results s {f'INDEXED BY {index}' if index else ''}"
            f" JOIN rounds r USING (n) WHERE {which} ORDER BY {order}"
        )
        return self._store.read(lambda db: list(map(_to_round, db.execute(sql, values).fetchall())))
