"""The shipped answers and the accepted guesses."""

import os
import shutil
import subprocess
import tracemalloc
from functools import cache

import pytest

from game.files.word_lists import dictionary
from game.files.word_lists.dictionary import accepted
from game.letters import fold, is_word
from game.resources import WORDLISTS
from game.school.rules.profanity import rude_guess
from game.ui.emoji import drawings

LISTS = {"en": "Ingles", "es": "Castellano", "gl": "Gallego", "ca": "Catalan"}
HUNSPELL = {"en": "en_GB", "es": "es_ES", "gl": "gl_ES", "ca": "ca_ES"}
every_language = pytest.mark.parametrize("language", LISTS)


def answers(language):
    return (WORDLISTS / LISTS[language]).read_text(encoding="utf-8").split()


read_once = cache(accepted)


def is_accepted(word, language):
    return fold(word) in read_once(language, len(fold(word)))


def unfit(words, language):
    by_length = sorted(words, key=lambda word: len(fold(word)))  # so each file is read once
    return {w for w in by_length if rude_guess(w, language) or not is_accepted(w, language)}


def misspelt(words, language):
    if shutil.which("hunspell"):
        check = subprocess.run(
            ["hunspell", "-i", "utf-8", "-d", HUNSPELL[language], "-L"],
            input="\n".join(words) + "\n",
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
        if check.returncode == 0:
            return check.stdout.split()
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"needs hunspell and its {HUNSPELL[language]} dictionary")


@every_language
def test_a_list_is_100_lines_of_three_different_words(language):
    *lines, last = (WORDLISTS / LISTS[language]).read_bytes().decode().split("\n")
    assert last == ""
    assert [[len(fold(word)) for word in line.split("\t")] for line in lines] == [[4, 5, 6]] * 100
    assert all(word.islower() and is_word(fold(word)) for word in answers(language))
    assert len({fold(word) for word in answers(language)}) == 300


@every_language
def test_every_answer_passes_hunspell(language):
    assert misspelt([*answers(language), "zzxqá"], language) == ["zzxqá"]


@every_language
def test_every_answer_is_polite_and_accepted_as_a_guess(language):
    assert unfit(answers(language), language) == set()


@pytest.mark.parametrize(
    ("language", "intruders"),
    [
        ("en", {"chink", "london", "david"}),
        ("es", {"sudaca", "madrid", "carlos"}),
        ("gl", {"marica", "xoán", "vigo"}),
        ("ca", {"maricó", "jordi", "girona"}),
    ],
)
def test_a_slur_or_a_name_among_the_answers_would_be_found(language, intruders):
    assert unfit([*answers(language), *intruders], language) == intruders


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "cats tried boxes colour color assess"),
        ("es", "osas comía dedos niñas leche pato cono fagot"),
        ("gl", "falou cans luces folla pito"),
        ("ca", "cases caça parlem cel·la retard"),
    ],
)
def test_inflected_and_innocent_words_are_accepted(language, words):
    assert unfit(words.split(), language) == set()


@pytest.mark.parametrize("word", ["dcha", "srta", "avda", "dpto", "tfno", "kkat", "xvii", "aaaa"])
def test_abbreviations_and_nonsense_are_not_accepted(word):
    assert not any(is_accepted(word, language) for language in LISTS)


@every_language
@pytest.mark.parametrize("length", [4, 5, 6])
def test_a_file_of_guesses_is_large_folded_and_polite(language, length):
    path = WORDLISTS / "guesses" / f"{language}-{length}.txt"
    words = path.read_text(encoding="utf-8").split()
    assert len(words) > 2000
    assert all(len(word) == length and is_word(word) for word in words)
    assert not any(rude_guess(word, language) for word in accepted(language, length))


def test_a_word_blocked_after_the_build_is_not_accepted(monkeypatch):
    monkeypatch.setattr(dictionary, "rude_words", lambda language: {"apple"})
    words = accepted("en", 5)
    assert "apple" not in words
    assert "lemon" in words


