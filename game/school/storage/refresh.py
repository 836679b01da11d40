"""Works out the derived tables from the rounds and the facts. derived.py describes them."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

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

_SHOWS_AGE = ("", "school_class", "year", "age_band", "division")
_SHOWS_DIVISIONS = ("divisions", "number", event_facts.DIVISION, event_facts.CLASS)
_A_TRY = "alone IN ('counts', 'nothing', 'forfeited')"
_KEEP_BEST = """
    INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (event, game, category, player)
    DO UPDATE SET rank = excluded.rank, round = excluded.round, played_in = excluded.played_in
    WHERE (excluded.rank, excluded.round) < (rank, round)"""


def rebuild(db: Connection) -> None:
    """Fill the tables, which must be empty."""
    work = Refresh(db, after=0)
    work.enter(corrected_rounds(db, after=0))
    work.settle()


class CorrectedRound(NamedTuple):
    """What the derived tables need of a round, with the teacher's corrections applied."""

    n: int
    id: str
    event: str
    player: str
    pc: str
    sequence: int
    played_at: str
    game: str
    mode: str
    category: str
    outcome: str
    score: str  # JSON, as are `extra` and `words`
    ranked: int
    extra: str
    words: str | None
    forfeited: int | None
    void: int | None
    ruling: int | None
    moment: int | None


def _corrected(field: str, kind: str = "round", subject: str = "r.id") -> str:
    return (
        "(SELECT json_extract(value, '$') FROM facts"
        f" WHERE kind = '{kind}' AND subject = {subject} AND field = '{field}')"
    )


def _in_detail(key: str) -> str:
    """Most rounds have no such key, and to search the text is far quicker than to parse it."""
    return f"""CASE WHEN instr(detail, '"{key}"') THEN json_extract(detail, '$.{key}') END"""


_RACE = "json_extract(r.extra, '$.race')"
_CORRECTED_ROUNDS = f"""
    SELECT n, id, coalesce({_corrected("event")}, event), coalesce({_corrected("player")}, player),
        kiosk, sequence, played_at, game, mode, category, outcome, score, ranked, extra,
        {_in_detail("words")}, {_in_detail("forfeited")},
        coalesce({_corrected("void")}, {_corrected("void", "race", _RACE)}),
        {_corrected("ruling")}, {_corrected("moment")}
    FROM rounds r"""


