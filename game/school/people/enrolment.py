"""The facts to record when pupils arrive, change class or leave."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from game.animals import ANIMALS, FIRST_ANIMAL
from game.school import school_years
from game.school.model import Entry, Player, Seat
from game.school.people import pupils
from game.school.people.dealing import Deck
from game.school.people.identity import COHORT, accents
from game.school.people.list_changes import ListChanges
from game.school.people.register import FORMER, SEAT, Register, face_of, is_shared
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
        self._joined: set[str] = set()
        self._placed: dict[str, str] = {}  # the name of each pupil who is admitted or moved

    @property
    def facts(self) -> list[Change]:
        facts = dict(self._facts)
        for key in self._placed_beside_namesakes():
            facts[key, "namesake"] = True
            if isinstance(entry := facts.get((key, "")), dict):  # a station sends no other fact
                facts[key, ""] = entry | {"namesake": True}
        return [Change("player", key, part, value) for (key, part), value in facts.items()]

    def record(self, player_id: str, part: str, value: object) -> None:
        self._facts[player_id, part] = value
        for second in self._register.second_ids.get(player_id, ()) if is_shared(part) else ():
            if part in self._register.parts[second]:  # or its correction could outlast this one
                self._facts[second, part] = value

    def admit(self, entry: Entry, cohort: int | None = None) -> str:
        player_id = self._free_id(entry)
        self._placed[player_id] = pupils.name_key(entry)
        animal = self._animals_of(entry.school_class).draw(player_id)
        adjective = self._adjectives[face_of(animal)].draw(player_id)
        pupil = Player(player_id, "pupil", entry.given, entry.surname, "", entry.school_class)
        cards = {"animal": animal, "adjective": adjective} | ({"cohort": cohort} if cohort else {})
        self.record(player_id, "", first_entry(pupil, **cards).value)
        return player_id

    def move(self, player: Player, school_class: str) -> None:
        """Into a class, perhaps after having left. Their animal comes too, unless it is taken."""
        if player.left:
            self.record(player.id, "left", False)
        if class_key(school_class) != class_key(player.school_class):
            self.record(player.id, "school_class", school_class)
            if player.kind == "pupil":
                listed = self._register.as_listed(player.id)
                self._placed[player.id] = pupils.name_key(listed)
                self._claim_ids(player, listed, school_class)
        if player.kind == "pupil":
            self._animals_of(player.school_class)
            old = self._register.animal_cards[player.id]
            new = self._animals_of(school_class).draw(player.id, wish=old)
            if new != old or player.left:
                self.record(player.id, "animal", new)
            if face_of(new) != face_of(old) and player.alias.face == face_of(old):
                self.record(player.id, "adjective", self._adjectives[face_of(new)].draw(player.id))

    def follow(self, changes: ListChanges, seats: Mapping[str, Iterable[str]]) -> None:
        """Move and admit a later list's pupils. Those who move keep `seats` in some events."""
        lines = {player.id: entry for player, entry in (*changes.same, *changes.moved)}
        cohorts = pupils.cohorts([*lines.values(), *changes.new])
        for player_id, second in changes.twice.items():
            self._joined.add(second)
            self.record(second, "same_as", player_id)
        coming: list[tuple[Player | None, Entry]] = [*changes.moved]
        coming += [(None, entry) for entry in changes.new]
        # In the order of a fresh import, so that namesakes claim the ids which that would give.
        for player, entry in sorted(coming, key=lambda each: (each[1].given, each[1].surname)):
            if player is None:
                lines[self.admit(entry, cohorts.get(entry))] = entry
                continue
            if player.school_class != entry.school_class:  # for rounds that have yet to arrive
                part = FORMER + digest(class_key(player.school_class))
                self.record(player.id, part, player.school_class)
            self.keep_seats(player, seats[player.id])
            self.move(player, entry.school_class)
        self.tell_apart(lines)
        self._take_over_ids(lines, cohorts)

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
        """Have a correction hold for this event. `player` is as corrected."""
        if has_played and player.former_classes:  # their rounds would speak for the former class
            seat = Seat(event, player.school_class, player.division, player.age_band)
            self.record(player.id, SEAT + digest(event), seat)
        elif any(seat.event == event for seat in player.seats):
            self.record(player.id, SEAT + digest(event), None)

    def _take_over_ids(self, lines: Mapping[str, Entry], cohorts: Mapping[Entry, int]) -> None:
        """Where a fresh import would give one of these pupils an earlier namesake's id, say so."""
        register, alike = self._register, Counter(map(pupils.key, lines.values()))
        for player_id, entry in lines.items():
            fresh = next(pupils.ids_like(entry))
            holder = register.main_ids.get(fresh, fresh)
            if holder in register.by_id and holder != player_id and fresh not in self._joined:
                cohort, parts = cohorts.get(entry), register.parts[fresh]
                is_news = cohort != parts[""].get("cohort") and f"{COHORT}{cohort}" not in parts
                if cohort and is_news and alike[pupils.key(entry)] == 1:
                    self.record(fresh, f"{COHORT}{cohort}", player_id)

    def tell_apart(self, lines: Mapping[str, Entry]) -> None:
        """Record who is who among these pupils, wherever only accents part two classmates."""
        families: dict[str, dict[str, Entry]] = defaultdict(dict)
        for player_id, entry in lines.items():
            families[pupils.key(entry)][player_id] = entry
        for family in families.values():
            if len({accents(entry.name) for entry in family.values()}) > 1:
                for player_id, entry in family.items():
                    self._note_twin(player_id, entry, len(family))

    def _note_twin(self, player_id: str, entry: Entry, size: int) -> None:
        parts: Mapping[str, Any] = self._register.parts.get(player_id, {})
        listed = self._register.as_listed(player_id) if "" in parts else entry
        if not parts.get("twin") or accents(listed.name) != accents(entry.name):
            twin = {
                "given": entry.given,
                "surname": entry.surname,
                "of": size,
                # Rounds that were played as one of two known twins are that twin's.
                "formerly": accents(entry.name if parts.get("twin") else listed.name),
            }
            self.record(player_id, "twin", twin | {"family": next(pupils.ids_like(entry))})

    def _free_id(self, entry: Entry) -> str:
        free = next(each for each in pupils.ids_like(entry) if each not in self._taken)
        self._taken.add(free)
        return free

    def _claim_ids(self, player: Player, listed: Entry, school_class: str) -> None:
        """Claim the ids that a PC which never knew this pupil would give them in their new class:
        by the name that the lists have, and by any that a teacher has corrected it to.
        """
        register = self._register
        claimed = register.claims_of.get(player.id, ())
        ages = {school_years.age(name, "years") for name in (player.school_class, school_class)}
        # Within a year, the list still has them in the class that they are leaving.
        if len(ages) > 1 or None in ages:
            for old in claimed:
                if old not in register.main_ids:  # unused, and a later namesake may need it
                    self.record(old, "same_as", None)
        names = (Entry(who.given, who.surname, school_class) for who in (listed, player))
        for entry in {pupils.key(entry): entry for entry in names}.values():
            own = {player.id, *claimed, *self._joined}
            free = next(
                key for key in pupils.ids_like(entry) if key in own or key not in self._taken
            )
            if free != player.id and free not in register.main_ids and free not in self._joined:
                self._taken.add(free)
                self.record(free, "same_as", player.id)

    def _placed_beside_namesakes(self) -> list[str]:
        """They are marked, so that joining.py never takes them for their namesakes."""
        register = self._register
        if not self._placed:
            return []
        here = (p.id for p in register.by_id.values() if p.kind == "pupil")
        names = {key: pupils.name_key(register.as_listed(key)) for key in here} | self._placed
        bearers = Counter(name for key, name in names.items() if key not in self._joined)
        return [key for key, name in self._placed.items() if bearers[name] > 1]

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
