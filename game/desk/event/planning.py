"""A new event's defaults, its divisions, and how long its day will take."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from game import i18n
from game.i18n import _
from game.languages import BY_CODE
from game.minigames.contract import CONTEST, Game
from game.school.model import AGE_BANDS, OPEN_EVENT, Division, Event
from game.school.rules import school_years
from game.shell.arcade import Arcade

CHANGEOVER_S = 15  # for one pupil to leave and the next to find their name


class DayLength(NamedTuple):
    least: int  # minutes, if pupils leave after their tries
    most: int  # if they stay for their whole turn; 0 if a turn has no limit


def nobody_can_play(event: Event, pupils: int) -> bool:
    return not (pupils or event.guests or event.builtins)


def open_modes(event: Event, game: Game) -> tuple[str, ...]:
    return tuple(game.modes) if event.modes is None else event.modes.get(game.id, ())


def defaults(games: Sequence[Game]) -> Event:
    """One Contest, one try and three minutes each, in the language that the desk is speaking."""
    return Event(
        name=_("World Maths Day"),
        welcome=_("Find your name and do your best!"),
        language=i18n.language(),
        modes={games[0].id: (CONTEST,)},
        tries=1,
        turn_seconds=180,
        builtins=False,
        flag=BY_CODE[i18n.language()].flag,
        divisions=tuple(division_for(games, Event(), band) for band in AGE_BANDS),
    )


def new_event(arcade: Arcade) -> Event:
    """The defaults, with each class in the age group that it last had, or that suits its year."""
    classes = arcade.school.players.age_hints()
    event = replace(defaults(arcade.ranked_games()), guests=not classes, divisions=())
    event = replace(event, school_name=arcade.event.school_name, pcs=arcade.event.pcs)
    # A pupil who was moved to an easier division needs it, even if no class is in it.
    for band in {player.division for player in arcade.school.players.by_id().values()}:
        if band in AGE_BANDS:
            event = with_division(event, division_for(arcade.ranked_games(), event, band))
    bands = suggestions(classes, school_years.likely_stage(classes.values()))
    for earlier in (*arcade.school.events.all(), arcade.event):
        bands |= {name: band for name, band in bands_of(earlier).items() if name in classes}
    return regroup(arcade.ranked_games(), event, bands)


def suggestions(age_hints: Mapping[str, str], bare_stage: str) -> dict[str, str]:
    bands = {name: school_years.age_band(hint, bare_stage) for name, hint in age_hints.items()}
    return {name: band for name, band in bands.items() if band}


def bands_of(event: Event) -> dict[str, str]:
    """The age band of each class that has one."""
    return {name: division.age_band for division in event.divisions for name in division.classes}


def ungrouped_classes(event: Event, classes: Collection[str]) -> list[str]:
    """The classes that are in no division. Free play needs none."""
    if event.id == OPEN_EVENT:
        return []
    return [name for name in classes if not event.division_of_class(name)]


def division_for(games: Sequence[Game], event: Event, band: str) -> Division:
    """The band's division, with every option set, so that none comes from a pupil's settings."""
    division = next((d for d in event.divisions if d.age_band == band), Division(band, band))
    options = {
        game.id: {option.key: option.default for option in game.options(CONTEST, band)}
        | dict(division.options.get(game.id, {}))
        for game in games
    }
    return replace(division, options={**division.options, **options})


def with_division(event: Event, division: Division) -> Event:
    others = [each for each in event.divisions if each.age_band != division.age_band]
    ordered = sorted([*others, division], key=lambda each: AGE_BANDS.index(each.age_band))
    return replace(event, divisions=tuple(ordered))


def regroup(games: Sequence[Game], event: Event, moves: Mapping[str, str]) -> Event:
    """Move classes to these age bands. A band of "" takes a class out of its division."""
    bands = bands_of(event) | dict(moves)
    for band in {*bands.values(), *(division.age_band for division in event.divisions)} - {""}:
        classes = tuple(sorted(name for name in bands if bands[name] == band))
        division = division_for(games, event, band)
        event = with_division(event, replace(division, classes=classes))
    return event


def follow_defaults(event: Event, old: Event, new: Event) -> Event:
    """Change language: each value that is still the `old` default becomes the `new` one."""
    for key in ("name", "welcome", "flag"):
        if getattr(event, key) == getattr(old, key):
            event = replace(event, **{key: getattr(new, key)})
    for division in event.divisions:
        at = AGE_BANDS.index(division.age_band)
        was, now = old.divisions[at].options, new.divisions[at].options
        options = {game: dict(chosen) for game, chosen in division.options.items()}
        for game in options.keys() & was.keys():
            options[game] |= {
                k: v for k, v in now[game].items() if options[game].get(k) == was[game][k]
            }
        event = with_division(event, replace(division, options=options))
    return replace(event, language=new.language)


def day_minutes(event: Event, games: Collection[Game], pupils: int, pcs: int) -> DayLength:
    rounds = [game.typical_seconds for game in games]
    least, most = sum(rounds) * max(1, event.tries), 0
    if event.turn_seconds:
        most = event.turn_seconds + max(rounds, default=0) // 2  # the round in play may finish
        least = min(least, most)

    def minutes(seconds: int) -> int:
        return 5 * math.ceil(math.ceil(pupils / pcs) * (seconds + CHANGEOVER_S) / 300)

    return DayLength(minutes(least), most and minutes(most))


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return _("{minutes} min", minutes=rest)
    return (
        _("{hours} h {minutes} min", hours=hours, minutes=rest)
        if rest
        else _("{hours} h", hours=hours)
    )
