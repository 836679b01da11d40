"""Setting up: the class list, the event, its divisions and its word lists."""

from dataclasses import replace

import pytest

from game import i18n
from game.desk.event import planning
from game.desk.event.divisions import A_SKILL
from game.desk.event.event_form import EventForm
from game.desk.home import Desk
from game.desk.pupils.class_lists import ClassListPreview
from game.school.model import OPEN_EVENT
from game.school.rules import school_years
from game.shell.entry.welcome import Welcome
from game.shell.play.word_source import SchoolWords
from game.shell.turn import Turn


def test_keys_alone_lead_from_a_dropped_list_to_a_locked_kiosk(teacher):
    assert teacher.screen.focus == "pupils"
    teacher.drop(teacher.file("a.csv", "Name,Class\nAna Vidal,1 ESO\nBrais Roca,1 ESO\n"))
    assert "2 pupils · 1 class · 2 are new here" in teacher.reads()
    teacher.press("enter", "left", "enter")
    teacher.sees(EventForm)
    teacher.press("enter", "enter", "enter")
    teacher.sees(Welcome)
    assert teacher.arcade.kiosk and teacher.school.settings.get("kiosk") is True


def test_only_names_and_classes_reach_the_disk_and_nobody_comes_twice(ready):
    ready.pick_list("item:pupils.csv")
    assert "6 pupils · 3 classes · 0 are new here" in ready.reads()
    ready.click("import", "ok", "back")
    assert ready.sees(Desk).state.pupils == 6
    files = (path for path in ready.school.folder.rglob("*") if path.is_file())
    stored = b"".join(path.read_bytes() for path in files if path.stat().st_size > 1)
    assert b"Otero" in stored and b"600111" not in stored


def test_an_unclear_list_is_corrected_in_the_preview(teacher):
    teacher.drop(teacher.file("a.csv", "Nombre;Nombre;Clase\nEva Vidal;Ana Roca;3A\n"))
    assert "Column 2 (“Nombre”) may hold the name" in teacher.reads()
    teacher.click("import", "choice:IGNORE", "column:0", "choice:IGNORE")
    assert "Choose the column" in teacher.reads() and not teacher.widget("import").enabled
    teacher.click("column:1", "choice:FULL_NAME", "import", "cancel")
    teacher.sees(Desk)
    assert [p.name for p in teacher.school.players.in_class("3A")] == ["Ana Roca"]
    assert teacher.arcade.event.id == OPEN_EVENT


def test_leaving_the_preview_or_a_bad_file_changes_nothing(teacher):
    teacher.drop(teacher.file("a.csv", "Name,Class\nAna Vidal,3A\n"))
    teacher.press("escape")
    teacher.drop(teacher.file("empty.csv", ""))
    assert "There are no pupils in empty.csv" in teacher.reads()
    assert teacher.school.players.classes() == []


def test_lists_dropped_together_are_previewed_in_turn_and_join_their_divisions(ready):
    lists = [ready.file(f"{n}.csv", f"Name,Class\nZoe Mas,{n} Bach\n") for n in (1, 2)]
    ready.drop(*lists)
    ready.click("import")
    assert ready.sees(ClassListPreview).paths[0].name == "2.csv"
    ready.click("import", "ok")
    ready.sees(Desk)
    assert ready.arcade.event.divisions[-1].classes == ("1 Bach", "2 Bach")


def test_a_new_event_suits_a_queue(ready):
    event = ready.arcade.event
    assert (event.modes, event.tries, event.turn_seconds) == ({"duel": ("contest",)}, 1, 180)
    assert not event.guests and not event.builtins
    assert [(d.age_band, d.classes) for d in event.divisions] == [
        ("8-9", ("3º Primaria", "4º Primaria")),
        ("12-14", ("2º ESO",)),
    ]


def test_an_age_groups_contest_can_be_a_skill(ready):
    ready.click("event", "divisions", "option:duel:level", f"choice:{A_SKILL}")
    ready.click("skill:add-fractions")
    assert "Fractions with the same denominator" in ready.reads()
    ready.click("done")
    ready.press("escape")
    assert ready.arcade.event.divisions[0].options["duel"] == {"level": "add-fractions"}


