"""The rules of a round, with no screen."""

from random import Random

import pytest

from game.minigames.values import Context, Distance, Past, Result, WordSource
from game.minigames.words.game import Words
from game.minigames.words.results import cheer
from game.minigames.words.rules.state import Phase, Rejection, WordsState
from game.minigames.words.rules.vocabulary import Vocabulary, deal_contest, gather

DEAL = ["foot", "moon", "café"]
KNOWN = {
    4: frozenset({"foot", "moon", "cafe", "tree", "food", "mama", "bean"}),
    7: frozenset({"brambly"}),
}
OPTIONS = {"language": "en", "length": "4"}


def hunt_for(mode, *deal):
    words = Vocabulary(DEAL, known=KNOWN, is_rude=lambda word: word in ("rude", "ruderer"))
    return WordsState(mode, words, deal or (DEAL if mode == "contest" else DEAL[:1]))


def dealt(mode, words, seed, options=OPTIONS, **context):
    return WordsState.dealt(Context(None, mode, options, Random(seed), None, **context), words)


def type_in(state, letters):
    for letter in letters:
        state.type(letter)


def guess(state, *words):
    for word in words:
        type_in(state, word)
        rejection = state.submit()
    return rejection


@pytest.mark.parametrize(
    ("mode", "answer", "word", "rejection"),
    [
        ("classic", "foot", "zzzz", None),
        ("classic", "foot", "zzz", Rejection.TOO_SHORT),
        ("classic", "foot", "rude", Rejection.RUDE),
        ("contest", "foot", "zzzz", Rejection.UNKNOWN),
        ("practice", "foot", "zzzz", Rejection.UNKNOWN),
        ("contest", "foot", "TRÉE", None),
        ("contest", "foot", "trees", None),
        ("contest", "brambly", "zzzzzzz", None),
        ("contest", "brambly", "ruderer", Rejection.RUDE),
    ],
)
def test_what_makes_a_guess(mode, answer, word, rejection):
    state = hunt_for(mode, answer)
    assert guess(state, word) is rejection
    assert len(state.puzzle.guesses) == state.moved == (rejection is None)
    assert state.typed == ("" if rejection in (None, Rejection.RUDE) else word)


@pytest.mark.parametrize(
    ("mode", "marks"), [("classic", "?O??"), ("contest", "oO??"), ("practice", "oO??")]
)
def test_only_classic_hides_repeated_letters(mode, marks):
    state = hunt_for(mode)
    state.puzzle.guess("oozz")
    assert state.puzzle.clues == [marks]


def test_a_contest_word_ends_at_the_sixth_guess_and_others_never_do():
    contest, classic = hunt_for("contest"), hunt_for("classic")
    guess(contest, "moon", "cafe", "food", "mama", "bean")
    assert contest.phase is Phase.GUESSING
    guess(contest, "tree")
    guess(classic, *MANY.answers[:30])
    classic.advance(10**7)
    assert (contest.phase, classic.phase) == (Phase.LOOKING, Phase.GUESSING)


def test_the_next_word_comes_after_a_look_or_with_its_first_letter():
    state = hunt_for("contest")
    state.advance(1000)
    guess(state, "foot")
    state.advance(3190)
    state.give_up()
    assert (state.puzzle.answer, state.puzzle.given_up) == ("foot", False)
    state.advance(3200)
    assert state.puzzle.answer == "moon"
    state.give_up()
    state.type("c")
    assert (state.puzzle.answer, state.typed) == ("café", "c")


def test_a_contest_ranks_words_then_guesses_then_the_time_of_the_last_find():
    state = hunt_for("contest")
    state.advance(5000)
    guess(state, "tree", "foot")
    state.advance(9000)
    assert state.distance() == Distance(1, 3, at=2)
    guess(state, "moon")
    state.advance(20_000)
    guess(state, "tree")
    state.give_up()
    assert (state.result().outcome, state.result().score) == ("finished", (-2, 9, 9000))
    assert state.distance() == Distance(2, 3, at=3, out=True)


def test_all_three_win_and_nothing_moves_afterwards():
    state = hunt_for("contest")
    guess(state, "foot", "moon", "cafe")
    before = state.result()
    guess(state, "tree")
    state.advance(500_000)
    assert state.result() == before and not state.out_of_time
    assert (before.outcome, before.score, state.distance().out) == ("won", (-3, 3, 0), False)


