"""The one matcher that says who is who, for a later class list and for another school's file.

It goes by name and class. What it cannot settle stays two pupils, for the teacher to join.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from game.letters import fold
from game.school.model import Entry, Player
from game.school.rules import school_years
from game.school.rules.register import Register
from game.school.spelling import Spellings, tidy

# How many years older than their class a pupil can become between two lists. Anyone further off
# is a namesake: the Ana Gómez who leaves year 6 is not the one who joins year 1.
_GROWTH = range(-1, 4)


class ListedPupil(NamedTuple):
    """A pupil who is here, and their line in the list."""

    player: Player
    entry: Entry


class ListChanges(NamedTuple):
    new: list[Entry]
    # To `entry.school_class`. One who had left, and is back, is among them.
    moved: list[ListedPupil]
    left: list[Player]
    same: list[ListedPupil]
    untouched: list[str]  # classes that the list does not cover, whose pupils stay as they are
    unsure: list[ListedPupil]  # new lines, each with a pupil here who may be the same child


def name_key(who: Entry | Player) -> str:
    """The same for one name, whatever its capitals and accents."""
    return fold(tidy(who.name))


def prepared(entries: Iterable[Entry], register: Register) -> list[Entry]:
    """Tidied and sorted, with each class spelt as it is here."""
    spellings = Spellings(register.spellings.values())
    houses = Spellings(player.house for player in register.by_id.values())
    lines = [
        (e.given, e.surname, spellings.of(tidy(e.school_class)), e.year, houses.of(tidy(e.house)))
        for e in entries
    ]
    return [
        Entry(tidy(given), tidy(surname), school_class, tidy(year), house)
        if tidy(given)
        else Entry(tidy(surname), "", school_class, tidy(year), house)
        for given, surname, school_class, year, house in sorted(lines)
    ]


class Matcher:
    """Pairs lines with the pupils here. `pupils` and `unsure` are by the line's index.

    Those in `apart` match only in their own class, and those in `taken` match nobody.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        register: Register,
        *,
        whole_school: bool = False,
        apart: Collection[str] = (),
        taken: Collection[str] = (),
    ) -> None:
        self._entries, self._register, self._apart = entries, register, apart
        self._stage = school_years.likely_stage(
            {*register.classes, *(entry.school_class for entry in entries)}
        )
        by_name = _by_name(register, taken)
        self._namesakes = namesakes = [by_name.get(name_key(entry), []) for entry in entries]
        # For each group of classmates, how many of them the list puts in each class.
        self._went: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
        lines = Counter(map(name_key, entries))
        for entry, found in zip(entries, namesakes, strict=True):
            if len(found) == 1 and lines[name_key(entry)] == 1:
                self._went[_group(found[0])][entry.school_class] += 1
        self.covered = set(register.classes) if whole_school else self._covered(register)

        pairs = [(line, player) for line, found in enumerate(namesakes) for player in found]
        self.pupils: dict[int, Player] = {}
        used: set[str] = set()
        for line, player in sorted(filter(self._is_settled, pairs), key=self._doubt):
            if line not in self.pupils and player.id not in used:
                self.pupils[line] = player
                used.add(player.id)
        self.unsure = {
            line: player
            for line, player in pairs
            if line not in self.pupils and player.id not in used and self._fits(line, player)
        }

    def _covered(self, register: Register) -> set[str]:
        """The classes that the list is a full register of. A few latecomers do not count."""
        sizes = Counter(entry.school_class for entry in self._entries)
        return {
            name
            for name, members in register.by_class.items()
            if 2 * max(sizes[name], self._went[name, False].total()) > len(members)
        }

    def _fits(self, line: int, player: Player, growth: range = _GROWTH) -> bool:
        """Whether a pupil's age allows them to be in that line's class now."""
        was = school_years.age(player.school_class, self._stage)
        now = school_years.age(self._entries[line].school_class, self._stage)
        return player.id not in self._apart and (was is None or now is None or now - was in growth)

    def _is_settled(self, pair: tuple[int, Player]) -> bool:
        line, player = pair
        old, new = player.school_class, self._entries[line].school_class
        if old == new:
            return True
        first = self._register.spelt(self._register.as_listed(player.id).school_class)
        was_corrected = new == first and first not in player.former_classes
        if player.left or old in self.covered or was_corrected or not (old and new):
            return self._fits(line, player)
        # They may well be in their class still, unless classmates have moved as well.
        return self._went[_group(player)].total() > 1 and self._fits(line, player, range(2))

    def _doubt(self, pair: tuple[int, Player]) -> tuple[object, ...]:
        """Namesakes go where their classmates went: that is how we know that a year has passed."""
        line, player = pair
        entry, went = self._entries[line], self._went[_group(player)]
        old, new = player.school_class, entry.school_class
        # With no classmate to go by, or none who went elsewhere, the class is where it was.
        stays = old == new and not player.left and all(to == old for to in went)
        with_most = stays or 2 * went[new] > went.total()
        respelt = player.name.casefold() != entry.name.casefold()  # María is not Maria
        is_a_classmates = respelt and any(
            (other.school_class, other.name.casefold()) == (old, entry.name.casefold())
            for other in self._namesakes[line]
        )
        doubts = is_a_classmates, not with_most, player.left, respelt, old != new, -went[new]
        # Classmates with the very same name know themselves by their animals.
        return *doubts, line, player.alias


def compare(
    entries: Sequence[Entry], register: Register, whole_school: bool, apart: Collection[str]
) -> ListChanges:
    """What a later list would change. `Players.compare` explains the arguments."""
    entries = prepared(entries, register)
    match = Matcher(entries, register, whole_school=whole_school, apart=apart)

    def stays_put(each: ListedPupil) -> bool:
        return not each.player.left and each.player.school_class == each.entry.school_class

    listed = [ListedPupil(match.pupils[line], entries[line]) for line in sorted(match.pupils)]
    used = {each.player.id for each in listed}
    absent = [
        player
        for name in register.classes
        for player in sorted(register.by_class[name], key=name_key)
        if player.kind == "pupil" and player.id not in used
    ]
    unseen = {player.school_class for player in absent} - match.covered
    return ListChanges(
        new=[entry for line, entry in enumerate(entries) if line not in match.pupils],
        moved=[each for each in listed if not stays_put(each)],
        left=[player for player in absent if player.school_class in match.covered],
        same=list(filter(stays_put, listed)),
        untouched=[name for name in register.classes if name in unseen],
        unsure=[ListedPupil(player, entries[line]) for line, player in match.unsure.items()],
    )


def _by_name(register: Register, taken: Collection[str]) -> dict[str, list[Player]]:
    """Each pupil, under their name and under any that a list has had for them."""
    found = defaultdict(list)
    for player in register.by_id.values():
        if player.kind == "pupil" and player.id not in taken:
            listed = map(register.as_listed, register.ids_of(player.id))
            for name in {name_key(player), *map(name_key, listed)}:
                found[name].append(player)
    return found


def _group(player: Player) -> tuple[str, bool]:
    """A pupil's class, with those who have left it as a group apart."""
    return player.school_class, player.left
