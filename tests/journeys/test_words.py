from dataclasses import replace
from pathlib import Path
from random import Random

import pygame
import pytest

from game.files.word_lists import dictionary
from game.i18n import LANGUAGES
from game.minigames.values import Classmate, Distance
from game.minigames.words.game import Words
from game.minigames.words.guide import WordGuide
from game.minigames.words.round import WordRound
from game.resources import WORDLISTS
from game.school.model import Division, Entry, Event
from game.school.rules import profanity
from game.selfcheck import bots, layout
from game.shell.history import HistoryPage
from game.ui import canvas, emoji
from game.ui.canvas import Canvas
from game.ui.dialog import Message
from game.ui.theme import BLUE, GREEN


def playing(player, mode="classic", lines="gato\tplaya\tcamión"):
    if lines:
        (player.arcade.school.folder / "Castellano.txt").write_text(lines, "utf-8")
    player.start("words", mode, "language:es", "length:5")
    return player.sees(WordRound)


def nonsense(count):
    return "".join(f"zzzz{letter}\n" for letter in "bcdefghijkmn"[:count])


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
    pupil.type(nonsense(10))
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
    pupil.click("numbers", "history")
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
    assert len(pupil.sees(WordRound).state.vocabulary.answers) == 100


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
    pupil.type("".join(f"{word}\n" for word in bots.wrong_words(game)[:6]))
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
    known = game.state.known_words(game.puzzle)
    fitting = sum(word[:3] + word[4] == "plaa" and word[3] != "z" for word in known)
    assert f"{fitting}\nwords still fit" in pupil.reads()
    pupil.type("perro\n")
    pupil.wait(1)
    assert "Remember: letter 2 is L." in pupil.reads()
    pupil.click("hint")
    assert "Only one letter to go" in pupil.reads()
    pupil.type("playa\n")
    bots.reach_results(pupil)
    pupil.click("numbers")
    assert game.narrowing[0][0] == fitting and f"\n{fitting}\n" in pupil.reads()


def test_the_history_pages_back_from_the_newest(pupil):
    pupil.draws = False
    playing(pupil)
    for tries in range(1, 13):
        pupil.type(nonsense(tries - 1) + "playa\n")
        bots.reach_results(pupil)
        pupil.click(*(["again"] if tries < 12 else ["numbers", "history"]))
    assert pupil.sees(HistoryPage).records[0][2] == "12 guesses"
    pupil.click("next")
    assert [record[2] for record in pupil.sees(HistoryPage).records] == ["2 guesses", "1 guess"]


@pytest.mark.parametrize("mode", ["classic", "contest"])
@pytest.mark.parametrize("touch", [False, True])
def test_a_double_click_asks_and_does_not_give_up(pupil, mode, touch):
    game = playing(pupil, mode)
    pupil.double_click("give-up", touch=touch)
    assert not game.puzzle.given_up and "Really?" in pupil.reads()


def test_the_question_about_giving_up_does_not_outlive_its_word(pupil):
    game = playing(pupil, "contest")
    pupil.type("playa")
    pupil.click("give-up", "key:enter")
    pupil.wait(3)
    pupil.click("give-up")
    assert not game.puzzle.given_up


def test_hinted_letters_fill_themselves_in(pupil):
    (pupil.arcade.school.folder / "Ingles").write_text("foot\tapple\tanimal")
    pupil.start("words", "practice", "language:en", "length:4")
    game = pupil.sees(WordRound)
    pupil.click("hint", "hint")
    pupil.type("ot\n")
    assert game.puzzle.guesses == ["foot"]


@pytest.fixture
def pictures(monkeypatch):
    """The names of the pictures that have been drawn."""
    drawn, draw = [], emoji.draw
    monkeypatch.setattr(
        emoji, "draw", lambda *args, **kw: (drawn.append(args[1]), draw(*args, **kw))
    )
    return drawn


def test_the_tiles_turn_before_anything_tells_the_verdict(pupil, pictures):
    playing(pupil)
    pupil.type("playa\n")
    pupil.wait(0.5)
    assert "Yes!" not in pupil.reads() and "PLAYA" not in pupil.reads()
    assert pupil.widget("key:p").colour != GREEN and "words/beach-with-umbrella" not in pictures
    pupil.wait(0.5)
    assert "Yes! It is PLAYA." in pupil.reads()
    assert pupil.widget("key:p").colour == GREEN and "words/beach-with-umbrella" in pictures


