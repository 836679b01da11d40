"""How far a player has got with a piece of set work."""

from collections.abc import Iterator, Sequence

from game.decks.card_deck import CardDeck
from game.decks.deck import Deck
from game.decks.skill import Skill
from game.i18n import _
from game.minigames.duel.rules.tutor.mastery import Mastery
from game.minigames.values import PRACTICE, Learner, WorkStanding


def standings(learner: Learner, decks: Sequence[Deck]) -> Iterator[WorkStanding]:
    mastery = Mastery(learner)
    practised_today = {
        past.options.get("deck")
        for past in learner.rounds
        if past.day == learner.today and past.mode == PRACTICE and past.result.outcome != "left"
    }
    for deck in decks:
        standing = standing_of(mastery, deck)
        yield standing._replace(due=standing.due and deck.id not in practised_today)


def standing_of(mastery: Mastery, deck: Deck) -> WorkStanding:
    """Progress with one deck. Knowing takes two days, so until then it counts right answers."""
    assert isinstance(deck, Skill | CardDeck)
    if isinstance(deck, Skill) and not deck.facts:
        stars, share = mastery.stars(deck), min(1, mastery.share(deck))
        words = _("{n} of 3 stars", n=stars) if share or stars else _("New!")
        return WorkStanding(words, share, stars / 3, due=stars < 3)
    recalls = [mastery.recalls[key] for key in deck.keys if key in mastery.recalls]
    right, known = sum(each.right for each in recalls), sum(each.known for each in recalls)
    total, words = len(deck.keys), _("New!")
    if known:
        words = _("{n} of {total} known", n=known, total=total)
    elif recalls:
        words = _("{n} of {total} right so far", n=right, total=total)
    return WorkStanding(words, right / total, known / total, due=known < total)
