import pytest

from game.decks.card import Card
from game.decks.own import OwnDeck, spelling
from game.minigames.duel.card import CardRound
from game.minigames.duel.drill_round import DrillRound
from game.minigames.duel.own_decks.study_round import StudyRound
from game.school.model import Entry
from game.selfcheck import bots, layout
from game.shell.lobby import Lobby
from game.shell.play.word_source import SchoolWords
from tools.qa.tours.set_work import PLANTS, answer, set_deck

LONG_WORD = "electroencefalograma"


@pytest.fixture
def ids(player):
    entries = [Entry("Ana", "Souto", "4A"), Entry("Leo", "Rey", "4A"), Entry("Eva", "Puig", "4B")]
    return {each.given: player.arcade.school.players.add_one(each).id for each in entries}


def sign_in(player, ids, name):
    player.arcade.sign_out()
    player.wait(0.1)
    player.click("play", f"class:{'4B' if name == 'Eva' else '4A'}", f"pupil:{ids[name]}", "yes")


def set_words(player, *words):
    deck = OwnDeck("", "Tildes", "spellings", tuple(map(spelling, words)), "es")
    return set_deck(player, deck, "4A")


def test_work_comes_first_only_for_those_it_was_set_for(player, ids):
    player.arcade.school.assignments.set("table-7", "4A", [ids["Ana"]])
    for name in "Leo", "Eva":
        sign_in(player, ids, name)
        assert "This week" not in player.reads()
    sign_in(player, ids, "Ana")
    player.press("enter")
    assert player.sees(DrillRound).context.options == {"deck": "table-7"}


def test_work_that_is_set_or_taken_off_reaches_a_pupil_who_sits_in_the_lobby(player, ids):
    sign_in(player, ids, "Ana")
    school = player.arcade.school
    set_deck(player, OwnDeck("", "Plants", "questions", PLANTS), "4A")
    player.wait(0.5)
    assert "Plants" in player.reads()
    school.assignments.take_off(school.assignments.all()[0])
    player.wait(0.5)
    assert "Plants" not in player.reads()


def test_a_quiz_by_keyboard_alone_is_saved_and_the_path_comes_next(player, ids):
    set_deck(player, OwnDeck("", "{name} 100%s", "questions", PLANTS), "4A")
    sign_in(player, ids, "Ana")
    player.press("enter")
    played = player.sees(StudyRound)
    answer(player, right=False)
    while not played.over:
        answer(player)
    bots.reach_results(player)
    player.arcade.turn.offered_secret = True
    player.click("lobby")
    assert "{name} 100%s" in player.reads() and "4 of 4 right so far" in player.reads()
    player.click("go")
    assert player.sees(DrillRound).context.options == {"deck": "path"}


def test_spellings_by_touch_alone(player, ids):
    set_words(player, "ñu", "día")
    sign_in(player, ids, "Ana")
    player.click("go", touch=True)
    study = player.sees(StudyRound).study
    for word in "ñu", "día":
        assert word in player.reads()  # the last word's Enter has not covered it
        player.click("cover", "key:a", touch=True)
        assert word not in player.reads()
        player.click("pass", touch=True)
        assert word in player.reads() and not study.typed
        player.click(*(f"key:{letter}" for letter in word), "key:enter", touch=True)
    assert [each.right for each in study.answers] == [True, True]


def test_a_keyboard_with_no_accents_can_spell_and_a_miss_is_written_again(player, ids):
    set_words(player, "día", "ñu")
    sign_in(player, ids, "Ana")
    player.press("enter")
    study = player.sees(StudyRound).study
    player.type("dia\n")
    assert "You wrote" in player.reads()
    player.wait(1)
    player.press("enter")
    player.type("di")
    player.press("up")
    player.type("a\n")
    assert ([each.right for each in study.answers], study.mended) == ([False], 1)
    assert "ñu" in player.reads()


def test_spellings_feed_the_word_finder_of_that_class_alone(player, ids):
    deck, school = set_words(player, LONG_WORD, "ya"), player.arcade.school
    assert SchoolWords(school, school.players.get(ids["Eva"])).spellings("es") == []
    sign_in(player, ids, "Ana")
    player.click("week:more", f"words:{deck}")
    player.click("skip")
    player.wait(1)
    played = player.arcade.round
    assert layout.problems(player) == []
    player.type(f"{LONG_WORD}\n")
    player.wait(4)
    assert played.result().outcome == "won"


def test_two_players_choose_by_the_number_row_and_the_number_pad(player, ids):
    deck = set_deck(player, OwnDeck("", "Plants", "questions", PLANTS), "4A")
    sign_in(player, ids, "Ana")
    player.click("week:more", f"pair:{deck}", "play", "class:4A", f"pupil:{ids['Leo']}", "yes")
    played = player.arcade.round
    while not played.over:
        player.wait(1)
        left, right = (runner.question for runner in played.pair.runners)
        if left:
            player.type(str(left.options.index(left.answer) + 1))
        if right:
            wrong = next(n for n, each in enumerate(right.options, 1) if each not in right.answers)
            player.keypad(str(wrong))
    assert [runner.race.run.right for runner in played.pair.runners] == [6, 0]


def test_a_deck_that_is_deleted_in_mid_round_is_played_to_its_end(player, ids):
    deck = set_deck(player, OwnDeck("", "One", "questions", (Card("2 × 3", ("6",)),)), "4A")
    sign_in(player, ids, "Ana")
    player.click("week:more", f"race:{deck}")
    player.arcade.school.decks.delete(deck)
    while not player.sees(CardRound).over:
        answer(player)
    bots.reach_results(player)
    player.arcade.turn.offered_secret = True
    player.click("again")
    assert "“One” is not here just now" in player.reads()
    player.press("enter")
    player.sees(Lobby)


def test_an_answer_with_many_signs_has_a_key_for_each_that_can_be_touched(player, ids):
    wanted = "(a+b)/[c*d]=α%, {β}!"
    set_deck(player, OwnDeck("", "Signs", "questions", (Card("Copy it", (wanted,)),)), "4A")
    sign_in(player, ids, "Ana")
    player.click("go", touch=True)
    player.wait(1)
    assert layout.problems(player) == []
    player.click(*(f"key:{sign}" for sign in wanted if sign != " "), touch=True)
    assert player.sees(StudyRound).typed == wanted.replace(" ", "")


def test_a_practice_of_hasty_misses_ends_with_no_star(player, ids):
    set_deck(player, OwnDeck("", "Plants", "questions", PLANTS), "4A")
    sign_in(player, ids, "Ana")
    player.press("enter")
    while not player.sees(StudyRound).over:
        answer(player, right=False)
    bots.reach_results(player)
    player.wait(1)
    assert layout.problems(player) == []
    assert player.arcade.school.rounds.stars(ids["Ana"]) == 0
