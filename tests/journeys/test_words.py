import pygame
import pytest

from game.minigames.words.round import WordRound
from game.selfcheck import bots
from game.shell.history import HistoryPage
from game.ui.dialog import Message
from game.ui.theme import GREEN


def playing(player, mode="classic", lines="gato\tplaya\tcamión"):
    if lines:
        (player.arcade.school.folder / "Castellano.txt").write_text(lines, "utf-8")
    player.start("words", mode, "language:es", "length:5")
    return player.sees(WordRound)


def history(player):
    records = player.arcade.school.history.read(0, 100)
    return [(record.tries, record.word, record.player) for record in records]


@pytest.mark.parametrize("keys", [["á", *"rbol"], ["´", *"arbol"], ["a", "\u0301", *"RBOL"]])
def test_an_accent_takes_no_tile(pupil, keys):
    game = playing(pupil)
    pupil.type("".join(keys))
    assert game.typed == "arbol"


def test_a_key_with_no_character_and_then_its_text_is_one_letter(pupil):
    game = playing(pupil)
    pupil.send(pygame.Event(pygame.KEYDOWN, key=0, mod=0), pygame.Event(pygame.TEXTINPUT, text="ñ"))
    assert game.typed == "ñ"


def test_classic_takes_any_letters_for_as_long_as_needed(pupil):
    game = playing(pupil)
    pupil.type("ama\n")
    assert "The word has 5 letters." in pupil.reads()
    pupil.type("da\n")
    pupil.wait(1)
    assert game.puzzle.clues == ["??A?A"]
    assert (pupil.widget("key:a").colour, pupil.widget("key:a").badge) == (GREEN, "check-circle")
    pupil.type("zzzzz\n" * 10)
    pupil.press(*["up"] * 9)
    assert "??A?A" in pupil.reads()
    pupil.click(*(f"key:{letter}" for letter in "playa"), "key:enter", touch=True)
    bots.reach_results(pupil)
    assert history(pupil) == [(12, "playa", "Programador Total")]


def test_giving_up_asks_first_shows_the_accents_and_is_recorded(pupil):
    game = playing(pupil, lines="gato\tárbol\tcamión")
    pupil.press("tab", "enter")
    assert not game.over
    pupil.press("enter")
    bots.reach_results(pupil)
    assert "The word was ÁRBOL." in pupil.reads()
    pupil.click("history")
    assert "Programador Total\nárbol\ngave up" in pupil.reads()


def test_a_rude_guess_is_refused_gently_and_wiped(pupil):
    game = playing(pupil)
    pupil.type("joder\n")
    assert (game.puzzle.guesses, game.typed) == ([], "")
    assert "kinder" in pupil.reads()


def test_a_bad_list_is_named_and_play_goes_on_with_ours(pupil):
    (pupil.arcade.school.folder / "Castellano").write_text(
        "gato\tplaya\tcamión\nluna\tplayas\ttomate", "utf-8"
    )
    pupil.start("words", "classic", "language:es")
    text = pupil.sees(Message).text
    assert "Castellano" in text and "line 2" in text and "playas" in text
    pupil.click("ok")
    assert len(pupil.sees(WordRound).hunt.vocabulary.answers) == 100


def test_no_answer_comes_twice_on_a_pc_whoever_plays(open_arcade, tmp_path):
    seen = []
    for user in (("progra02", "slot33"), ("progra01", "lapis11"), ("progra03", "pati22")):
        player = open_arcade(tmp_path / "one-pc")
        player.log_in(*user)
        lines = "gato\tplaya\tcamión\nluna\tárbol\ttomate\nniño\tsueño\tcuerda"
        seen.append(playing(player, lines=lines).puzzle.answer)
        player.arcade.school.close()
    assert sorted(seen) == ["playa", "sueño", "árbol"]


def test_a_contest_is_three_words_of_six_real_tries(pupil):
    game = playing(pupil, "contest", lines="")
    pupil.type("zzzzz\n")
    assert game.puzzle.guesses == [] and "costs no guess" in pupil.reads()
    pupil.press(*["backspace"] * 5)
    pupil.type("comía\n" * 6)
    pupil.wait(10)
    pupil.type(f"comía\n{game.puzzle.answer}\n")
    pupil.wait(3)
    pupil.click("give-up", "give-up")
    bots.reach_results(pupil)
    assert pupil.arcade.school.rounds.recent("words")[0].play.score == (-1, 14, 10_000)
    assert [tries for tries, _word, _name in history(pupil)] == [None, 2, None]


def test_a_contest_ends_after_four_minutes(pupil):
    pupil.draws = False
    game = playing(pupil, "contest")
    pupil.wait(239.99)
    assert not game.over
    pupil.wait(0.01)
    assert game.over and history(pupil) == [(None, "playa", "Programador Total")]


def test_a_teachers_own_words_are_accepted_guesses(pupil):
    game = playing(pupil, "contest", lines="gato\tzorbi\tcamión\nluna\tquaxo\ttomate")
    pupil.type("zorbi\n" if game.puzzle.answer == "quaxo" else "quaxo\n")
    assert len(game.puzzle.guesses) == 1


def test_practice_coaches_and_the_results_count_what_still_fitted(pupil):
    game = playing(pupil, "practice")
    pupil.type("plaza\n")
    pupil.wait(1)
    known = game.hunt.known_words(game.puzzle)
    fitting = sum(word[:3] + word[4] == "plaa" and word[3] != "z" for word in known)
    assert f"{fitting}\nwords still fit" in pupil.reads()
    pupil.type("perro\n")
    pupil.wait(1)
    assert "Remember: letter 2 is L." in pupil.reads()
    pupil.click("hint")
    assert "Only one letter to go" in pupil.reads()
    pupil.type("playa\n")
    bots.reach_results(pupil)
    assert game.narrowing[0][0] == fitting and f"\n{fitting}\n" in pupil.reads()


def test_the_history_pages_back_from_the_newest(pupil):
    pupil.draws = False
    playing(pupil)
    for tries in range(1, 13):
        pupil.type("zzzzz\n" * (tries - 1) + "playa\n")
        bots.reach_results(pupil)
        pupil.click("again" if tries < 12 else "history")
    assert pupil.sees(HistoryPage).records[0][2] == "12 guesses"
    pupil.click("next")
    assert [record[2] for record in pupil.sees(HistoryPage).records] == ["2 guesses", "1 guess"]