def test_with_reduced_motion_the_verdict_does_not_wait(pupil):
    pupil.app.reduced_motion = True
    playing(pupil)
    pupil.type("playa\n")
    assert "Yes! It is PLAYA." in pupil.reads()


def test_in_practice_the_picture_is_a_hint(pupil, pictures):
    playing(pupil, "practice")
    assert "words/beach-with-umbrella" not in pictures
    pupil.click("picture")
    assert "words/beach-with-umbrella" in pictures


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guided_round_needs_only_the_marked_key(pupil, language):
    pupil.click("game:words", "mode:classic", f"language:{language}", "play")
    guide = pupil.sees(WordGuide)
    assert {mark.isupper() + (mark != "?") for mark in guide.marks} == {0, 1, 2}
    assert guide.lesson.guess_picture.startswith("words/")
    assert guide.lesson.answer_picture.startswith("words/")
    pupil.type("zz\n")
    for _key in range(8):
        (marked,) = (w.name for w in guide.widgets() if w.colour == BLUE)
        pupil.click(marked, touch=True)
    pupil.press("enter")
    assert pupil.sees(WordRound).puzzle.guesses == [] and history(pupil) == []


def test_the_guided_round_can_be_skipped(pupil):
    pupil.click("game:words", "mode:classic", "play")
    pupil.sees(WordGuide)
    pupil.press("escape")
    pupil.sees(WordRound)


def test_a_contest_has_its_own_words_and_its_stored_seed_deals_them_again(pupil):
    game = playing(pupil, "contest", lines="")
    bots.play_words(pupil, lambda: None)
    (stored,) = pupil.arcade.school.rounds.recent("words")
    played = [word["answer"] for word in stored.play.detail["words"]]
    again = WordRound(replace(game.context, rng=Random(stored.play.seed), memory={}))
    assert again.state.deal == played
    assert set(played) < set(dictionary.contest_words("es"))


def test_a_contest_goes_on_to_its_next_word_under_the_pause_screen(pupil):
    game = playing(pupil, "contest", lines="")
    pupil.type(f"{game.puzzle.answer}\n")
    pupil.press("escape")
    pupil.wait(5)
    pupil.press("escape")
    assert len(pupil.sees(WordRound).state.puzzles) == 2 and "Yes!" not in pupil.reads()


def test_a_live_race_shows_the_classmates_in_place_of_the_legend(pupil):
    game = playing(pupil, "contest", lines="")
    rival = Classmate(game.context.player._replace(name="Uxía"), Distance(2, 3))
    game.context = replace(game.context, classmates=lambda: [rival])
    assert "Uxía" in pupil.reads() and "Clues" not in pupil.reads()


DOZEN = "sol mar luna nube árbol pájaro ventana elefante mariposa escalera chocolate cumpleaños"


def with_a_dozen(player):
    (player.arcade.school.folder / "Castellano.txt").write_text(DOZEN.replace(" ", "\n"), "utf-8")


def play_out(player):
    """One guess of any letters where there is no dictionary, and then each answer."""
    game, answers = player.sees(WordRound), []
    while not game.over:
        length = len(game.puzzle.letters)
        if length not in (4, 5, 6):
            player.type("w" * length + "\n")
            assert len(game.puzzle.guesses) == 1
        player.wait(1)
        assert layout.problems(player) == []
        answers.append(game.puzzle.answer)
        player.type(f"{answers[-1]}\n")
        player.wait(2.5)
    bots.reach_results(player)
    assert layout.problems(player) == []
    player.click("numbers")
    assert layout.problems(player) == []
    return answers


@pytest.mark.parametrize("mode", ["classic", "contest", "practice"])
def test_a_dozen_words_of_mixed_lengths_play_in_every_mode(pupil, mode):
    with_a_dozen(pupil)
    pupil.start("words", mode, "language:es")
    assert pupil.sees(WordRound).context.options["length"] == "any"
    answers = play_out(pupil)
    assert len(set(answers)) == (3 if mode == "contest" else 1) and set(answers) < {*DOZEN.split()}
    assert [word for _guesses, word, _name in history(pupil)] == answers