def corrected_rounds(
    db: Connection, after: int, ids: Collection[str] = ()
) -> Iterator[CorrectedRound]:
    """The rounds that were stored after a stamp, and any earlier ones with these ids."""
    for round_id in ids:
        found = db.execute(f"{_CORRECTED_ROUNDS} WHERE id = ? AND n <= ?", (round_id, after))
        yield from map(CorrectedRound._make, found.fetchall())
    yield from map(CorrectedRound._make, db.execute(f"{_CORRECTED_ROUNDS} WHERE n > ?", (after,)))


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

    Tell it of each fact that wins (`note`). Once all the rows are in, `enter` the new rounds and
    the `corrected` ones. Last, `settle` works out again which tries count, for `players` alone.
    Rounds are new if they were stored `after` that stamp.
    """

    def __init__(self, db: Connection, after: int) -> None:
        self._db, self._after = db, after
        self._corrected: set[str] = set()  # ids of rounds
        self._races: set[str] = set()  # voided, or no longer
        self.players: set[str] = set()
        self._have_played: set[str] = set()  # the players of new Contest rounds
        self._limits_changed: set[str] = set()
        self._divisions_changed: set[str] = set()
        self._joins_changed = False

    def note(self, won: Fact) -> None:
        if won.kind == "round":
            self._corrected.add(won.subject)
            sql = "SELECT s.player FROM results s JOIN rounds USING (n) WHERE id = ?"
            self.players.update(key for (key,) in self._db.execute(sql, (won.subject,)))
        elif (won.kind, won.field) == ("race", "void"):
            self._races.add(won.subject)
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

    @property
    def corrected(self) -> set[str]:
        """The ids of the rounds that those facts concern."""
        sql = f"SELECT id FROM rounds r WHERE {_RACE} IN (SELECT value FROM json_each(?))"
        raced = self._db.execute(sql, [json.dumps([*self._races])]) if self._races else ()
        return self._corrected | {key for (key,) in raced}

    def erased(self) -> None:
        """Say that players or events have been erased, and their facts deleted."""
        self._joins_changed = True
        self._divisions_changed.add(OPEN_EVENT)
        for remembered in "_events", "_main_ids", "_second_ids":
            vars(self).pop(remembered, None)

    def enter(self, rounds: Iterator[CorrectedRound]) -> None:
        """Derive new or corrected rounds, as far as each can be by itself."""
        words: list[tuple[object, ...]] = []

        def result(played: CorrectedRound) -> tuple[object, ...]:
            extra = json.loads(played.extra)
            player = self._main_ids.get(played.player, played.player)
            alone = _reason_alone(played, extra).value
            if played.mode == "contest":
                only_adds = played.n > self._after and played.ruling is None
                (self._have_played if only_adds else self.players).add(player)
            for item, word in enumerate(json.loads(played.words) if played.words else ()):
                key = played.sequence, played.pc, played.id, item
                guesses = len(word["guesses"]) if word["found"] else None
                words.append((*key, played.n, guesses, played.played_at[:10], word["answer"]))
            return (
                played.n,
                played.sequence,
                played.pc,
                played.event,
                player,
                played.game,
                played.mode,
                played.category,
                played.outcome,
                to_rank(json.loads(played.score)),
                alone,  # as its reason, until its player is settled
                alone,
                played.player,
                played.played_at,
                extra.get("moment", 0) if played.moment is None else played.moment,
                extra.get("oldest_ranked", ""),
                played.ruling,
                extra.get("played_in"),
            )

        while page := list(islice(rounds, 200)):
            results = list(map(result, page))
            self._db.executemany(f"REPLACE INTO results VALUES (?{', ?' * 17})", results)
        self._db.executemany("REPLACE INTO words VALUES (?, ?, ?, ?, ?, ?, ?, ?)", words)

    def settle(self, step: Callable[[float], None] = lambda done: None) -> None:
        """Judge the affected players' tries and bests. `step` gets the progress, from 0 to 1."""
        if self._joins_changed:
            self._follow_joins()
        for event in self._limits_changed:
            self._unsettle("event = ?", event)
        for event in self._divisions_changed:
            self._unsettle("event = ? AND oldest != ''", event)
        changed = self.players | {self._main_ids.get(key, key) for key in self.players}
        players = changed | self._have_played
        for done, player in enumerate(players, 1):
            self._settle(player, after=0 if player in changed else self._after)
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

    def _settle(self, player: str, after: int) -> None:
        """Judge a player's rounds after a stamp. Earlier ones change only past a limit of tries."""
        db, results = self._db, dict[str, _Result]()
        games: dict[tuple[str, str], list[Try]] = defaultdict(list)
        for round_id, pc, sequence, moment, alone, ruling, saved_as, *rest in db.execute(
            "SELECT r.id, s.kiosk, s.sequence, moment, alone, ruling,"
            " r.event || ' ' || r.player, n, s.event, s.game, s.category, rank, reason, oldest,"
            " played_in FROM results s INDEXED BY results_by_player JOIN rounds r USING (n)"
            f" WHERE s.player = ? AND s.n > ? AND {_A_TRY}",
            (player, after),
        ).fetchall():
            result = results[round_id] = _Result(*rest)
            games[result.event, result.game].append(
                Try(round_id, pc, sequence, moment, Reason(alone), ruling, saved_as)
            )
        ids = [player, *self._second_ids.get(player, ())]
        limits = {event: allowance(db, self._event(event), ids) for event, _game in games}
        if not after:
            db.execute("DELETE FROM doubles WHERE player = ?", (player,))
            db.execute("DELETE FROM bests WHERE player = ?", (player,))
        elif any(self._is_past(limits[event], player, event, game) for event, game in games):
            self._settle(player, after=0)
            return
        reasons = dict.fromkeys(self._too_easy(player, results), Reason.TOO_EASY)
        for (event, game), played in games.items():
            tries = [each for each in played if each.round not in reasons]
            reasons |= counting.judge(tries, limits[event])
            if aside := [each for each in tries if reasons[each.round] is Reason.NO_TRIES]:
                decided = all(each.ruling is not None for each in aside)
                row = event, decided, player, game, _bests_aside(aside, results)
                db.execute("INSERT INTO doubles VALUES (?, ?, ?, ?, ?)", row)
        db.executemany(
            "UPDATE results SET reason = ? WHERE n = ?",
            [(new, results[key].n) for key, new in reasons.items() if new != results[key].reason],
        )
        self._keep_bests(player, {k: results[k] for k in results if reasons[k] is Reason.COUNTS})

    def _is_past(self, limit: int | None, player: str, event: str, game: str) -> bool:
        sql = (
            "SELECT count(*) > ? FROM results INDEXED BY results_by_event"
            f" WHERE event = ? AND player = ? AND game = ? AND {_A_TRY}"
        )
        return bool(limit and self._db.execute(sql, (limit, event, player, game)).fetchone()[0])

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
        self._db.executemany(
            _KEEP_BEST,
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


def _reason_alone(played: CorrectedRound, extra: dict[str, object]) -> Reason:
    if played.void:
        return Reason.VOID
    if extra.get("final"):
        return Reason.FINAL
    if played.mode != "contest":
        return Reason.NOT_CONTEST
    if not played.ranked and extra.get("race"):
        return Reason.FOR_FUN
    if not played.ranked:
        return Reason.FORFEITED if played.forfeited else Reason.NOT_CONTEST
    if not extra.get("moved", True):
        return Reason.NO_MOVE
    return Reason.NOTHING if extra.get("nothing") else Reason.COUNTS
