"""A class's progress, from simulated pupils and from rounds made to measure."""

import random
from datetime import datetime, timedelta
from itertools import accumulate
from statistics import fmean

import openpyxl
import pypdf
import pytest

from game.cli.wiring import describe_round
from game.decks.card import Card
from game.decks.card_deck import CardDeck
from game.decks.own import OwnDeck
from game.decks.skills.catalogue import BY_ID, PATH
from game.desk.prizes.diploma_preview import ARTIST
from game.minigames.duel.game import Duel
from game.minigames.duel.rules.curriculum import PATH_OPTIONS, describe_fact
from game.reports.pen import _drawable
from game.reports.progress import read_class_progress
from game.reports.progress_pages import write_progress
from game.reports.workbook import write_report
from game.school.assignments import EVERYONE
from game.school.model import OPEN_EVENT, Entry, Play
from game.school.round_rows import to_row
from game.school.school import School
from game.school.storage import merging
from game.school.storage.row_format import new_id
from tools.bench.pupils import Pupil
from tools.bench.simulate_tutor import A_MONDAY, Course

MONDAY = datetime(A_MONDAY.year, A_MONDAY.month, A_MONDAY.day, 10)
EASY, HARD = BY_ID["table-2"], BY_ID["table-7"]


class Term:
    """Days count from its first Monday. Today is the sixth Friday."""

    def __init__(self, school, folder):
        self.school, self.folder, self.rows, self.saved = school, folder, [], 0
        school.rounds.now = lambda: MONDAY + timedelta(39)

    def add(self, *names, school_class="4A"):
        return self.school.players.add([Entry(name, "Rei", school_class) for name in names])

    def record(self, pupil, day, options, detail, mode="practice", outcome="finished", **more):
        play = Play("duel", mode, "c", options, outcome, (-1, 1, 0), 1, False, detail, **more)
        self.saved += 1
        where = (OPEN_EVENT, self.school.store.pc_id, self.saved)
        self.rows.append(to_row(new_id(), *where, pupil.id, play, MONDAY + timedelta(day)))
        return self.rows[-1].id

    def play(self, pupil, day, deck, ms=3000, wrong=(), **more):
        """Every question once. `wrong` numbers the misses."""
        answers = [
            [deck.id, key, "", n not in wrong, ms * (n + 1)] for n, key in enumerate(deck.keys)
        ]
        return self.record(pupil, day, {"deck": deck.id}, {"answers": answers}, **more)

    def quiz(self, prompts, name="Plants", deck_id=""):
        cards = tuple(Card(each, ("yes",)) for each in prompts)
        return CardDeck(self.school.decks.save(OwnDeck(deck_id, name, "questions", cards)))

    def set(self, deck, day=35, school_class="4A"):
        self.school.assignments.set(deck.id, school_class, now=MONDAY + timedelta(day))

    def read(self, school_class="4A"):
        rows, self.rows = self.rows, []
        self.school.store.write(lambda db: merging.absorb(db, rows))
        return read_class_progress(self.school, Duel(), school_class)

    def bars(self):
        found = self.read()
        return [(bar.label, bar.figure) for bar in found.bars(found.weeks)]

    def pages(self, school_class="4A"):
        path = self.folder / "progress.pdf"
        write_progress(self.school, path, self.read(school_class), school_class, ARTIST)
        return [page.extract_text() for page in pypdf.PdfReader(path).pages]

    def sheet(self):
        self.read()
        write_report(self.school, self.folder / "r.xlsx", describe_round, games={"duel": Duel()})
        return openpyxl.load_workbook(self.folder / "r.xlsx")["Progress"]


@pytest.fixture
def term(tmp_path):
    with School(tmp_path / "data") as school:
        yield Term(school, tmp_path)


def names(pupils):
    return [each.player.given for each in pupils]


def levels(found):
    return [week.pace / found.weeks[0].pace for week in found.weeks.values()]


# Like with like


