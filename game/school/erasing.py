"""Erasing a player or a whole school, so that at most ids remain in the data folder."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from sqlite3 import Connection

from game.i18n import _
from game.refusal import Refusal
from game.school import ownership
from game.school.rules.register import BUILTINS
from game.school.settings import KIOSK_SETTING
from game.school.storage import (
    backups,
    fields,
    files,
    merging,
    schema,
    stamps,
    tablets_folder,
)
from game.school.storage.row_format import Erased, RoundRow, Row, new_id, to_json
from game.school.storage.store import Store
from game.school.word_history import History

_ALWAYS_KEPT = f"""kind = 'pc' AND key IN ('seed', 'pin', 'pin_failures')
    OR kind = 'setting' AND key = '{KIOSK_SETTING}'"""
_THE_LINK = "kind = 'setting' AND key GLOB 'link*' OR kind = 'pc' AND key = 'ended'"


def erase_player(store: Store, player_ids: Sequence[str]) -> None:
    """Erase one player, under every id that they have, here and on each PC that hears of it."""

    def work(db: Connection) -> None:
        player = player_ids[0]
        # Each round is named, so that no later move or merge can give it to someone else.
        own = "SELECT id FROM results s JOIN rounds USING (n) WHERE s.player = ?"
        rows: list[Row] = [Erased(round_id) for (round_id,) in db.execute(own, (player,))]
        if player in BUILTINS:  # The account stays, and loses all that was changed about it.
            changed = "SELECT kind, field FROM facts WHERE kind IN ('player', ?) AND subject = ?"
            for kind, field in db.execute(changed, (fields.OWN, player)).fetchall():
                value = to_json(fields.as_shipped(player, field))
                rows.append(merging.correction(db, store.pc_id, kind, player, field, value))
            db.execute("DELETE FROM local WHERE owner = ?", (player,))
        else:
            rows += map(Erased, player_ids)
        merging.absorb(db, rows)

    _on_disk(store, work)


def reset(store: Store) -> None:
    """Make this PC like a new one, but for its PIN and its lock. No other PC hears of it."""
    _on_disk(store, lambda db: _empty(db, kept=_ALWAYS_KEPT), with_saved_schools=True)


def end_school(store: Store) -> None:
    """Empty a main PC, which stays linked. Its stations clear themselves when they hear of it."""

    def work(db: Connection) -> None:
        ended = merging.get_local(db, "pc", "", "ended", []) + ownership.stored_ids(db)
        _empty(db, kept=f"{_ALWAYS_KEPT} OR {_THE_LINK}", keep_pc_names=True)
        merging.put_local(db, "pc", "", "ended", ended[-ownership.MOST_ENDED :])
        ownership.adopt(db, [new_id()])

    _on_disk(store, work, with_saved_schools=True)


def forget_school(store: Store, *, with_saved_schools: bool) -> None:
    """Clear a station's copy of its school. It keeps its settings, and so its link."""
    kept = f"{_ALWAYS_KEPT} OR {_THE_LINK} OR kind = 'setting'"
    _on_disk(store, lambda db: _empty(db, kept=kept), with_saved_schools=with_saved_schools)


def _on_disk(
    store: Store, work: Callable[[Connection], None], *, with_saved_schools: bool = False
) -> None:
    """Run an erasure, or refuse it if the folder cannot be written and would keep the names."""

    def guarded(db: Connection) -> None:
        # Asked in here, because it may be this very write that finds the folder gone.
        if not store.on_disk:
            raise Refusal(_("Nothing was erased, because the data folder cannot be written."))
        doomed = merging.get_local(db, "pc", "", "erasing_files", [])
        if with_saved_schools:
            doomed = [path.name for path in files.saved_schools(store.folder)]
        work(db)
        merging.put_local(db, "pc", "", "erasing", True)
        merging.put_local(db, "pc", "", "erasing_files", doomed)

    store.write(guarded)


def _empty(db: Connection, *, kept: str, keep_pc_names: bool = False) -> None:
    """`kept` is an SQL condition on the table `local`. No erased id is left, so none travels."""
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        if table not in ("facts", "local", "runs", "derivation"):
            db.execute(f'DELETE FROM "{table}"')
    db.execute("DELETE FROM facts WHERE NOT (? AND kind = 'pc')", (keep_pc_names,))
    db.execute(f"DELETE FROM local WHERE NOT ({kept})")
    stamps.start_afresh(db)


def leftovers(store: Store) -> str:
    """What to tell the teacher if the last erasure is not finished."""
    if not store.local("pc", "erasing"):
        return ""
    return _("Some backups still hold what was erased. Recreo will try again to remove them.")


def finish(store: Store, history: History) -> None:
    """Remove what the last erasure left in other files. If it fails, a later call does it."""
    with store.writing, suppress(*schema.TROUBLE):
        if not store.on_disk or not store.local("pc", "erasing"):
            return
        # First, because it frees the room that the other steps may need.
        backups.delete_all(store.folder)
        store.needs_backup = True
        tablets_folder.delete(store.folder)
        for path in files.saved_schools(store.folder):
            if path.name in store.local("pc", "erasing_files", []):
                files.delete(path)
        _erase_from_saved_schools(store)
        if not history.repair():
            files.delete(store.folder / files.HISTORY)
        # secure_delete blanks a row, but not the old copies left when rows moved between pages.
        store.read(lambda db: db.execute("VACUUM").close())
        if store.on_disk:
            store.set_local("pc", "erasing_files", [])
            store.set_local("pc", "erasing", False)


def tidy_saved_schools(store: Store) -> None:
    """For an erasure that deleted nothing from the database. If it fails, a later call does it."""
    with store.writing, suppress(*schema.TROUBLE):
        if store.on_disk:
            _erase_from_saved_schools(store)


def _erase_from_saved_schools(store: Store) -> None:
    for path in files.saved_schools(store.folder):
        if erased := {key for (key,) in store.cache.rows("erased")}:
            _erase_from(path, erased)


def _erase_from(path: Path, erased: set[str]) -> None:
    """Remove erased pupils from a saved school, which may have been merged into this one."""
    from game.school.storage import exchange_file  # few PCs have a saved school

    with suppress(Refusal):  # not a file that Recreo can read
        with exchange_file.opened(path) as saved:
            gone = erased.intersection(fact.subject for fact in saved.facts if not fact.field)
            rows = list(chain(saved.erased, saved.facts, saved.rounds())) if gone else []
        if gone:
            gone |= erased.intersection(row.id for row in rows if isinstance(row, RoundRow))
            with closing(schema.connect(None)) as db:
                schema.create(db)
                merging.absorb(db, [*map(Erased, gone), *rows], strays="drop")
                kept = merging.all_rows(lambda sql, values: db.execute(sql, values).fetchall())
                with files.replacing(path) as draft, draft.open("w+b") as file:
                    exchange_file.write(file, path, saved.header, (row for _table, row in kept))
