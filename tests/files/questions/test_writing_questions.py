import openpyxl
import pytest

from game import i18n
from game.decks.card import Card, check_card
from game.files.questions.reading import read_questions
from game.files.questions.writing import as_text, write_questions
from game.refusal import Refusal

AWKWARD = [
    Card("Question", ("Answer",)),
    Card("=SUM(A1:A3)", ("=1+1",), ("1/2", "=1+1", "007", "1,3"), "@because"),
    Card("Two are right", ("c", "a"), ("a", "b", "c"), "Their order is kept."),
    Card("Half of 4", ("2",), ("2", "1", "3")),
    Card("Legs of a bird", ("2",), ("2", "4", "1")),
    Card("Either or", ("a | b", "|", "\\|", "|x|")),
    Card("With a bar", ("a | b",), ("a", "b", "a | b")),
    Card("Two, and both together", ("a", "b"), ("a", "b", "a | b")),
    Card("#separator:comma", ("a setting",)),
    Card("# of legs on a bee", ("6",)),
    Card('"Hola" means', ('"hello"',), ('"hello"', '"bye', 'so long"')),
    Card("1. FC Köln plays in", ("Cologne",)),
    Card("a) is a label", ("yes",)),
    Card("<b> makes text", ("<r>bold</r>",)),
    Card("The first day", ("2024-02-01",), ("1-feb", "2024-02-01")),
    Card("A set {=1}", ("{~2}",)),
    Card("Unit 3", ("Plants",)),
    Card("Which is a pointer?", ("int",), ("int*", "int")),
    Card("1", ("one",), ("two", "one")),
    Card("Name", ("Surname",)),
    Card("sep=;", ("a_x000D_b",)),
]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_saved_deck_reads_back_the_same(tmp_path, language):
    with i18n.using(i18n.Locale(language)):
        write_questions(tmp_path / "deck.xlsx", "Kahoot, week 1", AWKWARD)
    found = read_questions(tmp_path / "deck.xlsx")
    assert found[:4] == ("Kahoot, week 1", AWKWARD, [], [])


def test_every_saved_cell_is_text(tmp_path):
    write_questions(tmp_path / "deck.xlsx", "=NOW()", AWKWARD)
    rows = openpyxl.load_workbook(tmp_path / "deck.xlsx").active.iter_rows()
    cells = [cell for row in rows for cell in row if cell.value is not None]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


def test_a_deck_that_cannot_be_saved_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="could not be written"):
        write_questions(tmp_path / "file" / "deck.xlsx", "", AWKWARD)


@pytest.mark.parametrize("cards", [AWKWARD, *([card] for card in AWKWARD)], ids=lambda c: c[0][0])
def test_what_is_printed_reads_back_the_same(tmp_path, cards):
    (tmp_path / "printed").write_text(as_text(cards), "utf-8")
    again = read_questions(tmp_path / "printed").cards
    assert [(c.prompt, c.answers, c.wrong) for c in again] == [
        (c.prompt, c.answers, c.wrong) for c in cards
    ]


def test_ordinary_questions_are_printed_with_nothing_above_them():
    cards = [Card('"Hola" means?', ("hi", "hello")), Card("# of legs?", ("6",), ("4", "6", "8"))]
    assert as_text(cards) == '"Hola" means?\thi | hello\n# of legs?\t6\t4\t8\n'


@pytest.mark.parametrize(
    ("card", "why"),
    [
        (Card("q" * 300, ("a" * 150,), ("a" * 150, *"bcdef"), "e" * 300), ""),
        (Card(" ", ("a",)), "It has no question."),
        (Card("q", ()), "It has no right answer."),
        (Card("q" * 301, ("a",)), "The question is longer than 300 characters."),
        (Card("q", ("a",), (), "e" * 301), "The explanation is longer than 300 characters."),
        (Card("q", ("a",), ("a", "b" * 151)), "An answer is longer than 150 characters."),
        (Card("q", ("a",), ("a", " ")), "An answer is empty."),
        (Card("q", ("a",), tuple("abcdefg")), "It has more than 6 options."),
        (Card("q", tuple(map(str, range(21)))), "It has more than 20 right answers."),
        (Card("q", ("a",), ("a", "b", "b")), "Two of its answers are the same."),
        (Card("q", ("a",), ("b", "c")), "Its right answer is not one of its options."),
        (Card("q", ("a",), ("a",)), "It needs a wrong option too."),
    ],
)
def test_why_a_card_cannot_be_used(card, why):
    assert check_card(card) == why
