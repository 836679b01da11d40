"""What the results screen says and shows of a finished board."""

from game.i18n import _, decimal, plural
from game.minigames.mines.board_view import paint_map
from game.minigames.mines.generator import effort
from game.minigames.mines.rules.board import Board
from game.minigames.mines.rules.state import MinesState
from game.minigames.values import Distance, Summary
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.parts import bar, titled_card
from game.ui.theme import BLUE, GREEN


def _fewest_clicks(board: Board) -> int:
    return effort(board.rows, board.columns, board.mines)


def summary(state: MinesState, elapsed_ms: int) -> Summary:
    board = state.board
    time = (f"{decimal(elapsed_ms / 1000)} s", _("time"))
    clicks = (str(board.clicks), plural("click", "clicks", board.clicks))
    if board.state == "won":
        fewest = (str(_fewest_clicks(board)), _("fewest possible without flags"))
        undone = plural(
            "You hit a mine, took it back and carried on.",
            "You hit {n} mines, took them back and carried on.",
            state.mines_hit,
        )
        note = undone if state.mines_hit else _("Not one mine went off.")
        return Summary(_("Board cleared!"), note, [time, clicks, fewest])
    right = len(board.flags & board.mines)
    flags = (str(right), plural("mine marked", "mines marked", right))
    cleared = (str(len(board.opened)), _("cells cleared"))
    note = _("That was a mine. Next time, look for a number that already has all its mines.")
    return Summary(_("Good effort!"), note, [cleared, time, flags])


def paint_lesson(canvas: Canvas, box: Box, board: Board, far: Distance) -> None:
    side = min(box.h, box.w / 3)
    paint_map(canvas, box.left(side), board)
    room = box.trim(left=side + 28).centred(h=96)
    canvas.note(_("How far you got"), room.top(34), align="left")
    bar(canvas, room.bottom(44), far.done / far.goal, BLUE)


def paint_panel(canvas: Canvas, box: Box, board: Board) -> None:
    if board.state == "won":
        title = _("Your clicks against the fewest")
        most = max(board.clicks, _fewest_clicks(board))
        lines = [(_("You"), board.clicks, most), (_("Fewest"), _fewest_clicks(board), most)]
    else:
        title, safe = _("How far you got"), board.rows * board.columns - board.count
        marked = len(board.flags & board.mines)
        lines = [(_("Cells"), len(board.opened), safe), (_("Mines"), marked, board.count)]
    side = min(box.h, 420)
    picture = box.left(side * max(1, min(1.6, board.columns / board.rows)))
    canvas.sticker(picture)
    paint_map(canvas, picture.inset(16), board)
    room = titled_card(canvas, box.trim(left=picture.w + 22), title)
    rows = room.centred(h=min(room.h, 220)).rows(2)
    for (label, value, whole), row, colour in zip(lines, rows, (BLUE, GREEN), strict=True):
        canvas.text(label, row.left(150), 28, align="left")
        bar(canvas, row.trim(left=160, right=170).centred(h=44), value / whole, colour)
        shown = str(value) if board.state == "won" else f"{value} / {whole}"
        canvas.text(shown, row.right(160), 30, align="right")
