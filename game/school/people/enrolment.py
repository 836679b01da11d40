"""The facts to record when pupils arrive, change class or leave."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from game.animals import ANIMALS, FIRST_ANIMAL
from game.school.model import OPEN_EVENT, Entry, Player, Seat
from game.school.rules.dealing import CardPile
from game.school.rules.matching import ListChanges, name_key
from game.school.rules.register import FORMER, LENT, SEAT, Register, face_of
from game.school.spelling import class_key, class_mark, digest
from game.school.storage.row_format import new_id

_HELP = ("time_percent", "no_strikes", "practise")


class Change(NamedTuple):
    """A fact before it has its counter, as `Store.correct` takes it."""

    kind: str
    subject: str
    field: str
    value: object


def first_entry(player: Player, **cards: int) -> Change:
    names = ("kind", "given", "surname", "username", "school_class", "portrait", "flag", "age_band")
    entry = {name: getattr(player, name) for name in (*names, "time_percent")} | cards
    optional = {name: getattr(player, name) for name in ("generated", "year", "house")}
    return Change("player", player.id, "", entry | {k: v for k, v in optional.items() if v})


class Enrolment:
    """Gathers the facts of one change to the register, which are then recorded together.

    Newcomers get ids, animals and aliases that nobody holds, and those who stay keep theirs.
    `going` are the pupils who are about to move or leave, whose animals are free for others.
    """

    def __init__(self, register: Register, going: Collection[str] = ()) -> None:
        self._register, self._going = register, going
        self._adjectives = register.adjectives()
        self._animals: dict[str, CardPile] = {}
        self._facts: dict[tuple[str, str], object] = {}

    @property
    def facts(self) -> list[Change]:
        return [Change("player", key, field, value) for (key, field), value in self._facts.items()]

    def record(self, player_id: str, field: str, value: object) -> None:
        self._facts[player_id, field] = value

    def admit(self, entry: Entry) -> str:
        # Drawn by name, so that PCs which import one list separately show the same animals.
        animal = self._animals_of(entry.school_class).draw(name_key(entry))
        adjective = self._adjectives[face_of(animal)].draw(name_key(entry))
        pupil = Player(new_id(), "pupil", entry.given, entry.surname, "", entry.school_class)
        year = entry.year or self._register.years.get(entry.school_class, "")
        pupil = replace(pupil, year=year, house=entry.house)
        self.record(pupil.id, "", first_entry(pupil, animal=animal, adjective=adjective).value)
        return pupil.id

    def move(self, player: Player, school_class: str) -> None:
        """Move a pupil into a class, even one who had left. They keep their animal if free."""
        if player.left:
            self.record(player.id, "left", False)
        if class_key(school_class) != class_key(player.school_class):
            self.record(player.id, "school_class", school_class)
            if (year := self._register.years.get(school_class, "")) != player.year:
                self.record(player.id, "year", year)
        if player.kind == "pupil":
            self._animals_of(player.school_class)
            old = self._register.animal_cards[player.id]
            new = self._animals_of(school_class).draw(player.id, wish=old)
            if new != old or player.left:
                self.record(player.id, "animal", new)
            if face_of(new) != face_of(old) and player.alias.face == face_of(old):
                adjective = self._adjectives[face_of(new)].draw(name_key(player))
                self.record(player.id, "adjective", adjective)

    def follow(self, changes: ListChanges, seats: Mapping[str, Iterable[str]]) -> None:
        """Move and admit a later list's pupils. Those who move keep `seats` in some events."""
        for player, entry in changes.moved:
            if player.school_class != entry.school_class:  # for rounds that have yet to arrive
                old = player.school_class
                self.record(player.id, FORMER + digest(class_key(old)), old)
            self.keep_seats(player, seats[player.id])
            self.move(player, entry.school_class)
        for player, entry in (*changes.moved, *changes.same):
            for field, value in ("year", entry.year), ("house", entry.house):
                if value and value != self._facts.get((player.id, field), getattr(player, field)):
                    self.record(player.id, field, value)
        for entry in changes.new:
            self.admit(entry)

    def inherit(self, pupil: Player, other: Player, events: Mapping[str, int | None]) -> None:
        """Give a pupil what only their other record has.

        It alone has played in these `events`, each with the mark of the class that it played in.
        """

        def lend(field: str, value: object, old: object = None) -> None:
            self.record(pupil.id, field, value)
            self.record(other.id, LENT + digest(field), [pupil.id, field, old, value])

        own, others = self._register.by_field[pupil.id], self._register.by_field.get(other.id, {})
        for field in _HELP:
            was_taken_back = others.get(LENT + digest(field), False) is None
            if (field not in own or was_taken_back) and getattr(other, field) != getattr(
                pupil, field
            ):
                lend(field, getattr(other, field), getattr(pupil, field))
        if other.has_chosen and not pupil.has_chosen:
            self.choose_face(pupil, other.face)
        known = set(map(class_key, (pupil.school_class, *pupil.former_classes)))
        for name in other.school_class, *other.former_classes:
            if name and class_key(name) not in known:
                lend(FORMER + digest(class_key(name)), name)
        marks = set(map(class_mark, (pupil.school_class, *pupil.former_classes)))
        for event in set(events) - {OPEN_EVENT} - {seat.event for seat in pupil.seats}:
            then = other.during(event, events[event])
            is_seated = then.division or any(seat.event == event for seat in other.seats)
            if events[event] in marks and not is_seated:
                continue  # the rounds say themselves which of the pupil's classes it was
            if class_key(then.school_class) != class_key(pupil.school_class) or then.division:
                seat = Seat(event, then.school_class, then.division, then.age_band)
                lend(SEAT + digest(event), seat)

    def separate(self, other_id: str) -> None:
        """Undo a join, and take back what was inherited, unless it has been changed since."""
        by_field = self._register.by_field
        self.record(other_id, "same_as", None)
        for note, loan in by_field.get(other_id, {}).items():
            if loan and note.startswith(LENT):
                pupil_id, field, old, lent = loan
                self.record(other_id, note, None)
                if pupil_id != other_id and by_field.get(pupil_id, {}).get(field) == lent:
                    self.record(pupil_id, field, old)

    def see_off(self, player: Player) -> None:
        self._animals_of(player.school_class)
        self.record(player.id, "left", True)

    def choose_face(self, player: Player, face: int) -> None:
        self.record(player.id, "portrait", face)
        card = (
            face - FIRST_ANIMAL if face >= FIRST_ANIMAL else self._register.animal_cards[player.id]
        )
        if face_of(card) != player.alias.face:
            number = self._adjectives[face_of(card)].draw(player.id, wish=player.alias.number)
            self.record(player.id, "adjective", number)

    def keep_seats(self, player: Player, events: Iterable[str]) -> None:
        """Note where a player stands in these events, before that changes."""
        for event in set(events) - {seat.event for seat in player.seats}:
            seat = Seat(event, player.school_class, player.division, player.age_band)
            self.record(player.id, SEAT + digest(event), seat)

    def reseat(self, player: Player, event: str, *, has_played: bool) -> None:
        """Apply a correction to a player's seat in this event. `player` is as corrected."""
        if has_played and player.former_classes:  # their rounds would speak for the former class
            seat = Seat(event, player.school_class, player.division, player.age_band)
            self.record(player.id, SEAT + digest(event), seat)
        elif any(seat.event == event for seat in player.seats):
            self.record(player.id, SEAT + digest(event), None)

    def _animals_of(self, school_class: str) -> CardPile:
        """The animals that are free in a class, whose pupils hold theirs for good from now on."""
        name = self._register.spelt(school_class)
        if name not in self._animals:
            taken = []
            for player in self._register.by_class.get(name, ()):
                card = self._register.animal_cards[player.id]
                for field, number in ("animal", card), ("adjective", player.alias.number):
                    if self._register.held(player.id, field) != number:
                        self._facts.setdefault((player.id, field), number)
                if player.id not in self._going:
                    taken += [card, player.alias.face - FIRST_ANIMAL]
            self._animals[name] = CardPile(len(ANIMALS), taken)
        return self._animals[name]
