"""Everyone who can play: the built-in accounts, guests and pupils."""

import datetime
import random
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.animals import FIRST_ANIMAL
from game.i18n import _
from game.letters import fold
from game.refusal import Refusal
from game.school.aliases import Alias
from game.school.model import Entry, Headcount, Player, Seat
from game.school.people import passwords, seating
from game.school.people.enrolment import Enrolment, first_entry
from game.school.people.signing_in import PasswordCheck
from game.school.rules.matching import ListChanges, compare, prepared
from game.school.rules.register import BUILTINS, Outline, Register, face_of, name_order
from game.school.spelling import natural, tidy
from game.school.storage import merging
from game.school.storage.row_format import new_id
from game.school.storage.store import Store

MAX_NICKNAME = 20
_CORRECTABLE = {
    "given", "surname", "school_class", "face", "flag", "age_band", "time_percent", "no_strikes",
    "division", "practise", "approved", "left", "house",
}  # fmt: skip


def register_of(store: Store) -> Register:
    return store.cache.view("player", Register)


class Players:
    """The school's register. Look-ups come from memory; whatever changes it writes to the disk.

    A player is a first entry plus corrections, each a fact of its own, so that two teachers who
    change different things about one pupil on two PCs do not undo each other.
    """

    def __init__(self, store: Store, clock: passwords.Clock, renamed: Callable[[], object]) -> None:
        self._store, self._renamed = store, renamed
        self.today: Callable[[], datetime.date] = datetime.date.today  # by this PC's clock
        self._passwords = PasswordCheck(store, clock, self.has_password)

    @property
    def _register(self) -> Register:
        return register_of(self._store)

    def by_id(self) -> dict[str, Player]:
        """Everyone, for looking up many at once. Not to be changed."""
        return self._register.by_id

    def get(self, player_id: str) -> Player | None:
        return self._register.get(player_id)

    def need(self, player_id: str) -> Player:
        player = self.get(player_id)
        if player is None:
            raise Refusal(_("That player is no longer here."))
        return player

    def ids_of(self, player_id: str) -> list[str]:
        return self._register.ids_of(player_id)

    def all(self) -> list[Player]:
        """Every player by name, including those who have left."""
        return list(self._register.by_name)

    def count(self) -> Headcount:
        kinds = ["left" if player.left else player.kind for player in self.by_id().values()]
        return Headcount(*map(kinds.count, ("pupil", "guest", "left")))

    def has_pupils(self) -> bool:
        return self._store.cache.glance("player", Outline).has_pupils

    def classes(self) -> list[str]:
        """Youngest first. Pupils from a list that named no class are in the class ""."""
        return list(self._register.classes)

    def named_classes(self) -> list[str]:
        """The classes that have a name, and so can join a division."""
        return [name for name in self.classes() if name]

    def age_hints(self) -> dict[str, str]:
        """For each class, what `school_years` should go by: its name, or its list's year."""
        return self._register.age_hints

    def houses(self) -> list[str]:
        """Those that any pupil is in."""
        return sorted({p.house for p in self.by_id().values() if not p.left} - {""}, key=natural)

    def in_class(self, name: str) -> list[Player]:
        register = self._register
        return sorted(register.by_class.get(register.spelt(name), ()), key=name_order)

    def returning_guests(self) -> list[Player]:
        """The guests with no password, who come back by tapping their picture."""
        guests = (p for p in self.by_id().values() if p.kind == "guest" and not p.left)
        return sorted((p for p in guests if not self.has_password(p.id)), key=name_order)

    def awaiting_approval(self) -> list[Player]:
        return sorted((p for p in self.by_id().values() if p.awaits_approval), key=name_order)

    def sign_in(self, username: str, password: str) -> Player:
        namesakes = self._register.by_username.get(fold(tidy(username)), [])
        return self._passwords.admit(sorted(namesakes, key=name_order), password)

    def register(self, nickname: str, face: int, flag: str, age_band: str, password: str) -> Player:
        """Add a guest who typed a nickname."""
        nickname = tidy(nickname)
        self._check_nickname(nickname)
        guest = Player(new_id(), "guest", nickname, "", nickname, "", face, flag, age_band)
        animal = (face if face >= FIRST_ANIMAL else int(guest.id, 16) % 10_000) - FIRST_ANIMAL
        return self._admit_guest(guest, self.free_alias(face_of(animal)), password)

    def free_alias(self, face: int, rng: random.Random | None = None) -> Alias:
        """An alias of this animal that nobody has, to show before `register_alias`."""
        deck = self._register.adjectives()[face]
        return Alias(face, deck.draw(str(rng.random()) if rng else new_id()))

    def register_alias(self, alias: Alias, flag: str, age_band: str) -> Player:
        """Add a guest under an alias, or under a similar one if it has just been taken."""
        key, face = new_id(), face_of(alias.face - FIRST_ANIMAL)
        alias = Alias(face, self._register.adjectives()[face].draw(key, wish=alias.number))
        name = alias.name
        guest = Player(key, "guest", name, "", name, "", face, flag, age_band, generated=True)
        return self._admit_guest(guest, alias, password="")

    def add(self, entries: Sequence[Entry]) -> list[Player]:
        """One more pupil for each entry, even beside a namesake. A class list is `follow_list`."""
        with self._store.writing:
            entries, enrolment = prepared(entries, self._register), self._enrolment()
            if not all(entry.given for entry in entries):
                raise Refusal(_("Type a name first."))
            ids = list(map(enrolment.admit, entries))
            self._record(enrolment)
            return list(map(self.need, ids))

    def add_one(self, entry: Entry) -> Player:
        return self.add([entry])[0]

    def compare(
        self, entries: Sequence[Entry], *, whole_school: bool = False, apart: Collection[str] = ()
    ) -> ListChanges:
        """Who a later list shows to be new, moved or gone.

        Only the classes that it covers can lose pupils, unless it is of the `whole_school`.
        The pupils in `apart` are not moved: a line of their name in another class is a namesake.
        """
        return compare(entries, self._register, whole_school, apart)

    def follow_list(
        self,
        entries: Sequence[Entry],
        *,
        whole_school: bool = False,
        apart: Collection[str] = (),
        staying: Collection[str] = (),
    ) -> None:
        """Do what `compare` shows, except that nobody in `staying` is marked as having left."""
        with self._store.writing:
            changes = self.compare(entries, whole_school=whole_school, apart=apart)
            leavers = [player for player in changes.left if player.id not in staying]
            enrolment = self._enrolment(p.id for p in (*leavers, *dict(changes.moved)))
            kept = seating.to_keep(self._store, self._register, changes.moved)
            enrolment.follow(changes, kept)
            for player in leavers:
                enrolment.see_off(player)
            self._record(enrolment)

    def join(self, player_id: str, other_id: str) -> None:
        """Make two pupils one, with the rounds of both. The first stays, unless they have left."""
        with self._store.writing:
            pupil, other = sorted(map(self.need, (player_id, other_id)), key=lambda p: p.left)
            if pupil.id == other.id or {pupil.kind, other.kind} != {"pupil"}:
                raise Refusal(_("Choose another pupil."))
            events, own = (seating.events_of(self._store, each.id) for each in (other, pupil))
            enrolment = self._enrolment()
            enrolment.record(other.id, "same_as", pupil.id)
            enrolment.inherit(pupil, other, {key: events[key] for key in events.keys() - own})
            self._record(enrolment)

    def joined_to(self, player_id: str) -> dict[str, Entry]:
        """The other records of a pupil, by id, as their lists had them."""
        return {key: self._register.as_listed(key) for key in self.ids_of(player_id)[1:]}

    def separate(self, other_id: str) -> None:
        """Undo `join`: that record is a pupil again, with the rounds that were played under it."""
        with self._store.writing:
            enrolment = self._enrolment()
            enrolment.separate(other_id)
            self._record(enrolment)

    def doubles(self, among: Container[str]) -> list[str]:
        """The names that two classmates `among` these have: they may be one child, here twice."""
        pupils = (
            p for members in self._register.by_class.values() for p in members if p.id in among
        )
        bearers = Counter((pupil.name, pupil.school_class) for pupil in pupils)
        return sorted(name for (name, _class), count in bearers.items() if count > 1)

    def change(self, player_id: str, **fields: Any) -> Player:
        self.change_many({player_id: fields})
        return self.need(player_id)

    def change_many(self, changes: Mapping[str, Mapping[str, Any]]) -> None:
        """Correct the fields of several players at once. Events that are over are not affected."""
        with self._store.writing:
            enrolment = self._enrolment()
            for player_id, fields in changes.items():
                self._correct(enrolment, self.need(player_id), dict(fields))
            self._record(enrolment)

    def set_password(self, player_id: str, password: str) -> None:
        self._passwords.set_password(self.need(player_id), password)

    def has_password(self, player_id: str) -> bool:
        return player_id in self._register.with_passwords

    def remember(self, player_id: str, key: str, value: object) -> None:
        if self.get(player_id):
            self._store.write(lambda db: merging.put_local(db, "memory", player_id, key, value))

    def recall(self, player_id: str, key: str, default: Any = None) -> Any:
        return self._store.read(lambda db: merging.get_local(db, "memory", player_id, key, default))

    def _correct(self, enrolment: Enrolment, old: Player, fields: dict[str, Any]) -> None:
        if "portrait" in fields:
            fields["face"] = fields.pop("portrait")
        for name, value in fields.items():
            if name not in _CORRECTABLE:
                raise Refusal(
                    _("That cannot be saved: “{field}” is too long or not valid.", field=name)
                )
            fields[name] = tidy(value) if isinstance(value, str) else value
        if "school_class" in fields:
            fields["school_class"] = self._register.spelt(fields["school_class"])
        if "practise" in fields:
            fields["practise"] = tuple(fields["practise"])
        # Only what differs is recorded, so that it does not undo another PC's correction.
        changed = {name: value for name, value in fields.items() if value != getattr(old, name)}
        if changed.get("given") == "":
            raise Refusal(_("Type a name first."))
        if old.kind == "guest" and "given" in changed:
            self._check_nickname(changed["given"], old.id)
            # Only a teacher can rename a guest, so the new name needs no approval.
            changed = {"username": changed["given"], "generated": False, "approved": True} | changed
        if changed.keys() & {"school_class", "division", "age_band"}:
            enrolment.keep_seats(old, seating.past_events(self._store, self.today()))
            event, place = seating.in_force(self._store), changed.keys() & Seat._fields
            corrected = replace(old, **{name: changed[name] for name in place})
            enrolment.reseat(
                corrected, event, has_played=old.id in seating.who_played(self._store, event)
            )
        if "school_class" in changed or changed.get("left") is False:
            enrolment.move(old, changed.pop("school_class", old.school_class))
        if changed.get("left"):
            enrolment.see_off(old)
        if "face" in changed:
            enrolment.choose_face(old, changed.pop("face"))
        for name, value in changed.items():
            enrolment.record(old.id, name, value)

    def _admit_guest(self, guest: Player, alias: Alias, password: str) -> Player:
        entry = first_entry(guest, animal=alias.face - FIRST_ANIMAL, adjective=alias.number)
        self._passwords.set_password(guest, password, entry)
        return self.need(guest.id)

    def _enrolment(self, going: Iterable[str] = ()) -> Enrolment:
        return Enrolment(self._register, set(going))

    def _record(self, enrolment: Enrolment) -> None:
        facts = enrolment.facts
        self._store.correct(*facts)
        if any(fact.field in ("given", "surname", "same_as") for fact in facts):
            self._renamed()

    def _check_nickname(self, nickname: str, player_id: str = "") -> None:
        from game.school.rules.profanity import rude_name  # its lists are slow to load

        if not fold(nickname):
            raise Refusal(_("Type a nickname first."))
        if len(nickname) > MAX_NICKNAME:
            raise Refusal(_("A nickname can have up to {n} characters.", n=MAX_NICKNAME))
        if rude_name(nickname):
            raise Refusal(_("Let's pick a kinder nickname."))
        holders = self._register.by_username.get(fold(nickname), [])
        holders = holders + [p for p in BUILTINS.values() if fold(p.name) == fold(nickname)]
        if any(player.id != player_id for player in holders):
            raise Refusal(_("Someone already has that nickname. Try another."))
