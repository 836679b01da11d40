import datetime
import random
import struct

from game.school.model import Entry
from game.school.word_history import RECORD_SIZE, unpack


def on_disk(school):
    data = (school.folder / "HistoricodeJugadas").read_bytes()
    return [unpack(data[at : at + RECORD_SIZE]) for at in range(0, len(data), RECORD_SIZE)]


def test_each_word_is_a_record_one_seek_away(school, play):
    words = [
        {"answer": "árbol", "found": True, "guesses": ["playa", "perro", "arbol"]},
        {"answer": "niño", "found": False, "guesses": ["casa"]},
    ]
    school.rounds.save("progra02", play(1))
    saved = school.rounds.save("progra01", play(1, mode="practice", detail={"words": words}))
    day = datetime.date.fromisoformat(saved.played_at[:10])
    assert [(r.tries, r.date, r.word, r.player) for r in school.history.read(0, 9)] == [
        (3, day, "árbol", "Lúa Curiosa"),
        (None, day, "niño", "Lúa Curiosa"),
    ]
    data = (school.folder / "HistoricodeJugadas").read_bytes()
    assert len(data) == 2 * 160
    assert struct.unpack_from("<BiH", data, 160) == (1, -1, day.year)
    assert data[169:201].rstrip(b"\0").decode() == "niño"
    assert school.history.read(2, 5) == []


def test_the_file_follows_renames_moves_and_erasures(school, play):
    ana = school.players.add_one(Entry("ñ" * 60, "", "1A"))
    first = school.rounds.save(ana.id, play(1, word="casa"))
    school.rounds.save(ana.id, play(1, word="mesa"))
    assert on_disk(school)[0].player == "ñ" * 41
    school.players.change(ana.id, given="Ana")
    school.rounds.move(first.id, "progra03")
    assert [record.player for record in on_disk(school)] == ["Pol Llampec", "Ana"]
    school.erase_player(ana.id)
    assert [record.word for record in on_disk(school)] == ["casa"]


def test_a_spoilt_file_reads_right_and_is_rebuilt(pc, play, capped):
    school, rng = pc(), random.Random(3)
    words = [{"answer": f"w{n}", "found": True, "guesses": ["a"]} for n in range(230)]
    school.rounds.save("progra02", play(1, detail={"words": words}))
    path = school.folder / "HistoricodeJugadas"
    good, records = path.read_bytes(), on_disk(school)
    assert [record.word for record in records] == [word["answer"] for word in words]
    for case in capped(100):
        at = rng.randrange(len(good))
        spoilt = [
            good[:at],
            good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :],
            good + rng.randbytes(at + 1),
            good[160:] + good[:160],
        ][case % 4]
        path.write_bytes(spoilt)
        school = pc()
        assert school.history.count() == 230
        assert school.history.read(5, 300) == records[5:]
        school.upkeep()
        assert path.read_bytes() == good


def test_a_file_that_is_missing_or_cannot_be_written_stops_nothing(school, play):
    path = school.folder / "HistoricodeJugadas"
    school.rounds.save("progra02", play(1, word="casa"))
    path.unlink()
    school.rounds.save("progra02", play(1, word="mesa"))
    assert len(on_disk(school)) == 2
    path.unlink()
    path.mkdir()
    school.rounds.save("progra02", play(1, word="rosa"))
    school.upkeep()
    assert [record.word for record in school.history.read(0, 9)] == ["casa", "mesa", "rosa"]
    assert school.saving
