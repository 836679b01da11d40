"""Saving rounds, finding them again, and the teacher's corrections."""

import datetime
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from game.i18n import _
from game.refusal import Refusal
from game.school import round_rows
from game.school.events import Events
from game.school.model import DAILY_STARS, Best, Play, Score, StoredRound
from game.school.pcs import Pcs
from game.school.people.players import Players
from game.school.round_rows import to_row
from game.school.rules import counting
from game.school.rules.counting import SEEN, SPARE
from game.school.spelling import class_mark, digest
from game.school.storage import checks, derived, merging, row_format
from game.school.storage.row_format import new_id, to_json
from game.school.storage.store import Store
from game.school.word_history import History

_A_TRY = f"reason IN ({', '.join(repr(reason.value) for reason in counting.TRIES)})"
_A_SCORE = (
    "alone NOT IN ('void', 'no_move', 'nothing') AND (s.outcome != 'left' OR s.mode = 'contest')"
)
_STARS_OF_AN_OLD_ROUND = 2


class Batch(NamedTuple):
    """The rounds that one PC played in one event."""

    event: str
    pc: str
    rounds: int


class Rounds:
    """Every round that this PC has played or been sent. Each call reads or writes the disk.

    A round is kept as it was played, and never edited. A teacher's corrections are facts that lie
    beside it, and whether it counts is worked out again from them (see counting.py). So any
    correction can be undone, and they give the same result in whatever order PCs hear of them.
    """

    def __init__(self, store: Store, players: Players, events: Events, history: History) -> None:
        self._store, self._players, self._events, self._history = store, players, events, history
        self._select = partial(round_rows.select, store)
        self.now: Callable[[], datetime.datetime] = datetime.datetime.now  # this PC's clock
        # Remembered, because a database made in memory may have none of the earlier rounds.
        self._last_sequence = store.read(self._highest_sequence)

    def save(self, player_id: str, play: Play) -> StoredRound:
        """Add a round to the current event. On return it is on the disk, if we are saving."""
        with self._store.writing:
            player = self._players.need(player_id)
            event = self._events.current().id
            now = self.now()
            highest = max(self._last_sequence, self._store.read(self._highest_sequence))
            sequence = self._last_sequence = min(highest + 1, checks.MAX_COUNTER)
            extra = {"moment": self._after_known_tries(now, event, player.id, play.game)}
            if player.kind == "pupil":
                extra["played_in"] = class_mark(player.during(event).school_class)
            row = to_row(
                new_id(), event, self._store.pc_id, sequence, player.id, play, now, **extra
            )
            try:
                row_format.checked("rounds", row)
            except checks.Invalid as error:
                raise row_format.refusal(error) from None
            self._store.correct(*Pcs(self._store).introduction(), also=partial(_absorb, row))
            if play.detail.get("words"):
                self._history.append(len(play.detail["words"]))
            return self.need(row.id)

    def tries_left(self, player_id: str, game: str) -> int | None:
        """The ranked tries left in the current event, or None for no limit."""
        event, ids = self._events.current(), self._players.ids_of(player_id)

        def work(db: Connection) -> int | None:
            limit = derived.allowance(db, event, ids)
            (used,) = db.execute(
                "SELECT count(*) FROM results INDEXED BY results_by_event WHERE event = ?"
                f" AND player = ? AND game = ? AND {_A_TRY} AND ruling IS NOT ?",
                (event.id, player_id, game, SPARE),
            ).fetchone()
            return None if limit is None else max(0, limit - used)

        return self._store.read(work)

    def need(self, round_id: str) -> StoredRound:
        found = self._select("r.id = ?", round_id)
        if not found:
            raise Refusal(_("That round is no longer here."))
        return found[0]

    def recent(
        self,
        game: str,
        *,
        player: str | None = None,
        mode: str | None = None,
        category: str | None = None,
        limit: int = 50,
    ) -> list[StoredRound]:
        """The latest rounds, newest first, without the void ones."""
        wanted = {"game": game, "player": player, "mode": mode, "category": category}
        wanted = {column: value for column, value in wanted.items() if value is not None}
        return self._select(
            "".join(f"s.{column} = ? AND " for column in wanted) + "reason != 'void'",
            *wanted.values(),
            limit,
            order="s.sequence DESC, r.kiosk DESC, r.id DESC LIMIT ?",
            index="results_by_game" if player is None else "results_by_player",
        )

    def history(self, player_id: str, game: str, recent: int) -> list[StoredRound]:
        """A player's `recent` rounds, then each older one whose detail has "milestones".

        Newest first, without the void ones. A tutor can read this quickly, however long they play.
        """
        latest = self.recent(game, player=player_id, limit=recent)
        if len(latest) < recent:
            return latest
        seen = {each.id for each in latest}
        marked = self._select(
            "s.player = ? AND s.game = ? AND reason != 'void' AND instr(r.detail, ?)",
            *(player_id, game, '"milestones":'),
            order="s.sequence DESC, r.kiosk DESC, r.id DESC",
            index="results_by_player",
        )
        return latest + [each for each in marked if each.id not in seen]

    def best(self, player_id: str, game: str, mode: str, category: str) -> Score | None:
        """A player's best score in one mode and category."""
        best = self._best(player_id, game, "s.mode = ? AND s.category = ?", mode, category)
        return best.score if best else None

    def personal_best(self, player_id: str, game: str, category: str | None = None) -> Best | None:
        """In Classic or Contest, whichever is better. Practice has no clock, so it sets none."""
        which = "s.mode != 'practice' AND s.category = coalesce(?, s.category)"
        return self._best(player_id, game, which, category)

    def stars(self, player_id: str) -> int:
        """All that a player has earned. A day's challenge adds to them once only."""
        ((stars, challenges),) = self._store.fetch(
            "SELECT total(stars), count(DISTINCT CASE WHEN stars THEN game || daily END) FROM ("
            " SELECT s.game, json_extract(extra, '$.daily') AS daily,"
            " coalesce(json_extract(extra, '$.stars'), (s.outcome != 'left') * ?) AS stars"
            " FROM results s INDEXED BY results_by_player JOIN rounds USING (n)"
            " WHERE s.player = ? AND alone NOT IN ('void', 'no_move'))",
            (_STARS_OF_AN_OLD_ROUND, player_id),
        )
        return int(stars + DAILY_STARS * challenges)

    def challenges(self, player_id: str, day: str) -> dict[str, StoredRound]:
        """By game, the round in which a player finished that day's challenge."""
        which = (
            "s.player = ? AND s.outcome != 'left' AND reason != 'void'"
            " AND json_extract(r.extra, '$.daily') = ?"
        )
        found = self._select(which, player_id, day, index="results_by_player")
        return {each.play.game: each for each in reversed(found)}

    def today(self) -> str:
        return self.now().date().isoformat()

    def of_player(self, player_id: str) -> list[StoredRound]:
        """All of them, oldest first, whatever their status."""
        return self._select("s.player = ?", player_id, index="results_by_player")

    def of_players(
        self, ids: Iterable[str], game: str | None = None
    ) -> dict[str, list[StoredRound]]:
        """All but the void ones, oldest first, for each of these players: a class, say."""
        which = "s.player = ? AND s.game = coalesce(?, s.game) AND reason != 'void'"
        return {key: self._select(which, key, game, index="results_by_player") for key in ids}

    def all(self, event_id: str | None = None) -> Iterator[StoredRound]:
        """Yield every round, oldest first, reading a page at a time."""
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

    def who_played(self, event_id: str) -> set[str]:
        """The ids of those who have played in an event. Voided rounds do not count."""
        sql = (
            "SELECT player FROM results WHERE event = ? GROUP BY player"
            f" HAVING max({_A_TRY}) OR max(reason != 'no_move') AND NOT max(reason = 'void')"
        )
        return {player for (player,) in self._store.fetch(sql, (event_id,))}

    def void(self, round_id: str, void: bool = True) -> None:
        self.need(round_id)
        self._store.correct(("round", round_id, "void", void))

    def move(self, round_id: str, player_id: str) -> None:
        """Give a round to another player, as one of their tries. Any ruling on it is cleared."""
        moved, player = self.need(round_id), self._players.need(player_id)
        self._store.correct(
            ("round", round_id, "player", player.id), ("round", round_id, "ruling", None)
        )
        if moved.play.detail.get("words"):
            self._history.repair()

    def prefer(self, round_id: str) -> None:
        """Count this one of a player's tries before the others. That decides their double."""
        with self._store.writing:
            chosen = self.need(round_id)
            rulings = dict(self._rulings(chosen.event, chosen.player, _A_TRY, chosen.play.game))
            if round_id not in rulings:
                raise Refusal(_("That round is not a try, so it cannot count."))
            highest = max(SEEN, *(ruling or SEEN for ruling in rulings.values()))
            new = {key: SEEN for key in rulings if rulings[key] is None} | {round_id: highest + 1}
            self._store.correct(*(("round", key, "ruling", new[key]) for key in new))

    def grant_try(self, *player_ids: str, fresh: bool = False) -> None:
        """Allow each player one more try at each game of the current event.

        The first round that was set aside then counts. With `fresh`, such rounds stay set aside,
        and the try is there to be played.
        """
        with self._store.writing:
            ids = [self._players.need(key).id for key in player_ids]
            event = self._events.current().id
            which = "reason = 'no_tries'"
            aside = (
                [row for key in ids for row in self._rulings(event, key, which)] if fresh else []
            )
            self._store.correct(
                *(("grant", key, new_id(), event) for key in ids),
                *(("round", round_id, "ruling", SPARE) for round_id, _ruling in aside),
            )

    def outside(self, event_id: str) -> list[Batch]:
        """The rounds of every other event, grouped by event and PC."""
        sql = "SELECT event, kiosk, count(*) FROM results WHERE event != ? GROUP BY event, kiosk"
        return [Batch(*row) for row in self._store.fetch(sql, (event_id,))]

    def bring_in(self, event_id: str, pc: str) -> None:
        """Count in the current event what one PC played in another, with the tries it granted."""
        with self._store.writing:
            here = self._events.current().id
            rounds = self._store.fetch(
                "SELECT id FROM results s JOIN rounds USING (n) WHERE s.event = ? AND s.kiosk = ?",
                (event_id, pc),
            )
            grants = self._store.fetch(
                "SELECT subject, field FROM facts WHERE kind = 'grant' AND value = ? AND kiosk = ?",
                (to_json(event_id), pc),
            )
            self._store.correct(
                *(("round", round_id, "event", here) for (round_id,) in rounds),
                *(
                    ("grant", key, _copy_of(field, event_id, pc, here), here)
                    for key, field in grants
                ),
            )

    def brought_in(self, event_id: str) -> list[Batch]:
        """What counts in this event but was played in another, by where it was played."""
        sql = f"SELECT r.event, r.kiosk, count(*) {_BROUGHT_IN} GROUP BY r.event, r.kiosk"
        return [Batch(*row) for row in self._store.fetch(sql, (to_json(event_id), event_id))]

    def send_back(self, event_id: str, pc: str) -> None:
        """Undo `bring_in`."""
        with self._store.writing:
            here, home = self._events.current().id, self._events.need(event_id).id
            sql = f"SELECT r.id {_BROUGHT_IN} AND r.event = ? AND r.kiosk = ?"
            rounds = self._store.fetch(sql, (to_json(here), here, home, pc))
            grants = {(row[1], row[2]) for row in self._store.cache.rows("grant")}
            copies = {(key, _copy_of(field, home, pc, here)) for key, field in grants} & grants
            self._store.correct(
                *(("round", round_id, "event", home) for (round_id,) in rounds),
                *(("grant", key, field, None) for key, field in copies),
            )

    def _after_known_tries(self, now: datetime.datetime, event: str, player: str, game: str) -> int:
        """The time to store for a new round: now, or just after the player's latest try."""
        ((latest,),) = self._store.fetch(
            "SELECT coalesce(max(moment), 0) FROM results INDEXED BY results_by_event"
            " WHERE event = ? AND player = ? AND game = ? AND mode = 'contest'",
            (event, player, game),
        )
        return max(counting.moment(now), int(latest))

    def _rulings(
        self, event: str, player: str, which: str, game: str | None = None
    ) -> list[tuple[str, int | None]]:
        return self._store.fetch(
            "SELECT id, ruling FROM results s INDEXED BY results_by_event JOIN rounds USING (n)"
            f" WHERE s.event = ? AND s.player = ? AND s.game = coalesce(?, s.game) AND {which}",
            (event, player, game),
        )

    def _best(self, player_id: str, game: str, which: str, *values: object) -> Best | None:
        found = self._store.fetch(
            "SELECT rank, options FROM results s INDEXED BY results_by_player JOIN rounds USING (n)"
            f" WHERE s.player = ? AND s.game = ? AND {_A_SCORE} AND {which}"
            " ORDER BY rank, s.category LIMIT 1",
            (player_id, game, *values),
        )
        return next((Best(derived.to_score(rank), json.loads(text)) for rank, text in found), None)

    @staticmethod
    def _highest_sequence(db: Connection) -> int:
        return int(db.execute("SELECT coalesce(max(sequence), 0) FROM results").fetchone()[0])


_BROUGHT_IN = (
    "FROM facts f CROSS JOIN rounds r ON r.id = f.subject"
    " WHERE f.kind = 'round' AND f.field = 'event' AND f.value = ? AND r.event != ?"
)


def _copy_of(grant: str, event: str, pc: str, here: str) -> str:
    """The field of a grant's copy in another event: the same, whichever PC brings it in."""
    return digest(grant, event, pc, here)


def _absorb(row: row_format.RoundRow, db: Connection) -> None:
    merging.absorb(db, [row])