def test_ever_harder_work_never_lowers_a_bar_of_pupils_who_stay_the_same(term):
    """Each week adds a skill that takes half as long again. By chance, 1 answer in 10 is wrong."""
    rng, tables = random.Random(1), [BY_ID[f"table-{n}"] for n in (2, 5, 3, 4, 8, 7)]
    raw = []
    for week in range(6):
        right = ms = 0
        for pupil in term.school.players.in_class("4A") or term.add(*"ABCDEFGHIJKLMNOPQRST"):
            for place in [week, week, max(0, week - 1)]:
                deck = tables[place]
                times = accumulate(
                    round(2000 * 1.5**place * rng.uniform(0.7, 1.3)) for _key in deck.keys
                )
                asked = zip(deck.keys, times, strict=True)
                answers = [[deck.id, key, "", rng.random() < 0.9, at] for key, at in asked]
                term.record(pupil, 7 * week, {"deck": deck.id}, {"answers": answers})
                right, ms = right + sum(each[3] for each in answers), ms + answers[-1][4]
        raw.append(right / ms)
    found = term.read()
    assert raw[-1] < raw[0] / 5
    assert levels(found) == pytest.approx([1] * 6, abs=0.08)
    assert len(found.improved) <= 1


class Unchanging(Pupil):
    """Learns nothing and forgets nothing."""

    def answer(self, question):
        self.now = 0.4
        before = dict(self.memories)
        answer = super().answer(question)
        self.memories = before
        return answer

    def is_shown(self, question):
        pass


def follow_the_tutor(term, kind, talent, plan):
    """Two rounds a week for six weeks, of the real Practice. Returns each week's plain pace."""
    totals = [[0, 0] for _week in plan]
    for number, pupil in enumerate(term.add(*"ABCDEFGH")):
        course = Course(kind(9, talent, number), 8, number)
        for week, choices in enumerate(plan):
            for day, options in enumerate(choices):
                course.rounds = 10 * week + 2 * day
                answers = course.practise(options).answers
                term.record(pupil, 7 * week + day, options, course.saved[0].result.detail)
                totals[week][0] += sum(each.right for each in answers)
                totals[week][1] += answers[-1].at_ms
    return [right / ms for right, ms in totals]


def test_pupils_whom_the_teacher_moves_on_to_harder_skills_read_as_level(term):
    steps = [{"deck": PATH[place].id} for place in (0, 4, 12, 17, 23, 30)]
    plan = [(steps[max(0, week - 1)], steps[week]) for week in range(6)]
    raw = follow_the_tutor(term, Unchanging, 1e-3, plan)
    assert raw[-1] < raw[0] / 2
    assert levels(term.read()) == pytest.approx([1] * 6, abs=0.2)


def test_pupils_who_learn_along_the_path_read_as_coming_on(term):
    follow_the_tutor(term, Pupil, 1, [(PATH_OPTIONS, PATH_OPTIONS)] * 6)
    found = levels(term.read())
    assert fmean(found[-2:]) > 1.15 and min(found) >= 1


def test_the_same_work_shows_its_real_pace_up_or_down_but_no_wobble(term):
    (ana,) = term.add("Ana")
    for week, ms in enumerate((6000, 3000, 5000, 4800)):
        term.play(ana, 7 * week, HARD, ms)
    assert term.bars() == [("5 Jan", "10"), ("12 Jan", "20"), ("19 Jan", "12"), ("26 Jan", "12")]


def test_a_week_of_only_new_work_stands_level_and_says_so(term):
    (ana,) = term.add("Ana")
    term.play(ana, 0, EASY, 2000)
    term.play(ana, 7, HARD, 9000)
    found = term.read()
    assert [(bar.share, bar.is_pale) for bar in found.bars(found.weeks)] == [(1, False), (1, True)]


def test_an_absence_a_race_or_a_rewritten_quiz_lowers_nothing(term):
    quick, slow = term.add("Ana", "Brais")
    quiz = term.quiz("abcdefghijkl")
    term.play(quick, 0, EASY, 1000)
    term.play(slow, 0, EASY, 6000)
    term.play(slow, 0, quiz, 3000)
    term.play(slow, 7, EASY, 6000)
    term.play(slow, 7, EASY, 9000, mode="contest")
    term.play(slow, 7, term.quiz("mnopqrstuvwx", deck_id=quiz.id), 20_000)
    assert levels(term.read()) == pytest.approx([1, 1])


