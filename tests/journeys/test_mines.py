import pygame
import pytest

from game.engine.input import LEFT, MIDDLE, RIGHT
from game.minigames.mines.effects import BLAST_MS
from game.minigames.mines.guide import MinesGuide
from game.minigames.mines.round import MinesRound
from game.selfcheck import bots
from game.selfcheck.bots import click_cell
from game.ui.theme import GREEN, RED


def opened(player, mode="classic", *choices):
    player.start("mines", mode, *choices)
    game = player.sees(MinesRound)
    click_cell(player, (0, 0))
    return game


def chordable(player, game):
    """A number with safe cells left around it, whose mines are then flagged."""
    board = game.board
    for cell in sorted(board.opened):
        around = set(board.neighbours(cell))
        if board.number(cell) and (safe := around - board.opened - board.mines):
            for mine in around & board.mines:
                click_cell(player, mine, RIGHT)
            return cell, safe
    raise AssertionError("this seed gives no number to chord")


def test_a_guided_round_comes_before_the_first_game_only(pupil):
    pupil.click("game:mines", "play")
    pupil.sees(MinesGuide)
    pupil.click("skip", "restart")
    pupil.sees(MinesRound)


@pytest.mark.parametrize("size", [10, 15, 20])
def test_the_first_click_opens_a_region_and_starts_the_clock(pupil, size):
    pupil.start("mines", "classic", f"board:{size}")
    game = pupil.sees(MinesRound)
    pupil.wait(5)
    click_cell(pupil, (size - 1, size - 1))
    pupil.wait(2)
    assert game.board.number((size - 1, size - 1)) == 0 and len(game.board.opened) >= 4
    assert (len(game.board.mines), game.elapsed_ms) == (size, 2000)


def test_a_whole_game_by_keyboard(pupil):
    pupil.start("mines", "contest")
    game = pupil.sees(MinesRound)

    def go_to(cell):
        rows, columns = (to - now for to, now in zip(cell, game.cursor, strict=True))
        pupil.press(*["down" if rows > 0 else "up"] * abs(rows))
        pupil.press(*["right" if columns > 0 else "left"] * abs(columns))

    pupil.press("enter")
    go_to(mine := min(game.board.mines))
    pupil.type("md")
    assert game.board.flags == {mine} and game.board.state == "playing"
    while not game.over:
        go_to(bots.safe_cells(game)[0])
        pupil.type("D")
        pupil.wait(0.5)
    bots.reach_results(pupil)
    assert f"{game.elapsed_ms / 1000} s" in pupil.reads() and "fewest possible" in pupil.reads()


def test_the_switch_lets_a_finger_mark(pupil):
    game = opened(pupil, "contest")
    mine = min(game.board.mines)
    pupil.click("mark", touch=True)
    click_cell(pupil, mine, touch=True)
    pupil.click("discover", touch=True)
    click_cell(pupil, mine, touch=True)
    assert game.board.flags == {mine} and game.board.state == "playing"


@pytest.mark.parametrize("releases", [(LEFT, RIGHT), (RIGHT, LEFT), (MIDDLE,), (LEFT,)])
def test_each_way_of_chording_is_one_move(pupil, releases):
    game = opened(pupil, "contest", "board:15")
    cell, safe = chordable(pupil, game)
    clicks, at = game.board.clicks, game.field.cell_box(cell).centre
    elsewhere = game.field.cell_box(max(game.board.mines)).centre
    for button in sorted(releases):
        pupil.send(pupil.mouse(pygame.MOUSEBUTTONDOWN, at, button))
    for button, point in zip(releases, (at, elsewhere), strict=False):
        pupil.send(pupil.mouse(pygame.MOUSEBUTTONUP, point, button))
    assert safe <= game.board.opened and game.board.clicks == clicks + 1


