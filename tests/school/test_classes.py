"""A class is the same class on every PC, and two teachers' changes to an event both hold."""

import io
from dataclasses import replace

import pygame
import pytest

from game.refusal import Refusal
from game.school.model import Division, Entry, Event, Player
from game.school.rules import logo
from game.school.rules.wording import by_class

YOUNG = Division("6-7", "6-7", ("1A", "2A"), {"duel": {"level": "1"}, "mines": {"board": "10"}})
OLD = Division("8-9", "8-9", ("3A",), {"duel": {"level": "2"}})


@pytest.fixture
def two(pc, send):
    a, b = pc("a"), pc("b")
    a.events.start(Event(divisions=(YOUNG, OLD)))
    send(a, b)
    return a, b


def edit(school, *divisions):
    school.events.save(replace(school.events.current(), divisions=divisions))


def merged(send, a, b):
    send(a, b)
    send(b, a)
    assert a.events.current() == b.events.current()
    return a.events.current().divisions


@pytest.mark.parametrize(
    ("here", "there", "shown"), [("3A", "3º A", "3º A"), ("3a", "3A", "3A"), ("3A", "3a", "3A")]
)
def test_a_class_spelt_two_ways_is_one_class_in_its_division(
    two, enrol, send, play, here, there, shown
):
    a, b = two
    (ana,), (eva,) = enrol(a, f"Ana Ruiz/{here}"), enrol(b, f"Eva Sol/{there}")
    a.rounds.save(ana, play(1))
    b.rounds.save(eva, play(2))
    assert merged(send, a, b)[1].classes == (shown,)
    for school in a, b:
        assert school.players.classes() == [shown]
        assert [p.id for p in school.players.in_class("3.a")] == [ana, eva]
        (prize,) = school.rankings.prizes(school.events.current())
        assert (prize.division.id, len(prize.standings)) == ("8-9", 2)


def test_a_latecomer_does_not_respell_a_class(two, enrol, send):
    a, b = two
    enrol(a, "Ana Ruiz/3a", "Pau Gil/3a")
    enrol(b, "Eva Sol/3º A")
    assert merged(send, a, b)[1].classes == ("3a",)


@pytest.mark.parametrize("turn", [1, -1])
def test_a_moved_class_and_a_late_one_both_hold(two, send, turn):
    a, b = two[::turn]
    edit(a, replace(YOUNG, classes=("1A",)), replace(OLD, classes=("2A", "3A")))
    edit(b, YOUNG, replace(OLD, classes=("3A", "4A")), Division("10-11", "10-11", ("5A",)))
    assert [d.classes for d in merged(send, a, b)] == [("1A",), ("2A", "3A", "4A"), ("5A",)]


def test_options_changed_on_two_pcs_both_hold(two, send):
    a, b = two
    edit(a, replace(YOUNG, options=YOUNG.options | {"duel": {"level": "2"}}), OLD)
    edit(b, replace(YOUNG, options=YOUNG.options | {"mines": {"board": "15"}}), OLD)
    assert merged(send, a, b)[0].options == {"duel": {"level": "2"}, "mines": {"board": "15"}}


@pytest.mark.parametrize("turn", [1, -1])
def test_a_division_made_on_two_pcs_keeps_the_option_that_one_chose(two, send, turn):
    a, b = two[::turn]
    new = Division("10-11", "10-11", ("5A",), {"duel": {"level": "3"}})
    edit(a, YOUNG, OLD, new)
    edit(a, YOUNG, OLD, chosen := replace(new, options={"duel": {"level": "4"}}))
    edit(b, YOUNG, OLD, replace(new, classes=("5B",)))
    assert merged(send, a, b)[2] == replace(chosen, classes=("5A", "5B"))


