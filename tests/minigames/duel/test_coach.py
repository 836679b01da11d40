"""Every operation that we deal has an explanation that is true, and that fits the screen."""

from random import Random

import pygame
import pytest

from game import i18n
from game.decks.explanation import Counters, DotArray, Layers, NumberLine, Strips
from game.decks.kinds.operations import operation
from game.decks.operation import Operation
from game.decks.skills.catalogue import PATH
from game.engine.painting import Painting
from game.minigames.duel import coach
from game.minigames.duel.game import Duel
from game.minigames.duel.questions import LEVELS, blueprint
from game.minigames.duel.rules.answering import Answer
from game.minigames.values import Support
from game.selfcheck import bots, layout
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.screen import Screen
from game.ui.theme import BLUE, STONE, SUN

RACED = {each for level in LEVELS for _count, pool in blueprint(level) for each in pool}
TABLES = {Operation(a, "*", b).fact for a in range(1, 13) for b in range(2, 13)}
FACTS = sorted(RACED | TABLES)
EITHER_WAY = sorted({*FACTS, *(fact.flipped() for fact in FACTS)})


def explain(asked):
    """Its explanation, with each step read back as an operation."""
    explanation = operation(*asked).explanation
    steps = explanation.steps
    parsed = [Operation.parse(step.formula) for step in steps]
    assert [str(each.answer).replace("-", "−") for each in parsed] == [s.answer for s in steps]
    return explanation._replace(steps=parsed)


def counted(figure):
    """What a child gets by counting the picture."""
    match figure:
        case Counters(first, change):
            assert 0 <= first + change <= 20 and first <= 20
            return first + change
        case NumberLine(start, jumps, how_many):
            assert 1 <= len(jumps) <= 12 and len({jump > 0 for jump in jumps}) == 1 and all(jumps)
            return len(jumps) if how_many else start + sum(jumps)
        case DotArray(bands, across, how_many) | Strips(bands, across, how_many):
            assert min(bands) > 0 and (isinstance(figure, Strips) or max(sum(bands), across) <= 12)
            return sum(bands) * (1 if how_many else across)
        case Layers(side):
            return side * side * side


def test_the_picture_and_the_last_step_both_give_the_answer():
    for question in EITHER_WAY:
        _tip, figure, steps = explain(question)
        assert counted(figure) == question.answer, question
        assert not steps or (steps[-1].answer == question.answer and question not in steps), (
            question
        )
        assert all(step.operator != "/" or step.left % step.right == 0 for step in steps), question


def test_the_picture_is_made_of_the_operations_own_numbers():
    for question in EITHER_WAY:
        left, sign, right = question
        match explain(question).figure:
            case NumberLine(0, jumps, True):
                assert (sum(jumps), set(jumps)) == (left, {right}), question
            case NumberLine(0, jumps) if sign == "*":
                assert sorted([len(jumps), *set(jumps)]) == sorted([left, right]), question
            case NumberLine(start) | Counters(start) if sign in "+-":
                assert start == left or (sign == "+" and start == right), question
            case DotArray(bands, across) | Strips(bands, across):
                sides = {"*": [left, right], "/": [question.answer, right], "^": [left, left]}
                assert sorted([sum(bands), across]) == sorted(sides[sign]), question
            case _:
                assert (sign, right) == ("^", 3), question


def test_each_step_leads_on_and_is_what_the_picture_shows():
    for question in EITHER_WAY:
        _tip, figure, steps = explain(question)
        for at, step in enumerate(steps[:-1]):
            used = {abs(n) for later in steps[at + 1 :] for n in (later.left, later.right)}
            assert abs(step.answer) in used, question
        if isinstance(figure, DotArray | Strips) and len(steps) == 3:
            rows = [step.answer if figure.asks_how_many else step.left for step in steps[:2]]
            assert tuple(rows) == figure.bands, question


@pytest.mark.parametrize(
    ("question", "tip", "steps"),
    [
        ((3, "+", 4), "Start at 4 and count on 3.", ""),
        ((5, "+", 8), "Go to a ten first.", "8 + 2, 10 + 3"),
        ((7, "+", 3), "Start at 7 and count on 3.", ""),
        ((17, "-", 4), "Take 4 away from 17.", "7 − 4, 10 + 3"),
        ((13, "-", 5), "Go to a ten first.", "13 − 3, 10 − 2"),
        ((47, "+", 28), "Jump the tens first", "47 + 20, 67 + 3, 70 + 5"),
        ((75, "-", 30), "Jump in tens.", ""),
        ((17, "-", 45), "Go to 0 first.", "17 − 17, 45 − 17, 0 − 28"),
        ((-20, "+", 6), "Adding moves you to the right", "20 − 6, 0 − 14"),
        ((-7, "-", -2), "Taking away a negative", "−7 + 2"),
        ((9, "*", 2), "Times 2 is double.", "9 + 9"),
        ((7, "*", 5), "Count in jumps of 5.", ""),
        ((7, "*", 8), "Split it", "5 × 8, 2 × 8, 40 + 16"),
        ((6, "*", 13), "Split it", "10 × 6, 3 × 6, 60 + 18"),
        ((7, "*", -4), "A positive times a negative", "7 × 4, 0 − 28"),
        ((56, "/", 8), "Put 56 in rows of 8.", "40 ÷ 8, 16 ÷ 8, 5 + 2"),
        ((-36, "/", -4), "A negative divided by a negative", "36 ÷ 4"),
        ((13, "^", 2), "13² means 13 × 13.", "10 × 13, 3 × 13, 130 + 39"),
        ((-3, "^", 3), "(−3)³ means (−3) × (−3) × (−3).", "−3 × (−3), 9 × (−3)"),
    ],
)
def test_each_kind_is_explained_as_at_school(question, tip, steps):
    explanation = explain(question)
    assert explanation.tip.startswith(tip) and ", ".join(map(str, explanation.steps)) == steps


