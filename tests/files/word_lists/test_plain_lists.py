"""Word lists as teachers write them. RECREO_FUZZ sets the number of fuzzed files."""

import os
import random
from itertools import islice, product

import pytest
import xlsxwriter

from game.files.word_lists import wordlists
from game.letters import fold, is_word
from game.refusal import Refusal

WORDS = ["moss", "river", "valley", "bog", "waterfall"]


def read(tmp_path, data):
    path, notes = tmp_path / "list.txt", []
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return [word for (word,) in wordlists.read(path, notes.append)], "\n".join(notes)


def each(form):
    return "".join(form.format(word=word, n=n, a="abcde"[n - 1]) for n, word in enumerate(WORDS, 1))


@pytest.mark.parametrize(
    "data",
    [
        *map(each, ["{word}\n", "{word}\r\n\r\n", "{word},\n", "{word}.\n", '"{word}"\n']),
        *map(each, ["{word}, ", "{word},", "{word};", "{word}\t", "{word} ", "{word} | "]),
        *map(each, ["{n}. {word}\n", "{n}.{word}\n", "{n})\t{word}\n", "{n},{word}\n"]),
        *map(each, ["{n} {word}\n", "({n}) {word}\n", "{a}) {word}\n", "{n}.- {word}\n"]),
        *map(each, ["- {word}\n", "•\t{word}\n", "* {word}\n", "\uf0b7\t{word}\n", "☐ {word}\n"]),
        *map(each, ["{n}. {word} ", "{word} • ", "o\t{word}\n", "{n} - {word}\n"]),
        each("{word}\n").upper(),
        each("{word}\n").title().encode("utf-16"),
        "Moss, river, valley, bog and waterfall.",
        "moss - river - valley - bog - waterfall",
        "moss\n\nriver\nvalley\nbog\nwaterfall",
        "moss river\nvalley bog\nwaterfall",
        "1. moss\t2. river\n3. valley\t4. bog\n5. waterfall",
    ],
)
def test_a_list_reads_the_same_however_it_is_laid_out(tmp_path, data):
    assert read(tmp_path, data) == (WORDS, "")


@pytest.mark.parametrize("body", ["{word}\n", "{n}. {word}\n", "{word}, ", "{word} "])
@pytest.mark.parametrize(
    "title",
    [
        "Spellings, term 1",
        "Week 1: words with st and br",
        "Vocabulario del bosque",
        "words",
        "Nature:",
        "NATURE",
        "Nature",
        "# wet things",
    ],
)
def test_a_title_is_left_out_and_named(tmp_path, title, body):
    words, notes = read(tmp_path, f"{title}\n{each(body)}")
    assert words == WORDS
    assert title.split(": ")[0] in notes


@pytest.mark.parametrize(
    ("text", "words", "named"),
    [
        (
            "MUSGO\nÁLAMO\nardilla roja\nENCINA".encode("cp1252"),
            "musgo álamo encina",
            "ardilla roja",
        ),
        ("gentle(ness)\nmouse/mice\nwander (-ed, -ing)", "gentle mouse mice wander", "(-ed, -ing)"),
        ("moss\nriver\nMoss\nbog", "moss river bog", "Moss"),
        ("ox\nmoss\nriver", "moss river", "“ox”"),
        ("moss\nincomprehensibilities\nelectricity", "moss electricity", "incomprehensib"),
        ("moss\ndon't\nwell-known\nbog", "moss bog", "“don't”, “well-known”"),
        ("moss, ice cream, river", "moss river", "ice cream"),
        ("moss: a small plant\nbog - wet ground", "moss bog", "wet ground"),
        ("Week 1: moss, river\nWeek 2: bog, valley", "moss river bog valley", "Week 2"),
        ("Word,Meaning\nmoss,plant\nbog,wet ground", "moss bog", "Meaning"),
        ("Name: ______\nmoss\nbog\nPage 1 of 1", "moss bog", "Page 1 of 1"),
        ("word\nwork\nweek\nlist\nterm", "word work week list term", ""),
        ("caça\nCEL.LA\npapa\npapá\npingüino", "caça cel·la papa papá pingüino", ""),
        ("cat, house, garden", "cat house garden", ""),
        ("sun, rainbow, cloud\nfog, thunder, ice", "sun rainbow cloud fog thunder ice", ""),
        ("sun,rainbow,cloud", "sun rainbow cloud", ""),
        ("moss - plant\nbog - swamp", "moss bog", "swamp"),
        ("Word;Meaning;Type\nbog;swamp;noun\nwander;roam;verb", "bog wander", "Meaning"),
        ("Week 1;Week 2;Week 3\nsun;fog;ice\nbog;mud;dew", "sun fog ice bog mud dew", "Week 1"),
        ("Year three spring\n1. moss\n2. bog\n3. river", "moss bog river", "Year three"),
        ("sol", "sol", ""),
    ],
)
def test_what_is_no_word_for_the_game_is_named(tmp_path, text, words, named):
    found, notes = read(tmp_path, text)
    assert found == words.split()
    assert named in notes and bool(notes) == bool(named)