def test_time_ends_a_contest_and_is_no_move():
    state = hunt_for("contest")
    state.advance(239_990)
    assert state.phase is Phase.GUESSING
    state.advance(240_000)
    assert (state.phase, state.moved, state.result().score) == (Phase.OVER, False, (0, 18, 0))
    assert state.puzzle.is_over
    assert Words().is_zero_score(state.result().score) and not Words().is_zero_score((-1, 18, 9))


def test_erasing_takes_one_letter_and_an_empty_row_is_not_refused():
    state = hunt_for("classic")
    assert state.submit() is None and not state.moved
    type_in(state, "tre")
    state.erase()
    assert state.typed == "tr"


def test_a_word_that_has_ended_gives_no_hint():
    state = hunt_for("practice")
    state.give_up()
    assert state.hint() is None


def test_giving_up_is_a_move():
    state = hunt_for("classic")
    state.give_up()
    assert (state.moved, state.phase, state.result().outcome) == (True, Phase.OVER, "gave_up")


@pytest.mark.parametrize("mode", ["classic", "contest"])
def test_only_practice_gives_hints(mode):
    state = hunt_for(mode)
    state.show_picture()
    assert (state.hint(), state.puzzle.filled, state.puzzle.pictured) == (None, set(), False)


@pytest.mark.parametrize(
    ("answer", "typed", "row"),
    [
        ("foot", "", "fo__"),
        ("foot", "o", "foo_"),
        ("foot", "ot", "foot"),
        ("foot", "fo", "fo__"),
        ("foot", "foo", "foo_"),
        ("foot", "foot", "foot"),
        ("foot", "tree", "tree"),
        ("mama", "ma", "mama"),
    ],
)
def test_hinted_letters_fill_themselves_in_or_can_be_typed(answer, typed, row):
    state = hunt_for("practice", answer)
    state.type("z")
    assert (state.hint(), state.hint()) == (0, 1)
    type_in(state, typed)
    assert "".join(letter or "_" for letter in state.row()) == row


MANY = Vocabulary([a + b + "zz" for a in "abcdefghij" for b in "abcdefghij"])


def test_a_contests_deal_depends_on_its_seed_and_on_nothing_that_was_played():
    memory = {}
    for seed in range(97):
        dealt("classic", MANY, seed, memory=memory)
    assert len(set(memory["en4"])) == 97
    deals = [dealt("contest", MANY, n, memory=memory).deal for n in range(300)]
    assert deals == [deal_contest(MANY, Random(seed)) for seed in range(300)]
    assert all(len(set(deal)) == 3 for deal in deals)
    assert len({word for deal in deals for word in deal}) == 100 and len(memory["en4"]) == 97


def test_words_that_differ_by_an_accent_are_not_dealt_together():
    words = Vocabulary(["papa", "papá", "luna", "gato"])
    assert all({"luna", "gato"} < set(deal_contest(words, Random(seed))) for seed in range(20))


class Listed(WordSource):
    """A source with only the members that were released."""

    def __init__(self, words):
        self.words = words.split()

    def answers(self, language, length):
        return [word for word in self.words if len(word) == length]

    def accepted(self, language, length):
        return frozenset(self.answers(language, length))

    def is_rude(self, word, language):
        return False


@pytest.mark.parametrize(
    ("mode", "length", "listed", "deal"),
    [
        ("contest", "5", "bog river stone valley waterfall", "river stone valley"),
        ("contest", "5", "moss river stone brook", "brook river stone"),
        ("contest", "10", "bog moss river stone", "moss river stone"),
        ("contest", "any", "bog river waterfall", "bog river waterfall"),
        ("contest", "4", "bog", "bog bog bog"),
        ("classic", "7", "bog valley waterfall", "valley"),
        ("classic", "3", "bog moss", "bog"),
    ],
)
def test_too_few_words_of_a_length_are_joined_by_the_nearest(mode, length, listed, deal):
    options = {"language": "en", "length": length}
    words = gather(Listed(listed), mode, options)
    for seed in range(10):
        assert sorted(dealt(mode, words, seed, options).deal) == deal.split()


class Library(Listed):
    def contest_answers(self, language, length):
        return ["frog", "toad", "newt"]

    def is_plain(self, language):
        return False

    def picture(self, word, language):
        return ""


