"""Nothing is destroyed that the teacher has not seen and agreed to."""

import os
from functools import partial
from pathlib import Path

import pytest

from game.refusal import Refusal
from game.school.model import Event
from game.school.saving import saving
from game.school.sharing.exchange import export, merge
from game.school.sharing.intake import HeldBack
from game.school.storage import backups, files, merging
from game.school.storage.row_format import Erased

CLASS = ("Ana Gómez/1A", "Bea Ruiz/1A")


def played(school):
    return sorted(
        (school.players.get(saved.player).given, saved.play.score[0])
        for saved in school.rounds.all()
    )


@pytest.fixture
def pair(pc, play, enrol, send):
    """Two PCs that share an event, two pupils and Ana's round."""
    a, b = pc("a"), pc("b")
    a.events.start(Event(name="Fair"))
    a.rounds.save(enrol(a, *CLASS)[0], play(1))
    send(a, b)
    a.upkeep()
    return a, b


def test_erasing_everything_clears_this_pc_and_travels_nowhere(
    pair, pc, play, enrol, send, contents
):
    a, b = pair
    b.pin.set("2468")
    b.settings.set("kiosk", True)
    b.settings.set("link", "station")
    b.events.set_word_list("es", "zurrón")
    b.players.change("progra02", given="Zenobia")
    b.erase_everything()
    assert contents(b) == contents(pc("new"))
    stored = b"".join(path.read_bytes() for path in b.folder.rglob("*.sqlite3"))
    assert not any(text.encode() in stored for text in ("Gómez", "zurrón", "Zenobia", "Fair"))
    assert (b.pin.is_set, b.settings.get("kiosk"), b.settings.get("link")) == (True, True, None)
    b.rounds.save(enrol(b, *CLASS)[1], play(2))
    before = backups.newest_first(a.folder)
    merged = send(b, a, erasures=True)
    assert (merged.rounds, merged.players, merged.matched, merged.held) == (1, 0, 2, HeldBack())
    assert played(a) == [("Ana", 1), ("Bea", 2)]
    assert backups.newest_first(a.folder) == before != []


@pytest.mark.parametrize("everywhere", [False, True])
def test_a_pc_that_erased_and_imported_again_takes_the_others_rounds(
    pair, play, enrol, send, everywhere
):
    a, b = pair
    a.erase_everything(everywhere)
    enrol(a, *CLASS)
    b.rounds.save(b.players.in_class("1A")[1].id, play(2))
    assert (send(b, a).rounds, a.players.count().pupils) == (2, 2)
    assert played(a) == [("Ana", 1), ("Bea", 2)]


@pytest.mark.parametrize("erasures", [False, True])
@pytest.mark.parametrize("erase", ["everything", "each pupil"])
def test_a_rehearsal_that_was_erased_takes_nothing_from_the_real_contest(
    pc, play, enrol, send, files, erase, erasures
):
    rehearsal, real = pc("a"), pc("b")
    for school in rehearsal, real:
        school.rounds.save(enrol(school, *CLASS)[0], play(1))
        school.upkeep()
    for pupil in rehearsal.players.in_class("1A") if erase == "each pupil" else ():
        rehearsal.erase_player(pupil.id)
    if erase == "everything":
        rehearsal.erase_everything(everywhere=True)
    before = files(real.folder / "backups")
    assert not send(rehearsal, real, erasures=erasures).held
    assert (played(real), real.players.count().pupils) == ([("Ana", 1)], 2)
    assert files(real.folder / "backups") == before != {}


def test_a_file_erases_only_when_that_is_agreed_and_says_what_it_held_back(pair, play, send, files):
    a, b = pair
    b.erase_player(b.players.in_class("1A")[0].id)
    b.rounds.save("progra01", play(2))
    before = files(a.folder / "backups")
    merged = send(b, a)
    assert (merged.rounds, merged.held) == (1, HeldBack(("Ana Gómez",), 1))
    assert "1 round, Ana Gómez" in merged.held_back()
    assert played(a) == [("Ana", 1), ("Lúa Curiosa", 2)]
    assert files(a.folder / "backups") == before
    merged = send(b, a, erasures=True)
    assert "1 player and 1 round" in merged.warnings()[0] and not merged.held
    assert played(a) == [("Lúa Curiosa", 2)]


def test_an_erasure_of_someone_unknown_here_asks_nothing_and_spares_the_backups(
    pair, enrol, send, tmp_path
):
    a, b = pair
    (cai,) = enrol(b, "Cai Sol/1B")
    export(b, tmp_path / "older")
    b.erase_player(cai)
    a.upkeep()
    before = {path: path.read_bytes() for path in backups.newest_first(a.folder)}
    assert not send(b, a).held
    assert {path: path.read_bytes() for path in backups.newest_first(a.folder)} == before
    assert merge(a, tmp_path / "older").erased_players == 1 and not a.players.get(cai)


def test_a_move_to_a_pupil_who_is_erased_there_is_held_back_with_the_erasure(pair, enrol, send):
    a, b = pair
    (cai,) = enrol(b, "Cai Sol/1B")
    b.rounds.move(next(b.rounds.all()).id, cai)
    b.store.write(lambda db: merging.absorb(db, [Erased(cai)]))
    assert send(b, a).held == HeldBack((), 1)
    assert played(a) == [("Ana", 1)]


