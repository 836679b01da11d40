"""Nothing is destroyed that the teacher has not seen and agreed to."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from game.refusal import Refusal
from game.school.model import Event
from game.school.saving import saving
from game.school.sharing import latest_changes
from game.school.sharing.erasures import WouldErase
from game.school.sharing.exchange import Merged, export, merge
from game.school.storage import backups, files, merging
from game.school.storage.row_format import Erased

CLASS = ("Ana Gómez/1A", "Bea Ruiz/1A")


def played(school):
    return sorted(
        (school.players.get(saved.player).given, saved.play.score[0])
        for saved in school.rounds.all()
    )


def erase_as_version_1_did(school):
    """Every player and event by its id, and no round by its own."""
    ids = [p.id for p in school.players.all() if p.kind != "builtin"]
    ids += [event.id for event in school.events.all()[1:]]
    school.store.write(lambda db: merging.absorb(db, map(Erased, ids)))
    school.tidy_up()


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
    assert send(b, a, erasures="ask") == Merged(1, 0, other_events=1)
    assert played(a) == [("Ana", 1), ("Bea", 2)]
    assert backups.newest_first(a.folder) == before != []


def test_a_pc_that_erased_and_imported_again_takes_the_others_rounds(pair, play, enrol, send):
    a, b = pair
    a.erase_everything()
    b.rounds.save(enrol(a, *CLASS)[1], play(2))
    assert send(b, a) == Merged(2, 0)
    assert played(a) == [("Ana", 1), ("Bea", 2)]


def test_erasing_on_every_pc_travels_and_keeps_the_link(pair, pc, send, contents):
    a, b = pair
    a.settings.set("link_keys", "secret")
    a.erase_everything(everywhere=True)
    assert a.settings.get("link_keys") == "secret"
    assert send(a, b) == Merged(0, 0, erased_players=2, erased_rounds=1)
    assert contents(b) == contents(pc("new"))


def test_a_merge_can_say_what_it_would_erase_and_go_on_without(pair, play, send, files):
    a, b = pair
    b.erase_everything(everywhere=True)
    b.rounds.save("progra01", play(2))
    before = files(a.folder)
    with pytest.raises(WouldErase, match="2 players, 1 event and 1 round") as caught:
        send(b, a, erasures="ask")
    assert (caught.value.players, caught.value.events) == (("Ana Gómez", "Bea Ruiz"), ("Fair",))
    assert files(a.folder) == before
    assert send(b, a, erasures="skip") == Merged(1, 0, other_events=1)
    assert played(a) == [("Ana", 1), ("Lúa Curiosa", 2)]
    assert all(files(a.folder)[path] == before[path] for path in backups.newest_first(a.folder))


def test_an_erasure_of_someone_unknown_here_asks_nothing_and_spares_the_backups(pair, enrol, send):
    a, b = pair
    b.erase_player(enrol(b, "Cai Sol/1B")[0])
    a.upkeep()
    before = {path: path.read_bytes() for path in backups.newest_first(a.folder)}
    assert send(b, a, erasures="ask") == Merged(0, 0)
    assert {path: path.read_bytes() for path in backups.newest_first(a.folder)} == before


def test_a_move_to_an_erased_pupil_is_skipped_with_the_erasure(pair, enrol, send):
    a, b = pair
    (cai,) = enrol(b, "Cai Sol/1B")
    b.rounds.move(next(b.rounds.all()).id, cai)
    b.store.write(lambda db: merging.absorb(db, [Erased(cai)]))
    with pytest.raises(WouldErase, match="1 round"):
        send(b, a, erasures="ask")
    send(b, a, erasures="skip")
    assert played(a) == [("Ana", 1)]


@pytest.mark.parametrize("first", ["the eraser merges", "the other merges"])
@pytest.mark.parametrize("version", [1, 2])
def test_a_list_imported_again_after_an_erasure_loses_no_round(
    pair, pc, play, enrol, send, contents, first, version
):
    a, c = pair[0], pc("c")
    erase_as_version_1_did(a) if version == 1 else a.erase_everything(everywhere=True)
    new_ids = enrol(a, *CLASS)
    old_ids = enrol(c, *CLASS)  # it never heard of the erasure
    assert not set(new_ids) & set(old_ids)
    c.rounds.save(old_ids[0], play(2))
    c.rounds.save(old_ids[1], play(3))
    one, other = (c, a) if first == "the eraser merges" else (a, c)
    assert send(one, other).erased_rounds == 0
    send(other, one)
    assert played(a) == [("Ana", 2), ("Bea", 3)]
    assert contents(a) == contents(c)


def test_merging_without_version_1s_erasures_leaves_each_pupil_here_once(pair, play, enrol, send):
    a, b = pair
    erase_as_version_1_did(b)
    b.rounds.save(enrol(b, *CLASS)[0], play(2))
    send(b, a, erasures="skip")
    ana, _bea = a.players.in_class("1A")
    assert len(a.rounds.of_player(ana.id)) == 2
    send(a, b)
    assert (played(b), len(b.players.in_class("1A"))) == ([("Ana", 2)], 2)


def test_rounds_of_an_event_that_version_1_erased_can_be_asked_for(pair, play, enrol, send):
    a, b = pair
    erase_as_version_1_did(a)
    enrol(a, *CLASS)
    b.rounds.save(b.players.in_class("1A")[1].id, play(2))
    with pytest.raises(WouldErase, match="2 rounds"):
        send(b, a, erasures="ask")
    assert send(b, a).erased_rounds == 2
    assert send(b, a, erasures="skip").rounds == 2
    assert (played(a), a.rounds.count("open")) == ([("Ana", 1), ("Bea", 2)], 2)


@pytest.mark.parametrize("erasures", ["apply", "skip"])
def test_rounds_that_the_teacher_erased_do_not_return_with_the_pupil(pair, enrol, send, erasures):
    a, b = pair
    a.erase_player(a.players.in_class("1A")[0].id)
    enrol(a, *CLASS)
    assert send(b, a, erasures=erasures).erased_rounds == 1
    send(a, b)
    assert played(a) == played(b) == []


@pytest.mark.parametrize("erasures", ["apply", "skip"])
def test_an_erased_pupils_rounds_never_go_to_a_namesake(pc, play, enrol, send, erasures):
    a, b, c = pc("a"), pc("b"), pc("c")
    enrol(a, CLASS[0], CLASS[0])
    send(a, b)
    one = a.players.in_class("1A")[0].id
    b.rounds.save(one, play(1))
    a.erase_player(one)
    send(a, c)
    send(b, a, erasures=erasures)
    send(b, c)
    send(a, b)
    assert played(a) == played(b) == played(c) == []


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


def test_it_is_known_which_pcs_lack_the_latest_changes(pair, play, send):
    a, b = pair
    ana = a.players.in_class("1A")[0].id
    b.rounds.save(b.players.register("Leo", 0, "", "8-9", "secret").id, play(2))
    send(b, a)
    assert (latest_changes.changed_since_export(a), latest_changes.pcs_behind(a)) == (False, [])
    for change in (
        lambda: a.players.change(ana, time_percent=150),
        lambda: a.rounds.grant_try(ana),
        lambda: a.events.set_word_list("es", "casa\n"),
        lambda: a.events.save(replace(a.events.current(), tries=2)),
    ):
        change()
        send(b, a)
        assert latest_changes.changed_since_export(a)
        assert latest_changes.pcs_behind(a) == [b.store.pc_id]
        send(a, b)
        assert not latest_changes.changed_since_export(a)
        send(b, a)
        assert latest_changes.pcs_behind(a) == []