def test_who_came_on_even_within_a_week_but_not_by_guessing(term):
    ana, brais, carla, dani = term.add("Ana", "Brais", "Carla", "Dani")
    quiz = term.quiz("abcdefghijkl")
    for pupil, ms, wrong in (ana, 3000, ()), (brais, 4000, ()), (carla, 5800, ()):
        term.play(pupil, 35, quiz, 6000)
        term.play(pupil, 37, quiz, ms, wrong)
    term.play(dani, 35, quiz, 6000, wrong=range(3))
    term.play(dani, 37, quiz, 600, wrong=range(6))
    improved = [(each.player.given, each.change.gain) for each in term.read().improved]
    assert improved == [("Ana", 10), ("Brais", 5)]


def test_a_pupil_who_gets_few_right_is_compared_too(term):
    (ana,) = term.add("Ana")
    for week, wrong in enumerate((9, 10, 1)):
        term.play(ana, 7 * week, HARD, 6000, wrong=range(wrong))
    first, second, third = term.read().weeks.values()
    assert first == second and third.pace > 5 * first.pace


# The week's work


def test_an_answer_that_has_just_been_shown_is_not_yet_got(term):
    (ana,) = term.add("Ana")
    quiz = term.quiz("a")
    term.set(quiz)
    answers = [[quiz.id, quiz.keys[0], "", right, at] for right, at in ((False, 900), (True, 1800))]
    term.record(ana, 35, {"deck": quiz.id}, {"answers": answers})
    assert term.read().work[quiz.id].got == 0
    term.play(ana, 35, quiz)
    assert term.read().work[quiz.id].got == 1


def test_who_has_done_it_who_has_got_it_and_who_is_stuck_on_what(term):
    ana, brais, carla, dani, _eva = term.add("Ana", "Brais", "Carla", "Dani", "Eva")
    term.set(HARD)
    term.play(dani, 20, HARD, wrong=range(12))  # before it was set, and before the last two weeks
    term.play(ana, 28, EASY)
    term.play(ana, 35, HARD)
    term.play(brais, 35, HARD, wrong=(3, 4, 5, 6))
    term.play(brais, 35, HARD, wrong=(0, 6))
    term.play(brais, 36, HARD, wrong=(0, 1, 6))
    term.play(carla, 36, HARD, wrong=range(8), outcome="left")
    found = term.read()
    assert found.work[HARD.id].words == "Got it: 1 of 5 · Played: 2"
    assert {each.player.given: each.needs for each in found.in_need} == {
        "Brais": [HARD.keys[6]],
        "Carla": ["The 7 times table", "Not played"],
        "Dani": ["Not played"],
        "Eva": ["Not played"],
    }
    assert set(found.most_missed) == {(HARD.keys[n], 2) for n in (0, 1, 6)}


def test_void_rounds_and_those_with_no_move_count_for_nothing(term):
    ana, brais = term.add("Ana", "Brais")
    term.set(HARD)
    void = term.play(ana, 35, HARD)
    term.record(brais, 35, {"level": HARD.id}, {"answers": []}, mode="classic", moved=False)
    assert term.read().work[HARD.id][1:] == (2, 1, 1)
    term.school.rounds.void(void)
    found = term.read()
    assert (found.work[HARD.id][1:], found.weeks) == ((2, 0, 0), {})


def test_two_records_of_one_pupil_are_one_story(term):
    ana, anna = term.add("Ana", "Anna")
    term.play(ana, 0, HARD, 6000)
    term.play(anna, 7, HARD, 3000)
    assert not term.read().improved
    term.school.players.join(ana.id, anna.id)
    found = term.read()
    assert names(found.pupils) == names(found.improved) == ["Ana"]


def test_a_deleted_quiz_and_an_unreadable_round_are_passed_over(term):
    (ana,) = term.add("Ana")
    quiz = term.quiz("abcdefghijkl")
    term.set(quiz)
    term.play(ana, 35, quiz, wrong=range(12))
    term.record(ana, 35, {"deck": "to come"}, {"answers": [7], "ahead": 1})
    term.school.decks.delete(quiz.id)
    found = term.read()
    assert (found.work, found.weeks, found.in_need) == ({}, {}, [])


# Clocks


