"""Plays each game to its end. The bots look at the answers, but act only through real events.

Each calls `halfway` once in mid-round, so that the caller can take a screenshot.
"""

from collections.abc import Callable

from game.decks.notation import value_of
from game.decks.question import Question
from game.engine.input import LEFT
from game.letters import fold
from game.minigames.contract import Round
from game.minigames.duel.card import CardRound
from game.minigames.duel.pair_round import PairRound
from game.minigames.duel.rules import pair
from game.minigames.mines.grid import Cell
from game.minigames.mines.round import MinesRound
from game.minigames.words.round import WordRound
from game.selfcheck.driver import Driver, expect
from game.shell.results.screen import Results


def keys_for(question: Question, *, right: bool = True) -> str:
    """What to type: its answer, or one more than that."""
    value = value_of(question.answer) or 0
    return question.answer.replace("−", "-").replace(",", ".") if right else str(int(value) + 1)


def answer(player: Driver, seconds: float = 0, *, right: bool = True) -> None:
    """Think for a while about the operation on show, then answer it if there is still time."""
    duel = player.sees(CardRound)
    while duel.question is None and not duel.over:
        player.wait(0.1)
        if "go-on" in player.names():  # a worked example
            player.press("enter")
    question = duel.question
    player.wait(seconds)
    if question and not duel.over:
        player.type(f"{keys_for(question, right=right)}\n")


def play_duel(player: Driver, halfway: Callable[[], object]) -> None:
    duel, count = player.sees(CardRound), 0
    while not duel.over:
        count += 1
        answer(player, 1 + count % 4 / 4, right=count != 9)
        if count == 16:
            halfway()


def answer_side(player: Driver, side: int, *, right: bool = True) -> None:
    """The left player answers on the number row, and the right one on the number pad."""
    question = player.sees(PairRound).pair.runners[side].question
    if question and side == pair.LEFT:
        player.type(f"{keys_for(question, right=right)} ")
    elif question:
        player.keypad(f"{keys_for(question, right=right)}\n")


def play_pair(player: Driver, halfway: Callable[[], object]) -> None:
    """Both sides answer. The right one is slower and slips once, so the left one wins."""
    duel, count = player.sees(PairRound), 0
    while not duel.pair.started:
        player.wait(0.1)
    while not duel.over:
        count += 1
        player.wait(1.25)
        answer_side(player, pair.LEFT)
        if count % 4 and not duel.over:
            answer_side(player, pair.RIGHT, right=count != 15)
        if count == 16:
            halfway()


def click_cell(player: Driver, cell: Cell, button: int = LEFT, *, touch: bool = False) -> None:
    player.click_at(player.sees(MinesRound).field.cell_box(cell).centre, button, touch=touch)


def safe_cells(game: MinesRound) -> list[Cell]:
    board = game.board
    cells = ((row, column) for row in range(board.rows) for column in range(board.columns))
    return [cell for cell in cells if cell not in board.mines and cell not in board.opened]


def play_mines(player: Driver, halfway: Callable[[], object]) -> None:
    game = player.sees(MinesRound)
    click_cell(player, game.cursor)
    player.wait(1)
    halfway()
    while not game.over:
        click_cell(player, safe_cells(game)[0])
        player.wait(0.5)


def wrong_words(game: WordRound) -> list[str]:
    """Answers of the same length that are not among this round's."""
    dealt, length = {*map(fold, game.state.deal)}, len(game.puzzle.letters)
    answers = map(fold, game.state.vocabulary.answers)
    return [word for word in answers if len(word) == length and word not in dealt]


def play_words(player: Driver, halfway: Callable[[], object]) -> None:
    game = player.sees(WordRound)
    while not game.over:
        for word in wrong_words(game)[: 1 if game.state.hard else 2]:  # a second would ignore clues
            player.type(f"{word}\n")
            player.wait(2)
        if len(game.state.puzzles) == 1:
            halfway()
        puzzle = game.puzzle
        player.type(f"{puzzle.answer}\n")
        expect(puzzle.is_over, f"the answer to be taken, but the row holds {game.typed!r}")
        if not game.over:
            player.wait(2.5)


def reach_results(player: Driver) -> Results:
    while isinstance(player.app.top, Round) and player.app.top.age < 3_600_000:
        if "results" in player.names():
            player.click("results")
        player.wait(0.5)
    player.wait(0.5)
    return player.sees(Results)


BOTS = {"duel": play_duel, "words": play_words, "mines": play_mines}
PAIR_BOTS = {"duel": play_pair}
