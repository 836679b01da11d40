"""Word lists with several columns."""

import pytest

from game.files.word_lists import word_tables, wordlists
from game.files.word_lists.wordlists import Choices
from game.refusal import Refusal

ENGLISH, SPANISH = ["badger", "meadow", "acorn"], ["tejón", "prado", "bellota"]


@pytest.fixture
def read(tmp_path):
    def words(header, row, language="en", column=None):
        rows = [row.format(en=en, es=es) for en, es in zip(ENGLISH, SPANISH, strict=True)]
        path, notes = tmp_path / "list.csv", []
        path.write_text("\n".join([header, *rows]), "utf-8")
        lines = wordlists.read(path, notes.append, Choices(language, column=column))
        return [word for (word,) in lines], " ".join(notes)

    return words


@pytest.mark.parametrize(
    ("header", "row", "named"),
    [
        ("English,Spanish", "{en},{es}", "2 (“Spanish”)"),
        ("Castellano;Inglés", "{es};{en}", "1 (“Castellano”)"),
        ("Group,Word", "1,{en}", "Group, Word"),
        ("Word,Part of speech,Difficulty", "{en},noun,easy", "3 (“Difficulty”)"),
        ("Number,Spelling word,Origin", "7,{en},Latin", "Origin"),
        ("Term\tDefinition", "{en}\t{es}", "Definition"),
        ("Week 3\nWord, Meaning", "{en}, {es}", "Week 3"),
        ("Item,Translation,Example", "{en},{es},It is here.", "Translation"),
        ("", "{en}\tsomething in the wood", "something in the wood"),
        ("", "{en},6,a thing to see", "a thing to see"),
    ],
)
def test_only_the_column_of_words_is_read(read, header, row, named):
    words, notes = read(header, row)
    assert words == ENGLISH and named in notes


def test_the_list_s_language_picks_its_column(read):
    assert read("English,Spanish", "{en},{es}", "es")[0] == SPANISH


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{en},{es}"),
        ("", "{en}, {es}"),
        ("", "{en}\t{es}"),
        ("", "{en} / {es}"),
        ("", "{en} {es}"),
        ("Term,Word", "{en},{es}"),
        ("", "1. {en}\t{es}"),
        ("Front;Back", "{en};{es}"),
        ("Spanish;Galician", "{en};{es}"),
        ("Palabra;Inglés", "{en};{es}"),
    ],
)
def test_columns_that_could_each_be_the_words_are_asked_about(read, header, row):
    with pytest.raises(word_tables.WhichColumn, match=r"columns 1 \(“.*2 \(“.*--column 1"):
        read(header, row)
    assert read(header, row, column=1)[0] == SPANISH
    assert set(read(header, row, column=word_tables.ALL)[0]) >= {*ENGLISH, *SPANISH}


def test_two_pasted_columns_are_not_taken_for_one_list():
    with pytest.raises(Refusal, match="several columns"):
        wordlists.parse_typed("badger\ttejón\nmeadow\tprado", "x", print)
