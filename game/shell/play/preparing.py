"""Builds a round's Context from storage. It is a job for the worker: values in, values out."""

import copy
import random
from collections.abc import Sequence
from typing import NamedTuple

from game.minigames.abilities import UsesWordLists
from game.minigames.contract import CONTEST, Context, Game, Options, Past, Result
from game.minigames.values import Support
from game.person import Person
from game.school.model import Player, StoredRound
from game.school.school import School
from game.shell.labels import disguised_person, public_person
from game.shell.play.eligibility import Eligibility, is_too_easy
from game.shell.play.word_source import SchoolWords
from game.shell.turn import Preferences, category

OWN_ROUNDS, OTHERS_ROUNDS = 40, 150
SEED_BITS = 48


class Entrant(NamedTuple):
    """One player who is about to play."""

    player: Player
    preferences: Preferences
    seed: int  # stored with the round: the same seed deals the same again
    options: Options | None = None  # fixed from outside, in place of their preferences


class Prepared(NamedTuple):
    entrant: Entrant
    context: Context
    eligibility: Eligibility
    problems: Sequence[str]  # why a teacher's word list was passed over


def memory_key(game: Game) -> str:
    return f"memory:{game.id}"


def as_past(person: Person, stored: StoredRound) -> Past:
    play = stored.play
    return Past(person, play.mode, play.options, Result(play.outcome, play.score, play.detail))


def prepare(school: School, game: Game, mode: str, entrant: Entrant) -> Prepared:
    player, rounds, words = entrant.player, school.rounds, SchoolWords(school)
    if isinstance(game, UsesWordLists):
        words.read_lists()
    options = entrant.options or entrant.preferences.options(game, mode, words)
    if isinstance(game, UsesWordLists):
        game.read_ahead(words, mode, options)
    key, me = category(options), public_person(player, school.events.current())
    context = Context(
        me,
        mode,
        options,
        random.Random(entrant.seed),
        words,
        player.time_percent,
        own=[as_past(me, r) for r in rounds.recent(game.id, player=player.id, limit=OWN_ROUNDS)],
        others=_rivals(school, game, key, player) if mode == CONTEST else [],
        best=rounds.best(player.id, game.id, mode, key),
        memory=copy.deepcopy(school.settings.get(memory_key(game), {})),
        support=Support(player.no_strikes, player.practise),
    )
    too_easy = is_too_easy(school, player, game, options)
    eligibility = Eligibility(rounds.tries_left(player.id, game.id), too_easy)
    return Prepared(entrant, context, eligibility, words.problems)


def _rivals(school: School, game: Game, key: str, player: Player) -> list[Past]:
    event = school.events.current()
    return [
        as_past(disguised_person(other, event), stored)
        for stored in school.rounds.recent(game.id, mode=CONTEST, category=key, limit=OTHERS_ROUNDS)
        if stored.player != player.id and (other := school.players.get(stored.player))
    ]
