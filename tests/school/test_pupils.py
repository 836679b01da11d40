"""One pupil is one pupil, however their class is spelt and wherever they were added."""

from game.school.model import Entry
from game.school.sharing import exchange

ANA, EVA = Entry("Ana", "Ruiz", "3º A"), Entry("Eva", "Sol", "3º A")


def test_a_new_spelling_joins_the_class_that_is_here(pc):
    players = pc().players
    players.add([ANA])
    players.follow_list([Entry("Ana", "Ruiz", "3A"), Entry("Eva", "Sol", "3ºA")])
    players.add_one(Entry("Pau", "Gil", "3.º a"))
    players.change(players.add_one(Entry("Noa", "Paz", "4B")).id, school_class="3-a")
    assert players.classes() == ["3º A"]
    assert [p.given for p in players.in_class("3º A")] == ["Ana", "Eva", "Noa", "Pau"]


def test_a_gap_between_digits_tells_classes_apart(pc):
    players = pc().players
    players.add([Entry("Ana", "Ruiz", name) for name in ("1-2", "12", "1.2")])
    assert players.classes() == ["1-2", "12"]


def test_a_latecomer_added_on_two_pcs_is_one_pupil(pc, tmp_path):
    a, b = pc("a"), pc("b")
    a.players.add_one(EVA)
    b.players.add_one(Entry("eva", "sol", "3A"))
    exchange.export(b, tmp_path / "b.recreo")
    exchange.merge(a, tmp_path / "b.recreo")
    assert sum(player.kind == "pupil" for player in a.players.all()) == 1
    assert a.players.compare([EVA]).new == []


def test_a_latecomer_takes_neither_a_namesakes_id_nor_an_erased_one(pc):
    school = pc()
    first, second = school.players.add_one(EVA), school.players.add_one(EVA)
    school.erase_player(first.id)
    third = school.players.add_one(EVA)
    assert len({first.id, second.id, third.id}) == 3
    assert set(school.players.in_class("3º A")) == {second, third}
