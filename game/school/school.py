"""The data folder as one object, through which the rest of the program uses storage."""

import os
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Self

from game.i18n import _
from game.refusal import Refusal
from game.school import erasing
from game.school.assignments import Assignments
from game.school.events import Events
from game.school.own_decks import OwnDecks
from game.school.ownership import Ownership
from game.school.pcs import Pcs
from game.school.people.belongings import Belongings
from game.school.people.passwords import Clock, Pin
from game.school.people.players import Players
from game.school.rounds import Rounds
from game.school.settings import Settings
from game.school.storage import backups, schema
from game.school.storage.store import Store
from game.school.word_history import History

if TYPE_CHECKING:
    from game.school.prizes.rankings import Rankings


class School:
    """One data folder, with a part for each subject: players, events, rounds, rankings and so on.

    The loop may look up `players`, `belongings`, `events`, `decks`, `assignments`, `settings` and
    `pin.is_set`, which answer from memory. Everything else may wait for the disk, and belongs on
    another thread.

    With `read_only` it takes no lock and changes nothing, so it works beside a running arcade.
    With `strict` it refuses a database that it cannot read whole, instead of making do.
    With `tablets_of`, a PC's id, it is the copy that this PC's tablets play on. Its rounds are
    that PC's, and it needs no backups.
    """

    def __init__(
        self,
        folder: Path,
        *,
        read_only: bool = False,
        strict: bool = False,
        clock: Clock = time.monotonic,
        tablets_of: str = "",
    ) -> None:
        # os.path answers False where Path would raise, as for a folder that we may not enter.
        if any(map(os.path.isfile, (folder, *folder.parents))):
            raise Refusal(_("{folder} cannot be the data folder: it is a file.", folder=folder))
        self.folder = folder
        self.store = store = Store(folder.absolute(), read_only, strict)
        self._is_copy = bool(tablets_of)
        if tablets_of:
            store.pc_id = tablets_of
        self.word_lists_folder = folder.parent if tablets_of else folder
        self.settings = Settings(store)
        self.ownership = Ownership(store)
        self.pin = Pin(store, clock)
        self.players = Players(store, clock, renamed=lambda: self.history.repair())
        self.events = Events(store)
        self.decks = OwnDecks(store)
        self.assignments = Assignments(store, self.players)
        self.pcs = Pcs(store)
        self.history: History = History(store, self.players)
        self.rounds = Rounds(store, self.players, self.events, self.history)
        self.belongings = Belongings(store, clock, self.rounds.stars)
        self._notices: list[str] = []

    @cached_property
    def rankings(self) -> "Rankings":
        from game.school.prizes.rankings import Rankings  # not needed for the first screen

        return Rankings(self.store, self.players)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def notices(self) -> list[str]:
        """Texts to pop and show. Translated late, since the language is read from here too."""
        while self.store.notices:
            self._notices.append(_(self.store.notices.pop(0)))
        return self._notices

    @property
    def changes(self) -> int:
        """Grows with every commit, so that a screen can tell when to read again."""
        return self.store.changes

    @property
    def saving(self) -> bool:
        return self.store.on_disk and not self.store.read_only

    def retry(self) -> bool:
        """Slow. Save what has been kept in memory, if the folder is back."""
        if not self.saving and not self.store.read_only and self.store.retry():
            self.tidy_up()
        return self.saving

    def upkeep(self) -> None:
        """Slow. Look for damage, back up, mend the history file and fill the caches."""
        self.store.cache.check_all()
        self.players.by_id()
        if self.saving:
            erasing.finish(self.store, self.history)
            erasing.tidy_saved_schools(self.store)
            self._back_up()
            self.history.check()

    def tidy_up(self) -> None:
        """Slow. Bring the other files into line after rows came in or were erased."""
        if self.store.local("pc", "erasing"):
            erasing.finish(self.store, self.history)
            self._back_up()
        else:
            erasing.tidy_saved_schools(self.store)
            self.history.repair()

    def erase_player(self, player_id: str) -> str:
        """Erase a player. Returns a warning if copies are left in the backups."""
        if player := self.players.get(player_id):
            erasing.erase_player(self.store, self.players.ids_of(player.id))
            self.tidy_up()
        return erasing.leftovers(self.store)

    def erase_everything(self, everywhere: bool = False) -> str:
        """Empty this PC or, on a main PC, its whole room. Warns as erase_player does."""
        (erasing.end_school if everywhere else erasing.reset)(self.store)
        self.tidy_up()
        return erasing.leftovers(self.store)

    def forget(self, *, with_saved_schools: bool = False) -> None:
        """Clear a station's copy of its school."""
        erasing.forget_school(self.store, with_saved_schools=with_saved_schools)
        self.tidy_up()

    def close(self) -> None:
        self.retry()
        self.history.catch_up()
        self.store.close()

    def _back_up(self) -> None:
        def work(db: Connection) -> None:
            schema.check_sound(db)
            if self.store.needs_backup:
                # No room for a backup is no reason to stop saving rounds.
                with suppress(*schema.TROUBLE):
                    backups.make(self.store.folder, db)
                    self.store.needs_backup = False

        if not self._is_copy:
            self.store.inspect(work)