def test_every_setting_is_kept_and_applied_even_after_escape(ready):
    ready.click("event", "more", "language", "choice:gl")
    before = ready.arcade.event
    ready.click("sound", "reduced_motion", "guests", "builtins", "aliases", "flag", "flag:pt")
    ready.retype("welcome", "Ola!")
    ready.retype("school", "CEIP Mar")
    ready.press("escape")
    ready.click("tries", "choice:2", "turn", "choice:120", "pcs", "choice:27")
    ready.click("games", "mode:mines:practice", "done")
    ready.retype("name", "Día de π")
    ready.press("escape")
    assert ready.arcade.event == replace(
        before, name="Día de π", welcome="Ola!", language="gl", flag="pt", tries=2,
        turn_seconds=120, modes={"duel": ("contest",), "mines": ("practice",)}, sound=False,
        reduced_motion=True, guests=True, builtins=True, aliases=True, school_name="CEIP Mar",
        pcs=27,
    )  # fmt: skip
    assert (ready.app.sound.muted, ready.app.reduced_motion, i18n.language()) == (True, True, "gl")


def test_what_was_left_at_its_default_follows_the_language(ready):
    ready.click("event", "games", "mode:words:contest", "done")
    ready.click("divisions", "option:words:language", "choice:ca", "done", "more")
    ready.retype("welcome", "Mine")
    ready.click("language", "choice:gl", "done")
    assert ready.widget("name").typed.text == "Día Mundial das Matemáticas"
    event = ready.arcade.event
    assert (event.name, event.welcome, event.flag) == (
        "Día Mundial das Matemáticas",
        "Mine",
        "es-ga",
    )
    assert [d.options["words"]["language"] for d in event.divisions] == ["ca", "gl"]


def test_a_teacher_who_is_called_away_is_locked_out_late_and_loses_nothing(ready):
    ready.arcade.set_kiosk(True)
    ready.click("event")
    ready.retype("name", "Half a na")
    ready.wait(175)
    ready.sees(EventForm)
    ready.wait(20)
    ready.sees(Welcome)
    assert ready.arcade.event.name == "Half a na"


def test_the_last_open_mode_cannot_be_closed(ready):
    ready.click("event", "games", "mode:duel:contest")
    assert "One mode must stay open" in ready.reads()
    ready.click("mode:words:classic", "mode:duel:contest")
    assert ready.arcade.event.modes == {"words": ("classic",)}


def test_the_estimate_follows_the_pcs_and_the_turn(ready):
    event, duel = ready.arcade.event, [ready.arcade.games["duel"]]
    # A hundred pupils at each PC: 85 + 15 s each, or 180 + 42 + 15 s.
    assert planning.day_minutes(event, duel, 300, 3) == (170, 395)
    assert planning.day_minutes(replace(event, turn_seconds=0, tries=2), duel, 300, 3) == (310, 0)
    ready.click("event")
    assert "6 pupils on 1 PC need about 10 min" in ready.reads()
    ready.click("pcs", "choice:3")
    assert "6 pupils on 3 PCs need about 5 min" in ready.reads()


def test_a_rehearsal_costs_nothing_and_can_be_gone_back_to(ready):
    rehearsal = ready.arcade.event
    ready.record("Ana", 20)
    ready.click("event", "events", "afresh", "yes")
    day = ready.arcade.event
    assert day.id != rehearsal.id and replace(day, id=rehearsal.id) == rehearsal
    assert ready.sees(Desk).state.played == 0
    assert ready.school.rounds.tries_left(ready.pupil("Ana").id, "duel") == 1
    ready.click("event", "events", "event:1")
    assert ready.arcade.event == rehearsal and ready.sees(Desk).state.played == 1
    ready.click("event", "events", "event:0", "event", "new")
    ready.sees(EventForm)
    assert len(ready.school.events.all()) == 4


