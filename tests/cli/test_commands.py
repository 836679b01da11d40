"""Each command, run as a person or a script would run it."""

import gzip
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import openpyxl
import pygame
import pytest

from game import __version__
from game.cli.main import parser
from game.refusal import Refusal
from game.school.model import Entry, Event
from game.school.school import School
from game.school.sharing.exchange import merge

COMMANDS = [
    ["check"], ["words", "f"], ["history"], ["pin"], ["roster", "f"],
    ["export", "f"], ["merge", "f", "g"], ["report", "f"], ["questions", "f"],
]  # fmt: skip


def test_version(recreo):
    done = recreo("--version")
    assert (done.returncode, done.stdout) == (0, f"recreo {__version__}\n")


def test_help_names_every_option_and_command(recreo):
    done = recreo("--help")
    options = ["--windowed", "--size", "--display", "--lang", "--seed", "--kiosk", "--data-dir"]
    assert done.returncode == 0
    assert set(options + [command[0] for command in COMMANDS]) <= set(done.stdout.split())


@pytest.mark.parametrize("command", [[], *COMMANDS], ids=str)
def test_the_data_folder_may_come_before_or_after_any_command(command):
    option = ["--data-dir", "aula 2"]
    for words in (option + command, command[:1] + option + command[1:], command + option):
        assert str(parser().parse_args(words).data_dir) == "aula 2"


@pytest.mark.parametrize(
    "words",
    [
        "--size 100x100", "--size 800", "--size 99999x99999", "--size -800x600", "--lang fr",
        "--seed many", "--display first", "--wind", "dance", "words", "merge", "history extra",
        "check --report", "--data-dir",
    ],
)  # fmt: skip
def test_a_wrong_argument_is_refused(words):
    with pytest.raises(Refusal, match="--help"):
        parser().parse_args(words.split())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--size 100x100", "640x480"),
        ("words absent.txt", "absent.txt"),
        ("words bad.txt", "bad.txt, line 2"),
        ("words temporary", "temporary"),
        ("roster absent.csv", "absent.csv"),
        ("merge bad.txt", "bad.txt"),
        ("report results.doc", ".xlsx"),
        ("export bad.txt/results.recreo", "results.recreo"),
        ("export out.recreo --data-dir absent", "no data folder"),
        ("report out.csv --data-dir absent", "no data folder"),
        ("history --data-dir bad.txt", "it is a file"),
        ("--data-dir bad.txt", "it is a file"),
        ("check --report bad.txt/report.txt", "bad.txt"),
        ("pin", "4 to 12 digits"),
    ],
)
def test_a_refusal_is_one_message_that_names_the_cause(refused, tmp_path, words, cause):
    (tmp_path / "bad.txt").write_text("casa playa camino\nsol playa camino\n")
    assert cause in refused(*words.split())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("variables", [{}, {"DISPLAY": "unusable"}])
def test_with_no_display_it_says_so_in_one_line(refused, variables):
    assert refused(**variables) == "There is no display to open a window on."


def test_messages_follow_the_system_unless_a_language_is_given(refused):
    english, spanish = refused("pin"), refused("pin", LANGUAGE="es")
    assert "dígitos" in spanish or "cifras" in spanish
    assert refused("pin", "--lang", "es") == spanish
    assert refused("--lang", "en", "pin", LANGUAGE="es") == english


def test_words_prints_a_list_in_utf8_whatever_the_code_page(recreo, tmp_path):
    (tmp_path / "lista.txt").write_text("NIÑO Árbol camino\r\n", "utf-16")
    done = recreo("words", "lista.txt", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout) == (0, "niño\tárbol\tcamino\n")


def test_questions_prints_them_in_utf8_and_names_what_it_left_out(recreo, tmp_path):
    (tmp_path / "tema.txt").write_text("¿Río?\na) Teide\nb) Miño *\n\n¿Mar?\n", "cp850")
    done = recreo("questions", "tema.txt", "--encoding", "cp850", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout) == (0, "¿Río?\tMiño\tTeide\n")
    assert done.stderr == "Line 5: left out “¿Mar?”. It has no right answer.\n"


