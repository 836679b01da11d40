"""Saving a copy of the school as a .recreo file, and merging one."""

import time
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from sqlite3 import Connection

from game.i18n import _, plural
from game.refusal import Refusal
from game.school import erasing, ownership
from game.school.model import OPEN_EVENT
from game.school.saving import Progress, keeping, saving
from game.school.school import School
from game.school.sharing import feed
from game.school.sharing.intake import HeldBack, Intake
from game.school.storage import derived, exchange_file, files, merging, row_format
from game.school.storage.checks import Invalid
from game.school.storage.row_format import Erased, Fact, Row
from game.school.storage.store import Store
from game.school.storage.upgrades import schools

SUFFIX = ".recreo"
NAMES_SHOWN = 12


@dataclass(frozen=True)
class Merged:
    """What a file brought."""

    rounds: int  # that were new here
    players: int  # that were new here
    matched: int  # pupils who were here already, under another id
    unsure: list[str]  # the names of new pupils who may be here already
    event: str  # that was in force where the file was saved
    other_events: int  # how many of the new rounds are not of the event now in force
    erased_players: int  # that an erasure kept out of this PC, or deleted from it
    erased_rounds: int
    held: HeldBack
    leftovers: str  # a warning, if the backups still hold something erased

    def warnings(self) -> list[str]:
        """Why the rankings may not be what the teacher expects."""
        texts = [in_other_events(self.other_events)] if self.other_events else []
        if self.unsure:
            texts.append(maybe_twice(self.unsure))
        if self.erased_players or self.erased_rounds:
            texts.append(
                _(
                    "Erased on one of the PCs, and so not kept: {players} and {rounds}.",
                    players=plural("{n} player", "{n} players", self.erased_players),
                    rounds=plural("{n} round", "{n} rounds", self.erased_rounds),
                )
            )
        return [*texts, self.leftovers] if self.leftovers else texts

    def held_back(self) -> str:
        rounds = plural("{n} round", "{n} rounds", self.held.rounds)
        return _(
            "Erased on the PC that saved this file, but kept here: {what}.",
            what=_listed([rounds, *self.held.names]),
        )


def in_other_events(rounds: int) -> str:
    return plural(
        "{n} round belongs to another event, so it is not in these rankings.",
        "{n} rounds belong to another event, so they are not in these rankings.",
        rounds,
    )


def maybe_twice(names: list[str]) -> str:
    return _(
        "Another class has a pupil with the name of {names}. If they are one child, press"
        " Same pupil on their page.",
        names=_listed(names),
    )