@pytest.mark.parametrize(
    ("band", "names"),
    [
        ("6-7", ["1A", "2º EP", "Infantil 5 años", "Year 2", "1r B", "Primero A", "Reception"]),
        ("8-9", ["3º Primaria", "4t", "Year 4", "Y5", "3EP-B", "Grade 3", "2026/27 4º B"]),
        ("10-11", ["5è", "6è B", "Sexto", "5º E.P.", "Year 6", "Cinquè A", "6B"]),
        ("12-14", ["1 ESO", "1ESOA", "2n ESO B", "ESO-3", "3º E.S.O. C", "Year 9", "Segundo ESO"]),
        ("15-17", ["4º ESO", "1º Bach", "2BAT", "1r Batxillerat", "Year 12", "CFGM", "1º Bac A"]),
        ("", ["Delfines", "Aula 12", "A", "2026"]),
    ],
)
def test_a_class_name_gives_its_age(band, names):
    assert {name: school_years.age_band(name, "primary") for name in names} == dict.fromkeys(
        names, band
    )


@pytest.mark.parametrize(
    ("classes", "stage"),
    [
        (["1A", "6B"], "primary"),
        (["3A", "1 ESO"], "primary"),
        (["1A", "4B", "1 Bach"], "secondary"),
        (["1A", "5º Primaria"], "secondary"),
        (["7A", "11C"], "years"),
    ],
)
def test_bare_classes_are_read_by_the_company_they_keep(classes, stage):
    assert school_years.likely_stage(classes) == stage


def test_the_grouping_is_corrected_and_its_options_reach_the_pupils(teacher):
    teacher.set_up("Name,Class\nAna Vidal,1A\nBrais Roca,2B\nCarla Puig,Owls\n")
    assert teacher.screen.focus == "event"
    teacher.click("event", "games", "mode:words:contest", "done", "divisions")
    assert "1 class has no age group: Owls" in teacher.reads()
    teacher.click("suggest", "choice:secondary", "ok", "band:10-11", "class:Owls", "class:1A")
    teacher.click("option:duel:level", "choice:1", "option:words:language", "choice:ca")
    teacher.click("band:12-14", "class:2B", "done")
    assert planning.bands_of(teacher.arcade.event) == {"1A": "10-11", "Owls": "10-11"}
    turn, games = (
        Turn(teacher.school, teacher.app.worker, teacher.pupil("Carla")),
        teacher.arcade.games,
    )
    assert turn.options(games["duel"], "contest") == {"level": "1"}
    assert turn.options(games["words"], "contest") == {"language": "ca", "length": "5"}


def test_a_copy_carries_the_event_its_pupils_and_the_word_lists(ready, new_pc):
    (ready.school.folder / "Gallego.txt").write_text("lobo cabra coello\n", "utf-8")
    (ready.school.folder / "Catalan.txt").write_text(
        "casa playa camino\nsol playa camino\n", "utf-8"
    )
    ready.file("mine.txt", "gato perro conejo\n")
    ready.click("event", "games", "word-lists", "pick:es", "item:mine.txt", "use")
    ready.files("copy", "save")
    assert "A word list was left out. Catalan.txt" in ready.reads()
    (path,) = ready.stick.glob("*.recreo")
    other = new_pc("second")
    other.click("event", "new", "done")
    other.files("choose", f"item:{path.name}", "open", "event:0")
    other.home()
    assert other.arcade.event == ready.arcade.event
    assert other.sees(Desk).state.pupils == 6 and other.next_step == "play"
    library = SchoolWords(other.school)
    assert (library.answers("gl", 4), library.answers("es", 5)) == (["lobo"], ["perro"])


def test_a_list_in_the_data_folder_gives_way_but_is_never_deleted(teacher):
    def answers():
        return SchoolWords(teacher.school).answers("es", 4)

    ours, folder = answers(), teacher.school.folder
    (folder / "Castellano.txt").write_text("pato tigre jirafa\n", "utf-8")
    teacher.click("event", "word-lists")
    teacher.drop(teacher.file("bad.txt", "gato perro conejo\npato ave jirafa\n"))
    teacher.click("choice:es")
    assert "bad.txt, line 2" in teacher.reads() and answers() == ["pato"]
    teacher.click("cancel")
    teacher.drop(teacher.file("good.txt", "gato perro conejo\n"))
    teacher.click("choice:es", "use")
    assert answers() == ["gato"]
    teacher.click("remove:es", "yes")
    assert answers() == ours
    assert (folder / "Castellano.txt.old1").read_text("utf-8") == "pato tigre jirafa\n"