def test_only_a_contest_deals_from_the_contests_list():
    assert gather(Library("moss"), "contest", OPTIONS).answers == ["frog", "toad", "newt"]
    assert gather(Library("moss"), "practice", OPTIONS).answers == ["moss"]


def test_stars_grow_with_the_words_found_and_the_target_is_one_step_on():
    state, cheers = hunt_for("contest"), []
    for word in ("", "foot", "moon", "cafe"):
        guess(state, *["tree", "food", "mama"] * bool(word), word)
        cheers.append(cheer(state))
    assert [each.stars for each in cheers] == [0, 2, 2, 3]
    assert "2 words" in cheers[1].target and "11 guesses" in cheers[3].target


@pytest.mark.parametrize("mode", ["classic", "contest", "practice"])
def test_a_word_that_was_tried_is_refused_for_free(mode):
    state = hunt_for(mode)
    assert guess(state, "tree", "food", "TRÉE") is Rejection.REPEATED
    assert (state.puzzle.guesses, state.typed) == (["tree", "food"], "")


@pytest.mark.parametrize(
    ("mode", "guesses", "advice"),
    [
        ("classic", "", "try any word"),
        ("classic", "same", "new letters"),
        ("classic", "same sumi", "leave out the grey"),
        ("classic", "tree same", "each yellow letter"),
        ("classic", "food same", "keep the green"),
        ("practice", "mama", "press Hint"),
        ("contest", "mama", "new letters"),
    ],
)
def test_the_advice_after_giving_up_fits_the_guesses(mode, guesses, advice):
    state = hunt_for(mode, "foot")
    guess(state, "", *guesses.split())
    state.give_up()
    assert advice in cheer(state).target


@pytest.mark.parametrize("forgetful", ["moon", "tree", "fool"])
def test_hard_mode_refuses_for_free_a_guess_that_leaves_a_clue_unused(forgetful):
    known = {4: frozenset({"foot", "foal", "moon", "tree", "fool", "food"})}
    state = WordsState("contest", Vocabulary(["foot"], known=known), ["foot"])
    state.set_hard(True)
    assert guess(state, "foal", forgetful) is Rejection.IGNORES_A_CLUE
    state.set_hard(False)  # too late
    state.typed = ""
    assert guess(state, "food") is None and state.hard and len(state.puzzle.guesses) == 2


@pytest.mark.parametrize(("mode", "hard"), [("contest", 1), ("practice", 1), ("classic", 0)])
def test_hard_mode_stays_on_for_the_next_round_but_never_in_classic(mode, hard):
    state = hunt_for("practice")
    state.set_hard(True)
    own = [
        Past(None, "classic", OPTIONS, Result("won", ())),
        Past(None, "practice", OPTIONS, state.result()),
    ]
    assert dealt(mode, MANY, 0, own=own).hard == hard


def test_from_a_picture_any_letters_make_a_guess_and_right_ones_stay():
    words = Vocabulary(["fish"], known={4: frozenset({"fish"})}, picture=lambda word: "words/fish")
    state = dealt("practice", words, 0, OPTIONS | {"start": "picture"})
    assert state.puzzle.pictured and state.row() == ["f", "", "", ""]
    assert guess(state, "sih") is None and state.row() == ["f", "", "", "h"]
    guess(state, "is")
    assert state.found and cheer(state).stars == 3


def past(*guesses, mode="classic", language="en", found=True):
    words = [{"answer": "foot", "found": found, "guesses": ["tree"] * n} for n in guesses]
    return Past(None, mode, {"language": language}, Result("won", (), {"words": words}))


@pytest.mark.parametrize(
    ("sticker", "short_of_it", "then"),
    [
        ("words-first", [past(4, found=False)], past(4)),
        ("words-many", [past(4)] * 19, past(4)),
        ("words-practice", [past(4), *[past(4, mode="practice")] * 4], past(4, mode="practice")),
        ("words-patient", [past(5), past(9, found=False)], past(6)),
        ("words-sharp", [past(4), past(0, found=False)], past(3)),
        ("words-languages", [past(4), past(4)], past(4, language="gl")),
        ("words-all-three", [past(4, 4), past(4)], past(4, 4, 4, mode="contest")),
    ],
)
def test_each_sticker_is_earned_at_its_mark(sticker, short_of_it, then):
    (found,) = (each for each in Words().album_stickers() if each.id == sticker)
    assert found.done(short_of_it) < found.goals[0] <= found.done([*short_of_it, then])
