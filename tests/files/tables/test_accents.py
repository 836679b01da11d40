"""A name or a word is never imported with its accents garbled."""

import pytest

from game.files.class_lists import rosters
from game.files.word_lists import wordlists
from game.refusal import Refusal

NAMES = [
    "García",
    "José",
    "Iñaki",
    "Álvaro",
    "MUÑOZ",
    "Lluís",
    "Solà",
    "Núria",
    "Adrián",
    "Llorenç",
]
WORDS = [
    "niño",
    "camión",
    "aquí",
    "café",
    "azúcar",
    "caça",
    "pingüino",
    "plátano",
    "TÍTERE",
    "MÀGIC",
]
# Each encoding, with line ends that do not give it away.
MISREAD = [("mac_roman", "\n"), ("cp850", "\r\n"), ("cp1252", "\r")]


@pytest.fixture
def save(tmp_path):
    def write(text, encoding):
        (tmp_path / "list.csv").write_bytes(text.encode(encoding))
        return tmp_path / "list.csv"

    return write


@pytest.mark.parametrize(("encoding", "end"), MISREAD)
@pytest.mark.parametrize("name", NAMES)
def test_one_garbled_name_is_refused_until_the_encoding_is_named(save, name, encoding, end):
    path = save(f"Name;Class{end}Bo Li;1A{end}{name};1A{end}", encoding)
    with pytest.raises(Refusal, match=r"accents in list\.csv are unreadable.*--encoding"):
        rosters.read(path)
    assert rosters.read(path, encoding=encoding)[1].name == name


@pytest.mark.parametrize(("encoding", "end"), MISREAD)
@pytest.mark.parametrize("word", WORDS)
def test_one_garbled_word_is_refused_until_the_encoding_is_named(save, word, encoding, end):
    path = save(f"sol{end}{word}{end}", encoding)
    with pytest.raises(Refusal, match="accents in"):
        wordlists.read(path)
    assert wordlists.read(path, choices=wordlists.Choices(encoding=encoding))[1] == (word.lower(),)


@pytest.mark.parametrize("name", ["Nu–ez", "Mart¡n", "MuÃ±oz", "NÃºria", "DÃ\xadaz", "Jos\ufffd"])
def test_a_name_that_was_garbled_before_it_was_saved_is_refused(save, name):
    with pytest.raises(Refusal, match="accents in"):
        rosters.read(save(f"Name\nBo {name}", "utf-8"))


def test_naming_the_wrong_encoding_imports_nothing(save):
    with pytest.raises(Refusal, match="accents in"):
        rosters.read(save("Name\nAna Núñez", "cp1252"), encoding="cp850")


@pytest.mark.parametrize(
    "name",
    ["Eva O’Neill", "Pau d’Ors", "Mª Gal·la", "João Smith–Jones", "Èlia MUÑOZ", "Ann ‘Jo’ Lebœuf"],
)
def test_the_signs_that_names_do_have_are_no_refusal(save, name):
    text = f"Pupil’s name;Class;Notes\r\n{name};1ºA;owes £5—see office\r\n"
    assert [entry.name for entry in rosters.read(save(text, "cp1252"))] == [name]


def test_a_word_processor_s_punctuation_is_no_refusal(save):
    text = "• ‘moss’\r\n• don’t\r\n• bog – wet ground\r\n• ¿qué?\r\n• “òliba”\r\n© Sunny School\r\n"
    assert wordlists.read(save(text, "cp1252")) == [("moss",), ("bog",), ("qué",), ("òliba",)]
