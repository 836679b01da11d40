"""A player's set work: which decks they have, and how far they are with each."""

from typing import NamedTuple

from game.decks.card_deck import CardDeck, find_deck
from game.decks.deck import Deck
from game.minigames.values import WorkStanding
from game.school.model import Player
from game.school.school import School

ICONS = {"skill": "desk/abacus", "questions": "desk/potted-plant", "spellings": "desk/pencil"}


class WorkItem(NamedTuple):
    deck: Deck
    standing: WorkStanding


def set_decks(school: School, player: Player) -> list[Deck]:
    """A player's set decks, newest first. It reads no disk. An event that limits modes has none."""
    work = school.assignments.of_player(player) if school.events.current().modes is None else ()
    ids, own = dict.fromkeys(each.deck for each in work), school.decks.by_id()
    return [deck for deck_id in ids if (deck := find_deck(deck_id, own))]


def icon_of(deck: Deck) -> str:
    return ICONS[deck.own.kind if isinstance(deck, CardDeck) else "skill"]