def test_history_reads_beside_an_open_arcade(recreo, played):
    with School(played):
        done = recreo("history", "--data-dir", played)
    rows = sorted(line.split("\t") for line in done.stdout.splitlines())
    assert [(tries, word, player) for tries, _date, word, player in rows] == [
        ("2", "árbol", "Programador Total"),
        ("gave up", "niñas", "Programador Total"),
    ]


def test_history_of_a_new_folder_is_empty_and_makes_nothing(recreo, tmp_path):
    done = recreo("history", "--data-dir", "new")
    assert (done.returncode, done.stdout, (tmp_path / "new").exists()) == (0, "", False)


def test_pin_sets_and_resets_and_a_bad_one_changes_nothing(recreo, refused, played):
    for typed in ("1111\n", "\ufeff2580 \r\n"):  # the second is how Windows shells pipe it
        assert recreo("pin", "--data-dir", played, typed=typed).stdout == "The PIN is set.\n"
    refused("pin", "--data-dir", played, typed="abcd\n")
    with School(played) as school:
        school.pin.check("2580")
        with pytest.raises(Refusal):
            school.pin.check("1111")


def test_a_command_that_writes_waits_for_the_arcade_to_close(refused, played):
    with School(played):
        assert "already open" in refused("pin", "--data-dir", played, typed="2580\n")


def test_roster_adds_each_pupil_once_and_a_dry_run_adds_none(recreo, tmp_path):
    (tmp_path / "clase.csv").write_text("Nombre;Clase\nIñaki Muñoz;5A\nUxía Souto;5B\n", "cp1252")
    command = ("roster", "clase.csv", "--data-dir", "data")
    assert recreo(*command, "--dry-run").stdout == "Iñaki Muñoz\t5A\nUxía Souto\t5B\n"
    assert not (tmp_path / "data").exists()
    assert recreo(*command).stdout == "Pupils added: 2. Already here: 0.\n"
    assert recreo(*command).stdout == "Pupils added: 0. Already here: 2.\n"


def test_export_then_merge_brings_each_round_once(recreo, played):
    assert recreo("export", "pc1.recreo", "--data-dir", played).returncode == 0
    done = recreo("merge", "pc1.recreo", "pc1.recreo", "--data-dir", "teacher")
    assert done.stdout == "pc1.recreo: 2 new rounds\npc1.recreo: 0 new rounds\n"
    assert "árbol" in recreo("history", "--data-dir", "teacher").stdout


def test_merge_goes_on_past_a_bad_file_and_warns_of_another_event(recreo, played, tmp_path):
    recreo("export", "good", "--data-dir", played)
    (tmp_path / "bad").write_text("hello")
    with School(tmp_path / "teacher") as school:
        school.events.start(Event())
    done = recreo("merge", "bad", "good", "absent", "--data-dir", "teacher")
    assert (done.returncode, done.stdout) == (2, "good: 2 new rounds\n")
    bad, warning, absent = done.stderr.splitlines()
    assert bad.startswith("recreo: bad is not") and absent.startswith("recreo: absent could not")
    assert warning.startswith("good: 2 rounds belong to another event")


def test_export_packs_the_word_lists_even_beside_an_open_arcade(recreo, played, tmp_path):
    def carry(words):
        (played / "Castellano.txt").write_text(words)
        done = recreo("export", "day.bin", "--data-dir", played)
        assert done.returncode == 0 and "left out. Catalan.txt" in done.stderr
        with School(tmp_path / "other") as other:
            merge(other, tmp_path / "day.bin")
            return other.events.word_lists()["es"].split()[0]

    (played / "Catalan.txt").write_text("casa playa camino\nsol playa camino\n")
    assert carry("pato tigre jirafa\n") == "pato"
    assert carry("gato perro conejo\n") == "gato"
    with School(played):
        assert carry("casa playa camino\n") == "casa"


