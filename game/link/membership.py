"""Which room and school a linked PC belongs to, and what it forgets when that changes."""

from collections.abc import Callable, Sequence

from game.i18n import _
from game.link.settings import LinkSettings
from game.link.wire.sealing import RoomSecret, new_secret
from game.school.ownership import is_same
from game.school.school import School
from game.school.sharing import exchange

ROOM = "link_room"  # the setting that holds the RoomSecret


class Membership:
    """Properties, `is_ours` and `may_enter` answer from memory. The rest uses the disk."""

    def __init__(
        self, school: School, own_pcs: frozenset[str], has_unsent: Callable[[], bool]
    ) -> None:
        self._school, self._owner, self._own_pcs = school, school.ownership, own_pcs
        self._has_unsent = has_unsent

    @property
    def ids(self) -> list[str]:
        return self._owner.ids

    @property
    def ended(self) -> list[str]:
        return self._owner.ended

    @property
    def secret(self) -> RoomSecret | None:
        stored = self._school.settings.get(ROOM)
        return RoomSecret(*stored) if stored else None

    def is_ours(self, school: Sequence[str]) -> bool:
        return self._owner.is_ours(school)

    def found_room(self, *, for_good: bool = True) -> RoomSecret:
        """Give a main PC a school and a room code, unless it has them.

        One that only opens Tablets stores no code, and ends with `leave_room_for_tablets`.
        """
        with self._school.store.writing:
            secret = self.secret or new_secret()
            if for_good:
                if not self.ids:
                    self._owner.found()
                self.keep(secret)
            elif not self.ids:
                self._owner.hold_id(True)
        return secret

    def leave_room_for_tablets(self) -> None:
        if self._owner.is_empty:
            self._owner.hold_id(False)

    def keep(self, secret: RoomSecret | None) -> None:
        if secret != self.secret:
            self._school.settings.set(ROOM, secret)

    def may_enter(
        self, school: Sequence[str], ended: Sequence[str], settings: LinkSettings
    ) -> bool:
        """Whether a station may take its main PC's school without a further question."""
        is_erased = settings.admitted and is_same(self.ids, ended)
        return self._owner.is_empty or settings.leaving or is_erased or self.is_ours(school)

    def enter(
        self,
        school: Sequence[str],
        ended: Sequence[str],
        secret: RoomSecret | None,
        settings: LinkSettings,
    ) -> None:
        """Take the main PC's school, and forget any other. Ask `may_enter` first."""
        with self._school.store.writing:
            if not self.is_ours(school):
                if settings.leaving and not self._owner.is_empty:
                    self._save_what_is_only_here(settings)
                    self._school.forget()
                elif is_same(self.ids, ended):
                    self._school.forget(with_saved_schools=True)
                if self._owner.is_empty:
                    self._owner.adopt(school)
            self._owner.note_ended(ended)
            self.keep(secret or self.secret)

    def be_put_out(self, schools: Sequence[str]) -> None:
        """Clear this PC's copy, if it is of one of these schools, and forget the room code."""
        with self._school.store.writing:
            if self.is_ours(schools):
                self._school.forget()
                self.keep(None)

    def _save_what_is_only_here(self, settings: LinkSettings) -> None:
        """Save a copy of the school or, on a station, of its own rounds if any is unsent."""
        if settings.was_station and not self._has_unsent():
            return
        path = exchange.save_in_data_folder(
            self._school, self._own_pcs if settings.was_station else None
        )
        self._school.notices.append(_("What only this PC had is saved as {file}", file=path))
