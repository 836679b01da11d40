"""Whether a round counts: the rules of docs/teachers/rankings.md, as pure functions.

The same rules answer before a round is played and whenever anything is learnt about it later.
"""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.school.model import AGE_BANDS, OPEN_EVENT, Event, Player, Reason
from game.school.rules import school_years

# What a teacher has ruled about a try. Any number above SEEN says "count this one", and the
# highest is the latest such choice.
SPARE, SEEN = -1, 0
# Rounds with these reasons are tries. The others spend none.
TRIES = (Reason.COUNTS, Reason.NOTHING, Reason.FORFEITED, Reason.NO_TRIES)


class Try(NamedTuple):
    """One of a player's Contest rounds of one game in one event."""

    round: str
    pc: str
    sequence: int
    moment: int  # see `moment`
    alone: Reason  # what it would be if tries had no limit
    ruling: int | None = None
    saved_as: str = ""  # the event and the player that it was saved under, before any correction


def moment(time: datetime.datetime) -> int:
    """Local time in milliseconds. The time zone is ignored, since it is often set wrongly."""
    return (time - datetime.datetime.min) // datetime.timedelta(milliseconds=1)


def in_order(tries: Sequence[Try]) -> list[Try]:
    """Sort tries: those the teacher preferred, then the rest as played, then spare ones.

    A round's moment is no earlier than that of any try that its PC knew of (`Rounds.save` sees to
    it), so however a clock jumps, a second go that the player was warned of never overtakes. Tries
    that were saved under different names go by their PC's sequence instead. The others must not:
    a PC whose disk is put back at each boot counts from the same number again.
    """
    names = {(each.pc, each.saved_as) for each in tries}
    by_sequence = {pc for pc, n in Counter(pc for pc, _name in names).items() if n > 1}
    latest: dict[str, int] = {}
    keys = {}
    for each in sorted(tries, key=lambda each: (each.sequence, each.round)):
        time = each.moment
        if each.pc in by_sequence:
            time = latest[each.pc] = max(time, latest.get(each.pc, 0))
        choice = -(each.ruling or SEEN)
        keys[each.round] = choice, time, each.sequence, each.pc, each.round
    return sorted(tries, key=lambda each: keys[each.round])


def judge(tries: Sequence[Try], allowance: int | None) -> dict[str, Reason]:
    """Why each try counts or does not, by round, when this many may. None is no limit."""
    is_past = allowance is not None and len(tries) > allowance  # only then does the order matter
    return {
        each.round: each.alone
        if allowance is None or (number < allowance and each.ruling != SPARE)
        else Reason.NO_TRIES
        for number, each in enumerate(in_order(tries) if is_past else tries)
    }


def age_band(player: Player, event: Event, events: Sequence[Event], bare_stage: str) -> str:
    """How old a player outside the event's divisions is, or "". `events` ends with the newest."""
    player = player.during(event.id)
    if known := player.division or player.age_band:
        return known
    if event.id == OPEN_EVENT:
        for each in reversed(events):
            if division := each.division_of_class(player.school_class):
                return division.age_band
    return school_years.age_band(
        school_years.clearest(player.school_class, player.year), bare_stage
    )


def too_easy(oldest_ranked: str, player: Player, event: Event, events: Sequence[Event]) -> bool:
    """Outside divisions, a round ranks only at the player's own age level or above."""
    if oldest_ranked not in AGE_BANDS or event.division_of(player):
        return False
    band = age_band(player, event, events, school_years.YOUNGEST_STAGE)
    return band in AGE_BANDS and AGE_BANDS.index(band) > AGE_BANDS.index(oldest_ranked)
