import pytest

from game.decks.card import Card
from game.files.questions.reading import parse_questions

NONE = "It has no right answer."
RIVER = "Which is a river? > Ebro > Teide"


@pytest.mark.parametrize(
    "typed",
    [
        "Which is a river?\nA. Teide\nB. Ebro\nANSWER: B",
        "1.- Which is a river?\na) Teide\nb) Ebro\nrespuesta: b",
        "Question 1\nWhich is a river?\n\n(a) Teide\n\n(b) Ebro\n\nResposta correcta: la b",
        "1. Which is\na river?\nA.- Teide\nB.- Ebro\nSolución: B) Ebro",
        "Which is\na river?\nA: Teide\nB: Ebro\nThe answer is ebro",
        "Which is a river?\na) Teide\n*b) Ebro",
        "Which is a river?\na) Teide\nb) Ebro*",
        "Which is a river?\na) Teide\nb) Ebro (x)",
        "Which is a river?\na) Teide\nb) ✓ Ebro\nAnswer: b",
        "Which is a river?\n[ ] Teide\n[x] Ebro",
        "Which is a river?\n• Teide\n• Ebro (correct)",
        "Which is a river?\n1) Teide\n2) Ebro\nAnswer: 2",
        "Which is a river? a) Teide b) Ebro *",
        "Which is a river?\na) Teide     b) Ebro\nR: b",
        "1.\tWhich is a river?\na)\tTeide\nb)\tEbro *",
        "### **1. Which is a river?**\n- A. Teide\n- B. Ebro\n\n**Correct answer: B**\n\n---",
        "1. Which is a river?\na) Teide\nb) Ebro\n\nAnswers\n1 - B",
    ],
)
def test_the_ways_to_type_a_choice(shown, typed):
    assert shown(typed) == [RIVER]


@pytest.mark.parametrize(
    "separator", [" = ", "=", "\t", " - ", " – ", "---", " -> ", ": ", "; ", ";", " | ", ",", ", "]
)
def test_the_ways_to_type_a_pair(shown, separator):
    pairs = [("ice-cream", "helado"), ("the key", "la llave"), ("answer", "respuesta")]
    assert shown("\n".join(map(separator.join, pairs))) == list(map(" > ".join, pairs))


@pytest.mark.parametrize(
    "typed",
    [
        "Capital of Peru? Lima\nHalf of 7? (3,5)",
        "1) Capital of Peru? = Lima    2) Half of 7? - 3,5",
        "Q: Capital of Peru?\nA: Lima\n\nP: Half of 7?\nR/ 3,5",
        "Capital of Peru?\nLima\nHalf of 7?\n3,5",
        "1 Capital of Peru? Answer: Lima\n2 Half of 7? Answer: 3,5",
        "1. Capital of Peru?\n2. Half of 7?\n\nSoluciones: 1. Lima, 2. 3,5",
    ],
)
def test_the_ways_to_type_an_answer(shown, typed):
    assert shown(typed) == ["Capital of Peru? > Lima", "Half of 7? > 3,5"]