def test_an_old_copy_of_an_event_does_not_undo_a_division_made_since(school):
    old = school.events.start(Event())
    edit(school, OLD)
    mine = replace(OLD, classes=("4A",), options={"duel": {"level": "5"}})
    school.events.save(replace(old, divisions=(mine,)), edited_from=old)
    assert school.events.current().divisions == (replace(OLD, classes=("3A", "4A")),)


def test_whatever_divisions_are_saved_come_back(school):
    school.events.start(Event(divisions=(YOUNG, OLD)))
    for divisions in (
        (replace(YOUNG, classes=("2A",), options={"duel": {"level": "2"}}), OLD),
        (OLD,),
        (YOUNG, OLD),
        (replace(YOUNG, options={"duel": {"level": "5"}}), replace(OLD, age_band="12-14")),
        (),
    ):
        edit(school, *divisions)
        assert school.events.current().divisions == divisions


def test_divisions_that_version_1_corrected_as_a_whole_are_read(school):
    event = school.events.start(Event(divisions=(YOUNG,)))
    edit(school, replace(YOUNG, classes=("1A", "1B", "2A")))
    school.store.correct(("event", event.id, "divisions", [vars(YOUNG), vars(OLD)]))
    assert [d.classes for d in school.events.current().divisions] == [("1A", "1B", "2A"), ("3A",)]


def test_classes_go_by_age(school):
    names = [
        "Infantil 4",
        "P5",
        "1º A",
        "1º B",
        "3º A",
        "1º ESO A",
        "4º ESO",
        "1º Bach",
        "Owls",
        "",
    ]
    school.players.add([Entry("Ana", "Ruiz", name) for name in reversed(names)])
    assert school.players.classes() == names
    players = [Player("1", "pupil", "Ana", school_class=name) for name in names]
    assert sorted(players, key=by_class, reverse=True) == players[::-1]


def picture(kind, side=40):
    file = io.BytesIO()
    pygame.image.save(pygame.Surface((side, 30)), file, f"logo.{kind}")
    return file.getvalue()


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_the_schools_name_and_logo_travel(two, send, kind):
    a, b = two
    assert logo.size(picture(kind)) == (40, 30)
    a.events.set_logo(picture(kind))
    a.events.save(replace(a.events.current(), school_name=" CEIP  O Faro "))
    send(a, b)
    assert (b.events.logo(), b.events.current().school_name) == (picture(kind), "CEIP O Faro")
    b.events.set_logo(None)
    send(b, a)
    assert a.events.logo() is None


def test_a_bad_logo_is_refused_and_the_old_one_stays(school):
    largest = picture("png").ljust(logo.MAX_BYTES, b"\0")
    school.events.set_logo(largest)
    for data in (
        b"",
        b"GIF89a",
        picture("png")[:20],
        picture("jpg")[:30],
        b"\xff\xd8" + b"\xff" * 99,
    ):
        with pytest.raises(Refusal, match="PNG or JPEG"):
            school.events.set_logo(data)
    for data in largest + b"\0", picture("png", 2001), picture("jpg", 2001):
        with pytest.raises(Refusal, match="300 KB, and 2000 pixels"):
            school.events.set_logo(data)
        with pytest.raises(Refusal):
            school.store.correct(("logo", "school", "", logo.to_text(data)))
    assert school.events.logo() == largest


def test_a_word_list_of_5000_long_words_travels(two, send):
    a, b = two
    text = ("e\u0301" * 10 + "\r\n") * 5000
    a.events.set_word_list("es", text)
    send(a, b)
    assert b.events.word_lists() == {"es": text}


def test_a_final_is_a_small_fact_that_travels(two, send):
    a, b = two
    a.store.correct(("final", "f1", "", {"size": 4}), ("final", "f1", "heat-1", None))
    send(a, b)
    assert [row[2:4] for row in b.store.cache.rows("final")] == [
        ("", '{"size":4}'),
        ("heat-1", "null"),
    ]
    for value in [1], {"notes": "x" * 20_000}:
        with pytest.raises(Refusal):
            a.store.correct(("final", "f1", "", value))
