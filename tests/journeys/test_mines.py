import pygame
import pytest

from game.engine.input import LEFT, MIDDLE, RIGHT
from game.minigames.mines.effects import BLAST_MS
from game.minigames.mines.guide import MinesGuide
from game.minigames.mines.round import MinesRound
from game.selfcheck import bots
from game.selfcheck.bots import click_cell
from game.ui.theme import BLUE, GREEN, INK, RED, WHITE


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


@pytest.mark.parametrize(
    "keys", ["M{} {}\n", "m {},{} \n", "M\n{}\n{}\n", "{} {}M", "{} {}m\n", "{} M{}\n\n"]
)
def test_a_cell_is_marked_and_unmarked_with_the_letter_first_or_last(pupil, keys):
    game = opened(pupil, "contest", "board:15")
    mine, seen = max(game.board.mines), game.board.opened
    for flags in ({mine}, set()):
        pupil.type(keys.format(mine[0] + 1, mine[1] + 1))
        assert (game.board.flags, game.board.opened, game.board.state) == (flags, seen, "playing")


def test_a_letter_that_comes_first_never_digs_where_the_cursor_was_left(pupil):
    game = opened(pupil, "contest", "board:15")
    (row, column), mine = bots.safe_cells(game)[-1], min(game.board.mines)
    pupil.send(pygame.Event(pygame.MOUSEMOTION, pos=game.field.cell_box(mine).centre, touch=0))
    pupil.type("D")
    assert "Discover (D)\nRow …, column …" in pupil.reads()
    pupil.type(f"{row + 1} {column + 1} M {mine[0] + 1} {mine[1] + 1}\n")
    assert (row, column) in game.board.opened and game.board.flags == {mine}


def test_after_the_arrows_m_marks_and_unmarks_at_once(pupil):
    pupil.start("mines", "classic")
    game = pupil.sees(MinesRound)
    pupil.press("up")
    for flags in ({(4, 5)}, set(), {(4, 5)}):
        pupil.type("m")
        assert game.board.flags == flags


def colours(player, cell):
    player.reads()
    box, window = player.screen.field.cell_box(cell), player.app.display.surface
    patch = window.subsurface(pygame.Rect(box.inset(4)))
    return [patch.get_at((x, y))[:3] for x in range(patch.width) for y in range(patch.height)]


def test_the_cursor_is_white_and_ink_on_the_blue_cells(pupil):
    pupil.start("mines", "classic")
    pupil.wait(1)
    pupil.reads()
    cell, window = pupil.screen.field.cell_box(pupil.screen.cursor), pupil.app.display.surface
    outwards = [window.get_at((cell.x - away, cell.centre[1]))[:3] for away in (3, 9, 14)]
    assert outwards == [WHITE, INK, BLUE]


def test_in_practice_a_mine_gives_no_other_away_and_the_summary_tells_of_it(pupil):
    game = opened(pupil, "practice", "percent:21")
    hit, flagged, *others = sorted(game.board.mines, reverse=True)
    click_cell(pupil, flagged, RIGHT)
    click_cell(pupil, hit)
    pupil.wait(2)
    assert all(BLUE in colours(pupil, mine) for mine in set(others) - game.hint.mines)
    assert GREEN not in colours(pupil, flagged) and RED in colours(pupil, hit)
    pupil.click("undo")
    while not game.over:
        click_cell(pupil, bots.safe_cells(game)[0])
    bots.reach_results(pupil)
    assert "You hit a mine, took it back" in pupil.reads() and game.make_cheer().stars == 2


@pytest.mark.parametrize(("fingertip", "offered"), [(0, 3), (33, 2), (55, 1), (90, 1)])
def test_a_finger_is_offered_only_boards_whose_cells_it_can_hit(player, fingertip, offered):
    player.app.display.fingertip = fingertip
    player.log_in()
    player.click("game:mines", "mode:classic")
    assert len([name for name in player.names() if name.startswith("board:")]) == offered
    player.click("mode:practice")
    (columns, *_others) = player.arcade.turn.preferences.rows(player.screen.game, "practice")
    assert max(map(int, columns.choices)) == {0: 30, 33: 18, 55: 10, 90: 6}[fingertip]
    assert columns.default in columns.choices


def test_on_cells_smaller_than_a_finger_the_first_tap_only_aims(pupil):
    pupil.start("mines", "classic", "board:20")
    game, pupil.app.display.fingertip = pupil.sees(MinesRound), 55
    for is_open in (False, True):
        pupil.click_at(game.field.cell_box((3, 4)).centre, touch=True)
        assert ((3, 4) in game.board.opened, game.cursor) == (is_open, (3, 4))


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
    assert GREEN in colours(pupil, right) and RED not in colours(pupil, right)
    assert RED in colours(pupil, wrong) and GREEN not in colours(pupil, wrong)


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