@pytest.mark.parametrize(
    "word", ["sol", "ventana", "mariposa", "cumpleaños", "electroencefalograma"]
)
def test_every_length_fits_the_screen_and_the_history_file(pupil, word):
    folder = pupil.arcade.school.folder
    (folder / "Castellano.txt").write_text(word, "utf-8")
    pupil.start("words", "classic", "language:es")
    assert play_out(pupil) == [word]
    assert word.encode() in (folder / "HistoricodeJugadas").read_bytes()


SPELLINGS = "sol nube árbol playa queso ventana mariposa chocolate temperatura dinosaurios"


@pytest.mark.parametrize(("mode", "rounds"), [("contest", 4), ("classic", 10), ("practice", 10)])
def test_all_of_ten_spellings_are_played_whatever_length_was_chosen(pupil, mode, rounds):
    pupil.draws, answers = False, []
    pupil.click("game:words", f"mode:{mode}", "language:es", "length:5", "back")
    (pupil.arcade.school.folder / "Castellano.txt").write_text(SPELLINGS, "utf-8")
    pupil.start("words", mode)
    for _round in range(rounds):
        answers += pupil.sees(WordRound).state.deal
        bots.play_words(pupil, lambda: None)
        bots.reach_results(pupil)
        pupil.click("again")
    assert sorted(answers[:10]) == sorted(SPELLINGS.split())


def test_a_hint_lowers_the_count_of_words_that_fit(pupil):
    game = playing(pupil, "practice")
    known = game.state.known_words(game.puzzle)
    for start in ("p", "pl"):
        pupil.click("hint")
        assert f"{sum(word.startswith(start) for word in known)}\nwords still fit" in pupil.reads()


@pytest.mark.parametrize(("mode", "shown"), [("classic", {"?", "z"}), ("contest", {"z"})])
def test_a_letter_that_is_not_there_is_never_a_capital(pupil, monkeypatch, mode, shown):
    written, text = set(), Canvas.text
    playing(pupil, mode, lines="gato\tplaya\tcamión\nluna\tzzzzz\ttomate")
    pupil.sees(WordRound).puzzle.letters = "playa"
    pupil.app.reduced_motion, pupil.draws = True, False
    pupil.type("zzzzz\n")
    monkeypatch.setattr(
        Canvas,
        "text",
        lambda on, words, *rest, **named: (
            on.painting.size[0] < 100 and written.add(words),  # on a tile
            text(on, words, *rest, **named),
        ),
    )
    monkeypatch.setattr(canvas, "cached", lambda _key, make: make())
    pupil.reads()
    assert written - {"", "A", "a"} == shown


@pytest.mark.parametrize("length", ["5", "10"])
def test_a_division_plays_the_whole_of_a_short_list_whatever_its_length(player, length):
    school, options = player.arcade.school, {"language": "es", "length": length}
    with_a_dozen(player)
    school.players.add([Entry("Ana", "Gil", "5A"), Entry("Pau", "Gil", "5B")])
    school.events.start(Event(divisions=(Division("d", "10-11", ("5A",), {"words": options}),)))
    (ana,) = school.players.in_class("5A")
    player.send()
    player.click("play", "class:5A", f"pupil:{ana.id}", "yes")
    player.start("words", "contest")
    answers = play_out(player)
    assert len(set(answers)) == 3
    assert school.rounds.recent("words")[0].play.options == options | {"length": "any"}


@pytest.mark.parametrize("mode", ["classic", "contest", "practice"])
def test_no_list_dictionary_or_history_is_read_on_the_loop(
    disk_on_the_loop, pupil, mode, monkeypatch
):
    start, open_file = Words.start, Path.open

    def start_and_watch(game, context):
        def watched(path, *arguments, **options):
            assert WORDLISTS not in path.parents and not path.stem.startswith("word")
            return open_file(path, *arguments, **options)

        monkeypatch.setattr(Path, "open", watched)
        return start(game, context)

    for cached in (dictionary.pictures, profanity.rude_words, profanity._read, emoji.drawings):
        cached.cache_clear()
    monkeypatch.setattr(Words, "start", start_and_watch)
    (pupil.arcade.school.folder / "Gallego").write_text("lobo cabra coello")
    pupil.start("words", mode, "language:es", "length:5")
    pupil.type("joder\n")
    bots.play_words(pupil, lambda: None)
    bots.reach_results(pupil)
    monkeypatch.setattr(Path, "open", open_file)
    pupil.click("lobby", "game:words", "history")
    assert pupil.sees(HistoryPage).records
