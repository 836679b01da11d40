"""Works out the derived tables from the rounds and the facts. derived.py describes them."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from sqlite3 import Connection
from typing import Any, NamedTuple

from game.school.model import OPEN_EVENT, Event, Reason
from game.school.rules import counting, event_facts, register
from game.school.rules.counting import Try
from game.school.storage.derived import (
    ALL_TIME,
    allowance,
    fact,
    fields_of,
    to_rank,
    to_score,
)
from game.school.storage.row_format import Fact

_SHOWS_AGE = ("", "school_class", "age_band", "division")
_SHOWS_DIVISIONS = ("divisions", "number", event_facts.DIVISION, event_facts.CLASS)


def rebuild(db: Connection) -> None:
    """Fill the tables, which must be empty."""
    work = Refresh(db)
    for (n,) in db.execute("SELECT n FROM rounds").fetchall():
        work.enter(n)
    work.settle()


class _Result(NamedTuple):
    n: int
    event: str
    game: str
    category: str
    rank: bytes
    reason: str
    oldest: str
    played_in: int | None


class Refresh:
    """Brings the derived tables up to date within one transaction.

    Tell it of each fact that wins (`note`). Once all the rows are in, `enter` each new round and
    each of `rounds`. Last, `settle` works out again which tries count, for `players` alone.
    """

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.rounds: set[int] = set()
        self.players: set[str] = set()
        self._limits_changed: set[str] = set()
        self._divisions_changed: set[str] = set()
        self._joins_changed = False

    def note(self, won: Fact) -> None:
        if won.kind == "round":
            found = self._db.execute("SELECT n FROM rounds WHERE id = ?", (won.subject,))
            self.rounds.update(n for (n,) in found)
        elif won.kind == "grant":
            self.players.add(won.subject)
        elif won.kind == "player":
            self._joins_changed |= won.field in ("", "same_as")
            if won.field == "same_as":  # their grants change hands too
                self.players.add(won.subject)
            if won.field in _SHOWS_AGE or won.field.startswith((register.SEAT, register.FORMER)):
                self.players.add(won.subject)
        elif won.kind == "event":
            if not won.field or won.field.startswith(_SHOWS_DIVISIONS):
                # In free play, a pupil is as old as their division in some other event.
                self._divisions_changed |= {won.subject, OPEN_EVENT}
            if won.field in ("", "tries"):
                self._limits_changed.add(won.subject)

    def erased(self) -> None:
        """Say that players or events have been erased, and their facts deleted."""
        self._joins_changed = True
        self._divisions_changed.add(OPEN_EVENT)
        for remembered in "_events", "_main_ids", "_second_ids":
            vars(self).pop(remembered, None)

    def enter(self, n: int) -> None:
        """Derive a new or corrected round, as far as it can be by itself."""
        db = self._db
        round_id, event, pc, sequence, holder, played_at, game, mode, *rest = db.execute(
            "SELECT id, event, kiosk, sequence, player, played_at, game, mode, category, outcome,"
            " score, ranked, detail, extra FROM rounds WHERE n = ?",
            (n,),
        ).fetchone()
        category, outcome, score, ranked, detail, extra = rest
        score, detail, extra = map(json.loads, (score, detail, extra))
        corrections = fields_of(db, "round", round_id)
        holder = corrections.get("player", holder)
        player = self._main_ids.get(holder, holder)
        alone = _reason_alone(mode, ranked, detail, extra, corrections)
        moment = corrections.get("moment", extra.get("moment", 0))
        before = db.execute("SELECT player FROM results WHERE n = ?", (n,))
        self.players.update(key for (key,) in before)
        if mode == "contest":
            self.players.add(player)
        db.execute(
            f"REPLACE INTO results VALUES (?{', ?' * 17})",
            (
                n,
                sequence,
                pc,
                corrections.get("event", event),
                player,
                game,
                mode,
                category,
                outcome,
                to_rank(score),
                alone,  # as its reason, until its player is settled
                alone,
                holder,
                played_at,
                moment,
                extra.get("oldest_ranked", ""),
                corrections.get("ruling"),
                extra.get("played_in"),
            ),
        )
        for item, word in enumerate(detail.get("words", ())):
            guesses = len(word["guesses"]) if word["found"] else None
            db.execute(
                "REPLACE INTO words VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (sequence, pc, round_id, item, n, guesses, played_at[:10], word["answer"]),
            )

    def settle(self, step: Callable[[float], None] = lambda done: None) -> None:
        """`step` is told now and then how much is done, from 0 to 1."""
        if self._joins_changed:
            self._follow_joins()
        for event in self._limits_changed:
            self._unsettle("event = ?", event)
        for event in self._divisions_changed:
            self._unsettle("event = ? AND oldest != ''", event)
        players = self.players | {self._main_ids.get(key, key) for key in self.players}
        for done, player in enumerate(players, 1):
            self._settle(player)
            if done % 20 == 0:
                step(done / len(players))

    def _unsettle(self, which: str, value: str) -> None:
        found = self._db.execute(f"SELECT DISTINCT player FROM results WHERE {which}", (value,))
        self.players.update(key for (key,) in found)

    def _follow_joins(self) -> None:
        """Hand over the rounds of each id that has been joined to a pupil, or parted from one."""
        sql = "SELECT DISTINCT holder, player FROM results WHERE holder != player"
        held = {*self._db.execute(sql), *((key, key) for key in self._main_ids)}
        for holder, was in held:
            now = self._main_ids.get(holder, holder)
            hand_over = "UPDATE results SET player = ? WHERE player = ? AND holder = ?"
            if now != was and self._db.execute(hand_over, (now, was, holder)).rowcount:
                self.players |= {was, now}

    def _settle(self, player: str) -> None:
        db, results = self._db, dict[str, _Result]()
        games: dict[tuple[str, str], list[Try]] = defaultdict(list)
        for round_id, pc, sequence, moment, alone, ruling, saved_as, *rest in db.execute(
            "SELECT r.id, s.kiosk, s.sequence, moment, alone, ruling,"
            " r.event || ' ' || r.player, n, s.event, s.game, s.category, rank, reason, oldest,"
            " played_in FROM results s INDEXED BY results_by_player JOIN rounds r USING (n)"
            " WHERE s.player = ? AND alone IN ('counts', 'nothing', 'forfeited')",
            (player,),
        ).fetchall():
            result = results[round_id] = _Result(*rest)
            games[result.event, result.game].append(
                Try(round_id, pc, sequence, moment, Reason(alone), ruling, saved_as)
            )
        db.execute("DELETE FROM doubles WHERE player = ?", (player,))
        reasons = dict.fromkeys(self._too_easy(player, results), Reason.TOO_EASY)
        ids = [player, *self._second_ids.get(player, ())]
        for (event, game), played in games.items():
            tries = [each for each in played if each.round not in reasons]
            reasons |= counting.judge(tries, allowance(db, self._event(event), ids))
            if aside := [each for each in tries if reasons[each.round] is Reason.NO_TRIES]:
                decided = all(each.ruling is not None for each in aside)
                row = event, decided, player, game, len(aside), _bests_aside(aside, results)
                db.execute("INSERT INTO doubles VALUES (?, ?, ?, ?, ?, ?)", row)
        db.executemany(
            "UPDATE results SET reason = ? WHERE n = ?",
            [(new, results[key].n) for key, new in reasons.items() if new != results[key].reason],
        )
        self._keep_bests(player, {k: results[k] for k in results if reasons[k] is Reason.COUNTS})

    def _too_easy(self, player_id: str, results: dict[str, _Result]) -> list[str]:
        limited = {(r.oldest, r.event, r.played_in) for r in results.values() if r.oldest}
        player = limited and register.alone(player_id, fields_of(self._db, "player", player_id))
        if not player:
            return []
        events = list(self._events.values())
        easy = {
            (oldest, event, where)
            for oldest, event, where in limited
            if counting.too_easy(oldest, player.during(event, where), self._event(event), events)
        }
        return [key for key, r in results.items() if (r.oldest, r.event, r.played_in) in easy]

    def _keep_bests(self, player: str, counted: dict[str, _Result]) -> None:
        bests: dict[tuple[str, str, str], tuple[bytes, str]] = {}
        for round_id, result in counted.items():
            for event in result.event, ALL_TIME:
                key, best = (event, result.game, result.category), (result.rank, round_id)
                bests[key] = min(best, bests.get(key, best))
        self._db.execute("DELETE FROM bests WHERE player = ?", (player,))
        self._db.executemany(
            "INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(*key, player, *best, counted[best[1]].played_in) for key, best in bests.items()],
        )

    def _event(self, event_id: str) -> Event:
        return self._events.get(event_id) or Event(event_id)

    @cached_property
    def _events(self) -> dict[str, Event]:
        sql = "SELECT kind, subject, field, value FROM facts WHERE kind = 'event'"
        return event_facts.read_all(self._db.execute(sql))

    @cached_property
    def _main_ids(self) -> dict[str, str]:
        sql = "SELECT subject, value FROM facts WHERE kind = 'player' AND field = 'same_as'"
        joins = {key: json.loads(text) for key, text in self._db.execute(sql)}
        return register.main_ids(joins, lambda key: bool(fact(self._db, "player", key)))

    @cached_property
    def _second_ids(self) -> dict[str, list[str]]:
        return register.second_ids(self._main_ids)


def _bests_aside(aside: Sequence[Try], results: dict[str, _Result]) -> str:
    scored = [results[each.round] for each in aside if each.alone is Reason.COUNTS]
    ranks = {each.category: each.rank for each in sorted(scored, key=lambda r: r.rank)[::-1]}
    return json.dumps({key: to_score(rank) for key, rank in ranks.items()}, sort_keys=True)


def _reason_alone(
    mode: str, ranked: bool, detail: Any, extra: dict[str, Any], corrections: dict[str, Any]
) -> Reason:
    if corrections.get("void"):
        return Reason.VOID
    if extra.get("final"):
        return Reason.FINAL
    if mode != "contest":
        return Reason.NOT_CONTEST
    if not ranked:
        return Reason.FORFEITED if detail.get("forfeited") else Reason.NOT_CONTEST
    if not extra.get("moved", True):
        return Reason.NO_MOVE
    return Reason.NOTHING if extra.get("nothing") else Reason.COUNTS
