"""A second class list at the desk, used rightly and wrongly."""

import pytest

from game.desk.pupils.list_pages import ListChangesPage

THIS_YEAR = ["4A: Ana Bea Cai Dan", "5A: Eva Fe Gil Hugo", "6A: Ian Jon Kai"]
NEXT_YEAR = ["4A: Lu Mar Noa", "5A: Ana Bea Cai Dan", "6A: Eva Fe Gil Hugo"]


def as_file(teacher, classes, name="list.csv"):
    parts = [each.partition(": ") for each in classes]
    rows = [f"{given} Paz;{group}" for group, _, names in parts for given in names.split()]
    return teacher.file(name, "\n".join(["Name;Class", *rows]))


def register(teacher):
    players = teacher.school.players
    return [f"{c}: {' '.join(p.given for p in players.in_class(c))}" for c in players.classes()]


def changes(teacher, classes):
    teacher.home()
    teacher.drop(as_file(teacher, classes))
    teacher.click("import")
    teacher.sees(ListChangesPage)
    return teacher.reads()


@pytest.fixture
def teacher(teacher):
    teacher.drop(as_file(teacher, THIS_YEAR))
    teacher.click("import", "yes", "done")
    return teacher


def test_next_years_list_shows_its_changes_and_then_moves_everyone_up(teacher):
    ana = teacher.pupil("Ana")
    teacher.record("Ana", 9)
    text = changes(teacher, NEXT_YEAR)
    for words in ("New: 3", "Changing class: 8", "Leaving: 3", "Ana Paz", "From 4A to 5A"):
        assert words in text
    teacher.click("tab:new")
    assert "Noa Paz" in teacher.reads()
    teacher.click("tab:left")
    assert "Kai Paz" in teacher.reads()
    assert register(teacher) == THIS_YEAR
    teacher.click("import")
    assert "8 pupils changed class. 3 pupils have left." in teacher.reads()
    assert "end last year's event" in teacher.reads()
    assert register(teacher) == NEXT_YEAR
    assert teacher.pupil("Ana").id == ana.id and len(teacher.school.rounds.of_player(ana.id)) == 1
    teacher.click("ok")
    assert "pupils" in teacher.names()


def test_a_double_click_does_not_pass_the_changes_by(teacher):
    teacher.drop(as_file(teacher, NEXT_YEAR))
    teacher.double_click("import")
    teacher.sees(ListChangesPage)
    teacher.home()
    assert register(teacher) == THIS_YEAR


def test_the_same_list_twice_changes_nothing(teacher):
    teacher.drop(as_file(teacher, THIS_YEAR))
    teacher.click("import")
    assert "0 pupils added" in teacher.reads() and register(teacher) == THIS_YEAR


def test_one_class_alone_leaves_the_others_unless_it_is_the_whole_school(teacher):
    text = changes(teacher, ["4A: Ana Bea Cai Noa"])
    assert "Leaving: 1" in text and "left as they are: 5A, 6A" in text
    teacher.click("whole-school")
    assert "Leaving: 8" in teacher.reads()
    teacher.click("whole-school", "import")
    assert register(teacher) == ["4A: Ana Bea Cai Noa", *THIS_YEAR[1:]]


def test_leavers_can_be_kept_one_by_one_or_all_at_once(teacher):
    changes(teacher, NEXT_YEAR)
    teacher.click("tab:left", "keep-all", f"leaver:{teacher.pupil('Ian').id}", "import")
    assert register(teacher)[2] == "6A: Eva Fe Gil Hugo Jon Kai"


@pytest.mark.parametrize("names", [("4A", "5A", "6A"), ("Otters", "Herons", "Owls")])
def test_last_years_list_is_questioned_and_the_right_one_undoes_it(new_pc, names):
    teacher = new_pc("other")
    old, new = (
        [name + each[2:] for name, each in zip(names, year, strict=True)]
        for year in (THIS_YEAR, NEXT_YEAR)
    )
    teacher.drop(as_file(teacher, old))
    teacher.click("import", "yes", "done")
    assert "last year" not in changes(teacher, new)
    teacher.click("import", "ok")
    before = {p.id: p.school_class for p in teacher.school.players.all() if not p.left}
    assert "Is this last year's list?" in changes(teacher, old)
    teacher.press("enter", "enter")
    assert register(teacher) == sorted(new)
    teacher.click("import", "yes", "ok")
    assert register(teacher) == sorted(old)
    changes(teacher, new)
    teacher.click("import")
    teacher.click(*["yes"] * ("yes" in teacher.names()))
    assert {p.id: p.school_class for p in teacher.school.players.all() if not p.left} == before


def test_another_schools_list_is_questioned(teacher):
    assert "Is it the right one" in changes(teacher, ["4A: Pau Quim Rut"])


@pytest.mark.parametrize(
    ("choice", "classes"),
    [
        ("move", ["4A: Bea Cai Dan", "4B: Ana Noa"]),
        ("stay", ["4A: Ana Bea Cai Dan", "4B: Noa"]),
        ("namesake", ["4A: Ana Bea Cai Dan", "4B: Ana Noa"]),
    ],
)
def test_a_name_in_another_class_is_a_move_a_slip_or_a_namesake(teacher, choice, classes):
    move = f"move:{teacher.pupil('Ana').id}"
    changes(teacher, ["4A: Bea Cai Dan", "4B: Ana Noa"])
    teacher.click(move, "choice:stay", move, f"choice:{choice}")
    if choice == "namesake":  # then the list of 4A lacks ours
        teacher.click("tab:left", f"leaver:{teacher.pupil('Ana').id}")
    teacher.click("import")
    assert register(teacher)[:2] == classes
    assert teacher.arcade.event.division_of_class("4B").age_band == "8-9"


def test_a_lone_namesake_in_another_class_is_a_second_pupil_and_the_teacher_is_told(teacher):
    teacher.drop(as_file(teacher, ["4B: Ana Noa"], "4B.csv"))
    teacher.click("import")
    assert "the name of Ana Paz" in teacher.reads()
    assert register(teacher)[:2] == ["4A: Ana Bea Cai Dan", "4B: Ana Noa"]


def test_namesakes_in_lists_that_are_dropped_together_cost_no_question(new_pc):
    teacher, classes = new_pc("other"), ["3A: Ana Bea", "3B: Ana Cai"]
    teacher.drop(*(as_file(teacher, [each], f"{each[:2]}.csv") for each in classes))
    teacher.click("import", "import", "cancel")
    assert register(teacher) == classes


def test_a_list_with_no_classes_takes_nobody_out_of_theirs(teacher):
    teacher.drop(teacher.file("names.csv", "Name\nAna Paz\nEva Paz\n"))
    teacher.click("import")
    assert "Changing class: 0" in teacher.reads()
    teacher.click("import")
    assert register(teacher) == THIS_YEAR
