"""A model of who holds which school, from docs/teachers/schools.md and docs/programmers/linking.md.

It imports no product code. A stick is {room code: {writer: card}}, and a card is its PC as it was
when it wrote. Keys, room codes and new schools' ids are random, so the model is handed them.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tests.school.years.school_model import Rows

ALONE, MAIN, STATION = "alone", "main", "station"
DONE, REFUSED, NEEDS_YES, NEEDS_CODE = "done", "refused", "needs a yes", "needs the code"
CONTESTED = "done, beside another main PC"


class Copy(NamedTuple):
    school: str | None
    rows: Rows


class Fresh(NamedTuple):
    """The labels to use if this step begins a school, a room or a time as the main PC."""

    school: str
    room: str
    reign: int


@dataclass(frozen=True)
class Pc:
    id: str = ""
    key: str = ""
    played_as: frozenset = frozenset()  # the ids under which its own rounds were saved
    role: str = ALONE
    school: str | None = None
    rows: Rows = field(default_factory=Rows)
    saved: tuple = ()  # a Copy of each school that it gave up
    ended: frozenset = frozenset()  # the schools that it has heard were erased
    room: str | None = None
    follows: str | None = None  # on a station, its main PC's key
    corrects: bool = False  # it may hold corrections that its main PC lacks
    reign: int | None = None  # its own time as the main PC, or its main PC's
    past: frozenset = frozenset()  # the reigns that it knows to be over
    put_out: frozenset = frozenset()  # on a main PC, pairs of a key and the number of its ban
    lifted: frozenset = frozenset()  # the bans that it knows to be over
    knew: frozenset = frozenset()  # on a card, the erasures that its PC had heard of

    def taking(self, rows):
        return self.holding(self.rows | rows)

    def holding(self, rows):
        """A pupil who is erased goes from the saved schools too."""
        saved = list(self.saved)
        for number, (school, kept) in enumerate(saved):
            if not rows.erased.isdisjoint(kept.entered):
                gone = Rows(erased=frozenset(filter(kept.holds, rows.erased)))
                saved[number] = Copy(school, kept | gone)
        return replace(self, rows=rows, saved=tuple(saved))

    def cleared(self, **changes):
        return replace(self, school=None, rows=Rows(), corrects=False, **changes)

    def adopting(self, school):
        """Guests and their rounds go along."""
        return replace(self, school=school, rows=replace(self.rows, erased=frozenset()))

    def bans(self, pc):
        lifted = pc.lifted if (pc.room, pc.follows) == (self.room, self.key) else ()
        return any(key == pc.key and ban not in lifted for key, ban in self.put_out)

    def sends(self, played_on=None):
        return self.rows if self.role == MAIN or self.corrects else self.rows.additions(played_on)


def leading(pc, fresh):
    """As the main PC. On a station, this is taking over."""
    if pc.role == MAIN:
        return pc
    if pc.rows.is_empty and (pc.role == STATION or not pc.school):
        pc = pc.adopting(fresh.school)
    past = pc.past | {pc.reign} - {None}
    room = pc.room or fresh.room
    return replace(pc, role=MAIN, room=room, follows=None, reign=fresh.reign, past=past)


def unlinked(pc):
    if pc.rows.is_empty:
        pc = replace(pc.adopting(None), room=None)
    pc = replace(pc, put_out=frozenset(), lifted=pc.lifted | {ban for _key, ban in pc.put_out})
    return replace(pc, role=ALONE, follows=None, reign=None, past=frozenset())


def school_ended(main, fresh):
    return main.cleared(saved=(), ended=main.ended | {main.school}).adopting(fresh.school)


def with_copy(pc, copy, erasures, fresh):
    """Before the matcher. A school that was erased here does not come back under its old id."""
    own_school = pc.rows.is_empty or pc.school == copy.school
    if pc.rows.is_empty and pc.school != copy.school and not copy.rows.is_empty:
        pc = pc.adopting(fresh.school if copy.school in pc.ended else copy.school)
    return pc.holding(pc.rows.with_copy(copy.rows, own_school=own_school, erasures=erasures))


def joining(pc, main, yes, is_member):
    """What a PC becomes when it asks to be a station, before any row flows.

    Only a member of the room is cleared when it is put out. Any other PC is just refused.
    """
    is_station, is_ours = pc.role == STATION, pc.school == main.school
    follows = is_station and pc.follows == main.key
    is_erased = pc.school in main.ended and (follows or pc.rows.is_empty)
    is_free = (is_erased and is_station) or (pc.rows.is_empty and pc.role != MAIN)
    if main.bans(pc) and is_member and (is_ours or is_erased):
        return REFUSED, pc.cleared(room=None, follows=main.key)
    if not (is_ours or is_free or yes):
        return NEEDS_YES, pc
    if main.bans(pc):
        return REFUSED, pc
    if is_ours:
        pc = replace(pc, corrects=pc.corrects if is_station else not pc.rows.is_empty)
    elif is_erased:
        pc = pc.cleared(saved=()).adopting(main.school)
    elif pc.rows.is_empty:
        pc = replace(pc.adopting(main.school), corrects=False)
    else:
        only_here = pc.sends(pc.played_as) if is_station else pc.rows
        pc = pc.cleared(saved=(*pc.saved, Copy(pc.school, only_here))).adopting(main.school)
    is_news = pc.follows != main.key or main.reign not in pc.past  # or else the stick is old
    return DONE, replace(
        pc,
        role=STATION,
        room=main.room,
        follows=main.key,
        reign=main.reign if is_news else pc.reign,
        past=main.past | (pc.past if pc.follows == main.key else frozenset()),
        ended=(pc.ended | main.ended) - {main.school},
        lifted=pc.lifted | main.lifted,
    )


def by_network(pc, main, yes, fresh):
    """The verdict, and the two PCs."""
    verdict, station = joining(pc, main, yes, is_member=pc.follows == main.key)
    if verdict != DONE:
        return verdict, station, main
    if pc.role == MAIN and pc.room == main.room:
        main = replace(main, reign=fresh.reign, past=main.past | pc.past | {pc.reign, main.reign})
    if pc.follows != main.key and pc.school == main.school and not pc.rows.is_empty:
        station = replace(station, corrects=True)
    main = main.taking(station.sends())
    station = replace(station, reign=main.reign, past=main.past).taking(main.rows)
    return DONE, replace(station, corrects=False), main.taking(station.sends())


def by_folder(pc, stick, code, yes, own_room, fresh):
    """Each verdict, PC and stick that may come of it.

    Of two main PCs that have not heard of each other, either may lead.
    """
    room = code if code and stick else pc.room
    if own_room:
        pc = replace(pc, room=fresh.room) if pc.room in stick else pc
    if own_room or not stick:
        yield from _keeping_its_role(pc, stick, fresh)
        return
    if room not in stick:
        yield REFUSED if code else NEEDS_CODE, pc, stick
        return
    mains = [card for card in stick[room].values() if card.role == MAIN]
    mains = [card for card in mains if card.school not in pc.ended]
    over = {reign for card in mains for reign in card.past}
    if room == pc.room:
        if pc.reign not in over or any(card.key in (pc.key, pc.follows) for card in _last(mains)):
            yield from _keeping_its_role(pc, stick, fresh)
        over |= pc.past
    elif not mains or any(card.key == pc.key for card in _last(mains)):
        yield REFUSED, pc, stick
    for main in mains:
        if main.reign not in over and main.key != pc.key:
            yield _as_station_of(main, pc, stick, yes)


def _last(mains):
    """Those that no other is known to have taken over from."""
    return [card for card in mains if not any(card.reign in other.past for other in mains)]


def _keeping_its_role(pc, stick, fresh):
    if pc.role != STATION:
        yield from _as_main(leading(pc, fresh), stick)
        return
    cards = _not_ended(stick.get(pc.room, {}), pc)
    mains = [card for card in cards.values() if card.role == MAIN]
    own = [card for card in mains if card.key == pc.follows]
    for main in own:
        yield _as_station_of(main, pc, stick, yes=False)
    if not pc.room or any(card.school != pc.school for card in mains):
        yield REFUSED, pc, stick
    if pc.room and not own:
        yield DONE, pc, _written(stick, cards, pc)


def _as_main(pc, stick):
    cards = stick.get(pc.room, {})
    for card in cards.values():
        if card.school == pc.school and card.key not in dict(pc.put_out):
            pc = pc.taking(card.rows)
    if any(c.role == MAIN and c.key != pc.key and c.reign not in pc.past for c in cards.values()):
        yield CONTESTED, pc, _written(stick, cards, pc)
    cards = {
        writer: card
        for writer, card in _not_ended(cards, pc).items()
        if card.school != pc.school or card.knew == pc.rows.erased
    }
    yield DONE, pc, _written(stick, cards, pc)


def _as_station_of(main, pc, stick, yes):
    is_member = (pc.role, pc.room) == (STATION, main.room)
    if main.bans(pc) and not is_member:
        return REFUSED, pc, stick
    verdict, station = joining(pc, main, yes, is_member)
    if verdict != DONE:
        if station is not pc:  # it was put out, and takes its files away
            cards = {k: c for k, c in stick[main.room].items() if k != (pc.key, pc.id)}
            stick = stick | {main.room: _not_ended(cards, pc)}
        return verdict, station, stick
    cards = _not_ended(stick[main.room], station)
    station = station.taking(main.rows)
    for card in cards.values():
        if (card.role, card.school) == (STATION, main.school) and card.key not in dict(
            main.put_out
        ):
            known = card.rows.entered | station.rows.entered  # any other round waits
            plays = {key: play for key, play in card.rows.plays.items() if play.player in known}
            station = station.taking(Rows(card.rows.entered, plays))
    return DONE, station, _written(stick, cards, station)


def _not_ended(cards, pc):
    return {writer: card for writer, card in cards.items() if card.school not in pc.ended}


def _written(stick, cards, pc):
    card = replace(pc, rows=pc.sends(pc.played_as), saved=(), knew=pc.rows.erased)
    return stick | {pc.room: cards | {(pc.key, pc.id): card}}
