import gzip
import random
import sys

import pytest

from game.refusal import Refusal
from game.school import erasing
from game.school.model import Event
from game.school.sharing.exchange import export, merge, save_in_data_folder


def holding(folder, text):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    return {
        path.relative_to(folder).parts[0] for path in paths if text.encode() in path.read_bytes()
    }


@pytest.fixture
def busy(pc, play, enrol):
    """A school with Zenobia's name in every kind of file, and her id."""
    school, rng = pc(), random.Random(1)
    ids = enrol(school, "Zenobia Quirós/1A", *(f"P{n} X/1A" for n in range(200)))
    school.events.start(Event(name="Magosto"))
    school.players.remember(ids[0], "note", "Zenobia's own")
    school.rounds.save(ids[0], play(1, word="zurrón"))
    for player in rng.sample(ids[1:], 30):
        school.rounds.save(player, play(1, word="casa"))
    school.upkeep()
    school.close()
    school.store.path.write_bytes(b"broken" + school.store.path.read_bytes()[6:])
    school = pc()
    school.upkeep()
    places = {"recreo.sqlite3", "HistoricodeJugadas", "backups", "damaged"}
    assert holding(school.folder, "Zenobia") == places
    return school, ids[0]


def test_an_erased_pupil_is_in_no_file(busy):
    school, zenobia = busy
    school.erase_player(zenobia)
    for text in "Zenobia", "Quirós", "zurrón":
        assert holding(school.folder, text) == set()
    assert school.rounds.count() == school.history.count() == 30
    assert "backups" in holding(school.folder, "P199")


def test_an_erasure_cut_short_is_finished_at_the_next_start(busy, pc):
    school, zenobia = busy
    erasing.erase_player(school.store, [zenobia])
    pc().upkeep()
    assert holding(school.folder, "Zenobia") == set()


def test_an_erasure_carries_over_and_beats_later_rounds(busy, pc, play, tmp_path):
    school, zenobia = busy
    other = pc("b")
    export(school, tmp_path / "before")
    merge(other, tmp_path / "before")
    other.erase_player(zenobia)
    school.rounds.save(zenobia, play(0, word="zurrón"))
    export(school, tmp_path / "later")
    assert merge(other, tmp_path / "later").rounds == 0
    export(other, tmp_path / "erased")
    merge(school, tmp_path / "erased", erasures=True)
    for folder in school.folder, other.folder:
        assert holding(folder, "Zenobia") == holding(folder, "zurrón") == set()


def test_erasing_everything_leaves_the_pin_and_the_kiosk_switch(busy, pc, play, contents):
    school, _zenobia = busy
    school.pin.set("2468")
    school.settings.set("kiosk", True)
    school.settings.set("last", "Zenobia")
    school.events.set_word_list("es", "zurrón")
    school.events.save(Event(welcome="Magosto"))
    school.players.change("progra02", given="Zenobia")
    school.rounds.save("progra02", play(1, word="zurrón"))
    school.events.choose("open")
    school.rounds.save("progra02", play(1, word="zurrón"))
    save_in_data_folder(school)
    school.erase_everything(everywhere=True)
    assert not list(school.folder.glob("*.recreo"))
    for text in "Zenobia", "zurrón", "Magosto", "P199":
        assert holding(school.folder, text) == set()
    school = pc()
    assert contents(school) == contents(pc("new"))
    assert school.settings.get("kiosk", False)
    school.pin.check("2468")


def test_a_saved_school_loses_a_pupil_who_is_erased_and_keeps_the_rest(busy, pc):
    school, zenobia = busy
    saved = save_in_data_folder(school)
    school.erase_player(zenobia)
    text = gzip.decompress(saved.read_bytes()[42:]).decode()
    assert "Zenobia" not in text and "zurrón" not in text
    assert merge(pc("b"), saved).rounds == 30


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file")
def test_nothing_is_erased_while_the_folder_is_away(busy, tmp_path):
    school, zenobia = busy
    school.folder.rename(tmp_path / "away")
    for erase in school.erase_everything, lambda: school.erase_player(zenobia):
        with pytest.raises(Refusal, match="Nothing was erased"):
            erase()
    assert school.players.get(zenobia) and school.rounds.count() == 31


def test_a_backup_that_will_not_go_is_reported_and_tried_again(busy):
    school, zenobia = busy
    stuck = school.folder / "backups" / "recreo-stuck"
    stuck.mkdir()  # unlink() fails on it, as on a file that another program holds
    assert "backups still hold" in school.erase_player(zenobia)
    assert "backups still hold" in school.erase_everything()
    stuck.rmdir()
    school.upkeep()
    assert holding(school.folder, "Zenobia") == set()
    assert school.erase_everything() == ""