def test_report_writes_a_workbook_or_a_csv(recreo, played, tmp_path):
    for name in ("informe.xlsx", "informe.csv"):
        assert recreo("report", name, "--data-dir", played).stdout == f"Saved as {name}\n"
    book = openpyxl.load_workbook(tmp_path / "informe.xlsx")
    assert any("Programador Total" in row for sheet in book for row in sheet.values)
    assert "Programador Total" in (tmp_path / "informe.csv").read_text("utf-8-sig")


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_commands_that_read_change_no_byte_of_a_version_1_folder(recreo, tmp_path):
    samples, old = Path(__file__).parents[1] / "school/storage/version_1", tmp_path / "old"
    old.mkdir()
    database = gzip.decompress((samples / "recreo.sqlite3.gz").read_bytes())
    (old / "recreo.sqlite3").write_bytes(database)
    shutil.copy(samples / "HistoricodeJugadas", old)
    (old / "Castellano.txt").write_text("pato tigre jirafa\n")
    before = everything_in(old)
    assert "árbol" in recreo("history", "--data-dir", old).stdout
    for command in ("export", "day.recreo"), ("report", "day.csv"):
        done = recreo(*command, "--data-dir", old)
        assert (done.returncode, done.stderr) == (0, "")
    assert everything_in(old) == before
    assert len((tmp_path / "day.csv").read_text("utf-8").splitlines()) == 6
    assert recreo("merge", "day.recreo", "--data-dir", "new").stdout == "day.recreo: 5 new rounds\n"


# SQLite waits five seconds for a lock, which a test need not sit through.
IMPATIENT = (
    "import functools, sqlite3\nsqlite3.connect = functools.partial(sqlite3.connect, timeout=0.1)"
)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("nothing", "no saved results"),
        ("only backups", "is gone"),
        ("ruined", "is damaged"),
        ("one round spoilt", "is damaged"),
        ("unreadable", "could not be read"),
        ("locked", "has locked"),
    ],
)
def test_export_and_report_refuse_a_database_that_they_cannot_read_whole(
    refused, played, tmp_path, trouble, cause
):
    database = played / "recreo.sqlite3"
    with School(played) as school:
        school.upkeep()
    if trouble in ("nothing", "only backups", "unreadable"):
        database.unlink()
    if trouble == "nothing":
        shutil.rmtree(played / "backups")
    elif trouble == "unreadable":
        database.mkdir()  # permissions would not stop root
        (database / "inside").touch()
    elif trouble == "ruined":
        database.write_bytes(b"ruined")
    elif trouble == "one round spoilt":
        database.write_bytes(database.read_bytes().replace(b'"guesses":[', b'"guesses":?', 1))
    (tmp_path / "out").mkdir()
    for name in "day.recreo", "day.csv":
        (tmp_path / "out" / name).write_text("yesterday's")
    before = everything_in(tmp_path / "out")
    with closing(sqlite3.connect(database if trouble == "locked" else ":memory:")) as other:
        other.execute("BEGIN EXCLUSIVE")
        commands = [("export", "out/day.recreo"), ("report", "out/day.csv")]
        for command in commands + [("history",)] * (trouble in ("locked", "unreadable")):
            assert cause in refused(*command, "--data-dir", played, first=IMPATIENT)
    assert everything_in(tmp_path / "out") == before


@pytest.mark.parametrize("command", ["export", "report"])
def test_a_file_that_is_written_over_is_kept_and_named(recreo, played, tmp_path, command):
    (tmp_path / "pupils.csv").write_text("Ana;1A")
    done = recreo(command, "pupils.csv", "--data-dir", played)
    assert (done.returncode, done.stdout) == (0, "Saved as pupils.csv\n")
    assert "kept as pupils (1).csv" in done.stderr
    assert (tmp_path / "pupils (1).csv").read_text() == "Ana;1A"
    assert recreo(command, "pupils.csv", "--data-dir", played).stderr == ""
    assert len(list(tmp_path.glob("pupils*"))) == 2


def test_a_report_replaces_its_last_edition_unless_that_held_more(recreo, played, tmp_path):
    for _edition in range(2):
        assert recreo("report", "day.xlsx", "--data-dir", played).stderr == ""
    School(tmp_path / "empty").close()
    assert "kept as day (1).xlsx" in recreo("report", "day.xlsx", "--data-dir", "empty").stderr


