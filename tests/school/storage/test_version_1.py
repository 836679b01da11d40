"""Files that version 1 wrote. Every later version must read them, so they are never made again."""

import datetime
from pathlib import Path

from game.school.model import Entry
from game.school.sharing.exchange import merge
from game.school.word_history import Record

SAMPLES = Path(__file__).with_name("version_1")


def check(school):
    event = school.events.current()
    assert (event.name, event.tries, event.divisions[0].classes) == ("Magosto", 1, ("1º A",))
    assert school.events.word_lists() == {"es": "casa\tperro\tcamino\n"}
    assert [(school.players.get(r.player).name, r.status) for r in school.rounds.all()] == [
        ("Anna Gómez", "counted"),
        ("Anna Gómez", "counted"),
        ("Anna Gómez", "over_limit"),
        ("Leo", "counted"),
        ("Programador Total", "void"),
    ]
    assert school.rounds.count(event.id) == 5  # the first was played before the event began
    assert [row.score for row in school.rankings.table("duel", "3")] == [(-20, 50_000, 1)]
    assert school.history.read(0, 9) == [Record(2, datetime.date(2026, 12, 25), "árbol", "Leo")]
    assert school.players.compare([Entry("Ana", "Gómez", "1º A")]).new == []
    assert len(school.players.compare([Entry("Bea", "Ruiz", "1º A")]).new) == 1
    school.upkeep()
    history = (SAMPLES / "HistoricodeJugadas").read_bytes()
    assert (school.folder / "HistoricodeJugadas").read_bytes() == history
    assert (school.saving, school.notices) == (True, [])


def test_the_database_opens(pc, frozen_database):
    frozen_database(1)
    school = pc()
    check(school)
    school.pin.check("2468")
    assert school.players.sign_in("Leo", "mandarina").flag == "fr"


def test_the_exchange_file_merges(school):
    merge(school, SAMPLES / "event.recreo")
    check(school)
