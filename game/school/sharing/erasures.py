"""Taking in another PC's rows without losing anything that nobody chose to lose.

Two dangers come with them. They may hold erasures that the teacher here has not seen. And they may
hold rounds of a pupil who was erased and then imported again, under a new id, on another PC.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal

from game.i18n import _, plural
from game.refusal import Refusal
from game.school import erasing
from game.school.model import OPEN_EVENT
from game.school.people.heirs import Heirs
from game.school.school import School
from game.school.storage import derived, merging
from game.school.storage.checks import parse
from game.school.storage.row_format import Erased, Fact, RoundRow, Row, to_json

# Do what they say; leave them out; or raise WouldErase if they matter here.
Erasures = Literal["apply", "skip", "ask"]


class WouldErase(Refusal):
    """Nothing was merged. This is what would have gone."""

    def __init__(self, players: tuple[str, ...], events: tuple[str, ...], rounds: int) -> None:
        self.players, self.events, self.rounds = players, events, rounds
        super().__init__(
            _(
                "Merging this would erase {players}, {events} and {rounds}.",
                players=plural("{n} player", "{n} players", len(players)),
                events=plural("{n} event", "{n} events", len(events)),
                rounds=plural("{n} round", "{n} rounds", rounds),
            )
        )


@dataclass(frozen=True)
class Merged:
    rounds: int  # that were new here
    players: int  # that were new here
    other_events: int = 0  # how many of the new rounds are not of the event now in force
    erased_players: int = 0  # that an erasure kept out of this PC, or deleted from it
    erased_rounds: int = 0
    leftovers: str = ""  # a warning, if the backups still hold something erased

    @classmethod
    def of(cls, school: School, arrivals: merging.Arrivals) -> "Merged":
        new = arrivals.rounds.total()
        return cls(
            rounds=new,
            players=arrivals.players,
            other_events=new - arrivals.rounds[school.events.current().id],
            erased_players=len(arrivals.erased_players),
            erased_rounds=len(arrivals.erased_rounds),
            leftovers=erasing.leftovers(school.store),
        )

    def warnings(self) -> list[str]:
        """Why the rankings may not be what the teacher expects."""
        texts = [in_other_events(self.other_events)] if self.other_events else []
        if self.erased_players or self.erased_rounds:
            texts.append(
                _(
                    "Erased on one of the PCs, and so not kept: {players} and {rounds}.",
                    players=plural("{n} player", "{n} players", self.erased_players),
                    rounds=plural("{n} round", "{n} rounds", self.erased_rounds),
                )
            )
        return [*texts, self.leftovers] if self.leftovers else texts


def in_other_events(rounds: int) -> str:
    return plural(
        "{n} round belongs to another event, so it is not in these rankings.",
        "{n} rounds belong to another event, so they are not in these rankings.",
        rounds,
    )


def take_in(
    school: School,
    db: Connection,
    rows: Iterable[Row],
    erasures: Erasures,
    strays: merging.Strays,
    step: Callable[[float], None] = lambda done: None,
) -> merging.Arrivals:
    """Absorb rows inside the caller's transaction, which WouldErase then takes back."""
    sieve = _Sieve(db, skip=erasures == "skip")
    arrivals = merging.absorb(db, sieve.sift(rows), strays=strays, step=step)
    gone = arrivals.deleted
    if erasures == "ask" and (gone.players or gone.events or gone.rounds or sieve.stranded):
        # Until the commit, the school still shows things as they were.
        players = sorted(each.name for each in map(school.players.get, gone.players) if each)
        events = sorted(each.name for each in map(school.events.get, gone.events) if each)
        raise WouldErase(tuple(players), tuple(events), len(gone.rounds) + sieve.stranded)
    return arrivals


