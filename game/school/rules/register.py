"""The players, worked out from their facts. It reads no database and changes nothing."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any

from game.animals import ANIMALS, FIRST_ANIMAL
from game.i18n import language
from game.letters import fold
from game.school.aliases import ADJECTIVES, Alias
from game.school.model import Entry, Player, Seat
from game.school.rules import names, school_years
from game.school.rules.dealing import CardPile, deal
from game.school.spelling import class_key, natural, usual_spellings

# What is stored about one player, by field. The empty field is their first entry.
Fields = Mapping[str, Any]
SEAT = "seat-"  # begins the field of each fact that holds a Seat
FORMER = "was-"  # and of each that names another class which they have been in
LENT = "lent-"  # and of each that says what a record gave to the pupil whom it was joined to
_AT_ONCE = 200  # facts: more would take memory that is never given back

BUILTINS = {
    player.id: player
    for player in (
        Player("progra02", "builtin", "Programador Total", "", "progra02", "", 0, "gt", "15-17"),
        Player("progra01", "builtin", "Lúa Curiosa", "", "progra01", "", 1, "es-ga", "8-9"),
        Player("progra03", "builtin", "Pol Llampec", "", "progra03", "", 2, "es-ct", "12-14"),
    )
}
_STORED = {each.name for each in fields(Player)} - {
    "id",
    "has_chosen",
    "alias",
    "letters",
    "seats",
    "former_classes",
}


def _values(player_id: str, by_field: Fields) -> dict[str, Any]:
    """The arguments of their Player: corrections over the first entry, less what we do not know."""
    stored = (vars(BUILTINS[player_id]) if player_id in BUILTINS else by_field[""]) | dict(by_field)
    values = {key: stored[key] for key in stored.keys() & _STORED}
    values["kind"] = sys.intern(values["kind"])  # thousands of pupils can share the one word
    values["practise"] = tuple(values.get("practise", ()))
    # Pupils used to be handed portraits. Only a correction shows that one was chosen.
    values["has_chosen"] = values["kind"] != "pupil" or "portrait" in by_field
    seats = [seat for field, seat in by_field.items() if seat and field.startswith(SEAT)]
    values["seats"] = tuple(sorted(Seat(*seat[: len(Seat._fields)]) for seat in seats))
    former = [name for field, name in by_field.items() if name and field.startswith(FORMER)]
    values["former_classes"] = tuple(sorted(former))
    return values


def alone(player_id: str, by_field: Fields) -> Player | None:
    """Build one player cheaply, without their alias or their class's usual spelling."""
    known = "" in by_field or player_id in BUILTINS
    return Player(player_id, **_values(player_id, by_field)) if known else None


def main_ids(joins: Mapping[str, str | None], entered: Callable[[str], bool]) -> dict[str, str]:
    """From the `same_as` facts: for each id that is joined to another, the id that they go by."""
    found = {}
    for start in filter(entered, joins):
        path = [start]
        while (step := joins.get(path[-1])) and entered(step) and step not in path:
            path.append(step)
        # Two PCs may have joined the same two pupils, each the other way round.
        main = min(path[path.index(step) :]) if step in path else path[-1]
        if main != start:
            found[start] = main
    return found


def second_ids(mains: Mapping[str, str]) -> dict[str, list[str]]:
    """`main_ids` the other way round."""
    found: dict[str, list[str]] = {}
    for second, main in sorted(mains.items()):
        found.setdefault(main, []).append(second)
    return found


class Outline:
    """The little that the first screen needs, at a tenth of the cost of the whole Register."""

    def __init__(self, facts: Iterable[Any]) -> None:
        rows = [row for row in facts if row[2] in ("", "school_class", "left")]
        classes, corrected, pupils, left = {}, {}, set(), set()
        for (_kind, key, field, *_rest), value in zip(rows, _parsed(rows), strict=True):
            if not field:
                classes[key] = value["school_class"]
                if value["kind"] == "pupil":
                    pupils.add(key)
            elif field == "school_class":
                corrected[key] = value
            elif value:
                left.add(key)
        self.has_had_pupils = bool(pupils)
        self.has_pupils = not pupils <= left
        self.spellings = usual_spellings((classes | corrected).values()) | {"": ""}

    def spelt(self, school_class: str) -> str:
        return self.spellings.get(class_key(school_class), school_class)


def _parsed(facts: Sequence[Any]) -> Iterator[Any]:
    """Parse the rows' values as one JSON list, which is three times as fast as one by one."""
    for start in range(0, len(facts), _AT_ONCE):
        texts = [row[3] for row in facts[start : start + _AT_ONCE]]
        yield from json.loads(f"[{','.join(texts)}]")


def _by_player(facts: Sequence[Any]) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {key: {} for key in BUILTINS}
    for row, value in zip(facts, _parsed(facts), strict=True):
        found.setdefault(row[1], {})[row[2]] = value
    return found


def _held(by_field: Fields, card: str) -> int | None:
    held: int | None = by_field.get(card, by_field.get("", {}).get(card))
    return held


