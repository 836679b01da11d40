"""A new event's defaults, its divisions, and how long its day will take."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace

from game import i18n
from game.i18n import _
from game.minigames.contract import CONTEST, Game
from game.school.class_lists import school_years
from game.school.model import AGE_BANDS, Division, Event
from game.shell.arcade import Arcade
from game.shell.labels import LIKELY_FLAG

CHANGEOVER_S = 15  # for one pupil to leave and the next to find their name


def for_a_queue(arcade: Arcade) -> Event:
    """One Contest, one try and three minutes each."""
    classes = arcade.school.players.classes()
    event = Event(
        name=_("World Maths Day"),
        welcome=_("Find your name and do your best!"),
        language=i18n.language(),
        modes={arcade.ranked_games()[0].id: (CONTEST,)},
        tries=1,
        turn_seconds=180,
        guests=not classes,
        builtins=False,
        flag=LIKELY_FLAG[i18n.language()],
    )
    return regroup(arcade, event, suggestions(classes, school_years.likely_stage(classes)))


def suggestions(classes: Collection[str], bare_stage: str) -> dict[str, str]:
    bands = {name: school_years.age_band(name, bare_stage) for name in classes}
    return {name: band for name, band in bands.items() if band}


def bands_of(event: Event) -> dict[str, str]:
    """The age band of each class that has one."""
    return {name: division.age_band for division in event.divisions for name in division.classes}


def division_for(arcade: Arcade, event: Event, band: str) -> Division:
    """With every option written out, so that none depends on a pupil's own settings."""
    division = next((d for d in event.divisions if d.age_band == band), Division(band, band))
    options = {
        game.id: {option.key: option.default for option in game.options(CONTEST, band)}
        | dict(division.options.get(game.id, {}))
        for game in arcade.ranked_games()
    }
    return replace(division, options={**division.options, **options})


def with_division(event: Event, division: Division) -> Event:
    others = [each for each in event.divisions if each.age_band != division.age_band]
    ordered = sorted([*others, division], key=lambda each: AGE_BANDS.index(each.age_band))
    return replace(event, divisions=tuple(ordered))


def regroup(arcade: Arcade, event: Event, moves: Mapping[str, str]) -> Event:
    """Move classes to these age bands. A band of "" takes a class out of its division."""
    bands = bands_of(event) | dict(moves)
    for band in {*bands.values(), *(division.age_band for division in event.divisions)} - {""}:
        classes = tuple(sorted(name for name in bands if bands[name] == band))
        event = with_division(event, replace(division_for(arcade, event, band), classes=classes))
    return event


def switch_language(arcade: Arcade, event: Event, language: str) -> Event:
    """Whatever the teacher has left at its default follows the new language."""

    def defaults() -> tuple[Event, dict[str, Division]]:
        return for_a_queue(arcade), {b: division_for(arcade, Event(), b) for b in AGE_BANDS}

    old, old_divisions = defaults()
    i18n.set_language(language)
    new, new_divisions = defaults()
    for key in ("name", "welcome", "flag"):
        if getattr(event, key) == getattr(old, key):
            event = replace(event, **{key: getattr(new, key)})
    for division in event.divisions:
        was, now = (each[division.age_band].options for each in (old_divisions, new_divisions))
        options = {game: dict(chosen) for game, chosen in division.options.items()}
        for game in options.keys() & was.keys():
            options[game] |= {
                k: v for k, v in now[game].items() if options[game].get(k) == was[game][k]
            }
        event = with_division(event, replace(division, options=options))
    return replace(event, language=language)


def day_minutes(event: Event, games: Collection[Game], pupils: int, pcs: int) -> tuple[int, int]:
    """If pupils leave after their tries, and if they stay for their whole turn (0: no limit)."""
    rounds = [game.typical_seconds for game in games]
    least, most = sum(rounds) * max(1, event.tries), 0
    if event.turn_seconds:
        most = event.turn_seconds + max(rounds, default=0) // 2  # the round in play may finish
        least = min(least, most)

    def minutes(seconds: int) -> int:
        return 5 * math.ceil(math.ceil(pupils / pcs) * (seconds + CHANGEOVER_S) / 300)

    return minutes(least), most and minutes(most)


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return _("{minutes} min", minutes=rest)
    return (
        _("{hours} h {minutes} min", hours=hours, minutes=rest)
        if rest
        else _("{hours} h", hours=hours)
    )
