"""Files that version 3 wrote. Every later version must read them, so they are never made again."""

import shutil
from pathlib import Path

import pytest

from game.decks.card import Card
from game.files.questions.reading import read_questions
from game.link import joining, sync_command
from game.minigames.duel.game import Duel
from game.refusal import Refusal
from game.school.model import OPEN_EVENT
from game.school.sharing.exchange import merge
from game.shell.path.progress import read_progress

SAMPLES = Path(__file__).with_name("version_3")
ROOM_CODE = "EJB4-ZXCR"
PLANTS = (
    Card("Which part makes food?", ("Leaf",), ("Leaf", "Root", "Stem"), "It catches the light."),
    Card("¿Qué llevan las abejas?", ("polen", "néctar")),
)


def check(school):
    players, event = school.players, school.events.current()
    ana, eva, maria = sorted(players.in_class("Year 4"), key=lambda pupil: pupil.given)
    assert [entry.given for entry in players.joined_to(maria.id).values()] == ["Mari"]
    (prize,) = school.rankings.prizes(event)
    podium = [(row.player.id, row.score[0]) for row in prize.standings]
    assert (event.name, podium) == ("Magosto", [(maria.id, -30), (eva.id, -19)])
    assert (school.rounds.count(), ana.house) == (8, "Red")

    decks = {deck.name: deck for deck in school.decks.by_id().values()}
    assert decks["Plants"].cards == PLANTS
    assert [card.prompt for card in decks["Tildes"].cards] == ["árbol", "pingüino"]
    assert {work.deck for work in school.assignments.of_player(eva)} == {
        decks["Plants"].id,
        "table-7",
    }

    mine = school.belongings
    assert (mine.worn(ana.id), mine.stars_left(ana.id)) == (("billed-cap",), 15)
    mine.check_secret(ana.id, ["key", "sun"])
    with pytest.raises(Refusal):
        mine.check_secret(ana.id, ["key", "fish"])
    assert list(school.rounds.challenges(ana.id, "2026-12-30")) == ["duel"]
    school.events.choose(OPEN_EVENT)
    found = read_progress(school, [], ana, Duel())
    assert not found.path.placing
    right = {piece.deck.name: piece.standing.right for piece in found.work}
    assert (right["Plants"], right["Tildes"]) == (1, 1)
    assert (school.saving, school.notices) == (True, [])


def test_the_database_opens(pc, frozen_database):
    frozen_database(3)
    school = pc()
    check(school)
    school.pin.check("2468")


def test_the_exchange_file_merges(school):
    merge(school, SAMPLES / "event.recreo")
    check(school)


def test_the_sealed_folder_opens_with_its_code(school, tmp_path):
    shutil.copytree(SAMPLES / "recreo-share", tmp_path / "stick" / "recreo-share")
    visit = sync_command.by_folder(school, tmp_path / "stick", joining.FolderAnswers(ROOM_CODE))
    assert visit.rounds == 8
    check(school)


def test_a_saved_deck_reads_back():
    assert tuple(read_questions(SAMPLES / "questions.xlsx").cards) == PLANTS