@pytest.mark.parametrize("error", [-6000, -500, 30, 9000])
def test_a_round_from_a_pc_with_a_wrong_clock_joins_its_lesson(term, error):
    ana, brais = term.add("Ana", "Brais")
    term.set(HARD)
    term.play(ana, -400, HARD)  # really last year's
    term.play(ana, 28, HARD)
    term.play(brais, 35 + error, HARD)
    term.play(ana, 35, HARD)
    assert term.bars() == [("2 Feb", "20"), ("9 Feb", "20")]
    assert term.read().work[HARD.id].done == 2


@pytest.mark.parametrize("error", [-6000, -20, 9000])
def test_the_teachers_own_clock_may_be_wrong(term, error):
    (ana,) = term.add("Ana")
    term.school.rounds.now = lambda: MONDAY + timedelta(39 + error)
    term.set(HARD, 35 + error)
    term.play(ana, 28, HARD)
    term.play(ana, 35, HARD)
    assert term.bars() == [("2 Feb", "20"), ("9 Feb", "20")]
    assert term.read().work[HARD.id].done == 1


def test_the_six_latest_weeks_of_play_pass_over_the_holidays(term):
    (ana,) = term.add("Ana")
    for week in -9, -8, -7, -6, 3, 4, 5:
        term.play(ana, 7 * week, HARD)
    assert [label for label, _figure in term.bars()][::5] == ["10 Nov", "9 Feb"]


# On paper


def test_a_familys_page_holds_nothing_of_any_other_child(term):
    ana, brais = term.add("Ana", "Brais")
    term.set(HARD)
    for day, ms in (28, 6000), (35, 3000):
        term.play(ana, day, HARD, ms, wrong=[2])
    alone = term.pages()[1]
    for day, ms in (28, 9000), (35, 1000):
        term.play(brais, day, HARD, ms, wrong=[5])
    head, hers, his = term.pages()
    assert hers == alone and "Brais" not in hers and "Ana" not in his
    for text in "Ana Rei", "Has got it", "9.0 to 18.0", HARD.keys[2]:
        assert text in hers
    assert all(text in head for text in ("Ana Rei", "Brais Rei", "Got it: 2 of 2"))


@pytest.mark.parametrize("text", ["=1+1", "{n} {0} %s", "<r>&</r>"])
def test_text_stays_text(term, text):
    (pupil,) = term.add(text, school_class=text)
    quiz = term.quiz([text], name=text)
    term.set(quiz, school_class=text)
    for day in 35, 36, 37:
        term.play(pupil, day, quiz, wrong=[0])
    assert [page.count(text) for page in term.pages(text)] == [5, 4]
    cells = [cell for cell in term.sheet()[2] if text in str(cell.value)]
    assert [cell.data_type for cell in cells] == ["s"] * 3


def test_the_sheet_has_the_figures_of_the_pages(term):
    ana, _brais = term.add("Ana", "Brais")
    term.set(HARD)
    term.play(ana, 28, HARD, 6000)
    term.play(ana, 35, HARD, 3000)
    _headings, hers, his = term.sheet().values
    weeks = ("2026-02-02", "2026-02-09")
    assert hers[:14] == ("4A", "Ana Rei", 2, 1, 1, 1, 10, 20, 10, None, *weeks, 10, 20)
    assert his[:14] == ("4A", "Brais Rei", 0, 1, 0, 0, None, None, None, None, *weeks, None, None)


def test_a_long_name_makes_its_row_taller(term):
    term.add("María de los Ángeles Inmaculada Concepción")
    assert term.sheet().row_dimensions[2].height == 30


def test_a_class_with_no_rounds_and_a_school_with_no_classes(term):
    assert term.read(EVERYONE).pupils == []
    guest = term.school.players.register("Uxía", 0, "es", "8-9", "")
    term.set(HARD, school_class=EVERYONE)
    term.play(guest, 35, HARD)
    assert term.read(EVERYONE).work[HARD.id][1:] == (1, 1, 1)
    term.add("Ana")
    assert all("No rounds to go by yet." in page for page in term.pages())
    assert [row[1] for row in term.sheet().values] == ["Name", "Ana Rei", "Uxía"]


def test_paper_has_every_sign_of_every_fact_and_skill():
    texts = {describe_fact(key) for skill in PATH if skill.facts for key in skill.keys}
    shown = [ARTIST.showable(each) for each in texts | {skill.name for skill in PATH}]
    assert [each for each in shown if _drawable(each) != each or "[" in each] == []
