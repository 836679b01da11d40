"""Builds a round's `Context` from storage. Runs on the worker."""

import copy
import random
from collections.abc import Sequence
from typing import NamedTuple

from game.decks.card_deck import CardDeck, find_deck
from game.i18n import _
from game.minigames.contract import CONTEST, PRACTICE, Context, Game, Options, Past, Result
from game.minigames.values import DECK_NAME, TUTORED_ROUNDS, Learner, SkillPath, Support
from game.person import Person
from game.refusal import Refusal
from game.school.model import Player, StoredRound
from game.school.school import School
from game.school.spelling import digest
from game.shell.labels import disguised_person, public_person
from game.shell.play.eligibility import Eligibility, is_too_easy, read_eligibility
from game.shell.play.word_source import SchoolWords
from game.shell.turn import Preferences, category
from game.shell.week.work import WorkItem, set_decks

OWN_ROUNDS, OTHERS_ROUNDS = 40, 150
SEED_BITS = 48


class Participant(NamedTuple):
    """One player of a round that is ready to start."""

    player: Player
    seed: int  # stored with the round: the same seed deals the same again
    context: Context
    eligibility: Eligibility
    problems: Sequence[str]  # why a teacher's word list was passed over


def memory_key(game: Game) -> str:
    return f"memory:{game.id}"


def as_past(person: Person, stored: StoredRound) -> Past:
    play = stored.play
    result = Result(play.outcome, play.score, play.detail)
    return Past(person, play.mode, play.options, result, stored.played_at[:10])


def read_path(school: School, game: Game, player: Player) -> SkillPath:
    """Where a player is in a game that `has_path`, and what comes next.

    The yellow button is `Match(arcade, turn, game, PRACTICE, options=path.options).begin()`.
    """
    return game.path(_learner(school, game, player, tutored=True))


def read_work(school: School, game: Game, player: Player) -> list[WorkItem]:
    """What is set for a player, as a game that `has_path` sees it."""
    decks = set_decks(school, player)
    standings = game.standings(_learner(school, game, player, tutored=True), decks) if decks else ()
    return list(map(WorkItem, decks, standings))


def _learner(school: School, game: Game, player: Player, *, tutored: bool) -> Learner:
    rounds, me = school.rounds, public_person(school, player)
    if tutored:
        stored = rounds.history(player.id, game.id, TUTORED_ROUNDS)
    else:
        stored = rounds.recent(game.id, player=player.id, limit=OWN_ROUNDS)
    today = rounds.today()
    return Learner(school.events.age_band(player), today, [as_past(me, each) for each in stored])


def prepare(
    school: School,
    game: Game,
    mode: str,
    player: Player,
    preferences: Preferences,
    *,
    seed: int,
    options: Options | None = None,
    daily: bool = False,
    for_two: bool = False,
) -> Participant:
    """Read all that the round needs. `options`, if given, override the player's preferences."""
    rounds, words = school.rounds, SchoolWords(school, player)
    if game.uses_word_lists:
        words.read_lists()
    options = options or preferences.options(game, mode, words)
    game.preload(words, mode, options)
    key, me = category(options), public_person(school, player)
    learner = _learner(school, game, player, tutored=game.has_path and mode == PRACTICE)
    if daily:
        seed = int(digest(learner.today, game.id, learner.age_band), 16) % 2**SEED_BITS
    context = Context(
        me,
        mode,
        options,
        random.Random(seed),
        words,
        player.time_percent,
        own=learner.rounds,
        others=_rivals(school, game, key, player) if mode == CONTEST else [],
        best=rounds.best(player.id, game.id, mode, key),
        memory=copy.deepcopy(school.settings.get(memory_key(game), {})),
        support=Support(player.no_strikes, player.practise),
        age_band=learner.age_band,
        today=learner.today,
        daily=daily,
        own_deck=_own_deck(school, options, for_two=for_two) if DECK_NAME in options else None,
    )
    too_easy = is_too_easy(school, player, game, options)
    eligibility = read_eligibility(school, player.id, game.id)._replace(too_easy=too_easy)
    return Participant(player, seed, context, eligibility, words.problems)


def _own_deck(school: School, options: Options, *, for_two: bool) -> CardDeck:
    """The teacher's deck that one of the options names, as it stands now."""
    for value in options.values():
        if isinstance(found := find_deck(value, school.decks.by_id()), CardDeck):
            deck = found.for_two if for_two else found
            if deck.keys and deck.length:  # which are slow to work out for a large deck
                return deck
    text = _("“{name}” is not here just now. Ask your teacher.", name=options[DECK_NAME])
    raise Refusal(text)


def _rivals(school: School, game: Game, key: str, player: Player) -> list[Past]:
    event = school.events.current()
    return [
        as_past(disguised_person(other, event), stored)
        for stored in school.rounds.recent(game.id, mode=CONTEST, category=key, limit=OTHERS_ROUNDS)
        if stored.player != player.id and (other := school.players.get(stored.player))
    ]
