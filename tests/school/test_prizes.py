"""Tables, class standings, and what the teacher must hear before the prizes are given."""

import pytest

from game.refusal import Refusal
from game.school import pcs
from game.school.model import Division, Event

YOUNG = Division("young", "6-7", ("1A", "1B"), {"duel": {"level": "1"}})
OLD = Division("old", "10-11", ("5A", "5B"), {"duel": {"level": "3"}})
EASY = {"category": "1", "options": {"level": "1"}}


def podiums(school, event):
    return [
        (prize.division and prize.division.id, [row.player.given for row in prize.standings])
        for prize in school.rankings.prizes(event)
    ]


def classes(school, event):
    return [(r.division.id, r.place, r.school_class) for r in school.rankings.classes(event)]


def test_only_classes_that_share_a_division_are_compared(school, play, enrol):
    a, b, c, d = enrol(school, "A X/1A", "B X/1B", "C X/5A", "D X/5B")
    event = school.events.start(Event(divisions=(YOUNG, OLD)))
    for who in a, c, "progra01":
        school.rounds.save(who, play(-5))
    assert classes(school, event) == []
    school.rounds.save(b, play(-9))
    school.rounds.save(d, play(-1))
    wanted = [("young", 1, "1B"), ("young", 2, "1A"), ("old", 1, "5A"), ("old", 2, "5B")]
    assert classes(school, event) == wanted


def test_a_pupil_moved_to_an_easier_division_competes_there_for_no_class(school, play, enrol):
    a, c, d = enrol(school, "A X/1A", "C X/5A", "D X/5A")
    event = school.events.start(Event(divisions=(YOUNG, OLD)))
    school.rounds.save(c, play(-2))
    school.rounds.save(d, play(-20))
    moved = school.players.change(c, division="6-7")
    assert event.division_of(moved) == YOUNG
    school.rounds.save(a, play(-5, **EASY))
    school.rounds.save(c, play(-9, **EASY))
    assert podiums(school, event) == [("young", ["C", "A"]), ("old", ["D", "C"])]
    assert [row.player.id for row in school.rankings.table_of(moved, "duel", "1", event)] == [c, a]
    assert classes(school, event) == []
    assert Event(divisions=(OLD,)).division_of(moved) == OLD


def test_a_players_table_is_that_of_their_division_or_of_those_in_none(school, play, enrol):
    ids = [*enrol(school, "A X/1A", "C X/5A", "E X/Owls"), "progra01"]
    event = school.events.start(Event(divisions=(YOUNG, OLD)))
    for score, who in enumerate(ids):
        school.rounds.save(who, play(score))
    tables = [school.rankings.table_of(school.players.need(k), "duel", "3", event) for k in ids]
    assert [[row.score[0] for row in table] for table in tables] == [[0], [1], [2, 3], [2, 3]]
    assert school.rankings.table_of(school.players.need(ids[0]), "duel", "9", event) == []


@pytest.mark.parametrize(
    ("first", "second", "sways"),
    [
        (-1, -9, False),  # off the podium either way
        (-1, -10, True),  # level with third
        (-25, -1, True),
        (-25, -21, False),  # second either way
        (-25, -20, True),
        (-25, -35, True),
        (-1, None, False),
        (-40, None, True),
    ],
)
def test_doubles_that_decide_a_podium(school, play, enrol, first, second, sways):
    *others, who, elsewhere = enrol(school, *(f"{n} X/1A" for n in "ABCD"), "E X/5A")
    event = school.events.start(Event(tries=1, divisions=(YOUNG, OLD)))
    for other, score in zip([*others, elsewhere], (-30, -20, -10, -23), strict=True):
        school.rounds.save(other, play(score))
    counted = school.rounds.save(who, play(first))
    school.rounds.save(who, play(second or 0, zero_score=second is None))
    assert [d.player.id for d in school.rankings.podium_doubles(event)] == [who] * sways
    school.rounds.prefer(counted.id)
    assert school.rankings.podium_doubles(event) == []


def test_a_try_set_aside_at_a_level_with_room_on_its_podium_decides_one(school, play, enrol):
    *others, who = enrol(school, *(f"{n} X/1A" for n in "ABCD"))
    event = school.events.start(Event(tries=1))
    for score, player in enumerate([*others, who, who]):
        school.rounds.save(player, play(score))
    assert school.rankings.podium_doubles(event) == []
    school.rounds.save(who, play(9, **EASY))
    assert [double.player.id for double in school.rankings.podium_doubles(event)] == [who]


@pytest.fixture
def named(pc, monkeypatch):
    """Open a PC, and be that computer until another is opened."""

    def start(name):
        monkeypatch.setattr(pcs, "computer_name", lambda: name.upper())
        return pc(name)

    return start


def test_a_pc_goes_by_its_computers_name_until_it_is_renamed(named, play, send):
    b = named("aula-2")
    assert b.pcs.name == "AULA-2"
    b.rounds.save("progra01", play(1))
    a, other = named("main"), b.store.pc_id
    assert a.pcs.name_of(other) == f"PC {other[:4].upper()}"
    b.pcs.announce = lambda: None  # this test's two PCs share one computer
    send(b, a)
    assert a.pcs.name_of(other) == "AULA-2"
    a.pcs.rename(other, "  By the  door ")
    send(a, b)
    assert b.pcs.name == "By the door"
    with pytest.raises(Refusal, match="40 characters"):
        a.pcs.rename(other, "x" * 41)
    a.pcs.rename(other, "")
    assert a.pcs.name_of(other) == "AULA-2"


def test_pcs_cloned_from_one_disk_are_told_apart(named):
    pcs_here = named("main").pcs
    for key in "aaaa11", "bbbb22":
        pcs_here.announce(key, "DESKTOP")
    assert [pc.name for pc in pcs_here.of_event("open")] == [
        "MAIN",
        "DESKTOP (AAAA)",
        "DESKTOP (BBBB)",
    ]


def test_the_pcs_whose_results_are_missing(pc, play, send):
    a, b = pc("a"), pc("b")
    event = a.events.start(Event())

    def missing():
        return [pc.name for pc in a.pcs.of_event(event.id) if not (pc.rounds or pc.is_this)]

    assert missing() == []
    send(a, b)
    a.pcs.announce(b.store.pc_id, "Library")
    a.pcs.announce("cccc33", "Lab")
    assert missing() == ["Lab", "Library"]
    saved = b.rounds.save("progra01", play(1))
    send(b, a)
    assert missing() == ["Lab"]
    assert [pc.last_played for pc in a.pcs.of_event(event.id) if pc.rounds] == [saved.played_at]
    a.pcs.retire("cccc33")
    assert missing() == []