class Register:
    """Every player, built from the facts in the same way on every PC.

    A player's own facts give most of them. Three things depend on the others too: how their class
    is spelt, which animal they hold among their classmates, and their alias within the school.
    """

    def __init__(self, facts: Sequence[Any]) -> None:
        self._facts = facts
        stored = _by_player(facts)
        entered = {key for key, by_field in stored.items() if "" in by_field or key in BUILTINS}
        joins = {key: p["same_as"] for key, p in stored.items() if p.get("same_as")}
        self.main_ids = main_ids(joins, entered.__contains__)
        self.second_ids = second_ids(self.main_ids)
        self.with_passwords = {key for key, p in stored.items() if p.get("locked", key in BUILTINS)}
        values = {key: _values(key, stored[key]) for key in entered - self.main_ids.keys()}
        self.spellings = self._agree_on_classes(values.values(), Outline(facts))
        self.animal_cards = self._deal_animals(values, stored)
        self._deal_aliases(values, stored)
        del stored  # its room is then free for the players
        self.by_id = {key: Player(key, **values.pop(key)) for key in sorted(values)}
        self.by_class: dict[str, list[Player]] = {}
        self.by_username: dict[str, list[Player]] = {}
        for player in self.by_id.values():
            if not player.left and (player.school_class or player.kind == "pupil"):
                self.by_class.setdefault(player.school_class, []).append(player)
            if player.username:
                self.by_username.setdefault(fold(player.username), []).append(player)
        for members in self.by_class.values():
            members[:] = names.told_apart(members)
            self.by_id.update((player.id, player) for player in members)

    @cached_property
    def by_field(self) -> dict[str, dict[str, Any]]:
        """As they are stored. It is large, and only a change to the register needs it."""
        return _by_player(self._facts)

    @cached_property
    def classes(self) -> list[str]:
        return sorted(self.by_class, key=school_years.order)

    @cached_property
    def years(self) -> dict[str, str]:
        """For each class, the year that most of its pupils were listed with, or ""."""
        listed = {name: Counter(p.year for p in self.by_class[name]) for name in self.classes}
        return {name: max(sorted(count), key=count.__getitem__) for name, count in listed.items()}

    @cached_property
    def age_hints(self) -> dict[str, str]:
        return {name: school_years.clearest(name, year) for name, year in self.years.items()}

    @cached_property
    def _sorted_in(self) -> dict[str, list[Player]]:
        return {}

    @property
    def by_name(self) -> list[Player]:
        """Sorted once for each language, since a guest may go by a translated alias."""
        if language() not in self._sorted_in:
            self._sorted_in[language()] = sorted(self.by_id.values(), key=name_order)
        return self._sorted_in[language()]

    def get(self, player_id: str) -> Player | None:
        return self.by_id.get(self.main_ids.get(player_id, player_id))

    def ids_of(self, player_id: str) -> list[str]:
        """A player's id, then those of the pupils who have been joined to them."""
        return [player_id, *self.second_ids.get(player_id, ())]

    def spelt(self, school_class: str) -> str:
        return self.spellings.get(class_key(school_class), school_class)

    def as_listed(self, player_id: str) -> Entry:
        """As their class list had them, before any correction."""
        first = self.by_field[player_id][""]
        return Entry(first["given"], first["surname"], first["school_class"])

    def held(self, player_id: str, card: str) -> int | None:
        """The "animal" or "adjective" card that is stored for a player. Version 1 stored none."""
        return _held(self.by_field[player_id], card)

    def adjectives(self) -> defaultdict[int, CardPile]:
        """For each animal's face, the aliases that are still free."""
        taken = defaultdict(list)
        for player in self.by_id.values():
            taken[player.alias.face].append(player.alias.number)
        decks = {face: CardPile(len(ADJECTIVES), numbers) for face, numbers in taken.items()}
        return defaultdict(lambda: CardPile(len(ADJECTIVES)), decks)

    @staticmethod
    def _agree_on_classes(players: Collection[dict[str, Any]], outline: Outline) -> dict[str, str]:
        past = [seat.school_class for each in players for seat in each["seats"]]
        past += [name for each in players for name in each["former_classes"]]
        usual = usual_spellings(past) | outline.spellings
        for each in players:
            each["school_class"] = usual[class_key(each["school_class"])]
            each["former_classes"] = tuple([usual[class_key(c)] for c in each["former_classes"]])
            if seats := each["seats"]:
                each["seats"] = tuple(
                    seat._replace(school_class=usual[class_key(seat.school_class)])
                    for seat in seats
                )
        return usual

    def _deal_animals(
        self, values: Mapping[str, dict[str, Any]], stored: Mapping[str, Fields]
    ) -> dict[str, int]:
        classes: dict[object, dict[str, int | None]] = defaultdict(dict)
        for key, each in values.items():
            in_a_class = each["kind"] == "pupil" and not each.get("left")
            among = each["school_class"] if in_a_class else (key,)
            classes[among][key] = _held(stored[key], "animal")
        return {
            k: card for held in classes.values() for k, card in deal(len(ANIMALS), held).items()
        }

    def _deal_aliases(
        self, values: Mapping[str, dict[str, Any]], stored: Mapping[str, Fields]
    ) -> None:
        by_face: dict[int, dict[str, int | None]] = defaultdict(dict)
        for key, each in values.items():
            chose_one = each["has_chosen"] and each["portrait"] >= FIRST_ANIMAL
            face = face_of(each["portrait"] - FIRST_ANIMAL if chose_one else self.animal_cards[key])
            by_face[face][key] = _held(stored[key], "adjective")
        for face, held in by_face.items():
            for key, number in deal(len(ADJECTIVES), held).items():
                values[key]["alias"] = Alias(face, number)


def name_order(player: Player) -> tuple[list[Any], str]:
    return natural(player.name), player.id


def face_of(animal_card: int) -> int:
    return FIRST_ANIMAL + animal_card % len(ANIMALS)
