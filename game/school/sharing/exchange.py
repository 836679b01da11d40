"""The one file that carries an event to other PCs and brings their results back."""

from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from sqlite3 import Connection

from game.i18n import _
from game.refusal import Refusal
from game.school.model import OPEN_EVENT
from game.school.saving import Progress, keeping, saving
from game.school.school import School
from game.school.sharing import exchange_file, latest_changes
from game.school.sharing.erasures import Erasures, take_in
from game.school.sharing.erasures import Merged as Merged
from game.school.sharing.erasures import in_other_events as in_other_events
from game.school.sharing.exchange_file import MAGIC as MAGIC
from game.school.storage import derived, files, merging, row_format
from game.school.storage.checks import Invalid, is_id
from game.school.storage.row_format import Erased, Fact, Row
from game.school.storage.store import Store

SUFFIX = ".recreo"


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
    with store.writing:
        with keeping(path, unless=lambda: _has_all_of(store, path)) as kept, saving(path) as file:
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
        latest_changes.note_export(school)
    report(1.0)
    return kept


def _header(school: School) -> dict[str, str]:
    return {
        "event": school.events.current().id,
        "pc": school.store.pc_id,
        "set_up": latest_changes.set_up(school),
    }


def _rows(store: Store, word_lists: Mapping[str, str], report: Progress) -> Iterator[Row]:
    def unstored(db: Connection) -> list[tuple[str, Row]]:
        lists = {
            key: text for key, text in word_lists.items() if text != derived.fact(db, "words", key)
        }
        return [
            (
                "facts",
                merging.correction(db, store.pc_id, "words", key, "", row_format.to_json(text)),
            )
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
            return store.read(lambda db: all(_has(db, row) for row in file.rows()))
    except Refusal:
        return False


def _has(db: Connection, row: Row) -> bool:
    if isinstance(row, Erased):
        return merging.is_erased(db, row.id)
    if isinstance(row, Fact):
        counter = merging.counter_of(db, row.kind, row.subject, row.part)
        # An export beside an open arcade adds word lists that it could not store.
        stored = row.kind == "words" or counter >= row.counter
        return stored or merging.is_erased(db, row.subject)
    here = db.execute("SELECT 1 FROM rounds WHERE id = ?", (row.id,)).fetchone()
    return bool(here) or merging.is_erased(db, row.id)


def merge(
    school: School,
    path: Path,
    *,
    adopt: bool = False,
    progress: Progress | None = None,
    erasures: Erasures = "apply",
) -> Merged:
    """Take in a file, whole or not at all. With `adopt`, its event comes into force here."""
    report = progress or (lambda done: None)
    adopt = adopt or len(school.events.all()) == 1

    def work(db: Connection) -> merging.Arrivals:
        rows = file.rows(lambda done: report(0.6 * done))
        try:
            arrivals = take_in(
                school, db, rows, erasures, "refuse", lambda done: report(0.6 + 0.35 * done)
            )
        except Invalid as error:
            raise file.refusal() from error
        # A file from a PC with no event of its own must not end the event here.
        event = file.header["event"]
        if adopt and event != OPEN_EVENT and merging.has_entry(db, "event", event):
            merging.put_local(db, "pc", "", "event", event)
        return arrivals

    with exchange_file.opened(path) as file:
        arrivals = school.store.write(work)
    sender, set_up = file.header.get("pc"), file.header.get("set_up")
    if is_id(sender) and is_id(set_up) and sender != school.store.pc_id:
        school.pcs.heard_from(str(sender))
        latest_changes.note_file(school, str(sender), str(set_up))
    school.tidy_up()
    report(1.0)
    return Merged.of(school, arrivals)