@pytest.mark.parametrize("correction", ["move", "join"])
def test_a_correction_that_points_at_a_pupil_erased_here_deletes_nothing(pair, send, correction):
    a, b = pair
    ana, bea = (pupil.id for pupil in a.players.in_class("1A"))
    b.rounds.move(next(b.rounds.all()).id, bea) if correction == "move" else b.players.join(
        bea, ana
    )
    a.erase_player(bea)
    send(b, a)
    assert played(a) == [("Ana", 1)]


def test_an_erased_pupil_who_is_imported_again_is_a_new_pupil(pair, enrol, send):
    a, b = pair
    old = a.players.in_class("1A")[0].id
    a.erase_player(old)
    assert enrol(a, CLASS[0]) != [old]
    assert send(b, a).erased_rounds == 1
    send(a, b, erasures=True)
    assert played(a) == played(b) == [] and b.players.count().pupils == 2


def test_an_erased_pupils_rounds_never_go_to_a_namesake(pc, play, enrol, send):
    a, b, c = pc("a"), pc("b"), pc("c")
    enrol(a, CLASS[0], CLASS[0])
    send(a, b)
    one = a.players.in_class("1A")[0].id
    b.rounds.save(one, play(1))
    a.erase_player(one)
    send(a, c)
    send(b, a)
    send(b, c)
    send(a, b, erasures=True)
    assert played(a) == played(b) == played(c) == []


def test_another_schools_file_changes_no_pupil_and_no_setting(pc, enrol, send, contents):
    a, b = pc("a"), pc("b")
    for school, words in (a, "casa\n"), (b, "mesa\n"):
        enrol(school, *CLASS)
        school.events.set_word_list("es", words)
    send(a, b)
    before = contents(a)
    b.events.set_word_list("es", "sopa\n")
    b.events.save(Event(tries=3))
    b.players.change("progra02", given="Zenobia")
    b.players.change(b.players.in_class("1A")[0].id, given="Anna", left=True)
    send(b, a)
    assert contents(a) == before


def test_an_export_keeps_a_file_with_rounds_that_this_pc_lacks(pc, play, tmp_path):
    file = tmp_path / "Results.recreo"
    for boot in range(3):  # each boot starts from nothing
        school = pc(f"boot {boot}")
        school.rounds.save("progra02", play(boot))
        kept = export(school, file)
        assert kept == (tmp_path / f"Results ({boot}).recreo" if boot else None)
        school.rounds.save("progra02", play(10 + boot))
        assert export(school, file) is None
    teacher = pc("teacher")
    assert [merge(teacher, path).rounds for path in tmp_path.glob("*.recreo")] == [2, 2, 2]


def test_an_export_keeps_a_file_with_a_correction_that_this_pc_lacks(pair, tmp_path):
    a, b = pair
    b.players.change(b.players.in_class("1A")[0].id, time_percent=150)
    export(b, tmp_path / "event")
    assert export(a, tmp_path / "event") == tmp_path / "event (1)"


def test_an_export_does_not_keep_what_the_teacher_erased(pair, tmp_path):
    a, _b = pair
    export(a, tmp_path / "event")
    a.erase_player(a.players.in_class("1A")[0].id)
    assert export(a, tmp_path / "event") is None


def test_an_export_keeps_any_other_file(school, tmp_path):
    (tmp_path / "pupils.csv").write_text("Ana;1A")
    assert export(school, tmp_path / "pupils.csv").read_text() == "Ana;1A"


def hold_open(monkeypatch, times):
    """As on Windows while another program has a draft open: it can be neither moved nor deleted."""
    refusals = iter(range(times))
    for name in "replace", "unlink":

        def held(real, path, *arguments, **options):
            if Path(path).suffix == files.UNFINISHED and next(refusals, None) is not None:
                raise PermissionError(13, "in use")
            return real(path, *arguments, **options)

        monkeypatch.setattr(os, name, partial(held, getattr(os, name)))


def test_a_draft_that_is_held_for_a_moment_is_tried_again(school, tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    hold_open(monkeypatch, 4)
    export(school, tmp_path / "stick/day")
    assert [path.name for path in (tmp_path / "stick").iterdir()] == ["day"]


def test_a_draft_that_is_held_too_long_is_refused_and_cleared_away(tmp_path, monkeypatch):
    (tmp_path / "report").write_text("old")
    monkeypatch.setattr(files, "PATIENCE", 0.1)
    hold_open(monkeypatch, 4)
    with pytest.raises(Refusal, match="Close it"), saving(tmp_path / "report") as file:
        file.write(b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_history_file_that_the_rounds_cannot_make_again_is_kept(pc, play):
    school = pc()
    school.rounds.save("progra02", play(1, word="casa"))
    school.close()
    history = (school.folder / "HistoricodeJugadas").read_bytes()
    school.store.path.unlink()
    school = pc()
    school.upkeep()
    assert (school.folder / "backups/recreo-history-1").read_bytes() == history
    school.erase_everything()
    assert not (school.folder / "backups/recreo-history-1").exists()