@pytest.mark.parametrize(
    ("line", "read_as"),
    [
        ("7 - 3 = 4", "7 - 3 > 4"),
        ("12 : 4=3", "12 : 4 > 3"),
        ("3,5 + 1 = 4,5", "3,5 + 1 > 4,5"),
        ("1.5 + 2 = 3.5", "1.5 + 2 > 3.5"),
        ("2x + 3x = 5x", "2x + 3x > 5x"),
        ("x + 2 = 5 = 3", "x + 2 = 5 > 3"),
        ("7 + __ = 10 = 3", "7 + __ = 10 > 3"),
        ("What is x if 2x = 10? = 5", "What is x if 2x = 10? > 5"),
        ("x + 2 = 5", f"2: {NONE}"),
        ("7 + ? = 10", f"2: {NONE}"),
        ("6 x 7 = ___", f"2: {NONE}"),
        ("1/2 = 0.5 = 50%", "2: UNSPLIT"),
    ],
)
def test_sums(shown, line, read_as):
    assert shown(f"7 x 8 = 56\n{line}") == ["7 x 8 > 56", read_as]


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [
        ("Work out:\na) 2 + 2 = 4\nb) 3 x 3 = 9", ["2 + 2 > 4", "3 x 3 > 9"]),
        ("dog,perro;cat,gato;fish,pez", ["dog > perro", "cat > gato", "fish > pez"]),
        ("A set {1}?\nA. {=2}\nB. 3\nANSWER: A", ["A set {1}? > {=2} > 3"]),
        ("1. Bats fly.\nTrue *\nFalse\n2. Plus is\na) *\nb) + *",
         ["Bats fly. > True > False", "Plus is > + > *"]),
        ("1. The gas that plants\ngive off = oxygen", ["The gas that plants give off > oxygen"]),
        ("A?\nx\n\nB?\n\nC?\ny\n\nGood luck!", ["A? > x", "C? > y", f"4: {NONE}", "9: HEADING"]),
        ("English = Spanish\nred = rojo | roja", ["red > rojo | roja"]),
        ("Unit 4 - Animals\ndog - perro\nWeek 2 - Pets\ncat - gato",
         ["dog > perro", "cat > gato", "3: HEADING"]),
        ("Words\n\nsolute: it dissolves\nsolution: a mixture\nP: phosphorus\nion: charged",
         ["solute > it dissolves", "solution > a mixture", "P > phosphorus", "ion > charged"]),
        ("1. The sun is a star. True\n2. Whales are big fish (F)",
         ["The sun is a star. > True > False", "Whales are big fish > False > True"]),
        ("Choose one.\nTom has 3. He gets 4.\nHow many now?\nA. 7\nB. 1\nANSWER: A",
         ["Tom has 3. He gets 4. How many now? > 7 > 1"]),
        ("A. WORMS\n1. Long?\nA. yes *\nB. no\nC. elegans is a\nA. worm *\nB. fly",
         ["Long? > yes > no", "C. elegans is a > worm > fly"]),
        ("Sun?\na) Vitamin B. It is\nin bread\nb) Vitamin D. *\nc) a y b",
         ["Sun? > Vitamin D. > Vitamin B. It is in bread, a y b"]),
    ],
)  # fmt: skip
def test_lists_that_could_be_misread(shown, typed, read_as):
    assert shown(typed) == read_as


def test_headings_and_instructions_are_named_and_never_asked(read, shown):
    typed = (
        "Science - Plants\nName: ______\n\nPart 1: Roots\nAnswer them all - quickly.\n"
        "1. What do roots take in? Water\n2. Why is light needed? Explain your answer.\n"
        "3. What is a leaf for? (2 marks)\n4. What do bees carry? pollen\n5. Draw a seed.\n"
        "6. What is a young plant? seedling"
    )
    assert read(typed).title == "Science - Plants"
    assert shown(typed) == [
        "What do roots take in? > Water",
        "What do bees carry? > pollen",
        "What is a young plant? > seedling",
        *["2: HEADING", "4: HEADING", "5: HEADING", f"7: {NONE}", f"8: {NONE}", f"10: {NONE}"],
    ]


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ("a) x\nb) y", NONE),
        ("a) 2 + 2 = 5\nb) 2 + 2 = 4", NONE),
        ("a) x\nb) y\nAnswer: ____", NONE),
        ("a) x\nb) y\nANSWER: C", "UNCLEAR"),
        ("a) x\nb) y\nANSWER: not b", "UNCLEAR"),
        ("a) x *\nb) y\nANSWER: B", "UNCLEAR"),
        ("a) x\nb) y\nANSWER: A) y", "UNCLEAR"),
        ("a) x\nb) y\nb) z\nANSWER: B", "UNCLEAR"),
        ("* a) x\n* b) y", "It needs a wrong option too."),
    ],
)
def test_no_answer_is_guessed(shown, question, why):
    assert shown(f"Which is a river?\na) Teide\nb) Ebro *\n\nWhich?\n{question}") == [
        RIVER,
        f"5: {why}",
    ]


def test_a_list_of_answers_fits_no_question_whose_number_comes_twice(shown):
    typed = "1. A?\na) x\nb) y\n2. B?\na) x\nb) y\n1. C?\na) x\nb) y\nAnswers\n1. a\n2. b"
    assert shown(typed) == ["B? > y > x", f"1: {NONE}", f"7: {NONE}", "11: It has no question."]


def test_what_is_left_out_can_be_mended_and_explanations_are_kept():
    found = parse_questions(
        "A?\r\na) x\r\nb) y\r\nANSWER: B\r\nExplicación: So.\r\nB?\r\na) p\r\nb) q"
    )
    assert found.cards == [Card("A?", ("y",), ("x", "y"), "So.")]
    (draft,) = found.left_out
    assert draft.card == Card("B?", (), ("p", "q"))
    assert str(draft) == "Line 6: left out “B?”. It has no right answer."
