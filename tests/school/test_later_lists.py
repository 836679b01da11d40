"""A later class list: who is new, who has changed class, and who has left."""

import pytest

from game.school.model import Division, Entry, Event


def lines(*classes):
    """From "3A: Ana Eva" and the like."""
    parts = (each.partition(": ") for each in classes)
    return [Entry(given, "Paz", name) for name, _, names in parts for given in names.split()]


def told(changes):
    return (
        [f"{entry.given} {entry.school_class}" for entry in changes.new],
        [f"{p.given} {p.school_class}>{entry.school_class}" for p, entry in changes.moved],
        [f"{player.given} {player.school_class}" for player in changes.left],
    )


def register(school):
    players = school.players
    return [f"{c}: {' '.join(p.given for p in players.in_class(c))}" for c in players.classes()]


def find(school, given, school_class):
    return next(p for p in school.players.in_class(school_class) if p.given == given)


THIS_YEAR = lines("4A: Ana Bea Cai Dan", "5A: Ana Eva Fe Gil", "6A: Hugo Ian Jon")
NEXT_YEAR = ["4A: Jon Kai Lu", "5A: Ana Bea Cai Mar", "6A: Ana Eva Fe Gil"]


@pytest.fixture
def school(school):
    school.players.add(THIS_YEAR)
    return school


def test_the_same_list_changes_nothing(school):
    changes = school.players.compare(THIS_YEAR)
    assert (told(changes), len(changes.same), changes.untouched) == (([], [], []), 11, [])
    rows = school.store.cache.rows("player")
    school.players.follow_list(THIS_YEAR)
    assert school.store.cache.rows("player") == rows


def test_next_years_list_moves_everyone_up_and_namesakes_go_with_their_class(school):
    younger, older = find(school, "Ana", "4A"), find(school, "Ana", "5A")
    new, moved, left = told(school.players.compare(lines(*NEXT_YEAR)))
    assert new == ["Jon 4A", "Kai 4A", "Lu 4A", "Mar 5A"]
    assert (moved[:3], len(moved)) == (["Ana 4A>5A", "Ana 5A>6A", "Bea 4A>5A"], 7)
    assert left == ["Dan 4A", "Hugo 6A", "Ian 6A", "Jon 6A"]
    for _time in range(2):
        school.players.follow_list(lines(*NEXT_YEAR))
        assert register(school) == NEXT_YEAR
        assert school.players.count() == (11, 0, 4)
    assert (find(school, "Ana", "5A").id, find(school, "Ana", "6A").id) == (younger.id, older.id)


def test_a_list_of_some_classes_leaves_the_others_alone(school):
    changes = school.players.compare(lines("4A: Ana Bea Cai Noa"))
    assert (told(changes), changes.untouched) == ((["Noa 4A"], [], ["Dan 4A"]), ["5A", "6A"])
    assert len(school.players.compare(lines("4A: Ana Bea Cai"), whole_school=True).left) == 8


def test_a_few_latecomers_do_not_empty_their_class(school):
    assert told(school.players.compare(lines("4A: Noa Pau"))) == (["Noa 4A", "Pau 4A"], [], [])


def test_a_namesake_in_a_class_that_the_list_does_not_cover_stays_there(school):
    changes = school.players.compare(lines("4B: Noa Bea"))
    assert told(changes) == (["Bea 4B", "Noa 4B"], [], [])
    assert [each.player.school_class for each in changes.unsure] == ["4A"]
    assert told(school.players.compare(lines("5B: Bea"))) == (["Bea 5B"], [], [])
    assert told(school.players.compare(lines("5B: Bea Cai")))[1] == ["Bea 4A>5B", "Cai 4A>5B"]


def test_next_years_classes_can_come_one_file_at_a_time(school):
    eva = find(school, "Eva", "5A")
    for each in NEXT_YEAR[1], NEXT_YEAR[2], NEXT_YEAR[0]:
        school.players.follow_list(lines(each))
    assert register(school) == NEXT_YEAR
    assert find(school, "Eva", "6A").id == eva.id


def test_the_teacher_can_keep_a_leaver_and_tell_namesakes_apart(school):
    bea, dan = find(school, "Bea", "4A"), find(school, "Dan", "4A")
    entries = lines("4A: Ana Cai Noa", "4B: Bea")
    school.players.follow_list(entries, apart={bea.id}, staying={bea.id})
    assert register(school)[:2] == ["4A: Ana Bea Cai Noa", "4B: Bea"]
    assert told(school.players.compare(THIS_YEAR))[1] == ["Dan 4A>4A"]
    school.players.follow_list(THIS_YEAR)
    assert find(school, "Dan", "4A") == dan