class _Sieve:
    """Passes rows on, less the erasures to be skipped, plus the moves that save rounds.

    A pupil who is imported after being erased has a new id, and is the *heir* of the old one. A
    round that the erasing PC never saw goes to the heir, by the same fact that a teacher's move
    makes. Rounds that it did see have been erased by their own ids, and stay erased.
    """

    def __init__(self, db: Connection, skip: bool) -> None:
        self.stranded = 0  # rounds that have an heir, but whose event is erased
        self._db, self._skip = db, skip
        self._erasures: set[str] = set()  # those that are news here
        self._sent: dict[str, str] = {}  # the first entries that came, by player
        self._newcomers: set[str] = set()
        self._family = Heirs(db, self._erasures)
        self._heirs: dict[str, str | None] = {}

    def sift(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if isinstance(row, RoundRow):
                yield from self._save_arriving(row)
                yield row
            elif self._lets_through(row):
                yield row
        yield from self._join_heirs() if self._skip else self._save_our_own()

    def _lets_through(self, row: Erased | Fact) -> bool:
        if isinstance(row, Erased):
            if not merging.is_erased(self._db, row.id):
                self._erasures.add(row.id)
            return not self._skip
        if row.kind == "player" and not row.part:
            self._sent[row.subject] = row.value
            if not merging.has_entry(self._db, "player", row.subject):
                self._newcomers.add(row.subject)
        is_move = row.kind == "round" and row.part in ("player", "event")
        return not (self._skip and is_move and self._would_erase(row.subject, parse(row.value)))

    def _would_erase(self, round_id: str, moved_to: str) -> bool:
        """A move to someone who is erased, there or here, is an erasure by another name."""
        is_here = self._db.execute("SELECT 1 FROM rounds WHERE id = ?", (round_id,)).fetchone()
        return moved_to in self._erasures or bool(is_here and merging.is_erased(self._db, moved_to))

    def _save_arriving(self, row: RoundRow) -> Iterator[Fact]:
        db = self._db
        event, player = derived.after_moves(db, row.id, row.event, row.player)
        heir = self._heir_here(player) if player in self._sent else None
        if heir is None or merging.is_erased(db, row.id):
            return
        if merging.is_erased(db, event):
            if not self._skip:
                self.stranded += 1
                return
            yield self._move(row.id, "event", OPEN_EVENT)
        yield self._move(row.id, "player", heir)

    def _heir_here(self, player: str) -> str | None:
        """The heir on this PC of a pupil whom the other PC still has."""

        def came_later(heir: str) -> bool:
            # One who was there before the erasure, or whom the other PC has too, is a namesake.
            later = self._db.execute(
                "SELECT 1 FROM facts, erased WHERE kind = 'player' AND subject = ? AND part = ''"
                " AND erased.id = ? AND facts.stamp > erased.stamp",
                (heir, player),
            ).fetchone()
            return later is not None and (self._skip or heir not in self._sent)

        if player not in self._heirs:
            self._heirs[player] = None
            if merging.is_erased(self._db, player):
                entry = parse(self._sent[player])
                is_old = self._sent.__contains__
                self._heirs[player] = self._family.of(player, entry, is_old, came_later)
        return self._heirs[player]

    def _heirs_that_came(self) -> Iterator[tuple[str, str]]:
        """Each pupil here whose erasure has just come, if they have an heir, and that heir."""
        is_new = self._newcomers.__contains__
        for player in sorted(self._erasures):
            entry = derived.fact(self._db, "player", player)
            if entry and (heir := self._family.of(player, entry, self._is_entered, is_new)):
                yield player, heir

    def _join_heirs(self) -> Iterator[Fact]:
        """A pupil who is kept here must not be in the class twice."""
        for player, heir in self._heirs_that_came():
            if derived.fact(self._db, "player", heir, "same_as") != player:
                yield merging.correction(
                    self._db, derived.NO_PC, "player", heir, "same_as", to_json(player)
                )

    def _save_our_own(self) -> Iterator[Fact]:
        own = "SELECT id, s.event FROM results s JOIN rounds USING (n) WHERE s.player IN (?, ?)"
        for player, heir in self._heirs_that_came():
            # Rounds are listed under the id that a pupil goes by, which may be another of theirs.
            main = derived.fact(self._db, "player", player, "same_as")
            ids = player, main if main in self._erasures else player
            for round_id, event in self._db.execute(own, ids).fetchall():
                if not merging.is_erased(self._db, round_id, event):
                    yield self._move(round_id, "player", heir)

    def _is_entered(self, player: str) -> bool:
        return merging.has_entry(self._db, "player", player)

    def _move(self, round_id: str, part: str, to: str) -> Fact:
        return merging.correction(self._db, derived.NO_PC, "round", round_id, part, to_json(to))
