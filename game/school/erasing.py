"""Erasing a player, or everything, so that at most ids remain in the data folder."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from sqlite3 import Connection

from game.i18n import _
from game.refusal import Refusal
from game.school.model import OPEN_EVENT
from game.school.people.register import BUILTINS
from game.school.settings import KIOSK_SETTING
from game.school.storage import backups, fields, files, merging, schema, stamps
from game.school.storage.row_format import Erased, to_json
from game.school.storage.store import Store
from game.school.word_history import History

# Settings with this beginning tie a PC to others, which an erasure on every PC has yet to reach.
_LINK_SETTINGS = "link"


def erase_player(store: Store, *player_ids: str) -> None:
    """Erase one player, under every id that they have, here and on each PC that hears of it."""
    _on_disk(store, lambda db: _erase_players(db, store.pc_id, player_ids))


def erase_everything(store: Store, everywhere: bool = False) -> None:
    _on_disk(store, (lambda db: _tell_every_pc(db, store.pc_id)) if everywhere else _empty)


def _on_disk(store: Store, work: Callable[[Connection], None]) -> None:
    """Erasing in memory alone would leave every name in the folder."""

    def guarded(db: Connection) -> None:
        # Asked in here, because it may be this very write that finds the folder gone.
        if not store.on_disk:
            raise Refusal(_("Nothing was erased, because the data folder cannot be written."))
        work(db)
        merging.put_local(db, "pc", "", "erasing", True)

    store.write(guarded)


def _empty(db: Connection) -> None:
    """Make the database like a new one. No erased id is left either, so nothing can travel."""
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for (table,) in tables:
        if table not in ("local", "runs", "derivation"):
            db.execute(f'DELETE FROM "{table}"')
    stamps.start_afresh(db)
    db.execute(
        "DELETE FROM local WHERE NOT (kind = 'pc' AND key IN ('seed', 'pin', 'pin_failures')"
        " OR kind = 'setting' AND key = ?)",
        (KIOSK_SETTING,),
    )


def _tell_every_pc(db: Connection, pc: str) -> None:
    entries = db.execute("SELECT kind, subject FROM facts WHERE part = ''").fetchall()
    events = [key for kind, key in entries if kind == "event"]
    players = [key for kind, key in entries if kind == "player"]
    _erase_players(db, pc, [*players, *BUILTINS])  # first, while their rounds are there to name
    merging.absorb(db, map(Erased, events))
    # What has no id of its own to erase is put back as it came.
    rest = "SELECT kind, subject, part FROM facts WHERE kind IN ('words', 'logo', 'final')"
    open_event = "kind = 'event' AND subject = ? AND part != 'number'"
    _undo(db, pc, db.execute(f"{rest} OR {open_event}", (OPEN_EVENT,)).fetchall())
    db.execute("DELETE FROM waiting")
    db.execute(
        "DELETE FROM local WHERE kind = 'setting' AND key != ? AND key NOT GLOB ?"
        " OR kind = 'pc' AND key GLOB 'set_up*'",
        (KIOSK_SETTING, f"{_LINK_SETTINGS}*"),
    )


def _erase_players(db: Connection, pc: str, players: Sequence[str]) -> None:
    erased = []
    for player in players:
        _pin_rounds(db, pc, player)
    for player in players:
        # Their rounds are named one by one, so that none comes back if the pupil is added again.
        own = "SELECT id FROM results s JOIN rounds USING (n) WHERE s.player = ?"
        erased += [round_id for (round_id,) in db.execute(own, (player,))]
        if player in BUILTINS:  # The account stays, and loses all that was changed about it.
            changed = "SELECT kind, subject, part FROM facts WHERE kind = 'player' AND subject = ?"
            _undo(db, pc, db.execute(changed, (player,)).fetchall())
            db.execute("DELETE FROM local WHERE owner = ?", (player,))
        else:
            erased.append(player)
    merging.absorb(db, map(Erased, erased))


def _pin_rounds(db: Connection, pc: str, player: str) -> None:
    """Where an id means someone else, say so in a fact, since erasing the id ends that meaning."""
    found = db.execute(
        "SELECT id, s.player FROM results s JOIN rounds USING (n)"
        " WHERE holder != s.player AND ? IN (holder, s.player)",
        (player,),
    ).fetchall()
    moves = [merging.correction(db, pc, "round", key, "player", to_json(to)) for key, to in found]
    merging.absorb(db, moves)


def _undo(db: Connection, pc: str, names: Iterable[tuple[str, str, str]]) -> None:
    """Correct each (kind, subject, part) back to what a new PC has."""
    for kind, subject, part in names:
        blank = to_json(fields.blank(kind, part, subject))
        merging.absorb(db, [merging.correction(db, pc, kind, subject, part, blank)])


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
            files.delete(store.folder / files.HISTORY)
        # secure_delete blanks a row, but not the old copies left when rows moved between pages.
        store.read(lambda db: db.execute("VACUUM").close())
        if store.on_disk:
            store.set_local("pc", "erasing", False)
