"""The questions and spelling lists that teachers have written."""

import json
import math
from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import Any

from game.decks.card import MAX_CARDS, Card
from game.decks.own import MAX_DECK_NAME, MAX_DECKS, OwnDeck
from game.i18n import _
from game.refusal import Refusal
from game.school.spelling import natural, tidy
from game.school.storage.fields import CARDS, CARDS_A_PAGE
from game.school.storage.row_format import new_id
from game.school.storage.store import Store


def _read_all(rows: list[Any]) -> dict[str, OwnDeck]:
    facts: dict[str, dict[str, Any]] = defaultdict(dict)
    for _kind, deck_id, field, value, *_author in rows:
        facts[deck_id][field] = json.loads(value)
    decks = []
    for deck_id, fields in facts.items():
        pages = (fields[name] or () for name in sorted(fields) if name.startswith(CARDS))
        cards = tuple(_card(*card) for page in pages for card in page)
        # On a station, a deck's pages may still be on their way.
        if cards and (head := fields.get("")):
            kind, language = head["kind"], head["language"]
            decks.append(OwnDeck(deck_id, head["name"], kind, cards, language, head["saved"]))
    decks.sort(key=lambda deck: natural(deck.name))
    return {deck.id: deck for deck in sorted(decks, key=lambda deck: deck.saved, reverse=True)}


def _card(prompt: str, answers: list[str], options: list[str], explanation: str) -> Card:
    return Card(prompt, tuple(answers), tuple(options), explanation)


class OwnDecks:
    """Look-ups come from memory; changes write to the disk."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def by_id(self) -> dict[str, OwnDeck]:
        """The newest first. Not to be changed."""
        return self._store.cache.view("deck", _read_all)

    def get(self, deck_id: str) -> OwnDeck | None:
        return self.by_id().get(deck_id)

    def save(self, deck: OwnDeck) -> OwnDeck:
        """Store a new deck, or replace the one with its id. Returns it as it is stored."""
        name = tidy(deck.name)[:MAX_DECK_NAME].strip()
        if not name:
            raise Refusal(_("Give it a name."))
        if not 0 < len(deck.cards) <= MAX_CARDS:
            raise Refusal(_("It must have from 1 to {n} questions.", n=MAX_CARDS))
        if not self.get(deck.id) and len(self.by_id()) >= MAX_DECKS:
            raise Refusal(_("There is room for {n} quizzes and lists. Delete one.", n=MAX_DECKS))
        deck = replace(deck, id=deck.id or new_id(), name=name, saved=date.today().isoformat())
        head = {"name": name, "kind": deck.kind, "language": deck.language, "saved": deck.saved}
        self._write(deck.id, head, deck.cards)
        return deck

    def delete(self, deck_id: str) -> None:
        """Its rounds stay, and any work that set it ends."""
        self._write(deck_id, None, ())

    def _write(self, deck_id: str, head: object, cards: tuple[Card, ...]) -> None:
        """Cards go in pages, since the largest deck would not fit in one fact."""
        old = self.get(deck_id)
        count = max(len(cards), len(old.cards) if old else 0)
        pages = {
            f"{CARDS}{n:02}": cards[n * CARDS_A_PAGE : (n + 1) * CARDS_A_PAGE] or None
            for n in range(math.ceil(count / CARDS_A_PAGE))
        }
        self._store.correct(*(("deck", deck_id, *fact) for fact in (pages | {"": head}).items()))