def test_merge_deletes_nothing_unless_given_erasures(recreo, played, tmp_path):
    with School(played) as school:
        ana = school.players.add_one(Entry("Ana", "Paz", "1A"))
        for each in school.rounds.all():
            school.rounds.move(each.id, ana.id)
    recreo("export", "before", "--data-dir", played)
    recreo("merge", "before", "--data-dir", "teacher")
    with School(played) as school:
        school.erase_player(ana.id)
    recreo("export", "after", "--data-dir", played)
    for flags in [], ["--no-erasures"]:
        done = recreo("merge", *flags, "after", "--data-dir", "teacher")
        assert (done.returncode, done.stdout) == (0, "after: 0 new rounds\n")
        assert "2 rounds, Ana Paz" in done.stderr and "--erasures" in done.stderr
    assert "árbol" in recreo("history", "--data-dir", "teacher").stdout
    assert "2 rounds" in recreo("merge", "--erasures", "after", "--data-dir", "teacher").stderr
    assert recreo("history", "--data-dir", "teacher").stdout == ""


def test_roster_follows_a_later_list_and_questions_an_earlier_one(recreo, refused, tmp_path):
    for year, names in (4, "Ana Bea Cai Dan Eva"), (5, "Ana Bea Cai Dan Fe"):
        rows = "".join(f"{name},Paz,{year}A\n" for name in names.split())
        (tmp_path / f"{year}.csv").write_text(f"First name,Surname,Class\n{rows}")
    recreo("roster", "4.csv", "--data-dir=a")
    assert recreo("roster", "5.csv", "--data-dir=a").stdout == (
        "Pupils added: 1. Already here: 4. 4 pupils changed class. 1 pupil has left.\n"
    )
    assert "last year's list? To go ahead, add --yes." in refused("roster", "4.csv", "--data-dir=a")
    with School(tmp_path / "a") as school:
        assert (school.players.classes(), school.players.count().pupils) == (["5A"], 5)
    assert "5 pupils changed class" in recreo("roster", "4.csv", "--data-dir=a", "--yes").stdout


def test_merge_claims_no_round_that_it_could_not_save(recreo, refused, played):
    recreo("export", "day", "--data-dir", played)
    disk_fills = """
from game.school.sharing import exchange
from game.school.storage.store import Store
def merge(school, *arguments, real=exchange.merge, **options):
    school.store.recover(OSError())
    Store.retry = lambda store: False
    return real(school, *arguments, **options)
exchange.merge = merge"""
    assert "Nothing can be saved" in refused("merge", "day", "--data-dir", "new", first=disk_fills)


def test_check_passes_and_leaves_only_what_was_asked_for(recreo, tmp_path):
    done = recreo("check", "--report", "out/report.txt", "--shots", "out/shots")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "PASSED"), done
    assert (tmp_path / "out/report.txt").read_text("utf-8") == done.stdout
    assert pygame.image.load(tmp_path / "out/shots/mines-contest-results.png").size == (1280, 720)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "temporary"]
    assert not list((tmp_path / "temporary").iterdir())


@pytest.mark.parametrize(
    ("fault", "step"),
    [
        ("from game.shell.lobby import Lobby\nLobby.paint = lambda *_: 1 / 0", "log in"),
        ("from game.school.rounds import Rounds\nRounds.count = lambda *_: 0", "duel classic"),
    ],
    ids=["a broken scene", "a round that is not saved"],
)
def test_check_fails_when_something_is_broken(recreo, tmp_path, fault, step):
    (tmp_path / "notes.txt").write_text("mine")
    done = recreo("check", "--data-dir", "kept", "--report", "notes.txt", first=fault)
    assert (tmp_path / "notes (1).txt").read_text() == "mine"
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "FAILED")
    assert f"FAIL {step}\n" in done.stdout
    assert (tmp_path / "kept" / "recreo.sqlite3").exists()
