"""Reads a race's racers before it, and its saved rounds after it. Runs on the worker."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from game.decks.card_deck import CardDeck
from game.decks.deck import Deck
from game.minigames.contract import CONTEST, Game, Result
from game.school.model import OPEN_EVENT, Player, StoredRound
from game.school.prizes import race_rules
from game.school.school import School
from game.shell.play.word_source import SchoolWords
from game.shell.turn import Preferences, category

if TYPE_CHECKING:  # a PC that is alone imports none of the link
    from game.link.view import LiveRace

OWN_ROUNDS, OTHERS_ROUNDS = 5, 30  # from which a racer's usual is worked out
USUAL_SHARE = 0.8  # of a teacher's questions, so that all of them right fills a team's lane


class Racer(NamedTuple):
    player: Player
    usual: float = 0  # how far they get in a round; 0 if nobody has played their level yet
    has_try: bool = True


class SavedRace(NamedTuple):
    done: Mapping[str, int]  # for each round that has arrived and has a move in it
    arrived: frozenset[str]
    places: Mapping[str, int]
    ranking_leader: str  # if an earlier round of theirs is ahead of this race's winner
    results: Sequence[Result] = ()


def read_racers(
    school: School, game: Game, ids: Iterable[str], deck: Deck | None = None
) -> dict[str, Racer]:
    """A newcomer's usual is that of the others at their level, or with that `deck` of set work.

    With a teacher's few questions it is the same for all, since nobody could beat full marks.
    """
    words = SchoolWords(school).read_lists() if game.uses_word_lists else None

    @cache
    def usual(key: str, player: str | None, count: int) -> float:
        found = school.rounds.recent(
            game.id, player=player, mode=CONTEST, category=key, limit=2 * count
        )
        whole = [each.play for each in found if each.play.moved and each.play.outcome != "left"]
        done = [game.distance_scored(play.score, play.options) for play in whole[:count]]
        return max(0.5, fmean(done)) if done else 0

    racers, events = {}, school.events
    for player in filter(None, map(school.players.get, ids)):
        preferences = Preferences(events.age_band(player), events.current().division_of(player), {})
        work = game.work_options(deck, CONTEST) if deck else None
        key = category(work or preferences.options(game, CONTEST, words))
        pace = usual(key, player.id, OWN_ROUNDS) or usual(key, None, OTHERS_ROUNDS)
        if isinstance(deck, CardDeck):
            pace = USUAL_SHARE * deck.length.questions
        has_try = bool(deck) or school.rounds.tries_left(player.id, game.id) != 0
        racers[player.id] = Racer(player, pace, has_try)
    return racers


def read_saved(school: School, game: Game, race: "LiveRace") -> SavedRace:
    """Places come from the saved rounds, as the ranking's do, and never from the lanes."""
    rounds = school.rankings.races.rounds(race.id, race.game, race.players)
    plays = {player: each.play for player, each in rounds.items() if each.play.moved}
    done = {key: game.distance_scored(play.score, play.options) for key, play in plays.items()}
    places: dict[str, int] = {}
    if final := school.rankings.finals.of_heat(race.final):
        order = school.rankings.finals.bracket(final).order
        places = {player: place for place, player in enumerate(order, 1)}
    elif not race.teams:
        places = _places(school, rounds, race.ranked)
    leader = _ranking_leader(school, rounds, places) if race.ranked and not final else ""
    results = [Result(play.outcome, play.score, play.detail) for play in plays.values()]
    return SavedRace(done, frozenset(rounds), places, leader, results)


def _places(school: School, rounds: Mapping[str, StoredRound], ranked: bool) -> dict[str, int]:
    scores, tables = {}, {}
    for key, each in rounds.items():
        scored = (
            each.status == "counted" if ranked else each.play.moved and not each.play.zero_score
        )
        if scored and (player := school.players.get(key)):
            division = school.events.current().division_of(player)
            scores[key], tables[key] = (
                each.play.score,
                (each.play.category, division and division.id),
            )
    return race_rules.places(scores, tables)


def _ranking_leader(
    school: School, rounds: Mapping[str, StoredRound], places: Mapping[str, int]
) -> str:
    event, winners = school.events.current(), [key for key in places if places[key] == 1]
    for key in winners if event.id != OPEN_EVENT else ():  # each age group has its own
        play = rounds[key].play
        table = school.rankings.table_of(school.players.need(key), play.game, play.category, event)
        first = [row.player.id for row in table if row.place == 1]
        if first and key not in first:
            return first[0]
    return ""