def test_a_pupil_whose_name_was_corrected_is_still_known(school):
    school.players.change(find(school, "Bea", "4A").id, given="Beatriz")
    assert "Beatriz 4A>5A" in told(school.players.compare(lines(*NEXT_YEAR)))[1]


def test_adding_a_list_moves_nobody(school):
    school.players.add(lines("5A: Bea"))
    assert register(school)[:2] == ["4A: Ana Bea Cai Dan", "5A: Ana Bea Eva Fe Gil"]


def podiums(school, event):
    return [
        (prize.division.id, [(row.player.id, row.player.school_class) for row in prize.standings])
        for prize in school.rankings.prizes(event)
    ]


PLAN = Event(divisions=(Division("y", "8-9", ("4A",)), Division("o", "10-11", ("5A", "6A"))))


@pytest.mark.parametrize("new_event_first", [False, True])
def test_pupils_keep_their_results_and_past_podiums_stay(school, play, new_event_first):
    event = school.events.start(PLAN)
    for score, pupil in enumerate(school.players.all()):
        if pupil.kind == "pupil":
            school.rounds.save(pupil.id, play(score))
    before = podiums(school, event), school.rankings.classes(event)
    if new_event_first:
        school.events.start(PLAN)
    school.players.follow_list(lines(*NEXT_YEAR))
    assert (podiums(school, event), school.rankings.classes(event)) == before
    bea, this_year = find(school, "Bea", "5A"), school.events.start(PLAN)
    school.rounds.save(bea.id, play(1))
    assert podiums(school, this_year) == [("o", [(bea.id, "5A")])]
    assert len(school.rounds.of_player(bea.id)) == 2
    school.players.change(bea.id, school_class="6A")
    school.players.change(find(school, "Eva", "6A").id, division="8-9")
    assert podiums(school, this_year) == [("o", [(bea.id, "6A")])]
    assert podiums(school, event) == before[0]


def test_a_pupil_who_has_yet_to_play_changes_class_for_this_event_too(school, play):
    event = school.events.start(PLAN)
    school.rounds.save(find(school, "Cai", "4A").id, play(1))
    school.players.follow_list(lines(*NEXT_YEAR))
    divisions = [event.division_of(find(school, name, "5A")).id for name in ("Bea", "Cai")]
    assert divisions == ["o", "y"]
    cai = school.players.change(find(school, "Cai", "5A").id, school_class="6A")
    assert event.division_of(cai).id == "o"


@pytest.mark.parametrize("turn", [1, -1])
def test_a_pc_that_imports_the_later_list_afresh_has_the_same_pupils(school, pc, play, send, turn):
    b = pc("b")
    bea = find(school, "Bea", "4A")
    school.rounds.save(bea.id, play(5))
    school.players.follow_list(lines(*NEXT_YEAR))
    b.players.add(lines(NEXT_YEAR[2], "5A: Bea Cai Mar"))
    second = find(b, "Bea", "5A").id
    b.rounds.save(second, play(3))
    send(*(school, b)[::turn])
    send(*(b, school)[::turn])
    for each in school, b:
        assert register(each) == NEXT_YEAR
        table = each.rankings.table("duel", "3")
        assert [(row.player.given, row.score) for row in table] == [("Bea", (3,))]
        assert each.players.get(second) == each.players.get(bea.id)
    school.erase_player(bea.id)
    send(b, school)
    assert (school.rounds.count(), b"Bea" in school.store.path.read_bytes()) == (0, False)


def test_a_try_granted_under_a_second_id_is_the_pupils(school, pc, play, send):
    b, event = pc("b"), school.events.start(Event(tries=1))
    b.events.start(Event())
    second = b.players.add_one(*lines("5A: Bea")).id
    b.store.correct(("grant", second, "one-more", event.id))
    bea = school.players.change(find(school, "Bea", "4A").id, school_class="5A")
    send(b, school)
    assert school.rounds.tries_left(bea.id, "duel") == 2
    assert [school.rounds.save(bea.id, play(n)).status for n in (1, 2)] == ["counted"] * 2


def test_a_namesake_who_joins_a_class_that_a_pupil_passed_through_is_someone_else(school, pc, send):
    b, bea = pc("b"), find(school, "Bea", "4A")
    for school_class in "5A", "6A":
        school.players.change(bea.id, school_class=school_class)
    b.players.add(lines("5A: Bea"))
    send(b, school)
    assert find(school, "Bea", "5A").id != find(school, "Bea", "6A").id