def test_a_workbook_is_read_sheet_by_sheet(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
        first, second = book.add_worksheet(), book.add_worksheet()
        rows = [["Week 1"], ["No.", "Word", "Example"], [1, "moss", "green"], [2, "river", "wide"]]
        for n, row in enumerate(rows):
            first.write_row(n, 0, row)
        second.write_column(2, 1, ["Spellings", *WORDS[2:]])
    assert wordlists.read(tmp_path / "list.xlsx") == [(word,) for word in WORDS]


def test_five_thousand_words_fit_and_one_more_is_refused(tmp_path):
    words = ["".join(letters) for letters in islice(product("abcñ", repeat=10), 5001)]
    assert read(tmp_path, "\n".join(words[:5000] * 2))[0] == words[:5000]
    assert read(tmp_path, ", ".join(words[:5000]))[0] == words[:5000]
    for text in ("\n".join(words), ", ".join(words), "\n".join(words * 11)):
        with pytest.raises(Refusal, match=r"list\.txt .* 5000 words at most"):
            read(tmp_path, text)


def test_a_list_with_nothing_to_play_is_refused(tmp_path):
    with pytest.raises(Refusal, match=r"list\.txt has no words of 3 to 20 letters"):
        read(tmp_path, "ox\n12\nincomprehensibilities")


def test_a_stored_list_comes_back_whole():
    lines = [("words",), ("palabra",), ("cel·la",)]
    assert wordlists.from_text(wordlists.as_text(lines), "x") == lines


def test_typed_words_are_a_plain_list_even_if_they_nearly_fit_three_columns():
    lines = wordlists.parse_typed("gato playa camión\nluna playas tomate", "x", print)
    assert [word for (word,) in lines] == ["gato", "playa", "camión", "luna", "playas", "tomate"]


SAMPLES = [
    "Week 1: words\n\n1.\tstem\n2.\tstone\n3.\tbridge (s)\n4.\tmouse/mice",
    "moss, river, valley, bog and waterfall",
    "Palabra;Significado\nálamo;árbol\ncel·la;cuarto",
    "4;5;6\nniño;árbol;cuerda\ngato;playa;camión",
]
SCRAPS = [
    *';,\t|"\n\r \0#=:.-·()[]/•İßŀ²\u0301\u200b\ufeff\u2028😀',
    *["1. ", " - ", " and ", "Words", "sep=", "{file}", "{words}", "a) "],
]


def test_any_text_is_read_or_refused(tmp_path):
    cases, refused, path = int(os.environ.get("RECREO_FUZZ", "1000")), 0, tmp_path / "case"
    for seed in range(cases):
        rng = random.Random(seed)
        text = rng.choice(SAMPLES)
        for _change in range(rng.choice([1, 2, 5, 20])):
            at = rng.randint(0, len(text))
            scrap = rng.choice(SCRAPS) * rng.choice([1, 1, 1, 2, 8, 300])
            text = text[:at] + scrap + text[at + rng.randrange(8) :]
        path.write_bytes(text.encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "replace"))
        try:
            lines = wordlists.read(path, lambda note: None)
        except Refusal as refusal:
            assert 10 < len(str(refusal)) < 400 and "\n" not in str(refusal)
            refused += 1
            continue
        for word in (word for line in lines for word in line):
            assert is_word(fold(word)) and 3 <= len(fold(word)) <= 20, seed
            assert word == word.lower(), seed
        assert wordlists.from_text(wordlists.as_text(lines), "again") == lines, seed
    assert cases / 20 < refused < cases / 2
