"""Two school years that release 1.1 played, with twins, namesakes, erasures and version 1's rounds.

Each archive has a PC that is `alone` and its file, and a `main` PC with a `station` and their
`stick`. One of the station's rounds is on the stick, and another only on its disk. The reports and
`expected.json` are what that release showed of each, so they are never made again.
"""

import csv
import json
import shutil

import pytest

from game.cli.wiring import describe_round
from game.link import sync_command
from game.link.joining import FolderAnswers, NeedsCode, OtherSchool
from game.minigames.catalogue import GAMES
from game.reports.workbook import write_report
from game.school.model import Entry
from game.school.school import School
from game.school.sharing.exchange import export, merge


@pytest.fixture(params=[35, 44, 58])
def years(released_years, request):
    return released_years(request.param)


def expected(years, name):
    return json.loads((years / "expected.json").read_text("utf-8"))[name]


def shown(school):
    pupils = [player for player in school.players.all() if player.kind == "pupil"]
    rounds = [(each, school.players.need(each.player)) for each in school.rounds.all()]
    places = [
        [
            event.id,
            getattr(prize.division, "id", ""),
            prize.game,
            prize.category,
            row.place,
            row.player.name,
            row.player.school_class,
        ]
        for event in school.events.all()
        for prize in school.rankings.prizes(event)
        for row in prize.standings
    ]
    return {
        "pupils": sorted([p.name, p.school_class, p.left, p.time_percent, p.face] for p in pupils),
        "rounds": sorted([each.id, each.event, who.name, each.reason] for each, who in rounds),
        "places": sorted(places),
    }


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("name", ["alone", "main", "station"])
def test_a_database_gives_the_same_pupils_rounds_places_and_report(years, name):
    with School(years / name) as school:
        assert (shown(school), school.notices) == (expected(years, name), [])
        games = {game.id: game for game in GAMES}
        write_report(school, years / "report.csv", describe_round, games=games)
    then = table(years / f"{name}.csv")
    assert [row[: len(then[0])] for row in table(years / "report.csv")] == then


def test_a_file_gives_the_same_and_adds_nothing_to_its_own_database(years, school):
    merge(school, years / "alone.recreo")
    assert shown(school) == expected(years, "alone.recreo")
    with School(years / "alone") as own:
        merge(own, years / "alone.recreo", erasures=True)
        assert shown(own) == expected(years, "alone")


def test_a_share_folder_gives_the_same_and_takes_no_school_unasked(years, school, pc):
    sync_command.by_folder(school, years / "stick")
    assert shown(school) == expected(years, "stick")
    (other := pc("other")).players.add_one(Entry("Zenobia", "Paz", "1A"))
    with pytest.raises(OtherSchool):
        sync_command.by_folder(other, years / "stick")


def test_a_room_stays_one_school_and_its_folder_is_sealed(years):
    stick = years / "stick"
    for page in list(stick.glob("*/*.page")):
        shutil.copy(page, page.with_stem(f"{page.stem} (1)"))
    with School(years / "main") as main, School(years / "station") as station:
        code = sync_command.by_folder(main, stick).new_code
        assert shown(main) == expected(years, "stick")
        assert all(path.name.startswith("room-") for path in stick.glob("*/*"))
        with pytest.raises(NeedsCode):
            sync_command.by_folder(station, stick)
        sync_command.by_folder(station, stick, FolderAnswers(code))
        assert sync_command.by_folder(main, stick).rounds == 1
        assert shown(main) == shown(station) == expected(years, "station")


def test_another_schools_rounds_reach_a_pupil_whose_old_id_was_erased(
    pc, frozen_database, tmp_path
):
    """Version 2 gave one name in one class the same id in every school."""
    frozen_database(2)
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    ours, theirs = pc("a"), pc("b")
    theirs.store.set_local("pc", "school", ["another"])
    (ana,) = [pupil for pupil in ours.players.in_class("4A") if pupil.given == "Ana"]
    unseen = theirs.rounds.save(ana.id, theirs.rounds.of_player(ana.id)[2].play)
    ours.erase_player(ana.id)
    again = ours.players.add_one(Entry(ana.given, ana.surname, "4A"))
    export(theirs, tmp_path / "theirs")
    merge(ours, tmp_path / "theirs")
    assert [played.id for played in ours.rounds.of_player(again.id)] == [unseen.id]
