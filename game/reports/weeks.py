"""Finds the latest weeks in which some players played, though some PCs' clocks are years out."""

import json
from collections import defaultdict
from datetime import date, timedelta
from statistics import median_high
from typing import NamedTuple

from game.school import round_rows
from game.school.model import Play
from game.school.school import School

WEEKS = 6
YEAR = timedelta(365)
LONG_AGO = 5 * YEAR  # such a date comes from a flat battery, and not from an old round


class Period(NamedTuple):
    today: str  # days are in ISO form
    mondays: list[date]  # oldest first
    week_of: dict[str, int]  # for each day that was played, an index into `mondays`
    days: dict[str, dict[tuple[int, str], str]]  # of each player's rounds, by sequence and PC

    def plays(self, school: School, game_id: str, player_id: str) -> list[tuple[str, Play]]:
        """A player's rounds with their days, newest first, but for those with no move."""
        if not (days := self.days.get(player_id)):
            return []
        which = "s.player = ? AND s.game = ? AND s.sequence >= ? AND reason != 'void'"
        values = (player_id, game_id, min(days)[0])
        stored = round_rows.select(school.store, which, *values, index="results_by_player")
        moved = (each for each in stored if each.play.moved)
        dated = [(day, each.play) for each in moved if (day := days.get((each.sequence, each.pc)))]
        return sorted(dated, key=lambda pair: pair[0])[::-1]


def monday_of(day: str) -> date:
    found = date.fromisoformat(day[:10])
    return found - timedelta(found.weekday())


def _before(day: str, span: timedelta) -> str:
    return date.fromordinal(max(1, date.fromisoformat(day).toordinal() - span.days)).isoformat()


def _today(school: School) -> str:
    """By this PC's clock, unless the school's latest rounds say that it is wrong."""
    sql = "SELECT substr(played_at, 1, 10) FROM results ORDER BY sequence DESC LIMIT 200"
    today = school.rounds.today()
    days: list[str] = [day for (day,) in school.store.fetch(sql)] or [today]
    usual, year_ago = median_high(days), _before(today, YEAR)
    if usual <= today and any(year_ago < day <= today for day in days):
        return today
    return max(day for day in days if _before(day, timedelta(7)) <= usual)


def latest_weeks(school: School, game_id: str, player_ids: list[str]) -> Period:
    """Void rounds make no week.

    A date in the past year is believed. Any other round takes the day of the next believed one to
    be saved, unless it is simply old: saved before them all, with a date that could be true.
    """
    sql = (  # all at once, so that the table is read in order
        "SELECT sequence, kiosk, player, substr(played_at, 1, 10) FROM results"
        " WHERE reason != 'void' AND n IN (SELECT n FROM results INDEXED BY results_by_player"
        " WHERE player IN (SELECT value FROM json_each(?)) AND game = ?)"
    )
    rows = sorted(school.store.fetch(sql, (json.dumps(player_ids), game_id)))
    today = next_day = _today(school)
    year_ago, long_ago = _before(today, YEAR), _before(today, LONG_AGO)
    first = next((at for at, row in enumerate(rows) if not long_ago < row[3] <= year_ago), None)
    dated = []
    for sequence, pc, player, day in reversed([] if first is None else rows[first:]):
        if year_ago < day <= today:
            next_day = day
        dated.append((player, (sequence, pc), next_day))
    played = {day: monday_of(day) for day in {day for _player, _key, day in dated}}
    mondays = sorted(set(played.values()))[-WEEKS:]
    week_of = {day: mondays.index(monday) for day, monday in played.items() if monday in mondays}
    days: dict[str, dict[tuple[int, str], str]] = defaultdict(dict)
    for player, key, day in dated:
        if day in week_of:
            days[player][key] = day
    return Period(today, mondays, week_of, days)
