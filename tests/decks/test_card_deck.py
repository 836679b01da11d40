import random
from dataclasses import replace

import pytest

from game import i18n
from game.decks.card import Card
from game.decks.card_deck import CardDeck, find_deck, names_others
from game.decks.own import OwnDeck, spelling
from game.decks.question import Verdict

LEAF = Card("What makes food?", ("Leaf",), ("Leaf", "Root", "Stem"), "It catches the light.")


def deck_of(*cards, kind="questions"):
    return CardDeck(OwnDeck("d" * 32, "Plants", kind, cards))


def asked(card, seed=0, kind="questions"):
    return deck_of(card, kind=kind).deal(random.Random(seed))[0]


def is_right(answer, typed):
    return asked(Card("?", (answer,))).judge(typed) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("Carbon dioxide.", "  carbon   DIOXIDE "), ("Paris", "paris."), ("l’aigua", "l´aigua"),
        ("fotosíntesis", "fotosintesis"), ("H₂O", "h2o"), ("5 cm", "5cm"), ("a, b", "a,b"),
        ("0.5", "1/2"), ("½", ",50"), ("−3", "-3.0"), ("1,000", "1000"), ("1000", "1 000"),
        ("1914–18", "1914-18"), ("col·legi", "col.legi"), (".", "."), ("3,142", "3.142"),
    ],
)  # fmt: skip
def test_a_typed_answer_may_be_written_another_way(answer, typed):
    assert is_right(answer, typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [("año", "ano"), ("1,000", "1"), ("1 1/2", "11/2"), ("a part", "apart"), ("3", "-3"),
     ("Paris", "."), ("1/2", "1/0"), ("3.142", "3142")],
)  # fmt: skip
def test_a_different_answer_is_wrong(answer, typed):
    assert not is_right(answer, typed)


def test_a_spanish_thousand_has_a_point():
    with i18n.using(i18n.Locale("es")):
        assert is_right("1.000", "1000")
        assert not is_right("1.000", "1")


def test_accents_count_in_a_spelling():
    judge = asked(spelling("Árbol"), kind="spellings").judge
    verdicts = [judge(typed) for typed in ("árbol", "a\u0301rbol ", "arbol", " ")]
    assert verdicts == [Verdict.RIGHT, Verdict.RIGHT, Verdict.WRONG, Verdict.UNFINISHED]


def test_options_that_differ_only_in_case_are_different():
    question = asked(Card("Cobalt?", ("Co",), ("CO", "Co")))
    assert (question.judge("Co"), question.judge("CO")) == (Verdict.RIGHT, Verdict.WRONG)


def test_options_are_shuffled_unless_one_names_others():
    assert {asked(LEAF, seed).options.index("Leaf") for seed in range(20)} == {0, 1, 2}
    fixed = LEAF._replace(options=(*LEAF.options, "All of the above"))
    assert {asked(fixed, seed).options for seed in range(20)} == {fixed.options}


@pytest.mark.parametrize(
    "option",
    ["None of these", "Both", "A and B", "Both a) and c)", "Neither A nor B", "Only B", "a, b",
     "Options 1 and 2", "All are correct", "Todas las anteriores", "Ninguna de las anteriores",
     "a y b", "La a y la c son correctas", "Todas son correctas", "Ambas", "Las dos primeras",
     "Ningunha das anteriores", "A e B", "Totes les anteriors", "Cap de les anteriors", "a i b",
     "Totes són certes"],
)  # fmt: skip
def test_an_option_that_names_others(option):
    assert names_others(option)


@pytest.mark.parametrize(
    "option",
    ["Vitamin C", "True", "A cat and a dog", "All mammals", "1 and 2", "Only a few", "Cap Verd",
     "Above the clouds", "Todos los días", "Sal y agua", "B"],
)  # fmt: skip
def test_an_option_that_stands_alone(option):
    assert not names_others(option)


def test_a_key_outlives_changes_to_other_cards_and_to_its_own_wrong_options():
    (key,) = deck_of(LEAF).keys
    assert key in deck_of(Card("New", ("x",)), LEAF._replace(options=("Bud", "Leaf")))
    assert key not in deck_of(LEAF._replace(answers=("Root",)))


def test_any_id_finds_its_deck_as_it_stands():
    own = deck_of(LEAF).own
    assert find_deck(own.id, {own.id: own}).name == "Plants"
    assert find_deck(own.id, {own.id: replace(own, name="Trees")}).name == "Trees"
    assert find_deck("table-7", {}).facts
    assert find_deck(own.id, {}) is None