def test_a_loss_shows_a_safe_move_and_stays_lost_after_a_pause(pupil):
    game = opened(pupil, "contest")
    click_cell(pupil, min(game.board.mines))
    assert game.hint.safe and not game.hint.safe & game.board.mines
    pupil.wait(BLAST_MS / 1000)
    assert game.hint.text() in pupil.reads()
    seen = game.board.opened
    pupil.click("pause", "resume")
    click_cell(pupil, bots.safe_cells(game)[0])
    assert (game.board.state, game.board.opened) == ("lost", seen)
    pupil.press("enter")
    assert f"{len(seen)}\ncells cleared" in pupil.reads()
    assert pupil.arcade.school.rounds.recent("mines")[0].play.score == (1, -len(seen))


def test_practice_undoes_a_mine_and_its_hints_win_the_board(pupil):
    game = opened(pupil, "practice", "percent:21")
    click_cell(pupil, min(game.board.mines))
    pupil.click("undo")
    click_cell(pupil, wrong := bots.safe_cells(game)[-1], RIGHT)
    pupil.click("hint")
    assert game.hint.wrong_flag == wrong
    click_cell(pupil, wrong, RIGHT)
    while not game.over:
        pupil.click("hint")
        hint = game.hint
        assert hint.text() in pupil.reads()
        for cell in hint.mines | hint.safe:
            click_cell(pupil, cell, RIGHT if cell in hint.mines else LEFT)
    assert game.board.state == "won"


def test_a_typed_row_and_column_move_the_cursor_and_a_nudged_mouse_does_not(pupil):
    game = opened(pupil, "contest", "board:15")
    row, column = mine = max(game.board.mines)
    pupil.type(f"{row + 1} {column + 1}")
    pupil.send(pygame.Event(pygame.MOUSEMOTION, pos=game.field.cell_box((1, 1)).centre, touch=0))
    assert f"Row {row + 1}, column {column + 1}" in pupil.reads()
    pupil.type("m")
    assert game.board.flags == {mine} and game.board.state == "playing"


def test_marking_every_mine_wins_classic(pupil):
    game = opened(pupil)
    for mine in game.board.mines:
        click_cell(pupil, mine, RIGHT)
    bots.reach_results(pupil)
    assert pupil.arcade.school.rounds.recent("mines")[0].play.outcome == "won"


def test_a_lost_board_tells_right_flags_from_wrong_ones(pupil):
    game = opened(pupil, "contest")
    right, wrong = min(game.board.mines), bots.safe_cells(game)[-1]
    click_cell(pupil, right, RIGHT)
    click_cell(pupil, wrong, RIGHT)
    click_cell(pupil, max(game.board.mines))
    pupil.wait(2)
    assert "Right flag" in pupil.reads() and "No mine here" in pupil.reads()

    def colours(cell):
        box, window = game.field.cell_box(cell), pupil.app.display.surface
        patch = window.subsurface(pygame.Rect(box).inflate(-8, -8))
        return {patch.get_at((x, y))[:3] for x in range(patch.width) for y in range(patch.height)}

    assert GREEN in colours(right) and RED not in colours(right)
    assert RED in colours(wrong) and GREEN not in colours(wrong)


@pytest.mark.parametrize("keys", ["\n" * 6, "dmd\n"])
def test_the_guided_round_ends_in_a_cleared_board(pupil, keys):
    ends = []
    pupil.app.push(guide := MinesGuide(lambda: ends.append(guide.board.state)))
    pupil.wait(1)
    pupil.type(keys)
    assert ends == ["won"] and guide.board.flags == guide.board.mines


def test_a_hand_that_rests_on_the_board_opens_nothing_and_blocks_no_tap(pupil):
    game = opened(pupil, "contest")
    palm, safe = game.field.cell_box(min(game.board.mines)).centre, bots.safe_cells(game)[0]
    pupil.send(pupil.finger(pygame.FINGERDOWN, palm, 1))
    for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
        pupil.send(pupil.finger(kind, game.field.cell_box(safe).centre, 2))
    assert safe in game.board.opened
    pupil.wait(4)
    pupil.send(pupil.finger(pygame.FINGERUP, palm, 1))
    assert game.board.state == "playing"
