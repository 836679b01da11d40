from dataclasses import replace

import pytest

from game.decks.card import MAX_CARDS, MAX_OPTION, MAX_PROMPT, Card
from game.decks.own import OwnDeck, spelling
from game.refusal import Refusal
from game.school.assignments import EVERYONE
from game.school.model import Entry

ROOTS = Card("What do roots take in?", ("Water",), ("Light", "Water"), "From the soil.")
PLANTS = OwnDeck("", "Plants", "questions", (ROOTS, Card("'); DROP TABLE facts", ("=1+1",))))


def decks_set_for(school, player_id):
    return [each.deck for each in school.assignments.of_player(school.players.need(player_id))]


def test_a_deck_is_kept_and_travels(pc, send):
    saved = pc().decks.save(PLANTS)
    school, other = pc(), pc("b")
    send(school, other)
    assert school.decks.get(saved.id).cards == PLANTS.cards
    assert other.decks.by_id() == school.decks.by_id() == {saved.id: saved}


def test_the_largest_deck_is_stored_and_shrinks_and_goes(school):
    options = tuple(letter + '"' * (MAX_OPTION - 1) for letter in "abcdef")
    cards = tuple(Card(f"{n:\\<{MAX_PROMPT}}", options, options) for n in range(201))
    deck = school.decks.save(replace(PLANTS, cards=cards))
    assert school.decks.get(deck.id).cards == cards
    school.decks.save(replace(deck, cards=cards[:1]))
    assert school.decks.get(deck.id).cards == cards[:1]
    school.decks.delete(deck.id)
    assert not school.decks.by_id()
    assert {row[3] for row in school.store.cache.rows("deck")} == {"null"}


@pytest.mark.parametrize(
    "change",
    [
        {"name": " "},
        {"cards": ()},
        {"cards": (spelling("because"),) * (MAX_CARDS + 1)},
        {"cards": (Card("No answer", ()),)},
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_and_changes_nothing(school, change):
    deck = school.decks.save(PLANTS)
    with pytest.raises(Refusal):
        school.decks.save(replace(deck, **change))
    assert school.decks.by_id() == {deck.id: deck}


def test_a_pc_with_a_deck_has_something_to_lose(school):
    school.decks.save(PLANTS)
    assert school.ownership.ids
    assert not school.ownership.is_empty


def test_work_is_for_a_class_or_a_few_or_everyone(school, enrol):
    ana, eva, hugo = enrol(school, "Ana Gil/4A", "Eva Paz/4A", "Hugo Rey/5A")
    school.assignments.set("for-all", EVERYONE)
    school.assignments.set("for-class", "4º A")
    school.assignments.set("for-eva", "4A", [eva])
    (late,) = enrol(school, "Noa Sol/4A")
    assert decks_set_for(school, ana) == decks_set_for(school, late) == ["for-class", "for-all"]
    assert set(decks_set_for(school, eva)) == {"for-class", "for-eva", "for-all"}
    assert decks_set_for(school, hugo) == decks_set_for(school, "progra02") == ["for-all"]


def test_work_is_replaced_and_taken_off(school, enrol):
    (ana,) = enrol(school, "Ana Gil/4A")
    school.assignments.set("old", "4A")
    school.assignments.set("new", "4A", replacing=school.assignments.of_class("4A"))
    assert decks_set_for(school, ana) == ["new"]
    school.assignments.take_off(*school.assignments.all())
    assert decks_set_for(school, ana) == []


def test_next_years_class_does_not_get_this_years_work(school, enrol):
    ana, eva, hugo = enrol(school, "Ana Gil/4A", "Eva Paz/4A", "Hugo Rey/3A")
    (repeats,) = enrol(school, "Noa Sol/4A")
    school.assignments.set("tables", "4A")
    lines = ("Ana Gil 5A", "Eva Paz 5A", "Hugo Rey 4A", "Noa Sol 4A")
    school.players.follow_list([Entry(*line.split()) for line in lines], whole_school=True)
    assert [decks_set_for(school, who) for who in (ana, eva, hugo, repeats)] == [[]] * 4


def test_another_schools_file_brings_its_decks_but_sets_no_work(pc, send, enrol):
    ours, theirs = pc(), pc("b")
    enrol(ours, "Ana Gil/4A")
    deck = theirs.decks.save(PLANTS)
    theirs.assignments.set(deck.id, EVERYONE)
    send(theirs, ours)
    assert list(ours.decks.by_id()) == [deck.id]
    assert not ours.assignments.all()
