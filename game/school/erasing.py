"""Erasing a player, or everything, so that only ids remain in the data folder."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from sqlite3 import Connection

from game.i18n import _
from game.refusal import Refusal
from game.school import events
from game.school.model import OPEN_EVENT, Event
from game.school.players import BUILTINS
from game.school.settings import KIOSK_SETTING
from game.school.storage import backups, files, merging, row_format, schema, table_cache
from game.school.storage.store import Store
from game.school.word_history import History


def erase_player(store: Store, player_id: str) -> None:
    _on_disk(store, lambda db: _erase(db, store.pc_id, [player_id]))


def erase_everything(store: Store) -> None:
    def work(db: Connection) -> None:
        found = db.execute("SELECT kind, subject FROM facts WHERE part = ''").fetchall()
        ids = [key for kind, key in found if kind in ("player", "event")]
        # What has no id of its own to erase is put back as it came.
        blanks = [("words", key, "", None) for kind, key in found if kind == "words"]
        changed = _corrected(db, "event", OPEN_EVENT)
        defaults = [("event", OPEN_EVENT, part, events.as_json(Event())[part]) for part in changed]
        _reset(db, store.pc_id, [*blanks, *defaults])
        _erase(db, store.pc_id, [*ids, *BUILTINS])
        db.execute("DELETE FROM local WHERE kind = 'setting' AND key != ?", (KIOSK_SETTING,))

    _on_disk(store, work)


def _on_disk(store: Store, work: Callable[[Connection], None]) -> None:
    """Erasing in memory alone would leave every name in the folder."""

    def guarded(db: Connection) -> None:
        # Asked in here, because it may be this very write that finds the folder gone.
        if not store.on_disk:
            raise Refusal(_("Nothing was erased, because the data folder cannot be written."))
        work(db)

    store.write(guarded, table_cache.ALL)


def _corrected(db: Connection, kind: str, subject: str) -> list[str]:
    sql = "SELECT part FROM facts WHERE kind = ? AND subject = ? AND part != 'number'"
    return [part for (part,) in db.execute(sql, (kind, subject))]


def _reset(db: Connection, pc: str, facts: Iterable[tuple[str, str, str, object]]) -> None:
    rows = [merging.correction(db, pc, *fact[:3], row_format.to_json(fact[3])) for fact in facts]
    merging.absorb(db, rows)


def _erase(db: Connection, pc: str, ids: list[str]) -> None:
    erased = [key for key in ids if key not in BUILTINS]
    # A built-in account stays. It loses its rounds and all that was changed about it.
    for key in BUILTINS.keys() & ids:
        own = "SELECT id FROM results s JOIN rounds USING (n) WHERE s.player = ?"
        erased += [round_id for (round_id,) in db.execute(own, (key,))]
        parts = _corrected(db, "player", key)
        original = vars(BUILTINS[key]) | {"locked": True}
        _reset(db, pc, [("player", key, part, original[part]) for part in parts])
        db.execute("DELETE FROM local WHERE owner = ?", (key,))
    merging.absorb(db, map(row_format.Erased, erased))
    merging.put_local(db, "pc", "", "erasing", True)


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
        if not history.repair():
            (store.folder / files.HISTORY).unlink(missing_ok=True)
        # secure_delete blanks a row, but not the old copies left when rows moved between pages.
        store.read(lambda db: db.execute("VACUUM").close())
        if store.on_disk:
            store.set_local("pc", "erasing", False)
