"""The facts to record when pupils arrive, change class or leave."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from game.animals import ANIMALS, FIRST_ANIMAL
from game.school import pupils
from game.school.dealing import Deck
from game.school.identity import accents
from game.school.model import Entry, Player, Seat
from game.school.register import SEAT, Register, face_of
from game.school.spelling import class_key, digest


class Change(NamedTuple):
    """A fact before it has its counter, as `Store.correct` takes it."""

    kind: str
    subject: str
    part: str
    value: object


def first_entry(player: Player, **cards: int) -> Change:
    names = ("kind", "given", "surname", "username", "school_class", "portrait", "flag", "age_band")
    entry = {name: getattr(player, name) for name in (*names, "time_percent")} | cards
    return Change(
        "player", player.id, "", entry | ({"generated": True} if player.generated else {})
    )


class Enrolment:
    """Gathers the facts of one change to the register, which are then recorded together.

    Newcomers get ids, animals and aliases that nobody holds, and those who stay keep theirs.
    `going` are the pupils who are about to move or leave, whose animals are free for others.
    """

    def __init__(
        self, register: Register, erased: Collection[str], going: Collection[str] = ()
    ) -> None:
        self._register, self._going = register, going
        self._taken = {*erased, *register.main_ids, *register.by_id, *register.claims}
        self._adjectives = register.adjectives()
        self._animals: dict[str, Deck] = {}
        self._facts: dict[tuple[str, str], object] = {}

    @property
    def facts(self) -> list[Change]:
        return [Change("player", *name, value) for name, value in self._facts.items()]

    def record(self, player_id: str, part: str, value: object) -> None:
        self._facts[player_id, part] = value

    def admit(self, entry: Entry) -> str:
        player_id = self._free_id(entry)
        animal = self._animals_of(entry.school_class).draw(player_id)
        adjective = self._adjectives[face_of(animal)].draw(player_id)
        pupil = Player(player_id, "pupil", entry.given, entry.surname, "", entry.school_class)
        self.record(player_id, "", first_entry(pupil, animal=animal, adjective=adjective).value)
        return player_id

    def move(self, player: Player, school_class: str) -> None:
        """Into a class, perhaps after having left. Their animal comes too, unless it is taken."""
        if player.left:
            self.record(player.id, "left", False)
        if class_key(school_class) != class_key(player.school_class):
            self.record(player.id, "school_class", school_class)
            if player.kind == "pupil":
                self._claim_id(player, Entry(player.given, player.surname, school_class))
        if player.kind == "pupil":
            self._animals_of(player.school_class)
            old = self._register.animal_cards[player.id]
            new = self._animals_of(school_class).draw(player.id, wish=old)
            if new != old or player.left:
                self.record(player.id, "animal", new)
            if face_of(new) != face_of(old) and player.alias.face == face_of(old):
                self.record(player.id, "adjective", self._adjectives[face_of(new)].draw(player.id))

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

    def drop_seat(self, player: Player, event: str) -> None:
        if any(seat.event == event for seat in player.seats):
            self.record(player.id, SEAT + digest(event), None)

    def tell_apart(self, lines: Mapping[str, Entry]) -> None:
        """Record who is who among these pupils, wherever only accents part two classmates."""
        families: dict[str, dict[str, Entry]] = defaultdict(dict)
        for player_id, entry in lines.items():
            families[pupils.key(entry)][player_id] = entry
        for family in families.values():
            if len({accents(entry.name) for entry in family.values()}) > 1:
                for player_id, entry in family.items():
                    self._note_twin(player_id, entry)

    def _note_twin(self, player_id: str, entry: Entry) -> None:
        parts: Mapping[str, Any] = self._register.parts.get(player_id, {})
        listed = self._register.as_listed(player_id) if "" in parts else entry
        if not parts.get("twin") or accents(listed.name) != accents(entry.name):
            twin = {
                "given": entry.given,
                "surname": entry.surname,
                "formerly": accents(listed.name),
            }
            self.record(player_id, "twin", twin | {"family": next(pupils.ids_like(entry))})

    def _free_id(self, entry: Entry) -> str:
        free = next(each for each in pupils.ids_like(entry) if each not in self._taken)
        self._taken.add(free)
        return free

    def _claim_id(self, player: Player, entry: Entry) -> None:
        """Claim the id that a PC which never knew this pupil would give them in their new class."""
        register = self._register
        for old in register.claims_of.get(player.id, ()):
            if old not in register.main_ids:  # unused, and a later namesake may need it
                self.record(old, "same_as", None)
        for each in pupils.ids_like(entry):
            if register.main_ids.get(each, each) == player.id:
                return
            if each not in self._taken:
                break
        self.record(self._free_id(entry), "same_as", player.id)

    def _animals_of(self, school_class: str) -> Deck:
        """The animals that are free in a class, whose pupils hold theirs for good from now on."""
        name = self._register.spelt(school_class)
        if name not in self._animals:
            taken = []
            for player in self._register.by_class.get(name, ()):
                card = self._register.animal_cards[player.id]
                for part, number in ("animal", card), ("adjective", player.alias.number):
                    if self._register.held(player.id, part) != number:
                        self._facts.setdefault((player.id, part), number)
                if player.id not in self._going:
                    taken += [card, player.alias.face - FIRST_ANIMAL]
            self._animals[name] = Deck(len(ANIMALS), taken)
        return self._animals[name]