@every_language
def test_the_contest_has_many_words_of_its_own(language):
    words = (WORDLISTS / "contest" / f"{language}.txt").read_text(encoding="utf-8").splitlines()
    folded = set(map(fold, words))
    assert len(folded) == len(words) >= 700
    assert not folded & set(map(fold, answers(language)))
    assert all(sum(len(word) == length for word in folded) >= 150 for length in (4, 5, 6))
    assert all(word.islower() for word in words) and unfit(words, language) == set()
    assert misspelt([*words, "zzxqá"], language) == ["zzxqá"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", "paloma pájaro hucha caballo concha conejo coger huevo chile pico zorro polvo paja"),
        ("es", "zumo coche gafas patata tarta piso nevera bañera móvil judía grifo acera"),
        ("gl", "polbo paxaro pomba figo cona cuncha nabo"),
    ],
)
def test_no_answer_is_vulgar_or_foreign_somewhere_else(language, words):
    assert not {*answers(language), *dictionary.contest_words(language)} & set(words.split())


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "maths monday friday april july admin donut wifi leant learnt doggy emoji mummy"),
        ("es", "gatito casita lunita osito mami papi peli profe bici ejote elote lunes enero"),
        ("gl", "profe bici gatiño casiña lobiño peli luns xullo"),
        ("ca", "nadal guai penes raper gatet llitet caseta profe dijous gener"),
    ],
)
def test_days_months_diminutives_and_playground_words_are_accepted(language, words):
    assert unfit(words.split(), language) == set()


@every_language
def test_half_of_classics_words_have_a_picture(language):
    pictures = dictionary.pictures(language)
    assert sum(word in pictures for word in answers(language)) >= 150
    assert {name.removeprefix("words/") for name in pictures.values()} <= drawings("words").keys()


def test_no_word_has_two_pictures_and_no_picture_is_unused():
    text = (WORDLISTS / "pictures.tsv").read_text(encoding="utf-8")
    names, *columns = zip(*(line.split("\t") for line in text.splitlines()[1:]), strict=True)
    assert sorted(names) == sorted(drawings("words"))
    for column in columns:
        words = [word for word in " ".join(column).split() if word != "-"]
        assert len(words) == len(set(words))


def test_only_whole_words_are_accepted_from_the_first_line_to_the_last():
    lines = (WORDLISTS / "guesses" / "es-5.txt").read_text(encoding="utf-8").split()
    words = accepted("es", 5)
    assert lines[0] in words
    assert lines[-1] in words
    assert not any(part in words for part in ("", lines[9][1:], lines[9][:-1]))


def test_an_answer_is_accepted_and_counted_once_even_if_it_is_blocked(monkeypatch):
    ours = set(accepted("en", 5))
    monkeypatch.setattr(dictionary, "rude_words", lambda language: {"apple", "melon"})
    words = accepted("en", 5, {"apple", "lemon", "zzzzz"})
    assert sorted(words) == sorted(ours - {"melon"} | {"zzzzz"})
    assert len(words) == len(ours)
    assert all(word in words for word in ("apple", "lemon", "zzzzz"))


def test_a_game_can_combine_the_accepted_words_with_a_set_of_its_own():
    words, own = accepted("en", 5), {"apple", "zzzzz"}
    plain = frozenset(words)
    assert words & own == own & words == {"apple"}
    assert own - words == {"zzzzz"}
    assert (words - own, words | own, words ^ own) == (plain - own, plain | own, plain ^ own)


def test_the_largest_dictionary_takes_little_more_memory_than_its_file():
    accepted("gl", 4)  # the rude words are read once, for good
    tracemalloc.start()
    words = accepted("gl", 6)
    held, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(words) > 30_000
    assert held < 2 * (WORDLISTS / "guesses" / "gl-6.txt").stat().st_size


def test_there_is_no_dictionary_for_other_lengths():
    assert accepted("en", 3) == accepted("es", 10) == frozenset()