def _listed(names: list[str]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + "…" * (len(names) > NAMES_SHOWN)


def export(
    school: School,
    path: Path,
    progress: Progress | None = None,
    word_lists: Mapping[str, str] | None = None,
) -> Path | None:
    """Write every event, player, round, correction and erasure. No PIN or password goes.

    `word_lists`, by language, go too, even if they are not in the database. If `path` held anything
    that this PC does not, that file is kept, and its new name is returned.
    """
    store, report = school.store, progress or (lambda done: None)
    if files.is_ours(store.folder, path):
        raise Refusal(
            _("{file} is one of Recreo's own files. Choose another name.", file=path.name)
        )
    with (
        store.writing,
        keeping(path, lambda: _has_all_of(store, path)) as kept,
        saving(path) as file,
    ):
        if not store.read_only:
            school.pcs.announce()
        # If the database is mended on the way, its rows are numbered afresh: start again.
        generation = None
        while generation != store.generation:
            generation = store.generation
            file.seek(0)
            file.truncate()
            try:
                rows = _rows(store, word_lists or {}, report)
                exchange_file.write(file, path, _header(school), rows)
            except Invalid as damage:
                store.recover(damage)
    report(1.0)
    return kept


def save_in_data_folder(school: School, played_on: Container[str] | None = None) -> Path:
    """Keep a copy of a school that this PC is about to leave, or only of some PCs' rounds."""
    names = (school.folder / f"{files.SAVED}{number}{SUFFIX}" for number in count(1))
    path = next(name for name in names if not name.exists())
    if played_on is None:
        export(school, path)
    else:
        with saving(path) as file:
            exchange_file.write(file, path, _header(school), feed.own_rows(school, played_on))
    return path


def _header(school: School) -> dict[str, object]:
    return {
        "event": school.events.current().id,
        "pc": school.store.pc_id,
        "school": school.ownership.ids,
    }


def _rows(store: Store, word_lists: Mapping[str, str], report: Progress) -> Iterator[Row]:
    def unstored(db: Connection) -> list[tuple[str, Row]]:
        lists = {
            key: text for key, text in word_lists.items() if text != derived.fact(db, "words", key)
        }
        # The next list from this PC will have the same counter. With this author, that one wins.
        author = f"-{time.time_ns():020}"
        return [
            ("facts", merging.correction(db, author, "words", key, "", row_format.to_json(text)))
            for key, text in lists.items()
        ]

    total = sum(store.fetch(f"SELECT count(*) FROM {name}")[0][0] for name in row_format.TABLES)
    for done, (table, row) in enumerate(chain(merging.all_rows(store.fetch), store.read(unstored))):
        # One row spoilt on this disk would have every other PC refuse the whole file.
        yield row_format.checked(table, row)
        if done % merging.PAGE == 0:
            report(done / max(total, done + 1))


def _has_all_of(store: Store, path: Path) -> bool:
    """Whether a file is one of ours that holds nothing which this PC lacks."""
    try:
        with exchange_file.opened(path) as file:
            rows = chain(file.erased, file.facts, file.rounds())
            return store.read(lambda db: all(_has(db, row) for row in rows))
    except Refusal:
        return False


def _has(db: Connection, row: Row) -> bool:
    if isinstance(row, Erased):
        return merging.is_erased(db, row.id)
    if isinstance(row, Fact):
        counter = merging.counter_of(db, row.kind, row.subject, row.field)
        # An export beside an open arcade adds word lists that it could not store.
        stored = row.kind == "words" or counter >= row.counter
        return stored or merging.is_erased(db, row.subject)
    here = db.execute("SELECT 1 FROM rounds WHERE id = ?", (row.id,)).fetchone()
    return bool(here) or merging.is_erased(db, row.id)


def merge(
    school: School, path: Path, *, erasures: bool = False, progress: Progress | None = None
) -> Merged:
    """Take in a file, whole or not at all. It deletes nothing unless `erasures` are agreed to.

    A PC with no school takes the file's. One with no event of its own puts the file's in force.
    """
    store, owner, report = school.store, school.ownership, progress or (lambda done: None)

    def work(db: Connection) -> merging.Arrivals:
        if adopts:
            # A school that was erased in this room must not come back under its old id.
            ended = ownership.is_same(owner.ended, ids)
            ownership.adopt(db, [row_format.new_id()] if ended else ids)
        rows = intake.rows(db, file.rounds(lambda done: report(0.6 * done)))
        try:
            arrivals = merging.absorb(db, rows, step=lambda done: report(0.6 + 0.35 * done))
        except Invalid as error:
            raise file.refusal() from error
        event = file.header["event"]
        if not has_events and event != OPEN_EVENT and merging.has_entry(db, "event", event):
            merging.put_local(db, "pc", "", "event", event)
        return arrivals

    with exchange_file.opened(path) as file, store.writing:
        ids = _school_of(file, store)
        has_events = len(school.events.all()) > 1
        adopts = owner.is_empty and not owner.is_ours(ids)
        foreign = not owner.is_empty and not owner.is_ours(ids)
        adopts &= any(map(merging.founds_a_school, file.facts))
        intake = Intake(school, file, foreign=foreign, erasures=erasures)
        arrivals = store.write(work)
    school.tidy_up()
    report(1.0)
    return Merged(
        rounds=arrivals.rounds.total(),
        players=intake.count_new(),
        matched=intake.matched,
        unsure=intake.unsure,
        event=file.header["event"],
        other_events=arrivals.rounds.total() - arrivals.rounds[school.events.current().id],
        erased_players=len(arrivals.erased_players),
        erased_rounds=len(arrivals.erased_rounds),
        held=intake.held,
        leftovers=erasing.leftovers(store),
    )


def _school_of(file: exchange_file.Incoming, store: Store) -> list[str]:
    if file.version < 3:
        return store.read(lambda db: schools.of_file(db, file.header, file.facts))
    return list(file.header["school"])
