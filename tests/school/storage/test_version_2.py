"""Files that version 2 wrote. Every later version must read them, so they are never made again."""

import datetime
import shutil
from pathlib import Path

from game.link import sync_command
from game.school.sharing.exchange import merge
from game.school.word_history import Record

SAMPLES = Path(__file__).with_name("version_2")


def check(school):
    event, players = school.events.current(), school.players
    assert (event.name, event.school_name, event.tries) == ("Magosto", "Escola do Río", 1)
    assert [d.classes for d in event.divisions] == [("3ro A",), ("4A",)]
    assert school.events.word_lists() == {"es": "casa\tperro\tcamino\n"}
    assert (players.classes(), players.count()) == (["4A"], (4, 1, 1))
    rounds = list(school.rounds.all())
    assert [(players.need(r.player).given, r.reason) for r in rounds] == [
        ("Ana", "no_move"),
        ("Ana", "no_tries"),
        ("Ana", "counts"),  # the teacher's pick
        ("María", "counts"),
        ("Maria", "nothing"),
        ("Eva", "void"),
        ("Programador Total", "too_easy"),
        ("Ana", "final"),
        ("Leo", "not_contest"),
    ]
    assert (rounds[3].play.seed, rounds[3].play.race) == (7, "r1")
    assert school.pcs.name_of(rounds[0].pc) == "Library"
    maria = players.need(rounds[4].player)
    assert (maria.time_percent, maria.no_strikes, maria.practise) == (150, True, ("7 × 8",))
    assert school.rounds.tries_left(maria.id, "duel") == 1
    (prize,) = school.rankings.prizes(event)
    podium = [(row.player.given, row.player.school_class, row.score[0]) for row in prize.standings]
    assert (prize.division.id, podium) == (
        "young",
        [("Ana", "3ro A", -20), ("María", "3ro A", -12)],
    )
    assert school.history.read(0, 9) == [Record(2, datetime.date(2026, 11, 9), "árbol", "Leo")]
    school.upkeep()
    history = (SAMPLES / "HistoricodeJugadas").read_bytes()
    assert (school.folder / "HistoricodeJugadas").read_bytes() == history
    assert (school.saving, school.notices) == (True, [])


def test_the_database_opens(pc, frozen_database):
    frozen_database(2)
    school = pc()
    check(school)
    school.pin.check("2468")
    assert school.players.sign_in("Leo", "mandarina").face == 105


def test_the_exchange_file_merges(school):
    merge(school, SAMPLES / "event.recreo")
    check(school)


def test_the_share_folder_is_taken_in(school, tmp_path):
    shutil.copytree(SAMPLES / "recreo-share", tmp_path / "stick" / "recreo-share")
    assert sync_command.by_folder(school, tmp_path / "stick").rounds == 9
    check(school)