def shape(question):
    """Digits are all one width, so explanations that differ only in digits take the same room."""
    tip, figure, steps = explain(question)
    words = f"{question} {question.answer} {tip} {[(str(s), s.answer) for s in steps]}"
    sizes = figure
    if isinstance(figure, NumberLine):
        sizes = len(figure.jumps), len(str(figure.start))
    elif isinstance(figure, Counters):
        sizes = max(figure.first, question.answer) > 10
    elif isinstance(figure, DotArray | Strips):
        sizes = figure.bands
    return words.translate(str.maketrans("123456789", "0" * 9)), type(figure), sizes


def coached(player, drill, question):
    """Show the coach after one miss and after two, and return what is wrong with the screen."""
    faults = []
    for misses in (["-9999"], ["-9999", "0"]):
        drill.drill._question, drill.drill.misses = question, misses
        faults += layout.problems(player)
    return faults


@pytest.fixture
def missed(player, show, context):
    player.draws = False
    drill = show(Duel().start(context("practice")))
    bots.answer(player, right=False)
    player.wait(1)
    drill.has_keypad = True  # which leaves the least room
    return drill


SHAPES = list({shape(question): question for question in FACTS}.values())


def test_every_shape_of_explanation_fits_the_screen(player, missed):
    for question in SHAPES:
        assert coached(player, missed, operation(*question)) == [], question


class Counting(Canvas):
    def __init__(self):
        super().__init__(Painting((900, 600)), 1)
        self.dots = []

    def sticker(self, box, fill=None, **style):
        self.dots += [fill] * (box.w == box.h == style.get("radius"))
        super().sticker(box, fill, **style)


def test_the_drawing_keeps_to_its_card_and_has_as_many_dots_as_it_should(player):
    card = Box(100, 100, 660, 390)
    for question in SHAPES:
        canvas, figure = Counting(), explain(question).figure
        coach.paint_working(canvas, card, operation(*question), told=False)
        picture = pygame.Surface((900, 600), pygame.SRCALPHA)
        canvas.painting.render(picture)
        assert canvas.rect(card.inset(-16)).contains(picture.get_bounding_rect()), question
        if not isinstance(figure, NumberLine | Strips):
            left, sign, right = question
            kept = canvas.dots.count(BLUE) + canvas.dots.count(SUN)
            assert kept == (left if sign == "/" else question.answer), question
            assert canvas.dots.count(STONE) == (right if sign == "-" else 0), question


@pytest.mark.parametrize("language", ["es", "gl", "ca"])
def test_every_tip_fits_in_every_language(player, missed, language):
    i18n.set_language(language)
    longest = sorted(FACTS, key=lambda question: len(explain(question).tip))
    kinds = {"".join(filter(str.isalpha, explain(question).tip)): question for question in longest}
    for question in kinds.values():
        assert coached(player, missed, operation(*question)) == [], question


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_skill_fits_the_screen_when_asked_coached_and_shown(player, missed, language):
    i18n.set_language(language)
    rng, drill = Random(language), missed.drill
    for skill in PATH:
        for pool in skill.pools:
            question = skill.question(rng.choice(pool), rng)
            drill._question, drill.misses, drill.typed = question, [], "-1234"
            assert layout.problems(player) == [], question
            drill.misses = ["1/12" if "/" in skill.signs else "1234", "0"]
            assert layout.problems(player) == [], question
        drill.example = question
        assert layout.problems(player) == [], question
        drill.example = None


def test_the_coach_shows_why_then_tells_and_the_child_goes_on(player, show, context):
    drill = show(Duel().start(context("practice", support=Support(practise=["7 × 8"]))))
    asked = drill.question
    player.type("54\n")
    read = player.reads().split("\n")
    assert {f"{asked} =", "54", "5 × 8 = 40", "2 × 8 = 16", "40 + 16 = ?"} <= set(read)
    assert "56" not in player.reads()
    player.type("55\n")
    assert "40 + 16 =\n56" in player.reads() and drill.question == asked
    player.type("56\n")
    assert "2 / 20" in player.reads() and player.heard == ["wrong", "wrong", "right"]


class Lesson(Screen):
    """The least room that a small child's results give to the lesson."""

    def __init__(self):
        super().__init__(slides_in=False)
        self.answers = []

    def paint(self, canvas):
        coach.paint_lesson(canvas, Box(40, 40, 700, 150), self.answers)


def test_the_lesson_on_the_results_is_a_true_equation_that_fits(player, show):
    lesson = show(Lesson())
    for question in SHAPES:
        lesson.answers = [Answer(operation(*question), "9999", False, 0)]
        assert f"{question} = {question.answer}".replace("-", "−") in player.reads()
        assert "9999" not in player.reads() and layout.problems(player) == [], question
    lesson.answers = [Answer(operation(2, "+", 2), "4", True, 0)] * 30
    assert "30 in a row!" in player.reads() and layout.problems(player) == []
