import pygame
import pytest

from game.decks.card import MAX_OPTION, MAX_PROMPT, Card
from game.decks.card_deck import CardDeck
from game.decks.own import OwnDeck, spelling
from game.decks.skills.catalogue import BY_ID, PATH
from game.desk.hall.team_game.choosing import ChooseTeamDeck
from game.desk.hall.team_game.clicker import TeamPause
from game.desk.hall.team_game.rules import TeamGame, TeamStep
from game.desk.hall.team_game.screen import TeamGameScreen
from game.selfcheck import layout
from tools.qa.tours.team_game import CARDS, LONGEST, WORDY


def quiz(count):
    return OwnDeck("", "Plants", "questions", tuple(Card(f"Q{n}?", ("a",)) for n in range(count)))


def open_game(teacher, deck=None):
    name = f"deck:{teacher.school.decks.save(deck).id}" if deck else "skill:table-8"
    teacher.click("hall", "team-game", name)
    return teacher.sees(TeamGameScreen).game


@pytest.mark.parametrize(
    ("deck", "count"),
    [
        *((BY_ID["tables"], 15), (BY_ID["table-8"], 10)),
        *((CardDeck(quiz(1)), 1), (CardDeck(quiz(22)), 22), (CardDeck(quiz(90)), 30)),
    ],
)
def test_no_question_comes_twice(deck, count):
    keys = TeamGame(deck, 7).keys
    assert len(keys) == len(set(keys)) == count


def test_moves_out_of_turn_do_nothing_and_every_other_can_be_undone():
    game = TeamGame(CardDeck(quiz(2)), 1, teams=3)
    for move in (game.reveal, game.end, game.undo, lambda: game.tick(0)):
        move()
    assert not game.can_undo
    game.go_on()
    game.go_on()
    game.tick(0)
    game.choose_teams(4)
    assert (game.now.step, game.number, game.scores) == (TeamStep.ASKING, 1, [0, 0, 0])
    seen = []
    ticks = (lambda: game.tick(2), lambda: game.tick(0))
    for move in (lambda: game.reveal([0, 1]), *ticks, game.go_on, game.reveal, game.go_on):
        seen.append(game.now)
        move()
    assert (game.now.step, game.scores, game.winners) == (TeamStep.OVER, [0, 1, 1], [1, 2])
    while seen:
        game.undo()
        assert game.now == seen.pop()


@pytest.mark.parametrize("deck", [None, quiz(3)], ids=["skill", "own"])
def test_it_starts_in_four_presses_with_no_class_list(teacher, deck):
    teacher.presses = 0
    game = open_game(teacher, deck)
    teacher.click("next")
    assert (teacher.presses, game.now.step) == (4, TeamStep.ASKING)
    assert not teacher.school.players.named_classes()


def test_set_work_can_be_played_in_teams(teacher):
    teacher.click("week", "add", "skill:table-8", "play", "choice:teams")
    assert teacher.sees(TeamGameScreen).game.deck.id == "table-8"


@pytest.mark.parametrize("kind", ["questions", "spellings"])
def test_a_deck_that_is_typed_for_it_ends_with_play(teacher, kind):
    teacher.click("hall", "team-game", f"tab:{kind}", "type")
    teacher.type("Hoots = owl" if kind == "questions" else "owl")
    teacher.click(*["read"] * (kind == "questions"))
    assert teacher.widget("done").label == "Play"
    teacher.click("done")
    assert len(teacher.sees(TeamGameScreen).game.keys) == 1


def test_a_clicker_alone_plays_it_all(teacher):
    game = open_game(teacher, quiz(2))
    teacher.type("b")
    teacher.press("pagedown")
    assert "Question 1 of 2" in teacher.reads() and "a" not in teacher.reads().split("\n")
    teacher.press("right", "right")
    assert "a" in teacher.reads().split("\n")
    teacher.type(".")
    teacher.press("pagedown", "pagedown", "f5", "escape")
    teacher.sees(TeamPause)
    teacher.press("f5", "escape", "escape", "right", "pagedown")
    teacher.type("b")
    teacher.press("pageup", "pagedown", "pagedown", "left")
    teacher.type(".")
    teacher.press("pagedown", "pagedown")
    assert game.scores == [0, 2, 0]
    assert "Victory for Rockets!" in teacher.reads()
    teacher.press("pagedown", "pagedown")
    teacher.type(".")
    teacher.send()
    teacher.sees(ChooseTeamDeck)


def test_digits_and_enter_play_it_to_a_draw_and_it_can_be_played_again(teacher):
    game = open_game(teacher, quiz(2))
    teacher.type("9\n\n1340\n\n1212\n")
    assert game.scores == [1, 0]
    teacher.click("undo", "team:2", "next")
    assert "It's a draw!" in teacher.reads()
    teacher.click("again")
    assert (teacher.screen.game.now.step, teacher.screen.track.labels) == (
        TeamStep.READY,
        ["0", "0"],
    )


def test_a_held_or_hammered_key_gives_no_answer_away(teacher):
    game = open_game(teacher)
    teacher.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT, mod=0))
    teacher.wait(3, fps=20)
    teacher.send(pygame.Event(pygame.KEYUP, key=pygame.K_RIGHT, mod=0))
    assert (game.number, game.now.step) == (1, TeamStep.ASKING)
    teacher.hammer("pagedown", 1.4)
    assert (game.number, game.now.step) == (2, TeamStep.ASKING)


def test_time_is_only_advice_and_a_locked_pc_waits_all_lesson(teacher):
    game = open_game(teacher)
    teacher.arcade.kiosk = True
    teacher.click("next")
    teacher.wait(20)
    assert (teacher.screen.seconds_left, game.now.step) == (0, TeamStep.ASKING)
    for key, screen in (("escape", TeamPause), ("escape", TeamGameScreen)):
        teacher.press(key)
        teacher.app.idle_ms = 3_600_000
        teacher.wait(1)
        teacher.sees(screen)
    teacher.click("pause", "end", "done")
    teacher.send()
    assert "desk" in teacher.names()  # the desk needs its PIN again


def test_a_spelling_is_shown_briefly(teacher):
    open_game(teacher, OwnDeck("", "Words", "spellings", (spelling("because"),)))
    teacher.click("next")
    assert "because" in teacher.reads()
    teacher.wait(4.5)
    assert "because" not in teacher.reads()
    teacher.click("next")
    assert "because" in teacher.reads()


def test_with_reduced_motion_the_end_stands_still(teacher):
    open_game(teacher, quiz(1))
    teacher.click("next", "pause", "motion", "ok", "next", "team:1", "next")
    pictures = set()
    for _frame in range(3):
        teacher.app.draw()
        pictures.add(pygame.image.tobytes(teacher.app.display.surface, "RGB"))
        teacher.wait(0.75)
    assert len(pictures) == 1


def test_every_skill_and_the_longest_cards_fit(teacher):
    most = Card(WORDY[:MAX_PROMPT], LONGEST[:5], LONGEST, WORDY[:MAX_PROMPT])
    typed = Card(WORDY[:MAX_PROMPT], (WORDY[:MAX_OPTION],), (), WORDY[:MAX_PROMPT])
    cards = (*CARDS.values(), most, typed)
    found = {}
    for deck in (*PATH, *(CardDeck(OwnDeck(c.prompt, "x", "questions", (c,))) for c in cards)):
        teacher.app.show(teacher.app.stack[0], TeamGameScreen(teacher.arcade, deck))
        teacher.wait(0.25)
        for _step in ("asking", "revealed"):
            teacher.press("enter")
            if problems := layout.problems(teacher):
                found[deck.id] = problems
    assert found == {}
